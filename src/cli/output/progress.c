#include "progress.h"

#include "cli.h"

#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>

#define BAR_PERIOD (G_TIME_SPAN_SECOND / 10)
#define EVENT_PERIOD (G_TIME_SPAN_SECOND / 2)
#define LINE_PERIOD (5 * G_TIME_SPAN_SECOND)
#define MAX_BAR_CELLS 40

static const char *const style_names[] = {"auto", "bar", "lines", "json", "none", NULL};

/* ---- JSON events ---- */

static LqJsonWriter begin_event(const char *name) {
    LqJsonWriter event = lq_cli_begin_json(LQ_JSON_INLINE);
    lq_json_put_text(&event, "event", name);
    return event;
}

static void put_counts(LqJsonWriter *event, guint64 done, guint64 total) {
    lq_json_put_whole(event, "done", done);
    lq_json_put_whole(event, "total", total);
}

static void send_end(const char *state, const LqCaptureResult *result, const char *message,
                     gboolean is_forceable) {
    LqJsonWriter event = begin_event("end");
    lq_json_put_text(&event, "state", state);
    lq_json_put_text(&event, "run", result->run);
    put_counts(&event, result->done, result->total);
    lq_json_put_text(&event, "message", message);
    lq_json_put_text(&event, "advice", result->failure ? _(result->failure->advice) : NULL);
    if (is_forceable)
        lq_json_put_flag(&event, "forceable", TRUE);

    lq_cli_end_json(&event);
}

/* ---- The bar and the lines ---- */

/* Returns the seconds left, or NAN until the second call. The time before the first call is left
 * out, since it includes compiling shaders. */
static double advance(LqCliProgress *progress, double position) {
    progress->position = MAX(progress->position, position);
    if (progress->timed_from == 0) {
        progress->timed_from = progress->position;
        progress->timed_at = g_get_monotonic_time();
    }
    if (progress->position == progress->timed_from)
        return NAN;
    double seconds = (double)(g_get_monotonic_time() - progress->timed_at) / G_TIME_SPAN_SECOND;
    return seconds / (progress->position - progress->timed_from) *
           ((double)(progress->total - progress->kept) - progress->position);
}

char *lq_progress_describe(guint64 done, guint64 total, double seconds_left) {
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("%" PRIu64 " of %" PRIu64 " frames"), done, total);
    if (seconds_left > 0) {
        guint64 left = (guint64)ceil(seconds_left);
        g_string_append_printf(text, _(", %" PRIu64 ":%02u:%02u left"), left / 3600,
                               (guint)(left / 60 % 60), (guint)(left % 60));
    }
    return g_string_free(text, FALSE);
}

/* A wrapped line cannot be redrawn, so the bar shrinks to fit the terminal. */
static void draw_bar(LqCliProgress *progress, double fraction, const char *text) {
    struct winsize terminal = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal);
    int columns = (terminal.ws_col ? terminal.ws_col : 80) - 44;
    int cells = CLAMP(columns, 0, MAX_BAR_CELLS);
    g_autofree char *bar = g_strnfill((gsize)cells, '-');
    memset(bar, '#', (gsize)(fraction * cells));
    fprintf(stderr, "\r[%s] %s\033[K", bar, text);
    progress->has_open_line = TRUE;
}

static void clear_bar(LqCliProgress *progress) {
    if (progress->has_open_line)
        fputs("\r\033[K", stderr);
    progress->has_open_line = FALSE;
}

static gboolean is_due(LqCliProgress *progress, GTimeSpan period) {
    gint64 now = g_get_monotonic_time();
    if (now - progress->shown_at < period)
        return FALSE;
    progress->shown_at = now;
    return TRUE;
}

/* ---- The observer ---- */

static void on_loading(gpointer data, guint done, guint total) {
    LqCliProgress *progress = data;
    if (progress->style == LQ_PROGRESS_JSON) {
        LqJsonWriter event = begin_event("loading");
        put_counts(&event, done, total);
        lq_cli_end_json(&event);
    } else if (progress->style == LQ_PROGRESS_BAR && is_due(progress, BAR_PERIOD)) {
        draw_bar(progress, (double)done / MAX(total, 1), _("loading the scene"));
    }
}

