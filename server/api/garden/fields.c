#include "garden/fields.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "common/array.h"
#include "common/buffer.h"
#include "core/call.h"

#define A_GARDEN "A garden is four rows, top first, of four squares, or one text with its drawing."

enum { DEFAULT_LEVEL = 2, POINTER_SIZE = 64 };

/* English of this length is read in a millisecond or so. */
enum { SHORT_RULE_BYTES = 80 };

/* Whether `list` has four `parts`. If not, the refusal calls it `whole`. */
static bool has_four(const json_t *list, const char *whole, const char *parts, problem *problem) {
    if (!json_is_array(list)) {
        return refuse(problem, 422, "bad_garden", "%s must be a list of %s. " A_GARDEN, whole,
                      parts);
    }
    return json_array_size(list) == PARLOR_GARDEN_SIDE ||
           refuse(problem, 422, "bad_garden", "%s needs 4 %s, but has %zu. " A_GARDEN, whole, parts,
                  json_array_size(list));
}

static bool read_square(const json_t *given, parlor_square *square, problem *problem) {
    if (!json_is_string(given) && !json_is_null(given)) {
        return refuse(problem, 422, "bad_garden",
                      "A square must be text, such as \"water\" or \"large white buddha\", or null "
                      "if it is empty.");
    }
    parlor_error error;
    const char *words = json_is_null(given) ? "" : json_string_value(given);
    return !parlor_square_parse(words, square, &error) || refuse_engine(problem, &error, NULL);
}

static bool read_row(const json_t *given, const char *pointer, size_t row, parlor_garden *garden,
                     problem *problem) {
    if (!has_four(given, "This row", "squares", problem)) {
        problem_point(problem, "%s/%zu", pointer, row);
        return false;
    }
    for (size_t column = 0; column < PARLOR_GARDEN_SIDE; column++) {
        parlor_square *square = &garden->squares[row * PARLOR_GARDEN_SIDE + column];
        if (!read_square(json_array_get(given, column), square, problem)) {
            problem_set(problem, 422, "bad_garden", "In row %zu, column %zu: %.600s", row + 1,
                        column + 1, problem->detail);
            problem_point(problem, "%s/%zu/%zu", pointer, row, column);
            return false;
        }
    }
    return true;
}

bool garden_from_json(const json_t *given, const char *pointer, parlor_garden *garden,
                      problem *problem) {
    parlor_error error;
    if (json_is_string(given) && strpbrk(json_string_value(given), "+|")) { /* a drawing's border */
        return !parlor_garden_parse(json_string_value(given), garden, &error) ||
               refuse_engine(problem, &error, pointer);
    }
    if (!has_four(given, "This garden", "rows", problem)) {
        problem_point(problem, "%s", pointer);
        return false;
    }
    for (size_t row = 0; row < PARLOR_GARDEN_SIDE; row++) {
        if (!read_row(json_array_get(given, row), pointer, row, garden, problem)) {
            return false;
        }
    }
    return true;
}

json_t *garden_to_json(const parlor_garden *garden) {
    json_t *rows = json_array();
    for (size_t first = 0; first < PARLOR_GARDEN_SQUARES; first += PARLOR_GARDEN_SIDE) {
        json_t *row = json_array();
        for (size_t i = first; i < first + PARLOR_GARDEN_SIDE; i++) {
            json_array_append_new(row, json_string(parlor_square_name(garden->squares[i])));
        }
        json_array_append_new(rows, row);
    }
    return rows;
}

parlor_garden *gardens_from_field(const json_t *request, const char *name, size_t *count,
                                  problem *problem) {
    const json_t *list = json_object_get(request, name);
    *count = json_array_size(list);
    parlor_garden *gardens = allocate((*count + 1) * sizeof *gardens);
    for (size_t i = 0; i < *count; i++) {
        char pointer[POINTER_SIZE];
        snprintf(pointer, sizeof pointer, "/%s/%zu", name, i);
        if (!garden_from_json(json_array_get(list, i), pointer, &gardens[i], problem)) {
            free(gardens);
            return NULL;
        }
    }
    return gardens;
}

const char *flag_name(bool follows) {
    return follows ? "white" : "black";
}

bool flag_from_field(const json_t *object, const char *name, bool *follows, problem *problem) {
    *follows = json_text_is(object, name, flag_name(true));
    return *follows || json_text_is(object, name, flag_name(false)) ||
           refuse(problem, 400, "bad_request", "`%s` must be \"white\" or \"black\".", name);
}

/* The engine's message has room for only so many of them. */
static void add_readings(const char *text, problem *problem) {
    parlor_rule *rules[PARLOR_RULE_MAX_READINGS];
    size_t count;
    parlor_rule_readings(text, rules, &count, NULL);
    json_t *readings = json_array();
    buffer detail = {0};
    buffer_add(&detail, problem->detail);
    for (size_t i = 0; i < count; i++) {
        json_t *reading = rule_in_words(rules[i]);
        const char *printed = json_text_or(reading, "rule", "");
        if (!strstr(problem->detail, printed)) {
            buffer_printf(&detail, " You may mean \"%s\".", printed);
        }
        json_array_append_new(readings, reading);
        parlor_rule_free(rules[i]);
    }
    problem_add(problem, "detail",
                json_repaired_string(must_have(detail.failed ? NULL : detail.text)));
    problem_add(problem, "readings", readings);
    buffer_free(&detail);
}

