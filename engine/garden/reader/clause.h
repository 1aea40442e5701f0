/* A condition as it was said, before it is known whether it has a meaning, and only one.
 *
 *     there is | at least 1 | large stone | next to | water
 *                  opener      subject      the predicate */
#pragma once

#include "garden/reader/rule_reader.h"

#define A_NUMBER "a whole number from 0 to 99"

/* What stands before the subject. */
typedef enum opener { BARE, ARTICLE, NONE, EACH, COUNTED, NUMERAL } opener;

typedef struct clause {
    const char *start;
    bool there_is;
    opener opens;
    rule_node count; /* the quantity and the subject, as if there were no predicate */

    bool has_predicate;
    bool has_verb; /* "is" or "touches", which a mere description would not have */
    bool is_plural;
    bool is_denied;
    bool names_object; /* "is a stone" or "touches stones", rather than "is black" */
    keyword relation;  /* IS if the predicate goes on describing */
    thing object;
} clause;

bool read_thing(rule_reader *reader, thing *read);
bool read_quantity(rule_reader *reader, clause *said);
bool read_clause(rule_reader *reader, clause *said);

/* Adds a word to a description that began at `start`, unless no square would then fit. */
bool narrow(rule_reader *reader, const char *start, property_set *words, property word);

bool clause_meaning(rule_reader *reader, const clause *said, rule_node *node);

/* Refuses an "and" or an "or" after the clause that may join two things and not two conditions. */
bool clause_stands_alone(rule_reader *reader, const clause *said, rule_node meaning);
