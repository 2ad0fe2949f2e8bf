/* Fades, dissolves, titles and sounds in runs, and the commands that add them. */
#include "fixture.h"
#include "images/png-file.h"

#define SEQ "shot.luseq.json"
#define OWN_FONTS "FONTCONFIG_PATH=. FONTCONFIG_FILE=own.conf "

typedef struct {
    guint left, top, right, bottom;
} Box;

static void add_members(const LqTestFolder *fixture, const char *members) {
    g_autofree char *text = g_strconcat(members, ", 'tracks':", NULL);
    edit_file(fixture, SEQ, "'tracks':", text);
}

static void write_bytes(const LqTestFolder *fixture, const char *name, GBytes *bytes) {
    g_autofree char *path = g_build_filename(fixture->path, name, NULL);
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                      (gssize)g_bytes_get_size(bytes), NULL));
}

/* logo.png is white and twice as wide as high. tone.wav is two seconds of 8-bit mono at 8 kHz. */
static LqTestFolder prepare(void) {
    LqTestFolder fixture = fixture_new();
    g_autoptr(LqImage) logo = lq_image_new(4, 2, 8, FALSE);
    memset(logo->pixels, 255, 2 * lq_image_get_stride(logo));
    g_autoptr(GBytes) png = lq_png_encode(logo);
    write_bytes(&fixture, "logo.png", png);
    static const char wav[44 + 16000] = "RIFF\xa4\x3e\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1f\0\0"
                                        "\x40\x1f\0\0\1\0\x08\0data\x80\x3e\0\0";
    g_autoptr(GBytes) tone = g_bytes_new_static(wav, sizeof wav);
    write_bytes(&fixture, "tone.wav", tone);
    return fixture;
}

/* The second camera sees the marker a row lower. */
static void add_cuts(const LqTestFolder *fixture) {
    edit_file(fixture, SEQ, "{'id': 'dot'",
              "{'id': 'high', 'kind': 'camera', 'base': {'translation': [56, 1, 5],"
              " 'lens.projection': 'orthographic', 'lens.ortho_height': 8}}, {'id': 'dot'");
    add_members(fixture, "'cuts': [{'id': 'a', 'camera': 'eye', 'start': 0, 'end': 48},"
                         " {'id': 'b', 'camera': 'high', 'start': 48, 'end': 96}]");
}

static void add_transitions(const LqTestFolder *fixture) {
    edit_file(fixture, SEQ, "'end': 48", "'end': 48, 'fade_in': 8");
    edit_file(
        fixture, SEQ, "'end': 96",
        "'end': 96, 'fade_out': 16, 'blend': 10, 'curve': 'linear', 'transition': 'dissolve'");
}

static LqImage *load_frame(const LqRun *run, guint frame) {
    return lq_run_load_image(run, lq_run_find_frame(run, frame), NULL);
}

static double get_red(const LqImage *image, gsize x, gsize y) {
    return lq_image_get_code(image, 4 * (y * image->width + x));
}

/* Around all that is not black in frame 0, which has no marker at the sizes used. */
static Box render_ink(const LqTestFolder *fixture, const char *size) {
    shell(fixture, "rm -rf out");
    lq_assert_call(fixture, 0, "Complete", "render " SEQ " -o out --frames 0:1 --size %s", size);
    g_autoptr(LqRun) run = open_run(fixture, RUN);
    g_autoptr(LqImage) image = load_frame(run, 0);
    Box box = {image->width, image->height, 0, 0};
    for (guint y = 0; y < image->height; y++)
        for (guint x = 0; x < image->width; x++)
            if (get_red(image, x, y) > 0)
                box = (Box){MIN(box.left, x), MIN(box.top, y), MAX(box.right, x + 1), y + 1};
    return box;
}

static void test_fades_and_dissolve(void) {
    g_auto(LqTestFolder) fixture = prepare();
    add_cuts(&fixture);
    add_transitions(&fixture);
    lq_assert_call(&fixture, 0, "Complete", "render " SHOT " -o out");
    g_autoptr(LqRun) run = open_run(&fixture, RUN);
    for (guint frame = 0; frame < 96; frame++) {
        g_autoptr(LqImage) image = load_frame(run, frame);
        double fade = MIN(1, MIN(frame / 8.0, (96 - frame) / 16.0));
        double second = CLAMP((frame - 48.0) / 10, 0, 1);
        g_assert_cmpfloat_with_epsilon(get_red(image, frame + 2, 3), 255 * fade * (1 - second),
                                       0.501);
        g_assert_cmpfloat_with_epsilon(get_red(image, frame + 2, 4), 255 * fade * second, 0.501);
        g_assert_cmpint(lq_run_find_frame(run, frame)->is_mix, ==,
                        fade < 1 || (frame >= 48 && frame < 58));
    }
    shell(&fixture, "test $(grep -c '\"mix\": ' " RUN "/frames.jsonl) = 33");
}

