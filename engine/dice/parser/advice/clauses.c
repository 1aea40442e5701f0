/* What to say about clauses and tests that other dice tools write differently, or read in several
 * ways. Each offer is the person's own term, with all its clauses and the new one in its place. */
#include <stdio.h>
#include <string.h>

#include "language/arithmetic.h"
#include "parser/advice/rewrite.h"

/* The largest die whose faces are written out. */
enum { MOST_FACES_LISTED = 20 };

/* Where the bracket or the plain dice at `start` end, or `start` if neither is there. */
static size_t end_of_group(const dice_scanner *scanner, size_t start) {
    size_t die = scanner_skip_digits(scanner, start);
    if (scanner->folded[die] == 'd' && folded_is_digit(scanner->folded[die + 1])) {
        return scanner_skip_digits(scanner, die + 1);
    }
    size_t length = strcspn(scanner->folded + start + (scanner->folded[start] == '('), "()");
    bool is_bracket = scanner->folded[start] == '(' && scanner->folded[start + 1 + length] == ')';
    return is_bracket && length > 0 ? start + length + 2 : start;
}

static foreign_test read_target(dice_scanner ahead, dice_op test) {
    size_t start = scanner_next(&ahead);
    size_t digits = start + (ahead.folded[start] == '-');
    size_t group = end_of_group(&ahead, start);
    size_t end =
        dice_sees_name(&ahead) ? dice_name_end(&ahead) : scanner_skip_digits(&ahead, digits);
    foreign_test found = {test, {"1"}, -1, ahead.at};
    if (group > start) {
        snprintf(found.target.text, sizeof found.target.text,
                 ahead.folded[start] == '(' ? "%.48s" : "(%.48s)",
                 scanner_quote(&ahead, span_of(start, group)).text);
        found.end = group;
    } else if (end > digits) {
        found = (foreign_test){test, scanner_quote(&ahead, span_of(start, end)), -1, end};
    }
    if (group == start && folded_is_digit(ahead.folded[start])) {
        found.number = scanner_number(&ahead, span_of(start, end));
    }
    return found;
}

static foreign_test read_foreign_test(dice_scanner ahead, size_t at) {
    ahead.at = at;
    dice_op test = DICE_EQUAL;
    if (scanner_take(&ahead, "<>")) {
        test = DICE_UNEQUAL;
    } else if (!dice_take_comparison(&ahead, &test) && scanner_next(&ahead) > at) {
        return (foreign_test){test, {"1"}, -1, at};
    }
    return read_target(ahead, test);
}

/* A sentence to follow advice that takes `test` at its word. */
static const char *inclusive_reading(dice_op test) {
    return test == DICE_GREATER ? " Where `>` includes its number, as on Roll20, it is `>=` here."
           : test == DICE_LESS  ? " Where `<` includes its number, as on Roll20, it is `<=` here."
                                : "";
}

static bool refuse_untaken(dice_parser *parser, parlor_span span) {
    return REFUSE(
        parser, span,
        "Rerolls, an explosion, a minimum and a maximum stand right after dice, and all but "
        "rerolls only once, as in `4d6ro1min2kh3` or `5d10! count >= 8`.");
}

/* The last term without its reader, if it has one. */
static dice_quote stem_for_reader(const dice_parser *parser) {
    const dice_clause *reader = dice_pool_reader(parser->tree, dice_last_pool(parser));
    parlor_span span = parser->last.span;
    span.end = reader ? reader->span.start : span.end;
    return scanner_quote(&parser->scanner, scanner_trim(&parser->scanner, span));
}

/* From the start of the last term to `end`. */
static parlor_span term_until(const dice_parser *parser, size_t end) {
    return span_of(parser->last.span.start, end);
}

/* `10d6>=5f1` and `5d10cs>=8x>=9`: successes, and then failures or an explosion. Returns true if
 * neither follows. */
static bool check_after_successes(dice_parser *parser, parlor_span span, foreign_test success) {
    const dice_scanner *scanner = &parser->scanner;
    const char *test = dice_test_symbol(success.test);
    size_t at = success.end + scanner_has(scanner, success.end, "cf");
    char letter = scanner->folded[at];
    if (letter != 'f' && letter != 'x' && letter != '!') {
        return true;
    }
    foreign_test then = read_foreign_test(*scanner, at + 1);
    if (letter == 'f') {
        return REFUSE_OFFERING(
            parser, span, term_until(parser, then.end),
            "To count successes less failures, name the dice and read them twice. Write «let {p} = "
            "%s; ({p} count %s %s) - ({p} count %s %s)».%s",
            stem_for_reader(parser).text, test, success.target.text, dice_test_symbol(then.test),
            then.target.text, inclusive_reading(success.test));
    }
    dice_offer exploding = dice_with_explosion(parser, then, then.end > at + 1);
    if (!exploding.text[0] || dice_pool_reader(parser->tree, dice_last_pool(parser))) {
        return refuse_untaken(parser, span);
    }
    return REFUSE_OFFERING(parser, span, term_until(parser, then.end),
                           "Dice explode first, and are counted after. Write «%s count %s %s».%s",
                           exploding.text, test, success.target.text,
                           inclusive_reading(success.test));
}

