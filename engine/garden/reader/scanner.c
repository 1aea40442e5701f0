/* The text is split into words, the words are made plain by the lexicon's rewrites, and then the
 * longest entry that matches at each point is a token. */
#include "garden/reader/scanner.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/utf8.h"
#include "garden/reader/lexicon.h"

typedef enum word_kind { LETTERS, SIGN, DIGITS, BAD_DIGITS, ITEM_LABEL } word_kind;

typedef struct word {
    char text[LONGEST_WORD + 1]; /* in lower case, without apostrophes, and cut short if need be */
    word_kind kind;
    unsigned value; /* a number; or how many a label has, which is 2 for "(3.1)" */
    unsigned marks;
    bool is_filler; /* "really", which may stand in the middle of any pattern */
    const char *start;
    const char *end;
} word;

/* Words */

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_apostrophe(uint32_t point) {
    return point == '\'' || point == '`' || point == 0xB4 || point == 0x2018 || point == 0x2019;
}

enum { EM_DASH = 0x2014 };

static bool is_dash(uint32_t point) {
    return point == '-' || (point >= 0x2010 && point <= 0x2015);
}

/* What says nothing between words: quotation marks, and the marks of emphasis. */
static bool is_blank(uint32_t point) {
    return utf8_is_space(point) || is_apostrophe(point) || point == '"' || point == '_' ||
           point == '*' || point == 0xAB || point == 0xBB || (point >= 0x201A && point <= 0x201F);
}

/* Letters outside ASCII count, so that a word with an accent is reported whole. */
static bool is_letter(uint32_t point) {
    if (point < 0x80) {
        return (point | 0x20) >= 'a' && (point | 0x20) <= 'z';
    }
    return point >= 0xC0 && (point < 0x2000 || point >= 0x2C00) && !utf8_is_space(point) &&
           !utf8_is_control(point);
}

static uint32_t point_at(const char *at) {
    return *at ? utf8_next(&at) : 0;
}

static void spell(word *made) {
    size_t length = 0;
    for (const char *at = made->start, *next = at; at < made->end; at = next) {
        bool is_kept = !is_apostrophe(utf8_next(&next));
        bool is_drawn_out = made->kind == LETTERS && length > 1 && *at == made->text[length - 1] &&
                            *at == made->text[length - 2]; /* "hmmmm" */
        for (; is_kept && !is_drawn_out && at < next && length < LONGEST_WORD; at++) {
            made->text[length++] = (char)(*at >= 'A' && *at <= 'Z' ? *at | 0x20 : *at);
        }
    }
}

/* Takes in a sign or a fraction, so that "-1" and "1.5" are refused whole. */
static void read_digits(word *made) {
    const char *at = made->start;
    made->kind = DIGITS;
    for (; is_digit(*at) || (*at && is_digit(at[1]) && (*at == '.' || at == made->start)); at++) {
        made->value = 10 * made->value + (unsigned)(*at - '0');
        made->kind = is_digit(*at) && made->value <= RULE_LARGEST_NUMBER ? made->kind : BAD_DIGITS;
    }
    made->end = at;
}

static bool read_label(word *made) {
    const char *at = made->start;
    unsigned numbers = 0;
    for (; *at == (numbers ? '.' : '(') && is_digit(at[1]); numbers++) {
        at += 1 + strspn(at + 1, "0123456789");
    }
    if (numbers == 0 || *at != ')') {
        return false;
    }
    *made = (word){.kind = ITEM_LABEL, .value = numbers, .start = made->start, .end = at + 1};
    return true;
}

static bool is_small(char character) {
    return character >= 'a' && character <= 'z';
}

/* Where "hasWater" is cut in two. */
static bool is_hump(const char *start, const char *at) {
    return at - start >= 2 && is_small(at[-2]) && is_small(at[-1]) && *at >= 'A' && *at <= 'Z' &&
           is_small(at[1]);
}

static void read_letters(word *made) {
    made->kind = LETTERS;
    for (const char *next = made->end; *next;) {
        if (is_hump(made->start, next)) {
            break;
        }
        uint32_t point = utf8_next(&next);
        if (is_letter(point)) {
            made->end = next;
        } else if (!is_apostrophe(point)) {
            break;
        }
    }
}

