/* Valid text that was probably not meant. A warning is due only where the text shows it, whatever
 * its variables and parameters hold. The plainest slips are noted while reading, in nodes.c. */
#include <math.h>
#include <stdlib.h>

#include "language/arithmetic.h"
#include "language/bounds.h"
#include "language/pool.h"
#include "parser/parser.h"

/* A larger die is judged by its lowest and highest faces alone. */
enum { MOST_FACES_TRIED = 256 };

/* What is known of the subtree of one node. */
typedef struct facts {
    bool has_name;
    bool has_dice;
    bool has_division; /* as a term, and outside `floor` and `ceil` */
    bool is_rounded;   /* it stands inside one of those */
} facts;

typedef struct review {
    dice_parser *parser;
    dice_tree *tree;
    facts *of; /* by node */
} review;

/* Some chat bots read `6 # 4d6` as six rolls. */
static void warn_of_dice_in_comment(dice_parser *parser) {
    const dice_scanner *scanner = &parser->scanner;
    size_t comment = scanner_next(scanner);
    if (comment == scanner->length || parser->tree->pool_count > 0) {
        return;
    }
    for (size_t at = comment + 1; at < scanner->length; at++) {
        const char *here = scanner->folded + at;
        bool is_fudge = folded_is_digit(here[-1]) && here[1] == 'f';
        if (*here == 'd' && !folded_is_letter(here[-1]) &&
            (folded_is_digit(here[1]) || here[1] == '%' || is_fudge)) {
            dice_warn(parser, span_of(comment, scanner->length), "dice_in_comment",
                      "`#` starts a comment, so these dice are not rolled. To repeat a roll, ask "
                      "for it again.");
            return;
        }
    }
}

static bool is_answer(const dice_node *node) {
    return node->is_yes_or_no ||
           (node->op == DICE_NUMBER && (node->value == 0 || node->value == 1));
}

static bool is_yes_or_no(const dice_node *nodes, const dice_node *node) {
    switch (node->op) {
    case DICE_BIND:
    case DICE_READ:
    case DICE_GIVEN:
        return nodes[node->left].is_yes_or_no;
    case DICE_LET:
        return nodes[node->right].is_yes_or_no;
    case DICE_IF:
        return is_answer(&nodes[node->right]) && is_answer(&nodes[node->third]);
    case DICE_SUBTRACT:
        return nodes[node->left].op == DICE_NUMBER && nodes[node->left].value == 1 &&
               nodes[node->right].is_yes_or_no;
    case DICE_MULTIPLY:
    case DICE_HIGHEST:
    case DICE_LOWEST:
        return nodes[node->left].is_yes_or_no && nodes[node->right].is_yes_or_no;
    default:
        return dice_is_comparison(node->op) || node->op == DICE_AND || node->op == DICE_OR;
    }
}

static void gather_facts(const review *self) {
    const dice_node *nodes = self->tree->nodes;
    for (uint32_t i = 0; i < self->tree->node_count; i++) {
        facts *own = &self->of[i];
        self->tree->nodes[i].is_yes_or_no = is_yes_or_no(nodes, &nodes[i]);
        own->has_name = nodes[i].name != DICE_NONE && nodes[i].op != DICE_BIND;
        own->has_dice = dice_node_rolls(&nodes[i]) && !own->has_name;
        for (uint32_t end = i; end > nodes[i].first; end = nodes[end - 1].first) {
            own->has_name |= self->of[end - 1].has_name;
            own->has_dice |= self->of[end - 1].has_dice;
        }
        if (nodes[i].op == DICE_DIVIDE_FLOOR || nodes[i].op == DICE_DIVIDE_CEIL) {
            for (uint32_t at = 0; at < self->tree->node_count; at++) {
                self->of[at].is_rounded |= nodes[at].span.start >= nodes[i].span.start &&
                                           nodes[at].span.end <= nodes[i].span.end;
            }
        }
    }
}

