#include "garden/logic/wording.h"

#include "common/array.h"

#define NO_PLACE                                                                                   \
    "A rule knows the corners, the edge, the centre and the four outer lines, and cannot count "   \
    "in other places."

enum { MOST_RELATIONS = 4, WORK_OF_A_PATCH = 40, MOST_SUMMED = 4 };

static bool find_cover(claims *all, square_set needed, square_set allowed, cover_style style,
                       cover *found) {
    bool is_found = set_cover(needed, allowed, style, found);
    all->work +=
        found->count == 1 && style != WITH_LANDMARKS ? 1 : WORK_OF_A_PATCH * (found->count + 1);
    return is_found;
}

/* Some square */

/* A test as the squares that pass it, for each way in which its relations can turn out. */
typedef struct cases {
    unsigned count;
    const claim *relations[MOST_RELATIONS];
    square_set passing[1 << MOST_RELATIONS];
} cases;

static unsigned index_of(const cases *known, const claim *relation) {
    unsigned i = 0;
    while (i < known->count && (known->relations[i]->node.keyword != relation->node.keyword ||
                                !sets_are_equal(known->relations[i]->set, relation->set))) {
        i++;
    }
    return i;
}

static bool find_relations(const claim *test, cases *known) {
    if (test->kind == TEST_STANDS && index_of(known, test) == known->count) {
        if (known->count == MOST_RELATIONS) {
            return false;
        }
        known->relations[known->count++] = test;
    }
    return (!test->left || find_relations(test->left, known)) &&
           (!test->right || find_relations(test->right, known));
}

static square_set passing(const claim *test, const cases *known, unsigned outcomes) {
    switch (test->kind) {
    case TEST_IN_SET:
        return test->set;
    case CLAIM_NOT:
        return set_opposite(passing(test->left, known, outcomes));
    case CLAIM_JOINED:
        return set_joined(passing(test->left, known, outcomes), test->node.keyword,
                          passing(test->right, known, outcomes));
    case TEST_STANDS:
        return set_of(ALL_KINDS, outcomes >> index_of(known, test) & 1 ? ALL_SQUARES : 0);
    default:
        return set_of(ALL_KINDS, test->kind == CLAIM_TRUE ? ALL_SQUARES : 0);
    }
}

static bool find_cases(const claim *test, cases *known) {
    known->count = 0;
    if (test->kind == CLAIM_UNSAYABLE || !find_relations(test, known)) {
        return false;
    }
    for (unsigned outcomes = 0; outcomes < 1U << known->count; outcomes++) {
        known->passing[outcomes] = passing(test, known, outcomes);
    }
    return true;
}

/* The squares that pass in every case whose outcomes, of those in `mask`, are `outcomes`. */
static square_set sure_to_pass(const cases *known, unsigned mask, unsigned outcomes) {
    square_set sure = set_of(ALL_KINDS, ALL_SQUARES);
    for (unsigned i = 0; i < 1U << known->count; i++) {
        sure = (i & mask) == outcomes ? set_joined(sure, AND, known->passing[i]) : sure;
    }
    return sure;
}

bool test_is_impossible(const claim *test) {
    cases known;
    bool is_impossible = find_cases(test, &known);
    for (unsigned i = 0; is_impossible && i < 1U << known.count; i++) {
        is_impossible = set_is_empty(known.passing[i]);
    }
    return is_impossible;
}

static const claim *every_is(claims *all, thing subject, thing object) {
    rule_node node = relating(subject, IS, object);
    node.every = true;
    return object ? claim_condition(all, node) : claim_constant(true);
}

static const claim *some_in_set(claims *all, square_set set) {
    cover found;
    thing whole;
    thing rest;
    square_set anywhere = set_of(set_kinds(set), ALL_SQUARES);
    if (!set_as_thing(set, &whole) && set_as_thing(anywhere, &whole) && whole &&
        set_as_thing(set_without(anywhere, set), &rest) && thing_words(rest) == whole) {
        return claim_not(all, every_is(all, whole, thing_of(0, thing_place(rest))));
    }
    if (!find_cover(all, set, set, WITH_LANDMARKS, &found)) {
        return claim_unsayable(all, NO_PLACE);
    }
    const claim *any = claim_constant(false);
    for (const patch *each = found.patches; each < found.patches + found.count; each++) {
        if (!each->landmark) {
            any = claim_or(all, any, claim_condition(all, counting(AT_LEAST, 1, each->within)));
            continue;
        }
        all->is_roundabout = true;
        const property whatever[] = {PIECE, EMPTY};
        for (unsigned i = 0; i < 2; i++) {
            thing landmark = thing_of(1U << whatever[i], each->landmark);
            any = claim_or(all, any,
                           claim_condition(all, relating(each->within, each->relation, landmark)));
        }
    }
    return any;
}

