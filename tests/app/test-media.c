/* Clips, sounds and titles. */
#include "canvas/canvas-private.h"
#include "editor.h"
#include "sound/sound-output.h"

#define SAMPLES 48000

static const LqSequence *get_sequence(Editor *editor) {
    return lq_document_get_sequence(editor->document);
}

static void add_part(Editor *editor, const char *member) {
    g_assert_true(
        gtk_widget_activate_action(GTK_WIDGET(editor->window), "timeline.add-part", "s", member));
    lq_ui_flush();
}

/* Into a field of the selected part, in the inspector. */
static void enter(Editor *editor, const char *title, const char *text) {
    editor_wait_for_label(editor, title);
    GtkWidget *label = lq_ui_find_label(GTK_WIDGET(editor->tab->inspector), title);
    GtkWidget *entry = lq_ui_find_type(gtk_widget_get_next_sibling(label), GTK_TYPE_TEXT);
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
    g_signal_emit_by_name(entry, "activate");
    lq_ui_flush();
}

/* In a second, "Slide" takes the post to x = 2, and "Rise" takes it to y = 4. */
static void write_figure(Editor *editor) {
    const float numbers[] = {0, 1, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 4, 0};
    g_autofree char *data = g_base64_encode((const guchar *)numbers, sizeof numbers);
    g_autofree char *text = lq_test_json(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],"
        " 'nodes': [{'name': 'Figure', 'children': [1]}, {'name': 'Post'}],"
        " 'buffers': [{'byteLength': 56, 'uri': 'data:application/octet-stream;base64,%s'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 56}], 'accessors': ["
        " {'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR',"
        "  'min': [0], 'max': [1]},"
        " {'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 2, 'type': 'VEC3'},"
        " {'bufferView': 0, 'byteOffset': 32, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}],"
        " 'animations': [{'name': 'Slide', 'samplers': [{'input': 0, 'output': 1}],"
        "  'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]},"
        " {'name': 'Rise', 'samplers': [{'input': 0, 'output': 2}],"
        "  'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}]}]}",
        data);
    g_free(lq_test_folder_write(&editor->folder, "figure.gltf", text));
}

static void add_clip(Editor *editor, const char *animation) {
    editor_wait_for_label(editor, animation);
    GtkWidget *row = gtk_widget_get_parent(lq_ui_find_label(GTK_WIDGET(editor->window), animation));
    lq_ui_click(lq_ui_find_tooltip(row, "Add at the Playhead"));
    LQ_UI_WAIT_FOR(get_sequence(editor)->clips.count == 1);
}

static void test_clip(Editor *editor) {
    write_figure(editor);
    editor_open(editor, "figure.gltf");
    add_clip(editor, "Rise");
    lq_transport_set_frame_number(editor->document->transport, 6);
    lq_assert_vec3(editor_get_position(editor, "Post"), (LqVec3){0, 1, 0}, 1e-9);
    enter(editor, "Speed", "200%");
    lq_assert_vec3(editor_get_position(editor, "Post"), (LqVec3){0, 2, 0}, 1e-9);
    editor_do(editor, "undo", NULL);
    editor_do(editor, "undo", NULL);
    g_assert_cmpuint(get_sequence(editor)->clips.count, ==, 0);
}

/* The key takes the pose that is on screen, and then holds it against the clip. */
static void test_key_on_a_joint(Editor *editor) {
    write_figure(editor);
    editor_open(editor, "figure.gltf");
    add_clip(editor, "Rise");
    lq_transport_set_frame_number(editor->document->transport, 6);
    lq_selection_set_node(editor->document->selection, editor_find_node(editor, "Post"));
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(editor_find_entry(editor, "Position", 1))),
                    ==, "1");
    editor_do(editor, "set-key", NULL);
    lq_transport_set_frame_number(editor->document->transport, 18);
    lq_assert_vec3(editor_get_position(editor, "Post"), (LqVec3){0, 1, 0}, 1e-9);
}

/* A second of mono, in which sample n is n / 65536. */
static void write_ramp(Editor *editor, const char *name) {
    const guint32 header[] = {0x46464952, 36 + 4 * SAMPLES, 0x45564157, 0x20746d66,
                              16,         0x00010003,       SAMPLES,    4 * SAMPLES,
                              0x00200004, 0x61746164,       4 * SAMPLES};
    g_autoptr(GString) bytes = g_string_new_len((const char *)header, sizeof header);
    for (guint i = 0; i < SAMPLES; i++)
        g_string_append_len(bytes, (const char *)&(float){(float)i / 65536}, sizeof(float));
    g_autofree char *path = editor_locate(editor, name);
    g_assert_true(g_file_set_contents(path, bytes->str, (gssize)bytes->len, NULL));
}

static gint64 read_stopped_clock(gpointer data) {
    return 0;
}

