#include "garden/phrases/sharing.h"

static bool is_headless(const noun *named) {
    return !named->words.has_head && !named->words.is_elided && !(named->words.aspects >> TYPE);
}

static void borrow_head(noun *named, const noun *from) {
    named->words.head = from->words.head;
    named->words.is_vague = from->words.is_vague;
    named->words.is_thing = from->words.is_thing;
    named->words.marks = named->words.is_ones ? named->words.marks : from->words.marks;
    named->words.has_head = from->words.has_head;
}

/* In "a large black or white stone", the white one may be large too. */
static void borrow_adjectives(reading *read, noun *named, const noun *from) {
    kind_set borrowed = ALL_KINDS;
    unsigned aspects = from->words.aspects & ~named->words.aspects & (1U << SIZE | 1U << COLOUR);
    for (property each = SMALL; each < BUDDHA; each++) {
        if (aspects >> property_aspect(each) & 1 && !(kinds_of(each) & from->words.adjectives)) {
            borrowed &= kinds_of(FEATURE) & ~kinds_of(each);
        }
    }
    bool is_parallel = named->words.aspects ? named->words.aspects & from->words.aspects
                                            : named->words.head != from->words.head;
    if (aspects && is_parallel && borrowed & noun_kinds(named) && choose(read, 2) == 0) {
        named->words.adjectives &= borrowed;
        named->words.aspects |= aspects;
    }
}

static bool can_lend_head(const noun *lender) {
    return lender->words.has_head && lender->words.aspects & ~(1U << ASPECTS);
}

static void borrow_heads(reading *read, nouns *group, role as) {
    noun *each = group->each;
    for (unsigned i = group->items.count; i-- > 1;) { /* a black and a white stone */
        if (is_headless(&each[i - 1]) && !each[i - 1].words.is_ones && can_lend_head(&each[i]) &&
            (!each[i - 1].modifier_count || as == AS_COMPARED)) {
            bool is_parallel = each[i - 1].words.aspects == each[i].words.aspects;
            bool is_one_for_two = group->items.items[i].joiner == AND &&
                                  each[i - 1].by.kind == INDEFINITE; /* a black and white stone */
            bool is_sure = as == AS_COMPARED || (!each[i].has_determiner && !is_one_for_two) ||
                           (is_parallel && each[i].has_determiner &&
                            (each[i].words.marks & PLURAL ||
                             amount_bits(&each[i - 1].by.many) == amount_bits(&each[i].by.many)));
            strain_if(read, !is_parallel && !each[i].has_determiner && as != AS_COMPARED &&
                                group->items.items[i].joiner == AND);
            if (is_sure || choose(read, 2) == 0) {
                borrow_head(&each[i - 1], &each[i]);
                borrow_adjectives(read, &each[i - 1], &each[i]);
            }
        }
    }
    for (unsigned i = 1; i < group->items.count; i++) { /* more black stones than white */
        bool is_another =
            each[i].words.is_other && is_headless(&each[i]) && each[i].by.kind == INDEFINITE;
        if ((each[i].words.is_ones || is_another) && each[i - 1].words.has_head) {
            borrow_head(&each[i], &each[i - 1]);
        } else if (is_headless(&each[i]) && each[i - 1].words.has_head &&
                   each[i - 1].words.head & each[i].words.adjectives) {
            bool is_parallel = each[i - 1].words.aspects & each[i].words.aspects;
            bool may_borrow =
                is_parallel || (as != AS_COMPARED && each[i].by.kind == COUNTED &&
                                (!each[i].by.many.has[0] || each[i].said->marks & PARTITIVE));
            if (may_borrow && choose(read, 2) == !is_parallel) {
                borrow_head(&each[i], &each[i - 1]);
            }
        }
    }
}

static void copy_modifiers(reading *read, noun *named, const noun *from) {
    for (unsigned i = 0; i < from->modifier_count; i++) {
        add_modifier(read, named, from->modifiers[i]);
    }
}

