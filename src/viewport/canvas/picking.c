/* What a click selects, and the commands on the selected control point. */
#include "canvas-private.h"
#include "node-hierarchy.h"
#include "point-edits.h"

const LqControlPoint *lq_canvas_get_point(LqCanvas *self, LqControlPointId id) {
    const LqMotionPaths *paths = id.owner ? lq_canvas_get_motion_paths(self) : NULL;
    return paths ? lq_motion_paths_get_point(paths, id) : NULL;
}

const LqControlPoint *lq_canvas_find_point(LqCanvas *self, LqPoint at) {
    const LqMotionPaths *paths = lq_canvas_get_motion_paths(self);
    LqScreen screen = lq_canvas_get_shown_screen(self);
    return paths ? lq_motion_paths_find_point(paths, &screen, at) : NULL;
}

LqIcon lq_canvas_find_icon(LqCanvas *self, LqPoint at) {
    LqScreen screen = lq_canvas_get_shown_screen(self);
    g_autoptr(GArray) icons = lq_canvas_list_icons(self);
    const LqIcon *icon = lq_icons_find(icons, &screen, at);
    return icon ? *icon : (LqIcon){0};
}

/* The path that is selected, itself or by a rail on it; or NULL. */
static const char *get_selected_path(LqCanvas *self) {
    LqPartKind part = LQ_PART_COUNT;
    const char *id = lq_selection_get_part(self->selection, &part);
    if (!id || part != LQ_PART_RAIL)
        return part == LQ_PART_PATH ? id : NULL;
    const LqRail *rail = lq_sequence_find(lq_document_get_sequence(self->document), part, id);
    return rail ? rail->path : NULL;
}

static void select_path(LqCanvas *self, const char *path) {
    if (g_strcmp0(get_selected_path(self), path) != 0)
        lq_selection_set_part(self->selection, LQ_PART_PATH, path);
}

void lq_canvas_select_point(LqCanvas *self, LqControlPointId id) {
    const LqControlPoint *point = lq_canvas_get_point(self, id);
    if (point && id.is_key) {
        g_autofree char *binding = g_strdup(point->binding);
        lq_selection_set_binding(self->selection, binding);
        lq_selection_set_keys(self->selection, (LqKeyRefs){&(LqKeyRef){id.owner, id.place}, 1});
    } else if (point) {
        select_path(self, id.owner);
    }
    self->tools.selected = id;
    lq_canvas_update(self);
}

gboolean lq_canvas_step_point(LqCanvas *self, int step) {
    const LqMotionPaths *paths = lq_canvas_get_motion_paths(self);
    int count = paths ? (int)paths->points->len : 0;
    if (count == 0)
        return FALSE;
    const LqControlPoint *points = &g_array_index(paths->points, LqControlPoint, 0);
    const LqControlPoint *selected = lq_canvas_get_point(self, self->tools.selected);
    int from = selected ? (int)(selected - points) : step > 0 ? -1 : 0;
    lq_canvas_select_point(self, points[(from + step + count) % count].id);
    return TRUE;
}

/* Surfaces */

/* The first click selects what moves the surface: its placed model, else its skeleton. Further
 * clicks go in, down to the surface's own node. */
guint lq_choose_clicked_node(const LqScene *scene, const LqDrawable *picked, guint selected) {
    const LqWorld *world = scene->world;
    guint model = world->nodes.items[picked->node].model;
    guint object = model == LQ_NONE ? LQ_NONE : world->models.items[model].object;
    guint skeleton = lq_drawable_find_skeleton(scene, picked);
    if (object != LQ_NONE && !lq_node_is_within(world, selected, object))
        return object;
    return skeleton == LQ_NONE || skeleton == object || skeleton == selected ? picked->node
                                                                             : skeleton;
}

static void select_picked(GObject *source, GAsyncResult *result, gpointer data) {
    g_autoptr(LqCanvas) self = data;
    LqRayHit picked;
    self->picks--;
    /* Whatever makes a pick fail makes drawing fail too, and that is reported. */
    if (!self->document || !lq_ray_scene_cache_pick_finish(result, self->scene, &picked))
        return;
    guint selected = lq_selection_get_node(self->selection);
    lq_selection_set_node(
        self->selection,
        picked.drawable ? lq_choose_clicked_node(self->scene, picked.drawable, selected) : LQ_NONE);
}