static bool refuse_successes(dice_parser *parser, parlor_span letters, parlor_span whole) {
    foreign_test found = read_foreign_test(parser->scanner, letters.end);
    dice_quote dice = stem_for_reader(parser);
    return check_after_successes(parser, whole, found) &&
           REFUSE_OFFERING(
               parser, whole, term_until(parser, found.end),
               "`%s` counts dice in some tools, and only marks them in others. Write «%s count %s "
               "%s» to count the dice that pass, or «(%s) %s %s» to test their total.%s",
               QUOTE(parser, letters), dice.text, dice_test_symbol(found.test), found.target.text,
               dice.text, dice_operator_symbol(found.test), found.target.text,
               inclusive_reading(found.test));
}

/* `1d4r1r4`, whose first `r` is at `at`. Returns true if the faces cannot be written out. */
static bool check_rerolls(dice_parser *parser, size_t at, parlor_span whole) {
    const dice_pool *pool = dice_last_pool(parser);
    const dice_node *size = dice_pool_size(parser->tree, pool);
    if (pool->size == DICE_NONE || size->op != DICE_NUMBER || size->value > MOST_FACES_LISTED ||
        pool->clause_count) {
        return true;
    }
    bool is_rerolled[MOST_FACES_LISTED + 1] = {false};
    while (parser->scanner.folded[at] == 'r') {
        foreign_test found = read_foreign_test(parser->scanner, at + 1);
        if (found.number < 0 || found.number > INT32_MAX) {
            return true;
        }
        for (int32_t face = 1; face <= size->value; face++) {
            is_rerolled[face] |= dice_matches(found.test, face, (int32_t)found.number);
        }
        at = found.end;
    }
    char faces[4 * MOST_FACES_LISTED + 1] = "";
    for (int32_t face = 1; face <= size->value; face++) {
        size_t used = strlen(faces);
        if (!is_rerolled[face]) {
            snprintf(faces + used, sizeof faces - used, "%s%d", used ? ", " : "", (int)face);
        }
    }
    size_t size_start = size->span.start - (parser->scanner.folded[size->span.start - 1] == '(');
    return !*faces ||
           REFUSE_OFFERING(parser, whole, term_until(parser, at),
                           "A second reroll here could bring back a face that the first removed. "
                           "Write «%s[%s]» for dice with just the faces that are left.",
                           QUOTE(parser, term_until(parser, size_start)), faces);
}

static bool refuse_bare_reroll(dice_parser *parser, parlor_span letter, parlor_span whole) {
    foreign_test found = read_foreign_test(parser->scanner, letter.end);
    found.number = found.end == letter.end ? 1 : found.number;
    if (!dice_can_take(parser, DICE_REROLL)) {
        return refuse_untaken(parser, whole);
    }
    return (parser->scanner.folded[found.end] != 'r' ||
            check_rerolls(parser, letter.start, whole)) &&
           REFUSE_OFFERING(parser, whole, term_until(parser, found.end),
                           "A bare `r` rerolls once in some tools, and without end in others. "
                           "Write «%s» for once, or «%s» for as often as it takes.%s",
                           dice_with_repeat(parser, "ro", found).text,
                           dice_with_repeat(parser, "rr", found).text,
                           inclusive_reading(found.test));
}

/* `4d6d1` and `4d6dl1d6`. */
static bool refuse_bare_d(dice_parser *parser, parlor_span whole, const char *number) {
    const dice_clause *last = dice_last_clause(parser);
    dice_quote term = scanner_quote(&parser->scanner, parser->last.span);
    if (dice_last_pool(parser)->source == SOURCE_DICE &&
        (!last || dice_clause_acts_on_each(last))) {
        return REFUSE_OFFERING(parser, whole, term_until(parser, whole.end),
                               "This `d` may drop dice or roll them. Write «%s» to drop the "
                               "lowest, or «(%s)d%s» to roll that many dice.",
                               dice_with_clause(parser, DICE_DROP_LOWEST, number).text, term.text,
                               number);
    }
    return REFUSE_OFFERING(
        parser, whole, term_until(parser, whole.end),
        "Dice cannot follow a clause or a pool. To roll a clause's number, bracket it, as in `4d6 "
        "drop lowest (1d2)`; to roll that many dice, write «(%s)d%s».",
        term.text, number);
}

