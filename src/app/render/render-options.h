/* A control for every option of `luseq render`. Main thread only. It emits "changed"
 * when any of them does. */
#pragma once

#include "document.h"

#include <gtk/gtk.h>

#define LQ_TYPE_RENDER_OPTIONS (lq_render_options_get_type())
G_DECLARE_FINAL_TYPE(LqRenderOptions, lq_render_options, LQ, RENDER_OPTIONS, GtkBox)

/* Shows the document's rate, and starts custom frames from its playback range. */
void lq_render_options_follow(LqRenderOptions *self, LqDocument *document);
void lq_render_options_set_folder(LqRenderOptions *self, const char *folder);
/* Borrowed, or NULL if none was set. */
const char *lq_render_options_get_folder(LqRenderOptions *self);
void lq_render_options_get_size(LqRenderOptions *self, guint *width, guint *height);

/* The arguments of `luseq render` for the sequence at `path`. The caller frees them. */
GStrv lq_render_options_get_arguments(LqRenderOptions *self, const char *path,
                                      LqDocument *document);
