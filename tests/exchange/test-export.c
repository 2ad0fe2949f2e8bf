/* The expected numbers are worked out from each format's definition. */
#include "exchange-fixture.h"
#include "images/png-file.h"

#include "image/srgb.h"

#define AT_VGA " --size 640x480"

static void test_golden_pose(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    lq_assert_call(&folder, 0, "", "export golden.json --format nerfstudio -o y --up y" AT_VGA);
    assert_numbers(&folder, "y/transforms.json", "$.frames[0].transform_matrix",
                   "0 0 1 1  1 0 0 2  0 1 0 3  0 0 0 1", -1);
    lq_assert_call(&folder, 0, "", "export golden.json --format nerfstudio -o z" AT_VGA);
    assert_numbers(&folder, "z/transforms.json", "$.frames[0].transform_matrix",
                   "0 0 1 1  0 -1 0 -3  1 0 0 2  0 0 0 1", -1);
    assert_numbers(&folder, "z/transforms.json", "$.applied_transform",
                   "1 0 0 0  0 0 -1 0  0 1 0 0", -1);
    static const char *const lens[][2] = {
        {"$.fl_x", "500"}, {"$.fl_y", "500"}, {"$.cx", "320"}, {"$.cy", "240"}};
    for (guint i = 0; i < G_N_ELEMENTS(lens); i++)
        assert_numbers(&folder, "z/transforms.json", lens[i][0], lens[i][1], -1);
    lq_assert_call(&folder, 0, "", "export golden.json -o camera_path.json" AT_VGA);
    assert_numbers(&folder, "camera_path.json", "$.camera_path[0].camera_to_world",
                   "0 0 1 1  0 -1 0 -3  1 0 0 2  0 0 0 1", -1);
    assert_numbers(&folder, "camera_path.json", "$.camera_path[0].fov", "51.282012", -1);

    lq_assert_call(&folder, 0, "World to camera",
                   "export golden.json --format colmap -o c --points 0" AT_VGA);
    assert_numbers(&folder, "c/cameras.txt", NULL, "1 640 480 500 500 320 240", -1);
    assert_numbers(&folder, "c/images.txt", NULL, "1 0.5 0.5 0.5 -0.5 -2 3 1 1 0", 1);
    lq_assert_call(&folder, 0, "", "export golden.json -o g.tum");
    assert_numbers(&folder, "g.tum", NULL, "0 1 2 3 -0.5 -0.5 0.5 0.5", 4);
    lq_assert_call(&folder, 0, "", "export golden.json -o xyz.chan --order xyz");
    assert_numbers(&folder, "xyz.chan", NULL, "0 1 2 3 90 0 90 51.282012", -1);
    lq_assert_call(&folder, 0, "", "export golden.json -o zxy.chan");
    assert_numbers(&folder, "zxy.chan", NULL, "0 1 2 3 0 90 90 51.282012", -1);
}

static LqImage *load_png(const LqTestFolder *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    LqImage *image = lq_png_decode(bytes, NULL);
    g_assert_nonnull(image);
    return image;
}

static LqVec3 find_marker(const LqTestFolder *folder, const char *name) {
    g_autoptr(LqImage) image = load_png(folder, name);
    LqVec3 sum = {0};
    for (guint y = 0; y < image->height; y++)
        for (guint x = 0; x < image->width; x++)
            sum = lq_vec3_add(
                sum, lq_vec3_scale(
                         (LqVec3){x + 0.5, y + 0.5, 1},
                         lq_srgb_decode(
                             ((const guint8 *)image->pixels)[4 * ((gsize)y * image->width + x)] /
                             255.0)));
    return lq_vec3_scale(sum, 1 / sum.z);
}

/* From the text of a COLMAP model alone. */
static LqVec3 project_marker(const LqTestFolder *folder) {
    g_autofree char *cameras = lq_test_folder_read(folder, "c/sparse/0/cameras.txt"),
                    *images = lq_test_folder_read(folder, "c/sparse/0/images.txt");
    g_autoptr(GArray) lens = list_numbers(cameras), pose = list_numbers(images);
    const double *k = (const double *)lens->data + 3, *p = (const double *)pose->data + 1;
    LqVec3 seen = lq_vec3_add(lq_quat_rotate((LqQuat){p[1], p[2], p[3], p[0]}, (LqVec3){-4, 3, 1}),
                              (LqVec3){p[4], p[5], p[6]});
    return (LqVec3){k[0] * seen.x / seen.z + k[2], k[1] * seen.y / seen.z + k[3], 1};
}