static bool refuse_bare_k(dice_parser *parser, parlor_span letter, parlor_span whole,
                          const char *number) {
    foreign_test found = read_foreign_test(parser->scanner, letter.end);
    if (found.end > letter.end && !folded_is_digit(parser->scanner.folded[letter.end]) &&
        found.test != DICE_EQUAL) {
        return REFUSE_OFFERING(parser, whole, term_until(parser, found.end),
                               "To keep the dice that pass a test, write «%s».%s",
                               dice_with_keep(parser, found).text, inclusive_reading(found.test));
    }
    return REFUSE_OFFERING(
        parser, whole, term_until(parser, whole.end),
        "A bare `k` keeps the highest dice in some tools, and the dice that show the number in "
        "others. Write «%s» for the highest, or «%s» for the lowest.",
        dice_with_clause(parser, DICE_KEEP_HIGHEST, number).text,
        dice_with_clause(parser, DICE_KEEP_LOWEST, number).text);
}

/* `x` or `e`. `number` is NULL unless digits touch an `x`. */
static bool refuse_explosion(dice_parser *parser, parlor_span letter, parlor_span whole,
                             const char *number) {
    foreign_test found = read_foreign_test(parser->scanner, letter.end);
    dice_offer exploding = dice_with_explosion(parser, found, found.end > letter.end);
    parlor_span replaced = term_until(parser, found.end);
    dice_quote term = scanner_quote(&parser->scanner, parser->last.span);
    if (number && exploding.text[0]) {
        return REFUSE_OFFERING(parser, whole, replaced,
                               "`x` multiplies in some tools, and explodes in others. Write "
                               "«%s*%s» to multiply, or «%s» to explode.",
                               term.text, number, exploding.text);
    }
    if (number) {
        return REFUSE_OFFERING(parser, whole, replaced, "To multiply, write «%s*%s».", term.text,
                               number);
    }
    return exploding.text[0]
               ? REFUSE_OFFERING(parser, whole, replaced,
                                 "Write «%s» to explode, or `*` to multiply.", exploding.text)
               : refuse_untaken(parser, whole);
}

bool dice_check_modifier(dice_parser *parser, parlor_span letters, parlor_span whole) {
    const dice_scanner *scanner = &parser->scanner;
    parlor_span term = parser->last.span;
    bool has_number = folded_is_digit(scanner->folded[letters.end]); /* not a test, such as `<3` */
    dice_quote number =
        has_number ? scanner_quote(scanner, span_of(letters.end, whole.end)) : (dice_quote){"1"};
    if (scanner_spells(scanner, letters, "df") ||
        (scanner_spells(scanner, letters, "d") && !has_number)) {
        return REFUSE_OFFERING(parser, term, term, "To roll that many dice, bracket it: «(%s)».",
                               QUOTE(parser, term));
    }
    if (scanner_spells(scanner, letters, "d")) {
        return refuse_bare_d(parser, whole, number.text);
    }
    if (scanner_spells(scanner, letters, "k")) {
        return refuse_bare_k(parser, letters, whole, number.text);
    }
    if (scanner_spells(scanner, letters, "r")) {
        return refuse_bare_reroll(parser, letters, whole);
    }
    if (scanner_spells(scanner, letters, "x") && scanner->folded[letters.end] == ' ' &&
        folded_is_digit(scanner->folded[scanner_skip_space(scanner, letters.end)])) {
        return true; /* `3d6 x 10` can only multiply */
    }
    if (scanner_spells(scanner, letters, "x") || scanner_spells(scanner, letters, "e")) {
        return refuse_explosion(parser, letters, whole,
                                scanner_spells(scanner, letters, "x") && has_number ? number.text
                                                                                    : NULL);
    }
    if (scanner_spells(scanner, letters, "mi") || scanner_spells(scanner, letters, "ma")) {
        dice_clause_kind kind =
            scanner_spells(scanner, letters, "mi") ? DICE_MINIMUM : DICE_MAXIMUM;
        return dice_can_take(parser, kind)
                   ? REFUSE_OFFERING(parser, whole, term_until(parser, whole.end),
                                     "Write «%s» to %s each die to that number.",
                                     dice_with_clause(parser, kind, number.text).text,
                                     kind == DICE_MINIMUM ? "raise" : "lower")
                   : refuse_untaken(parser, whole);
    }
    return !(scanner_spells(scanner, letters, "cs") || scanner_spells(scanner, letters, "cf")) ||
           refuse_successes(parser, letters, whole);
}