static bool is_about_variety(const noun *named) {
    return named->modifier_count &&
           (is_a(named->modifiers[0], VARIETY) || is_a(named->modifiers[0], TOKEN_ALIKE));
}

/* A noun with no words of its own is the one before it in the list, or else the last clause's. */
static void fill_elided(reading *read, nouns *group, unsigned index, role as) {
    noun *named = &group->each[index];
    context *so_far = &read->so_far;
    bool is_last = index + 1 == group->items.count;
    bool is_of_them = named->said->marks & OF_THEM;
    bool is_first = !so_far->referent && !so_far->topic && !so_far->predicates;
    if (named->by.kind == REFERRED && is_first && so_far->in_condition && as == AS_SUBJECT) {
        guess_if(read, true, named->said); /* if it is grey, it is large */
        named->by.kind = INDEFINITE;
        named->words.head = kinds_of(PIECE);
    } else if (named->by.kind == REFERRED) {
        so_far->was_referred_to = true;
        named->stands_for = so_far->referent;
        named->words.marks = named->said->marks & PLURAL;
        if (!so_far->referent || group->items.count > 1 || as > AS_OBJECT) {
            nonsense(read, named->said, "does not say which thing is meant");
        }
    } else if (is_about_variety(named) &&
               (named->by.kind != INDEFINITE && named->by.kind != DEFINITE) &&
               (index == 0 || as == AS_COMPARED || is_a(named->modifiers[0], VARIETY)) &&
               !(so_far->topic && !is_a(named->modifiers[0], VARIETY))) {
        named->words.head = kinds_of(FEATURE);
    } else if (is_first && group->items.count == 1 && named->by.kind == COUNTED &&
               named->modifier_count == 1 && is_a(named->modifiers[0], WITHIN) && as != AS_OBJECT &&
               as != AS_COMPARED) {
        strain_if(read, true); /* 2 in the corners */
        named->words.head = kinds_of(PIECE);
    } else if ((named->by.kind != COUNTED && named->by.kind != EACH && named->by.kind != NO_TWO) ||
               as == AS_OBJECT || as == AS_COMPARED ||
               (!named->modifier_count && (!is_last || (index > 0 && as == AS_SUBJECT))) ||
               (index == 0 && !so_far->topic)) {
        nonsense(read, named->said, "needs a thing after it, such as \"stones\"");
    } else if (index > 0) {
        named->words = named[-1].words;
        named->stands_for = named[-1].stands_for;
        if (is_of_them || !named->modifier_count) {
            noun own = *named;
            named->modifier_count = 0;
            copy_modifiers(read, named, &named[-1]);
            copy_modifiers(read, named, &own);
        }
        named->words.is_elided = true;
    } else {
        named->stands_for = so_far->topic;
        named->words.marks = PLURAL;
    }
}

static bool has_open_end(reading *read, const noun *named) {
    return named->modifier_count &&
           is_open_ended(read, named->modifiers[named->modifier_count - 1]);
}

