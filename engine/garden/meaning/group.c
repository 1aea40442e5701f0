#include "garden/meaning/group.h"

#include <string.h>

#include "garden/logic/wording.h"
#include "garden/meaning/pairing.h"
#include "garden/meaning/scope.h"
#include "garden/phrases/predicate.h"
#include "garden/phrases/relation.h"

bool could_be_pair(const nouns *group) {
    const noun *second = &group->each[1];
    return group->items.count == 2 && second->was_and && !second->adds_to_last &&
           (!second->has_determiner || is_existential(&second->by) || second->by.kind == DEFINITE);
}

/* "A stone and nothing else", "everything else is black". */
static void leave_out_earlier(reading *read, subject *about, const claim *earlier) {
    if (!about->named->words.is_other) {
        return;
    }
    if (earlier && about->named->by.kind == INDEFINITE && about->last.topics == OF_PLACE) {
        guess_if(read, true, about->named->said); /* ... and another on the edge */
        return;
    }
    about->test =
        earlier ? claim_and(&read->all, about->test, claim_not(&read->all, earlier)) : about->test;
    if (!earlier || test_is_impossible(about->test)) {
        nonsense(read, about->named->said,
                 "does not say which things are meant. Give a number instead");
    } else if (choose(read, 2) == 1) {
        about->test = claim_unsayable(&read->all, "A rule cannot be sure what is left out.");
    }
}

/* Where nouns share "in each corner" or "next to every pond", that is said of them together. */
static const claim *say_together(reading *read, const nouns *group, unsigned *index, subject about,
                                 const predicate *said, stance how) {
    const predicate *shared = said ? said : &about.last;
    const noun *first = about.named;
    bool is_wide = (shared->over.is_given && !shared->over.may_unite) || shared->each_object;
    bool is_each = shared->each_object || shared->over.by.kind == EACH;
    while (is_wide && *index < group->items.count) {
        const noun *next = &group->each[*index];
        unsigned joiner = group->items.items[*index].joiner;
        const phrase *opener = group->items.items[first - group->each].opener;
        bool is_denied = opener && opener->marks & NEGATIVE;
        if ((is_each && (joiner == AND || joiner == BUT) && !is_denied) ||
            (!said && (!next->modifier_count || next->modifiers[next->modifier_count - 1] !=
                                                    first->modifiers[first->modifier_count - 1]))) {
            break;
        }
        subject more = subject_of(read, group, index, !said);
        unsigned unit = shared->over.area & ~(unsigned)ALL_SQUARES;
        bool is_plain = is_existential(&first->by) && is_existential(&next->by) && !is_denied;
        if (is_plain && joiner == OR) {
            about.test = claim_or(&read->all, about.test, more.test);
        } else if (is_plain && joiner == AND && group->items.count == 2 &&
                   (unit == BY_ROWS || unit == BY_COLUMNS) &&
                   (is_existential(&shared->over.by) || counts(&shared->over.by, JUST_NONE))) {
            const claim *beside =
                test_related(read, unit == BY_ROWS ? ONE_ROW : ONE_COLUMN, more.test, NULL);
            return count_squares(&read->all, &shared->over.by.many,
                                 claim_and(&read->all, about.test, beside));
        } else {
            about.test = claim_unsayable(&read->all, OF_EACH_PLACE);
        }
    }
    return say_of(read, about, *shared, how);
}

static void remember(context *so_far, const noun *named) {
    if (so_far->referent && named->by.kind != EACH && named->by.kind != DEFINITE) {
        memmove(so_far->mentions + 1, so_far->mentions, (MOST_MENTIONS - 1) * sizeof(mention));
        so_far->mentions[0] = (mention){noun_kinds(named), so_far->referent};
    }
}

void say_of_each(reading *read, const nouns *group, const predicate *said, stance how,
                 list *parts) {
    const claim *earlier = read->so_far.topic;
    parts->count = 0;
    read->so_far.generic = 0;
    for (unsigned i = 0; i < group->items.count;) {
        item each = group->items.items[i];
        subject about = subject_of(read, group, &i, !said);
        unsigned next = i;
        if (parts->count && about.named[-1].by.kind == SOLELY && about.named->words.is_other &&
            each.is_absence) {
            continue; /* only stones, and nothing else */
        }
        leave_out_earlier(read, &about, earlier);
        read->so_far.topic = earlier;
        each.meaning = say_together(read, group, &i, about, said, how);
        each.opener = i > next ? NULL : each.opener;
        list_add(read, parts, each);
        remember(&read->so_far, about.named);
        bool is_placed = !said && about.last.topics == OF_PLACE && !about.last.over.is_given &&
                         !each.is_absence && about.named->by.kind != EACH;
        const claim *named =
            is_placed ? claim_and(&read->all, about.test, about.last.test) : about.test;
        earlier = parts->count > 1 && earlier ? claim_or(&read->all, earlier, named) : named;
        read->so_far.topic_noun =
            about.named->words.has_head ? about.named->words.head : read->so_far.topic_noun;
        if (read->is_nonsense) {
            break;
        }
    }
    read->so_far.topic = earlier;
    read->so_far.referent = parts->count == 1 ? read->so_far.referent : NULL;
}

const claim *say_of_pair(reading *read, const nouns *group, const predicate *said) {
    unsigned index = 0;
    subject pair[2] = {subject_of(read, group, &index, false),
                       subject_of(read, group, &index, false)};
    predicate between = *said;
    between.among.alike = said->among.alike ? said->among.alike : pair[1].among.alike;
    read->so_far.topic = read->so_far.referent = NULL;
    return pair[0].among.relations || pair[1].among.relations ? nonsense(read, NULL, NULL)
                                                              : say_between(read, pair, between);
}

bool take_pairing(reading *read, nouns *group, predicate *said) {
    noun *second = &group->each[1];
    if (!could_be_pair(group) || !second->modifier_count) {
        return false;
    }
    phrase *last = second->modifiers[second->modifier_count - 1];
    if (!(is_a(last, RELATED) && !last->parts[1]) && !is_a(last, TOKEN_ALIKE) &&
        !is_a(last, RELATIVE) && !is_a(last, DENIED)) {
        return false;
    }
    *said = predicate_of(read, last, noun_kinds(second));
    for (noun *each = group->each; each <= second && is_pairing(said->among); each++) {
        each->modifier_count -=
            each->modifier_count && each->modifiers[each->modifier_count - 1] == last;
    }
    return is_pairing(said->among);
}
