/* Saving as the user sees it: asking for a path, warning before a file that changed elsewhere is
 * overwritten, and saying why a save failed. Main thread only. */
#pragma once

#include "draft.h"

#include <gtk/gtk.h>

typedef enum {
    LQ_SAVE_SEQUENCE = 1 << LQ_DRAFT_SEQUENCE,
    LQ_SAVE_WORLD = 1 << LQ_DRAFT_WORLD,
    LQ_SAVE_AS = 1 << LQ_DRAFT_FILE_COUNT,
} LqSaveFlags;

/* The flags that save whatever is modified, or has never been saved. */
LqSaveFlags lq_draft_get_unsaved(LqDraft *draft);

/* `saved` is FALSE if the user cancelled, or a save failed. */
typedef void (*LqSavedFunc)(gboolean saved, gpointer data);

/* Saves the World first. A World that has no file yet is saved with the sequence, which must name
 * one. `done` may be NULL, and may run before this returns. */
void lq_save(GtkWidget *parent, LqDraft *draft, LqSaveFlags flags, LqSavedFunc done, gpointer data);

/* Offers to save unsaved changes. `done` gets TRUE if the draft may be closed. */
void lq_confirm_closing(GtkWidget *parent, LqDraft *draft, LqSavedFunc done, gpointer data);
