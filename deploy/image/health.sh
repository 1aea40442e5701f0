#!/usr/bin/env bash
# Exits with 0 if the server at PARLOR_LISTEN is ready, and else with 1. The image has no curl.
set -uo pipefail

host=${PARLOR_LISTEN%:*}
host=${host//[][]/}
case $host in
0.0.0.0) host=127.0.0.1 ;;
::) host=::1 ;;
esac

exec 3<>"/dev/tcp/$host/${PARLOR_LISTEN##*:}" || exit 1
printf 'GET /readyz HTTP/1.0\r\n\r\n' >&3
read -r _ status _ <&3
[[ $status == 200 ]]
