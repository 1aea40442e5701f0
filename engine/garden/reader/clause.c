/* Which condition a clause means. What people would read in two ways is refused, with both. */
#include "garden/reader/clause.h"

#define A_RELATION "a relation: leftof, rightof, above, below, adjacent, samerow or samecolumn"

static bool is_at_least_one(const clause *said) {
    return said->count.keyword == AT_LEAST && said->count.number == 1 && !said->count.negations;
}

/* The squares that are both the subject and what the predicate says. */
static bool described_further(rule_reader *reader, const clause *said, thing *both) {
    property_set words = thing_words(said->count.subject);
    for (property_set more = thing_words(said->object); more; more &= more - 1) {
        if (!narrow(reader, said->start, &words, first_word(more))) {
            return false;
        }
    }
    place first = thing_place(said->count.subject);
    place second = thing_place(said->object);
    if (first && second && first != second) {
        refuse_span(reader, said->start, reader->last_end,
                    "A thing has one place, and this names both %s and %s.", place_name(first),
                    place_name(second));
        return false;
    }
    *both = thing_of(words, first ? first : second);
    return true;
}

static rule_node relation_of(const clause *said, bool every) {
    rule_node node = relating(said->count.subject, said->relation, said->object);
    node.every = every;
    return node;
}

static bool two_ways(rule_reader *reader, const clause *said, rule_node first, rule_node second) {
    refuse_readings(reader, said->start, &first, &second);
    return false;
}

static bool refuse_clause(rule_reader *reader, const clause *said, const char *reason) {
    refuse_span(reader, said->start, reader->last_end, "%s", reason);
    return false;
}

/* "All stones are not black", "a plant does not touch water": is it none of them, or not all? */
static bool refuse_denial(rule_reader *reader, const clause *said) {
    bool both_at_once =
        said->relation == IS && thing_words(said->object) && thing_place(said->object);
    if ((said->opens != EACH && !is_at_least_one(said)) || both_at_once) {
        return refuse_clause(reader, said,
                             "No rule counts the things that are not so. Say what they are.");
    }
    rule_node none =
        said->relation == IS ? counting(AT_MOST, 0, 0) : negated(relation_of(said, false));
    return (said->relation != IS || described_further(reader, said, &none.subject)) &&
           two_ways(reader, said, none, negated(relation_of(said, true)));
}

static bool mean_relation(rule_reader *reader, const clause *said, rule_node *node) {
    *node = relation_of(said, said->opens == EACH);
    node->negations = said->opens == NONE;
    return said->opens == NONE || is_at_least_one(said) ||
           refuse_clause(reader, said,
                         "No rule counts the things that stand in a relation. Open it with \"a\", "
                         "\"no\" or \"every\".");
}

static bool mean_description(rule_reader *reader, const clause *said, rule_node *node) {
    bool could_be_every = said->opens == EACH || (said->opens == BARE && !said->there_is);
    if (could_be_every && thing_words(said->object) && thing_place(said->object)) {
        return refuse_clause(reader, said,
                             "After \"every\", a thing is either of some description or in some "
                             "place. Write a condition for each.");
    }
    *node = said->opens == EACH ? relation_of(said, true) : said->count;
    return said->opens == EACH ||
           (described_further(reader, said, &node->subject) &&
            (!could_be_every || two_ways(reader, said, *node, relation_of(said, true))));
}

bool clause_meaning(rule_reader *reader, const clause *said, rule_node *node) {
    if (said->is_denied) {
        return refuse_denial(reader, said);
    }
    if (said->has_predicate && said->relation != IS) {
        return mean_relation(reader, said, node);
    }
    *node = said->count;
    if (said->has_predicate && !mean_description(reader, said, node)) {
        return false;
    }
    if (said->opens == NUMERAL) {
        return two_ways(reader, said, *node, counting(AT_LEAST, node->number, node->subject));
    }
    return said->has_predicate ||
           (said->opens != EACH && (said->opens != BARE || said->there_is)) ||
           expected(reader, said->opens == EACH ? "\"is\", or " A_RELATION
                                                : A_RELATION "; or a count before the description, "
                                                             "as in \"at least 1 stone\"");
}

