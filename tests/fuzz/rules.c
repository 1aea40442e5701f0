/* Any text is refused as a rule, or accepted. The rule, or each reading that is offered, has a
 * canonical form and a sentence that read back alike. */
#include <parlor/garden.h>
#include <stdlib.h>
#include <string.h>

#include "common/utf8.h"
#include "harness/target.h"

enum { GARDENS = 8 };

static void require_same_verdicts(const parlor_rule *typed, const parlor_rule *again) {
    parlor_random random;
    parlor_random_init(&random, &(parlor_seed){{0}}, "gardens", 0);
    for (unsigned pieces = 0; pieces < 2 * GARDENS; pieces += 2) {
        parlor_garden garden = {{0}};
        for (unsigned i = 0; i < pieces; i++) {
            uint32_t place = parlor_random_below(&random, PARLOR_GARDEN_SQUARES);
            garden.squares[place] =
                (parlor_square)parlor_random_below(&random, PARLOR_SQUARE_KINDS);
        }
        require(parlor_rule_judge(typed, &garden) == parlor_rule_judge(again, &garden));
    }
}

/* Each operator is followed by as many operands as it says. */
static void require_whole_tree(const parlor_rule *rule) {
    size_t owed = 1;
    size_t atoms = 0;
    parlor_rule_node node;
    for (size_t i = 0; parlor_rule_node_at(rule, i, &node); i++) {
        require(owed-- > 0);
        owed += node.type == PARLOR_RULE_OPERATOR ? node.number : 0;
        atoms += node.type != PARLOR_RULE_OPERATOR;
    }
    require(owed == 0 && atoms <= PARLOR_RULE_MAX_ATOMS);
}

/* Frees the rule. */
static void require_reading_back(parlor_rule *typed) {
    parlor_rule *again;
    char *printed = parlor_rule_print(typed);
    require(parlor_rule_parse(printed, &again, NULL) == PARLOR_OK);
    char *reprinted = parlor_rule_print(again);
    char *sentence = parlor_rule_explain(typed);
    require(strcmp(printed, reprinted) == 0);
    require(*sentence && utf8_is_valid(sentence));
    require_same_verdicts(typed, again);
    parlor_rule_free(again);
    require(parlor_rule_parse(sentence, &again, NULL) == PARLOR_OK);
    require_same_verdicts(typed, again);
    require_whole_tree(typed);
    free(printed);
    free(reprinted);
    free(sentence);
    parlor_rule_free(typed);
    parlor_rule_free(again);
}

void try_input(const char *text, size_t length) {
    (void)length;
    parlor_rule *typed;
    parlor_error error;
    if (parlor_rule_parse(text, &typed, &error) == PARLOR_OK) {
        require_reading_back(typed);
        return;
    }
    require_clear_refusal(&error, PARLOR_BAD_RULE, text);
    parlor_rule *readings[PARLOR_RULE_MAX_READINGS];
    size_t count;
    require(parlor_rule_readings(text, readings, &count, NULL) == PARLOR_OK);
    for (size_t i = 0; i < count; i++) {
        require_reading_back(readings[i]);
    }
}
