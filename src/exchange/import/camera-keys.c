/* Turns normalised poses into a camera's keys. */
#include "clip-planes.h"
#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/shots.h"
#include "edit/spans.h"
#include "edit/timebase.h"
#include "framing.h"
#include "trajectory.h"

/* Allows for times that were rounded to three decimals. */
#define ROUNDED_TIME 0.001L

typedef struct {
    const LqTrajectory *trajectory;
    const LqImportPose *poses;
    guint count;
    LqProblems *problems;
    LqSequence *sequence; /* owned, and replaced at each step */
    LqTick *ticks;        /* of each pose */
    LqTick end;           /* of the frame that shows the last pose */
    char *camera;
} Keyer;

static void clear_keyer(Keyer *keyer) {
    g_clear_pointer(&keyer->sequence, lq_sequence_unref);
    g_free(keyer->ticks);
    g_free(keyer->camera);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Keyer, clear_keyer)

/* Whether every pose lies on its own frame, apart from rounding. */
static gboolean are_on_frames(const Keyer *keyer) {
    long double period = (long double)keyer->sequence->rate.den / keyer->sequence->rate.num;
    long double last = -1;
    for (guint i = 0; i < keyer->count; i++) {
        long double time = keyer->poses[i].time, frame = roundl(time / period);
        if (frame == last || fabsl(time - frame * period) > fminl(ROUNDED_TIME, period / 10))
            return FALSE;
        last = frame;
    }
    return TRUE;
}

static gboolean refuse_time(const Keyer *keyer) {
    return lq_trajectory_fail(keyer->trajectory, &keyer->poses[keyer->count - 1], LQ_PROBLEM_LIMIT,
                              _("this pose's time is too large for the sequence's ticks"));
}

/* Refines the timebase until frames are whole ticks, and other times within 1 ns of one. */
static gboolean fit_timebase(Keyer *keyer, gboolean is_on_frames, LqTick *period) {
    LqClock clock = lq_sequence_get_clock(keyer->sequence);
    LqRatio ticks;
    if (!lq_clock_get_period(&clock, &ticks))
        return refuse_time(keyer);
    if (!lq_edit_refine_timebase(&keyer->sequence, ticks.den, keyer->problems))
        return FALSE;
    guint64 factor =
        is_on_frames ? 1
                     : (LQ_DEFAULT_TICKS_PER_SECOND - 1) / keyer->sequence->ticks_per_second + 1;
    *period = ticks.num * factor;
    return lq_edit_refine_timebase(&keyer->sequence, factor, keyer->problems);
}

static gboolean assign_ticks(Keyer *keyer) {
    g_autofree LqTimeMap *map = lq_time_map_new(keyer->sequence);
    gboolean is_on_frames = are_on_frames(keyer);
    LqTick period = 1;
    if (!fit_timebase(keyer, is_on_frames && lq_time_map_is_identity(map), &period))
        return FALSE;
    LqClock clock = lq_sequence_get_clock(keyer->sequence);
    LqTime start;
    long double length = keyer->poses[keyer->count - 1].time * clock.ticks_per_second;
    if (!lq_clock_get_time(&clock, keyer->trajectory->options->animation.start_frame, &start))
        return refuse_time(keyer);

    if (length > LQ_MAX_EXACT_TICK ||
        start.whole + length + 2.0L * period + keyer->count > G_MAXUINT64)
        return refuse_time(keyer);
    LqTick grid = is_on_frames ? period : 1;
    for (guint i = 0; i < keyer->count; i++) {
        LqTick steps = (LqTick)roundl(keyer->poses[i].time * clock.ticks_per_second / grid);
        keyer->ticks[i] = MAX(start.whole + steps * grid, i > 0 ? keyer->ticks[i - 1] + 1 : 0);
    }
    LqTick last = keyer->ticks[keyer->count - 1];
    keyer->end = last + period - (last - start.whole) % period;
    return TRUE;
}

