/* The grammar of a program. Its actions write the code as they go, so no tree is built. */

%code requires {
#include "program/syntax/writer.h"
}

%code {
#include "program/syntax/advice.h"

#define YYMAXDEPTH 2000
#define YYLLOC_DEFAULT(whole, parts, count)                                                        \
    ((whole) = (place){(count) ? YYRHSLOC(parts, 1).start : YYRHSLOC(parts, 0).end,                \
                       YYRHSLOC(parts, count).end})
#define CHECK(done) if (!(done)) YYABORT

static int program_yylex(PROGRAM_YYSTYPE *value, place *where, writer *out);
static void program_yyerror(const place *where, writer *out, const char *message);
}

%require "3.8"
%expect 0
%define api.pure full
%define api.prefix {program_yy}
%define api.token.prefix {LEX_}
%define api.value.type {int64_t}
%define api.location.type {place}
%define parse.error custom
%define parse.lac full
%locations
%param {writer *out}

/* A keyword is a plain WORD inside a call and in the name of a function. `d` never is. */
%token END 0
%token UNKNOWN NUMBER NAME WORD STRING D RANGE UNEQUAL AT_MOST AT_LEAST
%token OUTPUT NAMED SET TO FUNCTION RESULT IF ELSE LOOP OVER

/* From the loosest to the tightest. An argument is as long as it can be: [f A -1] has one. */
%precedence ARGUMENT
%left '&' '|'
%left '=' UNEQUAL '<' AT_MOST '>' AT_LEAST
%left '+' '-'
%left '*' '/'
%left '^'
%left '@'
%left D
%precedence PREFIX

%%

program
    : statements                        { write_code(out, OP_STOP, 0, 0, @$); }
    ;

statements
    : %empty
    | statements statement
    ;

statement
    : NAME ':' value                    { write_code(out, OP_STORE, name_index(out, @1), 0, @1); }
    | branches                          { write_end_of_branches(out, $1); }
    | branches otherwise block          { write_end_of_branches(out, $2); }
    | LOOP NAME OVER value              { $$ = write_code(out, OP_LOOP, 0, 0, @4); }
      block                             { write_next(out, $5, @2); }
    | output value                      { write_code(out, OP_OUTPUT, false, 0, @2); }
    | output value NAMED STRING         { write_named_output(out, @2, @4); }
    | set STRING TO value               { CHECK(write_setting(out, @2, @4, false)); }
    | set STRING TO STRING              { CHECK(write_setting(out, @2, @4, true)); }
    | function ':' signature            { $$ = write_definition(out, @1); }
      block                             { write_end_of_definition(out, $4, @5); }
    ;

output:   OUTPUT                        { CHECK(check_outside_function(out, @1)); };
set:      SET                           { CHECK(check_outside_function(out, @1)); };
function: FUNCTION                      { CHECK(check_outside_function(out, @1)); };
result:   RESULT                        { CHECK(check_inside_function(out, @1)); };

block
    : '{' statements '}'
    | '{' statements result ':' value '}'
                                        { write_code(out, OP_RESULT, 0, 0, @5); }
    ;

/* The value of each of these is the last of a chain of jumps that are still to be aimed. */
branches
    : condition block                   { $$ = $1; }
    | branches otherwise condition block
                                        { $$ = chain_jumps(out, $3, $2); }
    ;
condition: IF value                     { $$ = write_code(out, OP_JUMP_UNLESS, 0, -1, @2); };
otherwise: ELSE                         { $$ = write_else(out, $0, @1); };

signature
    : %empty
    | signature WORD                    { add_word(out, @2); }
    | signature D                       { add_word(out, @2); }
    | signature NAME                    { CHECK(add_parameter(out, @2, NULL)); }
    | signature NAME ':' type           { CHECK(add_parameter(out, @2, &@4)); }
    ;

type: WORD | D | '?';

