#include "eval/clips/mixer.h"

#include "eval/path/rail.h"
#include "eval/slots.h"
#include "math/slerp.h"

#define ROTATION_WIDTH 4

/* Time */

const LqMixerSegment *lq_mixer_find_segment(const LqMixer *mixer, LqTime scene) {
    const LqMixerSegment *segment = mixer->segments.items;
    for (guint left = mixer->segments.count; left > 1; left -= left / 2)
        segment += segment[left / 2].start <= scene.whole ? left / 2 : 0;
    return segment;
}

/* How much of a clip is mixed over those before it in the segment. */
static double get_alpha(const LqMixerSegment *segment, guint index, LqTime scene) {
    LqRange fade = {segment->clips[index]->clip->start, segment->clips[index]->fade_end};
    if (index == 0 || scene.whole >= fade.end)
        return 1;
    return scene.whole < fade.start ? 0 : lq_range_get_progress(fade, scene);
}

double lq_mixer_get_distance(const LqMixer *mixer, LqTime scene) {
    double distance = 0;
    LQ_EACH (rail, mixer->rails)
        distance +=
            lq_rail_get_distance(*rail, scene) - lq_rail_get_distance(*rail, lq_time_from_tick(0));
    return distance;
}

/* Where the exact time would overflow, its fraction of a tick is dropped. */
static LqTime scale_time(LqTime time, LqRatio factor) {
    if (!lq_time_scale(time, factor, &time))
        lq_time_scale(lq_time_from_tick(time.whole), factor, &time);
    return time;
}

static LqTime play_by_time(const LqPlanClip *played, LqTime scene) {
    const LqClip *clip = played->clip;
    LqTick length = played->animation->source->length;
    scene.whole -= clip->start;
    LqTime time = scale_time(scene, clip->speed);
    time.whole += clip->source_start;
    time = scale_time(time, played->timebases);
    if (clip->loop && (scene.whole < clip->duration || time.whole % length != 0))
        time.whole %= length;
    return time.whole < length ? time : lq_time_from_tick(length);
}

static LqTime play_by_distance(const LqMixer *mixer, const LqPlanClip *played, LqTime scene) {
    double length = (double)played->animation->source->length;
    double ticks =
        (double)played->clip->source_start / mixer->ticks_per_second *
            LQ_ANIMATION_TICKS_PER_SECOND +
        (lq_mixer_get_distance(mixer, scene) - played->start_distance) * played->ticks_per_metre;
    if (played->clip->loop)
        ticks -= floor(ticks / length) * length;
    return lq_time_from_tick((LqTick)llround(fmin(fmax(ticks, 0), length)));
}

LqTime lq_mixer_get_animation_time(const LqMixer *mixer, const LqPlanClip *played, LqTime scene) {
    const LqClip *clip = played->clip;
    LqTime length = lq_time_from_tick(played->animation->source->length);
    if (length.whole == 0)
        return length;
    scene = lq_range_clamp((LqRange){clip->start, clip->start + clip->duration}, scene);
    LqTime time = played->ticks_per_metre != 0 ? play_by_distance(mixer, played, scene)
                                               : play_by_time(played, scene);
    if (clip->reverse)
        lq_time_subtract(length, time, &time);
    return time;
}

/* Root motion. Mixing positions would make a model lurch in a crossfade, so each clip plays in
 * place, and the mix of their velocities is integrated. */

double lq_mixer_segment_get_weight(const LqMixerSegment *segment, guint index, LqTime scene,
                                   double part) {
    double weight = 1;
    for (guint i = index; i < segment->count; i++) {
        double alpha = lq_lerp(get_alpha(segment, i, lq_time_from_tick(segment->start)),
                               get_alpha(segment, i, scene), part);
        weight *= i == index ? alpha : 1 - alpha;
    }
    return weight;
}

LqVec3 lq_mixer_get_travel(const LqMixer *mixer, const LqMixerSegment *segment, LqTime scene) {
    LqVec3 travel = segment->travelled;
    double elapsed = lq_time_since(scene, segment->start) / mixer->ticks_per_second;
    for (guint i = 0; i < segment->count; i++) {
        const LqPlanClip *played = segment->clips[i];
        double seconds =
            fmin(elapsed, played->travel_seconds - (double)(segment->start - played->clip->start) /
                                                       mixer->ticks_per_second);
        if (seconds <= 0)
            continue;
        /* Simpson's rule is exact, since a weight is at most a cubic. */
        double end = seconds / elapsed;
        double mean = (lq_mixer_segment_get_weight(segment, i, scene, 0) +
                       4 * lq_mixer_segment_get_weight(segment, i, scene, end / 2) +
                       lq_mixer_segment_get_weight(segment, i, scene, end)) /
                      6;
        travel = lq_vec3_add(travel, lq_vec3_scale(played->velocity, mean * seconds));
    }
    return travel;
}

