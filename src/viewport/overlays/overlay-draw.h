/* Draws the overlays. Each line has a dark edge, so that it shows on anything. */
#pragma once

#include "gizmo.h"
#include "grid.h"
#include "icons.h"
#include "motion-paths.h"

#include <gdk/gdk.h>

/* While `is_held`, only the `hovered` handle is drawn. */
void lq_overlay_draw_gizmo(cairo_t *cr, const LqGizmo *gizmo, LqGizmoHandle hovered,
                           gboolean is_held);
void lq_overlay_draw_icon(cairo_t *cr, const LqScreen *screen, const LqIcon *icon,
                          double output_aspect, GdkRGBA color);
void lq_overlay_draw_motion_path(cairo_t *cr, const LqScreen *screen, const LqMotionPath *line,
                                 GdkRGBA color);
void lq_overlay_draw_control_point(cairo_t *cr, const LqScreen *screen, const LqControlPoint *point,
                                   GdkRGBA color, gboolean is_hovered);
/* `lines` are LqGridLine, and `width` is that of a plain one. They have no dark edge. */
void lq_overlay_draw_grid(cairo_t *cr, const GArray *lines, double width);
void lq_overlay_draw_thirds(cairo_t *cr, LqRect frame);
/* Action at 93% of the frame, and titles at 90%. */
void lq_overlay_draw_safe_areas(cairo_t *cr, LqRect frame);
/* The World's axes as the view sees them. The layout is for their letters. */
void lq_overlay_draw_axes(cairo_t *cr, LqQuat rotation, LqPoint center, PangoLayout *layout);
/* On a rounded badge. An `anchor` of (0, 0) puts its top left corner at `point`, and (1, 1) its
 * bottom right. */
void lq_overlay_draw_label(cairo_t *cr, PangoLayout *layout, const char *text, LqPoint point,
                           LqPoint anchor);
