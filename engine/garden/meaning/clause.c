#include "garden/meaning/clause.h"

#include "garden/logic/wording.h"
#include "garden/meaning/comparison.h"
#include "garden/meaning/existence.h"
#include "garden/meaning/filling.h"
#include "garden/meaning/group.h"
#include "garden/meaning/scope.h"
#include "garden/phrases/predicate.h"
#include "garden/phrases/relation.h"

static void weigh_subjects(reading *read, const nouns *group, unsigned manner) {
    const noun *first = &group->each[0];
    const noun *last = &group->each[group->items.count - 1];
    bool is_plural = last->words.marks & PLURAL || last->was_and;
    bool shows_number =
        !(manner & HELPED) && !last->words.is_elided && (last->words.has_head || last->was_and);
    bool may_be_either = (last->was_and && !last->has_determiner && first->by.kind != BARE) ||
                         (last > first && !last->was_and && manner & PLURAL) ||
                         last->said->marks & PARTITIVE;
    bool is_alone =
        last == first && !read->so_far.topic; /* so there is no other subject to prefer */
    strain_if(read,
              shows_number && !may_be_either && !is_alone && is_plural != ((manner & PLURAL) != 0));
    for (const noun *each = first + 1; each <= last; each++) {
        bool is_parallel =
            is_existential(&first->by)
                ? is_existential(&each->by) &&
                      (first->by.kind == COUNTED) == (each->by.kind == COUNTED)
                : each->by.kind == first->by.kind && each->by.many.has[0] == first->by.many.has[0];
        strain_if(read, !is_parallel || group->items.items[each - first].looseness > 0);
    }
}

/* "Stones are black if they touch water", "no stones unless they are small". */
static const claim *say_with_proviso(reading *read, const phrase *said, const nouns *group,
                                     predicate is) {
    claims *all = &read->all;
    const noun *named = &group->each[0];
    const phrase *link = said->parts[2];
    predicate when = predicate_of(read, said->parts[3], noun_kinds(named));
    unsigned index = 0;
    subject about = subject_of(read, group, &index, false);
    const claim *those = narrow_vague(read, named, about.test, is.topics | when.topics);
    read->so_far.topic = read->so_far.referent = NULL;
    bool is_none = counts(&named->by, JUST_NONE);
    if (index < group->items.count || (!is_none && (named->by.kind > EACH || !said->parts[1]))) {
        return nonsense(read, said, "is more than the Master can follow");
    }
    const claim *stated = claim_not_if(all, is.test, is_none);
    const claim *proviso = claim_not_if(all, when.test, link->marks & NEGATIVE);
    const claim *forward = every_square(all, claim_and(all, those, proviso), stated);
    if (!read->so_far.only_is_for_if && !is_a(link, TOKEN_CONNECTIVE)) {
        return forward;
    }
    const claim *backward = every_square(all, claim_and(all, those, stated), proviso);
    return link->value == BOTH_OR_NEITHER ? claim_and(all, forward, backward) : backward;
}

static predicate predicate_of_clause(reading *read, const phrase *said, kind_set kinds) {
    context *so_far = &read->so_far;
    if (!is_a(said, ECHO)) {
        so_far->predicates = said->parts[1];
        return said->parts[1] ? predicate_of(read, said->parts[1], kinds)
                              : (predicate){claim_constant(true), HELPED};
    }
    if (!so_far->predicates) {
        return (predicate){
            nonsense(read, said, "needs something said of it, such as \"is black\"")};
    }
    strain_if(read, true);
    predicate is = predicate_of(read, so_far->predicates, kinds);
    unsigned change = (is.manner ^ manner_of(read, said->parts[1])) & SAYS_NOT;
    is.test = claim_not_if(&read->all, is.test, change);
    is.manner = (is.manner ^ change) | HELPED;
    return is;
}