static void test_sound(Editor *editor) {
    write_ramp(editor, "ramp.wav");
    editor_open(editor, "walk.luseq.json");
    editor_choose(editor, "ramp.wav");
    add_part(editor, "sounds");
    editor_wait_for_label(editor, "There is no audio device");
    g_assert_cmpuint(get_sequence(editor)->sounds.items[0]->duration, ==, 24);
    enter(editor, "Gain", "-20 dB");
    g_assert_cmpfloat_with_epsilon(get_sequence(editor)->sounds.items[0]->gain, 0.1, 1e-12);

    LqTransport *transport = editor->document->transport;
    lq_transport_set_playing(transport, TRUE);
    LQ_UI_WAIT_FOR(lq_transport_get_frame_number(transport) == 3);

    lq_transport_set_clock(transport, read_stopped_clock, NULL);
    lq_transport_set_frame_number(transport, 2);
    lq_transport_set_playing(transport, TRUE);
    add_part(editor, "markers");
    g_assert_true(lq_transport_is_playing(transport));
    g_assert_cmpuint(get_sequence(editor)->markers.items[0]->tick, ==, 2);
    g_assert_true(get_sequence(editor)->markers.items[0]->film_time);
}

#define RAMP_SOUND "'sounds': [{'id': 'ramp', 'path': 'ramp.wav', 'start': 0, 'duration': 24}]"

/* Laps of 100.5 samples alternate between 101 and 100, so the thousandth has not drifted. */
static void test_loop(Editor *editor) {
    write_ramp(editor, "ramp.wav");
    editor_write_sequence(editor, "walk.luseq.json", "'bindings': [" HERO "]," RAMP_SOUND);
    editor_open(editor, "walk.luseq.json");
    const LqPlan *plan = lq_document_get_plan(editor->document);
    LqMedia *media = lq_document_get_media(editor->document);
    const LqSoundCue *cue = lq_plan_get_cues(plan).items;
    g_assert_nonnull(
        lq_audio_decode(lq_media_get_audio(media, cue->sequence, cue->sound, NULL), NULL));
    g_autoptr(LqSoundtrack) soundtrack = lq_soundtrack_new(plan, media, SAMPLES);
    float heard[4][2];
    lq_programme_mix(&(LqProgramme){1000, 1100, 100.5}, soundtrack, 100500 + 98, 4, *heard);
    const float expected[] = {1098, 1099, 999, 1000};
    for (guint i = 0; i < 4; i++)
        g_assert_cmpfloat(heard[i][0] * 65536, ==, expected[i]);
}

static void test_missing_sound(Editor *editor) {
    write_ramp(editor, "moved.wav");
    editor_write_sequence(editor, "walk.luseq.json",
                          "'bindings': [" HERO "," CART_BINDING
                          "], 'tracks': [" CART_TRACK("roll") "]," RAMP_SOUND);
    editor_open(editor, "walk.luseq.json");
    editor_wait_for_label(editor, "1 Problem");
    lq_transport_set_frame_number(editor->document->transport, 3);
    lq_assert_vec3(editor_get_position(editor, "Cart"), (LqVec3){3, 0, 0}, 0);
    editor_choose(editor, "moved.wav");
    editor_click_repair(editor, "Find the File");
    LQ_UI_WAIT_FOR(!lq_ui_find_label(GTK_WIDGET(editor->window), "Problem"));
    g_assert_cmpstr(get_sequence(editor)->sounds.items[0]->path, ==, "moved.wav");
}

static void test_missing_font(Editor *editor) {
    editor_write_sequence(editor, "walk.luseq.json",
                          "'bindings': [" HERO "], 'titles': [{'id': 'name', 'text': '<b>', "
                          "'font': 'No Such Face', 'start': 0, 'end': 4}]");
    editor_open(editor, "walk.luseq.json");
    editor_wait_for_label(editor, "No Such Face");
    editor_click_repair(editor, "Remove “<b>”");
    LQ_UI_WAIT_FOR(get_sequence(editor)->titles.count == 0);
}

static void test_drag_title(Editor *editor) {
    editor_write_sequence(editor, "walk.luseq.json",
                          "'bindings': [" HERO
                          "], 'titles': [{'id': 'name', 'text': 'Yard', 'start': 0, 'end': 4}]");
    editor_open(editor, "walk.luseq.json");
    GtkWidget *canvas = lq_ui_find_type(GTK_WIDGET(editor->tab), LQ_TYPE_CANVAS);
    LqRect picture = lq_canvas_get_screen(LQ_CANVAS(canvas)).rect;
    double x = picture.x + picture.width / 2, y = picture.y + picture.height / 2;
    lq_ui_drag(canvas, x, y, x + 2, picture.y + picture.height - 2, GDK_BUTTON_PRIMARY);
    g_assert_cmpfloat(get_sequence(editor)->titles.items[0]->x, ==, 0.5);
    g_assert_cmpfloat(get_sequence(editor)->titles.items[0]->y, ==, 1);
    editor_do(editor, "undo", NULL);
    g_assert_false(lq_document_is_modified(editor->document));
}

void add_media_tests(void) {
    editor_add_test("/media/clip", test_clip);
    editor_add_test("/media/key-on-a-joint", test_key_on_a_joint);
    /* It comes before the other sounds, since the editor reports the missing device only once. */
    editor_add_test("/media/sound", test_sound);
    editor_add_test("/media/loop", test_loop);
    editor_add_test("/media/missing-sound", test_missing_sound);
    editor_add_test("/media/missing-font", test_missing_font);
    editor_add_test("/media/drag-title", test_drag_title);
}
