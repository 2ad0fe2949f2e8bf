#include "ui.h"

#include <gdk/x11/gdkx.h>
#include <math.h>

/* Generous, since a sanitized build on a busy machine is slow. */
#define DEADLINE_SECONDS 120
#define POLL_MILLISECONDS 20

void lq_ui_init(int *argc, char ***argv) {
    g_test_init(argc, argv, NULL);
    adw_init();
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
}

static gboolean keep_waking(gpointer data) {
    return G_SOURCE_CONTINUE;
}

void lq_ui_wait_step(gint64 start, const char *what) {
    if (g_get_monotonic_time() - start > (gint64)DEADLINE_SECONDS * G_USEC_PER_SEC)
        g_error("Waited in vain at %s", what);
    guint alarm = g_timeout_add(POLL_MILLISECONDS, keep_waking, NULL);
    g_main_context_iteration(NULL, TRUE);
    g_source_remove(alarm);
}

static void set_flag(gpointer flag) {
    *(gboolean *)flag = TRUE;
}

/* GTK holds pointer motion back until the next frame. */
static void wait_for_frame(GtkWidget *window) {
    if (!gtk_widget_get_mapped(window))
        return;
    g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
    gboolean painted = FALSE;
    gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(set_flag), &painted);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    LQ_UI_WAIT_FOR(painted || !gtk_widget_get_mapped(window));
    g_clear_signal_handler(&handler, clock);
}

void lq_ui_flush(void) {
    gdk_display_sync(gdk_display_get_default());
    /* An idle source runs only once no event is waiting. */
    gboolean drained = FALSE;
    g_source_set_priority(
        g_main_context_find_source_by_id(NULL, g_idle_add_once(set_flag, &drained)),
        GDK_PRIORITY_EVENTS + 1);
    LQ_UI_WAIT_FOR(drained);
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        /* A frame that was due already can be painted just before the motion is let through. */
        wait_for_frame(window);
        wait_for_frame(window);
    }
}

static void run_xdotool(const char *const *arguments) {
    g_autoptr(GError) error = NULL;
    int status = 0;
    g_spawn_sync(NULL, (char **)arguments, NULL,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL, NULL, NULL,
                 &status, &error);
    g_assert_no_error(error);
    g_spawn_check_wait_status(status, &error);
    g_assert_no_error(error);
    lq_ui_flush();
}

#define XDOTOOL(...) run_xdotool((const char *const[]){"xdotool", __VA_ARGS__, NULL})

typedef struct {
    char text[24];
} Number;

static Number format_number(long value) {
    Number number;
    g_snprintf(number.text, sizeof number.text, "%ld", value);
    return number;
}

