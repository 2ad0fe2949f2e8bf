/* What the bars of sounds, clips and fading shots show. */
#include "dope-sheet.h"

void lq_paint_waveform(const LqPainter *painter, const LqBar *bar, LqArea area) {
    LqTimeline *timeline = painter->timeline;
    const LqSequence *sequence = lq_plan_get_sequence(timeline->rows->plan);
    const LqSound *sound = bar->part;
    LqAudio *audio =
        lq_media_get_audio(lq_document_get_media(timeline->document), sequence, sound, NULL);
    const LqSamples *samples =
        audio && lq_audio_is_decoded(audio) ? lq_audio_decode(audio, NULL) : NULL;
    if (!samples)
        return;
    LqSoundCue cue = {.sound = sound, sequence, lq_time_from_tick(0), 1};
    double start = lq_axis_get_tick_x(&timeline->axis, sound->start),
           pixel = 1 / timeline->axis.scale;
    double middle = floor((area.top + area.bottom) / 2), reach = (area.bottom - area.top) / 2 - 1;
    LqArea shown = {MAX(area.left, 0), area.top, MIN(area.right, painter->width), area.bottom};
    cairo_t *cr = lq_painter_new_cairo(painter, shown);
    for (int x = (int)shown.left; x < shown.right; x++) {
        double seconds = (x - start) * pixel, from = lq_cue_get_position(&cue, seconds);
        double height =
            fmin(lq_samples_find_peak(samples, from, from + pixel) * lq_cue_get_gain(&cue, seconds),
                 1) *
            reach;
        cairo_rectangle(cr, x, middle - round(height), 1, 2 * round(height) + 1);
    }
    cairo_set_source_rgba(cr, 1, 1, 1, 0.36);
    cairo_fill(cr);
    cairo_destroy(cr);
    lq_paint_content_end(
        painter, area,
        start + ((double)samples->frames / samples->rate - lq_cue_get_position(&cue, 0)) / pixel, 0,
        FALSE);
}

static void draw_laps(const LqPainter *painter, const LqBar *bar, LqArea area) {
    const LqPlan *plan = painter->timeline->rows->plan;
    const LqClip *clip = bar->part;
    const LqPlanBinding *binding = lq_plan_find_binding(plan, clip->binding);
    guint model = binding ? lq_world_find_model(lq_plan_get_world(plan), binding->node) : LQ_NONE;
    const LqAnimation *animation =
        model == LQ_NONE
            ? NULL
            : lq_world_find_animation(lq_plan_get_world(plan), model, &clip->animation);
    if (!animation || animation->length == 0 || clip->speed.num == 0 ||
        clip->pace == LQ_PACE_DISTANCE)
        return;
    LqShotAxis shot = lq_axis_get_shot(&painter->timeline->axis, bar->segment);
    double second = shot.axis.scale / lq_ratio_to_number(clip->speed),
           period = lq_animation_get_seconds(animation) * second;
    double skipped =
        (double)clip->source_start / (double)lq_plan_get_sequence(plan)->ticks_per_second * second;
    lq_paint_content_end(painter, area,
                         lq_axis_get_tick_x(&shot.axis, clip->start) + period - skipped, period,
                         clip->loop);
}

/* Two lines that cross, as the weights do. */
static void draw_crossfade(const LqPainter *painter, LqArea area) {
    lq_paint_area(painter, area, (GdkRGBA){0, 0, 0, 0.25f});
    cairo_t *cr = lq_painter_new_cairo(painter, area);
    cairo_move_to(cr, area.left, area.bottom);
    cairo_line_to(cr, area.right, area.top);
    cairo_move_to(cr, area.left, area.top);
    cairo_line_to(cr, area.right, area.bottom);
    cairo_set_source_rgba(cr, 1, 1, 1, 0.75);
    cairo_set_line_width(cr, 1.2);
    cairo_stroke(cr);
    cairo_destroy(cr);
}

LqArea lq_paint_clip(const LqPainter *painter, const LqRow *row, const LqBar *bar, LqArea area) {
    LqTick covered = bar->range.start;
    for (const LqBar *earlier = row->bars.items; earlier < bar; earlier++)
        if (!((const LqClip *)earlier->part)->muted && !((const LqClip *)bar->part)->muted)
            covered = MAX(covered, MIN(earlier->range.end, bar->range.end));
    draw_laps(painter, bar, area);
    if (covered == bar->range.start)
        return area;
    double end = lq_painter_get_x(painter, covered);
    draw_crossfade(painter, (LqArea){area.left, area.top, end, area.bottom});
    area.left = end;
    return area;
}

static void draw_fade(const LqPainter *painter, LqArea area, double dark, double clear) {
    graphene_rect_t bounds =
        GRAPHENE_RECT_INIT((float)MIN(dark, clear), (float)area.top, (float)fabs(clear - dark),
                           (float)(area.bottom - area.top));
    if (bounds.size.width >= 1)
        gtk_snapshot_append_linear_gradient(
            painter->snapshot, &bounds, &GRAPHENE_POINT_INIT((float)dark, 0),
            &GRAPHENE_POINT_INIT((float)clear, 0),
            (GskColorStop[]){{0, {0, 0, 0, 0.85f}}, {1, {0, 0, 0, 0}}}, 2);
}

void lq_paint_shot_fades(const LqPainter *painter, const LqCut *cut, LqArea area) {
    LqTick length = cut->range.end - cut->range.start;
    draw_fade(painter, area, lq_painter_get_x(painter, cut->range.start),
              lq_painter_get_x(painter, cut->range.start + MIN(cut->fade_in, length)));
    draw_fade(painter, area, lq_painter_get_x(painter, cut->range.end),
              lq_painter_get_x(painter, cut->range.end - MIN(cut->fade_out, length)));
}
