#include "garden/meaning/statement.h"

#include "garden/meaning/clause.h"
#include "garden/meaning/comparison.h"
#include "garden/meaning/existence.h"
#include "garden/phrases/noun.h"

static const claim *mean_statement(reading *read, phrase *said);
static const claim *mean_headed(reading *read, const phrase *said);

/* Where one clause ends and the next begins */

/* The nouns of "a stone" or "there is a stone", to which more could be added; otherwise NULL. */
static phrase *open_contents(reading *read, phrase *clause) {
    clause = is_a(clause, DENIED) ? part(read, clause, 1) : clause;
    phrase *contents =
        is_a(clause, FRAGMENT) || is_a(clause, EXISTENCE) ? part(read, clause, 1) : NULL;
    return contents && is_nouns(contents) && contents->end == clause->end ? contents : NULL;
}

static bool could_join_nouns(const item *next) {
    return next->joiner <= JUST_COMMA && !is_a(next->link, TOKEN_STOP);
}

/* A list of nouns is one clause, so that its nouns can share words. It is never cut in two. */
static bool may_follow(reading *read, const item *before, const item *next) {
    return !is_a(next->said, FRAGMENT) || !could_join_nouns(next) || before->closer ||
           !open_contents(read, next->said) || !open_contents(read, before->said);
}

static noun end_noun(reading *read, phrase *nouns_said, bool is_last, const phrase **opener) {
    list items;
    list_gather(read, nouns_said, NULL, &items);
    const item *end = &items.items[is_last ? items.count - 1 : 0];
    *opener = end->opener;
    return noun_of(read, end->said);
}