static void displace(double *translation, LqVec3 offset) {
    translation[0] += offset.x;
    translation[1] += offset.y;
    translation[2] += offset.z;
}

/* If a rail or the mixer moves the model instead, at an even pace, only that much is taken out. So
 * the body still surges with each step, and planted feet stay put. */
static void take_out_travel(const LqPlanClip *played, LqTime time, double *pose) {
    const LqMixerAnimation *animation = played->animation;
    gboolean is_even = played->clip->root_motion == LQ_ROOT_CARRY || played->ticks_per_metre != 0;
    if (animation->root == LQ_NONE || (!is_even && played->clip->root_motion == LQ_ROOT_REPEAT))
        return;
    double part =
        is_even
            ? lq_range_get_progress((LqRange){0, MAX(animation->source->length, 1)}, time)
            : lq_vec3_dot(animation->measure,
                          lq_vec3_sub(lq_block_get_vec3(pose, animation->root), animation->first));
    displace(pose + animation->root, lq_vec3_scale(animation->travel, -part));
}

/* Poses */

static void sample_curves(const LqMixerAnimation *animation, LqTime time, double *pose) {
    const LqTick *located = NULL;
    LqCurvePosition position = {0};
    gboolean is_linear = FALSE;
    LqSlerp slerp = {0};
    LQ_EACH (each, animation->curves) {
        const LqCurve *curve = &each->curve;
        if (curve->ticks != located) {
            located = curve->ticks;
            position = lq_curve_locate(curve, time);
            is_linear = position.alpha > 0 && curve->spans[position.key] == LQ_INTERPOLATION_LINEAR;
            if (is_linear)
                lq_slerp_init(&slerp, position.alpha);
        }
        const double *from = lq_curve_get_value(curve, position.key);
        if (is_linear && curve->width == ROTATION_WIDTH)
            lq_slerp_apply(&slerp, from, from + ROTATION_WIDTH, pose + each->offset);
        else
            lq_curve_sample_at(curve, position, pose + each->offset);
    }
}

static void sample_clip(const LqMixer *mixer, const LqPlanClip *played, LqTime scene,
                        const double *numbers, double *pose) {
    for (guint i = 0; i < mixer->slots.count; i++)
        pose[i] = numbers[mixer->slots.items[i]];
    LqTime time = lq_mixer_get_animation_time(mixer, played, scene);
    sample_curves(played->animation, time, pose);
    take_out_travel(played, time, pose);
}

static void mix(const LqMixer *mixer, double *pose, const double *other, double alpha) {
    LqSlerp slerp;
    lq_slerp_init(&slerp, alpha);
    guint i = 0;
    for (; i < mixer->first_linear; i += ROTATION_WIDTH)
        lq_slerp_apply(&slerp, pose + i, other + i, pose + i);
    for (; i < mixer->first_flag; i++)
        pose[i] = lq_lerp(pose[i], other[i], alpha);
    for (; i < mixer->slots.count && alpha >= 0.5; i++)
        pose[i] = other[i];
}

void lq_mixer_sample(const LqMixer *mixer, LqTime scene, double *numbers, double *scratch) {
    const LqMixerSegment *segment = lq_mixer_find_segment(mixer, scene);
    double *pose = scratch, *other = scratch + mixer->slots.count;
    sample_clip(mixer, segment->clips[0], scene, numbers, pose);
    for (guint i = 1; i < segment->count; i++) {
        sample_clip(mixer, segment->clips[i], scene, numbers, other);
        mix(mixer, pose, other, get_alpha(segment, i, scene));
    }
    if (mixer->root != LQ_NONE)
        displace(pose + mixer->root, lq_mixer_get_travel(mixer, segment, scene));
    for (guint i = 0; i < mixer->slots.count; i++)
        numbers[mixer->slots.items[i]] = pose[i];
}
