#include "program/syntax/advice.h"

#include <stdio.h>

#include "common/array.h"
#include "common/spelling.h"
#include "common/utf8.h"
#include "grammar.tab.h"
#include "shared/habits.h"

_Static_assert(LEX_PREFIX < sizeof(expectation), "an expectation has room for every token");

#define COMMENTS "A comment stands between backslashes: \\ like this \\."
#define KEEPING "Keep dice with a call, such as `[highest 3 of 4d6]` or `[lowest 1 of 2d20]`."
#define EXPLODING "Explode a die with a call, such as `[explode d6]` or `3d[explode d6]`."
#define LOOPS "A loop is written `loop N over {1..5} { output Nd6 }`."
#define FUNCTIONS "A function is written `function: double N:n { result: 2 * N }`."
#define SMALL_D "Dice are written with a small `d`, as in `2d6`."
#define NAMING "An output is named so: `output 2d6 named \"sword\"`."
#define SETTINGS "A setting is written `set \"explode depth\" to 5`. A name is set with `X: 5`."

/* What people bring from other languages, and from other ways of writing dice. */
static const dice_habit habits[] = {
    {{"%", "mod"}, "There is no remainder; write `A - A / B * B`. Percentile dice are `d100`."},
    {{"."}, "Numbers are whole, so write `X * 3 / 2` for 1.5 times X. A range is `{1..6}`."},
    {{";"}, "Statements need nothing between them, so leave it out."},
    {{"'", "‘", "’"}, "A text stands between double quotation marks."},
    {{"`"},
     "Leave out the backticks round a program. A text stands between double quotation marks."},
    {{".."}, "A range stands in braces, as in `{1..5}`."},
    {{"gt", "lt", "amp", "quot"},
     "A web page has changed the signs. Write `>` for `&gt;`, `<` for `&lt;`, `&` for `&amp;` and "
     "`\"` for `&quot;`."},
    {{"http", "https"}, "A link is not followed. Open it, and paste the program itself."},
    {{"max", "min"}, "Write `[highest of A and B]` or `[lowest of A and B]`."},
    {{"x", "times"}, "Multiply with `*`. A name is in capitals, as in `X: 5`."},
    {{"and"}, "Write `&` for \"and\" in a condition, or `+` to add."},
    {{"or"}, "Write `|` for \"or\"."},
    {{"not"}, "Write `!` for \"not\"."},
    {{"k", "kh", "kl", "dl", "dh", "keep", "drop"}, KEEPING},
    {{"highest", "lowest", "middle", "h", "l", "advantage", "disadvantage"}, KEEPING},
    {{"explode", "exploding", "e"}, EXPLODING},
    {{"count"}, "A call stands in square brackets, as in `[count {5, 6} in 4d6]`."},
    {{"df"}, "Fudge dice are written `4d{-1..1}`."},
    {{"for", "while", "in", "from"}, LOOPS},
    {{"elif", "elseif", "elsif"}, "Write `else if`."},
    {{"then"}, "A branch stands in braces: `if X > 3 { output X }`."},
    {{"return"}, "A function gives its value with `result: X`."},
    {{"print", "roll"}, "Write `output 2d6` to see the odds of a roll."},
    {{"name", "as", "called", "label"}, NAMING},
    {{"legacy"}, "AnyDice's older notation is not read here. " KEEPING},
};

static const char *habit_at(const lexer *text, place where) {
    return dice_habit_advice(habits, COUNT_OF(habits), text->text + where.start,
                             where.end - where.start);
}

void advise_on_lexeme(writer *out) {
    const char *text = out->lexer.text;
    place where = out->lexer.recent[0].where;
    const char *at = text + where.start;
    uint32_t point = utf8_next(&at);
    const char *habit = habit_at(&out->lexer, where);
    if (point == '\\') {
        refuse_text(out, where, "This comment never ends. " COMMENTS);
    } else if (point == '"' || point == U'“' || point == U'”') {
        refuse_text(out, where, "This text never ends. Close it with `\"`.");
    } else if (point >= '0' && point <= '9') {
        refuse_text(out, where, "This number is too large. The largest is %lld.",
                    (long long)INT64_MAX);
    } else if (utf8_is_control(point)) {
        refuse_text(out, where, "There is an invisible character here, U+%04X. Delete it.",
                    (unsigned)point);
    } else {
        refuse_text(out, where, "`%.*s` has no meaning in a program. %s", QUOTED(text, where),
                    habit ? habit : "Names and words have only the letters A to Z. " COMMENTS);
    }
}

