/* The materials and textures of converted models. */
#include "converting.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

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
        {"map_Bump lost.png", "\"lost.png\" (map_Bump) is left out: the file was not found"},
        {"map_d lost.png", "\"lost.png\" (map_d) is left out: the file was not found"},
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

/* The opacity map is tiled twice, so one tile of the colours holds two of it. */
static void test_maps_tiled_differently(void) {
    g_auto(Model) model = model_with_pictures();
    const LqMaterial *material = convert_mtl(&model, "map_Kd wood.png\nmap_d -s 2 1 grey.png");
    lq_assert_no_problems(model.problems);
    g_assert_cmpuint(model.project.scene->images.items[0].width, ==, 4);
    g_assert_cmpint(material->textures[LQ_TEXTURE_BASE_COLOR].sampler.wrap_u, ==, LQ_WRAP_REPEAT);
    for (gsize i = 0; i < 4; i++)
        g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_BASE_COLOR, i), ==,
                        (i < 2 ? 0x78402000 : 0x68402000) | (i % 2 ? 0x40 : 0xc8));
}

/* Nothing repeats, so the texture covers the face's u from 0 to 1. Its three texels have their
 * centres at 0.25, 0.75 and 1.25 of the opacity map. */
static void test_maps_placed_differently(void) {
    g_auto(Model) model = model_with_pictures();
    convert_mtl(&model, "map_Kd wood.png\nmap_d -s 1.5 1 grey.png");
    g_assert_cmpuint(model.project.scene->images.items[0].width, ==, 3);
    for (gsize i = 0; i < 3; i++)
        g_assert_cmphex(get_map_texel(&model, LQ_TEXTURE_BASE_COLOR, i) & 0xff, ==,
                        i == 1 ? 0x40 : 0xc8);
}

/* The normal map's right texel has a slope of 0.6 / 0.804, and the bumps add half as much. */
static void test_normals_and_bumps(void) {
    g_auto(Model) model = model_with_pictures();
    add_picture(&model, "b.png", 0x8080ffff, 0xcc80e6ff);
    convert_mtl(&model, "norm my normal.png\nbump -bm 0.5 b.png\ndisp grey.png");
    lq_assert_no_problems(model.problems);
    double slope = 1.5 * (0xcc - 127.5) / (0xe6 - 127.5);
    g_assert_cmpuint(get_map_texel(&model, LQ_TEXTURE_NORMAL, 1) >> 24, ==,
                     lround(127.5 * (1 + slope / hypot(1, slope))));
}

static void test_maps_of_no_stated_role(void) {
    g_auto(Model) model = model_with_pictures();
    const struct {
        const char *lines;
        LqTextureRole role;
        guint32 right;
    } cases[] = {
        {"map_refl grey.png", LQ_TEXTURE_METALLIC_ROUGHNESS, 0xffff40ff},
        {"map_Ka grey.png", LQ_TEXTURE_OCCLUSION, 0x404040ff},
        {"map_Pr grey.png\nmap_Ns wood.png", LQ_TEXTURE_METALLIC_ROUGHNESS, 0xff40ffff},
        {"map_Kd leaf.png\nmap_d -o 0.5 0 leaf.png", LQ_TEXTURE_BASE_COLOR, 0x102030ff},
        {"disp grey.png", LQ_TEXTURE_NORMAL, 0x8080ffff},
        {"map_Kd leaf.png\nmap_Kd wood.png", LQ_TEXTURE_BASE_COLOR, 0x604020ff},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        convert_mtl(&model, cases[i].lines);
        lq_assert_no_problems(model.problems);
        g_assert_cmphex(get_map_texel(&model, cases[i].role, 1), ==, cases[i].right);
    }
}

