/* Models of other formats: what all of them share. */
#include "converting.h"

#include <png.h>

static void test_conversion(void) {
    g_auto(Model) model = model_new();
    model_add_png(&model, "skin.png");
    g_free(lq_test_folder_write(&model.folder, "q.mtl",
                                "newmtl m\nKs 1 1 1\nNs 250\nmap_Kd skin.png\n"));
    g_autofree char *taken = lq_test_folder_write(&model.folder, "out/-q $1.glb", "mine");
    g_autofree char *folder = g_path_get_dirname(taken);
    g_autofree char *obj =
        lq_test_folder_write(&model.folder, "-q $1.OBJ",
                             "mtllib q.mtl\nv 0 0 0\nv 2 0 0\nv 2 3 0\nv 0 3 0\nvt 0 0\n"
                             "usemtl m\nf 1/1 2/1 3/1 4/1\n");
    g_autoptr(GError) error = NULL;
    model.path = lq_model_convert(obj, (LqTextureOptions){0}, folder, NULL, model.problems, &error);
    g_assert_no_error(error);
    g_assert_true(g_str_has_suffix(model.path, "out/-q $1-2.glb"));
    const LqScene *scene = model_try(&model);
    lq_assert_no_problems(model.problems);
    g_assert_cmpuint(get_primitive(scene, 0)->indices.count, ==, 6);
    lq_assert_vec3(lq_scene_get_bounds(scene, model.frame, LQ_NONE).max, (LqVec3){2, 3, 0}, 0);
    g_assert_cmphex(get_texel(scene, 0, 1), ==, 0x0000ff80);
    const LqMaterial *material = scene->materials.items;
    g_assert_true(!material->specular_glossiness && material->factors.metallic == 0);
    g_assert_true(material->factors.roughness > 0 && material->factors.roughness < 1);
    g_autofree char *again =
        lq_model_convert(obj, (LqTextureOptions){0}, folder, NULL, model.problems, &error);
    g_assert_cmpstr(again, ==, model.path);

    g_autofree char *broken = lq_test_folder_write(&model.folder, "broken.fbx", "nonsense");
    g_assert_null(
        lq_model_convert(broken, (LqTextureOptions){0}, folder, NULL, model.problems, &error));
    g_assert_error(error, LQ_ERROR, LQ_ERROR_INVALID);
    g_assert_nonnull(strstr(error->message, "broken.fbx"));
}

static void test_five_formats(void) {
    g_auto(Model) model = model_new();
    for (gsize i = 0; i < G_N_ELEMENTS(triangles); i++) {
        const LqScene *scene = convert_text(&model, triangles[i].name, triangles[i].text);
        const LqPrimitive *primitive = get_primitive(scene, 0);
        g_assert_cmpuint(primitive->indices.count, ==, 3);
        g_assert_true(scene->materials.items[primitive->material].double_sided);
        lq_assert_vec3(lq_scene_get_bounds(scene, model.frame, LQ_NONE).max, (LqVec3){2, 3, 0}, 0);
        if (triangles[i].is_orange)
            lq_assert_vec3(get_vec3(primitive->colors, 2, 4), (LqVec3){1, 0.21586, 0}, 1e-4);
    }
}

static void test_conversion_from_windows(void) {
    g_auto(Model) model = model_new();
    const guint8 texels[3 * 2 * 4] = {0};
    g_autofree char *png = lq_test_folder_write(&model.folder, "maps/wood.png", "");
    g_assert_true(png_image_write_to_file(
        &(png_image){
            .version = PNG_IMAGE_VERSION, .width = 3, .height = 2, .format = PNG_FORMAT_RGBA},
        png, 0, texels, 0, NULL));
    g_free(lq_test_folder_write(&model.folder, "a.mtl", "newmtl m\r\nmap_Kd Maps\\WOOD.png\r\n"));
    const LqScene *scene = convert_text(&model, "a.obj",
                                        "\xef\xbb\xbfmtllib A.MTL\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 "
                                        "0\r\nvt 0 0\r\nusemtl m\r\nf 1/1 2/1 3/1\r\n");
    g_assert_cmpuint(scene->images.count, ==, 1);
    g_assert_cmpuint(scene->images.items[0].width, ==, 3);
}