static void pick_surface(LqCanvas *self, LqPoint at) {
    const LqViewResult *result = lq_render_worker_get_result(self->worker);
    LqScreen screen = lq_canvas_get_shown_screen(self);
    if (!result || !lq_rect_contains(screen.rect, at)) {
        lq_selection_set_node(self->selection, LQ_NONE);
        return;
    }
    self->picks++;
    lq_ray_scene_cache_pick_async(self->rays, &result->request.snapshot,
                                  lq_screen_get_ray(&screen, at), select_picked,
                                  g_object_ref(self));
}

static gboolean find_insertion(LqCanvas *self, LqPoint at, LqControlPoint *insertion) {
    const LqMotionPaths *paths = lq_canvas_get_motion_paths(self);
    LqScreen screen = lq_canvas_get_shown_screen(self);
    return paths && lq_motion_paths_find_insertion(paths, &screen, at, insertion);
}

void lq_canvas_select_at(LqCanvas *self, LqPoint at) {
    if (lq_rect_contains(lq_canvas_get_inset_rect(self), at)) {
        lq_posing_set_detached(self->posing, FALSE);
        return;
    }
    self->tools.selected = (LqControlPointId){0};
    LqIcon icon = lq_canvas_find_icon(self, at);
    g_autofree char *camera = g_strdup(icon.binding);
    LqControlPoint insertion;
    gboolean is_on_path = !icon.name && find_insertion(self, at, &insertion);
    select_path(self, is_on_path ? insertion.id.owner : NULL);
    if (camera)
        lq_selection_set_binding(self->selection, camera);
    else if (icon.name)
        lq_selection_set_node(self->selection, icon.node);
    else if (!is_on_path)
        pick_surface(self, at);
    lq_canvas_update(self);
}

/* Commands */

static void insert_point(LqCanvas *self, LqControlPoint point) {
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqSequence *revision = lq_control_point_insert(lq_document_get_accepted(self->document),
                                                   point.id, point.local, problems);
    if (lq_document_commit(self->document, _("Add Path Point"), revision, problems))
        lq_canvas_select_point(self, point.id);
}

LqTime lq_canvas_find_key_time(LqCanvas *self, const LqControlPoint *key) {
    LqTime now = lq_transport_get_time(self->transport);
    return lq_time_map_to_film(lq_plan_get_time_map(lq_document_get_plan(self->document)),
                               lq_time_from_tick(key->id.place), (LqTimeSpan){now, now});
}

void lq_canvas_activate_at(LqCanvas *self, LqPoint at) {
    const LqControlPoint *point = lq_canvas_find_point(self, at);
    LqControlPoint insertion;
    if (point && point->binding)
        lq_transport_set_time(self->transport, lq_canvas_find_key_time(self, point));
    else if (!point && find_insertion(self, at, &insertion))
        insert_point(self, insertion);
}

const LqControlPoint *lq_canvas_get_insertion_anchor(LqCanvas *self) {
    const LqControlPoint *point = lq_canvas_get_point(self, self->tools.selected);
    if (point)
        return point->binding ? NULL : point;
    const char *id = get_selected_path(self);
    const LqPath *path =
        id ? lq_sequence_find(lq_document_get_sequence(self->document), LQ_PART_PATH, id) : NULL;
    return path ? lq_canvas_get_point(self, (LqControlPointId){FALSE, id, path->points.count - 1})
                : NULL;
}

void lq_canvas_add_point(LqCanvas *self) {
    const LqControlPoint *anchor = lq_canvas_get_insertion_anchor(self);
    if (anchor)
        insert_point(self, lq_motion_paths_get_insertion_after(self->paths, anchor));
}

gboolean lq_canvas_remove_point(LqCanvas *self) {
    LqControlPointId id = self->tools.selected;
    if (!lq_canvas_get_point(self, id))
        return FALSE;
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqSequence *revision =
        lq_control_point_remove(lq_document_get_accepted(self->document), id, problems);
    const char *step = id.is_key ? _("Delete Key") : _("Remove Path Point");
    if (lq_document_commit(self->document, step, revision, problems) && !id.is_key) {
        id.place = MAX(id.place, 1) - 1;
        lq_canvas_select_point(self, id);
    }
    return TRUE;
}
