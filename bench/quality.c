/* bench-quality SEQUENCE FRAME: the PSNR of a default frame without shadows, against the same frame
 * drawn three times as large and box-filtered in linear light. */
#include "image/srgb.h"
#include "renderer.h"
#include "stopwatch.h"

#define SCALE 3

static LqImage *draw(LqRenderer *renderer, const LqFrame *frame, guint scale) {
    g_autoptr(GError) error = NULL;
    LqRenderSettings settings = lq_default_render_settings;
    settings.shadows = FALSE;
    settings.width *= scale;
    settings.height *= scale;
    LqRenderResult result = {0};
    lq_renderer_render(renderer, &(LqRenderRequest){frame}, &settings, &result, &error);
    g_assert_no_error(error);
    return result.display;
}

static double get_code(const LqImage *image, gsize x, gsize y, gsize channel) {
    return lq_image_get_code(image, 4 * (y * image->width + x) + channel) / 255.0;
}

static double measure_error(const LqImage *image, const LqImage *large, gsize x, gsize y,
                            gsize channel) {
    double light = 0;
    for (gsize i = 0; i < (gsize)SCALE * SCALE; i++)
        light +=
            lq_srgb_decode(get_code(large, SCALE * x + i % SCALE, SCALE * y + i / SCALE, channel));
    return get_code(image, x, y, channel) - lq_srgb_encode(light / (SCALE * SCALE));
}

int main(int argc, char **argv) {
    g_return_val_if_fail(argc == 3, 2);
    g_autoptr(GError) error = NULL;
    g_auto(LqProject) project = load_project(argv[1]);
    g_autoptr(LqDevice) device = lq_device_open(LQ_PROFILE_RASTER, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(LqRenderer) renderer = lq_renderer_new(device, project.scene, NULL, &error);
    g_assert_no_error(error);
    LqClock clock = get_clock(project.sequence);
    g_autoptr(LqFrame) frame = lq_frame_new(project.plan);
    g_assert_true(lq_frame_sample_number(frame, &clock, g_ascii_strtoull(argv[2], NULL, 10)));
    g_autoptr(LqImage) image = draw(renderer, frame, 1);
    g_autoptr(LqImage) large = draw(renderer, frame, SCALE);
    double sum = 0;
    gsize count = (gsize)3 * image->width * image->height;
    for (gsize i = 0; i < count; i++)
        sum +=
            pow(measure_error(image, large, i / 3 % image->width, i / 3 / image->width, i % 3), 2);
    report("psnr", -10 * log10(sum / (double)count));
    return 0;
}
