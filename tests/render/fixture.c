/* The ways to draw that tests are registered for, and the renderer that a fixture draws with. */
#include "fixture.h"

/* Three standard errors of a pixel that fixture_refine has drawn. */
#define REFINED_NOISE 0.004

typedef struct {
    const char *name;
    LqProfile profile;
    gboolean is_vulkan;
    guint traits;
} Backend;

/* A new back end or profile is one more row, and then runs every value test. */
static const Backend backends[] = {
    {"vulkan-raster", LQ_PROFILE_RASTER, TRUE},
    {"vulkan-converged", LQ_PROFILE_CONVERGED, TRUE, TRAIT_SAMPLED},
    {"cpu-raster", LQ_PROFILE_RASTER, FALSE},
    {"cpu-converged", LQ_PROFILE_CONVERGED, FALSE, TRAIT_SAMPLED},
    {"path-tracer", LQ_PROFILE_PATHTRACED, FALSE, TRAIT_SAMPLED | TRAIT_TRACED},
};

typedef struct {
    const char *name;
    guint bits;
    LqProjection projection;
} Format;

/* The first measures most precisely. The second is what users get by default. */
static const Format formats[] = {
    {"16-bit-orthographic", 16, LQ_PROJECTION_ORTHOGRAPHIC},
    {"8-bit-perspective", 8, LQ_PROJECTION_PERSPECTIVE},
};

/* Each is opened when a test first draws with its back end. */
static LqDevice *devices[G_N_ELEMENTS(backends)];

static LqDevice *get_device(guint backend) {
    g_autoptr(GError) error = NULL;
    const char *name = backends[backend].is_vulkan ? lq_test_get_vulkan_device() : "cpu";
    if (!devices[backend])
        devices[backend] = lq_device_open(backends[backend].profile, name, &error);
    g_assert_no_error(error);
    return devices[backend];
}

LqDevice *fixture_get_device(void) {
    return get_device(0);
}

static Fixture start(guint backend, const Format *format) {
    Fixture fixture = {
        .backend = backend,
        .traits = backends[backend].traits,
        .folder = lq_test_folder_new(),
        .view = {{0, 0, 5}, LQ_QUAT_IDENTITY, lq_default_lens},
        .settings = lq_default_render_settings,
    };
    fixture.view.lens.projection = format->projection;
    fixture.view.lens.ortho_height = 2;
    fixture.view.lens.fov_y = 2 * atan(1.0 / 5);
    fixture.settings.width = fixture.settings.height = 16;
    fixture.settings.profile = backends[backend].profile;
    fixture.settings.samples = fixture.traits & TRAIT_SAMPLED ? 2 : 0;
    fixture.settings.bits = format->bits;
    fixture.settings.antialias = fixture.settings.shadows = FALSE;
    fixture.settings.tone_map = LQ_TONE_MAP_NONE;
    return fixture;
}

Fixture fixture_new_on(const char *name) {
    for (guint backend = 0; backend < G_N_ELEMENTS(backends); backend++)
        if (g_str_equal(backends[backend].name, name))
            return start(backend, &formats[0]);
    g_error("There is no back end %s", name);
}

Fixture fixture_new(void) {
    return fixture_new_on("vulkan-raster");
}

void fixture_clear(Fixture *fixture) {
    g_clear_pointer(&fixture->image, lq_image_unref);
    g_clear_pointer(&fixture->renderer, lq_renderer_free);
    g_clear_pointer(&fixture->frame, lq_frame_free);
    lq_project_clear(&fixture->project);
    lq_test_folder_clear(&fixture->folder);
}

typedef struct {
    FixtureTest test;
    guint backend;
    const Format *format;
} TestCase;

static void run_case(gconstpointer data) {
    const TestCase *test_case = data;
    g_auto(Fixture) fixture = start(test_case->backend, test_case->format);
    test_case->test(&fixture);
}

