/* An expression as it was read: its tree, its names and its warnings. */
#pragma once

#include <parlor/dice.h>

#include "language/tree.h"

typedef enum dice_name_kind { NAME_PARAMETER, NAME_VARIABLE, NAME_BINDING } dice_name_kind;

typedef struct dice_name {
    const char *text;
    dice_name_kind kind;
    parlor_span span;     /* where it first stands */
    uint32_t node;        /* of a binding, its DICE_BIND; DICE_NONE until that has been read */
    bool is_let;          /* it is bound by `let`, and not by `@` */
    bool is_read;         /* as a number */
    bool is_read_as_pool; /* with clauses, or as a whole part of another pool */
    bool is_out_of_reach; /* it was bound within a body that has ended */
} dice_name;

/* Labels are listed in the order of their nodes, and so as they end in the text. */
typedef struct dice_label {
    const char *text;
    parlor_span span; /* of its term */
    uint32_t node;
    bool is_constant; /* in a function: it is `value`, whenever `node` is evaluated */
    int32_t value;
} dice_label;

struct parlor_expression {
    dice_tree tree;
    dice_name *names; /* the parameters come first */
    uint32_t name_count;
    uint32_t parameter_count;
    dice_label *labels;
    uint32_t label_count;
    parlor_warning *warnings;
    size_t warning_count;
    char *strings; /* the names and labels, each ending with a zero byte */
    size_t strings_size;
    char *source;
    parlor_span stated;   /* the source without its comment, or what a chat command puts round it */
    size_t formula_start; /* past the parameters too */
    parlor_expression_limits limits;
    bool has_plus_sign;
};

/* Whether the node reads a name that `let` gave a pool. */
bool dice_reads_pool_name(const parlor_expression *expression, uint32_t node);

/* Writes `length` bytes as a name: trimmed, with one space for each inner run of white space.
 * `name` has room for `length` + 1 bytes. Returns how many it holds before the final zero. */
size_t dice_tidy_name(const char *text, size_t length, char *name);
