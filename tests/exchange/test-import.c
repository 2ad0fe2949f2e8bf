#include "exchange-fixture.h"

static void test_round_trips(void) {
    static const struct {
        const char *file, *exported, *imported;
        gboolean has_lens;
    } cases[] = {
        {"n", "--format nerfstudio", "", TRUE},
        {"n", "--format nerfstudio --up y --origin 100,-5,3", "", TRUE},
        {"path.json", "--origin 1,1,1", "", TRUE},
        {"c", "--format colmap --up z", "", TRUE},
        {"a.tum", "--up z --origin 4,5,6", "", FALSE},
        {"a.chan", "", "", TRUE},
        {"a.chan", "--order xyz", "--order xyz", TRUE},
        {"a.chan", "--order xzy", "--order xzy", TRUE},
        {"a.chan", "--order yxz", "--order yxz", TRUE},
        {"a.chan", "--order yzx", "--order yzx", TRUE},
        {"a.chan", "--order zyx", "--order zyx", TRUE},
        {"a.csv", "--up z", "", TRUE},
        {"a.glb", "", "", TRUE},
        {"a.gltf", "", "", TRUE},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(LqTestFolder) folder = fixture_new();
        g_test_message("%s %s", cases[i].file, cases[i].exported);
        lq_assert_call(&folder, 0, "", "export tour.json -o %s %s", cases[i].file,
                       cases[i].exported);
        lq_assert_call(&folder, 0, "", "import blank.json %s %s", cases[i].file, cases[i].imported);
        assert_same_views(&folder, "tour.json", "blank.json", 12, cases[i].has_lens);
    }
}

static void test_dataset_is_step_keys(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    lq_assert_call(&folder, 0, "", "export tour.json --format nerfstudio -o n --frames 0:10");
    lq_assert_call(&folder, 0, "", "import blank.json n/transforms.json");
    g_autofree char *text = lq_test_folder_read(&folder, "blank.json");
    lq_assert_json(text, "$.tracks[0].keys[*].interpolation",
                   "'step','step','step','step','step','step','step','step','step','step'");
    lq_assert_call(&folder, 0, "", "render blank.json --out r --size 8x8");
    g_assert_true(lq_test_folder_has(&folder, "r/run-0001/frames/000009.png"));
    g_assert_false(lq_test_folder_has(&folder, "r/run-0001/frames/000010.png"));
}

/* Each is the golden pose, and then the same half a metre further along x on the next frame. */
static void test_as_people_save_them(void) {
    static const char *const files[][2] = {
        {"a.tum", "0 1 2 3 -0.5 -0.5 0.5 0.5\n0.0416667 1.5 2 3 -0.5 -0.5 0.5 0.5"},
        {"a.txt",
         "\xef\xbb\xbf# ground truth\r\n\r\n1305031102.1753\t1\t2\t3\t-0.5\t-0.5\t0.5\t0.5\r\n"
         "  1305031102.2170  1.5  2  3  0.5  0.5  -0.5  -0.5  # end\r\n\r\n"},
        {"a.txt", "timestamp tx ty tz qx qy qz qw\n1403636579763555584 1 2 3 -.5 -.5 .5 "
                  ".5\n1403636579805222251 15e-1 2 3 -.5 -.5 .5 .5\n"},
        {"a.chan", "# shot 4\r0\t1\t2\t3\t0\t90\t90\r1.0\t1.5\t2\t3\t360\t90\t-270\r"},
        {"a.csv", "frame,x,y,z,qx,qy,qz,qw\n0,1,2,3,0.5,0.5,0.5,0.5\n1,1.5,2,3,0.5,0.5,0.5,0.5\n"},
        {"a.csv", "\xef\xbb\xbfKamera "
                  "1;;;;;;;\r\n;;;;;;;\r\nFrame;X;Y;Z;QW;QX;QY;QZ\r\n0;1;2;3;0,5;0,5;0,5;0,5\r\n1;"
                  "1,5;2;3;0,5;0,5;0,5;0,5\r\n;;;;;;;\r\n"},
        {"A.CSV",
         "\"Time (ms)\",\"Pos X [cm]\",\"Pos Y [cm]\",\"Pos Z "
         "[cm]\",rx,ry,rz,note\n0,100,200,300,0,90,90,\"a, b\"\n41.667,150,200,300,0,90,90,\n"},
        {"a.tsv",
         "x\ty\tz\tqx\tqy\tqz\tqw\n1\t2\t3\t0,5\t0,5\t0,5\t0,5\n1,5\t2\t3\t0,5\t0,5\t0,5\t0,5\n"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        g_auto(LqTestFolder) folder = fixture_new();
        g_test_message("file %u", i);
        fixture_write_sequence(
            &folder, "wanted.json", 2, GOLDEN,
            "'tracks': [{'id': 't', 'binding': 'eye', 'channel': 'translation', 'keys': ["
            "{'tick': 0, 'value': [1, 2, 3]}, {'tick': 1, 'value': [1.5, 2, 3]}]}]");
        g_free(lq_test_folder_write(&folder, files[i][0], files[i][1]));
        lq_assert_call(&folder, 0, "", "import blank.json %s", files[i][0]);
        assert_same_views(&folder, "wanted.json", "blank.json", 2, FALSE);
    }
}

static void test_mistakes_name_their_line(void) {
    static const char *const files[][3] = {
        {"a.tum", "0 1 2 3 0 0 0 1\n1 1 2 3 0 0 1\n", "line 2: a pose is 8 numbers"},
        {"a.tum", "# a\n\n0 1 2 3 0 0 0 1\n1 1 2O 3 0 0 0 1\n", "line 4: y is \"2O\""},
        {"a.tum", "0 1 2 3 0 0 0 1\n0 9 2 3 0 0 0 1\n", "has the same time as line 1"},
        {"a.tum", "0 1 2 3 0 0 0 0\n", "line 1"},
        {"a.tum", "# nothing\n", "no poses"},
        {"a.chan", "0 1 2 3 0 0 0 200\n", "line 1"},
        {"a.csv", "x,y,z\n1,5,2,3\n", "line 2: this row has 4 cells"},
        {"a.csv", "x;y;z\n1.5;2;3\n1,234;2;3\n", "line 3"},
        {"a.csv", "x (ft),y,z\n1,2,3\n", "the unit of"},
        {"a.csv", "1,2,3\n", "no row names the columns"},
        {"transforms.json", "{\"fl_x\": 1, \"frames\": [{\"transform_matrix\": [[1]]}]}",
         "frames[0]"},
    };
    g_auto(LqTestFolder) folder = fixture_new();
    g_autofree char *before = lq_test_folder_read(&folder, "blank.json");
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        g_free(lq_test_folder_write(&folder, files[i][0], files[i][1]));
        lq_assert_call(&folder, 2, files[i][2], "import blank.json %s", files[i][0]);
    }
    g_autofree char *after = lq_test_folder_read(&folder, "blank.json");
    g_assert_cmpstr(after, ==, before);
}

