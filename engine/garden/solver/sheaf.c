#include "garden/solver/sheaf.h"

enum { COUNT_BITS = 5 };

/* A number for each garden, in binary. */
typedef struct tallies {
    verdicts bits[COUNT_BITS];
} tallies;

void sheaf_transpose(garden_sheaf *sheaf) {
    for (unsigned i = 0; i < SHEAF_GARDENS; i++) {
        board garden = board_of(&sheaf->gardens[i]);
        for (property word = 0; word < RULE_WORDS; word++) {
            for (unsigned rest = garden.with[word]; rest; rest &= rest - 1) {
                sheaf->with[word][__builtin_ctz(rest)].words[i / 64] |= UINT64_C(1) << i % 64;
            }
        }
    }
}

/* bits_in(), but adding up bytes until the end, which needs no multiplication. */
unsigned verdicts_count(const verdicts *sheaf) {
    uint64_t bytes = 0;
    for (unsigned i = 0; i < SHEAF_WORDS; i++) {
        uint64_t bits = sheaf->words[i];
        bits -= bits >> 1 & 0x5555555555555555;
        bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
        bytes += (bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F;
    }
    uint64_t pairs = (bytes & 0x00FF00FF00FF00FF) + (bytes >> 8 & 0x00FF00FF00FF00FF);
    return (unsigned)(pairs * 0x0001000100010001 >> 48);
}

/* For each square of a thing's place, the gardens that have the thing there. */
typedef struct members {
    const verdicts *on;
    verdicts made[PARLOR_GARDEN_SQUARES]; /* unless the sheaf has them already */
} members;

static void find_members(const garden_sheaf *sheaf, thing wanted, members *found) {
    property_set words = thing_words(wanted);
    if (bits_in(words) == 1) {
        found->on = sheaf->with[first_word(words)];
        return;
    }
    found->on = found->made;
    for (unsigned square = 0; square < PARLOR_GARDEN_SQUARES; square++) {
        verdicts all = verdicts_negated_if((verdicts){0}, true);
        for (property_set rest = words; rest; rest &= rest - 1) {
            verdicts_join(&all, AND, &sheaf->with[first_word(rest)][square]);
        }
        found->made[square] = all;
    }
}

static verdicts any_among(const members *things, unsigned squares) {
    verdicts any = {0};
    for (; squares; squares &= squares - 1) {
        verdicts_join(&any, OR, &things->on[__builtin_ctz(squares)]);
    }
    return any;
}

static verdicts judge_relation(const garden_sheaf *sheaf, const rule_node *node) {
    members subjects;
    members objects;
    find_members(sheaf, node->subject, &subjects);
    find_members(sheaf, node->object, &objects);
    relation_case cases[PARLOR_GARDEN_SQUARES];
    verdicts witnessed = {0}; /* for `every`, by an exception */
    for (unsigned i = 0, count = relation_cases(node, cases); i < count; i++) {
        verdicts both = verdicts_negated_if(any_among(&objects, cases[i].to), node->every);
        verdicts subject = any_among(&subjects, cases[i].from);
        verdicts_join(&both, AND, &subject);
        verdicts_join(&witnessed, OR, &both);
    }
    return verdicts_negated_if(witnessed, node->every);
}

static tallies tally(const garden_sheaf *sheaf, thing counted) {
    members things;
    find_members(sheaf, counted, &things);
    tallies sum = {0};
    unsigned most = 0;
    for (unsigned rest = place_squares(thing_place(counted)); rest; rest &= rest - 1) {
        verdicts carry = things.on[__builtin_ctz(rest)];
        most++;
        for (unsigned bit = 0; most >> bit; bit++) {
            verdicts before = sum.bits[bit];
            verdicts_join(&sum.bits[bit], XOR, &carry);
            verdicts_join(&carry, AND, &before);
        }
    }
    return sum;
}

static tallies constant(unsigned number) {
    enum { LARGEST = (1 << COUNT_BITS) - 1 };
    tallies same;
    for (unsigned bit = 0; bit < COUNT_BITS; bit++) {
        bool set = (number < LARGEST ? number : LARGEST) >> bit & 1;
        same.bits[bit] = verdicts_negated_if((verdicts){0}, set);
    }
    return same;
}

static verdicts judge_numbers(const garden_sheaf *sheaf, const rule_node *node) {
    tallies a = tally(sheaf, node->subject);
    if (is_parity(node)) {
        return verdicts_negated_if(a.bits[0], node->keyword == EVEN);
    }
    tallies b = is_count(node) ? constant(node->number) : tally(sheaf, node->object);
    verdicts more = {0};
    verdicts fewer = {0};
    for (unsigned bit = 0; bit < COUNT_BITS; bit++) { /* a higher bit overrules those below */
        for (unsigned i = 0; i < SHEAF_WORDS; i++) {
            uint64_t differs = a.bits[bit].words[i] ^ b.bits[bit].words[i];
            more.words[i] = (more.words[i] & ~differs) | (a.bits[bit].words[i] & differs);
            fewer.words[i] = (fewer.words[i] & ~differs) | (b.bits[bit].words[i] & differs);
        }
    }
    if (node->keyword == EXACTLY || node->keyword == AS_MANY) {
        verdicts_join(&more, OR, &fewer);
    }
    return verdicts_negated_if(node->keyword == AT_LEAST ? fewer : more, node->keyword != MORE);
}

verdicts sheaf_judge(const garden_sheaf *sheaf, const rule_node *condition) {
    verdicts plain =
        is_relation(condition) ? judge_relation(sheaf, condition) : judge_numbers(sheaf, condition);
    return verdicts_negated_if(plain, condition->negations & 1);
}
