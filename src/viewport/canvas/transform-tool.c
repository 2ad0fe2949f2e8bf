/* The primary button: dragging the gizmo or a control point. Dragging a control point is a
 * candidate revision that ends as one undo step. Dragging an object leaves it unkeyed. */
#include "canvas-private.h"
#include "keying.h"
#include "point-edits.h"

/* A press that moves less, in the widget's units, is a click. */
#define DRAG_THRESHOLD 3

static const char *get_channel(LqTool tool) {
    static const LqChannel channels[] = {LQ_CHANNEL_TRANSLATION, LQ_CHANNEL_ROTATION,
                                         LQ_CHANNEL_SCALE};
    return lq_channels[channels[tool]].path;
}

static gboolean is_selection_piloted(LqCanvas *self) {
    const LqPlanBinding *piloted = lq_posing_get_piloted(self->posing);
    return piloted && g_strcmp0(piloted->id, lq_selection_get_binding(self->selection)) == 0;
}

gboolean lq_tools_get_subject(LqCanvas *self, LqMat4 *parent, LqTransform *local) {
    const LqControlPoint *point = lq_canvas_get_point(self, self->tools.selected);
    if (point) {
        *parent = point->parent;
        *local = (LqTransform){point->local, LQ_QUAT_IDENTITY, {1, 1, 1}};
        return TRUE;
    }
    *parent =
        lq_frame_get_parent_matrix(lq_posing_get_frame(self->posing),
                                   lq_plan_find_binding(lq_posing_get_plan(self->posing),
                                                        lq_selection_get_binding(self->selection)),
                                   lq_selection_get_node(self->selection));
    return !is_selection_piloted(self) && lq_posing_get_transform(self->posing, local);
}

static gboolean has_selected_point(LqCanvas *self) {
    return lq_canvas_get_point(self, self->tools.selected) != NULL;
}

static gboolean make_gizmo(LqCanvas *self, LqTool tool, LqGizmo *gizmo) {
    LqScreen screen = lq_canvas_get_shown_screen(self);
    LqMat4 parent;
    LqTransform local;
    LqValue value;
    gboolean can_move =
        has_selected_point(self) || (!lq_transport_is_playing(self->transport) &&
                                     lq_posing_get_value(self->posing, get_channel(tool), &value));
    return can_move && lq_render_worker_get_result(self->worker) &&
           lq_tools_get_subject(self, &parent, &local) &&
           lq_gizmo_init(gizmo, tool, self->options.local_axes, &screen, &parent, &local);
}

gboolean lq_tools_get_gizmo(LqCanvas *self, LqGizmo *gizmo) {
    return make_gizmo(self, has_selected_point(self) ? LQ_TOOL_MOVE : self->options.tool, gizmo);
}

/* A control point is picked through an axis of the gizmo, but not through its centre. A camera's
 * icon covers the key that it stands on. */
static void find_hovered(LqCanvas *self, LqPoint at) {
    LqTools *tools = &self->tools;
    LqGizmo gizmo;
    if (lq_tools_get_gizmo(self, &gizmo))
        tools->handle = lq_gizmo_find_handle(&gizmo, at);
    const LqControlPoint *point = lq_canvas_find_point(self, at);
    if (point && tools->handle != LQ_HANDLE_FREE &&
        !(point->id.is_key && lq_canvas_find_icon(self, at).name)) {
        tools->handle = LQ_HANDLE_NONE;
        tools->hovered = point->id;
    }
}

