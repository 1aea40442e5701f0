/* What to say about a word that is not the language's, or not in its place. */
#include <string.h>

#include "common/array.h"
#include "common/spelling.h"
#include "parser/advice/stray.h"
#include "shared/habits.h"

/* What people say at the table. None is offered as a label, which would leave its meaning out. */
static const dice_habit habits[] = {
    {{"exploding", "explodes", "exploded"},
     "Dice explode with a `!` right after them, as in `3d6!`."},
    {{"rerolling", "rerolls", "rerolled"}, "A reroll is written as in `2d6 reroll <= 2`."},
    {{"best", "worst", "top", "high", "low", "highest", "lowest", "take", "keeping", "dropping",
      "the"},
     "A keep or a drop follows its dice, as in `4d6 keep highest 3` or `4d6 drop lowest`."},
    {{"vs", "versus", "against", "dc", "ac"},
     "For the chance to reach a number, compare with it, as in `1d20 + 5 >= 15`."},
    {{"plus", "minus", "doubled"}, "Arithmetic is written with `+`, `-`, `*` and `/`."},
    {{"half", "halved", "round", "rounded"},
     "Half a roll is `floor(8d6 / 2)`, or rounded up, `ceil(8d6 / 2)`."},
    {{"roll"}, "Write the dice alone, as in `2d6 + 3`."},
};

static const char *habit_at(const dice_scanner *scanner, parlor_span word) {
    return dice_habit_advice(habits, COUNT_OF(habits), scanner->folded + word.start,
                             word.end - word.start);
}

static spelling nearest_keyword(const dice_quote *word) {
    static const char *const keywords[] = {
        "reroll",    "explode", "drop",    "keep",    "count",      "lowest", "highest",
        "unlimited", "times",   "minimum", "maximum", "separately", "sets",   "pairs",
        "matching",  "largest", "longest", "given",   "from"};
    spelling search = {.typed = word->text, .length = strlen(word->text)};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        spelling_offer(&search, keywords[i]);
    }
    return search;
}

/* The short clause that `adv`, `with disadvantage` or the like stands for, if that is next; or else
 * NULL. */
static const char *take_advantage(dice_scanner *scanner) {
    static const char *const words[] = {"adv", "advantage", "dis", "disadv", "disadvantage"};
    dice_scanner ahead = *scanner;
    scanner_take_word(&ahead, "with");
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (scanner_take_word(&ahead, words[i])) {
            *scanner = ahead;
            return *words[i] == 'a' ? "kh" : "kl";
        }
    }
    return NULL;
}

/* `d20 + 5 adv`, where the first pool is one plain d20. */
static bool check_advantage(const stray *found) {
    dice_parser *parser = found->parser;
    const dice_tree *tree = parser->tree;
    dice_scanner ahead = parser->scanner;
    const char *keep = take_advantage(&ahead);
    if (!found->term.text[0] || !keep) {
        return true;
    }
    const dice_node *die = tree->nodes;
    while (die < tree->nodes + dice_root(tree) && die->op != DICE_POOL) {
        die++;
    }
    const dice_pool *pool = die->op == DICE_POOL ? &tree->pools[die->pool] : NULL;
    if (!pool || pool->size == DICE_NONE || pool->clause_count > 0 ||
        tree->nodes[pool->count].value != 1 || tree->nodes[pool->size].value != 20) {
        return REFUSE(parser, found->span, "Roll two dice and keep one, as in `2d20%s`.", keep);
    }
    return REFUSE_OFFERING(parser, found->span, span_of(die->span.start, ahead.at),
                           "Roll two dice and keep one: «2d20%s%s».", keep,
                           QUOTE(parser, span_of(die->span.end, parser->scanner.at)));
}

/* `2W6` in German, `2T6` in Swedish and `2к6` in Russian. `5k3` is dice in Polish, but in some
 * games it rolls and keeps. */
static bool check_letter_for_dice(const stray *found) {
    dice_parser *parser = found->parser;
    parlor_span letter = found->span;
    bool has_count = stray_follows_number(found) && parser->last.end == letter.start;
    if (letter.end != letter.start + 1 || !folded_is_digit(folded_at(found, letter.end))) {
        return true;
    }
    if (has_count && is(found, "k")) {
        dice_quote number = scanner_quote(&parser->scanner, span_of(letter.end, found->whole.end));
        return REFUSE_OFFERING(parser, letter, span_of(parser->last.span.start, found->whole.end),
                               "Write «%sd%s» for dice of that size, or «%sd10!!kh%s» to roll "
                               "exploding ten-sided dice and keep that many.",
                               found->term.text, number.text, found->term.text, number.text);
    }
    bool is_foreign = is(found, "w") || folded_at(found, letter.start) == FOLDED_LETTER;
    bool means_dice =
        has_count ? is_foreign || is(found, "t") : is_foreign && found->wanted == dice_a_value;
    return !means_dice ||
           REFUSE_OFFERING(parser, letter, letter, "Dice are written with a `d`: «%s».", "d");
}

