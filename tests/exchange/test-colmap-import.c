/* The layouts are those of COLMAP's reconstruction_io_binary.cc and reconstruction_io_text.cc. */
#include "exchange-fixture.h"

#include <stdlib.h>

/* The golden pose, from the world to the camera, and its lens. */
#define POSE "0.5 0.5 0.5 -0.5 -2 3 1"
#define BINARY_POSE "d0.5 d0.5 d0.5 d-0.5 d-2 d3 d1"
#define BINARY_CAMERA "q1 i1 i1 q640 q480 d500 d500 d320 d240"
#define BINARY_IMAGE "q1 i7 " BINARY_POSE " i1 sa.png q2 d1 d2 q-1 d3 d4 q9"

/* Each word is a letter and a value: b, i and q are 1, 4 and 8 bytes, d a double and s a string. */
static GByteArray *pack(const char *fields) {
    GByteArray *bytes = g_byte_array_new();
    g_auto(GStrv) words = g_strsplit(fields, " ", -1);
    for (char **word = words; *word; word++) {
        union {
            gint64 whole;
            double real;
        } value = {strtoll(*word + 1, NULL, 10)};
        if (**word == 'd')
            value.real = g_ascii_strtod(*word + 1, NULL);
        value.whole = GINT64_TO_LE(value.whole);
        guint size = **word == 'b' ? 1 : **word == 'i' ? 4 : 8;
        if (**word == 's')
            g_byte_array_append(bytes, (guint8 *)*word + 1, strlen(*word));
        else
            g_byte_array_append(bytes, (guint8 *)&value, size);
    }
    return bytes;
}

static void write_start(const LqTestFolder *folder, const char *name, const char *fields,
                        guint most) {
    g_autoptr(GByteArray) bytes = pack(fields);
    g_autofree char *path = lq_test_folder_write(folder, name, "");
    g_assert_true(g_file_set_contents(path, (char *)bytes->data, MIN(bytes->len, most), NULL));
}

static void write_binary(const LqTestFolder *folder, const char *name, const char *fields) {
    write_start(folder, name, fields, G_MAXUINT);
}

static void assert_golden(const LqTestFolder *folder, const char *arguments) {
    fixture_write_sequence(folder, "blank.json", 1, "", "");
    lq_assert_call(folder, 0, "", "import blank.json %s", arguments);
    assert_same_views(folder, "golden.json", "blank.json", 1, TRUE);
}

static void test_binary(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    write_binary(&folder, "c/sparse/0/cameras.bin", BINARY_CAMERA);
    write_binary(&folder, "c/sparse/0/images.bin", BINARY_IMAGE);
    fixture_write(&folder, "c/sparse/0/images.txt", "COLMAP prefers the binary model");
    assert_golden(&folder, "c");
    assert_golden(&folder, "c/sparse/0");
    assert_golden(&folder, "c/sparse/0/cameras.bin");
}

