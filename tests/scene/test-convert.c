/* Models of other formats: what all of them share. */
#include "converting.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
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
    model.path = lq_model_convert(obj, NULL, folder, NULL, model.problems, &error);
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
    g_autofree char *again = lq_model_convert(obj, NULL, folder, NULL, model.problems, &error);
    g_assert_cmpstr(again, ==, model.path);

    g_autofree char *broken = lq_test_folder_write(&model.folder, "broken.fbx", "nonsense");
    g_assert_null(lq_model_convert(broken, NULL, folder, NULL, model.problems, &error));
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
    g_assert_null(lq_model_convert(obj, NULL, folder.path, NULL, warnings, &error));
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

static void add_picture(const Model *model, const char *name, guint32 left, guint32 right) {
    const guint32 texels[] = {GUINT32_TO_BE(left), GUINT32_TO_BE(right)};
    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_new_from_data(
        (const guchar *)texels, GDK_COLORSPACE_RGB, TRUE, 8, 2, 1, sizeof texels, NULL, NULL);
    g_autofree char *path = lq_test_folder_write(&model->folder, name, "");
    const char *type = g_str_has_suffix(name, ".TIF") ? "tiff" : strrchr(name, '.') + 1;
    g_assert_true(gdk_pixbuf_save(picture, path, type, NULL, NULL));
}

static Model model_with_pictures(void) {
    Model model = model_new();
    add_picture(&model, "leaf.png", 0x208040ff, 0x10203000);
    add_picture(&model, "wood.png", 0x804020ff, 0x604020ff);
    add_picture(&model, "my normal.png", 0x8080ffff, 0xcc80e6ff);
    add_picture(&model, "grey.png", 0xc8c8c8ff, 0x404040ff);
    return model;
}

#define FACE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"

static const LqMaterial *convert_obj(Model *model, const char *head) {
    g_autofree char *obj = g_strconcat(head, FACE, NULL);
    return get_material(convert_bytes(model, "a.obj", obj, strlen(obj)));
}

/* The material before it is one that nothing uses. */
static const LqMaterial *convert_mtl(Model *model, const char *lines) {
    g_autofree char *mtl =
        g_strconcat("newmtl idle\nmap_Kd gone.png\nnewmtl m\n", lines, "\n", NULL);
    model_add_file(model, "m.mtl", mtl, strlen(mtl));
    return convert_obj(model, "mtllib m.mtl\nusemtl m\n");
}

static guint32 get_map_texel(const Model *model, LqTextureRole slot, gsize index) {
    const LqScene *scene = model->project.scene;
    return get_texel(scene, get_material(scene)->textures[slot].image, index);
}

static void test_missing_materials(void) {
    g_auto(Model) model = model_new();
    convert_obj(&model, "mtllib lost.mtl\nusemtl red\n");
    lq_assert_problem(model.problems, LQ_PROBLEM_UNREADABLE, "lost.mtl");
    g_assert_cmpuint(lq_problems_count(model.problems), ==, 1);
    convert_obj(&model, "usemtl red\n");
    lq_assert_problem(model.problems, LQ_PROBLEM_BAD_REFERENCE, "\"red\"");

    g_free(lq_test_folder_write(
        &model.folder, "sub/my own.mtl",
        "\xef\xbb\xbfnewmtl gr\xfcn\r\n\tKd 0 1 0\r\nnewmtl gr\xe4n\r\nKd 0 0 1\r\n"));
    g_free(lq_test_folder_write(&model.folder, "b.mtl", "newmtl red\nKd 1 0 0\n"));
    convert_obj(&model, "mtllib b.mtl\nusemtl blue\n");
    lq_assert_problem(model.problems, LQ_PROBLEM_BAD_REFERENCE, "\"blue\"");
    const LqMaterial *material =
        convert_obj(&model, "mtllib b.mtl sub\\my own.mtl\no K\xf6rper\nusemtl gr\xfcn\n");
    lq_assert_no_problems(model.problems);
    lq_assert_vec3(material->factors.base_color, (LqVec3){0, 1, 0}, 0);

    g_free(lq_test_folder_write(&model.folder, "a.mtl", "newmtl red\nKd 1 0 0\n"));
    material = convert_obj(&model, "mtllib before-it-was-renamed.mtl\nusemtl red\n");
    lq_assert_no_problems(model.problems);
    lq_assert_vec3(material->factors.base_color, (LqVec3){1, 0, 0}, 0);
}

