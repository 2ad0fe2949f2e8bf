/* Files in the forms that datasets and trainers publish. */
#include "exchange-fixture.h"

#define LEVEL ((LqQuat){0, 0, 0, 1})
#define GOLDEN_TURN ((LqQuat){0.5, 0.5, 0.5, 0.5})

static void write_json(const LqTestFolder *folder, const char *name, const char *text) {
    g_autofree char *json = lq_test_json("%s", text);
    fixture_write(folder, name, json);
}

static void import(const LqTestFolder *folder, const char *arguments, const char *words) {
    fixture_write_sequence(folder, "blank.json", 1, "", "");
    lq_assert_call(folder, 0, words, "import blank.json %s", arguments);
}

static void assert_pose(const LqTestFolder *folder, guint frame, LqVec3 at, LqQuat rotation) {
    LqView view = fixture_get_view(folder, "blank.json", frame);
    lq_assert_vec3(view.translation, at, 1e-6);
    lq_assert_rotation(view.rotation, rotation, 1e-6);
}

#define Z_UP_CAMERA "[[1, 0, 0, 0], [0, 0, -1, -4], [0, 1, 0, 1.5]]"

/* A level camera, 1.5 above the ground, as each of ns-process-data's converters saves it. */
static void test_nerfstudio_is_upright(void) {
    static const char *const cases[][2] = {
        {"[[1, 0, 0, 0], [0, 0, 1, 0], [-0.0, -1, -0.0, -0.0]]", Z_UP_CAMERA},
        {"[[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]]", Z_UP_CAMERA},
        /* COLMAP's in early versions, and Metashape's. */
        {"[[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, -1, 0]]",
         "[[0, -1, 0, -1.5], [1, 0, 0, 0], [0, 0, 1, 4]]"},
        {"[[0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0]]",
         "[[0, 0, 1, 4], [1, 0, 0, 0], [0, 1, 0, 1.5]]"},
    };
    g_auto(LqTestFolder) folder = fixture_new();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("{'applied_transform': %s, 'frames': [{'transform_matrix': %s}]}",
                            cases[i][0], cases[i][1]);
        write_json(&folder, "transforms.json", text);
        import(&folder, "transforms.json", "");
        assert_pose(&folder, 0, (LqVec3){0, 1.5, 4}, LEVEL);
    }
}

/* The model's space is the dataset's, moved by 2 along x and halved. */
static void test_trained_model(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    write_json(&folder, "d.json",
               "{'transform': [[1, 0, 0, 2], [0, 0, 1, 0], [0, -1, 0, 0]], 'scale': 0.5}");
    write_json(&folder, "transforms_train.json",
               "[{'file_path': 'a.png', 'transform': [[1, 0, 0, 1], [0, 0, -1, -2], [0, 1, 0, "
               "0.75]]}]");
    import(&folder, "transforms_train.json", "no focal length");
    assert_pose(&folder, 0, (LqVec3){1, 0.75, 2}, LEVEL);
    import(&folder, "transforms_train.json --dataparser d.json", "");
    assert_pose(&folder, 0, (LqVec3){0, 1.5, 4}, LEVEL);
    lq_assert_call(&folder, 0, "", "export blank.json -o path.json --dataparser d.json");
    assert_numbers(&folder, "path.json", "$.camera_path[0].camera_to_world",
                   "1 0 0 1  0 0 -1 -2  0 1 0 0.75  0 0 0 1", -1);
    import(&folder, "path.json", "");
    assert_pose(&folder, 0, (LqVec3){0, 1.5, 4}, LEVEL);
    import(&folder, "transforms_train.json --dataparser d.json --up y", "");
    assert_pose(&folder, 0, (LqVec3){0, -1.5, -4}, (LqQuat){1, 0, 0, 0});
}

static void test_camera_path_lasts_its_seconds(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    write_json(&folder, "camera_path.json",
               "{'fps': 30, 'seconds': 2, 'camera_path': [{'fov': 50, 'camera_to_world': [1, 0, 0, "
               "7, 0, 1, 0, 0, 0, 0, 1, 0]}, {'fov': 50, 'camera_to_world': " Z_UP_CAMERA "}]}");
    import(&folder, "camera_path.json", "");
    assert_pose(&folder, 24, (LqVec3){0, 1.5, 4}, LEVEL);
    g_assert_cmpfloat_with_epsilon(fixture_get_view(&folder, "blank.json", 12).translation.x, 3.5,
                                   1e-9);
}

