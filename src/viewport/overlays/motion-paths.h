/* The lines that cameras and objects travel along, and the keys and path points on them that can be
 * dragged, in World space. It needs no display. */
#pragma once

#include "eval/frame.h"
#include "screen.h"

typedef struct {
    LqVec3 position;
    gboolean is_frame; /* one of those evenly spaced in time */
    LqVec3 local;      /* of a path: before its parent moves it */
} LqPathVertex;

/* A polyline: a binding's positions through time, or a path of the sequence. */
typedef struct {
    const char *binding, *path; /* one of the two */
    GArray *vertices;
    guint per_span;       /* vertices from one point of a path to the next */
    LqMat4 parent;        /* what a path's points are local to */
    const char *follower; /* the binding that has that parent, or NULL */
} LqMotionPath;

/* Names a key of a translation track, or a point of a path, in any revision. */
typedef struct {
    gboolean is_key;
    const char *owner; /* the track or the path, interned; NULL for no point */
    LqTick place;      /* a key's tick, or a point's index */
} LqControlPointId;

typedef struct {
    LqControlPointId id;
    const char *binding; /* a key's */
    LqMat4 parent;
    LqVec3 local, position;
} LqControlPoint;

/* Its bindings' and paths' ids are the plan's. */
typedef struct {
    LqPlan *plan;
    char *selected;
    GArray *paths, *points;
} LqMotionPaths;

/* For every path, every camera that moves, and the binding `selected`, which may be NULL. */
LqMotionPaths *lq_motion_paths_new(const LqPlan *plan, const char *selected);
void lq_motion_paths_free(LqMotionPaths *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqMotionPaths, lq_motion_paths_free)

/* A path is local to the parent of what follows it. This puts each where that parent is in `frame`,
 * so that it passes through its follower. No pointer to a line or a point changes. */
void lq_motion_paths_follow_parents(LqMotionPaths *paths, const LqFrame *frame);

/* Each is borrowed, or NULL. */
const LqControlPoint *lq_motion_paths_get_point(const LqMotionPaths *paths, LqControlPointId id);
const LqMotionPath *lq_motion_paths_get_path(const LqMotionPaths *paths, const char *path);
const LqControlPoint *lq_motion_paths_find_point(const LqMotionPaths *paths, const LqScreen *screen,
                                                 LqPoint at);

/* These give a point that is not there yet. This one is on the path under the pointer. */
gboolean lq_motion_paths_find_insertion(const LqMotionPaths *paths, const LqScreen *screen,
                                        LqPoint at, LqControlPoint *out);
/* Halfway from a path's point to the next. After the last of an open path, one more step on. */
LqControlPoint lq_motion_paths_get_insertion_after(const LqMotionPaths *paths,
                                                   const LqControlPoint *point);
