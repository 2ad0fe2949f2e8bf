#include "run-viewer.h"

#include "compat.h"
#include "frame-view.h"
#include "run.h"
#include "widgets.h"

struct _LqRunViewer {
    AdwBin parent_instance;
    LqFrameView *view;
    GtkLabel *status, *message, *place, *frame_label;
    GtkProgressBar *progress;
    GtkAdjustment *position; /* indexes the job's frames */
    GtkTextBuffer *manifest;
    GtkButton *play_button, *resume_button;
    GtkWidget *video_button, *cancel_button, *refresh_button;

    LqRenderJob *job;
    guint play_timer;
    LqRenderJobState manifest_state;
    gboolean has_manifest;
};

G_DEFINE_FINAL_TYPE(LqRunViewer, lq_run_viewer, ADW_TYPE_BIN)

static const LqRenderJobStatus *get_status(LqRunViewer *self) {
    return lq_render_job_get_status(self->job);
}

static guint get_position(LqRunViewer *self) {
    return (guint)round(gtk_adjustment_get_value(self->position));
}

static void show_frame(LqRunViewer *self) {
    GArray *frames = self->job ? get_status(self)->frames : NULL;
    if (!frames || get_position(self) >= frames->len)
        return;
    guint64 number = g_array_index(frames, guint64, get_position(self));
    g_autofree char *text = g_strdup_printf(_("Frame %" PRIu64), number);
    gtk_label_set_text(self->frame_label, text);
    lq_frame_view_show(self->view, number);
}

/* The manifest changes only when a run starts or ends. */
static void show_manifest(LqRunViewer *self) {
    const LqRenderJobStatus *status = get_status(self);
    if (!status->run || (self->has_manifest && self->manifest_state == status->state))
        return;
    g_autofree char *path = g_build_filename(status->run, LQ_MANIFEST_NAME, NULL);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    self->has_manifest = g_file_get_contents(path, &text, NULL, &error);
    self->manifest_state = status->state;
    g_autofree char *valid = g_utf8_make_valid(text ? text : error->message, -1);
    gtk_text_buffer_set_text(self->manifest, valid, -1);
    g_autoptr(LqManifest) manifest = lq_manifest_load(status->run, NULL);
    lq_frame_view_set_run(self->view, manifest ? status->run : NULL, manifest);
}

/* The slider stays on the latest image until the user moves it from there. */
static void show_position(LqRunViewer *self) {
    double last = MAX(get_status(self)->frames->len, 1) - 1;
    gboolean follows = get_position(self) >= gtk_adjustment_get_upper(self->position);
    gtk_adjustment_set_upper(self->position, last);
    if (follows && !self->play_timer)
        gtk_adjustment_set_value(self->position, last);
    show_frame(self);
}

static const char *get_resume_label(const LqRenderJobStatus *status) {
    if (status->state == LQ_JOB_SHARDED)
        return _("_Finish Here");
    return status->forceable ? _("_Resume Anyway") : status->run ? _("_Resume") : _("Try _Again");
}

static void show_buttons(LqRunViewer *self) {
    const LqRenderJobStatus *status = get_status(self);
    GtkWidget *widget = GTK_WIDGET(self);
    gboolean is_pending = lq_render_job_is_pending(self->job);
    gboolean can_resume = !is_pending && status->state != LQ_JOB_COMPLETE;
    gtk_widget_action_set_enabled(widget, "run.cancel", is_pending);
    gtk_widget_action_set_enabled(widget, "run.resume", can_resume);
    gtk_widget_action_set_enabled(widget, "run.show-folder", status->run != NULL);
    gtk_widget_action_set_enabled(widget, "run.play", status->frames->len > 1);
    gtk_widget_action_set_enabled(widget, "run.refresh", can_resume && status->run);
    gtk_widget_set_visible(self->refresh_button, can_resume && status->run);
    gtk_widget_set_visible(self->cancel_button, is_pending);
    gtk_widget_set_visible(self->video_button, status->video != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->resume_button), can_resume);
    gtk_button_set_label(self->resume_button, get_resume_label(status));
}

static void refresh(LqRunViewer *self) {
    const LqRenderJobStatus *status = get_status(self);
    g_autofree char *description = lq_render_job_describe(self->job);
    g_autofree char *place = status->run ? lq_path_describe(status->run) : NULL;
    gtk_label_set_text(self->status, description);
    gtk_label_set_text(self->place, place ? place : "");
    gtk_label_set_text(self->message, status->message ? status->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->message), status->message != NULL);
    gtk_progress_bar_set_fraction(self->progress,
                                  status->total ? (double)status->done / (double)status->total : 0);
    show_buttons(self);
    show_manifest(self);
    show_position(self);
}

static void stop_playing(LqRunViewer *self) {
    g_clear_handle_id(&self->play_timer, g_source_remove);
    gtk_button_set_icon_name(self->play_button, "media-playback-start-symbolic");
}

static gboolean play_next(gpointer data) {
    LqRunViewer *self = data;
    gtk_adjustment_set_value(self->position,
                             (get_position(self) + 1) % get_status(self)->frames->len);
    return G_SOURCE_CONTINUE;
}

