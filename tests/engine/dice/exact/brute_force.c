#include "brute_force.h"

#include <stdlib.h>
#include <string.h>

#include "language/arithmetic.h"
#include "language/fraction.h"
#include "language/function.h"

enum { MOST_DRAWS = 64, MOST_FACES = 1000, MOST_NODES = 1000, MOST_DICE = 128 };

/* One way to roll: what each draw gave, and out of how many. The next way is found as on an
 * odometer, except that the later wheels depend on the earlier. */
typedef struct way {
    uint32_t drawn[MOST_DRAWS];
    uint32_t choices[MOST_DRAWS];
    size_t fixed; /* the draws to repeat; any after them give 0 */
    size_t made;
    parlor_status status;
} way;

typedef struct faces {
    int32_t values[MOST_FACES];
    uint32_t count;
} faces;

static uint32_t draw(way *roll, uint32_t choices) {
    if (roll->made == MOST_DRAWS) {
        roll->status = PARLOR_TOO_COSTLY;
        return 0;
    }
    if (roll->made >= roll->fixed) {
        roll->drawn[roll->made] = 0;
    }
    roll->choices[roll->made] = choices;
    return roll->drawn[roll->made++];
}

static bool next_way(way *roll) {
    while (roll->made > 0 && ++roll->drawn[roll->made - 1] == roll->choices[roll->made - 1]) {
        roll->made--;
    }
    roll->fixed = roll->made;
    roll->made = 0;
    return roll->fixed > 0;
}

static int32_t roll_die(way *roll, const faces *die) {
    uint32_t face = draw(roll, die->count);
    return face < die->count ? die->values[face] : 0;
}

static void list_faces(const dice_tree *tree, const dice_pool *pool, const int32_t *values,
                       faces *die) {
    die->count = 0;
    if (pool->size == DICE_NONE) {
        die->count = pool->face_count;
        memcpy(die->values, tree->faces + pool->first_face, die->count * sizeof *die->values);
        return;
    }
    for (int32_t face = 1; face <= values[pool->size] && face <= MOST_FACES; face++) {
        die->values[die->count++] = face;
    }
    if (die->count == 0) {
        die->values[die->count++] = 0;
    }
}

typedef struct hand {
    int32_t dice[MOST_DICE];
    int32_t count;
} hand;

typedef struct trial {
    const dice_tree *tree;
    way roll;
    int32_t values[MOST_NODES];
    hand *hands;                /* by pool */
    bool is_faulty[MOST_NODES]; /* it has no value */
    bool has_fault;             /* the node in hand */
    unsigned faults;            /* of this way, as in `refusals` */
} trial;

static int32_t fault(trial *now, parlor_status status) {
    now->has_fault = true;
    now->faults |= refusal_bit(status);
    return 0;
}

static int32_t checked(trial *now, int64_t value) {
    return value == (int32_t)value ? (int32_t)value : fault(now, PARLOR_OVERFLOW);
}

static void add_die(trial *now, hand *to, int32_t die) {
    if (to->count == MOST_DICE) {
        now->roll.status = PARLOR_TOO_COSTLY;
    } else {
        to->dice[to->count++] = die;
    }
}

/* Rolling until a die does not match is one roll of the faces that do not. */
static void reroll_without_limit(trial *now, const faces *die, dice_op test, int32_t operand,
                                 hand *held) {
    faces others;
    others.count = 0;
    for (uint32_t i = 0; i < die->count; i++) {
        if (!dice_matches(test, die->values[i], operand)) {
            others.values[others.count++] = die->values[i];
        }
    }
    if (held->count > 0 && others.count == 0) {
        fault(now, PARLOR_NEVER_ENDS);
        return;
    }
    for (int32_t *at = held->dice; at < held->dice + held->count; at++) {
        *at = dice_matches(test, *at, operand) ? roll_die(&now->roll, &others) : *at;
    }
}

static void repeat_die(trial *now, const faces *die, const dice_clause *clause, hand *held,
                       int32_t place) {
    int32_t *worth = &held->dice[place];
    int32_t newest = *worth;
    for (int32_t times = 0; times < now->values[clause->limit] && now->roll.status == PARLOR_OK &&
                            dice_matches(clause->test, newest, now->values[clause->operand]);
         times++) {
        newest = roll_die(&now->roll, die);
        if (clause->is_separate) {
            add_die(now, held, newest);
        } else {
            *worth = clause->kind == DICE_REROLL ? newest : checked(now, (int64_t)*worth + newest);
        }
    }
}

