#include "edit/clips.h"

#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/timebase.h"
#include "eval/clips/gait.h"
#include "model/world-index.h"

#define CROSSFADE_SECONDS 0.3
/* Between a curve's first key and its last: about 12° of a rotation, or this part of a swing. */
#define LOOP_TOLERANCE 0.1

typedef struct {
    gboolean loops, travels, walks;
} Traits;

static gboolean rotation_returns(const LqCurve *curve) {
    const double *first = curve->values, *last = lq_curve_get_value(curve, curve->count - 1);
    double cosine = 0;
    for (guint i = 0; i < curve->width; i++)
        cosine += first[i] * last[i];
    return 2 - 2 * fabs(cosine) <= LOOP_TOLERANCE * LOOP_TOLERANCE;
}

static gboolean value_returns(const LqCurve *curve) {
    double distance = 0, farthest = 0;
    for (guint key = 1; key < curve->count; key++) {
        distance = 0;
        for (guint i = 0; i < curve->width; i++)
            distance += fabs(lq_curve_get_value(curve, key)[i] - curve->values[i]);
        farthest = MAX(farthest, distance);
    }
    return distance <= LOOP_TOLERANCE * farthest;
}

/* Rotations decide if there are any, since a root may travel. */
static gboolean ends_as_it_starts(const GArray *curves) {
    gboolean moves = FALSE, turns = FALSE, values_return = TRUE;
    LQ_EACH_IN_ARRAY (const LqJointCurve, each, curves) {
        if (each->curve.count < 2)
            continue;
        moves = TRUE;
        if (each->property->type != LQ_TYPE_QUATERNION)
            values_return &= value_returns(&each->curve);
        else if (rotation_returns(&each->curve))
            turns = TRUE;
        else
            return FALSE;
    }
    return turns || (moves && values_return);
}

/* Some runs pause in mid-stride, so that only their names tell them from gestures. */
static gboolean is_named_as_walk(const LqAnimation *animation) {
    return animation->name &&
           g_regex_match_simple("(?<![a-z])(?i:walk|run|jog)", animation->name, 0, 0);
}

static Traits find_traits(const LqWorld *world, guint model, const LqAnimation *animation) {
    g_autoptr(LqSkeleton) skeleton = lq_skeleton_new(world, model);
    g_autoptr(GArray) curves = lq_skeleton_match(skeleton, animation);
    Traits traits = {ends_as_it_starts(curves),
                     lq_gait_find_travel(skeleton, curves).root != LQ_NONE};
    traits.walks = traits.loops &&
                   lq_gait_measure_stride(skeleton, curves, animation->length) > 0 &&
                   (traits.travels || is_named_as_walk(animation) ||
                    lq_gait_keeps_moving(skeleton, curves, animation->length));
    return traits;
}

LqValue lq_world_name_animation(const LqWorld *world, guint model, const LqAnimation *animation) {
    LqValue name = lq_value_from_name(animation->name);
    return animation->name && lq_world_find_animation(world, model, &name) == animation
               ? name
               : lq_value_from_number(animation->index);
}

guint lq_world_get_model_root(const LqWorld *world, guint model) {
    guint largest = world->models.items[model].object;
    if (largest != LQ_NONE)
        return largest;
    g_autofree guint *sizes = g_new0(guint, world->nodes.count + 1);
    for (guint i = world->nodes.count; i-- > 0;) {
        const LqNode *node = &world->nodes.items[i];
        if (node->parent != LQ_NONE)
            sizes[node->parent] += sizes[i] + 1;
        else if (node->model == model && (largest == LQ_NONE || sizes[i] >= sizes[largest]))
            largest = i;
    }
    return largest;
}

char *lq_edit_bind_model(LqSequence **revision, const LqWorld *world, guint model,
                         LqProblems *problems) {
    g_autoptr(LqWorldIndex) index = lq_world_index_new(world);
    guint root = lq_world_get_model_root(world, model);
    LQ_EACH (binding, (*revision)->bindings)
        if ((*binding)->kind != LQ_BINDING_CAMERA && root != LQ_NONE &&
            lq_world_index_resolve(index, *binding, NULL) == root)
            return g_strdup((*binding)->id);
    const char *name = root == LQ_NONE ? NULL : world->nodes.items[root].name;
    g_autofree char *id = lq_sequence_make_id(*revision, LQ_PART_BINDING, name ? name : "model");
    return lq_edit_advance(revision, lq_edit_bind(*revision, world, root, id, problems))
               ? g_steal_pointer(&id)
               : NULL;
}

