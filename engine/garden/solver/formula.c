#include "garden/solver/formula.h"

#include <string.h>

static const uint64_t PLAIN_TERMS = 0x5555555555555555;

void formula_init(formula *graph) {
    graph->gate_count = 1;
    graph->gates[0] = (gate){GATE_FALSE};
}

unsigned formula_operands(const gate *parent, term operands[FORMULA_MOST_GATES]) {
    unsigned count = 0;
    for (unsigned i = 0; i < TERM_SET_WORDS; i++) {
        for (uint64_t bits = parent->operands.words[i]; bits; bits &= bits - 1) {
            operands[count++] = 64 * i + (unsigned)__builtin_ctzll(bits);
        }
    }
    return count;
}

/* A scan beats hashing here: most formulas have a dozen gates. */
static term intern(formula *graph, const gate *wanted) {
    for (unsigned i = 1; i < graph->gate_count; i++) {
        const gate *known = &graph->gates[i];
        if (known->key == wanted->key && known->kind == wanted->kind &&
            memcmp(&known->operands, &wanted->operands, sizeof known->operands) == 0) {
            return 2 * i;
        }
    }
    graph->gates[graph->gate_count] = *wanted;
    return 2 * graph->gate_count++;
}

static term add_condition(formula *graph, rule_node condition) {
    condition.extent = 1;
    condition.negations = 0;
    return intern(graph, &(gate){GATE_CONDITION, condition, condition_key(&condition)});
}

static term add_at_least(formula *graph, unsigned number, thing counted) {
    if (number == 0 || number > bits_in(place_squares(thing_place(counted)))) {
        return number == 0 ? TERM_TRUE : TERM_FALSE;
    }
    return add_condition(
        graph, (rule_node){.keyword = AT_LEAST, .number = (uint8_t)number, .subject = counted});
}

/* The term for a gate whose operands are gathered; with fewer than two, no gate is needed. */
static term add_gate(formula *graph, gate *made) {
    term operands[FORMULA_MOST_GATES];
    unsigned count = formula_operands(made, operands);
    if (count < 2) {
        return count == 1 ? operands[0] : made->kind == GATE_AND ? TERM_TRUE : TERM_FALSE;
    }
    for (unsigned i = 0; i < count; i++) {
        made->key = 521 * made->key + operands[i];
    }
    return intern(graph, made);
}

/* What `operand` brings to a gate of this kind: itself, or its own operands if it is one too. */
static term_set flattened(const formula *graph, term operand, gate_kind kind) {
    const gate *inner = &graph->gates[term_gate(operand)];
    if (inner->kind == kind && !term_is_negated(operand)) {
        return inner->operands;
    }
    term_set alone = {0};
    alone.words[operand / 64] = UINT64_C(1) << operand % 64;
    return alone;
}

static term add_and(formula *graph, const term *operands, unsigned count) {
    gate made = {GATE_AND};
    for (unsigned i = 0; i < count; i++) {
        if (operands[i] == TERM_FALSE) {
            return TERM_FALSE;
        }
        if (operands[i] == TERM_TRUE) {
            continue;
        }
        term_set brought = flattened(graph, operands[i], GATE_AND);
        for (unsigned j = 0; j < TERM_SET_WORDS; j++) {
            uint64_t all = made.operands.words[j] |= brought.words[j];
            if (all & all >> 1 & PLAIN_TERMS) {
                return TERM_FALSE; /* a term and its negation */
            }
        }
    }
    return add_gate(graph, &made);
}

static term add_xor(formula *graph, const term *operands, unsigned count) {
    gate made = {GATE_XOR};
    bool negated = false;
    for (unsigned i = 0; i < count; i++) {
        negated ^= term_is_negated(operands[i]);
        term plain = 2 * term_gate(operands[i]);
        if (plain == TERM_FALSE) {
            continue;
        }
        term_set brought = flattened(graph, plain, GATE_XOR);
        for (unsigned j = 0; j < TERM_SET_WORDS; j++) {
            made.operands.words[j] ^= brought.words[j];
        }
    }
    return term_negated_if(add_gate(graph, &made), negated);
}

static term add_count(formula *graph, const rule_node *node) {
    unsigned least = node->keyword == AT_MOST ? 0 : node->number;
    unsigned most = node->keyword == AT_LEAST ? PARLOR_GARDEN_SQUARES : node->number;
    term bounds[2];
    bounds[0] = add_at_least(graph, least, node->subject);
    bounds[1] = term_negated_if(add_at_least(graph, most + 1, node->subject), true);
    return add_and(graph, bounds, 2);
}

static term add_parity(formula *graph, const rule_node *node) {
    term odd = add_condition(graph, (rule_node){.keyword = ODD, .subject = node->subject});
    return term_negated_if(odd, node->keyword == EVEN);
}

static term add_more(formula *graph, thing more, thing fewer) {
    rule_node compared = {.keyword = MORE, .subject = more, .object = fewer};
    return more == fewer ? TERM_FALSE : add_condition(graph, compared);
}

static term add_comparison(formula *graph, const rule_node *node) {
    term more = add_more(graph, node->subject, node->object);
    if (node->keyword == MORE) {
        return more;
    }
    term neither[] = {term_negated_if(more, true),
                      term_negated_if(add_more(graph, node->object, node->subject), true)};
    return add_and(graph, neither, 2);
}

static term add_relation(formula *graph, const rule_node *node) {
    rule_node related = *node;
    keyword converse = converse_of(node->keyword);
    bool mirrored =
        converse == node->keyword ? node->subject > node->object : converse < node->keyword;
    if (mirrored && !node->every) {
        related = (rule_node){
            .keyword = (uint8_t)converse, .subject = node->object, .object = node->subject};
    }
    return add_condition(graph, related);
}

static term add_node(formula *graph, const rule_node *node);

static term add_operator(formula *graph, const rule_node *node) {
    bool is_or = node->keyword == OR;
    term operands[PARLOR_RULE_MAX_ATOMS] = {0};
    unsigned count = 0;
    for (const rule_node *operand = node + 1; operand < after(node); operand = after(operand)) {
        operands[count++] = term_negated_if(add_node(graph, operand), is_or);
    }
    return node->keyword == XOR ? add_xor(graph, operands, count)
                                : term_negated_if(add_and(graph, operands, count), is_or);
}

static term add_node(formula *graph, const rule_node *node) {
    term plain = is_operator(node)     ? add_operator(graph, node)
                 : is_count(node)      ? add_count(graph, node)
                 : is_parity(node)     ? add_parity(graph, node)
                 : is_comparison(node) ? add_comparison(graph, node)
                                       : add_relation(graph, node);
    return term_negated_if(plain, node->negations & 1);
}

term formula_add_rule(formula *graph, const parlor_rule *rule) {
    return add_node(graph, rule->nodes);
}

term formula_add_difference(formula *graph, const parlor_rule *a, const parlor_rule *b) {
    term sides[2];
    sides[0] = formula_add_rule(graph, a);
    sides[1] = formula_add_rule(graph, b);
    return add_xor(graph, sides, 2);
}