/* The counterparts, for tests, of src/toolkit/compat.c. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static Number get_window_id(GtkNative *native) {
    return format_number((long)gdk_x11_surface_get_xid(gtk_native_get_surface(native)));
}

const char *lq_ui_get_default_answer(GtkWidget *question) {
    return adw_message_dialog_get_default_response(ADW_MESSAGE_DIALOG(question));
}

const char *lq_ui_get_question_body(GtkWidget *question) {
    return adw_message_dialog_get_body(ADW_MESSAGE_DIALOG(question));
}

void lq_ui_answer(GtkWidget *question, const char *response) {
    adw_message_dialog_response(ADW_MESSAGE_DIALOG(question), response);
    gtk_window_destroy(GTK_WINDOW(question));
}

G_GNUC_END_IGNORE_DEPRECATIONS

void lq_ui_present(GtkWindow *window) {
    gtk_window_present(window);
    LQ_UI_WAIT_FOR(gtk_widget_get_mapped(GTK_WIDGET(window)));
    lq_ui_flush();
    XDOTOOL("windowfocus", get_window_id(GTK_NATIVE(window)).text);
    LQ_UI_WAIT_FOR(gtk_window_is_active(window));
}

void lq_ui_key(const char *keys) {
    XDOTOOL("key", keys);
}

void lq_ui_key_down(const char *key) {
    XDOTOOL("keydown", key);
}

void lq_ui_key_up(const char *key) {
    XDOTOOL("keyup", key);
}

void lq_ui_type(const char *text) {
    XDOTOOL("type", "--", text);
}

void lq_ui_move(GtkWidget *widget, double x, double y) {
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_point_t point;
    g_assert_true(gtk_widget_compute_point(widget, GTK_WIDGET(native),
                                           &GRAPHENE_POINT_INIT((float)x, (float)y), &point));
    double left = 0, top = 0, scale = gtk_widget_get_scale_factor(widget);
    gtk_native_get_surface_transform(native, &left, &top);
    XDOTOOL("mousemove", "--window", get_window_id(native).text, "--",
            format_number(lround((left + point.x) * scale)).text,
            format_number(lround((top + point.y) * scale)).text);
}

void lq_ui_press(guint button) {
    XDOTOOL("mousedown", format_number(button).text);
}

void lq_ui_release(guint button) {
    XDOTOOL("mouseup", format_number(button).text);
}

void lq_ui_scroll(int notches) {
    XDOTOOL("click", "--delay", "1", "--repeat", format_number(ABS(notches)).text,
            notches > 0 ? "4" : "5");
}

void lq_ui_double_click(void) {
    XDOTOOL("click", "--delay", "1", "--repeat", "2", "1");
}

void lq_ui_click_at(GtkWidget *widget, double x, double y, guint button) {
    lq_ui_move(widget, x, y);
    lq_ui_press(button);
    lq_ui_release(button);
}

void lq_ui_click(GtkWidget *widget) {
    g_assert_nonnull(widget);
    lq_ui_click_at(widget, gtk_widget_get_width(widget) / 2.0, gtk_widget_get_height(widget) / 2.0,
                   GDK_BUTTON_PRIMARY);
}

void lq_ui_drag(GtkWidget *widget, double x, double y, double to_x, double to_y, guint button) {
    lq_ui_move(widget, x, y);
    lq_ui_press(button);
    lq_ui_move(widget, (x + to_x) / 2, (y + to_y) / 2);
    lq_ui_move(widget, to_x, to_y);
    lq_ui_release(button);
}

typedef gboolean (*Matcher)(GtkWidget *widget, gconstpointer wanted);

static GtkWidget *find(GtkWidget *root, Matcher matches, gconstpointer wanted) {
    if (!gtk_widget_get_mapped(root))
        return NULL;
    GtkWidget *found = matches(root, wanted) ? root : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(root); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find(child, matches, wanted);
    return found;
}

static gboolean has_type(GtkWidget *widget, gconstpointer type) {
    return g_type_is_a(G_OBJECT_TYPE(widget), *(const GType *)type);
}

static gboolean has_label(GtkWidget *widget, gconstpointer words) {
    return GTK_IS_LABEL(widget) && strstr(gtk_label_get_text(GTK_LABEL(widget)), words);
}

static gboolean has_tooltip(GtkWidget *widget, gconstpointer words) {
    const char *tooltip = gtk_widget_get_tooltip_text(widget);
    return tooltip && strstr(tooltip, words);
}

GtkWidget *lq_ui_find_type(GtkWidget *root, GType type) {
    return find(root, has_type, &type);
}

GtkWidget *lq_ui_find_label(GtkWidget *root, const char *words) {
    return find(root, has_label, words);
}

GtkWidget *lq_ui_find_tooltip(GtkWidget *root, const char *words) {
    return find(root, has_tooltip, words);
}

GdkTexture *lq_ui_capture(GtkWidget *widget) {
    lq_ui_flush();
    g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(widget);
    int width = gdk_paintable_get_intrinsic_width(paintable);
    int height = gdk_paintable_get_intrinsic_height(paintable);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gdk_paintable_snapshot(paintable, snapshot, width, height);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    g_assert_nonnull(node);
    return gsk_renderer_render_texture(gtk_native_get_renderer(gtk_widget_get_native(widget)), node,
                                       &GRAPHENE_RECT_INIT(0, 0, (float)width, (float)height));
}

GdkRGBA lq_ui_get_pixel(GdkTexture *texture, int x, int y) {
    gsize width = (gsize)gdk_texture_get_width(texture);
    gsize height = (gsize)gdk_texture_get_height(texture);
    g_assert_true((gsize)x < width && (gsize)y < height);
    g_autofree guint32 *pixels = g_new(guint32, width * height);
    gdk_texture_download(texture, (guchar *)pixels, width * sizeof *pixels);
    guint32 argb = pixels[(gsize)y * width + (gsize)x];
    return (GdkRGBA){(float)(argb >> 16 & 255) / 255, (float)(argb >> 8 & 255) / 255,
                     (float)(argb & 255) / 255, (float)(argb >> 24) / 255};
}

void lq_ui_screenshot(GtkWidget *widget, const char *name) {
    const char *folder = g_getenv("LUSEQ_SCREENSHOTS");
    if (!folder)
        return;
    g_autofree char *path = g_strdup_printf("%s/%s.png", folder, name);
    g_autoptr(GdkTexture) texture = lq_ui_capture(widget);
    g_assert_true(gdk_texture_save_to_png(texture, path));
}
