/* A subject's size in the picture goes with focal length over depth. So both change by the same
 * factor along the same curve, and two keys each are exact. */
#include "generators.h"

static const LqParam subject =
    LQ_POINT_PARAM("subject", N_("Subject"), N_("What keeps its size and place in the picture"),
                   .automatic = N_("the scene's centre"), .is_seen = TRUE);
static const LqParam distance =
    LQ_DISTANCE_PARAM("distance", N_("Last distance"), N_("To the subject, along the view"),
                      .automatic = N_("half the first"));
static const LqParam fov = {"fov",
                            N_("Last angle"),
                            LQ_PARAM_NUMBER,
                            "°",
                            N_("The vertical field of view, in place of a distance"),
                            .automatic = N_("by the distance"),
                            0.1,
                            175};

typedef struct {
    double fov_y, factor;
} Zoom;

static LqValue get_angle(LqGenContext *work, LqTick tick, gconstpointer data) {
    const Zoom *zoom = data;
    double factor = lq_lerp(1, zoom->factor, lq_gen_get_progress(work, tick));
    return lq_value_from_number(2 * atan(tan(zoom->fov_y / 2) / factor));
}

/* The angle and the focal length have one writer between them, so a track of the angle stays. */
static gboolean add_zoom(LqGenContext *work, const LqLens *lens, double factor) {
    if (lq_gen_find_track(work, LQ_CHANNEL_FOV_Y))
        return lq_gen_fit_keys(work, LQ_CHANNEL_FOV_Y, get_angle, &(Zoom){lens->fov_y, factor});
    double length = lq_lens_get_focal_length(lens);
    lq_gen_add_span(work, LQ_CHANNEL_FOCAL_LENGTH, lq_value_from_number(length),
                    lq_value_from_number(length * factor));
    return TRUE;
}

static gboolean dolly_zoom(LqGenContext *work) {
    LqView view = lq_gen_get_view(work, work->range.start);
    const LqGenArgument *last_depth = lq_gen_get_arg(work, &distance),
                        *last_angle = lq_gen_get_arg(work, &fov);
    if (!work->binding->is_camera || view.lens.projection != LQ_PROJECTION_PERSPECTIVE)
        return lq_gen_fail(work, &lq_param_camera, _("“%s” is not a perspective camera"),
                           work->binding->id);
    if (last_depth && last_angle)
        return lq_gen_fail(work, &fov, _("give a distance or an angle, not both"));
    LqVec3 forward = lq_quat_rotate(view.rotation, (LqVec3){0, 0, -1});
    LqVec3 point =
        lq_gen_resolve_triple(work, &subject, lq_box_get_center(lq_gen_get_bounds(work)));
    double depth = lq_vec3_dot(lq_vec3_sub(point, view.translation), forward);
    if (depth < distance.min)
        return lq_gen_fail(work, &subject, _("it is not in front of the camera"));
    double factor = last_angle ? tan(view.lens.fov_y / 2) / tan(lq_radians(last_angle->number) / 2)
                    : last_depth ? last_depth->number / depth
                                 : 0.5;
    if (depth * factor <= view.lens.near || depth * factor >= view.lens.far)
        lq_gen_note(work, _("The subject ends outside the camera's near and far planes."));
    LqVec3 last = lq_vec3_add(view.translation, lq_vec3_scale(forward, depth * (1 - factor)));
    LqValue rotation = lq_gen_local_rotation(work, view.rotation);
    lq_gen_add_span(work, LQ_CHANNEL_TRANSLATION, lq_gen_local_position(work, view.translation),
                    lq_gen_local_position(work, last));
    lq_gen_add_span(work, LQ_CHANNEL_ROTATION, rotation, rotation);
    return add_zoom(work, &view.lens, factor);
}

const LqGenerator lq_generator_dolly_zoom = {
    "dolly-zoom",
    N_("Dolly Zoom"),
    N_("Move and zoom together, so that the subject keeps its size"),
    "--subject 0,1,0 --fov 80",
    1,
    LQ_PARAMS(&lq_param_start, &lq_param_end, &subject, &distance, &fov, &lq_param_easing),
    .run = dolly_zoom,
};
