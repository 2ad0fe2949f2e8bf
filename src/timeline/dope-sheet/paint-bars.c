/* Draws the items that have a time span. */
#include "dope-sheet.h"
#include "fields/number-text.h"

#define BAR_RADIUS 4.0

LqArea lq_row_get_bar_area(LqTimeline *timeline, const LqRow *row, const LqBar *bar) {
    double top = lq_row_get_top(timeline, row), limit = timeline->axis.width + 4000;
    double left = round(lq_axis_get_tick_x(&timeline->axis, bar->range.start)) + 1;
    double right = MAX(round(lq_axis_get_tick_x(&timeline->axis, bar->range.end)), left + 2);
    return (LqArea){CLAMP(left, -4000, limit), top + 3, CLAMP(right, -4000, limit),
                    top + row->height - 4};
}

gboolean lq_bar_get_blend_handle(LqTimeline *timeline, const LqBar *bar, LqEdge edge, LqArea area,
                                 double *x) {
    LqTick tick;
    /* The first cut has nothing to blend from. */
    if (!lq_part_get_edge(bar->item.kind, bar->part, edge, &tick) ||
        (bar->item.kind == LQ_PART_CUT && bar->range.start <= timeline->axis.clock.origin &&
         tick == bar->range.start))
        return FALSE;
    *x = MAX(MIN(round(lq_axis_get_tick_x(&timeline->axis, tick)), area.right - 4), area.left + 4);
    return TRUE;
}

/* Shades the part of a bar that has not blended in, above a curve from `from` (0) to `to` (1). */
static void draw_ramp(const LqPainter *painter, LqArea area, double from, double to,
                      LqEasing curve) {
    static const double handles[][2] = {{1 / 3.0, 2 / 3.0}, {0, 1 / 3.0}, {2 / 3.0, 1}, {0, 1}};
    double rise = area.top - area.bottom;
    cairo_t *cr = lq_painter_new_cairo(painter, area);
    cairo_move_to(cr, from, area.bottom);
    cairo_curve_to(cr, lq_lerp(from, to, 1 / 3.0), area.bottom + rise * handles[curve][0],
                   lq_lerp(from, to, 2 / 3.0), area.bottom + rise * handles[curve][1], to,
                   area.top);
    cairo_set_source_rgba(cr, 1, 1, 1, 0.75);
    cairo_set_line_width(cr, 1.2);
    cairo_stroke_preserve(cr);
    cairo_line_to(cr, from, area.top);
    cairo_set_source_rgba(cr, 0, 0, 0, 0.38);
    cairo_fill(cr);
    cairo_destroy(cr);
}

/* Returns where the bar's title may start. */
static double draw_thumbnail(const LqPainter *painter, const LqCut *cut, LqArea area, double left) {
    GdkPaintable *picture = g_hash_table_lookup(painter->timeline->thumbnails, cut->id);
    if (!picture)
        return left;
    double aspect = gdk_paintable_get_intrinsic_aspect_ratio(picture);
    double height = area.bottom - area.top - 4;
    double width = round(height * (aspect > 0 ? aspect : 16 / 9.0));
    LqArea frame = {left + 2, area.top + 2, left + 2 + width, area.bottom - 2};
    lq_painter_push_clip(painter, frame, 2.5);
    gtk_snapshot_save(painter->snapshot);
    gtk_snapshot_translate(painter->snapshot,
                           &GRAPHENE_POINT_INIT((float)frame.left, (float)frame.top));
    gdk_paintable_snapshot(picture, painter->snapshot, width, height);
    gtk_snapshot_restore(painter->snapshot);
    gtk_snapshot_pop(painter->snapshot);
    return frame.right;
}

/* Returns the part of the bar that is fully blended in. */
static LqArea draw_blends(const LqPainter *painter, const LqBar *bar, LqArea area) {
    LqItemKind kind = bar->item.kind;
    gsize offset = lq_part_types[kind].span.curve;
    LqEasing curve = offset ? G_STRUCT_MEMBER(LqEasing, bar->part, offset) : LQ_EASING_LINEAR;
    LqArea held = area;
    LqTick tick;
    if (lq_part_get_edge(kind, bar->part, LQ_EDGE_BLEND_IN, &tick) && tick > bar->range.start) {
        held.left = MAX(lq_painter_get_x(painter, tick), area.left);
        draw_ramp(painter, area, area.left, held.left, curve);
    }
    if (lq_part_get_edge(kind, bar->part, LQ_EDGE_BLEND_OUT, &tick) && tick < bar->range.end) {
        held.right = lq_painter_get_x(painter, tick);
        draw_ramp(painter, area, area.right, held.right, curve);
    }
    return held;
}

