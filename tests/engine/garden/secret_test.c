/* Secrets are fair on gardens that the engine did not calibrate them on. */
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"
#include "fixtures.h"
#include "garden/rule/atom.h"
#include "garden/secrets/candidate.h"
#include "support/suite.h"

/* A share of this sample is within MARGIN points of the true one, at four standard deviations. */
enum { SAMPLE = 10000, MARGIN = 2, DRAWS = 40 };

static board gardens[SAMPLE];

static void draw_sample(void) {
    parlor_random random = stream_for("sample", 0);
    for (size_t i = 0; i < SAMPLE; i++) {
        parlor_garden garden = typical_garden(&random);
        gardens[i] = board_of(&garden);
    }
}

static parlor_rule *draw(parlor_garden_level level, uint64_t number) {
    parlor_random random = stream_for("secrets", number * PARLOR_RULE_LEVELS + level.number);
    parlor_rule *secret;
    ck_assert(!parlor_rule_draw(level, &random, &secret, NULL));
    return secret;
}

static bool differs_by(const bool verdicts[SAMPLE], const rule_node *part, unsigned percent) {
    unsigned needed = SAMPLE * percent / 100;
    for (size_t i = 0; i < SAMPLE && needed > 0; i++) {
        needed -= verdicts[i] != rule_holds(part, &gardens[i]);
    }
    return needed == 0;
}

static rule_node constant(bool holds) {
    return (rule_node){.keyword = AT_LEAST, .extent = 1, .number = holds ? 0 : 17};
}

/* Whether each atom below `parent` changes a tenth of the verdicts by being left out. */
static bool atoms_matter(const parlor_rule *secret, const rule_node *parent,
                         const bool verdicts[SAMPLE]) {
    bool all = true;
    for (const rule_node *node = parent + 1; all && node < after(parent); node = after(node)) {
        parlor_rule without = *secret;
        without.nodes[node - secret->nodes] = constant(parent->keyword == AND);
        all = is_operator(node) ? atoms_matter(secret, node, verdicts)
                                : differs_by(verdicts, without.nodes, 10);
    }
    return all;
}

static bool is_unlike_any_atom(const bool verdicts[SAMPLE]) {
    for (atom each = 0; each < ATOMS; each++) {
        rule_node node = atom_node(each);
        keyword last = is_count(&node) ? EXACTLY : node.keyword;
        for (; node.keyword <= last; node.keyword++) {
            if (!differs_by(verdicts, &node, 5)) {
                return false;
            }
        }
    }
    return true;
}

/* Whether leaving out a thing's place, or one of its several words, changes a twentieth of them. */
static bool words_matter(const parlor_rule *secret, const bool verdicts[SAMPLE]) {
    bool all = true;
    for (size_t i = 0; i < (size_t)2 * secret->nodes[0].extent; i++) {
        for (unsigned word = 0; word <= RULE_WORDS; word++) {
            parlor_rule shorter = *secret;
            thing *side = i % 2 ? &shorter.nodes[i / 2].object : &shorter.nodes[i / 2].subject;
            thing whole = *side;
            *side = thing_of(thing_words(whole), ANYWHERE);
            if (word < RULE_WORDS) {
                *side = (thing)(whole & ~(1U << word));
            }
            all &= *side == whole || !thing_words(*side) || differs_by(verdicts, shorter.nodes, 5);
        }
    }
    return all;
}

START_TEST(secrets_are_fair) {
    draw_sample();
    for (unsigned number = 0; number < DRAWS; number++) {
        parlor_rule *secret = draw(level_at((unsigned)_i), number);
        char *text = parlor_rule_print(secret);
        bool verdicts[SAMPLE];
        unsigned white = 0;
        for (size_t i = 0; i < SAMPLE; i++) {
            white += verdicts[i] = rule_holds(secret->nodes, &gardens[i]);
        }
        ck_assert_msg(abs((int)(100 * white / SAMPLE) - 50) <= 30 + MARGIN, "%s", text);
        ck_assert_msg(words_matter(secret, verdicts), "%s", text);
        if (is_operator(secret->nodes)) {
            ck_assert_msg(atoms_matter(secret, secret->nodes, verdicts), "%s", text);
            ck_assert_msg(is_unlike_any_atom(verdicts), "%s", text);
        }
        free(text);
        parlor_rule_free(secret);
    }
}
END_TEST

/* Such as "and A not A", in prefix order. A lone atom is spelt out as its kind. */
static char *shape_of(const parlor_rule *secret) {
    buffer out = {0};
    for (const rule_node *node = secret->nodes; node < after(secret->nodes); node++) {
        const char *kind = is_relation(node) ? "relation" : node->number ? "count" : "absence";
        buffer_printf(&out, "%s%s%s", node == secret->nodes ? "" : " ",
                      node->negations ? "not " : "",
                      is_operator(node)            ? rule_keyword_name(node->keyword)
                      : is_operator(secret->nodes) ? "A"
                                                   : kind);
    }
    return buffer_take(&out);
}

