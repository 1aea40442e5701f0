#include "garden/reader/mending.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "common/spelling.h"
#include "common/utf8.h"
#include "garden/meaning/meanings.h"
#include "garden/reader/lexicon.h"

/* Each trial is a whole parse, so only a short text gets any. */
enum { MOST_TOKENS = 48, MOST_TRIALS = 32, LAST_TRIALS = 16, MOST_CHANGES = 3, MOST_LEADING = 12 };

static bool is_strange(const phrase *token) {
    return token->kind == TOKEN_UNKNOWN && token->value != MISPLACED_WORD;
}

const phrase *token_to_blame(const parse *parsed) {
    const phrase *blamed = parsed->stuck;
    for (const phrase *each = parsed->tokens + parsed->token_count; each-- > parsed->tokens;) {
        if (each->kind == TOKEN_BEYOND || (is_strange(each) && blamed->kind != TOKEN_BEYOND)) {
            blamed = each;
        }
    }
    return blamed;
}

/* Near words */

enum { MOST_NEAR_WORDS = 8 };

typedef struct near_words {
    const phrase *slip;
    unsigned count;
    struct near_word {
        char text[LONGEST_WORD + 2];
        size_t distance;
    } nearest_first[MOST_NEAR_WORDS];
} near_words;

static void consider(const char *word, void *context) {
    near_words *near = context;
    size_t length = (size_t)(near->slip->end - near->slip->start);
    spelling search = {.typed = near->slip->start, .length = length};
    size_t accents = length > utf8_count(search.typed, length);
    spelling_offer_if_close(&search, word);
    /* Two changes would turn a short word into almost any other. */
    if (!search.nearest || search.distance > (length <= 6 ? 1 : 2) + accents || length < 3 ||
        strlen(word) < 2) {
        return;
    }
    unsigned gap = 0;
    for (; gap < near->count && near->nearest_first[gap].distance <= search.distance; gap++) {
        if (strcmp(near->nearest_first[gap].text, word) == 0) {
            return;
        }
    }
    if (gap < MOST_NEAR_WORDS) {
        near->count += near->count < MOST_NEAR_WORDS;
        struct near_word *place = &near->nearest_first[gap];
        memmove(place + 1, place, (near->count - gap - 1) * sizeof *place);
        snprintf(place->text, sizeof place->text, "%s", word);
        place->distance = search.distance;
    }
}

/* Changes */

typedef struct mender {
    unsigned trials;
    char *text; /* as far as it has been mended; NULL at first */
    parse parsed;
    parse_result result;
} mender;

/* Keeps the change if the text then has a meaning, or with `may_stop_later` gets past the change.
 */
static bool try_change(mender *state, const char *text, const char *start, const char *end,
                       const char *word, bool may_stop_later) {
    if (state->trials++ >= MOST_TRIALS) {
        return false;
    }
    buffer changed = {0};
    buffer_printf(&changed, "%.*s %s ", (int)(start - text), text, word);
    size_t word_end = changed.length;
    buffer_add(&changed, end);
    parse tried = {0};
    parse_result result = changed.failed ? PARSE_NO_MEMORY : parse_text(changed.text, &tried);
    if (result == PARSED && !may_have_meaning(tried.whole)) {
        result = PARSE_STUCK; /* at its end */
        may_stop_later &= !*word && strchr(end, ',');
    }
    bool is_kept = result == PARSED || (may_stop_later && result == PARSE_STUCK &&
                                        tried.stuck->start >= changed.text + word_end &&
                                        (!*word || start == end || is_strange(tried.stuck)));
    state->trials += result == PARSE_TOO_LONG ? MOST_TRIALS : 0;
    if (is_kept) {
        free(state->text);
        parse_free(&state->parsed);
        *state = (mender){state->trials, buffer_take(&changed), tried, result};
    } else {
        parse_free(&tried);
        buffer_free(&changed);
    }
    return is_kept;
}

static bool respell(mender *state, const char *text, const phrase *slip, char *nearest) {
    near_words near = {slip};
    visit_vocabulary(consider, &near);
    for (unsigned i = 0; i < near.count; i++) {
        if (try_change(state, text, slip->start, slip->end, near.nearest_first[i].text, true)) {
            memcpy(nearest, near.nearest_first[i].text, LONGEST_WORD + 2);
            return true;
        }
    }
    return false;
}