bool dice_refuse_strict_test(dice_parser *parser, size_t start, size_t symbol) {
    char sign = parser->scanner.folded[symbol];
    dice_quote before = scanner_quote(&parser->scanner, span_of(start, symbol));
    long long number = dice_take_digits(parser, symbol, false);
    if (sign == '<' && number == 0) {
        return REFUSE_OFFERING(
            parser, span_since(parser, symbol), span_since(parser, start),
            "Dice tools disagree on whether `<0` includes 0. Write «%s<=0» if it does, or use the "
            "long form, as in `4dF reroll < 0`, if it does not.",
            before.text);
    }
    return REFUSE_OFFERING(parser, span_since(parser, symbol), span_since(parser, start),
                           "Dice tools disagree on whether `%c%lld` includes %lld. Write "
                           "«%s%c=%lld» if it does, or «%s%c=%lld» if it does not.",
                           sign, number, number, before.text, sign, number, before.text, sign,
                           sign == '<' ? number - 1 : number + 1);
}

bool dice_sees_more_after_successes(const dice_parser *parser) {
    const dice_scanner *scanner = &parser->scanner;
    size_t end = scanner_skip_digits(scanner, scanner->at);
    char next = scanner->folded[end];
    return end > scanner->at && (next == 'f' || next == 'x' || next == '!');
}

/* An offer to count must keep whatever stands before the dice, as one to test the total does. */
bool dice_refuse_test_after_pool(dice_parser *parser, size_t start, parlor_span symbol) {
    const dice_scanner *scanner = &parser->scanner;
    const dice_clause *last = dice_last_clause(parser);
    foreign_test found = read_foreign_test(*scanner, symbol.start);
    dice_quote before = scanner_quote(scanner, span_of(start, parser->last.span.start));
    dice_quote dice = scanner_quote(scanner, parser->last.span);
    dice_quote label = scanner_quote(scanner, span_of(parser->last.span.end, parser->last.end));
    dice_quote left = scanner_quote(scanner, span_of(start, parser->last.end));
    parlor_span replaced = span_of(start, found.end);
    const char *target = found.target.text;
    const char *compare = dice_operator_symbol(found.test);
    if (found.end <= symbol.end ||
        (found.number < 0 && folded_is_letter(scanner->folded[found.end]))) {
        return REFUSE_OFFERING(parser, symbol, span_of(start, parser->last.end),
                               "To compare what dice come to, bracket them: «(%s)».", left.text);
    }
    if (last && dice_clause_reads(last)) {
        return REFUSE_OFFERING(parser, symbol, replaced,
                               "To test what was read, bracket it: «(%s) %s %s».", left.text,
                               compare, target);
    }
    if (!last && scanner_has(scanner, symbol.start, "!=") &&
        dice_last_pool(parser)->source == SOURCE_DICE) {
        found.test = DICE_EQUAL;
        return REFUSE_OFFERING(parser, symbol, replaced,
                               "Dice tools disagree on `!=` right after dice. Write «%s%s%s» to "
                               "explode on that face, «%s%s count != %s%s» to count the dice that "
                               "differ, or «(%s) != %s» to test the total.",
                               before.text, dice_with_repeat(parser, "!", found).text, label.text,
                               before.text, dice.text, target, label.text, left.text, target);
    }
    if (last && scanner_has(scanner, last->span.start, "!")) {
        return REFUSE_OFFERING(
            parser, symbol, replaced,
            "This test may belong to the explosion, to each die or to the total. Write it with no "
            "space, as in `3d6!>=5`, to say what explodes; «%s%s count %s %s%s» to count the dice "
            "that pass; or «(%s) %s %s» to test the total.",
            before.text, dice.text, dice_test_symbol(found.test), target, label.text, left.text,
            compare, target);
    }
    return check_after_successes(parser, symbol, found) &&
           REFUSE_OFFERING(
               parser, symbol, replaced,
               "Dice tools disagree on a test right after dice. Write «%s%s count %s %s%s» to "
               "count the dice that pass, or «(%s) %s %s» to test the total.%s",
               before.text, dice.text, dice_test_symbol(found.test), target, label.text, left.text,
               compare, target, inclusive_reading(found.test));
}
