#include "parser/advice/rewrite.h"

#include <stdio.h>
#include <string.h>

#include "language/pool.h"

/* A clause in both forms. The short one is empty if it has none. */
typedef struct new_clause {
    dice_clause_kind kind;
    char short_form[64];
    char long_form[112];
} new_clause;

static void add(dice_offer *offer, const char *text) {
    size_t used = strlen(offer->text);
    snprintf(offer->text + used, sizeof offer->text - used, "%s", text);
}

static bool is_short(const dice_parser *parser, const dice_clause *clause) {
    dice_scanner behind = parser->scanner;
    behind.at = clause->span.start;
    return dice_sees_short_clause(&behind);
}

static void add_long_clause(dice_offer *offer, const dice_parser *parser,
                            const dice_clause *clause) {
    add(offer, " ");
    if (!is_short(parser, clause)) {
        add(offer, QUOTE(parser, clause->span));
        return;
    }
    const dice_node *operand = &parser->tree->nodes[clause->operand];
    bool repeats = dice_clause_repeats(clause);
    bool is_separate =
        clause->kind == DICE_EXPLODE && !scanner_has(&parser->scanner, clause->span.start, "!!");
    char number[16];
    snprintf(number, sizeof number, "%d", (int)operand->value);
    add(offer, dice_clause_words(clause->kind));
    add(offer, repeats ? " " : "");
    add(offer, repeats ? dice_test_symbol(clause->test) : "");
    add(offer, " ");
    add(offer, operand->op == DICE_NUMBER
                   ? number
                   : QUOTE(parser, parser->tree->nodes[dice_last_pool(parser)->size].span));
    add(offer, dice_clause_is_unlimited(clause) ? " unlimited times" : "");
    add(offer, is_separate ? " separately" : "");
}

/* The clause goes where it would act: after those that act before it, and before any reader. */
static dice_offer with_clause(const dice_parser *parser, const new_clause *added) {
    const dice_pool *pool = dice_last_pool(parser);
    const dice_clause *clauses = dice_pool_clauses(parser->tree, pool);
    dice_clause_kind last_before = added->kind > DICE_MAXIMUM ? DICE_DROP_MATCHING : added->kind;
    bool stays_short = added->short_form[0] && pool->source == SOURCE_DICE;
    uint32_t place = 0;
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        dice_clause_kind kind = clauses[i].kind;
        place += kind <= last_before;
        stays_short &= dice_clause_reads(&clauses[i]) ||
                       (is_short(parser, &clauses[i]) &&
                        (kind <= last_before ? dice_short_clause_may_follow(kind, added->kind)
                                             : dice_short_clause_may_follow(added->kind, kind)));
    }
    parlor_span stem = parser->last.span;
    stem.end = pool->clause_count ? clauses->span.start : stem.end;
    dice_offer offer = {""};
    add(&offer, QUOTE(parser, scanner_trim(&parser->scanner, stem)));
    for (uint32_t i = 0; i <= pool->clause_count; i++) {
        if (i == place) {
            add(&offer, stays_short ? "" : " ");
            add(&offer, stays_short ? added->short_form : added->long_form);
        }
        if (i < pool->clause_count && stays_short && !dice_clause_reads(&clauses[i])) {
            add(&offer, QUOTE(parser, clauses[i].span));
        } else if (i < pool->clause_count) {
            add_long_clause(&offer, parser, &clauses[i]);
        }
    }
    return offer;
}

dice_offer dice_with_clause(const dice_parser *parser, dice_clause_kind kind, const char *number) {
    static const char *const letters[] = {
        [DICE_MINIMUM] = "min",     [DICE_MAXIMUM] = "max",    [DICE_DROP_LOWEST] = "dl",
        [DICE_DROP_HIGHEST] = "dh", [DICE_KEEP_LOWEST] = "kl", [DICE_KEEP_HIGHEST] = "kh"};
    new_clause added = {kind};
    snprintf(added.short_form, sizeof added.short_form, "%s%s", letters[kind], number);
    snprintf(added.long_form, sizeof added.long_form, "%s %s", dice_clause_words(kind), number);
    return with_clause(parser, &added);
}

bool dice_can_take(const dice_parser *parser, dice_clause_kind kind) {
    const dice_pool *pool = dice_last_pool(parser);
    bool can = pool->source == SOURCE_DICE;
    for (uint32_t i = 0; i < pool->clause_count; i++) {
        can &= kind == DICE_REROLL || dice_pool_clauses(parser->tree, pool)[i].kind != kind;
    }
    return can;
}

dice_offer dice_with_repeat(const dice_parser *parser, const char *letters, foreign_test test) {
    bool explodes = *letters == '!';
    new_clause added = {explodes ? DICE_EXPLODE : DICE_REROLL};
    long long number = test.number + (test.test == DICE_GREATER) - (test.test == DICE_LESS);
    if (test.number >= 0 && number >= 0 && test.test != DICE_UNEQUAL) {
        bool is_below = test.test == DICE_LESS || test.test == DICE_AT_MOST;
        snprintf(added.short_form, sizeof added.short_form, "%s%s%lld", letters,
                 test.test == DICE_EQUAL ? ""
                 : is_below              ? "<="
                                         : ">=",
                 number);
    }
    snprintf(added.long_form, sizeof added.long_form, "%s %s %s%s%s", dice_clause_words(added.kind),
             dice_test_symbol(test.test), test.target.text,
             strcmp(letters, "ro") == 0 ? "" : " unlimited times", explodes ? " separately" : "");
    return with_clause(parser, &added);
}

dice_offer dice_with_explosion(const dice_parser *parser, foreign_test test, bool has_test) {
    const dice_pool *pool = dice_last_pool(parser);
    const dice_node *size = dice_pool_size(parser->tree, pool);
    if (!dice_can_take(parser, DICE_EXPLODE) ||
        (!has_test && size->op != DICE_NUMBER && size->op != DICE_INPUT && size->op != DICE_READ)) {
        return (dice_offer){""};
    }
    if (has_test) {
        return dice_with_repeat(parser, "!", test);
    }
    new_clause added = {DICE_EXPLODE, "!"};
    dice_quote highest = scanner_quote(&parser->scanner, size->span);
    if (size->op == DICE_NUMBER) {
        snprintf(highest.text, sizeof highest.text, "%d",
                 (int)dice_pool_die(parser->tree, pool, size->value).highest);
    }
    snprintf(added.long_form, sizeof added.long_form, "explode >= %s unlimited times separately",
             highest.text);
    return with_clause(parser, &added);
}

dice_offer dice_with_keep(const dice_parser *parser, foreign_test test) {
    new_clause added = {DICE_KEEP_VALUES};
    snprintf(added.long_form, sizeof added.long_form, "keep %s %s", dice_test_symbol(test.test),
             test.target.text);
    return with_clause(parser, &added);
}