/* A call that is hurried reads only so much English, and leaves more to the compute crew. */
static parlor_rule *read_rule(const json_t *request, const char *name, size_t most_english,
                              problem *problem) {
    parlor_rule *rule;
    parlor_error error;
    const char *text = json_text_or(request, name, "");
    if (api_is_hurried() && strlen(text) > most_english) {
        if (parlor_rule_parse_canonical(text, &rule, NULL)) {
            (void)refuse_for_now(problem);
        }
    } else if (parlor_rule_parse(text, &rule, &error)) {
        problem_from_engine(problem, &error, NULL);
        problem_point(problem, "/%s", name);
        add_readings(text, problem);
    }
    return rule;
}

parlor_rule *rule_from_field(const json_t *request, const char *name, problem *problem) {
    return read_rule(request, name, SHORT_RULE_BYTES, problem);
}

parlor_rule *rule_from_field_on_loop(const json_t *request, const char *name, problem *problem) {
    return read_rule(request, name, 0, problem);
}

static json_t *take_text(char *text) {
    json_t *string = json_string(must_have(text));
    free(text);
    return string;
}

json_t *rule_to_json(const parlor_rule *rule) {
    return take_text(parlor_rule_print(rule));
}

json_t *rule_to_sentence(const parlor_rule *rule) {
    return take_text(parlor_rule_explain(rule));
}

json_t *rule_in_words(const parlor_rule *rule) {
    return json_pack("{so so}", "rule", rule_to_json(rule), "sentence", rule_to_sentence(rule));
}

static json_t *thing_to_json(parlor_rule_thing thing) {
    json_t *words = json_array();
    for (unsigned i = 0; i < thing.word_count; i++) {
        json_array_append_new(words, json_string(thing.words[i]));
    }
    return json_pack("{so ss?}", "words", words, "place", thing.place);
}

static json_t *condition_to_json(parlor_rule_node node) {
    json_t *left = thing_to_json(node.left);
    if (node.type == PARLOR_RULE_COUNT) {
        return json_pack("{ss ss si so}", "type", "thing_count", "comparison", node.keyword,
                         "number", node.number, "thing", left);
    }
    if (node.type == PARLOR_RULE_PARITY) {
        return json_pack("{ss ss so}", "type", "parity", "parity", node.keyword, "thing", left);
    }
    bool compares = node.type == PARLOR_RULE_COMPARISON;
    const char *type = compares                         ? "comparison"
                       : node.type == PARLOR_RULE_EVERY ? "every"
                                                        : "thing_relation";
    return json_pack("{ss ss so so}", "type", type, compares ? "comparison" : "relation",
                     node.keyword, "left", left, "right", thing_to_json(node.right));
}

/* The tree of the node at `*index`, which moves past all that is below it. */
static json_t *subtree(const parlor_rule *rule, size_t *index) {
    parlor_rule_node node;
    parlor_rule_node_at(rule, (*index)++, &node);
    json_t *tree;
    if (node.type == PARLOR_RULE_OPERATOR) {
        json_t *operands = json_array();
        for (unsigned i = 0; i < node.number; i++) {
            json_array_append_new(operands, subtree(rule, index));
        }
        tree = json_pack("{ss so}", "type", node.keyword, "rules", operands);
    } else {
        tree = condition_to_json(node);
    }
    for (unsigned i = 0; i < node.negations; i++) {
        tree = json_pack("{ss so}", "type", "not", "rule", tree);
    }
    return tree;
}

json_t *rule_to_tree(const parlor_rule *rule) {
    return subtree(rule, &(size_t){0});
}

static const char *const rulebooks[] = {"classic", "full"};

const char *garden_rulebook_name(parlor_rulebook rulebook) {
    return rulebooks[rulebook];
}

parlor_garden_level garden_level_of(const json_t *request) {
    parlor_garden_level level = {0};
    int64_t number = json_integer_or(request, "level", DEFAULT_LEVEL);
    const char *rulebook = json_text_or(request, "rulebook", rulebooks[0]);
    for (unsigned i = 0; i < COUNT_OF(rulebooks) && !json_object_get(request, "rule"); i++) {
        if (strcmp(rulebook, rulebooks[i]) == 0 && number >= 1 && number <= PARLOR_RULE_LEVELS) {
            level = (parlor_garden_level){i, (unsigned)number};
        }
    }
    return level;
}

json_t *garden_level_to_json(parlor_garden_level level) {
    return level.number
               ? json_pack("{si ss si}", "level", level.number, "rulebook",
                           garden_rulebook_name(level.rulebook), "par", parlor_garden_par(level))
               : json_pack("{sn sn sn}", "level", "rulebook", "par");
}

parlor_random garden_opening_stream(parlor_garden_level level, const parlor_seed *seed) {
    parlor_random random;
    parlor_random_init(&random, seed, "open", level.rulebook * PARLOR_RULE_LEVELS + level.number);
    return random;
}
