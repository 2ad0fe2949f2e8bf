#include "fixture.h"

#include "eval/frame-json.h"

#define TICK_PARTS (1 << 20)

// clang-format off
static const char world[] =
    "{'format': 'luseq.world', 'version': 1, 'id': '" UUID(0) "', 'objects': ["
    "{'id': '" UUID(1) "', 'shape': 'box', 'translation': [1, 0, 0]},"
    "{'id': '" UUID(2) "', 'shape': 'box', 'translation': [0, 1, 0], 'parent': '" UUID(1) "'},"
    "{'id': '" UUID(3) "', 'shape': 'sphere', 'properties': {"
    "  'pose.stance': {'type': 'enum', 'enum': 'Stance', 'values': ['idle', 'guard'], 'value': 'idle'},"
    "  'mood.glow': {'type': 'float', 'value': 0.25},"
    "  'mood.tint': {'type': 'color', 'value': [1, 1, 1]},"
    "  'body.wind': {'type': 'vector', 'value': [0, 0, 0]},"
    "  'body.armed': {'type': 'bool', 'value': false},"
    "  'body.mass': {'type': 'float', 'value': 60, 'animatable': false},"
    "  'body.age': {'type': 'float', 'value': 30, 'writable': false}}},"
    "{'id': '" UUID(4) "', 'light': {'type': 'point', 'intensity': 5}}]}";
// clang-format on

static GBytes *read_file(gpointer files, const char *path, gsize limit, GError **error) {
    const char *text = g_hash_table_lookup(files, path + 1);
    if (!text)
        lq_fail(error, LQ_ERROR_INVALID, "No such file");
    return text ? g_bytes_new(text, strlen(text)) : NULL;
}

static void unload(Fixture *fixture) {
    g_clear_pointer(&fixture->frame, lq_frame_free);
    g_clear_pointer(&fixture->problems, lq_problems_free);
    lq_project_clear(&fixture->project);
}

void fixture_clear(Fixture *fixture) {
    unload(fixture);
    g_clear_pointer(&fixture->files, g_hash_table_unref);
}

void fixture_put_text(Fixture *fixture, const char *name, const char *text) {
    if (!fixture->files) {
        fixture->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        g_hash_table_insert(fixture->files, g_strdup("world.json"), lq_test_json("%s", world));
    }
    g_hash_table_insert(fixture->files, g_strdup(name), g_strdup(text));
}

void fixture_put(Fixture *fixture, const char *name, const char *members) {
    g_autofree char *text = lq_test_json(
        "{'format': 'luseq.sequence', 'version': 1, 'id': '%s', 'world': {'path': 'world.json'}, "
        "%s%s%s%s}",
        UUID(9), strstr(members, "'ticks_per_second'") ? "" : "'ticks_per_second': 24, ",
        strstr(members, "'rate'") ? "" : "'rate': 24, ",
        strstr(members, "'range'") ? "" : "'range': [0, 96], ", members);
    fixture_put_text(fixture, name, text);
}

gboolean fixture_load(Fixture *fixture) {
    unload(fixture);
    fixture->problems = lq_problems_new();
    g_autoptr(LqSource) source = lq_source_new(read_file, fixture->files, NULL);
    if (!lq_project_load(&fixture->project, source, "/main.json", NULL, NULL, fixture->problems))
        return FALSE;
    fixture->frame = lq_frame_new(fixture->project.plan);
    return TRUE;
}

void fixture_play(Fixture *fixture, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *members = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fixture_put(fixture, "main.json", members);
    fixture_load(fixture);
    lq_assert_no_problems(fixture->problems);
}

void fixture_seek(Fixture *fixture, double tick) {
    LqTime time;
    g_assert_true(lq_time_scale(lq_time_from_tick((LqTick)llround(tick * TICK_PARTS)),
                                (LqRatio){1, TICK_PARTS}, &time));
    g_assert_true(lq_frame_sample(fixture->frame, time));
}

LqValue fixture_get(Fixture *fixture, const char *binding, const char *channel, double tick) {
    const LqPlanBinding *found = lq_plan_find_binding(fixture->project.plan, binding);
    LqValue value;
    fixture_seek(fixture, tick);
    g_assert_nonnull(found);
    g_assert_true(lq_frame_get_value(fixture->frame, found, channel, &value));
    return value;
}

LqView fixture_get_view(Fixture *fixture, double tick) {
    fixture_seek(fixture, tick);
    g_assert_nonnull(lq_frame_get_shot(fixture->frame));
    return lq_frame_get_shot(fixture->frame)->view;
}

LqShot fixture_get_shot(Fixture *fixture, guint64 number) {
    LqClock clock = lq_sequence_get_clock(fixture->project.sequence);
    g_assert_true(lq_frame_sample_number(fixture->frame, &clock, number));
    g_assert_nonnull(lq_frame_get_shot(fixture->frame));
    return *lq_frame_get_shot(fixture->frame);
}

char *fixture_print(Fixture *fixture, guint64 number) {
    LqClock clock = lq_sequence_get_clock(fixture->project.sequence);
    GString *line = g_string_new(NULL);
    fixture_get_shot(fixture, number);
    lq_frame_write_line(fixture->frame, &clock, number, line);
    return g_string_free(line, FALSE);
}

void assert_near(double actual, double expected, double tolerance) {
    if (!(fabs(actual - expected) <= tolerance))
        g_error("%.17g is not within %g of %.17g", actual, tolerance, expected);
}

void assert_contains(const char *text, const char *wanted) {
    g_autofree char *json = lq_test_json("%s", wanted);
    if (!strstr(text, json))
        g_error("No %s in %s", json, text);
}
