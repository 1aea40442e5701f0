#include "language/expression.h"

#include <stdlib.h>
#include <string.h>

#include "common/utf8.h"

size_t dice_tidy_name(const char *text, size_t length, char *name) {
    size_t used = 0;
    bool gap = false;
    for (const char *at = text; at < text + length;) {
        const char *start = at;
        if (utf8_is_space(utf8_next(&at))) {
            gap = used > 0;
            continue;
        }
        if (gap) {
            name[used++] = ' ';
            gap = false;
        }
        memcpy(name + used, start, (size_t)(at - start));
        used += (size_t)(at - start);
    }
    name[used] = '\0';
    return used;
}

bool dice_tree_reserve(dice_tree *tree, size_t nodes, size_t pools, size_t clauses, size_t faces) {
    *tree = (dice_tree){
        .nodes = calloc(nodes + 1, sizeof *tree->nodes),
        .pools = calloc(pools + 1, sizeof *tree->pools),
        .clauses = calloc(clauses + 1, sizeof *tree->clauses),
        .faces = calloc(faces + 1, sizeof *tree->faces),
    };
    return tree->nodes && tree->pools && tree->clauses && tree->faces;
}

void dice_tree_free(dice_tree *tree) {
    free(tree->nodes);
    free(tree->pools);
    free(tree->clauses);
    free(tree->faces);
}

void parlor_expression_free(parlor_expression *expression) {
    if (!expression) {
        return;
    }
    dice_tree_free(&expression->tree);
    free(expression->names);
    free(expression->warnings);
    free(expression->strings);
    free(expression->source);
    free(expression);
}

const parlor_warning *parlor_expression_warning(const parlor_expression *expression, size_t index) {
    return index < expression->warning_count ? &expression->warnings[index] : NULL;
}

const char *parlor_expression_parameter(const parlor_expression *expression, size_t index) {
    return index < expression->parameter_count ? expression->names[index].text : NULL;
}

const char *parlor_expression_variable(const parlor_expression *expression, size_t index) {
    for (uint32_t i = 0; i < expression->name_count; i++) {
        if (expression->names[i].kind == NAME_VARIABLE && index-- == 0) {
            return expression->names[i].text;
        }
    }
    return NULL;
}
