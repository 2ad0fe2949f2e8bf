/* The popovers, through which all that a file can say is edited. */
#include "edit/commands.h"
#include "fields/value-field.h"
#include "model/sequence-file.h"
#include "timeline-fixture.h"

/* The file would hold these words, written with ' for ". */
static void assert_saved(Fixture *d, const char *words) {
    g_autoptr(GBytes) bytes = lq_sequence_serialize(now(d));
    g_autofree char *text = g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autofree char *wanted = lq_test_json("%s", words);
    g_autoptr(GRegex) breaks = g_regex_new("\\s+", 0, 0, NULL);
    g_autofree char *line = g_regex_replace_literal(breaks, text, -1, 0, " ", 0, NULL);
    if (!strstr(line, wanted))
        g_error("No %s in %s", wanted, line);
}

static void assert_kept(Fixture *d, const char *title, const char *typed, const char *reason) {
    const LqSequence *before = now(d);
    enter(d, title, 0, typed);
    g_assert_true(now(d) == before);
    g_assert_nonnull(lq_ui_find_label(find_line(d, title, 0), reason));
    g_assert_cmpstr(gtk_editable_get_text(GTK_EDITABLE(find_entry(d, title, 0))), ==, typed);
}

static void test_key(Fixture *d) {
    open_editor(d, (LqItem){LQ_ITEM_KEY, "walk", FRAME(24)});
    assert_kept(d, "Time", "2 s", "“Hero › Position” would be at frame 48. Choose another time");
    lq_ui_screenshot(d->timeline->popover, "refused-key");
    enter(d, "Time", 0, "25,25");
    assert_key_frames(now(d), "walk", "0 25.25 48 72");
    enter(d, "Value", 1, "−1,5");
    choose(d, "Tangents", "Broken");
    enter(d, "Slope In", 2, "4");
    const LqKey *key = get_key(now(d), "walk", 505);
    g_assert_true(key->value.vec3.y == -1.5 && key->in.vec3.z == 4);
    choose(d, "Tangents", "Automatic");
    choose(d, "Interpolation", "Ease Out");
    choose(d, "Takes", "Locked to crane");
    enter(d, "Distance", 0, "2 m");
    act(d, "details");
    enter(d, "Name", 0, "Beat");
    assert_saved(d, "{'tick': 505, 'rail': 'crane', 'distance': 2, 'interpolation': 'ease-out',"
                    " 'name': 'Beat'}");
}

static void test_other_keys(Fixture *d) {
    open_editor(d, (LqItem){LQ_ITEM_KEY, "zoom", FRAME(60)});
    assert_kept(d, "Value", "200", "between");
    enter(d, "Value", 0, "90°");
    g_assert_cmpfloat_with_epsilon(get_key(now(d), "zoom", FRAME(60))->value.number, G_PI / 2,
                                   1e-15);
    choose(d, "Takes", "Parameter glow");
    assert_saved(d, "{'tick': 600, 'parameter': 'glow'}");
    open_editor(d, (LqItem){LQ_ITEM_KEY, "gear", 0});
    choose(d, "Value", "drive");
    assert_saved(d, "{'tick': 0, 'value': 'drive'}");
    open_editor(d, (LqItem){LQ_ITEM_KEY, "look", 0});
    enter(d, "Value", 1, "90");
    lq_assert_rotation(get_key(now(d), "look", 0)->value.quat, (LqQuat){0, M_SQRT1_2, 0, M_SQRT1_2},
                       1e-7);
}

static void test_many_keys(Fixture *d) {
    act(d, "select-all");
    open_editor(d, LQ_NO_ITEM);
    lq_ui_screenshot(d->timeline->popover, "many-keys");
    enter(d, "Position", 0, "1");
    lq_assert_vec3(get_key(now(d), "walk", 0)->value.vec3, (LqVec3){1, 1, 10}, 0);
    lq_assert_vec3(get_key(now(d), "walk", FRAME(72))->value.vec3, (LqVec3){4, 1, 2}, 0);
    assert_one_step(d, "Change Position");
    enter(d, "Last", 0, "264");
    assert_key_frames(now(d), "zoom", "21 120");
    enter(d, "First", 0, "4");
    assert_key_frames(now(d), "walk", "4 52 100 148");
}

