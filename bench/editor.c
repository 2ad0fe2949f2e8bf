/* bench-editor view|play|timeline|jobs SEQUENCE FOLDER: how the editor answers, on a display. */
#include "application.h"
#include "canvas/canvas-private.h"
#include "stopwatch.h"
#include "ui.h"
#include "window/window.h"

#define INPUT_MILLISECONDS 16
/* The toast of a finished render stays so long, and is drawn as it leaves. */
#define TOAST_MILLISECONDS 5000
#define RESTS 5
#define FLIGHT_INPUTS 60
#define REDRAWS 41
#define JOBS 50

/* A change of what the viewport should show. */
typedef struct {
    LqTime time;
    LqView view;
    double made_at;
} Input;

typedef struct {
    LqWindow *window;
    LqTab *tab;
    LqDocument *document;
    const char *sequence, *folder;
    guint paints;
    LqCanvas *canvas;
    GArray *inputs; /* of Input, while a movement is measured; else NULL */
    guint answered; /* how many of them the picture has caught up with */
    double due;     /* when the input that is being handled was made; else 0 */
    GArray *delays; /* from each input that was shown to its picture */
    GArray *sizes;  /* of those pictures, as a share of the pane's width */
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

static gboolean is_input_of(const Input *input, LqTime time, const LqView *view) {
    return lq_time_compare(input->time, time) == 0 && lq_view_equal(&input->view, view);
}

static const Input *get_input(const Bench *bench, guint index) {
    return &g_array_index(bench->inputs, Input, index);
}

static void note_change(Bench *bench) {
    Input input = {lq_transport_get_time(bench->document->transport),
                   lq_controller_get_view(bench->canvas),
                   bench->due > 0 ? bench->due : get_seconds()};
    if (bench->inputs &&
        (bench->inputs->len == 0 ||
         !is_input_of(get_input(bench, bench->inputs->len - 1), input.time, &input.view))) {
        g_array_append_val(bench->inputs, input);
        bench->sharp_at = 0;
    }
}

static void note_paint(Bench *bench) {
    bench->paints++;
    if (!bench->inputs)
        return;
    const LqViewResult *shown = lq_render_worker_get_result(bench->canvas->worker);
    for (guint i = bench->answered; i < bench->inputs->len; i++)
        if (is_input_of(get_input(bench, i), shown->request.snapshot.time,
                        &shown->request.main.view)) {
            add_to_series(bench->delays, get_seconds() - get_input(bench, i)->made_at);
            add_to_series(bench->sizes, 1 / fmax(shown->downscale, 1));
            bench->answered = i + 1;
            break;
        }
    if (shown->downscale == LQ_FULL_QUALITY && bench->answered == bench->inputs->len &&
        bench->sharp_at == 0)
        bench->sharp_at = get_seconds();
}

/* What is shown now counts as the first input, and as answered. */
static void begin_movement(Bench *bench) {
    settle(bench);
    bench->inputs = g_array_new(FALSE, FALSE, sizeof(Input));
    note_change(bench);
    bench->answered = 1;
}

/* Returns the seconds from the last input to the sharp picture. */
static double end_movement(Bench *bench) {
    LQ_UI_WAIT_FOR(bench->sharp_at > 0);
    double seconds = bench->sharp_at - get_input(bench, bench->inputs->len - 1)->made_at;
    g_clear_pointer(&bench->inputs, g_array_unref);
    return seconds;
}

/* A hand keeps its pace while the editor is busy, so an input's delay counts from when it was due.
 */
static void make_inputs(Bench *bench, guint count, void (*make)(Bench *bench, guint index)) {
    double start = get_seconds();
    for (guint i = 0; i < count; i++) {
        double due = start + i * INPUT_MILLISECONDS * 1e-3;
        if (due > get_seconds())
            run_for((guint)ceil((due - get_seconds()) * 1e3));
        bench->due = due;
        make(bench, i);
        bench->due = 0;
    }
}

static void report_movement(Bench *bench, const char *name) {
    g_autofree char *size = g_strconcat(name, "-size", NULL);
    report(name, get_percentile(bench->delays, 0.95));
    report(size, get_percentile(bench->sizes, 0.5));
    g_array_set_size(bench->delays, 0);
    g_array_set_size(bench->sizes, 0);
}

static void scrub(Bench *bench, guint index) {
    lq_transport_set_frame_number(bench->document->transport, index);
}

static void measure_scrubbing(Bench *bench) {
    g_autoptr(GArray) rests = new_series();
    for (guint i = 0; i < RESTS; i++) {
        begin_movement(bench);
        make_inputs(bench, 96 - 10 * i, scrub);
        add_to_series(rests, end_movement(bench));
    }
    report_movement(bench, "scrub");
    report("sharp", get_percentile(rests, 0.5));
}

static void look_around(Bench *bench, guint index) {
    lq_controller_drag(bench->canvas, (LqPoint){index < FLIGHT_INPUTS / 2 ? 3 : -3, 0});
}

/* In the free view with its grid: down the nave and back, with the pointer turning the view. */
static void measure_flying(Bench *bench) {
    lq_transport_set_frame_number(bench->document->transport, 0);
    lq_viewport_detach_at(bench->tab->viewport, &lq_canvas_get_shot(bench->canvas)->view);
    for (guint i = 0; i < RESTS; i++) {
        guint key = i % 2 ? GDK_KEY_s : GDK_KEY_w;
        begin_movement(bench);
        lq_controller_press(bench->canvas, LQ_MOTION_LOOK);
        lq_controller_hold_key(bench->canvas, key, TRUE);
        make_inputs(bench, FLIGHT_INPUTS, look_around);
        lq_controller_hold_key(bench->canvas, key, FALSE);
        lq_controller_release(bench->canvas);
        end_movement(bench);
    }
    lq_ui_screenshot(GTK_WIDGET(bench->window), "flying");
    report_movement(bench, "fly");
    lq_posing_set_detached(bench->document->posing, FALSE);
}

static void measure_playback(Bench *bench) {
    LqTransport *transport = bench->document->transport;
    lq_transport_set_frame_number(transport, 0);
    begin_movement(bench);
    report_longest_block(NULL);
    lq_transport_set_playing(transport, TRUE);
    LQ_UI_WAIT_FOR(!lq_transport_is_playing(transport));
    report_longest_block("blocked-playing");
    end_movement(bench);
    report("play-skipped", (double)lq_transport_get_frame_number(transport) - bench->delays->len);
    report_movement(bench, "play");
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
    measure_flying(bench);
    measure_playback(bench);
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
    bench->canvas = LQ_CANVAS(lq_ui_find_type(GTK_WIDGET(bench->tab), LQ_TYPE_CANVAS));
    g_signal_connect_swapped(bench->canvas, "changed", G_CALLBACK(note_change), bench);
    settle(bench);
}

int main(int argc, char **argv) {
    lq_ui_init(&argc, &argv);
    g_return_val_if_fail(argc == 4, 2);
    g_autoptr(AdwApplication) application = lq_application_new();
    g_assert_true(g_application_register(G_APPLICATION(application), NULL, NULL));
    g_autoptr(GArray) delays = new_series();
    g_autoptr(GArray) sizes = new_series();
    Bench bench = {.sequence = argv[2], .folder = argv[3], .delays = delays, .sizes = sizes};
    open_editor(&bench, application);
    if (g_str_equal(argv[1], "view"))
        measure_view(&bench);
    else if (g_str_equal(argv[1], "play"))
        measure_playback(&bench);
    else if (g_str_equal(argv[1], "timeline"))
        measure_timeline(&bench);
    else
        measure_jobs(&bench);
    gtk_window_destroy(GTK_WINDOW(bench.window));
    return 0;
}
