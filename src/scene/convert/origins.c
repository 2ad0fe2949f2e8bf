/* glTF holds vertices and keys in binary32, which at 5,000 km has steps of half a metre. A node's
 * own translation is text, and keeps binary64. */
#include "conversion.h"

/* Whole numbers amid the box if it lies far out, and otherwise zeros. */
static gboolean choose_origin(LqBox box, LqVec3 *origin) {
    LqVec3 centre = lq_box_get_center(box);
    double distance = lq_vec3_length(centre), radii = distance / lq_box_get_radius(box);
    gboolean is_far = (distance >= 100 && radii >= 1000) || (distance >= 1e4 && radii >= 2);
    *origin = is_far ? (LqVec3){round(centre.x), round(centre.y), round(centre.z)} : (LqVec3){0};
    return is_far;
}

/* A skin takes the origin into its bind matrices. Morph weights must stay on their node, so a mesh
 * that has only those is not moved. */
static void move_mesh(LqModelMesh *mesh) {
    LqBox box = lq_model_mesh_get_bounds(mesh);
    if ((mesh->targets->len > 0 && mesh->joints->len == 0) || !choose_origin(box, &mesh->origin))
        return;
    LqMat4 shift =
        lq_mat4_from_transform(&(LqTransform){mesh->origin, LQ_QUAT_IDENTITY, {1, 1, 1}});
    LQ_EACH_IN_ARRAY (LqModelJoint, joint, mesh->joints)
        joint->inverse_bind = lq_mat4_multiply(&joint->inverse_bind, &shift);
}

static LqModelNode *add_offset_node(LqModelData *model, guint parent, const char *name,
                                    LqVec3 offset) {
    guint index = lq_model_add_node(model, parent, name);
    LqModelNode *node = model->nodes->pdata[index];
    node->local.translation = offset;
    return node;
}

static void place_mesh(LqModelData *model, guint index) {
    LqModelNode *node = model->nodes->pdata[index];
    const LqModelMesh *mesh = node->mesh == LQ_NONE ? NULL : model->meshes->pdata[node->mesh];
    if (!mesh || mesh->joints->len > 0 || lq_vec3_length(mesh->origin) == 0)
        return;
    g_autofree char *name = g_strconcat(node->name, " mesh", NULL);
    add_offset_node(model, index, name, mesh->origin)->mesh = node->mesh;
    node->mesh = LQ_NONE;
}

static void move_keys(LqModelData *model, GPtrArray *channels, LqModelNode *node) {
    LqBox box = LQ_BOX_EMPTY;
    LqVec3 origin;
    LQ_EACH_POINTER (LqModelChannel, channel, channels)
        LQ_EACH_IN_ARRAY (LqModelKey, key, channel->keys)
            box = lq_box_include(box, (LqVec3){key->value[0], key->value[1], key->value[2]});
    if (!choose_origin(box, &origin) || lq_vec3_length(origin) < 1e4)
        return;
    g_autofree char *name = g_strconcat(node->name, " origin", NULL);
    add_offset_node(model, node->parent, name, origin);
    node->parent = model->nodes->len - 1;
    node->local.translation = lq_vec3_sub(node->local.translation, origin);
    LQ_EACH_POINTER (LqModelChannel, channel, channels)
        LQ_EACH_IN_ARRAY (LqModelKey, key, channel->keys) {
            key->value[0] -= origin.x;
            key->value[1] -= origin.y;
            key->value[2] -= origin.z;
        }
}

void lq_model_separate_origins(LqModelData *model) {
    guint count = model->nodes->len;
    g_autoptr(GPtrArray) moves = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(moves, g_ptr_array_new());
    LQ_EACH_IN_ARRAY (LqModelAnimation, animation, model->animations)
        LQ_EACH_IN_ARRAY (LqModelChannel, channel, animation->channels)
            if (channel->property == LQ_MODEL_TRANSLATION)
                g_ptr_array_add(moves->pdata[channel->node], channel);
    LQ_EACH_POINTER (LqModelMesh, mesh, model->meshes)
        move_mesh(mesh);
    for (guint i = 0; i < count; i++) {
        place_mesh(model, i);
        move_keys(model, moves->pdata[i], model->nodes->pdata[i]);
    }
}
