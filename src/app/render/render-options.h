/* A control for every option of `luseq render`. Main thread only. It emits "changed"
 * when any of them does. */
#pragma once

#include "files/storage.h"

#include <gtk/gtk.h>

#define LQ_TYPE_RENDER_OPTIONS (lq_render_options_get_type())
G_DECLARE_FINAL_TYPE(LqRenderOptions, lq_render_options, LQ, RENDER_OPTIONS, GtkBox)

/* Takes the defaults from the document: its frame rate, its playback range, and the folder
 * renders/TITLE beside it. */
void lq_render_options_follow(LqRenderOptions *self, LqStorage *storage);
/* From now on it shows the document's current output. Call this once. */
void lq_render_options_set_document(LqRenderOptions *self, LqDocument *document);
/* Stores the settings and the video format that it shows in that output, if they are valid. */
void lq_render_options_store(LqRenderOptions *self);
/* Where the runs go. Borrowed. */
const char *lq_render_options_get_folder(LqRenderOptions *self);
/* Appends the flags of `luseq render`. */
void lq_render_options_add_flags(LqRenderOptions *self, LqDocument *document, GStrvBuilder *line);
