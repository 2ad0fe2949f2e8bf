/* Drives GTK widgets as a user does, with real events from xdotool. For programs that run through
 * `with_display`, which has no window manager. Each function that sends events returns once GTK
 * has handled them, and aborts the test where it cannot do its job. */
#pragma once

#include <adwaita.h>

/* In place of g_test_init. Animations are off. */
void lq_ui_init(int *argc, char ***argv);

/* Runs the main loop until the expression holds, and fails the test if it never does. */
#define LQ_UI_WAIT_FOR(condition)                                                                  \
    for (gint64 lq_ui_start = g_get_monotonic_time(); !(condition);)                               \
    lq_ui_wait_step(lq_ui_start, G_STRLOC ": " #condition)
void lq_ui_wait_step(gint64 start, const char *what);

/* Handles every event that the server holds, and lets each window lay out and paint. */
void lq_ui_flush(void);
/* Shows the window and gives it the keyboard. Call it again for a dialog, and after one. */
void lq_ui_present(GtkWindow *window);

/* Keys have xdotool's names, such as "ctrl+shift+z", "Escape" or "space". */
void lq_ui_key(const char *keys);
void lq_ui_key_down(const char *key);
void lq_ui_key_up(const char *key);
void lq_ui_type(const char *text);

/* Points are in the widget's own coordinates, and may lie outside it. Buttons are GDK_BUTTON_*. */
void lq_ui_move(GtkWidget *widget, double x, double y);
void lq_ui_press(guint button);
void lq_ui_release(guint button);
/* Away from the user for a positive count. */
void lq_ui_scroll(int notches);
/* The primary button, where the pointer is. */
void lq_ui_double_click(void);
void lq_ui_click_at(GtkWidget *widget, double x, double y, guint button);
/* The primary button, in the middle. */
void lq_ui_click(GtkWidget *widget);
/* Press, move there in two steps, release. */
void lq_ui_drag(GtkWidget *widget, double x, double y, double to_x, double to_y, guint button);

/* The first mapped widget at or below `root` that matches, or NULL. */
GtkWidget *lq_ui_find_type(GtkWidget *root, GType type);
/* A label whose text holds `words`. Clicking it clicks the button that it is in. */
GtkWidget *lq_ui_find_label(GtkWidget *root, const char *words);
GtkWidget *lq_ui_find_tooltip(GtkWidget *root, const char *words);

/* The widget `root` shows controls, and each has an accessible name. */
void lq_ui_assert_names(gpointer root);

/* The widget as it looks now, one pixel a point, without its popovers. The caller releases it. */
GdkTexture *lq_ui_capture(GtkWidget *widget);
GdkRGBA lq_ui_get_pixel(GdkTexture *texture, int x, int y);
/* Saves NAME.png into the folder that LUSEQ_SCREENSHOTS names; without that, does nothing. */
void lq_ui_screenshot(GtkWidget *widget, const char *name);

/* Of a window from lq_ask, whose answers are "cancel", "destroy" and "accept". Answering closes it.
 */
const char *lq_ui_get_default_answer(GtkWidget *question);
const char *lq_ui_get_question_body(GtkWidget *question);
void lq_ui_answer(GtkWidget *question, const char *response);