bool stray_check_known_word(const stray *found) {
    return check_advantage(found) && check_letter_for_dice(found);
}

static bool refuse_function(const stray *found, const char *word) {
    dice_scanner ahead = found->parser->scanner;
    if (dice_take_function(&ahead) || is(found, "pool")) {
        return REFUSE(found->parser, found->span,
                      "Expected %s, but found `%s`. As a size or in a clause, a function needs "
                      "brackets of its own, as in `2d(max(4, 1d8))`.",
                      found->wanted, word);
    }
    return REFUSE(found->parser, found->span,
                  "There is no function `%s`. The functions are `highest` or `max`, `lowest` or "
                  "`min`, `floor`, `ceil`, `round`, `trunc`, `abs`, `if`, `turns` and `pool`.",
                  word);
}

/* A name as people write one elsewhere may go on with digits, `_` and dots. */
static bool refuse_name(const stray *found) {
    const dice_scanner *scanner = &found->parser->scanner;
    parlor_span name = found->span;
    while (folded_is_letter(folded_at(found, name.end)) ||
           folded_is_digit(folded_at(found, name.end)) ||
           (strchr("_.", folded_at(found, name.end)) && name.end < scanner->length)) {
        name.end++;
    }
    dice_quote text = scanner_quote(scanner, name);
    return REFUSE_OFFERING(found->parser, name, name,
                           "`%s` is not a value. A name goes in braces: «{%s}».", text.text,
                           text.text);
}

/* The stray word and the plain words after it, as in `2d6 fire damage`. */
static parlor_span phrase_of(const stray *found) {
    dice_scanner ahead = found->parser->scanner;
    for (ahead.at = found->span.end;
         folded_is_letter(scanner_peek(&ahead)) && !dice_sees_die(&ahead);) {
        parlor_span next = scanner_next_span(&ahead);
        dice_quote word = scanner_quote(&ahead, next);
        dice_scanner further = ahead;
        if (habit_at(&ahead, next) || nearest_keyword(&word).distance == 0 ||
            dice_sees_short_clause(&ahead) || take_advantage(&further)) {
            break;
        }
        ahead.at = next.end;
    }
    return span_of(found->span.start, ahead.at);
}

/* Where a value is wanted a word is likely a name, unless it begins a sentence. */
static bool is_likely_a_name(const stray *found) {
    char next = folded_at(found, scanner_skip_space(&found->parser->scanner, found->span.end));
    bool begins_sentence = found->parser->tree->node_count == 0 &&
                           folded_at(found, found->span.end) == ' ' &&
                           (folded_is_letter(next) || folded_is_digit(next));
    return found->wanted == dice_a_value && !begins_sentence;
}

bool stray_check_word(const stray *found) {
    dice_parser *parser = found->parser;
    if (!folded_is_letter(folded_at(found, found->span.start))) {
        return true;
    }
    dice_quote word = scanner_quote(&parser->scanner, found->span);
    if (!found->term.text[0] && folded_at(found, found->span.end) == '(') {
        return refuse_function(found, word.text);
    }
    const char *habit = habit_at(&parser->scanner, found->span);
    if (habit && !is_likely_a_name(found)) {
        return REFUSE(parser, found->span, "`%s` cannot stand here. %s", word.text, habit);
    }
    spelling search = nearest_keyword(&word);
    if (search.distance == 0) {
        return true;
    }
    if (found->wanted != dice_a_value && spelling_is_close(&search) && search.length > 3) {
        return REFUSE_OFFERING(parser, found->span, found->span,
                               "Expected %s, but found `%s`. Did you mean «%s»?", found->wanted,
                               word.text, search.nearest);
    }
    if (found->wanted == dice_a_value || !found->term.text[0]) {
        return refuse_name(found);
    }
    parlor_span phrase = phrase_of(found);
    return REFUSE_OFFERING(parser, found->span, phrase,
                           "Expected %s, but found `%s`, which means nothing here. For a label, "
                           "write «[%s]». A comment starts with ` # `.",
                           found->wanted, word.text, QUOTE(parser, phrase));
}
