/* The daemon's memory is bounded by its limits, and all that it has answered is stored. So when
 * memory runs out all the same, it stops rather than go on in a state that nobody has tested. */
#pragma once

#include <stddef.h>

/* Returns the result of an allocation, or ends the process if that is NULL. */
__attribute__((returns_nonnull)) void *must_have(void *allocated);

/* Zeroed memory and a copy of a text, for the caller to free. */
__attribute__((returns_nonnull)) void *allocate(size_t size);
__attribute__((returns_nonnull)) char *copy_text(const char *text);
