/* What to say when the parser meets text that it cannot take. Most of it is notation from other
 * dice tools, so each adviser knows one habit and spells out every reading in the person's own
 * numbers. An adviser returns true if it knew the habit and has filled in the error. */
#include <string.h>

#include "common/array.h"
#include "common/spelling.h"
#include "language/parser.h"

/* The stray text, and the term before it. */
typedef struct stray {
    dice_parser *parser;
    parlor_span span;  /* a word, a number or one character */
    parlor_span whole; /* with any digits that touch it, perhaps after a comparison */
    dice_quote term;   /* empty unless it follows a term */
    bool follows_dice;
} stray;

#define ADVISE(found, span, ...) (!REFUSE((found)->parser, span, __VA_ARGS__))

static bool is(const stray *found, const char *word) {
    return found->span.end - found->span.start == strlen(word) &&
           scanner_has(&found->parser->scanner, found->span.start, word);
}

static char folded_at(const stray *found, size_t at) {
    return found->parser->scanner.folded[at];
}

/* The character that was taken last, or 0. */
static char taken_last(const stray *found) {
    size_t at = found->parser->scanner.at;
    if (at == 0) {
        return '\0';
    }
    return folded_at(found, at - 1);
}

static bool sees_die_size(const stray *found) {
    char next = folded_at(found, found->span.end);
    return next == '%' || next == '[' || next == '(' || next == '{';
}

/* Letters that other tools put after dice. */
static bool advise_on_modifier(const stray *found) {
    if (!found->follows_dice) {
        return false;
    }
    const char *term = found->term.text;
    dice_quote tail =
        scanner_quote(&found->parser->scanner, span_of(found->span.end, found->whole.end));
    bool has_number = folded_is_digit(tail.text[0]); /* and not a test, such as `<3` */
    const char *n = has_number ? tail.text : "1";
    if (is(found, "df") || (is(found, "d") && !has_number && sees_die_size(found))) {
        return ADVISE(found, found->parser->last.span,
                      "To roll that many dice, bracket it, as in `(%s)d6`.", term);
    }
    if (is(found, "d")) {
        return ADVISE(found, found->whole,
                      "This `d` may drop dice or roll them. Write `%sdl%s` to drop the lowest, or "
                      "`(%s)d%s` to roll that many dice.",
                      term, n, term, n);
    }
    if (is(found, "k")) {
        return ADVISE(
            found, found->whole,
            "A bare `k` keeps the highest dice in some tools, and the dice that show the "
            "number in others. Write `%skh%s` for the highest, or `%skl%s` for the lowest.",
            term, n, term, n);
    }
    if (is(found, "r")) {
        return !dice_refuse_bare_reroll(found->parser, found->span, found->whole);
    }
    if (is(found, "x") && has_number) {
        return ADVISE(found, found->whole,
                      "`x` multiplies in some tools, and explodes in others. Write `%s*%s` to "
                      "multiply, or `%s!%s` to explode.",
                      term, n, term, n);
    }
    if (is(found, "x") || is(found, "e")) {
        return ADVISE(found, found->whole, "Write `%s!%s` to explode, or `*` to multiply.", term,
                      tail.text);
    }
    if (is(found, "cs") || is(found, "cf")) {
        return !dice_refuse_successes(found->parser, found->span, found->whole);
    }
    if (is(found, "p") && taken_last(found) == '!') {
        return ADVISE(found, found->span,
                      "There is no form for penetrating dice, which take 1 from each added roll. "
                      "`%s` explodes without that.",
                      term);
    }
    bool is_short = found->span.end - found->span.start <= 3;
    if (is_short && found->span.start == found->parser->last.span.end &&
        folded_is_letter(folded_at(found, found->span.start))) {
        return ADVISE(found, found->whole,
                      "There is no clause `%s`. The short ones are `kh`, `kl`, `dh` and `dl` to "
                      "keep or drop, `ro` and `rr` to reroll, and `!` to explode. A label goes in "
                      "square brackets.",
                      QUOTE(found->parser, found->span));
    }
    return false;
}

