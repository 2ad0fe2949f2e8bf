/* Random sequences that are valid, and use every kind of part. */
#include "fixture.h"

typedef struct {
    GRand *random;
    GString *text;
} Author;

static int pick(const Author *author, int low, int end) {
    return g_rand_int_range(author->random, low, end);
}

static const char *pick_word(const Author *author, const char *const *words) {
    return words[pick(author, 0, (int)g_strv_length((char **)words))];
}
#define ONE_OF(author, ...) pick_word(author, (const char *const[]){__VA_ARGS__, NULL})
#define EASING(author) ONE_OF(author, "linear", "ease-in", "ease-out", "ease-in-out")
#define SAY(author, ...) g_string_append_printf((author)->text, __VA_ARGS__)

/* `width` numbers from `low` to `high`; four of them are a rotation. */
static void say_value(const Author *author, int width, double low, double high) {
    double parts[4], squared = 0;
    for (int i = 0; i < width; i++) {
        parts[i] = g_rand_double_range(author->random, low, high);
        squared += parts[i] * parts[i];
    }
    for (int i = 0; i < width; i++)
        SAY(author, "%s%.17g",
            i > 0       ? ", "
            : width > 1 ? "["
                        : "",
            width == 4 ? parts[i] / sqrt(squared) : parts[i]);
    SAY(author, "%s", width > 1 ? "]" : "");
}

static void say_keys(const Author *author, int width, double low, double high) {
    gboolean may_overshoot = low < 0 && width != 4;
    SAY(author, "[");
    for (int i = 0, count = pick(author, 1, 9), tick = pick(author, 0, 20); i < count; i++) {
        SAY(author, "%s{'tick': %d, 'interpolation': '%s', 'value': ", i ? ", " : "", tick,
            ONE_OF(author, "step", "cubic", "cubic", EASING(author)));
        say_value(author, width, low, high);
        if (may_overshoot && pick(author, 0, 3) == 0) {
            SAY(author, ", 'tangents': 'broken', 'in': ");
            say_value(author, width, low, high);
            SAY(author, ", 'out': ");
            say_value(author, width, low, high);
        } else if (pick(author, 0, 5) == 0) {
            SAY(author,
                ", 'tangents': 'flat', 'name': 'é \\u0007 \\\\', 'extras': {'n': [1.5, null]}");
        }
        SAY(author, "}");
        tick += pick(author, 1, 30);
    }
    SAY(author, "]");
}

static void say_track(const Author *author, const char *binding, const char *channel, int width,
                      double low, double high) {
    SAY(author, "{'id': '%s.%s', 'binding': '%s', 'channel': '%s', 'muted': %s, 'keys': ", binding,
        channel, binding, channel, pick(author, 0, 8) ? "false" : "true");
    say_keys(author, width, low, high);
    SAY(author, "}, ");
}

static void say_rail(const Author *author) {
    SAY(author, "'paths': [{'id': 'p', 'type': '%s', 'closed': %s, 'points': [",
        ONE_OF(author, "centripetal", "polyline"), ONE_OF(author, "true", "false"));
    for (int i = pick(author, 3, 7); i > 0; i--) {
        say_value(author, 3, -9, 9);
        SAY(author, "%s", i > 1 ? ", " : "]}], ");
    }
    SAY(author,
        "'rails': [{'id': 'r', 'path': 'p', 'start': %d, 'end': %d, 'up': 'transported', "
        "'roll_keys': ",
        pick(author, 0, 30), pick(author, 50, 90));
    say_keys(author, 1, -3, 3);
    SAY(author, "}], ");
}

static void say_child(const Author *author) {
    SAY(author, "'ticks_per_second': %d, 'range': [%d, %d], ", pick(author, 10, 60),
        pick(author, 0, 9), pick(author, 20, 60));
    SAY(author, "'parameters': {'glow': {'type': 'float', 'default': 1}}, ");
    SAY(author, "'markers': [{'id': 'step', 'tick': 12, 'payload': 'left'}], ");
    SAY(author, "'bindings': [" HERO ", " LAMP ", " CAMERA("own") "], 'tracks': [");
    say_track(author, "hero", "translation", 3, -5, 5);
    say_track(author, "own", "translation", 3, -5, 5);
    say_track(author, "lamp", "light.color", 3, 0, 1);
    SAY(author, TRACK("glow", "hero", "mood.glow",
                      "'keys': [{'tick': 0, 'value': 0}, {'tick': 30, 'parameter': 'glow'}]") "]");
}

