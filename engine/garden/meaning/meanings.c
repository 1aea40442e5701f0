#include "garden/meaning/meanings.h"

#include <stdlib.h>
#include <string.h>

#include "garden/meaning/statement.h"
#include "garden/reader/parse.h"
#include "garden/solver/finder.h"
#include "garden/solver/survey.h"

enum {
    MOST_STRAIN = 4,
    MOST_CANDIDATES = 48,
    MOST_WORK = 300000,
    MOST_WORK_OF_A_GLANCE = 6000,
    WORK_OF_A_READING = 20,
    MOST_SOLVER_WORK = 240, /* in the nodes of its rules, and some more for each call */
    WORK_OF_A_CALL = 16,
};

typedef struct candidate_rule {
    unsigned doubt;
    parlor_rule rule;
} candidate_rule;

typedef struct search {
    reading read;
    unsigned count;
    candidate_rule candidates[MOST_CANDIDATES]; /* the least doubtful first */
    unsigned furthest; /* how far the reading that `found` blames had got */
    unsigned solver_work;
    meanings *found;
} search;

/* Trying every reading */

static void keep_candidate(search *state, const claim *meaning) {
    candidate_rule made = {state->read.doubt};
    claim_to_rule(meaning, &made.rule);
    candidate_rule *all = state->candidates;
    unsigned gap = 0;
    while (gap < state->count &&
           memcmp(&all[gap].rule, &made.rule, made.rule.nodes->extent * sizeof(rule_node)) != 0) {
        gap++;
    }
    state->read.all.work += gap;
    if (gap == MOST_CANDIDATES) {
        state->found->may_have_more = true;
        gap--;
    }
    if (gap < state->count && all[gap].doubt <= made.doubt) {
        return;
    }
    state->count += gap == state->count;
    for (; gap > 0 && all[gap - 1].doubt > made.doubt; gap--) {
        all[gap] = all[gap - 1];
    }
    all[gap] = made;
}

static void choose_senses(reading *read, const parse *parsed) {
    for (phrase *token = parsed->tokens; token < parsed->tokens + parsed->token_count; token++) {
        if (token->marks & (WET | DRY)) {
            read->so_far.water = token->marks & WET ? WITH_WATER : WITHOUT_WATER;
        }
        unsigned count = 1;
        while (token->senses && token->senses[count].token == OTHER_SENSE) {
            count++;
        }
        token->value = token->senses ? token->senses[choose(read, count)].value : token->value;
    }
    read->all.work += parsed->token_count / 8;
}

static void try_reading(search *state, phrase *text) {
    reading *read = &state->read;
    meanings *found = state->found;
    choose_senses(read, text->parse);
    const claim *meaning = mean_text(read, text);
    read->all.work += WORK_OF_A_READING;
    if (read->is_nonsense) {
        if (read->complaint && read->all.count > state->furthest) {
            state->furthest = read->all.count;
            found->fault = read->fault;
            found->complaint = read->complaint;
        }
    } else if (meaning->kind != CLAIM_UNSAYABLE) {
        guess_if(read, read->strain > 0, text);
        if (!state->count || !read->all.is_roundabout) {
            found->caution =
                read->all.is_roundabout ? "A rule can say this only in a roundabout way" : NULL;
        }
        if (!state->count || !read->guess || read->is_masters) {
            found->guess = read->is_masters ? NULL : read->guess;
        }
        keep_candidate(state, meaning);
    } else if (!found->unsayable) {
        found->unsayable = read->fault ? read->fault : text;
        found->reason = meaning->reason;
    }
}

static void try_readings(search *state, phrase *text, size_t most_work) {
    reading *read = &state->read;
    meanings *found = state->found;
    bool is_worth_more = true;
    for (unsigned strain = 0; strain <= MOST_STRAIN && is_worth_more; strain++) {
        bool was_strained = false;
        reading_begin(read, strain);
        do {
            try_reading(state, text);
            was_strained |= read->strain > strain;
        } while (read->all.work < most_work && reading_advance(read));
        found->may_have_more |= read->all.work >= most_work || read->has_too_many_choices;
        is_worth_more =
            was_strained && !state->count && !found->unsayable && read->all.work < most_work;
    }
}

