/* What to say about clauses and tests that other dice tools write differently, or read in several
 * ways. Every form that is offered must be accepted, so it is built on the person's own term only
 * as far as that can take it. */
#include <stdio.h>
#include <string.h>

#include "language/arithmetic.h"
#include "parser/parser.h"

/* The largest die whose faces are written out. */
enum { MOST_FACES_LISTED = 20 };

typedef struct offer {
    char text[160];
} offer;

/* A test as another tool writes it after letters, such as the `>=8` of `cs>=8`. */
typedef struct foreign_test {
    dice_op test;
    dice_quote target; /* as a clause can take it; a stand-in if the text has none that is so */
    long long number;  /* the target if it is plain digits, and otherwise -1 */
    size_t end;
} foreign_test;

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
        found.number = 0;
        for (size_t at = start; at < end && found.number <= INT32_MAX; at++) {
            found.number = found.number * 10 + (ahead.folded[at] - '0');
        }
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

/* The dice of the last term with none of their clauses, or a stand-in if it is another pool. */
static dice_quote bare_dice(const dice_parser *parser) {
    const dice_pool *pool = dice_last_pool(parser);
    if (pool->source != SOURCE_DICE) {
        return (dice_quote){"4d6"};
    }
    parlor_span span = parser->last.span;
    span.end = pool->clause_count ? dice_pool_clauses(parser->tree, pool)->span.start : span.end;
    while (parser->scanner.folded[span.end - 1] == ' ') {
        span.end--;
    }
    return scanner_quote(&parser->scanner, span);
}

dice_quote dice_stem_for(const dice_parser *parser, dice_clause_kind kind) {
    const dice_clause *last = dice_last_clause(parser);
    dice_scanner behind = parser->scanner;
    behind.at = last ? last->span.start : behind.length;
    bool can_follow =
        last && dice_sees_short_clause(&behind) && dice_short_clause_may_follow(last->kind, kind);
    return can_follow ? scanner_quote(&behind, parser->last.span) : bare_dice(parser);
}

/* The last term without its reader, if it has one. */
static dice_quote stem_for_reader(const dice_parser *parser) {
    const dice_clause *reader = dice_pool_reader(parser->tree, dice_last_pool(parser));
    parlor_span span = parser->last.span;
    span.end = reader ? reader->span.start : span.end;
    while (parser->scanner.folded[span.end - 1] == ' ') {
        span.end--;
    }
    return scanner_quote(&parser->scanner, span);
}

/* The last term's dice with `letters`, which are "ro", "rr" or "!", in short form if that can be.
 */
static offer offer_repeat(const dice_parser *parser, const char *letters, foreign_test test) {
    offer made;
    dice_quote dice = bare_dice(parser);
    long long number = test.number + (test.test == DICE_GREATER) - (test.test == DICE_LESS);
    if (test.number >= 0 && number >= 0 && test.test != DICE_UNEQUAL) {
        bool is_below = test.test == DICE_LESS || test.test == DICE_AT_MOST;
        snprintf(made.text, sizeof made.text, "%s%s%s%lld", dice.text, letters,
                 test.test == DICE_EQUAL ? ""
                 : is_below              ? "<="
                                         : ">=",
                 number);
    } else {
        snprintf(made.text, sizeof made.text, "%s %s %s %s%s%s", dice.text,
                 *letters == '!' ? "explode" : "reroll", dice_test_symbol(test.test),
                 test.target.text, strcmp(letters, "ro") == 0 ? "" : " unlimited times",
                 *letters == '!' ? " separately" : "");
    }
    return made;
}

/* The last term's dice, exploding as the letters that end at `at` say. */
static offer offer_explosion(const dice_parser *parser, size_t at) {
    foreign_test test = read_foreign_test(parser->scanner, at);
    const dice_pool *pool = dice_last_pool(parser);
    if (test.end > at) {
        return offer_repeat(parser, "!", test);
    }
    offer made;
    bool has_highest = pool->size == DICE_NONE || parser->tree->nodes[pool->size].op <= DICE_READ;
    snprintf(made.text, sizeof made.text, "%s!", has_highest ? bare_dice(parser).text : "4d6");
    return made;
}

/* `10d6>=5f1` and `5d10cs>=8x>=9`: successes, and then failures or an explosion. Returns true if
 * neither follows. */
