/* Refits the existing motion: bake replaces rails and aims, and simplify uses fewer keys. */
#include "generator-context.h"

static const LqGenParam tolerance = LQ_TOLERANCE_PARAM("0.005");
static const LqGenParam angle_tolerance = LQ_ANGLE_TOLERANCE_PARAM("0.05");

static LqValue get_existing(LqGenContext *ctx, LqTick tick, gconstpointer channel) {
    return lq_gen_get_value(ctx, *(const LqChannel *)channel, tick);
}

static gboolean bake(LqGenContext *ctx) {
    for (LqChannel channel = LQ_CHANNEL_TRANSLATION; channel <= LQ_CHANNEL_ROTATION; channel++) {
        const LqTrack *track = lq_gen_find_track(ctx, channel);
        if (track && (track->aim || track->rails.count > 0) &&
            !lq_gen_fit_keys(ctx, channel, get_existing, &channel))
            return FALSE;
    }
    return ctx->output_count > 0 ||
           lq_gen_fail(ctx, &lq_param_camera, _("“%s” has no rail or aim to bake"),
                       lq_gen_name_binding(ctx));
}

static gboolean simplify(LqGenContext *ctx) {
    for (LqChannel channel = LQ_CHANNEL_TRANSLATION; channel <= LQ_CHANNEL_ROTATION; channel++) {
        const LqTrack *track = lq_gen_find_track(ctx, channel);
        LqGenerated before = *ctx->result;
        if (!track || track->rails.count > 0 || track->keys.count < 3)
            continue;
        if (!lq_gen_fit_keys(ctx, channel, get_existing, &channel))
            return FALSE;
        if (ctx->outputs[ctx->output_count - 1].keys.count >= track->keys.count) {
            ctx->output_count--;
            *ctx->result = before;
        }
    }
    return ctx->output_count > 0 ||
           lq_gen_fail(ctx, &tolerance, _("“%s” cannot have fewer keys within these tolerances"),
                       lq_gen_name_binding(ctx));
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
