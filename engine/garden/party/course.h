/* The course of a party: seats, turns and pebbles. It is a plain value, so a move can be tried on a
 * copy. Of the table it knows nothing. */
#pragma once

#include <parlor/party.h>

typedef struct course {
    parlor_party_standing standing;
    struct kept_back {
        bool predicts_white;
        unsigned missed_clocks;  /* in a row, with no move between */
    } seats[PARLOR_PARTY_SEATS]; /* in step with the standing's */
} course;

void course_begin(course *run, const parlor_student *house, size_t house_count);

parlor_status course_allow(const course *run, const parlor_party_move *move, parlor_error *error);

/* Takes a move that is allowed. */
parlor_party_outcome course_advance(course *run, const parlor_rule *secret,
                                    const parlor_party_move *move);

/* Whether a seat that is present has let a clock run out since its last move. */
bool course_has_missed(const course *run, int seat);
