#!/usr/bin/env bash
# Usage: build.sh ROOT
#
# Builds Parlor, and lays out under ROOT all that the image adds to Debian.
set -euo pipefail
root=$(realpath --canonicalize-missing "$1")
cd "$(dirname "$0")/../.."

cmake -S . -B build -G Ninja --log-level=WARNING
cmake --build build --target parlor
install -D --strip build/parlor "$root/usr/local/bin/parlor"
install -D --target-directory "$root/usr/local/lib/parlor" deploy/image/{setup,health}.sh

# The packages that hold the libraries which the binary names.
objdump --private-headers build/parlor | awk '$1 == "NEEDED" { print "*/" $2 }' |
    xargs dpkg-query --search | awk -F: -v arch="$(dpkg --print-architecture)" '$2 == arch { print $1 }' |
    sort --unique >"$root/usr/local/lib/parlor/packages"
