/* The files that a user names on the command line. A refusal speaks of the file as "it". */
#pragma once

#include "base/problem.h"
#include "common/buffer.h"

/* Reads a whole file, or standard input for "-", which must be UTF-8. The caller frees `contents`,
 * even after a refusal. */
bool read_text_file(const char *path, int most_mebibytes, buffer *contents, problem *problem);

/* Whether save_file() is likely to work, for asking before a long job. */
bool can_save_file(const char *path, problem *problem);

/* A failure leaves an older file of that name as it was. */
bool save_file(const char *path, const buffer *contents, problem *problem);