static bool ends_with_long_clause(const stray *found) {
    const dice_clause *last = found->follows_dice ? dice_last_clause(found->parser) : NULL;
    dice_scanner behind = found->parser->scanner;
    behind.at = last ? last->span.start : behind.length;
    return dice_sees_long_clause(&behind);
}

/* Dice or a clause after a whole term that cannot take them. */
static bool advise_on_misplaced_dice(const stray *found) {
    dice_parser *parser = found->parser;
    const dice_scanner *scanner = &parser->scanner;
    bool is_clause =
        dice_sees_short_clause(scanner) || dice_sees_long_clause(scanner) || is(found, "k");
    if (!found->term.text[0] || !(is_clause || dice_sees_die(scanner))) {
        return false;
    }
    parlor_span term = parser->last.span;
    if (parser->last.end > term.end) {
        return ADVISE(
            found, span_of(term.end, parser->last.end),
            "A label follows the whole term, as in `4d6kh3[strength]`. Move it to the end.");
    }
    if (!is_clause && ends_with_long_clause(found)) {
        return ADVISE(found, found->whole,
                      "Dice cannot follow a clause. To roll a clause's number, bracket it, as in "
                      "`4d6 drop lowest (1d2)`; to roll that many dice, write `(%s)%s`.",
                      found->term.text, QUOTE(parser, found->whole));
    }
    if (found->follows_dice) {
        return false;
    }
    if (!is_clause) {
        return ADVISE(found, term, "To roll that many dice, bracket it: `(%s)%s`.",
                      found->term.text, QUOTE(parser, found->whole));
    }
    if (folded_at(found, term.start) == '{' &&
        memchr(scanner->folded + term.start, ',', term.end - term.start)) {
        parlor_span inside = span_of(term.start + 1, term.end - 1);
        return ADVISE(found, span_of(term.start, found->whole.end),
                      "Braces hold a name here, not a group of rolls. For one of several values, "
                      "write `highest(%s)` or `lowest(%s)`; there is no form for keeping more.",
                      QUOTE(parser, inside), QUOTE(parser, inside));
    }
    return ADVISE(found, found->span,
                  "`%s` must come right after dice, inside any brackets, as in `(4d6kh3)` or "
                  "`1d6! + 2`.",
                  QUOTE(parser, found->span));
}

/* Arithmetic as other languages write it. */
static bool advise_on_arithmetic(const stray *found) {
    dice_parser *parser = found->parser;
    size_t start = found->span.start;
    if (is(found, "/") && taken_last(found) == '/') {
        return ADVISE(found, span_of(parser->scanner.at - 1, found->span.end),
                      "There is no `//`. Write `7/2` to round towards zero, `floor(7/2)` to round "
                      "down, or ` # ` to start a comment.");
    }
    if (is(found, ".") && folded_is_digit(folded_at(found, start + 1))) {
        return ADVISE(found, found->whole,
                      "There are only whole numbers here. Multiply and then divide: for 1.5 times "
                      "a roll, write `2d6 * 3 / 2`.");
    }
    if ((is(found, "l") || is(found, "h")) && taken_last(found) == '-' && parser->last.is_dice) {
        return ADVISE(found, span_of(parser->scanner.at - 1, found->span.end),
                      "To drop the %s die, write `%sd%c1`.", is(found, "l") ? "lowest" : "highest",
                      QUOTE(parser, parser->last.span), folded_at(found, start));
    }
    if (found->term.text[0] && is(found, "x")) {
        return ADVISE(found, found->span, "Multiply with `*` or `×`, not the letter `x`.");
    }
    if (found->term.text[0] && dice_sees_atom(parser)) {
        return ADVISE(found, found->span,
                      "An operator is missing after `%s`. Write `*` to multiply, as in `2*(1d6)`, "
                      "or `+` to add.",
                      found->term.text);
    }
    return false;
}

