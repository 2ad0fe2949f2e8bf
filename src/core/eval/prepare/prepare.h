/* What the steps of lq_plan_prepare share. Each step reports what is wrong with its part of a
 * sequence and lays out the rest, so the plan is always safe to sample. */
#pragma once

#include "eval/slots.h"
#include "model/world-index.h"

typedef struct {
    LqPlan *plan;
    LqLimits limits;
    gboolean is_over_limit; /* then the steps give up */
    LqProblems *found;
    LqWorldIndex *index; /* made when first needed */
    guint *node_targets; /* for each node of the World; LQ_NONE until it has one */
} LqPreparation;

/* One timeline, while it is being prepared. */
typedef struct LqScope {
    LqPreparation *preparation;
    LqPlan *plan;
    LqPlanTimeline *timeline;
    const LqSequence *sequence;
    const struct LqScope *parent;
    /* For each LqPartKind, its ids: to an LqPlanBinding, LqMeasuredPath, LqPlanRail or
     * LqPlanTimeline once that is laid out, and to NULL before then or if it is unsound. */
    GHashTable *parts[LQ_PART_COUNT];
} LqScope;

/* A part of a sequence that a problem can be about. */
typedef struct {
    LqPreparation *preparation;
    const LqSequence *sequence;
    LqPartKind part;
    const char *id;     /* NULL for the sequence itself */
    const char *member; /* within the part; may be NULL */
    gboolean is_muted;  /* then its problems are only warnings */
} LqLocation;

/* report.c */
LqLocation lq_locate(const LqScope *scope, LqPartKind part, const char *id);
LqLocation lq_locate_member(LqLocation where, const char *member);
/* `repair` may be NULL. */
LqProblem *lq_report(LqLocation where, LqProblemKind kind, const char *repair, const char *format,
                     ...) G_GNUC_PRINTF(4, 5);
/* What `id` was laid out as. NULL if it is unsound, or names nothing, which is then reported. */
gpointer lq_scope_resolve(const LqScope *scope, LqPartKind part, const char *id, LqLocation where);
/* Whether the part exists; if not, that is reported. */
gboolean lq_check_reference(const LqSequence *sequence, LqPartKind part, const char *id,
                            LqLocation where);
/* Valid, and not yet in `seen`, to which it is added. */
gboolean lq_check_id(LqLocation where, const char *id, GHashTable *seen);
gboolean lq_check_range(LqLocation where, LqRange range);
void lq_merge_problems(const LqProblems *found, LqProblems *problems);

/* budget.c. Each adds to the plan's usage; going over a limit is reported once. */
typedef enum {
    LQ_LIMIT_BINDINGS,
    LQ_LIMIT_KEYS,
    LQ_LIMIT_INSTANCES,
    LQ_LIMIT_EVENTS,
    LQ_LIMIT_BYTES
} LqLimitKind;
gboolean lq_prepare_charge(LqPreparation *preparation, LqLimitKind use, guint64 amount);
/* Zeroed, and the plan's. */
gpointer lq_prepare_alloc(LqPreparation *preparation, gsize count, gsize size);
/* The elements of `array`, as the plan's. */
gpointer lq_prepare_copy(LqPreparation *preparation, GArray *array);
/* "<instance id>/<id>", which the plan owns. */
const char *lq_scope_qualify(const LqScope *scope, const char *id);

/* keys.c */
typedef struct {
    const LqScope *scope;
    LqLocation where;
    const LqProperty *property;
    const LqTrack *track; /* for its parameters; NULL for a rail's keys */
} LqKeyContext;

gboolean lq_prepare_curve(const LqKeyContext *context, LqKeys keys, LqCurve *out);
/* A curve of an angle or a distance, in the member that `where` names. */
gboolean lq_prepare_number_curve(const LqScope *scope, LqLocation where, const LqTrack *track,
                                 LqKeys keys, LqCurve *out);

/* parameters.c */
void lq_check_parameters(const LqScope *scope);
void lq_check_arguments(const LqScope *scope, const LqInstance *instance);
/* The value of a key's parameter; NULL, and reported, if there is none of the right type. */
const LqValue *lq_resolve_parameter(const LqKeyContext *context, const LqKey *key);

/* bindings.c */
void lq_prepare_bindings(LqScope *scope);
/* Makes the node's target if it has none yet; LQ_NONE makes a new camera's. */
guint lq_prepare_target(LqPreparation *preparation, guint node);
/* A channel of the binding that may be written, or NULL and a report. */
const LqProperty *lq_resolve_channel(const LqScope *scope, const LqPlanBinding *binding,
                                     const char *channel, LqLocation where);
/* A writer of that channel with nothing to write yet. */
LqChannelWriter lq_writer_start(const LqScope *scope, const LqPlanBinding *binding,
                                const LqProperty *property, const char *id);

/* rails.c */
void lq_prepare_rails(LqScope *scope);
/* Whether the rail has one frame at each of these distances. */
gboolean lq_check_rail_frames(LqLocation where, const LqPlanRail *rail, LqInterval distances);
/* A rail's or an aim's. */
gboolean lq_prepare_roll(const LqScope *scope, LqLocation where, const LqTrack *track, double roll,
                         LqKeys keys, LqCurve *out);
LqInterval lq_rail_bound_distance(const LqPlanRail *rail);
gboolean lq_check_rail_distances(LqLocation where, const LqPlanRail *rail, LqInterval distances);

void lq_prepare_tracks(LqScope *scope);  /* tracks.c */
void lq_prepare_markers(LqScope *scope); /* markers.c */
/* instances.c. NULL if the instance is unsound. */
LqPlanTimeline *lq_prepare_instance(const LqScope *scope, const LqInstance *instance);
/* cuts.c and gameplay.c. Each appends the ticks at which the view changes at once. */
void lq_prepare_cuts(LqScope *scope, GArray *breaks);
void lq_prepare_gameplay_blends(LqScope *scope, GArray *breaks);
/* cuts.c. A binding that is a camera, or NULL and a report. */
const LqPlanBinding *lq_resolve_camera(const LqScope *scope, const char *id, LqLocation where);

/* Over the whole plan, once every timeline is laid out. */
void lq_check_writers(LqPreparation *preparation);      /* conflicts.c */
void lq_check_clip_planes(LqPreparation *preparation);  /* depth-range.c */
void lq_prepare_pose_order(LqPreparation *preparation); /* order.c */
void lq_sort_events(LqPlan *plan);                      /* markers.c */
/* conflicts.c */
gboolean lq_timelines_overlap(const LqPlanTimeline *a, const LqPlanTimeline *b);
LqLocation lq_locate_writer(LqPreparation *preparation, const LqChannelWriter *writer);

/* Runs the statement after it with `item` at each part of a list whose id is valid and the first
 * of its name. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is a name being declared.
#define LQ_EACH_PART(item, scope, part, list)                                                      \
    LQ_EACH (item, list)                                                                           \
        if (!(scope)->preparation->is_over_limit &&                                                \
            lq_check_id(lq_locate(scope, part, (*item)->id), (*item)->id, (scope)->parts[part]))
// NOLINTEND(bugprone-macro-parentheses)