/* The word at or after `at`, which is empty at the end of the text. */
static word read_word(const char *text, const char *at, const word *last) {
    for (const char *next = at; *at; at = next) {
        uint32_t point = utf8_next(&next);
        if (is_dash(point) && last && last->kind == DIGITS && is_digit(*utf8_skip_space(next))) {
            return (word){.text = "to", .start = at, .end = next};
        }
        bool is_spaced = *next == ' ' && at > text && at[-1] == ' ';
        if (is_dash(point) && last && (is_spaced || point == EM_DASH)) {
            return (word){.text = ",", .marks = LOOSE, .start = at, .end = next};
        }
        bool is_minus = point == '-' && is_digit(*next) && (at == text || at[-1] < 'A');
        if (is_minus || (point == '-' && *next == '>') || !(is_blank(point) || is_dash(point))) {
            break;
        }
    }
    word made = {.kind = SIGN, .start = at, .end = at};
    if (is_digit(*at) || (*at == '-' && is_digit(at[1]))) {
        read_digits(&made);
    } else if (is_letter(point_at(at))) {
        read_letters(&made);
    } else if (*at && !read_label(&made)) {
        utf8_next(&made.end);
    }
    spell(&made);
    bool exclaims = *at == '!' && at[1] != '=' && last && last->end == at &&
                    (last->kind == LETTERS || *last->text == '.');
    if (exclaims) {
        *made.text = '.';
    }
    return made;
}

/* Patterns */

/* One word of a pattern, such as "the/a?". */
typedef struct slot {
    const char *start;
    const char *end; /* of its alternatives */
    bool is_optional;
    bool takes_plural;
    const char *rest;
} slot;

static slot first_slot(const char *pattern) {
    slot made = {pattern, pattern + strcspn(pattern, " ")};
    made.rest = made.end + (*made.end == ' ');
    made.is_optional = made.end - made.start > 1 && made.end[-1] == '?';
    made.end -= made.is_optional;
    made.takes_plural = made.end - made.start > 1 && made.end[-1] == '~';
    made.end -= made.takes_plural;
    return made;
}

/* The length of the alternative at `at`, which may itself be the sign "/". */
static size_t alternative_length(const slot *within, const char *at) {
    const char *bar = memchr(at + 1, '/', (size_t)(within->end - at - 1));
    return (size_t)((bar ? bar : within->end) - at);
}

static bool fills(const slot *wanted, const char *text, unsigned *marks) {
    for (const char *at = wanted->start; at < wanted->end;) {
        size_t length = alternative_length(wanted, at);
        if (*at == *text && strncmp(at, text, length) == 0) {
            const char *ending = text + length;
            bool is_plural =
                wanted->takes_plural && (strcmp(ending, "s") == 0 || strcmp(ending, "es") == 0);
            if (is_plural || !*ending) {
                *marks |= is_plural ? PLURAL : 0;
                return true;
            }
        }
        at += length + 1;
    }
    return false;
}

typedef struct match {
    const word *end; /* NULL if there is none */
    unsigned marks;
} match;

/* The longest way in which the words from `at` on begin with the pattern. An empty word ends them.
 */
static match match_pattern(const char *pattern, const word *at, unsigned marks) {
    if (!*pattern) {
        return (match){at, marks};
    }
    slot first = first_slot(pattern);
    match without = first.is_optional ? match_pattern(first.rest, at, marks) : (match){0};
    match with = {0};
    if (fills(&first, at->text, &marks)) {
        with = match_pattern(first.rest, at + 1, marks);
        with = !with.end && at[1].is_filler ? match_pattern(first.rest, at + 2, marks) : with;
    }
    return with.end && (!without.end || with.end > without.end) ? with : without;
}

/* For each section and each way in which a word begins, a bit for each entry that it can open. */
enum { INITIALS = 256 };
static uint64_t opened_by[TOKENS + 1][INITIALS][MOST_ENTRIES / 64];

static unsigned initial_of(const char *text, size_t length) {
    return ((uint8_t)text[0] * 27U + (length > 1 ? (uint8_t)text[1] : 0U)) % INITIALS;
}

