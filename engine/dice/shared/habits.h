/* What people type from habit that is not the language's, and what to tell them. */
#pragma once

#include <stddef.h>

typedef struct dice_habit {
    const char *typed[12]; /* up to the first NULL */
    const char *advice;
} dice_habit;

/* The advice for the `length` bytes at `typed`, or NULL if they are none of the habits. */
const char *dice_habit_advice(const dice_habit *habits, size_t count, const char *typed,
                              size_t length);