static void test_poses_match_pixels(void) {
    static const struct {
        const char *base, *size;
        LqVec3 marker;
    } cases[] = {
        {GOLDEN, "640x480", {420, 440, 1}},
        {GOLDEN ", 'lens.shift_x': 0.020833333333333332", "640x480", {430, 440, 1}},
        {GOLDEN ", 'lens.shift_y': -0.25", "640x480", {420, 320, 1}},
        {GOLDEN ", 'lens.shift_y': -0.25", "480x640", {240 + 400 / 3.0, 160 + 800 / 3.0, 1}},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(LqTestFolder) folder = fixture_new();
        fixture_write_sequence(&folder, "s.json", 1, cases[i].base, "");
        lq_assert_call(&folder, 0, "", "render s.json --out r --size %s", cases[i].size);
        lq_assert_call(&folder, 0, "", "export r/run-0001 --format colmap -o c --copy-images");
        lq_assert_vec3(project_marker(&folder), cases[i].marker, 1e-6);
        lq_assert_vec3(find_marker(&folder, "c/images/000000.png"), cases[i].marker, 0.1);
    }
}

static void test_changes_of_space(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    g_autofree char *dataparser =
        lq_test_json("{'transform': [[1, 0, 0, 1], [0, 1, 0, 0], [0, 0, 1, 0]], 'scale': 0.5}");
    g_free(lq_test_folder_write(&folder, "d.json", dataparser));
    lq_assert_call(&folder, 0, "", "export golden.json -o path.json --dataparser d.json");
    assert_numbers(&folder, "path.json", "$.camera_path[0].camera_to_world",
                   "0 0 1 1  1 0 0 1  0 1 0 1.5  0 0 0 1", -1);
    lq_assert_call(&folder, 0, "", "export golden.json --format nerfstudio -o n --origin 1,2,4");
    assert_numbers(&folder, "n/transforms.json", "$.frames[0].transform_matrix",
                   "0 0 1 0  0 -1 0 1  1 0 0 0  0 0 0 1", -1);
    assert_numbers(&folder, "n/transforms.json", "$.applied_transform",
                   "1 0 0 -1  0 0 -1 4  0 1 0 -2", -1);
}

static void test_camera_on_a_parent(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    g_autofree char *model =
        lq_test_json("{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'cameras': "
                     "[{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.1}}],"
                     " 'nodes': [{'name': 'Car', 'translation': [10, 0, 0], 'rotation': [0, "
                     "0.7071067811865476, 0, 0.7071067811865476], 'children': [1]},"
                     " {'name': 'Eye', 'camera': 0, 'translation': [0, 0, 2]}]}");
    g_autofree char *sequence = lq_test_json(
        "{'format': 'luseq.sequence', 'version': 1, 'id': 's', 'world': {'path': 'car.gltf'}, "
        "'ticks_per_second': 24, 'rate': 24,"
        " 'range': [0, 1], 'bindings': [{'id': 'eye', 'kind': 'node', 'node': ['Car', 'Eye']}]}");
    g_free(lq_test_folder_write(&folder, "car.gltf", model));
    g_free(lq_test_folder_write(&folder, "car.json", sequence));
    lq_assert_call(&folder, 0, "", "export car.json --format nerfstudio --up y -o n");
    assert_numbers(&folder, "n/transforms.json", "$.frames[0].transform_matrix",
                   "0 0 1 12  0 1 0 0  -1 0 0 0  0 0 0 1", -1);
}

static void test_zoom_is_per_frame(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    lq_assert_call(&folder, 0, "", "export tour.json --format nerfstudio -o n" AT_VGA);
    g_autofree char *text = lq_test_folder_read(&folder, "n/transforms.json");
    lq_assert_json(text, "$.fl_x", "");
    g_assert_cmpfloat_with_epsilon(lq_test_query_number(text, "$.frames[11].fl_x"), 240 / tan(0.6),
                                   1e-9);
}

/* The marker's near side is 0.05 m before its centre. It is 2.5 m away, and then further. */
static void test_depth_images(void) {
    static const struct {
        const char *z, *unit;
        guint codes[2];
    } cases[] = {{"66.05", "0.001", {2500, 65000}},
                 {"71.05", "0.002", {1250, 35000}},
                 {"901.05", "0.02", {125, 45000}}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(LqTestFolder) folder = fixture_new();
        g_autofree char *track = g_strdup_printf(
            "'tracks': [{'id': 't', 'binding': 'eye', 'channel': 'translation', 'keys': ["
            "{'tick': 0, 'value': [-4, 3, 3.55]}, {'tick': 1, 'value': [-4, 3, %s]}]}]",
            cases[i].z);
        fixture_write_sequence(&folder, "s.json", 2, "'lens.fov_y': 0.002", track);
        lq_assert_call(&folder, 0, "", "render s.json --out r --size 9x9 --passes depth");
        lq_assert_call(&folder, 0, i ? cases[i].unit : "",
                       "export r/run-0001 --format nerfstudio -o n");
        assert_numbers(&folder, "n/transforms.json", "$.depth_unit_scale_factor", cases[i].unit,
                       -1);
        for (guint frame = 0; frame < 2; frame++) {
            g_autofree char *name = g_strdup_printf("n/transforms-depth/%06u.png", frame);
            g_autoptr(LqImage) depth = load_png(&folder, name);
            const guint16 *codes = depth->pixels;
            g_assert_cmpuint(codes[(gsize)4 * (4 * 9 + 4)], ==, cases[i].codes[frame]);
            g_assert_true(frame == 0 || codes[0] == 0);
        }
    }
}