/* The poses were timed along the film, so they keep their pace in a shot of any speed. */
static gboolean convert_to_scene(Keyer *keyer) {
    LqTimeSpan film = {lq_time_from_tick(keyer->ticks[0]),
                       lq_time_from_tick(keyer->ticks[keyer->count - 1])};
    if (!lq_edit_require_one_take(keyer->sequence, film, keyer->problems))
        return FALSE;
    g_autofree LqTimeMap *map = lq_time_map_new(keyer->sequence);
    for (guint i = 0; i < keyer->count; i++) {
        LqTime time = lq_time_from_tick(keyer->ticks[i]);
        LqTime scene = (i > 0 ? lq_time_map_end_to_scene : lq_time_map_to_scene)(map, time);
        keyer->ticks[i] = MAX(lq_time_round(scene), i > 0 ? keyer->ticks[i - 1] + 1 : 0);
    }
    return TRUE;
}

/* Whether it has no track, and no part that lies on the timeline. */
static gboolean is_empty(const LqSequence *sequence) {
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++)
        if (lq_part_has_edge(kind, LQ_EDGE_START) &&
            lq_sequence_get_parts(sequence, kind).count > 0)
            return FALSE;
    return sequence->tracks.count == 0;
}

/* An empty sequence takes the file's length. Any other is only lengthened. */
static gboolean fit_range(Keyer *keyer) {
    const LqSequence *sequence = keyer->sequence;
    return (!is_empty(sequence) && keyer->end <= sequence->range.end) ||
           lq_edit_advance(&keyer->sequence,
                           lq_edit_move_edge(sequence, (LqItem){LQ_ITEM_SEQUENCE}, LQ_EDGE_END,
                                             lq_time_from_tick(keyer->end), keyer->problems));
}

static char *name_after_file(const LqTrajectory *trajectory) {
    const LqFormat *format = &lq_formats[trajectory->options->format];
    if (format->is_folder)
        return g_strdup(format->name);
    char *name = g_filename_display_basename(trajectory->path);
    name[strcspn(name, ".")] = '\0';
    return name;
}

static gboolean choose_camera(Keyer *keyer) {
    const LqFileImportOptions *options = keyer->trajectory->options;
    g_autofree char *wanted =
        options->camera ? g_strdup(options->camera) : name_after_file(keyer->trajectory);
    const LqBinding *old = lq_sequence_find(keyer->sequence, LQ_PART_BINDING, wanted);
    gboolean is_own_camera = old && old->kind == LQ_BINDING_CAMERA;
    if (old && options->camera && !is_own_camera) {
        lq_edit_refuse(keyer->problems, LQ_PROBLEM_BAD_REFERENCE, wanted,
                       _("Name a camera that belongs to the sequence, or a new one"),
                       _("\"%s\" is a part of the World"), wanted);
        return FALSE;
    }
    keyer->camera = is_own_camera && (options->camera || options->animation.replace)
                        ? g_steal_pointer(&wanted)
                        : lq_sequence_make_id(keyer->sequence, LQ_PART_BINDING, wanted);
    if (!lq_sequence_find(keyer->sequence, LQ_PART_BINDING, keyer->camera))
        lq_edit_put(&keyer->sequence, LQ_PART_BINDING, &(LqBinding){keyer->camera});
    return TRUE;
}

static gboolean jumps_after(const Keyer *keyer, guint index) {
    const LqTrajectory *trajectory = keyer->trajectory;
    return (trajectory->timing == LQ_TIMING_IMAGES &&
            trajectory->options->animation.simplify_metres == 0) ||
           (index + 1 < keyer->count && keyer->poses[index].shot != keyer->poses[index + 1].shot);
}