static void test_layers_stay_clean(void) {
    static const char job[] = "render " SEQ " --size 112x8 --frames 4:96:48 --profile converged"
                              " --samples 2 --passes depth,normal,id";
    g_auto(LqTestFolder) fixture = prepare();
    add_cuts(&fixture);
    lq_assert_call(&fixture, 0, "Complete", "%s -o clean", job);
    add_transitions(&fixture);
    add_members(&fixture, "'titles': [{'id': 't', 'image': 'logo.png', 'start': 0, 'end': 8}]");
    lq_assert_call(&fixture, 0, "Complete", "%s -o out", job);
    shell(&fixture, "for each in linear depth normal id; do"
                    " diff -r " CLEAN "/$each " RUN "/$each || exit; done");
    shell(&fixture, "test $(diff -rq " CLEAN "/frames " RUN "/frames | wc -l) = 2");
}

static void test_title_fades(void) {
    g_auto(LqTestFolder) fixture = prepare();
    add_members(&fixture, "'titles': [{'id': 't', 'image': 'logo.png', 'start': 2, 'end': 12,"
                          " 'fade_in': 4, 'fade_out': 2}]");
    lq_assert_call(&fixture, 0, "Complete", "render " SHOT " -o out --frames 0:14");
    g_autoptr(LqRun) run = open_run(&fixture, RUN);
    static const double codes[] = {0, 0, 0, 64, 128, 191, 255, 255, 255, 255, 255, 128, 0, 0};
    for (guint frame = 0; frame < G_N_ELEMENTS(codes); frame++) {
        g_autoptr(LqImage) image = load_frame(run, frame);
        g_assert_cmpfloat(get_red(image, 56, 4), ==, codes[frame]);
        if (frame != 2)
            g_assert_cmpint(lq_run_find_frame(run, frame)->is_mix, ==, codes[frame] > 0);
    }
}

static void test_image_keeps_its_place(void) {
    g_auto(LqTestFolder) fixture = prepare();
    add_members(&fixture, "'titles': [{'id': 't', 'image': 'logo.png', 'start': 0, 'end': 8,"
                          " 'scale': 0.25, 'x': 0.25, 'y': 1}]");
    Box wide = render_ink(&fixture, "160x80"), tall = render_ink(&fixture, "80x160");
    static const Box expected[] = {{30, 60, 70, 80}, {15, 150, 35, 160}};
    g_assert_cmpmem(&wide, sizeof wide, &expected[0], sizeof(Box));
    g_assert_cmpmem(&tall, sizeof tall, &expected[1], sizeof(Box));
}

static guint64 measure_text(const char *text) {
    g_auto(LqTestFolder) fixture = fixture_new();
    lq_assert_call(&fixture, 0, "", "title " SEQ " --text '%s'", text);
    Box ink = render_ink(&fixture, "320x180");
    g_assert_cmpuint(ink.right, >, ink.left);
    return ink.right - ink.left;
}

static void test_text_stays_text(void) {
    g_assert_cmpuint(measure_text("<b>W</b>"), >, 3 * measure_text("W"));
    g_assert_cmpuint(measure_text("&amp;"), >, 3 * measure_text("&"));
    g_assert_cmpuint(measure_text("%s <"), >, 2 * measure_text("<"));
}

/* Calls with OWN_FONTS then know of one font, which is fonts/only. */
static void install_font(const LqTestFolder *fixture) {
    shell(fixture, "mkdir fonts && cp \"$(fc-match -f '%{file}' sans)\" fonts/only && echo"
                   " \"<fontconfig><dir>$PWD/fonts</dir><cachedir>$PWD/cache</cachedir>"
                   "</fontconfig>\" >own.conf");
}