/* Whether a noun with no determiner comes under that of the noun before it. */
static bool shares_determiner(reading *read, const nouns *group, unsigned index, role as) {
    const noun *last = &group->each[index - 1];
    const noun *named = &group->each[index];
    const item *link = &group->items.items[index];
    bool is_single = !(named->words.marks & PLURAL);
    bool is_after_no = counts(&last->by, JUST_NONE);
    if (is_after_no && named->by.kind == INDEFINITE && link->joiner == OR && link->looseness == 0 &&
        !link->opener && !group->items.items[0].opener) {
        return choose(read, 2) == 1; /* no ponds or a plant */
    }
    if (link->opener || named->is_denied || link->joiner > NOR || link->joiner == BUT ||
        link->joiner == XOR ||
        (named->has_determiner && !(is_after_no && named->by.kind == WHICHEVER))) {
        return false;
    }
    if (link->looseness > 0) { /* no stones, plants */
        return link->link->value == JUST_COMMA && !is_existential(&last->by) &&
               choose(read, 2) == 0;
    }
    if (is_existential(&last->by)) {
        return last->by.kind == BARE || is_single;
    }
    if (is_single && has_open_end(read, named) && !has_open_end(read, last) &&
        (link->joiner == AND || !is_after_no)) {
        return false; /* no water and plant above stone */
    }
    if (is_after_no && link->joiner == OR) {
        bool is_terse = as == AS_FRAGMENT && group->items.count == 2 &&
                        (is_single || !named->modifier_count) && !last->modifier_count &&
                        !last->words.aspects && !named->words.aspects && !named->has_determiner;
        return !is_terse || choose(read, 2) == 0;
    }
    if (is_after_no) {
        return link->joiner == NOR || as == AS_SUBJECT || !last->words.marks ||
               last->words.head == named->words.head || choose(read, 2) == 0;
    }
    if (last->by.kind == COUNTED && named->words.marks & MASS) {
        return link->joiner == OR && choose(read, 2) == 1;
    }
    return true;
}

/* `joining` is how the last noun came under the determiner, plus 1; or 0 if it has it itself. */
static unsigned share_determiner(reading *read, nouns *group, unsigned index, role as,
                                 unsigned joining) {
    noun *named = &group->each[index];
    item *link = &group->items.items[index];
    quantifier *by = &named->by;
    bool is_total = by->is_total || named[-1].by.is_total || is_a(link->link, TOKEN_PLUS);
    *by = named[-1].by;
    unsigned way = joining ? joining - 1 : 0;
    if (counts(by, JUST_NONE)) { /* "no A and B" may also be "not both" */
        way = joining || link->joiner != AND || as == AS_SUBJECT ? way : choose(read, 2);
        link->joiner = way ? OR : AND;
    } else if (by->kind == EACH ||
               (by->kind == DEFINITE && as == AS_SUBJECT && link->joiner == AND)) {
        link->joiner = AND;
    } else if (by->kind == SOLELY || by->kind == MAJORITY || by->kind == NO_TWO) {
        named->adds_to_last = true;
    } else if (!is_existential(by) && by->kind == COUNTED) {
        way = is_total ? 1 : joining ? way : choose(read, 2);
        named->adds_to_last = way;
        link->joiner = by->many.has[0] && !by->many.has[PARLOR_GARDEN_SQUARES] && by->bound
                           ? AND
                           : link->joiner;
    }
    /* Any noun can do without "a", so to share it shows nothing: "a plant and a stone or water". */
    bool is_close =
        !is_existential(by) || (by->kind != BARE && named->words.head == named[-1].words.head);
    link->looseness = is_close ? -1 : link->looseness;
    if (!named[-1].modifier_count) {
        borrow_adjectives(read, named, &named[-1]);
    }
    return way + 1;
}

/* "A stone or a plant in a corner": is the stone in one too? */
static void share_modifiers(reading *read, nouns *group, role as) {
    for (unsigned end = group->items.count; end-- > 1;) {
        const noun *lender = &group->each[end];
        if (!lender->modifier_count || lender->words.is_elided ||
            is_a(lender->modifiers[0], TOKEN_ADJECTIVE) ||
            is_a(lender->modifiers[0], TOKEN_MUTUAL) ||
            (as == AS_COMPARED && is_a(lender->modifiers[0], TOKEN_ALIKE))) {
            continue;
        }
        bool is_relation = has_open_end(read, lender);
        unsigned first = end;
        const phrase *opener = group->items.items[0].opener;
        bool is_sure = as == AS_COMPARED || (opener && opener->value == NOR && end == 1);
        for (; first > 0 && !group->each[first - 1].modifier_count; first--) {
            const noun *before = &group->each[first - 1];
            const item *link = &group->items.items[first];
            bool is_parallel =
                before->by.many.has[0] == lender->by.many.has[0] &&
                (before->by.kind == EACH) == (lender->by.kind == EACH) &&
                (!is_relation || lender->by.many.has[0] || before->by.kind == lender->by.kind ||
                 (before->by.kind <= WHICHEVER && lender->by.kind <= WHICHEVER));
            /* at least 1 water and black above grey */
            bool is_terse = is_relation && !lender->has_determiner && !lender->words.has_head &&
                            before->words.has_head && before->has_determiner;
            if (as != AS_COMPARED && (!is_parallel || is_terse || link->looseness > 0)) {
                break;
            }
            is_sure |=
                group->each[first].adds_to_last ||
                (!group->each[first].has_determiner && before->words.head == lender->words.head);
        }
        if (first < end && (is_sure || choose(read, 2) == 0)) {
            for (unsigned i = first; i < end; i++) {
                copy_modifiers(read, &group->each[i], lender);
            }
        }
        end = first + 1 < end ? first + 1 : end;
    }
}