static void test_lenses_are_refused_by_name(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    fixture_write_sequence(&folder, "shifted.json", 1, "'lens.shift_x': 0.1", "");
    fixture_write_sequence(&folder, "parallel.json", 1, "'lens.projection': 'orthographic'", "");
    static const char *const cases[][3] = {
        {"shifted", "chan", "shift"},
        {"shifted", "camera-path", "shift"},
        {"shifted", "gltf", "shift"},
        {"parallel", "colmap", "orthographic"},
        {"parallel", "nerfstudio", "orthographic"},
        {"parallel", "chan", "orthographic"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(LqCall) call =
            lq_call(&folder, "export %s.json --format %s -o out", cases[i][0], cases[i][1]);
        g_assert_cmpint(call.status, >=, 2);
        lq_assert_ended(&call, call.status, cases[i][2]);
        g_assert_false(lq_test_folder_has(&folder, "out"));
    }
}

static void test_nothing_is_overwritten(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    g_free(lq_test_folder_write(&folder, "mine.csv", "mine"));
    lq_assert_call(&folder, 2, "mine.csv", "export golden.json -o mine.csv");
    g_autofree char *text = lq_test_folder_read(&folder, "mine.csv");
    g_assert_cmpstr(text, ==, "mine");
    lq_assert_call(&folder, 0, "", "export golden.json -o mine.csv --force");
}

static void test_names_stay_text(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    fixture_write_sequence(&folder, "s.json", 1, "",
                           "'cuts': [{'id': '=SUM(1,2)', 'camera': 'eye', 'start': 0, 'end': 1}]");
    lq_assert_call(&folder, 0, "", "export s.json -o s.csv");
    g_autofree char *text = lq_test_folder_read(&folder, "s.csv");
    g_assert_nonnull(strstr(text, ",\"'=SUM(1,2)\","));
}

static void test_fractional_rate(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    fixture_write_sequence(&folder, "s.json", 24 * 1002, "", "");
    lq_assert_call(&folder, 0, "", "export s.json -o s.tum --rate 29.97 --frames 30000:30001");
    assert_numbers(&folder, "s.tum", NULL, "1001 0 0 0 1 0 0 0", 4);
}

#define CLIPS "$.tracks.children[0].children[*]"
#define IMAGES "$.tracks.children[0].children[1].media_references.DEFAULT_MEDIA"

/* Frames 2, 4 and 6 are in the first cut, and 8 and 10 in the second. */
static void test_a_clip_for_each_cut(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    fixture_write_sequence(&folder, "s.json", 12, "",
                           "'cuts': [{'id': 'wide', 'camera': 'eye', 'start': 0, 'end': 8},"
                           " {'id': 'close', 'camera': 'eye', 'start': 8, 'end': 12}]");
    lq_assert_call(&folder, 0, "", "render s.json --out 'my runs' --size 8x8 --frames 2:12:2");
    lq_assert_call(&folder, 0, "", "export 'my runs/run-0001' -o s.otio");
    assert_numbers(&folder, "s.otio", CLIPS ".source_range.start_time.value", "2 8", -1);
    assert_numbers(&folder, "s.otio", CLIPS ".source_range.duration.value", "6 4", -1);
    assert_numbers(&folder, "s.otio", IMAGES ".available_range.duration.value", "10", -1);
    g_autofree char *text = lq_test_folder_read(&folder, "s.otio");
    lq_assert_json(text, CLIPS ".name", "'wide','close'");
    lq_assert_json(text, IMAGES ".start_frame", "2");
    lq_assert_json(text, IMAGES ".frame_step", "2");
    g_assert_nonnull(strstr(text, "/my%20runs/run-0001/frames/\""));
}

void add_export_tests(void) {
    g_test_add_func("/export/golden-pose", test_golden_pose);
    g_test_add_func("/export/poses-match-pixels", test_poses_match_pixels);
    g_test_add_func("/export/changes-of-space", test_changes_of_space);
    g_test_add_func("/export/camera-on-a-parent", test_camera_on_a_parent);
    g_test_add_func("/export/zoom-is-per-frame", test_zoom_is_per_frame);
    g_test_add_func("/export/depth-images", test_depth_images);
    g_test_add_func("/export/lenses-are-refused-by-name", test_lenses_are_refused_by_name);
    g_test_add_func("/export/nothing-is-overwritten", test_nothing_is_overwritten);
    g_test_add_func("/export/names-stay-text", test_names_stay_text);
    g_test_add_func("/export/a-clip-for-each-cut", test_a_clip_for_each_cut);
    g_test_add_func("/export/fractional-rate", test_fractional_rate);
}