/* That some square of `needed` stands in the relation, or that some does not. */
static const claim *some_related(claims *all, square_set needed, square_set allowed,
                                 const claim *relation, bool stands) {
    cover subjects;
    cover objects;
    if (!find_cover(all, needed, allowed, OVERLAPPING, &subjects) ||
        !find_cover(all, relation->set, relation->set, OVERLAPPING, &objects)) {
        return claim_unsayable(all, NO_PLACE);
    }
    if (!stands && objects.count != 1) {
        return claim_unsayable(all, "After \"every\", a rule cannot offer a choice of two things.");
    }
    const claim *any = claim_constant(false);
    for (unsigned i = 0; i < subjects.count * objects.count; i++) {
        rule_node node =
            relating(subjects.patches[i / objects.count].within, relation->node.keyword,
                     objects.patches[i % objects.count].within);
        node.every = !stands;
        any = claim_or(all, any, claim_not_if(all, claim_condition(all, node), !stands));
    }
    return any;
}

/* Two squares of one column are on the edge, where places tell their order, or both in the centre.
 * There any A that is above a B will do, as long as no square can be both. */
const claim *some_in_line(claims *all, const claim *first, keyword order, const claim *second) {
    bool is_upright = order == ABOVE;
    keyword line = is_upright ? SAME_COLUMN : SAME_ROW;
    const struct {
        place first;
        keyword relation;
        place second;
    } ways[] = {
        {CENTRE, order, CENTRE},
        {CENTRE, line, CENTRE},
        {is_upright ? TOP : LEFT, line, ANYWHERE},
        {ANYWHERE, line, is_upright ? BOTTOM : RIGHT},
        {is_upright ? LEFT : TOP, order, is_upright ? LEFT : TOP},
        {is_upright ? RIGHT : BOTTOM, order, is_upright ? RIGHT : BOTTOM},
    };
    if (first->kind != TEST_IN_SET || second->kind != TEST_IN_SET ||
        !test_is_impossible(claim_and(all, first, second))) {
        return claim_unsayable(all, TWO_RELATIONS);
    }
    const claim *whole = claim_constant(true);
    for (unsigned i = 0; i < COUNT_OF(ways); i++) {
        const claim *subjects =
            claim_and(all, first, test_within(all, place_squares(ways[i].first)));
        square_set objects =
            set_joined(second->set, AND, set_of(ALL_KINDS, place_squares(ways[i].second)));
        const claim *way =
            set_is_empty(objects)
                ? claim_constant(false)
                : some_square(
                      all, claim_and(all, subjects, test_stands(all, ways[i].relation, objects)));
        whole = claim_joined(all, whole, i < 2 ? AND : OR, way);
    }
    return whole;
}

/* A condition has one relation, so each square must owe its passing to one outcome at most. */
const claim *some_square(claims *all, const claim *test) {
    cases known;
    if (!find_cases(test, &known)) {
        return test->kind == CLAIM_UNSAYABLE ? test : claim_unsayable(all, TWO_RELATIONS);
    }
    all->work += test->size << known.count;
    square_set always = sure_to_pass(&known, 0, 0);
    square_set owing[MOST_RELATIONS][2];
    for (unsigned i = 0; i < 2 * known.count; i++) {
        owing[i / 2][i % 2] = sure_to_pass(&known, 1U << i / 2, i % 2 << i / 2);
    }
    for (unsigned outcomes = 0; outcomes < 1U << known.count; outcomes++) {
        square_set explained = always;
        for (unsigned i = 0; i < known.count; i++) {
            explained = set_joined(explained, OR, owing[i][outcomes >> i & 1]);
        }
        if (!sets_are_equal(explained, known.passing[outcomes])) {
            return claim_unsayable(all, TWO_RELATIONS);
        }
    }
    const claim *any = set_is_empty(always) ? claim_constant(false) : some_in_set(all, always);
    for (unsigned i = 0; i < 2 * known.count; i++) {
        square_set allowed = owing[i / 2][i % 2];
        square_set needed = set_without(allowed, always);
        if (!set_is_empty(needed)) {
            any = claim_or(all, any,
                           some_related(all, needed, allowed, known.relations[i / 2], i % 2));
        }
    }
    return any;
}

