#include "frame-renderer.h"

#include "journal-line.h"
#include "math/random.h"

// clang-format off
G_DEFINE_QUARK(lq-draw-error, lq_draw_error)
// clang-format on

struct LqFrameRenderer {
    const LqJob *job;
    LqFrame *frame;
    LqRenderer *renderer;
    LqPassRenderer *surveyor; /* NULL with nothing to measure */
};

void lq_rendered_frame_clear(LqRenderedFrame *drawing) {
    g_clear_pointer(&drawing->image, lq_image_unref);
    for (LqLayerKind kind = 0; kind < LQ_LAYER_KINDS; kind++)
        g_clear_pointer(&drawing->layers[kind], lq_layer_free);
    if (drawing->line.out)
        g_string_free(g_steal_pointer(&drawing->line.out), TRUE);
}

LqFrameRenderer *lq_frame_renderer_new(const LqJob *job, const LqMonitor *monitor,
                                       LqProblems *problems) {
    const LqScene *scene = job->project.scene;
    g_autoptr(GError) error = NULL;
    g_autoptr(LqFrameRenderer) drawer = g_new0(LqFrameRenderer, 1);
    drawer->job = job;
    drawer->frame = lq_frame_new(job->project.plan);
    drawer->renderer = lq_renderer_new(job->device, scene, monitor, &error);
    if (drawer->renderer && lq_render_settings_need_truth(&job->request.settings))
        drawer->surveyor = lq_pass_renderer_new(scene, monitor->cancellable, &error);
    if (error && !g_cancellable_is_cancelled(monitor->cancellable))
        lq_problems_add_error(problems, error);
    return error ? NULL : g_steal_pointer(&drawer);
}

void lq_frame_renderer_free(LqFrameRenderer *drawer) {
    g_clear_pointer(&drawer->surveyor, lq_pass_renderer_free);
    g_clear_pointer(&drawer->renderer, lq_renderer_free);
    lq_frame_free(drawer->frame);
    g_free(drawer);
}

/* Takes the samples, which may be NULL. */
static void add_layer(LqRenderedFrame *drawing, LqLayerKind kind, void *samples) {
    if (samples)
        drawing->layers[kind] =
            lq_layer_new(kind, drawing->image->width, drawing->image->height, samples);
}

static gboolean render(LqFrameRenderer *drawer, guint64 number, const LqMonitor *monitor,
                       LqRenderedFrame *out, GError **error) {
    const LqJob *job = drawer->job;
    LqRenderRequest take = {drawer->frame, NULL, &job->clock, number, *monitor};
    LqRenderSettings settings = job->request.settings;
    settings.seed = lq_random_at(job->request.settings.seed, number);
    g_auto(LqRenderResult) print = {0};
    if (!lq_renderer_render(drawer->renderer, &take, &settings, &print, error))
        return FALSE;
    out->image = g_steal_pointer(&print.display);
    if (print.linear)
        add_layer(out, LQ_LAYER_LINEAR, g_steal_pointer(&print.linear->pixels));
    return TRUE;
}

static gboolean survey(LqFrameRenderer *drawer, guint64 number, GCancellable *cancellable,
                       LqRenderedFrame *out, GError **error) {
    const LqJob *job = drawer->job;
    g_auto(LqPassImages) truth = {0};
    if (!lq_pass_renderer_render(drawer->surveyor, job->project.plan, &job->clock, number,
                                 &job->truth_request, &truth, cancellable, error))
        return FALSE;
    add_layer(out, LQ_LAYER_DEPTH, g_steal_pointer(&truth.depth));
    add_layer(out, LQ_LAYER_NORMAL, g_steal_pointer(&truth.normal));
    add_layer(out, LQ_LAYER_ID, g_steal_pointer(&truth.id));
    add_layer(out, LQ_LAYER_FLOW, g_steal_pointer(&truth.flow));
    if (truth.objects)
        lq_visible_objects_write(truth.objects, "objects", &out->line);
    return TRUE;
}

static void blame_device(const LqDevice *device, GError **error) {
    if (lq_error_get_code(*error) != LQ_ERROR_FAILED)
        return;
    (*error)->domain = LQ_DRAW_ERROR;
    g_prefix_error(error, _("Drawing on %s failed: "), device->name);
}

gboolean lq_frame_renderer_render(LqFrameRenderer *drawer, guint64 number, const LqMonitor *monitor,
                                  LqRenderedFrame *out, GError **error) {
    const LqJob *job = drawer->job;
    GError *cause = NULL;
    if (g_cancellable_set_error_if_cancelled(monitor->cancellable, error))
        return FALSE;
    if (!lq_frame_sample_number(drawer->frame, &job->clock, number))
        return lq_fail(error, LQ_ERROR_FAILED, _("The frame has no exact time"));
    if (!render(drawer, number, monitor, out, &cause)) {
        blame_device(job->device, &cause);
        g_propagate_error(error, cause);
        return FALSE;
    }
    out->line.out = g_string_new(NULL);
    lq_journal_line_begin(&out->line, job, drawer->frame, number);
    return !drawer->surveyor || survey(drawer, number, monitor->cancellable, out, error);
}
