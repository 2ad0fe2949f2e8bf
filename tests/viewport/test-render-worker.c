/* The render worker under a storm of requests, cancellations, scene changes, picks and teardowns.
 * It needs no display, and also runs under ThreadSanitizer. */
#include "inline-project.h"
#include "vulkan/device/vulkan-device.h"
#include "worker/render-worker.h"
#include "worker/view-renderer.h"

#include <sys/resource.h>

#define SIZE 32
#define RED 0xff0000
#define GREEN 0x00ff00

typedef struct {
    LqProject projects[2]; /* a red box and a green one, each leaving the view by tick 96 */
    LqRaySceneCache *rays;
    LqRenderWorker *worker;
    guint unanswered; /* thumbnails and picks */
    guint thumbnails, picks, notifications;
} Fixture;

static const guint32 colors[] = {RED, GREEN};

static LqProject load_box(const char *color) {
    g_autofree char *box = g_strdup_printf(
        "{'id': %s, 'shape': 'box', 'material': {'base_color': %s, 'unlit': true}}", ID(1), color);
    return lq_test_load_inline(
        box, "{'id': 'box', 'kind': 'object', 'object': " ID(1) "}",
        "'tracks': [{'id': 'rise', 'binding': 'box', 'channel': 'translation', 'keys':"
        " [{'tick': 0, 'value': [0, 0, 0]}, {'tick': 96, 'value': [0, 96, 0]}]}]");
}

static void on_changed(gpointer data, gpointer unused) {
    Fixture *f = data;
    g_assert_nonnull(f->worker);
    g_assert_null(lq_render_worker_get_status(f->worker).failure);
    f->notifications++;
}

static void set_up(Fixture *f, gconstpointer data) {
    *f = (Fixture){{load_box("[1, 0, 0]"), load_box("[0, 1, 0]")}, lq_ray_scene_cache_new()};
    f->worker = lq_render_worker_new(f->rays, on_changed, f);
}

static void await_answers(const Fixture *f) {
    while (f->unanswered > 0)
        g_main_context_iteration(NULL, TRUE);
}

static void tear_down(Fixture *f, gconstpointer data) {
    g_clear_pointer(&f->worker, lq_render_worker_free);
    await_answers(f);
    lq_ray_scene_cache_unref(f->rays);
    lq_project_clear(&f->projects[0]);
    lq_project_clear(&f->projects[1]);
}

static void run_for(gint64 microseconds) {
    gint64 end = g_get_monotonic_time() + microseconds;
    while (g_get_monotonic_time() < end)
        if (!g_main_context_iteration(NULL, FALSE))
            g_usleep(200);
}

static const LqViewResult *await_result(const Fixture *f) {
    while (!lq_render_worker_get_status(f->worker).is_idle)
        g_main_context_iteration(NULL, TRUE);
    return lq_render_worker_get_result(f->worker);
}

static guint32 get_middle_pixel(GdkTexture *texture) {
    guint32 pixels[SIZE][SIZE];
    g_assert_cmpint(gdk_texture_get_width(texture), ==, SIZE);
    g_assert_cmpint(gdk_texture_get_height(texture), ==, SIZE);
    gdk_texture_download(texture, (guchar *)pixels, sizeof pixels[0]);
    return pixels[SIZE / 2][SIZE / 2] & 0xffffff;
}

/* The box fills the middle of the view at tick 0, and has left it by tick 1. */
static LqViewRequest make_request(const Fixture *f, guint project, LqTick tick) {
    LqView view = {{0, 0.1, 3}, LQ_QUAT_IDENTITY, lq_default_lens};
    return (LqViewRequest){
        {f->projects[project].scene, f->projects[project].plan, lq_time_from_tick(tick)},
        {view, SIZE, SIZE},
        .scale = 1,
        .has_grid = TRUE,
        .outlined = 0,
    };
}

typedef struct {
    Fixture *fixture;
    guint project;
} Question;

static Question *ask(Fixture *f, guint project) {
    f->unanswered++;
    return g_memdup2(&(Question){f, project}, sizeof(Question));
}

static void check_thumbnail(GObject *source, GAsyncResult *result, gpointer data) {
    g_autofree Question *question = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkTexture) texture = g_task_propagate_pointer(G_TASK(result), &error);
    if (texture)
        g_assert_cmphex(get_middle_pixel(texture), ==, colors[question->project]);
    else
        g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    question->fixture->thumbnails += texture != NULL;
    question->fixture->unanswered--;
}

static void ask_thumbnail(Fixture *f, guint project, GCancellable *cancellable) {
    LqViewRequest request = make_request(f, project, 0);
    lq_render_worker_draw_thumbnail(
        f->worker, &request, g_task_new(NULL, cancellable, check_thumbnail, ask(f, project)));
}

static void check_pick(GObject *source, GAsyncResult *result, gpointer data) {
    g_autofree Question *question = data;
    const LqScene *scene = question->fixture->projects[question->project].scene;
    LqRayHit picked;
    g_assert_true(lq_ray_scene_cache_pick_finish(result, scene, &picked));
    g_assert_true(picked.drawable == &scene->drawables.items[0]);
    question->fixture->picks++;
    question->fixture->unanswered--;
}

static void ask_pick(Fixture *f, guint project) {
    LqViewRequest request = make_request(f, project, 0);
    lq_ray_scene_cache_pick_async(f->rays, &request.snapshot, (LqRay){{0, 0, 3}, {0, 0, -1}, 9},
                                  check_pick, ask(f, project));
}

