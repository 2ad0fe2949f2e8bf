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
} Studio;

Studio studio_new(void);
void studio_clear(Studio *studio);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Studio, studio_clear)

/* Runs the tests, and closes the device that they share. */
int studio_run_tests(void);
LqDevice *studio_get_device(void);

/* A glTF square from -1 to 1 in x and y, facing +Z, whose first UVs have (0, 0) at the top left.
 * Texture n is the file "n.png". Each member is JSON without its braces, and may be NULL. */
typedef struct {
    const char *material;
    guint texture_count;
    const char *sampler;    /* by default nearest */
    const char *attributes; /* added; accessor 4 is the UVs mirrored, 5 is colours (0.5, 1, 0.25) */
    const char *primitive, *node, *root; /* added; accessor 1 is +Z at each corner */
} Square;

void studio_write_square(const Studio *studio, const char *name, Square square);
void studio_write_png(const Studio *studio, guint number, guint width, guint height,
                      const guint8 *rgba);

/* `environment` is an object's members, and `objects` a list's elements. The sequence has the
 * members `animation`, and one tick a frame. */
void studio_load(Studio *studio, const char *environment, const char *objects,
                 const char *animation);
/* Loads, and makes a new renderer. */
void studio_open(Studio *studio, const char *environment, const char *objects,
                 const char *animation);
/* Opens a World of one square and of `lights`, which may be NULL, and draws it. */
void studio_show_square(Studio *studio, Square square, const char *environment, const char *lights);

void studio_seek(Studio *studio, guint64 frame);
void studio_look(Studio *studio, LqVec3 from, LqVec3 at);
void studio_draw(Studio *studio);

/* Of the last image: a channel's code, and a pixel's linear light. */
guint studio_get_code(const Studio *studio, guint x, guint y, guint channel);
LqVec3 studio_get_light(const Studio *studio, guint x, guint y);
/* The light at the pixel in which a point of the World lies. */
LqVec3 studio_get_light_at(const Studio *studio, LqVec3 point);
/* Of the red light, in pixels; z is its sum. */
LqVec3 studio_find_centroid(const Studio *studio);

gboolean images_equal(const LqImage *a, const LqImage *b);
double decode_srgb(double code);
LqVec3 grey(double value);
