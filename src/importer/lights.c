#include "importer.h"

double lq_light_get_unit(LqLightType type, gboolean is_from_blender) {
    if (!is_from_blender)
        return G_PI;
    return type == LQ_LIGHT_DIRECTIONAL ? 1 : 1 / (4 * G_PI * G_PI);
}

static LqBox get_bounds(const LqModelMesh *mesh) {
    LqBox box = LQ_BOX_EMPTY;
    LQ_EACH_POINTER (const LqModelSurface, surface, mesh->surfaces)
        LQ_EACH_IN_ARRAY (const LqModelVertex, vertex, surface->vertices)
            box = lq_box_include(box, vertex->position);
    return box;
}

/* Each node follows its parent. Returns the bounds of all meshes. */
static LqBox pose_nodes(const LqModelData *model, LqMat4 *worlds) {
    g_autofree LqBox *boxes = g_new(LqBox, model->meshes->len);
    LQ_EACH_POINTER (const LqModelMesh, mesh, model->meshes)
        boxes[mesh_at] = get_bounds(mesh);
    LqBox all = LQ_BOX_EMPTY;
    LQ_EACH_POINTER (const LqModelNode, node, model->nodes) {
        LqMat4 local = node->matrix ? *node->matrix : lq_mat4_from_transform(&node->local);
        worlds[node_at] =
            node->parent == LQ_NONE ? local : lq_mat4_multiply(&worlds[node->parent], &local);
        if (node->mesh != LQ_NONE)
            all = lq_box_union(all, lq_box_transform(boxes[node->mesh], &worlds[node_at]));
    }
    return all;
}

static void scale_intensity(LqModelData *model, guint node, double factor) {
    ((LqModelNode *)model->nodes->pdata[node])->light->intensity *= factor;
    LQ_EACH_IN_ARRAY (LqModelAnimation, animation, model->animations)
        LQ_EACH_IN_ARRAY (LqModelChannel, channel, animation->channels)
            if (channel->node == node && channel->property == LQ_MODEL_LIGHT_INTENSITY)
                LQ_EACH_IN_ARRAY (LqModelKey, key, channel->keys) {
                    key->value[0] *= factor;
                    key->in[0] *= factor;
                    key->out[0] *= factor;
                }
}

void lq_lamps_reach_model(LqModelData *model, const GArray *decays) {
    g_autofree LqMat4 *worlds = decays->len ? g_new0(LqMat4, model->nodes->len) : NULL;
    LqBox bounds = worlds ? pose_nodes(model, worlds) : LQ_BOX_EMPTY;
    if (!worlds || lq_box_is_empty(bounds))
        return;
    LQ_EACH_IN_ARRAY (const LqLampDecay, lamp, decays) {
        double distance =
            lq_vec3_distance(lq_mat4_get_column(&worlds[lamp->node], 3), lq_box_get_center(bounds));
        scale_intensity(model, lamp->node,
                        pow(fmax(distance, lq_box_get_radius(bounds) / 2), 2 - lamp->decay) *
                            pow(lamp->distance, lamp->decay));
    }
}