/* Merging */

typedef enum finding { NO_GARDEN, SOME_GARDEN, NOT_SETTLED } finding;

static finding look_for(search *state, goal aim) {
    formula graph;
    parlor_garden garden;
    term wanted = goal_formula(&aim, &graph);
    if (wanted == TERM_FALSE || survey_find(&graph, wanted, &garden)) {
        return wanted == TERM_FALSE ? NO_GARDEN : SOME_GARDEN;
    }
    bool is_found = false;
    state->solver_work +=
        WORK_OF_A_CALL + aim.rule->nodes->extent + (aim.other ? aim.other->nodes->extent : 0U);
    if (state->solver_work > MOST_SOLVER_WORK ||
        find_any_garden(&aim, PARLOR_QUICK_CONFLICTS * 4, &garden, &is_found, NULL)) {
        return NOT_SETTLED;
    }
    return is_found ? SOME_GARDEN : NO_GARDEN;
}

/* Nobody means a rule that every garden follows, or none, if the words allow another. */
static bool is_trivial(search *state, const parlor_rule *rule) {
    return look_for(state, (goal){rule, .follows = true}) == NO_GARDEN ||
           look_for(state, (goal){rule, .follows = false}) == NO_GARDEN;
}

/* A rule that cannot be told from another in time is not listed, and the text is not accepted. */
static bool is_new(search *state, const parlor_rule *rule) {
    meanings *found = state->found;
    for (unsigned i = 0; i < found->count; i++) {
        finding difference = look_for(state, (goal){rule, &found->rules[i]});
        found->may_have_more |= difference == NOT_SETTLED;
        if (difference != SOME_GARDEN) {
            if (difference == NO_GARDEN && rule->nodes->extent < found->rules[i].nodes->extent) {
                found->rules[i] = *rule;
            }
            return false;
        }
    }
    return true;
}

static void merge(search *state) {
    meanings *found = state->found;
    for (unsigned i = 0; i < state->count && found->count < PARLOR_RULE_MAX_READINGS; i++) {
        const parlor_rule *rule = &state->candidates[i].rule;
        if (is_new(state, rule) && (state->count == 1 || !is_trivial(state, rule))) {
            found->rules[found->count++] = *rule;
        }
    }
    if (found->count == 1 && state->count > 1 && !state->read.is_masters &&
        is_trivial(state, &state->candidates[0].rule)) {
        found->caution = "Read in the plainest way, this gives every garden the same flag";
    }
    if (found->count == 0 && state->count > 0) {
        found->rules[found->count++] = state->candidates[0].rule;
        for (unsigned i = 1; i < state->count; i++) {
            found->may_have_more |= is_new(state, &state->candidates[i].rule);
        }
    }
    if (found->count == 1 && !is_count(found->rules[0].nodes) && !state->read.is_masters &&
        is_trivial(state, &found->rules[0])) {
        found->caution = "Read like this, the rule gives every garden the same flag";
    }
}

/* The caller frees it. NULL if there is no memory. */
static search *search_readings(phrase *text, size_t most_work, meanings *found) {
    search *state = malloc(sizeof *state);
    *found = (meanings){0};
    if (state) {
        memset(state, 0, offsetof(search, read.all.made));
        state->count = state->furthest = state->solver_work = 0;
        state->found = found;
        try_readings(state, text, most_work);
    }
    return state;
}

bool may_have_meaning(phrase *text) {
    meanings found;
    search *state = search_readings(text, MOST_WORK_OF_A_GLANCE, &found);
    bool has_any = state && (state->count > 0 || found.unsayable || found.may_have_more);
    free(state);
    return has_any;
}

bool find_meanings(phrase *text, meanings *found) {
    search *state = search_readings(text, MOST_WORK, found);
    bool has_memory = state;
    if (has_memory) {
        merge(state);
    }
    free(state);
    return has_memory;
}
