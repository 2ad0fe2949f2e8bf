/* The handles that move, rotate and scale an object: their shapes on the screen, and what dragging
 * one does to a transform that is local to any parent. Pure functions; they need no display. */
#pragma once

#include "screen.h"

typedef enum { LQ_TOOL_MOVE, LQ_TOOL_ROTATE, LQ_TOOL_SCALE } LqTool;

typedef enum {
    LQ_HANDLE_X,
    LQ_HANDLE_Y,
    LQ_HANDLE_Z,
    LQ_HANDLE_PLANE_YZ, /* in the plane of the other two axes; only to move */
    LQ_HANDLE_PLANE_ZX,
    LQ_HANDLE_PLANE_XY,
    LQ_HANDLE_FREE, /* moves along the screen, turns about the line of sight, or scales evenly */
    LQ_HANDLE_NONE,
} LqGizmoHandle;

typedef struct {
    LqTool tool;
    LqScreen screen;
    LqMat4 parent, from_world;
    LqTransform local;
    LqVec3 origin, axes[3]; /* in the World */
    LqPoint center;
    double size; /* the length of an axis, in metres */
} LqGizmo;

/* The length of an axis that is parallel to the screen, in the widget's units. */
#define LQ_GIZMO_SIZE 76
#define LQ_HANDLE_MAX_POINTS 65

/* A line from the base to the tip of an axis, an arc, or a closed outline. */
typedef struct {
    LqPoint points[LQ_HANDLE_MAX_POINTS];
    guint count; /* 0 where the tool has no such handle, or it is too nearly edge-on to drag */
    gboolean is_solid;
} LqHandleShape;

/* Scaling always follows the object's own axes. FALSE where the object is behind the view, or its
 * parent's matrix has no inverse. */
gboolean lq_gizmo_init(LqGizmo *gizmo, LqTool tool, gboolean local_axes, const LqScreen *screen,
                       const LqMat4 *parent, const LqTransform *local);
LqHandleShape lq_gizmo_get_shape(const LqGizmo *gizmo, LqGizmoHandle handle);
LqGizmoHandle lq_gizmo_find_handle(const LqGizmo *gizmo, LqPoint point);

typedef struct {
    LqTransform local;
    double amount; /* the metres, radians or factor of the whole drag */
} LqGizmoResult;

/* The transform that keeps the handle under a pointer that went from one point to another. `snap`
 * rounds the amount. FALSE where the pointer is past the horizon of the handle's plane. */
gboolean lq_gizmo_drag(const LqGizmo *gizmo, LqGizmoHandle handle, LqPoint from, LqPoint to,
                       gboolean snap, LqGizmoResult *out);