static void test_opencv_half_pixel(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    g_free(lq_test_folder_write(&folder, "a.tum", "0 0 0 0 0 0 0 1\n"));
    lq_assert_call(&folder, 0, "",
                   "import blank.json a.tum --intrinsics 800,800,511.5,383.5,1024,768");
    lq_assert_call(&folder, 0, "", "export blank.json --format colmap -o c --size 1024x768");
    assert_numbers(&folder, "c/cameras.txt", NULL, "1 1024 768 800 800 512 384", -1);
    lq_assert_call(&folder, 0, "",
                   "import blank.json a.tum --replace --intrinsics 800,800,521.5,383.5,1024,768");
    lq_assert_call(&folder, 0, "",
                   "export blank.json --format colmap -o c --size 1024x768 --force");
    assert_numbers(&folder, "c/cameras.txt", NULL, "1 1024 768 800 800 522 384", -1);
}

static void test_distortion_is_refused(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    g_free(lq_test_folder_write(&folder, "c/cameras.txt",
                                "1 SIMPLE_RADIAL 640 480 500 320 240 0.1\n"));
    g_free(lq_test_folder_write(&folder, "c/images.txt", "7 0.5 0.5 0.5 -0.5 -2 3 1 1 a.png\n\n"));
    lq_assert_call(&folder, 3, "--pinhole", "import blank.json c");
    lq_assert_call(&folder, 0, "", "import blank.json c --pinhole");
    assert_same_views(&folder, "golden.json", "blank.json", 1, TRUE);
}

static void test_simplify(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    g_autoptr(GString) line = g_string_new(NULL);
    for (int frame = 0; frame < 500; frame++)
        g_string_append_printf(line, "%d %d 0 0 0 0 0\n", frame, frame * frame);
    g_free(lq_test_folder_write(&folder, "a.chan", line->str));
    lq_assert_call(&folder, 0, "", "import blank.json a.chan --simplify 0.01");
    g_autofree char *text = lq_test_folder_read(&folder, "blank.json");
    lq_assert_json(text, "$.tracks[0].keys[*].tick", "0,499");
    g_auto(LqCall) call = lq_call(&folder, "eval blank.json --frames 123:124");
    g_assert_cmpfloat_with_epsilon(lq_test_query_number(call.out, "$.camera.translation[0]"),
                                   123 * 123, 0.01);
}

void add_import_tests(void) {
    g_test_add_func("/import/round-trips", test_round_trips);
    g_test_add_func("/import/dataset-is-step-keys", test_dataset_is_step_keys);
    g_test_add_func("/import/as-people-save-them", test_as_people_save_them);
    g_test_add_func("/import/mistakes-name-their-line", test_mistakes_name_their_line);
    g_test_add_func("/import/opencv-half-pixel", test_opencv_half_pixel);
    g_test_add_func("/import/distortion-is-refused", test_distortion_is_refused);
    g_test_add_func("/import/simplify", test_simplify);
}