static void roll_dice(trial *now, const dice_pool *pool, hand *held) {
    if (now->values[pool->count] > MOST_DRAWS ||
        (pool->size != DICE_NONE && now->values[pool->size] > MOST_FACES)) {
        now->roll.status = PARLOR_TOO_COSTLY;
        return;
    }
    faces die;
    list_faces(now->tree, pool, now->values, &die);
    while (held->count < now->values[pool->count]) {
        add_die(now, held, roll_die(&now->roll, &die));
    }
    for (uint32_t c = 0; c < pool->clause_count; c++) {
        const dice_clause *clause = &dice_pool_clauses(now->tree, pool)[c];
        if (dice_clause_is_unlimited(clause)) {
            reroll_without_limit(now, &die, clause->test, now->values[clause->operand], held);
        } else if (dice_clause_repeats(clause)) {
            for (int32_t i = 0, count = held->count; i < count; i++) {
                repeat_die(now, &die, clause, held, i);
            }
        }
    }
}

static void draw_cards(trial *now, const dice_pool *pool, hand *held) {
    hand deck = {.count = 0};
    for (uint32_t i = 0; i < pool->entry_count; i++) {
        const dice_entry *entry = &dice_pool_entries(now->tree, pool)[i];
        for (int32_t copy = 0; copy < now->values[entry->node] && now->roll.status == PARLOR_OK;
             copy++) {
            add_die(now, &deck, entry->value);
        }
    }
    while (held->count < now->values[pool->count] && deck.count > 0) {
        uint32_t card = draw(&now->roll, (uint32_t)deck.count);
        add_die(now, held, deck.dice[card]);
        deck.dice[card] = deck.dice[--deck.count];
    }
}

static int32_t evaluate(trial *now, uint32_t root);

static int32_t evaluate_body(trial *now, uint32_t body) {
    bool had_fault = now->has_fault;
    int32_t value = evaluate(now, body);
    now->has_fault = had_fault || now->is_faulty[body];
    return value;
}

static void add_part(trial *now, uint32_t node, hand *held) {
    if (!dice_held_pool(now->tree, node)) {
        add_die(now, held, now->values[node]);
        return;
    }
    const hand *part = &now->hands[now->tree->nodes[node].pool];
    for (int32_t i = 0; i < part->count; i++) {
        add_die(now, held, part->dice[i]);
    }
}

static void find_dice(trial *now, const dice_pool *pool, hand *held) {
    held->count = 0;
    if (pool->source == SOURCE_DICE) {
        roll_dice(now, pool, held);
    } else if (pool->source == SOURCE_DECK) {
        draw_cards(now, pool, held);
    } else if (pool->source == SOURCE_NAME) {
        add_part(now, pool->named, held);
    }
    while (pool->source == SOURCE_OF && held->count < now->values[pool->count] &&
           now->roll.status == PARLOR_OK) {
        add_die(now, held, evaluate_body(now, pool->body));
    }
    for (uint32_t i = 0; pool->source == SOURCE_PARTS && i < pool->entry_count; i++) {
        add_part(now, dice_pool_entries(now->tree, pool)[i].node, held);
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) -
           (*(const int32_t *)a < *(const int32_t *)b);
}

static int32_t copies_of(const hand *held, int64_t value) {
    int32_t copies = 0;
    for (int32_t i = 0; i < held->count; i++) {
        copies += held->dice[i] == value;
    }
    return copies;
}

/* Whether the die at this place in a sorted hand is left by the clause, or counted by it. */
static bool passes(const hand *held, int32_t place, const dice_clause *clause, int32_t operand) {
    int32_t die = held->dice[place];
    switch (clause->kind) {
    case DICE_DROP_LOWEST:
    case DICE_KEEP_LOWEST:
        return (place < operand) == (clause->kind == DICE_KEEP_LOWEST);
    case DICE_DROP_HIGHEST:
    case DICE_KEEP_HIGHEST:
        return (held->count - 1 - place < operand) == (clause->kind == DICE_KEEP_HIGHEST);
    case DICE_KEEP_VALUES:
    case DICE_COUNT:
        return dice_matches(clause->test, die, operand);
    case DICE_COUNT_SETS:
    case DICE_KEEP_SETS:
        return dice_matches(clause->test, copies_of(held, die), operand) &&
               (clause->kind == DICE_KEEP_SETS || place == 0 || held->dice[place - 1] != die);
    default:
        return true;
    }
}

