#include "render-job.h"

#include "files/storage.h"
#include "model/sequence.h"
#include "run.h"
#include "subprocess.h"

#include <signal.h>

struct _LqRenderJob {
    GObject parent_instance;
    LqRenderJobStatus status;
    GStrv arguments;
    gboolean force, cancelled, only_freezes;
    GSubprocess *process;
    GDataInputStream *output;
    LqRenderJobState outcome; /* as the process has reported it */
    GString *errors;          /* from its events */
    GString *log; /* its standard error, which repeats them in the words of the command line */
};

G_DEFINE_FINAL_TYPE(LqRenderJob, lq_render_job, G_TYPE_OBJECT)

static guint changed_signal;

const LqRenderJobStatus *lq_render_job_get_status(LqRenderJob *self) {
    return &self->status;
}

gboolean lq_render_job_is_pending(LqRenderJob *self) {
    return self->status.state <= LQ_JOB_RUNNING;
}

static char *describe_progress(const LqRenderJobStatus *status) {
    if (!status->is_drawing)
        return g_strdup(_("Loading the scene…"));
    if (status->seconds_left < 0)
        return g_strdup_printf(_("%" PRIu64 " of %" PRIu64 " images"), status->done, status->total);
    guint seconds = (guint)MIN(ceil(status->seconds_left), G_MAXINT);
    return g_strdup_printf(_("%" PRIu64 " of %" PRIu64 " images, %u:%02u left"), status->done,
                           status->total, seconds / 60, seconds % 60);
}

char *lq_render_job_describe(LqRenderJob *self) {
    const LqRenderJobStatus *status = &self->status;
    switch (status->state) {
    case LQ_JOB_FREEZING:
        return g_strdup(_("Copying the inputs…"));
    case LQ_JOB_WAITING:
        return g_strdup(_("Waiting"));
    case LQ_JOB_RUNNING:
        return self->cancelled ? g_strdup(_("Stopping…")) : describe_progress(status);
    case LQ_JOB_SHARDED:
        return g_strdup_printf(_("Rendering as shards, %" PRIu64 " of %" PRIu64 " images"),
                               status->done, status->total);
    case LQ_JOB_COMPLETE:
        return g_strdup_printf(
            ngettext("Complete, %" PRIu64 " image", "Complete, %" PRIu64 " images", status->total),
            status->total);
    case LQ_JOB_CANCELLED:
        return g_strdup_printf(_("Stopped at %" PRIu64 " of %" PRIu64), status->done,
                               status->total);
    default:
        return g_strdup(_("Failed"));
    }
}

static void set_state(LqRenderJob *self, LqRenderJobState state) {
    self->status.state = state;
    g_signal_emit(self, changed_signal, 0);
}

static void set_text(char **slot, const char *text) {
    g_free(*slot);
    *slot = g_strdup(text);
}

/* A resumed run fills its gaps, and redraws frames that were damaged. */
static void add_frame(LqRenderJob *self, guint64 number) {
    GArray *frames = self->status.frames;
    guint index = frames->len;
    while (index > 0 && g_array_index(frames, guint64, index - 1) >= number)
        index--;
    if (index == frames->len || g_array_index(frames, guint64, index) != number)
        g_array_insert_val(frames, index, number);
}

static LqRenderJobState state_from_manifest(const LqManifest *manifest) {
    if (manifest->state == LQ_RUN_RUNNING && manifest->shards > 0)
        return LQ_JOB_SHARDED;
    return manifest->state == LQ_RUN_COMPLETE ? LQ_JOB_COMPLETE
           : manifest->state == LQ_RUN_FAILED ? LQ_JOB_FAILED
                                              : LQ_JOB_CANCELLED;
}

