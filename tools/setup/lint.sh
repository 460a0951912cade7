#!/usr/bin/env bash
# Run by `tools/dev lint`, with the linters on the PATH and the arguments for tidy.py.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

files '*.cpp' '*.h' '*.cu' | xargs -0 clang-format --dry-run --Werror
files '*.sh' ':!tests/released' tools/dev .ci/run | xargs -0 shellcheck --external-sources
ruff check --quiet
ruff format --quiet --check
files '*.py' ':!tests' | xargs -0 mypy --no-error-summary
python tools/setup/tidy.py "$@"
echo "lint: clean"
