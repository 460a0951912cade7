#!/usr/bin/env bash
# Run by `tools/dev lint`, with the linters on the PATH and the build directory as its argument.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

files '*.cpp' '*.h' '*.cu' | xargs -0 clang-format --dry-run --Werror
files '*.sh' ':!tests/released' tools/dev .ci/run | xargs -0 shellcheck --external-sources
ruff check --quiet
ruff format --quiet --check
files '*.py' ':!tests' | xargs -0 mypy --no-error-summary
# Compiler warnings are the build's to report; clang has its own about GCC's headers.
run-clang-tidy -quiet -p "$1" -j "$(nproc)" -extra-arg=-w '\.cpp$' >"$1/clang-tidy.log" 2>&1 || {
  grep -v -e '^\[' -e 'warnings generated' -e '^$' "$1/clang-tidy.log"
  exit 1
}
echo "lint: clean"
