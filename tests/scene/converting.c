#include "converting.h"

const Triangle triangles[TRIANGLE_COUNT] = {
    {"a.obj", "v 0 0 0 1 0.50196 0\nv 2 0 0 1 0.50196 0\nv 0 3 0 1 0.50196 0\nf 1 2 3\n", TRUE},
    {"marked.obj", "\xef\xbb\xbfv 0 0 0\r\nv 2 0 0\r\nv 0 3 0\r\nv 9 9 9\r\nf 1 2 3\r\n"},
    {"b.ply",
     "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
     "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
     "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
     "0 0 0 255 128 0\n2 0 0 255 128 0\n0 3 0 255 128 0\n3 0 1 2\n",
     TRUE},
    {"c.stl", "solid t\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0\n"
              "endloop\nendfacet\nendsolid t\n"},
    {"d.dae",
     "<?xml version='1.0'?><COLLADA version='1.4.1'><library_geometries><geometry id='g'><mesh>"
     "<source id='s'><float_array id='a' count='9'>0 0 0 2 0 0 0 3 0</float_array>"
     "<technique_common><accessor source='#a' count='3' stride='3'><param name='X' type='float'/>"
     "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>"
     "</source><vertices id='v'><input semantic='POSITION' source='#s'/></vertices>"
     "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p>"
     "</triangles></mesh></geometry></library_geometries><library_visual_scenes>"
     "<visual_scene id='w'><node id='n'><instance_geometry url='#g'/></node></visual_scene>"
     "</library_visual_scenes><scene><instance_visual_scene url='#w'/></scene></COLLADA>"},
    {"e.fbx",
     "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
     "Geometry: 1, \"Geometry::t\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,2,0,0,0,3,0\n}\n"
     "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, \"Model::t\", \"Mesh\" {\n}\n}\n"
     "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n"},
};

const LqScene *try_file(Model *model, const char *name, GError **error) {
    g_autofree char *path = g_build_filename(model->folder.path, name, NULL);
    g_autoptr(LqProblems) warnings = lq_problems_new();
    g_free(model->path);
    model->path =
        lq_model_convert(path, (LqTextureOptions){0}, model->folder.path, NULL, warnings, error);
    if (!model->path)
        return NULL;
    const LqScene *scene = model_try(model);
    lq_assert_no_problems(model->problems);
    g_assert_cmpuint(lq_problems_count_errors(warnings), ==, 0);
    for (guint i = 0; i < lq_problems_count(warnings); i++)
        lq_problems_add_copy(model->problems, lq_problems_get(warnings, i));
    return scene;
}

const LqScene *convert_bytes(Model *model, const char *name, const void *data, gsize size) {
    g_autoptr(GError) error = NULL;
    model_add_file(model, name, data, size);
    const LqScene *scene = try_file(model, name, &error);
    g_assert_no_error(error);
    return scene;
}

const LqScene *convert_text(Model *model, const char *name, const char *text) {
    const LqScene *scene = convert_bytes(model, name, text, strlen(text));
    lq_assert_no_problems(model->problems);
    return scene;
}

void assert_refused(Model *model, const char *name, const void *data, gsize size,
                    const char *words) {
    g_autoptr(GError) error = NULL;
    model_add_file(model, name, data, size);
    if (try_file(model, name, &error) || !strstr(error->message, name) ||
        !strstr(error->message, words))
        g_error("%s of %zu bytes gave \"%s\", not \"%s\"", name, size, error ? error->message : "",
                words);
    if (!lq_error_is_of_texture(error))
        g_assert_error(error, LQ_ERROR, LQ_ERROR_INVALID);
}

char *replace(const char *text, const char *old, const char *with) {
    GString *result = g_string_new(text);
    g_assert_cmpuint(g_string_replace(result, old, with, 0), >, 0);
    return g_string_free(result, FALSE);
}

guint32 get_texel(const LqScene *scene, guint image, gsize index) {
    g_autoptr(LqImage) decoded = lq_texture_image_decode(&scene->images.items[image], NULL);
    guint32 texel;
    memcpy(&texel, (const guint8 *)decoded->pixels + 4 * index, sizeof texel);
    return GUINT32_FROM_BE(texel);
}

const LqScene *convert_changed(Model *model, const char *name, ...) {
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "tests/scene/models", name, NULL);
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    va_list changes;
    va_start(changes, name);
    for (const char *old; (old = va_arg(changes, const char *));) {
        g_autofree char *before = text, *from = lq_test_json("%s", old);
        g_autofree char *to = lq_test_json("%s", va_arg(changes, const char *));
        text = replace(before, from, to);
    }
    va_end(changes);
    convert_text(model, name, text);
    g_auto(LqProject) moving = {0};
    g_autoptr(LqProblems) problems = lq_problems_new();
    if (lq_project_start_with(&moving, model->source, model->path,
                              &(LqNewProjectOptions){.import = {"0"}}, NULL, problems)) {
        lq_assert_no_problems(problems);
        LqProject still = model->project;
        lq_frame_free(model->frame);
        model->frame = lq_frame_new(moving.plan);
        model->project = moving;
        moving = still;
    }
    return model->project.scene;
}

guint find_node(const Model *model, const char *name) {
    LQ_EACH (node, model->project.scene->world->nodes)
        if (g_strcmp0(node->name, name) == 0)
            return (guint)(node - model->project.scene->world->nodes.items);
    return LQ_NONE;
}

const LqNodeState *pose(Model *model, const char *name, guint64 frame) {
    LqClock clock = lq_sequence_get_clock(model->project.sequence);
    g_assert_true(lq_frame_sample_number(model->frame, &clock, frame));
    g_assert_cmpuint(find_node(model, name), !=, LQ_NONE);
    return &lq_frame_get_nodes(model->frame)[find_node(model, name)];
}

LqVec3 locate(Model *model, const char *name, guint64 frame, LqVec3 point) {
    return lq_mat4_transform_point(&pose(model, name, frame)->world, point);
}

const LqMaterial *get_material(const LqScene *scene) {
    return &scene->materials.items[get_primitive(scene, 0)->material];
}

double measure_area(const LqScene *scene) {
    const LqPrimitive *primitive = get_primitive(scene, 0);
    double area = 0;
    for (guint i = 0; i < primitive->indices.count; i += 3) {
        LqVec3 corners[3];
        for (guint k = 0; k < 3; k++)
            corners[k] = get_vec3(primitive->positions, primitive->indices.items[i + k], 3);
        double own =
            lq_vec3_cross(lq_vec3_sub(corners[1], corners[0]), lq_vec3_sub(corners[2], corners[0]))
                .z /
            2;
        g_assert_cmpfloat(own, >=, 0);
        area += own;
    }
    return area;
}

LqMaterial pose_material(Model *model, guint64 frame) {
    LqMaterial material = *get_material(model->project.scene);
    pose(model, "Card", frame);
    g_assert_cmpuint(material.node, !=, LQ_NONE);
    lq_material_pose(&material, get_material(model->project.scene),
                     lq_frame_get_nodes(model->frame)[material.node].properties);
    return material;
}
