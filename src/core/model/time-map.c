#include "model/time-map.h"

#include "math/uint128.h"

/* Where the exact result does not fit, the whole ticks alone are converted. */
static LqTime convert(LqTime time, LqTick from, LqTick to, LqRatio factor) {
    gboolean is_later = time.whole >= from;
    LqTime exact;
    if (factor.num != factor.den &&
        lq_time_map(time, lq_time_from_tick(from), lq_time_from_tick(to), factor, &exact))
        return exact;
    LqUint128 gap =
        (LqUint128)(is_later ? time.whole - from : from - time.whole) * factor.num / factor.den;
    if (gap > (is_later ? G_MAXUINT64 - to : to))
        return lq_time_from_tick(is_later ? G_MAXUINT64 : 0);
    LqTick whole = is_later ? to + (LqTick)gap : to - (LqTick)gap;
    return factor.num == factor.den ? (LqTime){whole, time.num, time.den}
                                    : lq_time_from_tick(whole);
}

LqTime lq_time_segment_to_scene(const LqTimeSegment *segment, LqTime film) {
    return convert(film, segment->film.start, segment->source, segment->speed);
}

LqTime lq_time_segment_to_film(const LqTimeSegment *segment, LqTime scene) {
    return convert(scene, segment->source, segment->film.start, lq_ratio_invert(segment->speed));
}

gboolean lq_time_segment_shows(const LqTimeSegment *segment, LqTime scene) {
    return lq_time_compare(segment->scene.start, scene) <= 0 &&
           lq_time_compare(scene, segment->scene.end) <= 0;
}

static LqTick get_instance_end(const LqSubsequence *instance) {
    return instance->start + MIN(instance->duration, G_MAXUINT64 - instance->start);
}

LqRange lq_time_segment_get_window(const LqTimeSegment *segment, const LqSubsequence *instance) {
    if (segment->runs_on && g_str_equal(segment->runs_on, instance->id))
        return (LqRange){instance->start, segment->overrun.end};
    gboolean waits = segment->runs_on && instance->start >= segment->overrun.start;
    return (LqRange){instance->start, waits ? instance->start : get_instance_end(instance)};
}

static void set_end(LqTimeSegment *segment, LqTick end) {
    segment->film.end = end;
    segment->scene.end = lq_time_segment_to_scene(segment, lq_time_from_tick(end));
}

LqTimeSegment lq_cut_get_segment(const LqCut *cut) {
    LqTimeSegment segment = {cut->range, lq_cut_get_source_start(cut), lq_cut_get_speed(cut)};
    segment.scene.start = lq_time_from_tick(segment.source);
    set_end(&segment, cut->range.end);
    return segment;
}

LqTimeSegment lq_time_segment_make(const LqSequence *sequence, const LqCut *cut) {
    LqTimeSegment segment = lq_cut_get_segment(cut);
    const LqSubsequence *instance =
        cut->runs_on ? lq_sequence_find(sequence, LQ_PART_SUBSEQUENCE, cut->subsequence) : NULL;
    if (instance && get_instance_end(instance) < lq_time_ceil(segment.scene.end)) {
        segment.runs_on = instance->id;
        segment.overrun = (LqRange){get_instance_end(instance), lq_time_ceil(segment.scene.end)};
    }
    return segment;
}

/* A segment that goes on from the last one, at the same speed, only lengthens that. */
static void append(LqTimeMap *map, LqTimeSegment segment) {
    LqTimeSegment *last = &map->items[map->count - 1];
    if (segment.film.start == last->film.start)
        return; /* an error, which prepare reports */
    set_end(last, segment.film.start);
    gboolean jumps = lq_time_compare(last->scene.end, segment.scene.start) != 0;
    segment.jumps = last->jumps + (jumps ? 1 : 0);
    if (jumps || last->runs_on || segment.runs_on || last->speed.num != segment.speed.num ||
        last->speed.den != segment.speed.den)
        map->items[map->count++] = segment;
    else
        set_end(last, segment.film.end);
}

/* Scene time that no shot plays, such as a key after the last, still gets a place in the film. */
static void open_ends(LqTimeMap *map) {
    LqTimeSegment *first = map->items, *last = &map->items[map->count - 1];
    gboolean is_earliest = TRUE, is_latest = TRUE;
    LQ_EACH (segment, *map) {
        is_earliest &= lq_time_compare(first->scene.start, segment->scene.start) <= 0;
        is_latest &= lq_time_compare(last->scene.end, segment->scene.end) >= 0;
    }
    if (is_earliest)
        first->scene.start = lq_time_segment_to_scene(first, lq_time_from_tick(0));
    if (is_latest)
        set_end(last, G_MAXUINT64);
}

