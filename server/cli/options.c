#include "options.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "command.h"
#include "common/array.h"
#include "common/buffer.h"
#include "common/spelling.h"
#include "common/utf8.h"

enum { NAME_SIZE = 48, MOST_OPTIONS = 96 };

option option_for_limit(limit *limit) {
    return (option){limit->name, "N", limit->help, .number = limit};
}

option option_for_store(const char **location) {
    static const char *const others[] = {"--db", "--database", "--data", NULL};
    *location = "parlor.db";
    return (option){"store", "WHERE", "a SQLite file, or a postgres:// URL", .text = location,
                    .mistaken_for = others};
}

static void spell_flag(const option *option, char flag[NAME_SIZE]) {
    snprintf(flag, NAME_SIZE, "--%s", option->name);
    for (char *at = flag; (at = strchr(at, '_'));) {
        *at = '-';
    }
}

static void spell_variable(const option *option, char variable[NAME_SIZE]) {
    snprintf(variable, NAME_SIZE, "PARLOR_%s", option->name);
    for (char *at = variable; *at; at++) {
        *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
    }
}

static void print_help(const command *command, const option *options) {
    printf("Usage: parlor %s %s\n\n%s.\n", command->name, command->arguments, command->summary);
    for (const option *each = options; each->name; each++) {
        char flag[NAME_SIZE];
        spell_flag(each, flag);
        printf("%s  %s %-*s %s", each == options ? "\n" : "", flag, 24 - (int)strlen(flag),
               each->on ? "" : each->value_name, each->help);
        if (each->number) {
            printf(" (%" PRId64 ")", each->number->value);
        } else if (each->text && *each->text) {
            printf(" (%s)", *each->text);
        }
        putchar('\n');
    }
    if (options->name) {
        char variable[NAME_SIZE];
        spell_variable(options, variable);
        printf("\nEach flag is also a variable, such as %s.\n", variable);
    }
}

/* Reads "1000", "1e9" or "64MiB". NAN for anything else. */
static double read_number(const char *text, size_t length) {
    static const char *const units[] = {"", "KiB", "MiB", "GiB", "TiB"};
    char *end;
    double number = strtod(text, &end);
    const char *unit = end + strspn(end, " ");
    for (size_t i = 0; end > text && unit <= text + length && i < COUNT_OF(units); i++) {
        if (spelling_matches(unit, (size_t)(text + length - unit), units[i])) {
            return ldexp(number, 10 * (int)i);
        }
    }
    return NAN;
}

static void set_number(limit *limit, const char *source, const char *text, size_t length) {
    double number = read_number(text, length);
    if (number != trunc(number) || number < (double)limit->least || number > (double)limit->most) {
        exit(complain(EXIT_USAGE,
                      "%s must be a whole number from %" PRId64 " to %" PRId64 ", not \"%.*s\".",
                      source, limit->least, limit->most, (int)length, text));
    }
    limit->value = number < (double)limit->most ? (int64_t)number : limit->most;
    limit->is_given = true;
}

static void set_switch(bool *on, const char *source, const char *text, size_t length) {
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (spelling_matches(text, length, words[i])) {
            *on = i % 2;
            return;
        }
    }
    exit(
        complain(EXIT_USAGE, "%s must be true or false, not \"%.*s\".", source, (int)length, text));
}

/* Sets an option from the flag or variable named `source`. Text is kept in `kept`. */
static void set(const option *option, const char *source, const char *text, buffer *kept) {
    size_t length = utf8_trim(&text);
    if (length == 0) {
        exit(complain(EXIT_USAGE, "%s needs a value.", source));
    }
    if (option->number) {
        set_number(option->number, source, text, length);
    } else if (option->on) {
        set_switch(option->on, source, text, length);
    } else {
        kept->length = option->is_list ? kept->length : 0;
        buffer_printf(kept, "%s%.*s", kept->length ? "," : "", (int)length, text);
        *option->text = must_have(kept->text);
    }
}

