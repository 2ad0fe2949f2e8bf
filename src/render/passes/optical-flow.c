#include "optical-flow.h"

#include "threads/thread-pool.h"

/* Of the depth: another triangle that is found this near to a point does not hide it. */
#define SAME_DEPTH 1e-5

/* Where a pixel's point is in the next frame. */
typedef struct {
    guint item; /* plus 1; 0 where there is no point, or it is out of view */
    guint element;
    float depth;
    float x, y; /* from the pixel's corner */
} FlowTarget;

struct LqOpticalFlow {
    LqRayScene *rays;
    LqRayItems items;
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

/* Across a cut, the vectors still say where the points would go if this shot ran on. */
static void choose_view(LqOpticalFlow *flow, const LqFrame *frame) {
    const LqPlan *plan = lq_frame_get_plan(frame);
    const LqShot *next = lq_frame_get_shot(flow->frame);
    LqTime time = lq_frame_get_time(flow->frame);
    gboolean runs_on = next && next->discontinuities == LQ_DISCONTINUITY_NONE;
    flow->is_unbroken = runs_on && time.whole < lq_plan_get_sequence(plan)->range.end;
    LqView view = runs_on ? next->view : (LqView){0};
    if (!runs_on) {
        const LqTimeSegment *shot =
            lq_time_map_find(lq_plan_get_time_map(plan), lq_frame_get_time(frame));
        lq_frame_sample_segment(flow->frame, shot, lq_time_segment_to_scene(shot, time));
        view = lq_frame_get_camera_view(flow->frame, lq_frame_get_shot(frame)->camera);
        view.lens = lq_lens_reframe(view.lens, lq_plan_get_framing(plan));
    }
    flow->camera = lq_camera_make(&view, flow->request.width, flow->request.height);
}

LqOpticalFlow *lq_optical_flow_new(LqRayScene *rays, const LqFrame *frame, const LqClock *clock,
                                   guint64 number, const LqPassRequest *request, float *vectors,
                                   GError **error) {
    g_autoptr(LqOpticalFlow) flow = g_new(LqOpticalFlow, 1);
    *flow = (LqOpticalFlow){rays,
                            lq_ray_scene_get_items(rays),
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
    choose_view(flow, frame);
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

void lq_optical_flow_follow(const LqOpticalFlow *flow, guint x, guint y, const LqVisiblePoint *seen,
                            LqFollowedTriangle *last) {
    const LqSurfacePoint *surface = &seen->surface;
    gsize pixel = (gsize)y * flow->request.width + x;
    if (surface->ray_item != last->element.ray_item || surface->element != last->element.number)
        *last = (LqFollowedTriangle){
            {surface->ray_item, surface->element},
            lq_view_mesh_get_triangle(&flow->meshes[surface->ray_item->number], surface->corners)};
    LqVec3 next;
    if (!lq_view_triangle_project(&last->triangle, seen->exact, &flow->camera, &next))
        return;
    flow->vectors[3 * pixel] = (float)(next.x - seen->pixel.x);
    flow->vectors[3 * pixel + 1] = (float)(next.y - seen->pixel.y);
    if (0 <= next.x && next.x < flow->request.width && 0 <= next.y && next.y < flow->request.height)
        flow->targets[pixel] =
            (FlowTarget){surface->ray_item->number + 1, surface->element, (float)next.z,
                         (float)(next.x - x), (float)(next.y - y)};
}

/* Whether the picture shows `own` where `found`, of another object, lies at the same depth. */
static gboolean wins_tie(const LqOpticalFlow *flow, LqElement own, LqElement found) {
    return !flow->request.is_traced && own.ray_item->item->visible &&
           lq_element_get_rank(own) > lq_element_get_rank(found);
}

static gboolean is_seen(const LqOpticalFlow *flow, const FlowTarget *target, LqImagePoint at,
                        LqElement found) {
    LqElement own = {&flow->items.items[target->item - 1], target->element};
    if (found.ray_item == own.ray_item && found.number == own.number)
        return TRUE;
    LqVisiblePoint point = {0};
    if (!lq_visibility_locate(&flow->visibility, found, at, &point) ||
        (found.ray_item->item->drawable != own.ray_item->item->drawable &&
         !wins_tie(flow, own, found)))
        return FALSE;
    /* Lines overlap where they join, and all are a pixel wide. */
    double slack = own.ray_item->item->primitive->topology == LQ_TOPOLOGY_TRIANGLES
                       ? SAME_DEPTH * target->depth
                       : lq_camera_get_pixel_size(&flow->camera, target->depth);
    return fabs(point.pixel.z - target->depth) <= slack;
}

/* Of at most LQ_PACKET_SIZE pixels. */
static void validate_block(const LqOpticalFlow *flow, LqPixelRect block) {
    LqImagePoint points[LQ_PACKET_SIZE];
    gsize pixels[LQ_PACKET_SIZE];
    guint count = 0;
    for (guint y = block.top; y < block.bottom; y++)
        for (guint x = block.left; x < block.right; x++) {
            pixels[count] = (gsize)y * flow->request.width + x;
            const FlowTarget *target = &flow->targets[pixels[count]];
            points[count] = (LqImagePoint){(double)x + target->x, (double)y + target->y};
            count += target->item > 0;
        }
    if (count == 0)
        return;
    LqElement found[LQ_PACKET_SIZE];
    lq_visibility_trace(&flow->visibility, points, count, found);
    for (guint i = 0; i < count; i++)
        flow->vectors[3 * pixels[i] + 2] =
            is_seen(flow, &flow->targets[pixels[i]], points[i], found[i]) ? 1 : 0;
}

static void validate_tile(gconstpointer flow, LqPixelRect tile) {
    const guint width = LQ_PACKET_SIZE / 2;
    for (guint y = tile.top; y < tile.bottom; y += 2)
        for (guint x = tile.left; x < tile.right; x += width)
            validate_block(
                flow, (LqPixelRect){x, y, MIN(x + width, tile.right), MIN(y + 2, tile.bottom)});
}

gboolean lq_optical_flow_validate(LqOpticalFlow *flow, GCancellable *cancellable, GError **error) {
    return !flow->is_unbroken ||
           (lq_visibility_init(&flow->visibility, flow->rays, flow->frame, &flow->camera.view,
                               &flow->request, TRUE, cancellable, error) &&
            lq_parallel_for_tiles(flow->request.width, flow->request.height, validate_tile, flow,
                                  cancellable, error));
}

gsize lq_optical_flow_get_pixel_size(void) {
    return sizeof(FlowTarget);
}
