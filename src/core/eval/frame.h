/* Everything that a plan says about one moment. A frame belongs to one thread at a time and keeps
 * its plan alive. What it hands out is borrowed, and changes when it is sampled again. */
#pragma once

#include "eval/plan.h"

typedef struct LqFrame LqFrame;

/* A node of the World, posed. */
typedef struct {
    LqMat4 world;
    LQ_MEMBERS_OF(OBJECT) /* `visible` is FALSE too where a parent is hidden */
    /* The channels of `factors` that replace those of this node's materials; the rest are 0. A
     * placed model's nodes inherit them from the object that places it. */
    LqChannelSet overridden;
    LqMaterialFactors factors;
    LqLight light; /* of a node that has one */
    /* The numbers of its LqNode.properties, which begin with the morph weights. NULL if it has none
     * of those, and is not bound. */
    const double *properties;
} LqNodeState;

/* The factors of one of the node's materials, with its material channels applied. */
LqMaterialFactors lq_node_state_apply_factors(const LqNodeState *state, LqMaterialFactors factors);

/* Why the view at one moment does not follow from the view at another. */
typedef enum {
    LQ_DISCONTINUITY_NONE = 0,
    LQ_DISCONTINUITY_CUT = 1 << 0, /* one with no blend */
    LQ_DISCONTINUITY_PROJECTION = 1 << 1,
    LQ_DISCONTINUITY_LOOP = 1 << 2,
    LQ_DISCONTINUITY_SEEK = 1 << 3, /* or there was no earlier sample */
    LQ_DISCONTINUITY_PLAN = 1 << 4,
    LQ_DISCONTINUITY_BINDING = 1 << 5,
} LqDiscontinuities;

/* The view, blends and framing applied, and the camera and cut that it comes from. */
typedef struct {
    LqView view;
    const LqPlanBinding *camera;
    const LqCut *cut; /* of the root sequence, or NULL */
    gboolean cut_fired;
    LqDiscontinuities discontinuities;
    const LqPlanBinding *blend_from; /* NULL unless a cut is blending in */
    double blend_alpha;
    /* The picture is to be multiplied by `fade`, which is 1 outside fades. In a dissolve it is then
     * mixed over the outgoing picture by `dissolve_alpha`, which is otherwise 1. */
    double fade, dissolve_alpha;
    const char *dissolve_from; /* the id of a camera or a sub-sequence; NULL outside dissolves */
    guint dissolving;          /* private: the timeline that has the dissolve */
    const LqGameplayBlend *gameplay; /* NULL unless one is active */
    double gameplay_alpha;
    const LqControlState *control; /* or NULL */
} LqShot;

/* Starts with the base values, and no shot. */
LqFrame *lq_frame_new(const LqPlan *plan);
/* One that samples the same picture as `other`: see lq_frame_follow_dissolve. */
LqFrame *lq_frame_new_like(const LqFrame *other);
void lq_frame_free(LqFrame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqFrame, lq_frame_free)

/* Sampling allocates nothing and does not depend on earlier samples. It fills the whole frame, or
 * returns FALSE and leaves it alone where a time has no exact form in 64 bits. */

/* At a film time, as after a seek. */
gboolean lq_frame_sample(LqFrame *frame, LqTime time);
/* The same at a scene time, as one segment of the plan's time map would play it if it were long
 * enough. Beyond that segment's ends, the poses are right but the shot is not. */
gboolean lq_frame_sample_segment(LqFrame *frame, const LqTimeSegment *segment, LqTime scene);
/* As reached by playing from `previous`, which decides `cut_fired` and `discontinuities`. */
gboolean lq_frame_sample_after(LqFrame *frame, LqTime previous, LqTime time);
/* Frame `number`, as reached from the frame before it. */
gboolean lq_frame_sample_number(LqFrame *frame, const LqClock *clock, guint64 number);

/* An input to later samples: they give the outgoing picture of the dissolve that `incoming`, a
 * frame of the same plan, is in. At times outside a dissolve they have no shot. */
void lq_frame_follow_dissolve(LqFrame *frame, const LqFrame *incoming);
/* An input to later samples: a game's live camera, which stands in for the gameplay camera of
 * gameplay blends. It is copied; NULL goes back to the binding. */
void lq_frame_set_gameplay_camera(LqFrame *frame, const LqView *view);

const LqPlan *lq_frame_get_plan(const LqFrame *frame);
LqTime lq_frame_get_time(const LqFrame *frame);
LqTime lq_frame_get_scene_time(const LqFrame *frame);
/* NULL where no camera covers the time. */
const LqShot *lq_frame_get_shot(const LqFrame *frame);
/* One for each node of the World. */
const LqNodeState *lq_frame_get_nodes(const LqFrame *frame);

LqMat4 lq_frame_get_world_matrix(const LqFrame *frame, const LqPlanBinding *binding);
/* Of a node, relative to its parent. */
LqTransform lq_frame_get_transform(const LqFrame *frame, guint node);
/* What the translation and rotation of a binding are relative to; or with NULL, those of a node.
 * The identity where it has no parent, and for LQ_NONE. */
LqMat4 lq_frame_get_parent_matrix(const LqFrame *frame, const LqPlanBinding *binding, guint node);
/* What one camera sees, whether or not it is the shot, and without the plan's framing. */
LqView lq_frame_get_camera_view(const LqFrame *frame, const LqPlanBinding *camera);
/* Any channel of the binding's target, animated or not. FALSE if it has none of that name. */
gboolean lq_frame_get_value(const LqFrame *frame, const LqPlanBinding *binding, const char *channel,
                            LqValue *out);
/* The same for one of a node's own properties. A clip can animate it without a binding. */
LqValue lq_frame_get_node_value(const LqFrame *frame, guint node, const LqProperty *property);