static void list_initials(void) {
    for (size_t i = 0; i < lexicon_size; i++) {
        slot each = {.is_optional = true, .rest = lexicon[i].pattern};
        while (each.is_optional && *each.rest) {
            each = first_slot(each.rest);
            for (const char *at = each.start; at < each.end;) {
                size_t length = alternative_length(&each, at);
                opened_by[section_of(&lexicon[i])][initial_of(at, length)][i / 64] |= UINT64_C(1)
                                                                                      << i % 64;
                at += length + 1;
            }
        }
    }
}

/* The first of the longest entries of a section that match. */
static const entry *look_up(section wanted, const word *at, match *longest) {
    const entry *found = NULL;
    const uint64_t *entries = opened_by[wanted][initial_of(at->text, strlen(at->text))];
    *longest = (match){at};
    for (size_t block = 0; block < MOST_ENTRIES / 64; block++) {
        for (uint64_t rest = entries[block]; rest; rest &= rest - 1) {
            size_t i = 64 * block + (size_t)__builtin_ctzll(rest);
            match tried = match_pattern(lexicon[i].pattern, at, lexicon[i].marks);
            if (tried.end && tried.end > longest->end) {
                *longest = tried;
                found = &lexicon[i];
            }
        }
    }
    return found;
}

void visit_vocabulary(void (*visit)(const char *word, void *context), void *context) {
    for (size_t i = 0; i < lexicon_size; i++) {
        for (slot each = {.rest = lexicon[i].pattern}; *each.rest;) {
            each = first_slot(each.rest);
            for (const char *at = each.start; at < each.end;) {
                size_t length = alternative_length(&each, at);
                char text[LONGEST_WORD + 2] = "";
                memcpy(text, at, length);
                visit(text, context);
                if (each.takes_plural) {
                    text[length] = 's';
                    visit(text, context);
                }
                at += length + 1;
            }
        }
    }
}

/* Tokens */

static bool is_filler(word typed) {
    match found;
    const word alone[2] = {typed};
    const entry *rule = look_up(REWRITES, alone, &found);
    return rule && !*rule->plain && !rule->marks;
}

static const word *skip_preamble(const word *start) {
    match found = {start};
    for (const entry *talk; (talk = look_up(PREAMBLES, found.end, &found));) {
        start = talk->value == MAY_END && *found.end->text ? found.end : start;
    }
    return start;
}

/* The marks of a rewrite go to the next word that is kept. */
static void rewrite(const word *at, word *out) {
    for (unsigned marks = 0;;) {
        match found;
        const entry *rule = look_up(REWRITES, at, &found);
        if (!rule) {
            *out = *at++;
            out->marks |= marks;
            marks = 0;
            if (!*out++->text) {
                return;
            }
            continue;
        }
        marks |= rule->marks;
        for (slot each = {.rest = rule->plain}; *each.rest; out++) {
            each = first_slot(each.rest);
            *out = (word){.marks = marks, .start = at->start, .end = found.end[-1].end};
            memcpy(out->text, each.start, (size_t)(each.end - each.start));
            marks = *each.rest ? marks : 0;
        }
        at = found.end;
    }
}

static void recognise(const char *known, void *context) {
    word *typed = context;
    typed->value |= strcmp(known, typed->text) == 0;
}

/* For a word that begins no entry. Only the first that is unknown is looked into. */
static phrase lone_token(word typed, bool is_first) {
    phrase token = {TOKEN_UNKNOWN, STRANGE_WORD, typed.marks, typed.start, typed.end};
    if (typed.kind == DIGITS || typed.kind == ITEM_LABEL) {
        token.kind = typed.kind == DIGITS ? TOKEN_NUMBER : TOKEN_LABEL;
        token.value = typed.value;
    } else if (typed.kind != LETTERS) {
        token.value = typed.kind == SIGN ? STRANGE_SIGN : STRANGE_NUMBER;
    } else if (is_first) {
        visit_vocabulary(recognise, &typed);
        token.value = typed.value ? MISPLACED_WORD : STRANGE_WORD;
    }
    return token;
}

/* After a pause, the words that may begin a text may end it too. */
static bool only_talk_remains(const word *at) {
    enum { MOST_TALK = 12 };
    match found = {at};
    bool is_talk = *at->text == ',' || *at->text == '.';
    for (unsigned i = 0; i < MOST_TALK && is_talk; i++) {
        is_talk = look_up(PREAMBLES, found.end, &found);
    }
    return !*found.end->text;
}

