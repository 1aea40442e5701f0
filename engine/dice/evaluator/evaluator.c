#include "evaluator/evaluator.h"

#include <stdlib.h>

#include "base/fail.h"
#include "evaluator/gatherer.h"
#include "evaluator/ranking.h"
#include "language/arithmetic.h"
#include "language/fraction.h"

/* The sets that it holds, shared evenly among the pools. */
enum { HELD_SETS = 1 << 20 };

static parlor_status evaluate(evaluator *self, uint32_t root);

bool evaluator_init(evaluator *self, const pool_plans *plans) {
    const dice_tree *tree = plans->tree;
    *self = (evaluator){
        .plans = plans,
        .values = calloc(tree->node_count, sizeof *self->values),
        .lists = calloc(tree->node_count, sizeof *self->lists),
        .is_faulty = calloc(tree->node_count, sizeof *self->is_faulty),
        .copies = calloc(tree->entry_count + 1, sizeof *self->copies),
    };
    return self->values && self->lists && self->is_faulty && self->copies;
}

void evaluator_release(evaluator *self) {
    for (uint32_t i = 0; self->lists && i < self->plans->tree->node_count; i++) {
        free(self->lists[i].sets);
    }
    free(self->values);
    free(self->lists);
    free(self->is_faulty);
    free(self->copies);
    free(self->ranking);
}

/* ---- Faults ---- */

static void mark_faulty(evaluator *self, uint32_t node) {
    self->faulty_end = node >= self->faulty_end ? node + 1 : self->faulty_end;
}

/* Whether the node, which was evaluated last, needed anything faulty. */
static bool is_faulty(const evaluator *self, uint32_t node) {
    return self->faulty_end > self->plans->tree->nodes[node].first;
}

/* `fault` may be none. With a condition to come, the try goes on. */
static parlor_status note_fault(evaluator *self, uint32_t node, dice_fault fault) {
    if (!fault.status) {
        return PARLOR_OK;
    }
    self->fault = self->fault.status ? self->fault : fault;
    mark_faulty(self, node);
    return dice_condition(self->plans->tree) != DICE_NONE ? PARLOR_OK : fault.status;
}

static dice_fault overflow_if(bool overflows, const dice_node *node) {
    return (dice_fault){overflows ? PARLOR_OVERFLOW : PARLOR_OK, node->span};
}

/* ---- Simple pools ---- */

static uint32_t count_of(const pool_plan *pool, const int32_t *values) {
    return pool->count_node == DICE_NONE ? 1 : (uint32_t)dice_highest(values[pool->count_node], 0);
}

static dice_die die_of(const pool_plan *pool, const int32_t *values) {
    if (pool->last_node == DICE_NONE) {
        return pool->die;
    }
    return dice_die_between(pool->first_node == DICE_NONE ? 1 : values[pool->first_node],
                            values[pool->last_node]);
}

const dice_clause *evaluator_endless_clause(const evaluator *self, const pool_plan *pool) {
    dice_die die = die_of(pool, self->values);
    return pool->may_never_end && count_of(pool, self->values) > 0
               ? dice_endless_clause(self->plans->tree, pool->rules, &die, self->values)
               : NULL;
}

static parlor_status charge_dice(evaluator *self, const pool_plan *pool) {
    return budget_charge(&self->budget, pool->node, count_of(pool, self->values));
}

static pool_throw begin_throw(evaluator *self, const pool_plan *pool, traced_term *term) {
    return throw_begin(pool, die_of(pool, self->values), count_of(pool, self->values), self->values,
                       self->stream, &self->budget, term);
}

static parlor_status total_of_all(pool_throw *throw, int64_t *total) {
    parlor_status status = PARLOR_OK;
    while (throw_has_more(throw) && status == PARLOR_OK) {
        dice_tray tray;
        status = throw_tray(throw, &tray);
        *total += status == PARLOR_OK ? throw_scores(throw, tray.dice, tray.count) : 0;
    }
    return status;
}