static void warn_of_early_rounding(const review *self, uint32_t index) {
    const dice_node *node = &self->tree->nodes[index];
    bool is_sum = node->op == DICE_ADD || node->op == DICE_SUBTRACT;
    int divisions = 0;
    if (is_sum || node->op == DICE_MULTIPLY) {
        divisions = self->of[node->left].has_division + self->of[node->right].has_division;
    } else if (node->op == DICE_NEGATE) {
        divisions = self->of[node->left].has_division;
    }
    if (divisions > (node->op == DICE_MULTIPLY ? 0 : 1)) {
        dice_warn(self->parser, node->span, "early_rounding",
                  "Each division rounds at once, where other dice tools round only at the end. "
                  "Divide last, as in `1d6 * 3 / 2`, or write `floor(1d6 / 2)` if this is meant.");
    } else {
        self->of[index].has_division =
            divisions > 0 || (node->op == DICE_DIVIDE && !self->of[index].is_rounded);
    }
}

/* Whether a die that is rolled as `value` could pass `test` at the clause `at`. Only the last
 * reroll is sure to remove a face, and an explosion can bring that back. */
static bool could_pass(const dice_tree *tree, const dice_pool *pool, const dice_clause *at,
                       dice_op test, int32_t value) {
    bool is_gone = false;
    for (const dice_clause *clause = dice_pool_clauses(tree, pool); clause < at; clause++) {
        const dice_node *operand = &tree->nodes[clause->operand];
        if (!dice_is_fixed(operand) || (clause->kind == DICE_EXPLODE && !clause->is_separate)) {
            return true;
        }
        bool matches = dice_matches(clause->test, value, operand->low);
        if (dice_clause_repeats(clause)) {
            is_gone = clause->kind == DICE_REROLL && dice_clause_is_unlimited(clause) && matches;
        } else if (dice_clause_acts_on_each(clause)) {
            value =
                (clause->kind == DICE_MINIMUM ? dice_highest : dice_lowest)(value, operand->low);
        } else {
            is_gone |= clause->kind == DICE_KEEP_VALUES && !matches;
        }
    }
    return !is_gone && dice_matches(test, value, tree->nodes[at->operand].low);
}

static bool some_face_passes(const dice_tree *tree, const dice_pool *pool, const dice_clause *at,
                             dice_op test) {
    dice_die die = {.count = pool->entry_count};
    if (pool->source == SOURCE_DICE) {
        die = dice_pool_die(tree, pool, pool->size == DICE_NONE ? 0 : tree->nodes[pool->size].high);
    }
    bool is_known = pool->source == SOURCE_DECK ||
                    (pool->source == SOURCE_DICE &&
                     (pool->size == DICE_NONE || tree->nodes[pool->size].low > 0));
    bool passes =
        !is_known || die.count > MOST_FACES_TRIED || !dice_is_fixed(&tree->nodes[at->operand]);
    for (uint32_t i = 0; i < die.count && !passes; i++) {
        int32_t value = pool->source == SOURCE_DECK ? dice_pool_entries(tree, pool)[i].value
                                                    : dice_die_face(&die, i);
        passes = could_pass(tree, pool, at, test, value);
    }
    return passes;
}

static bool some_value_passes(dice_extent dice, dice_op test, const dice_node *operand) {
    if (test == DICE_EQUAL) {
        return dice.low <= operand->high && operand->low <= dice.high;
    }
    return dice_matches(test, dice.low, operand->high) ||
           dice_matches(test, dice.high, operand->low);
}

static void warn_of_idle_tests(const review *self, const dice_pool *pool) {
    const dice_tree *tree = self->tree;
    dice_pool unchanged = *pool;
    unchanged.clause_count = 0;
    dice_extent rolled = dice_bound_source(tree, &unchanged);
    dice_extent dice = pool->initial;
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        dice_op test = clause->was_drop ? dice_opposite(clause->test) : clause->test;
        bool repeats = dice_clause_repeats(clause);
        if ((repeats || clause->kind == DICE_KEEP_VALUES || clause->kind == DICE_COUNT) &&
            !(some_value_passes(repeats ? rolled : dice, test, &tree->nodes[clause->operand]) &&
              some_face_passes(tree, pool, clause, test))) {
            dice_warn(self->parser, clause->span, "never_matches",
                      "No value that a die can have here passes this test.");
            return;
        }
        dice = dice_extent_after(tree, dice, clause);
    }
}

