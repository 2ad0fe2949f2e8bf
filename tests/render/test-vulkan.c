/* What hardware asks of the Vulkan back end, as far as a software device can show it. */
#include "fixture.h"
#include "vulkan/device/resources.h"
#include "vulkan/device/slurm-gpu.h"
#include "vulkan/upload/overdraw.h"

/* A device of the test's own, whose limits it may lower. */
static LqVulkanDevice *open_device(void) {
    g_autoptr(GError) error = NULL;
    LqDevice *device = lq_device_open(LQ_PROFILE_RASTER, fixture_get_device()->name, &error);
    g_assert_no_error(error);
    return (LqVulkanDevice *)device;
}

static void assert_refusal(GError **error, const char *words) {
    g_assert_error(*error, LQ_ERROR, LQ_ERROR_UNSUPPORTED);
    g_assert_nonnull(strstr((*error)->message, words));
    g_clear_error(error);
}

static void test_gpu_is_never_software(void) {
    g_autoptr(GError) error = NULL;
    g_autoptr(LqDevice) device = lq_device_open(LQ_PROFILE_RASTER, "gpu", &error);
    if (device)
        g_assert_false(device->is_software);
    else
        assert_refusal(&error, "--device cpu");
}

static void test_slurm_gpus(void) {
    static const struct {
        const char *variables;
        guint count, expected;
    } cases[] = {
        {"", 4, 0},
        {"SLURM_ARRAY_TASK_ID=7 SLURM_JOB_GPUS=2", 4, 2},
        {"SLURM_ARRAY_TASK_ID=6 SLURM_JOB_GPUS=1,3", 4, 1},
        {"SLURM_ARRAY_TASK_ID=7 SLURM_JOB_GPUS=1,3", 4, 3},
        {"SLURM_JOB_GPUS=1,3 SLURM_STEP_GPUS=3", 4, 3},
        /* The GPUs that it was not given are hidden. */
        {"SLURM_ARRAY_TASK_ID=7 SLURM_JOB_GPUS=2", 1, 0},
        {"SLURM_ARRAY_TASK_ID=7 SLURM_JOB_GPUS=0,2", 2, 1},
        /* Slurm does not manage the GPUs. */
        {"SLURM_ARRAY_TASK_ID=6", 4, 2},
        {"SLURM_ARRAY_TASK_ID=none SLURM_JOB_GPUS=", 4, 0},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(GStrv) environment = g_strsplit(cases[i].variables, " ", -1);
        g_assert_cmpuint(lq_slurm_choose_gpu(environment, cases[i].count), ==, cases[i].expected);
    }
}

/* A square of 1000 texels takes 4 MB, and a third more with its mipmaps. */
static void test_jobs_fit_one_allocation(void) {
    g_auto(Fixture) fixture = fixture_new();
    LqVulkanDevice *device = open_device();
    g_autofree guint8 *texels = g_malloc0((gsize)4 * 1000 * 1000);
    fixture_write_png(&fixture, 0, 1000, 1000, texels);
    fixture_write_square(&fixture, "square.gltf", (Square){"'emissiveTexture':{'index':0}", 1});
    fixture_load(&fixture, "", "{'id':'#1','model':'square.gltf'},{'id':'#2','shape':'sphere'}",
                 NULL);
    guint64 bytes = 0;
    GError *error = NULL;
    const LqScene *scene = fixture.project.scene;
    device->max_allocation_size = 5400000;
    g_assert_true(lq_device_check_job(&device->base, scene, &fixture.settings, &bytes, &error));
    device->max_allocation_size = 5300000;
    g_assert_false(lq_device_check_job(&device->base, scene, &fixture.settings, &bytes, &error));
    assert_refusal(&error, "0.png");

    fixture_load(&fixture, "", "{'id':'#2','shape':'sphere'}", NULL);
    scene = fixture.project.scene;
    device->max_allocation_size = sizeof(float[16][16][2][4]); /* the image's two colours */
    g_assert_false(lq_device_check_job(&device->base, scene, &fixture.settings, &bytes, &error));
    assert_refusal(&error, "The largest mesh");
    device->max_allocation_size--;
    g_assert_false(lq_device_check_job(&device->base, scene, &fixture.settings, &bytes, &error));
    assert_refusal(&error, "The image");
    lq_device_unref(&device->base);
}

