#include "keying.h"

#include "document-private.h"
#include "edit/keys.h"
#include "edit/rails.h"
#include "edit/shots.h"
#include "edit/spans.h"
#include "edit/timebase.h"
#include "eval/labels.h"
#include "eval/messages.h"

/* A revision that gains keys at the playhead. After a refusal it is NULL, and stays so. */
typedef struct {
    LqDocument *document;
    LqSequence *revision;
    LqProblems *problems;
    LqTime scene; /* where the keys go, in the document's timebase */
} Keying;

/* A pose that differs by less than this, in metres or radians, has not been moved. */
#define UNMOVED 1e-9
/* From one key of a move to the next that is added to it. */
#define MOVE_STEP_SECONDS 2

static Keying start_keying(LqDocument *document, LqProblems *problems) {
    return (Keying){document, lq_sequence_ref(lq_document_get_accepted(document)), problems,
                    lq_transport_get_scene_time(document->transport)};
}

/* An earlier key may have multiplied the timebase. */
static LqTime get_scene_time(const Keying *keying) {
    LqTime time = keying->scene;
    const LqSequence *before = lq_document_get_sequence(keying->document);
    lq_time_scale(time, lq_get_timebase_factor(before, keying->revision), &time);
    return time;
}

/* NULL if it is muted. */
static const LqTrack *find_track(const Keying *keying, const char *binding, const char *channel) {
    const LqTrack *track = lq_sequence_find_track_for(keying->revision, binding, channel);
    return track && !track->muted ? track : NULL;
}

/* The field of view and the focal length share one track. Converts the key to the one it
 * animates. */
static const char *follow_zoom_track(const Keying *keying, const char *binding, const char *channel,
                                     LqValue *value) {
    const char *angle = LQ_PATH_OF(FOV_Y);
    const char *length = LQ_PATH_OF(FOCAL_LENGTH);
    const char *other = g_str_equal(channel, angle) ? length : angle;
    const LqPlanBinding *camera =
        lq_plan_find_binding(lq_document_get_plan(keying->document), binding);
    if (!camera || !lq_channel_paths_overlap(channel, angle) || !find_track(keying, binding, other))
        return channel;
    LqLens lens =
        lq_frame_get_camera_view(lq_transport_get_frame(keying->document->transport), camera).lens;
    lens.fov_y = other == length ? value->number : lq_sensor_get_fov_y(lens.sensor, value->number);
    value->number = other == length ? lq_lens_get_focal_length(&lens) : lens.fov_y;
    return other;
}

LqSequence *lq_keying_put_lane_key(LqDocument *document, const LqSequence *sequence,
                                   const char *lane, LqTime scene, LqValue value,
                                   LqProblems *problems) {
    LqKeyRef key = {lane, scene.whole * scene.den + scene.num};
    LqLane before;
    LqSequence *result = lq_edit_set_lane_key(sequence, lane, scene, value, problems);
    if (!result || !lq_lane_find(sequence, lane, &before) || before.kind != LQ_LANE_TRACK ||
        before.keys.count > 0)
        return result;
    /* Later keys take after the first. */
    const LqPlanBinding *binding =
        lq_plan_find_binding(lq_document_get_plan(document), before.track->binding);
    if (binding && binding->is_camera)
        lq_edit_advance(&result, lq_edit_set_interpolation(result, (LqKeyRefs){&key, 1},
                                                           LQ_INTERPOLATION_CUBIC, problems));
    return result;
}

LqSequence *lq_keying_put_key(LqDocument *document, const LqSequence *sequence, const char *binding,
                              const char *channel, LqTime scene, LqValue value,
                              LqProblems *problems) {
    g_autoptr(LqSequence) tracked = lq_sequence_ref(sequence);
    const LqTrack *track = lq_edit_ensure_track(&tracked, binding, channel, problems);
    return track ? lq_keying_put_lane_key(document, tracked, track->id, scene, value, problems)
                 : NULL;
}

/* The rail that decides the channel now, so that a key would not show; or NULL. */
static const LqRail *find_rail(const Keying *keying, const char *binding, const char *channel) {
    const LqTrack *track = find_track(keying, binding, channel);
    return track ? lq_track_find_rail(keying->revision, track, get_scene_time(keying)) : NULL;
}

/* What the sequence gives the channel at the playhead, or `otherwise` for a binding that is new. */
static LqValue get_keyed_value(const Keying *keying, const char *binding, const char *channel,
                               LqValue otherwise) {
    const LqFrame *frame = lq_transport_get_frame(keying->document->transport);
    const LqPlanBinding *resolved = lq_plan_find_binding(lq_frame_get_plan(frame), binding);
    if (resolved)
        lq_frame_get_value(frame, resolved, channel, &otherwise);
    return otherwise;
}

