/* From the clips of each binding to one writer: their crossfades, their pace and their travel. */
#include "eval/clips/gait.h"
#include "eval/clips/mixer.h"
#include "eval/prepare/prepare.h"

typedef struct {
    LqPreparation *preparation;
    GHashTable *skeletons; /* a model to its LqSkeleton */
    GHashTable *strides;   /* an LqAnimation to the double that was measured */
} Builder;

static const LqSkeleton *get_skeleton(const Builder *builder, guint model) {
    gpointer key = GUINT_TO_POINTER(model);
    if (!g_hash_table_contains(builder->skeletons, key))
        g_hash_table_insert(builder->skeletons, key,
                            lq_skeleton_new(builder->preparation->plan->world, model));
    return g_hash_table_lookup(builder->skeletons, key);
}

static LqLocation locate(const Builder *builder, const LqFoundClip *found) {
    return (LqLocation){builder->preparation, found->timeline->sequence, LQ_PART_CLIP,
                        found->clip->id};
}

/* Pace */

static LqPlanRails find_rails(const LqPlan *plan, const LqFoundClip *found) {
    LQ_EACH_IN_ARRAY (const LqChannelWriter, writer, plan->writers)
        if (writer->is_enabled && writer->channel == LQ_CHANNEL_TRANSLATION && writer->track &&
            writer->timeline == found->timeline &&
            writer->binding->target == found->binding->target)
            return writer->rails;
    return (LqPlanRails){0};
}

static double get_stride(const Builder *builder, const LqFoundClip *found) {
    if (found->clip->stride > 0)
        return found->clip->stride;
    if (!g_hash_table_contains(builder->strides, found->animation)) {
        const LqSkeleton *skeleton = get_skeleton(builder, found->model);
        g_autoptr(GArray) curves = lq_skeleton_match(skeleton, found->animation);
        double stride = lq_gait_measure_stride(skeleton, curves, found->animation->length);
        g_hash_table_insert(builder->strides, (gpointer)found->animation,
                            g_memdup2(&stride, sizeof stride));
    }
    return *(const double *)g_hash_table_lookup(builder->strides, found->animation);
}

/* Of the model, along its front, in the space that the rails are in. */
static double get_scale(const LqPlan *plan, const LqFoundClip *found) {
    const LqPlanTarget *target = lq_plan_get_target(plan, found->binding->target);
    return target->node->model == found->model
               ? 1
               : fabs(g_array_index(plan->base, double, target->block + LQ_SLOT_SCALE + 2));
}

static void set_pace(const Builder *builder, const LqMixer *mixer, const LqFoundClip *found,
                     LqPlanClip *built) {
    LqLocation where = lq_locate_member(locate(builder, found), "pace");
    double metres = get_stride(builder, found) * get_scale(builder->preparation->plan, found);
    if (mixer->rails.count == 0)
        lq_problem_make_warning(
            lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Put it on a rail, or pace the clip by time"),
                      _("%s is paced by distance, but \"%s\" follows no rail, so it plays by time"),
                      lq_subject(where), lq_name_binding(where, found->binding)));
    else if (metres == 0)
        lq_refuse(where, LQ_PROBLEM_BAD_VALUE,
                  _("is paced by distance, but no step can be measured in its animation"),
                  _("Give it a stride, or pace it by time"));
    else
        built->ticks_per_metre = (double)found->animation->length / metres;
    built->start_distance = lq_mixer_get_distance(mixer, lq_time_from_tick(found->clip->start));
}

static void set_velocity(const LqMixer *mixer, LqPlanClip *built) {
    const LqClip *clip = built->clip;
    double length = lq_animation_get_seconds(built->animation->source),
           speed = lq_ratio_to_number(clip->speed);
    if (clip->root_motion != LQ_ROOT_CARRY || built->ticks_per_metre != 0 || length == 0)
        return;
    double left = (length - (double)clip->source_start / mixer->ticks_per_second) / speed;
    built->travel_seconds =
        fmin((double)clip->duration / mixer->ticks_per_second, clip->loop ? INFINITY : left);
    built->velocity =
        lq_vec3_scale(built->animation->carried, (clip->reverse ? -speed : speed) / length);
}

static const LqPlanClip *build_clips(const Builder *builder, LqMixer *mixer, LqFoundClips clips) {
    g_autoptr(GPtrArray) animations = lq_lay_out_mixer(
        builder->preparation, get_skeleton(builder, clips.items->model), clips, mixer);
    LqPlanClip *built = lq_prepare_alloc(builder->preparation, clips.count, sizeof *built);
    LqRatio timebases = lq_ratio_new(LQ_ANIMATION_TICKS_PER_SECOND,
                                     clips.items->timeline->sequence->ticks_per_second);
    LqTick latest_end = 0;
    for (guint i = 0; i < clips.count; i++) {
        const LqClip *clip = clips.items[i].clip;
        built[i] = (LqPlanClip){clips.items[i].id, clip, animations->pdata[i], timebases,
                                MIN(latest_end, lq_clip_get_end(clip))};
        latest_end = MAX(latest_end, lq_clip_get_end(clip));
        if (clip->pace == LQ_PACE_DISTANCE)
            set_pace(builder, mixer, &clips.items[i], &built[i]);
        set_velocity(mixer, &built[i]);
    }
    return built;
}