static void test_media_are_frozen(void) {
    g_auto(LqTestFolder) fixture = prepare();
    install_font(&fixture);
    add_members(&fixture, "'sounds': [{'id': 's', 'path': 'tone.wav', 'start': 0, 'duration': 8}],"
                          "'titles': [{'id': 'i', 'image': 'logo.png', 'start': 1, 'end': 2},"
                          " {'id': 't', 'text': 'Frozen', 'italic': true, 'start': 0, 'end': 1}]");
    lq_assert_call(&fixture, 0, "Complete",
                   OWN_FONTS "render " SEQ " --size 320x180 --frames 0:2 -o clean");
    assert_manifest(&fixture, CLEAN, "$.sounds[*]", "'s'");
    assert_manifest(&fixture, CLEAN, "$.fonts[*].title", "'t'");
    shell(&fixture, "for each in fonts/only tone.wav logo.png; do"
                    " cmp $each " CLEAN "/inputs/$each && rm $each || exit; done");

    /* On a machine with no fonts, and on one with others. */
    static const char *const machines[] = {OWN_FONTS, ""};
    for (guint i = 0; i < G_N_ELEMENTS(machines); i++) {
        shell(&fixture, "rm -rf out && cp -r clean out && rm " RUN "/frames/*");
        lq_assert_call(&fixture, 0, "Rendering 2 of 2", "%s resume " RUN, machines[i]);
        assert_same_runs(&fixture, RUN);
    }
}

static void assert_refused(const LqTestFolder *fixture, const char *subject, const char *cause) {
    static const char *const commands[] = {"check " SEQ, "render " SHOT " -o out"};
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_auto(LqCall) call = lq_call(fixture, OWN_FONTS "%s", commands[i]);
        lq_assert_ended(&call, 2, subject);
        lq_assert_ended(&call, 2, cause);
    }
    g_assert_false(lq_test_folder_has(fixture, RUN));
}

static void test_bad_sound(void) {
    g_auto(LqTestFolder) fixture = prepare();
    add_members(&fixture, "'sounds': [{'id': 's', 'path': 'a.wav', 'start': 0, 'duration': 8}]");
    assert_refused(&fixture, "The sound \"s\"", "a.wav: No such file");
    shell(&fixture, "cp logo.png a.wav");
    assert_refused(&fixture, "The sound \"s\"", "not a WAV, FLAC, Ogg or MP3");
    shell(&fixture, "head -c 30 tone.wav >a.wav");
    assert_refused(&fixture, "The sound \"s\"", "a.wav: it is damaged");
    edit_file(&fixture, SEQ, "'duration': 8", "'duration': 8, 'muted': true");
    lq_assert_call(&fixture, 0, "Complete", "render " SHOT " -o out --frames 0:1");
}

static void test_bad_image(void) {
    g_auto(LqTestFolder) fixture = prepare();
    add_members(&fixture, "'titles': [{'id': 't', 'image': 'a.png', 'start': 0, 'end': 8}]");
    assert_refused(&fixture, "The title \"t\"", "a.png: No such file");
    shell(&fixture, "head -c 45 logo.png >a.png");
    assert_refused(&fixture, "The title \"t\"", "a.png: ");
}

static void test_bad_font(void) {
    g_auto(LqTestFolder) fixture = prepare();
    install_font(&fixture);
    add_members(&fixture,
                "'titles': [{'id': 't', 'text': 'A', 'font': 'Absent', 'start': 0, 'end': 8}]");
    assert_refused(&fixture, "Absent", "is not installed");
    edit_file(&fixture, SEQ, "'A', 'font': 'Absent'", "'A\U0010FFF0'");
    assert_refused(&fixture, "The title \"t\"", "U+10FFF0");
    shell(&fixture, "truncate -s 100 fonts/only && rm -rf cache");
    assert_refused(&fixture, "The title \"t\"", "no fonts");
}

static void assert_saved(const LqTestFolder *fixture, const char *path, const char *expected) {
    g_autofree char *sequence = lq_test_folder_read(fixture, SEQ);
    lq_assert_json(sequence, path, expected);
}

static void assert_not_added(const LqTestFolder *fixture, const char *line, const char *cause) {
    shell(fixture, "cp " SEQ " before");
    lq_assert_call(fixture, 2, cause, "%s", line);
    shell(fixture, "cmp " SEQ " before");
}

