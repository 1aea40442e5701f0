#!/usr/bin/env bash
# Readies the final image: Parlor's libraries, its user, and the folder of its store.
set -euo pipefail

apt-get update -qq
DEBIAN_FRONTEND=noninteractive xargs --arg-file "$(dirname "$0")/packages" \
    apt-get install -qq --yes --no-install-recommends
rm -rf /var/lib/apt/lists/*

groupadd --gid 10001 parlor
useradd --uid 10001 --gid parlor --home-dir /data --shell /usr/sbin/nologin parlor
install --directory --owner parlor --group parlor --mode 0700 /data
