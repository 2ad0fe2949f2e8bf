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
    model->path = lq_model_convert(path, model->folder.path, NULL, warnings, error);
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
