/* The state of one run of a generator: its arguments, the sequence, and its output so far. Private
 * to this library; a context belongs to one thread. */
#pragma once

#include "edit/draft.h"
#include "eval/messages.h"
#include "generate.h"

/* Fitting samples every frame, so a move's length is limited. */
#define LQ_MAX_GENERATED_FRAMES 100000
#define LQ_MAX_LIST_LENGTH 100000
/* Metres. */
#define LQ_MAX_COORDINATE 1e9

struct LqInvocation {
    const LqGenerator *generator;
    GHashTable *texts;   /* parameter name to GString */
    char *provenance_id; /* of the move that it regenerates, or NULL */
    /* For the times of that move: each as the film now shows it, to the scene time that was
     * recorded. */
    GHashTable *recorded_times;
};

/* Users give times in the film, and a move is made and recorded in the scene. Each rewrites the
 * invocation's times, for a sequence whose shots have been edited. The first fails if they lie on
 * both sides of a jump. */
gboolean lq_gen_convert_to_scene(LqGenContext *ctx);
void lq_invocation_convert_to_film(LqInvocation *invocation, const LqSequence *sequence,
                                   LqRange recorded);
/* The words of a pose, of which the first is its time. */
GStrv lq_pose_split(const char *text);
/* Without its cuts, so that the scene's time is its own. */
LqSequence *lq_sequence_without_cuts(const LqSequence *sequence);

/* To six decimals and without -0, so that a computed parameter is short in the file. */
static inline double lq_param_round(double number) {
    return round(number * 1e6) / 1e6 + 0.0;
}

static inline LqVec3 lq_param_round_triple(LqVec3 v) {
    return (LqVec3){lq_param_round(v.x), lq_param_round(v.y), lq_param_round(v.z)};
}

/* One parsed value. Its parameter's kind says which members are set. */
typedef struct {
    const char *id;
    LqTick tick;
    double number;
    guint64 whole; /* a choice's index, and a flag, too */
    LqVec3 triple;
    gboolean has_rotation;
    LqQuat rotation;
} LqGenArgument;

typedef LQ_LIST_OF(LqGenArgument) LqGenArguments;

/* One channel's generated motion over the range, in the parent's space. */
typedef struct {
    LqChannel channel;
    LqKeys keys;
    gboolean follows_rail;
    const LqAim *aim;
} LqChannelMotion;

#define LQ_MAX_GENERATED_CHANNELS 3

struct LqGenContext {
    const LqScene *scene;
    const LqGenerator *generator;
    LqInvocation *invocation;
    GCancellable *cancellable;
    LqProblems *problems;
    LqGenerated *result;
    LqScratch *scratch;
    GHashTable *arguments; /* LqGenParam * to a GArray of LqGenArgument */

    const char *source;   /* SHA-256 of the input sequence */
    LqSequence *sequence; /* retimed so that a frame is a whole, large number of ticks */
    LqClock clock;
    LqTick period;
    LqRange whole; /* the scene times that the film plays */
    LqRange take;  /* those around the given times, up to a jump; else `whole` */
    LqPlan *plan;
    LqFrame *frame; /* reused by lq_gen_sample */
    const LqPlanBinding *binding;
    LqRange range;             /* keys may lie on both ends */
    LqMat4 to_world, to_local; /* of the binding's parent, at the start of the range */

    LqChannelMotion outputs[LQ_MAX_GENERATED_CHANNELS];
    guint output_count;
    LqPath path; /* empty unless the move needs a new one; lq_gen_apply gives the ids */
    LqRail rail;
    LqGeneratedPart products[LQ_MAX_GENERATED_CHANNELS + 2]; /* that lq_gen_apply has written */
    guint product_count;
};

/* Each file in generators/ holds one, or a few that share code. */
extern const LqGenerator lq_generator_bake, lq_generator_between, lq_generator_dolly_zoom,
    lq_generator_flight, lq_generator_orbit, lq_generator_route, lq_generator_shake,
    lq_generator_simplify, lq_generator_spiral, lq_generator_sweep, lq_generator_travel,
    lq_generator_views;

/* Parameters that several generators take. */
extern const LqGenParam lq_param_camera, lq_param_start, lq_param_end, lq_param_easing,
    lq_param_center, lq_param_radius, lq_param_tolerance, lq_param_angle_tolerance;

// clang-format off
#define LQ_PARAM(kind, name, label, help, ...) {name, label, kind, NULL, help, __VA_ARGS__}
#define LQ_NUMBER_PARAM(name, label, help, unit, least, most, ...) \
    {name, label, LQ_PARAM_NUMBER, unit, help, __VA_ARGS__, .min = (least), .max = (most)}
#define LQ_POINT_PARAM(name, label, help, ...) {name, label, LQ_PARAM_POINT, "m", help, __VA_ARGS__}
#define LQ_DISTANCE_PARAM(name, label, help, ...) \
    LQ_NUMBER_PARAM(name, label, help, "m", 1e-6, LQ_MAX_COORDINATE, __VA_ARGS__)
