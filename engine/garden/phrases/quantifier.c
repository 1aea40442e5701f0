#include "garden/phrases/quantifier.h"

#include "garden/phrases/list.h"

/* Amounts */

amount bounded(unsigned bound, unsigned number) {
    amount many;
    for (unsigned i = 0; i < AMOUNT_NUMBERS; i++) {
        many.has[i] = bound & (i < number ? LESS : i == number ? SAME : GREATER);
    }
    return many;
}

unsigned bound_of(const phrase *word) {
    switch (word->kind) {
    case TOKEN_OVER:
        return word->value == HIGHER ? GREATER : LESS;
    case TOKEN_MORE:
        return word->value | SAME;
    case TOKEN_PLUS:
        return GREATER | SAME;
    case TOKEN_ONLY:
        return SAME;
    default:
        return word->value;
    }
}

static amount one_amount(reading *read, phrase *said) {
    switch (said->kind) {
    case TOKEN_AMOUNT:
        return said->value == PRIME_MANY    ? amount_of_bits(PRIME_NUMBERS)
               : said->value >= TWO_OR_MORE ? amount_from(said->value)
               : said->value == ODD_MANY    ? amount_odd()
                                            : amount_opposite(amount_odd());
    case TOKEN_ADJECTIVE:
        if (said->value != EMPTY && said->value != PIECE) {
            nonsense(read, said, "is not a number of things that the Master can follow");
        }
        return bounded(said->value == EMPTY ? SAME : GREATER, 0);
    case MULTIPLE: {
        amount multiples = amount_of_multiples(said->parts[1]->value);
        multiples.has[0] = choose(read, 2) == 0;
        return multiples;
    }
    case BOUNDED:
        guess_if(read, is_a(said->parts[1], TOKEN_A) && !(said->parts[0]->value & SAME), said);
        return bounded(said->parts[2] ? said->parts[0]->value : bound_of(said->parts[0]),
                       is_a(said->parts[1], TOKEN_A) ? 1 : said->parts[1]->value);
    case RANGE:
        if (said->parts[0]->value >= said->parts[1]->value ||
            (said->parts[2] && said->parts[2]->value != SAME)) {
            nonsense(read, said, "should go from a smaller number to a larger");
        }
        return amount_between(said->parts[0]->value, said->parts[1]->value);
    case DENIED:
        return amount_opposite(one_amount(read, part(read, said, 1)));
    case IN_TOTAL:
        return one_amount(read, part(read, said, 0));
    default:
        return bounded(SAME, is_a(said, TOKEN_NO) ? 0 : said->value);
    }
}

static bool is_number(const phrase *said) {
    return is_a(said, TOKEN_NUMBER) || is_a(said, TOKEN_ONE);
}

static bool adds_numbers(const item *next) {
    return is_or(next->joiner) || (is_a(next->link, TOKEN_COMMA) && is_number(next->said));
}

amount exact_amount_of(reading *read, phrase *amounts) {
    list items;
    list_gather(read, amounts, NULL, &items);
    const phrase *opener = items.items[0].opener;
    bool is_neither = opener && opener->value == NOR;
    amount many = one_amount(read, items.items[0].said);
    for (const item *each = items.items + 1; each < items.items + items.count; each++) {
        amount more = one_amount(read, each->said);
        bool is_union = adds_numbers(each);
        guess_if(read, is_union && !is_or(each->joiner), amounts);
        bool has_any = false;
        for (unsigned i = 0; i < AMOUNT_NUMBERS; i++) {
            has_any |= many.has[i] =
                is_union ? many.has[i] || more.has[i] : many.has[i] && more.has[i];
        }
        if (!has_any || (each->joiner == NOR && !is_neither) || each->joiner == XOR ||
            is_union != adds_numbers(&items.items[1])) {
            nonsense(read, amounts, "is not a number of things that the Master can follow");
        }
    }
    return opener && opener->marks & NEGATIVE ? amount_opposite(many) : many;
}

/* Quantifiers */

quantifier quantifier_as_said(reading *read, phrase *said) {
    quantifier by = {BARE, amount_from(1)};
    said = pick(read, said);
    if (is_a(said, QUANTIFIER) && is_a(said->parts[1], TOKEN_OF_THE)) {
        said = part(read, said, 0);
    }
    switch (said ? said->kind : 0) {
    case 0:
        return by;
    case TOKEN_A:
        by.kind = said->marks & PLURAL ? COUNTED : INDEFINITE;
        return by;
    case TOKEN_ANY:
        return (quantifier){WHICHEVER, by.many};
    case TOKEN_THE:
    case TOKEN_THAT:
        return (quantifier){DEFINITE, by.many};
    case TOKEN_EVERY:
        return (quantifier){EACH, by.many};
    case TOKEN_ONLY:
        return (quantifier){read->so_far.only_is_for_if || said->value == MERELY ? BARE : SOLELY,
                            by.many};
    case TOKEN_MOST:
        return (quantifier){MAJORITY, by.many, .bound = said->value};
    case TOKEN_IT:
    case TOKEN_THEY:
        return (quantifier){REFERRED, by.many};
    case QUANTIFIER: {
        unsigned number = said->parts[1]->value;
        if (is_a(said->parts[0], TOKEN_NO)) {
            return (quantifier){number == 2 ? NO_TWO : COUNTED, bounded(LESS, number)};
        }
        /* "All four" and "the four" are each of them, where there can be no other number. */
        return is_a(said->parts[0], TOKEN_ANY) ? (quantifier){COUNTED, amount_from(number)}
                                               : (quantifier){EACH, bounded(SAME, number), true};
    }
    default:
        return (quantifier){
            COUNTED, exact_amount_of(read, said), is_number(said), is_a(said, IN_TOTAL),
            is_a(said, BOUNDED) && is_a(said->parts[0], TOKEN_BOUND) ? said->parts[0]->value : 0};
    }
}

/* "2 stones" is exactly 2 or at least 2, and most likely the same as the number before it was. */
void settle_numeral(reading *read, quantifier *by) {
    if (by->kind != COUNTED || !by->is_numeral || by->many.has[0]) {
        return;
    }
    unsigned last = read->so_far.numeral;
    unsigned changes = choose(read, 2);
    read->doubt += last ? 2 * changes : 0;
    read->so_far.numeral = 1 + (last ? (last - 1) ^ changes : changes);
    if (read->so_far.numeral == 2) {
        by->many = amount_from(least_of(&by->many));
    }
}

quantifier quantifier_of(reading *read, phrase *determiner) {
    quantifier by = quantifier_as_said(read, determiner);
    settle_numeral(read, &by);
    return by;
}
