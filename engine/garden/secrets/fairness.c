/* A secret is fair if
 *
 *   - a good share of gardens follow it, and a good share do not;
 *   - each of its conditions matters, and each word and place of a thing that has several;
 *   - no plain condition, one with no place and one word to a thing, could pass for it. */
#include "garden/secrets/fairness.h"

#include <pthread.h>
#include <stdlib.h>

/* In percent. The manual promises 10 and 5, and a point more allows for the sample's error. */
enum { LEAST_OF_EACH_FLAG = 20, LEAST_EFFECT_OF_A_CONDITION = 11, LEAST_GAP = 6 };

enum { SAMPLE_GARDENS = SURVEY_TYPICAL_SHEAVES * SHEAF_GARDENS };

void sample_condition(const rule_node *condition, sample *judged) {
    for (unsigned sheaf = 0; sheaf < SURVEY_TYPICAL_SHEAVES; sheaf++) {
        judged->sheaves[sheaf] = survey_condition(sheaf, condition);
    }
}

static unsigned whites_in(const sample *judged, unsigned sheaves) {
    unsigned count = 0;
    for (unsigned sheaf = 0; sheaf < sheaves; sheaf++) {
        count += verdicts_count(&judged->sheaves[sheaf]);
    }
    return count;
}

static unsigned share_of(unsigned sheaves, unsigned percent) {
    return sheaves * SHEAF_GARDENS * percent / 100;
}

static unsigned rarer_of(unsigned whites) {
    return 2 * whites < SAMPLE_GARDENS ? whites : SAMPLE_GARDENS - whites;
}

/* The plain conditions, but for those that hold too seldom or too often to be near a fair rule */

enum { MOST_PLAIN = 1536 };

static struct plain_list {
    size_t count;
    struct plain {
        rule_node node;
        unsigned rarer; /* how many gardens have the less common flag; the list is sorted by this */
        uint64_t first_words[2];
        const sample *judged;
    } all[MOST_PLAIN];
    sample samples[MOST_PLAIN];
} plain_lists[PARLOR_RULEBOOK_FULL + 1];

static void add_plain(struct plain_list *list, rule_node node) {
    if (list == &plain_lists[PARLOR_RULEBOOK_CLASSIC] && !is_classic(&node)) {
        return;
    }
    sample *judged = &list->samples[list->count];
    sample_condition(&node, judged);
    unsigned whites = whites_in(judged, SURVEY_TYPICAL_SHEAVES);
    if (rarer_of(whites) >= share_of(SURVEY_TYPICAL_SHEAVES, LEAST_OF_EACH_FLAG - LEAST_GAP - 1)) {
        const uint64_t *words = judged->sheaves[0].words;
        list->all[list->count++] =
            (struct plain){node, rarer_of(whites), {words[0], words[1]}, judged};
    }
}

static int by_rarity(const void *a, const void *b) {
    return (int)((const struct plain *)a)->rarer - (int)((const struct plain *)b)->rarer;
}

static void list_plain(struct plain_list *list) {
    for (property word = 0; word < RULE_WORDS; word++) {
        thing subject = thing_with(word);
        add_plain(list, counting(ODD, 0, subject));
        for (unsigned number = 1; number <= PARLOR_GARDEN_SQUARES; number++) {
            add_plain(list, counting(AT_LEAST, number, subject));
            add_plain(list, counting(EXACTLY, number, subject));
        }
        for (property other = 0; other < RULE_WORDS; other++) {
            for (keyword each = MORE; each <= IS; each++) {
                rule_node node = relating(subject, each, thing_with(other));
                bool is_mirrored = each == RIGHT_OF || each == BELOW ||
                                   ((each == AS_MANY || each >= ADJACENT) && other < word);
                if (each != IS && !is_mirrored) {
                    add_plain(list, node);
                }
                node.every = true;
                if (is_relation(&node)) {
                    add_plain(list, node);
                }
            }
        }
    }
    qsort(list->all, list->count, sizeof *list->all, by_rarity);
}

static void list_classic(void) {
    list_plain(&plain_lists[PARLOR_RULEBOOK_CLASSIC]);
}

static void list_full(void) {
    list_plain(&plain_lists[PARLOR_RULEBOOK_FULL]);
}

static const struct plain_list *plain_conditions(parlor_rulebook rulebook) {
    static pthread_once_t once[] = {PTHREAD_ONCE_INIT, PTHREAD_ONCE_INIT};
    pthread_once(&once[rulebook], rulebook == PARLOR_RULEBOOK_CLASSIC ? list_classic : list_full);
    return &plain_lists[rulebook];
}

/* Weighing a rule */

typedef struct weighing {
    fairness_question asked;
    sample whole;
} weighing;

/* A change to one condition: to another, or to a constant. */
typedef struct change {
    const rule_node *of;
    const rule_node *to;
    bool constant;
} change;

static verdicts judge(const weighing *state, const rule_node *node, change changed,
                      unsigned sheaf) {
    if (node == changed.of) {
        return changed.to ? survey_condition(sheaf, changed.to)
                          : verdicts_negated_if((verdicts){0}, changed.constant);
    }
    if (!is_operator(node)) {
        const sample *known = state->asked.known[node - state->asked.rule->nodes];
        return known ? known->sheaves[sheaf] : survey_condition(sheaf, node);
    }
    verdicts all = judge(state, node + 1, changed, sheaf);
    for (const rule_node *operand = after(node + 1); operand < after(node);
         operand = after(operand)) {
        verdicts more = judge(state, operand, changed, sheaf);
        verdicts_join(&all, node->keyword, &more);
    }
    return all;
}

