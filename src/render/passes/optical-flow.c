#include "optical-flow.h"

#include "threads/thread-pool.h"

/* Of the depth: another triangle that is found this near to a point does not hide it. */
#define SAME_DEPTH 1e-5

/* Where a pixel's point is in the next frame. */
typedef struct {
    const LqRayItem *ray_item; /* NULL where there is no point, or it is out of view */
    guint element;
    float depth;
    double x, y;
} FlowTarget;

struct LqOpticalFlow {
    LqRayScene *rays;
    LqPassRequest request;
    float *vectors;
    FlowTarget *targets;
    /* Of the next frame. */
    LqFrame *frame;
    LqCamera camera;
    gboolean is_unbroken; /* no cut, and not the end, comes first */
    LqPosedScene *posed;  /* hidden items too: a point about to vanish still goes somewhere */
    LqViewMesh *meshes;   /* by item */
    LqVisibility visibility;
};

static void choose_view(LqOpticalFlow *flow, const LqShot *shot) {
    const LqShot *next = lq_frame_get_shot(flow->frame);
    LqTick end = lq_plan_get_sequence(lq_frame_get_plan(flow->frame))->range.end;
    gboolean runs_on = next && next->discontinuities == LQ_DISCONTINUITY_NONE;
    flow->is_unbroken = runs_on && lq_frame_get_time(flow->frame).whole < end;
    LqView view = runs_on ? next->view : lq_frame_get_camera_view(flow->frame, shot->camera);
    flow->camera = lq_camera_make(&view, flow->request.width, flow->request.height);
}

LqOpticalFlow *lq_optical_flow_new(LqRayScene *rays, const LqFrame *frame, const LqClock *clock,
                                   guint64 number, const LqPassRequest *request, float *vectors,
                                   GError **error) {
    g_autoptr(LqOpticalFlow) flow = g_new(LqOpticalFlow, 1);
    *flow = (LqOpticalFlow){rays,
                            *request,
                            vectors,
                            .targets = g_new0(FlowTarget, (gsize)request->width * request->height),
                            .frame = lq_frame_new(lq_frame_get_plan(frame)),
                            .posed = lq_posed_scene_new(lq_ray_scene_get_posed(rays)->scene)};
    if (number == G_MAXUINT64 || !lq_frame_sample_number(flow->frame, clock, number + 1)) {
        lq_fail(error, LQ_ERROR_UNSUPPORTED,
                _("Flow needs the frame after %" PRIu64 ", which has no exact time"), number);
        return NULL;
    }
    choose_view(flow, lq_frame_get_shot(frame));
    flow->posed->poses_hidden = TRUE;
    lq_posed_scene_pose(flow->posed, flow->frame);
    flow->meshes = lq_view_meshes_new(flow->posed, &flow->camera);
    return g_steal_pointer(&flow);
}

void lq_optical_flow_free(LqOpticalFlow *flow) {
    lq_visibility_clear(&flow->visibility);
    lq_posed_scene_free(flow->posed);
    g_free(flow->meshes);
    lq_frame_free(flow->frame);
    g_free(flow->targets);
    g_free(flow);
}

void lq_optical_flow_follow(const LqOpticalFlow *flow, gsize pixel, const LqVisiblePoint *seen) {
    LqVec3 next;
    if (!lq_triangle_point_project(&seen->exact, &flow->meshes[seen->surface.ray_item->number],
                                   &flow->camera, &next))
        return;
    flow->vectors[3 * pixel] = (float)(next.x - seen->pixel.x);
    flow->vectors[3 * pixel + 1] = (float)(next.y - seen->pixel.y);
    if (0 <= next.x && next.x < flow->request.width && 0 <= next.y && next.y < flow->request.height)
        flow->targets[pixel] = (FlowTarget){seen->surface.ray_item, seen->surface.element,
                                            (float)next.z, next.x, next.y};
}

static gboolean is_seen(const LqOpticalFlow *flow, const FlowTarget *target) {
    LqVisiblePoint found;
    if (!target->ray_item || !lq_visibility_find(&flow->visibility, target->x, target->y, &found) ||
        found.surface.ray_item->item->drawable != target->ray_item->item->drawable)
        return FALSE;
    if (found.surface.ray_item == target->ray_item && found.surface.element == target->element)
        return TRUE;
    /* Lines overlap where they join, and all are a pixel wide. */
    double slack = target->ray_item->item->primitive->topology == LQ_TOPOLOGY_TRIANGLES
                       ? SAME_DEPTH * target->depth
                       : lq_camera_get_pixel_size(&flow->camera, target->depth);
    return fabs(found.pixel.z - target->depth) <= slack;
}

static void validate_tile(gconstpointer data, LqPixelRect tile) {
    const LqOpticalFlow *flow = data;
    for (guint y = tile.top; y < tile.bottom; y++)
        for (guint x = tile.left; x < tile.right; x++) {
            gsize pixel = (gsize)y * flow->request.width + x;
            flow->vectors[3 * pixel + 2] = is_seen(flow, &flow->targets[pixel]) ? 1 : 0;
        }
}

gboolean lq_optical_flow_validate(LqOpticalFlow *flow, GCancellable *cancellable, GError **error) {
    return !flow->is_unbroken ||
           (lq_visibility_init(&flow->visibility, flow->rays, flow->frame, &flow->camera.view,
                               &flow->request, cancellable, error) &&
            lq_parallel_for_tiles(flow->request.width, flow->request.height, validate_tile, flow,
                                  cancellable, error));
}

gsize lq_optical_flow_get_pixel_size(void) {
    return sizeof(FlowTarget);
}
