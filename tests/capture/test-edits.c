/* The commands that edit a film, and the renders and exports that must follow them. The marker's
 * column tells which scene frame each image shows. */
#include "fixture.h"

#define FILM "shot.luseq.json"

/* Three shots of 24, 24 and 48 frames, through the one camera. */
static LqTestFolder film_new(void) {
    LqTestFolder fixture = fixture_new();
    edit_file(&fixture, FILM, "'tracks'",
              "'cuts': [{'id': 'a', 'name': 'Arrival', 'camera': 'eye', 'start': 0, 'end': 24},"
              " {'id': 'b', 'name': 'Walk', 'camera': 'eye', 'start': 24, 'end': 48},"
              " {'id': 'c', 'name': 'Walk', 'camera': 'eye', 'start': 48, 'end': 96}], 'tracks'");
    return fixture;
}

static LqImage *load_frame(const LqTestFolder *fixture, const char *path, guint frame) {
    g_autoptr(LqRun) run = open_run(fixture, path);
    return lq_run_load_image(run, lq_run_find_frame(run, frame), NULL);
}

/* The lit pixels are one unbroken part of a row, from the column `left` up to `right`. */
static void assert_lit(const LqImage *image, guint row, guint left, guint right) {
    const guint8 *pixels = image->pixels;
    for (gsize i = 0; i < (gsize)image->width * image->height; i++)
        g_assert_cmpint(pixels[4 * i] > 0, ==,
                        i / image->width == row && i % image->width >= left &&
                            i % image->width < right);
}

static void assert_shows(const LqTestFolder *fixture, guint frame, guint scene_frame) {
    g_autoptr(LqImage) image = load_frame(fixture, RUN, frame);
    assert_lit(image, 3, scene_frame + 2, scene_frame + 3);
}

static void test_three_notes(void) {
    g_auto(LqTestFolder) fixture = film_new();
    lq_assert_call(&fixture, 0, "", "shot " FILM " b --extend=1s");
    lq_assert_call(&fixture, 0, "", "shot " FILM " c --swap arrival");
    lq_assert_call(&fixture, 0, "", "retime " FILM " --speed 0.8");
    lq_assert_call(&fixture, 0, "Complete", "render " SHOT " --out out");
    assert_manifest(&fixture, RUN, "$.frames.end", "150");
    for (guint frame = 0; frame < 150; frame += 5) {
        guint before = frame * 4 / 5;
        assert_shows(&fixture, frame,
                     before < 48   ? before + 48
                     : before < 96 ? before - 24
                                   : before - 96);
    }
    lq_assert_call(&fixture, 0, "", "export " FILM " -o film.otio");
    g_autofree char *otio = lq_test_folder_read(&fixture, "film.otio");
    lq_assert_json(otio, "$.tracks.children[0].children[*].name", "'c','b','a'");
    lq_assert_json(otio, "$.tracks.children[0].children[*].source_range.duration.value",
                   "60.0,60.0,30.0");
}

static void test_split_duplicate_remove(void) {
    g_auto(LqTestFolder) fixture = film_new();
    lq_assert_call(&fixture, 0, "", "shot " FILM " c --split 60");
    lq_assert_call(&fixture, 0, "", "shot " FILM " c --remove");
    lq_assert_call(&fixture, 0, "", "shot " FILM " a --duplicate");
    lq_assert_call(&fixture, 0, "", "shot " FILM " b --extend-start=-4");
    lq_assert_call(&fixture, 0, "Complete", "render " SHOT " --out out");
    assert_manifest(&fixture, RUN, "$.frames.end", "104");
    for (guint frame = 0; frame < 104; frame++)
        assert_shows(&fixture, frame,
                     frame < 48   ? frame % 24
                     : frame < 68 ? frame - 20
                                  : frame - 8);
}

