#include "sampler/table.h"

#include <stdlib.h>

#include "sampler/ranking.h"

enum { CACHE_LINE = 64 };

/* Whole cache lines: vectors are aligned in them, and no two threads share one. */
static void *allocate_lines(size_t bytes) {
    return aligned_alloc(CACHE_LINE, (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE);
}

sampler_table *dice_table_new(const sampler_plan *plan) {
    sampler_table *table = allocate_lines(sizeof *table);
    if (!table) {
        return NULL;
    }
    size_t tray_rows = plan->stored_dice > TRAY_ROWS ? plan->stored_dice : TRAY_ROWS;
    *table = (sampler_table){
        .plan = plan,
        .values = allocate_lines(plan->tree->node_count * sizeof(int32_t)),
        .ranking = ranking_new(),
        .rows = allocate_lines((size_t)plan->row_count * LANES * sizeof(int32_t)),
        .tray = allocate_lines(tray_rows * WIDEST_VECTOR * sizeof(int32_t)),
    };
    if (!table->values || !table->ranking || !table->rows || !table->tray) {
        dice_table_free(table);
        return NULL;
    }
    return table;
}

void dice_table_free(sampler_table *table) {
    if (table) {
        free(table->values);
        free(table->ranking);
        free(table->rows);
        free(table->tray);
        free(table);
    }
}

void meter_check_in(sampler_meter *meter) {
    meter->cancelled = !meter->check_in(meter->context, meter->work);
    meter->work = 0;
}
