#include "garden/meaning/statement.h"

#include <string.h>

#include "garden/meaning/boundary.h"
#include "garden/meaning/clause.h"
#include "garden/meaning/comparison.h"
#include "garden/meaning/existence.h"

static const claim *mean_statement(reading *read, phrase *said);
static const claim *mean_headed(reading *read, const phrase *said);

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
        /* After "if", "a" and "any" mean some, but beside "must" or "never" they mean all. */
        guess_if(read, read->so_far.in_condition && said->marks & FIRM, said);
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
    first->is_allowed = next->said->marks & ALLOWED;
    first->link = next->link;
    first->joiner = next->joiner;
    first->looseness = next->looseness;
    first->opener = next->opener ? next->opener : first->opener;
    parts.items[parts.count - 1].closer = next->closer;
    for (unsigned i = 0; i < parts.count; i++) {
        /* Nobody says what is so of every garden, or of none: some word was taken amiss. */
        guess_if(read, parts.items[i].meaning->kind <= CLAIM_FALSE, next->said);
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
        if (is_a(frame, TOKEN_OPENING) && frame->marks & NEGATIVE) {
            phrase *rest = part(read, said, 1); /* "she dislikes" may deny its first part alone */
            guess_if(read, is_a(rest, LIST) || is_a(open_contents(read, rest), LIST), said);
        }
        has_verdict |= !is_a(frame, TOKEN_OPENING);
        read->is_masters |= (frame->marks & MASTERS) != 0;
    }
    if (is_a(said, HALF_SAID)) {
        /* After a comma, what follows is far more likely to be the rest of the "if". */
        strain_if(read,
                  !has_verdict && memchr(said->start, ',', (size_t)(said->end - said->start)));
        guess_if(read, !has_verdict, said);
        is_denied ^= (said->parts[0]->marks & NEGATIVE) != 0;
        said = said->parts[1];
    }
    return claim_not_if(&read->all, mean_statement(read, said), is_denied);
}
