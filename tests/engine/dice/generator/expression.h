/* Random dice expressions for tests and benchmarks: every operator, function and clause, random
 * operands and reused bindings. Each is valid and needs no inputs, but may have a fault, or
 * a condition that cannot hold. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct expression_style {
    unsigned depth;  /* of operators within operators */
    uint32_t count;  /* the most dice in a pool whose count is a literal; at least 1 */
    uint32_t size;   /* the most faces on such a die; at least 1 */
    uint32_t limit;  /* the most rerolls or explosions of one die; at least 1 */
    bool wide;       /* some numbers and faces are near the ends of 32 bits, so sums overflow */
    bool open_ended; /* some explosions and turns are unlimited, which leaves no exact distribution
                      */
    bool pools;      /* with named and mixed pools, decks, readers and conditions */
} expression_style;

/* The same style and seed always give the same text, for the caller to free(). */
char *generate_expression(expression_style style, uint64_t seed);