/* Every square */

static bool is_thing(const claim *test, thing *same) {
    return test->kind == TEST_IN_SET && set_as_thing(test->set, same);
}

const claim *every_square(claims *all, const claim *subject, const claim *test) {
    thing whole;
    thing wanted;
    cover subjects;
    if (is_thing(subject, &whole) && !thing_words(whole)) {
        if (is_thing(claim_and(all, subject, test), &wanted) && thing_words(wanted) &&
            thing_place(wanted) == thing_place(whole)) {
            unsigned size = bits_in(place_squares(thing_place(whole)));
            return thing_words(wanted) == 1U << PIECE
                       ? claim_condition(all, counting(AT_MOST, 0, whole | thing_with(EMPTY)))
                       : claim_condition(all, counting(EXACTLY, size, wanted));
        }
    } else if (subject->kind == TEST_IN_SET && is_thing(test, &wanted) &&
               find_cover(all, subject->set, subject->set, OVERLAPPING, &subjects)) {
        const claim *each = claim_constant(true);
        for (unsigned i = 0; i < subjects.count; i++) {
            thing one = subjects.patches[i].within;
            each =
                claim_and(all, each, every_is(all, one, thing_of(thing_words(wanted), ANYWHERE)));
            each = claim_and(all, each, every_is(all, one, thing_of(0, thing_place(wanted))));
        }
        return each;
    }
    return claim_not(all, some_square(all, claim_and(all, subject, claim_not(all, test))));
}

/* Counting */

/* That the things, of which no square is two, come to a number: AT_LEAST it, or EXACTLY. */
static const claim *total_is(claims *all, const cover *parts, unsigned first, keyword comparison,
                             unsigned number) {
    thing counted = parts->patches[first].within;
    if (comparison == AT_LEAST && number == 0) {
        return claim_constant(true);
    }
    if (first + 1 == parts->count) {
        return claim_condition(all, counting(number ? comparison : AT_MOST, number, counted));
    }
    all->is_roundabout |= number > 1;
    const claim *any = claim_constant(false);
    for (unsigned own = number + 1; own-- > 0 && any->kind != CLAIM_UNSAYABLE;) {
        cover alone = {1, {{counted}}};
        any = claim_or(all, any,
                       claim_and(all, total_is(all, &alone, 0, comparison, own),
                                 total_is(all, parts, first + 1, comparison, number - own)));
    }
    return any;
}

static const claim *total_between(claims *all, const cover *parts, unsigned least, unsigned most) {
    if (least == most && least <= RULE_LARGEST_NUMBER) {
        return total_is(all, parts, 0, EXACTLY, least);
    }
    if (parts->count == 1 && (least > RULE_LARGEST_NUMBER || most == RULE_LARGEST_NUMBER)) {
        rule_node named = counting(AT_MOST, RULE_LARGEST_NUMBER, parts->patches[0].within);
        return least > RULE_LARGEST_NUMBER
                   ? claim_not(all, claim_condition(all, named))
                   : claim_and(all, total_is(all, parts, 0, AT_LEAST, least),
                               claim_condition(all, named));
    }
    const claim *enough = total_is(all, parts, 0, AT_LEAST, least);
    return most >= RULE_LARGEST_NUMBER
               ? enough
               : claim_and(all, enough,
                           claim_not(all, total_is(all, parts, 0, AT_LEAST, most + 1)));
}

static const claim *total_among(claims *all, const cover *parts, const amount *many) {
    unsigned bits = amount_bits(many);
    const claim *any = claim_constant(false);
    if (bits == ODD_NUMBERS || bits == (ANY_NUMBER ^ ODD_NUMBERS)) {
        for (unsigned i = 0; i < parts->count; i++) {
            rule_node odd = counting(ODD, 0, parts->patches[i].within);
            any = claim_joined(all, any, XOR, claim_condition(all, odd));
        }
        return claim_not_if(all, any, bits != ODD_NUMBERS);
    }
    /* Numbers that no garden reaches are kept only if nothing else was said. */
    for (unsigned least = 0; least < (bits ? PARLOR_GARDEN_SQUARES + 1 : AMOUNT_NUMBERS); least++) {
        if (many->has[least]) {
            unsigned most = least;
            while (most + 1 < AMOUNT_NUMBERS && many->has[most + 1]) {
                most++;
            }
            any = claim_or(all, any, total_between(all, parts, least, most));
            least = most;
        }
    }
    if (any->kind == CLAIM_TRUE || any->kind == CLAIM_FALSE) {
        rule_node always = counting(AT_LEAST, 0, parts->patches[0].within);
        return claim_not_if(all, claim_condition(all, always), any->kind == CLAIM_FALSE);
    }
    return any;
}

