/* A viewport in a window, on a small unlit scene.
 *
 * The red Crate is at the origin, and rises 2 m over the 96 frames. The blue Child is at (3, 0, 0),
 * under a parent that turns x to -z and doubles. The Lamp is at (-3, 2, 0). The camera "hero" goes
 * from (0, 0, 10) to (2, 0, 6) by the track "walk", and the path "way" lies below the Crate. */
#pragma once

#include "easel.h"
#include "staging.h"
#include "ui.h"
#include "viewport.h"

typedef struct {
    LqDocument *document;
    GtkWindow *window;
    LqViewport *viewport;
    GtkWidget *easel;
} Rig;

#define RED ((GdkRGBA){1, 0, 0, 1})
#define BLACK ((GdkRGBA){0, 0, 0, 1})

/* Opening one is slow, so tests share it. Each starts at frame 0 with nothing edited or selected,
 * looking through the camera, and with the easel focused. */
void rig_add_test(const char *path, void (*test)(Rig *rig));
int rig_run_tests(void);

/* For a test that needs a rig of its own. It may not have a picture yet. */
Rig rig_open(void);
void rig_close(Rig *rig);

void rig_settle(Rig *rig);
void rig_activate(Rig *rig, const char *detailed_action);
/* Goes to the free view, and gives it a level look along -z from (0, 1, 14). */
void rig_detach(Rig *rig);
/* Of the easel. */
LqScreen rig_get_screen(Rig *rig);
LqPoint rig_locate(Rig *rig, LqVec3 position);
void rig_move_to(Rig *rig, LqVec3 position);
/* Returns once what was clicked is selected. */
void rig_click(Rig *rig, LqVec3 position);
gboolean rig_shows_color(Rig *rig, LqPoint point, GdkRGBA color);
gboolean rig_says(Rig *rig, const char *words);
guint rig_find_node(Rig *rig, const char *name);
