#include "cut-thumbnails.h"

#include "background.h"

#define PAUSE_MILLISECONDS 500
#define HEIGHT 72

struct LqCutThumbnails {
    LqDocument *document;
    LqViewport *viewport;
    LqTimeline *timeline;
    LqPlan *plan;           /* that the thumbnails show */
    const LqOutput *output; /* of that plan */
    guint next_cut;
    LqDebouncer drawing;
};

static const LqCut *get_next_cut(const LqCutThumbnails *thumbnails) {
    const LqSequence *sequence = lq_plan_get_sequence(thumbnails->plan);
    return thumbnails->next_cut < sequence->cuts.count ? sequence->cuts.items[thumbnails->next_cut]
                                                       : NULL;
}

static void draw_next(gpointer data);

static void on_drawn(GObject *viewport, GAsyncResult *result, gpointer data) {
    if (g_cancellable_is_cancelled(g_task_get_cancellable(G_TASK(result))))
        return; /* `data` may be gone */
    LqCutThumbnails *thumbnails = data;
    g_autoptr(GdkTexture) texture =
        lq_viewport_draw_thumbnail_finish(LQ_VIEWPORT(viewport), result, NULL);
    lq_timeline_set_thumbnail(thumbnails->timeline, get_next_cut(thumbnails)->id,
                              GDK_PAINTABLE(texture));
    thumbnails->next_cut++;
    draw_next(thumbnails);
}

/* A cut's thumbnail shows its first tick after the blend from the previous cut. */
static void draw_next(gpointer data) {
    LqCutThumbnails *thumbnails = data;
    const LqCut *cut = get_next_cut(thumbnails);
    if (cut)
        lq_viewport_draw_thumbnail_async(
            thumbnails->viewport,
            lq_time_from_tick(MIN(cut->range.start + cut->blend, cut->range.end - 1)), HEIGHT,
            thumbnails->drawing.cancellable, on_drawn, thumbnails);
}

static void refresh(LqCutThumbnails *thumbnails) {
    const LqPlan *plan = lq_document_get_plan(thumbnails->document);
    const LqOutput *output = lq_posing_get_output(thumbnails->document->posing);
    if (plan == thumbnails->plan && output == thumbnails->output)
        return;
    g_clear_pointer(&thumbnails->plan, lq_plan_unref);
    thumbnails->plan = lq_plan_ref(plan);
    thumbnails->output = output;
    thumbnails->next_cut = 0;
    lq_debouncer_restart(&thumbnails->drawing, PAUSE_MILLISECONDS, draw_next, thumbnails);
}

LqCutThumbnails *lq_cut_thumbnails_new(LqDocument *document, LqViewport *viewport,
                                       LqTimeline *timeline) {
    LqCutThumbnails *thumbnails =
        g_memdup2(&(LqCutThumbnails){document, viewport, timeline}, sizeof(LqCutThumbnails));
    g_signal_connect_swapped(document->posing, "changed", G_CALLBACK(refresh), thumbnails);
    refresh(thumbnails);
    return thumbnails;
}

void lq_cut_thumbnails_free(LqCutThumbnails *thumbnails) {
    lq_document_disconnect(thumbnails->document, thumbnails);
    lq_debouncer_cancel(&thumbnails->drawing);
    lq_plan_unref(thumbnails->plan);
    g_free(thumbnails);
}
