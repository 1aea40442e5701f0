#include "garden/secrets/catalogue.h"

#include <assert.h>
#include <pthread.h>

#include "garden/rule/atom.h"

enum { LARGEST_COUNT = 3, LARGEST_COUNT_OF_PIECES = 6 };

static catalogue built;
static uint16_t count;

static void end_family(family ended) {
    built.starts[ended + 1] = count;
}

static void add(rule_node node, const sample *judged, bool is_fair_alone) {
    assert(count < MOST_CONDITIONS);
    built.nodes[count] = node;
    built.is_fair_alone[count] = is_fair_alone;
    for (unsigned i = 0; i < REPERTOIRE_WORDS; i++) {
        built.on_repertoire[i][count] = judged->sheaves[0].words[i];
    }
    if (!built.starts[LONG_COUNTS]) {
        assert(count < MOST_SHORT_CONDITIONS);
        built.samples[count] = *judged;
    }
    count++;
}

static bool weigh(parlor_rulebook rulebook, rule_node node, sample *judged) {
    parlor_rule alone;
    alone.nodes[0] = node;
    sample_condition(&node, judged);
    return is_fair((fairness_question){rulebook, &alone, {judged}, SURVEY_TYPICAL_SHEAVES});
}

/* The classic rulebook */

static void add_classic(rule_node node) {
    sample judged;
    bool fair = weigh(PARLOR_RULEBOOK_CLASSIC, node, &judged);
    add(node, &judged, fair);
}

static void add_classic_relations(family wanted) {
    for (atom each = COUNT_ATOMS; each < ATOMS; each++) {
        rule_node node = atom_node(each);
        bool names_empty = (node.subject | node.object) >> EMPTY;
        if (atom_is_used(each) && names_empty == (wanted == CLASSIC_RELATIONS_TO_EMPTY) &&
            !(names_empty && node.keyword == ADJACENT)) {
            add_classic(wanted == CLASSIC_DENIALS ? negated(node) : node);
        }
    }
    end_family(wanted);
}

static void build_classic(void) {
    for (unsigned number = 1; number <= LARGEST_COUNT; number++) {
        for (keyword comparison = AT_LEAST; comparison <= EXACTLY; comparison++) {
            for (property word = 0; word < EMPTY; word++) {
                add_classic(counting(comparison, number, thing_with(word)));
            }
        }
    }
    end_family(CLASSIC_COUNTS);
    for (property word = 0; word < EMPTY; word++) {
        add_classic(counting(AT_MOST, 0, thing_with(word)));
    }
    end_family(CLASSIC_ABSENCES);
    for (family each = CLASSIC_RELATIONS; each <= CLASSIC_DENIALS; each++) {
        add_classic_relations(each);
    }
}

/* The full rulebook. A condition is left out if the repertoire cannot tell it from an earlier one,
 * or from the negation of one of a lower level. */

enum { MEANING_SLOTS = 4 * 8192 };
static uint64_t meanings[MEANING_SLOTS];

/* The slot that has these verdicts' hash, or that it would take. */
static uint64_t *meaning_slot(const uint64_t whites[REPERTOIRE_WORDS], uint64_t *hash) {
    *hash = 0;
    for (unsigned i = 0; i < REPERTOIRE_WORDS; i++) {
        *hash = (*hash ^ *hash >> 29 ^ whites[i]) * 0x9E3779B97F4A7C15 | 1;
    }
    size_t slot = (*hash >> 32) % MEANING_SLOTS;
    while (meanings[slot] && meanings[slot] != *hash) {
        slot = (slot + 1) % MEANING_SLOTS;
    }
    return &meanings[slot];
}

static void forbid_negations(family first, family last) {
    for (unsigned i = built.starts[first]; i < built.starts[last + 1]; i++) {
        uint64_t hash;
        verdicts negation = verdicts_negated_if(built.samples[i].sheaves[0], true);
        uint64_t *slot = meaning_slot(negation.words, &hash);
        *slot = hash;
    }
}

static void offer(rule_node node) {
    enum { HOPELESS = SHEAF_GARDENS * 16 / 100 }; /* for either flag, on the first sheaf */
    sample judged;
    judged.sheaves[0] = survey_condition(0, &node);
    unsigned whites = verdicts_count(&judged.sheaves[0]);
    uint64_t hash;
    uint64_t *slot = meaning_slot(judged.sheaves[0].words, &hash);
    if (whites > HOPELESS && SHEAF_GARDENS - whites > HOPELESS && !*slot &&
        weigh(PARLOR_RULEBOOK_FULL, node, &judged)) {
        *slot = hash;
        add(node, &judged, true);
    }
}

typedef struct things {
    size_t count;
    thing all[256];
} things;

/* Adds the things with that many words, and with a place or with none. Empty is never named: nearly
 * every piece touches an empty square, and to count them is to count the pieces. */