static bool advise_on_punctuation(const stray *found) {
    if (is(found, "#") && found->span.start > 0) {
        return ADVISE(found, found->span,
                      "A comment needs white space before its `#`, as in `1d20 # to hit`. There is "
                      "no form for repeating a roll.");
    }
    if (is(found, "[") && found->term.text[0]) {
        return ADVISE(found, found->span,
                      "A term takes one label, which starts with a letter, as in `2d6[fire]`. A "
                      "range such as `[1:6]` needs an operator before it.");
    }
    if ((is(found, ")") || is(found, "]") || is(found, "}")) && found->parser->depth == 0 &&
        found->term.text[0]) {
        return ADVISE(found, found->span,
                      "This `%s` closes nothing. Remove it, or open it earlier.",
                      QUOTE(found->parser, found->span));
    }
    if (folded_at(found, found->span.start) == FOLDED_CONTROL) {
        return ADVISE(found, found->span, "There is a control character here. Remove it.");
    }
    return false;
}

static bool advise_on_word(const stray *found, const char *wanted) {
    static const char *const keywords[] = {"reroll", "explode", "drop",      "keep",  "count",
                                           "lowest", "highest", "unlimited", "times", "floor",
                                           "ceil",   "max",     "min"};
    dice_parser *parser = found->parser;
    if (!folded_is_letter(folded_at(found, found->span.start))) {
        return false;
    }
    dice_quote word = scanner_quote(&parser->scanner, found->span);
    spelling search = {.typed = word.text, .length = strlen(word.text)};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        spelling_offer(&search, keywords[i]);
    }
    if (search.distance == 0) {
        return folded_at(found, found->span.end) == '(' &&
               ADVISE(found, found->span,
                      "Expected %s, but found `%s`. As a size or in a clause, a function needs "
                      "brackets of its own, as in `2d(max(4, 1d8))`.",
                      wanted, word.text);
    }
    if (!found->term.text[0] && folded_at(found, found->span.end) == '(') {
        return ADVISE(found, found->span,
                      "There is no function `%s`. The functions are `highest` or `max`, `lowest` "
                      "or `min`, `floor` and `ceil`.",
                      word.text);
    }
    if (spelling_is_close(&search)) {
        return ADVISE(found, found->span, "Expected %s, but found `%s`. Did you mean `%s`?", wanted,
                      word.text, search.nearest);
    }
    if (found->term.text[0]) {
        return ADVISE(found, found->span,
                      "Expected %s, but found `%s`, which means nothing here. For a label, write "
                      "`[%s]`; for a comment, ` # %s`.",
                      wanted, word.text, word.text, word.text);
    }
    return ADVISE(found, found->span,
                  "Expected %s, but found `%s`. A name goes in braces, as in `{%s}`.", wanted,
                  word.text, word.text);
}

static stray find_stray(dice_parser *parser) {
    dice_scanner ahead = parser->scanner;
    stray found = {.parser = parser, .span = scanner_next_span(&ahead)};
    ahead.at = found.span.end;
    dice_op test;
    if (scanner_next(&ahead) == ahead.at) {
        dice_take_comparison(&ahead, &test);
    }
    found.whole = span_of(found.span.start, scanner_skip_digits(&ahead, ahead.at));
    if (dice_follows_term(parser)) {
        found.term = scanner_quote(&ahead, parser->last.span);
        found.follows_dice = parser->last.is_dice;
    }
    return found;
}

bool dice_refuse_unexpected(dice_parser *parser, const char *wanted) {
    stray found = find_stray(parser);
    if (scanner_is_done(&parser->scanner)) {
        return REFUSE(parser, found.span, "The expression %s. Add %s.",
                      parser->scanner.at == 0 ? "is empty" : "ends too soon", wanted);
    }
    if (advise_on_misplaced_dice(&found) || advise_on_modifier(&found) ||
        advise_on_arithmetic(&found) || advise_on_punctuation(&found) ||
        advise_on_word(&found, wanted)) {
        return false;
    }
    return REFUSE(parser, found.span, "Expected %s, but found `%s`.", wanted,
                  QUOTE(parser, found.span));
}
