/* Small generated scenes, drawn and measured. JSON is written with ' for ", and '#7' stands for a
 * UUID. Each function aborts the test where it cannot do its job. */
#pragma once

#include "project.h"
#include "renderer.h"
#include "support.h"

/* Starts with a parallel view, two metres high, of the origin from +Z, and draws 16x16 pixels of
 * 16 bits with no anti-aliasing, shadows or tone mapping. */
typedef struct {
    LqTestFolder folder;
    LqView view;
    LqRenderSettings settings;
    LqProject project;
    LqFrame *frame;
    LqRenderer *renderer;
    LqImage *image; /* the last one drawn */
} Fixture;

Fixture fixture_new(void);
void fixture_clear(Fixture *fixture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fixture, fixture_clear)

/* Runs the tests, and closes the device that they share. */
int fixture_run_tests(void);
LqDevice *fixture_get_device(void);

/* A glTF square from -1 to 1 in x and y, facing +Z, whose first UVs have (0, 0) at the top left.
 * Texture n is the file "n.png". Each member is JSON without its braces, and may be NULL. */
typedef struct {
    const char *material;
    guint texture_count;
    const char *sampler;    /* by default nearest */
    const char *attributes; /* added; accessor 4 is the UVs mirrored, 5 is colours (0.5, 1, 0.25) */
    const char *primitive, *node, *root; /* added; accessor 1 is +Z at each corner */
} Square;

void fixture_write_square(const Fixture *fixture, const char *name, Square square);
void fixture_write_png(const Fixture *fixture, guint number, guint width, guint height,
                       const guint8 *rgba);

/* `environment` is an object's members, and `objects` a list's elements. The sequence has the
 * members `animation`, and one tick a frame. */
void fixture_load(Fixture *fixture, const char *environment, const char *objects,
                  const char *animation);
/* Loads, and makes a new renderer. */
void fixture_open(Fixture *fixture, const char *environment, const char *objects,
                  const char *animation);
/* Opens a World of one square and of `lights`, which may be NULL, and draws it. */
void fixture_show_square(Fixture *fixture, Square square, const char *environment,
                         const char *lights);

void fixture_seek(Fixture *fixture, guint64 frame);
void fixture_look(Fixture *fixture, LqVec3 from, LqVec3 at);
void fixture_draw(Fixture *fixture);

/* Of the last image: a channel's code, and a pixel's linear light. */
guint fixture_get_code(const Fixture *fixture, guint x, guint y, guint channel);
LqVec3 fixture_get_light(const Fixture *fixture, guint x, guint y);
/* The light at the pixel in which a point of the World lies. */
LqVec3 fixture_get_light_at(const Fixture *fixture, LqVec3 point);
/* Of the red light, in pixels; z is its sum. */
LqVec3 fixture_find_centroid(const Fixture *fixture);

gboolean images_equal(const LqImage *a, const LqImage *b);
double decode_srgb(double code);
LqVec3 grey(double value);
