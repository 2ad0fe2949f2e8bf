/* Units, axes and opacity in converted models. */
#include "converting.h"

/* The FBX triangle, with more objects and connections. */
static char *extend_fbx(const char *objects, const char *connections) {
    g_autofree char *first = g_strconcat("Objects: {\n", objects, NULL);
    g_autofree char *second = g_strconcat("Connections: {\n", connections, NULL);
    g_autofree char *text = replace(triangles[FBX].text, "Objects: {\n", first);
    return g_strdelimit(replace(text, "Connections: {\n", second), "'", '"');
}

/* Inches with Z up, as 3ds Max writes: the file's +Y is the World's -Z. */
static const struct {
    const char *name;
    double value;
} max_settings[] = {
    {"UpAxis", 2},    {"UpAxisSign", 1},    {"FrontAxis", 1},         {"FrontAxisSign", -1},
    {"CoordAxis", 0}, {"CoordAxisSign", 1}, {"UnitScaleFactor", 2.54}};

static gboolean is_whole(gsize setting) {
    return max_settings[setting].value == floor(max_settings[setting].value);
}

static void test_units_and_axes_of_text_fbx(void) {
    g_auto(Model) model = model_new();
    g_autoptr(GString) settings = g_string_new("GlobalSettings: {\nProperties70: {\n");
    for (gsize i = 0; i < G_N_ELEMENTS(max_settings); i++)
        g_string_append_printf(settings, "P: \"%s\", \"%s\", \"\", \"\",%g\n", max_settings[i].name,
                               is_whole(i) ? "int" : "double", max_settings[i].value);
    g_string_append(settings, "}\n}\nObjects:");
    g_autofree char *text = replace(triangles[FBX].text, "Objects:", settings->str);
    const LqScene *scene = convert_text(&model, "a.fbx", text);
    LqBox bounds = lq_scene_get_bounds(scene, model.frame, LQ_NONE);
    lq_assert_vec3(bounds.min, (LqVec3){0, 0, -0.0762}, 1e-8);
    lq_assert_vec3(bounds.max, (LqVec3){0.0508, 0, 0}, 1e-8);
}

static const char null_record[13];

static void put_word(GString *file, gsize at, gsize word) {
    g_string_overwrite_len(file, at, (const char *)&(guint32){GUINT32_TO_LE((guint32)word)}, 4);
}

/* A record of a binary FBX. `types` has a letter for each value: S, I, L (from an int) or D.
 * Returns its start, for end_record, which follows its children. */
static gsize begin_record(GString *file, const char *name, const char *types, ...) {
    gsize start = file->len;
    g_string_append_printf(file, "%12s%c%s", "", (char)strlen(name), name);
    gsize first_value = file->len;
    va_list values;
    va_start(values, types);
    for (const char *type = types; *type; type++) {
        g_string_append_c(file, *type);
        if (*type == 'S') {
            const char *text = va_arg(values, const char *);
            put_word(file, file->len, strlen(text));
            g_string_append(file, text);
        } else if (*type == 'D') {
            union {
                double number;
                guint64 bits;
            } value = {va_arg(values, double)};
            put_word(file, file->len, value.bits);
            put_word(file, file->len, value.bits >> 32);
        } else {
            put_word(file, file->len, (gsize)va_arg(values, int));
            g_string_append_len(file, "\0\0\0", *type == 'L' ? 4 : 0);
        }
    }
    va_end(values);
    put_word(file, start, file->len);
    put_word(file, start + 4, strlen(types));
    put_word(file, start + 8, file->len - first_value);
    return start;
}

static void end_record(GString *file, gsize start) {
    g_string_append_len(file, null_record, sizeof null_record);
    put_word(file, start, file->len);
}

