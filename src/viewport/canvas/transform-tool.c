/* The primary button: dragging the gizmo, a key or a point. A mark's drag is a candidate revision
 * that ends as one undo step; the selection's is a candidate transform, which waits to be keyed. */
#include "canvas-private.h"
#include "keying.h"
#include "point-edits.h"

/* A press that moves less, in the widget's units, is a click. */
#define DRAG_THRESHOLD 3

static const char *const tool_channels[] = {"translation", "rotation", "scale"};

const LqControlPoint *lq_tools_get_point(LqCanvas *self, LqControlPointId name) {
    const LqMotionPaths *trails = name.owner ? lq_canvas_get_motion_paths(self) : NULL;
    return trails ? lq_motion_paths_get_point(trails, name.is_key, name.owner, name.place) : NULL;
}

static gboolean is_selection_piloted(LqCanvas *self) {
    const LqPlanBinding *piloted = lq_posing_get_piloted(self->document->posing);
    return piloted &&
           g_strcmp0(piloted->id, lq_selection_get_binding(self->document->selection)) == 0;
}

gboolean lq_tools_get_subject(LqCanvas *self, LqMat4 *parent, LqTransform *local) {
    const LqControlPoint *mark = lq_tools_get_point(self, self->tools.selected);
    if (mark) {
        *parent = mark->parent;
        *local = (LqTransform){mark->local, LQ_QUAT_IDENTITY, {1, 1, 1}};
        return TRUE;
    }
    *parent = lq_frame_get_parent_matrix(lq_posing_get_frame(self->document->posing),
                                         lq_selection_get_node(self->document->selection));
    return !is_selection_piloted(self) && lq_posing_get_transform(self->document->posing, local);
}

static gboolean is_on_mark(LqCanvas *self) {
    return lq_tools_get_point(self, self->tools.selected) != NULL;
}

static gboolean make_gizmo(LqCanvas *self, LqTool tool, LqGizmo *gizmo) {
    LqScreen screen = lq_canvas_get_shown_screen(self);
    LqMat4 parent;
    LqTransform local;
    LqValue value;
    gboolean can_move = is_on_mark(self) ||
                        (!lq_transport_is_playing(self->document->transport) &&
                         lq_posing_get_value(self->document->posing, tool_channels[tool], &value));
    return can_move && lq_render_worker_get_result(self->worker) &&
           lq_tools_get_subject(self, &parent, &local) &&
           lq_gizmo_init(gizmo, tool, self->options.local_axes, &screen, &parent, &local);
}

gboolean lq_tools_get_gizmo(LqCanvas *self, LqGizmo *gizmo) {
    return make_gizmo(self, is_on_mark(self) ? LQ_TOOL_MOVE : self->options.tool, gizmo);
}

/* A mark shows through an arm of the gizmo, but not through its middle. A camera that stands on
 * one of its keys covers it. */
static void find_target(LqCanvas *self, LqPoint point, LqGizmoHandle *grip,
                        LqControlPointId *name) {
    LqScreen screen = lq_canvas_get_shown_screen(self);
    *grip = LQ_HANDLE_NONE;
    *name = (LqControlPointId){0};
    if (lq_rect_contains(lq_canvas_get_inset_rect(self), point))
        return;
    LqGizmo gizmo;
    if (lq_tools_get_gizmo(self, &gizmo))
        *grip = lq_gizmo_find_handle(&gizmo, point);
    const LqMotionPaths *trails = lq_canvas_get_motion_paths(self);
    const LqControlPoint *mark = trails ? lq_motion_paths_find_point(trails, &screen, point) : NULL;
    if (mark && *grip != LQ_HANDLE_FREE && !(mark->binding && lq_canvas_has_icon_at(self, point))) {
        *grip = LQ_HANDLE_NONE;
        *name = lq_control_point_get_id(mark);
    }
}

void lq_tools_hover(LqCanvas *self, LqPoint point) {
    LqTools *tools = &self->tools;
    if (tools->press != LQ_PRESS_NONE)
        return;
    LqTools before = *tools;
    find_target(self, point, &tools->grip, &tools->hovered);
    if (tools->grip != before.grip || !lq_control_point_ids_equal(tools->hovered, before.hovered))
        gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void take_grip(LqCanvas *self) {
    LqTools *tools = &self->tools;
    tools->dragged = is_on_mark(self) ? tools->selected : (LqControlPointId){0};
    tools->had_candidate =
        lq_posing_has_unkeyed_value(self->document->posing, tool_channels[tools->gizmo.tool]);
    tools->press = LQ_PRESS_HANDLE;
}

void lq_tools_press(LqCanvas *self, LqPoint point) {
    LqTools *tools = &self->tools;
    lq_tools_hover(self, point);
    if (tools->hovered.owner) {
        lq_canvas_select_point(self, tools->hovered);
        tools->grip = LQ_HANDLE_FREE;
    }
    tools->pressed_at = point;
    tools->press = LQ_PRESS_CLICK;
    if (tools->grip != LQ_HANDLE_NONE && lq_tools_get_gizmo(self, &tools->gizmo))
        take_grip(self);
}

static LqSequence *place_mark(LqCanvas *self, LqProblems *problems) {
    const LqSequence *accepted = lq_document_get_accepted(self->document);
    LqControlPointId mark = self->tools.dragged;
    LqVec3 position = self->tools.result.local.translation;
    if (mark.is_key)
        return lq_edit_place_key(accepted, (LqKeyRef){mark.owner, mark.place}, position, problems);
    return lq_edit_place_point(accepted, mark.owner, (guint)mark.place, position, problems);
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
                       place_mark(self, problems), problems);
}

static void show_drag(LqCanvas *self) {
    if (!self->tools.dragged.owner) {
        lq_posing_set_transform(self->document->posing, &self->tools.result.local);
        return;
    }
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqSequence *revision = place_mark(self, problems);
    if (revision)
        lq_document_propose(self->document, revision);
    else
        finish_drag(self); /* which says why */
}

void lq_tools_drag(LqCanvas *self, LqPoint point, gboolean snap) {
    LqTools *tools = &self->tools;
    gboolean has_left = lq_point_distance(point, tools->pressed_at) > DRAG_THRESHOLD;
    if (tools->press == LQ_PRESS_CLICK && has_left)
        tools->press = LQ_PRESS_NONE;
    LqGizmoResult result;
    if ((tools->press == LQ_PRESS_DRAG || (tools->press == LQ_PRESS_HANDLE && has_left)) &&
        lq_gizmo_drag(&tools->gizmo, tools->grip, tools->pressed_at, point, snap, &result)) {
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
    const char *channel = tool_channels[tools->gizmo.tool];
    if (tools->dragged.owner)
        lq_document_drop_candidate(self->document);
    else if (!tools->had_candidate)
        lq_posing_drop_value(self->document->posing, channel);
    else if (lq_posing_has_unkeyed_value(self->document->posing, channel))
        lq_posing_set_transform(self->document->posing, &tools->gizmo.local);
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
    take_grip(self);
    if (!tools->dragged.owner)
        show_drag(self);
    finish_drag(self);
    return TRUE;
}