static gboolean is_moved(const Keying *keying, const char *binding, const char *channel,
                         LqValue value) {
    LqValue keyed = get_keyed_value(keying, binding, channel, value);
    return (value.shape == LQ_SHAPE_QUAD ? lq_quat_angle_between(keyed.quat, value.quat) / 100
                                         : lq_vec3_distance(keyed.vec3, value.vec3)) > UNMOVED;
}

/* A new position moves the whole rail. Nothing else can be keyed while a rail decides it. */
static LqSequence *key_on_rail(const Keying *keying, const LqRail *rail, const char *binding,
                               const char *channel, LqValue value) {
    LqProblems *problems = keying->problems;
    gboolean has_moved = is_moved(keying, binding, channel, value);
    LqLane lane;
    if (!lq_lane_find_editable(keying->revision, find_track(keying, binding, channel)->id, &lane,
                               problems))
        return NULL;
    if (value.shape == LQ_SHAPE_TRIPLE && has_moved) {
        LqVec3 offset =
            lq_vec3_sub(value.vec3, get_keyed_value(keying, binding, channel, value).vec3);
        LqMat4 matrix = lq_mat4_from_transform(&(LqTransform){offset, LQ_QUAT_IDENTITY, {1, 1, 1}});
        return lq_edit_transform_rail(keying->revision, rail->id, &matrix, problems);
    }
    return lq_edit_refuse(
        problems, LQ_PROBLEM_CONFLICT, rail->id,
        has_moved ? _("To turn it freely, select its Rotation track and switch that rail off")
                  : _("Move it first, which moves the rail, or drag the rail’s points"),
        has_moved ? _("“%s” faces along the rail “%s” here, so a turn cannot be keyed")
                  : _("“%s” rides the rail “%s” here, so a key would have no effect"),
        lq_name_part(problems, LQ_PART_BINDING, binding),
        lq_name_part(problems, LQ_PART_RAIL, rail->id));
}

static void add_key(Keying *keying, const char *binding, const char *channel, LqValue value) {
    if (!keying->revision)
        return;
    channel = follow_zoom_track(keying, binding, channel, &value);
    const LqRail *rail = find_rail(keying, binding, channel);
    lq_edit_advance(&keying->revision,
                    rail ? key_on_rail(keying, rail, binding, channel, value)
                         : lq_keying_put_key(keying->document, keying->revision, binding, channel,
                                             get_scene_time(keying), value, keying->problems));
}

/* Leaves out a rotation that aims, and what a rail gives and the user has not changed. If that
 * leaves nothing, the position is tried, so that the refusal says why. */
static void add_pose(Keying *keying, const char *binding, LqVec3 translation, LqQuat rotation) {
    if (!keying->revision)
        return;
    const char *position = LQ_PATH_OF(TRANSLATION), *orientation = LQ_PATH_OF(ROTATION);
    const LqTrack *turning = find_track(keying, binding, orientation);
    gboolean moves = !find_rail(keying, binding, position) ||
                     is_moved(keying, binding, position, lq_value_from_vec3(translation));
    gboolean turns = !(turning && turning->aim) &&
                     (!find_rail(keying, binding, orientation) ||
                      is_moved(keying, binding, orientation, lq_value_from_quat(rotation)));
    if (moves || !turns)
        add_key(keying, binding, position, lq_value_from_vec3(translation));
    if (turns)
        add_key(keying, binding, orientation, lq_value_from_quat(rotation));
}

/* During a blend the view is no one camera's, so a key could not give what is on screen. */
static gboolean is_blending(LqPosing *posing) {
    const LqShot *shot = lq_frame_get_shot(lq_transport_get_frame(posing->transport));
    return !lq_posing_get_pinned(posing) && shot &&
           ((shot->blend_from && shot->blend_from != shot->camera) ||
            (shot->gameplay && shot->gameplay_alpha < 1));
}

static void key_piloted(Keying *keying, const LqPlanBinding *camera) {
    LqPosing *posing = keying->document->posing;
    const LqView *flown = lq_posing_get_pose(posing);
    LqView keyed = lq_frame_get_camera_view(lq_transport_get_frame(posing->transport), camera);
    LqView local = lq_posing_localize(posing, camera, flown ? flown : &keyed);
    add_pose(keying, camera->id, local.translation, local.rotation);
}

static void refuse_blended_pose(Keying *keying) {
    lq_edit_advance(
        &keying->revision,
        lq_edit_refuse(keying->problems, LQ_PROBLEM_CONFLICT, NULL,
                       _("Key it before or after the blend, or move one camera in the free view"),
                       _("The view is a blend of two cameras here, so it cannot be keyed")));
}

