#include "edit/keys.h"

#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/timebase.h"
#include "model/time-map.h"

/* The keys of one lane, split into those that a command names and the rest. */
typedef struct {
    const char *name;
    LqLane lane;
    LqKey *named; /* copies, in order of time and each once */
    guint count;
    LqKeys rest;
    LqScratch *scratch;
} Split;

typedef LqSequence *(*LaneEdit)(const LqSequence *sequence, const Split *split, gconstpointer data,
                                LqProblems *problems);

static int compare_refs(const void *a, const void *b) {
    const LqKeyRef *first = a, *second = b;
    int order = strcmp(first->track, second->track);
    return order != 0 ? order : (first->tick > second->tick) - (first->tick < second->tick);
}

/* `refs` are sorted. */
static void split_keys(Split *split, LqKeyRefs refs, guint64 factor) {
    LqKeys keys = split->lane.keys;
    LqKey *rest = lq_scratch_copy(split->scratch, NULL, sizeof(LqKey), 0, keys.count);
    split->named = lq_scratch_copy(split->scratch, NULL, sizeof(LqKey), 0, refs.count);
    split->rest.items = rest;
    guint next = 0;
    LQ_EACH (key, keys) {
        while (next < refs.count && refs.items[next].tick * factor < key->tick)
            next++;
        if (next < refs.count && refs.items[next].tick * factor == key->tick) {
            split->named[split->count++] = *key;
            next++; /* a file with errors may have a second key on this tick */
        } else {
            rest[split->rest.count++] = *key;
        }
    }
}

/* Runs `edit` on each lane that `keys` name: in `source` if that is given, else in the sequence.
 * `factor` is how much the timebase has been multiplied by since the keys were named. */
static LqSequence *edit_lanes(const LqSequence *sequence, const LqSequence *source, LqKeyRefs keys,
                              guint64 factor, LaneEdit edit, gconstpointer data,
                              LqProblems *problems) {
    g_autoptr(LqScratch) memory = lq_scratch_new();
    LqKeyRef *sorted = LQ_SCRATCH_COPY(memory, keys, 0);
    qsort(sorted, keys.count, sizeof *sorted, compare_refs);
    g_autoptr(LqSequence) result = lq_sequence_ref(sequence);
    for (guint first = 0, end = 0; first < keys.count; first = end) {
        g_autoptr(LqScratch) scratch = lq_scratch_new();
        Split split = {sorted[first].track, .scratch = scratch};
        while (end < keys.count && g_str_equal(sorted[end].track, split.name))
            end++;
        if (source && !lq_lane_find(source, split.name, &split.lane))
            continue;
        if (!source && !lq_lane_find_editable(result, split.name, &split.lane, problems))
            return NULL;
        split_keys(&split, (LqKeyRefs){sorted + first, end - first}, factor);
        if (!lq_edit_advance(&result, edit(result, &split, data, problems)))
            return NULL;
    }
    return g_steal_pointer(&result);
}

/* Both are in order. At a tick that both have, the key of `incoming` is kept. */
static LqKeys merge_keys(LqScratch *scratch, LqKeys staying, LqKeys incoming) {
    LqKey *merged =
        lq_scratch_copy(scratch, NULL, sizeof(LqKey), 0, staying.count + incoming.count);
    guint count = 0, next = 0;
    LQ_EACH (key, incoming) {
        for (; next < staying.count && staying.items[next].tick <= key->tick; next++)
            if (staying.items[next].tick < key->tick)
                merged[count++] = staying.items[next];
        merged[count++] = *key;
    }
    while (next < staying.count)
        merged[count++] = staying.items[next++];
    return (LqKeys){merged, count};
}

/* Writes the named keys into the lane, over the keys `staying`, and lists them in `placed`. */
static LqSequence *put_named(const LqSequence *sequence, const Split *split, LqKeys staying,
                             GArray *placed) {
    for (guint i = 0; placed && i < split->count; i++)
        g_array_append_vals(placed, &(LqKeyRef){split->name, split->named[i].tick}, 1);
    return lq_lane_with_keys(
        sequence, &split->lane,
        merge_keys(split->scratch, staying, (LqKeys){split->named, split->count}));
}

