/* Values on their way to and from PostgreSQL, all of which go as text. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "common/buffer.h"
#include "store/postgres/link.h"

/* From the catalog pg_type, where they never change. */
enum { BOOLEAN = 16, BIGINT = 20, INTEGER = 23, TEXT = 25, DOUBLE_PRECISION = 701, NUMERIC = 1700 };

static int highest_parameter(const char *text) {
    long highest = 0;
    while ((text = strchr(text, '$'))) {
        long number = strtol(++text, NULL, 10);
        highest = number > highest ? number : highest;
    }
    return (int)highest;
}

/* The types are spelled out, since PostgreSQL would guess 32-bit integers, or text. */
void postgres_encode(const sql_query *query, postgres_parameters *encoded) {
    const sql_statement *statement = query->statement;
    encoded->text = statement->postgres ? statement->postgres : statement->text;
    encoded->count = highest_parameter(encoded->text);
    for (int i = 0; i < encoded->count; i++) {
        sql_value value = query->parameters[i];
        encoded->types[i] = BIGINT; /* which is also the type of SQL_NULL */
        encoded->values[i] = value.type == SQL_NULL ? NULL : encoded->numbers[i];
        if (value.type == SQL_INTEGER) {
            snprintf(encoded->numbers[i], POSTGRES_NUMBER_SIZE, "%" PRId64, value.integer);
        } else if (value.type == SQL_REAL) {
            encoded->types[i] = DOUBLE_PRECISION;
            snprintf(encoded->numbers[i], POSTGRES_NUMBER_SIZE, "%.17g", value.real);
        } else if (value.type == SQL_TEXT) {
            encoded->types[i] = TEXT;
            encoded->values[i] = value.text;
        }
    }
}

static void add_element(buffer *array, sql_value value) {
    buffer_add_char(array, array->length ? ',' : '{');
    if (value.type == SQL_INTEGER) {
        buffer_printf(array, "%" PRId64, value.integer);
    } else if (value.type == SQL_REAL) {
        buffer_printf(array, "%.17g", value.real);
    } else if (value.type == SQL_TEXT && value.text) {
        buffer_add_char(array, '"');
        for (const char *at = value.text; *at; at++) {
            if (*at == '"' || *at == '\\') {
                buffer_add_char(array, '\\');
            }
            buffer_add_char(array, *at);
        }
        buffer_add_char(array, '"');
    } else {
        buffer_add(array, "NULL");
    }
}

sql_query postgres_merge(const sql_query *const queries[], size_t count) {
    sql_query merged = {queries[0]->statement->for_many};
    for (int i = highest_parameter(merged.statement->text); i-- > 0;) {
        buffer array = {0};
        for (size_t each = 0; each < count; each++) {
            add_element(&array, queries[each]->parameters[i]);
        }
        buffer_add_char(&array, '}');
        merged.parameters[i] = sql_text(must_have(buffer_take(&array)));
    }
    return merged;
}

void postgres_free_merged(sql_query *merged) {
    for (size_t i = 0; i < SQL_MOST_COLUMNS; i++) {
        free((char *)merged->parameters[i].text);
    }
}

static sql_value decode(const PGresult *result, int row, int column) {
    const char *text = PQgetvalue(result, row, column);
    Oid type = PQftype(result, column);
    if (PQgetisnull(result, row, column)) {
        return (sql_value){.text = ""};
    }
    if (type == BOOLEAN) {
        return (sql_value){SQL_INTEGER, .integer = *text == 't', .text = ""};
    }
    /* A sum of integers is NUMERIC, and so is their mean, which has a point. */
    if (type == BIGINT || type == INTEGER || (type == NUMERIC && !strchr(text, '.'))) {
        return (sql_value){SQL_INTEGER, .integer = strtoll(text, NULL, 10), .text = ""};
    }
    if (type == DOUBLE_PRECISION || type == NUMERIC) {
        return (sql_value){SQL_REAL, .real = strtod(text, NULL), .text = ""};
    }
    return sql_text(text);
}

int64_t postgres_pass_rows(PGresult *result, const sql_query *query) {
    for (int row = 0; query->read_row && row < PQntuples(result); row++) {
        sql_value values[SQL_MOST_COLUMNS];
        for (int column = 0; column < PQnfields(result); column++) {
            values[column] = decode(result, row, column);
        }
        query->read_row(query->context, values);
    }
    return strtoll(PQcmdTuples(result), NULL, 10);
}
