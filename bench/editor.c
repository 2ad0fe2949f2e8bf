/* bench-editor view|timeline|jobs SEQUENCE FOLDER: how the whole editor answers, on a display. */
#include "application.h"
#include "canvas/canvas-private.h"
#include "stopwatch.h"
#include "ui.h"
#include "window/window.h"

#define INPUT_MILLISECONDS 16
/* The toast of a finished render stays so long, and is drawn as it leaves. */
#define TOAST_MILLISECONDS 5000
#define RESTS 5
#define REDRAWS 41
#define JOBS 50

typedef struct {
    LqWindow *window;
    LqTab *tab;
    LqDocument *document;
    const char *sequence, *folder;
    guint paints;
    /* While scrubbing: when each frame was asked for, and how long each picture took to show. */
    GArray *asked, *delays;
    guint64 shown;
    double sharp_at;
} Bench;

/* The main thread is busy from the end of one poll to the start of the next. */
static double busy_since, longest_busy;

static int poll_and_time(GPollFD *descriptors, guint count, int timeout) {
    if (busy_since > 0)
        longest_busy = fmax(longest_busy, get_seconds() - busy_since);
    int result = g_poll(descriptors, count, timeout);
    busy_since = get_seconds();
    return result;
}

static void report_longest_block(const char *name) {
    if (name)
        report(name, longest_busy);
    longest_busy = busy_since = 0;
}

static void set_flag(gpointer flag) {
    *(gboolean *)flag = TRUE;
}

static void run_for(guint milliseconds) {
    gboolean is_over = FALSE;
    g_timeout_add_once(milliseconds, set_flag, &is_over);
    while (!is_over)
        g_main_context_iteration(NULL, TRUE);
}

static void settle(Bench *bench) {
    LQ_UI_WAIT_FOR(lq_viewport_is_idle(bench->tab->viewport));
}

static void note_paint(Bench *bench) {
    bench->paints++;
    if (!bench->asked)
        return;
    LqCanvas *canvas = LQ_CANVAS(lq_ui_find_type(GTK_WIDGET(bench->tab), LQ_TYPE_CANVAS));
    const LqViewResult *showing = lq_render_worker_get_result(canvas->worker);
    LqClock clock = get_clock(lq_document_get_sequence(bench->document));
    guint64 frame = 0;
    lq_clock_find_frame(&clock, showing->request.snapshot.time, &frame);
    if (frame != bench->shown && frame < bench->asked->len)
        add_to_series(bench->delays, get_seconds() - g_array_index(bench->asked, double, frame));
    bench->shown = frame;
    if (showing->downscale == LQ_FULL_QUALITY && frame + 1 == bench->asked->len &&
        bench->sharp_at == 0)
        bench->sharp_at = get_seconds();
}

/* Moves the playhead as a hand would, lets go, and returns the seconds until the sharp picture. */
static double scrub_to(Bench *bench, guint64 last) {
    g_autoptr(GArray) asked = bench->asked = new_series();
    for (guint64 frame = 0; frame <= last; frame++) {
        add_to_series(asked, get_seconds());
        lq_transport_set_frame_number(bench->document->transport, frame);
        bench->sharp_at = 0;
        run_for(INPUT_MILLISECONDS);
    }
    LQ_UI_WAIT_FOR(bench->sharp_at > 0);
    bench->asked = NULL;
    return bench->sharp_at - g_array_index(asked, double, last);
}

static void measure_scrubbing(Bench *bench) {
    g_autoptr(GArray) delays = bench->delays = new_series();
    g_autoptr(GArray) rests = new_series();
    for (guint i = 0; i < RESTS; i++)
        add_to_series(rests, scrub_to(bench, 95 - 10 * i));
    report("scrub", get_percentile(delays, 0.95));
    report("sharp", get_percentile(rests, 0.5));
}

static double get_processor_seconds(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
}