static const claim *mean_statement_of(reading *read, const phrase *said) {
    nouns group;
    list_gather(read, said->parts[0], NULL, &group.items);
    resolve_nouns(read, &group, AS_SUBJECT, false);
    kind_set kinds = 0;
    for (unsigned i = 0; i < group.items.count; i++) {
        kinds |= group.each[i].by.kind == SOLELY ? ALL_KINDS : noun_kinds(&group.each[i]);
    }
    if (read->is_nonsense) {
        return nonsense(read, NULL, NULL);
    }
    if (said->parts[2]) { /* stones only touch water if they are black */
        read->so_far.only_is_for_if =
            said->parts[1] && said->parts[1]->marks & SOLE && !(said->parts[2]->marks & NEGATIVE);
    }
    read->so_far.is_of_squares = names_squares(&group.each[0]);
    predicate is = predicate_of_clause(read, said, kinds);
    bool is_pair = is_pairing(is.among) && could_be_pair(&group);
    weigh_subjects(read, &group, is.manner | (is_pair ? HELPED : 0));
    guess_if(read, said->marks & ALLOWED && !(said->marks & (NEGATIVE | SOLE)),
             said); /* stones may be black */
    if (said->parts[2]) {
        return say_with_proviso(read, said, &group, is);
    }
    if (is_pair) {
        return say_of_pair(read, &group, &is);
    }
    list parts;
    say_of_each(read, &group, &is, STATED, &parts);
    list_weigh_either(read, &parts);
    return list_join(read, &parts);
}

static const claim *mean_lines_with(reading *read, const phrase *said) {
    predicate lines =
        predicate_of(read, &(phrase){WITHIN, .parts = {NULL, said->parts[0]}}, ALL_KINDS);
    unsigned unit = lines.over.area & ~(unsigned)ALL_SQUARES;
    noun ends[2] = {noun_of(read, part(read, said->parts[1], 1)),
                    noun_of(read, part(read, said, 3))};
    bool is_each = lines.over.by.kind == EACH || lines.over.by.kind == WHICHEVER;
    if ((unit != BY_ROWS && unit != BY_COLUMNS) || !is_each || said->parts[1]->marks & NEGATIVE ||
        !is_existential(&ends[0].by) || ends[0].words.is_elided || ends[1].words.is_elided) {
        return nonsense(read, NULL, NULL);
    }
    claims *all = &read->all;
    bool is_denied =
        counts(&ends[1].by, JUST_NONE) != ((manner_of(read, said->parts[2]) & SAYS_NOT) != 0);
    const claim *beside = is_existential(&ends[1].by) || counts(&ends[1].by, JUST_NONE)
                              ? test_related(read, unit == BY_ROWS ? ONE_ROW : ONE_COLUMN,
                                             test_is(all, noun_kinds(&ends[1])), NULL)
                              : claim_unsayable(all, OF_EACH_PLACE);
    return every_square(all, test_is(all, noun_kinds(&ends[0])),
                        claim_not_if(all, beside, is_denied));
}

static const claim *mean_some_of(reading *read, const phrase *said) {
    nouns group;
    list parts;
    list_gather(read, said->parts[1], NULL, &group.items);
    resolve_nouns(read, &group, AS_CONTENTS, false);
    quantifier by = quantifier_of(read, said->parts[0]);
    if (read->is_nonsense || group.items.count < 2 || group.items.count > MOST_SPREAD) {
        return nonsense(read, NULL, NULL);
    }
    say_of_each(read, &group, NULL, EXISTING, &parts);
    const claim *each[MOST_SPREAD];
    for (unsigned i = 0; i < parts.count; i++) {
        each[i] = parts.items[i].meaning;
    }
    return count_claims(&read->all, &by.many, each, parts.count);
}

static const claim *mean_chain(reading *read, const phrase *said) {
    const claim *first = mean_comparison(read, said->parts[0], NULL, false);
    return claim_and(&read->all, first, mean_comparison(read, said->parts[1], NULL, false));
}

void mean_clause(reading *read, phrase *said, bool is_denied, list *parts) {
    if (is_a(said, FRAGMENT) || is_a(said, EXISTENCE)) {
        bool is_of_area = said->parts[2] && said->parts[2]->start == said->start;
        mean_existence(read, said, is_denied && !is_of_area, parts);
        if (is_denied && is_of_area) { /* not every corner has a stone */
            give_one(parts, said, claim_not(&read->all, list_join(read, parts)));
        }
        return;
    }
    const claim *meaning = is_a(said, CLAUSE) || is_a(said, ECHO) ? mean_statement_of(read, said)
                           : is_a(said, LINES_WITH)               ? mean_lines_with(read, said)
                           : is_a(said, CONVERSE)                 ? say_conversely(read, said)
                           : is_a(said, CHAIN)                    ? mean_chain(read, said)
                           : is_a(said, SOME_OF)                  ? mean_some_of(read, said)
                           : is_a(said, AREA_IS)                  ? mean_area_is(read, said)
                           : is_a(said, TALLY_IS)                 ? mean_tally(read, said)
                                                  : mean_comparison(read, said, NULL, false);
    give_one(parts, said, claim_not_if(&read->all, meaning, is_denied));
    read->so_far.referent = is_denied ? NULL : read->so_far.referent;
}
