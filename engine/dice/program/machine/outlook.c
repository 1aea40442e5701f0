#include "program/machine/outlook.h"

#include "program/machine/calls.h"

/* Loops that are nested deeper than this are not looked at. */
enum { MOST_LOOPS = 6, MILESTONES_PER_CALL = 20 };

/* A rough measure of the work before an instruction: its calls, outputs and loops, outside
 * functions. */
static double milestones_before(const machine *self, const instruction *end) {
    const instruction *code = self->program->code;
    size_t count = 0;
    for (const instruction *at = code; at < end;
         at = at->op == OP_DEFINE ? code + at->index : at + 1) {
        count += at->op == OP_CALL ? MILESTONES_PER_CALL : at->op == OP_OUTPUT || at->op == OP_NEXT;
    }
    return (double)count;
}

double outlook_share_done(const machine *self) {
    const parlor_program *program = self->program;
    const frame *outermost = self->frames.count > 0 ? self->frames.items : NULL;
    double reached = milestones_before(self, outermost ? outermost->call : self->at);
    if (outermost && outermost->rolls) {
        reached +=
            MILESTONES_PER_CALL * rolls_done(outermost->rolls) / rolls_total(outermost->rolls);
    }
    size_t loops = outermost ? outermost->loops : self->loops.count;
    for (size_t i = loops < MOST_LOOPS ? loops : MOST_LOOPS; i-- > 0;) {
        const loop *each = &self->loops.items[i];
        double start = milestones_before(self, each->start);
        double body = milestones_before(self, program->code + each->start->index + 1) - start;
        double rounds = each->next > 0 ? (double)each->next - 1 : 0;
        reached = start + (rounds * body + reached - start) / fmax((double)each->over->count, 1);
    }
    return reached / fmax(milestones_before(self, program->code + program->length), 1);
}

/* When the run would end, if something that has `begun` so many of its rounds went on alike. */
static double extrapolated(double end_of_round, uint64_t steps_before, double begun,
                           double rounds) {
    return (double)steps_before + (end_of_round - (double)steps_before) * rounds / fmax(begun, 1);
}

/* The rounds of loops multiply. Those of calls within calls mostly do not, thanks to the memo. */
double outlook_steps_likely(const machine *self) {
    double spent = fmax((double)budget_spent(&self->work), self->work.wanted_steps);
    double end = spent;
    for (size_t i = 0; i < self->frames.count; i++) {
        const frame *each = &self->frames.items[i];
        if (each->rolls) {
            end = fmax(end, extrapolated(spent, each->steps_before, rolls_done(each->rolls) + 1,
                                         rolls_total(each->rolls)));
        }
    }
    size_t loops = self->frames.count > 1 ? self->frames.items[1].loops : self->loops.count;
    for (size_t i = loops; i-- > 0;) {
        const loop *each = &self->loops.items[i];
        end = fmax(end, extrapolated(end, each->steps_before, (double)each->next,
                                     (double)each->over->count));
    }
    return end;
}

/* Whether every round of a loop comes to an instruction, and nothing ends the loop early. If the
 * instruction starts a loop within it, that must also go over the same sequence each time. */
static bool is_steady(const instruction *code, const instruction *outer, const instruction *inner) {
    const instruction *end = code + outer->index;
    const instruction *over = inner - 1;
    bool steady = inner == outer ||
                  (inner > outer && inner < end && (over->op == OP_LOAD || over->op == OP_KEEP));
    int64_t name = inner > outer && over->op == OP_LOAD ? (int64_t)over->index : -1;
    for (const instruction *at = outer + 1; steady && at <= end; at++) {
        bool jumps = at->op == OP_JUMP || at->op == OP_JUMP_UNLESS || at->op == OP_DEFINE;
        steady = at->op != OP_RESULT && !(jumps && at < inner && code + at->index > inner) &&
                 !(at->op == OP_STORE && at->index == name) &&
                 !(at->op == OP_NEXT && at->number == name);
    }
    return steady;
}

double outlook_rounds_to_come(const machine *self) {
    const loop *loops = self->loops.items;
    double rounds = 0;
    for (size_t i = 0; i < self->loops.count && i < MOST_LOOPS; i++) {
        if (!is_steady(self->program->code, loops->start, loops[i].start)) {
            break;
        }
        double count = (double)loops[i].over->count;
        rounds = i == 0 ? count - (double)loops->next : rounds * count;
    }
    return rounds;
}
