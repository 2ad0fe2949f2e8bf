/* What a generator sees while it runs: its arguments, the revision, and the motion that it has laid
 * down so far. Private to this room; a work belongs to one thread. */
#pragma once

#include "edit/draft.h"
#include "invocation.h"

/* Keys are fitted to a motion by sampling it, which bounds its length. */
#define LQ_MAX_GENERATED_FRAMES 100000
#define LQ_MAX_LIST_LENGTH 100000
/* Metres. */
#define LQ_MAX_COORDINATE 1e9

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

/* What one channel is to do throughout the range, in the axes of the binding's parent. */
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
    LqInvocation *recipe;
    GCancellable *cancellable;
    LqProblems *problems;
    LqGenerated *result; /* for its notes, its errors and what was edited */
    LqScratch *scratch;
    GHashTable *arguments; /* LqParam * to a GArray of LqGenArgument */

    const char *source;   /* SHA-256 of the revision that was given */
    LqSequence *sequence; /* on a timebase where a frame is a whole, large number of ticks */
    LqClock clock;
    LqTick period;
    LqPlan *plan;
    LqFrame *frame; /* for whoever needs to sample */
    const LqPlanBinding *binding;
    LqRange range;             /* both ends take keys */
    LqMat4 to_world, to_local; /* of the binding's parent, at the start of the range */

    LqChannelMotion outputs[LQ_MAX_GENERATED_CHANNELS];
    guint output_count;
    LqPath path; /* with no points unless a new one is needed; ids are given later */
    LqRail rail;
};

/* Parameters that several generators take. */
extern const LqParam lq_param_camera, lq_param_start, lq_param_end, lq_param_easing,
    lq_param_center, lq_param_radius, lq_param_tolerance, lq_param_angle_tolerance;

// clang-format off
#define LQ_POINT_PARAM(name, label, help, ...) {name, label, LQ_PARAM_POINT, "m", help, __VA_ARGS__}
#define LQ_DISTANCE_PARAM(name, label, help, ...) \
    {name, label, LQ_PARAM_NUMBER, "m", help, .min = 1e-6, .max = LQ_MAX_COORDINATE, __VA_ARGS__}
#define LQ_ANGLE_PARAM(name, label, help, limit, ...) \
    {name, label, LQ_PARAM_NUMBER, "°", help, .min = -(limit), .max = (limit), __VA_ARGS__}
#define LQ_CHOICE_PARAM(name, label, help, ...) {name, label, LQ_PARAM_CHOICE, NULL, help, __VA_ARGS__}
#define LQ_TOLERANCE_PARAM(...) {"tolerance", N_("Tolerance"), LQ_PARAM_NUMBER, "m", \
    N_("The largest position error of the keys"), __VA_ARGS__, .min = 1e-6, .max = 1e6}
#define LQ_ANGLE_TOLERANCE_PARAM(...) {"angle-tolerance", N_("Angle tolerance"), LQ_PARAM_NUMBER, \
    "°", N_("The largest angle error of the keys"), __VA_ARGS__, .min = 1e-4, .max = 45}
#define LQ_CHOICES(...) .choices = (const char *const[]){__VA_ARGS__, NULL}
#define LQ_PARAMS(...) (const LqParam *const[]){&lq_param_camera, __VA_ARGS__, NULL}
// clang-format on

/* arguments.c */

/* Reports every parameter that is missing, unreadable or out of range. */
gboolean lq_gen_parse_arguments(LqGenContext *work);
/* What was given, or the fallback; none for one that is automatic. */
LqGenArguments lq_gen_get_args(const LqGenContext *work, const LqParam *param);
/* NULL where there is none. */
const LqGenArgument *lq_gen_get_arg(const LqGenContext *work, const LqParam *param);
/* What was given; or else `guess`, which is recorded so that regenerating gives the same. */
double lq_gen_resolve_number(LqGenContext *work, const LqParam *param, double guess);
LqVec3 lq_gen_resolve_triple(LqGenContext *work, const LqParam *param, LqVec3 guess);
/* Blames the parameter, which may be NULL, and returns FALSE. */
gboolean lq_gen_fail(LqGenContext *work, const LqParam *param, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void lq_gen_note(LqGenContext *work, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* work.c */

/* Judges the range, and finds where the parent stands then. `blamed` is what gave its end. */
gboolean lq_gen_set_range(LqGenContext *work, LqRange range, const LqParam *blamed);
/* Sets the range to run from the first of `times` to the last, which must increase. */
gboolean lq_gen_set_range_from_times(LqGenContext *work, LqGenArguments times,
                                     const LqParam *blamed);
double lq_gen_to_seconds(const LqGenContext *work, LqTick ticks);
double lq_gen_to_frame(const LqGenContext *work, LqTick tick);
/* The binding's track for that channel, or NULL if it has none that plays. */
const LqTrack *lq_gen_find_track(const LqGenContext *work, LqChannel channel);
/* From 0 at the start of the range to 1 at its end, through "easing" if the generator has that. */
double lq_gen_get_progress(const LqGenContext *work, LqTick tick);
/* The span that moves in the same way. */
LqInterpolation lq_gen_get_interpolation(const LqGenContext *work);
/* `work->frame`, sampled then. */
const LqFrame *lq_gen_sample(LqGenContext *work, LqTick tick);
/* What a channel of the binding is before the generator's work. */
LqValue lq_gen_get_value(LqGenContext *work, LqChannel channel, LqTick tick);
/* The same for its place and direction in the World. */
LqView lq_gen_get_view(LqGenContext *work, LqTick tick);
/* Of what is visible at the start of the range; a unit box where nothing is. */
LqBox lq_gen_get_bounds(LqGenContext *work);

/* From the World's axes to the parent's. */
LqValue lq_gen_local_position(const LqGenContext *work, LqVec3 position);
LqValue lq_gen_local_rotation(const LqGenContext *work, LqQuat rotation);
/* With a level horizon. */
LqValue lq_gen_look_at(const LqGenContext *work, LqVec3 from, LqVec3 at);

/* A new output with so many zeroed keys, to be filled in order of time. */
LqKey *lq_gen_add_keys(LqGenContext *work, LqChannel channel, guint count);
/* Two keys, at the ends of the range. */
void lq_gen_add_span(LqGenContext *work, LqChannel channel, LqValue from, LqValue to);
/* Hands the range to `work->rail`. */
void lq_gen_follow_rail(LqGenContext *work, LqChannel channel);

/* fitting.c */

typedef LqValue (*LqMotionFunc)(LqGenContext *work, LqTick tick, gconstpointer data);

/* "tolerance" or "angle-tolerance", whichever measures the channel; a fine one if the generator has
 * no such parameter. */
double lq_gen_get_tolerance(const LqGenContext *work, LqChannel channel);
/* A new output with few keys that stay within that of the motion, at and between frames. */
gboolean lq_gen_fit_keys(LqGenContext *work, LqChannel channel, LqMotionFunc motion,
                         gconstpointer data);
/* Adds an output with a copy of `keys`, and records their error in the result. */
void lq_gen_add_fitted_keys(LqGenContext *work, LqChannel channel, LqKeys keys, double error);
