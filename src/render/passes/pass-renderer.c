#include "pass-renderer.h"

#include "optical-flow.h"
#include "threads/thread-pool.h"

/* How many triangles stay set up, by their numbers. The next row mostly shows the same ones. */
#define CACHED_TRIANGLES 64

struct LqPassRenderer {
    LqRayScene *rays;
    LqCpuRasterizer *rasterizer; /* made when it is first needed */
};

typedef struct {
    const LqVisibility *visibility;
    const LqOpticalFlow *flow; /* or NULL */
    const LqPassImages *images;
    guint width;
} PassJob;

void lq_pass_images_clear(LqPassImages *images) {
    g_clear_pointer(&images->depth, g_free);
    g_clear_pointer(&images->normal, g_free);
    g_clear_pointer(&images->id, g_free);
    g_clear_pointer(&images->flow, g_free);
    g_clear_pointer(&images->objects, g_array_unref);
}

LqPassRenderer *lq_pass_renderer_new(const LqScene *scene, GCancellable *cancellable,
                                     GError **error) {
    LqRayScene *rays = lq_ray_scene_new_full(
        scene, &(LqRaySceneOptions){.monitor.cancellable = cancellable}, error);
    return rays ? g_memdup2(&(LqPassRenderer){rays}, sizeof(LqPassRenderer)) : NULL;
}

void lq_pass_renderer_free(LqPassRenderer *renderer) {
    g_clear_pointer(&renderer->rasterizer, lq_cpu_rasterizer_free);
    lq_ray_scene_free(renderer->rays);
    g_free(renderer);
}

typedef struct {
    LqVisiblePoint seen;
    LqFollowedTriangle followed;
} CachedTriangle;

static void render_pixel(const PassJob *job, guint x, guint y, LqElement element,
                         CachedTriangle *cached) {
    const LqPassImages *images = job->images;
    gsize pixel = (gsize)y * job->width + x;
    gboolean is_found = lq_visibility_locate(job->visibility, element,
                                             (LqImagePoint){x + 0.5, y + 0.5}, &cached->seen);
    if (images->depth)
        images->depth[pixel] = is_found ? (float)cached->seen.pixel.z : INFINITY;
    if (!is_found)
        return;
    if (images->normal) {
        LqF4 normal = lq_visible_point_get_normal(&cached->seen);
        memcpy(images->normal + 3 * pixel, &normal, sizeof(float[3]));
    }
    if (images->id)
        images->id[pixel] = element.ray_item->item->drawable->node + 1;
    if (job->flow)
        lq_optical_flow_follow(job->flow, x, y, &cached->seen, &cached->followed);
}

/* `elements` are those of the pixels, row by row. */
static void render_rect(gconstpointer job, LqPixelRect rect, const LqElement *elements) {
    CachedTriangle cache[CACHED_TRIANGLES] = {0};
    for (guint y = rect.top; y < rect.bottom; y++)
        for (guint x = rect.left; x < rect.right; x++, elements++)
            render_pixel(job, x, y, *elements, &cache[elements->number % CACHED_TRIANGLES]);
}

/* A ray at a time, as the path tracer does, so that both choose the same of two coplanar surfaces.
 */
static void trace_tile(gconstpointer data, LqPixelRect tile) {
    const PassJob *job = data;
    CachedTriangle last = {0};
    for (guint y = tile.top; y < tile.bottom; y++)
        for (guint x = tile.left; x < tile.right; x++) {
            LqElement element =
                lq_visibility_trace_one(job->visibility, (LqImagePoint){x + 0.5, y + 0.5});
            render_pixel(job, x, y, element, &last);
        }
}

static gboolean render_pixels(LqPassRenderer *renderer, const PassJob *job,
                              const LqPassRequest *request, GCancellable *cancellable,
                              GError **error) {
    if (request->is_traced)
        return lq_parallel_for_tiles(request->width, request->height, trace_tile, job, cancellable,
                                     error);
    if (!renderer->rasterizer)
        renderer->rasterizer = lq_cpu_rasterizer_new(renderer->rays, NULL);
    return lq_cpu_rasterizer_find_visible(renderer->rasterizer, &job->visibility->source.camera,
                                          &(LqVisibilityJob){request->mask_bias, render_rect, job},
                                          cancellable, error);
}

static GArray *list_visible_objects(const guint32 *ids, guint width, guint height,
                                    guint node_count) {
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
    GArray *objects = g_array_new(FALSE, FALSE, sizeof(LqVisibleObject));
    for (guint id = 1; id <= node_count; id++)
        if (all[id].pixels > 0)
            g_array_append_val(objects, all[id]);
    return objects;
}

gboolean lq_pass_renderer_render(LqPassRenderer *renderer, const LqPlan *plan, const LqClock *clock,
                                 guint64 number, const LqPassRequest *request, LqPassImages *images,
                                 GCancellable *cancellable, GError **error) {
    guint node_count = lq_ray_scene_get_posed(renderer->rays)->scene->world->nodes.count;
    *images = (LqPassImages){0};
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
        request->flow
            ? lq_optical_flow_new(renderer->rays, frame, clock, number, request, found.flow, error)
            : NULL;
    g_auto(LqVisibility) visibility = {0};
    PassJob job = {&visibility, flow, &found, request->width};
    if ((request->flow && !flow) ||
        !lq_visibility_init(&visibility, renderer->rays, frame, &lq_frame_get_shot(frame)->view,
                            request, request->is_traced, cancellable, error) ||
        !render_pixels(renderer, &job, request, cancellable, error) ||
        (flow && !lq_optical_flow_validate(flow, cancellable, error)))
        return FALSE;
    if (request->objects)
        found.objects = list_visible_objects(found.id, request->width, request->height, node_count);
    if (!request->id)
        g_clear_pointer(&found.id, g_free);
    *images = found;
    found = (LqPassImages){0};
    return TRUE;
}

guint64 lq_pass_renderer_estimate_memory(const LqScene *scene, const LqPassRequest *request) {
    guint64 pixel_size = (request->flow ? lq_optical_flow_get_pixel_size() : 0) +
                         (request->objects ? sizeof(guint32) : 0);
    return lq_ray_scene_estimate_memory(scene, LQ_TEXTURES_ALPHA) +
           lq_cpu_rasterizer_estimate_memory(scene) + pixel_size * request->width * request->height;
}
