#include "garden/phrases/reading.h"

static void start_over(reading *read, unsigned planned) {
    read->number++;
    read->planned = planned;
    read->chosen = read->doubt = read->strain = read->depth = read->all.count = 0;
    read->is_nonsense = read->all.is_roundabout = false;
    read->fault = read->guess = NULL;
    read->complaint = NULL;
    read->so_far = (context){.subject = ALL_KINDS};
}

void reading_begin(reading *read, unsigned most_strain) {
    read->most_strain = most_strain;
    start_over(read, 0);
}

bool reading_advance(reading *read) {
    unsigned last = read->chosen;
    while (last > 0 && read->taken[last - 1] + 1 == read->options[last - 1]) {
        last--;
    }
    if (last > 0) {
        read->taken[last - 1]++;
        start_over(read, last);
    }
    return last > 0;
}

static unsigned take_option(reading *read, unsigned options) {
    read->all.work++;
    read->has_too_many_choices |= read->chosen == MOST_CHOICES;
    if (read->is_nonsense || options < 2 || read->chosen == MOST_CHOICES) {
        return 0;
    }
    if (read->chosen >= read->planned) {
        read->taken[read->chosen] = 0;
    }
    read->options[read->chosen] = (uint8_t)options;
    return read->taken[read->chosen++];
}

unsigned choose(reading *read, unsigned options) {
    unsigned taken = take_option(read, options);
    read->doubt += taken;
    return taken;
}

void guess_if(reading *read, bool is_guess, const phrase *said) {
    read->guess = is_guess && !read->guess ? said : read->guess;
}

void strain_if(reading *read, bool is_strained) {
    read->strain += is_strained && !read->is_nonsense;
    if (read->strain > read->most_strain) {
        nonsense(read, NULL, NULL);
    }
}

const claim *nonsense(reading *read, const phrase *fault, const char *complaint) {
    if (!read->is_nonsense) {
        read->is_nonsense = true;
        read->fault = fault;
        read->complaint = complaint;
    }
    return claim_unsayable(&read->all, complaint);
}

phrase *pick(reading *read, phrase *said) {
    for (; is_a(said, EITHER); said = said->taken) {
        read->all.work++;
        if (said->taken_by != read->number) {
            said->taken_by = read->number;
            said->taken = said->parts[take_option(read, 2)];
        }
    }
    guess_if(read, said && said->is_guess, said);
    return said;
}

bool reading_enter(reading *read, const phrase *said) {
    if (read->depth > PARLOR_RULE_MAX_DEPTH) {
        nonsense(read, said, "is nested too deeply. A rule may go 64 deep and no more");
    }
    read->depth += !read->is_nonsense;
    return !read->is_nonsense;
}
