/* One tab: a document with its viewport, timeline, outliner and inspector. Until that has loaded,
 * it shows a spinner or the error. Main thread only.
 *
 * Signals:
 *   changed                                  anything that the window shows or enables
 *   enter-sequence (const char *path)        the user wants this sub-sequence in a tab */
#pragma once

#include "clearance-monitor.h"
#include "cut-thumbnails.h"
#include "files/storage.h"
#include "inspector/generator-panel.h"
#include "inspector/inspector.h"
#include "outliner/outliner.h"
#include "sound/sound-player.h"
#include "timeline.h"
#include "viewport.h"

#define LQ_TYPE_TAB (lq_tab_get_type())
G_DECLARE_FINAL_TYPE(LqTab, lq_tab, LQ, TAB, AdwBin)

struct _LqTab {
    AdwBin parent_instance;

    /* For anyone to read. All but the panels are NULL until the tab has loaded. */
    GtkBox *left_panel;
    GtkWidget *right_panel;
    LqTextureOptions textures; /* of the model that it tried to convert last */
    LqStorage *storage;
    LqDocument *document;
    LqViewport *viewport;
    LqTimeline *timeline;
    LqOutliner *outliner;
    LqInspector *inspector;
    LqGeneratorPanel *generator_panel;
    LqClearanceMonitor *clearance_monitor;

    /* Private. */
    GtkStack *states;
    GtkSpinner *spinner;
    GtkLabel *failure;
    AdwBin *viewport_slot, *timeline_slot;
    char *opened_path, *title; /* from the request, until it has loaded */
    GCancellable *loading;
    LqStorage *loaded_storage; /* until the panels are built */
    guint build_timer, panels_built;
    LqCutThumbnails *thumbnails;
    LqSoundPlayer *sound_player;
};

/* Starts to load at once. */
LqTab *lq_tab_new(const LqOpenRequest *request);

const char *lq_tab_get_title(LqTab *self);
/* Of the sequence, or else of what was opened; or NULL. */
const char *lq_tab_get_path(LqTab *self);
gboolean lq_tab_is_loading(LqTab *self);

void lq_tab_focus_view(LqTab *self);
/* Makes the focused field apply its half-typed text. FALSE if no field has the focus. */
gboolean lq_tab_commit_typing(LqTab *self);
/* Focuses the next visible panel, or with a `step` of -1 the previous one. */
void lq_tab_focus_next_panel(LqTab *self, int step);
/* Shows the first error in a toast. */
void lq_tab_show_refusal(LqTab *self, const LqProblems *problems);
/* Asks for a file, starting in the document's folder. `done` runs only if one was chosen and the
 * tab is still open. */
void lq_tab_choose_file(LqTab *self, const char *title, const char *filter_name,
                        const char *suffixes, void (*done)(LqTab *self, const char *path));

/* The options' folder is interned. */
typedef void (*LqTexturesFunc)(LqTab *self, const char *model, LqTextureOptions textures);
/* FALSE unless the problems end with a texture that is missing or cannot be shown. `retry` runs
 * only if the user goes on and the tab is still open. */
gboolean lq_tab_offer_to_find_textures(LqTab *self, const LqProblems *problems,
                                       LqTexturesFunc retry);
