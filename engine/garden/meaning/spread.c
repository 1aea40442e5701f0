#include "garden/meaning/spread.h"

#include "garden/logic/wording.h"
#include "garden/phrases/relation.h"

static const claim *beyond_parts(reading *read) {
    return claim_unsayable(&read->all, "A rule cannot say this of each part of the garden.");
}

static const claim *quantify_squares(reading *read, const quantifier *by, unsigned squares,
                                     const claim *test) {
    claims *all = &read->all;
    const claim *area = test_within(all, squares);
    return by->kind == EACH ? every_square(all, area, test)
                            : count_squares(all, &by->many, claim_and(all, area, test));
}

/* A row is asked about by way of its first square. Rules can tell none from one, and from more. */
static const claim *say_of_lines(reading *read, const spread *over, unsigned bits,
                                 const claim *test) {
    enum { NONE = 1, ONE = 2, MORE_THAN_ONE = 4 + 8 + 16 };
    claims *all = &read->all;
    bool is_rows = (over->area & ~(unsigned)ALL_SQUARES) == BY_ROWS;
    unsigned firsts = place_squares(is_rows ? LEFT : TOP);
    const claim *has_another = test_related(read, is_rows ? ONE_ROW : ONE_COLUMN, test, NULL);
    const claim *has_any = claim_or(all, test, has_another);
    const claim *has_pair = some_square(all, claim_and(all, test, has_another));
    quantifier by = over->by;
    bits &= NONE | ONE | MORE_THAN_ONE;
    if (counts(&by, JUST_NONE)) {
        by.kind = EACH;
        bits ^= NONE | ONE | MORE_THAN_ONE;
    }
    if (bits == NONE || bits == (ONE | MORE_THAN_ONE)) {
        bool is_plain = bits == NONE ? by.kind == EACH : is_existential(&by);
        all->is_roundabout |= !is_plain;
        return is_plain
                   ? claim_not_if(all, some_square(all, test), bits == NONE)
                   : quantify_squares(read, &by, firsts, claim_not_if(all, has_any, bits == NONE));
    }
    if (by.kind == EACH && (bits == ONE || bits == (NONE | ONE))) {
        all->is_roundabout |= bits == ONE;
        return claim_and(
            all, bits == ONE ? quantify_squares(read, &by, firsts, has_any) : claim_constant(true),
            claim_not(all, has_pair));
    }
    return is_existential(&by) && bits == MORE_THAN_ONE
               ? has_pair
               : claim_unsayable(all, "A rule cannot count in the two middle rows or columns.");
}

const claim *say_of_parts(reading *read, const spread *over, const amount *many,
                          const claim *test) {
    claims *all = &read->all;
    spread parts = *over;
    if (parts.by.kind == WHICHEVER && many->has[0]) { /* no more than one in any row */
        parts.by.kind = EACH;
    }
    if (parts.count) {
        for (unsigned i = 0; i < parts.count; i++) {
            const claim *there = claim_and(all, test, parts.parts[i]);
            parts.parts[i] = test_is_impossible(there) ? claim_constant(many->has[0])
                                                       : count_squares(all, many, there);
        }
        amount enough = parts.by.kind == EACH ? amount_from(parts.count) : parts.by.many;
        return count_claims(all, &enough, parts.parts, parts.count);
    }
    if ((parts.area & ~(unsigned)ALL_SQUARES) != BY_SQUARES) {
        return say_of_lines(read, &parts, amount_bits(many), test);
    }
    return many->has[0] == many->has[1]
               ? claim_unsayable(all, "A square holds only one piece.")
               : quantify_squares(read, &parts.by, parts.area & ALL_SQUARES,
                                  claim_not_if(all, test, many->has[0]));
}

const claim *say_spread(reading *read, const subject *about, const predicate *said, stance how) {
    claims *all = &read->all;
    const quantifier *by = &about->named->by;
    const spread *over = &said->over;
    bool is_denied = said->manner & SAYS_NOT;
    bool is_general = by->kind == EACH || by->kind == DEFINITE || by->kind == REFERRED ||
                      said->manner & (SAYS_ONLY | SAYS_ALL);
    if (over->may_unite) {
        bool is_generic = by->kind == BARE && how != EXISTING && about->named->words.marks & PLURAL;
        if (is_general || is_denied || by->kind == SOLELY || by->kind == MAJORITY ||
            counts(by, JUST_NONE) || (is_existential(by) && over->by.kind != EACH) ||
            ((is_generic || !is_existential(by)) && choose(read, 2) == 1)) {
            return NULL;
        }
    } else if (by->kind == SOLELY || by->kind == MAJORITY || (is_denied && over->by.kind != EACH)) {
        return beyond_parts(read);
    } else if (is_general) { /* all stones are in one row */
        if (over->by.kind == EACH || !over->by.many.has[1] || over->by.many.has[0]) {
            return counts(&over->by, JUST_NONE) ? NULL : beyond_parts(read);
        }
        const claim *any = claim_constant(false);
        for (unsigned i = 0; i < over->count; i++) {
            any = claim_or(all, any, every_square(all, about->test, over->parts[i]));
        }
        unsigned unit = over->area & ~(unsigned)ALL_SQUARES;
        const claim *apart =
            test_related(read, unit == BY_ROWS ? HIGHER : LEFTWARD, about->test, NULL);
        return over->count ? any
               : unit == BY_SQUARES
                   ? beyond_parts(read)
                   : claim_not(all, some_square(all, claim_and(all, about->test, apart)));
    }
    if (counts(by, JUST_NONE) && over->by.kind == EACH && !(said->manner & AREA_FIRST) &&
        !is_denied && choose(read, 2) == 1) {
        const amount some = amount_from(1); /* no stone is in both rows */
        return claim_not(all, say_of_parts(read, over, &some, about->test));
    }
    return claim_not_if(all, say_of_parts(read, over, &by->many, about->test), is_denied);
}
