#include "garden/meaning/clause.h"

#include <string.h>

#include "garden/logic/wording.h"
#include "garden/meaning/comparison.h"
#include "garden/meaning/pairing.h"
#include "garden/meaning/scope.h"
#include "garden/meaning/spread.h"
#include "garden/phrases/predicate.h"
#include "garden/phrases/relation.h"

bool is_nouns(const phrase *contents) {
    return is_a(contents, LIST) || is_a(contents, PAIRED) || is_a(contents, NOUN_PHRASE) ||
           is_a(contents, MODIFIED);
}

static void give_one(list *parts, phrase *said, const claim *meaning) {
    *parts = (list){1, {{said, meaning}}};
}

/* Nouns */

static bool is_pairing(const predicate *said) {
    return said->among.relations || said->among.alike;
}

/* Whether two nouns could be the two ends of "touch" or "in the same row". */
static bool could_be_pair(const nouns *group) {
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
            about.test = claim_unsayable(&read->all, "A rule cannot say this of each place.");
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

/* Says `said` of each noun; or if it is NULL, that each is there as its last modifier has it. */
static void say_of_each(reading *read, const nouns *group, const predicate *said, stance how,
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

static const claim *say_of_pair(reading *read, const nouns *group, const predicate *said) {
    unsigned index = 0;
    subject pair[2] = {subject_of(read, group, &index, false),
                       subject_of(read, group, &index, false)};
    predicate between = *said;
    between.among.alike = said->among.alike ? said->among.alike : pair[1].among.alike;
    read->so_far.topic = read->so_far.referent = NULL;
    return pair[0].among.relations || pair[1].among.relations ? nonsense(read, NULL, NULL)
                                                              : say_between(read, pair, between);
}

/* "A stone and a plant next to each other". Takes the modifier off them, if it is such. */
static bool take_pairing(reading *read, nouns *group, predicate *said) {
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
    for (noun *each = group->each; each <= second && is_pairing(said); each++) {
        each->modifier_count -=
            each->modifier_count && each->modifiers[each->modifier_count - 1] == last;
    }
    return is_pairing(said);
}

/* "No stones next to water or plants": the plants are more likely what the stones are next to. */
static void weigh_split_objects(reading *read, const nouns *group) {
    for (unsigned i = 1; i < group->items.count; i++) {
        const noun *last = &group->each[i - 1];
        const noun *named = &group->each[i];
        if (last->modifier_count && !named->modifier_count &&
            group->items.items[i].looseness <= 0 &&
            is_open_ended(read, last->modifiers[last->modifier_count - 1]) &&
            (!named->has_determiner || named->by.kind == INDEFINITE ||
             named->by.kind == WHICHEVER)) {
            read->doubt++;
            strain_if(read, named->was_and ? last->by.kind == EACH || !named->words.has_head
                                           : last->by.kind != INDEFINITE || !named->has_determiner);
        }
    }
}

/* Areas */

static const claim *whole_area_is(reading *read, unsigned squares, const predicate *said,
                                  unsigned marks, bool is_fragment) {
    claims *all = &read->all;
    const claim *area = test_within(all, squares);
    bool is_denied = said->manner & SAYS_NOT;
    bool is_one_of_many = marks & PLURAL ? is_fragment : marks & MASS;
    if ((is_denied &&
         (said->manner & SAYS_NOT_ALL ||
          (marks & PLURAL || said->topics != OF_WATER ? choose(read, 2) == 1 : true))) ||
        (!is_denied && is_one_of_many && choose(read, 2) == 1)) {
        return some_square(all, claim_and(all, area, said->test));
    }
    if (!is_denied &&
        (said->topics == OF_LOOKS || said->manner & SAYS_ONLY || squares == ALL_SQUARES) &&
        test_is_impossible(claim_and(all, said->test, test_is(all, kinds_of(EMPTY)))) &&
        !test_is_impossible(
            claim_and(all, claim_not(all, said->test), test_is(all, kinds_of(PIECE)))) &&
        choose(read, 2) == 0) {
        bool has_water = said->topics != OF_LOOKS || choose(read, 2) == 1;
        area = claim_and(all, area, test_is(all, kinds_of(has_water ? PIECE : FEATURE)));
    }
    return every_square(all, area, said->test);
}

static const claim *area_is(reading *read, phrase *area, const predicate *said, bool is_fragment) {
    claims *all = &read->all;
    const phrase *word = area->parts[1];
    unsigned squares = word->value & ALL_SQUARES;
    unsigned unit = word->value - squares;
    phrase *determiner = part(read, area, 0);
    bool is_whole = !determiner || is_a(determiner, TOKEN_THE) ||
                    (unit == AS_A_WHOLE && is_a(determiner, TOKEN_A)) ||
                    (is_a(determiner, TOKEN_EVERY) && unit == AS_A_WHOLE);
    if (is_whole && unit != BY_ROWS && unit != BY_COLUMNS) {
        unsigned marks = word->marks & PLURAL ? PLURAL : unit == BY_SQUARES ? MASS : 0;
        return whole_area_is(read, squares, said, marks, is_fragment && !determiner);
    }
    if (unit == BY_SQUARES || unit == AS_A_WHOLE) {
        noun named = {area, true, .by = quantifier_of(read, determiner),
                      .words = {ALL_KINDS, ALL_KINDS, .marks = word->marks}};
        if (named.by.kind == EACH && named.by.is_numeral && !named.by.many.has[bits_in(squares)]) {
            return nonsense(read, area, "is not a place that the Master knows");
        }
        predicate of_each = *said; /* "all" is then said of the square itself */
        of_each.manner &=
            named.by.kind == COUNTED || named.by.kind == INDEFINITE ? ~(unsigned)SAYS_ALL : ~0U;
        return say_of(read, (subject){&named, test_within(all, squares)}, of_each,
                      is_fragment ? EXISTING : STATED);
    }
    phrase within = {WITHIN, .start = area->start, .end = area->end, .parts = {NULL, area}};
    predicate parts = predicate_of(read, &within, ALL_KINDS);
    if (!parts.over.is_given) { /* some side */
        parts.over = (spread){true, {INDEFINITE, amount_from(1)}};
        for (place side = TOP; side <= RIGHT; side++) {
            if (!(place_squares(side) & ~squares)) {
                parts.over.parts[parts.over.count++] = test_within(all, place_squares(side));
            }
        }
    }
    bool is_denied = said->manner & SAYS_NOT;
    amount many = is_denied ? amount_from(1) : amount_between(0, 0);
    return say_of_parts(read, &parts.over, &many, claim_not_if(all, said->test, !is_denied));
}

static const claim *mean_area_is(reading *read, phrase *said) {
    unsigned manner = manner_of(read, said->parts[1]);
    predicate is = complements_of(read, said->parts[2], manner | HAS_A_VERB, ALL_KINDS);
    read->so_far.topic = read->so_far.referent = NULL;
    read->so_far.complements_end = said->end;
    const phrase *area = part(read, said, 0);
    if (is.among.alike && !is.among.relations &&
        (!area || is_a(area, AREA))) { /* the top row is all one colour */
        unsigned place = area ? area->parts[1]->value : ALL_SQUARES;
        noun each = {said, .by = {EACH}};
        guess_if(read, true, said);
        return area && (place & ALL_SQUARES) == ALL_SQUARES
                   ? claim_unsayable(&read->all, "A rule cannot say this of each place.")
                   : say_of(read, (subject){&each, test_within(&read->all, place & ALL_SQUARES)},
                            is, STATED);
    }
    if (is.topics & (OF_PLACE | OF_RELATION) || is_pairing(&is)) {
        return nonsense(read, said, "is more than the Master can follow");
    }
    if (!said->parts[0]) { /* "the garden is white" is a flag */
        return is.topics == OF_LOOKS && !(manner & (SAYS_ALL | SAYS_ONLY))
                   ? nonsense(read, said, "does not say when that is so")
                   : whole_area_is(read, ALL_SQUARES, &is, 0, false);
    }
    list areas;
    list_gather(read, said->parts[0], NULL, &areas);
    if (areas.count == 1 && areas.items[0].said->marks & PLURAL &&
        is_a(areas.items[0].opener, TOKEN_PAIR) && !(areas.items[0].opener->marks & NEGATIVE)) {
        areas.items[0].opener = NULL; /* both top corners */
    }
    for (item *each = areas.items; each < areas.items + areas.count; each++) {
        each->meaning = area_is(read, each->said, &is,
                                !said->parts[1] && said->parts[2]->end < each->said->end);
    }
    list_weigh_either(read, &areas);
    return list_join(read, &areas);
}

/* Existence */

static const claim *mean_variety(reading *read, phrase *said, const amount *each,
                                 const claim *where) {
    predicate kinds = predicate_of(read, said, ALL_KINDS);
    if (said->parts[2]) {
        noun named = noun_of(read, &(phrase){NOUN_PHRASE, .parts = {NULL, said->parts[2]}});
        where = claim_and(&read->all, where,
                          test_in(&read->all, set_of(noun_kinds(&named), named.words.squares)));
        if (named.modifier_count || read->is_nonsense) {
            read->fault = read->fault ? said : NULL;
            return nonsense(read, NULL, NULL);
        }
    }
    read->so_far.topic = read->so_far.referent = NULL;
    return say_of_parts(read, &kinds.over, each, where);
}

static const claim *mean_other_contents(reading *read, phrase *contents, const predicate *where,
                                        bool is_denied) {
    if (where->test &&
        ((where->over.is_given && !is_a(contents, COMPARISON)) || where->topics != OF_PLACE ||
         is_a(contents, AREA_IS) || is_a(contents, EXISTENCE))) {
        return claim_unsayable(&read->all, "A rule cannot say this of each place.");
    }
    const amount some = amount_from(1);
    const claim *squares = where->test ? where->test : test_is(&read->all, ALL_KINDS);
    return is_a(contents, COMPARISON)
               ? mean_comparison(read, contents, where->test ? where : NULL, is_denied)
               : claim_not_if(&read->all,
                              is_a(contents, VARIETY) ? mean_variety(read, contents, &some, squares)
                                                      : mean_area_is(read, contents),
                              is_denied);
}

/* In "the corners have stones", each of them may be meant. */
static void weigh_each_square(reading *read, const phrase *within, const nouns *group,
                              predicate *where) {
    if (!within->parts[0] && !where->over.is_given && where->over.area && group->items.count == 1 &&
        group->each[0].by.kind <= INDEFINITE && choose(read, 2) == 0) {
        where->over = (spread){true, {EACH}, where->over.area};
    }
}

static void mean_existence(reading *read, phrase *said, bool is_denied, list *parts) {
    unsigned manner = manner_of(read, said->parts[0]);
    phrase *contents = part(read, said, 1);
    phrase *situation = part(read, said, 2);
    bool is_fragment = is_a(said, FRAGMENT);
    predicate where = situation ? predicate_of(read, situation, ALL_KINDS) : (predicate){0};
    where.manner |= situation && situation->start < contents->start ? AREA_FIRST : 0;
    /* "Touching stones are black" and "over 2 stones are black" begin with their subject. */
    strain_if(read, is_a(situation, RELATED) && is_a(verb_itself(said->parts[0]), TOKEN_IS) &&
                        !is_a(situation->parts[0], TOKEN_RELATION));
    if (is_a(contents, VARIETY) && is_a(said->parts[0], TOKEN_PRESENT)) { /* a colour is missing */
        amount each = said->parts[3] ? exact_amount_of(read, said->parts[3]) : amount_from(1);
        each = manner & SAYS_NOT ? amount_opposite(each) : each;
        give_one(parts, said,
                 claim_not_if(&read->all,
                              mean_variety(read, contents, &each, test_is(&read->all, ALL_KINDS)),
                              is_denied));
        return;
    }
    is_denied ^= (manner & SAYS_NOT) != 0;
    if (is_a(contents, EXISTENCE) && !situation) { /* a row with no stones */
        mean_existence(read, contents, false, parts);
        give_one(parts, said, claim_not_if(&read->all, list_join(read, parts), is_denied));
        return;
    }
    if (is_denied && where.over.may_unite && where.over.by.kind == EACH && choose(read, 2) == 0) {
        where.over = (spread){0}; /* the top and bottom rows don't have stones */
    }
    bool is_in_each = where.over.is_given && !where.over.may_unite;
    if (!is_nouns(contents)) {
        give_one(parts, said, mean_other_contents(read, contents, &where, is_denied));
        return;
    }
    nouns group;
    list_gather(read, contents, NULL, &group.items);
    resolve_nouns(read, &group, is_fragment && !is_denied ? AS_FRAGMENT : AS_CONTENTS,
                  manner & SAYS_ONLY);
    weigh_split_objects(read, &group);
    if (is_denied && counts(&group.each[0].by, JUST_NONE)) { /* it doesn't have no water */
        is_denied = choose(read, 2) == 1;
    }
    for (noun *each = group.each; each < group.each + group.items.count && is_denied; each++) {
        each->by.many = each->said->marks & SINGLE ? amount_from(1) : each->by.many;
    }
    if (is_denied && is_in_each) { /* a row without stones */
        is_denied = false;
        if (group.items.count > 1 || !is_existential(&group.each[0].by) ||
            where.over.by.kind == EACH) {
            nonsense(read, said, "could mean too many things. Say what each place has");
        }
        group.each[0].by = (quantifier){COUNTED, amount_between(0, 0)};
    }
    predicate between = where;
    bool is_pair = !read->is_nonsense && (situation ? is_pairing(&where) && could_be_pair(&group)
                                                    : take_pairing(read, &group, &between));
    if (read->is_nonsense || is_pair) {
        give_one(parts, said,
                 read->is_nonsense ? nonsense(read, NULL, NULL)
                                   : say_of_pair(read, &group, &between));
    } else {
        if (is_a(situation, WITHIN)) {
            weigh_each_square(read, situation, &group, &where);
        }
        say_of_each(read, &group, situation ? &where : NULL, is_fragment ? FRAGMENTARY : EXISTING,
                    parts);
    }
    if (contents->end == said->end) {
        read->so_far.contents_end = said->end;
    }
    const noun *first = &group.each[0];
    if (is_denied && is_fragment && parts->count > 1 &&
        (first[1].has_determiner || first[1].modifier_count) &&
        (first->by.kind > WHICHEVER || (first->by.kind == BARE && first->modifier_count))) {
        parts->items[0].meaning =
            claim_not(&read->all, parts->items[0].meaning); /* not exactly 2 ... */
    } else if (is_denied) {
        give_one(parts, said, list_deny(read, parts, is_fragment));
        parts->items[0].is_absence = true;
        read->so_far.referent = NULL;
    }
}

/* A subject and a verb */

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
    weigh_subjects(read, &group, is.manner);
    if (said->parts[2]) {
        return say_with_proviso(read, said, &group, is);
    }
    if (is_pairing(&is) && could_be_pair(&group)) {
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
                              : claim_unsayable(all, "A rule cannot say this of each place.");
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