/* Segments */

/* The one that starts at `tick`, with the clips of `before` that still play. */
static LqMixerSegment follow(const LqMixer *mixer, const LqMixerSegment *before, LqTick tick) {
    LqMixerSegment segment = {
        tick, .travelled = lq_mixer_get_travel(mixer, before, lq_time_from_tick(tick))};
    for (guint i = 0; i < before->count; i++)
        if (lq_clip_get_end(before->clips[i]->clip) > tick)
            segment.clips[segment.count++] = before->clips[i];
    return segment;
}

static void build_segments(const Builder *builder, LqMixer *mixer, LqFoundClips clips,
                           const LqPlanClip *built) {
    g_autoptr(GArray) ticks = g_array_new(FALSE, FALSE, sizeof(LqTick));
    g_autoptr(GArray) segments = g_array_new(FALSE, FALSE, sizeof(LqMixerSegment));
    LQ_EACH (found, clips)
        g_array_append_vals(ticks, (LqTick[]){found->clip->start, lq_clip_get_end(found->clip)}, 2);
    g_array_sort(ticks, lq_compare_ticks);
    LqMixerSegment before = {0};
    guint next = 0;
    LQ_EACH_IN_ARRAY (const LqTick, tick, ticks) {
        if (tick_at > 0 && *tick == tick[-1])
            continue;
        LqMixerSegment segment = follow(mixer, &before, *tick);
        for (; next < clips.count && built[next].clip->start == *tick; next++)
            if (segment.count < LQ_MAX_OVERLAPPING_CLIPS)
                segment.clips[segment.count++] = &built[next];
            else
                lq_refuse(locate(builder, &clips.items[next]), LQ_PROBLEM_CONFLICT,
                          _("starts while four other clips of its binding play"),
                          _("Move or shorten one of them"));
        if (segment.count == 0 && before.count > 0)
            segment.clips[segment.count++] = before.clips[before.count - 1];
        g_array_append_val(segments, segment);
        before = segment;
    }
    mixer->segments.items = lq_prepare_copy(builder->preparation, segments);
    mixer->segments.count = segments->len;
}

static void add_mixer(const Builder *builder, LqFoundClips clips) {
    LqPlan *plan = builder->preparation->plan;
    const LqFoundClip *first = clips.items;
    LqMixer *mixer = lq_prepare_alloc(builder->preparation, 1, sizeof *mixer);
    mixer->ticks_per_second = (double)first->timeline->sequence->ticks_per_second;
    mixer->rails = find_rails(plan, first);
    build_segments(builder, mixer, clips, build_clips(builder, mixer, clips));
    LqChannelWriter writer = {first->id,
                              .mixer = mixer,
                              first->timeline,
                              first->binding,
                              .channel = LQ_CHANNEL_COUNT,
                              .is_enabled = mixer->slots.count > 0};
    g_array_append_val(plan->writers, writer);
}

static int compare_owners(const LqFoundClip *a, const LqFoundClip *b) {
    return a->timeline != b->timeline ? (int)a->timeline->index - (int)b->timeline->index
                                      : strcmp(a->binding->id, b->binding->id);
}

static int compare_clips(gconstpointer first, gconstpointer second) {
    const LqFoundClip *a = first, *b = second;
    int order = compare_owners(a, b);
    order = order ? order : lq_compare_ticks(&a->clip->start, &b->clip->start);
    return order ? order : lq_compare_ticks(&a->clip->duration, &b->clip->duration);
}

void lq_prepare_mixers(LqPreparation *preparation) {
    g_autoptr(GHashTable) skeletons =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)lq_skeleton_free);
    g_autoptr(GHashTable) strides = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Builder builder = {preparation, skeletons, strides};
    g_array_sort(preparation->clips, compare_clips);
    const LqFoundClip *clips = (const LqFoundClip *)(void *)preparation->clips->data;
    guint count = preparation->clips->len;
    for (guint i = 0; i < count; i++)
        lq_prepare_clip_targets(preparation, get_skeleton(&builder, clips[i].model),
                                clips[i].animation);
    for (guint first = 0, end = 0; first < count && !preparation->is_over_limit; first = end) {
        while (end < count && compare_owners(&clips[first], &clips[end]) == 0)
            end++;
        add_mixer(&builder, (LqFoundClips){clips + first, end - first});
    }
}
