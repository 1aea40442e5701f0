/* The way in to reading a program. */
#include <stdlib.h>

#include "common/utf8.h"
#include "grammar.tab.h"

parlor_span program_span(const parlor_program *program, place where) {
    return span_within(program->text, program->text + where.start, program->text + where.end);
}

static void *carve(char **room, size_t count, size_t size) {
    *room += count * size;
    return *room - count * size;
}

/* One block. No byte of a text gives more than two instructions, or one of anything else. */
static parlor_program *new_program(const char *text, size_t length) {
    size_t most = length + 1;
    size_t each = 2 * (sizeof(instruction) + sizeof(place) + sizeof(char *) + sizeof(char)) +
                  sizeof(definition) + sizeof(uint32_t);
    parlor_program *program = malloc(sizeof *program + most * each);
    if (!program) {
        return NULL;
    }
    char *room = (char *)(program + 1);
    *program = (parlor_program){0};
    program->code = carve(&room, 2 * most, sizeof *program->code);
    program->places = carve(&room, 2 * most, sizeof *program->places);
    program->names = carve(&room, most, sizeof *program->names);
    program->signatures = carve(&room, most, sizeof *program->signatures);
    program->definitions = carve(&room, most, sizeof *program->definitions);
    program->parameter_names = carve(&room, most, sizeof *program->parameter_names);
    program->parameter_types = carve(&room, most, sizeof *program->parameter_types);
    program->text = memcpy(room, text, most);
    return program;
}

void parlor_program_free(parlor_program *program) {
    if (!program) {
        return;
    }
    for (size_t i = 0; i < program->name_count; i++) {
        free(program->names[i]);
    }
    for (size_t i = 0; i < program->signature_count; i++) {
        free(program->signatures[i]);
    }
    free(program);
}

static parlor_status check_text(const char *text, size_t length, parlor_error *error) {
    if (length > PARLOR_PROGRAM_MAX_BYTES) {
        const char *limit = text + PARLOR_PROGRAM_MAX_BYTES;
        return fail_at(error, PARLOR_BAD_PROGRAM, span_within(text, limit, text + length),
                       "This program has %zu bytes, and the limit is %d. Split it, or use a loop.",
                       length, PARLOR_PROGRAM_MAX_BYTES);
    }
    for (const char *at = utf8_is_valid(text) ? "" : text; *at;) {
        const char *start = at;
        if (utf8_next(&at) == UTF8_INVALID) {
            return fail_at(error, PARLOR_BAD_PROGRAM, span_within(text, start, at),
                           "This is not UTF-8. Save the program in that encoding.");
        }
    }
    return PARLOR_OK;
}

parlor_status parlor_program_parse(const char *text, parlor_program **program,
                                   parlor_error *error) {
    size_t length = strlen(text);
    writer out = {.status = check_text(text, length, error), .error = error};
    if (out.status != PARLOR_OK) {
        return out.status;
    }
    out.program = new_program(text, length);
    if (!out.program) {
        return fail_no_memory(error);
    }
    out.lexer.text = out.program->text;
    program_yyparse(&out);
    writer_clear(&out);
    if (out.status == PARLOR_OK) {
        *program = out.program;
    } else {
        parlor_program_free(out.program);
    }
    return out.status;
}

bool parlor_text_is_program(const char *text) {
    if (strnlen(text, PARLOR_PROGRAM_MAX_BYTES + 1) > PARLOR_PROGRAM_MAX_BYTES) {
        return false;
    }
    lexer words = {text};
    for (lexeme next; (next = lexer_next(&words)).kind != LEX_END;) {
        int before = words.recent[1].kind;
        /* An expression may have any word in braces, as a name, or in square brackets. */
        if ((before == LEX_OUTPUT && next.kind != LEX_WORD && next.kind != '}') ||
            (before == LEX_FUNCTION && next.kind == ':')) {
            return true;
        }
    }
    return false;
}

size_t parlor_text_line(const char *text, parlor_span span) {
    size_t line = 1;
    for (size_t i = 0; i < span.start && *text; i++) {
        uint32_t point = utf8_next(&text);
        line += point == '\n' || (point == '\r' && *text != '\n');
    }
    return line;
}