static void test_maps_refused(void) {
    g_auto(Model) model = model_with_pictures();
    const struct {
        const char *lines, *words;
        GIOErrorEnum code;
    } cases[] = {
        {"refl -type sphere grey.png", "\"grey.png\" (refl)", G_IO_ERROR_NOT_SUPPORTED},
        {"map_Kd wood.png\nmap_d -s 5000 1 grey.png", "8192 pixels", G_IO_ERROR_NOT_SUPPORTED},
        {"map_d m.mtl", "not a PNG", G_IO_ERROR_INVALID_DATA},
    };
    convert_mtl(&model, "");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *mtl = g_strconcat("newmtl m\n", cases[i].lines, NULL);
        g_autoptr(GError) error = NULL;
        model_add_file(&model, "m.mtl", mtl, strlen(mtl));
        g_assert_null(try_file(&model, "a.obj", &error));
        g_assert_error(error, G_IO_ERROR, (int)cases[i].code);
        g_assert_nonnull(strstr(error->message, cases[i].words));
    }
}

/* The lower layer's red is 0x60, or 0.1170 as light, and the upper one's 0x40, or 0.0513. */
static void test_layers_of_fbx(void) {
    g_auto(Model) model = model_with_pictures();
    const struct {
        const char *mode;
        double light;
    } cases[] = {
        {"BlendModes: 5,4\nAlphas: 1,0.25", 0.75 * 0.1170 + 0.25 * 0.0513},
        {"BlendModes: 5,1", 0.1170 + 0.0513},
        {"BlendModes: 4,1\nAlphas: 0.5,1", 0.5 * 0.1170 + 0.0513},
        {"BlendModes: 5,2", 0.1170 * 0.0513},
        {"BlendModes: 5,24", 0.1170 - 0.0513},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *objects =
            g_strdup_printf("Objects: {\nLayeredTexture: 60, '', '' {\n%s\n}\n"
                            "Texture: 61, '', '' {\nFileName: 'wood.png'\n}\n"
                            "Texture: 62, '', '' {\nFileName: 'grey.png'\n}",
                            cases[i].mode);
        convert_changed(&model, "scene.fbx", "Objects: {", objects, "Connections: {",
                        "Connections: {\nC: 'OP',60,13, 'DiffuseColor'\nC: 'OP',60,13, "
                        "'TransparentColor'\nC: 'OO',61,60\nC: 'OO',62,60",
                        NULL);
        g_assert_cmpfloat_with_epsilon(get_map_texel(&model, LQ_TEXTURE_BASE_COLOR, 1) >> 24,
                                       255 * (1.055 * pow(cases[i].light, 1 / 2.4) - 0.055), 0.6);
        g_assert_cmpint(get_material(model.project.scene)->alpha_mode, ==, LQ_ALPHA_OPAQUE);
    }
}

static void test_too_many_maps(void) {
    g_auto(Model) model = model_with_pictures();
    g_autoptr(GString) mtl = g_string_new("newmtl m\n");
    for (int i = 0; i < 64; i++)
        g_string_append(mtl, "map_Kd wood.png\n");
    model_add_file(&model, "m.mtl", mtl->str, mtl->len);
    const char *obj = "mtllib m.mtl\nusemtl m\n" FACE;
    assert_refused(&model, "a.obj", obj, strlen(obj), "more than 63 textures");
}

static void test_missing_map_hides_no_other(void) {
    g_auto(Model) model = model_with_pictures();
    const LqMaterial *material = convert_mtl(&model, "bump lost.png\ndisp grey.png");
    g_assert_cmpuint(material->textures[LQ_TEXTURE_NORMAL].image, !=, LQ_NONE);
}

/* `links` connect the grey picture to a property. */
static const LqMaterial *map_fbx(Model *model, const char *properties, const char *links) {
    g_autofree char *objects =
        g_strdup_printf("Texture: 60, '', '' {\nFileName: 'grey.png'\n}\nMaterial: 13, '', '' "
                        "{\nProperties70: {\n%s\n}",
                        properties);
    g_autofree char *connections = g_strconcat("Connections: {\n", links, NULL);
    return get_material(convert_changed(model, "scene.fbx", "Material: 13, 'Material::Paint', '' {",
                                        objects, "Connections: {", connections, NULL));
}

