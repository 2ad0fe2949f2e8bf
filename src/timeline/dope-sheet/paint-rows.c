/* The rows and their keys. The work is bounded by the pixels in view, not by the number of keys. */
#include "dope-sheet.h"

/* Keys nearer than this many pixels share a mark; a dense run is drawn as a solid strip. */
#define KEY_SPACING 4.0

double lq_row_get_top(LqTimeline *timeline, const LqRow *row) {
    return row->y == 0 ? 0 : row->y - round(gtk_adjustment_get_value(timeline->vscroll));
}

const LqRow *lq_timeline_find_row_at(LqTimeline *timeline, double y) {
    gboolean is_pinned = y < timeline->rows->list.items->height;
    return lq_rows_find_at(timeline->rows,
                           y + (is_pinned ? 0 : gtk_adjustment_get_value(timeline->vscroll)));
}

static gboolean has_selection(LqTimeline *timeline, const LqRow *row) {
    LQ_EACH (bar, row->bars)
        if (timeline->boxed->len > 0 && lq_timeline_is_item_selected(timeline, bar->item))
            return TRUE;
    LQ_EACH (lane, row->lanes)
        if (g_hash_table_contains(timeline->selected_ticks, lane->name))
            return row->kind == LQ_ROW_LANE || row->is_folded;
    return FALSE;
}

gboolean lq_dope_sheet_get_selection_area(LqTimeline *timeline, LqArea *out) {
    LqTimeSpan span = timeline->selected_span;
    if (lq_time_compare(span.start, span.end) >= 0)
        return FALSE;
    double left = round(lq_axis_get_x(&timeline->axis, span.start)) - LQ_SCALE_HANDLE_GAP;
    double right = round(lq_axis_get_x(&timeline->axis, span.end)) + LQ_SCALE_HANDLE_GAP + 1;
    *out = (LqArea){MAX(left, -100), INFINITY, MIN(right, timeline->axis.width + 100), -INFINITY};
    LQ_EACH (row, timeline->rows->list)
        if (has_selection(timeline, row)) {
            double top = lq_row_get_top(timeline, row);
            out->top =
                MIN(out->top, (row->y == 0 ? 0 : MAX(top, timeline->rows->list.items->height)) + 1);
            out->bottom = MAX(out->bottom, top + row->height - 2);
        }
    return out->top < out->bottom && out->left < out->right;
}

/* One for each KEY_SPACING pixels of the row. */
typedef struct {
    const LqKey *key;
    double x;
    gboolean is_selected;
} KeyCell;

typedef struct {
    const LqPainter *painter;
    KeyCell *cells;
    guint count;
} KeyCells;

static double get_cell_left(guint cell) {
    return cell * KEY_SPACING - 2 * KEY_SPACING;
}

/* With `selected`, only keys at those ticks are placed, over what their cells held. */
static void fill_cells(const KeyCells *cells, const LqShotAxis *shot, LqKeys keys,
                       const GArray *selected) {
    const LqTimeAxis *axis = &shot->axis;
    for (LqTick from = MAX(shot->first, lq_axis_get_tick(axis, get_cell_left(0)));;) {
        guint index = selected
                          ? lq_ticks_search(selected->data, selected->len, sizeof(LqTick), from)
                          : lq_keys_search(keys, from);
        if (index == (selected ? selected->len : keys.count))
            return;
        LqTick tick = selected ? g_array_index(selected, LqTick, index) : keys.items[index].tick;
        double x = lq_axis_get_tick_x(axis, tick);
        double cell = MAX(floor((x - get_cell_left(0)) / KEY_SPACING), 0);
        if (cell >= cells->count || tick > shot->last)
            return;
        const LqKey *key = lq_keys_find(keys, tick);
        if (key && (selected || !cells->cells[(guint)cell].key))
            cells->cells[(guint)cell] = (KeyCell){key, MAX(x, -100), selected != NULL};
        if (tick == G_MAXUINT64)
            return;
        from = MAX(tick + 1, lq_axis_get_tick(axis, get_cell_left((guint)cell + 1)));
    }
}

/* The next mark to one side, if it would overlap this one. Going by distance rather than by cell
 * makes evenly spaced keys all look alike. */
