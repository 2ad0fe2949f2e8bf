#include "frame-renderer.h"

#include "image/composite.h"
#include "journal-line.h"
#include "math/random.h"
#include "transition.h"

// clang-format off
G_DEFINE_QUARK(lq-draw-error, lq_draw_error)
// clang-format on

struct LqFrameRenderer {
    const LqJob *job;
    LqFrame *frame;
    LqRenderer *renderer;
    LqPassRenderer *pass_renderer; /* NULL without passes or boxes */
};

void lq_rendered_frame_clear(LqRenderedFrame *frame) {
    g_clear_pointer(&frame->image, lq_image_unref);
    for (LqLayerKind kind = 0; kind < LQ_LAYER_KINDS; kind++)
        g_clear_pointer(&frame->layers[kind], lq_layer_free);
    if (frame->line.out)
        g_string_free(g_steal_pointer(&frame->line.out), TRUE);
}

LqFrameRenderer *lq_frame_renderer_new(const LqJob *job, const LqMonitor *monitor,
                                       LqProblems *problems) {
    const LqScene *scene = job->project.scene;
    g_autoptr(GError) error = NULL;
    g_autoptr(LqFrameRenderer) self = g_new0(LqFrameRenderer, 1);
    self->job = job;
    self->frame = lq_frame_new(job->project.plan);
    self->renderer = lq_renderer_new(job->device, scene, monitor, &error);
    if (self->renderer && lq_render_settings_need_passes(&job->request.settings))
        self->pass_renderer = lq_pass_renderer_new(scene, monitor->cancellable, &error);
    if (error && !g_cancellable_is_cancelled(monitor->cancellable))
        lq_problems_add_error(problems, error);
    return error ? NULL : g_steal_pointer(&self);
}

void lq_frame_renderer_free(LqFrameRenderer *self) {
    g_clear_pointer(&self->pass_renderer, lq_pass_renderer_free);
    g_clear_pointer(&self->renderer, lq_renderer_free);
    lq_frame_free(self->frame);
    g_free(self);
}

void lq_frame_renderer_warm_up(LqFrameRenderer *self, GCancellable *cancellable) {
    const LqJob *job = self->job;
    LqRenderSettings settings = job->request.settings;
    settings.width = settings.height = 1;
    settings.samples = MIN(settings.samples, 1);
    LqRenderRequest request = {self->frame, .monitor.cancellable = cancellable};
    g_auto(LqRenderResult) pixel = {0};
    if (lq_device_is_cpu(job->device) &&
        lq_frame_sample_number(self->frame, &job->clock, job->frames.first))
        lq_renderer_render(self->renderer, &request, &settings, &pixel, NULL);
}

/* Takes the samples, which may be NULL. */
static void add_layer(LqRenderedFrame *frame, LqLayerKind kind, void *samples) {
    if (samples)
        frame->layers[kind] =
            lq_layer_new(kind, frame->image->width, frame->image->height, samples);
}

static void add_titles(LqFrameRenderer *self, LqImage *picture) {
    LqShownTitle shown;
    for (guint cursor = 0; lq_frame_next_title(self->frame, &cursor, &shown);) {
        g_autoptr(LqSprite) sprite =
            lq_media_draw_title(self->job->media, &shown, picture->width, picture->height);
        lq_picture_add_sprite(picture, sprite, shown.title->x, shown.title->y, shown.opacity);
    }
}

/* Only the PNG gets fades, dissolves and titles. */
static gboolean render(LqFrameRenderer *self, guint64 number, const LqMonitor *monitor,
                       LqRenderedFrame *out, GError **error) {
    const LqJob *job = self->job;
    LqRenderRequest request = {self->frame, NULL, &job->clock, number, *monitor};
    LqRenderSettings settings = job->request.settings;
    settings.seed = lq_random_at(job->request.settings.seed, number);
    g_auto(LqRenderResult) rendered = {0};
    if (!lq_renderer_render(self->renderer, &request, &settings, &rendered, error))
        return FALSE;
    out->image = g_steal_pointer(&rendered.display);
    if (rendered.linear)
        add_layer(out, LQ_LAYER_LINEAR, g_steal_pointer(&rendered.linear));
    if (lq_frame_has_transition(self->frame) &&
        !lq_renderer_add_transition(self->renderer, request, &settings, LQ_NO_FRAMING, out->image,
                                    error))
        return FALSE;
    add_titles(self, out->image);
    return TRUE;
}

static gboolean render_passes(LqFrameRenderer *self, guint64 number, GCancellable *cancellable,
                              LqRenderedFrame *out, GError **error) {
    const LqJob *job = self->job;
    g_auto(LqPassImages) passes = {0};
    if (!lq_pass_renderer_render(self->pass_renderer, job->project.plan, &job->clock, number,
                                 &job->pass_request, &passes, cancellable, error))
        return FALSE;
    add_layer(out, LQ_LAYER_DEPTH, g_steal_pointer(&passes.depth));
    add_layer(out, LQ_LAYER_NORMAL, g_steal_pointer(&passes.normal));
    add_layer(out, LQ_LAYER_ID, g_steal_pointer(&passes.id));
    add_layer(out, LQ_LAYER_FLOW, g_steal_pointer(&passes.flow));
    if (passes.objects)
        lq_visible_objects_write(passes.objects, "objects", &out->line);
    return TRUE;
}

static void mark_as_device_error(const LqDevice *device, GError **error) {
    if (lq_error_get_code(*error) != LQ_ERROR_FAILED)
        return;
    (*error)->domain = LQ_DRAW_ERROR;
    g_prefix_error(error, _("Drawing on %s failed: "), device->name);
}

gboolean lq_frame_renderer_render(LqFrameRenderer *self, guint64 number, const LqMonitor *monitor,
                                  LqRenderedFrame *out, GError **error) {
    const LqJob *job = self->job;
    GError *cause = NULL;
    if (g_cancellable_set_error_if_cancelled(monitor->cancellable, error))
        return FALSE;
    if (!lq_frame_sample_number(self->frame, &job->clock, number))
        return lq_fail(error, LQ_ERROR_FAILED,
                       _("The frame's time overflows the sequence's clock"));
    if (!render(self, number, monitor, out, &cause)) {
        mark_as_device_error(job->device, &cause);
        g_propagate_error(error, cause);
        return FALSE;
    }
    out->line.out = g_string_new(NULL);
    lq_journal_line_begin(&out->line, job, self->frame, number);
    return !self->pass_renderer || render_passes(self, number, monitor->cancellable, out, error);
}
