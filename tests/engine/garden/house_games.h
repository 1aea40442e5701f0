/* Parties for the tests and the benchmark, and rules of the sort that people set for friends. */
#pragma once

#include <parlor/party.h>

/* A party that is waiting, with an opening that the number chooses. The caller frees it. */
parlor_party *party_on(const parlor_rule *secret, parlor_garden_level level, unsigned number,
                       const parlor_student *house, size_t house_count);

/* Makes a move that must be allowed, and has the Master answer it if it is a guess. */
void party_make(parlor_party *party, parlor_party_move move);

/* Makes the move that the party awaits of the house, and gives the nanoseconds of its thought. */
long long let_house_move(parlor_party *party, unsigned number);

typedef struct house_report {
    unsigned games;
    unsigned won;
    unsigned median_rounds; /* a game that was not won counts as one past the limit */
    long long slowest_move; /* in nanoseconds of processor time */
} house_report;

/* A house Student plays alone, at a level with the seeds from 1, or against one of the rules in
 * every `stride`. */
house_report house_at_level(parlor_student student, parlor_garden_level level, unsigned games,
                            unsigned most_rounds);
house_report house_against(parlor_student student, const char *const *rules, size_t stride,
                           unsigned most_rounds);

/* Model-written, with no regard to whether a level deals them. Both end with NULL. */
extern const char *const own_rules_of_one[];
extern const char *const own_rules_of_two[];
