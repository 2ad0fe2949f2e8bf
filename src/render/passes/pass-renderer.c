#include "pass-renderer.h"

#include "optical-flow.h"
#include "threads/thread-pool.h"

struct LqPassRenderer {
    const LqScene *scene; /* the scenery keeps it alive */
    LqScenery *scenery;
};

typedef struct {
    const LqVisibility *lookout;
    const LqOpticalFlow *flow; /* or NULL */
    const LqPassImages *truth;
    guint width;
} Survey;

void lq_pass_images_clear(LqPassImages *truth) {
    g_clear_pointer(&truth->depth, g_free);
    g_clear_pointer(&truth->normal, g_free);
    g_clear_pointer(&truth->id, g_free);
    g_clear_pointer(&truth->flow, g_free);
    g_clear_pointer(&truth->objects, g_array_unref);
}

LqPassRenderer *lq_pass_renderer_new(const LqScene *scene, GCancellable *cancellable,
                                     GError **error) {
    LqScenery *scenery = lq_scenery_new(scene, LQ_TEXTURES_ALPHA, NULL,
                                        &(LqMonitor){.cancellable = cancellable}, error);
    return scenery ? g_memdup2(&(LqPassRenderer){scene, scenery}, sizeof(LqPassRenderer)) : NULL;
}

void lq_pass_renderer_free(LqPassRenderer *surveyor) {
    lq_scenery_free(surveyor->scenery);
    g_free(surveyor);
}

static void survey_pixel(const Survey *survey, guint x, guint y) {
    const LqPassImages *truth = survey->truth;
    gsize pixel = (gsize)y * survey->width + x;
    LqVisiblePoint glimpse;
    gboolean is_found = lq_visibility_find(survey->lookout, x + 0.5, y + 0.5, &glimpse);
    if (truth->depth)
        truth->depth[pixel] = is_found ? (float)glimpse.pixel.z : INFINITY;
    if (!is_found)
        return;
    if (truth->normal) {
        LqF4 normal = lq_visibility_get_normal(survey->lookout, &glimpse);
        memcpy(truth->normal + 3 * pixel, &normal, sizeof(float[3]));
    }
    if (truth->id)
        truth->id[pixel] = glimpse.spot.piece->item->drawable->node + 1;
    if (survey->flow)
        lq_optical_flow_follow(survey->flow, pixel, &glimpse);
}

static void survey_block(gconstpointer survey, LqPixelRect block) {
    for (guint y = block.top; y < block.bottom; y++)
        for (guint x = block.left; x < block.right; x++)
            survey_pixel(survey, x, y);
}

static GArray *list_sightings(const guint32 *ids, guint width, guint height, guint node_count) {
    g_autofree LqVisibleObject *all = g_new0(LqVisibleObject, (gsize)node_count + 1);
    for (guint y = 0; y < height; y++)
        for (guint x = 0; x < width; x++, ids++) {
            LqVisibleObject *seen = &all[*ids];
            if (seen->pixels++ == 0)
                *seen = (LqVisibleObject){*ids, 1, x, y};
            seen->left = MIN(seen->left, x);
            seen->right = MAX(seen->right, x + 1);
            seen->bottom = y + 1;
        }
    GArray *sightings = g_array_new(FALSE, FALSE, sizeof(LqVisibleObject));
    for (guint id = 1; id <= node_count; id++)
        if (all[id].pixels > 0)
            g_array_append_val(sightings, all[id]);
    return sightings;
}

static gboolean survey_frame(const LqPassRenderer *surveyor, const LqFrame *frame,
                             LqOpticalFlow *flow, const LqPassRequest *request,
                             const LqPassImages *truth, GCancellable *cancellable, GError **error) {
    g_auto(LqVisibility) lookout = {0};
    Survey survey = {&lookout, flow, truth, request->width};
    return lq_visibility_init(&lookout, surveyor->scenery, frame, &lq_frame_get_shot(frame)->view,
                              request, cancellable, error) &&
           lq_parallel_for_tiles(request->width, request->height, survey_block, &survey,
                                 cancellable, error) &&
           (!flow || lq_optical_flow_validate(flow, cancellable, error));
}

gboolean lq_pass_renderer_render(LqPassRenderer *surveyor, const LqPlan *plan, const LqClock *clock,
                                 guint64 number, const LqPassRequest *request, LqPassImages *truth,
                                 GCancellable *cancellable, GError **error) {
    guint node_count = surveyor->scene->world->nodes.count;
    *truth = (LqPassImages){0};
    g_return_val_if_fail(lq_plan_get_world(plan)->nodes.count == node_count, FALSE);
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    if (!lq_frame_sample_number(frame, clock, number) || !lq_frame_get_shot(frame))
        return lq_fail(error, LQ_ERROR_INVALID, _("No camera shows frame %" PRIu64), number);

    gsize pixels = (gsize)request->width * request->height;
    g_auto(LqPassImages) found = {
        .depth = request->depth ? g_new(float, pixels) : NULL,
        .normal = request->normal ? g_new0(float, 3 * pixels) : NULL,
        .id = request->id || request->objects ? g_new0(guint32, pixels) : NULL,
        .flow = request->flow ? g_new0(float, 3 * pixels) : NULL,
    };
    g_autoptr(LqOpticalFlow) flow =
        request->flow ? lq_optical_flow_new(surveyor->scenery, surveyor->scene, frame, clock,
                                            number, request, found.flow, error)
                      : NULL;
    if ((request->flow && !flow) ||
        !survey_frame(surveyor, frame, flow, request, &found, cancellable, error))
        return FALSE;
    if (request->objects)
        found.objects = list_sightings(found.id, request->width, request->height, node_count);
    if (!request->id)
        g_clear_pointer(&found.id, g_free);
    *truth = found;
    found = (LqPassImages){0};
    return TRUE;
}

guint64 lq_pass_renderer_estimate_memory(const LqScene *scene, const LqPassRequest *request) {
    guint64 pixel_size = (request->flow ? lq_optical_flow_get_pixel_size() : 0) +
                         (request->objects ? sizeof(guint32) : 0);
    return lq_scenery_measure(scene, LQ_TEXTURES_ALPHA) +
           pixel_size * request->width * request->height;
}
