/* Saying in a rule's conditions how many squares pass a test, where that can be said at all. */
#pragma once

#include "garden/logic/amount.h"
#include "garden/logic/claim.h"

/* Reasons for claim_unsayable() that several files give. */
#define TWO_RELATIONS "A rule can put a thing in only one relation at a time."
#define OF_EACH_PLACE "A rule cannot say this of each place."

const claim *some_square(claims *all, const claim *test);
const claim *every_square(claims *all, const claim *subject, const claim *test);
const claim *count_squares(claims *all, const amount *many, const claim *test);

/* That some `first` is ABOVE a `second` in one column, or LEFT_OF it in one row. */
const claim *some_in_line(claims *all, const claim *first, keyword order, const claim *second);

/* `comparison` is MORE or AS_MANY. */
const claim *compare_squares(claims *all, const claim *left, keyword comparison,
                             const claim *right);

/* That so many of some claims hold. */
const claim *count_claims(claims *all, const amount *many, const claim *const *parts,
                          unsigned count);

/* Whether no square could pass, whatever lay round it. */
bool test_is_impossible(const claim *test);