static void draw_blend_handles(const LqPainter *painter, const LqBar *bar, LqArea area) {
    double x;
    for (LqEdge edge = LQ_EDGE_BLEND_IN; edge <= LQ_EDGE_BLEND_OUT; edge++)
        if (lq_bar_get_blend_handle(painter->timeline, bar, edge, area, &x)) {
            LqArea handle = {x - 4, area.top + 1, x + 4, area.top + 9};
            lq_paint_rounded(painter, handle, 4, painter->palette->on_color);
            lq_paint_outline(painter, handle, 4, 1, (GdkRGBA){0, 0, 0, 0.45f});
        }
}

void lq_paint_content_end(const LqPainter *painter, LqArea area, double end, double period,
                          gboolean loops) {
    GdkRGBA shade = {0, 0, 0, 0.35f};
    if (!loops) {
        lq_paint_area(painter, (LqArea){MAX(round(end), 0), area.top, area.right, area.bottom},
                      shade);
        return;
    }
    if (period < 6)
        return;
    double first = end + floor((MAX(area.left, 0) - end) / period + 1) * period;
    for (int i = 0; i <= (int)(painter->width / period); i++) {
        double x = round(first + i * period);
        lq_paint_area(painter, (LqArea){x, area.top, x + 1, area.bottom}, shade);
    }
}

static void draw_instance(const LqPainter *painter, const LqBar *bar, LqArea area) {
    const LqSubsequence *instance = bar->part;
    const LqSequence *child = instance->child;
    if (!child || instance->speed.num == 0)
        return;
    LqShotAxis shot = lq_axis_get_shot(&painter->timeline->axis, bar->segment);
    const LqTimeAxis *axis = &shot.axis;
    double tick_width = axis->scale * (double)instance->speed.den /
                        ((double)instance->speed.num * (double)child->ticks_per_second);
    LqTick source = instance->source_start ? *instance->source_start : child->range.start;
    double period = (double)(child->range.end - child->range.start) * tick_width;
    double end = lq_axis_get_tick_x(axis, instance->start) +
                 lq_time_since(lq_time_from_tick(child->range.end), source) * tick_width;
    lq_paint_content_end(painter, area, end, period, instance->loop);
}

static char *describe_control(const LqControlState *state) {
    const char *words[5] = {0}, **next = words;
    if (state->player)
        *next++ = _("player");
    if (state->camera)
        *next++ = _("camera");
    if (state->movement)
        *next++ = _("movement");
    if (state->paused)
        *next++ = _("paused");
    return next == words ? g_strdup(_("no input")) : g_strjoinv(", ", (char **)words);
}

static char *describe_clip(const LqClip *clip) {
    const char *words[4] = {0}, **next = words;
    LqShortText speed = lq_speed_show(clip->speed);
    if (clip->pace == LQ_PACE_DISTANCE)
        *next++ = _("by distance");
    else if (clip->speed.num != clip->speed.den)
        *next++ = speed.text;
    if (clip->reverse)
        *next++ = _("reversed");
    return g_strjoinv(", ", (char **)words);
}

/* The dimmed text after a bar's title, or NULL. The caller frees it. */
static char *describe_detail(const LqPlan *plan, LqItemKind kind, const void *found) {
    if (kind == LQ_ITEM_CONTROL_STATE)
        return describe_control(found);
    if (kind == LQ_PART_CLIP)
        return describe_clip(found);
    if (kind == LQ_PART_CUT && ((const LqCut *)found)->speed)
        return g_strdup(lq_speed_show(*((const LqCut *)found)->speed).text);
    if (kind == LQ_PART_RAIL) {
        const LqMeasuredPath *path = lq_plan_find_path(plan, ((const LqRail *)found)->path);
        return path ? g_strdup_printf(_("%.1f m path"), lq_measured_path_get_length(path)) : NULL;
    }
    if (kind != LQ_PART_SUBSEQUENCE)
        return NULL;
    const LqSubsequence *instance = found;
    LqShortText speed = lq_number_show((double)instance->speed.num / (double)instance->speed.den);
    return g_strdup_printf(instance->loop ? _("×%s, looping") : _("×%s"), speed.text);
}

