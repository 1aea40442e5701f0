#include "parser/lookahead.h"

#include <string.h>

#include "common/array.h"

bool dice_take_op(dice_scanner *scanner, const dice_spelled_op *spellings, size_t count,
                  dice_op *op) {
    for (size_t i = 0; i < count; i++) {
        if (scanner_take(scanner, spellings[i].symbol)) {
            *op = spellings[i].op;
            return true;
        }
    }
    return false;
}

bool dice_take_call(dice_scanner *scanner, const char *name) {
    dice_scanner ahead = *scanner;
    if (!scanner_take(&ahead, name) || !scanner_take(&ahead, "(")) {
        return false;
    }
    *scanner = ahead;
    return true;
}

const dice_spelled_op *dice_take_function(dice_scanner *scanner) {
    static const dice_spelled_op functions[] = {
        {"highest", DICE_HIGHEST},
        {"max", DICE_HIGHEST},
        {"lowest", DICE_LOWEST},
        {"min", DICE_LOWEST},
        {"floor", DICE_DIVIDE_FLOOR},
        {"ceil", DICE_DIVIDE_CEIL},
        {"round", DICE_DIVIDE_NEAREST},
        {"trunc", DICE_DIVIDE},
        {"abs", DICE_ABS},
        {"if", DICE_IF},
        {"turns", DICE_TURNS},
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (dice_take_call(scanner, functions[i].symbol)) {
            return &functions[i];
        }
    }
    return NULL;
}

bool dice_take_comparison(dice_scanner *scanner, dice_op *test) {
    static const dice_spelled_op comparisons[] = {
        {"=>", DICE_AT_LEAST}, {"=<", DICE_AT_MOST},
        {"==", DICE_EQUAL},    {"=", DICE_EQUAL},
        {"!=", DICE_UNEQUAL},  {FOLDED_UNEQUAL, DICE_UNEQUAL},
        {"<=", DICE_AT_MOST},  {FOLDED_AT_MOST, DICE_AT_MOST},
        {">=", DICE_AT_LEAST}, {FOLDED_AT_LEAST, DICE_AT_LEAST},
        {"<", DICE_LESS},      {">", DICE_GREATER},
    };
    return dice_take_op(scanner, comparisons, COUNT_OF(comparisons), test);
}

bool dice_take_short_clause(dice_scanner *scanner, dice_clause_kind *kind) {
    static const struct {
        const char *letters;
        dice_clause_kind kind;
    } shorthands[] = {
        {"ro", DICE_REROLL},       {"rr", DICE_REROLL},      {"!!", DICE_EXPLODE},
        {"!", DICE_EXPLODE},       {"min", DICE_MINIMUM},    {"max", DICE_MAXIMUM},
        {"kh", DICE_KEEP_HIGHEST}, {"kl", DICE_KEEP_LOWEST}, {"dh", DICE_DROP_HIGHEST},
        {"dl", DICE_DROP_LOWEST},
    };
    if (scanner_sees(scanner, "!=") || dice_sees_long_clause(scanner)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(shorthands); i++) {
        /* These need digits, so with more letters they begin a word, such as "rounds" or "minutes".
         */
        bool needs_digits =
            shorthands[i].kind <= DICE_MAXIMUM && shorthands[i].kind != DICE_EXPLODE;
        if ((needs_digits ? scanner_take_word : scanner_take)(scanner, shorthands[i].letters)) {
            *kind = shorthands[i].kind;
            return true;
        }
    }
    return false;
}

bool dice_sees_short_clause(const dice_scanner *scanner) {
    dice_scanner ahead = *scanner;
    dice_clause_kind kind;
    return dice_take_short_clause(&ahead, &kind);
}

bool dice_sees_reader(const dice_scanner *scanner) {
    return scanner_sees(scanner, "count") || scanner_sees(scanner, "largest") ||
           scanner_sees(scanner, "longest");
}

bool dice_sees_long_clause(const dice_scanner *scanner) {
    static const char *const words[] = {"reroll", "explode", "minimum", "maximum", "drop", "keep"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (scanner_sees(scanner, words[i])) {
            return true;
        }
    }
    return dice_sees_reader(scanner);
}

bool dice_short_clause_may_follow(dice_clause_kind before, dice_clause_kind kind) {
    return before < kind && before <= DICE_MAXIMUM && kind >= DICE_MINIMUM;
}

bool dice_sees_die(const dice_scanner *scanner) {
    size_t at = scanner_next(scanner);
    if (scanner->folded[at] != 'd') {
        return false;
    }
    char after = scanner->folded[at + 1];
    return !folded_is_letter(after) || after == 'f';
}

bool dice_are_within(const dice_scanner *scanner, parlor_span span) {
    bool found = false;
    for (size_t at = span.start; at < span.end; at++) {
        const char *here = scanner->folded + at;
        bool is_fudge = folded_is_digit(here[-1]) && here[1] == 'f';
        found |= *here == 'd' && !folded_is_letter(here[-1]) &&
                 (folded_is_digit(here[1]) || here[1] == '%' || is_fudge);
    }
    return found;
}

size_t dice_name_end(const dice_scanner *scanner) {
    size_t start = scanner_next(scanner);
    const char *name = scanner->folded + start;
    if (*name == '{') {
        size_t length = strcspn(name, "}");
        return name[length] ? start + length + 1 : 0;
    }
    if (*name != '@' || name[1] == '.') {
        return 0;
    }
    size_t length = strspn(name + 1, "abcdefghijklmnopqrstuvwxyz0123456789_.");
    while (name[length] == '.') {
        length--;
    }
    return length > 0 ? start + length + 1 : 0;
}

bool dice_sees_name(const dice_scanner *scanner) {
    return scanner_sees(scanner, "{") || dice_name_end(scanner) > 0;
}

bool dice_sees_decimal(const dice_scanner *scanner) {
    const char *point = scanner->folded + scanner_skip_digits(scanner, scanner_next(scanner));
    return *point == '.' && folded_is_digit(point[1]);
}

bool dice_sees_atom(const dice_scanner *scanner) {
    char next = scanner_peek(scanner);
    return folded_is_digit(next) || next == '(' || dice_sees_name(scanner);
}