static const KeyCell *find_neighbor(const KeyCells *cells, guint i, int side) {
    for (guint step = 1; step <= 2; step++) {
        guint other = i + step * (guint)side;
        if (other < cells->count && cells->cells[other].key &&
            fabs(cells->cells[other].x - cells->cells[i].x) < 2 * KEY_SPACING)
            return &cells->cells[other];
    }
    return NULL;
}

/* The last cell of the one-coloured strip that starts at cell `i`. */
static guint find_strip_end(const KeyCells *cells, guint i) {
    for (;;) {
        const KeyCell *next = find_neighbor(cells, i, 1);
        guint index = (guint)(next - cells->cells);
        if (next->is_selected != cells->cells[i].is_selected || !find_neighbor(cells, index, 1))
            return i;
        i = index;
    }
}

static void draw_cells(const KeyCells *cells, const LqRow *row, LqArea area) {
    const LqPainter *painter = cells->painter;
    gboolean is_summary = row->kind == LQ_ROW_BINDING;
    gboolean is_faint = row->is_muted || row->is_locked || (is_summary && !row->is_folded);
    double y = floor((area.top + area.bottom) / 2) + 0.5;
    cairo_t *cr = lq_painter_new_cairo(painter, area);
    for (guint i = 0; i < cells->count; i++) {
        const KeyCell *cell = &cells->cells[i];
        if (!cell->key)
            continue;
        GdkRGBA color = cell->is_selected
                            ? painter->palette->selection
                            : lq_color_fade(painter->palette->key, is_faint ? 0.5 : 1);
        const KeyCell *before = find_neighbor(cells, i, -1);
        if (before && find_neighbor(cells, i, 1)) {
            i = find_strip_end(cells, i);
            double left = round((before->x + cell->x) / 2);
            double right = round((cells->cells[i].x + find_neighbor(cells, i, 1)->x) / 2);
            gdk_cairo_set_source_rgba(cr, &color);
            cairo_rectangle(cr, left, y - 3.5, right - left, 7);
            cairo_fill(cr);
        } else {
            lq_paint_key(painter, cr, is_summary ? NULL : cell->key, round(cell->x) + 0.5, y,
                         is_summary && !row->is_folded ? LQ_KEY_RADIUS - 1 : LQ_KEY_RADIUS, color);
        }
    }
    cairo_destroy(cr);
}

static void draw_keys(const LqPainter *painter, const LqRow *row, LqArea area) {
    guint count = (guint)(painter->width / KEY_SPACING) + 5;
    g_autofree KeyCell *storage = g_new0(KeyCell, count);
    KeyCells cells = {painter, storage, count};
    LQ_EACH (lane, row->lanes) {
        const GArray *selected = g_hash_table_lookup(painter->timeline->selected_ticks, lane->name);
        LQ_EACH_SHOT_AXIS(shot, &painter->timeline->axis, lq_timeline_get_map(painter->timeline)) {
            fill_cells(&cells, &shot, lane->lane.keys, NULL);
            if (selected)
                fill_cells(&cells, &shot, lane->lane.keys, selected);
        }
    }
    draw_cells(&cells, row, area);
}

/* A span of scene time, under each shot that plays it. */
static void draw_scene_span(const LqPainter *painter, LqRange scene, LqArea area, double radius,
                            GdkRGBA color) {
    LQ_EACH_SHOT_AXIS(shot, &painter->timeline->axis, lq_timeline_get_map(painter->timeline)) {
        area.left =
            round(MAX(MAX(lq_axis_get_tick_x(&shot.axis, scene.start), shot.left), -10)) + 1;
        area.right = round(
            MIN(MIN(lq_axis_get_tick_x(&shot.axis, scene.end), shot.right), painter->width + 10));
        if (area.left < area.right && radius > 0)
            lq_paint_rounded(painter, area, radius, color);
        else
            lq_paint_area(painter, area, color);
    }
}