static LqSequence *delete_in_lane(const LqSequence *sequence, const Split *split,
                                  gconstpointer data, LqProblems *problems) {
    return lq_lane_with_keys(sequence, &split->lane, split->rest);
}

LqSequence *lq_edit_delete_keys(const LqSequence *sequence, LqKeyRefs keys, LqProblems *problems) {
    return edit_lanes(sequence, NULL, keys, 1, delete_in_lane, NULL, problems);
}

typedef struct Retiming {
    gboolean (*apply)(const struct Retiming *retiming, LqKey *key);
    LqTick pivot, from, to;
    GArray *placed;
    const LqKeyWarp *warp;
} Retiming;

static gboolean shift_key(const Retiming *retiming, LqKey *key) {
    return lq_tick_shift(key->tick, retiming->from, retiming->to, &key->tick);
}

static LqTick get_gap(LqTick a, LqTick b) {
    return a > b ? a - b : b - a;
}

/* `to + (tick - from) * factor`, to the nearest tick. */
static gboolean map_tick(LqTick *tick, LqTick from, LqTick to, LqRatio factor) {
    LqTime gap;
    if (!lq_time_scale(lq_time_from_tick(get_gap(*tick, from)), factor, &gap))
        return FALSE;
    LqTick rounded = lq_time_round(gap);
    return *tick >= from ? lq_tick_shift(to, 0, rounded, tick)
                         : lq_tick_shift(to, rounded, 0, tick);
}

static void scale_slopes(LqKey *key, LqRatio stretch) {
    double factor = (double)stretch.den / (double)stretch.num;
    for (guint i = 0; i < lq_shape_count_parts(key->in.shape); i++)
        key->in.parts[i] *= factor;
    for (guint i = 0; i < lq_shape_count_parts(key->out.shape); i++)
        key->out.parts[i] *= factor;
}

static gboolean stretch_key(const Retiming *retiming, LqKey *key) {
    LqTick pivot = retiming->pivot;
    LqRatio factor = lq_ratio_new(get_gap(retiming->to, pivot), get_gap(retiming->from, pivot));
    scale_slopes(key, factor);
    return map_tick(&key->tick, pivot, pivot, factor);
}

static gboolean warp_key(const Retiming *retiming, LqKey *key) {
    scale_slopes(key, retiming->warp->stretch);
    return retiming->warp->move(&key->tick, retiming->warp->data);
}

static LqSequence *retime_in_lane(const LqSequence *sequence, const Split *split,
                                  gconstpointer data, LqProblems *problems) {
    const Retiming *retiming = data;
    for (LqKey *key = split->named; key < split->named + split->count; key++)
        if (!retiming->apply(retiming, key))
            return lq_edit_refuse_time(problems);
    /* Keys that cross a cut may land in another order. */
    qsort(split->named, split->count, sizeof(LqKey), lq_compare_ticks);
    for (LqKey *key = split->named; key < split->named + split->count; key++) {
        if (lq_keys_find(split->rest, key->tick) ||
            (key > split->named && key[-1].tick == key->tick))
            return lq_edit_refuse(problems, LQ_PROBLEM_REPEATED, split->name,
                                  _("Choose another time, or delete one of them first"),
                                  _("Two keys of “%s” would be at %s"),
                                  lq_name_lane(problems, &split->lane),
                                  lq_name_time(problems, sequence, key->tick));
    }
    return put_named(sequence, split, split->rest, retiming->placed);
}

/* The retiming's `pivot` and `from` are in the timebase of `sequence`. */
static LqSequence *retime(const LqSequence *sequence, LqKeyRefs keys, Retiming retiming, LqTime to,
                          LqProblems *problems) {
    g_autoptr(LqSequence) fitted = lq_edit_fit_time(sequence, to, &retiming.to, problems);
    if (!fitted)
        return NULL;
    if (!g_uint64_checked_mul(&retiming.pivot, retiming.pivot, to.den) ||
        !g_uint64_checked_mul(&retiming.from, retiming.from, to.den))
        return lq_edit_refuse_time(problems);

    return edit_lanes(fitted, NULL, keys, to.den, retime_in_lane, &retiming, problems);
}

