#include "garden/reader/rule_token.h"

#include <pthread.h>
#include <string.h>

#include "common/array.h"
#include "common/utf8.h"

enum { MOST_WORDINGS = 8, ASCII = 128 };

/* Where several wordings match, the longest is taken. */
static const struct meaning {
    rule_token_kind kind;
    unsigned value;
    const char *wordings[MOST_WORDINGS];
} meanings[] = {
    {TOKEN_WORD, FEATURE, {"feature", "features"}},
    {TOKEN_WORD, PIECE, {"piece", "pieces"}},
    {TOKEN_SQUARE, 0, {"square", "squares"}},
    {TOKEN_IN, 0, {"in", "in a", "in the", "on the", "at the", "on an"}},
    {TOKEN_PLACE, CORNER, {"corner", "corners"}},
    {TOKEN_PLACE, EDGE, {"edge", "edges", "border"}},
    {TOKEN_PLACE, CENTRE, {"centre", "center", "middle"}},
    {TOKEN_PLACE, TOP, {"top", "top row"}},
    {TOKEN_PLACE, BOTTOM, {"bottom", "bottom row"}},
    {TOKEN_PLACE, LEFT, {"left", "left column"}},
    {TOKEN_PLACE, RIGHT, {"right", "right column"}},
    {TOKEN_ANYWHERE, 0, {"anywhere"}},
    {TOKEN_THERE_IS, 0, {"there is", "there are", "there's"}},
    {TOKEN_SOME, 0, {"a", "an", "some"}},
    {TOKEN_ANOTHER, 0, {"another"}},
    {TOKEN_ANY, 0, {"any"}},
    {TOKEN_NO, 0, {"no"}},
    {TOKEN_EVERY, 0, {"every", "each", "all", "all the", "all of the"}},
    {TOKEN_BOUND, AT_LEAST, {"at least"}},
    {TOKEN_BOUND, AT_MOST, {"at most"}},
    {TOKEN_BOUND, EXACTLY, {"exactly", "only"}},
    {TOKEN_MORE, false, {"more"}},
    {TOKEN_MORE, true, {"fewer", "less"}},
    {TOKEN_PARITY, ODD, {"odd", "odd number of", "an odd number of"}},
    {TOKEN_PARITY, EVEN, {"even", "even number of", "an even number of"}},
    {TOKEN_AS_MANY, false, {"as many", "same number of", "the same number of"}},
    {TOKEN_AS_MANY, true, {"a different number of"}},
    {TOKEN_THAN, 0, {"than"}},
    {TOKEN_AS, 0, {"as"}},
    {TOKEN_THE_NUMBER_OF, 0, {"the number of"}},
    {TOKEN_ANYTHING_BUT, 0, {"anything but"}},
    {TOKEN_IS, false, {"is"}},
    {TOKEN_IS, true, {"are"}},
    {TOKEN_TOUCHES, false, {"touches"}},
    {TOKEN_TOUCHES, true, {"touch"}},
    {TOKEN_IS_NOT,
     0,
     {"is not", "are not", "isn't", "aren't", "does not", "do not", "doesn't", "don't"}},
    {TOKEN_RELATION,
     LEFT_OF,
     {"left of", "to the left of", "on the left of", "in a column to the left of"}},
    {TOKEN_RELATION,
     RIGHT_OF,
     {"right of", "to the right of", "on the right of", "in a column to the right of"}},
    {TOKEN_RELATION, ABOVE, {"above", "over", "in a higher row than"}},
    {TOKEN_RELATION, BELOW, {"below", "under", "in a lower row than"}},
    {TOKEN_RELATION, ADJACENT, {"adjacent", "adjacent to", "next to", "touching"}},
    {TOKEN_RELATION, SAME_ROW, {"same row", "same row as", "in the same row as"}},
    {TOKEN_RELATION, SAME_COLUMN, {"same column", "same column as", "in the same column as"}},
    {TOKEN_NOT, 0, {"not"}},
    {TOKEN_OPERATOR, AND, {"and"}},
    {TOKEN_OPERATOR, OR, {"or"}},
    {TOKEN_OPERATOR, XOR, {"xor"}},
    {TOKEN_BUT, AND, {"but"}},
    {TOKEN_NOR, OR, {"nor"}},
    {TOKEN_BUT_NOT_BOTH, 0, {"but not both"}},
    {TOKEN_PAIR, BOTH_AND, {"both"}},
    {TOKEN_PAIR, EITHER_OR, {"either"}},
    {TOKEN_PAIR, NOT_BOTH_AND, {"not both"}},
    {TOKEN_PAIR, NEITHER_NOR, {"neither"}},
    {TOKEN_OPEN, 0, {"("}},
    {TOKEN_CLOSE, 0, {")"}},
    {TOKEN_COMMA, 0, {","}},
    {TOKEN_FULL_STOP, 0, {"."}},
    {TOKEN_SEMICOLON, 0, {";"}},
    {TOKEN_PREAMBLE, 0, {"a garden follows the rule when"}},
    {TOKEN_REMARK,
     0,
     {"(possibly none)", "(if any)", "(diagonals count)", "(their rows do not matter)",
      "(their columns do not matter)", "(which is always so)", "(which is never so)"}},
    {TOKEN_HEADING, AND | HEADING_OF_TWO, {"both of these are true:"}},
    {TOKEN_HEADING, AND, {"all of these are true:"}},
    {TOKEN_HEADING, OR, {"at least one of these is true:"}},
    {TOKEN_HEADING, XOR | HEADING_OF_TWO, {"exactly one of these two is true:"}},
    {TOKEN_HEADING,
     XOR | HEADING_OF_TWO | HEADING_NEGATED,
     {"these two are either both true or both false:"}},
    {TOKEN_HEADING, XOR, {"an odd number of these are true:"}},
    {TOKEN_HEADING, XOR | HEADING_NEGATED, {"an even number of these (possibly none) are true:"}},
    {TOKEN_NUMBER, 0, {"zero"}},
    {TOKEN_NUMBER, 1, {"one"}},
    {TOKEN_NUMBER, 2, {"two"}},
    {TOKEN_NUMBER, 3, {"three"}},
    {TOKEN_NUMBER, 4, {"four"}},
    {TOKEN_NUMBER, 5, {"five"}},
    {TOKEN_NUMBER, 6, {"six"}},
    {TOKEN_NUMBER, 7, {"seven"}},
    {TOKEN_NUMBER, 8, {"eight"}},
    {TOKEN_NUMBER, 9, {"nine"}},
    {TOKEN_NUMBER, 10, {"ten"}},
    {TOKEN_NUMBER, 11, {"eleven"}},
    {TOKEN_NUMBER, 12, {"twelve"}},
    {TOKEN_NUMBER, 13, {"thirteen"}},
    {TOKEN_NUMBER, 14, {"fourteen"}},
    {TOKEN_NUMBER, 15, {"fifteen"}},
    {TOKEN_NUMBER, 16, {"sixteen"}},
};