/* To the start of the binding's next clip and through a crossfade, or else to the end of the film.
 */
static LqTick find_room(const LqSequence *sequence, const LqClip *clip, LqTick fade) {
    g_autofree LqTimeMap *map = lq_time_map_new(sequence);
    LqTick end = lq_time_map_bound_scene(map, sequence->range).end;
    LQ_EACH (other, sequence->clips)
        if (g_str_equal((*other)->binding, clip->binding) && (*other)->start > clip->start + fade)
            end = MIN(end, (*other)->start + fade);
    return end > clip->start ? end - clip->start : 0;
}

static gboolean has_clips(const LqSequence *sequence, const char *binding) {
    LQ_EACH (other, sequence->clips)
        if (g_str_equal((*other)->binding, binding))
            return TRUE;
    return FALSE;
}

/* What is left of `other` before and after the new clip, each reaching into it by a crossfade. */
static void overwrite(LqSequence **revision, const LqClip *other, const LqClip *clip, LqTick fade) {
    LqClip before = *other, after = *other;
    before.duration =
        clip->start > other->start ? MIN(other->duration, clip->start + fade - other->start) : 0;
    lq_edit_advance(revision, lq_sequence_replace(*revision, LQ_PART_CLIP, other->id,
                                                  before.duration > 0 ? &before : NULL));
    if (lq_clip_get_end(other) <= lq_clip_get_end(clip))
        return;
    LqTime skipped = lq_time_from_tick(0);
    after.start = MAX(lq_clip_get_end(clip) - fade, other->start);
    after.duration = lq_clip_get_end(other) - after.start;
    lq_time_scale(lq_time_from_tick(after.start - other->start), other->speed, &skipped);
    after.source_start += lq_time_round(skipped);
    g_autofree char *id = lq_sequence_make_id(*revision, LQ_PART_CLIP, other->id);
    after.id = id;
    lq_edit_put(revision, LQ_PART_CLIP, &after);
}

static gboolean is_inside(const LqClip *inner, const LqClip *outer) {
    return g_str_equal(inner->binding, outer->binding) && !inner->muted && !outer->muted &&
           outer->start < inner->start && lq_clip_get_end(inner) < lq_clip_get_end(outer);
}

static const LqClip *find_outer(const LqSequence *sequence, const LqClip *inner) {
    LQ_EACH (outer, sequence->clips)
        if (is_inside(inner, *outer))
            return *outer;
    return NULL;
}

LqSequence *lq_edit_unnest_clip(const LqSequence *sequence, const char *id) {
    const LqClip *moved = lq_sequence_find(sequence, LQ_PART_CLIP, id);
    LqTick fade = lq_sequence_round_seconds(sequence, CROSSFADE_SECONDS);
    LqSequence *result = lq_sequence_ref(sequence);
    LQ_EACH (inner, sequence->clips) {
        g_autoptr(LqSequence) held = lq_sequence_ref(result);
        const LqClip *outer =
            *inner == moved || is_inside(*inner, moved) ? find_outer(held, *inner) : NULL;
        if (outer)
            overwrite(&result, outer, *inner, MIN(fade, (*inner)->duration / 2));
    }
    return result;
}

static LqTick choose_duration(const LqSequence *sequence, const LqClip *clip,
                              const LqAnimation *animation, Traits traits) {
    gboolean fills = animation->length == 0 || traits.walks ||
                     (traits.loops && !has_clips(sequence, clip->binding));
    LqTick room =
        fills ? find_room(sequence, clip, lq_sequence_round_seconds(sequence, CROSSFADE_SECONDS))
              : 0;
    /* Rounded up, so that the last pose is reached. The margin is for times that were floats. */
    double rate = lq_ratio_to_number(sequence->rate),
           frames = lq_animation_get_seconds(animation) / lq_ratio_to_number(clip->speed) * rate;
    return room > 0 ? room : lq_sequence_round_seconds(sequence, ceil(frames - 1e-3) / rate);
}

