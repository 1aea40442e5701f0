/* What to say about a test, such as `>= 8`, that dice tools read in different ways: as one of each
 * die or of their total, and with `<` and `>` as including their number or not. */
#include <stdio.h>

#include "language/parser.h"

/* What a test is against, if that is a number or a name; otherwise a stand-in. */
static dice_quote quote_target(dice_scanner ahead) {
    size_t start = scanner_next(&ahead);
    size_t digits = start + (ahead.folded[start] == '-');
    ahead.at = scanner_skip_digits(&ahead, digits);
    if (ahead.folded[start] == '{') {
        while (ahead.at < ahead.length && ahead.folded[ahead.at - 1] != '}') {
            ahead.at++;
        }
    }
    if (ahead.at == digits || dice_sees_die(&ahead) || scanner_sees(&ahead, "@")) {
        return (dice_quote){"(…)"};
    }
    return scanner_quote(&ahead, span_of(start, ahead.at));
}

/* A sentence to follow advice that takes `test` at its word. */
static const char *inclusive_reading(dice_op test) {
    return test == DICE_GREATER ? " Where `>` includes its number, as on Roll20, it is `>=` here."
           : test == DICE_LESS  ? " Where `<` includes its number, as on Roll20, it is `<=` here."
                                : "";
}

/* Leaves `ahead` past the comparison that follows `letters`, if one does. */
static dice_op take_test_after(dice_scanner *ahead, parlor_span letters) {
    dice_op test = DICE_EQUAL;
    ahead->at = letters.end;
    dice_take_comparison(ahead, &test);
    return test;
}

bool dice_refuse_successes(dice_parser *parser, parlor_span letters, parlor_span whole) {
    dice_scanner ahead = parser->scanner;
    dice_op test = take_test_after(&ahead, letters);
    dice_quote dice = scanner_quote(&ahead, parser->last.span);
    dice_quote target = quote_target(ahead);
    return REFUSE(parser, whole,
                  "`%s` counts dice in some tools, and only marks them in others. Write `%s count "
                  "%s %s` to count the dice that pass, or `(%s) %s %s` to test their total.%s",
                  QUOTE(parser, letters), dice.text, dice_test_symbol(test), target.text, dice.text,
                  dice_operator_symbol(test), target.text, inclusive_reading(test));
}

/* The digits that are next, with no warning if they are too many. */
static long long peek_number(const dice_scanner *ahead) {
    long long number = 0;
    for (size_t at = ahead->at; folded_is_digit(ahead->folded[at]) && number <= INT32_MAX; at++) {
        number = number * 10 + (ahead->folded[at] - '0');
    }
    return number;
}

bool dice_refuse_bare_reroll(dice_parser *parser, parlor_span letter, parlor_span whole) {
    dice_scanner ahead = parser->scanner;
    dice_op test = take_test_after(&ahead, letter);
    long long number = peek_number(&ahead);
    char offered[32] = "1";
    if (!folded_is_digit(ahead.folded[ahead.at]) || test == DICE_UNEQUAL) {
        test = DICE_EQUAL; /* no short test can say it, so the example stands */
    } else if (test == DICE_EQUAL) {
        snprintf(offered, sizeof offered, "%lld", number);
    } else if (test == DICE_LESS || test == DICE_AT_MOST) {
        snprintf(offered, sizeof offered, "<=%lld", number - (test == DICE_LESS && number > 0));
    } else {
        snprintf(offered, sizeof offered, ">=%lld", number + (test == DICE_GREATER));
    }
    dice_quote dice = scanner_quote(&ahead, parser->last.span);
    return REFUSE(parser, whole,
                  "A bare `r` rerolls once in some tools, and without end in others. Write "
                  "`%sro%s` for once, or `%srr%s` for as often as it takes.%s",
                  dice.text, offered, dice.text, offered, inclusive_reading(test));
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

bool dice_refuse_test_after_dice(dice_parser *parser, size_t start, parlor_span symbol,
                                 dice_op test) {
    const dice_scanner *scanner = &parser->scanner;
    const dice_clause *last = dice_last_clause(parser);
    dice_quote dice = scanner_quote(scanner, parser->last.span);
    dice_quote left = scanner_quote(scanner, span_of(start, parser->last.end));
    dice_quote target = quote_target(*scanner);
    const char *compare = dice_operator_symbol(test);
    if (last && last->kind == DICE_COUNT) {
        return REFUSE(parser, symbol, "To test the count, bracket it: `(%s) %s %s`.", left.text,
                      compare, target.text);
    }
    if (!last && scanner_has(scanner, symbol.start, "!=")) {
        bool is_short = folded_is_digit(target.text[0]);
        return REFUSE(
            parser, symbol,
            "Dice tools disagree on `!=` right after dice. Write `%s%s%s%s` to explode on "
            "that face, `%s count != %s` to count the dice that differ, or `(%s) != %s` "
            "to test the total.",
            dice.text, is_short ? "!" : " explode = ", target.text,
            is_short ? "" : " unlimited times", dice.text, target.text, left.text, target.text);
    }
    if (last && scanner_has(scanner, last->span.start, "!")) {
        return REFUSE(
            parser, symbol,
            "This test may belong to the explosion, to each die or to the total. Write "
            "it with no space, as in `3d6!>=5`, to say what explodes; as in "
            "`3d6!! count >= 5` to count the dice that pass; or `(%s) %s %s` to test the total.",
            left.text, compare, target.text);
    }
    return REFUSE(parser, symbol,
                  "Dice tools disagree on a test right after dice. Write `%s count %s %s` to count "
                  "the dice that pass, or `(%s) %s %s` to test the total.%s",
                  dice.text, dice_test_symbol(test), target.text, left.text, compare, target.text,
                  inclusive_reading(test));
}
