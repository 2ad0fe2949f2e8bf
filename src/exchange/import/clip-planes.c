#include "clip-planes.h"

#include "edit/commands.h"
#include "edit/draft.h"
#include "framing.h"

static LqValue get_base(const LqBinding *camera, LqChannel channel) {
    LQ_EACH (base, camera->base)
        if (g_str_equal(base->channel, lq_channels[channel].path))
            return base->value;
    return lq_channels[channel].value;
}

static const LqTrack *find_track(const LqSequence *sequence, const char *id, LqChannel channel) {
    const LqTrack *track = lq_sequence_find_track_for(sequence, id, lq_channels[channel].path);
    return track && !track->muted && track->keys.count > 0 ? track : NULL;
}

/* The least and the greatest distance from the camera to the scene's bounding sphere. */
static void measure(const LqSequence *sequence, const LqBinding *camera, LqBox bounds,
                    double *nearest, double *farthest) {
    const LqTrack *track = find_track(sequence, camera->id, LQ_CHANNEL_TRANSLATION);
    LqKey at_rest = {.value = get_base(camera, LQ_CHANNEL_TRANSLATION)};
    LqKeys keys = track ? track->keys : (LqKeys){&at_rest, 1};
    LqVec3 center = lq_box_get_center(bounds);
    double radius = lq_box_get_radius(bounds);
    *nearest = INFINITY;
    *farthest = 0;
    LQ_EACH (key, keys) {
        double distance = lq_vec3_distance(key->value.vec3, center);
        *nearest = fmin(*nearest, distance - radius);
        *farthest = fmax(*farthest, distance + radius);
    }
}

static void set_plane(LqSequence **sequence, const char *id, LqChannel channel, double distance,
                      gboolean was_chosen, LqProblems *problems) {
    const char *path = lq_channels[channel].path;
    LqValue value = lq_value_from_number(distance);
    lq_edit_advance(sequence, lq_edit_set_base(*sequence, id, path, &value, problems));
    if (was_chosen)
        lq_problem_make_warning(lq_problem_add_id(
            lq_problems_add(
                problems, LQ_PROBLEM_CONVERTED, NULL, NULL,
                _("%s of the camera \"%s\" would hide the whole scene, so it is now %s"),
                lq_name_property(problems, &lq_channels[channel]), id,
                lq_number_format(distance).text),
            id));
}

void lq_camera_fit_clip_planes(LqSequence **sequence, const char *id, LqBox bounds,
                               gboolean is_near_given, gboolean is_far_given,
                               LqProblems *problems) {
    const LqBinding *camera = lq_sequence_find(*sequence, LQ_PART_BINDING, id);
    if (lq_box_is_empty(bounds))
        return;
    double nearest, farthest;
    measure(*sequence, camera, bounds, &nearest, &farthest);
    if (!(farthest < LQ_MAX_MAGNITUDE / 1000))
        return;
    LqLens fitted = lq_default_lens;
    lq_lens_fit_clip_planes(&fitted, lq_box_get_radius(bounds), farthest);
    double near = get_base(camera, LQ_CHANNEL_NEAR).number;
    double far = get_base(camera, LQ_CHANNEL_FAR).number;
    gboolean is_near_chosen = is_near_given || near != lq_default_lens.near;
    gboolean is_far_chosen = is_far_given || far != lq_default_lens.far;
    if (!find_track(*sequence, id, LQ_CHANNEL_NEAR) && near > fitted.near &&
        (!is_near_chosen || near >= farthest))
        set_plane(sequence, id, LQ_CHANNEL_NEAR, fitted.near, is_near_chosen, problems);
    if (!find_track(*sequence, id, LQ_CHANNEL_FAR) && far < (is_far_chosen ? nearest : farthest))
        set_plane(sequence, id, LQ_CHANNEL_FAR, fitted.far, is_far_chosen, problems);
}
