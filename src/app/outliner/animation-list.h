/* The animations of the selected model, or else of the one that was shown last. Each can be
 * previewed, added at the playhead, or dragged onto the timeline. It hides itself in a World with
 * none. Main thread only. */
#pragma once

#include "viewport.h"

/* Keeps both alive. */
GtkWidget *lq_animation_list_new(LqDocument *document, LqViewport *viewport);