static void test_damaged_binary(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    write_binary(&folder, "c/cameras.bin", BINARY_CAMERA);
    g_autoptr(GByteArray) whole = pack(BINARY_IMAGE);
    for (guint size = 0; size < whole->len; size += 5) {
        write_start(&folder, "c/images.bin", BINARY_IMAGE, size);
        lq_assert_call(&folder, 2, "cut short", "import blank.json c");
    }
    static const char *const cases[][2] = {
        {BINARY_IMAGE " b0", "goes on after"},
        {"q1 i7 " BINARY_POSE " i1 sa.png q-1", "cut short"},
        {"q1 i7 " BINARY_POSE " i2 sa.png q0", "no camera 2"},
        {"q1 i7 d1 d0 d0 d0 dnan d0 d0 i1 sa.png q0", "TX"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_binary(&folder, "c/images.bin", cases[i][0]);
        lq_assert_call(&folder, 2, cases[i][1], "import blank.json c");
    }
}

/* The rig is turned half round about z and moved by (1, 0, 0). The sensor's pose is the golden one
 * times the inverse of that. Camera 2 defines the rig, and the IMU has the id of camera 1. */
static void test_rigs(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    fixture_write(&folder, "t/cameras.txt", "1 PINHOLE 640 480 500 500 320 240\n");
    fixture_write(&folder, "t/images.txt", "7 1 0 0 0 0 0 0 1 a.png\n\n");
    fixture_write(&folder, "t/rigs.txt",
                  "# Rigs\n5 4 CAMERA 2 CAMERA 3 0 CAMERA 1 1 -0.5 -0.5 0.5 -0.5 -2 3 0 "
                  "IMU 1 1 1 0 0 0 9 9 9\n");
    fixture_write(&folder, "t/frames.txt", "3 5 0 0 0 1 1 0 0 2 CAMERA 1 7 IMU 1 7\n");
    assert_golden(&folder, "t");
    write_binary(&folder, "b/cameras.bin", BINARY_CAMERA);
    write_binary(&folder, "b/images.bin", "q1 i7 d1 d0 d0 d0 d0 d0 d0 i1 sa.png q0");
    write_binary(&folder, "b/rigs.bin",
                 "q1 i5 i4 i0 i2 i0 i3 b0 i0 i1 b1 d-0.5 d-0.5 d0.5 d-0.5 d-2 d3 d0 "
                 "i1 i1 b1 d1 d0 d0 d0 d9 d9 d9");
    write_binary(&folder, "b/frames.bin", "q1 i3 i5 d0 d0 d0 d1 d1 d0 d0 i2 i0 i1 q7 i1 i1 q7");
    assert_golden(&folder, "b/frames.bin");

    fixture_write(&folder, "t/frames.txt", "3 5 0 0 0 1 1 0 0 1 CAMERA 3 7\n");
    lq_assert_call(&folder, 2, "no pose for camera 3 of rig 5", "import blank.json t");
    fixture_write(&folder, "t/frames.txt", "3 5 0 0 0 1 1 0 0 1 CAMERA 1 8\n");
    lq_assert_call(&folder, 2, "image 7 is in none", "import blank.json t");
}

static void write_camera(const LqTestFolder *folder, guint id, const char *name,
                         const char *parameters) {
    g_autofree char *text = g_strdup_printf("1 %s 640 480 %s\n", name, parameters);
    g_autoptr(GString) fields = g_string_new(parameters);
    g_string_replace(fields, " ", " d", 0);
    g_autofree char *binary = g_strdup_printf("q1 i1 i%u q640 q480 d%s", id, fields->str);
    fixture_write(folder, "t/cameras.txt", text);
    write_binary(folder, "b/cameras.bin", binary);
}

#define F "500 320 240"
#define FF "500 " F

static void test_camera_models(void) {
    /* In the order of their ids: the parameters of a pinhole, and of something else. */
    static const char *const models[][3] = {
        {"SIMPLE_PINHOLE", F},
        {"PINHOLE", FF},
        {"SIMPLE_RADIAL", F " 0", F " 0.1"},
        {"RADIAL", F " 0 0", F " 0 0.1"},
        {"OPENCV", FF " 0 0 0 0", FF " 0 0 0 0.1"},
        {"OPENCV_FISHEYE", NULL, FF " 0 0 0 0"},
        {"FULL_OPENCV", FF " 0 0 0 0 0 0 0 0", FF " 0 0 0 0 0 0 0 0.1"},
        {"FOV", FF " 0", FF " 0.1"},
        {"SIMPLE_RADIAL_FISHEYE", NULL, F " 0"},
        {"RADIAL_FISHEYE", NULL, F " 0 0"},
        {"THIN_PRISM_FISHEYE", NULL, FF " 0 0 0 0 0 0 0 0"},
        {"RAD_TAN_THIN_PRISM_FISHEYE", NULL, FF " 0 0 0 0 0 0 0 0 0 0 0 0"},
        {"SIMPLE_DIVISION", F " 0", F " 0.1"},
        {"DIVISION", FF " 0", FF " 0.1"},
        {"SIMPLE_FISHEYE", NULL, F},
        {"FISHEYE", NULL, FF},
        {"EUCM", FF " 0 1", FF " 0.5 1"},
        {"EQUIRECTANGULAR", NULL, "640 480"},
    };
    g_auto(LqTestFolder) folder = fixture_new();
    fixture_write(&folder, "t/images.txt", "7 " POSE " 1 a.png\n\n");
    write_binary(&folder, "b/images.bin", BINARY_IMAGE);
    for (guint id = 0; id < G_N_ELEMENTS(models); id++)
        for (const char *model = "tb"; *model; model++) {
            if (models[id][1]) {
                write_camera(&folder, id, models[id][0], models[id][1]);
                assert_golden(&folder, (char[]){*model, 0});
            }
            if (!models[id][2])
                continue;
            write_camera(&folder, id, models[id][0], models[id][2]);
            g_autofree char *words = g_strdup_printf("of %s,", models[id][0]);
            fixture_write_sequence(&folder, "blank.json", 1, "", "");
            lq_assert_call(&folder, 3, words, "import blank.json %c", *model);
            lq_assert_call(&folder, 0, words, "import blank.json %c --pinhole", *model);
            assert_same_views(&folder, "golden.json", "blank.json", 1,
                              id + 1 < G_N_ELEMENTS(models));
        }
    write_camera(&folder, 18, "PINHOLES", FF);
    lq_assert_call(&folder, 2, "\"PINHOLES\" is not", "import blank.json t");
    lq_assert_call(&folder, 2, "\"18\" is not", "import blank.json b");
}

void add_colmap_import_tests(void) {
    g_test_add_func("/colmap-import/binary", test_binary);
    g_test_add_func("/colmap-import/damaged-binary", test_damaged_binary);
    g_test_add_func("/colmap-import/rigs", test_rigs);
    g_test_add_func("/colmap-import/camera-models", test_camera_models);
}
