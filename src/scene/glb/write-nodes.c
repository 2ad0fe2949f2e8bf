/* A .glb's nodes, with their cameras, lights and skins. */
#include "writer.h"

static const LqModelMesh *get_skinned(const LqModelData *model, const LqModelNode *node) {
    const LqModelMesh *mesh = node->mesh == LQ_NONE ? NULL : model->meshes->pdata[node->mesh];
    return mesh && mesh->joints->len > 0 ? mesh : NULL;
}

/* One more entry, the last, has the roots for children. The caller frees them. */
static LqGlbLinks *link_nodes(const LqModelData *model) {
    guint count = model->nodes->len, cameras = 0, lights = 0, skins = 0;
    LqGlbLinks *links = g_new(LqGlbLinks, count + 1);
    links[count].first_child = LQ_NONE;
    LQ_EACH_POINTER (const LqModelNode, node, model->nodes)
        links[node_at] =
            (LqGlbLinks){node->lens ? cameras++ : LQ_NONE, node->light ? lights++ : LQ_NONE,
                         get_skinned(model, node) ? skins++ : LQ_NONE, LQ_NONE};
    for (guint i = count; i-- > 0;) {
        LqGlbLinks *parent = &links[MIN(((LqModelNode *)model->nodes->pdata[i])->parent, count)];
        links[i].next_sibling = parent->first_child;
        parent->first_child = i;
    }
    return links;
}

static void put_children(LqGlbWriter *writer, const char *name, const LqGlbLinks *links,
                         guint node) {
    LqGlbScope list = lq_glb_begin(writer, name, '[');
    for (guint i = links[node].first_child; i != LQ_NONE; i = links[i].next_sibling)
        lq_json_put_whole(&writer->json, NULL, i);
    lq_glb_end(writer, list, ']');
}

static void put_index(LqJsonWriter *json, const char *name, guint index) {
    if (index != LQ_NONE)
        lq_json_put_whole(json, name, index);
}

static void put_node(LqGlbWriter *writer, const LqGlbLinks *links, guint index) {
    const LqModelNode *node = writer->model->nodes->pdata[index];
    LqJsonWriter *json = &writer->json;
    LqQuat q = node->local.rotation;
    lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
    lq_json_put_text(json, "name", node->name);
    if (node->matrix) {
        lq_json_put_numbers(json, "matrix", node->matrix->m, 16);
    } else {
        lq_glb_put_vec3(writer, "translation", node->local.translation);
        lq_json_put_numbers(json, "rotation", (double[]){q.x, q.y, q.z, q.w}, 4);
        lq_glb_put_vec3(writer, "scale", node->local.scale);
    }
    put_children(writer, "children", links, index);
    put_index(json, "mesh", node->mesh);
    put_index(json, "camera", links[index].camera);
    put_index(json, "skin", links[index].skin);
    if (node->weights->len > 0)
        lq_json_put_numbers(json, "weights", &g_array_index(node->weights, double, 0),
                            node->weights->len);
    LqGlbScope extensions = lq_glb_begin(writer, "extensions", '{');
    if (node->light) {
        lq_glb_begin_extension(writer, "KHR_lights_punctual");
        put_index(json, "light", links[index].light);
        lq_json_end_object(json);
    }
    if (node->is_hidden) {
        lq_glb_begin_extension(writer, "KHR_node_visibility");
        lq_json_put_flag(json, "visible", FALSE);
        lq_json_end_object(json);
    }
    lq_glb_end(writer, extensions, '}');
    lq_json_end_object(json);
}

static void put_camera(LqGlbWriter *writer, const LqModelNode *node) {
    LqJsonWriter *json = &writer->json;
    lq_json_put_text(json, "type", lq_projection_names[node->lens->projection]);
    lq_json_begin_object(json, lq_projection_names[node->lens->projection], LQ_JSON_INLINE);
    if (node->lens->projection == LQ_PROJECTION_PERSPECTIVE) {
        lq_json_put_number(json, "yfov", node->lens->fov_y);
    } else {
        lq_json_put_number(json, "xmag", node->lens->ortho_height / 2);
        lq_json_put_number(json, "ymag", node->lens->ortho_height / 2);
    }
    lq_json_put_number(json, "znear", node->lens->near);
    lq_json_put_number(json, "zfar", node->lens->far);
    lq_json_end_object(json);
    /* glTF has no lens shift of its own. */
    lq_json_begin_object(json, "extras", LQ_JSON_INLINE);
    lq_json_put_number(json, "luseqShiftX", node->lens->shift_x);
    lq_json_put_number(json, "luseqShiftY", node->lens->shift_y);
    lq_json_end_object(json);
}

