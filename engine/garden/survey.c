#include "garden/survey.h"

#include <pthread.h>

#include "garden/scatter.h"

typedef struct survey_page {
    parlor_garden gardens[SURVEY_PAGE_GARDENS];
    verdicts atoms[ATOMS];
} survey_page;

static survey_page pages[SURVEY_PAGES];

static void fill_page(survey_page *page, bool typical, parlor_random *random) {
    board boards[SURVEY_PAGE_GARDENS];
    for (unsigned i = 0; i < SURVEY_PAGE_GARDENS; i++) {
        page->gardens[i] = typical ? scatter_typical(random) : scatter_wild(random);
        boards[i] = board_of(&page->gardens[i]);
    }
    for (atom each = 0; each < ATOMS; each++) {
        rule_node node = atom_node(each);
        for (unsigned i = 0; i < SURVEY_PAGE_GARDENS; i++) {
            page->atoms[each].words[i / 64] |= (uint64_t)rule_holds(&node, &boards[i]) << i % 64;
        }
    }
}

static void fill_pages(void) {
    parlor_random random;
    parlor_random_init(&random, &(parlor_seed){0}, "survey", 0);
    for (unsigned i = 0; i < SURVEY_PAGES; i++) {
        fill_page(&pages[i], i < SURVEY_TYPICAL_PAGES, &random);
    }
}

static const survey_page *page_at(unsigned page) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_pages);
    return &pages[page];
}

const verdicts *survey_atom(unsigned page, atom which) {
    return &page_at(page)->atoms[which];
}

static verdicts signed_as(term which, verdicts plain) {
    uint64_t flip = term_is_negated(which) ? UINT64_MAX : 0;
    for (unsigned i = 0; i < SURVEY_WORDS; i++) {
        plain.words[i] ^= flip;
    }
    return plain;
}

static verdicts judge_gate(const gate *judged, const verdicts *earlier) {
    term operands[FORMULA_MOST_GATES];
    unsigned count = formula_operands(judged, operands);
    verdicts all = signed_as(judged->kind == GATE_AND ? TERM_TRUE : TERM_FALSE, (verdicts){0});
    for (unsigned i = 0; i < count; i++) {
        verdicts one = signed_as(operands[i], earlier[term_gate(operands[i])]);
        for (unsigned j = 0; j < SURVEY_WORDS; j++) {
            all.words[j] = judged->kind == GATE_AND ? all.words[j] & one.words[j]
                                                    : all.words[j] ^ one.words[j];
        }
    }
    return all;
}

verdicts survey_judge(unsigned page, const formula *graph, term wanted) {
    const verdicts *atoms = page_at(page)->atoms;
    verdicts values[FORMULA_MOST_GATES];
    for (unsigned i = 0; i <= term_gate(wanted); i++) {
        const gate *each = &graph->gates[i];
        values[i] = each->kind == GATE_ATOM ? atoms[each->key] : judge_gate(each, values);
    }
    return signed_as(wanted, values[term_gate(wanted)]);
}

unsigned survey_count(const verdicts *page) {
    unsigned count = 0;
    for (unsigned i = 0; i < SURVEY_WORDS; i++) {
        count += bits_in(page->words[i]);
    }
    return count;
}

bool survey_find(const formula *graph, term wanted, parlor_garden *found) {
    for (unsigned page = SURVEY_TYPICAL_PAGES - 1; page < SURVEY_PAGES; page++) {
        verdicts holds = survey_judge(page, graph, wanted);
        for (unsigned i = 0; i < SURVEY_WORDS; i++) {
            if (holds.words[i]) {
                *found = page_at(page)->gardens[64 * i + (unsigned)__builtin_ctzll(holds.words[i])];
                return true;
            }
        }
    }
    return false;
}
