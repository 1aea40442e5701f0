/* What to say when the parser meets text that it cannot take. Most of it is notation from other
 * dice tools, so each check knows one habit and spells out every reading in the person's own
 * numbers. As everywhere in the parser, a check returns false once it has filled in the error. */
#include <string.h>

#include "common/buffer.h"
#include "parser/advice/rewrite.h"
#include "parser/advice/stray.h"

const char dice_a_value[] = "a value such as `3`, `2d6` or `{name}`";
const char dice_an_operator[] = "an operator such as `+`";

#define LIMITING_A_TOTAL                                                                           \
    "A total of at least 1 is `max(1d4 - 1, 1)`, and of at most 9, `min(2d6, 9)`."

/* The character that was taken last, or 0. */
static char taken_last(const stray *found) {
    size_t at = found->parser->scanner.at;
    if (at == 0) {
        return '\0';
    }
    return folded_at(found, at - 1);
}

/* Letters that other tools put after dice. */
static bool check_modifier(const stray *found) {
    if (!found->follows_pool) {
        return true;
    }
    const char *term = found->term.text;
    if (!dice_check_modifier(found->parser, found->span, found->whole)) {
        return false;
    }
    if (is(found, "p") && taken_last(found) == '!') {
        return REFUSE_OFFERING(found->parser, found->span,
                               span_of(found->parser->last.span.start, found->span.end),
                               "There is no form for penetrating dice, which take 1 from each "
                               "added roll. «%s» explodes without that.",
                               term);
    }
    bool is_short = found->span.end - found->span.start <= 3;
    if (is_short && found->span.start == found->parser->last.span.end &&
        folded_is_letter(folded_at(found, found->span.start))) {
        return REFUSE(
            found->parser, found->whole,
            "There is no clause `%s`. The short ones are `kh`, `kl`, `dh` and `dl` to "
            "keep or drop, `ro` and `rr` to reroll, `!` to explode, and `min` and `max`. A "
            "label goes in square brackets.",
            QUOTE(found->parser, found->span));
    }
    return true;
}

/* Whether the text is a number or one plain die, which is the same as a part or as a total. */
static bool is_one_value(const dice_scanner *scanner, parlor_span span) {
    size_t at = scanner_skip_digits(scanner, span.start);
    bool is_one = at == span.start || (at == span.start + 1 && scanner->folded[span.start] == '1');
    return at == span.end || (is_one && scanner->folded[at] == 'd' &&
                              scanner_skip_digits(scanner, at + 1) == span.end);
}

/* Adds the parts of a group, which are between commas outside any brackets, as those of a pool. */
static void add_parts(buffer *out, const dice_scanner *scanner, parlor_span inside) {
    int open = 0;
    for (size_t start = inside.start, at = start; at <= inside.end; at++) {
        char here = scanner->folded[at];
        open += (here == '(' || here == '[') - (here == ')' || here == ']');
        if (at < inside.end && (here != ',' || open > 0)) {
            continue;
        }
        parlor_span part = scanner_trim(scanner, span_of(start, at));
        bool is_alone = is_one_value(scanner, part);
        buffer_printf(out, "%s%s%s%s", start > inside.start ? ", " : "", is_alone ? "" : "(",
                      scanner_quote(scanner, part).text, is_alone ? "" : ")");
        start = at + 1;
    }
}

/* Whether each part of a group begins as a roll does, so that it can be offered as one. */
static bool holds_rolls(const dice_scanner *scanner, parlor_span inside) {
    bool holds = inside.end - inside.start < 2 * sizeof(dice_quote);
    for (size_t at = inside.start - 1; holds && at < inside.end; at++) {
        if (at < inside.start || scanner->folded[at] == ',') {
            dice_scanner ahead = *scanner;
            ahead.at = at + 1;
            holds = dice_sees_atom(&ahead) || dice_sees_die(&ahead) || scanner_sees(&ahead, "-");
        }
    }
    return holds;
}

/* `{2d6,1d8}kh1`: the last term is a name with a comma in it, and a clause follows. Such a group
 * keeps or drops whole totals. */
