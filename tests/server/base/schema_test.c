#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/schema.h"
#include "support/suite.h"

/* Reads JSON written with ' for ". */
static json_t *parse(const char *text) {
    char *copy = copy_text(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    json_t *value = json_loads(copy, 0, NULL);
    ck_assert_msg(value, "%s", text);
    free(copy);
    return value;
}

static const char document_text[] =
    "{'flag': {'type': 'string', 'enum': ['white', 'black']},"
    " 'move': {'type': 'object', 'required': ['flag'], 'additionalProperties': false,"
    "          'properties': {'flag': {'$ref': '#/flag'}}},"
    " 'request': {'type': 'object', 'additionalProperties': false, 'properties': {"
    "   'count': {'type': 'integer', 'minimum': 1, 'maximum': 1000000},"
    "   'turn': {'type': 'integer', 'format': 'int64'},"
    "   'error': {'type': 'number', 'exclusiveMinimum': 0, 'maximum': 1},"
    "   'ranked': {'type': 'boolean'},"
    "   'rule': {'type': 'string'},"
    "   'hand': {'type': 'array', 'format': 'hand'},"
    "   'moves': {'type': 'array', 'minItems': 1, 'maxItems': 2, 'items': {'$ref': '#/move'}},"
    "   'names': {'type': 'object', 'maxProperties': 2,"
    "             'additionalProperties': {'type': 'integer'}}}}}";

static bool check(json_t *request, problem *problem) {
    json_t *document = parse(document_text);
    json_t *schema = schema_filled_in(document, json_object_get(document, "request"));
    ck_assert(schema_is_supported(schema, problem));
    bool fits = schema_check(schema, request, problem);
    json_decref(schema);
    json_decref(document);
    return fits;
}

static const char *const tidied[][2] = {
    {"{'count': 1, 'error': 1, 'rule': ' A '}", "{'count': 1, 'error': 1, 'rule': ' A '}"},
    {"{'count': 1e6, 'names': {'a': -5.0}}", "{'count': 1000000, 'names': {'a': -5}}"},
    {"{'count': null, 'ranked': false, 'rule': null}", "{'ranked': false}"},
    {"{'moves': [{'flag': '\u00A0WHITE '}]}", "{'moves': [{'flag': 'white'}]}"},
    {"{'hand': '2C 3C'}", "{'hand': '2C 3C'}"},
};

START_TEST(a_request_that_fits_is_tidied) {
    json_t *request = parse(tidied[_i][0]);
    json_t *expected = parse(tidied[_i][1]);
    ck_assert(check(request, &(problem){0}));
    ck_assert(json_equal(request, expected));
    json_decref(request);
    json_decref(expected);
}
END_TEST

static const struct {
    const char *request, *pointer, *words;
} misfits[] = {
    {"[]", "", "The request must be an object"},
    {"{'count': 0}", "/count", "a whole number from 1 to 1000000, but is 0"},
    {"{'count': 4294967297}", "/count", "but is 4294967297"},
    {"{'count': 1.5}", "/count", "but is 1.5"},
    {"{'count': '5'}", "/count", "but is the text \"5\""},
    {"{'turn': 1e19}", "/turn", "a whole number"},
    {"{'error': 0}", "/error", "a number above 0 up to 1"},
    {"{'ranked': 1}", "/ranked", "true or false"},
    {"{'rule': ['a']}", "/rule", "in double quotes, but is a list of 1"},
    {"{'cuont': null}", "/cuont", "The nearest is `count`"},
    {"{'colour': 1}", "/colour", "is not a field here. The fields are: count, turn,"},
    {"{'moves': []}", "/moves", "at least 1"},
    {"{'moves': [1, 2, 3]}", "/moves", "at most 2, but is a list of 3"},
    {"{'moves': [null]}", "/moves/0", "an object, in { }, but is null. Its fields are: flag."},
    {"{'moves': [{'flag': 'black'}, {'flag': null}]}", "/moves/1/flag", "is missing"},
    {"{'moves': [{'flag': 'whit'}]}", "/moves/0/flag", "one of [\"white\",\"black\"]"},
    {"{'names': {'a': 1, 'b': 2, 'c': 3}}", "/names", "an object of 3 fields"},
    {"{'names': {'a/~%s': true}}", "/names/a~1~0%s", "`names/a/~%s` must be"},
};

START_TEST(a_misfit_is_pointed_at) {
    json_t *request = parse(misfits[_i].request);
    problem refusal = {0};
    ck_assert(!check(request, &refusal));
    ck_assert_int_eq(refusal.status, 400);
    ck_assert_str_eq(refusal.code, "bad_request");
    ck_assert_str_eq(json_text_or(refusal.members, "pointer", ""), misfits[_i].pointer);
    ck_assert_msg(strstr(refusal.detail, misfits[_i].words), "%s", refusal.detail);
    problem_clear(&refusal);
    json_decref(request);
}
END_TEST

static const char *const unenforced[][2] = {
    {"{'type': 'string', 'pattern': 'a+'}", "`pattern`"},
    {"{'type': 'array', 'items': {'type': 'string', 'maxLength': 1}}", "`maxLength`"},
    {"{'type': 'object', 'properties': {'a': {'type': 'array', 'oneOf': []}}}", "`oneOf`"},
    {"{'type': 'object', 'additionalProperties': {'type': 'null'}}", "`null`"},
    {"{'type': ['string', 'integer']}", "one plain type"},
    {"{'type': 'integer', 'enum': [1, 2]}", "`enum`"},
    {"{'type': 'string', 'minimum': 1}", "`minimum`"},
    {"{'$ref': '#/flag', 'maxItems': 1}", "`maxItems`"},
    {"{'$ref': '#/move/nowhere'}", "missing `#/move/nowhere`"},
    {"{'$ref': 'other.json#/flag'}", "missing"},
};

START_TEST(a_schema_that_would_not_be_enforced_is_refused) {
    json_t *document = parse(document_text);
    json_t *written = parse(unenforced[_i][0]);
    json_t *schema = schema_filled_in(document, written);
    json_decref(written);
    problem refusal = {0};
    ck_assert(!schema_is_supported(schema, &refusal));
    ck_assert_msg(strstr(refusal.detail, unenforced[_i][1]), "%s", refusal.detail);
    json_decref(schema);
    json_decref(document);
}
END_TEST

void add_tests(TCase *tests) {
    json_setup();
    tcase_add_loop_test(tests, a_request_that_fits_is_tidied, 0, COUNT_OF(tidied));
    tcase_add_loop_test(tests, a_misfit_is_pointed_at, 0, COUNT_OF(misfits));
    tcase_add_loop_test(tests, a_schema_that_would_not_be_enforced_is_refused, 0,
                        COUNT_OF(unenforced));
}