/* The caller frees the id. */
static char *bind_selection(Keying *keying) {
    char *binding = NULL;
    if (keying->revision)
        lq_edit_advance(&keying->revision,
                        lq_selection_bind(keying->document->selection, keying->revision, &binding,
                                          keying->problems));
    return binding;
}

static void key_values(Keying *keying) {
    GArray *values = keying->document->posing->unkeyed.values;
    g_autofree char *binding = bind_selection(keying);
    LQ_EACH_IN_ARRAY (const LqUnkeyedValue, unkeyed, values)
        add_key(keying, binding, unkeyed->channel, unkeyed->value);
}

static void key_selection(Keying *keying) {
    g_autofree char *binding = bind_selection(keying);
    LqTransform local;
    if (keying->revision && !lq_posing_get_transform(keying->document->posing, &local))
        lq_edit_advance(&keying->revision,
                        lq_edit_refuse(keying->problems, LQ_PROBLEM_MISSING_TARGET, NULL,
                                       _("Rebind it"), _("“%s” has no target to key"),
                                       lq_name_part(keying->problems, LQ_PART_BINDING, binding)));
    if (!keying->revision)
        return;
    add_pose(keying, binding, local.translation, local.rotation);
    LqValue scale;
    if (lq_posing_get_value(keying->document->posing, LQ_PATH_OF(SCALE), &scale) &&
        lq_property_allows(&lq_channels[LQ_CHANNEL_SCALE], &scale))
        add_key(keying, binding, LQ_PATH_OF(SCALE), scale);
}

gboolean lq_keying_set_key(LqDocument *document) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    Keying keying = start_keying(document, problems);
    const LqPlanBinding *piloted = lq_posing_get_piloted(document->posing);
    gboolean has_selection = lq_selection_has_object(document->selection);
    gboolean has_values = document->posing->unkeyed.values->len > 0;

    if (has_values)
        key_values(&keying);
    if (lq_posing_get_pose(document->posing) && is_blending(document->posing))
        refuse_blended_pose(&keying);
    else if (piloted && (lq_posing_get_pose(document->posing) || !has_selection))
        key_piloted(&keying, piloted);
    else if (!has_values)
        key_selection(&keying);

    return lq_document_accept(document, _("Set Key"), keying.revision,
                              LQ_COMMIT_REPORT | LQ_COMMIT_POSED, problems);
}

void lq_keying_place_camera(LqDocument *document, const LqView *view) {
    const LqPlanBinding *camera = lq_posing_get_piloted(document->posing);
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqSequence) placed = lq_sequence_ref(lq_document_get_accepted(document));
    lq_transport_set_playing(document->transport, FALSE);
    lq_posing_set_pose(document->posing, view);
    if (!camera || !lq_sequence_find(placed, LQ_PART_BINDING, camera->id) ||
        lq_sequence_find_track_for(placed, camera->id, LQ_PATH_OF(TRANSLATION)) ||
        lq_sequence_find_track_for(placed, camera->id, LQ_PATH_OF(ROTATION)) ||
        document->posing->auto_key) {
        lq_keying_end_gesture(document);
        return;
    }
    LqView local = lq_posing_localize(document->posing, camera, view);
    LqValue position = lq_value_from_vec3(local.translation),
            rotation = lq_value_from_quat(local.rotation);
    lq_edit_advance(&placed, lq_edit_set_base(placed, camera->id, LQ_PATH_OF(TRANSLATION),
                                              &position, problems));
    if (lq_document_commit(
            document, _("Place Camera"),
            lq_edit_set_base(placed, camera->id, LQ_PATH_OF(ROTATION), &rotation, problems),
            problems))
        lq_posing_set_pose(document->posing, NULL);
}

/* The film time of the next key of the camera's move, in the shot that covers `range`. */
static LqTick find_next_key_time(const Keying *keying, const char *camera,
                                 const LqTimeSegment *shot, LqRange range) {
    const LqTrack *track = find_track(keying, camera, LQ_PATH_OF(TRANSLATION));
    LqTick end = lq_time_segment_to_scene(shot, lq_time_from_tick(range.end)).whole;
    guint count = track ? lq_keys_search(track->keys, end + 1) : 0;
    LqTime last =
        count > 0
            ? lq_time_segment_to_film(shot, lq_time_from_tick(track->keys.items[count - 1].tick))
            : lq_time_from_tick(0);
    return count > 0 && last.whole >= range.start
               ? lq_time_ceil(last) + MOVE_STEP_SECONDS * keying->revision->ticks_per_second
               : range.start;
}