static bool refuse_group(const stray *found) {
    dice_parser *parser = found->parser;
    dice_scanner ahead = parser->scanner;
    parlor_span term = parser->last.span;
    parlor_span inside = span_of(term.start + 1, term.end - 1);
    parlor_span whole = span_of(term.start, found->whole.end);
    dice_clause clause = {is(found, "k") ? DICE_KEEP_HIGHEST : DICE_REROLL};
    dice_take_short_clause(&ahead, &clause.kind);
    buffer parts = {0};
    add_parts(&parts, &ahead, inside);
    parlor_span digits = span_of(found->span.end, scanner_skip_digits(&ahead, found->span.end));
    if (!parts.text || !holds_rolls(&ahead, inside) || !dice_clause_selects(&clause)) {
        (void)REFUSE(
            parser, whole,
            "Braces hold a name here, not a group of rolls. A group is a pool, with brackets "
            "round each total, as in `pool((2d6), 1d8) keep highest 1`.");
    } else {
        (void)REFUSE_OFFERING(
            parser, whole, span_of(term.start, digits.end),
            "Braces hold a name here, not a group of rolls. Write «pool(%s) %s %s».", parts.text,
            dice_clause_words(clause.kind),
            digits.end > digits.start ? QUOTE(parser, digits) : "1");
    }
    buffer_free(&parts);
    return false;
}

/* Dice or a clause after a whole term that cannot take them. */
static bool check_misplaced_dice(const stray *found) {
    dice_parser *parser = found->parser;
    const dice_scanner *scanner = &parser->scanner;
    bool is_clause =
        dice_sees_short_clause(scanner) || dice_sees_long_clause(scanner) || is(found, "k");
    if (!found->term.text[0] || !(is_clause || dice_sees_die(scanner))) {
        return true;
    }
    parlor_span term = parser->last.span;
    if (parser->last.end > term.end) {
        return REFUSE(
            parser, span_of(term.end, parser->last.end),
            "A label follows the whole term, as in `4d6kh3[strength]`. Move it to the end.");
    }
    if (found->follows_pool) {
        return true;
    }
    if (!is_clause) {
        return REFUSE_OFFERING(parser, term, term, "To roll that many dice, bracket it: «(%s)».",
                               found->term.text);
    }
    if (folded_at(found, term.start) == '{' &&
        memchr(scanner->folded + term.start, ',', term.end - term.start)) {
        return refuse_group(found);
    }
    if (scanner_sees(scanner, "min") || scanner_sees(scanner, "max")) {
        return REFUSE(parser, found->span,
                      "`%s` must come right after dice, and acts on each die. " LIMITING_A_TOTAL,
                      QUOTE(parser, found->span));
    }
    return REFUSE(parser, found->span,
                  "`%s` must come right after dice, inside any brackets, as in `(4d6kh3)` or "
                  "`1d6! + 2`. A name takes clauses only if `let` gave it dice with no brackets "
                  "round them.",
                  QUOTE(parser, found->span));
}

/* A number before dice need not multiply them: `6x 4d6` may be six rolls, and a stat block has `7
 * (2d6)`. */
static bool check_leading_number(const stray *found) {
    dice_parser *parser = found->parser;
    const dice_scanner *scanner = &parser->scanner;
    const char *number = found->term.text;
    size_t start = parser->last.span.start;
    parlor_span rest = scanner_trim(scanner, span_of(found->span.end, scanner->length));
    if (!stray_follows_number(found)) {
        return true;
    }
    if (is(found, "x") && dice_root(parser->tree) == 0 && dice_are_within(scanner, rest)) {
        return REFUSE_OFFERING(
            parser, found->span, span_of(start, rest.end),
            "`x` may multiply a roll or repeat it. Write «%s*%s» to multiply, or «%s of (%s)» for "
            "that many rolls, which are listed and added up.",
            number, QUOTE(parser, rest), number, QUOTE(parser, rest));
    }
    const char *closer = strchr(scanner->folded + found->span.start, ')');
    parlor_span bracket =
        span_of(found->span.start, closer ? (size_t)(closer - scanner->folded) + 1 : 0);
    return !is(found, "(") || bracket.start == scanner->at || !dice_are_within(scanner, bracket) ||
           REFUSE_OFFERING(parser, found->span, span_of(start, bracket.end),
                           "If %s is only the average of the roll, as in a stat block, write «%s». "
                           "To multiply, write «%s*%s».",
                           number, QUOTE(parser, bracket), number, QUOTE(parser, bracket));
}