static void apply_clause(hand *held, const dice_clause *clause, int32_t operand) {
    hand before = *held;
    qsort(before.dice, (size_t)before.count, sizeof *before.dice, ascending);
    held->count = 0;
    for (int32_t i = 0; i < before.count; i++) {
        int32_t die = before.dice[i];
        if (passes(&before, i, clause, operand)) {
            held->dice[held->count++] = clause->kind == DICE_MINIMUM   ? dice_highest(die, operand)
                                        : clause->kind == DICE_MAXIMUM ? dice_lowest(die, operand)
                                                                       : die;
        }
    }
}

static void drop_matching(hand *held, const hand *rival) {
    for (int32_t j = 0; j < rival->count; j++) {
        int32_t i = 0;
        while (i < held->count && held->dice[i] != rival->dice[j]) {
            i++;
        }
        if (i < held->count) {
            held->dice[i] = held->dice[--held->count];
        }
    }
}

/* Both are sorted. */
static int32_t count_pairs(const hand *held, dice_op test, const hand *rival) {
    int32_t passing = 0;
    for (int32_t i = held->count, j = rival->count; i-- > 0 && j-- > 0;) {
        passing += dice_matches(test, held->dice[i], rival->dice[j]);
    }
    return passing;
}

static const hand *hand_of(const trial *now, uint32_t node) {
    return &now->hands[now->tree->nodes[node].pool];
}

static int64_t sum_of(const hand *held) {
    int64_t sum = 0;
    for (int32_t i = 0; i < held->count; i++) {
        sum += held->dice[i];
    }
    return sum;
}

static int32_t roll_pool(trial *now, uint32_t index) {
    const dice_pool *pool = &now->tree->pools[index];
    hand *held = &now->hands[index];
    find_dice(now, pool, held);
    for (uint32_t c = 0; c < pool->clause_count; c++) {
        const dice_clause *clause = &dice_pool_clauses(now->tree, pool)[c];
        if (clause->kind == DICE_DROP_MATCHING) {
            drop_matching(held, hand_of(now, clause->operand));
        }
        apply_clause(held, clause, now->values[clause->operand]);
    }
    qsort(held->dice, (size_t)held->count, sizeof *held->dice, ascending);
    const dice_clause *reader = dice_pool_reader(now->tree, pool);
    if (!reader) {
        return pool->is_held ? 0 : checked(now, sum_of(held));
    }
    if (reader->kind == DICE_COUNT_PAIRS) {
        return count_pairs(held, reader->test, hand_of(now, reader->operand));
    }
    int32_t result = 0;
    for (int32_t i = 0; i < held->count; i++) {
        int32_t run = 1;
        while (copies_of(held, (int64_t)held->dice[i] + run) > 0) {
            run++;
        }
        result = reader->kind == DICE_LONGEST_RUN ? dice_highest(result, run)
                 : reader->kind == DICE_LARGEST_SET
                     ? dice_highest(result, copies_of(held, held->dice[i]))
                     : result + 1;
    }
    return result;
}

static int32_t take_turns(trial *now, const dice_node *node) {
    int64_t total = 0;
    for (int32_t turns = 0; now->roll.status == PARLOR_OK && !now->has_fault; turns++) {
        if (total >= now->values[node->right]) {
            return turns;
        }
        if (turns >= now->values[node->third]) {
            return turns + 1;
        }
        total += evaluate_body(now, node->left);
        checked(now, total < 0 ? total : 0);
    }
    return 0;
}

static int32_t roll_node(trial *now, uint32_t index) {
    const dice_node *node = &now->tree->nodes[index];
    const int32_t *values = now->values;
    switch (node->op) {
    case DICE_NUMBER:
        return node->value;
    case DICE_BIND:
        return dice_held_pool(now->tree, node->left)
                   ? checked(now, sum_of(hand_of(now, node->left)))
                   : values[node->left];
    case DICE_READ:
    case DICE_GIVEN:
        return values[node->left];
    case DICE_POOL:
        return roll_pool(now, node->pool);
    case DICE_TURNS:
        return take_turns(now, node);
    case DICE_IF:
        return evaluate_body(now, values[node->left] ? node->right : node->third);
    case DICE_RANGE: {
        int64_t low = values[node->left];
        int64_t high = values[node->right];
        return high < low ? 0 : (int32_t)(low + draw(&now->roll, (uint32_t)(high - low + 1)));
    }
    case DICE_ROUND: {
        int32_t rounded = 0;
        parlor_status status = dice_round(now->tree, index, values, &rounded).status;
        return status == PARLOR_OK ? rounded : fault(now, status);
    }
    default: {
        int32_t right = dice_is_unary(node->op) ? 0 : values[node->right];
        parlor_status status = dice_check(node->op, values[node->left], right);
        return status == PARLOR_OK ? dice_apply(node->op, values[node->left], right)
                                   : fault(now, status);
    }
    }
}

