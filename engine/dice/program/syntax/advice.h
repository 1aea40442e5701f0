/* Refuses a text at the lexeme that was read last, and says what to write instead. */
#pragma once

#include "program/syntax/writer.h"

/* For each token of the grammar, whether it could have come next. */
typedef struct expectation {
    bool allows[300];
} expectation;

/* For one that is not the language's. */
void advise_on_lexeme(writer *out);

/* For one that cannot stand there. It is false, as refuse_text() is. */
bool advise_on_syntax(writer *out, const expectation *expected);
