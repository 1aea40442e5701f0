#include "sampler/workspace.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

/* Whole cache lines: vectors are aligned in them, and no two threads share one. */
static void *allocate_lines(size_t bytes) {
    return aligned_alloc(CACHE_LINE, (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
}

sampler_workspace *workspace_new(const sampler_plan *plan) {
    sampler_workspace *space = allocate_lines(sizeof *space);
    if (!space) {
        return NULL;
    }
    size_t tray_rows = plan->stored_dice > TRAY_ROWS ? plan->stored_dice : TRAY_ROWS;
    *space = (sampler_workspace){
        .plan = plan,
        .values = allocate_lines(plan->tree->node_count * sizeof(int32_t)),
        .ranking = malloc(RANKING_BYTES),
        .lists = calloc(plan->pool_count + 1, sizeof(dice_set_list)),
        .copies = calloc(plan->tree->entry_count + 1, sizeof(uint32_t)),
        .held = allocate_lines(
            ((size_t)(plan->has_vector_form ? plan->held_rows + LISTED_DICE : 0) * 2 * LANES + 1) *
            sizeof(int32_t)),
        .rows = allocate_lines((size_t)plan->row_count * LANES * sizeof(int32_t)),
        .tray = allocate_lines(tray_rows * WIDEST_VECTOR * sizeof(int32_t)),
    };
    if (!space->values || !space->ranking || !space->lists || !space->copies || !space->held ||
        !space->rows || !space->tray) {
        workspace_free(space);
        return NULL;
    }
    return space;
}

void workspace_free(sampler_workspace *space) {
    if (space) {
        free(space->values);
        free(space->ranking);
        for (uint32_t i = 0; space->lists && i < space->plan->pool_count; i++) {
            free(space->lists[i].sets);
        }
        free(space->lists);
        free(space->copies);
        free(space->held);
        free(space->rows);
        free(space->tray);
        free(space);
    }
}

parlor_status workspace_charge(sampler_workspace *space, const dice_node *node, uint32_t dice) {
    sampler_meter *meter = &space->meter;
    if (meter_charge(meter, dice)) {
        return PARLOR_OK;
    }
    parlor_shortfall found = {dice, meter->dice_left, meter->budget - meter->dice_left};
    return dice_fail_budget(node, found, &space->shortfall, &space->error);
}

void meter_check_in(sampler_meter *meter) {
    meter->cancelled = !meter->check_in(meter->context, meter->work);
    meter->work = 0;
}
