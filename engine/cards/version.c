#include <parlor/random.h>

/* Raise this whenever a seed would give another result. The stored playthroughs fail until then. */
const char *parlor_cards_version(void) {
    return "3";
}
