/* The ways that things travel, and the keys and points on them that can be dragged, laid out in
 * the World. Immutable once made; it needs no display. */
#pragma once

#include "eval/frame.h"
#include "screen.h"

typedef struct {
    LqVec3 position;
    gboolean is_frame; /* one of those evenly spaced in time */
} LqPathVertex;

/* Of a binding through time, or of a path. */
typedef struct {
    const char *binding, *path; /* one of the two */
    GArray *waypoints;
    guint per_span; /* a path has so many waypoints from each of its points to the next */
    LqMat4 parent;  /* what a path's points are local to */
} LqMotionPath;

/* A key of a translation track, or a point of a path. */
typedef struct {
    const char *owner;   /* the track or the path */
    const char *binding; /* a key's; NULL for a point */
    LqTick place;        /* a key's tick, or a point's index */
    LqMat4 parent;
    LqVec3 local, position;
} LqControlPoint;

/* Its texts are the plan's. */
typedef struct {
    LqPlan *plan;
    char *selected;
    GArray *trails, *marks;
} LqMotionPaths;

/* For every path, every camera that moves, and the binding `selected`, which may be NULL. */
LqMotionPaths *lq_motion_paths_new(const LqPlan *plan, const char *selected);
void lq_motion_paths_free(LqMotionPaths *trails);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqMotionPaths, lq_motion_paths_free)

/* Each is borrowed, or NULL. */
const LqControlPoint *lq_motion_paths_get_point(const LqMotionPaths *trails, gboolean is_key,
                                                const char *owner, LqTick place);
const LqMotionPath *lq_motion_paths_get_path(const LqMotionPaths *trails, const char *path);
const LqControlPoint *lq_motion_paths_find_point(const LqMotionPaths *trails,
                                                 const LqScreen *screen, LqPoint point);

/* Where a new point of a path would go. */
typedef struct {
    const char *path;
    guint index;
    LqVec3 local;
} LqPointInsertion;

/* On the path that is drawn under the point. */
gboolean lq_motion_paths_find_insertion(const LqMotionPaths *trails, const LqScreen *screen,
                                        LqPoint point, LqPointInsertion *out);
/* Halfway from a path's point to the next. After the last of an open path, one more step on. */
LqPointInsertion lq_motion_paths_get_insertion_after(const LqMotionPaths *trails,
                                                     const LqControlPoint *point);

/* The identity for a root, and for LQ_NONE. */
LqMat4 lq_frame_get_parent_matrix(const LqFrame *frame, guint node);