/* As Blender writes it, with an animation named as its object. */
static void test_animated_collada(void) {
    g_auto(Model) model = model_new();
    g_autoptr(GString) text = g_string_new(triangles[DAE].text);
    g_assert_cmpuint(
        g_string_replace(text, "<node id='n'>",
                         "<node id='n' name='Cube'><translate sid='t'>0 0 0</translate>", 1),
        ==, 1);
    g_string_replace(
        text, "<scene>",
        "<library_animations><animation id='m' name=\"Cube\">"
        "<source id='i'><float_array id='ia' count='2'>0 1</float_array><technique_common>"
        "<accessor source='#ia' count='2'><param name='TIME' type='float'/></accessor>"
        "</technique_common></source><sampler id='p'><input semantic='INPUT' source='#i'/>"
        "<input semantic='OUTPUT' source='#i'/></sampler><channel source='#p' target='n/t.X'/>"
        "</animation></library_animations><scene>",
        1);
    const LqScene *scene = convert_text(&model, "moving.dae", text->str);
    g_autoptr(LqSequence) moving =
        lq_animation_import(model.project.sequence, scene, model.source, model.path,
                            &(LqImportOptions){.animation = "Cube"}, NULL, model.problems);
    lq_assert_no_problems(model.problems);
    g_assert_cmpuint(moving->tracks.count, >, 0);
}

