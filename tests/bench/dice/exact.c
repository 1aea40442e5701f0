/* Times exact distributions, and plain pools beside FLINT's bare power. */
#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>
#include <math.h>
#include <stdio.h>

#include "common/array.h"
#include "timing.h"

enum { REPEATS = 15 };

static double time_bare_power(ulong dice, slong faces) {
    double start = cpu_milliseconds();
    fmpz_poly_t die;
    fmpz_poly_t sum;
    fmpz_poly_init(die);
    fmpz_poly_init(sum);
    for (slong face = 0; face < faces; face++) {
        fmpz_poly_set_coeff_ui(die, face, 1);
    }
    fmpz_poly_pow(sum, die, dice);
    fmpz_poly_clear(die);
    fmpz_poly_clear(sum);
    return cpu_milliseconds() - start;
}

int main(void) {
    static const struct {
        const char *text;
        ulong dice; /* of a plain pool, else 0 */
        slong faces;
    } rows[] = {
        {"100d6", 100, 6},
        {"50d100", 50, 100},
        {"1000d6", 1000, 6},
        {"100d100", 100, 100},
        {"4d6kh3"},
        {"20d20kh10"},
        {"100d10kh50"},
        {"100d6dl10"},
        {"100d100kh50"},
        {"(2d6)d(2d6)"},
        {"({a}@(d20) >= 8) * (2d6 + 4) + ({a} == 20) * 2d6"},
    };
    puts("| Expression | Parlor, ms | FLINT's bare power, ms | Ratio |\n|---|--:|--:|--:|");
    for (size_t row = 0; row < COUNT_OF(rows); row++) {
        double ours = INFINITY;
        double bare = INFINITY;
        for (int i = 0; i < REPEATS; i++) {
            ours = fmin(ours, time_solving(rows[row].text));
        }
        printf("| `%s` | %.3g |", rows[row].text, ours);
        for (int i = 0; i < REPEATS && rows[row].dice > 0; i++) {
            bare = fmin(bare, time_bare_power(rows[row].dice, rows[row].faces));
        }
        if (rows[row].dice > 0) {
            printf(" %.3g | %.2f |\n", bare, ours / bare);
        } else {
            puts(" | |");
        }
    }
    return 0;
}