static void test_maps_from_blender(void) {
    g_auto(Model) model = model_with_pictures();
    const LqMaterial *material =
        convert_mtl(&model, "map_Kd leaf.png\nmap_d leaf.png\nmap_Ka leaf.png\nmap_Bump -bm 0.5 my "
                            "normal.png\nmap_Ke C:\\maps\\wood.png");
    lq_assert_no_problems(model.problems);
    g_assert_cmpint(material->alpha_mode, ==, LQ_ALPHA_MASK);
    g_assert_cmpfloat(material->normal_scale, ==, 0.5);
    lq_assert_vec3(material->factors.base_color, (LqVec3){1, 1, 1}, 0);
    lq_assert_vec3(material->factors.emissive, (LqVec3){1, 1, 1}, 0);
    g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_BASE_COLOR, 1), ==, 0x10203000);
    g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_NORMAL, 1), ==, 0xcc80e6ff);
    g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_EMISSIVE, 1), ==, 0x604020ff);
    const char *const spellings[] = {"norm my normal.png", "bump my normal.png -bm 1",
                                     "map_bump \"my normal.png\""};
    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        convert_mtl(&model, spellings[i]);
        lq_assert_no_problems(model.problems);
        g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_NORMAL, 0), ==, 0x8080ffff);
    }
}

static void test_opacity_maps(void) {
    g_auto(Model) model = model_with_pictures();
    const struct {
        const char *lines;
        LqAlphaMode mode;
        guint32 right;
    } cases[] = {
        {"map_Kd leaf.png", LQ_ALPHA_OPAQUE, 0x10203000},
        {"map_Kd wood.png\nmap_d wood.png", LQ_ALPHA_OPAQUE, 0x604020ff},
        {"map_Kd wood.png\nmap_d leaf.png", LQ_ALPHA_MASK, 0x60402000},
        {"map_Kd wood.png\nmap_d grey.png", LQ_ALPHA_BLEND, 0x60402040},
        {"map_d grey.png", LQ_ALPHA_BLEND, 0xffffff40},
        {"d 0.5\nmap_Kd leaf.png\nmap_d leaf.png", LQ_ALPHA_BLEND, 0x10203000},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_cmpint(convert_mtl(&model, cases[i].lines)->alpha_mode, ==, cases[i].mode);
        lq_assert_no_problems(model.problems);
        g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_BASE_COLOR, 1), ==, cases[i].right);
    }
}

/* The MTL takes (u, v) to (2 u + 0.25, 3 v + 0.5). With v downwards, that is 1 - (3 (1 - v) + 0.5).
 */
static void test_map_options(void) {
    g_auto(Model) model = model_with_pictures();
    const LqMaterial *material = convert_mtl(
        &model, "Kd 0.5 0.5 0.5\nmap_Kd -s 2 3 1 -o 0.25 0.5 -blendu off -clamp on wood.png");
    const LqTexture *texture = &material->textures[LQ_TEXTURE_BASE_COLOR];
    lq_assert_vec3(get_vec3(texture->transform[0], 0, 3), (LqVec3){2, 0, 0.25}, 0);
    lq_assert_vec3(get_vec3(texture->transform[1], 0, 3), (LqVec3){0, 3, -2.5}, 0);
    g_assert_cmpint(texture->sampler.wrap_v, ==, LQ_WRAP_CLAMP);

    lq_assert_vec3(material->factors.base_color, (LqVec3){0.5, 0.5, 0.5}, 0);
}

/* White is a hundredth of the picture's width high. This ramp rises by 255 codes over 3/8 of it. */
static void test_heights(void) {
    g_auto(Model) model = model_new();
    const guint8 tga[18 + 8] = {0, 0, 3, [12] = 8, 0, 1, 0, 8, 0, 0, 85, 170, 255};
    model_add_file(&model, "ramp.tga", tga, sizeof tga);
    const LqMaterial *material = convert_mtl(&model, "bump -bm 2 ramp.tga");
    lq_assert_no_problems(model.problems);
    g_assert_cmpfloat(material->normal_scale, ==, 2);
    double slope = 0.01 * 8 / 3;
    g_assert_cmpuint(get_map_texel(&model, LQ_TEXTURE_NORMAL, 1) >> 24, ==,
                     lround(127.5 * (1 - slope / hypot(1, slope))));
}

