#include "frame-view.h"

#include "background.h"
#include "false-color.h"
#include "images/exr-file.h"
#include "run.h"
#include "widgets.h"
#include "worker/view-request.h"

/* Stands for the PNG image. */
#define NO_LAYER LQ_LAYER_KINDS

typedef struct {
    LqFrameView *view; /* a reference, held while it loads */
    char *path;
    LqLayerKind kind;
    guint width, height;
    /* The result: a texture, with its layer and legend if it is not the image; or an error. */
    GdkTexture *texture;
    LqLayer *layer;
    char *legend;
    GError *error;
} LoadedFrame;

struct _LqFrameView {
    GtkBox parent_instance;
    GtkPicture *picture;
    GtkWidget *bar;
    GtkDropDown *chooser;
    GtkLabel *legend, *reading;

    char *run;
    LqManifest *manifest;
    LqLayerKind kinds[LQ_LAYER_KINDS + 1]; /* of the chooser's rows */
    guint64 number;
    gboolean has_number, is_loading;
    LoadedFrame *shown;
};

G_DEFINE_FINAL_TYPE(LqFrameView, lq_frame_view, GTK_TYPE_BOX)

static void loaded_frame_clear(gpointer data) {
    LoadedFrame *frame = data;
    g_free(frame->path);
    g_clear_object(&frame->texture);
    g_clear_pointer(&frame->layer, lq_layer_free);
    g_free(frame->legend);
    g_clear_error(&frame->error);
}

static void loaded_frame_unref(gpointer frame) {
    g_rc_box_release_full(frame, loaded_frame_clear);
}

static void paint_layer(LoadedFrame *frame, GBytes *bytes) {
    frame->layer = lq_exr_decode(bytes, frame->kind, frame->width, frame->height, &frame->error);
    g_autoptr(LqImage) image = frame->layer ? lq_layer_paint(frame->layer, &frame->legend) : NULL;
    frame->texture = image ? lq_texture_new_for_image(image) : NULL;
}

static void load_in_thread(gpointer data, GCancellable *cancellable) {
    LoadedFrame *frame = data;
    g_autoptr(GFile) file = g_file_new_for_path(frame->path);
    g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, &frame->error);
    if (bytes && frame->kind == NO_LAYER)
        frame->texture = gdk_texture_new_from_bytes(bytes, &frame->error);
    else if (bytes)
        paint_layer(frame, bytes);
}

/* Takes over the frame, which may be NULL. */
static void show_frame(LqFrameView *self, LoadedFrame *frame) {
    g_clear_pointer(&self->shown, loaded_frame_unref);
    self->shown = frame;
    const char *legend = !frame ? NULL : frame->error ? frame->error->message : frame->legend;
    gboolean has_failed = frame && frame->error;
    gtk_picture_set_paintable(self->picture, frame ? GDK_PAINTABLE(frame->texture) : NULL);
    gtk_label_set_text(self->legend, legend ? legend : "");
    gtk_label_set_text(self->reading, "");
    lq_widget_toggle_css_class(GTK_WIDGET(self->legend), "error", has_failed);
    gtk_widget_set_visible(self->bar,
                           has_failed || gtk_widget_get_visible(GTK_WIDGET(self->chooser)));
}

static void load_wanted(LqFrameView *self);

static void on_loaded(gpointer data) {
    LoadedFrame *frame = data;
    g_autoptr(LqFrameView) self = g_steal_pointer(&frame->view);
    self->is_loading = FALSE;
    if (self->run && g_str_has_prefix(frame->path, self->run))
        show_frame(self, g_rc_box_acquire(frame));
    load_wanted(self);
}