static bool matters(const weighing *state, change changed, unsigned percent) {
    unsigned needed = share_of(state->asked.sheaves, percent);
    unsigned differences = 0;
    for (unsigned sheaf = 0; sheaf < state->asked.sheaves && differences < needed; sheaf++) {
        verdicts other = judge(state, state->asked.rule->nodes, changed, sheaf);
        verdicts_join(&other, XOR, &state->whole.sheaves[sheaf]);
        differences += verdicts_count(&other);
    }
    return differences >= needed;
}

/* A condition is left out by putting in its place the constant that its operator ignores. */
static bool every_condition_matters(const weighing *state) {
    const rule_node *root = state->asked.rule->nodes;
    for (const rule_node *node = root; node < after(root); node++) {
        for (const rule_node *operand = node + 1; operand < after(node); operand = after(operand)) {
            change without = {operand, .constant = node->keyword == AND};
            if (!is_operator(operand) && !matters(state, without, LEAST_EFFECT_OF_A_CONDITION)) {
                return false;
            }
        }
    }
    return true;
}

/* `side` is one of the things of `shorter`, which is a copy of `node`. */
static bool thing_matters(const weighing *state, const rule_node *node, rule_node *shorter,
                          thing *side) {
    thing whole = *side;
    property_set words = thing_words(whole);
    bool all = true;
    if (words && thing_place(whole)) {
        *side = thing_of(words, ANYWHERE);
        all = matters(state, (change){node, shorter}, LEAST_GAP);
    }
    for (property_set rest = bits_in(words) > 1 ? words : 0; all && rest; rest &= rest - 1) {
        *side = thing_of(words & ~(rest & -rest), thing_place(whole));
        all = matters(state, (change){node, shorter}, LEAST_GAP);
    }
    *side = whole;
    return all;
}

static bool every_word_matters(const weighing *state) {
    const rule_node *root = state->asked.rule->nodes;
    for (const rule_node *node = root; node < after(root); node++) {
        rule_node shorter = *node;
        if (!thing_matters(state, node, &shorter, &shorter.subject) ||
            !thing_matters(state, node, &shorter, &shorter.object)) {
            return false;
        }
    }
    return true;
}

/* Two rules that differ on 6% of all gardens differ on 36 of 128 less than once in 10^13 times.
 * For a guess, 18 is sure enough. */
static bool is_plainly_far(const weighing *state, const struct plain *other) {
    unsigned far = state->asked.sheaves == SURVEY_TYPICAL_SHEAVES ? 36 : 18;
    const uint64_t *words = state->whole.sheaves[0].words;
    unsigned differ =
        bits_in(words[0] ^ other->first_words[0]) + bits_in(words[1] ^ other->first_words[1]);
    return differ >= far && 128 - differ >= far;
}

static bool is_near(const weighing *state, const sample *other, bool or_its_negation) {
    unsigned gap = share_of(state->asked.sheaves, LEAST_GAP);
    unsigned differ = 0;
    unsigned agree = or_its_negation ? 0 : gap;
    for (unsigned i = 0; i < state->asked.sheaves * SHEAF_WORDS && (differ < gap || agree < gap);
         i++) {
        unsigned count = bits_in(state->whole.sheaves[i / SHEAF_WORDS].words[i % SHEAF_WORDS] ^
                                 other->sheaves[i / SHEAF_WORDS].words[i % SHEAF_WORDS]);
        differ += count;
        agree += 64 - count;
    }
    return differ < gap || agree < gap;
}

static bool is_plain(const rule_node *node) {
    return !is_operator(node) && thing_is_simple(node->subject) &&
           (!has_object(node) || thing_is_simple(node->object));
}

static bool passes_for_plain(const weighing *state, unsigned rarer) {
    const rule_node *root = state->asked.rule->nodes;
    bool is_classic_book = state->asked.rulebook == PARLOR_RULEBOOK_CLASSIC;
    if (is_plain(root) && (is_count(root) || (is_classic_book && !root->negations))) {
        return false;
    }
    const struct plain_list *list = plain_conditions(state->asked.rulebook);
    unsigned gap = share_of(SURVEY_TYPICAL_SHEAVES, LEAST_GAP);
    for (size_t i = 0; i < list->count && list->all[i].rarer < rarer + gap; i++) {
        const struct plain *plain = &list->all[i];
        if (plain->rarer + gap <= rarer || is_plainly_far(state, plain)) {
            continue;
        }
        /* A plain secret is near itself, so only a count is simpler. The classic rulebook also
         * keeps a denied relation apart from the other relations. */
        bool is_simpler = !is_plain(root) || is_count(&plain->node);
        if ((is_simpler || is_classic_book) && is_near(state, plain->judged, is_simpler)) {
            return true;
        }
    }
    return false;
}

bool is_fair(fairness_question asked) {
    if (!asked.rule || !asked.sheaves) {
        return false;
    }
    weighing state;
    state.asked = asked;
    for (unsigned sheaf = 0; sheaf < asked.sheaves; sheaf++) {
        state.whole.sheaves[sheaf] = judge(&state, asked.rule->nodes, (change){0}, sheaf);
    }
    unsigned whites = whites_in(&state.whole, asked.sheaves);
    return whites >= share_of(asked.sheaves, LEAST_OF_EACH_FLAG) &&
           whites <= share_of(asked.sheaves, 100 - LEAST_OF_EACH_FLAG) &&
           every_condition_matters(&state) && every_word_matters(&state) &&
           !passes_for_plain(&state, rarer_of(whites * SURVEY_TYPICAL_SHEAVES / asked.sheaves));
}
