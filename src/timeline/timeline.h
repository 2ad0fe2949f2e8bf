/* The timeline of one document: transport, ruler, rows and the curve editor. Main thread only.
 *
 * Signals:
 *   enter-sequence (const char *path)   open this sub-sequence; the path is absolute
 *   choose-sequence                     ask for a .luseq.json, then call lq_timeline_place_sequence
 *   choose-media (LqPartKind)           ask for the file, then call lq_timeline_place_media
 *   choose-target (const char *binding) ask which node this binding is to move, and rebind it
 */
#pragma once

#include "document.h"

#include <adwaita.h>

#define LQ_TYPE_TIMELINE (lq_timeline_get_type())
G_DECLARE_FINAL_TYPE(LqTimeline, lq_timeline, LQ, TIMELINE, AdwBin)

GtkWidget *lq_timeline_new(LqDocument *document);

/* Borrowed. Insert it in the window as "timeline" while this document is the one shown. */
GActionGroup *lq_timeline_get_actions(LqTimeline *self);

typedef struct {
    const char *action;      /* detailed, with the "timeline." prefix */
    const char *accelerator; /* as gtk_accelerator_parse reads it */
    const char *title;       /* untranslated */
    /* The window binds these, where a text field does not take the key first. The timeline binds
     * the others itself, while it has the focus. */
    gboolean is_global;
} LqTimelineShortcut;

/* Ends with {0}. */
extern const LqTimelineShortcut lq_timeline_shortcuts[];

/* The picture on a cut's bar, about 128 by 72. The timeline takes a reference; NULL removes it. */
void lq_timeline_set_thumbnail(LqTimeline *self, const char *cut, GdkPaintable *picture);

/* A span to mark on the ruler, such as where the camera is inside a wall. The timeline marks the
 * rows of the document's own problems by itself. */
typedef struct {
    LqRange range;
    const char *message;
} LqTimelineWarning;

/* Copies them, in place of those before. */
void lq_timeline_set_warnings(LqTimeline *self, const LqTimelineWarning *warnings, guint count);

/* Loads the sequence at the absolute `path` and places it at the playhead, as one undo step. */
void lq_timeline_place_sequence(LqTimeline *self, const char *path);

#define LQ_SOUND_SUFFIXES "wav flac ogg oga opus mp3"
#define LQ_IMAGE_SUFFIXES "png jpg jpeg webp"

/* The answer to "choose-media": an absolute path. */
void lq_timeline_place_media(LqTimeline *self, const char *path);
/* Adds a sound or an image at the playhead. FALSE if the name is not that of one. */
gboolean lq_timeline_drop_file(LqTimeline *self, const char *path);

/* For an inspector: a widget with every field of the selected key or part, other than a binding. It
 * hides itself while there is none, and keeps the timeline alive. */
GtkWidget *lq_timeline_new_item_editor(LqTimeline *self);