static LqSequence *make_room(const LqSequence *sequence, const LqCut *cut, LqTick end,
                             LqProblems *problems) {
    if (!cut)
        return lq_edit_move_edge(sequence, (LqItem){LQ_ITEM_SEQUENCE}, LQ_EDGE_END,
                                 lq_time_from_tick(end), problems);
    LqClock from_end = {MIN(cut->range.end, sequence->range.end), sequence->ticks_per_second,
                        sequence->rate};
    return lq_edit_extend_shot(
        sequence, cut->id, LQ_EDGE_END,
        (gint64)ceil(lq_clock_time_to_frames(&from_end, lq_time_from_tick(end))), problems);
}

gboolean lq_keying_add_to_move(LqDocument *document) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autoptr(LqSequence) before = lq_sequence_ref(lq_document_get_accepted(document));
    const LqPlanBinding *camera = lq_posing_get_piloted(document->posing);
    if (!camera)
        return lq_document_commit(document, NULL,
                                  lq_edit_refuse(problems, LQ_PROBLEM_NO_VIEW, NULL,
                                                 _("Look through a camera first"),
                                                 _("There is no view to add")),
                                  problems);
    Keying keying = start_keying(document, problems);
    const LqCut *cut = lq_sequence_find_cut_at(before, lq_transport_get_time(document->transport));
    LqTimeSegment shot = lq_cut_get_segment(cut ? cut : &(LqCut){.range = before->range});
    LqRange range = {shot.film.start, MIN(shot.film.end, before->range.end)};
    LqTick film = find_next_key_time(&keying, camera->id, &shot, range);
    keying.scene =
        lq_time_from_tick(lq_time_segment_to_scene(&shot, lq_time_from_tick(film)).whole);
    if (film > range.end)
        lq_edit_advance(&keying.revision, make_room(before, cut, film, problems));
    key_piloted(&keying, camera);
    if (!lq_document_accept(document, _("Add to the Move"), keying.revision,
                            LQ_COMMIT_REPORT | LQ_COMMIT_POSED, problems))
        return FALSE;
    /* A key on the shot's end is in no frame of it, so the playhead goes to the frame before. */
    LqClock clock = lq_sequence_get_clock(before);
    guint64 frame = 0;
    lq_clock_find_frame(&clock, lq_time_from_tick(film - (film >= range.end ? 1 : 0)), &frame);
    lq_transport_set_frame_number(document->transport, frame);
    return TRUE;
}

gboolean lq_keying_key_value(LqDocument *document, const char *channel, LqValue value,
                             LqProblems *problems) {
    Keying keying = start_keying(document, problems);
    g_autofree char *binding = bind_selection(&keying);
    add_key(&keying, binding, channel, value);
    if (!lq_document_try_commit(document, _("Set Key"), keying.revision, problems))
        return FALSE;
    lq_posing_drop_value(document->posing, channel);
    return TRUE;
}

gboolean lq_keying_key_channel(LqDocument *document, const char *channel, LqProblems *problems) {
    LqValue value;
    if (lq_posing_get_value(document->posing, channel, &value))
        return lq_keying_key_value(document, channel, value, problems);
    return lq_refuse_channel(NULL, channel, problems);
}

void lq_keying_end_gesture(LqDocument *document) {
    if (document->posing->auto_key && lq_posing_has_unkeyed(document->posing))
        lq_keying_set_key(document);
}

static const LqTrack *find_writer(LqDocument *document, const char *channel) {
    LQ_EACH (entry, lq_document_get_sequence(document)->tracks) {
        const LqTrack *track = *entry;
        if (g_strcmp0(track->binding, lq_selection_get_binding(document->selection)) == 0 &&
            !track->muted && lq_channel_paths_overlap(track->channel, channel) &&
            (track->keys.count > 0 || track->rails.count > 0 || track->aim))
            return track;
    }
    return NULL;
}

gboolean lq_keying_is_animated(LqDocument *document, const char *channel) {
    return find_writer(document, channel) != NULL;
}

gboolean lq_keying_has_key(LqDocument *document, const char *channel) {
    const LqTrack *track = find_writer(document, channel);
    LqTime time = lq_transport_get_scene_time(document->transport);
    return track && time.num == 0 && lq_keys_find(track->keys, time.whole);
}

gboolean lq_keying_set_base(LqDocument *document, const char *name, const char *channel,
                            const LqValue *value, LqProblems *problems) {
    g_autofree char *id = NULL;
    g_autoptr(LqSequence) bound =
        lq_selection_bind(document->selection, lq_document_get_accepted(document), &id, problems);
    if (bound && !lq_sequence_find(bound, LQ_PART_BINDING, id)) {
        lq_problems_add(problems, LQ_PROBLEM_BAD_REFERENCE, NULL, NULL,
                        _("“%s” belongs to a sub-sequence"),
                        lq_name_part(problems, LQ_PART_BINDING, id));
        return FALSE;
    }
    return bound &&
           lq_document_try_commit(document, name,
                                  lq_edit_set_base(bound, id, channel, value, problems), problems);
}
