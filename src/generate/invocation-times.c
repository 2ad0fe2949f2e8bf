/* Converts the times in an invocation's text between film time and scene time. */
#include "generator-context.h"

#include "edit/shots.h"
#include "edit/timebase.h"

typedef struct {
    LqInvocation *invocation;
    LqClock clock;
    const LqTimeMap *map;
    const LqTimeSegment *shot; /* through which times go to the film; NULL goes to the scene */
    LqTimeSpan given;          /* of the film times that were typed */
} Converter;

/* In frames, exactly. NULL if that does not fit. */
static char *format_frames(const LqClock *clock, LqTime time) {
    LqTime origin = lq_time_from_tick(clock->origin), zero = lq_time_from_tick(0);
    gboolean is_early = lq_time_compare(time, origin) < 0;
    LqRatio period, frames;
    if (!lq_time_subtract(is_early ? origin : time, is_early ? time : origin, &time) ||
        !lq_clock_get_period(clock, &period) ||
        !lq_time_map(time, zero, zero, lq_ratio_invert(period), &time) ||
        !lq_time_divide(time, lq_time_from_tick(1), &frames))
        return NULL;
    return g_strconcat(is_early ? "-" : "", lq_ratio_show(frames).text, NULL);
}

/* NULL for text that is no time, which parsing then reports. */
static char *convert_time(Converter *converter, const char *text, gboolean is_end) {
    GHashTable *recorded = converter->invocation->recorded_times;
    LqTime time;
    if (!converter->shot && g_hash_table_contains(recorded, text))
        return g_strdup(g_hash_table_lookup(recorded, text));
    if (!lq_clock_parse_time(&converter->clock, text, FALSE, &time, NULL))
        return NULL;
    lq_time_span_include(&converter->given, time);
    if (!converter->shot)
        return format_frames(
            &converter->clock,
            (is_end ? lq_time_map_end_to_scene : lq_time_map_to_scene)(converter->map, time));
    char *film = format_frames(&converter->clock, lq_time_segment_to_film(converter->shot, time));
    if (film)
        g_hash_table_insert(recorded, g_strdup(film), g_strdup(text));
    return film;
}

static void convert_param(Converter *converter, const LqGenParam *param, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    lq_invocation_set(converter->invocation, param->name, NULL);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words =
            param->kind == LQ_PARAM_POSE ? lq_pose_split(*line) : g_strsplit(*line, "\n", 1);
        char *time = *words ? convert_time(converter, *words,
                                           param == &lq_param_end || (line > lines && !line[1]))
                            : NULL;
        if (time) {
            g_free(*words);
            *words = time;
        }
        g_autofree char *converted = g_strjoinv(" ", words);
        lq_invocation_append(converter->invocation, param->name, converted);
    }
}

static LqTimeSpan convert(LqInvocation *invocation, const LqSequence *sequence,
                          const LqRange *recorded) {
    g_autofree LqTimeMap *map = lq_time_map_new(sequence);
    Converter converter = {invocation, lq_sequence_get_clock(sequence), map,
                           .given = LQ_TIME_SPAN_EMPTY};
    if (lq_time_map_is_identity(map))
        return converter.given;
    if (recorded)
        converter.shot = lq_time_map_find_scene(
            map, lq_time_from_tick(recorded->start + (recorded->end - recorded->start) / 2),
            (LqTimeSpan){lq_time_from_tick(0), lq_time_from_tick(0)});
    for (const LqGenParam *const *param = invocation->generator->params; *param; param++) {
        const char *text = lq_invocation_get(invocation, (*param)->name);
        if (text && ((*param)->kind == LQ_PARAM_TIME || (*param)->kind == LQ_PARAM_POSE))
            convert_param(&converter, *param, text);
    }
    return converter.given;
}

gboolean lq_gen_convert_to_scene(LqGenContext *ctx) {
    gboolean has_only_end = lq_invocation_get(ctx->invocation, lq_param_end.name) &&
                            !lq_invocation_get(ctx->invocation, lq_param_start.name);
    LqTimeSpan given = convert(ctx->invocation, ctx->sequence, NULL);
    ctx->take = ctx->whole;
    if (lq_time_compare(given.start, given.end) > 0)
        return TRUE;
    if (has_only_end)
        given.start = lq_time_from_tick(ctx->sequence->range.start);
    g_autofree LqTimeMap *map = lq_time_map_new(ctx->sequence);
    LqRange film = lq_time_map_get_take(map, given.start);
    ctx->take = lq_time_map_bound_scene(map, (LqRange){MAX(film.start, ctx->sequence->range.start),
                                                       MIN(film.end, ctx->sequence->range.end)});
    return lq_edit_require_one_take(ctx->sequence, given, ctx->problems);
}

void lq_invocation_convert_to_film(LqInvocation *invocation, const LqSequence *sequence,
                                   LqRange recorded) {
    convert(invocation, sequence, &recorded);
}
