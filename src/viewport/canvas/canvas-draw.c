/* Lays the showing's layers and the overlays onto the canvas. */
#include "canvas-private.h"
#include "overlays/overlay-draw.h"
#include "overlays/palette.h"

/* In the widget's units. */
#define CANDIDATE_BORDER 3
#define INSET_RADIUS 6
#define LABEL_SIZE 11

static graphene_rect_t to_graphene(LqRect rect) {
    return GRAPHENE_RECT_INIT((float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height);
}

static void append_border(GtkSnapshot *snapshot, LqRect outside, float radius, float width,
                          GdkRGBA color) {
    GskRoundedRect outline;
    graphene_rect_t bounds = to_graphene(outside);
    gsk_rounded_rect_init_from_rect(&outline, &bounds, radius);
    gtk_snapshot_append_border(snapshot, &outline, (float[]){width, width, width, width},
                               (GdkRGBA[]){color, color, color, color});
}

/* A pane of another shape, from before a resize, keeps its height, as its lens does. */
static void append_layer(GtkSnapshot *snapshot, GdkTexture *texture, const LqPane *pane,
                         LqRect rect) {
    double width = rect.height * pane->width / pane->height;
    graphene_rect_t bounds = to_graphene(lq_rect_inset(rect, (rect.width - width) / 2, 0));
    if (texture)
        gtk_snapshot_append_texture(snapshot, texture, &bounds);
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

/* NULL where no camera covers the time. */
static const char *get_shot_camera(LqCanvas *self) {
    const LqShot *shot = lq_frame_get_shot(lq_posing_get_frame(self->document->posing));
    return shot ? shot->camera->id : NULL;
}

static GdkRGBA get_binding_color(LqCanvas *self, const char *binding) {
    if (g_strcmp0(binding, lq_selection_get_binding(self->document->selection)) == 0)
        return LQ_COLOR_SELECTED;
    return lq_color_fade(LQ_COLOR_PLAIN, g_strcmp0(binding, get_shot_camera(self)) == 0 ? 1 : 0.6);
}

static void draw_trails(LqCanvas *self, cairo_t *cr, const LqScreen *screen,
                        const LqMotionPaths *trails) {
    const LqControlPoint *point = lq_canvas_get_insertion_anchor(self);
    /* Paths come last, and are drawn first: what rides on one shows on top of it. */
    for (guint i = trails->trails->len; i-- > 0;) {
        const LqMotionPath *trail = &g_array_index(trails->trails, LqMotionPath, i);
        gboolean is_selected = point && g_strcmp0(point->owner, trail->path) == 0;
        lq_overlay_draw_motion_path(cr, screen, trail,
                                    trail->path
                                        ? lq_color_fade(LQ_COLOR_RAIL, is_selected ? 1 : 0.7)
                                        : get_binding_color(self, trail->binding));
    }
}

static void draw_marks(LqCanvas *self, cairo_t *cr, const LqScreen *screen,
                       const LqMotionPaths *trails, gboolean keys) {
    const LqControlPoint *selected = lq_tools_get_point(self, self->tools.selected);
    const LqControlPoint *hovered = lq_tools_get_point(self, self->tools.hovered);
    for (guint i = 0; i < trails->marks->len; i++) {
        const LqControlPoint *mark = &g_array_index(trails->marks, LqControlPoint, i);
        GdkRGBA color = mark == selected ? LQ_COLOR_SELECTED
                        : mark->binding  ? LQ_COLOR_PLAIN
                                         : LQ_COLOR_RAIL;
        if (!mark->binding == !keys)
            lq_overlay_draw_control_point(cr, screen, mark, color, mark == hovered);
    }
}

static void draw_icons(LqCanvas *self, cairo_t *cr, const LqScreen *screen) {
    g_autoptr(GArray) icons = lq_canvas_list_icons(self);
    guint selected = lq_selection_get_node(self->document->selection);
    for (guint i = 0; i < icons->len; i++) {
        const LqIcon *icon = &g_array_index(icons, LqIcon, i);
        GdkRGBA color = icon->binding            ? get_binding_color(self, icon->binding)
                        : icon->node == selected ? LQ_COLOR_SELECTED
                                                 : lq_color_fade(LQ_COLOR_PLAIN, 0.6);
        lq_overlay_draw_icon(cr, screen, icon, lq_posing_get_aspect(self->document->posing), color);
    }
}

static void draw_helpers(LqCanvas *self, cairo_t *cr, const LqScreen *screen) {
    const LqMotionPaths *trails = lq_canvas_get_motion_paths(self);
    if (trails) {
        draw_trails(self, cr, screen, trails);
        draw_marks(self, cr, screen, trails, TRUE);
    }
    draw_icons(self, cr, screen);
    if (trails)
        draw_marks(self, cr, screen, trails, FALSE);
}

static char *describe_drag(const LqTools *tools) {
    static const char *const axes[] = {"X  ", "Y  ", "Z  "};
    const char *axis = tools->grip <= LQ_HANDLE_Z ? axes[tools->grip] : "";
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
    lq_overlay_draw_gizmo(cr, &gizmo, self->tools.grip, is_held);
    if (!is_held)
        return;
    g_autofree char *text = describe_drag(&self->tools);
    gboolean is_left = self->pointer.x < gtk_widget_get_width(GTK_WIDGET(self)) - 130;
    LqPoint at = {self->pointer.x + (is_left ? 18 : -18), fmax(self->pointer.y - 14, 26)};
    lq_overlay_draw_label(cr, layout, text, at, (LqPoint){is_left ? 0 : 1, 1});
}

static void draw_speed(LqCanvas *self, cairo_t *cr, LqRect rect, PangoLayout *layout) {
    double speed = lq_controller_get_speed(self);
    int decimals = (int)CLAMP(1 - floor(log10(speed)), 0, 6);
    g_autofree char *text = g_strdup_printf(
        _("%.*f m/s   ·   W A S D Q E fly, the wheel sets the speed"), decimals, speed);
    lq_overlay_draw_label(cr, layout, text,
                          (LqPoint){rect.x + rect.width / 2, rect.y + rect.height - 12},
                          (LqPoint){0.5, 1});
}

static cairo_t *append_cairo(GtkSnapshot *snapshot, LqRect rect) {
    graphene_rect_t bounds = to_graphene(rect);
    cairo_t *cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    return cr;
}

static void append_overlays(LqCanvas *self, GtkSnapshot *snapshot, const LqScreen *screen,
                            gboolean is_framed) {
    LqRect rect = screen->rect;
    g_autoptr(PangoLayout) layout = new_layout(self);
    cairo_t *cr = append_cairo(snapshot, rect);
    if (is_framed && self->options.thirds)
        lq_overlay_draw_thirds(cr, rect);
    if (is_framed && self->options.safe_areas)
        lq_overlay_draw_safe_areas(cr, rect);
    draw_helpers(self, cr, screen);
    if (!is_framed)
        lq_overlay_draw_axes(cr, screen->view.rotation, (LqPoint){38, rect.height - 38}, layout);
    draw_tool(self, cr, layout);
    cairo_destroy(cr);
}

static void append_inset(LqCanvas *self, GtkSnapshot *snapshot, const LqViewResult *showing) {
    LqRect rect = lq_canvas_get_inset_rect(self);
    if (rect.width == 0 || !showing->inset.texture)
        return;
    graphene_rect_t bounds = to_graphene(rect);
    GskRoundedRect outline;
    gsk_rounded_rect_init_from_rect(&outline, &bounds, INSET_RADIUS);
    append_border(snapshot, lq_rect_inset(rect, -3, -3), INSET_RADIUS + 3, 4, LQ_COLOR_SHADOW);
    gtk_snapshot_push_rounded_clip(snapshot, &outline);
    gtk_snapshot_append_texture(snapshot, showing->inset.texture, &bounds);
    gtk_snapshot_pop(snapshot);
    append_border(snapshot, lq_rect_inset(rect, -1, -1), INSET_RADIUS + 1, 1, LQ_COLOR_PLAIN);
}

static void append_speed(LqCanvas *self, GtkSnapshot *snapshot, LqRect rect) {
    g_autoptr(PangoLayout) layout = new_layout(self);
    cairo_t *cr = append_cairo(snapshot, rect);
    draw_speed(self, cr, rect, layout);
    cairo_destroy(cr);
}

void lq_canvas_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    LqCanvas *self = LQ_CANVAS(widget);
    const LqViewResult *showing = lq_render_worker_get_result(self->worker);
    if (!showing)
        return;
    LqScreen screen = lq_canvas_get_shown_screen(self);
    gboolean is_framed = showing->order.is_framed;
    append_layer(snapshot, showing->picture.texture, &showing->order.main, screen.rect);
    append_layer(snapshot, showing->guides, &showing->order.main, screen.rect);
    append_overlays(self, snapshot, &screen, is_framed);
    append_inset(self, snapshot, showing);
    if (self->pilot.motion == LQ_MOTION_LOOK || self->pilot.held)
        append_speed(self, snapshot, screen.rect);
    /* A border stays outside the output's frame, so that it hides none of it. */
    if (lq_posing_has_unkeyed(self->document->posing)) {
        double outset = is_framed ? -CANDIDATE_BORDER : 0;
        append_border(snapshot, lq_rect_inset(screen.rect, outset, outset), (float)-outset,
                      CANDIDATE_BORDER, LQ_COLOR_CANDIDATE);
    } else if (is_framed) {
        append_border(snapshot, lq_rect_inset(screen.rect, -1, -1), 0, 1,
                      (GdkRGBA){0.5f, 0.5f, 0.5f, 0.5f});
    }
}
