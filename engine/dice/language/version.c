#include <parlor/random.h>

/* Raise this whenever a seed would give another result. The stored playthroughs fail until then. */
const char *parlor_dice_version(void) {
    return "5";
}
