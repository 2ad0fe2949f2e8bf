#include "compat.h"

#include "base/source.h"

G_GNUC_BEGIN_IGNORE_DEPRECATIONS

typedef struct {
    LqFileFunc done;
    gpointer data;
    char *path;
} FileChoice;

static GQueue prepared_answers = G_QUEUE_INIT;

void lq_choose_file_answer(const char *path) {
    g_queue_push_tail(&prepared_answers, g_strdup(path));
}

static void deliver_choice(gpointer data) {
    g_autofree FileChoice *choice = data;
    g_autofree char *path = choice->path;
    choice->done(path, choice->data);
}

static void on_chooser_response(GtkNativeDialog *chooser, int response, FileChoice *choice) {
    g_autoptr(GFile) file = gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser));
    if (response == GTK_RESPONSE_ACCEPT && file && g_file_peek_path(file))
        choice->path = lq_path_from_user(g_file_peek_path(file));
    g_object_unref(chooser);
    deliver_choice(choice);
}

static void add_filter(GtkFileChooser *chooser, const LqFileRequest *request) {
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    g_auto(GStrv) suffixes = g_strsplit(request->suffixes, " ", -1);
    gtk_file_filter_set_name(filter, request->filter_name);
    for (char **suffix = suffixes; *suffix; suffix++)
        gtk_file_filter_add_suffix(filter, *suffix);
    gtk_file_chooser_add_filter(chooser, filter);
}

void lq_choose_file(GtkWidget *parent, const LqFileRequest *request, LqFileFunc done,
                    gpointer data) {
    static const GtkFileChooserAction actions[] = {
        [LQ_CHOOSE_OPEN] = GTK_FILE_CHOOSER_ACTION_OPEN,
        [LQ_CHOOSE_SAVE] = GTK_FILE_CHOOSER_ACTION_SAVE,
        [LQ_CHOOSE_FOLDER] = GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
    };
    FileChoice *choice = g_memdup2(&(FileChoice){done, data}, sizeof(FileChoice));
    if (!g_queue_is_empty(&prepared_answers)) {
        choice->path = g_queue_pop_head(&prepared_answers);
        g_idle_add_once(deliver_choice, choice);
        return;
    }
    GtkFileChooserNative *native =
        gtk_file_chooser_native_new(request->title, GTK_WINDOW(gtk_widget_get_root(parent)),
                                    actions[request->kind], NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);
    g_autoptr(GFile) folder = request->folder ? g_file_new_for_path(request->folder) : NULL;
    if (folder)
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    if (request->name)
        gtk_file_chooser_set_current_name(chooser, request->name);
    if (request->filter_name)
        add_filter(chooser, request);
    g_signal_connect(native, "response", G_CALLBACK(on_chooser_response), choice);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}

typedef struct {
    LqAnswerFunc done;
    gpointer data;
} Asking;

static void on_question_response(AdwMessageDialog *dialog, const char *response, gpointer data) {
    g_autofree Asking *asking = data;
    g_signal_handlers_disconnect_by_data(dialog, asking);
    asking->done(g_str_equal(response, "accept")    ? LQ_ANSWER_ACCEPT
                 : g_str_equal(response, "destroy") ? LQ_ANSWER_DESTROY
                                                    : LQ_ANSWER_CANCEL,
                 asking->data);
}

static void add_response(AdwMessageDialog *dialog, const char *id, const char *label,
                         AdwResponseAppearance appearance) {
    if (!label)
        return;
    adw_message_dialog_add_response(dialog, id, label);
    adw_message_dialog_set_response_appearance(dialog, id, appearance);
}

void lq_ask(GtkWidget *parent, const LqQuestion *question, LqAnswerFunc done, gpointer data) {
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        GTK_WINDOW(gtk_widget_get_root(parent)), question->heading, question->body));
    add_response(dialog, "cancel", question->cancel ? question->cancel : _("_Cancel"),
                 ADW_RESPONSE_DEFAULT);
    add_response(dialog, "destroy", question->destroy, ADW_RESPONSE_DESTRUCTIVE);
    add_response(dialog, "accept", question->accept, ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, question->accept ? "accept" : "cancel");
    adw_message_dialog_set_close_response(dialog, "cancel");
    adw_message_dialog_set_extra_child(dialog, question->extra);
    /* Keeps a usual heading on one line. libadwaita 1.9 measures a wrapped one too low. */
    gtk_window_set_default_size(GTK_WINDOW(dialog), 460, -1);
    if (done)
        g_signal_connect(dialog, "response", G_CALLBACK(on_question_response),
                         g_memdup2(&(Asking){done, data}, sizeof(Asking)));
    gtk_window_present(GTK_WINDOW(dialog));
}

void lq_alert(GtkWidget *parent, const char *heading, const char *body) {
    lq_ask(parent, &(LqQuestion){heading, body, .cancel = _("_Close")}, NULL, NULL);
}

void lq_show_about(GtkWindow *parent) {
    adw_show_about_window(parent, "application-name", "Luseq", "application-icon", "luseq",
                          "version", LQ_VERSION, "license-type", GTK_LICENSE_MIT_X11, "comments",
                          _("Pilot a camera through a 3D scene, set keys, and render exact, "
                            "repeatable image sequences."),
                          NULL);
}

void lq_show_file(GtkWindow *parent, const char *path) {
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    gtk_show_uri(parent, uri, GDK_CURRENT_TIME);
}

GtkWidget *lq_color_button_new(void) {
    return gtk_color_button_new();
}

GdkRGBA lq_color_button_get(GtkWidget *button) {
    GdkRGBA color;
    gtk_color_chooser_get_rgba(GTK_COLOR_CHOOSER(button), &color);
    return color;
}

void lq_color_button_set(GtkWidget *button, GdkRGBA color) {
    gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(button), &color);
}

GdkTexture *lq_texture_new_for_gl(GdkGLContext *context, guint name, guint width, guint height,
                                  GDestroyNotify release, gpointer data) {
    return gdk_gl_texture_new(context, name, (int)width, (int)height, release, data);
}

G_GNUC_END_IGNORE_DEPRECATIONS

void lq_gesture_cancel_on_unmap(GtkGesture *gesture) {
    g_signal_connect_object(gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture)), "unmap",
                            G_CALLBACK(gtk_event_controller_reset), gesture, G_CONNECT_SWAPPED);
}

static GThread *main_thread;
static GAsyncQueue *kept_icons;
static void (*dispose_icon)(GObject *icon);

static void dispose_or_keep_icon(GObject *icon) {
    if (g_thread_self() == main_thread)
        dispose_icon(icon);
    else
        g_async_queue_push(kept_icons, g_object_ref(icon));
}

void lq_icons_guard_cache(void) {
    if (main_thread)
        return;
    main_thread = g_thread_self();
    kept_icons = g_async_queue_new();
    GObjectClass *class = g_type_class_ref(GTK_TYPE_ICON_PAINTABLE);
    dispose_icon = class->dispose;
    class->dispose = dispose_or_keep_icon;
}