#define LQ_TOLERANCE_PARAM(...) LQ_NUMBER_PARAM("tolerance", N_("Tolerance"), \
    N_("The largest position error of the keys"), "m", 1e-6, 1e6, __VA_ARGS__)
#define LQ_ANGLE_TOLERANCE_PARAM(...) LQ_NUMBER_PARAM("angle-tolerance", N_("Angle tolerance"), \
    N_("The largest angle error of the keys"), "°", 1e-4, 45, __VA_ARGS__)
#define LQ_CHOICES(...) .choices = (const char *const[]){__VA_ARGS__, NULL}
#define LQ_PARAMS(...) (const LqGenParam *const[]){&lq_param_camera, __VA_ARGS__, NULL}
// clang-format on

/* arguments.c */

/* Reports every parameter that is missing, unreadable or out of range. */
gboolean lq_gen_parse_arguments(LqGenContext *ctx);
/* The given values, or the fallback. Empty for an automatic parameter that was not given. */
LqGenArguments lq_gen_get_args(const LqGenContext *ctx, const LqGenParam *param);
/* NULL where there is none. */
const LqGenArgument *lq_gen_get_arg(const LqGenContext *ctx, const LqGenParam *param);
/* The given value, or else `guess`, which is recorded for regenerating. */
double lq_gen_resolve_number(LqGenContext *ctx, const LqGenParam *param, double guess);
LqVec3 lq_gen_resolve_triple(LqGenContext *ctx, const LqGenParam *param, LqVec3 guess);
/* Adds a problem about the parameter, which may be NULL, and returns FALSE. */
gboolean lq_gen_fail(LqGenContext *ctx, const LqGenParam *param, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* The moved binding, as a phrase for such a problem. */
static inline const char *lq_gen_name_binding(const LqGenContext *ctx) {
    return lq_name_part(ctx->problems, LQ_PART_BINDING, ctx->binding->id);
}
void lq_gen_note(LqGenContext *ctx, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* generator-context.c */

/* Checks the range, and finds the parent's transform at its start. Errors name `blamed`. */
gboolean lq_gen_set_range(LqGenContext *ctx, LqRange range, const LqGenParam *blamed);
/* Sets the range to run from the first of `times` to the last, which must increase. */
gboolean lq_gen_set_range_from_times(LqGenContext *ctx, LqGenArguments times,
                                     const LqGenParam *blamed);
double lq_gen_to_seconds(const LqGenContext *ctx, LqTick ticks);
double lq_gen_to_frame(const LqGenContext *ctx, LqTick tick);
/* The binding's track for that channel, or NULL if it has none that plays. */
const LqTrack *lq_gen_find_track(const LqGenContext *ctx, LqChannel channel);
/* From 0 at the range's start to 1 at its end, eased if the generator has "easing". */
double lq_gen_get_progress(const LqGenContext *ctx, LqTick tick);
/* The key interpolation with the same easing. */
LqInterpolation lq_gen_get_interpolation(const LqGenContext *ctx);
/* Samples `ctx->frame`, and returns it. */
const LqFrame *lq_gen_sample(LqGenContext *ctx, LqTick tick);
/* The binding's value before this move. */
LqValue lq_gen_get_value(LqGenContext *ctx, LqChannel channel, LqTick tick);
/* The same for its pose in the World. */
LqView lq_gen_get_view(LqGenContext *ctx, LqTick tick);
/* The bounds of what is visible at the range's start, or a unit box if nothing is. */
LqBox lq_gen_get_bounds(LqGenContext *ctx);

/* From World space to the parent's. */
LqValue lq_gen_local_position(const LqGenContext *ctx, LqVec3 position);
LqValue lq_gen_local_rotation(const LqGenContext *ctx, LqQuat rotation);

/* Adds an output with `count` zeroed keys, for the caller to fill in order of time. */
LqKey *lq_gen_add_keys(LqGenContext *ctx, LqChannel channel, guint count);
/* Adds an output with a key at each end of the range. */
void lq_gen_add_span(LqGenContext *ctx, LqChannel channel, LqValue from, LqValue to);
/* Adds an output that follows `ctx->rail`. */
void lq_gen_follow_rail(LqGenContext *ctx, LqChannel channel);

/* key-fitting.c */

typedef LqValue (*LqMotionFunc)(LqGenContext *ctx, LqTick tick, gconstpointer data);

/* In metres or radians; a fine tolerance if the generator has no such parameter. */
double lq_gen_get_tolerance(const LqGenContext *ctx, LqChannel channel);
/* Adds an output with few keys that stay within tolerance of `motion`, between frames too. */
gboolean lq_gen_fit_keys(LqGenContext *ctx, LqChannel channel, LqMotionFunc motion,
                         gconstpointer data);
/* Adds an output with a copy of `keys`, and records their error in the result. */
void lq_gen_add_fitted_keys(LqGenContext *ctx, LqChannel channel, LqKeys keys, double error);
