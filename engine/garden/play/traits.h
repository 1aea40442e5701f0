/* What a hint can tell of a rule. A rule's traits are a set of bits, in topics that go from the
 * vague to the particular. None says in which direction a relation goes, or which word stands
 * where. */
#pragma once

#include "common/buffer.h"
#include "garden/rule/rule.h"

typedef enum topic {
    TOPIC_SHAPE,   /* how many conditions, the operators, and whether there is a `not` */
    TOPIC_KINDS,   /* of condition */
    TOPIC_ASPECTS, /* of its words, and whether it has a place */
    TOPIC_WORDS,
    TOPIC_PLACES,
    TOPIC_NUMBERS,
    TOPIC_KEYWORDS,
    TOPICS,
} topic;

typedef uint64_t traits;

/* Those of a rule hold those of each of its conditions, taken alone by this. */
traits traits_of_condition(const rule_node *condition);
traits traits_of_rule(const parlor_rule *rule);

traits traits_on(topic which);

/* Adds a sentence or two. */
void traits_tell(traits known, topic which, buffer *out);
