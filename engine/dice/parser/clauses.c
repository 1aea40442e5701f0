/* A pool's clauses in long form. Those before the selections are for dice alone.
 *
 *     clauses = { reroll } [ explode ] [ "minimum" value ] [ "maximum" value ] { select }
 *               [ reader ]
 *     reroll  = "reroll" test [ limit ]
 *     explode = "explode" test [ limit ] [ "separately" ]
 *     select  = ("drop" | "keep") (("lowest" | "highest") [ atom ] | [ "sets" ] test)
 *             | "drop" "matching" name
 *     reader  = "count" [ "sets" ] test | "count" "pairs" sign name
 *             | "largest" "set" | "longest" "run"
 *     test    = sign value
 *     sign    = "=" | "!=" | "<" | "<=" | ">" | ">="
 *     limit   = (atom | "unlimited") ("time" | "times")
 */
#include "language/arithmetic.h"
#include "parser/parser.h"

static bool read_test(dice_parser *parser, dice_clause *clause) {
    dice_scanner *scanner = &parser->scanner;
    size_t symbol = scanner_next(scanner);
    if (!dice_take_comparison(scanner, &clause->test)) {
        return dice_refuse_unexpected(parser, "a test such as `= 1` or `>= 5`");
    }
    if (scanner_has(scanner, symbol, "==")) {
        parlor_span sign = span_since(parser, symbol);
        return REFUSE(parser, sign, "A clause tests with a single `=`.");
    }
    if (!(dice_clause_has_rival(clause) ? dice_read_rival(parser)
                                        : dice_read_value(parser, "the number to test against"))) {
        return false;
    }
    clause->operand = dice_root(parser->tree);
    return true;
}

/* Reads an atom if one is next; otherwise 1 is meant. */
static bool read_amount(dice_parser *parser, uint32_t *node) {
    if (!dice_sees_atom(&parser->scanner)) {
        dice_add_number(parser, 1, span_since(parser, parser->scanner.at));
    } else if (!dice_read_atom(parser)) {
        return false;
    }
    *node = dice_root(parser->tree);
    return true;
}

static bool read_limit(dice_parser *parser, dice_clause *clause) {
    dice_scanner *scanner = &parser->scanner;
    bool is_given = dice_sees_atom(&parser->scanner) || scanner_sees(scanner, "unlimited");
    if (!scanner_take(scanner, "unlimited") && !read_amount(parser, &clause->limit)) {
        return false;
    }
    return !is_given || scanner_take(scanner, "times") || scanner_take(scanner, "time") ||
           dice_refuse_unexpected(parser, "`times`, as in `reroll = 1 2 times`");
}

static bool read_selection(dice_parser *parser, bool keeps, dice_clause *clause) {
    dice_scanner *scanner = &parser->scanner;
    if (scanner_take(scanner, "lowest")) {
        clause->kind = keeps ? DICE_KEEP_LOWEST : DICE_DROP_LOWEST;
        return read_amount(parser, &clause->operand);
    }
    if (scanner_take(scanner, "highest")) {
        clause->kind = keeps ? DICE_KEEP_HIGHEST : DICE_DROP_HIGHEST;
        return read_amount(parser, &clause->operand);
    }
    if (!keeps && scanner_take(scanner, "matching")) {
        clause->kind = DICE_DROP_MATCHING;
        bool ok = dice_read_rival(parser);
        clause->operand = ok ? dice_root(parser->tree) : 0;
        return ok;
    }
    clause->kind = scanner_take(scanner, "sets") ? DICE_KEEP_SETS : DICE_KEEP_VALUES;
    dice_scanner ahead = *scanner;
    if (clause->kind == DICE_KEEP_VALUES && !dice_take_comparison(&ahead, &clause->test)) {
        return dice_refuse_unexpected(
            parser,
            "`lowest`, `highest`, `sets` or a test, as in `4d6 keep highest 3` or `4d6 drop = 1`");
    }
    bool ok = read_test(parser, clause);
    clause->was_drop = !keeps;
    clause->test = keeps ? clause->test : dice_opposite(clause->test);
    return ok;
}

static bool read_reader(dice_parser *parser, dice_clause *clause) {
    dice_scanner *scanner = &parser->scanner;
    if (scanner_take(scanner, "count")) {
        clause->kind = scanner_take(scanner, "sets")    ? DICE_COUNT_SETS
                       : scanner_take(scanner, "pairs") ? DICE_COUNT_PAIRS
                                                        : DICE_COUNT;
        return read_test(parser, clause);
    }
    clause->operand = dice_add_number(parser, 0, span_since(parser, scanner->at));
    if (scanner_take(scanner, "largest")) {
        clause->kind = DICE_LARGEST_SET;
        return dice_expect(parser, "set", "`set`, as in `5d6 largest set`");
    }
    scanner_take(scanner, "longest");
    clause->kind = DICE_LONGEST_RUN;
    return dice_expect(parser, "run", "`run`, as in `5d6 longest run`");
}