static void test_splat_cameras(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    write_json(&folder, "out/cameras.json",
               "[{'id': 0, 'img_name': 'b10', 'width': 640, 'height': 480, 'position': [0, -1.5, "
               "-4], 'rotation': [[1, 0, 0], [0, 1, 0], [0, 0, 1]], 'fy': 500, 'fx': 500},"
               " {'id': 1, 'img_name': 'b9', 'width': 640, 'height': 480, 'position': [1, 2, 3],"
               " 'rotation': [[0, 0, -1], [1, 0, 0], [0, -1, 0]], 'fy': 500, 'fx': 500}]");
    import(&folder, "out", "");
    assert_same_views(&folder, "golden.json", "blank.json", 1, TRUE);
    import(&folder, "out/cameras.json --up -y", "");
    assert_pose(&folder, 1, (LqVec3){0, 1.5, 4}, LEVEL);
}

static void test_nerfstudio_distortion(void) {
    static const char *const cases[][3] = {
        {"'fl_x': 9, 'distortion_params': [0, 0, 0, 0, 0.1, 0],", "", "distortion_params"},
        {"'fl_x': 9,", "'distortion_params': [0.1, 0, 0, 0, 0, 0],", "distortion_params"},
        {"'fl_x': 9, 'is_fisheye': true,", "", "is_fisheye"},
        {"'camera_model': 'EQUIRECTANGULAR',", "", "EQUIRECTANGULAR"},
        {"'fl_x': 9, 'distortion_params': [0, 0, 0, 0, 0, 0],", "", NULL},
    };
    g_auto(LqTestFolder) folder = fixture_new();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(
            "{'w': 8, 'h': 8, %s 'frames': [{%s 'transform_matrix': " Z_UP_CAMERA "}]}",
            cases[i][0], cases[i][1]);
        write_json(&folder, "t.json", text);
        if (cases[i][2])
            lq_assert_call(&folder, 3, cases[i][2], "import blank.json t.json");
        import(&folder, cases[i][2] ? "t.json --pinhole" : "t.json", "");
        assert_pose(&folder, 0, (LqVec3){0, 1.5, 4}, LEVEL);
    }
}

/* The car drives 2 m ahead and 1 m uphill, and turns right. Frame 1 is lost. */
static void test_kitti(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    fixture_write(&folder, "00.txt",
                  "1 0 0 0 0 1 0 0 0 0 1 0\n0 0 0 0 0 0 0 0 0 0 0 0\n0 0 1 0 0 1 0 -1 -1 0 0 2\n");
    import(&folder, "00.txt", "first at line 2");
    assert_pose(&folder, 0, (LqVec3){0}, LEVEL);
    assert_pose(&folder, 2, (LqVec3){0, 1, -2}, (LqQuat){0, -M_SQRT1_2, 0, M_SQRT1_2});
    lq_assert_call(&folder, 3, "only be imported", "export golden.json --format kitti -o k.txt");
}

/* The sensor's z is level, along the world's y. The camera is rolled a quarter turn about it. */
static void test_euroc(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    fixture_write(&folder, "mav0/state_groundtruth_estimate0/data.csv",
                  "#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], "
                  "q_RS_y [], q_RS_z [], v_RS_R_x [m s^-1]\n"
                  "0,1,2,3,0.5,-0.5,-0.5,-0.5,0\n1000000000,2,2,3,0.5,-0.5,-0.5,-0.5,0\n");
    import(&folder, "mav0/state_groundtruth_estimate0/data.csv", "tracked sensor");
    assert_pose(&folder, 24, (LqVec3){2, 3, -2}, (LqQuat){0, 0, M_SQRT1_2, M_SQRT1_2});
    fixture_write(&folder, "mav0/cam0/sensor.yaml",
                  "sensor_type: camera\nT_BS:\n  cols: 4\n  rows: 4\n  data: [0, -1, 0, 0.25,\n"
                  "    1, 0, 0, 0,\n    0, 0, 1, 0,\n    0.0, 0.0, 0.0, 1.0]\nrate_hz: 20\n");
    import(&folder, "mav0", "");
    assert_pose(&folder, 12, (LqVec3){1.5, 3.25, -2}, LEVEL);
    fixture_write(&folder, "mav0/state_groundtruth_estimate0/sensor.yaml",
                  "T_BS:\n  data: [1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]\n");
    import(&folder, "mav0", "");
    assert_pose(&folder, 0, (LqVec3){1, 2.25, -2}, LEVEL);
}

