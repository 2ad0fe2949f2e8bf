#include "overlay-draw.h"

#include "palette.h"

/* In the widget's units. */
#define FRUSTUM_SIZE 46
#define CONE_LENGTH 64
#define AXES_RADIUS 20

static void set_color(cairo_t *cr, GdkRGBA color) {
    gdk_cairo_set_source_rgba(cr, &color);
}

static void stroke(cairo_t *cr, GdkRGBA color, double width) {
    set_color(cr, color);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void stroke_outline(cairo_t *cr, GdkRGBA color, double width) {
    set_color(cr, lq_color_fade(LQ_COLOR_SHADOW, color.alpha));
    cairo_set_line_width(cr, width + 2);
    cairo_stroke_preserve(cr);
}

static void stroke_outlined(cairo_t *cr, GdkRGBA color, double width) {
    stroke_outline(cr, color, width);
    stroke(cr, color, width);
}

static void fill_outlined(cairo_t *cr, GdkRGBA color) {
    stroke_outline(cr, color, 0.5);
    set_color(cr, color);
    cairo_fill(cr);
}

static void add_circle(cairo_t *cr, LqPoint center, double radius) {
    cairo_new_sub_path(cr);
    cairo_arc(cr, center.x, center.y, radius, 0, 2 * G_PI);
}

static void add_points(cairo_t *cr, const LqPoint *points, guint count) {
    cairo_new_sub_path(cr);
    for (guint i = 0; i < count; i++)
        cairo_line_to(cr, points[i].x, points[i].y);
}

/* The points are relative to `origin`, and turned by `angle` about it. */
static void add_polygon(cairo_t *cr, LqPoint origin, double angle, const LqPoint *points,
                        guint count) {
    cairo_save(cr);
    cairo_translate(cr, origin.x, origin.y);
    cairo_rotate(cr, angle);
    add_points(cr, points, count);
    cairo_close_path(cr);
    cairo_restore(cr);
}

static void add_segment(cairo_t *cr, const LqScreen *screen, LqVec3 a, LqVec3 b) {
    LqPoint ends[2];
    if (lq_screen_project_segment(screen, a, b, ends))
        add_points(cr, ends, 2);
}

/* FALSE where the position is well out of view. */
static gboolean locate(const LqScreen *screen, LqVec3 position, double margin, LqPoint *out) {
    return lq_screen_project(screen, position, out) &&
           lq_rect_contains(lq_rect_inset(screen->rect, -margin, -margin), *out);
}

/* The gizmo */

static void draw_tip(cairo_t *cr, LqTool tool, const LqHandleShape *axis, GdkRGBA color) {
    static const LqPoint arrow[] = {{8, 0}, {-7, 5.5}, {-7, -5.5}};
    static const LqPoint block[] = {{4.5, 4.5}, {-4.5, 4.5}, {-4.5, -4.5}, {4.5, -4.5}};
    LqPoint base = axis->points[0], tip = axis->points[1];
    double angle = atan2(tip.y - base.y, tip.x - base.x);
    if (tool == LQ_TOOL_MOVE)
        add_polygon(cr, tip, angle, arrow, G_N_ELEMENTS(arrow));
    else
        add_polygon(cr, tip, angle, block, G_N_ELEMENTS(block));
    fill_outlined(cr, color);
}

static void draw_handle(cairo_t *cr, const LqGizmo *gizmo, LqGizmoHandle handle,
                        gboolean is_hovered) {
    LqHandleShape shape = lq_gizmo_get_shape(gizmo, handle);
    GdkRGBA color = is_hovered                 ? LQ_COLOR_HOVERED
                    : handle == LQ_HANDLE_FREE ? LQ_COLOR_PLAIN
                                               : LQ_COLOR_AXIS(handle % 3);
    add_points(cr, shape.points, shape.count);
    if (shape.is_solid) {
        set_color(cr, lq_color_fade(color, handle == LQ_HANDLE_FREE ? 0.15 : 0.45));
        cairo_fill_preserve(cr);
    }
    stroke_outlined(cr, color, (handle <= LQ_HANDLE_Z ? 2.5 : 1.5) + (is_hovered ? 0.5 : 0));
    if (shape.count == 2)
        draw_tip(cr, gizmo->tool, &shape, color);
}

void lq_overlay_draw_gizmo(cairo_t *cr, const LqGizmo *gizmo, LqGizmoHandle hovered,
                           gboolean is_held) {
    for (LqGizmoHandle handle = LQ_HANDLE_NONE; handle-- > 0;)
        if (!is_held && handle != hovered)
            draw_handle(cr, gizmo, handle, FALSE);
    if (hovered != LQ_HANDLE_NONE)
        draw_handle(cr, gizmo, hovered, TRUE);
}

/* Icons */

static LqVec3 from_icon(const LqIcon *icon, LqVec3 offset) {
    return lq_vec3_add(icon->view.translation, lq_quat_rotate(icon->view.rotation, offset));
}

/* The output's frame, a little ahead of the camera, with a peak on its top edge. */
static void add_frustum(cairo_t *cr, const LqScreen *screen, const LqIcon *icon, double aspect,
                        double size) {
    LqCamera camera = lq_camera_make(&icon->view, aspect, 1);
    /* A wide lens's frame is drawn nearer, so that all are of about one size. */
    double spread = lq_camera_get_pixel_size(&camera, 1) - lq_camera_get_pixel_size(&camera, 0);
    double depth = size * (spread > 0 ? fmin(1 / (spread * fmax(aspect, 1)) + 0.3, 2) : 1);
    LqVec3 starts[4], corners[4];
    for (int i = 0; i < 4; i++) {
        double x = i == 1 || i == 2 ? aspect : 0, y = i >= 2;
        starts[i] = lq_camera_unproject(&camera, (LqVec3){x, y, 0});
        corners[i] = lq_camera_unproject(&camera, (LqVec3){x, y, depth});
    }
    for (int i = 0; i < 4; i++) {
        add_segment(cr, screen, starts[i], corners[i]);
        add_segment(cr, screen, corners[i], corners[(i + 1) % 4]);
    }
    LqVec3 peak = lq_camera_unproject(&camera, (LqVec3){aspect / 2, -0.25, depth});
    add_segment(cr, screen, lq_vec3_lerp(corners[0], corners[1], 0.36), peak);
    add_segment(cr, screen, lq_vec3_lerp(corners[0], corners[1], 0.64), peak);
}

/* A line for the sun's direction, and a cone for a spot light's. */
static void add_light_cone(cairo_t *cr, const LqScreen *screen, const LqIcon *icon, double length) {
    enum { SIDES = 24 };
    LqVec3 origin = icon->view.translation;
    if (icon->light->type == LQ_LIGHT_DIRECTIONAL)
        add_segment(cr, screen, origin, from_icon(icon, (LqVec3){0, 0, -length}));
    if (icon->light->type != LQ_LIGHT_SPOT)
        return;
    double radius = length * sin(icon->light->outer_cone);
    double z = -length * cos(icon->light->outer_cone);
    LqVec3 before = from_icon(icon, (LqVec3){radius, 0, z});
    for (int i = 1; i <= SIDES; i++) {
        double angle = 2 * G_PI * i / SIDES;
        LqVec3 rim = from_icon(icon, (LqVec3){radius * cos(angle), radius * sin(angle), z});
        add_segment(cr, screen, before, rim);
        if (i % (SIDES / 4) == 0)
            add_segment(cr, screen, origin, rim);
        before = rim;
    }
}

static void draw_camera_glyph(cairo_t *cr, LqPoint at, GdkRGBA color) {
    static const LqPoint body[] = {{-7, -4.5}, {2.5, -4.5}, {2.5, -1},  {7.5, -4},
                                   {7.5, 4},   {2.5, 1},    {2.5, 4.5}, {-7, 4.5}};
    add_polygon(cr, at, 0, body, G_N_ELEMENTS(body));
    set_color(cr, color);
    cairo_fill(cr);
}

static void draw_light_glyph(cairo_t *cr, LqPoint at, const LqIcon *icon) {
    LqVec3 light = icon->color;
    double peak = fmax(fmax(light.x, light.y), fmax(light.z, 1e-9));
    /* Paler than the light, so that a deep blue one still shows. */
    GdkRGBA color = {(float)(0.4 + 0.6 * light.x / peak), (float)(0.4 + 0.6 * light.y / peak),
                     (float)(0.4 + 0.6 * light.z / peak), 1};
    gboolean is_sun = icon->light->type == LQ_LIGHT_DIRECTIONAL;
    add_circle(cr, is_sun ? at : (LqPoint){at.x, at.y - 2.5}, is_sun ? 3.5 : 5);
    if (!is_sun)
        cairo_rectangle(cr, at.x - 2.25, at.y + 1, 4.5, 3.5);
    set_color(cr, color);
    cairo_fill(cr);
    for (int i = 0; is_sun && i < 8; i++)
        add_polygon(cr, at, i * G_PI_4, (LqPoint[]){{6, 0}, {8, 0}}, 2);
    if (!is_sun)
        add_polygon(cr, at, 0, (LqPoint[]){{-1.5, 6.5}, {1.5, 6.5}}, 2);
    stroke(cr, color, 1.5);
}

void lq_overlay_draw_icon(cairo_t *cr, const LqScreen *screen, const LqIcon *icon,
                          double output_aspect, GdkRGBA color) {
    LqPoint at;
    if (!locate(screen, icon->view.translation, CONE_LENGTH, &at))
        return;
    double unit =
        lq_screen_get_pixel_size(screen, lq_screen_get_depth(screen, icon->view.translation));
    if (icon->light)
        add_light_cone(cr, screen, icon, CONE_LENGTH * unit);
    else
        add_frustum(cr, screen, icon, output_aspect, FRUSTUM_SIZE * unit);
    stroke_outlined(cr, color, 1.25);
    add_circle(cr, at, LQ_ICON_RADIUS);
    set_color(cr, LQ_COLOR_BADGE);
    cairo_fill_preserve(cr);
    stroke(cr, color, 1.25);
    if (icon->light)
        draw_light_glyph(cr, at, icon);
    else
        draw_camera_glyph(cr, at, color);
}

/* Motion paths */

static void add_polyline(cairo_t *cr, const LqScreen *screen, const GArray *vertices) {
    LqPoint pen = {INFINITY, INFINITY};
    for (guint i = 1; i < vertices->len; i++) {
        LqPoint ends[2];
        if (!lq_screen_project_segment(screen,
                                       g_array_index(vertices, LqPathVertex, i - 1).position,
                                       g_array_index(vertices, LqPathVertex, i).position, ends))
            continue;
        if (lq_point_distance(pen, ends[0]) > 0.01)
            cairo_move_to(cr, ends[0].x, ends[0].y);
        cairo_line_to(cr, ends[1].x, ends[1].y);
        pen = ends[1];
    }
}

/* The spacing of the dots shows the speed; those that would touch are left out. */
static void add_frame_dots(cairo_t *cr, const LqScreen *screen, const GArray *vertices) {
    LqPoint before = {INFINITY, INFINITY};
    LQ_EACH_IN_ARRAY (const LqPathVertex, vertex, vertices) {
        LqPoint at;
        if (!vertex->is_frame || !locate(screen, vertex->position, 0, &at))
            continue;
        if (lq_point_distance(at, before) > 5)
            add_circle(cr, at, 1.75);
        before = at;
    }
}

void lq_overlay_draw_motion_path(cairo_t *cr, const LqScreen *screen, const LqMotionPath *line,
                                 GdkRGBA color) {
    add_polyline(cr, screen, line->vertices);
    stroke_outlined(cr, color, line->path ? 2.5 : 1.25);
    add_frame_dots(cr, screen, line->vertices);
    set_color(cr, color);
    cairo_fill(cr);
}

void lq_overlay_draw_control_point(cairo_t *cr, const LqScreen *screen, const LqControlPoint *point,
                                   GdkRGBA color, gboolean is_hovered) {
    double size = is_hovered ? 7.5 : 6;
    LqPoint at;
    if (!locate(screen, point->position, size, &at))
        return;
    if (point->binding)
        add_polygon(cr, at, 0, (LqPoint[]){{size, 0}, {0, size}, {-size, 0}, {0, -size}}, 4);
    else
        add_circle(cr, at, size - 0.5);
    set_color(cr, color);
    cairo_fill_preserve(cr);
    stroke(cr, LQ_COLOR_BADGE, 1.5);
}

/* Over the output's frame */

void lq_overlay_draw_grid(cairo_t *cr, const GArray *lines, double width) {
    LQ_EACH_IN_ARRAY (const LqGridLine, line, lines) {
        GdkRGBA color = line->role == LQ_GRID_X_AXIS   ? LQ_COLOR_X
                        : line->role == LQ_GRID_Z_AXIS ? LQ_COLOR_Z
                                                       : LQ_COLOR_GRID;
        cairo_move_to(cr, line->from.x, line->from.y);
        cairo_line_to(cr, line->to.x, line->to.y);
        stroke(cr, lq_color_fade(color, 0.8 * line->strength),
               width * (line->role == LQ_GRID_PLAIN ? 1 : 1.5));
    }
}

void lq_overlay_draw_thirds(cairo_t *cr, LqRect frame) {
    for (int i = 1; i < 3; i++) {
        double x = floor(frame.x + frame.width * i / 3) + 0.5;
        double y = floor(frame.y + frame.height * i / 3) + 0.5;
        add_points(cr, (LqPoint[]){{x, frame.y}, {x, frame.y + frame.height}}, 2);
        add_points(cr, (LqPoint[]){{frame.x, y}, {frame.x + frame.width, y}}, 2);
    }
    stroke_outlined(cr, lq_color_fade(LQ_COLOR_PLAIN, 0.5), 1);
}

static void draw_safe_area(cairo_t *cr, LqRect frame, double share) {
    LqRect area = lq_rect_inset(frame, floor(frame.width * (1 - share) / 2) + 0.5,
                                floor(frame.height * (1 - share) / 2) + 0.5);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    stroke_outlined(cr, lq_color_fade(LQ_COLOR_PLAIN, 0.5), 1);
}

void lq_overlay_draw_safe_areas(cairo_t *cr, LqRect frame) {
    draw_safe_area(cr, frame, 0.93);
    cairo_set_dash(cr, (double[]){4, 6}, 2, 0);
    draw_safe_area(cr, frame, 0.90);
    cairo_set_dash(cr, NULL, 0, 0);
}

/* Text */

static void draw_text(cairo_t *cr, PangoLayout *layout, LqPoint center, GdkRGBA color) {
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    set_color(cr, color);
    cairo_move_to(cr, center.x - width / 2.0, center.y - height / 2.0);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

typedef struct {
    LqVec3 direction; /* in the view's axes */
    int axis;
} Axis;

static int compare_depths(const void *a, const void *b) {
    double first = ((const Axis *)a)->direction.z, second = ((const Axis *)b)->direction.z;
    return (first > second) - (first < second);
}

void lq_overlay_draw_axes(cairo_t *cr, LqQuat rotation, LqPoint center, PangoLayout *layout) {
    Axis axes[3];
    for (int i = 0; i < 3; i++)
        axes[i] = (Axis){
            lq_quat_rotate(lq_quat_conjugate(rotation), (LqVec3){i == 0, i == 1, i == 2}), i};
    qsort(axes, 3, sizeof *axes, compare_depths);
    for (int i = 0; i < 3; i++) {
        LqPoint tip = {center.x + AXES_RADIUS * axes[i].direction.x,
                       center.y - AXES_RADIUS * axes[i].direction.y};
        add_points(cr, (LqPoint[]){center, tip}, 2);
        stroke_outlined(cr, LQ_COLOR_AXIS(axes[i].axis), 2);
        add_circle(cr, tip, 7);
        fill_outlined(cr, LQ_COLOR_AXIS(axes[i].axis));
        pango_layout_set_text(layout, &"XYZ"[axes[i].axis], 1);
        draw_text(cr, layout, tip, LQ_COLOR_BADGE);
    }
}

void lq_overlay_draw_label(cairo_t *cr, PangoLayout *layout, const char *text, LqPoint point,
                           LqPoint anchor) {
    int text_width = 0, text_height = 0;
    pango_layout_set_text(layout, text, -1);
    pango_layout_get_pixel_size(layout, &text_width, &text_height);
    double width = text_width + 16, height = text_height + 4, radius = height / 2;
    LqPoint corner = {round(point.x - anchor.x * width), round(point.y - anchor.y * height)};
    cairo_arc(cr, corner.x + radius, corner.y + radius, radius, G_PI_2, 3 * G_PI_2);
    cairo_arc(cr, corner.x + width - radius, corner.y + radius, radius, -G_PI_2, G_PI_2);
    set_color(cr, LQ_COLOR_BADGE);
    cairo_fill(cr);
    draw_text(cr, layout, (LqPoint){corner.x + width / 2, corner.y + radius}, LQ_COLOR_PLAIN);
}
