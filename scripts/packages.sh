# shellcheck shell=bash
# The packages that each task needs, and installing those that are missing. Where Debian 12, Debian 13
# and Ubuntu 24.04 name one differently, its names are joined by |.

# shellcheck disable=SC2034 # read by the scripts that source this one
{
    BUILD_PACKAGES=(gcc g++ libc6-dev cmake ninja-build pkgconf bison libmicrohttpd-dev libjansson-dev
        libsodium-dev libsqlite3-dev libpq-dev libcadical-dev libflint-dev libgmp-dev
        libunistring-dev zlib1g-dev uthash-dev node-qrcode-generator)
    DEB_PACKAGES=(dpkg-dev file)
    TEST_PACKAGES=(check nodejs npm ca-certificates 'chromium-headless-shell|chromium-browser'
        'firefox-esr|firefox' 'webkit2gtk-driver|webkitgtk-webdriver' xvfb curl jq python3
        sqlite3 postgresql pgbouncer nginx openssl systemd groff-base "${DEB_PACKAGES[@]}")
    LINT_PACKAGES=(check nodejs npm ca-certificates git clang-format clang-tidy shellcheck flake8 mypy)
    FUZZ_PACKAGES=(check clang libclang-rt-dev)
    BENCH_PACKAGES=(python3-numpy python3-z3 libz3-dev wrk time)
    # From conda-forge, for `./dev newer`: every library that it has newer than Debian 12's.
    NEWER_LIBRARIES=('libflint>=3' 'gmp>=6.3' 'libmicrohttpd>=1' 'cadical>=2' 'libsqlite>=3.46'
        'libpq>=17' 'jansson>=2.14' 'libsodium>=1.0.19' 'zlib>=1.3')
    NEWER_PROGRAMS=('nginx>=1.25.1')
}

is_installed() {
    # Node is often installed by other means, and Debian's npm would then conflict with it.
    case $1 in
    nodejs) command -v node >/dev/null ;;
    npm) command -v npm >/dev/null ;;
    *'|'*) is_installed "${1%%|*}" || is_installed "${1#*|}" ;;
    *) [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed ]] ;;
    esac
}

# Prints the first of a package's names that apt has a version of, or else the last.
local_name() {
    local name=${1%%|*}
    if [[ $name == "$1" || $(LC_ALL=C apt-cache policy "$name") == *Candidate:\ [0-9]* ]]; then
        echo "$name"
    else
        local_name "${1#*|}"
    fi
}

need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian. If a step fails, install your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    echo "Installing the missing packages: ${missing[*]%%|*}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]%%|*}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    mapfile -t missing < <(for package in "${missing[@]}"; do local_name "$package"; done)
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

# need_conda_packages FOLDER PACKAGE...
need_conda_packages() {
    local record=$1/packages.txt conda
    [[ ! -f $record || $(<"$record") != "${*:2}" ]] || return 0
    if ! conda=$(type -P micromamba || type -P mamba || type -P conda); then
        echo "This needs micromamba, mamba or conda, to install from conda-forge: ${*:2}" >&2
        return 1
    fi
    echo "Installing from conda-forge: ${*:2}" >&2
    rm -rf "$1"
    "$conda" create --quiet --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}"
    echo "${*:2}" >"$record"
}

need_node_modules() {
    if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
        npm ci --no-audit --no-fund --ignore-scripts
    fi
}
