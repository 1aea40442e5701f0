/* A function: an expression's tree with a number in place of every parameter and variable.
 *
 * Binding is the one typed pass between the parser and all that evaluates. After it:
 *
 *   - an operand that depends on no dice is a single DICE_NUMBER, though no pool, range, `if` or
 *     `turns` is ever folded away, since they may cost dice;
 *   - a DICE_BIND is left only if it depends on dice and something reads it as a number;
 *   - a pool is held only if another pool takes its dice, and a named one points straight at it;
 *   - every node has its `body` and `repeater`, and its `low` and `high`, which may be loose. */
#pragma once

#include <parlor/dice.h>

#include "language/tree.h"

struct parlor_function {
    dice_tree tree;
    char *labels; /* the text that the nodes' labels point into */
    size_t labels_size;
};
