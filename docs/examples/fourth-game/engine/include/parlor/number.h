/* Higher or lower: the house thinks of a number, and says which way each guess is out. */
#ifndef PARLOR_NUMBER_H
#define PARLOR_NUMBER_H

#include <parlor/random.h>

#ifdef __cplusplus
extern "C" {
#endif

/* From 1 to 100. */
int parlor_number_draw(parlor_random *random);

/* "higher", "lower" or "right". The text is static. */
const char *parlor_number_hint(int answer, int guess);

#ifdef __cplusplus
}
#endif
#endif
