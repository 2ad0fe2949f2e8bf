#include "keying.h"

#include "document-private.h"
#include "eval/messages.h"

/* A revision that gains keys at the playhead. After a refusal it is NULL, and stays so. */
typedef struct {
    LqDocument *document;
    LqSequence *revision;
    LqProblems *problems;
} Keying;

static Keying start_keying(LqDocument *document, LqProblems *problems) {
    return (Keying){document, lq_sequence_ref(lq_document_get_accepted(document)), problems};
}

/* An earlier key may have multiplied the timebase. */
static LqTime get_playhead(const Keying *keying) {
    LqTime time = lq_transport_get_time(keying->document->transport);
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

static void add_key(Keying *keying, const char *binding, const char *channel, LqValue value) {
    if (!keying->revision)
        return;
    channel = follow_zoom_track(keying, binding, channel, &value);
    lq_edit_advance(&keying->revision,
                    lq_edit_set_key(keying->revision, binding, channel, get_playhead(keying), value,
                                    keying->problems));
}

/* Whether an aim or a rail decides the channel now, so that a key would not show. */
static gboolean is_driven(const Keying *keying, const char *binding, const char *channel) {
    const LqTrack *track = find_track(keying, binding, channel);
    if (!track)
        return FALSE;
    LQ_EACH (id, track->rails) {
        const LqRail *rail = lq_sequence_find(keying->revision, LQ_PART_RAIL, *id);
        if (rail && lq_range_contains(rail->range, get_playhead(keying)))
            return TRUE;
    }
    return track->aim != NULL;
}

/* Keys whichever of position and rotation is not driven. If both are, the command refuses. */
static void add_pose(Keying *keying, const char *binding, LqVec3 translation, LqQuat rotation) {
    if (!keying->revision)
        return;
    gboolean moves = !is_driven(keying, binding, LQ_PATH_OF(TRANSLATION));
    gboolean turns = !is_driven(keying, binding, LQ_PATH_OF(ROTATION));
    if (moves || !turns)
        add_key(keying, binding, LQ_PATH_OF(TRANSLATION), lq_value_from_vec3(translation));
    if (turns)
        add_key(keying, binding, LQ_PATH_OF(ROTATION), lq_value_from_quat(rotation));
}

static void key_piloted(Keying *keying, const LqPlanBinding *camera) {
    LqPosing *posing = keying->document->posing;
    LqView keyed = lq_frame_get_camera_view(lq_transport_get_frame(posing->transport), camera);
    LqView local = lq_posing_localize(posing, camera, posing->has_pose ? &posing->pose : &keyed);
    add_pose(keying, camera->id, local.translation, local.rotation);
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
    GArray *values = keying->document->posing->values;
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
    gboolean has_values = document->posing->values->len > 0;

    if (has_values)
        key_values(&keying);
    if (piloted && (document->posing->has_pose || !has_selection))
        key_piloted(&keying, piloted);
    else if (!has_values)
        key_selection(&keying);

    return lq_document_accept(document, _("Set Key"), keying.revision,
                              LQ_COMMIT_REPORT | LQ_COMMIT_POSED, problems);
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
    LqTime time = lq_transport_get_time(document->transport);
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
