/* A judge that follows the manual word for word, from the public tree alone. */
#include <stdlib.h>
#include <string.h>

#include "fixtures.h"

static bool is(const char *word, const char *other) {
    return strcmp(word, other) == 0;
}

static bool has(const char *square, const char *word) {
    return is(word, "Piece")     ? !is(square, "empty")
           : is(word, "Feature") ? !is(square, "empty") && !is(square, "water")
                                 : strcasestr(square, word) != NULL;
}

static bool is_in(int square, const char *place) {
    bool top = square < 4;
    bool bottom = square >= 12;
    bool left = square % 4 == 0;
    bool right = square % 4 == 3;
    return is(place, "Corner")   ? (top || bottom) && (left || right)
           : is(place, "Edge")   ? top || bottom || left || right
           : is(place, "Centre") ? !(top || bottom || left || right)
           : is(place, "Top")    ? top
           : is(place, "Bottom") ? bottom
           : is(place, "Left")   ? left
                                 : right;
}

static bool fits(const parlor_garden *garden, int square, const parlor_rule_thing *thing) {
    bool all = !thing->place || is_in(square, thing->place);
    for (unsigned i = 0; i < thing->word_count; i++) {
        all &= has(parlor_square_name(garden->squares[square]), thing->words[i]);
    }
    return all;
}

static bool stands(int a, const char *relation, int b) {
    int across = b % 4 - a % 4;
    int down = b / 4 - a / 4;
    return is(relation, "is")           ? a == b
           : is(relation, "leftof")     ? across > 0
           : is(relation, "rightof")    ? across < 0
           : is(relation, "above")      ? down > 0
           : is(relation, "below")      ? down < 0
           : is(relation, "samerow")    ? a != b && down == 0
           : is(relation, "samecolumn") ? a != b && across == 0
                                        : a != b && abs(across) <= 1 && abs(down) <= 1;
}

static bool condition_holds(const parlor_rule_node *node, const parlor_garden *garden) {
    const parlor_rule_thing sides[2] = {node->left, node->right};
    bool has_right = node->right.word_count || node->right.place;
    unsigned left = 0;
    unsigned right = 0;
    unsigned related = 0;
    for (int a = 0; a < PARLOR_GARDEN_SQUARES; a++) {
        bool is_related = false;
        bool is_left = fits(garden, a, &sides[0]);
        for (int b = 0; is_left && has_right && b < PARLOR_GARDEN_SQUARES; b++) {
            is_related |= stands(a, node->keyword, b) && fits(garden, b, &sides[1]);
        }
        left += is_left;
        right += has_right && fits(garden, a, &sides[1]);
        related += is_related;
    }
    return is(node->keyword, "atleast")      ? left >= node->number
           : is(node->keyword, "atmost")     ? left <= node->number
           : is(node->keyword, "exactly")    ? left == node->number
           : is(node->keyword, "odd")        ? left % 2 == 1
           : is(node->keyword, "even")       ? left % 2 == 0
           : is(node->keyword, "more")       ? left > right
           : is(node->keyword, "asmany")     ? left == right
           : node->type == PARLOR_RULE_EVERY ? related == left
                                             : related > 0;
}

static bool node_holds(const parlor_rule *rule, size_t *index, const parlor_garden *garden) {
    parlor_rule_node node;
    parlor_rule_node_at(rule, (*index)++, &node);
    bool negated = node.negations % 2 == 1;
    if (node.type != PARLOR_RULE_OPERATOR) {
        return condition_holds(&node, garden) != negated;
    }
    unsigned holding = 0;
    for (unsigned i = 0; i < node.number; i++) {
        holding += node_holds(rule, index, garden);
    }
    bool holds = is(node.keyword, "and")  ? holding == node.number
                 : is(node.keyword, "or") ? holding > 0
                                          : holding % 2 == 1;
    return holds != negated;
}

bool literally_follows(const parlor_rule *rule, const parlor_garden *garden) {
    size_t index = 0;
    return node_holds(rule, &index, garden);
}
