/* What the parts of the parser share. It descends recursively, no deeper than the limit on nesting.
 * Each part calls only those below it; the one way back up is `read_inner`.
 *
 *     offers.c      the way in, which turns a refusal's advice into whole expressions
 *     parse.c       the whole text, with `let` and `given`; then the files of review/ look it over
 *     operators.c   `or`, `and`, comparisons, sums, products, signs and powers
 *     terms.c       ranges and functions
 *     pools.c       dice, `pool`, `of`, `draw`, and names with clauses
 *     clauses.c     clauses in long form; and, in shorthand.c, in short form
 *     atoms.c       numbers, brackets and bindings
 *     names.c       names, parameters and labels
 *     advice/       what to say about text that none of those can take
 *     nodes.c       adding to the tree, and noting what a refusal offers
 *     lookahead.c   what comes next in the text
 *
 * A dice_read_ function leaves what it read as the tree's last node and returns true, or fills in
 * the error and returns false. Every array was sized from the text's length, so adding never fails.
 */
#pragma once

#include "base/fail.h"
#include "language/expression.h"
#include "parser/lookahead.h"

/* The term that was read last, which decides what may follow and what a stray symbol meant. */
typedef struct dice_last_term {
    parlor_span span;
    size_t end; /* past its label, if it has one */
    uint32_t node;
    bool is_pool; /* and not in brackets */
    bool is_name; /* alone, and of a pool */
} dice_last_term;

typedef struct dice_parser dice_parser;

/* What a refusal offers, beside its message. */
typedef struct dice_advice {
    const char *kind;     /* the message's format */
    parlor_span replaced; /* the text that each offer in the message would stand in place of */
    char marked[512];     /* the format, as dice_mark_offers() gives it */
} dice_advice;

struct dice_parser {
    dice_scanner scanner;
    parlor_expression *expression;
    dice_tree *tree;
    bool (*read_inner)(dice_parser *parser); /* what may stand inside brackets */

    /* Of unfinished pools: an operand may hold a pool of its own. */
    dice_clause *open_clauses;
    dice_entry *open_entries;
    uint32_t open_clause_count;
    uint32_t open_entry_count;

    dice_last_term last;
    parlor_span too_large; /* a literal; empty if there is none */
    size_t depth;
    parlor_error *error;
    dice_advice *advice;
};

/* A pool while it is being read. Its clauses and entries are still among the parser's open ones. */
typedef struct dice_term {
    size_t start;
    uint32_t first; /* node */
    dice_pool pool;
    uint32_t name; /* if that is its source */
} dice_term;

/* Has the value false. */
#define REFUSE(parser, span, ...)                                                                  \
    ((void)fail_at((parser)->error, PARLOR_BAD_EXPRESSION, span, __VA_ARGS__), false)

/* As REFUSE. In the format, «this» is an offer: text that the person could write in place of the
 * span `replaced`. A mere illustration stands in `backticks`. */
#define REFUSE_OFFERING(parser, span, replaced, format, ...)                                       \
    REFUSE(parser, span, dice_mark_offers((parser)->advice, format, replaced), __VA_ARGS__)

/* Notes the advice, and gives its format, which is otherwise ASCII, with each offer in backticks
 * and after an OFFER_MARK. */
const char *dice_mark_offers(dice_advice *advice, const char *format, parlor_span replaced)
    __attribute__((format_arg(2)));

enum { OFFER_MARK = '\016' };

/* The text of a span, to pass straight to REFUSE. */
#define QUOTE(parser, span) (scanner_quote(&(parser)->scanner, span).text)

static inline parlor_span span_since(const dice_parser *parser, size_t start) {
    return span_of(start, parser->scanner.at);
}

/* Whether what was taken last is a whole term. */
static inline bool dice_follows_term(const dice_parser *parser) {
    return parser->last.end == parser->scanner.at && parser->last.end > 0;
}

/* These are for a last term that is a pool. It may have no last clause. */
static inline const dice_pool *dice_last_pool(const dice_parser *parser) {
    return dice_node_pool(parser->tree, parser->last.node);
}

static inline const dice_clause *dice_last_clause(const dice_parser *parser) {
    return dice_pool_last_clause(parser->tree, dice_last_pool(parser));
}

/* The clauses so far of the pool that is being read. */
static inline dice_clause *dice_term_clauses(const dice_parser *parser, const dice_term *term) {
    return parser->open_clauses + parser->open_clause_count - term->pool.clause_count;
}

/* parse.c */

/* As parlor_expression_parse(), but the message still has its marks. Only `limits` may be NULL. */
parlor_status dice_parse(const char *text, const parlor_expression_limits *limits,
                         parlor_expression **expression, parlor_error *error, dice_advice *advice);

