/* What to say when the parser meets text that it cannot take. Most of it is notation from other
 * dice tools, so each adviser knows one habit and spells out every reading in the person's own
 * numbers. An adviser returns true if it knew the habit and has filled in the error. */
#include <stdio.h>
#include <string.h>

#include "common/array.h"
#include "common/spelling.h"
#include "parser/parser.h"

/* The stray text, and the term before it. */
typedef struct stray {
    dice_parser *parser;
    parlor_span span;  /* a word, a number or one character */
    parlor_span whole; /* with any digits that touch it, perhaps after a comparison */
    dice_quote term;   /* empty unless it follows a term */
    bool follows_pool;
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

/* Letters that other tools put after dice. */
static bool advise_on_modifier(const stray *found) {
    if (!found->follows_pool) {
        return false;
    }
    const char *term = found->term.text;
    if (!dice_refuse_modifier(found->parser, found->span, found->whole)) {
        return true;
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
        return ADVISE(
            found, found->whole,
            "There is no clause `%s`. The short ones are `kh`, `kl`, `dh` and `dl` to "
            "keep or drop, `ro` and `rr` to reroll, `!` to explode, and `min` and `max`. A "
            "label goes in square brackets.",
            QUOTE(found->parser, found->span));
    }
    return false;
}

/* `{1d6,1d8}kh1`: the last term is a name with a comma in it, and a clause follows. */
static bool advise_on_group(const stray *found) {
    dice_parser *parser = found->parser;
    dice_scanner ahead = parser->scanner;
    parlor_span term = parser->last.span;
    char parts[sizeof(dice_quote)] = "";
    size_t used = 0;
    for (size_t at = term.start; at + 1 < term.end && used < sizeof parts;) {
        size_t start = scanner_skip_space(&ahead, at + 1);
        size_t die = scanner_skip_digits(&ahead, start);
        size_t end = folded_at(found, die) == 'd' ? scanner_skip_digits(&ahead, die + 1) : die;
        at = scanner_skip_space(&ahead, end);
        bool is_plain = end > start && folded_is_digit(folded_at(found, end - 1)) &&
                        (folded_at(found, at) == ',' || at + 1 == term.end);
        used += is_plain ? (size_t)snprintf(parts + used, sizeof parts - used, "%s%s",
                                            used ? ", " : "", QUOTE(parser, span_of(start, end)))
                         : sizeof parts;
    }
    dice_clause clause = {DICE_KEEP_HIGHEST};
    dice_take_short_clause(&ahead, &clause.kind);
    parlor_span digits = span_of(found->span.end, scanner_skip_digits(&ahead, found->span.end));
    return ADVISE(found, span_of(term.start, found->whole.end),
                  "Braces hold a name here, not a group of rolls. Write `pool(%s) %s %s`.",
                  used < sizeof parts ? parts : "1d6, 1d8",
                  dice_clause_words(dice_clause_selects(&clause) ? clause.kind : DICE_KEEP_HIGHEST),
                  digits.end > digits.start ? QUOTE(parser, digits) : "1");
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
    if (found->follows_pool) {
        return false;
    }
    if (!is_clause) {
        return ADVISE(found, term, "To roll that many dice, bracket it, as in `(%s)d6`.",
                      found->term.text);
    }
    if (folded_at(found, term.start) == '{' &&
        memchr(scanner->folded + term.start, ',', term.end - term.start)) {
        return advise_on_group(found);
    }
    return ADVISE(found, found->span,
                  "`%s` must come right after dice, inside any brackets, as in `(4d6kh3)` or "
                  "`1d6! + 2`. A name takes clauses only if `let` gave it dice with no brackets "
                  "round them.",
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
    if ((is(found, "l") || is(found, "h")) && taken_last(found) == '-' && parser->last.is_pool) {
        return ADVISE(found, span_of(parser->scanner.at - 1, found->span.end),
                      "To drop the %s die, write `%sd%c1`.", is(found, "l") ? "lowest" : "highest",
                      dice_stem_for(parser, DICE_DROP_LOWEST).text, folded_at(found, start));
    }
    if (found->term.text[0] && is(found, "x")) {
        return ADVISE(found, found->span, "Multiply with `*` or `×`, not the letter `x`.");
    }
    if (found->term.text[0] && dice_sees_atom(&parser->scanner)) {
        return ADVISE(found, found->span,
                      "An operator is missing after `%s`. Write `*` to multiply, as in `2*(1d6)`, "
                      "or `+` to add.",
                      found->term.text);
    }
    return false;
}

/* Words and signs that belong elsewhere. */
static bool advise_on_placement(const stray *found) {
    if (is(found, "let")) {
        return ADVISE(found, found->span,
                      "`let` stands only at the start. Further on, name a value as in "
                      "`{x}@(1d6) * {x}`.");
    }
    if (is(found, "given")) {
        return ADVISE(found, found->span,
                      "`given` comes once, after the value and outside all brackets. Join "
                      "conditions, as in `let {a} = 1d20; {a} given {a} > 1 and {a} < 20`.");
    }
    if (is(found, "of") && found->term.text[0]) {
        return ADVISE(found, found->span,
                      "The count before `of` is a number, a name or a bracket, as in "
                      "`(%s) of (1d6)`.",
                      found->term.text);
    }
    if (is(found, "separately")) {
        return ADVISE(found, found->span,
                      "`separately` ends a long explosion, as in "
                      "`5d10 explode = 10 unlimited times separately`.");
    }
    return (is(found, "&") || is(found, "|")) &&
           ADVISE(found, found->span, "Write `%s` between two conditions.",
                  is(found, "&") ? "and" : "or");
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
    static const char *const keywords[] = {
        "reroll", "explode", "drop",    "keep",  "count", "lowest",  "highest", "unlimited",
        "times",  "floor",   "ceil",    "max",   "min",   "minimum", "maximum", "separately",
        "sets",   "largest", "longest", "turns", "given", "pool",    "draw",    "from"};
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
                      "or `min`, `floor`, `ceil`, `if`, `turns` and `pool`.",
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
    dice_scanner ahead = parser->scanner;
    ahead.at = found->span.end;
    dice_quote before = scanner_quote(&ahead, span_of(0, found->span.start));
    bool mends_all =
        parser->depth == 0 && scanner_is_done(&ahead) && strchr("+-*/", taken_last(found)) &&
        !scanner_has(&ahead, scanner_skip_space(&ahead, 0), "let") && !strstr(before.text, "…");
    return ADVISE(found, found->span,
                  "Expected %s, but found `%s`. A name goes in braces, as in `%s{%s}`.", wanted,
                  word.text, mends_all ? before.text : "", word.text);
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
        found.follows_pool = parser->last.is_pool;
    }
    return found;
}

bool dice_refuse_unexpected(dice_parser *parser, const char *wanted) {
    stray found = find_stray(parser);
    if (scanner_is_done(&parser->scanner)) {
        return REFUSE(parser, found.span, "The expression %s. Add %s.",
                      parser->scanner.at == 0 ? "is empty" : "ends too soon", wanted);
    }
    if (advise_on_placement(&found) || advise_on_misplaced_dice(&found) ||
        advise_on_modifier(&found) || advise_on_arithmetic(&found) ||
        advise_on_punctuation(&found) || advise_on_word(&found, wanted)) {
        return false;
    }
    return REFUSE(parser, found.span, "Expected %s, but found `%s`.", wanted,
                  QUOTE(parser, found.span));
}
