/* What differs between versions of GTK and libadwaita: chiefly every call that a later one
 * deprecates, and whose successor is too new to use. Main thread only. Each callback runs exactly
 * once, from the main loop. */
#pragma once

#include <adwaita.h>

typedef enum { LQ_CHOOSE_OPEN, LQ_CHOOSE_SAVE, LQ_CHOOSE_FOLDER } LqChoiceKind;

typedef struct {
    LqChoiceKind kind;
    const char *title;
    const char *folder;      /* to start in, or NULL */
    const char *name;        /* to suggest, when saving */
    const char *filter_name; /* NULL shows every file */
    const char *suffixes;    /* such as "gltf glb" */
} LqFileRequest;

/* `path` is absolute, or NULL if the user cancelled. */
typedef void (*LqFileFunc)(const char *path, gpointer data);

void lq_choose_file(GtkWidget *parent, const LqFileRequest *request, LqFileFunc done,
                    gpointer data);
/* For tests: the next choice shows no dialog and gives this, which may be NULL. Answers queue. */
void lq_choose_file_answer(const char *path);

typedef enum { LQ_ANSWER_CANCEL, LQ_ANSWER_DESTROY, LQ_ANSWER_ACCEPT } LqAnswer;

/* All text is plain. The default answer is `accept` where there is one, else Cancel. */
typedef struct {
    const char *heading, *body;
    const char *cancel;           /* NULL is "Cancel" */
    const char *destroy, *accept; /* NULL leaves the button out */
    GtkWidget *extra;             /* or NULL */
} LqQuestion;

typedef void (*LqAnswerFunc)(LqAnswer answer, gpointer data);

/* `done` may be NULL, for a message with nothing to decide. */
void lq_ask(GtkWidget *parent, const LqQuestion *question, LqAnswerFunc done, gpointer data);
/* A failure that must not be missed. */
void lq_alert(GtkWidget *parent, const char *heading, const char *body);

void lq_show_about(GtkWindow *parent);
/* Opens a file or a folder in the desktop's program for it. */
void lq_show_file(GtkWindow *parent, const char *path);

/* It emits "color-set" when the user has chosen. */
GtkWidget *lq_color_button_new(void);
GdkRGBA lq_color_button_get(GtkWidget *button);
void lq_color_button_set(GtkWidget *button, GdkRGBA color);

/* A gesture whose widget is hidden never hears the release. It would go on, and keep the widget
 * alive. This cancels it instead. */
void lq_gesture_cancel_on_unmap(GtkGesture *gesture);

/* GTK's loading thread can free an icon while the main thread takes it from the theme's cache,
 * which crashes. After this call such an icon stays in the cache instead. */
void lq_icons_guard_cache(void);

/* The caller releases the texture, which then calls `release`. */
GdkTexture *lq_texture_new_for_gl(GdkGLContext *context, guint name, guint width, guint height,
                                  GDestroyNotify release, gpointer data);