void lq_tools_hover(LqCanvas *self, LqPoint at) {
    LqTools *tools = &self->tools, before = *tools;
    if (tools->press != LQ_PRESS_NONE)
        return;
    tools->handle = LQ_HANDLE_NONE;
    tools->hovered = (LqControlPointId){0};
    if (!lq_rect_contains(lq_canvas_get_inset_rect(self), at))
        find_hovered(self, at);
    if (tools->handle != before.handle ||
        lq_canvas_get_point(self, tools->hovered) != lq_canvas_get_point(self, before.hovered))
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void grab_handle(LqCanvas *self) {
    LqTools *tools = &self->tools;
    tools->dragged = has_selected_point(self) ? tools->selected : (LqControlPointId){0};
    tools->was_unkeyed = lq_posing_has_unkeyed_value(self->posing, get_channel(tools->gizmo.tool));
    tools->press = LQ_PRESS_HANDLE;
}

void lq_tools_press(LqCanvas *self, LqPoint at) {
    LqTools *tools = &self->tools;
    lq_tools_hover(self, at);
    if (tools->hovered.owner) {
        lq_canvas_select_point(self, tools->hovered);
        tools->handle = LQ_HANDLE_FREE;
    }
    tools->pressed_at = at;
    tools->press = LQ_PRESS_CLICK;
    if (tools->handle != LQ_HANDLE_NONE && lq_tools_get_gizmo(self, &tools->gizmo))
        grab_handle(self);
}

static LqSequence *place_point(LqCanvas *self, LqProblems *problems) {
    return lq_control_point_move(lq_document_get_accepted(self->document), self->tools.dragged,
                                 self->tools.result.local.translation, problems);
}

static void finish_drag(LqCanvas *self) {
    LqTools *tools = &self->tools;
    tools->press = LQ_PRESS_NONE;
    if (!tools->dragged.owner) {
        lq_keying_end_gesture(self->document);
        return;
    }
    g_autoptr(LqProblems) problems = lq_problems_new();
    lq_document_commit(self->document, tools->dragged.is_key ? _("Move Key") : _("Move Path Point"),
                       place_point(self, problems), problems);
}

static void show_drag(LqCanvas *self) {
    if (!self->tools.dragged.owner) {
        lq_posing_set_transform(self->posing, &self->tools.result.local);
        return;
    }
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqSequence *revision = place_point(self, problems);
    if (revision)
        lq_document_propose(self->document, revision);
    else
        finish_drag(self); /* which reports the refusal */
}

void lq_tools_drag(LqCanvas *self, LqPoint at, gboolean snap) {
    LqTools *tools = &self->tools;
    gboolean has_left = lq_point_distance(at, tools->pressed_at) > DRAG_THRESHOLD;
    if (tools->press == LQ_PRESS_CLICK && has_left)
        tools->press = LQ_PRESS_NONE;
    LqGizmoResult result;
    if ((tools->press == LQ_PRESS_DRAG || (tools->press == LQ_PRESS_HANDLE && has_left)) &&
        lq_gizmo_drag(&tools->gizmo, tools->handle, tools->pressed_at, at, snap, &result)) {
        tools->press = LQ_PRESS_DRAG;
        tools->result = result;
        show_drag(self);
    }
}

void lq_tools_release(LqCanvas *self) {
    LqTools *tools = &self->tools;
    gboolean is_click = tools->press == LQ_PRESS_CLICK;
    if (tools->press == LQ_PRESS_DRAG)
        finish_drag(self);
    tools->press = LQ_PRESS_NONE;
    if (is_click)
        lq_canvas_select_at(self, tools->pressed_at);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

gboolean lq_tools_cancel(LqCanvas *self) {
    LqTools *tools = &self->tools;
    gboolean was_dragging = tools->press == LQ_PRESS_DRAG;
    tools->press = LQ_PRESS_NONE;
    if (!was_dragging)
        return FALSE;
    const char *channel = get_channel(tools->gizmo.tool);
    if (tools->dragged.owner)
        lq_document_drop_candidate(self->document);
    else if (!tools->was_unkeyed)
        lq_posing_drop_value(self->posing, channel);
    else if (lq_posing_has_unkeyed_value(self->posing, channel))
        lq_posing_set_transform(self->posing, &tools->gizmo.local);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    return TRUE;
}

gboolean lq_tools_nudge(LqCanvas *self, LqPoint offset) {
    LqTools *tools = &self->tools;
    if (tools->press != LQ_PRESS_NONE || !make_gizmo(self, LQ_TOOL_MOVE, &tools->gizmo))
        return FALSE;
    LqPoint from = tools->gizmo.center, to = {from.x + offset.x, from.y + offset.y};
    if (!lq_gizmo_drag(&tools->gizmo, LQ_HANDLE_FREE, from, to, FALSE, &tools->result))
        return FALSE;
    grab_handle(self);
    if (!tools->dragged.owner)
        show_drag(self);
    finish_drag(self);
    return TRUE;
}
