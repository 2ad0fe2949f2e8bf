/* Saving as the user sees it: asking for a path, warning before a file that changed elsewhere is
 * overwritten, and saying why a save failed. Main thread only. */
#pragma once

#include "storage.h"

#include <gtk/gtk.h>

typedef enum {
    LQ_SAVE_SEQUENCE = 1 << LQ_FILE_SEQUENCE,
    LQ_SAVE_WORLD = 1 << LQ_FILE_WORLD,
    LQ_SAVE_AS = 1 << LQ_FILE_ROLE_COUNT,
} LqSaveFlags;

/* The flags that save whatever is modified, or has never been saved. */
LqSaveFlags lq_storage_get_unsaved(LqStorage *draft);

/* `saved` is FALSE if the user cancelled, or a save failed. */
typedef void (*LqSavedFunc)(gboolean saved, gpointer data);

/* Saves the World first. A World that has no file yet is saved with the sequence, which must name
 * one. `done` may be NULL, and may run before this returns. */
void lq_save(GtkWidget *parent, LqStorage *draft, LqSaveFlags flags, LqSavedFunc done,
             gpointer data);

/* Offers to save unsaved changes. `done` gets TRUE if the draft may be closed. */
void lq_confirm_closing(GtkWidget *parent, LqStorage *draft, LqSavedFunc done, gpointer data);