static bool read_repeat(dice_parser *parser, dice_clause_kind kind, dice_clause *clause) {
    clause->kind = kind;
    bool ok = read_test(parser, clause) && read_limit(parser, clause);
    clause->is_separate = kind == DICE_EXPLODE && scanner_take(&parser->scanner, "separately");
    return ok;
}

static bool read_bound(dice_parser *parser, dice_clause_kind kind, dice_clause *clause) {
    bool ok = dice_read_value(parser, "a number, as in `2d6 minimum 3`");
    *clause = (dice_clause){kind, DICE_EQUAL, ok ? dice_root(parser->tree) : 0, DICE_NONE};
    return ok;
}

static bool read_long_clause(dice_parser *parser, dice_clause *clause) {
    dice_scanner *scanner = &parser->scanner;
    return scanner_take(scanner, "reroll")    ? read_repeat(parser, DICE_REROLL, clause)
           : scanner_take(scanner, "explode") ? read_repeat(parser, DICE_EXPLODE, clause)
           : scanner_take(scanner, "minimum") ? read_bound(parser, DICE_MINIMUM, clause)
           : scanner_take(scanner, "maximum") ? read_bound(parser, DICE_MAXIMUM, clause)
           : scanner_take(scanner, "keep")    ? read_selection(parser, true, clause)
           : scanner_take(scanner, "drop")    ? read_selection(parser, false, clause)
                                              : read_reader(parser, clause);
}

static bool leaves_some(const dice_clause *clause) {
    return dice_clause_selects(clause) || dice_clause_filters(clause);
}

static bool check_order(dice_parser *parser, const dice_clause *before, const dice_clause *clause) {
    if (leaves_some(clause) && leaves_some(before)) {
        return true;
    }
    if (dice_clause_reads(clause) && dice_clause_reads(before)) {
        return REFUSE(parser, clause->span,
                      "Dice take one `count` or other reader, and these already have `%s`. To read "
                      "them twice, name them, as in "
                      "`let {p} = 10d6; ({p} count >= 5) - ({p} count = 1)`.",
                      QUOTE(parser, before->span));
    }
    if (clause->kind == before->kind && clause->kind != DICE_REROLL) {
        return REFUSE(parser, clause->span,
                      "Dice take one `%s` clause, and these already have `%s`. Use one that covers "
                      "both.",
                      dice_clause_words(clause->kind), QUOTE(parser, before->span));
    }
    return clause->kind >= before->kind ||
           REFUSE(
               parser, clause->span,
               "Put `%s` before `%s`. Clauses stand in the order that they act: reroll, explode, "
               "minimum, maximum, drop or keep, and a reader such as count.",
               QUOTE(parser, clause->span), QUOTE(parser, before->span));
}

static bool refuse_mixture(dice_parser *parser) {
    return REFUSE(
        parser, scanner_next_span(&parser->scanner),
        "Short and long clauses do not mix, except for a reader such as `count` at the "
        "end. Write all of them one way: `4d6ro1kh3`, or `4d6 reroll = 1 keep highest 3`.");
}

static bool refuse_on_pool(dice_parser *parser, parlor_span clause) {
    return REFUSE(parser, clause,
                  "Short clauses, rerolls, explosions, `minimum` and `maximum` must come right "
                  "after dice. Other pools take long keeps and drops, and a reader, as in "
                  "`pool(1d6ro1, 1d8) keep highest 1`.");
}

bool dice_read_clauses(dice_parser *parser, dice_term *term) {
    dice_scanner *scanner = &parser->scanner;
    bool is_dice = term->pool.source == SOURCE_DICE;
    if (is_dice && !dice_read_short_clauses(parser, term)) {
        return false;
    }
    bool has_short = term->pool.clause_count > 0;
    while (dice_sees_long_clause(scanner)) {
        if (has_short && !dice_sees_reader(scanner)) {
            return refuse_mixture(parser);
        }
        size_t start = scanner_next(scanner);
        dice_clause clause = {.test = DICE_EQUAL, .limit = DICE_NONE};
        if (!read_long_clause(parser, &clause)) {
            return false;
        }
        clause.span = span_since(parser, start);
        if (!is_dice && dice_clause_acts_on_each(&clause)) {
            return refuse_on_pool(parser, clause.span);
        }
        if (term->pool.clause_count > 0 &&
            !check_order(parser, &parser->open_clauses[parser->open_clause_count - 1], &clause)) {
            return false;
        }
        dice_add_clause(parser, term, clause);
    }
    return !dice_sees_short_clause(scanner) ||
           (is_dice ? refuse_mixture(parser) : refuse_on_pool(parser, scanner_next_span(scanner)));
}
