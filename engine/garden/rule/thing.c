#include "garden/rule/thing.h"

const char *place_name(place where) {
    static const char *const names[PLACES] = {NULL,  "Corner", "Edge", "Centre",
                                              "Top", "Bottom", "Left", "Right"};
    return names[where];
}

static bool implies(property narrow, property wide) {
    return narrow == wide || (wide == PIECE && narrow != EMPTY) ||
           (wide == FEATURE && narrow < WATER);
}

bool description_add(property_set *words, property word) {
    property_set narrowed = *words | 1U << word;
    for (property_set rest = *words; rest; rest &= rest - 1) {
        property earlier = first_word(rest);
        if (implies(earlier, word)) {
            return true;
        }
        if (implies(word, earlier)) {
            narrowed &= ~(1U << earlier);
        } else if (word >= WATER || earlier >= WATER ||
                   property_aspect(word) == property_aspect(earlier)) {
            return false;
        }
    }
    *words = narrowed;
    return true;
}