value
    : NUMBER                            { write_code(out, OP_NUMBER, 0, $1, @$); }
    | NAME                              { write_code(out, OP_LOAD, name_index(out, @1), 0, @$); }
    | '(' value ')'
    | sequence '}'
    | sequence parts '}'                { write_end_of_sequence(out, $1, @$); }
    | sequence parts ',' '}'            { write_end_of_sequence(out, $1, @$); }
    | '['                               { $$ = (int64_t)out->words.length; }
      call ']'                          { write_call(out, $2, $3, @$); }
    | '+' value %prec PREFIX
    | '-' value %prec PREFIX            { write_code(out, OP_NEGATE, 0, 0, @$); }
    | '!' value %prec PREFIX            { write_code(out, OP_NOT, 0, 0, @$); }
    | '#' value %prec PREFIX            { write_code(out, OP_LENGTH, 0, 0, @$); }
    | D value %prec PREFIX              { write_code(out, OP_DIE, 0, 0, @$); }
    | value D value                     { write_code(out, OP_DICE, 0, 0, @$); }
    | value '@' value                   { write_code(out, OP_AT, 0, 0, @$); }
    | value '^' value                   { write_operation(out, OPERATION_POWER, @$); }
    | value '*' value                   { write_operation(out, OPERATION_MULTIPLY, @$); }
    | value '/' value                   { write_operation(out, OPERATION_DIVIDE, @$); }
    | value '+' value                   { write_operation(out, OPERATION_ADD, @$); }
    | value '-' value                   { write_operation(out, OPERATION_SUBTRACT, @$); }
    | value '=' value                   { write_operation(out, OPERATION_EQUAL, @$); }
    | value UNEQUAL value               { write_operation(out, OPERATION_UNEQUAL, @$); }
    | value '<' value                   { write_operation(out, OPERATION_LESS, @$); }
    | value AT_MOST value               { write_operation(out, OPERATION_AT_MOST, @$); }
    | value '>' value                   { write_operation(out, OPERATION_GREATER, @$); }
    | value AT_LEAST value              { write_operation(out, OPERATION_AT_LEAST, @$); }
    | value '&' value                   { write_operation(out, OPERATION_AND, @$); }
    | value '|' value                   { write_operation(out, OPERATION_OR, @$); }
    ;

sequence: '{'                           { $$ = write_code(out, OP_SEQUENCE, 0, 0, @1); };

parts
    : part                              { write_code(out, OP_APPEND, $1, 0, @1); }
    | parts ',' part                    { write_code(out, OP_APPEND, $3, 0, @3); }
    ;

part
    : value                             { $$ = 0; }
    | value RANGE value                 { $$ = PART_HAS_END; }
    | value ':' value                   { $$ = PART_HAS_REPEATS; }
    | value RANGE value ':' value       { $$ = PART_HAS_END | PART_HAS_REPEATS; }
    ;

/* Its value is the number of arguments. */
call
    : %empty                            { $$ = 0; }
    | call WORD                         { $$ = $1; add_word(out, @2); }
    | call value %prec ARGUMENT         { $$ = $1 + 1; add_argument(out); }
    ;

%%

static int program_yylex(PROGRAM_YYSTYPE *value, place *where, writer *out) {
    lexeme next = lexer_next(&out->lexer);
    *value = next.number;
    *where = next.where;
    if (next.kind == LEX_UNKNOWN) {
        advise_on_lexeme(out);
        return LEX_PROGRAM_YYerror;
    }
    return next.kind;
}

/* Bison calls this only when its stack is full. */
static void program_yyerror(const place *where, writer *out, const char *message) {
    (void)message;
    refuse_text(out, *where, "This is nested too deep. Give some of its parts names of their own.");
}

static int yyreport_syntax_error(const yypcontext_t *context, writer *out) {
    yysymbol_kind_t kinds[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    expectation expected = {0};
    for (int token = 1; token <= YYMAXUTOK; token++) {
        for (int i = 0; i < count; i++) {
            expected.allows[token] |= YYTRANSLATE(token) == kinds[i];
        }
    }
    advise_on_syntax(out, &expected);
    return 0;
}
