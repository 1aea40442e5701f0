#include "garden/phrases/noun.h"

static kind_set kinds_of_word(unsigned word) {
    if (word == PEBBLE || word == BOULDER) {
        return kinds_of(STONE) & kinds_of(word == PEBBLE ? SMALL : LARGE);
    }
    return word == ANY_SQUARE || word == ONES ? ALL_KINDS
                                              : kinds_of(word == ANY_THING ? PIECE : word);
}

void add_modifier(reading *read, noun *named, phrase *modifier) {
    if (named->modifier_count == MOST_MODIFIERS) {
        nonsense(read, NULL, NULL);
    } else {
        named->modifiers[named->modifier_count++] = modifier;
    }
}

static void add_adjective(description *words, unsigned word, bool is_denied) {
    kind_set kinds = kinds_of_word(word);
    kind_set others = word <= WATER ? kinds_of(PIECE) : ALL_KINDS;
    words->adjectives &= is_denied ? others & ~kinds : kinds;
    words->aspects |= 1U << (word < WATER ? property_aspect(word) : ASPECTS);
    words->denied |= !is_denied || word >= WATER ? 0 : word < BUDDHA ? DENIES_LOOKS : OF_TYPE;
}

static void add_words(reading *read, noun *named, phrase *said) {
    description *words = &named->words;
    switch (said->kind) {
    case WORDS:
        for (unsigned i = 0; i < PHRASE_PARTS && said->parts[i] && reading_enter(read, said); i++) {
            add_words(read, named, part(read, said, i));
            reading_leave(read);
        }
        break;
    case TOKEN_NOUN:
    case TOKEN_ONE: {
        unsigned word = is_a(said, TOKEN_ONE) ? ONES : said->value;
        words->is_vague = !words->has_head && (word == PIECE || word == ANY_THING);
        words->is_thing = words->is_vague && word == ANY_THING;
        words->is_ones = word == ONES;
        words->has_head |= word != ONES;
        words->head &= kinds_of_word(word);
        words->marks = said->marks & (PLURAL | MASS);
        break;
    }
    case TOKEN_ADJECTIVE:
    case DENIED:
        add_adjective(words, (is_a(said, DENIED) ? said->parts[1] : said)->value,
                      is_a(said, DENIED));
        words->marks |= said->marks & PLURAL;
        break;
    case TOKEN_PLACE:
        words->squares &= said->value;
        break;
    case TOKEN_OTHER:
        words->is_other = true;
        break;
    case TOKEN_MUTUAL:
    case TOKEN_ALIKE:
        add_modifier(read, named, said);
        break;
    default: /* the "and" of "large and black" */
        break;
    }
}

void add_afterword(reading *read, noun *named, const phrase *word) {
    quantifier *by = &named->by;
    if (word->marks & NEGATIVE && by->kind == COUNTED) { /* two stones, no more */
        by->many = by->is_numeral && choose(read, 2) ? bounded(LESS | SAME, least_of(&by->many))
                                                     : by->many;
        by->is_numeral = false;
    } else if (is_a(word, TOKEN_TOTAL)) {
        by->is_total = true;
        by->is_numeral = false;
    } else if (!is_a(word, TOKEN_IN_NUMBER) &&
               ((by->is_numeral && by->kind == COUNTED) ||
                (by->kind == INDEFINITE && !is_a(word, TOKEN_ONLY)))) {
        *by = (quantifier){COUNTED, bounded(bound_of(word), least_of(&by->many))};
    } else if (is_a(word, TOKEN_IN_NUMBER) ||
               (by->kind == COUNTED && is_a(word, TOKEN_BOUND) && word->value == SAME)) {
        by->is_numeral = false; /* an odd stone count; 2 or 3 stones exactly */
    } else if (is_a(word, TOKEN_ONLY) && by->kind == BARE) {
        by->kind = SOLELY;
        named->has_determiner = true;
    } else {
        nonsense(read, NULL, NULL);
    }
}

bool is_open_ended(reading *read, phrase *modifier) {
    modifier = pick(read, modifier);
    return is_a(modifier, LIST) ? is_open_ended(read, modifier->parts[2])
           : is_a(modifier, DENIED)
               ? is_open_ended(read, modifier->parts[1])
               : (is_a(modifier, RELATED) && modifier->parts[1]) || is_a(modifier, RELATIVE) ||
                     (is_a(modifier, PREDICATE) && !is_a(modifier->parts[0], TOKEN_WITH));
}

static void read_noun(reading *read, noun *named, phrase *said) {
    if (is_a(said, MODIFIED)) {
        if (reading_enter(read, said)) {
            read_noun(read, named, part(read, said, 0));
            reading_leave(read);
        }
        phrase *modifier = part(read, said, 1);
        bool is_adjective = is_a(modifier, TOKEN_ADJECTIVE) || is_a(modifier, TOKEN_OTHER);
        if (is_a(modifier, AFTERWORD)) {
            if (modifier->parts[1] && modifier->parts[1]->value != GREATER) {
                nonsense(read, NULL, NULL);
            }
            add_afterword(read, named, modifier->parts[0]);
        } else if (is_a(modifier, TOKEN_OTHER) ||
                   (is_adjective && !named->words.has_head && !named->modifier_count &&
                    !named->words.is_ones && !is_a(part(read, said, 0)->parts[1], TOKEN_OF_THEM))) {
            nonsense(read, NULL, NULL);
        } else {
            add_modifier(read, named, modifier);
        }
        return;
    }
    phrase *words = part(read, said, 1);
    named->has_determiner = said->parts[0];
    named->has_choice = is_a(part(read, said, 0), LIST);
    named->by = quantifier_as_said(read, said->parts[0]);
    named->words.is_elided = !words || is_a(words, TOKEN_OF_THEM);
    if (!named->words.is_elided) {
        add_words(read, named, words);
    }
    if (said->parts[2]) {
        add_modifier(read, named, part(read, said, 2));
    }
}

noun noun_of(reading *read, phrase *said) {
    noun named = {said, .words = {ALL_KINDS, ALL_KINDS, .squares = ALL_SQUARES}};
    named.is_denied = is_a(said, DENIED);
    read->all.work += 8;
    read_noun(read, &named, named.is_denied ? part(read, said, 1) : said);
    if (!noun_kinds(&named)) {
        nonsense(read, said, "fits no square");
    }
    return named;
}
