/* One tab: a draft with its viewport, timeline, outliner and inspector; or, until that has loaded,
 * a spinner or the reason why it did not. Main thread only.
 *
 * Signals:
 *   changed                                  anything that the window shows or enables
 *   enter-sequence (const char *path)        the user wants this sub-sequence in a tab
 *
 * The boolean properties "show-outliner" and "show-inspector" show the side panels. */
#pragma once

#include "clearance-watch.h"
#include "draft.h"
#include "generator-panel.h"
#include "inspector.h"
#include "outliner.h"
#include "timeline.h"
#include "viewport.h"

#define LQ_TYPE_PAGE (lq_page_get_type())
G_DECLARE_FINAL_TYPE(LqPage, lq_page, LQ, PAGE, AdwBin)

/* Starts to load at once. */
LqPage *lq_page_new(const LqOpenRequest *request);

const char *lq_page_get_title(LqPage *self);
/* Of the sequence, or else of what was opened; or NULL. */
const char *lq_page_get_path(LqPage *self);
gboolean lq_page_is_loading(LqPage *self);

/* All borrowed, and NULL unless it has loaded. */
LqDraft *lq_page_get_draft(LqPage *self);
LqDocument *lq_page_get_document(LqPage *self);
LqViewport *lq_page_get_viewport(LqPage *self);
LqTimeline *lq_page_get_timeline(LqPage *self);
LqOutliner *lq_page_get_outliner(LqPage *self);
LqInspector *lq_page_get_inspector(LqPage *self);
LqGeneratorPanel *lq_page_get_generator_panel(LqPage *self);
LqClearanceWatch *lq_page_get_clearance_watch(LqPage *self);

/* Gives the keyboard to the viewport. */
void lq_page_focus_view(LqPage *self);
/* Has a field that is being typed in apply its text, as it does on losing the keyboard. */
void lq_page_commit_typing(LqPage *self);
/* Gives the keyboard to the next panel on show, or with a `step` of -1 to the one before. */
void lq_page_focus_next_panel(LqPage *self, int step);
/* Says why an edit changed nothing. */
void lq_page_show_refusal(LqPage *self, const LqProblems *problems);
/* Asks for a file, starting in the draft's folder. `done` runs only if one was chosen, and the
 * page is still open. */
void lq_page_choose_file(LqPage *self, const char *title, const char *filter_name,
                         const char *suffixes, void (*done)(LqPage *self, const char *path));