#define Q " 2 3 -0.5 -0.5 0.5 0.5\n"
#define R ",qx,qy,qz,qw\n"
#define C ",2,3,.5,.5,.5,.5\n"

/* Each has the golden pose at 0 s, and moves along x at 1 m/s. */
static void test_blemishes_and_headings(void) {
    static const char *const files[][2] = {
        {"a.txt", "2 3" Q "0 1" Q "1 9" Q "1 2" Q},
        {"a.txt", "0 1" Q "0.5 nan nan nan -nan NaN nan nan\n1 0 0 0 0 0 0 0\n1.5 -inf" Q "2 3" Q},
        {"a.txt", "0 1 2 3 -0.503 -0.503 0.503 0.503\n2 3" Q},
        {"a.txt", "# time x y z qw qx qy qz\n0 1 2 3 .5 -.5 -.5 .5\n2 3 2 3 .5 -.5 -.5 .5\n"},
        {"a.txt", "qx qy qz qw x [cm] y [cm] z [cm] time (ms)\n-.5 -.5 .5 .5 100 200 300 0\n"
                  "-.5 -.5 .5 .5 300 200 300 2000\n"},
        {"a.txt", "# format: t tx ty tz qx qy qz qw a b c d\n0 1 2 3 -.5 -.5 .5 .5 9 9 9 9\n"
                  "2 3 2 3 -.5 -.5 .5 .5 9 9 9 9\n"},
        {"a.txt", "# timestamp(s) tx ty tz qx qy qz qw Pr11 Pr12\n0 1" Q "2 3" Q},
        {"a.txt", "# x is east, y is north and z is up\n0 1" Q "2 3" Q},
        {"a.txt", "Columns are t x y z qx qy qz qw a\n0 1 2 3 -.5 -.5 .5 .5 9\n"
                  "2 3 2 3 -.5 -.5 .5 .5 9\n"},
        {"a.txt", "# sim_time_ms tx ty tz qx qy qz qw\n0 1" Q "2000 3" Q},
        {"a.txt", "# x y z qx qy qz qw t\n1 2 3 -.5 -.5 .5 .5 0\n3 2 3 -.5 -.5 .5 .5 2\n"},
        {"a.csv", "ms,x,y,z" R "0,1" C "2000,3" C},
        {"a.csv", "frame,ms,x,y,z" R "0,16,1" C "48,9,3" C},
        {"a.csv", "sec,nanosec,x,y,z" R "0,0,1" C "0,500000000,1.5" C "2,0,3" C},
        {"a.csv", "header.stamp.secs,header.stamp.nsecs,x,y,z" R "1403636579,750000000,1" C
                  "1403636582,250000000,3.5" C},
        {"a.csv", "tv_usec,tv_sec,x,y,z" R "0,0,1" C "500000,2,3.5" C},
        {"a.csv", "x,y,z,qx,qy,qz,qw,t\n1,2,3,.5,.5,.5,.5,0\n,,,,,,,1\n3,2,3,.5,.5,.5,.5,2\n"},
        {"a.csv", "time_ms,x_mm,y_mm,z_mm,rot.x,rot.y,rot.z,rot.w,\xce\x94x\n"
                  "0,1000,2000,3000,.5,.5,.5,.5,0\n2000,3000,2000,3000,.5,.5,.5,.5,2\n"},
        {"a.csv", "%time,field.pose.position.x,field.pose.position.y,field.pose.position.z,"
                  "field.pose.orientation.x,field.pose.orientation.y,field.pose.orientation.z,"
                  "field.pose.orientation.w\n1403636579000000000,1,2,3,.5,.5,.5,.5\n"
                  "1403636581000000000,3,2,3,.5,.5,.5,.5\n"},
        {"a.csv", "t;x;y;z;rx;ry;rz\n0;1,000;2,000;3,000;0;90;90\n2;3,000;2,000;3,000;0;90;90\n"},
    };
    g_auto(LqTestFolder) folder = fixture_new();
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        g_test_message("file %u", i);
        fixture_write(&folder, files[i][0], files[i][1]);
        import(&folder, files[i][0], "");
        for (guint frame = 0; frame <= 48; frame += 12)
            assert_pose(&folder, frame, (LqVec3){1 + frame / 24.0, 2, 3}, GOLDEN_TURN);
    }
    fixture_write(&folder, "a.txt", "0 1" Q "2 3" Q);
    import(&folder, "a.txt --rate 24", "--up z");
    assert_pose(&folder, 1, (LqVec3){2, 2, 3}, GOLDEN_TURN);
}