/* Joining two clauses */

/* The rules that two joined clauses could be. Each is an operator and its two operands. */
typedef struct readings {
    rule_node together[3]; /* if they share a part */
    rule_node apart[3];
} readings;

/* "A stone or a plant touches water": does the stone touch it too? The canonical form has neither
 * an article nor a verb, and so always means two conditions. */
static bool may_share_predicate(const clause *first, bool is_or, const clause *second) {
    if (first->has_predicate || !second->has_predicate || (first->there_is && second->has_verb)) {
        return false;
    }
    if (first->opens == NONE) {
        return second->opens == NONE || (second->opens == BARE && is_or);
    }
    if (first->opens == ARTICLE || first->opens == BARE) {
        return second->opens == ARTICLE || second->opens == BARE;
    }
    return is_or && second->opens == BARE && second->has_verb &&
           (is_at_least_one(first) || second->is_plural);
}

static bool read_shared_predicate(rule_reader *reader, const clause *first, clause second,
                                  readings *both) {
    clause shared = second;
    shared.opens = first->opens;
    shared.count = first->count;
    second.there_is = shared.there_is = true;
    if (!clause_meaning(reader, &second, &both->apart[2]) ||
        !clause_meaning(reader, &shared, &both->together[1])) {
        return false;
    }
    shared.count.subject = second.count.subject;
    return clause_meaning(reader, &shared, &both->together[2]);
}

/* "No water or plants", "a plant touches a stone or a Buddha": does the first go on? */
static bool may_continue(const clause *first, const clause *second) {
    if (second->has_predicate) {
        return false;
    }
    return second->opens == BARE ? first->has_predicate || first->opens == NONE
                                 : second->opens == ARTICLE && first->names_object;
}

static bool read_continued(rule_reader *reader, clause first, const clause *second,
                           readings *both) {
    if (first.opens == EACH && both->apart[0].keyword == OR) {
        return refuse_clause(reader, &first,
                             "After \"every\", no rule offers a choice of two things. If two "
                             "conditions are meant, begin the second with \"there is\".");
    }
    *(first.has_predicate ? &first.object : &first.count.subject) = second->count.subject;
    both->apart[2] = second->count;
    return clause_meaning(reader, &first, &both->together[2]);
}

bool clause_stands_alone(rule_reader *reader, const clause *said, rule_node meaning) {
    unsigned joiner = reader->token.value;
    if (!(stands_at(reader, TOKEN_OPERATOR) || stands_at(reader, TOKEN_NOR)) || joiner == XOR) {
        return true;
    }
    rule_reader ahead = *reader;
    ahead.error = NULL;
    advance(&ahead);
    clause next = {.start = said->start};
    bool may_lean = stands_at(&ahead, TOKEN_WORD) || stands_at(&ahead, TOKEN_SOME) ||
                    stands_at(&ahead, TOKEN_NO);
    if (!may_lean || !read_clause(&ahead, &next) || next.is_denied) {
        return true;
    }
    bool shares = may_share_predicate(said, joiner == OR, &next);
    if (!shares && !may_continue(said, &next)) {
        return true;
    }
    bool denies_both = said->opens == NONE && next.opens != NONE; /* "no A or B" */
    readings both = {
        {{.keyword = (uint8_t)(denies_both ? AND : joiner), .extent = 3}, meaning},
        {{.keyword = (uint8_t)joiner, .extent = 3}, meaning},
    };
    reader->last_end = ahead.last_end;
    if (shares ? read_shared_predicate(reader, said, next, &both)
               : read_continued(reader, *said, &next, &both)) {
        refuse_readings(reader, said->start, both.together, both.apart);
    }
    return false;
}