static void test_binding(Fixture *d) {
    seek(d, 30);
    open_editor(d, (LqItem){LQ_PART_BINDING, "hero"});
    g_autoptr(GPtrArray) properties = lq_node_list_properties(NULL);
    for (guint i = 0; i < properties->len; i++)
        g_assert_true(find_line(d, lq_property_get_label(properties->pdata[i]), 0) ||
                      properties->pdata[i] == &lq_channels[LQ_CHANNEL_FOV_Y]);
    enter(d, "Horizontal FOV", 0, "91.4928");
    g_assert_cmpfloat_with_epsilon(get_key(now(d), "zoom", FRAME(30))->value.number, G_PI / 3,
                                   1e-5);
    assert_one_step(d, "Set Key");
    /* A focal length goes to the track of the angle, where a second would be a conflict. */
    enter(d, "Focal Length", 0, "10.125");
    g_assert_cmpfloat_with_epsilon(get_key(now(d), "zoom", FRAME(30))->value.number, G_PI / 2,
                                   1e-12);
    choose(d, "Projection", "Orthographic");
    assert_saved(d, "'base': {'lens.projection': 'orthographic'}");
    push(d, "Set a Key on Projection");
    assert_key_frames(now(d), "hero-lens.projection", "30");

    open_editor(d, (LqItem){LQ_PART_BINDING, "gate"});
    enter(d, "Scale", 1, "2");
    assert_saved(d, "'base': {'scale': [1, 2, 1]}");
    act(d, "clear-base");
    g_assert_cmpuint(((const LqBinding *)get_part(now(d), LQ_PART_BINDING, "gate"))->base.count, ==,
                     0);
}

static void test_track(Fixture *d) {
    open_editor(d, (LqItem){LQ_PART_TRACK, "zoom"});
    choose(d, "Moves", "Player");
    choose(d, "Channel", "Near");
    flip(d, "Muted");
    flip(d, "Locked");
    assert_saved(d, "'binding': 'player', 'channel': 'lens.near', 'muted': true, 'locked': true");
    assert_kept(d, "Value", "1", "“Player › Near” is locked");

    open_editor(d, (LqItem){LQ_PART_TRACK, "walk"});
    flip(d, "crane");
    assert_saved(d, "'binding': 'hero', 'channel': 'translation', 'rails': ['crane']");
    choose(d, "Moves", "Wide");
    g_assert_nonnull(lq_ui_find_label(find_line(d, "Moves", 0), "Two tracks set"));

    open_editor(d, (LqItem){LQ_PART_TRACK, "follow"});
    choose(d, "Aims At", "Door");
    enter(d, "Offset", 1, "1.5");
    assert_saved(d, "'target': 'gate', 'offset': [0, 1.5, 0]");
}

static void test_cut_and_marker(Fixture *d) {
    open_editor(d, (LqItem){LQ_PART_CUT, "two"});
    choose(d, "Shows", "Player");
    enter(d, "Start", 0, "00:00:02:00");
    enter(d, "Blend", 0, "1 s");
    choose(d, "Blend Curve", "Ease In");
    act(d, "details");
    enter(d, "Id", 0, "middle");
    assert_kept(d, "Extras", "[1]", "object");
    enter(d, "Extras", 0, "{\"take\":2}");
    assert_saved(d, "{'id': 'middle', 'extras': {'take': 2}, 'camera': 'player', 'start': 480,"
                    " 'end': 1440, 'blend': 240, 'curve': 'ease-in'}");

    open_editor(d, (LqItem){LQ_PART_MARKER, "knock"});
    enter(d, "Name", 0, "<b>&_");
    enter(d, "Payload", 0, "[1,2]");
    assert_saved(d, "{'id': 'knock', 'name': '<b>&_', 'tick': 300, 'payload': [1, 2]}");
    push(d, "Delete");
    g_assert_cmpuint(now(d)->markers.count, ==, 1);
    LQ_UI_WAIT_FOR(!gtk_widget_get_visible(d->timeline->popover));
}

static void test_rail(Fixture *d) {
    open_editor(d, (LqItem){LQ_PART_RAIL, "crane"});
    choose(d, "Horizon", "Follows the Path");
    choose(d, "Travels", "Part of the Path");
    enter(d, "From", 0, "1");
    enter(d, "To", 0, "5");
    assert_saved(d, "'distance': [1, 5], 'up': 'transported'");
    choose(d, "Travels", "By Keyed Distance");
    assert_key_frames(now(d), "crane/distance", "72 144");
    choose(d, "Shape", "Straight Lines");
    push(d, "Add a Point");
    enter(d, "4", 0, "-7");
    push(d, "Remove the Point");
    flip(d, "Closed");
    assert_saved(d, "'type': 'polyline', 'closed': true, 'points': [ [8, 3, 2], [5, 6, -4],"
                    " [-7, 9, -10] ]");
}