/* Each tells the order of the usual eight columns, or says nothing against it. */
static void test_tum_comments(void) {
    static const struct {
        const char *comment;
        gboolean is_w_first;
    } cases[] = {
        {"sim_t tx ty tz qx qy qz qw"},
        {"image tx ty tz qx qy qz qw"},
        {"t[s] x y z i j k r"},
        {"timestamp(seconds) x y z ox oy oz ow"},
        {"timestamp x y z x y z w"},
        {"timestamp x y z rx ry rz w"},
        {"tx ty tz qx qy qz qw"},
        {"columns are time x y z qx qy qz qw"},
        {"format = timestamp x y z qx qy qz qw"},
        {"tx ty tz qx qy qz qw for each frame"},
        {"x right y down z forward as usual"},
        {"x y z are in metres at each time"},
        {"TUM format (timestamp tx ty tz qw qx qy qz)", TRUE},
        {"columns: ['timestamp', 'x', 'y', 'z', 'qw', 'qx', 'qy', 'qz']", TRUE},
        {"Each line is [sim_t tx [m] ty [m] tz [m] qw qx qy qz] in the map", TRUE},
        {"timestamp position (x, y, z) orientation (w, x, y, z)", TRUE},
        {"time, position: x y z, and then its rotation: qw qx qy qz", TRUE},
        {"poses (TUM format (timestamp tx ty tz qw qx qy qz))", TRUE},
        {"\033[1;32mTUM format (timestamp tx ty tz qw qx qy qz)\033[m\033[K", TRUE},
        {"timestamp x y z ow ox oy oz", TRUE},
        {"timestamp east north up qw qx qy qz", TRUE},
        {"t x y z qw qx qy qz\n# x y z in metres", TRUE},
    };
    g_auto(LqTestFolder) folder = fixture_new();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *rest = cases[i].is_w_first ? " 2 3 .5 -.5 -.5 .5\n" : Q;
        g_autofree char *text = g_strdup_printf("# %s\n0 1%s2 3%s", cases[i].comment, rest, rest);
        g_autofree char *shown = g_strescape(cases[i].comment, NULL);
        g_test_message("%s", shown);
        fixture_write(&folder, "a.txt", text);
        import(&folder, "a.txt", "");
        assert_pose(&folder, 24, (LqVec3){2, 2, 3}, GOLDEN_TURN);
    }
}

static void test_stated_format_wins(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    static const char *const names[] = {"a.abc", "a.obj", "a.wav"};
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *arguments = g_strconcat(names[i], " --format tum", NULL);
        fixture_write(&folder, names[i], "0 1" Q);
        import(&folder, arguments, "");
        assert_pose(&folder, 0, (LqVec3){1, 2, 3}, GOLDEN_TURN);
    }
    lq_assert_call(&folder, 3, "an Alembic cache", "import blank.json a.abc");
    fixture_write(&folder, "a.txt", "Ogawa");
    lq_assert_call(&folder, 3, "an Alembic cache", "import blank.json a.txt --format tum");
}

