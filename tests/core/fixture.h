/* Sequences written in a line or two, played over one small World, with no file on disk. JSON is
 * written with ' for ". */
#pragma once

#include "eval/frame.h"
#include "project.h"
#include "support.h"

#define DEGREES (G_PI / 180)
#define X_AXIS ((LqVec3){1, 0, 0})
#define Y_AXIS ((LqVec3){0, 1, 0})
#define Z_AXIS ((LqVec3){0, 0, 1})

/* The World: a cart at (1, 0, 0) with a crate one metre above it as its child; a hero at the origin
 * with declared properties; and a lamp. */
#define UUID(last) "00000000-0000-4000-8000-00000000000" #last
#define OBJECT(id, last) "{'id': '" id "', 'kind': 'object', 'object': '" UUID(last) "'}"
#define CART OBJECT("cart", 1)
#define CRATE OBJECT("crate", 2)
#define HERO OBJECT("hero", 3)
#define LAMP OBJECT("lamp", 4)
#define CAMERA(id) "{'id': '" id "', 'kind': 'camera'}"
#define CAMERA_WITH(id, base) "{'id': '" id "', 'kind': 'camera', 'base': {" base "}}"
#define TRACK(id, binding, channel, members)                                                       \
    "{'id': '" id "', 'binding': '" binding "', 'channel': '" channel "', " members "}"
/* A whole sequence whose one track, "t", is on its one camera, "cam". */
#define ON_CAMERA(channel, keys)                                                                   \
    "'bindings': [" CAMERA("cam") "], 'tracks': [" TRACK("t", "cam", channel,                      \
                                                         "'keys': [" keys "]") "]"

typedef struct {
    GHashTable *files; /* name to text */
    LqProblems *problems;
    LqProject project;
    LqFrame *frame;
} Fixture;

void fixture_clear(Fixture *fixture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_clear)

void fixture_put_text(Fixture *fixture, const char *name, const char *text);
/* A sequence of these members. Those that it leaves out give 96 frames of one tick, 24 a second. */
void fixture_put(Fixture *fixture, const char *name, const char *members);
/* Loads "main.json" afresh, and returns whether it was accepted. */
gboolean fixture_load(Fixture *fixture);
/* Puts and loads "main.json", which must have no problem at all. */
void fixture_play(Fixture *fixture, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Each samples the fixture's frame, at a tick that is a multiple of 2^-20. */
void fixture_seek(Fixture *fixture, double tick);
LqValue fixture_get(Fixture *fixture, const char *binding, const char *channel, double tick);
LqView fixture_get_view(Fixture *fixture, double tick);
/* Frame `number`, as reached from the one before. */
LqShot fixture_get_shot(Fixture *fixture, guint64 number);
/* What `luseq eval` prints for it. The caller frees it. */
char *fixture_print(Fixture *fixture, guint64 number);

/* Replaces the World with one that has only the model of figure.c, placed at the origin. */
void fixture_put_figure(Fixture *fixture);
#define JOINT(id, path)                                                                            \
    "{'id': '" id "', 'kind': 'node', 'object': '" UUID(1) "', 'node': [" path "]}"
#define FIGURE OBJECT("figure", 1)
#define ARM JOINT("arm", "'Rig', 'Hips', 'Arm'")
#define CLIP(id, animation, start, duration, more)                                                 \
    "{'id': '" id "', 'binding': 'figure', 'animation': '" animation "', 'start': " #start         \
    ", 'duration': " #duration more "}"
/* The figure goes 12 metres along z in 96 ticks. */
#define FIGURE_ON_RAIL                                                                             \
    "'paths': [{'id': 'p', 'type': 'polyline', 'points': [[0, 0, 0], [0, 0, 12]]}], 'rails': "     \
    "[{'id': 'r', 'path': 'p', 'start': 0, 'end': 96}], 'tracks': [" TRACK(                        \
        "t", "figure", "translation", "'rails': ['r']") "]"
/* The figure's nodes in the World. */
enum { NODE_HIPS = 2, NODE_ARM, NODE_FOOT };

/* Puts a random "main.json" that is valid and uses every kind of part, and its children. */
void fixture_put_random(Fixture *fixture, GRand *random);

void assert_near(double actual, double expected, double tolerance);
/* `wanted` is written with ' for ". */
void assert_contains(const char *text, const char *wanted);

void add_camera_tests(void);
void add_clip_tests(void);
void add_cooked_tests(void);
void add_curve_tests(void);
void add_cut_tests(void);
void add_event_tests(void);
void add_file_tests(void);
void add_following_tests(void);
void add_law_tests(void);
void add_limit_tests(void);
void add_message_tests(void);
void add_nesting_tests(void);
void add_rail_tests(void);
void add_refusal_tests(void);
void add_shot_law_tests(void);
void add_time_tests(void);
