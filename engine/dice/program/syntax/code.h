/* A program as it is run: instructions for a machine with a stack of values. */
#pragma once

#include <parlor/dice_program.h>

#include "program/odds/numbers.h"

/* "Takes" is from the stack, the last that is named being on top. */
typedef enum opcode {
    /* Below this, an opcode is an `operation`, which takes two values and pushes one. */
    OP_WITH_NUMBER = OPERATION_LOWEST + 1, /* plus an operation, whose right side is `number` */
    OP_NUMBER = 2 * OP_WITH_NUMBER,        /* pushes `number` */
    OP_LOAD,                               /* pushes the value of name `index` */
    OP_STORE,                              /* takes a value for it */
    OP_NEGATE,
    OP_NOT,
    OP_LENGTH,
    OP_DIE,  /* `d` before a value */
    OP_DICE, /* `d` between two */
    OP_AT,

    OP_SEQUENCE,    /* pushes an empty one, or what constant `index` has kept and skips `number` */
    OP_APPEND,      /* takes a part of it, which has what the `part` flags in `index` say */
    OP_KEEP,        /* keeps the finished sequence as constant `index` */
    OP_JUMP,        /* to instruction `index` */
    OP_JUMP_UNLESS, /* takes a condition */
    OP_LOOP,        /* takes a sequence, and jumps to its OP_NEXT at `index` */
    OP_NEXT,        /* if there is a next number, stores it in name `number` and jumps back */

    OP_DEFINE,    /* makes definition `number` that of its signature, and jumps past its body */
    OP_CALL,      /* takes `number` arguments for signature `index`, and pushes the result */
    OP_RESULT,    /* takes it, and ends one roll of the call */
    OP_NO_RESULT, /* the same, with the empty die */

    OP_NAME_TEXT,  /* adds its own place in the text to the next output's name */
    OP_NAME_VALUE, /* takes a value to add */
    OP_OUTPUT,     /* takes a value; `index` is whether it has a name */
    OP_SET,        /* takes a number for `setting` `index` */
    OP_STOP,
} opcode;

enum part { PART_HAS_END = 1, PART_HAS_REPEATS = 2 };

typedef enum setting { SET_LOWEST_FIRST, SET_EXPLODE_DEPTH, SET_FUNCTION_DEPTH } setting;

typedef struct instruction {
    opcode op;
    uint32_t index;
    int64_t number;
} instruction;

/* A stretch of the text, in bytes. */
typedef struct place {
    uint32_t start;
    uint32_t end;
} place;

/* How an argument is taken. Each is the letter that a program writes after the colon. */
enum { TAKES_NUMBER = 'n', TAKES_SEQUENCE = 's', TAKES_DICE = 'd', TAKES_ANY = '?' };

typedef struct definition {
    uint32_t signature;
    uint32_t start;           /* of its body in the code */
    uint32_t first_parameter; /* in the program's lists of them */
} definition;

struct parlor_program {
    char *text;
    instruction *code;
    place *places; /* of each instruction */
    uint32_t length;

    char **names;
    uint32_t name_count;
    char **signatures; /* the words of a call, with "?" for each argument: "highest ? of ?" */
    uint32_t signature_count;
    definition *definitions;
    uint32_t definition_count;
    uint32_t *parameter_names;
    char *parameter_types;
    uint32_t parameter_count;
    uint32_t constant_count; /* they are numbered from 1 */
};

parlor_span program_span(const parlor_program *program, place where);