static void put_light(LqGlbWriter *writer, const LqModelNode *node) {
    static const char *const types[] = {"directional", "point", "spot"};
    LqJsonWriter *json = &writer->json;
    lq_json_put_text(json, "type", types[node->light->type]);
    lq_glb_put_vec3(writer, "color", node->light->color);
    lq_json_put_number(json, "intensity", node->light->intensity);
    if (node->light->type != LQ_LIGHT_SPOT)
        return;
    lq_json_begin_object(json, "spot", LQ_JSON_INLINE);
    lq_json_put_number(json, "innerConeAngle", node->light->inner_cone);
    lq_json_put_number(json, "outerConeAngle", node->light->outer_cone);
    lq_json_end_object(json);
}

static void put_skin(LqGlbWriter *writer, const LqModelNode *node) {
    const GArray *joints = get_skinned(writer->model, node)->joints;
    g_autofree float *matrices = g_new(float, (gsize)16 * joints->len);
    lq_json_begin_array(&writer->json, "joints", LQ_JSON_INLINE);
    LQ_EACH_IN_ARRAY (LqModelJoint, joint, joints) {
        lq_json_put_whole(&writer->json, NULL, joint->node);
        for (gsize i = 0; i < 16; i++)
            matrices[(gsize)16 * joint_at + i] = (float)joint->inverse_bind.m[i];
    }
    lq_json_end_array(&writer->json);
    lq_json_put_whole(&writer->json, "inverseBindMatrices",
                      lq_glb_add_accessor(writer, LQ_GLB_FLOATS, 16, matrices, joints->len, FALSE));
}

/* An entry for each node whose link at `offset` is set. */
static void put_components(LqGlbWriter *writer, const char *name, const LqGlbLinks *links,
                           glong offset, void (*put)(LqGlbWriter *, const LqModelNode *)) {
    LqGlbScope list = lq_glb_begin(writer, name, '[');
    LQ_EACH_POINTER (const LqModelNode, node, writer->model->nodes)
        if (G_STRUCT_MEMBER(guint, &links[node_at], offset) != LQ_NONE) {
            lq_json_begin_object(&writer->json, NULL, LQ_JSON_INLINE);
            put(writer, node);
            lq_json_end_object(&writer->json);
        }
    lq_glb_end(writer, list, ']');
}

void lq_glb_put_nodes(LqGlbWriter *writer) {
    const LqModelData *model = writer->model;
    g_autofree LqGlbLinks *links = link_nodes(model);
    lq_json_put_whole(&writer->json, "scene", 0);
    lq_json_begin_array(&writer->json, "scenes", LQ_JSON_INLINE);
    lq_json_begin_object(&writer->json, NULL, LQ_JSON_INLINE);
    put_children(writer, "nodes", links, model->nodes->len);
    lq_json_end_object(&writer->json);
    lq_json_end_array(&writer->json);
    LqGlbScope list = lq_glb_begin(writer, "nodes", '[');
    for (guint i = 0; i < model->nodes->len; i++)
        put_node(writer, links, i);
    lq_glb_end(writer, list, ']');
    put_components(writer, "cameras", links, G_STRUCT_OFFSET(LqGlbLinks, camera), put_camera);
    put_components(writer, "skins", links, G_STRUCT_OFFSET(LqGlbLinks, skin), put_skin);
    LqGlbScope extensions = lq_glb_begin(writer, "extensions", '{');
    LqGlbScope punctual = lq_glb_begin(writer, "KHR_lights_punctual", '{');
    put_components(writer, "lights", links, G_STRUCT_OFFSET(LqGlbLinks, light), put_light);
    lq_glb_end(writer, punctual, '}');
    lq_glb_end(writer, extensions, '}');
    lq_glb_put_animations(writer, links);
}