LqSequence *lq_edit_move_keys(const LqSequence *sequence, LqKeyRefs keys, LqTick from, LqTime to,
                              GArray *placed, LqProblems *problems) {
    return retime(sequence, keys, (Retiming){shift_key, .from = from, .placed = placed}, to,
                  problems);
}

LqSequence *lq_edit_scale_keys(const LqSequence *sequence, LqKeyRefs keys, LqTick pivot,
                               LqTick from, LqTime to, GArray *placed, LqProblems *problems) {
    int side = lq_time_compare(to, lq_time_from_tick(pivot));
    if (from == pivot || side == 0 || (side > 0) != (from > pivot))
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, NULL,
                              _("Keep the last key after the first"),
                              _("Keys cannot be scaled to nothing, or reversed"));
    return retime(sequence, keys, (Retiming){stretch_key, pivot, from, .placed = placed}, to,
                  problems);
}

LqSequence *lq_edit_warp_keys(const LqSequence *sequence, LqKeyRefs keys, guint64 factor,
                              const LqKeyWarp *warp, GArray *placed, LqProblems *problems) {
    return edit_lanes(sequence, NULL, keys, factor, retime_in_lane,
                      &(Retiming){warp_key, .placed = placed, warp}, problems);
}

typedef struct {
    const LqKeyCopy *copy;
    const char *onto;
    guint64 factor; /* ticks here in one tick of the source */
    LqTime time;
    const LqTimeMap *from, *to;
    GArray *placed;
} Pasting;

/* The film time at which the source showed one of its ticks. */
static LqTime find_shown_time(const Pasting *pasting, LqTick tick) {
    return lq_time_map_to_film(pasting->from, lq_time_from_tick(tick), pasting->copy->near);
}

/* A later key that lands on a cut ends the shot before it. */
static gboolean place_tick(const Pasting *pasting, LqTick *tick) {
    LqTime anchor = find_shown_time(pasting, pasting->copy->anchor), film;
    if (!lq_time_map(find_shown_time(pasting, *tick), anchor, pasting->time,
                     (LqRatio){pasting->factor, 1}, &film))
        return FALSE;
    gboolean is_later = lq_time_compare(film, pasting->time) > 0;
    *tick = lq_time_round(
        (is_later ? lq_time_map_end_to_scene : lq_time_map_to_scene)(pasting->to, film));
    return TRUE;
}

/* `name`, or else an interned id, which outlives the revisions on the way to the result. */
static const char *choose_lane(LqSequence **revision, const char *name, const LqLane *source,
                               LqProblems *problems) {
    LqLane lane;
    if (source->kind != LQ_LANE_TRACK)
        return name;
    const char *binding = source->track->binding, *channel = source->track->channel;
    if (lq_lane_find(*revision, name, &lane) && g_str_equal(lane.track->channel, channel))
        return name;
    const LqTrack *track = lq_edit_ensure_track(revision, binding, channel, problems);
    return track ? g_intern_string(track->id) : NULL;
}

static LqSequence *paste_lane(const LqSequence *sequence, const Split *split, gconstpointer data,
                              LqProblems *problems) {
    const Pasting *pasting = data;
    g_autoptr(LqSequence) result = lq_sequence_ref(sequence);
    Split target = *split;
    target.name =
        pasting->onto ? pasting->onto : choose_lane(&result, split->name, &split->lane, problems);
    if (!target.name || !lq_lane_find_keyable(result, target.name, &target.lane, problems))
        return NULL;
    for (LqKey *key = split->named; key < split->named + split->count; key++)
        if (!place_tick(pasting, &key->tick))
            return lq_edit_refuse_time(problems);
    qsort(split->named, split->count, sizeof(LqKey), lq_compare_ticks);
    return put_named(result, &target, target.lane.keys, pasting->placed);
}

