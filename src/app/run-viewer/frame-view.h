/* One frame of a run: its image, or a layer in false colour, with the values under the pointer.
 * Files load on another thread, which skips to the latest request. Main thread only. */
#pragma once

#include "manifest.h"

#include <adwaita.h>

#define LQ_TYPE_FRAME_VIEW (lq_frame_view_get_type())
G_DECLARE_FINAL_TYPE(LqFrameView, lq_frame_view, LQ, FRAME_VIEW, GtkBox)

/* Takes a reference to the manifest of the run in that folder. With NULL for both, it is empty. */
void lq_frame_view_set_run(LqFrameView *self, const char *run, const LqManifest *manifest);
/* A committed frame of that run. */
void lq_frame_view_show(LqFrameView *self, guint64 number);
