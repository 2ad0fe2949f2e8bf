#include "exchange-fixture.h"

void fixture_write(const LqTestFolder *folder, const char *name, const char *text) {
    g_free(lq_test_folder_write(folder, name, text));
}

void fixture_write_sequence(const LqTestFolder *folder, const char *name, guint frames,
                            const char *base, const char *members) {
    g_autofree char *text = lq_test_json(
        "{'format': 'luseq.sequence', 'version': 1, 'id': 's', 'world': {'path': 'w.world.json'},"
        " 'ticks_per_second': 24, 'rate': 24, 'range': [0, %u], %s%s"
        " 'bindings': [{'id': 'eye', 'kind': 'camera', 'base': {%s}}]}",
        frames, members, *members ? "," : "", base);
    g_free(lq_test_folder_write(folder, name, text));
}

LqTestFolder fixture_new(void) {
    LqTestFolder folder = lq_test_folder_new();
    g_autofree char *world = lq_test_json(
        "{'format': 'luseq.world', 'version': 1, 'id': 'w', 'environment': {'background': [0, 0, "
        "0]}, 'objects': ["
        " {'id': 'marker', 'shape': 'sphere', 'translation': [-4, 3, 1], 'scale': [0.1, 0.1, 0.1],"
        "  'material': {'base_color': [1, 1, 1], 'unlit': true}}]}");
    g_free(lq_test_folder_write(&folder, "w.world.json", world));
    fixture_write_sequence(&folder, "golden.json", 1, GOLDEN, "");
    fixture_write_sequence(&folder, "blank.json", 1, "", "");
    fixture_write_sequence(
        &folder, "tour.json", 12, "",
        "'tracks': [{'id': 't', 'binding': 'eye', 'channel': 'translation', 'keys': ["
        "  {'tick': 0, 'value': [1, 2, 3], 'interpolation': 'cubic'}, {'tick': 11, 'value': "
        "[-2.5, 0.3, 4]}]},"
        " {'id': 'r', 'binding': 'eye', 'channel': 'rotation', 'keys': [{'tick': 0, 'value': "
        "[0.5, 0.5, 0.5, 0.5]},"
        "  {'tick': 5, 'value': [0.7071067811865476, 0, 0, 0.7071067811865476]}, {'tick': "
        "11, 'value': [0.1, -0.7, -0.7, 0.1]}]},"
        " {'id': 'z', 'binding': 'eye', 'channel': 'lens.fov_y', 'keys': [{'tick': 0, "
        "'value': 0.5}, {'tick': 11, 'value': 1.2}]}]");
    return folder;
}

GArray *list_numbers(const char *text) {
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (char *end; *text; text = MAX(end, text + 1)) {
        double number = g_ascii_strtod(text, &end);
        if (end > text && isfinite(number))
            g_array_append_val(numbers, number);
        else if (*text == '#')
            end = strchrnul(text, '\n');
    }
    return numbers;
}

void assert_numbers(const LqTestFolder *folder, const char *name, const char *path,
                    const char *expected, int flipped) {
    g_autofree char *text = lq_test_folder_read(folder, name);
    g_assert_nonnull(text);
    g_autofree char *part = path ? lq_test_query(text, path) : g_strdup(text);
    g_autoptr(GArray) found = list_numbers(part), wanted = list_numbers(expected);
    const double *a = (const double *)found->data, *b = (const double *)wanted->data;
    g_test_message("%s: %s", name, part);
    g_assert_cmpuint(found->len, ==, wanted->len);
    for (int i = 0; i < (int)found->len; i++) {
        gboolean is_negated =
            flipped >= 0 && i >= flipped && i < flipped + 4 && a[flipped] * b[flipped] < 0;
        g_assert_cmpfloat_with_epsilon(is_negated ? -a[i] : a[i], b[i], 1e-6);
    }
}

static LqProject load(const LqTestFolder *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder->path, name, NULL);
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    LqProject project = {0};
    lq_project_load(&project, source, path, NULL, NULL, problems);
    lq_assert_no_problems(problems);
    return project;
}

static LqView get_view(const LqProject *project, guint64 number) {
    g_autoptr(LqFrame) frame = lq_frame_new(project->plan);
    LqClock clock = lq_sequence_get_clock(project->sequence);
    g_assert_true(lq_frame_sample_number(frame, &clock, number));
    return lq_frame_get_shot(frame)->view;
}

LqView fixture_get_view(const LqTestFolder *folder, const char *sequence, guint64 frame) {
    g_auto(LqProject) project = load(folder, sequence);
    return get_view(&project, frame);
}

void assert_same_views(const LqTestFolder *folder, const char *a, const char *b, guint frames,
                       gboolean with_lens) {
    g_auto(LqProject) first = load(folder, a), second = load(folder, b);
    for (guint number = 0; number < frames; number++) {
        LqView wanted = get_view(&first, number), found = get_view(&second, number);
        lq_assert_vec3(found.translation, wanted.translation, 1e-6);
        lq_assert_rotation(found.rotation, wanted.rotation, 1e-6);
        if (with_lens)
            lq_assert_vec3((LqVec3){found.lens.fov_y, found.lens.shift_x, found.lens.shift_y},
                           (LqVec3){wanted.lens.fov_y, wanted.lens.shift_x, wanted.lens.shift_y},
                           1e-6);
    }
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add_export_tests();
    add_import_tests();
    add_colmap_import_tests();
    add_published_poses_tests();
    add_replacing_tests();
    return g_test_run();
}
