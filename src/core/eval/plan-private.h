/* What a plan is made of: prepare/ writes it, and sampling reads it. The plan owns all of it. */
#pragma once

#include "eval/curve/curve.h"
#include "eval/events.h"
#include "eval/plan.h"
#include "eval/sounds.h"

typedef struct LqPlanTimeline LqPlanTimeline;
typedef struct LqMixer LqMixer;

/* What a cut looks through: one of the two. */
typedef struct {
    const LqPlanBinding *camera;
    const LqPlanTimeline *child;
} LqViewSource;

typedef struct {
    const LqCut *cut;
    LqViewSource shown;
    LqViewSource from; /* neither, unless it blends */
    /* If it dissolves from the shot before: that cut, and how its scene runs on. Else NULL. */
    const LqCut *before;
    const LqTimeSegment *outgoing;
} LqPlanCut;

typedef struct {
    const LqGameplayBlend *blend;
    const LqPlanBinding *gameplay, *cinematic;
} LqPlanGameplayBlend;

/* The root sequence, or one instance of a child, with its own local time. */
struct LqPlanTimeline {
    const char *id; /* the instances' ids from the root down, joined by '/'; NULL for the root */
    guint index, depth;
    const LqSequence *sequence;

    const LqPlanTimeline *parent;
    const LqSubsequence *instance;
    LqRange window;      /* in the parent's scene time */
    LqTick source_start; /* within the range, if it loops */
    LqRatio scale;       /* its ticks in one of the parent's */

    const LqTimeMap *map;

    /* Each in order of time. */
    LQ_LIST_OF(LqPlanCut) cuts;
    LQ_LIST_OF(LqPlanGameplayBlend) blends;
    LQ_LIST_OF(LqTick) breaks;        /* the ticks at which the view jumps */
    const LqPlanBinding *only_camera; /* NULL unless there is just one */
    guint camera_count;
};

typedef struct {
    const char *id;
    const LqRail *rail;
    const LqPlanTimeline *timeline;
    const LqMeasuredPath *measured;
    double from, to;
    LqCurve distance; /* with no keys, it goes evenly from `from` to `to` */
    LqCurve roll;
} LqPlanRail;

/* In order of time. */
typedef LQ_LIST_OF(const LqPlanRail *) LqPlanRails;

/* Something that has channels: a node of the World, or a sequence's camera. A frame holds a block
 * of numbers for it, with the built-in channels first and then its node's properties. */
typedef struct {
    const LqNode *node; /* NULL for a sequence's camera */
    guint pose;         /* in a frame's poses: the World's nodes, then the sequences' cameras */
    guint block, size;
    gboolean is_joint;    /* only clips move it, so its block has just the transform */
    LqChannelSet written; /* the channels that a binding's base gives */
    GPtrArray *
        used_properties; /* of const LqProperty *: those that a track or a base mentions; or NULL */
} LqPlanTarget;

/* Each writes over those before it, and conflicts only with its own kind. */
typedef enum {
    LQ_WRITER_BASE, /* a base value that a child gives a node while it is active */
    LQ_WRITER_MIXER,
    LQ_WRITER_TRACK,
} LqWriterKind;

/* Of one timeline. A mixer writes many channels, so it has no `property`, `slot` or `curve`. */
typedef struct {
    const char *id;
    const LqTrack *track; /* or NULL */
    const LqMixer *mixer; /* or NULL */
    const LqPlanTimeline *timeline;
    const LqPlanBinding *binding;
    const LqProperty *property;
    LqChannel channel;
    guint slot; /* of its first number in a frame */
    gboolean is_enabled;
    LqCurve curve; /* with an aim, the roll */
    LqPlanRails rails;
    const LqPlanBinding *aim;
    LqQuat rest; /* if it aims by its model's axes: its rotation in that model */
} LqChannelWriter;

static inline LqWriterKind lq_writer_get_kind(const LqChannelWriter *writer) {
    return writer->track ? LQ_WRITER_TRACK : writer->mixer ? LQ_WRITER_MIXER : LQ_WRITER_BASE;
}

typedef struct {
    const char *id;
    const LqTitle *title;
    const LqPlanTimeline *timeline;
} LqPlanTitle;

typedef LQ_LIST_OF(guint) LqIndices;

/* Indices of a plan's targets, writers, attachments and poses, each in the order of evaluation. */
typedef struct {
    LqIndices targets, writers, attachments, poses;
} LqPlanSubset;

/* A binding that has a "parent", while its timeline is active. */
typedef struct {
    const LqPlanBinding *binding, *parent;
    const LqPlanTimeline *timeline;
    LqTick lag;
    gboolean is_enabled;
    LqPlanSubset inputs; /* with a lag: all that the parent's pose depends on */
} LqPlanAttachment;

struct LqPlan {
    LqWorld *world;
    LqSequence *sequence;
    LqLimits usage;
    GPtrArray *blocks; /* what lq_prepare_alloc gave out */

    GPtrArray *timelines; /* of LqPlanTimeline *, parents first */
    GPtrArray *bindings;  /* of LqPlanBinding * */
    GPtrArray *paths;     /* of LqMeasuredPath * */
    GPtrArray *rails;     /* of LqPlanRail * */
    GArray *targets;      /* of LqPlanTarget */
    GArray *writers;      /* of LqChannelWriter, in the order of their kinds */
    GArray *base;         /* of double: a frame's numbers before any writer */
    GArray *events;       /* of LqEvent, in order of time */
    GArray *attachments;  /* of LqPlanAttachment */
    GArray *cues;         /* of LqSoundCue, in order of time */
    GArray *titles;       /* of LqPlanTitle, from back to front */

    GArray *pose_targets; /* of guint, for each pose: see lq_plan_find_target */
    LqPlanSubset moving;  /* all that can change; a pose comes after those that it depends on */
    guint lag_depth;      /* the longest chain of attachments that lag */
    guint largest_pose;   /* of any mixer, in numbers */
    LqFraming framing;
    gboolean may_be_orthographic;

    GHashTable *bindings_by_id;
    GHashTable *root_paths;  /* a path's id to LqMeasuredPath * */
    GHashTable *root_tracks; /* a track's id to its index in `writers` + 1 */
};

static inline const LqPlanTimeline *lq_plan_get_timeline(const LqPlan *plan, guint index) {
    return plan->timelines->pdata[index];
}

static inline LqPlanTarget *lq_plan_get_target(const LqPlan *plan, guint index) {
    return &g_array_index(plan->targets, LqPlanTarget, index);
}

/* The index of a pose's target, or LQ_NONE. It is stored plus 1, so that zeros mean none. */
static inline guint lq_plan_find_target(const LqPlan *plan, guint pose) {
    return g_array_index(plan->pose_targets, guint, pose) - 1;
}

static inline LqChannelWriter *lq_plan_get_writer(const LqPlan *plan, guint index) {
    return &g_array_index(plan->writers, LqChannelWriter, index);
}

static inline LqPlanAttachment *lq_plan_get_attachment(const LqPlan *plan, guint index) {
    return &g_array_index(plan->attachments, LqPlanAttachment, index);
}

static inline guint lq_plan_get_pose(const LqPlan *plan, const LqPlanBinding *binding) {
    return lq_plan_get_target(plan, binding->target)->pose;
}

/* An empty plan of these two, for prepare/ to fill. */
LqPlan *lq_plan_new(const LqWorld *world, const LqSequence *sequence);