static void warn_of_pool(const review *self, const dice_node *node) {
    const dice_tree *tree = self->tree;
    const dice_pool *pool = &tree->pools[node->pool];
    const dice_node *count = pool->count == DICE_NONE ? NULL : &tree->nodes[pool->count];
    if (count && count->high < 0 && !self->of[pool->count].has_name) {
        dice_warn(self->parser, count->span, "negative_count",
                  "This count is below 0, so no dice are rolled. To subtract dice, write `-3d6`.");
    }
    if (count && count->high > 1 && !self->of[pool->count].has_name && pool->size != DICE_NONE &&
        self->of[pool->size].has_dice) {
        dice_warn(self->parser, node->span, "size_rolled_once",
                  "The size is rolled once, and all these dice have it. For fresh values of a "
                  "roll, write `6 of (4d6kh3)`.");
    }
    const dice_clause *reader = dice_pool_reader(tree, pool);
    for (uint32_t i = 0; reader && reader->kind == DICE_COUNT && i < pool->clause_count; i++) {
        const dice_clause *clause = &dice_pool_clauses(tree, pool)[i];
        if (clause->kind == DICE_EXPLODE && !clause->is_separate) {
            dice_warn(self->parser, span_of(clause->span.start, reader->span.end), "compounded",
                      "A die that explodes stays one die, and counts once. For each roll to count, "
                      "write a single `!`, or end the explosion with `separately`.");
        }
    }
    warn_of_idle_tests(self, pool);
}

static double unclamped(dice_op op, double a, double b) {
    return op == DICE_ADD        ? a + b
           : op == DICE_SUBTRACT ? a - b
           : op == DICE_MULTIPLY ? a * b
           : b > 0               ? pow(a, b)
                                 : 0;
}

static bool leaves_range(dice_op op, const int32_t left[2], const int32_t right[2]) {
    for (int i = 0; i < 4; i++) {
        double value = unclamped(op, left[i >> 1], right[i & 1]);
        if (value < INT32_MIN || value > INT32_MAX) {
            return true;
        }
    }
    return false;
}

static bool clamps(const dice_tree *tree, const dice_node *node) {
    if (node->op == DICE_POOL) {
        dice_extent dice = tree->pools[node->pool].final;
        return !dice_pool_reader(tree, &tree->pools[node->pool]) &&
               leaves_range(DICE_MULTIPLY, (int32_t[]){dice.least, dice.most},
                            (int32_t[]){dice.low, dice.high});
    }
    if (node->op != DICE_POWER && (node->op < DICE_ADD || node->op > DICE_MULTIPLY)) {
        return false;
    }
    const dice_node *left = &tree->nodes[node->left];
    const dice_node *right = &tree->nodes[node->right];
    return leaves_range(node->op, (int32_t[]){left->low, left->high},
                        (int32_t[]){right->low, right->high});
}

static void set_cut_offs(const dice_tree *tree, int32_t cut_off) {
    for (uint32_t i = 0; i < tree->clause_count; i++) {
        tree->clauses[i].cut_off = cut_off;
    }
}

/* As if no unlimited explosion added a roll, since any of them could reach the end of the range. */
static void warn_of_clamping(const review *self) {
    set_cut_offs(self->tree, -1);
    for (uint32_t i = 0; i < self->tree->node_count; i++) {
        dice_bound_node(self->tree, i);
        if (!self->of[i].has_name && clamps(self->tree, &self->tree->nodes[i])) {
            dice_warn(self->parser, self->tree->nodes[i].span, "clamped_result",
                      "Some results are past the range from -2147483648 to 2147483647, and stop "
                      "at its end.");
            break;
        }
    }
    set_cut_offs(self->tree, 0);
}

bool dice_look_over(dice_parser *parser) {
    review self = {parser, parser->tree, calloc(parser->tree->node_count, sizeof(facts))};
    if (!self.of) {
        return false;
    }
    gather_facts(&self);
    for (uint32_t i = 0; i < self.tree->node_count; i++) {
        dice_bound_node(self.tree, i);
        warn_of_early_rounding(&self, i);
        if (self.tree->nodes[i].op == DICE_POOL) {
            warn_of_pool(&self, &self.tree->nodes[i]);
        }
    }
    warn_of_clamping(&self);
    warn_of_dice_in_comment(parser);
    free(self.of);
    return true;
}