static void draw_bar(const LqPainter *painter, const LqRow *row, const LqBar *bar, LqArea area) {
    LqTimeline *timeline = painter->timeline;
    LqItemKind kind = bar->item.kind;
    const GdkRGBA *shots = painter->palette->shots;
    GdkRGBA color = kind == LQ_PART_CUT ? shots[bar->tint % LQ_SHOT_COLORS]
                                        : lq_palette_get_part_color(painter->palette, kind);
    if (lq_part_is_muted(kind, bar->part))
        color = lq_color_fade(color, 0.45);
    if (area.right - area.left < 8) {
        lq_paint_area(painter, area, color);
        return;
    }
    lq_painter_push_clip(painter, area, BAR_RADIUS);
    lq_paint_area(painter, area, color);
    if (kind == LQ_PART_SOUND)
        lq_paint_waveform(painter, bar, area);
    else if (kind == LQ_PART_CUT)
        lq_paint_shot_fades(painter, bar->part, area);
    LqArea held = kind == LQ_PART_CLIP ? lq_paint_clip(painter, row, bar, area)
                                       : draw_blends(painter, bar, area);
    gboolean has_room =
        held.left > area.left && held.right - held.left > (kind == LQ_PART_CUT ? 110 : 60);
    LqArea text = {MAX(has_room ? held.left : area.left, 0), area.top, area.right - 6, area.bottom};
    if (kind == LQ_PART_CUT)
        text.left = draw_thumbnail(painter, bar->part, area, text.left + (has_room ? 4 : 0));
    else if (kind == LQ_PART_SUBSEQUENCE)
        draw_instance(painter, bar, area);
    draw_blend_handles(painter, bar, area);
    text.left += 8;
    text.left += lq_paint_text(painter, bar->title, text, TRUE, painter->palette->on_color) + 8;
    g_autofree char *detail = describe_detail(timeline->rows->plan, kind, bar->part);
    if (detail && text.right - text.left > 36)
        lq_paint_text(painter, detail, text, FALSE, lq_color_fade(painter->palette->on_color, 0.8));
    gtk_snapshot_pop(painter->snapshot);
    if (lq_timeline_is_item_selected(timeline, bar->item))
        lq_paint_outline(painter, area, BAR_RADIUS, 2, painter->palette->selection);
}

static void draw_marker(const LqPainter *painter, const LqBar *bar, LqArea area, double next) {
    gboolean is_selected = lq_timeline_is_item_selected(painter->timeline, bar->item);
    GdkRGBA color = is_selected ? painter->palette->selection
                                : lq_palette_get_part_color(painter->palette, bar->item.kind);
    double x = area.left - 0.5, top = area.top + 3, bottom = area.bottom - 1;
    cairo_t *cr = lq_painter_new_cairo(painter, (LqArea){x - 6, top, x + 6, bottom});
    cairo_move_to(cr, x - 4.5, top);
    cairo_line_to(cr, x + 4.5, top);
    cairo_line_to(cr, x + 4.5, bottom - 6);
    cairo_line_to(cr, x, bottom);
    cairo_line_to(cr, x - 4.5, bottom - 6);
    gdk_cairo_set_source_rgba(cr, &color);
    cairo_fill(cr);
    cairo_destroy(cr);
    lq_paint_text(painter, bar->title, (LqArea){x + 9, area.top, next - 8, area.bottom}, FALSE,
                  painter->palette->text);
}

static void draw_gap(const LqPainter *painter, const LqRow *row, LqRange gap) {
    if (gap.start >= gap.end)
        return;
    LqArea area = lq_row_get_bar_area(painter->timeline, row, &(LqBar){.range = gap});
    lq_paint_rounded(painter, area, BAR_RADIUS, lq_color_fade(painter->palette->error, 0.16));
    area.left = MAX(area.left, 0) + 8;
    lq_paint_text(painter, _("No cut"), area, FALSE, painter->palette->error);
}

static void draw_missing_cuts(const LqPainter *painter, const LqRow *row) {
    LqRange rest = lq_timeline_get_sequence(painter->timeline)->range;
    LqArea area = lq_row_get_bar_area(painter->timeline, row, &(LqBar){.range = rest});
    if (row->bars.count > 0) {
        LQ_EACH (bar, row->bars) {
            draw_gap(painter, row, (LqRange){rest.start, MIN(bar->range.start, rest.end)});
            rest.start = MAX(rest.start, bar->range.end);
        }
        draw_gap(painter, row, rest);
        return;
    }
    lq_paint_outline(painter, area, BAR_RADIUS, 1, lq_color_fade(painter->palette->dim_text, 0.3));
    area.left = MAX(area.left, 0);
    area.right = MIN(area.right, painter->width);
    lq_paint_placeholder(painter, _("One shot. Add a second camera to cut between them"), area);
}

void lq_paint_bars(const LqPainter *painter, const LqRow *row) {
    if (row->bar_kind == LQ_PART_CUT)
        draw_missing_cuts(painter, row);
    double last_marker = -INFINITY;
    LQ_EACH (bar, row->bars) {
        LqArea area = lq_row_get_bar_area(painter->timeline, row, bar);
        if (area.right < (lq_bar_is_instant(bar) ? -200 : 0) || area.left > painter->width + 6)
            continue;
        if (!lq_bar_is_instant(bar)) {
            draw_bar(painter, row, bar, area);
        } else if (area.left > last_marker + 2) {
            gboolean is_last = bar == row->bars.items + row->bars.count - 1;
            draw_marker(painter, bar, area,
                        is_last ? painter->width : lq_painter_get_x(painter, bar[1].range.start));
            last_marker = area.left;
        }
    }
}