/* "All black stones are large and all white ones are small", "some are black and some white". */
static void borrow_topic(reading *read, noun *named, role as) {
    context *so_far = &read->so_far;
    bool may_echo = as == AS_OBJECT && is_headless(named);
    if (may_echo && named->words.is_other && !named->words.aspects) { /* ... touches another */
        named->words.head = so_far->subject;
    } else if (as == AS_OBJECT &&
               (named->words.is_ones ||
                (may_echo && named->by.kind == INDEFINITE &&
                 !(so_far->subject & (kinds_of(WATER) | named->words.adjectives)) &&
                 choose(read, 2) == 0))) { /* ... a small one */
        named->words.head = 0;
        for (property type = BUDDHA; type <= EMPTY; type++) {
            named->words.head |= kinds_of(type) & so_far->subject ? kinds_of(type) : 0;
        }
    }
    if (named->words.is_other && is_headless(named) && named->by.kind == INDEFINITE &&
        as != AS_OBJECT && so_far->topic_noun) {
        named->words.head = so_far->topic_noun; /* a plant is in a corner and another on the edge */
    }
    bool may_lean = as == AS_FRAGMENT && named->by.kind == COUNTED && so_far->complements_end;
    if (is_headless(named) && so_far->topic_noun & named->words.adjectives && as != AS_OBJECT &&
        (named->words.is_ones || (may_lean && choose(read, 2) == 0))) {
        named->words.head = so_far->topic_noun;
    }
}

/* "There is a black stone, and the stone touches water." */
static void refer_back(reading *read, noun *named) {
    for (unsigned i = 0; i < MOST_MENTIONS && named->by.kind == DEFINITE; i++) {
        const mention *earlier = &read->so_far.mentions[i];
        if (earlier->test && named->words.has_head && !(earlier->kinds & ~noun_kinds(named))) {
            named->stands_for = choose(read, 2) == 0 ? earlier->test : NULL;
            return;
        }
    }
}

/* "At least one black and one white": the bound may be meant for both. */
static void carry_bound(reading *read, quantifier *by, const quantifier *last, const item *link) {
    if (by->kind != COUNTED || !by->is_numeral || !last->bound || link->joiner > OR ||
        by->many.has[0]) {
        return;
    }
    amount carried = bounded(last->bound, least_of(&by->many));
    bool is_sure = last->bound != SAME && amount_bits(&carried) == amount_bits(&last->many);
    if (is_sure || choose(read, 2) == 0) {
        *by = (quantifier){COUNTED, carried, .bound = last->bound};
    }
}

/* Where "two stones" is exactly two, "and a plant" may be exactly one. */
static void weigh_articles(reading *read, nouns *group) {
    bool has_numeral = false;
    noun *end = group->each + group->items.count;
    for (const noun *each = group->each; each < end; each++) {
        has_numeral |= each->by.is_numeral && !each->by.many.has[0] && read->so_far.numeral == 1;
    }
    for (noun *each = group->each; each < end && has_numeral; each++) {
        if (each->by.kind == INDEFINITE && each->has_determiner && !each->modifier_count) {
            if (choose(read, 2) == 0) {
                return;
            }
            each->by = (quantifier){COUNTED, amount_between(1, 1)};
        }
    }
}