/* The last word of "it has a plant right?". */
static bool is_tag(const phrase *token) {
    return token->kind == TOKEN_PLACE && !token[1].kind &&
           spelling_matches(token->start, (size_t)(token->end - token->start), "right");
}

/* Without a denial, a number, a thing or any sign but an emoji, the rest would say something else.
 */
static bool can_be_spared(const phrase *token) {
    int kind = token->kind;
    return token->start < token->end && !(token->marks & NEGATIVE) && kind != TOKEN_NUMBER &&
           kind != TOKEN_NOUN && kind != TOKEN_ADJECTIVE && kind != TOKEN_BOUND &&
           kind != TOKEN_MORE && kind != TOKEN_BEYOND && (kind != TOKEN_PLACE || is_tag(token)) &&
           kind != TOKEN_MOST && kind != TOKEN_TIMES && kind != TOKEN_RELATION &&
           kind != TOKEN_OVER &&
           (kind != TOKEN_UNKNOWN || token->value == STRANGE_WORD ||
            token->value == MISPLACED_WORD ||
            (token->value == STRANGE_SIGN && (unsigned char)*token->start >= 0xF0));
}

/* Tries the token itself, then its neighbours, and then it with one of them. */
static bool leave_out(mender *state, const char *text, const parse *parsed, const phrase *token) {
    static const int spans[][2] = {{0, 0}, {-1, -1}, {0, 1}, {-1, 0}, {-2, -2}, {0, 2}};
    ptrdiff_t at = token - parsed->tokens;
    for (size_t i = 0; i < sizeof spans / sizeof *spans; i++) {
        ptrdiff_t first = at + spans[i][0];
        ptrdiff_t last = at + spans[i][1];
        bool is_spare = first >= 0 && last < (ptrdiff_t)parsed->token_count;
        for (ptrdiff_t j = first; is_spare && j <= last; j++) {
            is_spare = can_be_spared(&parsed->tokens[j]);
        }
        if (is_spare && try_change(state, text, parsed->tokens[first].start,
                                   parsed->tokens[last].end, "", false)) {
            return true;
        }
    }
    return can_be_spared(token) && try_change(state, text, token->start, token->end, "", true);
}

static bool names_a_thing(const phrase *token) {
    return token->kind == TOKEN_NOUN && token->value < RULE_WORDS;
}

static bool is_pause(const phrase *token) {
    return token->kind == TOKEN_COMMA || token->kind == TOKEN_COLON || token->kind == TOKEN_STOP ||
           (token->kind == TOKEN_JOINER && token->value == BUT);
}

/* "My money is on two stones": all up to the token, and perhaps more, only leads in to the rule.
 * Before a pause, that may be any words that name no thing. */
static bool leave_out_lead(mender *state, const char *text, const parse *parsed,
                           const phrase *token) {
    const phrase *first = parsed->tokens;
    for (const phrase *each = first;
         each->kind && !names_a_thing(each) && each->kind != TOKEN_ADJECTIVE; each++) {
        if (is_pause(each) && each >= token) {
            first = each;
        }
    }
    for (const phrase *each = first;
         each->kind && each - (first > token ? first : token) < MOST_LEADING; each++) {
        bool is_idle = (each->kind == TOKEN_NOUN && !names_a_thing(each)) ||
                       (each->kind == TOKEN_BEYOND && each->value == ABOUT_VAGUENESS) ||
                       (each->kind == TOKEN_ADJECTIVE && each->value == WHITE && each - token < 2 &&
                        !names_a_thing(each + 1));
        if (!can_be_spared(each) && !is_idle) {
            return false;
        }
        bool may_stop_later = is_pause(each) || each->kind == TOKEN_THAT;
        if (each + 1 >= token && !is_a(each + 1, TOKEN_WITH) &&
            try_change(state, text, text, each->end, "", may_stop_later)) {
            return true;
        }
    }
    return false;
}

/* "A large stone, never mind the colour": the token is in a remark that names no thing, or begins
 * one. */