static parlor_status total_of_survivors(evaluator *self, pool_throw *throw, int64_t *total) {
    const pool_plan *pool = throw->pool;
    dice_window window = {0, throw->dice_left};
    for (uint32_t i = 0; i < pool->select_count; i++) {
        const dice_clause *clause = &pool->clauses[pool->repeat_count + i];
        window = dice_window_select(window, clause->kind, self->values[clause->operand]);
    }
    if (throw->dice_left > TRAY_DICE) {
        return ranking_total(&self->ranking, throw, window, total);
    }
    dice_tray tray;
    parlor_status status = throw_tray(throw, &tray);
    if (status == PARLOR_OK) {
        qsort(tray.dice, tray.count, sizeof *tray.dice, dice_by_value);
        *total = throw_scores(throw, tray.dice + window.start, window.end - window.start);
    }
    return status;
}

parlor_status evaluator_total(evaluator *self, const pool_plan *pool, int64_t *total,
                              dice_fault *overflow) {
    pool_throw throw = begin_throw(self, pool, NULL);
    *total = 0;
    parlor_status status =
        pool->select_count ? total_of_survivors(self, &throw, total) : total_of_all(&throw, total);
    self->stream = throw.stream;
    *overflow = throw.overflow;
    return status;
}

/* ---- Pools that need a list of their dice ---- */

typedef struct listing {
    evaluator *owner;
    const pool_plan *pool;
    set_gatherer dice;
    traced_term *term; /* or NULL */
    dice_fault overflow;
} listing;

static void list_die(listing *self, int32_t value) {
    gather_dice(&self->dice, value, 1);
    if (self->term) {
        trace_die(self->term, value);
    }
}

static parlor_status list_rolled(listing *self) {
    evaluator *owner = self->owner;
    const dice_pool *rules = self->pool->rules;
    dice_limits limits = rules ? dice_pool_limits(owner->plans->tree, rules, owner->values)
                               : (dice_limits){INT32_MIN, INT32_MAX};
    parlor_status status = charge_dice(owner, self->pool);
    pool_throw throw = begin_throw(owner, self->pool, self->term);
    while (throw_has_more(&throw) && status == PARLOR_OK && self->dice.status == PARLOR_OK) {
        dice_tray tray;
        status = throw_tray(&throw, &tray);
        for (uint32_t i = 0; status == PARLOR_OK && i < tray.count; i++) {
            gather_dice(&self->dice, dice_limit(limits, tray.dice[i]), 1);
        }
    }
    if (self->term) {
        trace_limit(self->term, limits);
    }
    owner->stream = throw.stream;
    self->overflow = throw.overflow;
    return status;
}

static parlor_status list_repeated(listing *self) {
    evaluator *owner = self->owner;
    uint32_t body = self->pool->rules->body;
    uint32_t count = count_of(self->pool, owner->values);
    parlor_status status = budget_charge(&owner->budget, self->pool->node, count);
    for (; count > 0 && status == PARLOR_OK && self->dice.status == PARLOR_OK; count--) {
        status = evaluate(owner, body);
        list_die(self, owner->values[body]);
    }
    return status;
}

static parlor_status list_drawn(listing *self) {
    evaluator *owner = self->owner;
    const dice_pool *rules = self->pool->rules;
    dice_deck deck = dice_deck_open(owner->plans->tree, rules, owner->values,
                                    owner->copies + rules->first_entry);
    parlor_status status = budget_charge(&owner->budget, self->pool->node, deck.hand);
    for (uint32_t i = 0; i < deck.hand && status == PARLOR_OK && self->dice.status == PARLOR_OK;
         i++) {
        list_die(self, dice_deck_take(&deck, draw_card(&owner->stream, deck.cards)));
        status = budget_work(&owner->budget, rules->entry_count) ? PARLOR_OK : PARLOR_CANCELLED;
    }
    return status;
}

static void list_part(listing *self, uint32_t node) {
    evaluator *owner = self->owner;
    if (!dice_held_pool(owner->plans->tree, node)) {
        list_die(self, owner->values[node]);
        return;
    }
    const dice_set_list *list = &owner->lists[node];
    for (size_t i = 0; i < list->count; i++) {
        gather_dice(&self->dice, list->sets[i].value, list->sets[i].size);
    }
    owner->budget.work += list->count;
    if (self->term && !owner->fault.status) { /* a faulty pool may have no term */
        trace_part(owner->trace, self->term, node, &owner->budget);
    }
}