/* A model's first loop, put at the start of the film, is meant for all of it. A later shot may play
 * an earlier moment than the first does. */
static LqTick choose_start(const LqSequence *sequence, const LqClip *clip, Traits traits) {
    LqTime opening = lq_sequence_get_scene_time(sequence, lq_time_from_tick(sequence->range.start));
    if (!traits.loops || has_clips(sequence, clip->binding) ||
        clip->start != lq_time_round(opening))
        return clip->start;
    g_autofree LqTimeMap *map = lq_time_map_new(sequence);
    return lq_time_map_bound_scene(map, sequence->range).start;
}

static LqSequence *put(const LqSequence *sequence, LqClip clip, const LqAnimation *animation,
                       Traits traits) {
    LqTick fade = lq_sequence_round_seconds(sequence, CROSSFADE_SECONDS);
    const LqTrack *track = lq_sequence_find_track_for(sequence, clip.binding,
                                                      lq_channels[LQ_CHANNEL_TRANSLATION].path);
    gboolean is_on_rail = track && !track->muted && track->rails.count > 0;
    clip.loop = traits.loops;
    clip.pace = is_on_rail && traits.walks ? LQ_PACE_DISTANCE : LQ_PACE_TIME;
    clip.root_motion = !traits.travels ? LQ_ROOT_REPEAT
                       : is_on_rail    ? LQ_ROOT_PINNED
                                       : LQ_ROOT_CARRY;
    LqSequence *result = lq_sequence_ref(sequence);
    LQ_EACH (other, sequence->clips)
        if (g_str_equal((*other)->binding, clip.binding) && !(*other)->muted &&
            (*other)->start < lq_clip_get_end(&clip) && lq_clip_get_end(*other) > clip.start)
            overwrite(&result, *other, &clip, MIN(fade, clip.duration / 2));
    g_autofree char *id =
        lq_sequence_make_id(result, LQ_PART_CLIP, animation->name ? animation->name : "clip");
    clip.id = id;
    lq_edit_put(&result, LQ_PART_CLIP, &clip);
    return result;
}

LqSequence *lq_edit_add_clip(const LqSequence *sequence, const LqWorld *world,
                             const LqNewClip *wanted, LqProblems *problems) {
    const char *binding = wanted->binding;
    const LqBinding *found = lq_edit_require(sequence, LQ_PART_BINDING, binding, problems);
    if (!found)
        return NULL;
    g_autoptr(LqWorldIndex) index = lq_world_index_new(world);
    guint model = found->kind == LQ_BINDING_CAMERA
                      ? LQ_NONE
                      : lq_world_find_model(world, lq_world_index_resolve(index, found, NULL));
    const LqAnimation *animation =
        model == LQ_NONE ? NULL : lq_world_find_animation(world, model, &wanted->animation);
    if (!animation)
        return lq_edit_refuse(problems, LQ_PROBLEM_MISSING_TARGET, binding, NULL,
                              _("“%s” has no such animation"),
                              lq_name_part(problems, LQ_PART_BINDING, binding));
    LqClip clip = lq_default_clip;
    clip.binding = binding;
    clip.animation = lq_world_name_animation(world, model, animation);
    clip.speed = wanted->speed;
    clip.reverse = wanted->reverse;
    g_autoptr(LqSequence) fitted = lq_edit_fit_time(sequence, wanted->start, &clip.start, problems);
    LqTime length = lq_time_from_tick(0);
    if (fitted && wanted->length &&
        !lq_time_scale(*wanted->length, (LqRatio){wanted->start.den, 1}, &length))
        return lq_edit_refuse_time(problems);
    clip.duration = lq_time_ceil(length);
    Traits traits = find_traits(world, model, animation);
    if (fitted && !wanted->length) {
        clip.start = choose_start(fitted, &clip, traits);
        clip.duration = choose_duration(fitted, &clip, animation, traits);
    }
    return fitted ? put(fitted, clip, animation, traits) : NULL;
}
