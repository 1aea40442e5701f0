#include "garden/meaning/filling.h"

#include "garden/logic/wording.h"
#include "garden/meaning/scope.h"
#include "garden/meaning/spread.h"
#include "garden/phrases/area.h"
#include "garden/phrases/predicate.h"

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
    /* Empty squares may be let off. */
    bool is_likely_partial =
        said->topics == OF_LOOKS || said->manner & SAYS_ONLY || squares == ALL_SQUARES;
    if (!is_denied &&
        (is_likely_partial ||
         (said->topics == OF_TYPE && !(said->manner & SAYS_ALL) && !is_fragment)) &&
        test_is_impossible(claim_and(all, said->test, test_is(all, kinds_of(EMPTY)))) &&
        !test_is_impossible(
            claim_and(all, claim_not(all, said->test), test_is(all, kinds_of(PIECE)))) &&
        choose(read, 2) == !is_likely_partial) {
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
        of_each.manner &= named.by.kind == COUNTED || named.by.kind == INDEFINITE
                              ? ~(unsigned)(SAYS_ALL | SAYS_ONLY)
                              : ~0U;
        return say_of(read, (subject){&named, test_within(all, squares)}, of_each,
                      is_fragment ? EXISTING : STATED);
    }
    phrase within = {WITHIN, .start = area->start, .end = area->end, .parts = {NULL, area}};
    predicate parts = predicate_of(read, &within, ALL_KINDS);
    if (!parts.over.is_given) { /* some side */
        parts.over = (spread){true, {INDEFINITE, amount_from(1)}};
        add_sides(read, squares, &parts.over);
    }
    bool is_denied = said->manner & SAYS_NOT;
    amount many = is_denied ? amount_from(1) : amount_between(0, 0);
    return say_of_parts(read, &parts.over, &many, claim_not_if(all, said->test, !is_denied));
}

const claim *mean_area_is(reading *read, phrase *said) {
    unsigned manner = manner_of(read, said->parts[1]);
    if (is_a(said->parts[1], TOKEN_BOUND) && said->parts[1]->value != SAME) {
        return nonsense(read, NULL, NULL);
    }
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
                   ? claim_unsayable(&read->all, OF_EACH_PLACE)
                   : say_of(read, (subject){&each, test_within(&read->all, place & ALL_SQUARES)},
                            is, STATED);
    }
    if (is.topics & (OF_PLACE | OF_RELATION) || is_pairing(is.among)) {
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
