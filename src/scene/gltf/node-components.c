/* What a node can hold: a camera, a light, or a mesh with its morph weights and instances. */
#include "gltf.h"
#include "mesh/float-arrays.h"

/* Stands in for the infinite far plane that glTF allows. Reversed depth loses nothing by it. */
#define INFINITE_FAR 1e9

static gboolean require_number(const LqJson *object, const char *name, double *out) {
    LqJson member = lq_json_get_member(object, name);
    return lq_json_read_number(&member, out);
}

/* The image's shape decides the horizontal extent, so "aspectRatio" and "xmag" are not read. */
static gboolean read_lens(const LqJson *camera, LqLens *lens) {
    static const char *const types[] = {"perspective", "orthographic", NULL};
    LqJson member = lq_json_get_member(camera, "type");
    guint type = 0;
    if (!lq_json_read_choice(&member, types, &type))
        return FALSE;
    LqJson json = lq_json_get_member(camera, types[type]);
    gboolean is_perspective = type == LQ_PROJECTION_PERSPECTIVE;
    double extent = 0;
    if (!lq_json_expect_object(&json) || !require_number(&json, "znear", &lens->near) ||
        !require_number(&json, is_perspective ? "yfov" : "ymag", &extent))
        return FALSE;
    lens->projection = type;
    lens->far = fmin(lq_gltf_get_number(&json, "zfar", INFINITE_FAR), LQ_MAX_MAGNITUDE);
    LqJson extras = lq_json_get_member(camera, "extras");
    lens->shift_x = lq_gltf_get_number(&extras, "luseqShiftX", 0);
    lens->shift_y = lq_gltf_get_number(&extras, "luseqShiftY", 0);
    if (is_perspective)
        lens->fov_y = extent;
    else
        lens->ortho_height = 2 * fabs(extent);
    /* glTF lets an orthographic view start at 0, which a lens cannot. */
    if (!is_perspective && lens->near == 0)
        lens->near = lens->far * 1e-9;
    if (0 < lens->fov_y && lens->fov_y < G_PI && lens->ortho_height > 0 && 0 < lens->near &&
        lens->near < lens->far)
        return TRUE;
    lq_gltf_warn(
        &json, LQ_PROBLEM_BAD_VALUE,
        _("the camera is left out: it needs 0 < znear < zfar, and a yfov below pi or a ymag"));
    return FALSE;
}

void lq_gltf_attach_camera(LqGltf *gltf, const LqJson *json, LqNode *node, LqSceneData *contents) {
    LqJson reference = lq_json_get_member(json, "camera");
    if (!reference.node)
        return;
    LqJson camera = lq_gltf_resolve(&reference, &gltf->lists[LQ_GLTF_CAMERAS]);
    LqLens lens = lq_default_lens;
    if (camera.node && read_lens(&camera, &lens))
        node->lens = lq_scene_data_copy(contents, &lens, sizeof lens);
}

void lq_gltf_attach_light(LqGltf *gltf, const LqJson *json, LqNode *node, LqSceneData *contents) {
    static const char *const types[] = {"directional", "point", "spot", NULL};
    LqJson holder, extension = lq_gltf_get_extension(json, "KHR_lights_punctual", &holder);
    if (!extension.node)
        return;
    LqJson reference = lq_json_get_member(&extension, "light");
    LqJson entry = lq_gltf_resolve(&reference, &gltf->lists[LQ_GLTF_LIGHTS]);
    LqJson member = lq_json_get_member(&entry, "type"), spot = lq_gltf_get_object(&entry, "spot");
    guint type = 0;
    if (!entry.node || !lq_json_read_choice(&member, types, &type))
        return;

    LqLight light = lq_default_light;
    light.type = type;
    light.color = lq_gltf_get_color(&entry, "color", 1, LQ_MAX_MAGNITUDE);
    light.intensity = lq_gltf_get_factor(&entry, "intensity", 1, LQ_MAX_MAGNITUDE);
    light.range = lq_gltf_get_factor(&entry, "range", 0, LQ_MAX_MAGNITUDE);
    light.outer_cone = fmax(lq_gltf_get_factor(&spot, "outerConeAngle", G_PI / 4, G_PI_2), 1e-4);
    /* Exporters write equal cones for a hard edge. */
    light.inner_cone =
        fmin(lq_gltf_get_factor(&spot, "innerConeAngle", 0, G_PI_2), light.outer_cone * (1 - 1e-6));
    node->light = lq_scene_data_copy(contents, &light, sizeof light);
}

static const char *get_target_name(const LqJson *mesh, guint index) {
    LqJson extras = lq_json_get_member(mesh, "extras");
    LqJson names = lq_json_get_member(&extras, "targetNames");
    JsonNode *name = index < lq_json_count(&names) ? lq_json_get_element(&names, index).node : NULL;
    return name && JSON_NODE_HOLDS_VALUE(name) ? json_node_get_string(name) : NULL;
}

