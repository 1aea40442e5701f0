#include "exact/odds/cost.h"

static const double all_values = 4294967296.0;

static double limbs(double bits) {
    return bits / 64 + 1;
}

double shape_cells(shape form) {
    return form.stride == 0 ? 1 : floor(form.width / (double)form.stride) + 1;
}

double shape_bytes(shape form) {
    return 64 + form.outcomes * (8 + bytes_to_store(form.bits));
}

shape shape_within(shape form, int32_t low, int32_t high) {
    form.width = fmin(form.width, (double)high - low);
    form.outcomes = fmin(form.outcomes, shape_cells(form));
    return form.outcomes > 1 ? form : SHAPE_OF_CONSTANT;
}

double bits_of(double number) {
    int exponent = 0;
    double mantissa = 2 * frexp(number, &exponent);
    double z = (mantissa - 1) / (mantissa + 1);
    double square = z * z;
    double atanh = z * (1 + square * (1. / 3 + square * (1. / 5 + square * (1. / 7 + square / 8))));
    return exponent - 1 + 2 * atanh / M_LN2;
}

double multisets(double kinds, double picks) {
    double fewer = fmin(kinds - 1, picks);
    double more = fmax(kinds - 1, picks);
    double ways = 1;
    for (int i = 1; i <= fewer && ways < all_values; i++) {
        ways = ways * (more + i) / i;
    }
    return fmin(ways, all_values);
}

double steps_to_multiply(double bits, double other_bits) {
    if (bits + other_bits <= WORD_BITS) {
        return 7;
    }
    /* GMP goes from the schoolbook method to Toom's and then to transforms. */
    double shorter = limbs(fmin(bits, other_bits));
    double per_limb = fmin(fmin(shorter, sqrt(24 * shorter)), 500);
    return 19 + 0.7 * limbs(fmax(bits, other_bits)) * per_limb;
}

double steps_to_store(double bits) {
    return bits <= WORD_BITS ? 6 : 110 + 7 * limbs(bits);
}

double bytes_to_store(double bits) {
    return bits <= WORD_BITS ? 8 : 80 + 9 * limbs(bits); /* the heap has its gaps */
}

double steps_for_gcd(double bits) {
    return 250 * limbs(bits) + 1.5 * bits_of(limbs(bits)) * steps_to_multiply(bits, bits);
}

cost cost_of_polynomial_product(double length, double bits, double other_length,
                                double other_bits) {
    double cells = length + other_length;
    double product_bits = bits + other_bits;
    double words = cells * (product_bits + bits_of(fmin(length, other_length)) + 2) / 64;
    return (cost){
        .steps = 200 + cells * steps_to_store(product_bits) + 14 * words * bits_of(words + 2),
        .bytes = cells * bytes_to_store(product_bits) + 72 * words,
    };
}

double cost_rank(cost price, double room) {
    return price.steps + 2 * price.bytes + 1000 * fmax(0, price.bytes - room);
}
