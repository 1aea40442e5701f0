#include "garden/phrases/list.h"

enum { INSIDE_PAIR = -3, OF_PAIR = -2, AFTER_COMMA = 1, AFTER_STOP = 2 };

/* Gathering */

static void read_link(const phrase *link, item *joined) {
    bool follows_pause = is_a(link, AFTER_PAUSE);
    joined->link = follows_pause ? link->parts[0] : link;
    joined->joiner = joined->link->value;
    joined->looseness =
        is_a(link, TOKEN_STOP) ? AFTER_STOP : follows_pause || joined->joiner == BUT;
}

/* In "a stone, a plant or a pond" the comma stands for "or". With no word after it, it is "and". */
static void spell_out_commas(reading *read, list *items) {
    for (unsigned first = 1, end = 1; first < items->count; first = ++end) {
        while (end < items->count && items->items[end].joiner == JUST_COMMA) {
            end++;
        }
        item *last = &items->items[end];
        bool is_series =
            end > first && end < items->count && (last->joiner == AND || is_or(last->joiner));
        /* But "no water, a stone or a plant" may well be two demands. */
        if (is_series && last->joiner == OR && (items->items[first - 1].said->marks & NEGATIVE) &&
            (is_a(part(read, items->items[first].said, 0), TOKEN_A) || last->opener)) {
            is_series = choose(read, 2) == 1;
        }
        for (unsigned i = first; i < end; i++) {
            items->items[i].joiner = is_series ? last->joiner : AND;
            items->items[i].looseness = is_series ? 0 : AFTER_COMMA;
        }
        if (is_series) {
            last->looseness = 0;
        }
    }
}

void list_add(reading *read, list *items, item next) {
    if (items->count == MOST_ITEMS) {
        nonsense(read, next.said, "is one too many. A rule may have 32 conditions and no more");
    } else {
        items->items[items->count++] = next;
    }
}

/* The grammar's lists grow at the right, so the items are found last first. */
void list_gather(reading *read, phrase *said, item_check *may_follow, list *items) {
    items->count = 0;
    for (said = pick(read, said); said && (!read->is_nonsense || items->count == 0);) {
        item next = {0};
        for (; is_a(said, CLOSED); said = part(read, said, 0)) {
            if (next.closer) {
                nonsense(read, NULL, NULL);
            }
            next.closer = said->parts[1];
        }
        bool has_more = is_a(said, LIST);
        next.said = has_more ? part(read, said, 2) : said;
        if (is_a(next.said, PAIRED)) {
            next.opener = next.said->parts[0];
            next.said = part(read, next.said, 1);
        }
        if (has_more) {
            read_link(said->parts[1], &next);
        }
        if (may_follow && items->count &&
            !may_follow(read, &next, &items->items[items->count - 1])) {
            nonsense(read, NULL, NULL);
        }
        list_add(read, items, next);
        read->all.work += 2;
        said = has_more ? part(read, said, 0) : NULL;
    }
    for (unsigned i = 0, j = items->count - 1; i < j; i++, j--) {
        item swapped = items->items[i];
        items->items[i] = items->items[j];
        items->items[j] = swapped;
    }
    spell_out_commas(read, items);
}

/* Words that come in pairs */

static void deny_item(reading *read, item *denied) {
    denied->meaning = claim_not(&read->all, denied->meaning);
}

static void match_opener(reading *read, list *items, unsigned first) {
    item *each = items->items;
    const phrase *opener = each[first].opener;
    unsigned partner = first + 1;
    while (partner < items->count && each[partner].joiner != opener->value &&
           !(opener->value == NOR && each[partner].joiner == OR)) {
        partner++;
    }
    bool is_negative = opener->marks & NEGATIVE;
    if (partner == items->count || (is_negative && partner > first + 1)) {
        nonsense(read, opener, "needs a second part after it");
        return;
    }
    for (unsigned i = first + 1; i < partner; i++) {
        each[i].looseness = INSIDE_PAIR;
    }
    unsigned joiner = each[partner].joiner;
    /* Where "either A or B and C" opens the list, nothing shows whether C is inside. */
    bool is_tight = first > 0 || opener->value == AND || is_negative;
    for (unsigned i = partner; i < items->count && each[i].joiner == joiner; i++) {
        each[i].looseness = is_tight ? OF_PAIR : each[i].looseness;
        if (is_negative) {
            deny_item(read, &each[i]);
            each[i].joiner = opener->value == NOR ? AND : OR;
        }
        if (opener->value == AND) {
            break;
        }
    }
    if (is_negative) {
        deny_item(read, &each[first]);
    }
}

