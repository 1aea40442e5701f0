/* The functions that every program has. */
#pragma once

#include "program/machine/machine.h"

typedef struct library_function {
    const char *signature;
    const char *types; /* one that takes anything has a quicker way for dice than roll by roll */
    value (*apply)(machine *self, const value *arguments);
} library_function;

/* It ends with one that has no signature. */
extern const library_function program_library[];