static void find_video(LqRenderJob *self, const LqRun *run) {
    for (const char *const *format = lq_form_output_video.choices + LQ_OUTPUT_MP4; *format;
         format++) {
        g_autofree char *name = g_strconcat("video.", *format, NULL),
                        *path = lq_run_locate(run, name);
        if (!self->status.video && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            set_text(&self->status.video, path);
    }
}

static void read_run(LqRenderJob *self, const LqRun *run) {
    const LqManifest *manifest = lq_run_get_manifest(run);
    LqRenderJobStatus *status = &self->status;
    status->done = lq_run_count_frames(run);
    status->total = lq_frame_range_count(manifest->frames);
    status->state = state_from_manifest(manifest);
    set_text(&status->run, lq_run_get_path(run));
    find_video(self, run);
    set_text(&status->message, NULL);
    if (manifest->state == LQ_RUN_FAILED && manifest->failure)
        set_text(&status->message, manifest->failure->message);
    else if (status->state != LQ_JOB_SHARDED && lq_run_has_writer(run))
        set_text(&status->message, _("Another process is still writing this run."));
    g_array_set_size(status->frames, 0);
    for (guint i = 0; i < lq_run_count_frames(run); i++)
        add_frame(self, lq_run_get_frame(run, i)->frame);
}

void lq_render_job_reread(LqRenderJob *self) {
    g_return_if_fail(self->status.run && !lq_render_job_is_pending(self));
    g_autoptr(GError) error = NULL;
    g_autoptr(LqRun) run = lq_run_open(self->status.run, &error);
    if (run)
        read_run(self, run);
    else
        set_text(&self->status.message, error->message);
    g_signal_emit(self, changed_signal, 0);
}

static void add_error(LqRenderJob *self, const char *text) {
    if (text)
        g_string_append_printf(self->errors, "%s\n", text);
}

static void handle_end(LqRenderJob *self, JsonObject *event) {
    const char *state = lq_reply_get_text(event, "state");
    self->outcome = g_strcmp0(state, "Complete") == 0    ? LQ_JOB_COMPLETE
                    : g_strcmp0(state, "Running") == 0   ? LQ_JOB_SHARDED
                    : g_strcmp0(state, "Cancelled") == 0 ? LQ_JOB_CANCELLED
                                                         : LQ_JOB_FAILED;
    self->status.forceable = json_object_get_boolean_member_with_default(event, "forceable", FALSE);
    if (self->errors->len == 0)
        add_error(self, lq_reply_get_text(event, "message"));
    add_error(self, lq_reply_get_text(event, "advice"));
}

static void handle_video(LqRenderJob *self, JsonObject *event) {
    set_text(&self->status.video, lq_reply_get_text(event, "file"));
    set_text(&self->status.message, lq_reply_get_text(event, "message"));
}

static void handle_event(LqRenderJob *self, JsonObject *event) {
    LqRenderJobStatus *status = &self->status;
    const char *kind = lq_reply_get_text(event, "event");
    if (lq_reply_get_text(event, "run"))
        set_text(&status->run, lq_reply_get_text(event, "run"));
    if (g_strcmp0(kind, "problem") == 0 &&
        g_strcmp0(lq_reply_get_text(event, "severity"), "error") == 0)
        add_error(self, lq_reply_get_text(event, "editor"));
    else if (g_strcmp0(kind, "frame") == 0 && lq_reply_get_text(event, "file"))
        add_frame(self, lq_reply_get_whole(event, "frame"));
    else if (g_strcmp0(kind, "video") == 0)
        handle_video(self, event);
    else if (g_strcmp0(kind, "end") == 0)
        handle_end(self, event);
    status->is_drawing |= json_object_has_member(event, "frame");
    /* A "loading" event counts textures, not frames, and a refused job has no total. */
    if (g_strcmp0(kind, "loading") != 0 && lq_reply_get_whole(event, "total") > 0) {
        status->done = lq_reply_get_whole(event, "done");
        status->total = lq_reply_get_whole(event, "total");
        status->seconds_left =
            json_object_get_double_member_with_default(event, "seconds_left", -1);
    }
    g_signal_emit(self, changed_signal, 0);
}

static LqRenderJobState state_after_exit(LqRenderJob *self) {
    /* SIGTERM can arrive before the process has installed its handler. */
    gboolean terminated = g_subprocess_get_if_signaled(self->process) &&
                          g_subprocess_get_term_sig(self->process) == SIGTERM;
    if (terminated)
        return LQ_JOB_CANCELLED;
    if (self->only_freezes && self->outcome == LQ_JOB_SHARDED) /* its state is also "Running" */
        return self->cancelled ? LQ_JOB_CANCELLED : LQ_JOB_WAITING;
    if (self->outcome == LQ_JOB_FAILED) {
        if (self->errors->len == 0)
            g_string_assign(self->errors, self->log->str);
        if (g_subprocess_get_if_signaled(self->process))
            g_string_append_printf(self->errors, _("The renderer crashed: %s"),
                                   g_strsignal(g_subprocess_get_term_sig(self->process)));
        g_autofree char *valid = g_utf8_make_valid(self->errors->str, -1);
        set_text(&self->status.message, g_strchomp(valid));
    }
    return self->outcome;
}

static void on_exited(GObject *process, GAsyncResult *result, gpointer data) {
    g_autoptr(LqRenderJob) self = data;
    g_subprocess_wait_finish(self->process, result, NULL);
    LqRenderJobState state = state_after_exit(self);
    g_clear_object(&self->output);
    g_clear_object(&self->process);
    set_state(self, state);
}

static void on_line(GObject *stream, GAsyncResult *result, gpointer data) {
    LqRenderJob *self = data;
    g_autofree char *line = g_data_input_stream_read_line_finish(self->output, result, NULL, NULL);
    if (!line) {
        g_subprocess_wait_async(self->process, NULL, on_exited, self);
        return;
    }
    g_autoptr(JsonNode) event = line[0] == '{' ? json_from_string(line, NULL) : NULL;
    if (event)
        handle_event(self, json_node_get_object(event));
    else
        g_string_append_printf(self->log, "%s\n", line);
    g_data_input_stream_read_line_async(self->output, G_PRIORITY_DEFAULT, NULL, on_line, self);
}

/* Whether the argument is one of these flags, with or without a value. */
static gboolean is_flag(const char *argument, const char *const *flags) {
    g_autofree char *flag = g_strndup(argument, strcspn(argument, "="));
    return g_strv_contains(flags, flag);
}

static void add_arguments(LqRenderJob *self, GStrvBuilder *line) {
    /* A run does not store these, so resuming has to repeat them. */
    static const char *const unstored[] = {"--device", "--video", "--timecode", "--drop-frame",
                                           NULL};
    const char *run = self->status.run;
    g_strv_builder_add_many(line, run ? "resume" : "render", "--progress=json", run, NULL);
    for (char **argument = self->arguments; argument && *argument; argument++)
        if (!run || (is_flag(*argument, unstored) && !g_str_equal(*argument, "--video=none")))
            g_strv_builder_add(line, *argument);
    if (self->only_freezes)
        g_strv_builder_add(line, "--freeze-only");
    if (run && self->force)
        g_strv_builder_add(line, "--force");
}

/* The job holds a reference to itself until the process has ended. */
static void launch(LqRenderJob *self, LqRenderJobState state) {
    g_return_if_fail(self->status.state == LQ_JOB_WAITING);
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    add_arguments(self, arguments);
    g_autoptr(GError) error = NULL;
    self->process = lq_subprocess_spawn(
        arguments, G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE, &error);
    if (!self->process) {
        set_text(&self->status.message, error->message);
        set_state(self, LQ_JOB_FAILED);
        return;
    }
    self->outcome = LQ_JOB_FAILED;
    self->status.seconds_left = -1;
    self->status.is_drawing = FALSE;
    g_string_truncate(self->errors, 0);
    g_string_truncate(self->log, 0);
    self->output = g_data_input_stream_new(g_subprocess_get_stdout_pipe(self->process));
    g_data_input_stream_read_line_async(self->output, G_PRIORITY_DEFAULT, NULL, on_line,
                                        g_object_ref(self));
    set_state(self, state);
}

void lq_render_job_start(LqRenderJob *self) {
    self->only_freezes = FALSE;
    launch(self, LQ_JOB_RUNNING);
}

/* A job for a render farm draws nothing here anyway, so it need not wait for its turn. */
void lq_render_job_freeze(LqRenderJob *self) {
    self->only_freezes = TRUE;
    for (char **argument = self->arguments; *argument; argument++)
        self->only_freezes &= !is_flag(*argument, (const char *[]){"--shards", "--slurm", NULL});
    launch(self, LQ_JOB_FREEZING);
}

void lq_render_job_cancel(LqRenderJob *self) {
    if (!lq_render_job_is_pending(self))
        return;
    self->cancelled = TRUE;
    if (self->process)
        g_subprocess_send_signal(self->process, SIGTERM);
    set_state(self, self->process ? self->status.state : LQ_JOB_CANCELLED);
}

void lq_render_job_requeue(LqRenderJob *self, gboolean force) {
    g_return_if_fail(!lq_render_job_is_pending(self));
    self->force = force;
    self->cancelled = self->status.forceable = FALSE;
    set_text(&self->status.message, NULL);
    set_state(self, LQ_JOB_WAITING);
}

static void finalize(GObject *object) {
    LqRenderJob *self = LQ_RENDER_JOB(object);
    g_free(self->status.title);
    g_free(self->status.run);
    g_free(self->status.video);
    g_free(self->status.message);
    g_array_unref(self->status.frames);
    g_strfreev(self->arguments);
    g_string_free(self->errors, TRUE);
    g_string_free(self->log, TRUE);
    G_OBJECT_CLASS(lq_render_job_parent_class)->finalize(object);
}

static void lq_render_job_class_init(LqRenderJobClass *class) {
    G_OBJECT_CLASS(class)->finalize = finalize;
    changed_signal = LQ_NEW_SIGNAL("changed", 0);
}

static void lq_render_job_init(LqRenderJob *self) {
    self->status.state = LQ_JOB_WAITING;
    self->status.frames = g_array_new(FALSE, FALSE, sizeof(guint64));
    self->errors = g_string_new(NULL);
    self->log = g_string_new(NULL);
}

LqRenderJob *lq_render_job_new(const char *title, GStrv arguments) {
    LqRenderJob *self = g_object_new(LQ_TYPE_RENDER_JOB, NULL);
    self->status.title = g_strdup(title);
    self->arguments = arguments;
    return self;
}

LqRenderJob *lq_render_job_open(const char *path, GError **error) {
    g_autoptr(LqRun) run = lq_run_open(path, error);
    if (!run)
        return NULL;
    g_autofree char *title = lq_path_get_title(lq_run_get_manifest(run)->sequence.source);
    LqRenderJob *self = lq_render_job_new(title, NULL);
    read_run(self, run);
    return self;
}
