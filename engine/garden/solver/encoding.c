#include "garden/solver/encoding.h"

#include "garden/solver/parity.h"

/* The conflicts that each layer gets before the next is added. */
static const int64_t layer_conflicts[LAYER_MORE_SUMS] = {200, 50, 3000};

/* The logic */

static literal encode_term(encoding *question, term wanted);

static literal encode_condition(encoding *question, const rule_node *node) {
    if (is_relation(node)) {
        return sat_variable(&question->problem);
    }
    unary subjects = counter_for(&question->counts, node->subject);
    if (node->keyword == MORE) {
        unary objects = counter_for(&question->counts, node->object);
        return sat_unary_exceeds(&question->problem, &subjects, &objects);
    }
    return node->keyword == ODD ? sat_unary_is_odd(&question->problem, &subjects)
                                : unary_at_least(&subjects, node->number);
}

static literal encode_gate(encoding *question, const gate *encoded) {
    if (encoded->kind == GATE_FALSE) {
        return LITERAL_FALSE;
    }
    if (encoded->kind == GATE_CONDITION) {
        return encode_condition(question, &encoded->condition);
    }
    term operands[FORMULA_MOST_GATES];
    literal inputs[FORMULA_MOST_GATES];
    unsigned count = formula_operands(encoded, operands);
    for (unsigned i = 0; i < count; i++) {
        inputs[i] = encode_term(question, term_negated_if(operands[i], encoded->kind == GATE_AND));
    }
    return encoded->kind == GATE_AND ? -sat_any(&question->problem, inputs, count)
                                     : sat_odd(&question->problem, inputs, count);
}

static literal encode_term(encoding *question, term wanted) {
    literal *known = &question->gates[term_gate(wanted)];
    if (!*known) {
        *known = encode_gate(question, &question->graph->gates[term_gate(wanted)]);
    }
    return term_is_negated(wanted) ? -*known : *known;
}

/* Gate `index`, if it is a condition that the question depends on; otherwise NULL. */
static const rule_node *needed_condition(const encoding *question, unsigned index) {
    const gate *asked = &question->graph->gates[index];
    return question->gates[index] && asked->kind == GATE_CONDITION ? &asked->condition : NULL;
}

/* If the question counts the thing anyway: that `cause` needs at least so many of it. */
static void require_enough(encoding *question, literal cause, thing needed, unsigned least) {
    if (counter_exists(&question->counts, needed)) {
        unary number = counter_for(&question->counts, needed);
        sat_require_either(&question->problem, -cause, unary_at_least(&number, least));
    }
}

/* What a relation says about counts. */
static void add_facts(encoding *question, const rule_node *node, literal related) {
    if (node->every) {
        require_enough(question, -related, node->subject, 1);
        return;
    }
    bool reflexive = node->subject == node->object;
    require_enough(question, related, node->subject, 1 + reflexive);
    require_enough(question, related, node->object, 1 + reflexive);
    if (reflexive && counter_exists(&question->counts, node->subject)) {
        /* Five fit in no one column or row, and two of them share one, and a block of four. */
        unary number = counter_for(&question->counts, node->subject);
        sat_require_either(&question->problem, related,
                           -unary_at_least(&number, PARLOR_GARDEN_SIDE + 1));
    }
}

void encoding_open(encoding *question, const formula *graph, term wanted, uint32_t conflicts) {
    *question = (encoding){.graph = graph, .counts.problem = &question->problem};
    sat_open(&question->problem, conflicts);
    literal root = encode_term(question, wanted);
    sat_require_any(&question->problem, &root, 1);
    thing things[MOST_PARITIES];
    literal odd[MOST_PARITIES];
    unsigned parities = 0;
    for (unsigned i = 0; i < graph->gate_count; i++) {
        const rule_node *node = needed_condition(question, i);
        if (node && is_relation(node)) {
            add_facts(question, node, question->gates[i]);
        } else if (node && node->keyword == ODD) {
            things[parities] = node->subject;
            odd[parities++] = question->gates[i];
        }
    }
    require_parities_agree(&question->problem, things, odd, parities);
}

void encoding_close(encoding *question) {
    sat_close(&question->problem);
}

/* The other layers */

static void add_layer(encoding *question) {
    if (question->layer++ > LAYER_LOGIC) {
        counters_add_sums(&question->counts);
        return;
    }
    squares_add(&question->squares, &question->problem);
    counters_tie(&question->counts, &question->squares);
    for (unsigned i = 0; i < question->graph->gate_count; i++) {
        const rule_node *node = needed_condition(question, i);
        if (node && is_relation(node)) {
            literal meaning = squares_relation(&question->squares, node);
            sat_require_either(&question->problem, -question->gates[i], meaning);
            sat_require_either(&question->problem, question->gates[i], -meaning);
        }
    }
}

/* Asking */

static sat_answer ask(encoding *question, wish wanted, int64_t limit) {
    if (wanted.fewest_pieces > 0 || wanted.most_pieces < PARLOR_GARDEN_SQUARES) {
        unary pieces = counter_for(&question->counts, thing_with(PIECE));
        sat_assume(&question->problem, unary_at_least(&pieces, wanted.fewest_pieces));
        sat_assume(&question->problem, -unary_at_least(&pieces, wanted.most_pieces + 1));
    }
    /* A gate that the question does not depend on has no literal, and nothing to lean on. */
    if (wanted.leaning != TERM_TRUE && question->gates[term_gate(wanted.leaning)]) {
        sat_assume(&question->problem, encode_term(question, wanted.leaning));
    }
    return sat_solve(&question->problem, limit);
}

sat_answer encoding_solve(encoding *question, wish wanted, int64_t limit, parlor_garden *garden) {
    for (;; add_layer(question)) {
        encoding_layer layer = question->layer;
        bool is_last =
            layer == LAYER_MORE_SUMS || (layer == LAYER_SUMS && limit <= layer_conflicts[layer]);
        sat_answer answer = ask(question, wanted, is_last ? limit : layer_conflicts[layer]);
        if (answer == SAT_FOUND && layer > LAYER_LOGIC) {
            *garden = squares_read(&question->squares);
            return answer;
        }
        if (answer == SAT_NONE || answer == SAT_OUT_OF_BUDGET || is_last) {
            return answer;
        }
    }
}

void encoding_exclude(encoding *question, const parlor_garden *garden) {
    if (question->layer == LAYER_LOGIC) {
        add_layer(question);
    }
    squares_exclude(&question->squares, garden);
}