/* Empty for a lens channel that is constant. */
static GArray *list_keys(const Keyer *keyer, LqChannel channel) {
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(LqKey));
    gboolean is_discrete = lq_type_is_discrete(lq_channels[channel].type);
    gboolean varies = lq_channels[channel].group == LQ_GROUP_POSE;
    for (guint i = 0; i < keyer->count; i++) {
        LqKey key = {keyer->ticks[i], lq_import_pose_get_value(&keyer->poses[i], channel)};
        gboolean changes =
            i > 0 && !lq_value_equal(&key.value, &g_array_index(keys, LqKey, keys->len - 1).value);
        if (!is_discrete && jumps_after(keyer, i))
            key.interpolation = LQ_INTERPOLATION_STEP;
        if (i == 0 || changes || !is_discrete)
            g_array_append_val(keys, key);
        varies |= changes;
    }
    return g_array_set_size(keys, varies ? keys->len : 0);
}

static gboolean set_track(Keyer *keyer, const char *channel, LqKeys keys) {
    return lq_edit_advance(
        &keyer->sequence, lq_import_track(keyer->sequence, keyer->camera, channel, keys,
                                          &keyer->trajectory->options->animation, keyer->problems));
}

static gboolean key_channel(Keyer *keyer, LqChannel channel) {
    const char *path = lq_channels[channel].path;
    if (channel == LQ_CHANNEL_FOV_Y &&
        !set_track(keyer, lq_channels[LQ_CHANNEL_FOCAL_LENGTH].path, (LqKeys){0}))
        return FALSE;
    LqValue first = lq_import_pose_get_value(keyer->poses, channel);
    const LqValue *base = lq_value_equal(&first, &lq_channels[channel].value) ? NULL : &first;
    lq_edit_advance(&keyer->sequence,
                    lq_edit_set_base(keyer->sequence, keyer->camera, path, base, keyer->problems));
    g_autoptr(GArray) keys = list_keys(keyer, channel);
    return set_track(keyer, path, (LqKeys){(const LqKey *)keys->data, keys->len});
}

/* Cuts to the imported camera, if there are several cameras and nothing chooses between them. */
static void add_cut_if_needed(Keyer *keyer, const LqWorld *world) {
    if (lq_sequence_selects_camera(keyer->sequence))
        return;
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(world, keyer->sequence, ignored);
    gboolean has_other = FALSE;
    for (guint i = 0; i < lq_plan_count_bindings(plan); i++) {
        const LqPlanBinding *binding = lq_plan_get_binding(plan, i);
        has_other |= binding->is_camera && !g_str_equal(binding->id, keyer->camera);
    }
    if (has_other)
        lq_edit_put(&keyer->sequence, LQ_PART_CUT,
                    &(LqCut){keyer->camera, keyer->camera, .range = keyer->sequence->range});
}

LqSequence *lq_trajectory_to_keys(const LqTrajectory *trajectory, const LqSequence *sequence,
                                  const LqScene *scene) {
    g_auto(Keyer) keyer = {
        .trajectory = trajectory,
        .poses = (const LqImportPose *)(void *)trajectory->poses->data,
        .count = trajectory->poses->len,
        .problems = trajectory->problems,
        .sequence = lq_sequence_ref(sequence),
        .ticks = g_new0(LqTick, trajectory->poses->len),
    };
    if (!assign_ticks(&keyer) || !fit_range(&keyer) || !convert_to_scene(&keyer) ||
        !choose_camera(&keyer))
        return NULL;
    add_cut_if_needed(&keyer, scene->world);
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++)
        if (lq_channels_have(&trajectory->channels, channel) &&
            (g_cancellable_is_cancelled(trajectory->cancellable) || !key_channel(&keyer, channel)))
            return NULL;
    lq_camera_fit_clip_planes(
        &keyer.sequence, keyer.camera, lq_scene_find_swept_bounds(scene, sequence),
        lq_channels_have(&trajectory->channels, LQ_CHANNEL_NEAR),
        lq_channels_have(&trajectory->channels, LQ_CHANNEL_FAR), keyer.problems);
    return g_steal_pointer(&keyer.sequence);
}