static bool leave_out_remark(mender *state, const char *text, const parse *parsed,
                             const phrase *token) {
    const phrase *first = token;
    const phrase *last = token;
    while (first > parsed->tokens && first->kind != TOKEN_OPEN && first->kind != TOKEN_COMMA &&
           first->kind != TOKEN_STOP) {
        first--;
    }
    first = first == parsed->tokens && is_a(parsed->stuck, TOKEN_UNKNOWN) ? parsed->stuck : first;
    while (last->kind && last->kind != (first->kind == TOKEN_OPEN ? TOKEN_CLOSE : TOKEN_COMMA)) {
        last++;
    }
    for (const phrase *each = first; each < last; each++) {
        bool is_any_line = is_a(each, TOKEN_PLACE) && (each->value & ALL_SQUARES) == ALL_SQUARES;
        bool is_idle = can_be_spared(each) || is_any_line || is_a(each, TOKEN_NOT) ||
                       is_a(each, TOKEN_BEYOND) || first->kind == TOKEN_OPEN;
        if (first == parsed->tokens || !is_idle) {
            return false;
        }
    }
    return try_change(state, text, first->start,
                      last->kind == TOKEN_COMMA ? last->start : last->end, "", false);
}

/* The word that terse writing leaves out between a token and the one before it, or NULL. */
static const char *missing_before(const phrase *next, bool is_second) {
    int last = next[-1].kind;
    int kind = next->kind;
    bool follows_thing = last == TOKEN_NOUN || last == TOKEN_ADJECTIVE;
    bool can_begin = kind == TOKEN_NO || kind == TOKEN_A || kind == TOKEN_BOUND ||
                     kind == TOKEN_NUMBER || kind == TOKEN_ONE || kind == TOKEN_EVERY ||
                     kind == TOKEN_AMOUNT || kind == TOKEN_THERE || kind == TOKEN_MORE;
    if (last == TOKEN_PLACE && (can_begin || kind == TOKEN_NOUN || kind == TOKEN_ADJECTIVE)) {
        return is_second ? "has" : "and";
    }
    return !follows_thing                                                     ? NULL
           : can_begin                                                        ? "and"
           : kind == TOKEN_PLACE && !(is_tag(next) && strchr(next->end, '?')) ? "in"
                                                                              : NULL;
}

/* "No stones no plants", "stone top row": a word is missing at the token, or just before it. */
static bool put_in(mender *state, const char *text, const parse *parsed, const phrase *token) {
    for (const phrase *next = token; next > parsed->tokens && token - next < 3; next--) {
        const char *word = missing_before(next, next - 1 == parsed->tokens);
        if (word && try_change(state, text, next->start, next->start, word, true)) {
            return true;
        }
    }
    return false;
}

/* Leaves out all the unknown words and brackets at once. */
static bool leave_out_strangers(mender *state, const char *text, const parse *parsed) {
    buffer kept = {0};
    const char *from = text;
    for (const phrase *each = parsed->tokens; each->kind; each++) {
        bool is_bracket = each->kind == TOKEN_OPEN || each->kind == TOKEN_CLOSE;
        if ((each->kind == TOKEN_UNKNOWN || is_bracket) && can_be_spared(each) &&
            each->start >= from) {
            buffer_printf(&kept, "%.*s ", (int)(each->start - from), from);
            from = each->end;
        }
    }
    bool is_kept =
        from > text && !kept.failed && try_change(state, text, text, from, kept.text, false);
    buffer_free(&kept);
    return is_kept;
}

static bool says_little(int kind) {
    return kind == TOKEN_IS || kind == TOKEN_HAVE || kind == TOKEN_THERE || kind == TOKEN_IN ||
           kind == TOKEN_OF || kind == TOKEN_THAT || kind == TOKEN_THE || kind == TOKEN_A ||
           kind == TOKEN_IT || kind == TOKEN_THEY || kind == TOKEN_COMMA || kind == TOKEN_GARDEN ||
           kind == TOKEN_PRESENT || kind == TOKEN_ANYWHERE || kind == TOKEN_TOTAL;
}

/* A stray word may be well before the place where the parser gave up, or leave only nonsense. */
static bool leave_out_stray(mender *state, const char *text, const parse *parsed) {
    for (const phrase *each = parsed->stuck + 1; each-- > parsed->tokens;) {
        bool is_own_word = (each == parsed->tokens || each[-1].end <= each->start) &&
                           (!each->kind || each[1].start >= each->end);
        if (is_own_word && says_little(each->kind) && can_be_spared(each) &&
            try_change(state, text, each->start, each->end, "", false)) {
            return true;
        }
    }
    return false;
}

