#include "node-hierarchy.h"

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

gboolean lq_drawable_moves(const LqScene *scene, const LqDrawable *drawable,
                           const gboolean *moving_nodes) {
    gboolean moves = moving_nodes[drawable->node];
    if (drawable->skin != LQ_NONE)
        LQ_EACH (joint, scene->skins.items[drawable->skin].joints)
            moves |= moving_nodes[*joint];
    return moves;
}