const claim *count_squares(claims *all, const amount *many, const claim *test) {
    unsigned bits = amount_bits(many);
    cover parts;
    if (bits == ONE_OR_MORE || bits == JUST_NONE) {
        return claim_not_if(all, some_square(all, test), bits == JUST_NONE);
    }
    if (test->kind != TEST_IN_SET) {
        return test->kind == CLAIM_UNSAYABLE
                   ? test
                   : claim_unsayable(all,
                                     "A rule cannot count the things that stand in a relation: "
                                     "it says only that some, none or all of them do.");
    }
    if (!find_cover(all, test->set, test->set, DISJOINT, &parts) ||
        parts.count - 1 >= MOST_SUMMED) {
        return claim_unsayable(all, NO_PLACE);
    }
    amount others = amount_opposite(*many);
    bool is_all_but_one =
        many->has[0] && many->has[AMOUNT_NUMBERS - 1] && bits_in(bits) == PARLOR_GARDEN_SQUARES;
    return claim_not_if(all, total_among(all, &parts, is_all_but_one ? &others : many),
                        is_all_but_one);
}

/* Where one side is all the rest of some whole, as in "most stones are black". The part is more
 * than half for AT_LEAST, less for AT_MOST, and half for EXACTLY. */
static const claim *compare_with_rest(claims *all, thing part, keyword share, thing whole) {
    all->is_roundabout = true;
    const claim *any = claim_constant(false);
    for (unsigned n = 0; n <= PARLOR_GARDEN_SQUARES / 2; n++) {
        rule_node own = counting(share, n + (share == AT_LEAST), part);
        rule_node total = share == EXACTLY
                              ? counting(EXACTLY, 2 * n, whole)
                              : counting(share == AT_LEAST ? AT_MOST : AT_LEAST, 2 * n + 1, whole);
        any = claim_or(all, any,
                       claim_and(all, claim_condition(all, own), claim_condition(all, total)));
    }
    return any;
}

const claim *compare_squares(claims *all, const claim *left, keyword comparison,
                             const claim *right) {
    thing sides[2];
    thing whole;
    bool has_left = is_thing(left, &sides[0]) && thing_words(sides[0]);
    bool has_right = is_thing(right, &sides[1]) && thing_words(sides[1]);
    if (has_left && has_right) {
        return claim_condition(all, relating(sides[0], comparison, sides[1]));
    }
    if ((has_left || has_right) && test_is_impossible(claim_and(all, left, right)) &&
        is_thing(claim_or(all, left, right), &whole) && thing_words(whole)) {
        return compare_with_rest(all, sides[!has_left],
                                 comparison == AS_MANY ? EXACTLY
                                 : has_left            ? AT_LEAST
                                                       : AT_MOST,
                                 whole);
    }
    return claim_unsayable(all, "A rule can compare only the numbers of two plain things.");
}

static const claim *at_least(claims *all, unsigned number, const claim *const *parts,
                             unsigned count) {
    if (number == 0 || number > count) {
        return claim_constant(number == 0);
    }
    return claim_or(all, claim_and(all, *parts, at_least(all, number - 1, parts + 1, count - 1)),
                    at_least(all, number, parts + 1, count - 1));
}

const claim *count_claims(claims *all, const amount *many, const claim *const *parts,
                          unsigned count) {
    const claim *any = claim_constant(false);
    for (unsigned least = 0; least <= count; least++) {
        unsigned end = least;
        while (end <= count && many->has[end]) {
            end++;
        }
        if (end > least) {
            any = claim_or(all, any,
                           claim_and(all, at_least(all, least, parts, count),
                                     claim_not(all, at_least(all, end, parts, count))));
            least = end;
        }
    }
    return any;
}