/* Arithmetic as other languages write it. */
static bool check_arithmetic(const stray *found) {
    dice_parser *parser = found->parser;
    size_t start = found->span.start;
    if (is(found, "/") && taken_last(found) == '/') {
        return REFUSE(
            parser, span_of(parser->scanner.at - 1, found->span.end),
            "There is no `//`. One `/` rounds towards zero, a function rounds down, as in "
            "`floor(7/2)`, and ` # ` starts a comment.");
    }
    if (is(found, ".") && folded_is_digit(folded_at(found, start + 1))) {
        return REFUSE(parser, found->whole,
                      "Only a whole number can stand here. For one and a half times a roll, round "
                      "it, as in `floor(1.5 * 2d6)`.");
    }
    if ((is(found, "l") || is(found, "h")) && taken_last(found) == '-' && parser->last.is_pool) {
        bool is_low = is(found, "l");
        return REFUSE_OFFERING(
            parser, span_of(parser->scanner.at - 1, found->span.end),
            span_of(parser->last.span.start, found->span.end), "To drop the %s die, write «%s».",
            is_low ? "lowest" : "highest",
            dice_with_clause(parser, is_low ? DICE_DROP_LOWEST : DICE_DROP_HIGHEST, "1").text);
    }
    if (found->term.text[0] && is(found, "x")) {
        return REFUSE_OFFERING(parser, found->span, found->span,
                               "The letter `x` does not multiply. Write «%s».", "*");
    }
    dice_scanner after = parser->scanner;
    after.at = found->span.end;
    if (found->follows_pool && folded_is_digit(folded_at(found, start)) &&
        scanner_take(&after, "+") && scanner_is_done(&after)) {
        parlor_span target = span_of(start, after.at);
        return REFUSE_OFFERING(parser, target, target,
                               "To count the dice that show this or more, write «count >= %s».",
                               QUOTE(parser, found->span));
    }
    if (found->term.text[0] && dice_sees_atom(&parser->scanner)) {
        return REFUSE(parser, found->span,
                      "An operator is missing after `%s`. Put in `*` to multiply, as in `2*(1d6)`, "
                      "or `+` to add.",
                      found->term.text);
    }
    return true;
}

/* Words and signs that belong elsewhere. */
static bool check_placement(const stray *found) {
    dice_scanner after = found->parser->scanner;
    after.at = found->span.end;
    if ((is(found, ",") || is(found, "(")) && found->term.text[0] &&
        dice_sees_long_clause(&after)) {
        return REFUSE(
            found->parser, found->span,
            "A clause follows its dice with no comma or bracket, as in `4d6 drop lowest`.%s",
            scanner_sees(&after, "m") ? " " LIMITING_A_TOTAL : "");
    }
    if ((is(found, "/") || is(found, "!")) && found->parser->tree->node_count == 0 &&
        folded_is_letter(folded_at(found, found->span.end))) {
        return REFUSE(found->parser, span_of(found->span.start, scanner_next_span(&after).end),
                      "This is a command for a chat. Leave it out, and write the dice alone.");
    }
    if (is(found, "@") && !found->term.text[0] && folded_at(found, after.at) == '{' &&
        dice_name_end(&after) > 0) {
        parlor_span name = span_of(after.at, dice_name_end(&after));
        return REFUSE_OFFERING(found->parser, found->span, span_of(found->span.start, name.end),
                               "A name in braces has no `@`. Write «%s».",
                               QUOTE(found->parser, name));
    }
    if (is(found, "let")) {
        return REFUSE(found->parser, found->span,
                      "`let` stands only at the start. Further on, name a value as in "
                      "`{x}@(1d6) * {x}`.");
    }
    if (is(found, "given")) {
        return REFUSE(found->parser, found->span,
                      "`given` comes once, after the value and outside all brackets. Join "
                      "conditions, as in `let {a} = 1d20; {a} given {a} > 1 and {a} < 20`.");
    }
    if (is(found, "of") && found->term.text[0]) {
        return REFUSE_OFFERING(
            found->parser, found->span, found->parser->last.span,
            "The count before `of` is a number, a name or a bracket. Write «(%s)».",
            found->term.text);
    }
    if (is(found, "separately")) {
        return REFUSE(found->parser, found->span,
                      "`separately` ends a long explosion, as in "
                      "`5d10 explode = 10 unlimited times separately`.");
    }
    return !(is(found, "&") || is(found, "|")) ||
           REFUSE(found->parser, found->span, "Write `%s` between two conditions.",
                  is(found, "&") ? "and" : "or");
}