/* The innermost bracket that is open before a place; its kind is 0 if there is none. */
static lexeme open_bracket(const char *text, place before) {
    size_t depth = 0;
    lexeme found = {0};
    for (int pass = 0; pass < 2; pass++) { /* first its depth, then the last to open at that */
        lexer again = {text};
        size_t open = 0;
        for (lexeme next; (next = lexer_next(&again)).where.start < before.start;) {
            bool opens = next.kind == '(' || next.kind == '[' || next.kind == '{';
            open += opens;
            open -= next.kind == ')' || next.kind == ']' || next.kind == '}';
            found = pass == 1 && opens && open == depth ? next : found;
        }
        depth = open;
    }
    return found;
}

static bool touch(lexeme first, lexeme second) {
    return first.where.end == second.where.start;
}

/* A keyword that is misspelt, or has a capital; NULL if the word here is none. */
static const char *keyword_meant(const lexer *text, place *where) {
    static const char *const keywords[] = {"output", "named", "function", "result", "loop",
                                           "over",   "else",  "set",      "if"};
    spelling search = {text->text + where->start, where->end - where->start};
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        spelling_offer(&search, keywords[i]);
    }
    bool is_slip = search.distance == 0 || (search.length > 3 && spelling_is_close(&search));
    return is_slip && !lexer_spells(text, *where, search.nearest) ? search.nearest : NULL;
}

/* A name that no colon follows is most often not meant as a name. */
static bool advise_on_name(writer *out) {
    const lexer *text = &out->lexer;
    lexeme here = text->recent[0];
    lexeme name = text->recent[1];
    place word = name.where;
    word.end = touch(name, here) && here.kind >= LEX_WORD ? here.where.end : word.end;
    const char *keyword = keyword_meant(text, &word);
    if (keyword) {
        return refuse_text(out, word, "Write `%s`, in lower case.", keyword);
    }
    if (here.kind == LEX_NUMBER && lexer_spells(text, word, "D")) {
        return refuse_text(out, word, SMALL_D);
    }
    if (here.kind == '=') {
        return refuse_text(out, here.where, "A name is set with a colon, as in `%.*s: 5`.",
                           QUOTED(text->text, word));
    }
    if (word.end > name.where.end || (touch(name, here) && here.kind == LEX_NUMBER)) {
        return refuse_text(out, ((place){word.start, here.where.end}),
                           "A name has only capitals and `_`, as in `HIT_DICE`. " COMMENTS);
    }
    return refuse_text(out, word,
                       "`%.*s` starts a statement here. Write `%.*s: 5` to set it, or put `output` "
                       "or an operator before it.",
                       QUOTED(text->text, word), QUOTED(text->text, word));
}

static const char *advice_on_signs(const lexer *text) {
    lexeme here = text->recent[0];
    lexeme before = text->recent[1];
    if (before.kind == '=' && (here.kind == '<' || here.kind == '>')) {
        return "Write `<=` or `>=`, with the `=` last.";
    }
    if (here.kind == LEX_NUMBER && lexer_spells(text, before.where, "D")) {
        return SMALL_D;
    }
    if (before.kind == '<' && here.kind == '>') {
        return "Write `!=` for \"is not\".";
    }
    if (touch(before, here) && before.kind == here.kind && here.kind < LEX_NUMBER &&
        here.kind != 0 && strchr("=&|,", here.kind)) {
        return "Write the sign only once.";
    }
    if (before.kind == '*' && here.kind == '*') {
        return "A power is written `2 ^ 3`.";
    }
    if (here.kind == '/' || here.kind == '#' || (before.kind == '/' && here.kind == '*')) {
        return COMMENTS;
    }
    if (here.kind == '!') {
        return EXPLODING;
    }
    return here.kind == LEX_STRING ? NAMING : NULL;
}