static void on_started(gpointer data, const char *run, const char *device, guint64 done,
                       guint64 total) {
    LqCliProgress *progress = data;
    LQ_USE_LANGUAGE(LQ_USERS_LANGUAGE);
    progress->kept = progress->done = done;
    progress->total = total;
    progress->shown_at = 0;
    clear_bar(progress);
    if (progress->style == LQ_PROGRESS_JSON) {
        LqJsonWriter event = begin_event("start");
        lq_json_put_text(&event, "run", run);
        lq_json_put_text(&event, "device", device);
        put_counts(&event, done, total);
        lq_cli_end_json(&event);
    } else {
        lq_cli_printerr(_("Rendering %" PRIu64 " of %" PRIu64 " frames on %s into %s"),
                        total - done, total, device, run);
    }
}

static void show_frames(LqCliProgress *progress, double seconds_left) {
    gboolean is_bar = progress->style == LQ_PROGRESS_BAR;
    gboolean is_line = progress->style == LQ_PROGRESS_LINES && seconds_left > 0;
    if (!(is_bar || is_line) || !is_due(progress, is_bar ? BAR_PERIOD : LINE_PERIOD))
        return;
    LQ_USE_LANGUAGE(LQ_USERS_LANGUAGE);
    g_autofree char *text = lq_progress_describe(progress->done, progress->total, seconds_left);
    if (is_bar)
        draw_bar(progress, ((double)progress->kept + progress->position) / (double)progress->total,
                 text);
    else
        lq_cli_printerr("%s", text);
}

static void send_frame_event(const LqCliProgress *progress, LqJsonWriter *event, guint64 frame,
                             double seconds_left) {
    lq_json_put_whole(event, "frame", frame);
    put_counts(event, progress->done, progress->total);
    lq_json_put_number(event, "seconds_left", round(seconds_left * 10) / 10);
    lq_cli_end_json(event);
}

static void on_sampled(gpointer data, guint64 frame, guint64 rendered, guint done, guint total) {
    LqCliProgress *progress = data;
    double part = (double)done / MAX(total, 1);
    double seconds_left = advance(progress, (double)rendered + part);
    show_frames(progress, seconds_left);
    if (progress->style == LQ_PROGRESS_JSON && is_due(progress, EVENT_PERIOD)) {
        LqJsonWriter event = begin_event("samples");
        lq_json_put_number(&event, "part", round(part * 1000) / 1000);
        send_frame_event(progress, &event, frame, seconds_left);
    }
}

static void on_committed(gpointer data, guint64 frame, const char *image) {
    LqCliProgress *progress = data;
    double seconds_left = advance(progress, (double)(++progress->done - progress->kept));
    show_frames(progress, seconds_left);
    if (progress->style == LQ_PROGRESS_JSON) {
        LqJsonWriter event = begin_event("frame");
        lq_json_put_text(&event, "file", image);
        send_frame_event(progress, &event, frame, seconds_left);
    }
}

/* ---- A video ---- */

void lq_progress_show_encoding(gpointer data, guint64 done, guint64 total) {
    LqCliProgress *progress = data;
    g_autofree char *text =
        g_strdup_printf(_("encoding %" PRIu64 " of %" PRIu64 " frames"), done, total);
    if (progress->style == LQ_PROGRESS_JSON && (is_due(progress, EVENT_PERIOD) || done == 1)) {
        LqJsonWriter event = begin_event("encoding");
        put_counts(&event, done, total);
        lq_cli_end_json(&event);
    } else if (progress->style == LQ_PROGRESS_BAR && is_due(progress, BAR_PERIOD)) {
        draw_bar(progress, (double)done / (double)total, text);
    } else if (progress->style == LQ_PROGRESS_LINES && is_due(progress, LINE_PERIOD) && done > 1) {
        lq_cli_printerr("%s", text);
    }
}

int lq_progress_show_video(LqCliProgress *progress, const char *path, const GError *error) {
    clear_bar(progress);
    if (progress->style == LQ_PROGRESS_JSON) {
        LqJsonWriter event = begin_event("video");
        lq_json_put_text(&event, "file", error ? NULL : path);
        lq_json_put_text(&event, "message", error ? error->message : NULL);
        lq_cli_end_json(&event);
    }
    if (error)
        return lq_cli_report_error(error);
    lq_cli_printerr(_("Wrote %s."), path);
    return LQ_EXIT_OK;
}

/* ---- The end ---- */

void lq_progress_show_problems(LqCliProgress *progress, const LqProblems *problems) {
    clear_bar(progress);
    while (progress->problems_shown < lq_problems_count(problems)) {
        const LqProblem *problem = lq_problems_get(problems, progress->problems_shown++);
        g_autofree char *text = lq_problem_format(problem);
        lq_cli_printerr("%s", text);
        if (progress->style == LQ_PROGRESS_JSON) {
            LqJsonWriter event = begin_event("problem");
            lq_cli_write_problem(problem, &event);
            lq_cli_end_json(&event);
        }
    }
}

