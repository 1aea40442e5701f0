#include <parlor/number.h>

int parlor_number_draw(parlor_random *random) {
    return 1 + (int)parlor_random_below(random, 100);
}

const char *parlor_number_hint(int answer, int guess) {
    return answer > guess ? "higher" : answer < guess ? "lower" : "right";
}