/* A node that needs a faulty one is faulty, and is not worked out. */
static int32_t evaluate(trial *now, uint32_t root) {
    const dice_tree *tree = now->tree;
    const dice_node *nodes = tree->nodes;
    for (uint32_t i = nodes[root].first; i <= root && now->roll.status == PARLOR_OK; i++) {
        if (nodes[i].body != nodes[root].body || nodes[i].is_fraction) {
            continue;
        }
        now->has_fault =
            dice_named_by(tree, i) != DICE_NONE && now->is_faulty[dice_named_by(tree, i)];
        for (uint32_t operand = i;
             (operand = dice_operand_before(tree, i, operand)) != DICE_NONE;) {
            now->has_fault |= nodes[operand].body != operand && now->is_faulty[operand];
        }
        now->values[i] = now->has_fault ? 0 : roll_node(now, i);
        now->is_faulty[i] = now->has_fault;
    }
    return now->values[root];
}

static void record(brute_odds *found, int32_t value, const way *roll) {
    size_t at = 0;
    while (at < found->count && found->outcomes[at].value < value) {
        at++;
    }
    brute_outcome *outcome = &found->outcomes[at];
    if (at == found->count || outcome->value != value) {
        memmove(outcome + 1, outcome, (found->count++ - at) * sizeof *outcome);
        outcome->value = value;
        mpq_init(outcome->probability);
    }
    mpq_t chance;
    mpq_init(chance);
    mpq_set_ui(chance, 1, 1);
    for (size_t i = 0; i < roll->made; i++) {
        mpz_mul_ui(mpq_denref(chance), mpq_denref(chance), roll->choices[i]);
    }
    mpq_add(outcome->probability, outcome->probability, chance);
    mpq_clear(chance);
}

static void apply_condition(brute_odds *found) {
    mpq_t kept;
    mpq_init(kept);
    for (size_t i = 0; i < found->count; i++) {
        mpq_add(kept, kept, found->outcomes[i].probability);
    }
    for (size_t i = 0; i < found->count; i++) {
        mpq_div(found->outcomes[i].probability, found->outcomes[i].probability, kept);
    }
    found->condition_probability = mpq_get_d(kept);
    found->refusals = found->count > 0 ? 0 : refusal_bit(PARLOR_IMPOSSIBLE_CONDITION);
    mpq_clear(kept);
}

brute_odds brute_force(const parlor_function *function, size_t most_ways) {
    const dice_tree *tree = &function->tree;
    const dice_node *root = &tree->nodes[dice_root(tree)];
    brute_odds found = {PARLOR_TOO_COSTLY, 0, malloc(most_ways * sizeof(brute_outcome))};
    trial now = {tree, .hands = calloc(tree->pool_count + 1, sizeof(hand))};
    if (!found.outcomes || !now.hands || tree->node_count > MOST_NODES) {
        abort();
    }
    for (size_t ways = 0; ways < most_ways; ways++) {
        now.faults = 0;
        int32_t result = evaluate(&now, dice_root(tree));
        bool is_kept =
            root->op != DICE_GIVEN || now.is_faulty[root->right] || now.values[root->right];
        found.refusals |= is_kept ? now.faults : 0;
        if (now.roll.status == PARLOR_OK && is_kept && !now.faults) {
            record(&found, result, &now.roll);
        }
        if (now.roll.status != PARLOR_OK || !next_way(&now.roll)) {
            found.status = now.roll.status;
            break;
        }
    }
    if (found.status == PARLOR_OK && !found.refusals) {
        apply_condition(&found);
    }
    free(now.hands);
    return found;
}

void brute_odds_free(brute_odds *found) {
    for (size_t i = 0; i < found->count; i++) {
        mpq_clear(found->outcomes[i].probability);
    }
    free(found->outcomes);
}
