/* One roll of a function, in the plainest way: node by node, drawing from a ChaCha20 stream. This
 * defines what the language means. */
#include <stdlib.h>
#include <string.h>

#include "base/fail.h"
#include "language/arithmetic.h"
#include "language/function.h"
#include "language/pool.h"
#include "language/roller.h"

/* A pool lists the dice of others again at no charge, so the budget alone does not bound memory. */
enum { FREE_COPIES = 1 << 18, COPIES_PER_DIE = 8 };

struct parlor_roll {
    int32_t result;
    rolled_term *terms;
    size_t term_count;
    size_t capacity;
    char *labels;
};

typedef struct evaluation {
    roller roll;
    const parlor_function *function;
    parlor_roll *out;
    size_t *term_of;       /* by node: the latest term of a pool */
    const char **label_of; /* by node */
    uint64_t copies;
} evaluation;

static parlor_status evaluate(evaluation *self, uint32_t root, uint32_t body);

/* A term has its own label, or that of the nearest group around it. Dice that only set the count or
 * size of other dice do not share their label. */
static void share_labels(const evaluation *self) {
    const dice_tree *tree = self->roll.tree;
    for (uint32_t i = tree->node_count; i-- > 0;) {
        const dice_node *node = &tree->nodes[i];
        if (node->label) {
            self->label_of[i] = self->out->labels + (node->label - self->function->labels);
        }
        const dice_pool *pool = node->op == DICE_POOL ? &tree->pools[node->pool] : NULL;
        if (pool && pool->source == SOURCE_OF) {
            self->label_of[pool->body] = self->label_of[i];
        } else if (pool && pool->source == SOURCE_PARTS) {
            for (uint32_t part = 0; part < pool->entry_count; part++) {
                self->label_of[dice_pool_entries(tree, pool)[part].node] = self->label_of[i];
            }
        } else if (!dice_node_rolls(node)) {
            for (uint32_t end = i; end > node->first; end = tree->nodes[end - 1].first) {
                self->label_of[end - 1] = self->label_of[i];
            }
        }
    }
}

static void free_term(rolled_term *term) {
    free(term->dice);
    free(term->parts);
}

static void forget_terms(parlor_roll *roll) {
    while (roll->term_count > 0) {
        free_term(&roll->terms[--roll->term_count]);
    }
}

static parlor_status keep_term(evaluation *self, uint32_t node, rolled_term *term) {
    parlor_roll *out = self->out;
    if (out->term_count == out->capacity) {
        rolled_term *terms = reallocarray(out->terms, 2 * out->capacity + 4, sizeof *terms);
        if (!terms) {
            return fail_no_memory(self->roll.error);
        }
        out->terms = terms;
        out->capacity = 2 * out->capacity + 4;
    }
    term->term.span = self->roll.tree->nodes[node].span;
    term->term.label = self->label_of[node];
    term->term.dice = term->dice;
    self->roll.values[node] = term->term.total;
    self->term_of[node] = out->term_count;
    out->terms[out->term_count++] = *term;
    return PARLOR_OK;
}

static parlor_status repeat_body(evaluation *self, const dice_node *node, rolled_term *out) {
    const dice_pool *pool = &self->roll.tree->pools[node->pool];
    uint32_t count = (uint32_t)dice_highest(self->roll.values[pool->count], 0);
    parlor_status status = roller_charge(&self->roll, node, count);
    if (status == PARLOR_OK) {
        status = roller_make_room(&self->roll, out, count);
    }
    while (status == PARLOR_OK && out->term.die_count < count) {
        status = evaluate(self, pool->body, pool->body);
        roller_add_die(out, self->roll.values[pool->body]);
    }
    return status;
}

/* The term whose dice a part gives, or NULL if it is a number. */
static const parlor_term *term_of_part(const evaluation *self, uint32_t node) {
    return dice_held_pool(self->roll.tree, node) ? &self->out->terms[self->term_of[node]].term
                                                 : NULL;
}

static parlor_status gather_parts(evaluation *self, const dice_node *node, const dice_entry *parts,
                                  uint32_t part_count, rolled_term *out) {
    size_t most = 0;
    for (uint32_t i = 0; i < part_count; i++) {
        const parlor_term *term = term_of_part(self, parts[i].node);
        most += term ? term->die_count : 1;
    }
    self->copies += most + 1;
    if (self->copies > FREE_COPIES + COPIES_PER_DIE * self->roll.consumed) {
        return fail_at(self->roll.error, PARLOR_TOO_COSTLY, node->span,
                       "This roll would list the same dice too many times over. Read its pools "
                       "fewer times, or use fewer dice.");
    }
    parlor_status status = roller_make_room(&self->roll, out, most);
    for (uint32_t i = 0; i < part_count && status == PARLOR_OK; i++) {
        const parlor_term *term = term_of_part(self, parts[i].node);
        if (!term) {
            roller_add_die(out, self->roll.values[parts[i].node]);
        }
        for (size_t die = 0; term && die < term->die_count; die++) {
            if (term->dice[die].fate == PARLOR_DIE_KEPT) {
                roller_add_die(out, term->dice[die].value);
            }
        }
    }
    return status;
}

