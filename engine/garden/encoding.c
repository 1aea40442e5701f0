#include "garden/encoding.h"

/* The conflicts that a layer gets before the next is added. */
enum { LOGIC_CONFLICTS = 200, SQUARES_CONFLICTS = 50 };

/* The squares in an order in which each half, quarter and eighth is a block. Four squares that all
 * touch are then counted together, which is how crowding is best refuted. */
static const uint8_t block_order[PARLOR_GARDEN_SQUARES] = {0, 1, 4,  5,  2,  3,  6,  7,
                                                           8, 9, 12, 13, 10, 11, 14, 15};

/* How many of `count` squares, from `first` in block order, have the property. */
static unary total_of(encoding *question, property counted, unsigned first, unsigned count) {
    if (count == 1) {
        return (unary){1, {question->has[counted][block_order[first]]}};
    }
    unary a = total_of(question, counted, first, count / 2);
    unary b = total_of(question, counted, first + count / 2, count / 2);
    bool is_root = count == PARLOR_GARDEN_SQUARES;
    unary sum = is_root ? question->counts[counted] : sat_unary(&question->problem, count);
    sat_require_sum(&question->problem, &a, &b, &sum);
    return sum;
}

static const unary *count_of(encoding *question, property counted) {
    if (question->counts[counted].most == 0) {
        question->counts[counted] = sat_unary(&question->problem, PARLOR_GARDEN_SQUARES);
        if (question->layer >= LAYER_SQUARES) {
            total_of(question, counted, 0, PARLOR_GARDEN_SQUARES);
        }
    }
    return &question->counts[counted];
}

/* The logic */

static literal encode_term(encoding *question, term wanted);

static literal encode_gate(encoding *question, const gate *encoded) {
    sat *problem = &question->problem;
    if (encoded->kind == GATE_FALSE) {
        return LITERAL_FALSE;
    }
    if (encoded->kind == GATE_ATOM) {
        rule_node node = atom_node(encoded->key);
        return is_count(&node) ? unary_at_least(count_of(question, node.property), node.number)
                               : sat_variable(problem);
    }
    term operands[FORMULA_MOST_GATES];
    literal inputs[FORMULA_MOST_GATES];
    unsigned count = formula_operands(encoded, operands);
    for (unsigned i = 0; i < count; i++) {
        inputs[i] = encode_term(question, term_negated_if(operands[i], encoded->kind == GATE_AND));
    }
    if (encoded->kind == GATE_AND) {
        return -sat_any(problem, inputs, count);
    }
    literal odd = LITERAL_FALSE;
    for (unsigned i = 0; i < count; i++) {
        odd = i == 0 ? inputs[i] : sat_xor(problem, odd, inputs[i]);
    }
    return odd;
}

static literal encode_term(encoding *question, term wanted) {
    literal *known = &question->gates[term_gate(wanted)];
    if (!*known) {
        *known = encode_gate(question, &question->graph->gates[term_gate(wanted)]);
    }
    return term_is_negated(wanted) ? -*known : *known;
}

/* Whether gate `index` is a relation that the question depends on. */
static bool is_needed_relation(const encoding *question, unsigned index, rule_node *node) {
    const gate *asked = &question->graph->gates[index];
    if (!question->gates[index] || asked->kind != GATE_ATOM) {
        return false;
    }
    *node = atom_node(asked->key);
    return is_relation(node);
}

/* What a relation says about the counts that the question has anyway. */
static void add_facts(encoding *question, const rule_node *node, literal related) {
    bool reflexive = node->property == node->other;
    const unary *sides[] = {&question->counts[node->property], &question->counts[node->other]};
    for (unsigned i = 0; i < 2; i++) {
        if (sides[i]->most > 0) {
            sat_require_either(&question->problem, -related,
                               unary_at_least(sides[i], 1 + reflexive));
        }
    }
    if (reflexive && sides[0]->most > 0) {
        /* Five fit in no one column or row, and two of them share a block of four. */
        sat_require_either(&question->problem, related,
                           -unary_at_least(sides[0], PARLOR_GARDEN_SIDE + 1));
    }
}

void encoding_open(encoding *question, const formula *graph, term wanted, uint32_t conflicts) {
    *question = (encoding){.graph = graph};
    sat_open(&question->problem, conflicts);
    literal root = encode_term(question, wanted);
    sat_require_any(&question->problem, &root, 1);
    rule_node node;
    for (unsigned i = 0; i < graph->gate_count; i++) {
        if (is_needed_relation(question, i, &node)) {
            add_facts(question, &node, question->gates[i]);
        }
    }
}

void encoding_close(encoding *question) {
    sat_close(&question->problem);
}

/* The squares */

/* In each aspect a square has exactly one of that aspect's properties, Water and Empty. */
static void add_square(encoding *question, unsigned square) {
    for (property each = 0; each < PROPERTIES; each++) {
        question->has[each][square] = sat_variable(&question->problem);
    }
    for (aspect which = 0; which < ASPECTS; which++) {
        literal choices[PROPERTIES] = {question->has[WATER][square], question->has[EMPTY][square]};
        unsigned count = 2;
        for (property each = first_of_aspect[which]; each < first_of_aspect[which + 1]; each++) {
            choices[count] = question->has[each][square];
            for (unsigned i = 0; i < count; i++) {
                sat_require_either(&question->problem, -choices[i], -choices[count]);
            }
            count++;
        }
        sat_require_any(&question->problem, choices, count);
    }
    sat_require_either(&question->problem, -question->has[WATER][square],
                       -question->has[EMPTY][square]);
}

