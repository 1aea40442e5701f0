#include "garden/reader/parse.h"

#include <stdlib.h>

#include "garden/reader/scanner.h"

enum { BLOCK_PHRASES = 128, MOST_COMPARISONS = 200000 };

typedef struct phrase_block {
    struct phrase_block *earlier;
    size_t used;
    phrase phrases[BLOCK_PHRASES];
} phrase_block;

phrase *parse_next_token(parse *state) {
    phrase *token = &state->tokens[state->next];
    state->next += state->next + 1 < state->token_count;
    state->stuck = token;
    token->parse = state;
    return token;
}

phrase *phrase_new(parse *state, phrase_kind kind, phrase *const parts[PHRASE_PARTS]) {
    if (!state->blocks || state->blocks->used == BLOCK_PHRASES) {
        phrase_block *block = malloc(sizeof *block);
        if (!block) {
            state->lacks_memory = true;
            return state->tokens; /* anything will do, as the parse is thrown away */
        }
        block->earlier = state->blocks;
        block->used = 0;
        state->blocks = block;
    }
    phrase *made = &state->blocks->phrases[state->blocks->used++];
    *made = (phrase){.kind = (int)kind, .parse = state};
    for (size_t i = 0; i < PHRASE_PARTS; i++) {
        const phrase *part = made->parts[i] = parts[i];
        if (part) {
            made->marks |= part->marks;
            made->start = made->start && made->start < part->start ? made->start : part->start;
            made->end = made->end && made->end > part->end ? made->end : part->end;
        }
    }
    return made;
}

phrase *phrase_guess(phrase *made) {
    made->is_guess = true;
    return made;
}

/* Whether each parse in `narrow` is in `wide` too. It may miss that, when its steps run out. */
static bool has_all_parses(parse *state, const phrase *wide, const phrase *narrow) {
    if (wide == narrow || !wide || !narrow || wide->start != narrow->start ||
        wide->end != narrow->end || state->comparisons++ > MOST_COMPARISONS) {
        return wide == narrow;
    }
    if (narrow->kind == EITHER) {
        return has_all_parses(state, wide, narrow->parts[0]) &&
               has_all_parses(state, wide, narrow->parts[1]);
    }
    if (wide->kind == EITHER) {
        return has_all_parses(state, wide->parts[0], narrow) ||
               has_all_parses(state, wide->parts[1], narrow);
    }
    bool is_alike = wide->kind == narrow->kind && wide->kind > EITHER;
    for (size_t i = 0; i < PHRASE_PARTS && is_alike; i++) {
        is_alike = has_all_parses(state, wide->parts[i], narrow->parts[i]);
    }
    return is_alike;
}

/* Bison can offer one parse twice, which would double the readings to try at each clause. */
phrase *phrase_either(phrase *one, phrase *other) {
    parse *state = one->parse;
    return has_all_parses(state, one, other) ? one
           : has_all_parses(state, other, one)
               ? other
               : phrase_new(state, EITHER, (phrase *[PHRASE_PARTS]){one, other});
}

parse_result parse_text(const char *text, parse *made) {
    enum { BISON_OUT_OF_STEPS = 2 };
    *made = (parse){0};
    if (!scan(text, PARSE_MOST_WORDS, &made->tokens, &made->token_count)) {
        return PARSE_NO_MEMORY;
    }
    if (made->token_count == 0) {
        return PARSE_TOO_LONG;
    }
    int outcome = english_parse(made);
    return made->lacks_memory              ? PARSE_NO_MEMORY
           : outcome == BISON_OUT_OF_STEPS ? PARSE_TOO_LONG
           : outcome                       ? PARSE_STUCK
                                           : PARSED;
}

void parse_free(parse *made) {
    while (made->blocks) {
        phrase_block *earlier = made->blocks->earlier;
        free(made->blocks);
        made->blocks = earlier;
    }
    free(made->tokens);
}
