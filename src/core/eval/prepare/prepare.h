/* What the steps of lq_plan_prepare share. Each step reports what is wrong with its part of a
 * sequence and builds the rest, so the plan is always safe to sample. */
#pragma once

#include "eval/clips/skeleton.h"
#include "eval/messages.h"
#include "eval/slots.h"
#include "model/part.h"
#include "model/world-index.h"

/* A clip waits until every binding has its target, because the joints that only clips move get
 * smaller ones. */
typedef struct {
    const char *id; /* qualified */
    const LqClip *clip;
    const LqPlanTimeline *timeline;
    const LqPlanBinding *binding;
    guint model;
    const LqAnimation *animation;
} LqFoundClip;

typedef LQ_LIST_OF(LqFoundClip) LqFoundClips;

typedef struct {
    LqPlan *plan;
    LqLimits limits;
    gboolean is_over_limit; /* then the steps give up */
    LqProblems *problems;
    LqWorldIndex *index; /* made when first needed */
    GArray *clips;       /* of LqFoundClip */

} LqPreparation;

/* One timeline, while it is being prepared. */
typedef struct LqScope {
    LqPreparation *preparation;
    LqPlan *plan;
    LqPlanTimeline *timeline;
    const LqSequence *sequence;
    const struct LqScope *parent;
    /* For each kind, the parts with a usable id and time span. */
    GPtrArray *parts[LQ_PART_COUNT];
    /* For each kind, every id: to its LqPlanBinding, LqMeasuredPath, LqPlanRail or LqPlanTimeline
     * once that is built, and to NULL before then or if the part has an error. */
    GHashTable *built[LQ_PART_COUNT];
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
/* Reports "<subject> <fault>", such as `The path "p" has no points`, and returns FALSE. */
gboolean lq_refuse(LqLocation where, LqProblemKind kind, const char *fault, const char *repair);
/* Phrases: `The track "walk"`, a part of the same sequence, a binding of the plan, and a time. */
const char *lq_subject(LqLocation where);
const char *lq_name_sibling(LqLocation where, LqPartKind kind, const char *id);
const char *lq_name_binding(LqLocation where, const LqPlanBinding *binding);
const char *lq_name_tick(LqLocation where, LqTick tick);
void lq_merge_problems(const LqProblems *found, LqProblems *problems);

/* parts.c: the checks that every kind of part gets, from its descriptor. The first fills `parts`
 * and `built`; the second needs the bindings built. */
void lq_check_ids_and_spans(LqScope *scope);
void lq_check_references(const LqScope *scope);
/* Whether the id is valid and not yet in `seen`, to which it is added, and the span is not
 * empty. */
gboolean lq_check_id(LqLocation where, const char *id, GHashTable *seen);
gboolean lq_check_span(LqLocation where, LqItemKind kind, const void *part);
/* Whether `sequence` has the part. If not, that is reported. */
gboolean lq_check_reference(const LqSequence *sequence, LqPartKind kind, const char *id,
                            LqLocation where);
/* Sorts the parts by their starts, and reports overlaps at `where` or, if that is the sequence, at
 * the later part. */
gboolean lq_sort_and_check_overlaps(GPtrArray *parts, LqItemKind kind, LqLocation where);

/* What `id` was built as. NULL after a reported error, or if `id` is NULL. */
static inline gpointer lq_scope_find(const LqScope *scope, LqPartKind kind, const char *id) {
    return id ? g_hash_table_lookup(scope->built[kind], id) : NULL;
}

static inline const LqPlanBinding *lq_scope_find_camera(const LqScope *scope, const char *id) {
    const LqPlanBinding *binding = lq_scope_find(scope, LQ_PART_BINDING, id);
    return binding && binding->is_camera ? binding : NULL;
}

/* limits.c. Each adds to the plan's usage; going over a limit is reported once. */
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
void lq_check_arguments(const LqScope *scope, const LqSubsequence *instance);
/* The value of a key's parameter; NULL, and reported, if there is none of the right type. */
const LqValue *lq_resolve_parameter(const LqKeyContext *context, const LqKey *key);

/* bindings.c */
void lq_prepare_bindings(LqScope *scope);
/* Makes the node's target if it has none yet; LQ_NONE makes a new camera's. */
guint lq_prepare_target(LqPreparation *preparation, guint node);
/* The same, but a new target has only a transform. */
guint lq_prepare_joint(LqPreparation *preparation, guint node);
/* A channel of the binding that may be written, or NULL and a report. */
const LqProperty *lq_resolve_channel(const LqScope *scope, const LqPlanBinding *binding,
                                     const char *channel, LqLocation where);
/* A writer of that channel with nothing to write yet. */
LqChannelWriter lq_writer_start(const LqScope *scope, const LqPlanBinding *binding,
                                const LqProperty *property, const char *id);

/* attachments.c */
void lq_prepare_attachment(const LqScope *scope, const LqBinding *binding);
LqLocation lq_locate_attachment(LqPreparation *preparation, const LqPlanAttachment *attachment);
/* Over the whole plan. */
void lq_check_attachments(LqPreparation *preparation);

/* rails.c */
void lq_prepare_rails(LqScope *scope);
/* Whether the rail has a defined orientation at each of these distances. */
gboolean lq_check_rail_frames(LqLocation where, const LqPlanRail *rail, LqInterval distances);
/* A rail's or an aim's. */
gboolean lq_prepare_roll(const LqScope *scope, LqLocation where, const LqTrack *track, double roll,
                         LqKeys keys, LqCurve *out);
LqInterval lq_rail_bound_distance(const LqPlanRail *rail);
gboolean lq_check_rail_distances(LqLocation where, const LqPlanRail *rail, LqInterval distances);

void lq_find_clips(LqScope *scope);                 /* clips.c */
void lq_prepare_mixers(LqPreparation *preparation); /* mixers.c: over the whole plan */
/* mixer-layout.c: the channels of a mixer for these clips of one binding. Returns an
 * LqMixerAnimation for each clip, in an array for the caller to release. */
GPtrArray *lq_lay_out_mixer(LqPreparation *preparation, const LqSkeleton *skeleton,
                            LqFoundClips clips, LqMixer *mixer);
/* Before any of those: gives a whole target to each node of which more than the transform is
 * animated. */
void lq_prepare_clip_targets(LqPreparation *preparation, const LqSkeleton *skeleton,
                             const LqAnimation *animation);

void lq_prepare_sounds(LqScope *scope);  /* sounds.c */
void lq_prepare_titles(LqScope *scope);  /* titles.c */
void lq_prepare_tracks(LqScope *scope);  /* tracks.c */
void lq_prepare_markers(LqScope *scope); /* markers.c */
/* markers.c: where in the root's film a marker or a sound occurs, as LqTimeSpan, counted against
 * the limit of events. NULL after a report. The caller releases the array. */
GArray *lq_find_occurrences(const LqScope *scope, LqPartKind kind, const void *part, gsize size);
/* subsequences.c. NULL if the instance has errors. */
LqPlanTimeline *lq_prepare_subsequence(const LqScope *scope, const LqSubsequence *instance);
/* cuts.c and gameplay-blends.c. Each appends the ticks at which the view jumps. */
void lq_prepare_cuts(LqScope *scope, GArray *breaks);
void lq_prepare_gameplay_blends(LqScope *scope, GArray *breaks);

/* Over the whole plan, once every timeline is built. */
void lq_check_writers(LqPreparation *preparation);      /* conflicts.c */
void lq_check_clip_planes(LqPreparation *preparation);  /* clip-planes.c */
void lq_prepare_pose_order(LqPreparation *preparation); /* pose-order.c */
void lq_sort_events(LqPlan *plan);                      /* markers.c */
/* conflicts.c */
gboolean lq_timelines_overlap(const LqPlanTimeline *a, const LqPlanTimeline *b);
const char *lq_name_writer(LqPreparation *preparation, const LqChannelWriter *writer);
LqLocation lq_locate_writer(LqPreparation *preparation, const LqChannelWriter *writer);

/* Runs the statement after it with `part`, a `const Type *`, at each of the scope's parts of a
 * kind. */
// NOLINTBEGIN(bugprone-macro-parentheses): `Type` and `part` are being declared.
#define LQ_EACH_PART(Type, part, scope, kind)                                                      \
    for (const Type *part, **next_ = (const Type **)(scope)->parts[kind]->pdata;                   \
         next_ && (part = *next_++) && !(scope)->preparation->is_over_limit;)
// NOLINTEND(bugprone-macro-parentheses)
