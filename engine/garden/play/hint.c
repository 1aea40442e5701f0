#include "garden/play/hint.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/fail.h"
#include "garden/play/traits.h"
#include "garden/secrets/candidate.h"

/* Of a shape with several conditions, for each question. */
enum { TRIES = 1500 };

typedef struct hinter {
    parlor_garden_level level;
    const level_plan *plan;
    const catalogue *known;
    traits secret;
    traits told; /* the bits whose values the Student has been given */
    verdicts whites;
    size_t denial_count;
    uint16_t denials[PARLOR_GARDEN_HINTS]; /* conditions of which a hint has said "not this" */
    uint16_t allowed[MOST_PARTS][MOST_CONDITIONS];
} hinter;

/* Wanted: another secret that the hints so far allow. */
typedef struct question {
    traits differs; /* unless 0, in at least one of these bits */
    traits agrees;  /* in all of these */
    size_t enough;
    size_t found;
    candidate last;
} question;

static bool is_known_otherwise(const hinter *state, candidate tried) {
    bool is_denied = false;
    for (size_t i = 0; i < state->denial_count; i++) {
        is_denied |= tried.parts[0] == state->denials[i];
    }
    return is_denied || candidate_looks_like(state->known, tried, state->whites.words);
}

static void consider(const hinter *state, candidate tried, question *asked) {
    parlor_rule rule;
    candidate_to_rule(state->known, tried, &rule);
    traits differences = traits_of_rule(&rule) ^ state->secret;
    if (!(differences & (state->told | asked->agrees)) &&
        (!asked->differs || differences & asked->differs) && !is_known_otherwise(state, tried) &&
        candidate_is_secret(state->level, tried, SURVEY_TYPICAL_SHEAVES)) {
        asked->found++;
        asked->last = tried;
    }
}

/* Lists the conditions that have no trait which the secret is said to lack. */
static size_t list_allowed(hinter *state, families wanted, traits settled, uint16_t *allowed) {
    condition_range range = range_of(state->known, wanted);
    size_t count = 0;
    for (unsigned i = range.first; i < range.end; i++) {
        if (!(traits_of_condition(&state->known->nodes[i]) & settled & ~state->secret)) {
            allowed[count++] = (uint16_t)i;
        }
    }
    return count;
}

static void ask_of_shape(hinter *state, const shape *filled, question *asked) {
    unsigned parts = parts_of_form(filled->form);
    size_t counts[MOST_PARTS];
    for (unsigned i = 0; i < parts; i++) {
        counts[i] =
            list_allowed(state, filled->parts[i], state->told | asked->agrees, state->allowed[i]);
        if (counts[i] == 0) {
            return;
        }
    }
    parlor_random random;
    parlor_random_init(&random, &(parlor_seed){0}, "hint", 0);
    candidate tried = {(uint8_t)filled->form};
    for (size_t attempt = 0;
         attempt < (parts == 1 ? counts[0] : TRIES) && asked->found < asked->enough; attempt++) {
        for (unsigned i = 0; i < parts; i++) {
            size_t index = parts == 1 ? attempt : parlor_random_below(&random, (uint32_t)counts[i]);
            tried.parts[i] = state->allowed[i][index];
        }
        consider(state, tried, asked);
    }
}

static bool finds(hinter *state, question *asked) {
    for (size_t i = 0; i < state->plan->shape_count && asked->found < asked->enough; i++) {
        ask_of_shape(state, &state->plan->shapes[i], asked);
    }
    return asked->found == asked->enough;
}

static bool is_worth_telling(hinter *state, topic which) {
    traits bits = traits_on(which);
    return !(state->told & bits) && finds(state, &(question){.differs = bits, .enough = 1}) &&
           finds(state, &(question){.agrees = bits, .enough = 1});
}

static void tell_next(hinter *state, buffer *out) {
    for (topic each = 0; each < TOPICS; each++) {
        if (is_worth_telling(state, each)) {
            state->told |= traits_on(each);
            traits_tell(state->secret, each, out);
            return;
        }
    }
    question two_others = {.enough = 2};
    if (!is_listed(state->plan) || !finds(state, &two_others)) {
        buffer_add(out, "Anything more would give the rule away.");
        return;
    }
    state->denials[state->denial_count++] = two_others.last.parts[0];
    buffer_add(out, "The rule is not \"");
    rule_print(&state->known->nodes[two_others.last.parts[0]], out);
    buffer_add(out, "\".");
}

static void tell_at_level(const parlor_rule *secret, parlor_garden_level level, unsigned number,
                          buffer *out) {
    hinter *state = calloc(1, sizeof *state);
    if (!state) {
        out->failed = true;
        return;
    }
    state->level = level;
    state->plan = plan_of(level);
    state->known = catalogue_through(state->plan->used.last);
    state->secret = traits_of_rule(secret);
    state->whites = survey_rule(0, secret);
    for (unsigned given = 0; given <= number; given++) {
        buffer_free(out);
        tell_next(state, out);
    }
    free(state);
}

parlor_status rule_hint(const parlor_rule *secret, parlor_garden_level level, unsigned number,
                        char text[PARLOR_HINT_TEXT_SIZE], parlor_error *error) {
    buffer out = {0};
    if (plan_of(level)) {
        tell_at_level(secret, level, number, &out);
    } else { /* it could be any rule, so each topic tells something */
        traits_tell(traits_of_rule(secret), number, &out);
    }
    bool failed = out.failed;
    snprintf(text, PARLOR_HINT_TEXT_SIZE, "%s", failed ? "" : out.text);
    buffer_free(&out);
    return failed ? fail_no_memory(error) : PARLOR_OK;
}
