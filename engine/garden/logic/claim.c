#include "garden/logic/claim.h"

static const claim too_long = {
    CLAIM_UNSAYABLE,
    .reason = "It would take too many conditions: a rule may have 32 and no more."};

static const claim *keep(claims *all, claim made) {
    all->work++;
    if (all->count == MOST_CLAIMS || made.size > PARLOR_RULE_MAX_ATOMS) {
        return &too_long;
    }
    all->made[all->count] = made;
    return &all->made[all->count++];
}

const claim *claim_constant(bool holds) {
    static const claim constants[] = {{CLAIM_FALSE, 1}, {CLAIM_TRUE, 1}};
    return &constants[holds];
}

const claim *claim_condition(claims *all, rule_node condition) {
    return keep(all, (claim){CLAIM_CONDITION, 1, condition});
}

const claim *claim_unsayable(claims *all, const char *reason) {
    return keep(all, (claim){CLAIM_UNSAYABLE, .reason = reason});
}

const claim *test_in(claims *all, square_set set) {
    return keep(all, (claim){TEST_IN_SET, 1, .set = set});
}

const claim *test_stands(claims *all, keyword relation, square_set objects) {
    return keep(all, (claim){TEST_STANDS, 1, {.keyword = (uint8_t)relation}, .set = objects});
}

static bool is_constant(const claim *tried) {
    return tried->kind == CLAIM_TRUE || tried->kind == CLAIM_FALSE;
}

const claim *claim_not(claims *all, const claim *denied) {
    return denied->kind == CLAIM_UNSAYABLE ? denied
           : is_constant(denied)           ? claim_constant(denied->kind == CLAIM_FALSE)
           : denied->kind == CLAIM_NOT     ? denied->left
           : denied->kind == TEST_IN_SET
               ? test_in(all, set_opposite(denied->set))
               : keep(all, (claim){CLAIM_NOT, denied->size, .left = denied});
}

const claim *claim_joined(claims *all, const claim *left, keyword joiner, const claim *right) {
    if (left->kind == CLAIM_UNSAYABLE || right->kind == CLAIM_UNSAYABLE) {
        return left->kind == CLAIM_UNSAYABLE ? left : right;
    }
    if (is_constant(left) || is_constant(right)) {
        const claim *other = is_constant(left) ? right : left;
        bool holds = (is_constant(left) ? left : right)->kind == CLAIM_TRUE;
        return joiner == XOR             ? claim_not_if(all, other, holds)
               : holds == (joiner == OR) ? claim_constant(holds)
                                         : other;
    }
    if (left->kind == TEST_IN_SET && right->kind == TEST_IN_SET) {
        return test_in(all, set_joined(left->set, joiner, right->set));
    }
    return keep(
        all,
        (claim){CLAIM_JOINED, left->size + right->size, {.keyword = (uint8_t)joiner}, left, right});
}

/* "Not at least 3" is put as "at most 2", and "not odd" as "even". */
static rule_node opposite(rule_node node) {
    if (is_parity(&node)) {
        node.keyword = node.keyword == ODD ? EVEN : ODD;
    } else if (node.keyword == AT_LEAST && node.number > 0) {
        node = counting(AT_MOST, node.number - 1U, node.subject);
    } else if (node.keyword == AT_MOST && node.number < RULE_LARGEST_NUMBER) {
        node = counting(AT_LEAST, node.number + 1U, node.subject);
    } else {
        node = negated(node);
    }
    return node;
}

/* Writes from `next` on, and gives the end. `above` is the operator that it is an operand of. */
static rule_node *write_claim(const claim *part, bool denied, const rule_node *above,
                              rule_node *next) {
    if (part->kind == CLAIM_NOT) {
        return write_claim(part->left, !denied, above, next);
    }
    if (part->kind != CLAIM_JOINED) {
        rule_node node = is_constant(part) ? counting(AT_LEAST, 0, thing_with(PIECE)) : part->node;
        *next = denied != (part->kind == CLAIM_FALSE) ? opposite(node) : node;
        return next + 1;
    }
    keyword joiner = part->node.keyword;
    bool goes_down = denied && joiner != XOR;
    rule_node own = {.keyword = (uint8_t)(!goes_down      ? joiner
                                          : joiner == AND ? OR
                                                          : AND),
                     .negations = denied && !goes_down};
    bool is_new = !above || above->keyword != own.keyword || own.negations;
    rule_node *end = write_claim(part->left, goes_down, &own, next + is_new);
    end = write_claim(part->right, goes_down, &own, end);
    if (is_new) {
        own.extent = (uint8_t)(end - next);
        *next = own;
    }
    return end;
}

void claim_to_rule(const claim *whole, parlor_rule *rule) {
    *rule = (parlor_rule){0};
    write_claim(whole, false, NULL, rule->nodes);
}
