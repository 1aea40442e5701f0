#include "program/syntax/writer.h"

#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/array.h"
#include "common/spelling.h"

bool refuse_text(writer *out, place where, const char *format, ...) {
    char message[sizeof out->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    out->status =
        fail_at(out->error, PARLOR_BAD_PROGRAM, program_span(out->program, where), "%s", message);
    return false;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* The index of a text in a list, to which it is added if it is new. */
static uint32_t intern(writer *out, void **known, char **list, uint32_t *count, const char *text,
                       size_t length) {
    char **next = &list[*count];
    *next = strndup(text, length);
    char ***found = *next ? tsearch(next, known, by_text) : NULL;
    if (found && *found == next) {
        return (*count)++;
    }
    free(*next);
    if (!found) {
        out->status = fail_no_memory(out->error);
    }
    return found ? (uint32_t)(*found - list) : 0;
}

static void leave_alone(void *entry) {
    (void)entry;
}

void writer_clear(writer *out) {
    tdestroy(out->known_names, leave_alone);
    tdestroy(out->known_signatures, leave_alone);
    buffer_free(&out->words);
}

uint32_t name_index(writer *out, place name) {
    parlor_program *program = out->program;
    return intern(out, &out->known_names, program->names, &program->name_count,
                  program->text + name.start, name.end - name.start);
}

/* ---- Values ---- */

uint32_t write_code(writer *out, opcode op, int64_t index, int64_t number, place where) {
    parlor_program *program = out->program;
    program->code[program->length] = (instruction){op, (uint32_t)index, number};
    program->places[program->length] = where;
    if (op == OP_LOAD || op == OP_CALL || op == OP_AT) { /* `@` follows a setting */
        out->last_varying = program->length + 1;
    }
    return program->length++;
}

void write_operation(writer *out, operation op, place where) {
    instruction right = out->program->code[out->program->length - 1];
    if (right.op == OP_NUMBER) {
        out->program->length--;
        write_code(out, (opcode)(OP_WITH_NUMBER + (int)op), 0, right.number, where);
    } else {
        write_code(out, (opcode)op, 0, 0, where);
    }
}

void write_end_of_sequence(writer *out, int64_t start, place where) {
    if (out->last_varying <= start) {
        uint32_t constant = ++out->program->constant_count;
        uint32_t end = write_code(out, OP_KEEP, constant, 0, where);
        out->program->code[start] = (instruction){OP_SEQUENCE, constant, end - start};
    }
}

/* ---- Branches and loops ---- */

int64_t write_else(writer *out, int64_t jumps, place where) {
    instruction *unless = &out->program->code[jumps];
    uint32_t jump = write_code(out, OP_JUMP, 0, unless->number, where);
    unless->index = jump + 1;
    return jump;
}

int64_t chain_jumps(writer *out, int64_t last, int64_t earlier) {
    out->program->code[last].number = earlier;
    return last;
}

void write_end_of_branches(writer *out, int64_t jumps) {
    for (; jumps >= 0; jumps = out->program->code[jumps].number) {
        out->program->code[jumps].index = out->program->length;
    }
}

void write_next(writer *out, int64_t loop, place name) {
    out->program->code[loop].index =
        write_code(out, OP_NEXT, loop + 1, name_index(out, name), out->program->places[loop]);
}

/* ---- Functions ---- */

void add_word(writer *out, place word) {
    buffer_add_char(&out->words, ' ');
    buffer_add_bytes(&out->words, out->program->text + word.start, word.end - word.start);
}

void add_argument(writer *out) {
    buffer_add(&out->words, " ?");
}

bool add_parameter(writer *out, place name, const place *type) {
    parlor_program *program = out->program;
    const char *letter = type ? program->text + type->start : "?";
    if (type && (type->end - type->start > 1 || !strchr("nsd?", *letter))) {
        return refuse_text(out, *type,
                           "`%.*s` is not a type. Write `:n` for a number, `:s` for a sequence or "
                           "`:d` for dice, with a space after it.",
                           QUOTED(program->text, *type));
    }
    program->parameter_names[program->parameter_count] = name_index(out, name);
    program->parameter_types[program->parameter_count++] = *letter;
    add_argument(out);
    return true;
}

static uint32_t take_signature(writer *out, size_t first_word) {
    if (out->words.failed) {
        out->status = fail_no_memory(out->error);
        return 0;
    }
    size_t length = out->words.length - first_word;
    out->words.length = first_word;
    return intern(out, &out->known_signatures, out->program->signatures,
                  &out->program->signature_count, length ? out->words.text + first_word + 1 : "",
                  length ? length - 1 : 0);
}

void write_call(writer *out, int64_t first_word, int64_t arguments, place where) {
    write_code(out, OP_CALL, take_signature(out, (size_t)first_word), arguments, where);
}

uint32_t write_definition(writer *out, place where) {
    parlor_program *program = out->program;
    uint32_t start = write_code(out, OP_DEFINE, 0, program->definition_count, where);
    program->definitions[program->definition_count++] =
        (definition){take_signature(out, 0), start + 1, out->parameters};
    out->parameters = program->parameter_count;
    out->in_function = true;
    return start;
}

void write_end_of_definition(writer *out, int64_t start, place body) {
    out->program->code[start].index = write_code(out, OP_NO_RESULT, 0, 0, body) + 1;
    out->in_function = false;
}

bool check_outside_function(writer *out, place keyword) {
    return !out->in_function ||
           refuse_text(out, keyword,
                       "`%.*s` cannot stand inside a function. Close the function with `}` first; "
                       "it gives its value with `result:`.",
                       QUOTED(out->program->text, keyword));
}

bool check_inside_function(writer *out, place keyword) {
    return out->in_function ||
           refuse_text(out, keyword,
                       "`result` belongs inside a function. Outside one, write `output 2d6`.");
}

/* ---- Outputs and settings ---- */

void write_named_output(writer *out, place value, place name) {
    const char *text = out->program->text;
    place plain = lexer_contents(&out->lexer, name);
    for (uint32_t at = plain.start; at < plain.end; at++) {
        place variable = {at + 1, at + 1};
        while (text[at] == '[' && is_name_letter(text[variable.end])) {
            variable.end++;
        }
        if (variable.end > variable.start && text[variable.end] == ']') {
            write_code(out, OP_NAME_TEXT, 0, 0, (place){plain.start, at});
            write_code(out, OP_LOAD, name_index(out, variable), 0, variable);
            write_code(out, OP_NAME_VALUE, 0, 0, variable);
            plain.start = variable.end + 1;
        }
    }
    write_code(out, OP_NAME_TEXT, 0, 0, plain);
    write_code(out, OP_OUTPUT, true, 0, value);
}

static bool write_position_order(writer *out, place value, bool is_string) {
    place order = is_string ? lexer_contents(&out->lexer, value) : value;
    bool lowest_first = lexer_spells(&out->lexer, order, "lowest first");
    if (!lowest_first && !lexer_spells(&out->lexer, order, "highest first")) {
        return refuse_text(out, value,
                           "The position order is \"highest first\" or \"lowest first\".");
    }
    write_code(out, OP_NUMBER, 0, lowest_first, value);
    write_code(out, OP_SET, SET_LOWEST_FIRST, 0, value);
    return true;
}

bool write_setting(writer *out, place name, place value, bool is_string) {
    static const char *const names[] = {
        [SET_LOWEST_FIRST] = "position order",
        [SET_EXPLODE_DEPTH] = "explode depth",
        [SET_FUNCTION_DEPTH] = "maximum function depth",
    };
    place typed = lexer_contents(&out->lexer, name);
    size_t which = 0;
    while (which < COUNT_OF(names) && !spelling_matches(out->program->text + typed.start,
                                                        typed.end - typed.start, names[which])) {
        which++;
    }
    if (which == COUNT_OF(names)) {
        return refuse_text(out, name,
                           "There is no such setting. There are \"%s\", \"%s\" and \"%s\".",
                           names[0], names[1], names[2]);
    }
    if (which == SET_LOWEST_FIRST) {
        return write_position_order(out, value, is_string);
    }
    if (is_string) {
        return refuse_text(out, value, "The %s is a number. Write it without quotation marks.",
                           names[which]);
    }
    write_code(out, OP_SET, (int64_t)which, 0, value);
    return true;
}