static void append_max_settings(GString *file) {
    gsize settings = begin_record(file, "GlobalSettings", "");
    gsize list = begin_record(file, "Properties70", "");
    for (gsize i = 0; i < G_N_ELEMENTS(max_settings); i++) {
        const char *name = max_settings[i].name;
        if (is_whole(i))
            begin_record(file, "P", "SSSSI", name, "int", "Integer", "",
                         (int)max_settings[i].value);
        else
            begin_record(file, "P", "SSSSD", name, "double", "Number", "", max_settings[i].value);
    }
    end_record(file, list);
    end_record(file, settings);
}

static void test_units_and_axes_of_binary_fbx(void) {
    g_auto(Model) model = model_new();
    g_autoptr(GString) file = g_string_new_len("Kaydara FBX Binary  \0\x1a", 23);
    put_word(file, file->len, 7400);
    gsize record = begin_record(file, "FBXHeaderExtension", "");
    begin_record(file, "FBXVersion", "I", 7400);
    end_record(file, record);
    append_max_settings(file);
    record = begin_record(file, "Objects", "");
    end_record(file, begin_record(file, "Model", "LSS", 2, "Model::t", "Null"));
    end_record(file, record);
    record = begin_record(file, "Connections", "");
    begin_record(file, "C", "SLL", "OO", 2, 0);
    end_record(file, record);
    g_string_append_len(file, null_record, sizeof null_record);
    convert_bytes(&model, "a.fbx", file->str, file->len);
    const LqMat4 *world = &lq_frame_get_nodes(model.frame)[1].world;
    lq_assert_vec3(lq_mat4_transform_point(world, (LqVec3){1, 2, 3}),
                   (LqVec3){0.0254, 0.0762, -0.0508}, 1e-8);
}

/* A material with no specular colour still has highlights. */
static void test_opacity_and_highlights(void) {
    g_auto(Model) model = model_new();
    g_autofree char *unassigned =
        extend_fbx("Material: 5, 'Material::m', '' {\nShadingModel: 'phong'\n"
                   "Properties70: {\nP: 'Opacity', 'double', 'Number', '',0.25\n}\n}\n",
                   "C: 'OO',5,2\n");
    g_autofree char *fbx =
        replace(unassigned, "PolygonVertexIndex:",
                "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n"
                "ReferenceInformationType: \"IndexToDirect\"\nMaterials: *1 {\na: 0\n}\n}\n"
                "Layer: 0 {\nLayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: "
                "0\n}\n}\nPolygonVertexIndex:");
    const char *mtl = "newmtl m\nKd 1 0 0\nd 0.25\n";
    const char *const files[][2] = {
        {"a.fbx", fbx}, {"a.obj", "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"}};
    model_add_file(&model, "m.mtl", mtl, strlen(mtl));
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        const LqScene *scene = convert_text(&model, files[i][0], files[i][1]);
        const LqMaterial *material = &scene->materials.items[get_primitive(scene, 0)->material];
        g_assert_cmpfloat(material->factors.opacity, ==, 0.25);
        g_assert_cmpint(material->alpha_mode, ==, LQ_ALPHA_BLEND);
        g_assert_cmpfloat(material->ior, ==, 1.5);
        lq_assert_vec3(material->specular_color, (LqVec3){1, 1, 1}, 0);
    }
}

static void test_obj_of_bare_vertices(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = convert_text(&model, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 2 3\n");
    g_assert_cmpint(get_primitive(scene, 0)->topology, ==, LQ_TOPOLOGY_POINTS);
    g_assert_cmpuint(get_primitive(scene, 0)->vertex_count, ==, 3);
    lq_assert_vec3(get_primitive(scene, 0)->bounds.max, (LqVec3){1, 2, 3}, 0);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/convert/units-and-axes-of-text-fbx", test_units_and_axes_of_text_fbx);
    g_test_add_func("/convert/units-and-axes-of-binary-fbx", test_units_and_axes_of_binary_fbx);
    g_test_add_func("/convert/opacity-and-highlights", test_opacity_and_highlights);
    g_test_add_func("/convert/obj-of-bare-vertices", test_obj_of_bare_vertices);
    return g_test_run();
}