/* At eight times the speed the marker passes eight pixels in a frame. */
static void test_blur_and_flow(void) {
    g_auto(LqTestFolder) fixture = film_new();
    lq_assert_call(&fixture, 0, "", "shot " FILM " a --speed 8");
    lq_assert_call(&fixture, 0, "", "shot " FILM " c --before b");
    lq_assert_call(&fixture, 0, "Complete",
                   "render " SHOT
                   " --out out --frames 0:4 --profile converged --shutter 0.5 --passes flow");
    g_autoptr(LqImage) image = load_frame(&fixture, RUN, 1);
    assert_lit(image, 3, 8, 13);
    /* The last frame of the shot is not drawn towards where the next shot has the marker. */
    for (guint frame = 1; frame < 4; frame++) {
        g_autoptr(LqRun) run = open_run(&fixture, RUN);
        g_autoptr(LqLayer) flow =
            lq_run_load_layer(run, lq_run_find_frame(run, frame), LQ_LAYER_FLOW, NULL);
        guint column = frame < 3 ? 8 * frame + 2 : 50;
        g_assert_cmpfloat_with_epsilon(flow->values[(gsize)(3 * 112 + column) * 3],
                                       frame < 3 ? 8 : 1, 1e-4);
    }
}

static void test_refusals(void) {
    g_auto(LqTestFolder) fixture = film_new();
    g_autofree char *before = lq_test_folder_read(&fixture, FILM);
    lq_assert_call(&fixture, 2, "b (Walk), c (Walk)", "shot " FILM " Walk --remove");
    lq_assert_call(&fixture, 2, "a (Arrival), b (Walk)", "shot " FILM " Leaving --remove");
    lq_assert_call(&fixture, 2, "no frame left", "shot " FILM " a --extend=-1s");
    lq_assert_call(&fixture, 2, "between two of its frames", "shot " FILM " a --split 30");
    lq_assert_call(&fixture, 2, "--speed", "shot " FILM " a --speed 0");
    lq_assert_call(&fixture, 2, "--speed", "retime " FILM);
    g_autofree char *after = lq_test_folder_read(&fixture, FILM);
    g_assert_cmpstr(after, ==, before);
}

static double get_camera_x(const LqTestFolder *fixture, guint frame) {
    g_auto(LqCall) call = lq_call(fixture, "eval " FILM " --frames %u:%u", frame, frame + 1);
    return lq_test_query_number(call.out, "$.camera.translation[0]");
}

#define IMPORT "import " FILM " walk.tum --format tum --camera eye --replace"

/* The file goes a metre a second, for a second and a half. */
static void test_import_follows_the_film(void) {
    g_auto(LqTestFolder) fixture = film_new();
    g_free(lq_test_folder_write(&fixture, "walk.tum", "0 0 0 0 0 0 0 1\n1.5 1.5 0 0 0 0 0 1\n"));
    lq_assert_call(&fixture, 0, "", "shot " FILM " a --after b");
    lq_assert_call(&fixture, 2, "cross the cut at frame 24", IMPORT);
    lq_assert_call(&fixture, 0, "", "shot " FILM " b --speed 1/2");
    lq_assert_call(&fixture, 0, "", IMPORT);
    g_assert_cmpfloat(get_camera_x(&fixture, 18), ==, 0.75);
    lq_assert_call(&fixture, 0, "", "attach " FILM " eye --to dot");
    lq_assert_call(&fixture, 2, "Detach it first", IMPORT);
    lq_assert_call(&fixture, 2, "Detach it first", "generate " FILM " orbit --camera eye");
}

static void test_generators_follow_the_film(void) {
    g_auto(LqTestFolder) fixture = film_new();
    lq_assert_call(&fixture, 0, "", "shot " FILM " a --after c");
    lq_assert_call(&fixture, 2, "cross the cut at frame 72",
                   "generate " FILM " orbit --start 60 --end 80");
    lq_assert_call(&fixture, 0, "Frames 72 to 96 (1 s)",
                   "generate " FILM " orbit --start 72 --center 0,0,0 --radius 5");
    g_assert_cmpfloat_with_epsilon(get_camera_x(&fixture, 84), -get_camera_x(&fixture, 72), 1e-3);
    lq_assert_call(&fixture, 0, "", "retime " FILM " --speed 2");
    lq_assert_call(&fixture, 2, "at a speed of 100%", "generate " FILM " views --count 4");
}