static guint choose(int count) {
    return (guint)g_test_rand_int_range(0, count);
}

/* A new request, with some of everything else that the editor may do meanwhile. */
static void disturb(Fixture *f, guint project) {
    LqViewRequest request = make_request(f, project, choose(3));
    request.main.profile = choose(3);
    if (choose(2))
        request.inset = request.main;
    lq_render_worker_request(f->worker, &request);

    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    ask_thumbnail(f, choose(2), cancellable);
    ask_pick(f, choose(2));
    /* Some pauses are long enough for the worker to begin refining. */
    run_for(choose(6) == 0 ? 120000 : choose(4000));
    if (choose(2))
        g_cancellable_cancel(cancellable);
    if (choose(10) == 0)
        lq_render_worker_drop_thumbnails(f->worker);
}

static void test_newest_request_wins(Fixture *f, gconstpointer data) {
    for (guint round = 0; round < 4; round++) {
        guint project = round % 2;
        for (guint i = 0; i < 20; i++)
            disturb(f, i < 5 ? choose(2) : project);
        if (round == 2)
            lq_render_worker_reload(f->worker);
        LqViewRequest last = make_request(f, project, round / 2);
        lq_render_worker_request(f->worker, &last);
        const LqViewResult *result = await_result(f);
        g_assert_true(lq_view_request_equal(&result->request, &last));
        g_assert_cmphex(get_middle_pixel(result->image.texture), ==,
                        round < 2 ? colors[project] : 0);

        await_answers(f);
        guint before = f->thumbnails;
        ask_thumbnail(f, project, NULL);
        await_answers(f);
        g_assert_cmpuint(f->thumbnails, ==, before + 1);
    }
    g_assert_cmpuint(f->picks, ==, 80);
}

static void test_refining_resumes_after_a_thumbnail(Fixture *f, gconstpointer data) {
    LqViewRequest request = make_request(f, 1, 0);
    request.main.profile = LQ_PROFILE_PATHTRACED;
    lq_render_worker_request(f->worker, &request);
    while (lq_render_worker_get_status(f->worker).samples == 0)
        g_main_context_iteration(NULL, TRUE);
    g_main_context_iteration(NULL, FALSE); /* begins the next refinement */
    ask_thumbnail(f, 1, NULL);
    const LqViewResult *result = await_result(f);
    g_assert_cmpuint(result->image.samples, ==, 64);
    g_assert_cmphex(get_middle_pixel(result->image.texture), ==, GREEN);
    g_assert_cmpuint(f->thumbnails, ==, 1);
}

/* Each worker is freed one job later than the last: before loading, during it, while drawing, and
 * while refining. Every thumbnail is answered, and the worker calls back no more. */
static void test_teardown(Fixture *f, gconstpointer data) {
    for (guint steps = 0; steps < 7; steps++) {
        LqViewRequest request = make_request(f, steps % 2, 0);
        request.main.profile = LQ_PROFILE_PATHTRACED;
        lq_render_worker_request(f->worker, &request);
        f->notifications = 0;
        while (f->notifications < steps && !lq_render_worker_get_status(f->worker).is_idle)
            g_main_context_iteration(NULL, TRUE);
        run_for((gint64)steps * 100);
        ask_thumbnail(f, steps % 2, NULL);
        ask_pick(f, 0);
        g_clear_pointer(&f->worker, lq_render_worker_free);
        await_answers(f);
        run_for(2000);
        f->worker = lq_render_worker_new(f->rays, on_changed, f);
    }
    g_assert_cmpuint(f->thumbnails, ==, 0);
    g_assert_cmpuint(f->picks, ==, 7);
}

static LqViewResult *draw_shared(LqViewRenderer *renderer, const LqViewRequest *request) {
    const LqVulkanDevice *device = (const LqVulkanDevice *)lq_view_renderer_get_device(renderer);
    LqViewResult *result = lq_view_result_new(request, LQ_FULL_QUALITY, NULL);
    g_autoptr(GError) error = NULL;
    lq_view_renderer_draw(renderer, result, &device->sharing_id, NULL, &error);
    g_assert_no_error(error);
    return result;
}

/* With no file descriptor to be had, the driver cannot export an image. */
static void test_refused_export_is_read_back(Fixture *f, gconstpointer data) {
    LqViewRequest request = make_request(f, 0, 0);
    LqViewRenderer *renderer = lq_view_renderer_new(f->rays);
    g_assert_true(lq_view_renderer_load(renderer, lq_test_get_vulkan_device(),
                                        request.snapshot.scene, NULL, NULL));
    LqViewResult *shared = draw_shared(renderer, &request);
    g_assert_nonnull(shared->image.shared);

    struct rlimit limit;
    g_assert_no_errno(getrlimit(RLIMIT_NOFILE, &limit));
    g_assert_no_errno(setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, limit.rlim_max}));
    LqViewResult *copied = draw_shared(renderer, &request);
    g_assert_no_errno(setrlimit(RLIMIT_NOFILE, &limit));
    g_assert_null(copied->image.shared);
    g_assert_cmphex(get_middle_pixel(copied->image.texture), ==, RED);
    lq_view_result_free(shared);
    lq_view_result_free(copied);
    lq_view_renderer_free(renderer);
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer)) {
    g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    add("/render-worker/newest-request-wins", test_newest_request_wins);
    add("/render-worker/refining-resumes", test_refining_resumes_after_a_thumbnail);
    add("/render-worker/refused-export-is-read-back", test_refused_export_is_read_back);
    add("/render-worker/teardown", test_teardown);
    return g_test_run();
}