/* The same, as a chain for each first character. */
static struct phrase {
    const char *text;
    const struct meaning *meaning;
    const struct phrase *next;
} phrases[COUNT_OF(meanings) * MOST_WORDINGS];
static const struct phrase *chains[ASCII];

static void chain_phrases(void) {
    struct phrase *made = phrases;
    for (const struct meaning *each = meanings; each < meanings + COUNT_OF(meanings); each++) {
        for (size_t i = 0; i < MOST_WORDINGS && each->wordings[i]; i++) {
            const struct phrase **chain = &chains[(uint8_t)each->wordings[i][0]];
            *made = (struct phrase){each->wordings[i], each, *chain};
            *chain = made++;
        }
    }
}

static void need_phrases(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, chain_phrases);
}

const char *rule_phrase(size_t index) {
    need_phrases();
    return index < COUNT_OF(phrases) ? phrases[index].text : NULL;
}

static uint8_t folded(char character) {
    return (uint8_t)(character >= 'A' && character <= 'Z' ? character | 0x20 : character);
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

/* Where the phrase ends, if the text starts with it; otherwise NULL. */
static const char *match(const char *at, const char *phrase) {
    static const char CURLY_APOSTROPHE[] = "\xE2\x80\x99";
    for (; *phrase; phrase++) {
        if (*phrase == ' ') {
            at = garden_skip_joiners(at);
        } else if (folded(*at) == (uint8_t)*phrase) {
            at++;
        } else if (*phrase == '\'' && strncmp(at, CURLY_APOSTROPHE, 3) == 0) {
            at += 3;
        } else {
            return NULL;
        }
    }
    bool ends_in_letter = phrase[-1] >= 'a';
    return ends_in_letter && garden_word_end(at) > at ? NULL : at;
}

static rule_token read_phrase(const char *start) {
    rule_token token = {TOKEN_UNKNOWN, 0, start, start};
    const struct phrase *each = folded(*start) < ASCII ? chains[folded(*start)] : NULL;
    for (; each; each = each->next) {
        const char *end = match(start, each->text);
        if (end && end > token.end) {
            token = (rule_token){each->meaning->kind, each->meaning->value, start, end};
        }
    }
    return token;
}

/* Takes in a sign or a fraction, so that "-1" and "1.5" are refused whole. */
static rule_token read_number(const char *start) {
    rule_token token = {.kind = TOKEN_NUMBER, .start = start, .end = start};
    for (; is_digit(*token.end) || (*token.end && is_digit(token.end[1]) &&
                                    strchr(token.end == start ? "-+" : ".,", *token.end));
         token.end++) {
        token.value = 10 * token.value + (unsigned)(*token.end - '0');
        if (!is_digit(*token.end) || token.value > RULE_LARGEST_NUMBER) {
            token.kind = TOKEN_UNKNOWN;
        }
    }
    return token;
}

/* An opening bracket, unless it begins a label such as "(2.1)". */
static rule_token read_label(rule_token bracket) {
    rule_token label = {TOKEN_LABEL, 0, bracket.start, bracket.start};
    while ((label.value == 0 || *label.end == '.') && is_digit(label.end[1])) {
        label.end += 1 + strspn(label.end + 1, "0123456789");
        label.value++;
    }
    return *label.end++ == ')' ? label : bracket;
}

static rule_token read_one(const char *start) {
    if (!*start) {
        return (rule_token){TOKEN_END, 0, start, start};
    }
    property named;
    const char *end = start;
    if (property_read(&end, &named)) {
        return (rule_token){TOKEN_WORD, named, start, end};
    }
    rule_token token = read_phrase(start);
    if (token.kind != TOKEN_UNKNOWN) {
        return token.kind == TOKEN_OPEN ? read_label(token) : token;
    }
    token = read_number(start);
    if (token.end == start && (token.end = garden_word_end(start)) == start) {
        utf8_next(&token.end);
    }
    token.kind = is_digit(*start) ? token.kind : TOKEN_UNKNOWN;
    return token;
}

rule_token rule_token_read(const char *at) {
    need_phrases();
    rule_token token = {.kind = TOKEN_REMARK, .end = at};
    while (token.kind == TOKEN_REMARK) {
        token = read_one(utf8_skip_space(token.end));
    }
    return token;
}
