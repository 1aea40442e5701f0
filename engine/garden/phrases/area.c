#include "garden/phrases/area.h"

#include "garden/logic/wording.h"
#include "garden/phrases/list.h"

static void gather_areas(reading *read, phrase *said, const item *link, list *areas) {
    list items;
    list_gather(read, said, NULL, &items);
    for (item *each = items.items; each < items.items + items.count; each++) {
        const item *own_link = each == items.items && link ? link : each;
        if (!is_a(each->said, WITHIN) && !is_a(each->said, LIST)) {
            list_add(read, areas,
                     (item){each->said, .joiner = own_link->joiner,
                            .looseness = own_link->looseness, .opener = each->opener});
        } else if (is_a(each->said, WITHIN) && !each->said->parts[1]) {
            nonsense(read, NULL, NULL);
        } else if (reading_enter(read, said)) {
            gather_areas(read, is_a(each->said, LIST) ? each->said : each->said->parts[1], own_link,
                         areas);
            reading_leave(read);
        }
    }
}

void add_sides(reading *read, unsigned squares, spread *over) {
    for (place side = TOP; side <= RIGHT; side++) {
        if (!(place_squares(side) & ~squares)) {
            over->parts[over->count++] = test_within(&read->all, place_squares(side));
        }
    }
}

/* As a subject, "a corner" is looked at alone: "a corner has no stone". */
static predicate in_area(reading *read, const phrase *area, bool is_subject) {
    unsigned squares = area->parts[1]->value & ALL_SQUARES;
    unsigned unit = area->parts[1]->value - squares;
    predicate result = {test_within(&read->all, squares), area->marks & ROUGH, OF_PLACE};
    phrase *determiner = part(read, area, 0);
    bool is_one_of = is_a(determiner, QUANTIFIER) && is_a(part(read, determiner, 0), TOKEN_ONE) &&
                     unit == BY_SQUARES;
    quantifier by =
        is_one_of ? (quantifier){INDEFINITE, amount_from(1)} : quantifier_of(read, determiner);
    result.over.area =
        (by.kind == DEFINITE || by.kind == BARE) && area->marks & PLURAL && unit == BY_SQUARES
            ? squares | unit
            : 0;
    bool is_lines = unit == BY_ROWS || unit == BY_COLUMNS;
    if (by.kind == SOLELY) {
        result.manner = SAYS_ONLY;
    } else if (by.kind > COUNTED || by.kind == MAJORITY ||
               (is_lines && (by.kind == BARE || by.kind == DEFINITE)) ||
               (by.kind == EACH && by.is_numeral &&
                !by.many.has[unit == BY_SQUARES ? bits_in(squares) : 4])) {
        nonsense(read, area, "is not a place that the Master knows");
    } else if (is_lines || !(is_existential(&by) || by.kind == DEFINITE) ||
               (is_subject && unit != AS_A_WHOLE &&
                (by.kind == INDEFINITE || by.kind == COUNTED))) {
        result.test = counts(&by, JUST_NONE) ? claim_not(&read->all, result.test)
                                             : claim_unsayable(&read->all, OF_EACH_PLACE);
        result.over =
            (spread){true, by, unit == AS_A_WHOLE ? squares | BY_SQUARES : squares | unit};
        if (unit == BY_SIDES) {
            add_sides(read, squares, &result.over);
        }
    }
    return result;
}

predicate within(reading *read, const phrase *said) {
    list areas = {0};
    if (said->parts[1]) {
        gather_areas(read, said->parts[1], NULL, &areas);
    }
    if (areas.count < 2) {
        if (areas.count && areas.items[0].opener) { /* in both top corners */
            predicate each = in_area(read, areas.items[0].said, false);
            unsigned area = areas.items[0].said->parts[1]->value;
            each.over = (spread){true, {EACH}, area};
            if (areas.items[0].opener->value != AND || area >> 16 != BY_SQUARES >> 16 ||
                bits_in(area & ALL_SQUARES) != 2) {
                nonsense(read, areas.items[0].opener, "needs a second part after it");
            }
            return each;
        }
        if (areas.count == 0) {
            return (predicate){test_is(&read->all, ALL_KINDS)};
        }
        predicate one = in_area(read, areas.items[0].said, !said->parts[0]);
        if (is_a(said->parts[0], TOKEN_IN) && said->parts[0]->value == ALL_ALONG &&
            !one.over.is_given) {
            one.over.area = (areas.items[0].said->parts[1]->value & ALL_SQUARES) | BY_SQUARES;
        }
        return one;
    }
    predicate result = {claim_constant(false), .topics = OF_PLACE};
    unsigned joiner = areas.items[1].joiner;
    const phrase *opener = areas.items[0].opener;
    result.over = (spread){true,
                           {joiner == AND ? EACH : INDEFINITE, amount_from(1)},
                           .may_unite = joiner == AND ? !opener : said->parts[0] != NULL};
    for (const item *each = areas.items; each < areas.items + areas.count; each++) {
        predicate one = in_area(read, each->said, false);
        if (each > areas.items && (each->joiner != joiner || each->opener || each->looseness > 0)) {
            nonsense(read, NULL, NULL);
        }
        if (one.over.is_given || result.over.count == MOST_SPREAD ||
            (joiner != AND && !is_or(joiner))) {
            return (predicate){nonsense(read, said, "is more than the Master can follow")};
        }
        result.over.parts[result.over.count++] = one.test;
        result.test = claim_or(&read->all, result.test, one.test);
    }
    if (opener && opener->value == NOR && !said->parts[0]) { /* neither the top nor ... has */
        result.over.by = (quantifier){COUNTED, amount_between(0, 0)};
    } else if (opener && opener->marks & NEGATIVE) {
        return (predicate){opener->value == NOR ? claim_not(&read->all, result.test)
                                                : nonsense(read, NULL, NULL),
                           .topics = OF_PLACE};
    }
    return result;
}

predicate of_variety(reading *read, const phrase *said) {
    aspect which = said->parts[1]->value;
    predicate result = {
        claim_unsayable(&read->all, "A rule cannot say this of each kind of piece.")};
    result.over = (spread){true, quantifier_of(read, said->parts[0])};
    for (property each = first_of_aspect[which]; each < first_of_aspect[which + 1]; each++) {
        result.over.parts[result.over.count++] = test_is(&read->all, kinds_of(each));
    }
    quantifier *by = &result.over.by;
    if (counts(by, 1 << 1) && said->parts[0]->marks & (SOLE | SINGLE) && choose(read, 2) == 1) {
        by->many.has[0] = true; /* only one colour, if any */
    }
    if ((by->kind != EACH && by->kind != COUNTED && by->kind != INDEFINITE) ||
        (is_a(said->parts[1], TOKEN_ALIKE) && !(said->parts[1]->marks & NEGATIVE)) ||
        (by->kind == EACH && by->is_numeral && !by->many.has[result.over.count])) {
        nonsense(read, said, "is more than the Master can follow");
    }
    return result;
}