/* That one of the squares in a bitboard has the property. The literal is kept in `known`. */
static literal any_among(encoding *question, property wanted, unsigned squares, literal *known) {
    if (!*known) {
        literal members[PARLOR_GARDEN_SQUARES] = {0};
        unsigned count = 0;
        for (; squares; squares &= squares - 1) {
            members[count++] = question->has[wanted][__builtin_ctz(squares)];
        }
        *known = sat_any(&question->problem, members, count);
    }
    return *known;
}

static literal any_in_line(encoding *question, property wanted, bool is_row, unsigned line) {
    unsigned squares = is_row ? 0xFU << PARLOR_GARDEN_SIDE * line : 0x1111U << line;
    return any_among(question, wanted, squares, &question->in_line[wanted][is_row][line]);
}

static literal encode_relation(encoding *question, const rule_node *node) {
    literal cases[PARLOR_GARDEN_SQUARES];
    unsigned count = 0;
    if (node->keyword == ADJACENT) {
        for (unsigned square = 0; square < PARLOR_GARDEN_SQUARES; square++) {
            literal near = any_among(question, node->other, neighbours_of(1U << square),
                                     &question->touches[node->other][square]);
            cases[count++] =
                sat_both(&question->problem, question->has[node->property][square], near);
        }
        return sat_any(&question->problem, cases, count);
    }
    bool by_rows = node->keyword == ABOVE;
    for (unsigned line = 1; line < PARLOR_GARDEN_SIDE; line++) {
        literal later = any_in_line(question, node->other, by_rows, line);
        for (unsigned before = 0; before < line; before++) {
            literal earlier = any_in_line(question, node->property, by_rows, before);
            cases[count++] = sat_both(&question->problem, earlier, later);
        }
    }
    return sat_any(&question->problem, cases, count);
}

static void need_squares(encoding *question) {
    if (question->layer >= LAYER_SQUARES) {
        return;
    }
    question->layer = LAYER_SQUARES;
    for (unsigned square = 0; square < PARLOR_GARDEN_SQUARES; square++) {
        add_square(question, square);
    }
    for (property each = 0; each < PROPERTIES; each++) {
        if (question->counts[each].most > 0) {
            total_of(question, each, 0, PARLOR_GARDEN_SQUARES);
        }
    }
    rule_node node;
    for (unsigned i = 0; i < question->graph->gate_count; i++) {
        if (is_needed_relation(question, i, &node)) {
            literal meaning = encode_relation(question, &node);
            sat_require_either(&question->problem, -question->gates[i], meaning);
            sat_require_either(&question->problem, question->gates[i], -meaning);
        }
    }
}

/* The sums */

static unary pieces_of(encoding *question) {
    const unary *empty = count_of(question, EMPTY);
    unary pieces = {PARLOR_GARDEN_SQUARES};
    for (unsigned i = 0; i < PARLOR_GARDEN_SQUARES; i++) {
        pieces.at_least[i] = -unary_at_least(empty, PARLOR_GARDEN_SQUARES - i);
    }
    return pieces;
}

static void add_sums(encoding *question) {
    sat *problem = &question->problem;
    question->layer = LAYER_SUMS;
    unary features = sat_unary(problem, PARLOR_GARDEN_SQUARES);
    unary pieces = pieces_of(question);
    sat_require_sum(problem, &features, count_of(question, WATER), &pieces);
    for (aspect which = 0; which < ASPECTS; which++) {
        property end = first_of_aspect[which + 1];
        unary so_far = *count_of(question, first_of_aspect[which]);
        for (property each = first_of_aspect[which] + 1; each < end; each++) {
            unary sum = each + 1 == end ? features : sat_unary(problem, PARLOR_GARDEN_SQUARES);
            sat_require_sum(problem, &so_far, count_of(question, each), &sum);
            so_far = sum;
        }
    }
}

/* Asking */

static parlor_garden read_garden(const encoding *question) {
    parlor_garden garden;
    for (unsigned square = 0; square < PARLOR_GARDEN_SQUARES; square++) {
        property properties[ASPECTS] = {EMPTY, EMPTY, EMPTY};
        for (property each = 0; each < EMPTY; each++) {
            if (sat_holds(&question->problem, question->has[each][square])) {
                properties[each == WATER ? TYPE : property_aspect(each)] = each;
            }
        }
        garden.squares[square] = square_with(properties);
    }
    return garden;
}

static sat_answer ask(encoding *question, wish wanted, int64_t limit) {
    if (wanted.fewest_pieces > 0 || wanted.most_pieces < PARLOR_GARDEN_SQUARES) {
        unary pieces = pieces_of(question);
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
    sat_answer answer = SAT_GAVE_UP;
    if (question->layer == LAYER_LOGIC) {
        answer = ask(question, wanted, LOGIC_CONFLICTS);
        if (answer == SAT_NONE || answer == SAT_OUT_OF_BUDGET) {
            return answer;
        }
        need_squares(question);
    }
    if (question->layer == LAYER_SQUARES) {
        answer = ask(question, wanted, SQUARES_CONFLICTS);
        if (answer == SAT_GAVE_UP) {
            add_sums(question);
        }
    }
    if (question->layer == LAYER_SUMS) {
        answer = ask(question, wanted, limit);
    }
    if (answer == SAT_FOUND) {
        *garden = read_garden(question);
    }
    return answer;
}

void encoding_exclude(encoding *question, const parlor_garden *garden) {
    need_squares(question);
    literal differences[PARLOR_GARDEN_SQUARES * ASPECTS];
    unsigned count = 0;
    for (unsigned square = 0; square < PARLOR_GARDEN_SQUARES; square++) {
        for (property_set had = square_properties(garden->squares[square]); had; had &= had - 1) {
            differences[count++] = -question->has[__builtin_ctz(had)][square];
        }
    }
    sat_require_any(&question->problem, differences, count);
}
