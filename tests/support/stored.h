/* Stored playthroughs, which tie seeded results to the engine version. */
#pragma once

#include "common/buffer.h"

/* Begins a playthrough with its game's version, less the part that names the SAT solver. */
buffer begin_playthrough(const char *version);

/* Fails the test unless the file holds this playthrough, which it frees. With PARLOR_RECORD set it
 * first writes the file, if that is missing or of another version. */
void assert_as_stored(const char *path, buffer *played);