/* The grey is 0x40. Blender writes roughness where others write shininess. */
static void test_roughness_metallic_and_specular_maps(void) {
    g_auto(Model) model = model_with_pictures();
    const LqMaterial *material =
        convert_mtl(&model, "Ns 250\nmap_Ns grey.png\nmap_Pm grey.png\nmap_Ks wood.png");
    lq_assert_no_problems(model.problems);
    g_assert_true(material->factors.roughness == 1 && material->factors.metallic == 1);
    g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_METALLIC_ROUGHNESS, 1), ==, 0xffbf40ff);
    g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_SPECULAR_COLOR, 1), ==, 0x604020ff);
    const char *mtl = "# Blender 3.4.1 MTL File\nnewmtl m\nmap_Ns grey.png\nmap_refl grey.png\n";
    model_add_file(&model, "m.mtl", mtl, strlen(mtl));
    convert_obj(&model, "mtllib m.mtl\nusemtl m\n");
    g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_METALLIC_ROUGHNESS, 1), ==, 0xff4040ff);
    mtl = "# Blender 3.4.1 MTL File\nnewmtl m\nKa 0.75 0.75 0.75\nillum 3\n";
    model_add_file(&model, "m.mtl", mtl, strlen(mtl));
    g_assert_cmpfloat(convert_obj(&model, "mtllib m.mtl\nusemtl m\n")->factors.metallic, ==, 0.75);
}

static void test_texture_folders(void) {
    const char *const cases[][2] = {
        {"t.png", "materials/textures/t.png"},
        {"model://hut/materials/textures/t.png", "materials/textures/t.png"},
        {"D:\\old\\T.PNG", "meshes/Textures/t.png"},
        {"file:///home/a/my%20maps/t.png", "meshes/my maps/t.png"},
        {"t.png", "meshes/a.fbm/t.png"},
        {"model://shed/t.png", "../shed/t.png"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Model) model = model_new();
        g_autofree char *mtl = g_strconcat("newmtl m\nmap_Kd ", cases[i][0], NULL);
        g_free(lq_test_folder_write(&model.folder, "hut/meshes/a.mtl", mtl));
        g_autofree char *picture = g_strconcat("hut/", cases[i][1], NULL);
        add_picture(&model, picture, 0, 0x604020ff);
        convert_text(&model, "hut/meshes/a.obj", "mtllib a.mtl\n" FACE);
        g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_BASE_COLOR, 1), ==, 0x604020ff);
    }
}

static void test_maps_left_out(void) {
    g_auto(Model) model = model_with_pictures();
    const char *const cases[][2] = {
        {"map_refl grey.png", "(map_refl)"},
        {"disp grey.png", "(disp)"},
        {"map_Bump lost.png", "\"lost.png\" (map_Bump) is left out: the file was not found"},
        {"map_d lost.png", "\"lost.png\" (map_d) is left out: the file was not found"},
        {"map_d m.mtl", "not a PNG"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        convert_mtl(&model, cases[i][0]);
        g_assert_cmpuint(model.project.scene->images.count, ==, 0);
        g_assert_cmpuint(lq_problems_count(model.problems), ==, 1);
        g_assert_nonnull(strstr(lq_problems_get(model.problems, 0)->message, cases[i][1]));
    }
}

static void test_foreign_pictures(void) {
    g_auto(Model) model = model_new();
    /* Two by one, with blue first. */
    const guint8 tga[] = {0, 0, 2, [12] = 2, 0, 1, 0, 32, 8, 9, 9, 9, 255, 0x20, 0x40, 0x60, 0x80};
    model_add_file(&model, "a.tga", tga, sizeof tga);
    convert_mtl(&model, "map_Kd a.tga");
    g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_BASE_COLOR, 1), ==, 0x60402080);
    const char *const names[] = {"a.bmp", "a.TIF", "a.tga"};
    add_picture(&model, names[0], 0x090909ff, 0x604020ff);
    add_picture(&model, names[1], 0x090909ff, 0x604020c0);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *line = g_strconcat("map_Kd ", names[i], NULL);
        convert_mtl(&model, line);
        g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_BASE_COLOR, 1) >> 8, ==, 0x604020);

        g_autofree char *path = g_build_filename(model.folder.path, names[i], NULL);
        g_autoptr(GBytes) whole = lq_source_read(model.source, path, G_MAXSIZE, NULL);
        for (gsize size = 0; size < g_bytes_get_size(whole) - 2 && size < 60; size += 11) {
            model_add_file(&model, names[i], g_bytes_get_data(whole, NULL), size);
            assert_refused(&model, "b.obj", "mtllib m.mtl\nusemtl m\n" FACE,
                           strlen("mtllib m.mtl\nusemtl m\n" FACE), names[i]);
        }
    }
    const guint8 huge[64] = {0, 0, 2, [12] = 255, 255, 255, 255, 32, 8};
    model_add_file(&model, "a.tga", huge, sizeof huge);
    assert_refused(&model, "b.obj", "mtllib m.mtl\nusemtl m\n" FACE,
                   strlen("mtllib m.mtl\nusemtl m\n" FACE), "the limit is 16384");
}

