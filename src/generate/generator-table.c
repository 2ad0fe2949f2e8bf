/* The table of generators, and the parameters that they share. */
#include "generator-context.h"

const LqGenParam lq_param_camera =
    LQ_PARAM(LQ_PARAM_BINDING, "camera", N_("Moves"), N_("The camera or object to move"),
             .automatic = N_("the only camera"));
const LqGenParam lq_param_start =
    LQ_PARAM(LQ_PARAM_TIME, "start", N_("Start"), N_("A frame, or seconds such as 2s"),
             .automatic = N_("frame 0"));
const LqGenParam lq_param_end = LQ_PARAM(LQ_PARAM_TIME, "end", N_("End"), N_("When the move ends"),
                                         .automatic = N_("the sequence's end"));
/* In the order of LqEasing. */
const LqGenParam lq_param_easing =
    LQ_PARAM(LQ_PARAM_CHOICE, "easing", N_("Easing"), N_("How the move accelerates and slows"),
             "linear", LQ_CHOICES("linear", "ease-in", "ease-out", "ease-in-out"));
const LqGenParam lq_param_center =
    LQ_POINT_PARAM("center", N_("Centre"), N_("The point to circle and look at"),
                   .automatic = N_("the scene's centre"), .is_seen = TRUE);
const LqGenParam lq_param_radius = LQ_DISTANCE_PARAM(
    "radius", N_("Radius"), N_("The distance from the centre"), .automatic = N_("as now"));
const LqGenParam lq_param_tolerance = LQ_TOLERANCE_PARAM("0.001", .is_advanced = TRUE);
const LqGenParam lq_param_angle_tolerance = LQ_ANGLE_TOLERANCE_PARAM("0.02", .is_advanced = TRUE);

const LqGenerator *const lq_generators[] = {
    &lq_generator_orbit,
    &lq_generator_spiral,
    &lq_generator_route,
    &lq_generator_travel,
    &lq_generator_between,
    &lq_generator_sweep,
    &lq_generator_dolly_zoom,
    &lq_generator_views,
    &lq_generator_flight,
    &lq_generator_shake,
    &lq_generator_bake,
    &lq_generator_simplify,
    NULL,
};

const LqGenerator *lq_generator_find(const char *name) {
    const LqGenerator *const *generator = lq_generators;
    while (*generator && !g_str_equal((*generator)->name, name))
        generator++;
    return *generator;
}

const LqGenParam *lq_generator_find_param(const LqGenerator *generator, const char *name) {
    const LqGenParam *const *param = generator->params;
    while (*param && !g_str_equal((*param)->name, name))
        param++;
    return *param;
}
