#include "rig.h"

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

static void unload(Rig *rig) {
    g_clear_pointer(&rig->frame, lq_frame_free);
    g_clear_pointer(&rig->problems, lq_problems_free);
    lq_project_clear(&rig->project);
}

void rig_clear(Rig *rig) {
    unload(rig);
    g_clear_pointer(&rig->files, g_hash_table_unref);
}

void rig_put_text(Rig *rig, const char *name, const char *text) {
    if (!rig->files) {
        rig->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        g_hash_table_insert(rig->files, g_strdup("world.json"), lq_test_json("%s", world));
    }
    g_hash_table_insert(rig->files, g_strdup(name), g_strdup(text));
}

void rig_put(Rig *rig, const char *name, const char *members) {
    g_autofree char *text = lq_test_json(
        "{'format': 'luseq.sequence', 'version': 1, 'id': '%s', 'world': {'path': 'world.json'}, "
        "%s%s%s%s}",
        UUID(9), strstr(members, "'ticks_per_second'") ? "" : "'ticks_per_second': 24, ",
        strstr(members, "'rate'") ? "" : "'rate': 24, ",
        strstr(members, "'range'") ? "" : "'range': [0, 96], ", members);
    rig_put_text(rig, name, text);
}

gboolean rig_load(Rig *rig) {
    unload(rig);
    rig->problems = lq_problems_new();
    g_autoptr(LqSource) source = lq_source_new(read_file, rig->files, NULL);
    if (!lq_project_load(&rig->project, source, "/main.json", NULL, NULL, rig->problems))
        return FALSE;
    rig->frame = lq_frame_new(rig->project.plan);
    return TRUE;
}

void rig_play(Rig *rig, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *members = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    rig_put(rig, "main.json", members);
    rig_load(rig);
    lq_assert_no_problems(rig->problems);
}

void rig_seek(Rig *rig, double tick) {
    LqTime time;
    g_assert_true(lq_time_scale(lq_time_from_tick((LqTick)llround(tick * TICK_PARTS)),
                                (LqRatio){1, TICK_PARTS}, &time));
    g_assert_true(lq_frame_sample(rig->frame, time));
}

LqValue rig_get(Rig *rig, const char *binding, const char *channel, double tick) {
    const LqPlanBinding *found = lq_plan_find_binding(rig->project.plan, binding);
    LqValue value;
    rig_seek(rig, tick);
    g_assert_nonnull(found);
    g_assert_true(lq_frame_get_value(rig->frame, found, channel, &value));
    return value;
}

LqView rig_get_view(Rig *rig, double tick) {
    rig_seek(rig, tick);
    g_assert_nonnull(lq_frame_get_shot(rig->frame));
    return lq_frame_get_shot(rig->frame)->view;
}

LqShot rig_get_shot(Rig *rig, guint64 number) {
    LqClock clock = lq_sequence_get_clock(rig->project.sequence);
    g_assert_true(lq_frame_sample_number(rig->frame, &clock, number));
    g_assert_nonnull(lq_frame_get_shot(rig->frame));
    return *lq_frame_get_shot(rig->frame);
}

char *rig_print(Rig *rig, guint64 number) {
    LqClock clock = lq_sequence_get_clock(rig->project.sequence);
    GString *line = g_string_new(NULL);
    rig_get_shot(rig, number);
    lq_frame_write_line(rig->frame, &clock, number, line);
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