static void test_texture_of_ply(void) {
    g_auto(Model) model = model_with_pictures();
    convert_text(&model, "a.ply",
                 "ply\nformat ascii 1.0\ncomment TextureFile wood.png\nelement vertex 3\nproperty "
                 "float x\nproperty float y\n"
                 "property float z\nelement face 1\nproperty list uchar int "
                 "vertex_indices\nproperty list uchar float texcoord\n"
                 "end_header\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2 6 0 0 1 0 0 1\n");
    g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_BASE_COLOR, 1), ==, 0x604020ff);
}

static char *encode_file(const Model *model, const char *name) {
    g_autofree char *path = g_build_filename(model->folder.path, name, NULL);
    g_autoptr(GBytes) bytes = lq_source_read(model->source, path, G_MAXSIZE, NULL);
    return g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void test_maps_of_fbx(void) {
    g_auto(Model) model = model_with_pictures();
    const char *const maps[][2] = {{"DiffuseColor", "wood.png"},
                                   {"TransparencyFactor", "leaf.png"},
                                   {"Bump", "my normal.png"},
                                   {"SpecularColor", "grey.png"}};
    for (gboolean embeds = FALSE; embeds <= TRUE; embeds++) {
        g_autoptr(GString) objects =
            g_string_new("Objects: {\nMaterial: 3, \"Material::m\", \"\" {\n}\n");
        g_autoptr(GString) links = g_string_new("Connections: {\nC: \"OO\",3,2\n");
        for (guint i = 0; i < G_N_ELEMENTS(maps); i++) {
            const char *prefix = embeds ? "inside-" : "";
            g_autofree char *content = embeds ? encode_file(&model, maps[i][1]) : NULL;
            g_string_append_printf(
                objects, "Texture: 1%u, \"Texture::t\", \"\" {\nRelativeFilename: \"%s%s\"\n}\n", i,
                prefix, maps[i][1]);
            g_string_append_printf(links, "C: \"OP\",1%u,3,\"%s\"\n", i, maps[i][0]);
            if (!embeds)
                continue;
            g_string_append_printf(objects,
                                   "Video: 2%u, \"Video::v\", \"Clip\" {\nRelativeFilename: "
                                   "\"%s%s\"\nContent: \"%s\"\n}\n",
                                   i, prefix, maps[i][1], content);
            g_string_append_printf(links, "C: \"OO\",2%u,1%u\n", i, i);
        }
        g_autoptr(GString) fbx = g_string_new(triangles[FBX].text);
        g_string_replace(fbx, "Objects: {\n", objects->str, 1);
        g_string_replace(fbx, "Connections: {\n", links->str, 1);
        g_string_replace(fbx, "Vertices:",
                         "LayerElementMaterial: 0 {\nMappingInformationType: "
                         "\"AllSame\"\nReferenceInformationType: \"IndexToDirect\"\n"
                         "Materials: *1 {\na: 0\n}\n}\nLayer: 0 {\nLayerElement: {\nType: "
                         "\"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\nVertices:",
                         1);
        g_string_replace(fbx, "Layer: 0 {\n",
                         "LayerElementUV: 0 {\nMappingInformationType: "
                         "\"ByPolygonVertex\"\nReferenceInformationType: \"Direct\"\n"
                         "UV: *6 {\na: 0,0,1,0,0,1\n}\n}\nLayer: 0 {\nLayerElement: {\nType: "
                         "\"LayerElementUV\"\nTypedIndex: 0\n}\n",
                         1);
        const LqScene *scene = convert_bytes(&model, "a.fbx", fbx->str, fbx->len);
        lq_assert_no_problems(model.problems);
        g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_SPECULAR_COLOR, 1), ==, 0x404040ff);
        g_assert_cmpint(get_material(scene)->alpha_mode, ==, LQ_ALPHA_MASK);
        g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_BASE_COLOR, 1), ==, 0x60402000);
        g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_NORMAL, 1), ==, 0xcc80e6ff);
    }
}

