/* The whole editor, in this process, over a small World in a folder of its own. */
#pragma once

#include "call.h"
#include "compat.h"
#include "support.h"
#include "ui.h"
#include "window/window.h"

#define CART "00000000-0000-4000-8000-000000000001"
#define LAMP "00000000-0000-4000-8000-000000000002"
#define CART_OBJECT "{'id': '" CART "', 'name': 'Cart', 'shape': 'box', 'translation': [1, 0, 0]}"
#define LAMP_OBJECT                                                                                \
    "{'id': '" LAMP "', 'name': 'Lamp', 'shape': 'sphere', 'translation': [-1, 0, 0]}"
/* At z = 6, looking at both. */
#define HERO "{'id': 'hero', 'kind': 'camera', 'base': {'translation': [0, 0, 6]}}"
#define CART_BINDING "{'id': 'cart', 'kind': 'object', 'object': '" CART "'}"
#define CART_TRACK(id)                                                                             \
    "{'id': '" id "', 'binding': 'cart', 'channel': 'translation', 'keys':"                        \
    " [{'tick': 0, 'value': [0, 0, 0]}, {'tick': 4, 'value': [4, 0, 0]}]}"

typedef struct {
    LqTestFolder folder;
    char *world_path, *sequence_path; /* yard.world.json and walk.luseq.json, with HERO alone */
    LqWindow *window;
    /* Of the tab that editor_wait_for_tab last found. */
    LqTab *tab;
    LqStorage *storage;
    LqDocument *document;
} Editor;

void editor_add_test(const char *path, void (*test)(Editor *editor));
void add_file_tests(void);
void add_first_film_tests(void);
void add_generator_tests(void);
void add_inspector_tests(void);
void add_workflow_tests(void);
void add_media_tests(void);
void add_message_tests(void);
void add_render_tests(void);
void add_repair_tests(void);
void add_world_tests(void);
/* What this program does when started as `test-app --edit-and-die SEQUENCE`. */
void edit_and_die(const char *path);

/* In these, ' stands for ". A sequence has four frames, a tick each. */
void editor_write_world(Editor *editor, const char *objects);
void editor_write_sequence(Editor *editor, const char *name, const char *members);
/* The caller frees these. */
char *editor_locate(Editor *editor, const char *name);
char *read_text(const char *path);

/* Opens a file of the folder through the Open action, and waits for it. */
void editor_open(Editor *editor, const char *name);
void editor_wait_for_tab(Editor *editor);
/* Activates an action of the window, which must be enabled. `target` may be NULL. */
void editor_do(Editor *editor, const char *action, const char *target);
/* Has the next file chooser answer with this file of the folder. */
void editor_choose(Editor *editor, const char *name);

/* Waits for a visible window with a label that holds the words. */
GtkWidget *wait_for_window(const char *words);
/* The same for a question, which then gets "cancel", "destroy" or "accept". */
void answer(const char *words, const char *response);
void editor_wait_for_label(Editor *editor, const char *words);
void editor_click_repair(Editor *editor, const char *words);

/* The inspector's visible row with that title, or NULL. */
GtkWidget *editor_find_row(Editor *editor, const char *title);
/* The entry of the inspector's row with that title; `part` counts the entries of a vector. */
GtkWidget *editor_find_entry(Editor *editor, const char *title, guint part);
/* Puts the text there, and presses Enter. */
void editor_enter(Editor *editor, const char *title, guint part, const char *text);

/* Where the node with that name is on show. */
LqVec3 editor_get_position(Editor *editor, const char *name);
/* LQ_NONE if there is none. */
guint editor_find_node(Editor *editor, const char *name);
LqView editor_get_view(Editor *editor);

/* Opens Render Image Sequence, sets a tiny size, and waits until it may render. */
GtkWidget *editor_prepare_render(Editor *editor);
/* Waits for the job to exist. Borrowed. */
LqRenderJob *editor_get_job(Editor *editor, guint index);
/* Both runs, in the folder, have these frames with the same bytes. */
void assert_same_frames(Editor *editor, const char *run, const char *other, guint count);
