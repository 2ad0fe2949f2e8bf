/* Draws the render worker's layers, and the overlays on them. */
#include "canvas-private.h"
#include "overlays/overlay-draw.h"
#include "overlays/palette.h"

/* In the widget's units. */
#define UNKEYED_BORDER 3
#define INSET_RADIUS 6
#define LABEL_SIZE 11
#define SPEED_HEIGHT 48

graphene_rect_t lq_rect_to_graphene(LqRect rect) {
    return GRAPHENE_RECT_INIT((float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height);
}

void lq_append_border(GtkSnapshot *out, LqRect outside, float radius, float width, GdkRGBA color) {
    GskRoundedRect outline;
    graphene_rect_t bounds = lq_rect_to_graphene(outside);
    gsk_rounded_rect_init_from_rect(&outline, &bounds, radius);
    gtk_snapshot_append_border(out, &outline, (float[]){width, width, width, width},
                               (GdkRGBA[]){color, color, color, color});
}

/* A pane of another shape, from before a resize, keeps its height, as its lens does. */
static LqRect place_pane(const LqPane *pane, LqRect rect) {
    double width = rect.height * pane->width / pane->height;
    return lq_rect_inset(rect, (rect.width - width) / 2, 0);
}

static void draw_grid(cairo_t *cr, const LqViewResult *result, LqRect rect) {
    LqRect place = place_pane(&result->request.main, rect);
    double scale = place.height / result->request.main.height;
    cairo_save(cr);
    cairo_translate(cr, place.x, place.y);
    cairo_scale(cr, scale, scale);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
    lq_overlay_draw_grid(cr, result->grid, 1 / scale);
    cairo_restore(cr);
}

static void append_layer(GtkSnapshot *out, GdkTexture *texture, const LqPane *pane, LqRect rect) {
    graphene_rect_t bounds = lq_rect_to_graphene(place_pane(pane, rect));
    if (texture)
        gtk_snapshot_append_texture(out, texture, &bounds);
}

static PangoLayout *new_layout(LqCanvas *self) {
    PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_size_new_absolute(LABEL_SIZE * PANGO_SCALE));
    pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_attr_list_insert(attributes, pango_attr_font_features_new("tnum"));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
    return layout;
}

static GdkRGBA get_binding_color(LqCanvas *self, const char *binding) {
    if (g_strcmp0(binding, lq_selection_get_binding(self->selection)) == 0)
        return LQ_COLOR_SELECTED;
    const LqShot *shot = lq_canvas_get_shot(self);
    return lq_color_fade(LQ_COLOR_PLAIN, shot && g_str_equal(binding, shot->camera->id) ? 1 : 0.6);
}

static void draw_motion_paths(LqCanvas *self, cairo_t *cr, const LqScreen *screen,
                              const LqMotionPaths *paths) {
    const LqControlPoint *anchor = lq_canvas_get_insertion_anchor(self);
    /* Backwards, so that a binding's line lies on top of the path that it follows. */
    for (guint i = paths->paths->len; i-- > 0;) {
        const LqMotionPath *line = &g_array_index(paths->paths, LqMotionPath, i);
        gboolean is_selected = anchor && g_strcmp0(anchor->id.owner, line->path) == 0;
        lq_overlay_draw_motion_path(cr, screen, line,
                                    line->path ? lq_color_fade(LQ_COLOR_RAIL, is_selected ? 1 : 0.7)
                                               : get_binding_color(self, line->binding));
    }
}

static void draw_points(LqCanvas *self, cairo_t *cr, const LqScreen *screen,
                        const LqMotionPaths *paths, gboolean keys) {
    const LqControlPoint *selected = lq_canvas_get_point(self, self->tools.selected);
    const LqControlPoint *hovered = lq_canvas_get_point(self, self->tools.hovered);
    LQ_EACH_IN_ARRAY (const LqControlPoint, point, paths->points) {
        GdkRGBA color = point == selected ? LQ_COLOR_SELECTED
                        : point->binding  ? LQ_COLOR_PLAIN
                                          : LQ_COLOR_RAIL;
        if (point->id.is_key == keys)
            lq_overlay_draw_control_point(cr, screen, point, color, point == hovered);
    }
}

static void draw_icons(LqCanvas *self, cairo_t *cr, const LqScreen *screen) {
    g_autoptr(GArray) icons = lq_canvas_list_icons(self);
    guint selected = lq_selection_get_node(self->selection);
    LQ_EACH_IN_ARRAY (const LqIcon, icon, icons) {
        GdkRGBA color = icon->binding            ? get_binding_color(self, icon->binding)
                        : icon->node == selected ? LQ_COLOR_SELECTED
                                                 : lq_color_fade(LQ_COLOR_PLAIN, 0.6);
        lq_overlay_draw_icon(cr, screen, icon, lq_posing_get_aspect(self->posing), color);
    }
}

static void draw_helpers(LqCanvas *self, cairo_t *cr, const LqScreen *screen) {
    const LqMotionPaths *paths = lq_canvas_get_motion_paths(self);
    if (paths) {
        draw_motion_paths(self, cr, screen, paths);
        draw_points(self, cr, screen, paths, TRUE);
    }
    draw_icons(self, cr, screen);
    if (paths)
        draw_points(self, cr, screen, paths, FALSE);
}

static char *describe_drag(const LqTools *tools) {
    static const char *const axes[] = {"X  ", "Y  ", "Z  "};
    const char *axis = tools->handle <= LQ_HANDLE_Z ? axes[tools->handle] : "";
    double amount = tools->result.amount;
    if (tools->gizmo.tool == LQ_TOOL_MOVE)
        return g_strdup_printf(_("%s%.3f m"), axis, amount);
    if (tools->gizmo.tool == LQ_TOOL_ROTATE)
        return g_strdup_printf("%s%.1f°", axis, amount * 180 / G_PI);
    return g_strdup_printf("%s× %.2f", axis, amount);
}

