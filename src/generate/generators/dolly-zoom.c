/* A subject's size in the image is proportional to focal length over depth. Scaling both by the
 * same factor along the same curve keeps it constant, so two keys each are exact. */
#include "generator-context.h"

static const LqGenParam subject = LQ_POINT_PARAM(
    "subject", N_("Subject"), N_("The point that keeps its size and place in the image"),
    .automatic = N_("the scene's centre"), .is_seen = TRUE);
static const LqGenParam distance = LQ_DISTANCE_PARAM(
    "distance", N_("Last distance"), N_("The final distance to the subject, along the view"),
    .automatic = N_("half the first"));
static const LqGenParam fov = LQ_NUMBER_PARAM(
    "fov", N_("Last angle"), N_("The final vertical field of view, instead of a distance"), "°",
    0.1, 175, .automatic = N_("by the distance"));

typedef struct {
    double fov_y, factor;
} Zoom;

static LqValue get_fov(LqGenContext *ctx, LqTick tick, gconstpointer data) {
    const Zoom *zoom = data;
    double factor = lq_lerp(1, zoom->factor, lq_gen_get_progress(ctx, tick));
    return lq_value_from_number(2 * atan(tan(zoom->fov_y / 2) / factor));
}

/* fov_y and the focal length cannot both have a track, so reuse an existing fov_y track. */
static gboolean add_zoom(LqGenContext *ctx, const LqLens *lens, double factor) {
    if (lq_gen_find_track(ctx, LQ_CHANNEL_FOV_Y))
        return lq_gen_fit_keys(ctx, LQ_CHANNEL_FOV_Y, get_fov, &(Zoom){lens->fov_y, factor});
    double length = lq_lens_get_focal_length(lens);
    lq_gen_add_span(ctx, LQ_CHANNEL_FOCAL_LENGTH, lq_value_from_number(length),
                    lq_value_from_number(length * factor));
    return TRUE;
}

static gboolean dolly_zoom(LqGenContext *ctx) {
    LqView view = lq_gen_get_view(ctx, ctx->range.start);
    const LqGenArgument *end_depth = lq_gen_get_arg(ctx, &distance),
                        *end_fov = lq_gen_get_arg(ctx, &fov);
    if (!ctx->binding->is_camera || !lq_channel_is_relevant(LQ_CHANNEL_FOV_Y, &view.lens))
        return lq_gen_fail(ctx, &lq_param_camera, _("“%s” is not a perspective camera"),
                           lq_gen_name_binding(ctx));
    if (end_depth && end_fov)
        return lq_gen_fail(ctx, &fov, _("give a distance or an angle, not both"));
    LqVec3 forward = lq_quat_rotate(view.rotation, (LqVec3){0, 0, -1});
    LqVec3 point = lq_gen_resolve_triple(ctx, &subject, lq_box_get_center(lq_gen_get_bounds(ctx)));
    double depth = lq_vec3_dot(lq_vec3_sub(point, view.translation), forward);
    if (depth < distance.min)
        return lq_gen_fail(ctx, &subject, _("the subject is not in front of the camera"));
    double factor = end_fov     ? tan(view.lens.fov_y / 2) / tan(lq_radians(end_fov->number) / 2)
                    : end_depth ? end_depth->number / depth
                                : 0.5;
    if (depth * factor <= view.lens.near || depth * factor >= view.lens.far)
        lq_gen_note(ctx, _("The subject ends outside the camera's near and far planes."));
    LqVec3 last = lq_vec3_add(view.translation, lq_vec3_scale(forward, depth * (1 - factor)));
    LqValue rotation = lq_gen_local_rotation(ctx, view.rotation);
    lq_gen_add_span(ctx, LQ_CHANNEL_TRANSLATION, lq_gen_local_position(ctx, view.translation),
                    lq_gen_local_position(ctx, last));
    lq_gen_add_span(ctx, LQ_CHANNEL_ROTATION, rotation, rotation);
    return add_zoom(ctx, &view.lens, factor);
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
