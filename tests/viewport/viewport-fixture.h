/* A viewport in a window, on a small unlit scene.
 *
 * The red Crate is at the origin, and rises 2 m over the 96 frames. The blue Child is at (3, 0, 0),
 * under a parent that turns x to -z and doubles. The Lamp is at (-3, 2, 0). The camera "hero" goes
 * from (0, 0, 10) to (2, 0, 6) by the track "walk", and the path "way" lies below the Crate. */
#pragma once

#include "canvas/canvas-private.h"
#include "inline-project.h"
#include "ui.h"
#include "viewport.h"

typedef struct {
    LqDocument *document;
    GtkWindow *window;
    LqViewport *viewport;
    GtkWidget *canvas;
} Fixture;

#define RED ((GdkRGBA){1, 0, 0, 1})
#define BLACK ((GdkRGBA){0, 0, 0, 1})

/* Opening one is slow, so tests share it. Each starts at frame 0 with nothing edited or selected,
 * looking through the camera, and with the canvas focused. */
void fixture_add_test(const char *path, void (*test)(Fixture *fixture));
int fixture_run_tests(void);

/* For a test that needs a fixture of its own. It may not have a picture yet. */
Fixture fixture_open(void);
void fixture_close(Fixture *fixture);

void fixture_wait_idle(Fixture *fixture);
void fixture_set_output_size(Fixture *fixture, guint width, guint height);
void fixture_activate(Fixture *fixture, const char *detailed_action);
/* Goes to the free view, and gives it a level look along -z from (0, 1, 14). */
void fixture_detach(Fixture *fixture);
/* Of the canvas. */
LqScreen fixture_get_screen(Fixture *fixture);
LqPoint fixture_locate(Fixture *fixture, LqVec3 position);
void fixture_move_to(Fixture *fixture, LqVec3 position);
/* Returns once what was clicked is selected. */
void fixture_click(Fixture *fixture, LqVec3 position);
gboolean fixture_shows_color(Fixture *fixture, LqPoint point, GdkRGBA color);
gboolean fixture_says(Fixture *fixture, const char *words);
guint fixture_find_node(Fixture *fixture, const char *name);