/* The rule may be only what comes before the token's clause, or what comes after. */
static bool leave_out_clause(mender *state, const char *text, const parse *parsed,
                             const phrase *token) {
    const phrase *end = parsed->tokens + parsed->token_count - 1;
    for (const phrase *pause = token; pause > parsed->tokens; pause--) {
        if (is_pause(pause) && try_change(state, text, pause->start, end->end, "", false)) {
            return true;
        }
    }
    for (const phrase *pause = end; pause > token; pause--) {
        bool is_so = spelling_matches(pause->start, (size_t)(pause->end - pause->start), "so");
        if ((is_pause(pause) || is_so) && try_change(state, text, text, pause->end, "", false)) {
            return true;
        }
    }
    return false;
}

static bool mend_once(mender *state, const char *text, const parse *parsed, char *nearest) {
    const phrase *blamed = token_to_blame(parsed);
    blamed -= !blamed->kind && blamed > parsed->tokens && is_tag(blamed - 1);
    bool may_be_slip = is_a(blamed, TOKEN_UNKNOWN) && blamed->value == STRANGE_WORD;
    if ((may_be_slip && respell(state, text, blamed, nearest)) ||
        (blamed->kind && leave_out_lead(state, text, parsed, blamed)) ||
        leave_out_remark(state, text, parsed, blamed)) {
        return true;
    }
    return !is_a(blamed, TOKEN_BEYOND) &&
           (put_in(state, text, parsed, blamed) ||
            (blamed->kind && leave_out(state, text, parsed, blamed)));
}

char *mend_text(const char *text, const parse *parsed, char nearest[LONGEST_WORD + 2]) {
    mender state = {.result = PARSE_STUCK};
    *nearest = '\0';
    bool is_short = parsed->token_count <= MOST_TOKENS;
    bool was_changed = is_short && mend_once(&state, text, parsed, nearest);
    for (unsigned i = 1; i < MOST_CHANGES && was_changed && state.result == PARSE_STUCK; i++) {
        char later[LONGEST_WORD + 2];
        was_changed = mend_once(&state, state.text, &state.parsed, later);
    }
    if (is_short && state.result != PARSED) {
        state.trials = MOST_TRIALS - LAST_TRIALS;
        const phrase *blamed = token_to_blame(parsed);
        bool is_mended =
            (!is_a(blamed, TOKEN_BEYOND) && leave_out_strangers(&state, text, parsed)) ||
            leave_out_clause(&state, text, parsed, blamed);
        if (!is_mended && parsed->token_count <= LAST_TRIALS) {
            leave_out_stray(&state, text, parsed);
        }
    }
    parse_free(&state.parsed);
    if (state.result != PARSED) {
        free(state.text);
        return NULL;
    }
    return state.text;
}

/* Brackets */

static bool is_joiner(const phrase *token) {
    int kind = token->kind;
    return kind == TOKEN_AND || kind == TOKEN_OR || kind == TOKEN_JOINER || kind == TOKEN_COMMA;
}

/* Whether the words up to the next joiner are enough for a condition: more than just one thing. */
static bool could_be_condition(const phrase *first) {
    const phrase *end = first;
    bool says_more = false;
    for (; end->kind && !is_joiner(end); end++) {
        says_more |= end->kind != TOKEN_NOUN && end->kind != TOKEN_ADJECTIVE;
    }
    return says_more && end > first + 1;
}

char *bracket_conditions(const char *text, const parse *parsed) {
    const phrase *first = parsed->tokens;
    while (first->kind == TOKEN_OPENING) {
        first++;
    }
    buffer out = {0};
    buffer_printf(&out, "%.*s(", (int)(first->start - text), text);
    const phrase *each = first;
    for (; each->kind; each++) {
        const phrase *next = each;
        while (is_joiner(next)) {
            next++;
        }
        if (next > each && each > first && could_be_condition(next)) {
            buffer_printf(&out, "%.*s) %.*s(", (int)(each->start - first->start), first->start,
                          (int)(next->start - each->start), each->start);
            first = each = next;
        }
    }
    buffer_printf(&out, "%.*s)", each > first ? (int)(each[-1].end - first->start) : 0,
                  first->start);
    return buffer_take(&out);
}