static void add_case(const char *name, TestCase test_case) {
    g_autofree char *path =
        g_strdup_printf("%s/%s-%s", name, backends[test_case.backend].name, test_case.format->name);
    g_test_add_data_func_full(path, g_memdup2(&test_case, sizeof test_case), run_case, g_free);
}

void fixture_add_test_on(const char *prefix, const char *name, FixtureTest test) {
    for (guint backend = 0; backend < G_N_ELEMENTS(backends); backend++)
        for (guint format = 0; format < G_N_ELEMENTS(formats); format++)
            if (g_str_has_prefix(backends[backend].name, prefix))
                add_case(name, (TestCase){test, backend, &formats[format]});
}

void fixture_add_test(const char *name, FixtureTest test) {
    fixture_add_test_on("", name, test);
}

void fixture_add_test_for(guint traits, const char *name, FixtureTest test) {
    for (guint backend = 0; backend < G_N_ELEMENTS(backends); backend++)
        if ((backends[backend].traits & traits) == traits)
            add_case(name, (TestCase){test, backend, &formats[0]});
}

int fixture_run_tests(void) {
    int status = g_test_run();
    for (guint i = 0; i < G_N_ELEMENTS(devices); i++)
        g_clear_pointer(&devices[i], lq_device_unref);
    return status;
}

void fixture_make_renderer(Fixture *fixture) {
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&fixture->renderer, lq_renderer_free);
    fixture->renderer =
        lq_renderer_new(get_device(fixture->backend), fixture->project.scene, NULL, &error);
    g_assert_no_error(error);
}

void fixture_open(Fixture *fixture, const char *environment, const char *objects,
                  const char *animation) {
    fixture_load(fixture, environment, objects, animation);
    fixture_make_renderer(fixture);
}

void fixture_show(Fixture *fixture, const char *environment, const char *objects,
                  const char *animation) {
    fixture_open(fixture, environment, objects, animation);
    fixture_draw(fixture);
}

void fixture_seek(Fixture *fixture, guint64 frame) {
    LqClock clock = lq_sequence_get_clock(fixture->project.sequence);
    g_assert_true(lq_frame_sample_number(fixture->frame, &clock, frame));
}

void fixture_look(Fixture *fixture, LqVec3 from, LqVec3 at) {
    fixture->view.translation = from;
    fixture->view.rotation = lq_quat_look(lq_vec3_sub(at, from), (LqVec3){0, 1, 0});
}

void fixture_draw(Fixture *fixture) {
    g_autoptr(GError) error = NULL;
    g_clear_pointer(&fixture->image, lq_image_unref);
    g_auto(LqRenderResult) result = {0};
    lq_renderer_render(fixture->renderer, &(LqRenderRequest){fixture->frame, &fixture->view},
                       &fixture->settings, &result, &error);
    fixture->image = g_steal_pointer(&result.display);
    fixture->image_count++;
    g_assert_no_error(error);
}

double fixture_refine(Fixture *fixture, guint x, guint y, double deviation) {
    if (!(fixture->traits & TRAIT_TRACED))
        return 0;
    /* An image of one pixel, through a lens that is narrowed and shifted to that pixel. */
    Fixture pixel = *fixture;
    LqLens *lens = &pixel.view.lens;
    lens->shift_x = fixture->settings.width / 2.0 - (x + 0.5);
    lens->shift_y = fixture->settings.height / 2.0 - (y + 0.5);
    lens->ortho_height /= fixture->settings.height;
    lens->fov_y = 2 * atan(tan(lens->fov_y / 2) / fixture->settings.height);
    pixel.settings.width = pixel.settings.height = 1;
    pixel.settings.samples = (guint)fmin(pow(3 * deviation / REFINED_NOISE, 2), LQ_MAX_SAMPLES);
    pixel.image = NULL;
    fixture_draw(&pixel);

    gsize size = lq_image_get_stride(pixel.image);
    memcpy((guint8 *)fixture->image->pixels + size * ((gsize)y * fixture->image->width + x),
           pixel.image->pixels, size);
    lq_image_unref(pixel.image);
    return 3 * deviation / sqrt(pixel.settings.samples);
}
