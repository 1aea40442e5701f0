#include "exact/odds/ways.h"

/* One more die asks for one more match. That loses just the pools that had none to spare, and in
 * which the new die misses. */
void ways_with_enough(fmpz *ways, slong most, ulong spare, const fmpz_t face, const fmpz_t others,
                      meter *work) {
    fmpz_t any;
    fmpz_t lost; /* C(spare + r - 1, r - 1) face^(r - 1) others^(spare + 1) */
    fmpz_init(any);
    fmpz_init(lost);
    fmpz_add(any, face, others);
    fmpz_pow_ui(ways, any, spare);
    fmpz_pow_ui(lost, others, spare + 1);
    for (slong r = 1; r <= most; r++) {
        fmpz_mul(ways + r, ways + r - 1, any);
        fmpz_sub(ways + r, ways + r, lost);
        fmpz_mul(lost, lost, face);
        fmpz_mul_ui(lost, lost, spare + (ulong)r);
        fmpz_divexact_ui(lost, lost, (ulong)r);
    }
    meter_spend(work, ways_with_enough_steps((double)most, (double)spare, weight_bits(any)));
    fmpz_clear(any);
    fmpz_clear(lost);
}

double ways_with_enough_steps(double most, double spare, double die_bits) {
    double power_bits = spare * die_bits;
    return 60 + 2 * steps_to_multiply(power_bits / 2, power_bits / 2) +
           5 * most * steps_to_multiply(power_bits + most * die_bits, die_bits);
}

void ways_to_choose(fmpz_t ways, ulong n, ulong k) {
    mpz_t found;
    mpz_init(found);
    mpz_bin_uiui(found, n, k);
    fmpz_set_mpz(ways, found);
    mpz_clear(found);
}