static bool refuse_after_successes(dice_parser *parser, parlor_span span, foreign_test success) {
    const dice_scanner *scanner = &parser->scanner;
    const char *test = dice_test_symbol(success.test);
    size_t at = success.end + scanner_has(scanner, success.end, "cf");
    if (scanner->folded[at] == 'f') {
        foreign_test failure = read_foreign_test(*scanner, at + 1);
        return REFUSE(parser, span,
                      "To count successes less failures, name the dice and read them twice. Write "
                      "`let {p} = %s; ({p} count %s %s) - ({p} count %s %s)`.%s",
                      stem_for_reader(parser).text, test, success.target.text,
                      dice_test_symbol(failure.test), failure.target.text,
                      inclusive_reading(success.test));
    }
    if (scanner->folded[at] == 'x' || scanner->folded[at] == '!') {
        return REFUSE(parser, span,
                      "Dice explode first, and are counted after. Write `%s count %s %s`.%s",
                      offer_explosion(parser, at + 1).text, test, success.target.text,
                      inclusive_reading(success.test));
    }
    return true;
}

static bool refuse_successes(dice_parser *parser, parlor_span letters, parlor_span whole) {
    foreign_test found = read_foreign_test(parser->scanner, letters.end);
    dice_quote dice = stem_for_reader(parser);
    return refuse_after_successes(parser, whole, found) &&
           REFUSE(parser, whole,
                  "`%s` counts dice in some tools, and only marks them in others. Write `%s count "
                  "%s %s` to count the dice that pass, or `(%s) %s %s` to test their total.%s",
                  QUOTE(parser, letters), dice.text, dice_test_symbol(found.test),
                  found.target.text, dice.text, dice_operator_symbol(found.test), found.target.text,
                  inclusive_reading(found.test));
}

