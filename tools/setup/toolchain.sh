# shellcheck shell=bash
# Sourced by tools/dev. set_up_toolchain puts a compiler, CMake and a Python with pytest on the PATH.
#
# "system" is the distribution's packages. "conda" needs no root, and builds for glibc 2.17. "aarch64"
# is Debian's cross compiler.

export DEV_CACHE=${DEV_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/cudashim-dev}
setup_dir=$(dirname "${BASH_SOURCE[0]}")

machine=$(uname -m)
conda_platform=linux-${machine/x86_64/64}

debian_packages=(
  binutils bubblewrap catch2 cmake g++ libarchive-dev libbz2-dev libcli11-dev libelf-dev libfmt-dev
  liblz4-dev liblzma-dev libspdlog-dev libssl-dev libtomlplusplus-dev libxxhash-dev libyaml-dev libzstd-dev
  ninja-build nlohmann-json3-dev patchelf python3-dev python3-venv zlib1g-dev
)
debian_cross_packages=(g++-aarch64-linux-gnu qemu-user)
# All are installed before the first test, because an installation would change /usr under the staged nodes.
debian_test_packages=(
  gcc-12-offload-nvptx gdb git iproute2 libjemalloc2 libtcmalloc-minimal4 ltrace munge musl-tools podman rpm runsc slurm-client
  slurmctld slurmd skopeo strace systemd umoci valgrind zstd
)
conda_packages=(
  bubblewrap=0.11.1 catch2=2.13.9 cli11=2.7.2 cmake=4.4.4 elfutils=0.194 fmt=12.1.0 "gxx_$conda_platform=13.4.0"
  lz4-c-static=1.9.4 ninja=1.13.2 nlohmann_json=3.12.0 patchelf=0.17.2 python=3.11 strace
  "sysroot_$conda_platform=2.17" tomlplusplus=3.3.0 xxhash=0.8.3 zlib=1.3.2 zstd-static=1.5.7
  libarchive=3.8.9 liblzma-static=5.8.3 spdlog=1.17.0 libopenssl-static=3.6.4 yaml=0.2.5=h7f98852_2
)
arm_libraries=(libelf-dev libelf1 liblz4-dev libzstd-dev zlib1g zlib1g-dev libarchive-dev libbz2-dev liblzma-dev
  libssl-dev libyaml-dev)
python_packages=(pytest==9.2.0 pytest-xdist==3.9.0)

fail() {
  echo "tools/dev: $*" >&2
  exit 1
}

find_conda() {
  local program
  for program in micromamba mamba conda; do
    type -P "$program" && return
  done
  # A shell that was set up for conda has a function of that name, and the program in a variable.
  echo "${MAMBA_EXE:-${CONDA_EXE:-}}"
}

has_debian_packages() {
  # shellcheck disable=SC2016
  [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed) == "$#" ]]
}

install_debian_packages() (
  has_debian_packages "$@" && return
  # apt fails if another one is running, so commands that run side by side take turns.
  mkdir -p "$DEV_CACHE" && exec 9>"$DEV_CACHE/apt.lock" && flock 9
  has_debian_packages "$@" && return
  local as_root=()
  [[ $EUID == 0 ]] || as_root=(sudo)
  echo "Installing $*" >&2
  { "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"; } >/dev/null 9>&- ||
    fail "cannot install these packages. Without root, or before Debian 12 and Ubuntu 24.04, put micromamba on the PATH."
)

# Runs COMMAND... DIRECTORY once for each list of pins, which go into the directory's name.
make_once() {
  local name=$1 pins=$2 directory
  shift 2
  directory=$DEV_CACHE/$name-$(cksum <<<"$pins" | cut -d' ' -f1)
  mkdir -p "$DEV_CACHE"
  # Parallel tests get here at once.
  [[ -e $directory/.complete ]] || (
    flock 9
    [[ ! -e $directory/.complete ]] || exit 0
    echo "Setting up $directory"
    rm -rf "$directory"
    "$@" "$directory" && touch "$directory/.complete"
  ) 9>"$directory.lock" >&2 || fail "could not set up $directory"
  echo "$directory"
}

make_conda_toolchain() {
  # parts.py takes the same lock, since conda's package cache is shared.
  flock "$DEV_CACHE/conda.lock" \
    "$DEV_CONDA" create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "${conda_packages[@]}"
}