static void play(GtkWidget *widget, const char *action, GVariant *parameter) {
    LqRunViewer *self = LQ_RUN_VIEWER(widget);
    g_autoptr(LqManifest) manifest =
        self->play_timer ? NULL : lq_manifest_load(get_status(self)->run, NULL);
    stop_playing(self);
    if (!manifest)
        return;
    LqRatio rate = manifest->clock.rate;
    double milliseconds =
        1000.0 * (double)manifest->frames.step * (double)rate.den / (double)rate.num;
    self->play_timer = g_timeout_add_full(
        G_PRIORITY_DEFAULT_IDLE, (guint)CLAMP(milliseconds, 8, 1000), play_next, self, NULL);
    gtk_button_set_icon_name(self->play_button, "media-playback-pause-symbolic");
}

static void step(GtkWidget *widget, const char *action, GVariant *parameter) {
    LqRunViewer *self = LQ_RUN_VIEWER(widget);
    stop_playing(self);
    gtk_adjustment_set_value(self->position,
                             get_position(self) + (g_str_equal(action, "run.next") ? 1.0 : -1.0));
}

static void cancel(GtkWidget *widget, const char *action, GVariant *parameter) {
    lq_render_job_cancel(LQ_RUN_VIEWER(widget)->job);
}

static void resume(GtkWidget *widget, const char *action, GVariant *parameter) {
    LqRunViewer *self = LQ_RUN_VIEWER(widget);
    lq_render_job_requeue(self->job, get_status(self)->forceable);
}

static void reread(GtkWidget *widget, const char *action, GVariant *parameter) {
    LqRunViewer *self = LQ_RUN_VIEWER(widget);
    stop_playing(self);
    lq_render_job_reread(self->job);
}

static void show_folder(GtkWidget *widget, const char *action, GVariant *parameter) {
    lq_show_file(GTK_WINDOW(gtk_widget_get_root(widget)), get_status(LQ_RUN_VIEWER(widget))->run);
}

static void open_video(GtkWidget *widget, const char *action, GVariant *parameter) {
    const char *video = get_status(LQ_RUN_VIEWER(widget))->video;
    if (video)
        lq_show_file(GTK_WINDOW(gtk_widget_get_root(widget)), video);
}

static void forget_job(LqRunViewer *self) {
    if (self->job)
        g_signal_handlers_disconnect_by_data(self->job, self);
    g_clear_object(&self->job);
    g_clear_handle_id(&self->play_timer, g_source_remove);
}

void lq_run_viewer_set_job(LqRunViewer *self, LqRenderJob *job) {
    forget_job(self);
    stop_playing(self);
    gtk_adjustment_set_upper(self->position, 0);
    gtk_adjustment_set_value(self->position, 0);
    lq_frame_view_set_run(self->view, NULL, NULL);
    gtk_label_set_text(self->frame_label, "");
    gtk_text_buffer_set_text(self->manifest, "", 0);
    self->has_manifest = FALSE;
    self->job = g_object_ref(job);
    g_signal_connect_swapped(job, "changed", G_CALLBACK(refresh), self);
    refresh(self);
}

static void dispose(GObject *object) {
    forget_job(LQ_RUN_VIEWER(object));
    G_OBJECT_CLASS(lq_run_viewer_parent_class)->dispose(object);
}

static void lq_run_viewer_class_init(LqRunViewerClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(LQ_TYPE_FRAME_VIEW);
    LQ_ADD_ACTION("run.refresh", reread);
    LQ_ADD_ACTION("run.cancel", cancel);
    LQ_ADD_ACTION("run.resume", resume);
    LQ_ADD_ACTION("run.play", play);
    LQ_ADD_ACTION("run.previous", step);
    LQ_ADD_ACTION("run.next", step);
    LQ_ADD_ACTION("run.show-folder", show_folder);
    LQ_ADD_ACTION("run.open-video", open_video);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_space, 0, "run.play", NULL);
    LQ_SET_TEMPLATE("run-viewer.ui");
    LQ_BIND_CHILD(LqRunViewer, view);
    LQ_BIND_CHILD(LqRunViewer, refresh_button);
    LQ_BIND_CHILD(LqRunViewer, status);
    LQ_BIND_CHILD(LqRunViewer, message);
    LQ_BIND_CHILD(LqRunViewer, place);
    LQ_BIND_CHILD(LqRunViewer, frame_label);
    LQ_BIND_CHILD(LqRunViewer, progress);
    LQ_BIND_CHILD(LqRunViewer, position);
    LQ_BIND_CHILD(LqRunViewer, manifest);
    LQ_BIND_CHILD(LqRunViewer, play_button);
    LQ_BIND_CHILD(LqRunViewer, resume_button);
    LQ_BIND_CHILD(LqRunViewer, cancel_button);
    LQ_BIND_CHILD(LqRunViewer, video_button);
    LQ_BIND_CALLBACK(show_frame);
    LQ_BIND_CALLBACK(stop_playing);
}

static void lq_run_viewer_init(LqRunViewer *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
