/* OBJ, MTL, PLY and STL in the spellings that their exporters use. */
#include "converting.h"

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
#define LOWER "(0 0, 1 0, 1 1)"
#define UPPER "(0 0, 1 1, 0 1)"

/* sRGB 200, 80, 20 in linear light. */
static const LqVec3 rust = {0.577580, 0.080220, 0.006995};
static const LqVec3 red = {1, 0, 0}, blue = {0, 0, 1}, white = {1, 1, 1};

static void describe_primitive(const LqPrimitive *primitive, GString *text) {
    guint size = primitive->topology == LQ_TOPOLOGY_POINTS  ? 1
                 : primitive->topology == LQ_TOPOLOGY_LINES ? 2
                                                            : 3;
    for (guint i = 0; i < primitive->indices.count; i++) {
        LqVec3 point = get_vec3(primitive->positions, primitive->indices.items[i], 3);
        g_string_append_printf(text, "%s%g %g%s", i % size ? ", " : "(", point.x + 0, point.y + 0,
                               i % size == size - 1 ? ")" : "");
    }
}

/* `expected` has the x and y of each corner of each point, line and triangle. */
static void assert_shapes(const LqScene *scene, const char *expected) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < scene->meshes.count; i++)
        for (guint k = 0; k < scene->meshes.items[i].primitives.count; k++)
            describe_primitive(&scene->meshes.items[i].primitives.items[k], text);
    g_assert_cmpstr(text->str, ==, expected);
}

/* The corner's colour times its material's. */
static void assert_color(const LqScene *scene, guint corner, LqVec3 expected) {
    const LqPrimitive *primitive = get_primitive(scene, 0);
    g_assert_nonnull(primitive->colors);
    LqVec3 own = get_vec3(primitive->colors, primitive->indices.items[corner], 4);
    LqVec3 base = get_material(scene)->factors.base_color;
    lq_assert_vec3((LqVec3){own.x * base.x, own.y * base.y, own.z * base.z}, expected, 1e-4);
}

/* With v upwards. */
static void assert_uvs(const LqScene *scene, const double uvs[][2], guint count) {
    const LqPrimitive *primitive = get_primitive(scene, 0);
    g_assert_cmpuint(primitive->indices.count, ==, count);
    for (guint i = 0; i < count; i++) {
        const float *uv = primitive->uvs[0] + (gsize)2 * primitive->indices.items[i];
        lq_assert_vec3((LqVec3){uv[0], 1 - uv[1], 0}, (LqVec3){uvs[i][0], uvs[i][1], 0}, 1e-6);
    }
}

static const LqScene *convert_warned(Model *model, const char *name, const char *text,
                                     LqProblemKind kind, const char *words) {
    const LqScene *scene = convert_bytes(model, name, text, strlen(text));
    lq_assert_problem(model->problems, kind, words);
    return scene;
}

static void assert_text_refused(Model *model, const char *name, const char *text,
                                const char *words) {
    assert_refused(model, name, text, strlen(text), words);
}

static void add_mtl(Model *model, const char *text) {
    model_add_file(model, "m.mtl", text, strlen(text));
}

