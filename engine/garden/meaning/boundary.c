#include "garden/meaning/boundary.h"

#include "garden/meaning/existence.h"
#include "garden/phrases/noun.h"
#include "garden/reader/parse.h"

phrase *open_contents(reading *read, phrase *clause) {
    clause = is_a(clause, DENIED) ? part(read, clause, 1) : clause;
    phrase *contents =
        is_a(clause, FRAGMENT) || is_a(clause, EXISTENCE) ? part(read, clause, 1) : NULL;
    return contents && is_nouns(contents) && contents->end == clause->end ? contents : NULL;
}

static bool could_join_nouns(const item *next) {
    return next->joiner <= JUST_COMMA && !is_a(next->link, TOKEN_STOP);
}

static noun end_noun(reading *read, phrase *nouns_said, bool is_last, const phrase **opener) {
    list items;
    list_gather(read, nouns_said, NULL, &items);
    const item *end = &items.items[is_last ? items.count - 1 : 0];
    *opener = end->opener;
    return noun_of(read, end->said);
}

/* After "the top row has no water", "and no stones on the edge" need not be about that row. */
static bool may_leave_place(reading *read, const item *before, const item *next) {
    const phrase *opener;
    phrase *contents = open_contents(read, next->said);
    return is_a(before->said, EXISTENCE) && before->said->parts[2] &&
           (next->joiner == BUT || (next->joiner == JUST_COMMA && !is_a(contents, LIST)) ||
            end_noun(read, contents, false, &opener).modifier_count);
}

bool may_follow(reading *read, const item *before, const item *next) {
    return !is_a(next->said, FRAGMENT) || !could_join_nouns(next) || before->closer ||
           !open_contents(read, next->said) || !open_contents(read, before->said) ||
           may_leave_place(read, before, next);
}

/* "Every stone is black or white": the last words are most likely not a clause of their own. */
static void weigh_fragment(reading *read, const item *before, const item *next, phrase *contents) {
    const context *so_far = &read->so_far;
    const phrase *opener;
    noun first = end_noun(read, contents, false, &opener);
    bool is_denied = is_a(next->said, DENIED);
    bool is_slight = first.by.kind <= WHICHEVER && !first.modifier_count && !opener &&
                     (next->looseness == 0 || (is_denied && next->joiner == BUT));
    if (so_far->contents_end == before->said->end && !is_denied && next->looseness == 0 &&
        !may_leave_place(read, before, next)) {
        nonsense(read, NULL, NULL);                        /* it went on the end of an "if" */
    } else if (so_far->amounts_end == before->said->end) { /* the number is 1 or 3 */
        strain_if(read, first.words.is_elided && !first.modifier_count);
    } else if (is_slight && so_far->objects_end == before->said->end) {
        read->doubt++;
        strain_if(read, is_denied || (next->joiner == AND
                                          ? so_far->was_every
                                          : so_far->was_general || !(first.has_determiner ||
                                                                     first.words.marks & MASS)));
    } else if (is_slight && so_far->complements_end == before->said->end) {
        read->doubt++;
        strain_if(read, next->joiner != AND || !first.words.has_head || is_denied);
    }
}

/* The nouns with which a clause begins, if a verb follows them; otherwise NULL. */
static phrase *leading_nouns(reading *read, const phrase *clause) {
    bool is_present = is_a(clause, EXISTENCE) && is_a(verb_itself(clause->parts[0]), TOKEN_PRESENT);
    phrase *first = is_present || is_a(clause, CLAUSE) || is_a(clause, TALLY_IS)
                        ? part(read, clause, is_present)
                        : NULL;
    first = first && is_a(first, TALLY) ? part(read, first, 1) : first;
    return first && is_nouns(first) && first->start == clause->start ? first : NULL;
}

/* "No stones or plants touch water": the first words are most likely part of the subject. */
static void weigh_subject(reading *read, phrase *contents, const item *next) {
    const phrase *opener;
    noun first = end_noun(read, leading_nouns(read, next->said), false, &opener);
    noun last = end_noun(read, contents, true, &opener);
    read->doubt++;
    strain_if(read,
              next->looseness == 0 && !last.modifier_count &&
                  (opener || (!last.words.has_head && first.words.aspects) || next->joiner == NOR ||
                   (!first.has_determiner &&
                    (next->joiner == OR || !last.has_determiner || (last.by.kind == EACH) ||
                     !(first.words.marks & (PLURAL | MASS))))));
}

void weigh_boundary(reading *read, const item *before, const item *next) {
    phrase *fragment = is_a(next->said, DENIED) ? part(read, next->said, 1) : next->said;
    phrase *contents = is_a(fragment, FRAGMENT) ? open_contents(read, fragment) : NULL;
    /* "Stones are black needs a plant" may be two sentences with no stop. */
    guess_if(read, is_a(next->link, TOKEN_NEED) && !is_a(before->said, FRAGMENT), next->link);
    if (!could_join_nouns(next) || before->closer) {
        return;
    }
    if (contents) {
        weigh_fragment(read, before, next, contents);
    } else if (is_a(before->said, FRAGMENT) && open_contents(read, before->said) &&
               leading_nouns(read, next->said)) {
        weigh_subject(read, open_contents(read, before->said), next);
    }
    if (is_a(before->said, FRAGMENT) && is_a(next->link, TOKEN_PLUS)) {
        strain_if(read, is_a(next->said, TALLY_IS) || is_a(next->said, COMPARISON));
    }
}

/* Whether a phrase begins with a word that would go on from the one before, as in "a big rock". */
static bool cuts_description(const phrase *said) {
    const phrase *first = said->parse->tokens + 1; /* "if" comes before it */
    while (first->start < said->start) {
        first++;
    }
    int before = first[-1].kind;
    bool leads_on = before == TOKEN_ADJECTIVE || before == TOKEN_A || before == TOKEN_ANY ||
                    before == TOKEN_NO || before == TOKEN_NUMBER || before == TOKEN_ONE;
    return leads_on && (is_a(first, TOKEN_NOUN) || is_a(first, TOKEN_ADJECTIVE));
}

void weigh_consequence(reading *read, const phrase *conditional) {
    list items;
    list_gather(read, conditional->parts[3], may_follow, &items);
    phrase *first = items.items[0].said;
    const phrase *opener;
    if (!conditional->parts[2] && is_a(first, FRAGMENT) &&
        (!open_contents(read, first) ||
         !end_noun(read, open_contents(read, first), false, &opener).has_determiner)) {
        nonsense(read, NULL, NULL);
    }
    const phrase *then = conditional->parts[2];
    strain_if(read, !then && cuts_description(conditional->parts[3]));
    /* Bare nouns may as well end the condition: "if there is a stone, a plant and water". */
    guess_if(read, !then && (is_a(first, FRAGMENT) || is_a(part(read, conditional, 1), FRAGMENT)),
             conditional);
    strain_if(read, is_a(then, TOKEN_COMMA) && is_a(first, FRAGMENT));
    for (const item *each = items.items + 1; each < items.items + items.count; each++) {
        strain_if(read, (is_a(each->link, TOKEN_STOP) && !items.items[0].opener) ||
                            is_a(each->said, CONDITIONAL));
    }
}