LqSequence *lq_edit_paste_keys(const LqSequence *sequence, const LqKeyCopy *copy, LqTime time,
                               const char *onto, GArray *placed, LqProblems *problems) {
    Pasting pasting = {copy, onto, .placed = placed};
    g_autoptr(LqSequence) result = lq_edit_multiply_timebase(
        sequence, lq_sequence_get_scene_time(sequence, time).den, problems);
    if (!result)
        return NULL;
    LqRatio ticks = lq_ratio_new(result->ticks_per_second, copy->source->ticks_per_second);
    pasting.factor = ticks.num;
    if (!lq_edit_advance(&result, lq_edit_multiply_timebase(result, ticks.den, problems)))
        return NULL;
    if (!lq_time_scale(time, (LqRatio){result->ticks_per_second / sequence->ticks_per_second, 1},
                       &pasting.time))
        return lq_edit_refuse_time(problems);
    g_autofree LqTimeMap *from = lq_time_map_new(copy->source), *to = lq_time_map_new(result);
    pasting.from = from;
    pasting.to = to;
    return edit_lanes(result, copy->source, copy->keys, 1, paste_lane, &pasting, problems);
}

typedef struct {
    LqKeyFunc change;
    gconstpointer data;
} Change;

static LqSequence *change_in_lane(const LqSequence *sequence, const Split *split,
                                  gconstpointer data, LqProblems *problems) {
    const Change *change = data;
    for (guint i = 0; i < split->count; i++)
        change->change(&split->named[i], &split->lane, change->data);
    return put_named(sequence, split, split->rest, NULL);
}

LqSequence *lq_edit_change_keys(const LqSequence *sequence, LqKeyRefs keys, LqKeyFunc change,
                                gconstpointer data, LqProblems *problems) {
    return edit_lanes(sequence, NULL, keys, 1, change_in_lane, &(Change){change, data}, problems);
}

typedef struct {
    const LqSequence *sequence;
    LqInterpolation interpolation;
} Interpolating;

static void interpolate_key(LqKey *key, const LqLane *lane, gconstpointer data) {
    const Interpolating *wanted = data;
    LqValueShape shape = key->value.shape;
    LQ_EACH (parameter, wanted->sequence->parameters)
        if (g_strcmp0(key->parameter, parameter->name) == 0)
            shape = lq_type_get_shape(parameter->type);
    if (shape != LQ_SHAPE_FLAG && shape != LQ_SHAPE_NAME)
        key->interpolation = wanted->interpolation;
}

LqSequence *lq_edit_set_interpolation(const LqSequence *sequence, LqKeyRefs keys,
                                      LqInterpolation interpolation, LqProblems *problems) {
    return lq_edit_change_keys(sequence, keys, interpolate_key,
                               &(Interpolating){sequence, interpolation}, problems);
}

static void offset_key(LqKey *key, const LqLane *lane, gconstpointer data) {
    const LqValue *offset = data;
    if (key->value.shape != offset->shape)
        return;
    if (offset->shape != LQ_SHAPE_QUAD) {
        for (guint i = 0; i < lq_shape_count_parts(offset->shape); i++)
            key->value.parts[i] += offset->parts[i];
        return;
    }
    LqValue *turned[] = {&key->value, &key->in, &key->out};
    for (guint i = 0; i < G_N_ELEMENTS(turned); i++)
        if (turned[i]->shape == LQ_SHAPE_QUAD)
            turned[i]->quat = lq_quat_multiply(offset->quat, turned[i]->quat);
}

LqSequence *lq_edit_offset_keys(const LqSequence *sequence, LqKeyRefs keys, LqValue offset,
                                LqProblems *problems) {
    return lq_edit_change_keys(sequence, keys, offset_key, &offset, problems);
}

void lq_key_set_tangents(LqKey *key, LqTangents tangents, LqValue in, LqValue out) {
    key->tangents = tangents;
    key->in = tangents == LQ_TANGENTS_BROKEN ? in : (LqValue){0};
    key->out =
        tangents == LQ_TANGENTS_BROKEN || tangents == LQ_TANGENTS_JOINED ? out : (LqValue){0};
}