# Unpacked beside the system, which is not told of a second architecture.
make_arm_libraries() {
  local package options=(-qq -oAPT::Architecture=arm64 -oAPT::Architectures=arm64 "-oDir::State::Lists=$1/lists"
    "-oDir::Cache=$1/lists" -oDir::State::status=/dev/null -oAPT::Sandbox::User=root)
  mkdir -p "$1/lists/partial" && cd "$1" && apt-get "${options[@]}" update &&
    apt-get "${options[@]}" download "${arm_libraries[@]}" || return
  for package in *.deb; do dpkg -x "$package" . || return; done
  cp -a lib/aarch64-linux-gnu/. usr/lib/aarch64-linux-gnu/ 2>/dev/null || true
}

make_python() {
  "$1" -m venv "$2" && "$2/bin/python" -m pip install --quiet "${python_packages[@]}"
}

choose_toolchain() {
  if [[ -z $DEV_CONDA ]] || has_debian_packages "${debian_packages[@]}"; then
    echo system
  elif [[ $EUID == 0 ]] && type -P apt-get >/dev/null; then
    install_debian_packages "${debian_packages[@]}" && echo system || echo conda
  else
    echo conda
  fi
}

# Sets toolchain, machine, cmake_options, and for conda conda_toolchain.
set_up_toolchain() {
  DEV_CONDA=$(find_conda)
  export DEV_CONDA
  toolchain=${DEV_TOOLCHAIN:-$(choose_toolchain)}
  conda_toolchain=
  local prefix base_python kind
  # shellcheck disable=SC2034
  case $toolchain in
    system)
      install_debian_packages "${debian_packages[@]}"
      base_python=/usr/bin/python3
      cmake_options=(-DCMAKE_CXX_COMPILER=/usr/bin/g++ -DCMAKE_C_COMPILER=/usr/bin/gcc)
      ;;
    conda)
      [[ -n $DEV_CONDA ]] || fail "this needs micromamba, mamba or conda on the PATH"
      prefix=$(make_once toolchain "${conda_packages[*]}" make_conda_toolchain)
      conda_toolchain=$prefix
      base_python=$prefix/bin/python3
      PATH=$prefix/bin:$PATH
      export CC=$prefix/bin/$machine-conda-linux-gnu-gcc CXX=$prefix/bin/$machine-conda-linux-gnu-g++
      export OBJCOPY=$prefix/bin/$machine-conda-linux-gnu-objcopy
      cmake_options=(-DCMAKE_PREFIX_PATH="$prefix" -DCUDASHIM_STATIC_LIBELF=ON)
      # conda's compiler would otherwise put its own directory on every run path.
      for kind in EXE SHARED MODULE; do cmake_options+=("-DCMAKE_${kind}_LINKER_FLAGS=-specs=builtin.specs"); done
      ;;
    aarch64)
      install_debian_packages "${debian_packages[@]}" "${debian_cross_packages[@]}"
      prefix=$(make_once arm-libraries "${arm_libraries[*]}" make_arm_libraries)/usr/lib/aarch64-linux-gnu
      base_python=/usr/bin/python3
      machine=aarch64
      export OBJCOPY=aarch64-linux-gnu-objcopy
      cmake_options=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
        -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++
        "-DCMAKE_CROSSCOMPILING_EMULATOR=qemu-aarch64;-L;/usr/aarch64-linux-gnu;-E;LD_LIBRARY_PATH=$prefix"
        -DCMAKE_LIBRARY_PATH="$prefix" -DCMAKE_EXE_LINKER_FLAGS="-Wl,-rpath-link,$prefix"
        -DCMAKE_CXX_FLAGS="-isystem $prefix/../../include/aarch64-linux-gnu")
      ;;
    *) fail "DEV_TOOLCHAIN must be system, conda or aarch64, not '$toolchain'" ;;
  esac
  prefix=$(make_once "python-$toolchain" "$base_python ${python_packages[*]}" make_python "$base_python")
  PATH=$prefix/bin:$PATH
}

# With conda's toolchain there may be no root, and the tests that need these skip.
set_up_test_programs() { [[ $toolchain != system ]] || install_debian_packages "${debian_test_packages[@]}"; }

# Prints the directory of one of NVIDIA's parts, after downloading it if need be.
part() { python "$setup_dir/parts.py" "$1"; }
