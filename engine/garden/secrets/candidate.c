#include "garden/secrets/candidate.h"

static rule_node joining(keyword joiner, unsigned extent) {
    return (rule_node){.keyword = (uint8_t)joiner, .extent = (uint8_t)extent};
}

void candidate_to_rule(const catalogue *known, candidate chosen, parlor_rule *rule) {
    static const keyword joiners[] = {
        [A_AND_B] = AND, [A_OR_B] = OR, [A_XOR_B] = XOR, [A_AND_B_OR_C] = AND, [A_OR_B_AND_C] = OR};
    unsigned parts = parts_of_form(chosen.form);
    rule_node *next = rule->nodes;
    if (parts == 3) {
        *next++ = joining(chosen.form == A_AND_B_OR_C ? OR : AND, 5);
    }
    if (parts > 1) {
        *next++ = joining(joiners[chosen.form], 3);
    }
    for (unsigned i = 0; i < parts; i++) {
        *next++ = known->nodes[chosen.parts[i]];
    }
}

/* Searching */

/* Tries each condition in the range as one part. The other parts say on which gardens it must hold,
 * and on which it must not, so most are dismissed by one comparison. */
static bool search_part(candidate_search *search, candidate tried, unsigned part,
                        condition_range range) {
    uint64_t others[MOST_PARTS];
    for (unsigned i = 0; i < MOST_PARTS; i++) {
        others[i] = search->conditions[tried.parts[i]];
    }
    const candidate in_order = {tried.form, {0, 1, 2}};
    others[part] = 0;
    uint64_t must = (candidate_verdicts(in_order, others) ^ search->white) & search->gardens;
    others[part] = UINT64_MAX;
    uint64_t must_not = (candidate_verdicts(in_order, others) ^ search->white) & search->gardens;
    if (must & must_not) {
        return true;
    }
    const uint64_t *conditions = search->conditions;
    size_t each = range.first + search->skip;
    for (size_t stride = search->stride; each < range.end; each += stride) {
        if ((conditions[each] & (must | must_not)) == must) {
            tried.parts[part] = (uint16_t)each;
            if (!search->visit(search->context, tried)) {
                return false;
            }
        }
    }
    search->skip = each - range.end;
    return true;
}

static bool search_pairs(candidate_search *search, const catalogue *known, const shape *filled,
                         candidate tried) {
    condition_range a = range_of(known, filled->parts[0]);
    condition_range b = range_of(known, filled->parts[1]);
    bool is_symmetric = a.first == b.first;
    for (unsigned each = a.first; each < a.end; each++) {
        tried.parts[0] = (uint16_t)each;
        b.first = is_symmetric ? each + 1 : b.first;
        if (!search_part(search, tried, 1, b)) {
            return false;
        }
    }
    return true;
}

static bool search_shape(candidate_search *search, const catalogue *known, const shape *filled) {
    candidate tried = {(uint8_t)filled->form};
    if (filled->form == JUST_A) {
        return search_part(search, tried, 0, range_of(known, filled->parts[0]));
    }
    if (parts_of_form(filled->form) == 2) {
        return search_pairs(search, known, filled, tried);
    }
    condition_range c = range_of(known, filled->parts[2]);
    for (unsigned each = c.first; each < c.end; each++) {
        uint64_t holds = search->conditions[each];
        uint64_t overruled =
            filled->form == A_AND_B_OR_C ? holds & ~search->white : ~holds & search->white;
        tried.parts[2] = (uint16_t)each;
        if (!(overruled & search->gardens) && !search_pairs(search, known, filled, tried)) {
            return false;
        }
    }
    return true;
}

bool search_candidates(const level_plan *plan, candidate_search search) {
    const catalogue *known = catalogue_through(plan->used.last);
    for (size_t i = 0; i < plan->shape_count; i++) {
        if (!search_shape(&search, known, &plan->shapes[i])) {
            return false;
        }
    }
    return true;
}

/* Telling secrets */

static bool stop(void *context, candidate found) {
    (void)context, (void)found;
    return false;
}

/* Whether it, or its negation, agrees on some dozens of gardens with a candidate of a lower level.
 * That catches all that mean the same, and a few that nearly do. */
static bool belongs_below(const catalogue *known, parlor_garden_level level, candidate chosen) {
    const level_plan *below = plan_of((parlor_garden_level){level.rulebook, level.number - 1});
    verdicts whites = {0};
    candidate_on_repertoire(known, chosen, whites.words);
    for (unsigned negations = 0; negations < 2; negations++) {
        candidate_search search = {known->on_repertoire[0], UINT64_MAX, whites.words[0],
                                   .stride = 1, .visit = stop};
        if (catalogue_has_meaning(whites.words) ||
            (!is_listed(below) && !search_candidates(below, search))) {
            return true;
        }
        whites = verdicts_negated_if(whites, true);
    }
    return false;
}

bool candidate_is_secret(parlor_garden_level level, candidate chosen, unsigned sheaves) {
    const catalogue *known = catalogue_through(plan_of(level)->used.last);
    if (chosen.form == JUST_A) {
        return known->is_fair_alone[chosen.parts[0]];
    }
    parlor_rule rule;
    candidate_to_rule(known, chosen, &rule);
    fairness_question asked = {level.rulebook, &rule, .sheaves = sheaves};
    unsigned parts = parts_of_form(chosen.form);
    for (unsigned i = 0; i < parts; i++) {
        asked.known[parts - 1 + i] = &known->samples[chosen.parts[i]];
    }
    bool is_final = sheaves == SURVEY_TYPICAL_SHEAVES;
    return is_fair(asked) && !(is_final && level.rulebook == PARLOR_RULEBOOK_FULL &&
                               belongs_below(known, level, chosen));
}
