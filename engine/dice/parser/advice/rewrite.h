/* The last term, a pool, written out with one more clause in its place, for a refusal to offer. */
#pragma once

#include "parser/parser.h"

typedef struct dice_offer {
    char text[200];
} dice_offer;

/* A test as another tool writes it after letters, such as the `>=8` of `cs>=8`. */
typedef struct foreign_test {
    dice_op test;
    dice_quote target; /* as a clause can take it; a stand-in if the text has none that is so */
    long long number;  /* the target if it is plain digits, and otherwise -1 */
    size_t end;
} foreign_test;

/* Whether the term could take a clause that acts on each die. Only a reroll may come twice. */
bool dice_can_take(const dice_parser *parser, dice_clause_kind kind);

/* With a clause that takes a number and no test. */
dice_offer dice_with_clause(const dice_parser *parser, dice_clause_kind kind, const char *number);

/* With `letters`, which are "ro", "rr" or "!". */
dice_offer dice_with_repeat(const dice_parser *parser, const char *letters, foreign_test test);

/* Exploding as `test` says, or on its highest face if the text has no test there. Empty if that
 * cannot be written. */
dice_offer dice_with_explosion(const dice_parser *parser, foreign_test test, bool has_test);

/* Keeping the dice that pass `test`. */
dice_offer dice_with_keep(const dice_parser *parser, foreign_test test);
