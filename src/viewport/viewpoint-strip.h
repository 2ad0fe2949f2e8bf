/* A row of suggested viewpoints under the canvas, shown while the canvas's action "viewpoints" is
 * on. Private to this library. Main thread only. */
#pragma once

#include "canvas/canvas-private.h"

GtkWidget *lq_viewpoint_strip_new(LqCanvas *canvas);
/* Searches now, and switches that action on if the scene has an inside. */
void lq_viewpoint_strip_offer(GtkWidget *strip);
gboolean lq_viewpoint_strip_is_searching(GtkWidget *strip);
