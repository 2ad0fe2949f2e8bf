/* What a click selects, and the commands on the selected key or point. */
#include "canvas-private.h"
#include "node-hierarchy.h"
#include "point-edits.h"

LqControlPointId lq_control_point_get_id(const LqControlPoint *mark) {
    return (LqControlPointId){mark->binding != NULL, g_intern_string(mark->owner), mark->place};
}

gboolean lq_control_point_ids_equal(LqControlPointId a, LqControlPointId b) {
    return a.is_key == b.is_key && a.owner == b.owner && a.place == b.place;
}

/* The path that is selected, itself or by a rail on it; or NULL. */
static const char *get_selected_path(LqCanvas *self) {
    LqPartKind part = LQ_PART_COUNT;
    const char *id = lq_selection_get_part(self->document->selection, &part);
    if (!id || part != LQ_PART_RAIL)
        return part == LQ_PART_PATH ? id : NULL;
    const LqRail *rail = lq_sequence_find(lq_document_get_sequence(self->document), part, id);
    return rail ? rail->path : NULL;
}

static void select_path(LqCanvas *self, const char *path) {
    if (g_strcmp0(get_selected_path(self), path) != 0)
        lq_selection_set_part(self->document->selection, LQ_PART_PATH, path);
}

void lq_canvas_select_point(LqCanvas *self, LqControlPointId name) {
    const LqControlPoint *mark = lq_tools_get_point(self, name);
    if (mark && name.is_key) {
        g_autofree char *binding = g_strdup(mark->binding);
        lq_selection_set_binding(self->document->selection, binding);
        lq_selection_set_keys(self->document->selection,
                              (LqKeyRefs){&(LqKeyRef){name.owner, name.place}, 1});
    } else if (mark) {
        select_path(self, name.owner);
    }
    self->tools.selected = name;
    lq_canvas_update(self);
}

gboolean lq_canvas_step_point(LqCanvas *self, int step) {
    const LqMotionPaths *trails = lq_canvas_get_motion_paths(self);
    int count = trails ? (int)trails->marks->len : 0;
    if (count == 0)
        return FALSE;
    const LqControlPoint *marks = &g_array_index(trails->marks, LqControlPoint, 0);
    const LqControlPoint *selected = lq_tools_get_point(self, self->tools.selected);
    int from = selected ? (int)(selected - marks) : step > 0 ? -1 : 0;
    lq_canvas_select_point(self, lq_control_point_get_id(&marks[(from + step + count) % count]));
    return TRUE;
}

/* Surfaces */

/* The first click selects what moves the surface: its placed model, else its skeleton. Further
 * clicks go in, down to the surface's own node. */
static guint choose_node(const LqScene *scene, const LqDrawable *seen, guint selected) {
    const LqWorld *world = scene->world;
    guint model = world->nodes.items[seen->node].model;
    guint object = model == LQ_NONE ? LQ_NONE : world->models.items[model].object;
    guint skeleton = lq_drawable_find_skeleton(scene, seen);
    if (object != LQ_NONE && !lq_node_is_within(world, selected, object))
        return object;
    return skeleton == LQ_NONE || skeleton == object || skeleton == selected ? seen->node
                                                                             : skeleton;
}

static void select_picked(GObject *source, GAsyncResult *result, gpointer data) {
    g_autoptr(LqCanvas) self = data;
    const LqDrawable *seen = NULL;
    self->picks--;
    /* What stops a pick stops the picture too, which says why. */
    if (!self->document || !lq_ray_scene_cache_pick_finish(result, self->scene, &seen))
        return;
    guint selected = lq_selection_get_node(self->document->selection);
    lq_selection_set_node(self->document->selection,
                          seen ? choose_node(self->scene, seen, selected) : LQ_NONE);
}

static void pick_surface(LqCanvas *self, LqPoint point) {
    const LqViewResult *showing = lq_render_worker_get_result(self->worker);
    LqScreen screen = lq_canvas_get_shown_screen(self);
    if (!showing || !lq_rect_contains(screen.rect, point)) {
        lq_selection_set_node(self->document->selection, LQ_NONE);
        return;
    }
    self->picks++;
    lq_ray_scene_cache_pick_async(self->ray_cache, &showing->order.moment,
                                  lq_screen_get_ray(&screen, point), select_picked,
                                  g_object_ref(self));
}

