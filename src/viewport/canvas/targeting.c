/* Clicking something to focus on, aim at or attach to. */
#include "canvas/canvas-private.h"

#include "node-hierarchy.h"
#include "subject.h"

#include <glib/gi18n.h>

const char *lq_pick_get_prompt(LqPickPurpose purpose) {
    static const char *const prompts[] = {
        [LQ_PICK_FOCUS] = N_("Click the point to focus on"),
        [LQ_PICK_KEEP_FOCUS] = N_("Click what is to stay in focus"),
        [LQ_PICK_AIM] = N_("Click what to aim at"),
        [LQ_PICK_PARENT] = N_("Click what to attach to"),
    };
    return prompts[purpose] ? _(prompts[purpose]) : NULL;
}

gboolean lq_canvas_stop_picking(LqCanvas *self) {
    gboolean was_picking = self->options.pick != LQ_PICK_NONE;
    if (was_picking)
        g_action_group_change_action_state(self->actions, "pick", g_variant_new_string("none"));
    return was_picking;
}

/* `point` is where it was clicked. A target with no point of its own is used by its origin. */
static void use_target(LqCanvas *self, LqTarget target, LqVec3 point) {
    LqPickPurpose purpose = self->options.pick;
    lq_canvas_stop_picking(self);
    if (purpose == LQ_PICK_FOCUS)
        lq_subject_focus_at(self->document, point);
    else if (purpose == LQ_PICK_KEEP_FOCUS)
        lq_subject_keep_focus(self->document, target);
    else if (purpose == LQ_PICK_AIM)
        lq_subject_aim(self->document, target);
    else if (purpose == LQ_PICK_PARENT)
        lq_subject_attach(self->document, &target);
}

/* The nearest node at or above the surface that the sequence moves, since that is what it goes
 * with. Failing that, what a first click would select. */
static guint choose_target_node(LqCanvas *self, const LqDrawable *picked) {
    const LqPlan *plan = lq_document_get_plan(self->document);
    const LqWorld *world = self->scene->world;
    guint skeleton = lq_drawable_find_skeleton(self->scene, picked);
    for (guint node = skeleton == LQ_NONE ? picked->node : skeleton; node != LQ_NONE;
         node = world->nodes.items[node].parent)
        for (guint i = 0; i < lq_plan_count_bindings(plan); i++)
            if (lq_plan_get_binding(plan, i)->node == node)
                return node;
    return lq_choose_clicked_node(self->scene, picked, LQ_NONE);
}

/* A click on the sky changes nothing, so the user can try again. */
static void on_picked(GObject *source, GAsyncResult *result, gpointer data) {
    g_autoptr(LqCanvas) self = data;
    LqRayHit hit;
    self->picks--;
    if (self->document && lq_ray_scene_cache_pick_finish(result, self->scene, &hit) && hit.drawable)
        use_target(self, (LqTarget){NULL, choose_target_node(self, hit.drawable), &hit.position},
                   hit.position);
}

void lq_canvas_target_at(LqCanvas *self, LqPoint at) {
    const LqViewResult *result = lq_render_worker_get_result(self->worker);
    LqScreen screen = lq_canvas_get_shown_screen(self);
    LqIcon icon = lq_canvas_find_icon(self, at);
    if (icon.name) {
        use_target(self, (LqTarget){g_intern_string(icon.binding), icon.node},
                   icon.view.translation);
    } else if (result && lq_rect_contains(screen.rect, at)) {
        self->picks++;
        lq_ray_scene_cache_pick_async(self->rays, &result->request.snapshot,
                                      lq_screen_get_ray(&screen, at), on_picked,
                                      g_object_ref(self));
    }
}
