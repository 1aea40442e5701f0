/* What a seed gives must not change unless the engine's version does. After raising that, run the
 * test with PARLOR_RECORD=1 to store the new results. */
#pragma once

/* Compares `played`, under a line with the version, with playthrough.txt beside the test. */
void assert_played_as_stored(const char *played);
