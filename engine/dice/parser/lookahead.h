/* What comes next in the text. A _take function moves past what it finds; a _sees one does not. */
#pragma once

#include "language/tree.h"
#include "parser/scanner.h"

/* In a list of these, a symbol comes before any that it starts with. */
typedef struct dice_spelled_op {
    const char *symbol;
    dice_op op;
} dice_spelled_op;

bool dice_take_op(dice_scanner *scanner, const dice_spelled_op *spellings, size_t count,
                  dice_op *op);

/* A name, with the `(` that must follow it. */
bool dice_take_call(dice_scanner *scanner, const char *name);

/* The same for any function but `pool`, or NULL. A division stands for the DICE_ROUND that rounds
 * as it does. */
const dice_spelled_op *dice_take_function(dice_scanner *scanner);

/* `=` and `==` are both DICE_EQUAL. */
bool dice_take_comparison(dice_scanner *scanner, dice_op *test);

/* The words of a clause, up to its test or number. */
bool dice_take_short_clause(dice_scanner *scanner, dice_clause_kind *kind);
bool dice_sees_short_clause(const dice_scanner *scanner);
bool dice_sees_long_clause(const dice_scanner *scanner);
bool dice_sees_reader(const dice_scanner *scanner);

/* Whether a short clause of that kind may follow one of the kind `before`. */
bool dice_short_clause_may_follow(dice_clause_kind before, dice_clause_kind kind);

/* Whether a `d` is next that starts a die rather than a clause or another word. */
bool dice_sees_die(const dice_scanner *scanner);

/* Whether plain dice such as `d6` stand in a span that does not start the text. */
bool dice_are_within(const dice_scanner *scanner, parlor_span span);

/* Where the name that is next ends: past its `}`, or past the last letter of one such as `@level`.
 * It is 0 if there is none, or if it is never closed. */
size_t dice_name_end(const dice_scanner *scanner);

bool dice_sees_name(const dice_scanner *scanner);
bool dice_sees_decimal(const dice_scanner *scanner);
bool dice_sees_atom(const dice_scanner *scanner);
