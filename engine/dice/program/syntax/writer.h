/* What the grammar's actions call to write a program's code.
 *
 * The program's lists are made as long as its text could need, so only a new name can run out of
 * memory. That is remembered in `status`, and parsing goes on harmlessly. */
#pragma once

#include "base/fail.h"
#include "common/buffer.h"
#include "program/syntax/lexer.h"

typedef struct writer {
    parlor_program *program;
    lexer lexer;
    void *known_names; /* trees for tsearch() */
    void *known_signatures;
    buffer words;          /* of the signatures that are being read, the innermost last */
    uint32_t parameters;   /* how many belong to earlier definitions */
    uint32_t last_varying; /* 1 past the last instruction that may not give the same every time */
    bool in_function;
    parlor_status status;
    parlor_error *error;
} writer;

/* Refuses the program, and is false. */
bool refuse_text(writer *out, place where, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The arguments for "%.*s" that quote a place, or the start of a long one. */
#define QUOTED(text, where)                                                                        \
    (int)((where).end - (where).start < 60 ? (where).end - (where).start : 60),                    \
        (text) + (where).start

void writer_clear(writer *out);

/* Gives the index of the new instruction. */
uint32_t write_code(writer *out, opcode op, int64_t index, int64_t number, place where);
void write_operation(writer *out, operation op, place where);
void write_end_of_sequence(writer *out, int64_t start, place where);
uint32_t name_index(writer *out, place name);

/* A jump that is still to be aimed has the one before it in its `number`, or -1. */
int64_t write_else(writer *out, int64_t jumps, place where);
int64_t chain_jumps(writer *out, int64_t last, int64_t earlier);
void write_end_of_branches(writer *out, int64_t jumps);
void write_next(writer *out, int64_t loop, place name);

void add_word(writer *out, place word);
void add_argument(writer *out);
bool add_parameter(writer *out, place name, const place *type);
void write_call(writer *out, int64_t first_word, int64_t arguments, place where);
uint32_t write_definition(writer *out, place where);
void write_end_of_definition(writer *out, int64_t start, place body);

void write_named_output(writer *out, place value, place name);
bool write_setting(writer *out, place name, place value, bool is_string);

bool check_outside_function(writer *out, place keyword);
bool check_inside_function(writer *out, place keyword);
