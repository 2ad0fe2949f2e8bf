/* The same motion as other keys: in place of rails and aims, or fewer of them. */
#include "generators.h"

static const LqParam tolerance = LQ_TOLERANCE_PARAM("0.005");
static const LqParam angle_tolerance = LQ_ANGLE_TOLERANCE_PARAM("0.05");

static LqValue get_present(LqGenContext *work, LqTick tick, gconstpointer channel) {
    return lq_gen_get_value(work, *(const LqChannel *)channel, tick);
}

static gboolean bake(LqGenContext *work) {
    for (LqChannel channel = LQ_CHANNEL_TRANSLATION; channel <= LQ_CHANNEL_ROTATION; channel++) {
        const LqTrack *track = lq_gen_find_track(work, channel);
        if (track && (track->aim || track->rails.count > 0) &&
            !lq_gen_fit_keys(work, channel, get_present, &channel))
            return FALSE;
    }
    return work->output_count > 0 ||
           lq_gen_fail(work, &lq_param_camera, _("“%s” has no rail or aim to bake"),
                       work->binding->id);
}

static gboolean simplify(LqGenContext *work) {
    for (LqChannel channel = LQ_CHANNEL_TRANSLATION; channel <= LQ_CHANNEL_ROTATION; channel++) {
        const LqTrack *track = lq_gen_find_track(work, channel);
        LqGenerated before = *work->result;
        if (!track || track->rails.count > 0 || track->keys.count < 3)
            continue;
        if (!lq_gen_fit_keys(work, channel, get_present, &channel))
            return FALSE;
        if (work->outputs[work->output_count - 1].keys.count >= track->keys.count) {
            work->output_count--;
            *work->result = before;
        }
    }
    return work->output_count > 0 ||
           lq_gen_fail(work, &tolerance, _("“%s” has no keys to spare within these tolerances"),
                       work->binding->id);
}

const LqGenerator lq_generator_bake = {
    "bake",
    N_("Bake to Keys"),
    N_("Turn rails and aims into keys"),
    "--tolerance 0.001",
    1,
    LQ_PARAMS(&tolerance, &angle_tolerance),
    .reads_motion = TRUE,
    .run = bake,
};

const LqGenerator lq_generator_simplify = {
    "simplify",
    N_("Simplify"),
    N_("Replace many keys with few"),
    "--tolerance 0.02 --angle-tolerance 0.2",
    1,
    LQ_PARAMS(&tolerance, &angle_tolerance),
    .reads_motion = TRUE,
    .run = simplify,
};
