/* What every fuzz target shares. A target defines try_input(), which returns if all is well. */
#pragma once

#include <parlor/error.h>
#include <stdint.h>

#include "base/json.h"

/* `text` has a zero byte after its `length`, and may have others before. */
void try_input(const char *text, size_t length);

#define require(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))
_Noreturn void fail_at(const char *file, int line, const char *condition);

/* A parser's refusal has the expected status, words for a person, and a span inside the text. */
void require_clear_refusal(const parlor_error *error, parlor_status expected, const char *text);

/* A refusal by the daemon blames the client, and can be sent. Clears the problem. */
void require_client_fault(problem *problem);

/* Printing a value and reading it back gives the same value. */
void require_printable(const json_t *value);

/* libFuzzer's entry points. */
int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
