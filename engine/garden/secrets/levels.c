/* The shapes of each level. A change here changes what seeds deal, and perhaps the level's par. */
#include "garden/secrets/catalogue.h"

// clang-format off
#define ONLY(family) {family, family}
#define ALONE(family) {JUST_A, {ONLY(family)}}

#define CLASSIC {CLASSIC_COUNTS, CLASSIC_DENIALS}
#define USUAL {CLASSIC_COUNTS, CLASSIC_RELATIONS}
#define EXPERT {CLASSIC_COUNTS, CLASSIC_RELATIONS_TO_EMPTY}

#define SHORT {PLAIN_COUNTS, PARITIES}
#define TWO_WORDS {DESCRIBED_COUNTS, DENIALS}
#define UNDENIED {DESCRIBED_COUNTS, UNIVERSALS}
#define COUNTS {DESCRIBED_COUNTS, PLACED_COUNTS}
#define NO_COUNTS {COMPARISONS, DENIALS}

static const level_plan plans[][PARLOR_RULE_LEVELS] = {
    [PARLOR_RULEBOOK_CLASSIC] = {
        {7, {CLASSIC_COUNTS, CLASSIC_ABSENCES}, 1, {ALONE(CLASSIC_COUNTS)}},
        {7, USUAL, 2, {ALONE(CLASSIC_ABSENCES), ALONE(CLASSIC_RELATIONS)}},
        {12, CLASSIC, 2, {ALONE(CLASSIC_DENIALS), {A_AND_B, {USUAL, USUAL}}}},
        {14, CLASSIC, 2, {{A_OR_B, {USUAL, USUAL}}, {A_AND_B, {USUAL, ONLY(CLASSIC_DENIALS)}}}},
        {22, CLASSIC, 3, {{A_XOR_B, {EXPERT, EXPERT}},
                          {A_AND_B_OR_C, {EXPERT, EXPERT, EXPERT}},
                          {A_OR_B_AND_C, {EXPERT, EXPERT, EXPERT}}}},
    },
    [PARLOR_RULEBOOK_FULL] = {
        {8, {PLAIN_COUNTS, PLACED_COUNTS}, 3,
         {ALONE(PLAIN_COUNTS), ALONE(DESCRIBED_COUNTS), ALONE(PLACED_COUNTS)}},
        {9, SHORT, 5,
         {ALONE(COMPARISONS), ALONE(RELATIONS), ALONE(UNIVERSALS), ALONE(DENIALS), ALONE(PARITIES)}},
        {11, {PLAIN_COUNTS, LONG_UNIVERSALS}, 4,
         {ALONE(LONG_COUNTS), ALONE(LONG_COMPARISONS), ALONE(LONG_RELATIONS), ALONE(LONG_UNIVERSALS)}},
        {15, SHORT, 4, {{A_AND_B, {ONLY(PLAIN_COUNTS), COUNTS}},
                        {A_OR_B, {ONLY(PLAIN_COUNTS), COUNTS}},
                        {A_AND_B, {ONLY(PLAIN_COUNTS), NO_COUNTS}},
                        {A_OR_B, {ONLY(PLAIN_COUNTS), NO_COUNTS}}}},
        {19, SHORT, 3, {{A_AND_B, {TWO_WORDS, TWO_WORDS}},
                        {A_OR_B, {TWO_WORDS, TWO_WORDS}},
                        {A_XOR_B, {UNDENIED, UNDENIED}}}},
    },
};

static const char *const shapes_in_english[][PARLOR_RULE_LEVELS] = {
    [PARLOR_RULEBOOK_CLASSIC] = {
        "One count, from 1 to 3, of one size, colour or type, or of water.",
        "One thing touches another, or is above it or left of it; or else there is none of something.",
        "One thing is never next to, above or left of another; or else two counts or relations both hold.",
        "At least one of two counts or relations holds; or else one holds, and some relation does not.",
        "Exactly one of two conditions holds; or else there are three, joined by an \"and\" and an \"or\".",
    },
    [PARLOR_RULEBOOK_FULL] = {
        "One count, of a thing with one word, two words, or a word and a place.",
        "One condition of two words at most: more of this than that, odd or even, or where some, none or all of one thing lie from another.",
        "One count, comparison or relation, with three words and places in all.",
        "A count of one word, joined by \"and\" or \"or\" to a second condition of two words or places.",
        "Two conditions of two words or places each. Both hold, or at least one, or exactly one.",
    },
};
// clang-format on

const level_plan *plan_of(parlor_garden_level level) {
    bool exists = level.rulebook <= PARLOR_RULEBOOK_FULL && level.number - 1 < PARLOR_RULE_LEVELS;
    return exists ? &plans[level.rulebook][level.number - 1] : NULL;
}

const char *parlor_garden_shapes(parlor_garden_level level) {
    return plan_of(level) ? shapes_in_english[level.rulebook][level.number - 1] : NULL;
}

unsigned parlor_garden_par(parlor_garden_level level) {
    const level_plan *plan = plan_of(level);
    return plan ? plan->par : 0;
}
