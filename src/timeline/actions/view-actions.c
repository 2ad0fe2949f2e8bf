/* What the timeline shows, and what is selected. None of these changes the document. */
#include "dope-sheet/dope-sheet.h"

#define ZOOM_STEP 1.5

static double get_playhead_x(LqTimeline *self) {
    return lq_axis_get_x(&self->axis, lq_timeline_get_time(self));
}

static void zoom(LqTimeline *self, GVariant *parameter) {
    double x = get_playhead_x(self);
    lq_axis_zoom(&self->axis, x >= 0 && x <= self->axis.width ? x : self->axis.width / 2,
                 pow(ZOOM_STEP, g_variant_get_int32(parameter)));
    lq_timeline_axis_moved(self);
}

/* The selected keys first; asked again, or with none, everything. */
static void fit(LqTimeline *self, GVariant *parameter) {
    LqTimeAxis before = self->axis;
    lq_curve_editor_fit(self->curves);
    if (lq_time_compare(self->selected_span.start, self->selected_span.end) < 0)
        lq_axis_fit(&self->axis, (LqRange){self->selected_span.start.whole,
                                           lq_time_ceil(self->selected_span.end)});
    self->stays_fitted = self->axis.first == before.first && self->axis.scale == before.scale;
    lq_timeline_rebuild_rows(self);
}

static gboolean can_fold(LqTimeline *self) {
    return lq_timeline_get_row(self) && lq_timeline_get_row(self)->can_fold;
}

static void fold(LqTimeline *self, GVariant *parameter) {
    if (!g_hash_table_remove(self->folded, self->row))
        g_hash_table_add(self->folded, (gpointer)self->row);
    lq_timeline_rebuild_rows(self);
}

static void fold_all(LqTimeline *self, GVariant *parameter) {
    g_hash_table_remove_all(self->folded);
    LQ_EACH (row, self->rows->list)
        if (g_variant_get_boolean(parameter) && row->depth == 0)
            g_hash_table_add(self->folded, (gpointer)row->name);
    lq_timeline_rebuild_rows(self);
}

static void select_row(LqTimeline *self, GVariant *parameter) {
    const LqRow *row = lq_timeline_get_row(self);
    gint64 index = row ? row - self->rows->list.items + g_variant_get_int32(parameter) : 0;
    row = &self->rows->list.items[CLAMP(index, 0, (gint64)self->rows->list.count - 1)];
    lq_timeline_reveal_row(self, row);
    lq_timeline_select_row(self, row);
}

static void select_all(LqTimeline *self, GVariant *parameter) {
    lq_timeline_select_span(self, 0, G_MAXUINT64);
}

static void select_none(LqTimeline *self, GVariant *parameter) {
    lq_timeline_select_keys(self, NULL);
}

static void select_playing(LqTimeline *self, GVariant *parameter) {
    LqRange range = lq_transport_get_range(self->transport);
    lq_timeline_select_span(self, range.start, range.end - 1);
}

/* Selects the current row's key or bar at the playhead, or else every key there. */
static void select_here(LqTimeline *self, GVariant *parameter) {
    LqTime now = lq_timeline_get_time(self);
    const LqRow *row = lq_timeline_get_row(self);
    LqTick scene = lq_timeline_to_scene(self, now).whole;
    const LqBar *found = NULL;
    g_autoptr(GArray) keys = lq_key_array_new();
    if (row) {
        LQ_EACH (bar, row->bars)
            if (bar->range.start <= now.whole &&
                (now.whole < bar->range.end || lq_bar_is_instant(bar)))
                found = bar;
        LQ_EACH (lane, row->lanes)
            lq_key_array_add_span(keys, lane, scene, scene);
    }
    lq_timeline_set_near(self, now, now);
    if (found)
        lq_timeline_select_item(self, found->item);
    else if (keys->len > 0)
        lq_timeline_select_keys(self, keys);
    else
        lq_timeline_select_span(self, now.whole, now.whole);
}

static void edit(LqTimeline *self, GVariant *parameter) {
    const LqRow *row = lq_rows_find_item(self->rows, lq_timeline_get_subject(self));
    LqTime time;
    double x = lq_timeline_get_subject_time(self, &time) ? lq_axis_get_x(&self->axis, time)
                                                         : get_playhead_x(self);
    double y = row && !self->shows_curves ? lq_row_get_top(self, row) + row->height / 2 : 0;
    lq_timeline_open_editor(self, self->ruler, CLAMP(x, 0, self->axis.width),
                            LQ_RULER_HEIGHT +
                                CLAMP(y, 0, gtk_adjustment_get_page_size(self->vscroll)));
}

static void edit_sequence(LqTimeline *self, GVariant *parameter) {
    lq_timeline_select_item(self, (LqItem){LQ_ITEM_SEQUENCE});
    lq_timeline_open_editor(self, self->time_field, gtk_widget_get_width(self->time_field) + 50, 4);
}

const LqTimelineAction lq_view_actions[] = {
    {"zoom", zoom, "i"},
    {"fit", fit},
    {"fold", fold, NULL, can_fold},
    {"fold-all", fold_all, "b"},
    {"select-row", select_row, "i"},
    {"select-all", select_all},
    {"select-none", select_none},
    {"select-playing", select_playing},
    {"select-here", select_here},
    {"edit", edit},
    {"edit-sequence", edit_sequence},
    {0},
};