static parlor_status list_dice(listing *self) {
    const dice_pool *rules = self->pool->rules;
    switch (rules ? rules->source : SOURCE_DICE) {
    case SOURCE_DICE:
        return list_rolled(self);
    case SOURCE_OF:
        return list_repeated(self);
    case SOURCE_DECK:
        return list_drawn(self);
    case SOURCE_NAME:
        list_part(self, rules->named);
        return PARLOR_OK;
    default:
        for (uint32_t i = 0; i < rules->entry_count; i++) {
            list_part(self, dice_pool_entries(self->owner->plans->tree, rules)[i].node);
        }
        return PARLOR_OK;
    }
}

static parlor_status finish_list(listing *self) {
    parlor_status status = gather_finish(&self->dice);
    if (status == PARLOR_TOO_COSTLY) {
        return fail_at(&self->owner->budget.error, PARLOR_TOO_COSTLY, self->pool->node->span,
                       "This pool is too large to hold: it may have %zu different values, and %d "
                       "dice. Use fewer or smaller dice.",
                       self->dice.most, DICE_LARGEST_POOL);
    }
    return status;
}

static parlor_status roll_listed(evaluator *self, uint32_t node, int64_t *total,
                                 dice_fault *overflow) {
    const pool_plan *pool = plan_of_node(self->plans, node);
    const dice_pool range = {0};
    const dice_pool *rules = pool->rules ? pool->rules : &range;
    dice_set_list *list = &self->lists[node];
    traced_term term = {.node = node};
    listing found = {
        self, pool, {list, HELD_SETS / self->plans->count}, self->trace ? &term : NULL};
    list->count = 0;
    parlor_status status = list_dice(&found);
    status = status == PARLOR_OK ? finish_list(&found) : status;
    if (status == PARLOR_OK) {
        dice_operands operands = {self->plans->tree, self->values, self->lists};
        self->budget.work += list->count * rules->clause_count;
        dice_sets_select(list, rules, &operands);
        *total = dice_sets_read(list, rules, &operands);
        *overflow = found.overflow;
        if (self->trace) {
            status = trace_keep(self->trace, &term, list, *total, &operands, &self->budget);
        }
    }
    if (status != PARLOR_OK) {
        trace_free_term(&term);
    }
    return status;
}

/* ---- Nodes: each of these sets the true value ---- */

static parlor_status roll(evaluator *self, uint32_t node, int64_t *total) {
    const pool_plan *pool = plan_of_node(self->plans, node);
    const dice_clause *endless = evaluator_endless_clause(self, pool);
    if (endless) {
        self->lists[node].count = 0;
        return note_fault(self, node, dice_clause_never_ends(endless));
    }
    dice_fault overflow = {0};
    parlor_status status;
    if (pool->is_simple && !self->trace) {
        status = charge_dice(self, pool);
        status = status == PARLOR_OK ? evaluator_total(self, pool, total, &overflow) : status;
    } else {
        status = roll_listed(self, node, total, &overflow);
    }
    if (!overflow.status && !(pool->rules && pool->rules->is_held)) {
        overflow = overflow_if(dice_overflows(*total), pool->node);
    }
    return status == PARLOR_OK ? note_fault(self, node, overflow) : status;
}

static parlor_status count_turns(evaluator *self, uint32_t index, int64_t *turns) {
    const dice_node *node = &self->plans->tree->nodes[index];
    const int32_t *values = self->values;
    bool is_unlimited = node->third == DICE_NONE;
    int64_t limit = is_unlimited ? INT32_MAX : values[node->third];
    int64_t total = 0;
    parlor_status status = PARLOR_OK;
    for (; total < values[node->right] && *turns < limit && status == PARLOR_OK; ++*turns) {
        if (node->is_endless) {
            return note_fault(self, index, dice_turns_never_end(node));
        }
        status = budget_charge(&self->budget, node, 1);
        status = status == PARLOR_OK ? evaluate(self, node->left) : status;
        if (status == PARLOR_OK && is_unlimited && values[node->left] < 0) {
            return note_fault(self, index, dice_turns_never_end(node));
        }
        total += values[node->left];
        if (status == PARLOR_OK) {
            status = note_fault(self, index, overflow_if(total < INT32_MIN, node));
        }
    }
    *turns += total < values[node->right];
    return status == PARLOR_OK ? note_fault(self, index, overflow_if(*turns > INT32_MAX, node))
                               : status;
}

