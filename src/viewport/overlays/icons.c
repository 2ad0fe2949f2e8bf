#include "icons.h"

#include "eval/labels.h"

static gboolean has_icon(const GArray *icons, guint count, guint node) {
    for (guint i = 0; i < count; i++)
        if (g_array_index(icons, LqIcon, i).node == node)
            return TRUE;
    return FALSE;
}

static void add_bound_cameras(GArray *icons, const LqFrame *frame) {
    const LqPlan *plan = lq_frame_get_plan(frame);
    for (guint i = 0; i < lq_plan_count_bindings(plan); i++) {
        const LqPlanBinding *camera = lq_plan_get_binding(plan, i);
        if (!camera->is_camera)
            continue;
        LqIcon icon = {lq_plan_get_label(plan, LQ_PART_BINDING, camera->id), camera->id,
                       camera->node, lq_frame_get_camera_view(frame, camera)};
        g_array_append_val(icons, icon);
    }
}

static LqIcon make_node_icon(const LqNode *node, guint index, const LqNodeState *state) {
    const char *kind = node->light ? _("Light") : _("Camera");
    return (LqIcon){
        .name = node->name ? node->name : kind,
        .node = index,
        .view = {lq_mat4_get_column(&state->world, 3), lq_mat4_get_rotation(&state->world),
                 node->lens ? *node->lens : lq_default_lens},
        .light = node->light,
        .color = state->light.color,
    };
}

GArray *lq_icons_list(const LqScene *scene, const LqFrame *frame) {
    GArray *icons = g_array_new(FALSE, FALSE, sizeof(LqIcon));
    add_bound_cameras(icons, frame);
    guint bound = icons->len;
    /* The default light is the last node. It is in no file, so there is nothing to edit. */
    guint count = scene->world->nodes.count - (scene->has_studio_light ? 1 : 0);
    for (guint i = 0; i < count; i++) {
        const LqNode *node = &scene->world->nodes.items[i];
        if (!node->light && (!node->lens || has_icon(icons, bound, i)))
            continue;
        LqIcon icon = make_node_icon(node, i, &lq_frame_get_nodes(frame)[i]);
        g_array_append_val(icons, icon);
    }
    return icons;
}

const LqIcon *lq_icons_find(const GArray *icons, const LqScreen *screen, LqPoint point) {
    const LqIcon *found = NULL;
    double nearest = LQ_ICON_RADIUS + 2;
    LQ_EACH_IN_ARRAY (const LqIcon, icon, icons) {
        double distance = lq_screen_get_distance(screen, icon->view.translation, point);
        if (distance < nearest) {
            nearest = distance;
            found = icon;
        }
    }
    return found;
}