/* "Every stone is black or white": the last words are most likely not a clause of their own. */
static void weigh_fragment(reading *read, const item *before, const item *next, phrase *contents) {
    const context *so_far = &read->so_far;
    const phrase *opener;
    noun first = end_noun(read, contents, false, &opener);
    bool is_denied = is_a(next->said, DENIED);
    bool is_slight = first.by.kind <= WHICHEVER && !first.modifier_count && !opener &&
                     (next->looseness == 0 || (is_denied && next->joiner == BUT));
    if (so_far->contents_end == before->said->end && !is_denied && next->looseness == 0) {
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

static void weigh_boundary(reading *read, const item *before, const item *next) {
    phrase *fragment = is_a(next->said, DENIED) ? part(read, next->said, 1) : next->said;
    phrase *contents = is_a(fragment, FRAGMENT) ? open_contents(read, fragment) : NULL;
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

/* Items */

static const claim *mean_numbered(reading *read, const phrase *said) {
    const phrase *heading = said->parts[0];
    phrase *items[MOST_ITEMS];
    unsigned count = 0;
    const phrase *rest = said->parts[1];
    for (; rest && count < MOST_ITEMS; rest = rest->parts[0]) {
        items[count++] = rest->parts[2];
    }
    if (rest || count < 2 || (heading->value & OF_TWO && count > 2)) {
        return nonsense(read, heading, "does not fit the number of items after it");
    }
    keyword joiner = heading->value & ~(unsigned)OF_TWO;
    const claim *whole = claim_constant(joiner == AND);
    while (count > 0 && !read->is_nonsense) {
        whole = claim_joined(&read->all, whole, joiner, mean_statement(read, items[--count]));
    }
    return claim_not_if(&read->all, whole, heading->marks & NEGATIVE);
}

/* With no comma or "then", "if there is a black stone" must not be cut in two. */
static void weigh_consequence(reading *read, const phrase *conditional) {
    list items;
    list_gather(read, conditional->parts[3], may_follow, &items);
    phrase *first = items.items[0].said;
    const phrase *opener;
    if (!conditional->parts[2] && is_a(first, FRAGMENT) &&
        (!open_contents(read, first) ||
         !end_noun(read, open_contents(read, first), false, &opener).has_determiner)) {
        nonsense(read, NULL, NULL);
    }
    for (const item *each = items.items + 1; each < items.items + items.count; each++) {
        strain_if(read, (is_a(each->link, TOKEN_STOP) && !items.items[0].opener) ||
                            is_a(each->said, CONDITIONAL));
    }
}

/* "For every stone there is a plant" may compare their numbers. */
static const claim *one_for_each(reading *read, const phrase *said, const claim *first,
                                 const claim *plain) {
    const claim *second = read->so_far.topic;
    guess_if(read, true, said->parts[0]);
    unsigned way = first && second && !read->is_nonsense ? choose(read, 3) : 2;
    return way == 2 ? plain : compare_counts(read, first, way ? SAME : LESS | SAME, second);
}

/* `otherwise` may be NULL. */
static const claim *mean_conditional(reading *read, const phrase *said, phrase *otherwise) {
    claims *all = &read->all;
    context outer = read->so_far;
    weigh_consequence(read, said);
    read->so_far.in_condition = true;
    const claim *condition =
        claim_not_if(all, mean_statement(read, said->parts[1]), said->parts[0]->marks & NEGATIVE);
    read->so_far.in_condition = outer.in_condition;
    read->so_far.in_consequence = true;
    read->so_far.referent = said->parts[0]->marks & NEGATIVE ? NULL : read->so_far.referent;
    const claim *first = read->so_far.topic;
    read->so_far.was_referred_to = false;
    const claim *whole =
        claim_or(all, claim_not(all, condition), mean_statement(read, said->parts[3]));
    if (said->parts[0]->marks & FOR_EACH && !read->so_far.was_referred_to) {
        whole = one_for_each(read, said, first, whole);
    }
    read->so_far.in_consequence = outer.in_consequence;
    read->so_far.referent = NULL;
    return otherwise
               ? claim_and(all, whole, claim_or(all, condition, mean_statement(read, otherwise)))
               : whole;
}

static void mean_item(reading *read, phrase *said, list *parts) {
    bool is_denied = false;
    for (; is_a(said, DENIED); said = part(read, said, 1)) {
        is_denied = !is_denied;
    }
    const claim *meaning;
    switch (said->kind) {
    case BRACKETED:
        meaning = mean_statement(read, said->parts[1]);
        is_denied ^= is_a(said->parts[0], TOKEN_UNTRUE);
        read->so_far.referent = NULL;
        break;
    case NUMBERED:
        meaning = mean_numbered(read, said);
        break;
    case HEADED:
        meaning = mean_headed(read, said);
        break;
    case CONDITIONAL:
        meaning = mean_conditional(read, said, NULL);
        break;
    case WITH_OTHERWISE:
        meaning = mean_conditional(read, part(read, said, 0), said->parts[1]);
        break;
    case PAIRED:
        meaning = nonsense(read, said->parts[0], "needs brackets, to show what it joins");
        break;
    default:
        mean_clause(read, said, is_denied, parts);
        for (unsigned i = 0; i < parts->count && !read->fault && !read->is_nonsense; i++) {
            read->fault = parts->items[i].meaning->kind == CLAIM_UNSAYABLE ? said : NULL;
        }
        return;
    }
    *parts = (list){1, {{said, claim_not_if(&read->all, meaning, is_denied)}}};
}

/* Statements */

static void add_item(reading *read, const item *next, list *whole) {
    list parts;
    context *so_far = &read->so_far;
    bool was_in_condition = so_far->in_condition;
    bool was_in_consequence = so_far->in_consequence;
    so_far->in_consequence |= is_a(next->link, TOKEN_CONNECTIVE) && next->joiner == ONLY_IF_SECOND;
    if (next->link && next->joiner != AND && next->joiner != BUT &&
        so_far->in_consequence == was_in_consequence) {
        so_far->referent = NULL;
    }
    guess_if(read, is_a(next->link, TOKEN_WITH), next->link);
    so_far->in_condition |= next->link && next->joiner == IF_SECOND;
    mean_item(read, next->said, &parts);
    so_far->in_condition = was_in_condition;
    so_far->in_consequence = was_in_consequence;
    if (read->is_nonsense ||
        (next->opener && is_a(next->said, FRAGMENT) && open_contents(read, next->said))) {
        nonsense(read, NULL, NULL); /* its nouns can take the opener themselves */
        return;
    }
    bool is_closed = (next->opener && (parts.items[0].opener || next->opener->marks & NEGATIVE)) ||
                     (next->link && next->joiner >= NOR && next->joiner != JUST_COMMA);
    if (is_closed && parts.count > 1 && !next->closer) {
        bool is_without = next->link && next->joiner == ALONG_WITH && next->link->marks & NEGATIVE;
        const claim *joined = is_without ? claim_not(&read->all, list_deny(read, &parts, false))
                                         : list_join(read, &parts);
        parts = (list){1, {{next->said, joined}}};
    }
    item *first = &parts.items[0];
    first->is_sentence = is_a(next->said, EXISTENCE) || is_a(next->said, CLAUSE);
    first->is_allowed = next->said->marks & ALLOWED;
    first->link = next->link;
    first->joiner = next->joiner;
    first->looseness = next->looseness;
    first->opener = next->opener ? next->opener : first->opener;
    parts.items[parts.count - 1].closer = next->closer;
    for (unsigned i = 0; i < parts.count; i++) {
        list_add(read, whole, parts.items[i]);
    }
}

static void mean_items(reading *read, phrase *said, list *whole) {
    if (!reading_enter(read, said)) {
        return;
    }
    list items;
    list_gather(read, said, may_follow, &items);
    for (unsigned i = 0; i < items.count && !read->is_nonsense; i++) {
        if (i > 0) {
            weigh_boundary(read, &items.items[i - 1], &items.items[i]);
        }
        item *next = i + 1 < items.count ? &items.items[i + 1] : NULL;
        unsigned marks = items.items[i].said->marks;
        read->so_far.only_is_for_if = marks & SOLE && next && next->joiner == IF_SECOND &&
                                      !(next->link->marks & NEGATIVE) &&
                                      (marks & HELPED || choose(read, 2) == 0);
        if (next && read->so_far.only_is_for_if) {
            next->joiner = ONLY_IF_SECOND;
        }
        add_item(read, &items.items[i], whole);
    }
    reading_leave(read);
}

static const claim *mean_statement(reading *read, phrase *said) {
    list whole = {0};
    mean_items(read, said, &whole);
    if (read->depth == 0) {
        list_weigh_either(read, &whole);
    }
    return list_join(read, &whole);
}

/* The heading says how the items are joined, whatever stands between them. */
static const claim *mean_headed(reading *read, const phrase *said) {
    const phrase *heading = said->parts[0];
    list whole = {0};
    mean_items(read, said->parts[1], &whole);
    if (whole.count < 2 || (heading->value & OF_TWO && whole.count > 2)) {
        return nonsense(read, heading, "does not fit the number of items after it");
    }
    for (unsigned i = 1; i < whole.count; i++) {
        whole.items[i].joiner = heading->value & ~(unsigned)OF_TWO;
    }
    return claim_not_if(&read->all, list_join(read, &whole), heading->marks & NEGATIVE);
}

const claim *mean_text(reading *read, phrase *said) {
    bool is_denied = false;
    bool has_verdict = false;
    for (said = pick(read, said); is_a(said, FRAMED); said = part(read, said, 1)) {
        const phrase *frame = said->parts[0];
        if (is_a(frame, VERB)) { /* "it must be black" is said of a piece, not of a garden */
            strain_if(read, frame->marks & FIRM);
            frame = frame->parts[0];
        }
        if (is_a(frame, TOKEN_ADJECTIVE) && frame->value != WHITE && frame->value != BLACK) {
            return nonsense(read, NULL, NULL);
        }
        is_denied ^=
            is_a(frame, TOKEN_ADJECTIVE) ? frame->value == BLACK : (frame->marks & NEGATIVE) != 0;
        has_verdict |= !is_a(frame, TOKEN_OPENING);
        read->is_masters |= (frame->marks & MASTERS) != 0;
    }
    if (is_a(said, HALF_SAID)) {
        strain_if(read, !has_verdict);
        is_denied ^= (said->parts[0]->marks & NEGATIVE) != 0;
        said = said->parts[1];
    }
    return claim_not_if(&read->all, mean_statement(read, said), is_denied);
}
