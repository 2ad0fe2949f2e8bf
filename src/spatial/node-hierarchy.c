#include "node-hierarchy.h"

#include "mesh/skinning.h"

gboolean lq_node_is_within(const LqWorld *world, guint node, guint ancestor) {
    while (node != LQ_NONE && node > ancestor)
        node = world->nodes.items[node].parent;
    return node != LQ_NONE && node == ancestor;
}

guint lq_drawable_find_skeleton(const LqScene *scene, const LqDrawable *drawable) {
    if (drawable->skin == LQ_NONE)
        return LQ_NONE;
    const LqSkin *skin = &scene->skins.items[drawable->skin];
    guint root = skin->joints.items[0];
    LQ_EACH (joint, skin->joints)
        while (root != LQ_NONE && !lq_node_is_within(scene->world, *joint, root))
            root = scene->world->nodes.items[root].parent;
    return root;
}

gboolean lq_drawable_belongs_to(const LqScene *scene, const LqDrawable *drawable, guint node) {
    return lq_node_is_within(scene->world, drawable->node, node) ||
           lq_node_is_within(scene->world, lq_drawable_find_skeleton(scene, drawable), node);
}

static void visit_copies(const LqDrawable *drawable, const LqPrimitive *primitive,
                         const LqPosedVertices *pose, LqPlacementFunc visit, gpointer data) {
    LqPlacement placement = {drawable, primitive, pose->positions,
                             lq_primitive_deforms(primitive, drawable), pose->placement};
    if (drawable->instances.count == 0)
        visit(&placement, data);
    LQ_EACH (instance, drawable->instances) {
        placement.matrix = lq_mat4_multiply(&pose->placement, instance);
        visit(&placement, data);
    }
}

static void visit_drawable(const LqScene *scene, const LqFrame *frame, const LqDrawable *drawable,
                           LqPlacementFunc visit, gpointer data) {
    if (!lq_frame_get_nodes(frame)[drawable->node].visible)
        return;
    g_auto(LqPosedVertices) pose = {0};
    LQ_EACH (primitive, scene->meshes.items[drawable->mesh].primitives) {
        if (primitive->topology != LQ_TOPOLOGY_TRIANGLES || primitive->indices.count == 0)
            continue;
        lq_primitive_pose(primitive, drawable, scene, frame, &pose);
        visit_copies(drawable, primitive, &pose, visit, data);
    }
}

void lq_placements_visit(const LqScene *scene, const LqFrame *frame, guint node,
                         LqPlacementFunc visit, gpointer data) {
    LQ_EACH (drawable, scene->drawables)
        if (node == LQ_NONE || lq_drawable_belongs_to(scene, drawable, node))
            visit_drawable(scene, frame, drawable, visit, data);
}

void lq_placements_visit_chosen(const LqScene *scene, const LqFrame *frame, const gboolean *chosen,
                                LqPlacementFunc visit, gpointer data) {
    for (guint i = 0; i < scene->drawables.count; i++)
        if (!chosen || chosen[i])
            visit_drawable(scene, frame, &scene->drawables.items[i], visit, data);
}