static void test_resources_fit_one_allocation(void) {
    LqVulkanDevice *device = open_device();
    g_assert_cmpuint(device->max_allocation_size, >=, 1U << 30); /* as Vulkan promises */
    device->max_allocation_size = 1000;
    LqHeap heap = {device};
    LqBuffer buffer = {0};
    LqGpuImage image = {0};
    LqGpuImageShape shape = {VK_FORMAT_R8G8B8A8_UNORM, 16, 16, 1,
                             .usage = VK_IMAGE_USAGE_SAMPLED_BIT};
    GError *error = NULL;
    g_assert_false(lq_buffer_reserve(&buffer, &heap, 1001, VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                                     LQ_MEMORY_DEVICE, &error));
    assert_refusal(&error, "in one piece");
    g_assert_false(lq_gpu_image_make(&image, &heap, shape, &error));
    assert_refusal(&error, "in one piece");
    lq_buffer_clear(&buffer);
    lq_gpu_image_clear(&image);
    lq_device_unref(&device->base);
}

/* A hundred triangles, one behind the other, each cover half of their bounds' end. */
static void test_overdraw(void) {
    float positions[100][9];
    guint32 indices[300];
    for (guint i = 0; i < 100; i++)
        memcpy(positions[i], (float[]){0, 0, (float)i, 1, 0, (float)i, 0, 1, (float)i},
               sizeof positions[i]);
    for (guint i = 0; i < 300; i++)
        indices[i] = i;
    LqPrimitive stack = {.topology = LQ_TOPOLOGY_TRIANGLES,
                         .positions = (float *)positions,
                         .indices = {indices, 300},
                         .bounds = {{0, 0, 0}, {1, 1, 99}}};
    g_assert_cmpfloat(lq_primitive_estimate_overdraw(&stack), ==, 50);
    stack.indices.count = 3;
    stack.bounds.max.z = 0;
    g_assert_cmpfloat(lq_primitive_estimate_overdraw(&stack), ==, 1);
}

/* Bands and further submissions split every kind of pass, with its occlusion query. */
static void test_small_submissions_draw_the_same(void) {
    const char *objects =
        "{'id':'#1','rotation':[-0.6,0,0,0.8],'light':{'type':'directional'}},"
        "{'id':'#2','shape':'box','translation':[0,-0.6,0],'scale':[4,0.1,4]},"
        "{'id':'#3','shape':'box','translation':[0,0.2,0],'material':{'opacity':0.5,'double_sided':"
        "true}},"
        "{'id':'#4','shape':'box','translation':[0.4,0.5,1],'material':{'opacity':0.5}}";
    g_auto(Fixture) fixture = fixture_new();
    fixture.settings.width = fixture.settings.height = 256;
    fixture.settings.shadows = TRUE;
    fixture_look(&fixture, (LqVec3){1, 2, 4}, (LqVec3){0});
    fixture_show(&fixture, "", objects, NULL);
    g_autoptr(LqImage) whole = lq_image_ref(fixture.image);

    LqVulkanDevice *device = open_device();
    device->work_limit = 2000;
    lq_renderer_free(fixture.renderer);
    fixture.renderer = lq_renderer_new(&device->base, fixture.project.scene, NULL, NULL);
    lq_device_unref(&device->base);
    fixture_draw(&fixture);
    g_assert_true(images_equal(fixture.image, whole));
}

int main(int argc, char **argv) {
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/vulkan/gpu-is-never-software", test_gpu_is_never_software);
    g_test_add_func("/vulkan/slurm-gpus", test_slurm_gpus);
    g_test_add_func("/vulkan/jobs-fit-one-allocation", test_jobs_fit_one_allocation);
    g_test_add_func("/vulkan/resources-fit-one-allocation", test_resources_fit_one_allocation);
    g_test_add_func("/vulkan/overdraw", test_overdraw);
    g_test_add_func("/vulkan/small-submissions-draw-the-same",
                    test_small_submissions_draw_the_same);
    return fixture_run_tests();
}