/* A held pool is summed for the name that stands for its number. */
static parlor_status bind(evaluator *self, uint32_t index, int64_t *value) {
    const dice_tree *tree = self->plans->tree;
    const dice_node *node = &tree->nodes[index];
    *value = self->values[node->left];
    if (node->may_fault) {
        *value = dice_sets_read(&self->lists[node->left], dice_node_pool(tree, node->left),
                                &(dice_operands){tree});
    }
    return note_fault(self, index, overflow_if(dice_overflows(*value), &tree->nodes[node->left]));
}

static parlor_status operate(evaluator *self, uint32_t index, int64_t *value) {
    const dice_node *node = &self->plans->tree->nodes[index];
    int32_t a = self->values[node->left];
    int32_t b = dice_is_unary(node->op) ? 0 : self->values[node->right];
    *value = dice_true_value(node->op, a, b);
    return node->may_fault
               ? note_fault(self, index, (dice_fault){dice_check(node->op, a, b), node->span})
               : PARLOR_OK;
}

static parlor_status evaluate_node(evaluator *self, uint32_t index, int64_t *value) {
    const dice_tree *tree = self->plans->tree;
    const dice_node *node = &tree->nodes[index];
    switch (node->op) {
    case DICE_NUMBER:
        *value = node->value;
        return PARLOR_OK;
    case DICE_READ:
    case DICE_GIVEN:
        *value = self->values[node->left];
        return PARLOR_OK;
    case DICE_BIND:
        return bind(self, index, value);
    case DICE_POOL:
    case DICE_RANGE:
        return roll(self, index, value);
    case DICE_TURNS:
        return count_turns(self, index, value);
    case DICE_IF: {
        uint32_t branch = self->values[node->left] ? node->right : node->third;
        parlor_status status = evaluate(self, branch);
        *value = self->values[branch];
        return status;
    }
    case DICE_ROUND: {
        dice_fault fault = dice_round(tree, index, self->values, &self->values[index]);
        *value = self->values[index];
        self->budget.work += 256;
        return note_fault(self, index, fault);
    }
    default:
        return operate(self, index, value);
    }
}

/* Evaluates the subtree of `root`, which is the whole function or a body, but for its own bodies.
 */
static parlor_status evaluate(evaluator *self, uint32_t root) {
    const dice_tree *tree = self->plans->tree;
    const dice_node *nodes = tree->nodes;
    for (uint32_t i = nodes[root].first; i <= root; i++) {
        if (nodes[i].body != nodes[root].body || nodes[i].is_fraction) {
            continue;
        }
        int64_t value = 0;
        parlor_status status = evaluate_node(self, i, &value);
        if (status == PARLOR_OK && self->trace) {
            status = trace_labels(self->trace, i, value, &self->budget);
        }
        if (status != PARLOR_OK) {
            if (root == dice_root(tree) && !is_faulty(self, i)) {
                self->fault = (dice_fault){0}; /* which had no part in this */
            }
            return status;
        }
        self->values[i] = dice_clamp(value);
        if (nodes[i].is_risky) {
            uint32_t named = dice_named_by(tree, i);
            if (named != DICE_NONE && self->is_faulty[named]) {
                mark_faulty(self, i);
            }
            self->is_faulty[i] = is_faulty(self, i);
        }
    }
    return budget_work(&self->budget, root + 1 - nodes[root].first) ? PARLOR_OK : PARLOR_CANCELLED;
}

parlor_status evaluator_try(evaluator *self) {
    const dice_tree *tree = self->plans->tree;
    const dice_node *root = &tree->nodes[dice_root(tree)];
    self->fault = (dice_fault){0};
    self->faulty_end = 0;
    parlor_status status = budget_charge(&self->budget, root, root->op == DICE_GIVEN);
    status = status == PARLOR_OK ? evaluate(self, dice_root(tree)) : status;
    if (!self->fault.status || status == PARLOR_CANCELLED || status == PARLOR_NO_MEMORY) {
        return status;
    }
    /* Any other refusal may have come of a stand-in, so the fault is the one to tell of. */
    bool is_thrown_away =
        status == PARLOR_OK && !evaluator_keeps_try(self) && !is_faulty(self, root->right);
    return is_thrown_away ? PARLOR_OK : dice_fail_fault(self->fault, &self->budget.error);
}