static int end_before_starting(LqCliProgress *progress, int status, const char *message,
                               gboolean is_forceable) {
    lq_cli_set_exit_report(NULL, NULL);
    const char *state = status == LQ_ERROR_CANCELLED ? "Cancelled" : "Refused";
    if (progress->style == LQ_PROGRESS_JSON)
        send_end(state, &(LqCaptureResult){0}, message, is_forceable);
    return status;
}

int lq_progress_refuse(LqCliProgress *progress, const LqProblems *problems, gboolean is_forceable) {
    clear_bar(progress);
    if (lq_cli_is_cancelled())
        return end_before_starting(progress, lq_cli_report_problems(problems), _("Cancelled"),
                                   FALSE);
    lq_progress_show_problems(progress, problems);
    g_autofree char *message = g_strchomp(lq_problems_format(problems));
    return end_before_starting(progress, (int)lq_problems_get_code(problems), message,
                               is_forceable);
}

int lq_progress_fail(LqCliProgress *progress, const GError *error) {
    return end_before_starting(progress, lq_cli_report_error(error), error->message, FALSE);
}

static void explain(const LqCliProgress *progress, const LqCaptureResult *result) {
    const LqFailure *failure = result->failure;
    g_autofree char *index = g_strdup_printf("%u", progress->shard);
    gboolean is_shard = progress->shard != LQ_WHOLE_RUN;
    if (is_shard)
        lq_cli_printerr(_("Shard %u has ended."), progress->shard);
    if (!failure) {
        lq_cli_printerr(_("Complete: %" PRIu64 " of %" PRIu64 " frames, verified."), result->done,
                        result->total);
        return;
    }
    lq_cli_printerr("%s.", _(failure->message));
    if (result->run && result->done < result->total)
        lq_cli_printerr(
            _("Stopped at frame %" PRIu64 "; %" PRIu64 " of %" PRIu64 " frames are kept."),
            failure->frame, result->done, result->total);
    lq_cli_printerr("%s", _(failure->advice));
    if (result->run)
        lq_cli_suggest(is_shard ? "shard" : "resume", result->run,
                       (const char *[]){is_shard ? index : NULL, NULL});
}

int lq_progress_end(LqCliProgress *progress) {
    const LqCaptureResult *result = &progress->result;
    lq_cli_set_exit_report(NULL, NULL);
    clear_bar(progress);
    if (result->state != LQ_RUN_RUNNING)
        explain(progress, result);
    if (progress->style == LQ_PROGRESS_JSON)
        send_end(lq_run_state_get_name(result->state), result,
                 result->failure ? result->failure->message : NULL, FALSE);
    else if (result->run)
        printf("%s\n", result->run);
    if (!result->failure)
        return LQ_EXIT_OK;
    return result->state == LQ_RUN_CANCELLED ? LQ_ERROR_CANCELLED : LQ_ERROR_FAILED;
}

/* ---- The report's life ---- */

/* The render's exit hook has filled in the result, if there is a run. Other threads may still be
 * drawing the bar, so this works on a copy of what does not change. */
static void report_signal(gpointer data) {
    const LqCliProgress *live = data;
    LqCliProgress progress = {.style = live->style, .shard = live->shard, .result = live->result};
    progress.has_open_line = progress.style == LQ_PROGRESS_BAR;
    clear_bar(&progress);
    if (!progress.result.failure)
        lq_cli_printerr(_("Cancelled."));
    if (progress.result.run || progress.result.failure)
        lq_progress_end(&progress);
    else
        end_before_starting(&progress, LQ_ERROR_CANCELLED, _("Cancelled"), FALSE);
}

void lq_progress_init(LqCliProgress *progress, const char *style) {
    LqProgressStyle choice = lq_cli_get_choice("--progress", style, style_names);
    if (choice == LQ_PROGRESS_AUTO)
        choice = isatty(STDERR_FILENO) ? LQ_PROGRESS_BAR : LQ_PROGRESS_LINES;
    *progress = (LqCliProgress){
        {on_loading, on_started, on_sampled, on_committed, progress}, choice, LQ_WHOLE_RUN};
    /* A render continues if the reader of its output exits. */
    signal(SIGPIPE, SIG_IGN);
    lq_cli_set_exit_report(report_signal, progress);
}

void lq_progress_clear(LqCliProgress *progress) {
    lq_cli_set_exit_report(NULL, NULL);
    lq_capture_result_clear(&progress->result);
}
