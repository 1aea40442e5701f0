#include "fixtures.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

#include "common/buffer.h"

parlor_random stream_for(const char *purpose, uint64_t turn) {
    parlor_seed seed = parlor_seed_from_text("garden tests");
    parlor_random random;
    parlor_random_init(&random, &seed, purpose, turn);
    return random;
}

parlor_rule *rule_of(const char *text) {
    parlor_rule *rule;
    parlor_error error;
    if (parlor_rule_parse(text, &rule, &error)) {
        ck_abort_msg("%s: %s", text, error.message);
    }
    return rule;
}

static void write_rule(unsigned atoms, unsigned largest, parlor_random *random, buffer *out) {
    static const char *const properties[] = {"Small",  "Large", "White", "Black", "Grey",
                                             "Buddha", "Plant", "Stone", "Water", "Empty"};
    static const char *const comparisons[] = {"atleast", "atmost", "exactly"};
    static const char *const relations[] = {"leftof", "rightof", "above", "below", "adjacent"};
    static const char *const operators[] = {"and", "or", "xor"};
    while (parlor_random_below(random, 4) == 0) {
        buffer_add(out, "not ");
    }
    if (atoms > 1) {
        bool bracketed = parlor_random_below(random, 3) > 0;
        unsigned first = 1 + parlor_random_below(random, atoms - 1);
        buffer_add(out, bracketed ? "(" : "");
        write_rule(first, largest, random, out);
        buffer_printf(out, " %s ", operators[parlor_random_below(random, 3)]);
        write_rule(atoms - first, largest, random, out);
        buffer_add(out, bracketed ? ")" : "");
        return;
    }
    if (parlor_random_below(random, 2)) {
        buffer_add(out, comparisons[parlor_random_below(random, 3)]);
        buffer_printf(out, " %u ", parlor_random_below(random, largest + 1));
    } else {
        buffer_add(out, properties[parlor_random_below(random, 10)]);
        buffer_printf(out, " %s ", relations[parlor_random_below(random, 5)]);
    }
    buffer_add(out, properties[parlor_random_below(random, 10)]);
}

char *random_rule_text(unsigned atoms, unsigned largest, parlor_random *random) {
    buffer out = {0};
    write_rule(atoms, largest, random, &out);
    return buffer_take(&out);
}

parlor_rule *random_rule(unsigned atoms, unsigned largest, parlor_random *random) {
    char *text = random_rule_text(atoms, largest, random);
    parlor_rule *rule = rule_of(text);
    free(text);
    return rule;
}

unsigned pieces_of(const parlor_garden *garden) {
    unsigned pieces = 0;
    for (size_t i = 0; i < PARLOR_GARDEN_SQUARES; i++) {
        pieces += garden->squares[i] != 0;
    }
    return pieces;
}

parlor_garden random_garden(unsigned pieces, parlor_random *random) {
    parlor_garden garden = {0};
    while (pieces_of(&garden) < pieces) {
        uint32_t square = parlor_random_below(random, PARLOR_GARDEN_SQUARES);
        bool is_water = parlor_random_below(random, 7) == 0;
        garden.squares[square] =
            (parlor_square)(is_water ? 1 : 2 + parlor_random_below(random, 18));
    }
    return garden;
}

parlor_garden typical_garden(parlor_random *random) {
    return random_garden(3 + parlor_random_below(random, 5), random);
}

bool same_garden(const parlor_garden *a, const parlor_garden *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static parlor_garden_game *open_game(const parlor_rule *secret, parlor_random *random) {
    parlor_garden_opening opening;
    parlor_garden_game *game = NULL;
    parlor_error error;
    if (parlor_garden_opening_draw(secret, PARLOR_DEFAULT_CONFLICTS, random, &opening, &error) ||
        parlor_garden_game_new(secret, &opening, &game, &error)) {
        ck_abort_msg("%s", error.message);
    }
    return game;
}

parlor_garden_game *game_on(const parlor_rule *secret, uint64_t number) {
    parlor_random random = stream_for("open", number);
    return open_game(secret, &random);
}

parlor_rule *deal_game(unsigned level, const parlor_seed *seed, parlor_garden_game **game) {
    parlor_random random;
    parlor_random_init(&random, seed, "open", level);
    parlor_rule *secret;
    parlor_error error;
    if (parlor_rule_draw(level, &random, &secret, &error)) {
        ck_abort_msg("%s", error.message);
    }
    *game = open_game(secret, &random);
    return secret;
}

void unlock(parlor_garden_game *game, const parlor_rule *secret) {
    for (unsigned i = 0; i < PARLOR_GARDEN_PREDICTIONS; i++) {
        parlor_garden garden = {{(parlor_square)(2 + i)}};
        parlor_garden_move move;
        ck_assert(!parlor_garden_game_build(game, &garden, parlor_rule_judge(secret, &garden),
                                            &move, NULL) &&
                  !parlor_garden_game_apply(game, &move, NULL));
    }
}

parlor_garden_move make_guess(parlor_garden_game *game, const parlor_rule *guess,
                              parlor_random *random) {
    parlor_garden_move move = {0};
    ck_assert(
        !parlor_garden_game_guess(game, guess, PARLOR_DEFAULT_CONFLICTS, random, &move, NULL) &&
        !parlor_garden_game_apply(game, &move, NULL));
    return move;
}

void take_hint(parlor_garden_game *game, char text[PARLOR_HINT_TEXT_SIZE]) {
    parlor_garden_move move;
    ck_assert(!parlor_garden_game_hint(game, &move, text, NULL) &&
              !parlor_garden_game_apply(game, &move, NULL));
}

static bool is(const char *word, const char *other) {
    return strcmp(word, other) == 0;
}

static bool has(const parlor_garden *garden, int square, const char *property) {
    return strcasestr(parlor_square_name(garden->squares[square]), property) != NULL;
}

static bool stands(int a, const char *relation, int b) {
    int across = b % 4 - a % 4;
    int down = b / 4 - a / 4;
    return is(relation, "leftof")    ? across > 0
           : is(relation, "rightof") ? across < 0
           : is(relation, "above")   ? down > 0
           : is(relation, "below")   ? down < 0
                                     : a != b && abs(across) <= 1 && abs(down) <= 1;
}

static bool atom_holds(const parlor_rule_node *node, const parlor_garden *garden) {
    unsigned count = 0;
    bool related = false;
    for (int a = 0; a < PARLOR_GARDEN_SQUARES; a++) {
        if (has(garden, a, node->property)) {
            count++;
            for (int b = 0; node->other && b < PARLOR_GARDEN_SQUARES; b++) {
                related |= has(garden, b, node->other) && stands(a, node->keyword, b);
            }
        }
    }
    return is(node->keyword, "atleast")   ? count >= node->number
           : is(node->keyword, "atmost")  ? count <= node->number
           : is(node->keyword, "exactly") ? count == node->number
                                          : related;
}

static bool node_holds(const parlor_rule *rule, size_t *index, const parlor_garden *garden) {
    parlor_rule_node node;
    parlor_rule_node_at(rule, (*index)++, &node);
    bool negated = node.negations % 2 == 1;
    if (node.type != PARLOR_RULE_OPERATOR) {
        return atom_holds(&node, garden) != negated;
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