static void test_ambiguities_are_named(void) {
    static const char *const files[][3] = {
        {"a.csv", "frame,x [mm],y,z\n0,998,0,0\n1,\"1,002\",0,0\n", "line 3: the \",\" in"},
        {"a.tsv", "x\ty\tz\n998\t0\t0\n-1,002\t0\t0\n", "thousands"},
        {"a.csv", "x;y;z\n998;0;0\n1.002;0;0\n", "thousands"},
        {"a.chan", "0 998 0 0 0 0 0\n1 1,002 0 0 0 0 0\n", "thousands"},
        {"a.csv", "x,y,z,note\n998,0,0,\n1,002,0,0,\n", "line 3: this row has 5 cells"},
        {"a.csv", "x,y,z,roll,pitch,yaw\n0,0,0,1,2,3\n", "\"roll\" is ambiguous"},
        {"a.csv", "x,y,z,q0,q1,q2,q3\n0,0,0,1,0,0,0\n", "\"q0\" is ambiguous"},
        {"a.txt", "# t x y z q1 q2 q3 q4\n0 0 0 0 1 0 0 0\n", "line 1: the column \"q1\""},
        {"a.csv", "gps_time,x,y,z\n0,0,0,0\n", "\"gps_time\" is ambiguous"},
        {"a.csv", "age_ms,x,y,z\n0,0,0,0\n", "\"age_ms\" is ambiguous"},
        {"a.txt", "# x y z qx qy qz qw score\n0 0 0 0 0 0 1 1\n", "\"score\" is ambiguous"},
        {"a.csv", "time,ms,x,y,z\n0.5,16,0,0,0\n", "two time columns"},
        {"a.csv", "x,y,z,rx,ry,rz\n0,0,0,0,1.57,0\n", "\"rx [rad]\""},
        {"a.csv", "x,y,z,rx [rad],ry,rz\n0,0,0,0,1.57,0\n", "\"rx [rad]\""},
        {"a.csv", "x,y,z,yfov\n0,0,0,0.8\n", "\"fov_y [rad]\""},
        {"a.csv", "x,y,z,fov\n0,0,0,50\n", "\"fov\" is ambiguous"},
        {"a.csv", "t,x,y,z\n0,0,0,0\n#DIV/0!,1,0,0\n", "line 3: seconds is"},
        {"a.txt", "12998000000000 1" Q, "too large for seconds"},
        {"a.txt", "0 1 2 3 0 0 0 1 9\n", "name each of them"},
        {"a.txt", "1.4e9 1" Q "1.4e9 2" Q "1.4e9 3" Q "1.4e9 4" Q, "not rounded"},
    };
    g_auto(LqTestFolder) folder = fixture_new();
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        fixture_write(&folder, files[i][0], files[i][1]);
        lq_assert_call(&folder, 2, files[i][2], "import blank.json %s", files[i][0]);
    }
    fixture_write(&folder, "a.csv", "x,y,z,fx,fy,cx,cy,width,height,k1\n0,0,0,9,9,4,4,8,8,0.1\n");
    lq_assert_call(&folder, 3, "distortion (k1)", "import blank.json a.csv");
}

static void test_small_angles_with_units(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    fixture_write(&folder, "a.csv",
                  "x,y,z,rx [rad],ry [rad],rz [rad],fov_y [rad]\n0,0,0,0,1,0,0.8\n");
    import(&folder, "a.csv", "");
    assert_pose(&folder, 0, (LqVec3){0}, (LqQuat){0, sin(0.5), 0, cos(0.5)});
    g_assert_cmpfloat_with_epsilon(fixture_get_view(&folder, "blank.json", 0).lens.fov_y, 0.8,
                                   1e-9);
    fixture_write(&folder, "a.csv", "x,y,z,fov_y_degrees\n0,0,0,2\n");
    import(&folder, "a.csv", "");
    g_assert_cmpfloat_with_epsilon(fixture_get_view(&folder, "blank.json", 0).lens.fov_y, G_PI / 90,
                                   1e-9);
}

static void write_box(const LqTestFolder *folder, double size) {
    g_autofree char *world =
        lq_test_json("{'format': 'luseq.world', 'version': 1, 'id': 'w', 'objects': [{'id': 'box',"
                     " 'shape': 'box', 'scale': [%g, %g, %g]}]}",
                     size, size, size);
    fixture_write(folder, "w.world.json", world);
}