/* The form of the statement that has just begun. */
static const char *advice_on_statement(const lexer *text, const expectation *expected) {
    for (size_t i = 1; i < COUNT_OF(text->recent); i++) {
        int kind = text->recent[i].kind;
        if (kind == LEX_LOOP) {
            return LOOPS;
        }
        if (kind == LEX_SET || (i == 1 && kind == LEX_TO)) {
            return SETTINGS;
        }
        if (i == 1 && kind == LEX_NAMED) {
            return NAMING;
        }
        if (i == 1 && kind == LEX_RESULT) {
            return "Write `result:`, with a colon.";
        }
    }
    if (text->recent[1].kind == LEX_OUTPUT && text->recent[0].kind == ':') {
        return "Write `output` without a colon.";
    }
    return text->recent[1].kind == LEX_FUNCTION || expected->allows['?'] ||
                   (expected->allows[LEX_WORD] && !expected->allows[']'])
               ? FUNCTIONS
               : NULL;
}

static const char *advice_on_expected(const lexer *text, const expectation *expected) {
    const bool *allows = expected->allows;
    int here = text->recent[0].kind;
    if (allows[']']) {
        return "A call has only words and values, parted by spaces, and ends with `]`.";
    }
    if (allows[LEX_NUMBER]) {
        return here == LEX_WORD ? "A name is in capitals, and a call stands in square brackets."
                                : "A value belongs here, such as `3`, `2d6`, `X` or `{1, 2}`.";
    }
    if (allows[')']) {
        return "Write an operator or `)`. A sequence stands in braces, as in `{1, 2}`.";
    }
    if (allows[',']) {
        return "Part a sequence with commas, and end it with `}`.";
    }
    if (allows['{']) {
        return "A block belongs here, in braces: `if X > 3 { output X }`.";
    }
    if (!allows[LEX_OUTPUT]) {
        return "`result` ends its block, so `}` belongs here.";
    }
    if (here == ')' || here == ']' || here == '}') {
        return "It closes nothing, so delete it.";
    }
    if (here == ',' || here == ':') {
        return "Each statement starts afresh, as in `X: d6 output X output 2dX`.";
    }
    if (here == LEX_ELSE || here == LEX_NAMED) {
        return here == LEX_ELSE ? "`else` follows the block of an `if`." : NAMING;
    }
    if (here == LEX_WORD) {
        return "A name is in capitals, and a call stands in square brackets. " COMMENTS;
    }
    return allows['}'] ? "A value does not stand alone. Put `result:` or `output` before it."
                       : "A value does not stand alone. Put `output` or an operator before it.";
}

static bool advise_on_end(writer *out, const expectation *expected) {
    const lexer *text = &out->lexer;
    lexeme open = open_bracket(text->text, text->recent[0].where);
    if (open.kind) {
        return refuse_text(out, open.where, "This `%c` is never closed. Add its `%c`.", open.kind,
                           open.kind == '(' ? ')' : open.kind + 2);
    }
    const char *advice = advice_on_statement(text, expected);
    return refuse_text(out, text->recent[1].where, "The program ends too soon, after `%.*s`. %s",
                       QUOTED(text->text, text->recent[1].where),
                       advice ? advice : advice_on_expected(text, expected));
}

bool advise_on_syntax(writer *out, const expectation *expected) {
    const lexer *text = &out->lexer;
    lexeme here = text->recent[0];
    if (text->recent[1].kind == LEX_NAME && expected->allows[':'] && !expected->allows[LEX_D]) {
        return advise_on_name(out);
    }
    if (here.kind == LEX_END) {
        return advise_on_end(out, expected);
    }
    bool starts_statement = here.kind == LEX_OUTPUT || here.kind == LEX_FUNCTION;
    bool lacks_bracket = expected->allows[')'] || expected->allows[','];
    if (starts_statement && lacks_bracket) {
        return advise_on_end(out, expected);
    }
    if (here.kind == LEX_RESULT && !check_inside_function(out, here.where)) {
        return false;
    }
    const char *advice = habit_at(text, here.where);
    const char *keyword =
        here.kind == LEX_WORD && !advice ? keyword_meant(text, &here.where) : NULL;
    if (keyword) {
        return refuse_text(out, here.where, "`%.*s` is no word of the language. Did you mean `%s`?",
                           QUOTED(text->text, here.where), keyword);
    }
    advice = advice ? advice : advice_on_statement(text, expected);
    advice = advice ? advice : advice_on_signs(text);
    return refuse_text(out, here.where, "`%.*s` cannot stand here. %s",
                       QUOTED(text->text, here.where),
                       advice ? advice : advice_on_expected(text, expected));
}