/* A map replaces the colour that it is connected to, and not the weight of that colour. */
static void test_weights_of_mapped_colors(void) {
    g_auto(Model) model = model_with_pictures();
    lq_assert_vec3(
        map_fbx(&model, "P: 'DiffuseFactor', '', '', '',0.5", "C: 'OP',60,13, 'DiffuseColor'")
            ->factors.base_color,
        (LqVec3){0.5, 0.5, 0.5}, 0);
    g_assert_cmpfloat(map_fbx(&model, "P: 'ReflectionFactor', '', '', '',0.25",
                              "C: 'OP',60,13, 'ReflectionColor'")
                          ->factors.metallic,
                      ==, 0.25);
    for (int weight = 0; weight <= 5; weight += 5) {
        g_autofree char *arnold = g_strdup_printf(
            "P: 'Maya|baseColor', '', '', '',1,1,1\nP: 'Maya|emission', '', '', '',%d", weight);
        const LqMaterial *material = map_fbx(&model, arnold, "C: 'OP',60,13, 'Maya|emissionColor'");
        g_assert_cmpfloat(material->factors.emissive.x * material->emissive_strength, ==, weight);
    }
}

static void test_three_names_of_one_uv_set(void) {
    g_auto(Model) model = model_with_pictures();
    model_add_png(&model, "t.png");
    const LqScene *scene = convert_changed(
        &model, "scene.dae", "<diffuse><color>1 0 0 1</color></diffuse>",
        "<emission><texture texture='picture' texcoord='A'/></emission><diffuse><texture "
        "texture='picture' texcoord='B'/></diffuse>"
        "<specular><texture texture='picture' texcoord='C'/></specular>",
        NULL);
    g_assert_cmpuint(get_material(scene)->textures[LQ_TEXTURE_SPECULAR_COLOR].image, !=, LQ_NONE);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/convert-maps/missing-materials", test_missing_materials);
    g_test_add_func("/convert-maps/maps-from-blender", test_maps_from_blender);
    g_test_add_func("/convert-maps/opacity-maps", test_opacity_maps);
    g_test_add_func("/convert-maps/map-options", test_map_options);
    g_test_add_func("/convert-maps/heights", test_heights);
    g_test_add_func("/convert-maps/roughness-metallic-and-specular-maps",
                    test_roughness_metallic_and_specular_maps);
    g_test_add_func("/convert-maps/texture-folders", test_texture_folders);
    g_test_add_func("/convert-maps/maps-left-out", test_maps_left_out);
    g_test_add_func("/convert-maps/foreign-pictures", test_foreign_pictures);
    g_test_add_func("/convert-maps/texture-of-ply", test_texture_of_ply);
    g_test_add_func("/convert-maps/maps-of-fbx", test_maps_of_fbx);
    g_test_add_func("/convert-maps/maps-of-collada", test_maps_of_collada);
    g_test_add_func("/convert-maps/second-uv-set-of-collada", test_second_uv_set_of_collada);
    g_test_add_func("/convert-maps/maps-tiled-differently", test_maps_tiled_differently);
    g_test_add_func("/convert-maps/maps-placed-differently", test_maps_placed_differently);
    g_test_add_func("/convert-maps/normals-and-bumps", test_normals_and_bumps);
    g_test_add_func("/convert-maps/maps-of-no-stated-role", test_maps_of_no_stated_role);
    g_test_add_func("/convert-maps/maps-refused", test_maps_refused);
    g_test_add_func("/convert-maps/layers-of-fbx", test_layers_of_fbx);
    g_test_add_func("/convert-maps/missing-map-hides-no-other", test_missing_map_hides_no_other);
    g_test_add_func("/convert-maps/weights-of-mapped-colors", test_weights_of_mapped_colors);
    g_test_add_func("/convert-maps/three-names-of-one-uv-set", test_three_names_of_one_uv_set);
    g_test_add_func("/convert-maps/too-many-maps", test_too_many_maps);
    return g_test_run();
}
