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
} Fixture;

void fixture_add_test(const char *path, void (*test)(Fixture *d));
void add_action_tests(void);
void add_curve_tests(void);
void add_editor_tests(void);
void add_gesture_tests(void);
void add_shot_tests(void);
void add_appearance_tests(void);

/* The revision shown. */
const LqSequence *now(Fixture *d);
double get_playhead(Fixture *d);
void seek(Fixture *d, double frame);
/* Activates a detailed action such as "step(1)", which must be enabled. */
void act(Fixture *d, const char *action);
gboolean can(Fixture *d, const char *action);
void select_keys(Fixture *d, LqKeyRefs keys);
guint count_selected(Fixture *d);
/* The last edit is called `name`, and is the only one. Undoes it. */
void assert_one_step(Fixture *d, const char *name);

double x_of(Fixture *d, double frame);
/* The middle of a row such as "lane:walk", which is scrolled into view, in the dope sheet. */
double y_of(Fixture *d, const char *row);

/* Selects the item, opens its popover and waits for that. */
void open_editor(Fixture *d, LqItem item);
/* The line of the open popover that starts with the label `title`; `skip` such lines are passed. */
GtkWidget *find_line(Fixture *d, const char *title, guint skip);
/* The entry of that line; `part` counts those of a vector. */
GtkWidget *find_entry(Fixture *d, const char *title, guint part);
/* Puts the text there and activates it. */
void enter(Fixture *d, const char *title, guint part, const char *text);
void choose(Fixture *d, const char *title, const char *label);
void flip(Fixture *d, const char *title);
/* Activates the button of the popover that has these words in its tooltip. */
void push(Fixture *d, const char *tooltip);