static void test_sound_command(void) {
    g_auto(LqTestFolder) fixture = prepare();
    lq_assert_call(&fixture, 0, "", "sound " SEQ " tone.wav");
    lq_assert_call(&fixture, 0, "",
                   "sound " SEQ " tone.wav --at 1s --from 12 --gain 0.5 --fade-out 0.25s");
    assert_saved(&fixture, "$.sounds[*].path", "'tone.wav','tone.wav'");
    assert_saved(&fixture, "$.sounds[*].start", "0,24");
    assert_saved(&fixture, "$.sounds[*].duration", "48,36");
    assert_saved(&fixture, "$.sounds[1].source_start", "12");
    assert_saved(&fixture, "$.sounds[1].gain", "0.5");
    assert_saved(&fixture, "$.sounds[1].fade_out", "6");
    assert_not_added(&fixture, "sound " SEQ " logo.png", "not a WAV");
    assert_not_added(&fixture, "sound " SEQ " tone.wav --from 3s", "past the end");
    assert_not_added(&fixture, "sound " SEQ " tone.wav --from 3s --length 1s", "past the end");
    assert_not_added(&fixture, "sound " SEQ " tone.wav --gain loud", "decibels");
}

static void test_title_command(void) {
    g_auto(LqTestFolder) fixture = prepare();
    lq_assert_call(&fixture, 0, "", "title " SEQ " --text 'A & <b>'");
    lq_assert_call(&fixture, 0, "",
                   "title " SEQ " --image logo.png --at 6 --length 1s --fade-in 3");
    assert_saved(&fixture, "$.titles[0].text", "'A & <b>'");
    assert_saved(&fixture, "$.titles[1].image", "'logo.png'");
    assert_saved(&fixture, "$.titles[*].start", "0,6");
    assert_saved(&fixture, "$.titles[*].end", "72,30");
    assert_saved(&fixture, "$.titles[1].fade_in", "3");
    assert_not_added(&fixture, "title " SEQ, "one of --text and --image");
    assert_not_added(&fixture, "title " SEQ " --image gone.png", "gone.png");
    assert_not_added(&fixture, "title " SEQ " --text A --font Absent", "is not installed");
}

static void test_clip_command(void) {
    g_auto(LqTestFolder) fixture = fixture_new();
    assert_not_added(&fixture, "clip " SEQ " --animation 0", "0 models with animations");
    /* Its times are 0 and 1, and its heights 0 and 1. */
    g_autofree char *model = lq_test_json(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'name': 'lift'}],"
        " 'buffers': [{'byteLength': 32, 'uri':"
        "  'data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAACAPwAAAAA='}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 32}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},"
        "  {'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}],"
        " 'animations': [{'name': 'Rise', 'samplers': [{'input': 0, 'output': 1}],"
        "  'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]}");
    g_free(lq_test_folder_write(&fixture, "lift.gltf", model));
    lq_assert_call(&fixture, 0, "", "new lift.gltf -o " SEQ " --force");
    lq_assert_call(&fixture, 0, "1.000 s  Rise", "clip " SEQ);
    assert_not_added(&fixture, "clip " SEQ " --animation Fall", "Rise");
    lq_assert_call(&fixture, 0, "", "clip " SEQ " --animation Rise --at 1s --speed 0.5 --reverse");
    g_auto(LqCall) eval = lq_call(&fixture, "eval " SEQ " --frames 36:37");
    g_assert_cmpfloat(lq_test_query_number(eval.out, "$.bindings.lift.world[13]"), ==, 0.75);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/media/fades-and-dissolve", test_fades_and_dissolve);
    g_test_add_func("/media/layers-stay-clean", test_layers_stay_clean);
    g_test_add_func("/media/title-fades", test_title_fades);
    g_test_add_func("/media/image-keeps-its-place", test_image_keeps_its_place);
    g_test_add_func("/media/text-stays-text", test_text_stays_text);
    g_test_add_func("/media/media-are-frozen", test_media_are_frozen);
    g_test_add_func("/media/bad-sound", test_bad_sound);
    g_test_add_func("/media/bad-image", test_bad_image);
    g_test_add_func("/media/bad-font", test_bad_font);
    g_test_add_func("/media/sound-command", test_sound_command);
    g_test_add_func("/media/title-command", test_title_command);
    g_test_add_func("/media/clip-command", test_clip_command);
    return g_test_run();
}
