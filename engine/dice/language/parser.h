/* What the parts of the parser share. It descends recursively, no deeper than the limit on nesting.
 *
 *     parse.c       the whole text
 *     operators.c   comparisons, sums, products, signs and powers
 *     terms.c       ranges and functions
 *     atoms.c       numbers, names, brackets and labels
 *     dice_term.c   dice, and their clauses in long form
 *     shorthand.c   clauses in short form
 *     advice.c      what to say about text that none of those can take; and, in
 *                   comparison_advice.c, about a test that has several readings
 *
 * A dice_read_ function leaves what it read as the tree's last node and returns true, or fills in
 * the error and returns false. Every array was sized from the text's length, so adding never fails.
 */
#pragma once

#include "base/fail.h"
#include "language/expression.h"
#include "language/scanner.h"

/* The term that was read last, which decides what may follow and what a stray symbol meant. */
typedef struct dice_last_term {
    parlor_span span;
    size_t end; /* past its label, if it has one */
    uint32_t node;
    bool is_dice; /* and not in brackets */
} dice_last_term;

typedef struct dice_parser {
    dice_scanner scanner;
    parlor_expression *expression;
    dice_tree *tree;
    dice_clause *open_clauses; /* of unfinished pools: an operand may hold a pool of its own */
    uint32_t open_clause_count;
    dice_last_term last;
    size_t depth;
    parlor_error *error;
} dice_parser;

/* Has the value false. */
#define REFUSE(parser, span, ...)                                                                  \
    ((void)fail_at((parser)->error, PARLOR_BAD_EXPRESSION, span, __VA_ARGS__), false)

/* The text of a span, to pass straight to REFUSE. */
#define QUOTE(parser, span) (scanner_quote(&(parser)->scanner, span).text)

static inline parlor_span span_since(const dice_parser *parser, size_t start) {
    return span_of(start, parser->scanner.at);
}

/* Whether what was taken last is a whole term. */
static inline bool dice_follows_term(const dice_parser *parser) {
    return parser->last.end == parser->scanner.at && parser->last.end > 0;
}

/* The last clause of the last term, which is dice, or NULL if it has none. */
static inline const dice_clause *dice_last_clause(const dice_parser *parser) {
    return dice_pool_last_clause(parser->tree,
                                 &parser->tree->pools[parser->tree->nodes[parser->last.node].pool]);
}

/* parse.c */

/* Adds a node whose subtree begins at `first`, and returns it for the rest to be filled in. */
dice_node *dice_add_node(dice_parser *parser, dice_op op, uint32_t first, parlor_span span);
uint32_t dice_add_number(dice_parser *parser, int32_t value, parlor_span span);
void dice_warn(dice_parser *parser, parlor_span span, const char *code, const char *message);

/* operators.c */

/* In a table of these, a symbol comes before any that it starts with. */
typedef struct dice_spelled_op {
    const char *symbol;
    dice_op op;
} dice_spelled_op;

bool dice_take_op(dice_scanner *scanner, const dice_spelled_op *table, size_t count, dice_op *op);

/* Joins the last two subtrees, whose text began at `start`. */
void dice_join(dice_parser *parser, dice_op op, size_t start);

/* A sum, or a comparison of two. */
bool dice_read_comparison(dice_parser *parser);

/* The same, one level deeper than the bracket that was just taken. */
bool dice_read_nested(dice_parser *parser);

/* Takes the comparison that is next, if one is. `=` and `==` are both DICE_EQUAL. */
bool dice_take_comparison(dice_scanner *scanner, dice_op *test);

/* terms.c */

bool dice_read_term(dice_parser *parser);

/* atoms.c */

/* Takes the digits that are next, of a literal that began at `start`. */
int32_t dice_take_digits(dice_parser *parser, size_t start, bool negative);

/* Takes digits, or a minus that touches digits, if they are next. */
bool dice_take_integer(dice_parser *parser, int32_t *value);

bool dice_sees_atom(const dice_parser *parser);
bool dice_read_atom(dice_parser *parser);
bool dice_read_parameters(dice_parser *parser);

/* Adds a node that reads the expression's name of that index. */
void dice_add_name(dice_parser *parser, uint32_t index, parlor_span span);

/* Takes `closer`, which ends what was opened at `opened`. */
bool dice_close(dice_parser *parser, size_t opened, const char *closer);

/* Gives the last node the label that is next, if one is. */
bool dice_read_label(dice_parser *parser);

/* dice_term.c */

/* A dice term while it is being read. */
typedef struct dice_term {
    size_t start;
    size_t die_end;
    dice_pool pool; /* its clauses are still among the parser's open ones */
} dice_term;

/* Whether a `d` is next that starts a die rather than a clause or another word. */
bool dice_sees_die(const dice_scanner *scanner);

/* From the `d` on. The term began at `start`, and its count is the last node. */
bool dice_read_dice(dice_parser *parser, size_t start);

bool dice_sees_long_clause(const dice_scanner *scanner);
void dice_add_clause(dice_parser *parser, dice_term *term, dice_clause clause);

/* shorthand.c */

bool dice_sees_short_clause(const dice_scanner *scanner);
bool dice_read_short_clauses(dice_parser *parser, dice_term *term);

/* advice.c: each of these refuses, and so returns false. */

/* Something else is next where `wanted`, such as "a value", should be. */
bool dice_refuse_unexpected(dice_parser *parser, const char *wanted);

/* comparison_advice.c: these refuse too. */

/* `5d10cs>=8` and `2d6r<3`: the letters follow the dice of the last term. `whole` has their test.
 */
bool dice_refuse_successes(dice_parser *parser, parlor_span letters, parlor_span whole);
bool dice_refuse_bare_reroll(dice_parser *parser, parlor_span letter, parlor_span whole);

/* `2d6ro<3`: the term began at `start`, its sign is at `symbol`, and its digits are next. */
bool dice_refuse_strict_test(dice_parser *parser, size_t start, size_t symbol);

/* The comparison at `symbol`, which was just taken, stands right after the dice of the last term.
 * Its left side began at `start`. */
bool dice_refuse_test_after_dice(dice_parser *parser, size_t start, parlor_span symbol,
                                 dice_op test);
