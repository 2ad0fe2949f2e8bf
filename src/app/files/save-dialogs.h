/* The dialogs of saving: asking for a path, warning before overwriting a file that changed
 * elsewhere, and saying why a save failed. Main thread only. */
#pragma once

#include "storage.h"

#include <gtk/gtk.h>

typedef enum {
    LQ_SAVE_SEQUENCE = 1 << LQ_FILE_SEQUENCE,
    LQ_SAVE_WORLD = 1 << LQ_FILE_WORLD,
    LQ_SAVE_AS = 1 << LQ_FILE_ROLE_COUNT,
} LqSaveFlags;

/* The flags that save whatever is modified, or has never been saved. */
LqSaveFlags lq_storage_get_unsaved(LqStorage *storage);

/* `saved` is FALSE if the user cancelled, or a save failed. */
typedef void (*LqSavedFunc)(gboolean saved, gpointer data);

/* Saves the World first. A World that has no file yet is saved with the sequence, which must name
 * one. `done` may be NULL, and may run before this returns. */
void lq_save(GtkWidget *parent, LqStorage *storage, LqSaveFlags flags, LqSavedFunc done,
             gpointer data);

/* Offers to save unsaved changes. `done` gets TRUE if the document may be closed. */
void lq_confirm_closing(GtkWidget *parent, LqStorage *storage, LqSavedFunc done, gpointer data);
/* Whether that would ask: there are unsaved changes, or a pose or a value that is not keyed. */
gboolean lq_closing_loses_work(LqStorage *storage);
