/* A sequence, checked and compiled against one World, ready to sample. Immutable and counted, so
 * any thread may hold and sample one. All that it hands out lives as long as it does. */
#pragma once

#include "eval/path/measured-path.h"
#include "model/sequence.h"
#include "model/time-map.h"
#include "model/world.h"

typedef struct LqPlan LqPlan;

/* Each counts the whole expansion, with every instance of every sub-sequence. */
typedef struct {
    guint64 bindings, keys, instances, events, bytes;
} LqLimits;

extern const LqLimits lq_default_limits;

/* Reports every problem, and returns NULL if there is an error. Errors that `problems` already
 * holds from reading the sequence count too, and their consequences are not reported again. */
LqPlan *lq_plan_prepare(const LqWorld *world, const LqSequence *sequence, const LqLimits *limits,
                        LqProblems *problems);
/* Reports the same, but always returns a plan of the parts without errors, so that an editor can
 * show a revision while it is being repaired. Never render a run from it. */
LqPlan *lq_plan_prepare_preview(const LqWorld *world, const LqSequence *sequence,
                                LqProblems *problems);
LqPlan *lq_plan_ref(const LqPlan *plan);
void lq_plan_unref(LqPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPlan, lq_plan_unref)

const LqWorld *lq_plan_get_world(const LqPlan *plan);
const LqSequence *lq_plan_get_sequence(const LqPlan *plan);
const LqTimeMap *lq_plan_get_time_map(const LqPlan *plan);
/* Crops every shot, as an output does. Call it only before the plan is shared or sampled. */
void lq_plan_set_framing(LqPlan *plan, LqFraming framing);
LqFraming lq_plan_get_framing(const LqPlan *plan);
/* What the plan uses of each limit. */
LqLimits lq_plan_get_usage(const LqPlan *plan);

/* All the frames before the end of the range, at the clock's rate. */
gboolean lq_plan_get_default_frames(const LqPlan *plan, const LqClock *clock, LqFrameRange *out,
                                    LqProblems *problems);
/* TRUE promises that each of these frames samples, and has a view. Its cost does not depend on
 * how many there are. */
gboolean lq_plan_check_frames(const LqPlan *plan, const LqClock *clock, LqFrameRange frames,
                              LqProblems *problems);

/* A resolved binding. A child's own is called "<instance id>/<id>". */
typedef struct {
    const char *id;
    guint node; /* in the World; LQ_NONE for a camera that belongs to a sequence */
    gboolean is_camera;
    guint target; /* the same for two bindings of one thing */
} LqPlanBinding;

guint lq_plan_count_bindings(const LqPlan *plan);
const LqPlanBinding *lq_plan_get_binding(const LqPlan *plan, guint index);
/* NULL if there is none, or it did not resolve. */
const LqPlanBinding *lq_plan_find_binding(const LqPlan *plan, const char *id);

/* Whether a binding gives the World's node another parent, at any time. */
gboolean lq_plan_is_attached(const LqPlan *plan, guint node);
/* For each node of the World, whether a clip animates it. The caller frees the array. */
gboolean *lq_plan_find_played_nodes(const LqPlan *plan);
/* For each node of the World, whether its transform, shape, visibility or opacity can change with
 * time. The caller frees the array. */
gboolean *lq_plan_find_moving_nodes(const LqPlan *plan);

/* A path of the root sequence; NULL if there is none, or it has errors. */
const LqMeasuredPath *lq_plan_find_path(const LqPlan *plan, const char *path);

/* For drawing and editing curves: what the keys alone of a root track give at a scene time, muted
 * or not. FALSE if the track has errors or no keys. */
gboolean lq_plan_sample_keys(const LqPlan *plan, const char *track, LqTime time, LqValue *out);
/* The slopes in effect at one of its keys, automatic ones too, in units a second. */
gboolean lq_plan_get_slopes(const LqPlan *plan, const char *track, guint key, LqValue *in,
                            LqValue *out);