static void test_maps_of_collada(void) {
    g_auto(Model) model = model_with_pictures();
    g_autoptr(GString) text = g_string_new(triangles[DAE].text);
    g_string_replace(
        text, "<library_geometries>",
        "<library_images><image id='a1'><init_from>leaf.png</init_from></image><image "
        "id='a2'><init_from>grey.png</init_from></image></library_images>"
        "<library_effects><effect id='e'><profile_COMMON><technique><phong><diffuse><texture "
        "texture='a1' texcoord='UV1'/></diffuse>"
        "<specular><texture texture='a2' texcoord='UV1'/></specular><transparent><texture "
        "texture='a1' texcoord='UV1'/></transparent>"
        "</phong></technique></profile_COMMON></effect></"
        "library_effects><library_materials><material id='m'>"
        "<instance_effect url='#e'/></material></library_materials><library_geometries>",
        1);
    g_string_replace(text, "<p>", "<input semantic='TEXCOORD' source='#s' offset='0'/><p>", 1);
    g_string_replace(text, "<triangles ", "<triangles material='m' ", 1);
    const LqMaterial *material = get_material(convert_text(&model, "a.dae", text->str));
    g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_SPECULAR_COLOR, 1), ==, 0x404040ff);
    g_assert_cmpint(material->alpha_mode, ==, LQ_ALPHA_MASK);
    lq_assert_vec3(material->factors.base_color, (LqVec3){1, 1, 1}, 0);
    g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_BASE_COLOR, 0), ==, 0x208040ff);
}

static void test_second_uv_set_of_collada(void) {
    g_auto(Model) model = model_with_pictures();
    g_autoptr(GString) text = g_string_new(triangles[DAE].text);
    g_string_replace(
        text, "<library_geometries>",
        "<library_images><image id='i'><init_from>leaf.png</init_from></image></library_images>"
        "<library_effects><effect id='e'><profile_COMMON><technique><phong><diffuse>"
        "<texture texture='i' texcoord='Second'/></diffuse></phong></technique></profile_COMMON>"
        "</effect></library_effects><library_materials><material id='m'><instance_effect url='#e'/>"
        "</material></library_materials><library_geometries>",
        1);
    g_string_replace(
        text, "</source>",
        "</source><source id='u'><float_array id='b' count='6'>0.25 0 0.25 0 0.25 0</float_array>"
        "<technique_common><accessor source='#b' count='3' stride='2'><param name='S' "
        "type='float'/>"
        "<param name='T' type='float'/></accessor></technique_common></source>",
        1);
    g_string_replace(text, "<p>",
                     "<input semantic='TEXCOORD' source='#s' offset='0' set='0'/>"
                     "<input semantic='TEXCOORD' source='#u' offset='0' set='1'/><p>",
                     1);
    g_string_replace(
        text, "<instance_geometry url='#g'/>",
        "<instance_geometry url='#g'><bind_material><technique_common>"
        "<instance_material symbol='m' target='#m'><bind_vertex_input semantic='Second' "
        "input_semantic='TEXCOORD' input_set='1'/></instance_material></technique_common>"
        "</bind_material></instance_geometry>",
        1);
    const LqScene *scene = convert_text(&model, "a.dae", g_strdelimit(text->str, "'", '"'));
    guint set = get_material(scene)->textures[LQ_TEXTURE_BASE_COLOR].uv_set;
    g_assert_cmpfloat(get_primitive(scene, 0)->uvs[set][0], ==, 0.25);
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
    g_test_add_func("/convert/missing-materials", test_missing_materials);
    g_test_add_func("/convert/maps-from-blender", test_maps_from_blender);
    g_test_add_func("/convert/opacity-maps", test_opacity_maps);
    g_test_add_func("/convert/map-options", test_map_options);
    g_test_add_func("/convert/heights", test_heights);
    g_test_add_func("/convert/roughness-metallic-and-specular-maps",
                    test_roughness_metallic_and_specular_maps);
    g_test_add_func("/convert/texture-folders", test_texture_folders);
    g_test_add_func("/convert/maps-left-out", test_maps_left_out);
    g_test_add_func("/convert/foreign-pictures", test_foreign_pictures);
    g_test_add_func("/convert/texture-of-ply", test_texture_of_ply);
    g_test_add_func("/convert/maps-of-fbx", test_maps_of_fbx);
    g_test_add_func("/convert/maps-of-collada", test_maps_of_collada);
    g_test_add_func("/convert/second-uv-set-of-collada", test_second_uv_set_of_collada);
    g_test_add_func("/convert/names-in-latin-1", test_names_in_latin_1);
    g_test_add_func("/convert/model-past-the-limit", test_model_past_the_limit);
    g_test_add_func("/convert/file-of-another-type", test_file_of_another_type);
    return g_test_run();
}
