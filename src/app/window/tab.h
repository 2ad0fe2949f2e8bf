/* One tab: a draft with its viewport, timeline, outliner and inspector; or, until that has loaded,
 * a spinner or the reason why it did not. Main thread only.
 *
 * Signals:
 *   changed                                  anything that the window shows or enables
 *   enter-sequence (const char *path)        the user wants this sub-sequence in a tab
 *
 * The boolean properties "show-outliner" and "show-inspector" show the side panels. */
#pragma once

#include "clearance-monitor.h"
#include "files/storage.h"
#include "inspector/generator-panel.h"
#include "inspector/inspector.h"
#include "outliner/outliner.h"
#include "timeline.h"
#include "viewport.h"

#define LQ_TYPE_TAB (lq_tab_get_type())
G_DECLARE_FINAL_TYPE(LqTab, lq_tab, LQ, TAB, AdwBin)

/* Starts to load at once. */
LqTab *lq_tab_new(const LqOpenRequest *request);

const char *lq_tab_get_title(LqTab *self);
/* Of the sequence, or else of what was opened; or NULL. */
const char *lq_tab_get_path(LqTab *self);
gboolean lq_tab_is_loading(LqTab *self);

/* All borrowed, and NULL unless it has loaded. */
LqStorage *lq_tab_get_storage(LqTab *self);
LqDocument *lq_tab_get_document(LqTab *self);
LqViewport *lq_tab_get_viewport(LqTab *self);
LqTimeline *lq_tab_get_timeline(LqTab *self);
LqOutliner *lq_tab_get_outliner(LqTab *self);
LqInspector *lq_tab_get_inspector(LqTab *self);
LqGeneratorPanel *lq_tab_get_generator_panel(LqTab *self);
LqClearanceMonitor *lq_tab_get_clearance_monitor(LqTab *self);

/* Gives the keyboard to the viewport. */
void lq_tab_focus_view(LqTab *self);
/* Has a field that is being typed in apply its text, as it does on losing the keyboard. */
void lq_tab_commit_typing(LqTab *self);
/* Gives the keyboard to the next panel on show, or with a `step` of -1 to the one before. */
void lq_tab_focus_next_panel(LqTab *self, int step);
/* Says why an edit changed nothing. */
void lq_tab_show_refusal(LqTab *self, const LqProblems *problems);
/* Asks for a file, starting in the draft's folder. `done` runs only if one was chosen, and the
 * page is still open. */
void lq_tab_choose_file(LqTab *self, const char *title, const char *filter_name,
                        const char *suffixes, void (*done)(LqTab *self, const char *path));