/* "Either no A or B" is how people say "if A then B", and allows both. */
void list_weigh_either(reading *read, list *items) {
    static const phrase just_one = {TOKEN_PAIR, XOR};
    item *opened = NULL;
    item *partner = NULL;
    for (item *each = items->items; each < items->items + items->count; each++) {
        if (each->closer || (partner && each->joiner == OR)) {
            return;
        }
        partner = opened && each->joiner == OR ? each : partner;
        opened = !opened && each->opener && each->opener->value == OR ? each : opened;
    }
    item *second = &items->items[1];
    if (!opened && items->count == 2 && is_a(second->link, TOKEN_OR) && second->is_absence &&
        second[-1].is_absence && choose(read, 2) == 1) {
        second->joiner = AND; /* "no plants or no water" is often neither */
        return;
    }
    if (partner && (!opened->is_absence || partner->is_absence) && choose(read, 2) == 1) {
        opened->opener = &just_one;
        partner->joiner = XOR;
    }
}

static void match_closer(reading *read, list *items, unsigned last) {
    item *each = items->items;
    const phrase *closer = each[last].closer;
    if (last == 1 && is_a(each[1].link, TOKEN_COMMA)) { /* a stone, a plant, or both */
        each[1].joiner = closer->value == OR ? OR : each[1].joiner;
    }
    unsigned choice = last;
    while (choice > 0 && each[choice].joiner != (closer->value == BOTH_OR_NEITHER ? AND : OR)) {
        choice--;
    }
    bool is_not_both = is_a(closer, TOKEN_PAIR) && closer->value == AND && closer->marks & NEGATIVE;
    if (choice == 0 || each[choice - 1].joiner == OR ||
        (is_a(closer, TOKEN_PAIR) && !is_not_both)) {
        nonsense(read, each[last].closer, "belongs after two things with an \"or\" between them");
        return;
    }
    each[choice].joiner = is_not_both ? XOR : closer->value;
    if (each[choice].joiner == XOR && last == 1 && each->is_allowed && choose(read, 2) == 0) {
        deny_item(read, &each[0]); /* "it may have A or B, but not both" needs neither */
        deny_item(read, &each[1]);
        each[1].joiner = OR;
    }
    for (unsigned i = choice + 1; i <= last; i++) {
        each[i].looseness = INSIDE_PAIR;
    }
    if (last + 1 < items->count) {
        each[last + 1].looseness = AFTER_STOP;
    }
}

/* Leaves each joiner an operator or a kind of "if". */
static void settle_joiners(reading *read, list *items) {
    item *each = items->items;
    for (unsigned i = 0; i < items->count; i++) {
        if (each[i].opener) {
            match_opener(read, items, i);
        }
        if (each[i].closer) {
            match_closer(read, items, i);
        }
    }
    for (unsigned i = 1; i < items->count; i++) {
        bool is_negative = each[i].link && each[i].link->marks & NEGATIVE;
        if ((each[i].joiner == NOR && !each[i].is_absence) ||
            (each[i].joiner > NOR && is_negative && each[i].joiner != IF_SECOND)) {
            deny_item(read, &each[i]);
        }
        if (each[i].joiner == ALONG_WITH && each[i - 1].is_absence) {
            deny_item(read, &each[i]); /* no plant without water */
            each[i].joiner = OR;
        } else if (each[i].joiner == BUT || each[i].joiner == NOR || each[i].joiner == ALONG_WITH) {
            /* "A or B but C" may give the "but" to B alone. */
            bool may_be_close = is_a(each[i].link, TOKEN_JOINER) && each[i].joiner == BUT &&
                                each[i - 1].joiner == OR && each[i - 1].looseness == 0;
            each[i].looseness = may_be_close && choose(read, 2) == 1 ? -1 : each[i].looseness;
            each[i].joiner = AND;
        } else if (each[i].joiner == IF_SECOND && is_negative && items->count == 2 &&
                   !each->is_absence && choose(read, 2) == 1) {
            each[i].joiner = XOR; /* "unless" may shut out both */
        } else if (each[i].joiner >= IF_SECOND) {
            /* All that follows an "if" belongs to it. What comes before it may not. */
            each[i].looseness += i == 1 || choose(read, 2) == 0 ? AFTER_STOP : -1;
            for (unsigned j = i + 1; j < items->count && each[j].looseness == 0; j++) {
                each[j].looseness = OF_PAIR;
            }
        }
    }
}