LqTimeMap *lq_time_map_new(const LqSequence *sequence) {
    LqTimeMap *map = g_malloc0(sizeof *map + (sequence->cuts.count + 1) * sizeof(LqTimeSegment));
    guint count = 0;
    LQ_EACH (cut, sequence->cuts)
        if ((*cut)->range.start < (*cut)->range.end && lq_cut_get_speed(*cut).num > 0)
            map->items[count++] = lq_time_segment_make(sequence, *cut);
    if (count == 0)
        map->items[0] = lq_cut_get_segment(&(LqCut){.range = {0, G_MAXUINT64}});
    qsort(map->items, count, sizeof(LqTimeSegment), lq_compare_ticks);
    map->count = 1;
    for (guint i = 1; i < count; i++)
        append(map, map->items[i]);
    open_ends(map);
    return map;
}

gboolean lq_time_map_is_identity(const LqTimeMap *map) {
    const LqTimeSegment *first = map->items;
    return map->count == 1 && first->source == first->film.start &&
           first->speed.num == first->speed.den;
}

const LqTimeSegment *lq_time_map_find(const LqTimeMap *map, LqTime film) {
    const LqTimeSegment *segment = map->items;
    for (guint left = map->count; left > 1; left -= left / 2)
        segment += segment[left / 2].film.start <= film.whole ? left / 2 : 0;
    return segment;
}

const LqTimeSegment *lq_time_map_find_end(const LqTimeMap *map, LqTime film) {
    return lq_time_map_find(map, lq_time_from_tick(MAX(lq_time_ceil(film), 1) - 1));
}

/* In ticks; 0 inside the span. */
static double get_distance(LqTime time, LqTimeSpan span) {
    double offset = lq_time_since(time, time.whole);
    return MAX(0, MAX(lq_time_since(span.start, time.whole) - offset,
                      offset - lq_time_since(span.end, time.whole)));
}

/* `must_show` skips, with a quick test on whole ticks, the segments that do not play the time. */
static const LqTimeSegment *find_closest(const LqTimeMap *map, LqTime scene, LqTimeSpan near,
                                         gboolean must_show) {
    const LqTimeSegment *best = NULL;
    double least_miss = INFINITY, least_distance = INFINITY;
    LQ_EACH (segment, *map) {
        if (must_show &&
            (scene.whole < segment->scene.start.whole || scene.whole > segment->scene.end.whole))
            continue;
        double miss = get_distance(scene, segment->scene);
        double distance = miss > least_miss
                              ? INFINITY
                              : get_distance(lq_time_segment_to_film(segment, scene), near);
        if (miss < least_miss || distance < least_distance) {
            best = segment;
            least_miss = miss;
            least_distance = distance;
        }
    }
    return best;
}

const LqTimeSegment *lq_time_map_find_scene(const LqTimeMap *map, LqTime scene, LqTimeSpan near) {
    const LqTimeSegment *showing = find_closest(map, scene, near, TRUE);
    return showing ? showing : find_closest(map, scene, near, FALSE);
}

LqRange lq_time_map_get_take(const LqTimeMap *map, LqTime film) {
    const LqTimeSegment *first = lq_time_map_find(map, film), *last = first,
                        *final = &map->items[map->count - 1];
    while (first > map->items && first[-1].jumps == first->jumps)
        first--;
    while (last < final && last[1].jumps == last->jumps)
        last++;
    return (LqRange){first == map->items ? 0 : first->film.start,
                     last == final ? G_MAXUINT64 : last->film.end};
}

LqTime lq_time_map_to_scene(const LqTimeMap *map, LqTime film) {
    return lq_time_segment_to_scene(lq_time_map_find(map, film), film);
}

LqTime lq_time_map_end_to_scene(const LqTimeMap *map, LqTime film) {
    return lq_time_segment_to_scene(lq_time_map_find_end(map, film), film);
}

LqTime lq_time_map_to_film(const LqTimeMap *map, LqTime scene, LqTimeSpan near) {
    return lq_time_segment_to_film(lq_time_map_find_scene(map, scene, near), scene);
}

LqRange lq_time_map_bound_scene(const LqTimeMap *map, LqRange range) {
    const LqTimeSegment *first = lq_time_map_find(map, lq_time_from_tick(range.start));
    const LqTimeSegment *last = MAX(first, lq_time_map_find_end(map, lq_time_from_tick(range.end)));
    LqRange bounds = {G_MAXUINT64, 0};
    for (const LqTimeSegment *each = first; each <= last; each++) {
        LqTime start = lq_time_from_tick(each == first ? range.start : each->film.start);
        LqTime end = lq_time_from_tick(each == last ? range.end : each->film.end);
        bounds.start = MIN(bounds.start, lq_time_segment_to_scene(each, start).whole);
        bounds.end = MAX(bounds.end, lq_time_ceil(lq_time_segment_to_scene(each, end)));
    }
    return bounds;
}
