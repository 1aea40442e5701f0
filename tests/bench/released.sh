# shellcheck shell=bash
# For benchmarks that compare with release 1.0, which is built from the repository's history.

RELEASED=build/release-1.0

# build_released TARGET...
build_released() {
    if [[ ! -d $RELEASED ]]; then
        mkdir "$RELEASED"
        git archive 8504988 | tar -x -C "$RELEASED"
    fi
    cmake -S "$RELEASED" -B "$RELEASED/build" -DPARLOR_TESTS=ON >/dev/null
    cmake --build "$RELEASED/build" --parallel "$(nproc)" --target "$@" >/dev/null
}
