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

bool dice_reads_pool_name(const parlor_expression *expression, uint32_t node) {
    const dice_node *nodes = expression->tree.nodes;
    return nodes[node].op == DICE_READ &&
           dice_held_pool(&expression->tree, nodes[nodes[node].left].left);
}

void parlor_expression_free(parlor_expression *expression) {
    if (!expression) {
        return;
    }
    dice_tree_free(&expression->tree);
    free(expression->names);
    free(expression->labels);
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

bool parlor_expression_has_plus_sign(const parlor_expression *expression) {
    return expression->has_plus_sign;
}

bool parlor_expression_is_yes_or_no(const parlor_expression *expression) {
    return expression->tree.nodes[dice_root(&expression->tree)].is_yes_or_no;
}