static bool only_closings_remain(const word *at) {
    enum { MOST_CLOSINGS = 8 };
    match found;
    for (unsigned i = 0; i < MOST_CLOSINGS && look_up(CLOSINGS, at, &found); i++) {
        if (only_talk_remains(at)) {
            return true;
        }
        at = found.end;
    }
    return !*at->text;
}

typedef struct token_list {
    phrase *tokens;
    size_t count;
    unsigned open_lists;
} token_list;

/* A numbered list has no word for its end, so one is put in before the label of an outer list. */
static void end_lists(token_list *list, unsigned kept, const char *at) {
    for (; list->open_lists > kept; list->open_lists--) {
        list->tokens[list->count++] = (phrase){TOKEN_LIST_END, .start = at, .end = at};
    }
}

static void add_token(token_list *list, phrase token) {
    if (token.kind == TOKEN_LABEL &&
        list->open_lists == 0) { /* with no heading, it only parts the items */
        int last = list->count ? list->tokens[list->count - 1].kind : TOKEN_OPENING;
        if (last == TOKEN_OPENING || last == TOKEN_AND || last == TOKEN_OR || last == TOKEN_STOP ||
            last == TOKEN_COMMA || last == TOKEN_COLON) {
            return;
        }
        token = (phrase){TOKEN_STOP, BUT, .start = token.start, .end = token.end};
    }
    if (token.kind == TOKEN_LABEL) {
        list->count -= list->count > 0 && list->tokens[list->count - 1].kind == TOKEN_STOP;
        end_lists(list, token.value, token.start);
    }
    list->open_lists += token.kind == TOKEN_HEADING;
    list->tokens[list->count++] = token;
}

static void make_tokens(const word *at, token_list *list) {
    enum { MOST_STRANGERS = 8 };
    bool is_opening = true;
    for (unsigned strangers = 0; !only_closings_remain(at);) {
        match found;
        match opening = {at};
        const entry *known = look_up(TOKENS, at, &found);
        const entry *frame = is_opening ? look_up(OPENINGS, at, &opening) : NULL;
        is_opening = frame && opening.end >= found.end;
        if (is_opening) {
            known = frame;
            found = opening;
        }
        if (!known) {
            phrase token = lone_token(*at++, strangers < MOST_STRANGERS);
            strangers += token.kind == TOKEN_UNKNOWN;
            add_token(list, token);
            continue;
        }
        phrase token = {known->token, known->value, found.marks, at->start, found.end[-1].end};
        token.senses =
            known + 1 < lexicon + lexicon_size && known[1].token == OTHER_SENSE ? known : NULL;
        /* "The stone's" is seldom a plural. */
        token.marks |= token.kind == TOKEN_NOUN && token.marks & PLURAL &&
                               token.end - token.start > 2 && strchr("'\x99", token.end[-2])
                           ? LOOSE
                           : 0;
        for (; at < found.end; at++) {
            token.marks |= at->marks;
        }
        add_token(list, token);
    }
    unsigned marks = at->marks; /* of words that were dropped at the end */
    while (*at->text) {
        at++;
    }
    end_lists(list, 0, at->end);
    list->tokens[list->count++] = (phrase){.marks = marks, .start = at->end, .end = at->end};
}

static size_t count_words(const char *text, size_t most) {
    size_t count = 0;
    for (word each = read_word(text, text, NULL); *each.text && count <= most; count++) {
        each = read_word(text, each.end, &each);
    }
    return count;
}

bool scan(const char *text, size_t most_words, phrase **tokens, size_t *count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_initials);
    *tokens = NULL;
    *count = 0;
    size_t typed = count_words(text, most_words) + 1;
    if (typed > most_words + 1) {
        return true;
    }
    word *words = calloc((1 + MOST_REWRITTEN) * typed, sizeof *words);
    token_list list = {malloc(MOST_REWRITTEN * typed * sizeof *list.tokens)};
    if (words && list.tokens) {
        for (size_t i = 0; i < typed; i++) {
            words[i] = read_word(text, i ? words[i - 1].end : text, i ? &words[i - 1] : NULL);
            words[i].is_filler = is_filler(words[i]);
        }
        rewrite(skip_preamble(words), words + typed);
        make_tokens(words + typed, &list);
    }
    free(words);
    *tokens = list.tokens;
    *count = list.count;
    return list.count > 0;
}