static bool check_punctuation(const stray *found) {
    const dice_parser *parser = found->parser;
    bool is_at_top = found->wanted == dice_an_operator;
    if (is(found, "#") && is_at_top && dice_root(parser->tree) == 0) {
        return dice_refuse_repeat(found->parser, parser->last.span, found->span.start);
    }
    if (is(found, "#") && found->span.start > 0) {
        return REFUSE(found->parser, found->span,
                      "A comment needs white space before its `#`, as in `1d20 # to hit`.");
    }
    if ((is(found, ",") || is(found, ";")) && is_at_top) {
        return REFUSE(
            found->parser, found->span,
            "An expression is one roll, and numbers have no commas. Send two rolls apart, "
            "each in a call of its own.");
    }
    if (is(found, "[") && found->term.text[0]) {
        return REFUSE(found->parser, found->span,
                      "A term takes one label, which starts with a letter, as in `2d6[fire]`. A "
                      "range such as `[1:6]` needs an operator before it.");
    }
    if ((is(found, ")") || is(found, "]") || is(found, "}")) && is_at_top) {
        return REFUSE(found->parser, found->span,
                      "This `%s` closes nothing. Remove it, or open it earlier.",
                      QUOTE(found->parser, found->span));
    }
    if (folded_at(found, found->span.start) == FOLDED_CONTROL) {
        return REFUSE(found->parser, found->span, "There is a control character here. Remove it.");
    }
    return true;
}

static stray find_stray(dice_parser *parser, const char *wanted) {
    dice_scanner ahead = parser->scanner;
    stray found = {.parser = parser, .span = scanner_next_span(&ahead), .wanted = wanted};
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
    stray found = find_stray(parser, wanted);
    if (scanner_is_done(&parser->scanner) && wanted == dice_a_value && taken_last(&found) == '%') {
        return REFUSE(parser, found.span,
                      "`%%` takes a remainder, and needs a value after it. A percentage is a plain "
                      "number, as in `d100 <= 45`.");
    }
    if (scanner_is_done(&parser->scanner)) {
        return REFUSE(parser, found.span, "The expression %s. Add %s.",
                      parser->scanner.at == 0 ? "is empty" : "ends too soon", wanted);
    }
    return check_placement(&found) && stray_check_known_word(&found) &&
           check_misplaced_dice(&found) && check_modifier(&found) && check_leading_number(&found) &&
           check_arithmetic(&found) && check_punctuation(&found) && stray_check_word(&found) &&
           REFUSE(parser, found.span, "Expected %s, but found `%s`.", wanted,
                  QUOTE(parser, found.span));
}

bool dice_refuse_repeat(dice_parser *parser, parlor_span count, size_t sign) {
    const dice_scanner *scanner = &parser->scanner;
    parlor_span roll = scanner_trim(scanner, span_of(sign + 1, scanner->length));
    dice_scanner ahead = *scanner;
    ahead.at = roll.start;
    parlor_span span = span_of(sign, roll.end);
    if (!dice_sees_atom(&ahead) && !dice_sees_die(&ahead)) {
        return REFUSE(
            parser, span,
            "`#` starts a comment, after white space, and dice in a comment are not rolled. "
            "To repeat a roll, use `of`, as in `6 of (4d6)`.");
    }
    return REFUSE_OFFERING(
        parser, span, span_of(count.start, roll.end),
        "`#` starts a comment, after white space, and does not repeat a roll. For that many rolls, "
        "which are listed and added up, write «%s of (%s)».",
        QUOTE(parser, count), QUOTE(parser, roll));
}