/* `1d4r1r4`, whose first `r` is at `at`. Returns true if the faces cannot be written out. */
static bool refuse_rerolls(dice_parser *parser, size_t at, parlor_span whole) {
    const dice_pool *pool = dice_last_pool(parser);
    const dice_node *size = pool->size == DICE_NONE ? NULL : &parser->tree->nodes[pool->size];
    if (!size || size->op != DICE_NUMBER || size->value > MOST_FACES_LISTED || pool->clause_count) {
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
    return !*faces ||
           REFUSE(parser, whole,
                  "A second reroll here could bring back a face that the first removed. Write "
                  "`%s[%s]` for dice with just the faces that are left.",
                  QUOTE(parser, span_of(parser->last.span.start,
                                        size->span.start -
                                            (parser->scanner.folded[size->span.start - 1] == '('))),
                  faces);
}

static bool refuse_bare_reroll(dice_parser *parser, parlor_span letter, parlor_span whole) {
    foreign_test found = read_foreign_test(parser->scanner, letter.end);
    found.number = found.end == letter.end ? 1 : found.number;
    return (parser->scanner.folded[found.end] != 'r' ||
            refuse_rerolls(parser, letter.start, whole)) &&
           REFUSE(
               parser, whole,
               "A bare `r` rerolls once in some tools, and without end in others. Write `%s` for "
               "once, or `%s` for as often as it takes.%s%s",
               offer_repeat(parser, "ro", found).text, offer_repeat(parser, "rr", found).text,
               dice_last_clause(parser) ? " Other clauses follow a reroll." : "",
               inclusive_reading(found.test));
}

/* `4d6d1` and `4d6dl1d6`. */
static bool refuse_bare_d(dice_parser *parser, parlor_span whole, const char *number) {
    const dice_clause *last = dice_last_clause(parser);
    dice_quote term = scanner_quote(&parser->scanner, parser->last.span);
    if (dice_last_pool(parser)->source == SOURCE_DICE &&
        (!last || dice_clause_acts_on_each(last))) {
        return REFUSE(parser, whole,
                      "This `d` may drop dice or roll them. Write `%sdl%s` to drop the lowest, or "
                      "`(%s)d%s` to roll that many dice.",
                      dice_stem_for(parser, DICE_DROP_LOWEST).text, number, term.text, number);
    }
    return REFUSE(
        parser, whole,
        "Dice cannot follow a clause or a pool. To roll a clause's number, bracket it, as "
        "in `4d6 drop lowest (1d2)`; to roll that many dice, write `(%s)d%s`.",
        term.text, number);
}

static bool are(const dice_parser *parser, parlor_span letters, const char *word) {
    return letters.end - letters.start == strlen(word) &&
           scanner_has(&parser->scanner, letters.start, word);
}

bool dice_refuse_modifier(dice_parser *parser, parlor_span letters, parlor_span whole) {
    const dice_scanner *scanner = &parser->scanner;
    dice_quote term = scanner_quote(scanner, parser->last.span);
    bool has_number = folded_is_digit(scanner->folded[letters.end]); /* not a test, such as `<3` */
    dice_quote number =
        has_number ? scanner_quote(scanner, span_of(letters.end, whole.end)) : (dice_quote){"1"};
    if (are(parser, letters, "df") || (are(parser, letters, "d") && !has_number)) {
        return REFUSE(parser, parser->last.span,
                      "To roll that many dice, bracket it, as in `(%s)d6`.", term.text);
    }
    if (are(parser, letters, "d")) {
        return refuse_bare_d(parser, whole, number.text);
    }
    if (are(parser, letters, "k")) {
        dice_quote stem = dice_stem_for(parser, DICE_KEEP_HIGHEST);
        return REFUSE(
            parser, whole,
            "A bare `k` keeps the highest dice in some tools, and the dice that show the "
            "number in others. Write `%skh%s` for the highest, or `%skl%s` for the lowest.",
            stem.text, number.text, stem.text, number.text);
    }
    if (are(parser, letters, "r")) {
        return refuse_bare_reroll(parser, letters, whole);
    }
    if (are(parser, letters, "x") && has_number) {
        return REFUSE(parser, whole,
                      "`x` multiplies in some tools, and explodes in others. Write `%s*%s` to "
                      "multiply, or `%s` to explode.",
                      term.text, number.text, offer_explosion(parser, letters.end).text);
    }
    if (are(parser, letters, "x") || are(parser, letters, "e")) {
        return REFUSE(parser, whole, "Write `%s` to explode, or `*` to multiply.",
                      offer_explosion(parser, letters.end).text);
    }
    if (are(parser, letters, "mi") || are(parser, letters, "ma")) {
        bool is_least = are(parser, letters, "mi");
        return REFUSE(parser, whole, "Write `%s%s%s` to %s each die to that number.",
                      dice_stem_for(parser, is_least ? DICE_MINIMUM : DICE_MAXIMUM).text,
                      is_least ? "min" : "max", number.text, is_least ? "raise" : "lower");
    }
    return !(are(parser, letters, "cs") || are(parser, letters, "cf")) ||
           refuse_successes(parser, letters, whole);
}

bool dice_refuse_strict_test(dice_parser *parser, size_t start, size_t symbol) {
    char sign = parser->scanner.folded[symbol];
    dice_quote before = scanner_quote(&parser->scanner, span_of(start, symbol));
    long long number = dice_take_digits(parser, symbol, false);
    if (sign == '<' && number == 0) {
        return REFUSE(parser, span_since(parser, symbol),
                      "Dice tools disagree on whether `<0` includes 0. Write `%s<=0` if it does, "
                      "or use the long form, as in `4dF reroll < 0`, if it does not.",
                      before.text);
    }
    return REFUSE(parser, span_since(parser, symbol),
                  "Dice tools disagree on whether `%c%lld` includes %lld. Write `%s%c=%lld` if it "
                  "does, or `%s%c=%lld` if it does not.",
                  sign, number, number, before.text, sign, number, before.text, sign,
                  sign == '<' ? number - 1 : number + 1);
}

bool dice_sees_more_after_successes(const dice_parser *parser) {
    const dice_scanner *scanner = &parser->scanner;
    size_t end = scanner_skip_digits(scanner, scanner->at);
    char next = scanner->folded[end];
    return end > scanner->at && (next == 'f' || next == 'x' || next == '!');
}

bool dice_refuse_test_after_pool(dice_parser *parser, size_t start, parlor_span symbol) {
    const dice_scanner *scanner = &parser->scanner;
    const dice_clause *last = dice_last_clause(parser);
    foreign_test found = read_foreign_test(*scanner, symbol.start);
    dice_quote dice = scanner_quote(scanner, parser->last.span);
    dice_quote left = scanner_quote(scanner, span_of(start, parser->last.end));
    const char *target = found.target.text;
    const char *compare = dice_operator_symbol(found.test);
    if (last && dice_clause_reads(last)) {
        return REFUSE(parser, symbol, "To test what was read, bracket it: `(%s) %s %s`.", left.text,
                      compare, target);
    }
    if (!last && scanner_has(scanner, symbol.start, "!=") &&
        dice_last_pool(parser)->source == SOURCE_DICE) {
        found.test = DICE_EQUAL;
        return REFUSE(parser, symbol,
                      "Dice tools disagree on `!=` right after dice. Write `%s` to explode on that "
                      "face, `%s count != %s` to count the dice that differ, or `(%s) != %s` to "
                      "test the total.",
                      offer_repeat(parser, "!", found).text, dice.text, target, left.text, target);
    }
    if (last && scanner_has(scanner, last->span.start, "!")) {
        return REFUSE(
            parser, symbol,
            "This test may belong to the explosion, to each die or to the total. Write "
            "it with no space, as in `3d6!>=5`, to say what explodes; `%s count %s %s` to "
            "count the dice that pass; or `(%s) %s %s` to test the total.",
            dice.text, dice_test_symbol(found.test), target, left.text, compare, target);
    }
    return refuse_after_successes(parser, symbol, found) &&
           REFUSE(parser, symbol,
                  "Dice tools disagree on a test right after dice. Write `%s count %s %s` to count "
                  "the dice that pass, or `(%s) %s %s` to test the total.%s",
                  dice.text, dice_test_symbol(found.test), target, left.text, compare, target,
                  inclusive_reading(found.test));
}
