#include "cut-thumbnails.h"

#define PAUSE_MILLISECONDS 500
#define HEIGHT 72

struct LqCutThumbnails {
    LqDocument *document;
    LqViewport *viewport;
    LqTimeline *timeline;
    LqPlan *plan; /* that the pictures are of */
    double aspect;
    guint next_cut;
    GCancellable *drawing;
    guint timer;
};

/* Outlives the LqCutThumbnails, which it may use only while it has not been cancelled. */
typedef struct {
    LqCutThumbnails *thumbnails;
    GCancellable *cancellable;
} Request;

static const LqCut *get_next_cut(const LqCutThumbnails *thumbnails) {
    const LqSequence *sequence = lq_plan_get_sequence(thumbnails->plan);
    return thumbnails->next_cut < sequence->cuts.count ? sequence->cuts.items[thumbnails->next_cut]
                                                       : NULL;
}

static void draw_next(gpointer data);

static void on_drawn(GObject *viewport, GAsyncResult *result, gpointer data) {
    g_autofree Request *request = data;
    g_autoptr(GCancellable) cancellable = request->cancellable;
    g_autoptr(GdkTexture) texture =
        lq_viewport_draw_thumbnail_finish(LQ_VIEWPORT(viewport), result, NULL);
    if (g_cancellable_is_cancelled(cancellable))
        return;
    LqCutThumbnails *thumbnails = request->thumbnails;
    lq_timeline_set_thumbnail(thumbnails->timeline, get_next_cut(thumbnails)->id,
                              GDK_PAINTABLE(texture));
    thumbnails->next_cut++;
    draw_next(thumbnails);
}

/* A cut's picture is its first moment that is not blended with the cut before. */
static void draw_next(gpointer data) {
    LqCutThumbnails *thumbnails = data;
    const LqCut *cut = get_next_cut(thumbnails);
    thumbnails->timer = 0;
    if (!cut)
        return;
    Request request = {thumbnails, g_object_ref(thumbnails->drawing)};
    lq_viewport_draw_thumbnail_async(
        thumbnails->viewport,
        lq_time_from_tick(MIN(cut->range.start + cut->blend, cut->range.end - 1)), HEIGHT,
        thumbnails->drawing, on_drawn, g_memdup2(&request, sizeof request));
}

static void stop(LqCutThumbnails *thumbnails) {
    g_cancellable_cancel(thumbnails->drawing);
    g_clear_object(&thumbnails->drawing);
    g_clear_handle_id(&thumbnails->timer, g_source_remove);
    g_clear_pointer(&thumbnails->plan, lq_plan_unref);
}

static void refresh(LqCutThumbnails *thumbnails) {
    stop(thumbnails);
    thumbnails->plan = lq_plan_ref(lq_document_get_plan(thumbnails->document));
    thumbnails->aspect = lq_posing_get_aspect(thumbnails->document->posing);
    thumbnails->next_cut = 0;
    thumbnails->drawing = g_cancellable_new();
    thumbnails->timer = g_timeout_add_once(PAUSE_MILLISECONDS, draw_next, thumbnails);
}

static void on_document_changed(LqCutThumbnails *thumbnails) {
    if (lq_document_get_plan(thumbnails->document) != thumbnails->plan ||
        lq_posing_get_aspect(thumbnails->document->posing) != thumbnails->aspect)
        refresh(thumbnails);
}

LqCutThumbnails *lq_cut_thumbnails_new(LqDocument *document, LqViewport *viewport,
                                       LqTimeline *timeline) {
    LqCutThumbnails *thumbnails =
        g_memdup2(&(LqCutThumbnails){document, viewport, timeline}, sizeof(LqCutThumbnails));
    g_signal_connect_swapped(document->posing, "changed", G_CALLBACK(on_document_changed),
                             thumbnails);
    refresh(thumbnails);
    return thumbnails;
}

void lq_cut_thumbnails_free(LqCutThumbnails *thumbnails) {
    lq_document_disconnect(thumbnails->document, thumbnails);
    stop(thumbnails);
    g_free(thumbnails);
}
