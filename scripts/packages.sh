# shellcheck shell=bash
# The Debian packages that each task needs, and installing those that are missing.

# shellcheck disable=SC2034 # read by the scripts that source this one
{
    BUILD_PACKAGES=(gcc g++ libc6-dev cmake ninja-build pkgconf libmicrohttpd-dev libjansson-dev
        libsodium-dev libsqlite3-dev libpq-dev libcadical-dev libflint-dev libgmp-dev
        libunistring-dev zlib1g-dev)
    DEB_PACKAGES=(dpkg-dev file)
    TEST_PACKAGES=(check nodejs npm ca-certificates chromium curl jq python3 sqlite3 postgresql
        pgbouncer nginx-light openssl systemd groff-base "${DEB_PACKAGES[@]}")
    LINT_PACKAGES=(check nodejs npm ca-certificates git clang-format clang-tidy shellcheck flake8 mypy)
    FUZZ_PACKAGES=(check clang libclang-rt-dev)
    BENCH_PACKAGES=(python3-numpy python3-z3 libz3-dev wrk)
}

is_installed() {
    # Node is often installed by other means, and Debian's npm would then conflict with it.
    case $1 in
    nodejs) command -v node >/dev/null ;;
    npm) command -v npm >/dev/null ;;
    *) [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null) == installed ]] ;;
    esac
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

    echo "Installing the missing packages: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}"
}

need_node_modules() {
    if [[ ! node_modules/.package-lock.json -nt package-lock.json ]]; then
        npm ci --no-audit --no-fund --ignore-scripts
    fi
}
