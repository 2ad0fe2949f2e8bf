/* The film in a timeline, in a window of its own. */
#pragma once

#include "film.h"
#include "timeline-private.h"
#include "ui.h"

typedef struct {
    Film film;
    LqDocument *document;
    GtkWindow *window;
    LqTimeline *timeline;
    char *refusal; /* the last that the document announced */
    char *entered; /* the last path that the timeline asked to enter */
} Desk;

void desk_add_test(const char *path, void (*test)(Desk *d));
void add_action_tests(void);
void add_curve_tests(void);
void add_editor_tests(void);
void add_gesture_tests(void);
void add_look_tests(void);

/* The revision on show. */
const LqSequence *now(Desk *d);
double get_playhead(Desk *d);
void seek(Desk *d, double frame);
/* Activates a detailed action such as "step(1)", which must be enabled. */
void act(Desk *d, const char *action);
gboolean can(Desk *d, const char *action);
void select_keys(Desk *d, LqKeyRefs keys);
guint count_selected(Desk *d);
/* The last edit is called `name`, and is the only one. Undoes it. */
void assert_one_step(Desk *d, const char *name);

double x_of(Desk *d, double frame);
/* The middle of a row such as "lane:walk", which is scrolled into view, in the dope sheet. */
double y_of(Desk *d, const char *row);

/* Selects the item, opens its popover and waits for that. */
void open_editor(Desk *d, LqItem item);
/* The line of the open popover that starts with the label `title`; `skip` such lines are passed. */
GtkWidget *find_line(Desk *d, const char *title, guint skip);
/* The entry of that line; `part` counts those of a vector. */
GtkWidget *find_entry(Desk *d, const char *title, guint part);
/* Puts the text there and activates it. */
void enter(Desk *d, const char *title, guint part, const char *text);
void choose(Desk *d, const char *title, const char *label);
void flip(Desk *d, const char *title);
/* Activates the button of the popover that has these words in its tooltip. */
void push(Desk *d, const char *tooltip);
