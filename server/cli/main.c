#include <parlor/random.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "command.h"
#include "common/array.h"
#include "common/spelling.h"

static const command *const commands[] = {
    &serve_command,  &dice_command,   &verify_command,  &strategy_command, &score_command,
    &player_command, &backup_command, &restore_command, &purge_command,    &openapi_command,
};

static void print_help(FILE *out) {
    fputs("Usage: parlor COMMAND [ARGUMENT...]\n\n"
          "A game server for Karensansui, card guessing and dice odds.\n\n",
          out);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(out, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
    }
    fputs("\n`parlor COMMAND --help` tells more, and `parlor --version` gives the version.\n", out);
}

static int run(char **words) {
    const char *name = words[0];
    if (!name) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0 || strcmp(name, "help") == 0) {
        print_help(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(name, "--version") == 0) {
        printf("parlor %s (engine %s)\n", PARLOR_VERSION, parlor_engine_version());
        return EXIT_SUCCESS;
    }
    spelling search = {.typed = name, .length = strlen(name)};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i]->name) == 0) {
            return commands[i]->run(words + 1);
        }
        spelling_offer(&search, commands[i]->name);
    }
    if (!spelling_is_close(&search)) {
        return complain(EXIT_USAGE, "There is no command \"%s\"; see parlor --help.", name);
    }
    return complain(EXIT_USAGE,
                    "There is no command \"%s\". The nearest is `%s`; see parlor --help.", name,
                    search.nearest);
}

int main(int argc, char **argv) {
    if (argc < 1 || sodium_init() < 0) {
        return complain(EXIT_FAILURE, "libsodium could not start.");
    }
    json_setup();
    int status = run(argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return complain(EXIT_FAILURE, "The output could not be written in full.");
    }
    return status;
}