static const struct {
    const char *shape;
    unsigned percent;
} shapes[PARLOR_RULE_LEVELS][3] = {
    {{"count", 100}},
    {{"relation", 97}, {"absence", 3}},
    {{"not relation", 50}, {"and A A", 50}},
    {{"or A A", 50}, {"and A not A", 50}},
    {{"xor A A", 50}, {"or and A A A", 25}, {"and A or A A", 25}},
};

static bool may_stand_at(unsigned level, const rule_node *node) {
    if (is_count(node)) {
        return node->subject != thing_with(EMPTY) && node->number <= 3;
    }
    bool names_empty = (node->subject | node->object) >> EMPTY;
    return !names_empty || (level == PARLOR_RULE_LEVELS && node->keyword != ADJACENT);
}

START_TEST(each_level_has_its_shapes_in_their_shares) {
    enum { MANY = 500 };
    unsigned counts[COUNT_OF(shapes[0])] = {0};
    for (unsigned number = 0; number < MANY; number++) {
        parlor_rule *secret = draw(level_at((unsigned)_i - 1), number);
        char *shape = shape_of(secret);
        bool known = false;
        for (size_t i = 0; i < COUNT_OF(counts) && shapes[_i - 1][i].shape; i++) {
            bool same = strcmp(shape, shapes[_i - 1][i].shape) == 0;
            counts[i] += same;
            known |= same;
        }
        for (const rule_node *node = secret->nodes; node < after(secret->nodes); node++) {
            known &= may_stand_at((unsigned)_i, node);
        }
        ck_assert_msg(known, "%s", parlor_rule_print(secret));
        free(shape);
        parlor_rule_free(secret);
    }
    for (size_t i = 0; i < COUNT_OF(counts) && shapes[_i - 1][i].shape; i++) {
        ck_assert_uint_gt(counts[i], 0);
        ck_assert_int_le(abs((int)(100 * counts[i] / MANY) - (int)shapes[_i - 1][i].percent), 8);
    }
}
END_TEST

typedef struct census {
    parlor_garden_level level;
    size_t count;
    size_t enough;
} census;

/* For each secret, a hash of its verdicts on the repertoire that its negation would share. */
static uint64_t meanings[200000];
static size_t meaning_count;

static bool note_meaning(void *context, candidate found) {
    census *taken = context;
    if (candidate_is_secret(taken->level, found, SURVEY_TYPICAL_SHEAVES)) {
        uint64_t whites[REPERTOIRE_WORDS];
        candidate_on_repertoire(catalogue_through(LONG_UNIVERSALS), found, whites);
        uint64_t hash = 0;
        for (size_t i = 0; i < REPERTOIRE_WORDS; i++) {
            hash = (hash ^ hash >> 31 ^ whites[i] ^ -(whites[0] & 1)) * 0xD6E8FEB86659FD93;
        }
        meanings[meaning_count++] =
            (hash & ~UINT64_C(15)) | taken->level.number << 1 | (whites[0] & 1);
        taken->count++;
    }
    return taken->count < taken->enough;
}

static int ascending(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

START_TEST(full_levels_have_many_secrets_and_none_of_a_lower_level) {
    static const uint64_t no_gardens[MOST_CONDITIONS];
    static const size_t promised[] = {0, 150, 1000, 5000, 20000, 100000};
    for (unsigned number = 1; number <= PARLOR_RULE_LEVELS; number++) {
        census taken = {{PARLOR_RULEBOOK_FULL, number}, 0, 11000 + promised[number]};
        size_t stride = number < 4 ? 1 : number == 4 ? 3 : 17;
        search_candidates(plan_of(taken.level),
                          (candidate_search){no_gardens, .stride = stride, .visit = note_meaning,
                                             .context = &taken});
    }
    qsort(meanings, meaning_count, sizeof *meanings, ascending);
    size_t distinct[PARLOR_RULE_LEVELS + 1] = {0};
    for (size_t i = 1; i < meaning_count; i++) {
        uint64_t difference = meanings[i] ^ meanings[i - 1];
        distinct[meanings[i] >> 1 & 7] += difference != 0;
        if (difference > 1 && difference < 16) {
            ck_abort_msg("Level %u repeats a secret of a lower one.",
                         (unsigned)(meanings[i] >> 1 & 7));
        }
    }
    for (unsigned number = 1; number <= PARLOR_RULE_LEVELS; number++) {
        ck_assert_uint_ge(distinct[number], promised[number]);
    }
}
END_TEST

START_TEST(there_are_five_levels) {
    parlor_random random = stream_for("secrets", 0);
    parlor_rule *secret;
    ck_assert_int_eq(parlor_rule_draw((parlor_garden_level){.number = 0}, &random, &secret, NULL),
                     PARLOR_BAD_ARGUMENT);
    ck_assert_int_eq(parlor_rule_draw((parlor_garden_level){.number = 6}, &random, &secret, NULL),
                     PARLOR_BAD_ARGUMENT);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, secrets_are_fair, 0, ALL_LEVELS);
    tcase_add_loop_test(tests, each_level_has_its_shapes_in_their_shares, 1,
                        PARLOR_RULE_LEVELS + 1);
    tcase_add_test(tests, full_levels_have_many_secrets_and_none_of_a_lower_level);
    tcase_add_test(tests, there_are_five_levels);
}