static void measure_idling(Bench *bench) {
    settle(bench);
    run_for(TOAST_MILLISECONDS + 1000);
    guint paints = bench->paints;
    double start = get_seconds(), used = get_processor_seconds();
    run_for(3000);
    report("idle-load", (get_processor_seconds() - used) / (get_seconds() - start));
    report("idle-paints", bench->paints - paints);
}

static void render(Bench *bench, const char *size, const char *frames) {
    const char *arguments[] = {bench->sequence, "--out", bench->folder, "--size", size,
                               "--frames",      frames,  NULL};
    g_autoptr(LqRenderJob) job = lq_render_job_new("bench", g_strdupv((char **)arguments));
    lq_render_queue_add(lq_window_get_queue(bench->window), job);
    LQ_UI_WAIT_FOR(!lq_render_job_is_pending(job));
    g_assert_cmpint(lq_render_job_get_status(job)->state, ==, LQ_JOB_COMPLETE);
}

static void measure_view(Bench *bench) {
    report_longest_block("blocked-loading");
    measure_scrubbing(bench);
    report_longest_block(NULL);
    lq_transport_set_frame_number(bench->document->transport, 0);
    lq_transport_set_playing(bench->document->transport, TRUE);
    LQ_UI_WAIT_FOR(!lq_transport_is_playing(bench->document->transport));
    report_longest_block("blocked-playing");
    settle(bench);
    report_longest_block(NULL);
    render(bench, "1280x720", "0:8");
    report_longest_block("blocked-rendering");
    measure_idling(bench);
}

static void queue_every_draw(GtkWidget *widget) {
    gtk_widget_queue_draw(widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        queue_every_draw(child);
}

/* The longest turn of the main loop is the one that snapshots and paints. */
static void measure_timeline(Bench *bench) {
    g_autoptr(GArray) redraws = new_series();
    for (guint i = 0; i < REDRAWS; i++) {
        queue_every_draw(GTK_WIDGET(bench->tab->timeline));
        report_longest_block(NULL);
        lq_ui_flush();
        run_for(1);
        add_to_series(redraws, longest_busy);
    }
    report("redraw", get_percentile(redraws, 0.5));
}

static double count_resident_pages(void) {
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents("/proc/self/statm", &text, NULL, NULL));
    return g_ascii_strtod(strchr(text, ' '), NULL);
}

static void measure_jobs(Bench *bench) {
    double early = 0;
    for (guint job = 1; job <= JOBS; job++) {
        render(bench, "640x360", "0:1");
        if (job == 5)
            early = count_resident_pages();
    }
    report("jobs-growth", count_resident_pages() / early);
}

static void open_editor(Bench *bench, AdwApplication *application) {
    bench->window = lq_window_new(GTK_APPLICATION(application));
    gtk_window_set_default_size(GTK_WINDOW(bench->window), 1440, 900);
    lq_ui_present(GTK_WINDOW(bench->window));
    g_signal_connect_swapped(gtk_widget_get_frame_clock(GTK_WIDGET(bench->window)), "after-paint",
                             G_CALLBACK(note_paint), bench);
    g_main_context_set_poll_func(NULL, poll_and_time);
    lq_window_open_path(bench->window, bench->sequence);
    bench->tab = lq_window_get_tab(bench->window);
    LQ_UI_WAIT_FOR(!lq_tab_is_loading(bench->tab));
    bench->document = bench->tab->document;
    settle(bench);
}

int main(int argc, char **argv) {
    lq_ui_init(&argc, &argv);
    g_return_val_if_fail(argc == 4, 2);
    g_autoptr(AdwApplication) application = lq_application_new();
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    Bench bench = {.sequence = argv[2], .folder = argv[3]};
    open_editor(&bench, application);
    if (g_str_equal(argv[1], "view"))
        measure_view(&bench);
    else if (g_str_equal(argv[1], "timeline"))
        measure_timeline(&bench);
    else
        measure_jobs(&bench);
    gtk_window_destroy(GTK_WINDOW(bench.window));
    return 0;
}
