/* Dice as a list of sets, and what clauses and readers make of such a list. A set is all the dice
 * of one value; the list ascends by value, and no set in it is empty. */
#pragma once

#include <stddef.h>

#include "language/tree.h"

typedef struct dice_set {
    int32_t value;
    uint32_t size;
    uint32_t rank; /* of its first die, among all that were gathered; selecting keeps it true */
} dice_set;

typedef struct dice_set_list {
    dice_set *sets;
    size_t count;
    size_t capacity;
} dice_set_list;

/* No pool may have more dice than this. Only names can lead there, as in `pool({p}, {p})`. */
#define DICE_LARGEST_POOL INT32_MAX

/* What a pool's clauses need to know, by node: the value of each operand, and the dice of a rival.
 */
typedef struct dice_operands {
    const dice_tree *tree;
    const int32_t *values;
    const dice_set_list *lists;
} dice_operands;

/* Applies, in place, those of the pool's clauses that leave some of the dice. */
void dice_sets_select(dice_set_list *dice, const dice_pool *pool, const dice_operands *operands);

/* What the pool's reader gives, or else the true sum. */
int64_t dice_sets_read(const dice_set_list *dice, const dice_pool *pool,
                       const dice_operands *operands);
