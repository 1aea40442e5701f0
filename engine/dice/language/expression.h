/* An expression as it was read: its tree, its names and its warnings. */
#pragma once

#include <parlor/dice.h>

#include "language/tree.h"

typedef enum dice_name_kind { NAME_PARAMETER, NAME_VARIABLE, NAME_BINDING } dice_name_kind;

typedef struct dice_name {
    const char *text;
    dice_name_kind kind;
    parlor_span span; /* where it first stands */
    uint32_t node;    /* of a binding, its DICE_BIND; DICE_NONE until that has been read */
    bool is_read;
} dice_name;

struct parlor_expression {
    dice_tree tree;
    dice_name *names; /* the parameters come first */
    uint32_t name_count;
    uint32_t parameter_count;
    parlor_warning *warnings;
    size_t warning_count;
    char *strings; /* the names and labels, each ending with a zero byte */
    size_t strings_size;
    char *source;
    parlor_expression_limits limits;
};

/* Writes `length` bytes as a name: trimmed, with one space for each inner run of white space.
 * `name` has room for `length` + 1 bytes. Returns how many it holds before the final zero. */
size_t dice_tidy_name(const char *text, size_t length, char *name);

/* How an operator is written between two values, and how a clause writes it as its test. */
const char *dice_operator_symbol(dice_op op);
const char *dice_test_symbol(dice_op test);

/* Makes room in an empty tree; false if memory ran out. Free the tree either way. */
bool dice_tree_reserve(dice_tree *tree, size_t nodes, size_t pools, size_t clauses, size_t faces);
void dice_tree_free(dice_tree *tree);