/* What drives a track, beside its keys: the rails that take over from them, or an aim. */
static void draw_drivers(const LqPainter *painter, const LqTrack *track, LqArea area) {
    const LqSequence *sequence = lq_timeline_get_sequence(painter->timeline);
    GdkRGBA tint = lq_color_fade(lq_palette_get_part_color(painter->palette, LQ_PART_RAIL),
                                 track->muted ? 0.12 : 0.3);
    LqArea band = {0, area.top + 5, 0, area.bottom - 5};
    LQ_EACH (id, track->rails) {
        const LqRail *rail = lq_sequence_find(sequence, LQ_PART_RAIL, *id);
        if (rail)
            draw_scene_span(painter, rail->range, band, 3, tint);
    }
    if (!track->aim)
        return;
    band.left = lq_painter_get_x(painter, sequence->range.start) + 1;
    band.right = lq_painter_get_x(painter, sequence->range.end);
    lq_paint_rounded(painter, band, 3, lq_color_fade(painter->palette->key, 0.14));
    g_autofree char *text = g_strdup_printf(
        lq_channel_find(track->channel) == LQ_CHANNEL_ROTATION ? _("Aimed at %s") : _("Follows %s"),
        lq_plan_get_label(painter->timeline->rows->plan, LQ_PART_BINDING, track->aim->target));
    band.left = MAX(band.left, 0) + 8;
    lq_paint_text(painter, text, band, FALSE, painter->palette->dim_text);
}

static void draw_lane(const LqPainter *painter, const LqRow *row, LqArea area) {
    const LqLane *lane = &row->lanes.items->lane;
    if (lane->kind == LQ_LANE_TRACK)
        draw_drivers(painter, lane->track, area);
    if (lane->keys.count < 2)
        return;
    double y = floor((area.top + area.bottom) / 2);
    draw_scene_span(painter,
                    (LqRange){lane->keys.items->tick, lane->keys.items[lane->keys.count - 1].tick},
                    (LqArea){0, y - 1, 0, y + 2}, 0,
                    lq_color_fade(painter->palette->key, row->is_muted ? 0.08 : 0.2));
}

static void draw_row(const LqPainter *painter, const LqRow *row) {
    double top = lq_row_get_top(painter->timeline, row);
    LqArea area = {0, top, painter->width, top + row->height - 1};
    if (row->name == painter->timeline->row)
        lq_paint_area(painter, area, lq_color_fade(painter->palette->selected_row, 0.6));
    else if (row->kind == LQ_ROW_BINDING)
        lq_paint_area(painter, area, painter->palette->group_row);
    lq_paint_area(painter, (LqArea){0, area.bottom, area.right, area.bottom + 1},
                  painter->palette->rule);
    if (row->kind == LQ_ROW_LANE)
        draw_lane(painter, row, area);
    if (row->lanes.count > 0)
        draw_keys(painter, row, area);
    lq_paint_bars(painter, row);
}

static void draw_scale_handles(const LqPainter *painter) {
    LqArea area;
    if (!lq_dope_sheet_get_selection_area(painter->timeline, &area))
        return;
    GdkRGBA color = painter->palette->selection;
    lq_paint_rounded(painter, area, 4, lq_color_fade(color, 0.07));
    lq_paint_outline(painter, area, 4, 1, lq_color_fade(color, 0.35));
    double top = area.top + 4, bottom = area.bottom - 4;
    lq_paint_rounded(painter, (LqArea){area.left - 1, top, area.left + 2, bottom}, 1.5, color);
    lq_paint_rounded(painter, (LqArea){area.right - 2, top, area.right + 1, bottom}, 1.5, color);
}

void lq_paint_rows(const LqPainter *painter, gpointer state) {
    LqTimeline *timeline = painter->timeline;
    const LqRows *rows = timeline->rows;
    double scrolled = gtk_adjustment_get_value(timeline->vscroll);
    lq_paint_outside(painter);
    lq_paint_time_grid(painter);
    const LqRow *end = rows->list.items + rows->list.count;
    double pinned = rows->list.items->height;
    gtk_snapshot_push_clip(painter->snapshot,
                           &GRAPHENE_RECT_INIT(0, (float)pinned, (float)painter->width,
                                               (float)MAX(painter->height - pinned, 0)));
    lq_paint_jumps(painter);
    for (const LqRow *row = lq_rows_find_at(rows, scrolled + pinned);
         row && row < end && row->y < scrolled + painter->height; row++)
        draw_row(painter, row);
    gtk_snapshot_pop(painter->snapshot);
    draw_row(painter, rows->list.items);
    draw_scale_handles(painter);
    if (lq_timeline_get_sequence(timeline)->tracks.count == 0 &&
        lq_timeline_get_sequence(timeline)->clips.count == 0)
        lq_paint_placeholder(painter, _("Pose the camera or an object, then press I to set a key"),
                             (LqArea){0, rows->height - scrolled, painter->width, painter->height});
}
