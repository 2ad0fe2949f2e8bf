/* Gives assimp's .glb the cameras that it leaves out. Their nodes are there, with their moves. */
#include "conversion.h"

static JsonObject *find_node(const LqGltf *gltf, const char *name) {
    const LqJson *nodes = &gltf->lists[LQ_GLTF_NODES];
    for (guint i = 0; i < lq_json_count(nodes); i++) {
        LqJson node = lq_json_get_element(nodes, i);
        if (g_strcmp0(lq_gltf_get_name(&node), name) == 0)
            return json_node_get_object(node.node);
    }
    return NULL;
}

static gboolean is_whole(const LqModelCamera *camera) {
    return camera->aspect > 0 && isfinite(camera->aspect) && camera->fov_x > 0 &&
           camera->fov_x < G_PI && camera->near > 0 && camera->far > camera->near &&
           isfinite(camera->far);
}

/* Returns its number. */
static guint add_lens(const LqGltf *gltf, const LqModelCamera *camera) {
    /* glTF does not scale a camera's planes with its node. */
    LqJson root = lq_json_get_element(&gltf->lists[LQ_GLTF_NODES], 0);
    LqMat4 placement = lq_retouch_read_transform(&root);
    double metres = lq_vec3_length(lq_mat4_get_column(&placement, 0));
    guint number = 0;
    JsonObject *entry = lq_retouch_add_entry(gltf, "cameras", &number);
    json_object_set_string_member(entry, "type", "perspective");
    JsonObject *lens = lq_retouch_enter(entry, "perspective");
    json_object_set_double_member(lens, "yfov", 2 * atan(tan(camera->fov_x / 2) / camera->aspect));
    json_object_set_double_member(lens, "aspectRatio", camera->aspect);
    json_object_set_double_member(lens, "znear", camera->near * metres);
    json_object_set_double_member(lens, "zfar", camera->far * metres);
    return number;
}

/* An FBX's camera looks along +X, and glTF's along -Z, so it needs a node of its own. */
static JsonObject *add_turned_child(const LqGltf *gltf, JsonObject *mount, const char *name,
                                    LqQuat turn) {
    guint number = 0;
    JsonObject *child = lq_retouch_add_entry(gltf, "nodes", &number);
    json_object_set_string_member(child, "name", name);
    lq_retouch_set_numbers(child, "rotation", (double[]){turn.x, turn.y, turn.z, turn.w}, 4);
    g_autofree char *mount_name = g_strconcat(name, " mount", NULL);
    json_object_set_string_member(mount, "name", mount_name);
    json_array_add_int_element(lq_retouch_enter_list(mount, "children"), number);
    return child;
}

static void add_camera(LqConversion *conversion, const LqGltf *gltf, const LqModelCamera *camera) {
    JsonObject *node = find_node(gltf, camera->node);
    if (!node || !is_whole(camera)) {
        lq_conversion_warn(conversion, LQ_PROBLEM_UNSUPPORTED,
                           _("the camera \"%s\" is left out: assimp cannot read its lens"),
                           camera->node);
        return;
    }
    if (camera->ahead.z != -1 || camera->up.y != 1)
        node = add_turned_child(gltf, node, camera->node, lq_quat_look(camera->ahead, camera->up));
    json_object_set_int_member(node, "camera", add_lens(gltf, camera));
    lq_conversion_warn(conversion, LQ_PROBLEM_CONVERTED,
                       _("cameras keep their moves, but each gets a fixed perspective lens"));
}

void lq_cameras_apply(LqConversion *conversion, const LqGltf *gltf) {
    for (guint i = 0; i < conversion->cameras->len; i++)
        add_camera(conversion, gltf, &g_array_index(conversion->cameras, LqModelCamera, i));
}
