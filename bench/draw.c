/* bench-draw SEQUENCE: draws what `luseq render --antialias off` draws, and keeps none of it. */
#include "renderer.h"
#include "stopwatch.h"

int main(int argc, char **argv) {
    g_return_val_if_fail(argc == 2, 2);
    g_autoptr(GError) error = NULL;
    g_auto(LqProject) project = load_project(argv[1]);
    g_autoptr(LqDevice) device = lq_device_open(LQ_PROFILE_RASTER, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(LqRenderer) renderer = lq_renderer_new(device, project.scene, NULL, &error);
    g_assert_no_error(error);

    LqRenderSettings settings = lq_default_render_settings;
    settings.antialias = FALSE;
    LqClock clock = get_clock(project.sequence);
    g_autoptr(LqFrame) frame = lq_frame_new(project.plan);
    guint64 count = 0;
    lq_clock_count_frames_before(&clock, lq_time_from_tick(project.sequence->range.end), &count);
    for (guint64 number = 0; number < count; number++) {
        g_assert_true(lq_frame_sample_number(frame, &clock, number));
        g_auto(LqRenderResult) result = {0};
        lq_renderer_render(renderer, &(LqRenderRequest){frame}, &settings, &result, &error);
        g_assert_no_error(error);
    }
    report("frames", (double)count);
    return 0;
}
