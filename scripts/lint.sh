# shellcheck shell=bash
# The linters and type checkers. Each function takes the files to look at, and skips the others.

# Prints the arguments after the first that match the first, a regular expression.
matching() {
    printf '%s\n' "${@:2}" | grep -E "$1" || true
}

lint_c() {
    matching '\.[ch]$' "$@" | xargs -r clang-format --dry-run --Werror
    if matching '\.[ch]$' "$@" | xargs grep -n '#include "\.\./' /dev/null; then
        echo "An include through ../ gets round the layers; name the layer instead." >&2
        return 1
    fi
    cmake --build build --target grammars >/dev/null
    matching '\.c$' "$@" | xargs -r -n 4 -P "$(nproc)" clang-tidy --quiet -p build 2>&1 |
        { grep -vE '^[0-9]+ warnings? generated' || true; }
}

lint_javascript() {
    [[ $(matching '\.(m?js|ts)$' "$@") ]] || return 0
    matching '\.(m?js|ts)$' "$@" | xargs npx eslint --max-warnings 0
    local project
    for project in $(git ls-files --cached --others --exclude-standard '*jsconfig*.json'); do
        npx tsc --project "$project"
    done
}

lint_python() {
    matching '\.py$' "$@" | xargs -r /usr/bin/flake8 --max-line-length 100
    matching '\.py$' "$@" | { grep -v '^tests/' || true; } | xargs -r /usr/bin/mypy --strict
}

lint_shell() {
    matching '\.sh$|^dev$|^deploy/debian/p|^\.ci/run$|^tests/.*/run$' "$@" | xargs -r shellcheck -x
}

lint_schemas() {
    [[ $(matching '^schemas/' "$@") ]] || return 0
    cmake --build build --target parlor
    build/parlor openapi >build/openapi.json
    REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true npx redocly lint build/openapi.json
}