static void load_wanted(LqFrameView *self) {
    if (!self->run || !self->has_number || self->is_loading)
        return;
    LqLayerKind kind = self->kinds[gtk_drop_down_get_selected(self->chooser)];
    LqShortText name =
        kind == NO_LAYER ? lq_run_name_image(self->number) : lq_run_name_layer(kind, self->number);
    g_autofree char *path = g_build_filename(self->run, name.text, NULL);
    if (self->shown && g_str_equal(self->shown->path, path))
        return;
    static const LqBackgroundSteps steps = {load_in_thread, on_loaded, loaded_frame_unref};
    LoadedFrame frame = {g_object_ref(self), g_steal_pointer(&path), kind,
                         self->manifest->settings.width, self->manifest->settings.height};
    self->is_loading = TRUE;
    lq_run_in_background(&steps, g_rc_box_dup(sizeof frame, &frame), NULL);
}

void lq_frame_view_show(LqFrameView *self, guint64 number) {
    self->number = number;
    self->has_number = TRUE;
    load_wanted(self);
}

static void list_layers(LqFrameView *self) {
    static const char *const titles[] = {N_("Depth"), N_("Normals"), N_("Ids"), N_("Flow"),
                                         N_("Radiance")};
    g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const[]){_("Image"), NULL});
    guint count = 0;
    self->kinds[count++] = NO_LAYER;
    for (LqLayerKind kind = 0; self->manifest && kind < LQ_LAYER_KINDS; kind++) {
        if (lq_render_settings_have_layer(&self->manifest->settings, kind)) {
            gtk_string_list_append(list, _(titles[kind]));
            self->kinds[count++] = kind;
        }
    }
    gtk_drop_down_set_model(self->chooser, G_LIST_MODEL(list));
    gtk_widget_set_visible(GTK_WIDGET(self->chooser), count > 1);
}

static void forget_run(LqFrameView *self) {
    g_clear_pointer(&self->run, g_free);
    g_clear_pointer(&self->manifest, lq_manifest_unref);
    g_clear_pointer(&self->shown, loaded_frame_unref);
    self->has_number = FALSE;
}

void lq_frame_view_set_run(LqFrameView *self, const char *run, const LqManifest *manifest) {
    if (run && g_strcmp0(run, self->run) == 0)
        return;
    forget_run(self);
    self->run = g_strdup(run);
    self->manifest = manifest ? lq_manifest_ref(manifest) : NULL;
    list_layers(self);
    show_frame(self, NULL);
}

/* Shows the values of the pixel under the pointer. The picture is letterboxed in its widget. */
static void show_reading(LqFrameView *self, double x, double y) {
    const LqLayer *layer = self->shown ? self->shown->layer : NULL;
    if (!layer)
        return;
    GtkWidget *picture = GTK_WIDGET(self->picture);
    LqRect whole = {0, 0, gtk_widget_get_width(picture), gtk_widget_get_height(picture)};
    LqRect rect = lq_rect_fit(whole, (double)layer->width / layer->height);
    double column = floor((x - rect.x) / rect.width * layer->width);
    double row = floor((y - rect.y) / rect.height * layer->height);
    g_autofree char *text =
        column >= 0 && row >= 0 && column < layer->width && row < layer->height
            ? lq_layer_describe_pixel(layer, (guint)column, (guint)row, self->manifest->objects)
            : NULL;
    gtk_label_set_text(self->reading, text ? text : "");
}

static void hide_reading(LqFrameView *self) {
    show_reading(self, -1, -1);
}

static void dispose(GObject *object) {
    forget_run(LQ_FRAME_VIEW(object));
    G_OBJECT_CLASS(lq_frame_view_parent_class)->dispose(object);
}

static void lq_frame_view_class_init(LqFrameViewClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    LQ_SET_TEMPLATE("frame-view.ui");
    LQ_BIND_CHILD(LqFrameView, picture);
    LQ_BIND_CHILD(LqFrameView, bar);
    LQ_BIND_CHILD(LqFrameView, chooser);
    LQ_BIND_CHILD(LqFrameView, legend);
    LQ_BIND_CHILD(LqFrameView, reading);
    LQ_BIND_CALLBACK(load_wanted);
    LQ_BIND_CALLBACK(show_reading);
    LQ_BIND_CALLBACK(hide_reading);
}

static void lq_frame_view_init(LqFrameView *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