static const option *find(const command *command, const option *options, const char *word) {
    char flags[MOST_OPTIONS][NAME_SIZE];
    spelling search = {.typed = word, .length = strcspn(word, "=")};
    for (size_t i = 0; options[i].name; i++) {
        spell_flag(&options[i], flags[i]);
        spelling_offer(&search, flags[i]);
        if (search.distance == 0) {
            return &options[i];
        }
        for (const char *const *other = options[i].mistaken_for; other && *other; other++) {
            if (spelling_matches(word, search.length, *other)) {
                exit(complain(EXIT_USAGE, "`parlor %s` has no flag %s. Give %s %s.", command->name,
                              *other, flags[i], options[i].value_name));
            }
        }
    }
    spelling_offer(&search, "--help");
    bool is_close = spelling_is_close(&search);
    exit(complain(EXIT_USAGE, "`parlor %s` has no flag %.*s. %s %s.", command->name,
                  (int)search.length, word, is_close ? "The nearest is" : "Its flags are listed by",
                  is_close ? search.nearest : "--help"));
}

/* A misspelt variable would leave a default in force that may delete, or name another store. Others
 * with our prefix are left alone, since Kubernetes and Docker make some of a service's name. */
static void check_variables(const option *options) {
    enum { MOST_SLIPS = 2 };
    char variables[MOST_OPTIONS][NAME_SIZE];
    bool uses_store = false;
    for (size_t i = 0; options[i].name; i++) {
        spell_variable(&options[i], variables[i]);
        uses_store |= strcmp(options[i].name, "store") == 0;
    }
    for (char **each = environ; uses_store && *each; each++) {
        spelling search = {.typed = *each, .length = strcspn(*each, "=")};
        for (size_t i = 0; options[i].name; i++) {
            spelling_offer_if_close(&search, variables[i]);
        }
        if (search.nearest && search.distance <= MOST_SLIPS &&
            (search.distance || strncmp(*each, search.nearest, search.length) != 0)) {
            exit(complain(EXIT_USAGE, "There is no variable %.*s. Set %s instead, or unset it.",
                          (int)search.length, *each, search.nearest));
        }
    }
}

/* A URL may hold a password, and any user can see a process's arguments. */
static void hide_from_ps(char *word) {
    char *url = strstr(word, "://");
    if (url) {
        memset(url + strlen("://"), '*', strlen(url) - strlen("://"));
    }
}

static bool asks_for_help(char **words) {
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0) {
            return true;
        }
    }
    return false;
}

void options_read(const command *command, const option *options, char **words,
                  size_t argument_count) {
    static buffer kept[MOST_OPTIONS];
    bool given[MOST_OPTIONS] = {0};
    if (asks_for_help(words)) {
        print_help(command, options);
        exit(EXIT_SUCCESS);
    }
    check_variables(options);
    char source[NAME_SIZE];
    size_t arguments = 0;
    bool flags_ended = false;
    for (char **word = words; *word; word++) {
        if (flags_ended || strncmp(*word, "--", 2) != 0) {
            words[arguments++] = *word;
        } else if (strcmp(*word, "--") == 0) {
            flags_ended = true;
        } else {
            const option *found = find(command, options, *word);
            const char *equals = strchr(*word, '=');
            const char *value = equals ? equals + 1 : found->on ? "true" : word[1] ? *++word : "";
            spell_flag(found, source);
            set(found, source, value, &kept[found - options]);
            hide_from_ps(*word);
            given[found - options] = true;
        }
    }
    for (size_t i = 0; options[i].name; i++) {
        spell_variable(&options[i], source);
        const char *value = getenv(source);
        if (!given[i] && value && *utf8_skip_space(value)) {
            set(&options[i], source, value, &kept[i]);
        }
    }
    if (arguments != argument_count) {
        exit(complain(EXIT_USAGE, "Usage: parlor %s %s", command->name, command->arguments));
    }
}
