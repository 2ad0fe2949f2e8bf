/* The window's actions that work on the current tab, as tables. Main thread only. */
#pragma once

#include "compat.h"
#include "labels.h"
#include "messages.h"
#include "window/tab.h"

typedef struct {
    const char *name;
    /* Runs only once the tab has loaded. An error that it adds to `problems` is shown in a toast.
     * `target` is NULL unless the action takes one. */
    void (*run)(LqTab *tab, const char *target, LqProblems *problems);
    gboolean (*is_enabled)(LqDocument *document); /* NULL is always */
    gboolean takes_target;
    gboolean commits_typing; /* applies half-typed text before it runs */
} LqTabAction;

/* Each ends with {0}. */
extern const LqTabAction lq_sequence_actions[], lq_world_actions[], lq_property_actions[],
    lq_generator_actions[], lq_import_export_actions[];

/* The edit to confirm. `choice` is the index picked, if there was a list. */
typedef void (*LqConfirmedFunc)(LqDocument *document, const char *target, guint choice,
                                LqProblems *problems);

/* Asks, and runs `confirmed` unless the user cancels or the document has changed meanwhile.
 * `choices` may be NULL; else it is taken over, and offered as a searchable list. */
void lq_tab_confirm(LqTab *tab, LqQuestion question, GtkStringList *choices, guint first_choice,
                    const char *target, LqConfirmedFunc confirmed);
/* Asks only if `also`, the list of what else would be removed, is neither NULL nor empty. */
void lq_tab_confirm_removal(LqTab *tab, const char *heading, const char *also, const char *target,
                            LqConfirmedFunc confirmed, LqProblems *problems);

/* Deletes the selected object of the World. It asks first if children or tracks would go too. */
void lq_tab_delete_object(LqTab *tab, LqProblems *problems);

/* If the selected object is far too large or small for the rest of the World, a toast offers the
 * action that scales it by a power of ten. The second function is that action. */
void lq_tab_offer_fitting_scale(LqTab *tab);
void lq_tab_fit_scale(LqTab *tab, const char *target, LqProblems *problems);