static void say_shots(const Author *author) {
    int first = pick(author, 10, 40), second = pick(author, 50, 70);
    SAY(author,
        "'subsequences': [{'id': 'i', 'path': 'child.json', 'start': %d, 'duration': 96, "
        "'speed': '%d/%d', 'loop': %s, 'source_start': %d, 'binding_overrides': {'lamp': "
        "'lamp'}, 'parameters': [{'name': 'glow', 'type': 'float', 'value': 7, 'track': "
        "'glow'}]}], ",
        pick(author, 0, second), pick(author, 1, 9), pick(author, 1, 9),
        ONE_OF(author, "true", "false"), pick(author, 0, 70));
    SAY(author,
        "'cuts': [{'id': 'x', 'camera': 'a', 'start': 0, 'end': %d}, {'id': 'y', 'camera': "
        "'b', 'start': %d, 'end': %d, 'blend': %d, 'curve': '%s'}, {'id': 'z', "
        "'subsequence': 'i', 'start': %d, 'end': 96, 'blend': %d}], ",
        first, first, second, pick(author, 0, 10), EASING(author), second, pick(author, 0, 10));
    SAY(author,
        "'gameplay_blends': [{'id': 'g', 'gameplay_camera': 'b', 'cinematic_camera': 'a', "
        "'blend_in': [5, %d], 'blend_out': [%d, 80], 'curve': '%s', 'control_states': "
        "[{'id': 's', 'start': 5, 'end': 40, 'paused': true}]}], ",
        pick(author, 5, 30), pick(author, 40, 81), EASING(author));
}

static void say_root(const Author *author) {
    SAY(author, "'rate': '%s', ", ONE_OF(author, "24", "29.97", "25/2"));
    say_rail(author);
    say_shots(author);
    SAY(author, "'markers': [{'id': 'm', 'tick': %d}], ", pick(author, 0, 96));
    SAY(author, "'bindings': [{'id': 'a', 'kind': 'camera', 'parent': '%s', 'lag': %d}, ",
        ONE_OF(author, "crate", "hero"), pick(author, 0, 3) * 5);
    SAY(author, CAMERA_WITH("b", "'lens.far': 50") ", " CART ", " CRATE ", " HERO ", " LAMP
                                                   "], 'tracks': [");
    say_track(author, "a", "translation", 3, -1e7, 1e7);
    say_track(author, "a", "lens.focal_length", 1, 10, 200);
    say_track(author, "cart", "translation", 3, -20, 20);
    say_track(author, "cart", "rotation", 4, -1, 1);
    say_track(author, "cart", "scale", 3, 0.1, 4);
    say_track(author, "crate", "rotation", 4, -1, 1);
    say_track(author, "crate", "material.opacity", 1, 0, 1);
    // clang-format off
    SAY(author, TRACK("aim", "a", "rotation", "'aim': {'target': 'crate', 'offset': [0, 1, 2], 'roll': 0.1}") ", "
                TRACK("focus", "a", "lens.focus_distance", "'aim': {'target': 'hero', 'offset': [0, 1, 0], 'offset_units': 'metres'}") ", "
                TRACK("ride", "b", "translation", "'rails': ['r']") ", "
                TRACK("face", "b", "rotation", "'rails': ['r'], 'keys': [{'tick': 3, 'rail': 'r'}]") ", "
                TRACK("flat", "b", "lens.projection", "'keys': [{'tick': 0, 'value': 'perspective'}, {'tick': 45, 'value': 'orthographic'}]") ", "
                TRACK("hide", "cart", "visible", "'keys': [{'tick': 0, 'value': true}, {'tick': 30, 'value': false}]") "]");
    // clang-format on
}

void fixture_put_random(Fixture *fixture, GRand *random) {
    g_autoptr(GString) text = g_string_new(NULL);
    say_child(&(Author){random, text});
    fixture_put(fixture, "child.json", text->str);
    say_root(&(Author){random, g_string_truncate(text, 0)});
    fixture_put(fixture, "main.json", text->str);
}