/* Words that belong to the whole list, though they stand at one end of it. */
static void spread_end_words(reading *read, nouns *group, role as, bool is_sole) {
    noun *first = &group->each[0];
    noun *last = &group->each[group->items.count - 1];
    bool ends_in_only = last->by.kind == SOLELY && is_a(last->said, MODIFIED) &&
                        is_a(part(read, last->said, 1), AFTERWORD);
    strain_if(read, ends_in_only && as == AS_SUBJECT); /* plants only touch water */
    if (ends_in_only && !first->has_determiner) {
        last->by.kind = BARE;
        last->has_determiner = false;
        is_sole = true;
    }
    if (is_sole) {
        add_afterword(read, first, &(phrase){TOKEN_ONLY});
    }
    for (noun *each = first; each <= last; each++) {
        item *link = &group->items.items[each - first];
        if (last->by.is_total && !last->has_determiner) { /* 5 stones and plants in total */
            each->by.is_total = true;
            each->by.is_numeral = false;
        }
        if (each->has_choice && link->opener && link->opener->value == OR) {
            link->opener = NULL; /* either 1 or 3 stones */
        }
        if (each == last && link->opener && link->opener->value == AND &&
            !(link->opener->marks & NEGATIVE) && each->by.kind == BARE) {
            strain_if(read, true); /* both stones are black */
            link->opener = NULL;
            each->by.kind = EACH;
            each->has_determiner = true;
        }
        /* "Neither the stones nor the plants" is not any of them. */
        const phrase *opener = group->items.items[0].opener;
        if (opener && opener->value == NOR && as != AS_OBJECT && each->by.kind <= DEFINITE) {
            each->by.kind = COUNTED;
        }
    }
}

void resolve_nouns(reading *read, nouns *group, role as, bool is_sole) {
    unsigned count = group->items.count;
    for (unsigned i = 0; i < count; i++) {
        group->each[i] = noun_of(read, group->items.items[i].said);
        group->each[i].was_and = i > 0 && group->items.items[i].joiner == AND;
    }
    spread_end_words(read, group, as, is_sole);
    borrow_heads(read, group, as);
    bool was_ones = group->each[0].words.is_ones && is_headless(&group->each[0]);
    borrow_topic(read, &group->each[0], as);
    for (noun *each = group->each + 1; was_ones && each < group->each + count; each++) {
        if (is_headless(each) && (each->words.is_ones || as == AS_COMPARED)) {
            each->words.head = group->each[0].words.head; /* more small ones than big ones */
        }
    }
    for (unsigned i = 0, joining = 0; i < count && !read->is_nonsense; i++) {
        noun *named = &group->each[i];
        if (named->words.is_elided) {
            fill_elided(read, group, i, as);
        }
        refer_back(read, named);
        if (named->words.is_ones && named->words.head == ALL_KINDS) {
            guess_if(read, !named->words.aspects, named->said); /* "the ones" may be gardens */
            named->words.head = kinds_of(PIECE);
        }
        if (i > 0 && as != AS_COMPARED && shares_determiner(read, group, i, as)) {
            joining = share_determiner(read, group, i, as, joining);
        } else {
            joining = 0;
            if (i > 0) {
                carry_bound(read, &named->by, &named[-1].by, &group->items.items[i]);
            }
            settle_numeral(read, &named->by);
        }
        if (!noun_kinds(named) || (named->by.kind == EACH && named->by.is_numeral)) {
            nonsense(read, named->said,
                     noun_kinds(named) ? "says two things at once. Give the number apart"
                                       : "fits no square");
        }
        group->items.items[i].is_absence = counts(&named->by, JUST_NONE);
    }
    share_modifiers(read, group, as);
    weigh_articles(read, group);
}