/* The box's front is at half its size, and its back at minus that. */
static void test_clip_planes(void) {
    static const struct { double size, distance; } cases[] = {{800, 2500}, {0.01, 0.02}, {1, 5000}};
    g_auto(LqTestFolder) folder = fixture_new();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_box(&folder, cases[i].size);
        g_autofree char *text = g_strdup_printf("0 0 0 %g 0 0 0 40\n", cases[i].distance);
        fixture_write(&folder, "a.chan", text);
        for (int is_new = 0; is_new < 2; is_new++) {
            import(&folder, is_new ? "a.chan" : "a.chan --camera eye", "");
            LqLens lens = fixture_get_view(&folder, "blank.json", 0).lens;
            g_assert_cmpfloat(lens.near, <, cases[i].distance - cases[i].size / 2);
            g_assert_cmpfloat(lens.far, >, cases[i].distance + cases[i].size / 2);
        }
    }
}

static void test_given_clip_planes(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    write_box(&folder, 800);
    fixture_write(&folder, "a.csv", "x,y,z,near,far\n0,0,1200,2,1000\n");
    import(&folder, "a.csv", "");
    LqLens lens = fixture_get_view(&folder, "blank.json", 0).lens;
    lq_assert_vec3((LqVec3){lens.near, lens.far}, (LqVec3){2, 1000}, 0);
    fixture_write_sequence(
        &folder, "s.json", 2, "'lens.far': 100",
        "'tracks': [{'id': 't', 'binding': 'eye', 'channel': 'translation', 'keys': ["
        "{'tick': 0, 'value': [0, 0, 2500]}, {'tick': 1, 'value': [0, 0, 2400]}]}]");
    lq_assert_call(&folder, 0, "", "export s.json -o a.glb");
    import(&folder, "a.glb", "would hide the whole scene");
    g_assert_cmpfloat(fixture_get_view(&folder, "blank.json", 0).lens.far, >, 2900);
}

static void test_one_keyed_clip_plane(void) {
    g_auto(LqTestFolder) folder = fixture_new();
    write_box(&folder, 800);
    fixture_write(&folder, "a.csv", "x,y,z,near\n0,0,2500,1\n0,0,2500,2\n");
    import(&folder, "a.csv", "");
    LqLens lens = fixture_get_view(&folder, "blank.json", 1).lens;
    g_assert_true(lens.near == 2 && lens.far > 2900);
    write_box(&folder, 0.01);
    fixture_write(&folder, "a.csv", "x,y,z,far\n0,0,0.02,1\n0,0,0.02,2\n");
    import(&folder, "a.csv", "");
    lens = fixture_get_view(&folder, "blank.json", 1).lens;
    g_assert_true(lens.near < 0.015 && lens.far == 2);
}

void add_published_poses_tests(void) {
    g_test_add_func("/published/nerfstudio-is-upright", test_nerfstudio_is_upright);
    g_test_add_func("/published/trained-model", test_trained_model);
    g_test_add_func("/published/camera-path-seconds", test_camera_path_lasts_its_seconds);
    g_test_add_func("/published/splat-cameras", test_splat_cameras);
    g_test_add_func("/published/nerfstudio-distortion", test_nerfstudio_distortion);
    g_test_add_func("/published/kitti", test_kitti);
    g_test_add_func("/published/euroc", test_euroc);
    g_test_add_func("/published/blemishes-and-headings", test_blemishes_and_headings);
    g_test_add_func("/published/ambiguities-are-named", test_ambiguities_are_named);
    g_test_add_func("/published/tum-comments", test_tum_comments);
    g_test_add_func("/published/stated-format-wins", test_stated_format_wins);
    g_test_add_func("/published/small-angles-with-units", test_small_angles_with_units);
    g_test_add_func("/published/one-keyed-clip-plane", test_one_keyed_clip_plane);
    g_test_add_func("/published/clip-planes", test_clip_planes);
    g_test_add_func("/published/given-clip-planes", test_given_clip_planes);
}