static void draw_tool(LqCanvas *self, cairo_t *cr, PangoLayout *layout) {
    gboolean is_held = self->tools.press == LQ_PRESS_DRAG;
    LqGizmo gizmo;
    if (!lq_tools_get_gizmo(self, &gizmo))
        return;
    lq_overlay_draw_gizmo(cr, &gizmo, self->tools.handle, is_held);
    if (!is_held)
        return;
    g_autofree char *text = describe_drag(&self->tools);
    gboolean is_left = self->pointer.x < gtk_widget_get_width(GTK_WIDGET(self)) - 130;
    LqPoint at = {self->pointer.x + (is_left ? 18 : -18), fmax(self->pointer.y - 14, 26)};
    lq_overlay_draw_label(cr, layout, text, at, (LqPoint){is_left ? 0 : 1, 1});
}

static cairo_t *append_cairo(GtkSnapshot *out, LqRect rect) {
    graphene_rect_t bounds = lq_rect_to_graphene(rect);
    cairo_t *cr = gtk_snapshot_append_cairo(out, &bounds);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    return cr;
}

static void append_overlays(LqCanvas *self, GtkSnapshot *out, const LqScreen *screen,
                            const LqViewResult *result) {
    gboolean is_camera_view = result->request.is_camera_view;
    LqRect rect = screen->rect;
    g_autoptr(PangoLayout) layout = new_layout(self);
    cairo_t *cr = append_cairo(out, rect);
    if (result->grid)
        draw_grid(cr, result, rect);
    if (is_camera_view && self->options.thirds)
        lq_overlay_draw_thirds(cr, rect);
    if (is_camera_view && self->options.safe_areas)
        lq_overlay_draw_safe_areas(cr, rect);
    draw_helpers(self, cr, screen);
    if (!is_camera_view)
        lq_overlay_draw_axes(cr, screen->view.rotation, (LqPoint){38, rect.height - 38}, layout);
    draw_tool(self, cr, layout);
    cairo_destroy(cr);
}

static void append_inset(LqCanvas *self, GtkSnapshot *out, const LqViewResult *result,
                         GHashTable *kept) {
    LqRect rect = lq_canvas_get_inset_rect(self);
    if (rect.width == 0 || !result->inset.texture)
        return;
    graphene_rect_t bounds = lq_rect_to_graphene(rect);
    GskRoundedRect outline;
    gsk_rounded_rect_init_from_rect(&outline, &bounds, INSET_RADIUS);
    lq_append_border(out, lq_rect_inset(rect, -3, -3), INSET_RADIUS + 3, 4, LQ_COLOR_SHADOW);
    gtk_snapshot_push_rounded_clip(out, &outline);
    gtk_snapshot_append_texture(out, result->inset.texture, &bounds);
    if (result->request.inset.is_film)
        lq_titles_append(self, out, rect, kept);
    gtk_snapshot_pop(out);
    lq_append_border(out, lq_rect_inset(rect, -1, -1), INSET_RADIUS + 1, 1, LQ_COLOR_PLAIN);
}

static void append_speed(LqCanvas *self, GtkSnapshot *out, LqRect rect) {
    double speed = lq_controller_get_speed(self);
    int decimals = (int)CLAMP(1 - floor(log10(speed)), 0, 6);
    g_autofree char *text = g_strdup_printf(
        _("%.*f m/s   ·   W A S D Q E fly, the wheel sets the speed"), decimals, speed);
    g_autoptr(PangoLayout) layout = new_layout(self);
    /* GTK blends the whole of a cairo node, however little is in it. */
    cairo_t *cr = append_cairo(
        out, (LqRect){rect.x, rect.y + rect.height - SPEED_HEIGHT, rect.width, SPEED_HEIGHT});
    lq_overlay_draw_label(cr, layout, text,
                          (LqPoint){rect.x + rect.width / 2, rect.y + rect.height - 12},
                          (LqPoint){0.5, 1});
    cairo_destroy(cr);
}

void lq_canvas_snapshot(GtkWidget *widget, GtkSnapshot *out) {
    LqCanvas *self = LQ_CANVAS(widget);
    const LqViewResult *result = lq_render_worker_get_result(self->worker);
    if (!result)
        return;
    LqScreen screen = lq_canvas_get_shown_screen(self);
    gboolean is_camera_view = result->request.is_camera_view;
    append_layer(out, result->image.texture, &result->request.main, screen.rect);
    append_layer(out, result->outline, &result->request.main, screen.rect);
    g_autoptr(GHashTable) kept = self->title_textures;
    self->title_textures = g_hash_table_new_similar(kept);
    if (result->request.main.is_film)
        lq_titles_append(self, out, screen.rect, kept);
    append_overlays(self, out, &screen, result);
    append_inset(self, out, result, kept);
    if (self->controller.motion == LQ_MOTION_LOOK || self->controller.held)
        append_speed(self, out, screen.rect);
    /* A border stays outside the output's frame, so that it hides none of it. */
    if (lq_posing_has_unkeyed(self->posing)) {
        double outset = is_camera_view ? -UNKEYED_BORDER : 0;
        lq_append_border(out, lq_rect_inset(screen.rect, outset, outset), (float)-outset,
                         UNKEYED_BORDER, LQ_COLOR_UNKEYED);
    } else if (is_camera_view) {
        lq_append_border(out, lq_rect_inset(screen.rect, -1, -1), 0, 1,
                         (GdkRGBA){0.5f, 0.5f, 0.5f, 0.5f});
    }
}
