/* A function: an expression's tree with a number in place of every parameter and variable.
 *
 * Binding also folds constants, so an operand that depends on no dice is a single DICE_NUMBER, and
 * a DICE_BIND is left only if it depends on dice and something reads it. No pool or range is ever
 * folded away, since each costs dice. Every node has its `low` and `high`, which may be loose. */
#pragma once

#include <parlor/dice.h>

#include "language/tree.h"

struct parlor_function {
    dice_tree tree;
    char *labels; /* the text that the nodes' labels point into */
};
