#include "garden/rule/property.h"

#include "common/array.h"
#include "common/utf8.h"

enum { LONGEST_QUOTE = 40 };

/* The canonical names come first, in the order of the properties. */
static const struct {
    const char *word;
    property meaning;
} names[] = {
    {"Small", SMALL},         {"Large", LARGE},   {"White", WHITE},  {"Black", BLACK},
    {"Grey", GREY},           {"Buddha", BUDDHA}, {"Plant", PLANT},  {"Stone", STONE},
    {"Water", WATER},         {"Empty", EMPTY},   {"Rock", STONE},   {"Pond", WATER},
    {"Gray", GREY},           {"Statue", BUDDHA}, {"Budha", BUDDHA}, {"Empties", EMPTY},
    {"BuddhaStatue", BUDDHA},
};

const char *property_name(property which) {
    return which < PROPERTIES ? names[which].word : which == FEATURE ? "Feature" : "Piece";
}

static inline bool is_joiner(uint32_t point) {
    if (point > ' ' && point < 0x80) {
        return point == '-' || point == '_';
    }
    return (point >= 0x2010 && point <= 0x2015) || utf8_is_space(point);
}

static inline bool is_letter(uint32_t point) {
    if (point < 0x80) {
        return (point | 0x20) >= 'a' && (point | 0x20) <= 'z';
    }
    return !is_joiner(point) && !utf8_is_control(point);
}

static inline const char *skip_while(const char *at, bool (*test)(uint32_t point)) {
    for (const char *next = at; *next;) {
        if (!test((uint8_t)*next < 0x80 ? (uint8_t)*next++ : utf8_next(&next))) {
            break;
        }
        at = next;
    }
    return at;
}

const char *garden_word_end(const char *at) {
    return skip_while(at, is_letter);
}

const char *garden_skip_joiners(const char *at) {
    return skip_while(at, is_joiner);
}

int garden_quoted_length(const char *start, const char *end) {
    const char *at = start;
    while (at < end && at - start < LONGEST_QUOTE) {
        utf8_next(&at);
    }
    return (int)(at - start);
}

static bool spells_one_or_many(const char *start, const char *end, const char *word) {
    size_t length = (size_t)(end - start);
    bool plural = length > 1 && (end[-1] == 's' || end[-1] == 'S');
    return spelling_matches(start, length, word) ||
           (plural && spelling_matches(start, length - 1, word));
}

bool property_read(const char **at, property *which) {
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if ((**at | 0x20) != (*names[i].word | 0x20)) {
            continue; /* a quick way past most */
        }
        const char *end = garden_word_end(*at);
        if (!spells_one_or_many(*at, end, names[i].word)) {
            continue;
        }
        *which = names[i].meaning;
        *at = end;
        if (*which == BUDDHA) {
            const char *next = garden_skip_joiners(end);
            const char *next_end = garden_word_end(next);
            *at = spells_one_or_many(next, next_end, "Statue") ? next_end : end;
        }
        return true;
    }
    return false;
}

void property_offer_words(spelling *search) {
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        spelling_offer(search, names[i].word);
    }
}