/* review/review.c: marks the fractions, gives every node its bounds, and may still refuse. */
parlor_status dice_review(dice_parser *parser);

/* operators.c */

bool dice_read_disjunction(dice_parser *parser);

/* terms.c */

bool dice_read_term(dice_parser *parser);

/* pools.c */

/* A pool, or else the atom that is next. Sets `is_pool`. */
bool dice_read_pool_or_atom(dice_parser *parser, bool *is_pool);

/* What was read from `start` on stands where a pool is wanted: holds it, if it is one. */
void dice_hold(dice_parser *parser, size_t start);

/* clauses.c and shorthand.c */

bool dice_read_clauses(dice_parser *parser, dice_term *term);
bool dice_read_short_clauses(dice_parser *parser, dice_term *term);

/* atoms.c */

/* Calls `read` one level deeper than the symbol that was just taken. */
bool dice_descend(dice_parser *parser, bool (*read)(dice_parser *));

/* What stands inside the bracket that was just taken. The names that a body binds end with it. */
bool dice_read_nested(dice_parser *parser);
bool dice_read_body(dice_parser *parser);

bool dice_read_atom(dice_parser *parser);

/* An atom, or digits with a minus that touches them. */
bool dice_read_value(dice_parser *parser, const char *wanted);

/* Takes `symbol`, or refuses what stands in the place of `wanted`. */
bool dice_expect(dice_parser *parser, const char *symbol, const char *wanted);

/* Takes `closer`, which ends what was opened at `opened`. */
bool dice_close(dice_parser *parser, size_t opened, const char *closer);

/* names.c */

bool dice_read_parameters(dice_parser *parser);
bool dice_read_name(dice_parser *parser);

/* Takes the name that is next, which is to be bound. Read its value, and then end the binding. */
bool dice_begin_binding(dice_parser *parser, uint32_t *index);
void dice_end_binding(dice_parser *parser, uint32_t index);

/* Reads the name of a pool as a clause's rival. */
bool dice_read_rival(dice_parser *parser);

/* Gives the last node the label that is next, if one is. */
bool dice_read_label(dice_parser *parser, parlor_span term);

/* advice/stray.c: each of these refuses, and so returns false. */

/* Two things that may be wanted, which the advice tells from the rest. */
extern const char dice_a_value[];
extern const char dice_an_operator[];

/* Something else is next where `wanted`, such as "a value", should be. */
bool dice_refuse_unexpected(dice_parser *parser, const char *wanted);

/* `6 # 4d6`: a count, and then the `#` at `sign`. */
bool dice_refuse_repeat(dice_parser *parser, parlor_span count, size_t sign);

/* advice/clauses.c: so do those here that are named for it. */

/* Letters that other tools put after dice, such as `cs` or `r`, follow the last term, a pool.
 * `whole` has their test. Returns true, with nothing said, if it does not know them. */
bool dice_check_modifier(dice_parser *parser, parlor_span letters, parlor_span whole);

/* `2d6ro<3`: the term began at `start`, its sign is at `symbol`, and its digits are next. */
bool dice_refuse_strict_test(dice_parser *parser, size_t start, size_t symbol);

/* The comparison at `symbol`, which was just taken, stands right after the last term, a pool. Its
 * left side began at `start`. */
bool dice_refuse_test_after_pool(dice_parser *parser, size_t start, parlor_span symbol);

/* Whether the test that was just taken is followed by more that other tools put after successes. */
bool dice_sees_more_after_successes(const dice_parser *parser);

/* nodes.c */

/* Adds a node whose subtree begins at `first`, and returns it for the rest to be filled in. */
dice_node *dice_add_node(dice_parser *parser, dice_op op, uint32_t first, parlor_span span);
uint32_t dice_add_number(dice_parser *parser, int32_t value, parlor_span span);

/* Adds a node that reads the expression's name of that index. */
void dice_add_name(dice_parser *parser, uint32_t index, parlor_span span);

/* Joins the last two subtrees, whose text began at `start`. */
void dice_join(dice_parser *parser, dice_op op, size_t start);

/* Adds a finished pool, and returns its node. */
dice_node *dice_add_pool(dice_parser *parser, dice_term *term);

/* Takes the last node, a pool's name, out of the tree, for the term to take its place. */
void dice_take_back_name(dice_parser *parser, dice_term *term);

void dice_add_clause(dice_parser *parser, dice_term *term, dice_clause clause);

/* Takes the digits that are next, of a literal that began at `start`. The first that is outside the
 * range is noted, to be refused once the rest has been read. */
int32_t dice_take_digits(dice_parser *parser, size_t start, bool negative);

/* Takes digits, or a minus that touches digits, if they are next. */
bool dice_take_integer(dice_parser *parser, int32_t *value);