static gboolean find_opening(LqCanvas *self, LqPoint point, LqPointInsertion *opening) {
    const LqMotionPaths *trails = lq_canvas_get_motion_paths(self);
    LqScreen screen = lq_canvas_get_shown_screen(self);
    return trails && lq_motion_paths_find_insertion(trails, &screen, point, opening);
}

void lq_canvas_select_at(LqCanvas *self, LqPoint point) {
    if (lq_rect_contains(lq_canvas_get_inset_rect(self), point)) {
        lq_posing_set_detached(self->document->posing, FALSE);
        return;
    }
    self->tools.selected = (LqControlPointId){0};
    LqScreen screen = lq_canvas_get_shown_screen(self);
    g_autoptr(GArray) icons = lq_canvas_list_icons(self);
    const LqIcon *icon = lq_icons_find(icons, &screen, point);
    g_autofree char *camera = icon ? g_strdup(icon->binding) : NULL;
    LqPointInsertion opening;
    gboolean is_on_path = !icon && find_opening(self, point, &opening);
    select_path(self, is_on_path ? opening.path : NULL);
    if (camera)
        lq_selection_set_binding(self->document->selection, camera);
    else if (icon)
        lq_selection_set_node(self->document->selection, icon->node);
    else if (!is_on_path)
        pick_surface(self, point);
    lq_canvas_update(self);
}

/* Commands */

static void insert_point(LqCanvas *self, LqPointInsertion opening) {
    LqControlPointId name = {FALSE, g_intern_string(opening.path), opening.index};
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqSequence *revision = lq_edit_insert_point(lq_document_get_accepted(self->document),
                                                name.owner, opening.index, opening.local, problems);
    if (lq_document_commit(self->document, _("Add Path Point"), revision, problems))
        lq_canvas_select_point(self, name);
}

void lq_canvas_activate_at(LqCanvas *self, LqPoint point) {
    const LqMotionPaths *trails = lq_canvas_get_motion_paths(self);
    LqScreen screen = lq_canvas_get_shown_screen(self);
    const LqControlPoint *mark = trails ? lq_motion_paths_find_point(trails, &screen, point) : NULL;
    LqPointInsertion opening;
    if (mark && mark->binding)
        lq_transport_set_time(self->document->transport, lq_time_from_tick(mark->place));
    else if (!mark && find_opening(self, point, &opening))
        insert_point(self, opening);
}

const LqControlPoint *lq_canvas_get_insertion_anchor(LqCanvas *self) {
    const LqControlPoint *mark = lq_tools_get_point(self, self->tools.selected);
    if (mark)
        return mark->binding ? NULL : mark;
    const char *id = get_selected_path(self);
    const LqPath *path =
        id ? lq_sequence_find(lq_document_get_sequence(self->document), LQ_PART_PATH, id) : NULL;
    return path ? lq_tools_get_point(self, (LqControlPointId){FALSE, id, path->points.count - 1})
                : NULL;
}

void lq_canvas_add_point(LqCanvas *self) {
    const LqControlPoint *point = lq_canvas_get_insertion_anchor(self);
    if (point)
        insert_point(self, lq_motion_paths_get_insertion_after(self->trails, point));
}

gboolean lq_canvas_remove_point(LqCanvas *self) {
    LqControlPointId name = self->tools.selected;
    if (!lq_tools_get_point(self, name))
        return FALSE;
    const LqSequence *accepted = lq_document_get_accepted(self->document);
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqKeyRefs key = {&(LqKeyRef){name.owner, name.place}, 1};
    LqSequence *revision =
        name.is_key ? lq_edit_delete_keys(accepted, key, problems)
                    : lq_edit_remove_point(accepted, name.owner, (guint)name.place, problems);
    const char *step = name.is_key ? _("Delete Key") : _("Remove Path Point");
    if (lq_document_commit(self->document, step, revision, problems) && !name.is_key) {
        name.place = MAX(name.place, 1) - 1;
        lq_canvas_select_point(self, name);
    }
    return TRUE;
}
