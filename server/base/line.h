/* A line of text that one person types and others read, such as a name or a title. */
#pragma once

#include <stddef.h>

#include "base/problem.h"

/* The room for a line of so many characters. */
#define LINE_SIZE(characters) (4 * (characters) + 1)

/* Trims and composes the text of a request's field, and makes its spaces plain. The line is empty
 * if nothing in it can be seen. Refuses what is too long, or cannot be printed. */
bool line_read(const char *typed, const char *field, size_t most_characters, char *line,
               problem *problem);