static void list_things(things *list, unsigned word_count, bool has_place) {
    for (property_set words = 1; words < 1U << RULE_WORDS; words++) {
        property_set sound = 0;
        for (property_set rest = words; rest; rest &= rest - 1) {
            description_add(&sound, first_word(rest));
        }
        if (sound != words || bits_in(words) != word_count || words == 1U << EMPTY) {
            continue;
        }
        for (place where = has_place; where < (has_place ? PLACES : 1); where++) {
            list->all[list->count++] = thing_of(words, where);
        }
    }
}

static things things_of(unsigned word_count, bool has_place) {
    things list = {0};
    list_things(&list, word_count, has_place);
    return list;
}

/* Those with that many words and places together. */
static things things_sized(unsigned size) {
    things list = things_of(size, false);
    list_things(&list, size - 1, true);
    return list;
}

static void offer_counts(things counted) {
    for (unsigned number = 1; number <= LARGEST_COUNT_OF_PIECES; number++) {
        for (const thing *each = counted.all; each < counted.all + counted.count; each++) {
            if (number <= LARGEST_COUNT || *each >> FEATURE) {
                offer(counting(AT_LEAST, number, *each));
                offer(counting(AT_MOST, number - 1, *each));
                offer(counting(EXACTLY, number, *each));
            }
        }
    }
}

static void offer_parities(things counted) {
    for (const thing *each = counted.all; each < counted.all + counted.count; each++) {
        offer(counting(ODD, 0, *each));
        offer(counting(EVEN, 0, *each));
    }
}

/* `model` gives the first keyword, `every` and any negation. */
static void offer_pairs(const things *subjects, rule_node model, keyword last,
                        const things *objects) {
    for (; model.keyword <= last; model.keyword++) {
        for (size_t i = 0; i < subjects->count * objects->count; i++) {
            model.subject = subjects->all[i / objects->count];
            model.object = objects->all[i % objects->count];
            if (model.keyword != IS || !thing_words(model.object) || !thing_place(model.object)) {
                offer(model);
            }
        }
    }
}

static const rule_node a_comparison = {MORE, .extent = 1};
static const rule_node a_relation = {LEFT_OF, .extent = 1};
static const rule_node a_universal = {LEFT_OF, .extent = 1, .every = true};

static void offer_every_in_a_place(const things *subjects) {
    things places = {0};
    for (place where = CORNER; where < PLACES; where++) {
        places.all[places.count++] = thing_of(0, where);
    }
    offer_pairs(subjects, (rule_node){IS, .extent = 1, .every = true}, IS, &places);
}

static void build_short(void) {
    things plain = things_sized(1);
    offer_counts(plain);
    end_family(PLAIN_COUNTS);
    offer_counts(things_of(2, false));
    end_family(DESCRIBED_COUNTS);
    offer_counts(things_of(1, true));
    end_family(PLACED_COUNTS);
    forbid_negations(PLAIN_COUNTS, PLACED_COUNTS);

    offer_pairs(&plain, a_comparison, AS_MANY, &plain);
    end_family(COMPARISONS);
    offer_pairs(&plain, a_relation, SAME_COLUMN, &plain);
    end_family(RELATIONS);
    offer_every_in_a_place(&plain);
    offer_pairs(&plain, a_universal, IS, &plain);
    end_family(UNIVERSALS);
    offer_pairs(&plain, negated(a_relation), SAME_COLUMN, &plain);
    end_family(DENIALS);
    offer_parities(plain);
    offer_parities(things_sized(2));
    end_family(PARITIES);
    forbid_negations(COMPARISONS, PARITIES);
}

static void build_long(void) {
    things plain = things_sized(1);
    things longer = things_sized(2);
    offer_counts(things_sized(3));
    end_family(LONG_COUNTS);
    offer_pairs(&longer, a_comparison, AS_MANY, &plain);
    offer_pairs(&plain, a_comparison, MORE, &longer);
    end_family(LONG_COMPARISONS);
    offer_pairs(&longer, a_relation, SAME_COLUMN, &plain);
    end_family(LONG_RELATIONS);
    offer_every_in_a_place(&longer);
    offer_pairs(&longer, a_universal, IS, &plain);
    end_family(LONG_UNIVERSALS);
}

const catalogue *catalogue_through(family last) {
    static pthread_once_t once[] = {PTHREAD_ONCE_INIT, PTHREAD_ONCE_INIT, PTHREAD_ONCE_INIT};
    pthread_once(&once[0], build_classic);
    if (last >= PLAIN_COUNTS) {
        pthread_once(&once[1], build_short);
    }
    if (last >= LONG_COUNTS) {
        pthread_once(&once[2], build_long);
    }
    return &built;
}

bool catalogue_has_meaning(const uint64_t whites[REPERTOIRE_WORDS]) {
    catalogue_through(LONG_UNIVERSALS);
    return *meaning_slot(whites, &(uint64_t){0}) != 0;
}