static void add_weights(const LqJson *json, const LqJson *mesh, guint count, LqNode *node,
                        LqSceneData *contents) {
    LqJson weights = lq_gltf_get_array(json, "weights");
    if (!weights.node)
        weights = lq_gltf_get_array(mesh, "weights");
    LqProperty *properties = lq_scene_data_keep(contents, g_new(LqProperty, count));
    for (guint i = 0; i < count; i++) {
        double weight = 0;
        if (i < lq_json_count(&weights)) {
            LqJson element = lq_json_get_element(&weights, i);
            lq_json_read_number(&element, &weight);
        }
        properties[i] = (LqProperty){
            .path = lq_scene_data_keep(contents, g_strdup_printf("morph.%u", i)),
            .type = LQ_TYPE_FLOAT,
            .value = lq_value_from_number(weight),
            .writable = TRUE,
            .animatable = TRUE,
            .notes.name = lq_scene_data_keep(contents, g_strdup(get_target_name(mesh, i))),
        };
    }
    node->properties = (LqProperties){properties, count};
    node->morph_count = count;
}

static LqTransform get_instance(const LqGltfArray *const parts[3], gsize index) {
    LqTransform transform = LQ_TRANSFORM_IDENTITY;
    if (parts[0])
        transform.translation = lq_floats_get(parts[0]->values, index, 3);
    if (parts[1]) {
        const float *q = parts[1]->values + index * 4;
        if (q[0] != 0 || q[1] != 0 || q[2] != 0 || q[3] != 0)
            transform.rotation = lq_quat_normalize((LqQuat){q[0], q[1], q[2], q[3]});
    }
    if (parts[2])
        transform.scale = lq_floats_get(parts[2]->values, index, 3);
    return transform;
}

static void add_instances(LqGltf *gltf, const LqJson *extension, LqDrawable *drawable,
                          LqSceneData *contents) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    LqJson attributes = lq_gltf_get_object(extension, "attributes");
    const LqGltfArray *parts[3] = {NULL};
    guint count = 0;
    for (guint i = 0; i < 3; i++) {
        LqJson reference = lq_json_get_member(&attributes, names[i]);
        if (!reference.node)
            continue;
        parts[i] = lq_gltf_get_finite(gltf, &reference, i == 1 ? 4 : 3);
        if (!parts[i])
            return;
        if (parts[i]->count == 0 || (count > 0 && parts[i]->count != count)) {
            lq_json_report(&reference, LQ_PROBLEM_SYNTAX,
                           _("each attribute needs one element for every instance"));
            return;
        }
        count = parts[i]->count;
    }
    if (!lq_gltf_reserve(gltf, extension, (guint64)count * sizeof(LqMat4)))
        return;
    LqMat4 *instances = lq_scene_data_keep(contents, g_new(LqMat4, count));
    for (guint i = 0; i < count; i++) {
        LqTransform transform = get_instance(parts, i);
        instances[i] = lq_mat4_from_transform(&transform);
    }
    drawable->instances.items = instances;
    drawable->instances.count = count;
}

const LqGltfMesh *lq_gltf_attach_mesh(LqGltf *gltf, const LqJson *json, LqNode *node,
                                      LqSceneData *contents) {
    LqJson reference = lq_json_get_member(json, "mesh");
    const LqGltfMesh *made = reference.node ? lq_gltf_add_mesh(gltf, &reference, contents) : NULL;
    if (!made || !lq_gltf_reserve(gltf, json, made->morph_count * sizeof(LqProperty)))
        return NULL;
    const LqMesh *mesh = &g_array_index(contents->meshes, LqMesh, made->index);
    if (mesh->primitives.count == 0)
        return NULL;
    const LqMaterial *first =
        &g_array_index(contents->materials, LqMaterial, mesh->primitives.items[0].material);
    node->factors = lq_scene_data_copy(contents, &first->factors, sizeof(LqMaterialFactors));
    LqJson entry = lq_gltf_resolve(&reference, &gltf->lists[LQ_GLTF_MESHES]);
    add_weights(json, &entry, made->morph_count, node, contents);

    LqDrawable drawable = {contents->nodes->len,
                           lq_gltf_drive_materials(gltf, &entry, made->index, node, contents),
                           LQ_NONE};
    LqJson holder, instancing = lq_gltf_get_extension(json, "EXT_mesh_gpu_instancing", &holder);
    if (instancing.node && lq_json_get_member(json, "skin").node)
        lq_gltf_warn(&instancing, LQ_PROBLEM_UNSUPPORTED,
                     _("a skinned mesh is drawn once, not instanced"));
    else
        add_instances(gltf, &instancing, &drawable, contents);
    lq_scene_data_add(contents->drawables, &drawable);
    return made;
}
