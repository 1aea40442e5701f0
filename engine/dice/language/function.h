/* A function: an expression's tree with a number in place of every parameter and variable.
 *
 * Binding is the one typed pass between the parser and all that evaluates. After it:
 *
 *   - an operand that depends on no dice is a single DICE_NUMBER, unless it is a fault, though no
 *     pool, range, `if` or `turns` is ever folded away, since they may cost dice;
 *   - a DICE_ROUND is left only if its fraction cannot be put in whole numbers (scaling.h);
 *   - a DICE_BIND is left only if it depends on dice and something reads it as a number;
 *   - a pool is held only if another pool takes its dice, and a named one points straight at it;
 *   - every node has its `body` and `repeater`, and its `low` and `high`, which may be loose. */
#pragma once

#include <parlor/dice.h>

#include "language/expression.h"

/* Where the text has a parameter or a variable. */
typedef struct dice_input {
    parlor_span span;
    int32_t value;
} dice_input;

struct parlor_function {
    dice_tree tree;

    /* The rest is for telling of a roll. */
    dice_label *labels;
    uint32_t label_count;
    char *strings; /* that the labels point into */
    size_t strings_size;
    dice_input *inputs; /* in the order of the text */
    uint32_t input_count;
    char *source;
    parlor_span formula; /* the part of the source that is rolled */
};
