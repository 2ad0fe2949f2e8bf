#include "importer.h"

double lq_light_get_unit(LqLightType type, gboolean is_from_blender) {
    if (!is_from_blender)
        return G_PI;
    return type == LQ_LIGHT_DIRECTIONAL ? 1 : 1 / (4 * G_PI);
}

static LqBox get_all_bounds(const LqModelData *model, const LqMat4 *worlds) {
    g_autofree LqBox *boxes = g_new(LqBox, model->meshes->len);
    LQ_EACH_POINTER (const LqModelMesh, mesh, model->meshes)
        boxes[mesh_at] = lq_model_mesh_get_bounds(mesh);
    LqBox all = LQ_BOX_EMPTY;
    LQ_EACH_POINTER (const LqModelNode, node, model->nodes)
        if (node->mesh != LQ_NONE)
            all = lq_box_union(all, lq_box_transform(boxes[node->mesh], &worlds[node_at]));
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
    g_autofree LqMat4 *worlds = decays->len ? lq_model_pose(model) : NULL;
    LqBox bounds = worlds ? get_all_bounds(model, worlds) : LQ_BOX_EMPTY;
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
