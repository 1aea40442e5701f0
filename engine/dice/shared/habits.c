#include "shared/habits.h"

#include <string.h>

const char *dice_habit_advice(const dice_habit *habits, size_t count, const char *typed,
                              size_t length) {
    for (size_t i = 0; i < count; i++) {
        for (const char *const *known = habits[i].typed; *known; known++) {
            if (strlen(*known) == length && memcmp(typed, *known, length) == 0) {
                return habits[i].advice;
            }
        }
    }
    return NULL;
}