static void test_obj_spellings(void) {
    g_auto(Model) model = model_new();
    const char *const files[] = {
        "v .5 -.5 0\nv 1. .0 0\nv +1 15e-1 .0\nf 1 2 3\n",
        "v 0,5 -0,5 0\nv 1 0 0 1\nv 1 1,5 0 2\nf +1 02 -1\n",
        "v 0.5 -0.5 0 # corner 1\nv 1 0 0#2\nv 1 1.5 0\nf 1 2 3 # 1 tri\n",
        "# in C:\\models\\\nv 0.5 -0.5 0 # \\\nv 1 0 \\\r\n0\nv 1 1.5 0\ng a\\ \nf 1 \\\n2 3\n",
        "V 0.5 -0.5 0\nV 1 0 0\nV 1 1.5 0\nvn 0 0 1\nF 1/1/1 2/2/1 3/3/1\n",
        "f 1 2 3\nv 0.5 -0.5 0\nv 1 0 0\nv 1 1.5 0\nvt .5\nvn 1.#QNAN -1.#IND 0\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        assert_shapes(convert_text(&model, "a.obj", files[i]), "(0.5 -0.5, 1 0, 1 1.5)");
    assert_text_refused(&model, "a.obj", "v 0 0 0 1 x 0\n" SQUARE, "line 1: a number is missing");
    assert_text_refused(&model, "a.obj", "v 0 0 # 0\n" SQUARE, "line 1: a number is missing");
}

static const double seam[][2] = {{.1, .1}, {.2, .1}, {.2, .2}, {.8, .8}, {.9, .9}, {.8, .9}};

static void test_obj_uvs(void) {
    g_auto(Model) model = model_new();
    model_add_png(&model, "t.png");
    add_mtl(&model, "newmtl a\nmap_Kd t.png\n");
    assert_uvs(convert_text(&model, "a.obj",
                            "# C:\\\nmtllib m.mtl #mine\n" SQUARE
                            "vt .1 .1\nvt .2 .1 0\nvt .2 .2\nvt .8 .8\nvt .9 .9\nvt .8 .9 # last\n"
                            "usemtl a\nf 1/1 2/2 3/3\nf 1/-3 3/-2 4/-1\n"),
               seam, 6);
}

static const LqMaterial *use_material(Model *model, const char *name) {
    g_autofree char *obj =
        g_strdup_printf("mtllib m.mtl\n" SQUARE "vt 0 0\nusemtl %s\nf 1/1 2/1 3/1\n", name);
    return get_material(convert_bytes(model, "a.obj", obj, strlen(obj)));
}

static void test_comments_after_names(void) {
    g_auto(Model) model = model_new();
    add_mtl(&model,
            "newmtl a # wood\nKd .1 0 0\nnewmtl a#b\nKd .2 0 0\nnewmtl Material #25\nKd .3 0 0\n"
            "newmtl Material #26\nKd .4 0 0\nnewmtl #f00\nKd .5 0 0\nnewmtl c #oak\nKd .6 0 0\n");
    const struct {
        const char *name;
        double red;
    } cases[] = {{"a", .1},
                 {"a # pine", .1},
                 {"a #pine", .1},
                 {"a#b", .2},
                 {"Material #25", .3},
                 {"Material #26 # x", .4},
                 {"#f00", .5},
                 {"c", .6}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        lq_assert_vec3(use_material(&model, cases[i].name)->factors.base_color,
                       (LqVec3){cases[i].red, 0, 0}, 1e-6);
        lq_assert_no_problems(model.problems);
    }
    use_material(&model, "Material #27");
    lq_assert_problem(model.problems, LQ_PROBLEM_BAD_REFERENCE, "\"Material #27\"");
}

static void test_comments_after_files(void) {
    g_auto(Model) model = model_new();
    const char *const cases[][2] = {{"t.png", " # diffuse"},
                                    {"t.png", " #old.png"},
                                    {"t#1.png", ""},
                                    {"Map #1.png", " # x"},
                                    {"Map # 2.png", ""}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *mtl =
            g_strconcat("newmtl a\nmap_Kd -s .5 .5 ", cases[i][0], cases[i][1], NULL);
        model_add_png(&model, cases[i][0]);
        add_mtl(&model, mtl);
        use_material(&model, "a");
        lq_assert_no_problems(model.problems);
        g_assert_cmphex(get_texel(model.project.scene, 0, 1), ==, 0x0000ff80);
    }
}

static void test_mtl_numbers(void) {
    g_auto(Model) model = model_new();
    const struct {
        const char *lines;
        LqVec3 color;
        double opacity;
    } cases[] = {
        {"Kd 0.5", {.5, .5, .5}, 1},
        {"kd .5 # 1 0", {.5, .5, .5}, 1},
        {"KD .25 0,5 1.#red\nd .5 # half", {.25, .5, 1}, .5},
        {"Kd 1 0 0\nd 1.0\nTr 1.0", red, 1},
        {"Kd 1 0 0\nTr 1.000000", red, 1},
        {"Kd 1 0 0\nTr 1.0\nd .75", red, .75},
        {"Kd 1 0 0\nd -halo .75", red, .75},
        {"d 1\nnewmtl b\nd 1\nnewmtl a\nKd 1 0 0\nTr .25\ndensity 0", red, .75},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *mtl = g_strconcat("newmtl a\n", cases[i].lines, NULL);
        add_mtl(&model, mtl);
        const LqMaterial *material = use_material(&model, "a");
        lq_assert_no_problems(model.problems);
        lq_assert_vec3(material->factors.base_color, cases[i].color, 0);
        g_assert_cmpfloat(material->factors.opacity, ==, cases[i].opacity);
    }
    const char *const damaged[] = {"newmtl a\nKd 1 0\n", "newmtl a\nKd spectral a.rfl\n",
                                   "newmtl a\nKd nan 0 0\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(damaged); i++) {
        add_mtl(&model, damaged[i]);
        use_material(&model, "a");
        lq_assert_problem(model.problems, LQ_PROBLEM_UNREADABLE, "m.mtl, line 2: \"Kd\"");
    }
}

static void test_obj_colors(void) {
    g_auto(Model) model = model_new();
    add_mtl(&model, "newmtl plain\nNs 9\nnewmtl half\nKd .5\n");
    const char *const colors[] = {".784314 .313725 .078431", "200 80 20", "200 80 20 255",
                                  "0.784314 0.313725 0.078431 1 # rgba"};
    const char *const ends[] = {"f 1 2 3\n", "o cloud\n", "l 3 1 2 3\n",
                                "mtllib m.mtl\nusemtl plain\nf 1 2 3\n",
                                "mtllib m.mtl\nf 1 2 3\nusemtl half\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(colors) * G_N_ELEMENTS(ends); i++) {
        const char *color = colors[i % G_N_ELEMENTS(colors)];
        g_autofree char *obj = g_strdup_printf("v 0 0 0 %s\nv 1 0 0 %s\nv 1 1 0 %s\n%s", color,
                                               color, color, ends[i / G_N_ELEMENTS(colors)]);
        assert_color(convert_text(&model, "a.obj", obj), 2, rust);
    }
    const LqScene *scene = convert_text(
        &model, "a.obj",
        "v 0 0 0\nv 1 0 0 1 0 0\nv 1 1 0 1 0 0\nv 1 1 0 0 0 1\nv 0 1 0 0 0 1\nf 1 2 3\nf 1 4 5\n");
    assert_color(scene, 0, white);
    assert_color(scene, 2, red);
    assert_color(scene, 4, blue);
    scene = convert_text(&model, "a.obj", "mtllib m.mtl\nusemtl half\nv 0 0 0 1 0 0\np 1\n");
    assert_color(scene, 0, (LqVec3){.5, 0, 0});
}

static void test_free_form(void) {
    g_auto(Model) model = model_new();
    assert_shapes(convert_warned(&model, "a.obj", SQUARE "f 1 2 3\ncurv 0 1 1 2 3 4\nend\n",
                                 LQ_PROBLEM_UNSUPPORTED, "free-form"),
                  LOWER);
    const char *const files[] = {SQUARE "f 1 2 3\nsurf 0 1 0 1 1 2 3 4\nend\n",
                                 SQUARE "curv 0 1 1 2 3 4\nend\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GError) error = NULL;
        model_add_file(&model, "a.obj", files[i], strlen(files[i]));
        g_assert_null(try_file(&model, "a.obj", &error));
        g_assert_error(error, LQ_ERROR, LQ_ERROR_UNSUPPORTED);
    }
}

/* An L of three unit squares, from each of its corners. */
static void test_concave_face(void) {
    g_auto(Model) model = model_new();
    for (int first = 0; first < 6; first++) {
        g_autoptr(GString) obj =
            g_string_new("v 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nf");
        for (int i = 0; i < 6; i++)
            g_string_append_printf(obj, " %d", 1 + (first + i) % 6);
        g_assert_cmpfloat(measure_area(convert_text(&model, "a.obj", obj->str)), ==, 3);
    }
}

/* Two faces meet at a right angle along the x axis. */
static void test_smoothing_groups(void) {
    g_auto(Model) model = model_new();
    const char *obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ns 1\nf 1 2 3\ns 1\nf 1 4 2\n";
    lq_assert_vec3(get_vec3(get_primitive(convert_text(&model, "a.obj", obj), 0)->normals, 0, 3),
                   (LqVec3){0, G_SQRT2 / 2, G_SQRT2 / 2}, 1e-6);
    g_autofree char *apart = replace(obj, "3\ns 1", "3\ns 2");
    lq_assert_vec3(get_vec3(get_primitive(convert_text(&model, "a.obj", apart), 0)->normals, 0, 3),
                   (LqVec3){0, 0, 1}, 0);
}

#define PLY_HEAD "ply\nformat ascii 1.0\n"
#define PLY_VERTICES "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_FACES(count) "element face " #count "\nproperty list uchar int vertex_indices\n"
#define PLY_SQUARE "end_header\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n"
#define PLY_COLORS(prefix)                                                                         \
    "property " prefix "red\nproperty " prefix "green\nproperty " prefix "blue\n"

static void test_points_and_lines(void) {
    g_auto(Model) model = model_new();
    const char *const cases[][2] = {
        {SQUARE "f 1 2 3\nf 1 3\n", "(0 0, 1 1)" LOWER},
        {SQUARE "f 4\nf\nf 1 2 3\n", "(0 1)" LOWER},
        {SQUARE "f 2 4\nf 3\n", "(1 1)(1 0, 0 1)"},
        {SQUARE "l 2\nl\nl 1 2 3\np 3 4\n", "(1 0)(1 1)(0 1)(0 0, 1 0)(1 0, 1 1)"},
        {SQUARE "vt 0 0\nvn 0 0 1\nf 1/1/1 2/1/1 3/1/1 4/1/1\nf 2/1/1 4/1/1\nf 3/1/1\n",
         "(1 1)(1 0, 0 1)" LOWER UPPER},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_shapes(convert_text(&model, "a.obj", cases[i][0]), cases[i][1]);
    assert_shapes(convert_text(&model, "a.ply",
                               PLY_HEAD PLY_VERTICES PLY_FACES(4) PLY_SQUARE
                               "0\n2 1 3\n3 0 1 2\n1 2\n"),
                  "(1 1)(1 0, 0 1)" LOWER);
}

static void test_utf16(void) {
    g_auto(Model) model = model_new();
    const char *const encodings[] = {"UTF-16", "UTF-16LE", "UTF-16BE"};
    const guint formats[] = {OBJ, PLY, STL};
    for (gsize i = 0; i < G_N_ELEMENTS(encodings); i++) {
        gsize size = 0;
        for (gsize k = 0; k < G_N_ELEMENTS(formats); k++) {
            const Triangle *file = &triangles[formats[k]];
            g_autofree char *wide =
                g_convert(file->text, -1, encodings[i], "UTF-8", NULL, &size, NULL);
            assert_refused(&model, file->name, wide, size, "UTF-16");
        }
        g_autofree char *mtl =
            g_convert("newmtl a\n", -1, encodings[i], "UTF-8", NULL, &size, NULL);
        model_add_file(&model, "m.mtl", mtl, size);
        assert_text_refused(&model, "a.obj", "mtllib m.mtl\n" SQUARE,
                            "m.mtl: the text is in UTF-16");
    }
}

static void test_ply_seam(void) {
    g_auto(Model) model = model_new();
    model_add_png(&model, "t.png");
    const char *ply = PLY_HEAD "comment TextureFile t.png\n" PLY_VERTICES PLY_FACES(
        2) "property list uchar float texcoord\n" PLY_SQUARE
           "3 0 1 2 6 .1 .1 .2 .1 .2 .2\n3 0 2 3 6 .8 .8 .9 .9 .8 .9\n";
    const LqScene *scene = convert_text(&model, "a.ply", ply);
    assert_shapes(scene, LOWER UPPER);
    assert_uvs(scene, seam, 6);
    g_autofree char *damaged = replace(ply, "6 .1 .1", "4");
    assert_text_refused(&model, "a.ply", damaged, "line 16: a face's \"texcoord\"");
}

static void test_ply_colors(void) {
    g_auto(Model) model = model_new();
    const LqScene *scene = convert_text(&model, "a.ply",
                                        PLY_HEAD PLY_VERTICES PLY_FACES(2) PLY_COLORS("uchar ")
                                            PLY_SQUARE "3 0 1 2 200 80 20\n3 0 2 3 0 0 255\n");
    assert_shapes(scene, LOWER UPPER);
    for (guint corner = 0; corner < 6; corner++)
        assert_color(scene, corner, corner < 3 ? rust : blue);
    const char *const cases[][2] = {
        {PLY_COLORS("uchar diffuse_"), "200 80 20"},       {PLY_COLORS("int "), "200 80 20"},
        {PLY_COLORS("ushort "), "51400 20560 5140"},       {PLY_COLORS("float "), "200 80 20"},
        {PLY_COLORS("float "), ".784314 .313725 .078431"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *color = cases[i][1];
        g_autofree char *ply = g_strdup_printf(
            PLY_HEAD PLY_VERTICES
            "%s" PLY_FACES(1) "end_header\n0 0 0 %s\n1 0 0 %s\n1 1 0 %s\n0 1 0 %s\n3 0 1 2\n",
            cases[i][0], color, color, color, color);
        assert_color(convert_text(&model, "a.ply", ply), 1, rust);
    }
    scene = convert_text(&model, "a.ply",
                         PLY_HEAD PLY_VERTICES PLY_FACES(1) "element material 1\n" PLY_COLORS(
                             "uchar diffuse_") PLY_SQUARE "3 0 1 2\n255 51 0\n");
    lq_assert_vec3(get_material(scene)->factors.base_color, (LqVec3){1, .2, 0}, 1e-6);
}

static void test_ply_edges(void) {
    g_auto(Model) model = model_new();
    assert_shapes(
        convert_text(&model, "a.ply",
                     PLY_HEAD PLY_VERTICES
                     "element edge 1\nproperty int vertex1\nproperty int vertex2\n" PLY_SQUARE
                     "0 2\n"),
        "(0 0, 1 1)");
}

/* An alpha of 0 throughout means that there is none. */
static void test_vertex_alpha(void) {
    g_auto(Model) model = model_new();
    const struct {
        guint code;
        double alpha;
    } cases[] = {{51, 0.2}, {255, 1}, {0, 1}};
    for (gsize i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(
            i % 2 ? "v 0 0 0 200 80 20 %u\n"
                  : PLY_HEAD "element vertex 1\nproperty float x\n" PLY_COLORS(
                        "uchar ") "property uchar alpha\nend_header\n0 200 80 20 %u\n",
            cases[i / 2].code);
        const LqScene *scene = convert_text(&model, i % 2 ? "a.obj" : "a.ply", text);
        assert_color(scene, 0, rust);
        g_assert_cmpfloat_with_epsilon(get_primitive(scene, 0)->colors[3], cases[i / 2].alpha,
                                       1e-6);
        g_assert_cmpint(get_material(scene)->alpha_mode, ==,
                        i < 2 ? LQ_ALPHA_BLEND : LQ_ALPHA_OPAQUE);
    }
}

static void test_ply_strips(void) {
    g_auto(Model) model = model_new();
    const char *const cases[][2] = {
        {"5 0 1 3 2 -1", "(0 0, 1 0, 0 1)(0 1, 1 0, 1 1)"},
        {"7 0 1 2 -1 0 2 3", LOWER UPPER},
        {"7 0 1 2 2 0 0 3", LOWER},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *ply =
            g_strconcat(PLY_HEAD PLY_VERTICES
                        "element tristrips 1\nproperty list int int vertex_indices\n" PLY_SQUARE,
                        cases[i][0], "\n", NULL);
        assert_shapes(convert_text(&model, "a.ply", ply), cases[i][1]);
    }
}

#define PLY_OF_ONE_FACE PLY_HEAD PLY_VERTICES PLY_FACES(1) PLY_SQUARE

static void test_ply_surplus(void) {
    g_auto(Model) model = model_new();
    const char *const files[] = {
        PLY_OF_ONE_FACE "3 0 1 2\n3 0 2 3\n",
        PLY_OF_ONE_FACE "3 0 1 2 3\n",
        "ply\nformat binary_big_endian 1.0\nelement vertex 1\nproperty char x\nproperty char y\n"
        "property char z\nend_header\n\1\2\3\4\5\6",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        assert_shapes(convert_warned(&model, "a.ply", files[i], LQ_PROBLEM_UNREADABLE,
                                     "more than its header"),
                      i < 2 ? LOWER : "(1 2)");
    assert_shapes(convert_text(&model, "a.ply", PLY_OF_ONE_FACE "3 0 1 2\r\n\r\n\x1a"), LOWER);
    g_autofree char *unknown = replace(triangles[PLY].text, "ascii", "packed");
    assert_text_refused(&model, "a.ply", unknown, "no known format");
}

#define STL_SHAPE "(0 0, 2 0, 0 3)"

static void test_stl_spellings(void) {
    g_auto(Model) model = model_new();
    const char *stl = triangles[STL].text;
    const char *const changes[][2] = {
        {"solid t", "solid my facet part"},
        {"solid t", "solid vertex 1 endsolid"},
        {"solid t", "solid Geh\xe4use"},
        {"solid t", "solid"},
        {"\n", " "},
        {"\n", "\r"},
        {"end", "end "},
        {"2 0 0", "2. .0\n0"},
        {"normal 0 0 1", "normal -1.#IND 1.#QNAN nan"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autofree char *text = replace(stl, changes[i][0], changes[i][1]);
        const LqScene *scene = convert_text(&model, "a.stl", text);
        assert_shapes(scene, STL_SHAPE);
        g_assert_true(lq_primitive_is_flat(get_primitive(scene, 0)));
    }
    g_autofree char *upper = g_ascii_strup(stl, -1), *both = g_strconcat(upper, stl, NULL);
    assert_shapes(convert_text(&model, "a.stl", both), STL_SHAPE STL_SHAPE);
    g_autofree char *lacking = replace(stl, "vertex 2 0 0\n", "");
    assert_text_refused(&model, "a.stl", lacking,
                        "line 6: a facet needs 3 vertices, and this has 2");
    g_autofree char *damaged = replace(stl, "2 0 0", "2 0");
    assert_text_refused(&model, "a.stl", damaged, "a number is missing");
}

static void test_stl_tail(void) {
    g_auto(Model) model = model_new();
    /* One facet, with the high bytes of 2 and 3 in binary32, then zeros and a line end. */
    guint8 stl[200] = {[80] = 1, [111] = 0x40, [126] = 0x40, 0x40, [134] = '\n'};
    const gsize sizes[] = {134, 135, sizeof stl};
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        assert_shapes(convert_bytes(&model, "a.stl", stl, sizes[i]), STL_SHAPE);
        lq_assert_no_problems(model.problems);
    }
    memcpy(stl + 134, stl + 84, 50);
    assert_shapes(convert_bytes(&model, "a.stl", stl, 184), STL_SHAPE);
    lq_assert_problem(model.problems, LQ_PROBLEM_UNREADABLE, "more than its header");
    stl[80] = 0;
    assert_refused(&model, "a.stl", stl, 184, "declares no triangles");
}

static void test_black_beside_a_texture(void) {
    g_auto(Model) model = model_new();
    model_add_png(&model, "t.png");
    const char *const libraries[] = {"newmtl a\nKd 0.00 0.00 0.00\nmap_Kd t.png\n",
                                     "newmtl a\nmap_Kd t.png\nKd 0 0 0\n", "newmtl a\nKd 0 0 0\n"};
    for (gsize i = 0; i < G_N_ELEMENTS(libraries); i++) {
        g_free(lq_test_folder_write(&model.folder, "a.mtl", libraries[i]));
        const LqScene *scene = convert_text(
            &model, "a.obj", "mtllib a.mtl\n" SQUARE "vt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
        lq_assert_vec3(get_material(scene)->factors.base_color, i < 2 ? white : (LqVec3){0}, 0);
    }
}

/* The back of the square is cut along its other diagonal. */
static void test_faces_back_to_back(void) {
    g_auto(Model) model = model_new();
    g_free(
        lq_test_folder_write(&model.folder, "a.mtl",
                             "newmtl front\nKd 1 0 0\nnewmtl back\nKd 0 0 1\nnewmtl lone\nKd 1\n"));
    const LqScene *scene =
        convert_text(&model, "a.obj",
                     "mtllib a.mtl\n" SQUARE "v 0 0 1\n"
                     "usemtl front\nf 1 2 3 4\nusemtl back\nf 4 3 2 1\nusemtl lone\nf 1 2 5\n");
    g_assert_cmpuint(scene->materials.count, ==, 3);
    LQ_EACH (material, scene->materials)
        g_assert_cmpint(material->double_sided, ==, material->factors.base_color.y == 1);
}

/* VisCAM sets a flag and has blue first. Materialise clears it, and has red first. */
static void test_stl_colors(void) {
    g_auto(Model) model = model_new();
    guint8 stl[134] = {[80] = 1, [111] = 0x40, [126] = 0x40, 0x40, [132] = 0x1f, 0x80};
    assert_color(convert_bytes(&model, "a.stl", stl, sizeof stl), 0, blue);
    const guint8 header[] = {'C', 'O', 'L', 'O', 'R', '=', 200, 80, 20, 255};
    memcpy(stl, header, sizeof header);
    assert_color(convert_bytes(&model, "a.stl", stl, sizeof stl), 0, rust);
    stl[133] = 0;
    assert_color(convert_bytes(&model, "a.stl", stl, sizeof stl), 0, red);
}

#define THREE_POINTS                                                                               \
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float " \
    "z\n"

static void test_places_that_are_no_numbers(void) {
    g_auto(Model) model = model_new();
    const char *cloud = THREE_POINTS "end_header\n1 2 0\nnan nan nan\n3 4 0\n";
    assert_shapes(convert_bytes(&model, "a.ply", cloud, strlen(cloud)), "(1 2)(3 4)");
    lq_assert_problem(model.problems, LQ_PROBLEM_UNREADABLE, "left out: 1");
    const char *mesh = THREE_POINTS "element face 1\nproperty list uchar int vertex_indices\n"
                                    "end_header\n1 2 0\nnan 0 0\n3 4 0\n3 0 1 2\n";
    assert_refused(&model, "a.ply", mesh, strlen(mesh), "vertex 1");
    const char *obj = "v 0 0 0\nv inf 0 0\nv 0 1 0\nf 1 2 3\n";
    assert_refused(&model, "a.obj", obj, strlen(obj), "line 2");
}

static void test_splats_become_points(void) {
    g_auto(Model) model = model_new();
    const char *splats =
        THREE_POINTS "property float f_dc_0\nend_header\n0 0 0 1\n1 0 0 1\n0 1 0 1\n";
    convert_bytes(&model, "a.ply", splats, strlen(splats));
    lq_assert_problem(model.problems, LQ_PROBLEM_UNSUPPORTED, "splats");
}

static void test_ply_with_two_textures(void) {
    g_auto(Model) model = model_new();
    model_add_png(&model, "a.png");
    const guint8 tga[18 + 1] = {0, 0, 3, [12] = 1, 0, 1, 0, 8, 0, 0x40};
    model_add_file(&model, "b.tga", tga, sizeof tga);
    const LqScene *scene = convert_text(
        &model, "a.ply",
        PLY_HEAD "comment TextureFile a.png\ncomment TextureFile b.tga\n" PLY_VERTICES PLY_FACES(
            2) "property list uchar float texcoord\nproperty int texnumber\n" PLY_SQUARE
               "3 0 1 2 6 0 0 1 0 1 1 1\n3 0 2 3 6 0 0 1 1 0 1 0\n");
    assert_shapes(scene, LOWER UPPER);
    for (guint i = 0; i < 2; i++) {
        const LqMaterial *material =
            &scene->materials.items[scene->meshes.items[0].primitives.items[i].material];
        g_assert_cmphex(get_texel(scene, material->textures[LQ_TEXTURE_BASE_COLOR].image, 0), ==,
                        i ? 0xff0000ff : 0x404040ff);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/convert-text/obj-spellings", test_obj_spellings);
    g_test_add_func("/convert-text/obj-uvs", test_obj_uvs);
    g_test_add_func("/convert-text/comments-after-names", test_comments_after_names);
    g_test_add_func("/convert-text/comments-after-files", test_comments_after_files);
    g_test_add_func("/convert-text/mtl-numbers", test_mtl_numbers);
    g_test_add_func("/convert-text/obj-colors", test_obj_colors);
    g_test_add_func("/convert-text/free-form", test_free_form);
    g_test_add_func("/convert-text/concave-face", test_concave_face);
    g_test_add_func("/convert-text/smoothing-groups", test_smoothing_groups);
    g_test_add_func("/convert-text/points-and-lines", test_points_and_lines);
    g_test_add_func("/convert-text/utf16", test_utf16);
    g_test_add_func("/convert-text/ply-seam", test_ply_seam);
    g_test_add_func("/convert-text/ply-colors", test_ply_colors);
    g_test_add_func("/convert-text/ply-edges", test_ply_edges);
    g_test_add_func("/convert-text/vertex-alpha", test_vertex_alpha);
    g_test_add_func("/convert-text/ply-strips", test_ply_strips);
    g_test_add_func("/convert-text/ply-surplus", test_ply_surplus);
    g_test_add_func("/convert-text/stl-spellings", test_stl_spellings);
    g_test_add_func("/convert-text/stl-tail", test_stl_tail);
    g_test_add_func("/convert-text/black-beside-a-texture", test_black_beside_a_texture);
    g_test_add_func("/convert-text/faces-back-to-back", test_faces_back_to_back);
    g_test_add_func("/convert-text/stl-colors", test_stl_colors);
    g_test_add_func("/convert-text/places-that-are-no-numbers", test_places_that_are_no_numbers);
    g_test_add_func("/convert-text/splats-become-points", test_splats_become_points);
    g_test_add_func("/convert-text/ply-with-two-textures", test_ply_with_two_textures);
    return g_test_run();
}
