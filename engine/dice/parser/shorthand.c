/* Clauses as they are typed in play, taken only where the well-known dice tools agree:
 *
 *     shorts = [ repeat ] [ "min" digits ] [ "max" digits ] [ select ]
 *     repeat = ("ro" | "rr") test | ("!!" | "!") [ test ]
 *     select = ("kh" | "kl" | "dh" | "dl") [ digits ]
 *     test   = [ "<=" | ">=" | "=" ] digits            "=" only after "ro" and "rr"
 *
 * There is no white space inside a clause. */
#include "language/pool.h"
#include "parser/parser.h"

static bool touches_digits(const dice_scanner *scanner) {
    return folded_is_digit(scanner->folded[scanner->at]);
}

static uint32_t add_digits(dice_parser *parser) {
    size_t start = parser->scanner.at;
    int32_t value = dice_take_digits(parser, start, false);
    return dice_add_number(parser, value, span_since(parser, start));
}

/* The test that touches a clause's letters; leaves the operand as DICE_NONE if there is none. */
static bool read_short_test(dice_parser *parser, const dice_term *term, dice_clause *clause) {
    dice_scanner *scanner = &parser->scanner;
    size_t symbol = scanner->at;
    bool has_symbol =
        scanner_next(scanner) == symbol && dice_take_comparison(scanner, &clause->test);
    if (!has_symbol && !touches_digits(scanner)) {
        return true;
    }
    if (touches_digits(scanner) && (clause->test == DICE_LESS || clause->test == DICE_GREATER)) {
        return dice_refuse_strict_test(parser, term->start, symbol);
    }
    bool is_known =
        !has_symbol || clause->test == DICE_AT_MOST || clause->test == DICE_AT_LEAST ||
        (clause->test == DICE_EQUAL && clause->kind == DICE_REROLL && scanner->at == symbol + 1);
    if (!is_known || !touches_digits(scanner)) {
        parlor_span before = span_of(term->start, symbol);
        return REFUSE(parser, span_since(parser, symbol),
                      "A short test is digits, alone or after `<=` or `>=`, with no sign or space: "
                      "`%s3` or `%s>=3`. Any other needs the long form, as in `%s %s != -1`.",
                      QUOTE(parser, before), QUOTE(parser, before),
                      QUOTE(parser, span_of(term->start, clause->span.start)),
                      clause->kind == DICE_REROLL ? "reroll" : "explode");
    }
    clause->operand = add_digits(parser);
    return true;
}

static bool explode_on_highest(dice_parser *parser, const dice_term *term, dice_clause *clause) {
    const dice_tree *tree = parser->tree;
    const dice_node *size = dice_pool_size(tree, &term->pool);
    if (size->op == DICE_NUMBER) {
        dice_die die = dice_pool_die(tree, &term->pool, size->value);
        clause->operand = dice_add_number(parser, die.highest, clause->span);
        return true;
    }
    if (size->name == DICE_NONE || size->op == DICE_POOL) {
        return REFUSE(parser, clause->span,
                      "The highest face of a computed size is not known here. Give a test, as in "
                      "`%s>=6`, or name the size, as in `1d{size}@(2d4)!`.",
                      QUOTE(parser, span_since(parser, term->start)));
    }
    clause->test = DICE_AT_LEAST; /* a size below 0 shows 0, which `=` would miss */
    dice_add_name(parser, size->name, clause->span);
    clause->operand = dice_root(tree);
    tree->nodes[clause->operand].is_implied = true;
    return true;
}

static bool read_repeat(dice_parser *parser, const dice_term *term, dice_clause *clause) {
    if (!read_short_test(parser, term, clause)) {
        return false;
    }
    if (clause->kind == DICE_EXPLODE) {
        return clause->operand != DICE_NONE || explode_on_highest(parser, term, clause);
    }
    if (clause->operand == DICE_NONE) {
        parlor_span typed = span_since(parser, term->start);
        return REFUSE(parser, clause->span,
                      "Say what to reroll, with no space: `%s1` or `%s<=2`. A name or a negative "
                      "number needs the long form, as in `reroll = {x}`.",
                      QUOTE(parser, typed), QUOTE(parser, typed));
    }
    if (scanner_has(&parser->scanner, clause->span.start, "ro")) {
        clause->limit = dice_add_number(parser, 1, clause->span);
    }
    return true;
}

