/* The way in to the reader. A text is a canonical rule if it can be, and otherwise English:
 *
 *     scanner.c    words, and by lexicon.c tokens
 *     english.y    every parse of the tokens
 *     phrases/     what nouns and predicates say, in one reading of a parse
 *     meaning/     what clauses say; every reading, merged by the solver
 *     logic/       how a rule can say that
 *     mending.c    what was probably meant, if there is no parse
 *     refusal.c    why there is not exactly one */
#include <stdlib.h>

#include "base/fail.h"
#include "garden/reader/canonical.h"
#include "garden/reader/mending.h"
#include "garden/reader/refusal.h"

enum { MOST_BRACKETED_TOKENS = 6 * PARLOR_RULE_MAX_ATOMS };

/* Gives `found` the rules that a mended text means, and frees it. They are only ever offered. */
static void find_mended(char *mended, meanings *found) {
    parse again = {0};
    if (mended && parse_text(mended, &again) == PARSED) {
        find_meanings(again.whole, found);
    }
    parse_free(&again);
    free(mended);
}

static void refuse_stuck(const refusal *about, meanings *found) {
    char nearest[LONGEST_WORD + 2];
    find_mended(mend_text(about->text, about->parsed, nearest), found);
    refuse_token(about, token_to_blame(about->parsed), nearest, found);
}

static void refuse_senseless(const refusal *about, meanings *found) {
    const phrase *fault = found->fault;
    const char *complaint = found->complaint;
    char nearest[LONGEST_WORD + 2];
    find_mended(mend_text(about->text, about->parsed, nearest), found);
    refuse_nonsense(about, fault, complaint, found);
}

static void refuse_winding(const refusal *about, meanings *found) {
    size_t tokens = about->parsed->token_count;
    if (tokens > 0 && tokens <= MOST_BRACKETED_TOKENS) {
        find_mended(bracket_conditions(about->text, about->parsed), found);
    }
    refuse_length(about, found);
}

static const phrase *unsure_words(const parse *parsed, const meanings *found) {
    for (const phrase *each = parsed->tokens; each < parsed->tokens + parsed->token_count; each++) {
        if (each->marks & LOOSE) {
            return each->kind ? each : parsed->whole;
        }
    }
    return found->guess;
}

/* Of `found`, only the rules outlast the call. */
static parlor_status read_text(const char *text, meanings *found, parlor_error *error) {
    found->rules[0] = (parlor_rule){0};
    canonical_result canonical = read_canonical(text, &found->rules[0], error);
    found->count = canonical == CANONICAL;
    if (canonical != NOT_CANONICAL) {
        return canonical == CANONICAL ? PARLOR_OK : PARLOR_BAD_RULE;
    }
    parse parsed;
    refusal about = {text, &parsed, error};
    parse_result result = parse_text(text, &parsed);
    parlor_status status = PARLOR_BAD_RULE;
    if (result == PARSE_NO_MEMORY || (result == PARSED && !find_meanings(parsed.whole, found))) {
        status = fail_no_memory(error);
    } else if (result == PARSE_TOO_LONG ||
               (result == PARSED && found->may_have_more && !found->count)) {
        refuse_winding(&about, found);
    } else if (result == PARSE_STUCK) {
        refuse_stuck(&about, found);
    } else if (!found->count && !found->unsayable) {
        refuse_senseless(&about, found);
    } else if (found->count != 1 || found->may_have_more || found->unsayable || found->caution ||
               unsure_words(&parsed, found)) {
        refuse_meanings(&about, found, unsure_words(&parsed, found));
    } else {
        status = PARLOR_OK;
    }
    parse_free(&parsed);
    return status;
}

parlor_status parlor_rule_parse(const char *text, parlor_rule **rule, parlor_error *error) {
    meanings found;
    parlor_status status = read_text(text, &found, error);
    *rule = NULL;
    return status ? status : rule_copy(&found.rules[0], rule, error);
}

parlor_status parlor_rule_parse_canonical(const char *text, parlor_rule **rule,
                                          parlor_error *error) {
    parlor_rule read = {0};
    canonical_result result = read_canonical(text, &read, error);
    *rule = NULL;
    if (result == NOT_CANONICAL) {
        return fail(error, PARLOR_BAD_RULE, "This is not a rule in canonical form.");
    }
    return result == CANONICAL ? rule_copy(&read, rule, error) : PARLOR_BAD_RULE;
}

parlor_status parlor_rule_readings(const char *text,
                                   parlor_rule *readings[PARLOR_RULE_MAX_READINGS], size_t *count,
                                   parlor_error *error) {
    meanings found;
    bool has_memory = read_text(text, &found, NULL) != PARLOR_NO_MEMORY;
    for (*count = 0; has_memory && *count < found.count; *count += has_memory) {
        has_memory = !rule_copy(&found.rules[*count], &readings[*count], NULL);
    }
    for (; !has_memory && *count > 0; --*count) {
        parlor_rule_free(readings[*count - 1]);
    }
    return has_memory ? PARLOR_OK : fail_no_memory(error);
}
