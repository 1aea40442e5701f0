#include "sampler/vector/workspace.h"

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
        .rows_used = calloc(plan->tree->node_count, sizeof(uint32_t)),
        .held = allocate_lines(
            ((size_t)(plan->has_vector_form ? plan->held_rows + LISTED_DICE : 0) * 2 * LANES + 1) *
            sizeof(int32_t)),
        .rows = allocate_lines((size_t)plan->row_count * LANES * sizeof(int32_t)),
        .tray = allocate_lines(tray_rows * WIDEST_VECTOR * sizeof(int32_t)),
    };
    if (!evaluator_init(&space->plain, &plan->pools) || !space->rows_used || !space->held ||
        !space->rows || !space->tray) {
        workspace_free(space);
        return NULL;
    }
    return space;
}

void workspace_free(sampler_workspace *space) {
    if (space) {
        evaluator_release(&space->plain);
        free(space->rows_used);
        free(space->held);
        free(space->rows);
        free(space->tray);
        free(space);
    }
}