/* The game's camera is at x = 0, and the film's at 56. */
static void test_gameplay_blend_goes_with_its_shot(void) {
    g_auto(LqTestFolder) fixture = film_new();
    edit_file(&fixture, FILM, "'bindings': [",
              "'gameplay_blends': [{'id': 'g', 'gameplay_camera': 'game', 'cinematic_camera': "
              "'eye', 'blend_in': [24, 32], 'blend_out': [40, 48]}], 'bindings': [{'id': 'game', "
              "'kind': 'camera'}, ");
    lq_assert_call(&fixture, 0, "", "shot " FILM " b --after c");
    g_assert_cmpfloat(get_camera_x(&fixture, 26), ==, 56);
    g_assert_cmpfloat(get_camera_x(&fixture, 74), ==, 14);
}

static void test_first_shot_and_many_speeds(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "", "shot " FILM " eye --extend=-3s");
    double speed = 1;
    for (guint i = 0; i < 20; i++) {
        lq_assert_call(&fixture, 0, "", "retime " FILM " --speed %u%%", 91 + i % 7);
        speed *= (91 + i % 7) / 100.0;
    }
    g_auto(LqCall) call = lq_call(&fixture, "eval " FILM " --frames 50:51");
    g_assert_cmpfloat_with_epsilon(lq_test_query_number(call.out, "$.bindings.dot.translation[0]"),
                                   2.5 + 50 * speed, 1e-6);
}

static void test_attach(void) {
    g_auto(LqTestFolder) fixture = film_new();
    lq_assert_call(&fixture, 0, "", "attach " FILM " eye --to dot --at 30 --lag 4");
    lq_assert_call(&fixture, 0, "Complete", "render " SHOT " --out out --frames 10:90:20");
    for (guint frame = 10; frame < 90; frame += 20)
        assert_shows(&fixture, frame, 30);
}

/* The camera's picture is 8 m high and centred on x = 56. The marker fills 2 to 3 by 0 to 1. */
static void test_outputs(void) {
    g_auto(LqTestFolder) fixture = film_new();
    lq_assert_call(&fixture, 0, "", "output " FILM " wide --size 112x8 --antialias off");
    lq_assert_call(&fixture, 0, "",
                   "output " FILM
                   " tall --size 8x16 --antialias off --zoom 0.5 --pan-x=-6.5 --pan-y 0.25");
    lq_assert_call(&fixture, 0, "Complete", "render " FILM " --out out --frames 0:1");
    assert_shows(&fixture, 0, 0);
    lq_assert_call(&fixture, 0, "Complete", "render " FILM " --out out --frames 0:1 --output tall");
    g_autoptr(LqImage) tall = load_frame(&fixture, "out/run-0002", 0);
    g_assert_cmpuint(tall->width, ==, 8);
    assert_lit(tall, 5, 2, 3);
    lq_assert_call(&fixture, 2, "wide, tall", "render " FILM " --out out --output square");
    lq_assert_call(&fixture, 0, "", "output " FILM " wide --remove");
    lq_assert_call(&fixture, 0, "8x16", "render " FILM " --out out --dry-run");
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/edits/three-notes", test_three_notes);
    g_test_add_func("/edits/split-duplicate-remove", test_split_duplicate_remove);
    g_test_add_func("/edits/blur-and-flow", test_blur_and_flow);
    g_test_add_func("/edits/refusals", test_refusals);
    g_test_add_func("/edits/gameplay-blend", test_gameplay_blend_goes_with_its_shot);
    g_test_add_func("/edits/import", test_import_follows_the_film);
    g_test_add_func("/edits/generators", test_generators_follow_the_film);
    g_test_add_func("/edits/many-speeds", test_first_shot_and_many_speeds);
    g_test_add_func("/edits/attach", test_attach);
    g_test_add_func("/edits/outputs", test_outputs);
    return g_test_run();
}