/* The number of a keep, a drop, a `min` or a `max`. */
static bool read_number(dice_parser *parser, const dice_term *term, dice_clause *clause) {
    if (touches_digits(&parser->scanner)) {
        clause->operand = add_digits(parser);
        return true;
    }
    bool selects = dice_clause_selects(clause);
    if (!selects || dice_sees_atom(&parser->scanner)) {
        return REFUSE(parser, selects ? scanner_next_span(&parser->scanner) : clause->span,
                      "Only digits can follow `%s`, with no space, as in `%s2`. Anything else "
                      "needs the long form, as in `%s {n}`.",
                      QUOTE(parser, clause->span), QUOTE(parser, span_since(parser, term->start)),
                      dice_clause_words(clause->kind));
    }
    clause->operand = dice_add_number(parser, 1, clause->span);
    return true;
}

/* The letters of `clause` have been taken, and cannot follow `before`. */
static bool refuse_second(dice_parser *parser, const dice_term *term, const dice_clause *before,
                          const dice_clause *clause) {
    if (dice_clause_selects(before) && dice_clause_repeats(clause)) {
        return REFUSE(
            parser, clause->span,
            "Dice tools disagree on whether this acts before or after `%s`. Here it can "
            "only act before: put it first, as in `8d4!!kh4` or `4d6ro1kh3`, or write the "
            "long clauses, as in `8d4 explode = 4 unlimited times keep highest 4`.",
            QUOTE(parser, before->span));
    }
    size_t end = scanner_skip_digits(&parser->scanner, clause->span.end);
    if (!dice_short_clause_may_follow(clause->kind, before->kind)) {
        return REFUSE(parser, clause->span,
                      "Dice tools disagree on how this combines with `%s`. Write the long clauses, "
                      "each of which acts on what the one before left, as in `%s`.",
                      QUOTE(parser, before->span),
                      dice_clause_selects(clause)   ? "4d6 keep highest 3 drop lowest 1"
                      : dice_clause_repeats(clause) ? "4d6 reroll = 1 explode = 6 unlimited times"
                                                    : "4d6 minimum 2 maximum 5");
    }
    if (term->pool.clause_count > 1 || dice_clause_repeats(clause) || end == clause->span.end) {
        return REFUSE(parser, clause->span,
                      "Short clauses stand in the order that they act, as in `4d6ro1min2max5kh3`.");
    }
    return REFUSE_OFFERING(parser, clause->span, span_of(term->start, end),
                           "Short clauses stand in the order that they act. Write «%s%s%s».",
                           QUOTE(parser, span_of(term->start, before->span.start)),
                           QUOTE(parser, span_of(clause->span.start, end)),
                           QUOTE(parser, before->span));
}

bool dice_read_short_clauses(dice_parser *parser, dice_term *term) {
    dice_scanner *scanner = &parser->scanner;
    for (dice_clause before = {0};;) {
        size_t start = scanner_next(scanner);
        dice_clause clause = {.test = DICE_EQUAL, .operand = DICE_NONE, .limit = DICE_NONE};
        if (!dice_take_short_clause(scanner, &clause.kind)) {
            return true;
        }
        clause.span = span_since(parser, start);
        if (term->pool.clause_count > 0 &&
            !dice_short_clause_may_follow(before.kind, clause.kind)) {
            return refuse_second(parser, term, &before, &clause);
        }
        if (!(dice_clause_repeats(&clause) ? read_repeat : read_number)(parser, term, &clause)) {
            return false;
        }
        clause.span = span_since(parser, start);
        dice_add_clause(parser, term, clause);
        before = clause;
    }
}