static void test_instance(Fixture *d) {
    const LqSequence *child = now(d)->instances.items[0]->child;
    g_autofree char *copy = g_build_filename(d->film.folder.path, "hatch.luseq.json", NULL);
    g_assert_true(lq_sequence_save(child, copy, NULL));
    open_editor(d, (LqItem){LQ_PART_SUBSEQUENCE, "opening"});
    enter(d, "File", 0, "absent.luseq.json");
    g_assert_true(now(d) == d->film.sequence);
    enter(d, "File", 0, "hatch.luseq.json");
    enter(d, "Plays From", 0, "12");
    enter(d, "Speed", 0, "0,25");
    flip(d, "Loop");
    flip(d, "Inherit");
    choose(d, "Use", "Lamp");
    enter(d, "Value", 2, "9");
    choose(d, "For Binding", "door");
    assert_saved(d, "'path': 'hatch.luseq.json', 'start': 480, 'duration': 480, 'source_start': 12,"
                    " 'speed': '1/4', 'loop': true, 'inherit_bindings': false, 'binding_overrides':"
                    " {'door': 'lamp'}, 'parameters': [ {'name': 'height', 'type': 'vector',"
                    " 'value': [3, 4, 9], 'binding': 'door', 'track': 'lift'} ]");
    push(d, "Enter the Sub-Sequence");
    g_assert_cmpstr(d->entered, ==, copy);
}

static void test_gameplay(Fixture *d) {
    open_editor(d, (LqItem){LQ_PART_GAMEPLAY_BLEND, "intro"});
    choose(d, "Cinematic", "Wide");
    enter(d, "Blended In", 0, "140");
    choose(d, "Curve", "Ease Out");
    flip(d, "Restore Camera");
    push(d, "Add a Control State");
    assert_saved(d, "'cinematic_camera': 'wide', 'blend_in': [1200, 1400], 'blend_out':"
                    " [1680, 1920], 'curve': 'ease-out', 'restore_gameplay_camera': false");
    open_editor(d, (LqItem){LQ_ITEM_CONTROL_STATE, "intro", 2});
    flip(d, "Game Paused");
    enter(d, "Start", 0, "186");
    assert_saved(d, "{'id': 'control-1', 'start': 1860, 'end': 1920, 'player': false,"
                    " 'camera': false, 'movement': false, 'paused': true}");
}

static void test_sequence(Fixture *d) {
    act(d, "edit-sequence");
    enter(d, "Length", 0, "10 s");
    enter(d, "Exposure", 0, "-1");
    enter(d, "Frame Rate", 0, "23.976");
    assert_kept(d, "Ticks a Second", "100", "multiple");
    enter(d, "Ticks a Second", 0, "480");
    enter(d, "Parameter", 0, "gleam");
    enter(d, "Default", 0, "0.5");
    push(d, "Add a Parameter");
    assert_saved(d, "'ticks_per_second': 480, 'rate': '24000/1001', 'range': [0, 4800], 'exposure':"
                    " -1, 'parameters': { 'gleam': {'type': 'float', 'default': 0.5},"
                    " 'parameter-1': {'type': 'float', 'default': 0} }");
    enter(d, "Lead-In", 0, "0.5 s");
    enter(d, "Lead-In", 0, "1 s");
    assert_saved(d, "'range': [480, 4800]");
}

static void test_inspector(Fixture *d) {
    GtkWidget *editor = g_object_ref_sink(lq_timeline_new_item_editor(d->timeline));
    g_assert_false(gtk_widget_get_visible(editor));
    lq_selection_set_part(d->document->selection, LQ_PART_CUT, "two");
    LQ_UI_WAIT_FOR(gtk_widget_get_visible(editor));
    lq_selection_set_binding(d->document->selection, "hero");
    LQ_UI_WAIT_FOR(!gtk_widget_get_visible(editor));
    g_assert_finalize_object(editor);
}

void add_editor_tests(void) {
    fixture_add_test("/editors/key", test_key);
    fixture_add_test("/editors/other-keys", test_other_keys);
    fixture_add_test("/editors/many-keys", test_many_keys);
    fixture_add_test("/editors/binding", test_binding);
    fixture_add_test("/editors/track", test_track);
    fixture_add_test("/editors/cut-and-marker", test_cut_and_marker);
    fixture_add_test("/editors/rail", test_rail);
    fixture_add_test("/editors/instance", test_instance);
    fixture_add_test("/editors/gameplay", test_gameplay);
    fixture_add_test("/editors/sequence", test_sequence);
    fixture_add_test("/editors/inspector", test_inspector);
}
