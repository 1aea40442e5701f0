#!/usr/bin/env bash
# Installs what building Parlor needs. A step of its own, so that Docker can cache it.
set -euo pipefail
cd "$(dirname "$0")/../.."
source scripts/packages.sh

need_packages "${BUILD_PACKAGES[@]}"
