# shellcheck shell=bash
# Sourced by the scripts beside it: installs the Debian packages that they need.

# shellcheck disable=SC2034  # the lists are read by the scripts that source this file
build_packages=(
  g++ cmake ninja-build ccache pkg-config git
  capnproto libcapnp-dev libzstd-dev libxxhash-dev libcli11-dev libspdlog-dev nlohmann-json3-dev
  libtomlplusplus-dev libosmium2-dev libprotozero-dev zlib1g-dev libbz2-dev libexpat1-dev
  libpolyclipping-dev libicu-dev libcsv-dev libfmt-dev libboost-dev libsimdjson-dev python3
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev
)
# shellcheck disable=SC2034
test_packages=(
  libbox2d-dev libglm-dev locales libxml2-utils dpkg-dev file chromium nodejs npm strace gdb
)
# shellcheck disable=SC2034
lint_packages=(
  clang-format clang-tidy shellcheck flake8 mypy python3 nodejs npm libbox2d-dev libglm-dev
)
# shellcheck disable=SC2034
fuzz_packages=(clang libclang-rt-dev llvm)
# shellcheck disable=SC2034
engine_packages=(clang dsda-doom freedoom godot3-server mono-mcs mono-runtime)
# shellcheck disable=SC2034
windows_packages=(g++-mingw-w64-x86-64-posix wine wine64)

# Whether a package is installed. Node.js and npm often come from elsewhere.
have_package() {
  case $1 in
    nodejs) command -v node >/dev/null ;;
    npm) command -v npm >/dev/null ;;
    *) [[ $(dpkg-query -W -f='${db:Status-Status}' "$1" 2>/dev/null) == installed ]] ;;
  esac
}

# install_packages PACKAGE...: installs those that are missing, and says so first.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt here. Going on in the hope that you have your system's equivalents of:" >&2
    echo "  $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    have_package "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing with apt: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
  # The next build then configures again, and finds the optional libraries that it lacked.
  touch --no-create build/CMakeCache.txt
}

# Installs the linters and the browser driver that tools/app/viewer/package-lock.json pins.
install_node_packages() {
  local lock=tools/app/viewer/package-lock.json installed=tools/app/viewer/node_modules/.installed-lock.json
  cmp -s $lock $installed && return
  echo "Installing with npm: the packages of $lock" >&2
  npm ci --prefix tools/app/viewer --ignore-scripts --no-audit --no-fund >&2
  cp $lock $installed
}

# Sets $actionlint, which Debian lacks: from the PATH, or else from conda-forge. Fails without either.
install_actionlint() {
  local prefix=$PWD/build/actionlint
  actionlint=$(command -v actionlint || echo "$prefix/bin/actionlint")
  [[ -x $actionlint ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "The workflows are not checked: that needs actionlint, or micromamba to install it." >&2
    return 1
  fi
  echo "Installing with micromamba, into $prefix: actionlint" >&2
  # Should this fail, so does the check that follows.
  micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge actionlint >&2 || true
}