static void test_conversion_lacks_texture(void) {
    g_auto(LqTestFolder) folder = lq_test_folder_new();
    g_free(lq_test_folder_write(&folder, "a.mtl", "newmtl m\nmap_Kd lost.png\n"));
    g_autofree char *obj = lq_test_folder_write(
        &folder, "a.obj",
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    g_autoptr(LqProblems) warnings = lq_problems_new();
    g_autofree char *glb = g_build_filename(folder.path, "a.glb", NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(
        lq_model_convert(obj, (LqTextureOptions){0}, folder.path, NULL, warnings, &error));
    g_assert_error(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
    g_assert_nonnull(strstr(error->message, "a.obj needs the texture \"lost.png\""));
    g_assert_false(g_file_test(glb, G_FILE_TEST_EXISTS));
}

static void append_ordered(GString *out, const void *value, gsize size, gboolean is_big_endian) {
    for (gsize i = 0; i < size; i++)
        g_string_append_c(
            out, ((const char *)
                      value)[is_big_endian == (G_BYTE_ORDER == G_BIG_ENDIAN) ? i : size - 1 - i]);
}

static GString *make_binary_ply(const double points[9], gint32 last_index, gboolean is_big_endian) {
    GString *file = g_string_new(NULL);
    g_string_printf(file,
                    "ply\nformat binary_%s_endian 1.0\nelement vertex 3\nproperty double x\n"
                    "property double y\nproperty double z\nelement face 1\n"
                    "property list uchar int vertex_indices\nend_header\n",
                    is_big_endian ? "big" : "little");
    for (int i = 0; i < 9; i++)
        append_ordered(file, &points[i], sizeof(double), is_big_endian);
    g_string_append_c(file, 3);
    for (gint32 i = 0; i < 3; i++)
        append_ordered(file, i < 2 ? &i : &last_index, sizeof i, is_big_endian);
    return file;
}

/* It begins as a text file does, like SolidWorks'. */
static GString *make_binary_stl(const double points[9]) {
    GString *file = g_string_new(NULL);
    g_string_printf(file, "%-80s", "solid part");
    append_ordered(file, &(guint32){1}, sizeof(guint32), FALSE);
    for (int i = -3; i < 9; i++)
        append_ordered(file, &(float){i < 0 ? 0 : points[i]}, sizeof(float), FALSE);
    return g_string_append_len(file, "\0", 2);
}

static const double plain_points[9] = {0, 0, 0, 2, 0, 0, 0, 3, 0};

static void test_cut_short(void) {
    g_auto(Model) model = model_new();
    const char *ply = triangles[PLY].text, *stl = triangles[STL].text;
    for (gsize size = 0; size < strlen(ply) - 1; size++)
        assert_refused(&model, "a.ply", ply, size, size == 1 || size == 2 ? "no PLY" : "cut short");
    for (gsize size = 0; size < strlen(stl) - strlen("ndsolid t\n"); size++)
        assert_refused(&model, "a.stl", stl, size, "cut short");
    g_autoptr(GString) binary = make_binary_ply(plain_points, 2, FALSE);
    for (gsize size = 3; size < binary->len; size++)
        assert_refused(&model, "b.ply", binary->str, size, "cut short");
    g_autoptr(GString) facets = make_binary_stl(plain_points);
    for (gsize size = 0; size < facets->len; size++)
        assert_refused(&model, "b.stl", facets->str, size, "cut short");
    const char *const ends[] = {"v 1 2", "vt", "vt 0 0\n", "f 1 2", "vt 0 0\nf 1/1 2/1 3"};
    for (gsize i = 0; i < G_N_ELEMENTS(ends); i++) {
        g_autofree char *obj = g_strconcat("v 0 0 0\nv 2 0 0\nv 0 3 0\n", ends[i], NULL);
        assert_refused(&model, "a.obj", obj, strlen(obj), "cut short");
    }
    assert_refused(&model, "a.obj", "", 0, "no vertices");
    assert_refused(&model, "a.dae", triangles[DAE].text, strlen(triangles[DAE].text) - 12, "XML");
    assert_refused(&model, "a.fbx", triangles[FBX].text, strlen(triangles[FBX].text) - 3,
                   "cut short");
}

static void test_indices_out_of_range(void) {
    g_auto(Model) model = model_new();
    const struct {
        guint triangle;
        const char *old, *with, *words;
    } cases[] = {
        {0, "f 1 2 3", "f 1 2 4", "line 4: index 4"},
        {0, "f 1 2 3", "f 1 2 -4", "index -4"},
        {0, "f 1 2 3", "f 0 1 2", "index 0"},
        {0, "f 1 2 3", "vt 0 0\nf 1/1 2/2 3/1", "index 2"},
        {0, "f 1 2 3", "vn 0 0 1\nf 1//1 2//7 3//1", "index 7"},
        {PLY, "3 0 1 2", "3 0 1 3", "line 16: index 3"},
        {PLY, "3 0 1 2", "3 0 -1 2", "index -1"},
        {PLY, "2 0 0 255", "2 0 255", "line 14: a number is missing"},
        {DAE, "<p>0 1 2", "<p>0 1 3", "index"},
        {FBX, "0,1,-3", "0,1,-4", "out of range"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            replace(triangles[cases[i].triangle].text, cases[i].old, cases[i].with);
        assert_refused(&model, triangles[cases[i].triangle].name, text, strlen(text),
                       cases[i].words);
    }
    g_autoptr(GString) binary = make_binary_ply(plain_points, -2, TRUE);
    assert_refused(&model, "b.ply", binary->str, binary->len, "index -2");
}

/* The byte after the header's line end may look like more of it. */
static void test_first_byte_of_ply(void) {
    g_auto(Model) model = model_new();
    for (const char *first = "\n\r \f"; *first; first++) {
        g_autoptr(GString) file = make_binary_ply((double[]){1, 0, 0, 2, 0, 0, 0, 3, 0}, 2, FALSE);
        strstr(file->str, "end_header\n")[strlen("end_header\n")] = *first;
        const LqScene *scene = convert_bytes(&model, "a.ply", file->str, file->len);
        lq_assert_vec3(lq_scene_get_bounds(scene, model.frame, LQ_NONE).max, (LqVec3){2, 3, 0}, 0);
    }
}

static void test_cloud_from_blender(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = convert_text(
        &model, "a.ply",
        "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
        "property float z\nproperty list uchar uint vertex_indices\nend_header\n0 0 0\n1 2 3\n");
    lq_assert_vec3(lq_scene_get_bounds(scene, model.frame, LQ_NONE).max, (LqVec3){1, 2, 3}, 0);
}

static void assert_spans(const Model *model, const double points[9]) {
    lq_assert_no_problems(model->problems);
    LqBox box = lq_scene_get_bounds(model->project.scene, model->frame, LQ_NONE);
    lq_assert_vec3(box.min, (LqVec3){points[0], points[1], points[2]}, 1e-6);
    lq_assert_vec3(box.max, (LqVec3){points[3], points[7], points[8]}, 1e-6);
}

#define SURVEY(before, after)                                                                      \
    before "500000.123 5400000.456 -12.5" after before "500000.323 5400000.456 -12.5" after before \
           "500000.123 5400000.556 -12.4" after

static void test_survey_coordinates(void) {
    g_auto(Model) model = model_new();
    const double points[] = {500000.123, 5400000.456, -12.5,       500000.323, 5400000.456,
                             -12.5,      500000.123,  5400000.556, -12.4};
    const LqScene *scene = convert_text(&model, "a.obj", SURVEY("v ", " 0 1 0\n") "f 1 2 3\n");
    assert_spans(&model, points);
    lq_assert_vec3(get_vec3(get_primitive(scene, 0)->colors, 2, 4), (LqVec3){0, 1, 0}, 0);
    convert_text(&model, "a.stl",
                 "solid\nfacet normal 0 0 1\nouter loop\n" SURVEY(
                     "vertex ", "\n") "endloop\nendfacet\nendsolid\n");
    assert_spans(&model, points);
    convert_text(&model, "a.ply",
                 "ply\nformat ascii 1.0\nelement vertex 3\nproperty int id\nproperty float "
                 "x\nproperty float y\n"
                 "property float z\nend_header\n" SURVEY("7 ", "\n"));
    assert_spans(&model, points);
    for (gboolean is_big_endian = FALSE; is_big_endian <= TRUE; is_big_endian++) {
        g_autoptr(GString) ply = make_binary_ply(points, 2, is_big_endian);
        convert_bytes(&model, "b.ply", ply->str, ply->len);
        assert_spans(&model, points);
    }
    const double halves[] = {5e5, 5400000.5, 0, 500002, 5400000.5, 0, 5e5, 5400003, 1};
    g_autoptr(GString) stl = make_binary_stl(halves);
    convert_bytes(&model, "b.stl", stl->str, stl->len);
    assert_spans(&model, halves);
}

static void test_survey_coordinates_in_scenes(void) {
    g_auto(Model) model = model_new();
    const double points[] = {0, 5400000.4, 0, 2, 5400000.4, 0, 0, 5400003.4, 0};
    g_autofree char *dae = replace(triangles[DAE].text, "0 0 0 2 0 0 0 3 0",
                                   "0 5400000.4 0 2 5400000.4 0 0 5400003.4 0");
    g_autofree char *moved = replace(triangles[DAE].text, "<node id='n'>",
                                     "<node id='n'><translate>0 5400000.4 0</translate>");
    g_autofree char *fbx = replace(triangles[FBX].text, "0,0,0,2,0,0,0,3,0",
                                   "0,5400000.4,0,2,5400000.4,0,0,5400003.4,0");
    const char *const files[][2] = {{"a.dae", dae}, {"b.dae", moved}, {"a.fbx", fbx}};
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        convert_text(&model, files[i][0], files[i][1]);
        assert_spans(&model, points);
    }
}

static void test_names_in_latin_1(void) {
    g_auto(Model) model = model_new();
    g_autofree char *text = replace(triangles[FBX].text, "Model::t", "Model::T\xfcr");
    const LqScene *scene = convert_text(&model, "t\xfcr.fbx", text);
    g_assert_true(g_str_has_suffix(model.path, "/t_r.glb"));
    g_assert_cmpstr(scene->world->nodes.items[1].name, ==, "T_r");
}

static void test_file_of_another_type(void) {
    g_auto(Model) model = model_new();
    const char *pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    const char *const names[] = {"a.obj", "a.fbx"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(GError) error = NULL;
        model_add_file(&model, names[i], pointer, strlen(pointer));
        g_assert_null(try_file(&model, names[i], &error));
        g_assert_nonnull(strstr(error->message, "LFS"));
    }
}

static void test_model_past_the_limit(void) {
    g_auto(Model) model = model_new();
    g_autofree char *path = lq_test_folder_write(&model.folder, "huge.obj", "");
    g_assert_cmpint(truncate(path, ((off_t)2 << 30) + 1), ==, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(try_file(&model, "huge.obj", &error));
    g_assert_true(strstr(error->message, "huge.obj") && strstr(error->message, "limit"));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/convert/conversion", test_conversion);
    g_test_add_func("/convert/five-formats", test_five_formats);
    g_test_add_func("/convert/conversion-from-windows", test_conversion_from_windows);
    g_test_add_func("/convert/animated-collada", test_animated_collada);
    g_test_add_func("/convert/conversion-lacks-texture", test_conversion_lacks_texture);
    g_test_add_func("/convert/cut-short", test_cut_short);
    g_test_add_func("/convert/indices-out-of-range", test_indices_out_of_range);
    g_test_add_func("/convert/first-byte-of-ply", test_first_byte_of_ply);
    g_test_add_func("/convert/cloud-from-blender", test_cloud_from_blender);
    g_test_add_func("/convert/survey-coordinates", test_survey_coordinates);
    g_test_add_func("/convert/survey-coordinates-in-scenes", test_survey_coordinates_in_scenes);
    g_test_add_func("/convert/names-in-latin-1", test_names_in_latin_1);
    g_test_add_func("/convert/model-past-the-limit", test_model_past_the_limit);
    g_test_add_func("/convert/file-of-another-type", test_file_of_another_type);
    return g_test_run();
}