/* Grouping */

static const claim *join_two(reading *read, const claim *left, const item *link,
                             const claim *right) {
    claims *all = &read->all;
    switch (link->joiner) {
    case IF_SECOND:
        return claim_or(all, left, claim_not_if(all, right, !(link->link->marks & NEGATIVE)));
    case ONLY_IF_SECOND:
        return claim_or(all, claim_not(all, left), right);
    case BOTH_OR_NEITHER:
        return claim_not(all, claim_joined(all, left, XOR, right));
    default:
        return claim_joined(all, left, (keyword)link->joiner, right);
    }
}

/* Parts the items at their loosest joiners. If those differ, any one kind may be the outermost. */
static const claim *join_range(reading *read, const item *first, const item *end) {
    if (end - first == 1) {
        return first->meaning;
    }
    int loosest = first[1].looseness;
    for (const item *each = first + 1; each < end; each++) {
        loosest = each->looseness > loosest ? each->looseness : loosest;
    }
    unsigned kinds = 0;
    for (const item *each = first + 1; each < end; each++) {
        kinds |= each->looseness == loosest ? 1U << each->joiner : 0;
    }
    unsigned outermost = 0;
    for (unsigned skipped = choose(read, bits_in(kinds)) + 1; skipped > 0; skipped--) {
        outermost = 31 - (unsigned)__builtin_clz(kinds);
        kinds ^= 1U << outermost;
    }
    const claim *whole = NULL;
    unsigned parts = 0;
    for (const item *start = first, *next = first + 1; start < end; next++) {
        if (next == end || (next->looseness == loosest && next->joiner == outermost)) {
            const claim *one = join_range(read, start, next);
            whole = parts++ ? join_two(read, whole, start, one) : one;
            start = next;
        }
    }
    return parts > 2 && outermost > OR
               ? nonsense(read, first[1].link, "needs brackets, to show what it joins")
               : whole;
}

const claim *list_join(reading *read, list *items) {
    settle_joiners(read, items);
    return read->is_nonsense ? nonsense(read, NULL, NULL)
                             : join_range(read, items->items, items->items + items->count);
}

const claim *list_deny(reading *read, list *items, bool may_be_narrow) {
    item *each = items->items;
    list covered = {1, {each[0]}};
    bool has_and = false;
    for (item *next = each + 1; next < each + items->count; next++) {
        if (next->looseness > 0 || next->is_absence || next->joiner == BUT) {
            break;
        }
        has_and |= next->joiner == AND && !each->opener;
        covered.items[covered.count++] = *next;
        covered.items[covered.count - 1].joiner = next->joiner == NOR ? OR : next->joiner;
    }
    if (may_be_narrow && covered.count > 1 && !each->opener && choose(read, 2) == 1) {
        covered.count = 1;
    } else if (has_and && choose(read, 2) == 1) { /* "not A and B" as "neither" */
        for (unsigned i = 1; i < covered.count; i++) {
            covered.items[i].joiner = OR;
        }
    }
    list whole = {1, {{each->said, claim_not(&read->all, list_join(read, &covered))}}};
    for (unsigned i = covered.count; i < items->count; i++) {
        whole.items[whole.count++] = each[i];
    }
    return list_join(read, &whole);
}