static parlor_status find_dice(evaluation *self, const dice_node *node, rolled_term *out) {
    const dice_tree *tree = self->roll.tree;
    const dice_pool *pool = &tree->pools[node->pool];
    switch (pool->source) {
    case SOURCE_DICE:
        return roller_toss_dice(&self->roll, node, out);
    case SOURCE_OF:
        return repeat_body(self, node, out);
    case SOURCE_DECK:
        return roller_draw_cards(&self->roll, node, out);
    case SOURCE_PARTS:
        return gather_parts(self, node, dice_pool_entries(tree, pool), pool->entry_count, out);
    default:
        return gather_parts(self, node, &(dice_entry){pool->named}, 1, out);
    }
}

static parlor_status roll_term(evaluation *self, uint32_t index) {
    const dice_node *node = &self->roll.tree->nodes[index];
    const dice_pool *pool = node->op == DICE_POOL ? &self->roll.tree->pools[node->pool] : NULL;
    if (pool && pool->source == SOURCE_NAME && pool->clause_count == 0) {
        self->roll.values[index] = self->roll.values[pool->named];
        self->term_of[index] = self->term_of[pool->named];
        return PARLOR_OK;
    }
    rolled_term term = {0};
    parlor_status status =
        pool ? find_dice(self, node, &term) : roller_draw_range(&self->roll, node, &term);
    if (status == PARLOR_OK && pool) {
        status = roller_score(&self->roll, pool, &term);
    }
    if (status == PARLOR_OK) {
        status = keep_term(self, index, &term);
    }
    if (status != PARLOR_OK) {
        free_term(&term);
    }
    return status;
}

static parlor_status count_turns(evaluation *self, const dice_node *node, int32_t *turns) {
    const int32_t *values = self->roll.values;
    parlor_status status = PARLOR_OK;
    *turns = 0;
    for (int32_t total = 0; total < values[node->right] && status == PARLOR_OK;) {
        bool is_past_limit = *turns >= values[node->third];
        *turns = dice_add(*turns, 1);
        if (is_past_limit) {
            break;
        }
        status = roller_charge(&self->roll, node, 1);
        if (status == PARLOR_OK) {
            status = evaluate(self, node->left, node->left);
            total = dice_add(total, values[node->left]);
        }
    }
    return status;
}

/* Evaluates the subtree of `root`, all but the bodies within it. `body` is the one that it is in.
 */
static parlor_status evaluate(evaluation *self, uint32_t root, uint32_t body) {
    const dice_node *nodes = self->roll.tree->nodes;
    int32_t *values = self->roll.values;
    parlor_status status = PARLOR_OK;
    for (uint32_t i = nodes[root].first; i <= root && status == PARLOR_OK; i++) {
        const dice_node *node = &nodes[i];
        if (node->body != body) {
            continue;
        }
        if (dice_node_rolls(node)) {
            status = roll_term(self, i);
        } else if (node->op == DICE_TURNS) {
            status = count_turns(self, node, &values[i]);
        } else if (node->op == DICE_IF) {
            uint32_t branch = values[node->left] ? node->right : node->third;
            status = evaluate(self, branch, branch);
            values[i] = values[branch];
        } else {
            values[i] = dice_calculate(node, values);
        }
    }
    return status;
}

static parlor_status try_until_kept(evaluation *self) {
    const dice_tree *tree = self->roll.tree;
    const dice_node *root = &tree->nodes[dice_root(tree)];
    bool has_condition = root->op == DICE_GIVEN;
    parlor_status status;
    do {
        forget_terms(self->out);
        status = roller_charge(&self->roll, root, has_condition);
        if (status == PARLOR_OK) {
            status = evaluate(self, dice_root(tree), DICE_NONE);
        }
    } while (status == PARLOR_OK && has_condition && !self->roll.values[root->right]);
    self->out->result = self->roll.values[dice_root(tree)];
    return status;
}

parlor_status parlor_function_roll(const parlor_function *function, const parlor_seed *seed,
                                   uint64_t dice_budget, parlor_roll **roll,
                                   parlor_shortfall *shortfall, parlor_error *error) {
    const dice_tree *tree = &function->tree;
    evaluation self = {
        .roll = {tree, calloc(tree->node_count, sizeof(int32_t)), .budget = dice_budget,
                 .shortfall = shortfall, .error = error},
        .function = function,
        .out = calloc(1, sizeof *self.out),
        .term_of = calloc(tree->node_count, sizeof *self.term_of),
        .label_of = calloc(tree->node_count, sizeof *self.label_of),
    };
    parlor_random_init(&self.roll.random, seed, "dice roll", 0);
    if (self.out) {
        self.out->labels = malloc(function->labels_size + 1);
    }
    parlor_status status;
    if (self.out && self.out->labels && self.roll.values && self.term_of && self.label_of) {
        memcpy(self.out->labels, function->labels, function->labels_size);
        share_labels(&self);
        status = try_until_kept(&self);
    } else {
        status = fail_no_memory(error);
    }
    free(self.roll.values);
    free(self.term_of);
    free(self.label_of);
    if (status != PARLOR_OK) {
        parlor_roll_free(self.out);
        return status;
    }
    *roll = self.out;
    return PARLOR_OK;
}

void parlor_roll_free(parlor_roll *roll) {
    if (roll) {
        forget_terms(roll);
        free(roll->terms);
        free(roll->labels);
        free(roll);
    }
}

int32_t parlor_roll_result(const parlor_roll *roll) {
    return roll->result;
}

const parlor_term *parlor_roll_term(const parlor_roll *roll, size_t index) {
    return index < roll->term_count ? &roll->terms[index].term : NULL;
}
