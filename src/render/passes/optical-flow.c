#include "optical-flow.h"

#include "threads/thread-pool.h"

/* Of the depth: another triangle that is found this near to a point does not hide it. */
#define SAME_DEPTH 1e-5

/* Where a pixel's point is in the next frame. */
typedef struct {
    const LqRayItem *piece; /* NULL where there is no point, or it is out of view */
    guint element;
    float depth;
    double x, y;
} Target;

struct LqOpticalFlow {
    LqScenery *scenery;
    LqPassRequest request;
    float *vectors;
    Target *targets;
    /* Of the next frame. */
    LqFrame *frame;
    LqView view;
    gboolean is_unbroken; /* by a cut or the end */
    LqCamera camera;
    LqViewMesh *postures;        /* by piece, hidden or not */
    GHashTable *deformed_meshes; /* LqDeformedMesh to LqPosedVertices */
    LqVisibility lookout;
};

static void free_pose(gpointer pose) {
    lq_posed_vertices_clear(pose);
    g_free(pose);
}

/* The stage poses only what is visible, and a point that is about to vanish still goes somewhere.
 */
static LqViewMesh take_posture(LqOpticalFlow *flow, const LqScene *scene, const LqSceneItem *item) {
    LqPosedVertices rigid = {0};
    LqPosedVertices *pose =
        item->deformed ? g_hash_table_lookup(flow->deformed_meshes, item->deformed) : NULL;
    if (!pose) {
        pose = item->deformed ? g_new0(LqPosedVertices, 1) : &rigid;
        lq_primitive_pose(item->primitive, item->drawable, scene, flow->frame, pose);
        if (item->deformed)
            g_hash_table_insert(flow->deformed_meshes, (gpointer)item->deformed, pose);
    }
    LqMat4 world =
        item->instance ? lq_mat4_multiply(&pose->placement, item->instance) : pose->placement;
    return (LqViewMesh){pose->positions, lq_camera_get_model_view(&flow->camera, &world)};
}

static void choose_view(LqOpticalFlow *flow, const LqShot *shot) {
    const LqShot *next = lq_frame_get_shot(flow->frame);
    LqTick end = lq_plan_get_sequence(lq_frame_get_plan(flow->frame))->range.end;
    gboolean runs_on = next && next->discontinuities == LQ_DISCONTINUITY_NONE;
    flow->is_unbroken = runs_on && lq_frame_get_time(flow->frame).whole < end;
    flow->view = runs_on ? next->view : lq_frame_get_camera_view(flow->frame, shot->camera);
    flow->camera = lq_camera_make(&flow->view, flow->request.width, flow->request.height);
}

LqOpticalFlow *lq_optical_flow_new(LqScenery *scenery, const LqScene *scene, const LqFrame *frame,
                                   const LqClock *clock, guint64 number,
                                   const LqPassRequest *request, float *vectors, GError **error) {
    LqRayItems pieces = lq_scenery_get_pieces(scenery);
    g_autoptr(LqOpticalFlow) flow = g_new(LqOpticalFlow, 1);
    *flow = (LqOpticalFlow){scenery,
                            *request,
                            vectors,
                            .targets = g_new0(Target, (gsize)request->width * request->height),
                            .frame = lq_frame_new(lq_frame_get_plan(frame)),
                            .postures = g_new(LqViewMesh, pieces.count),
                            .deformed_meshes = g_hash_table_new_full(NULL, NULL, NULL, free_pose)};
    if (number == G_MAXUINT64 || !lq_frame_sample_number(flow->frame, clock, number + 1)) {
        lq_fail(error, LQ_ERROR_UNSUPPORTED,
                _("Flow needs the frame after %" PRIu64 ", which has no exact time"), number);
        return NULL;
    }
    choose_view(flow, lq_frame_get_shot(frame));
    for (guint i = 0; i < pieces.count; i++)
        flow->postures[i] = take_posture(flow, scene, pieces.items[i].item);
    return g_steal_pointer(&flow);
}

void lq_optical_flow_free(LqOpticalFlow *flow) {
    lq_visibility_clear(&flow->lookout);
    g_hash_table_unref(flow->deformed_meshes);
    g_free(flow->postures);
    lq_frame_free(flow->frame);
    g_free(flow->targets);
    g_free(flow);
}

void lq_optical_flow_follow(const LqOpticalFlow *flow, gsize pixel, const LqVisiblePoint *glimpse) {
    LqVec3 next;
    if (!lq_triangle_point_project(&glimpse->landmark, &flow->postures[glimpse->piece],
                                   &flow->camera, &next))
        return;
    flow->vectors[3 * pixel] = (float)(next.x - glimpse->pixel.x);
    flow->vectors[3 * pixel + 1] = (float)(next.y - glimpse->pixel.y);
    if (0 <= next.x && next.x < flow->request.width && 0 <= next.y && next.y < flow->request.height)
        flow->targets[pixel] =
            (Target){glimpse->spot.piece, glimpse->spot.element, (float)next.z, next.x, next.y};
}

static gboolean is_seen(const LqOpticalFlow *flow, const Target *target) {
    LqVisiblePoint found;
    if (!target->piece || !lq_visibility_find(&flow->lookout, target->x, target->y, &found) ||
        found.spot.piece->item->drawable != target->piece->item->drawable)
        return FALSE;
    if (found.spot.piece == target->piece && found.spot.element == target->element)
        return TRUE;
    /* Lines overlap where they join, and all are a pixel wide. */
    double slack = target->piece->item->primitive->topology == LQ_TOPOLOGY_TRIANGLES
                       ? SAME_DEPTH * target->depth
                       : lq_camera_get_pixel_size(&flow->lookout.eye.camera, target->depth);
    return fabs(found.pixel.z - target->depth) <= slack;
}

static void validate_block(gconstpointer data, LqPixelRect block) {
    const LqOpticalFlow *flow = data;
    for (guint y = block.top; y < block.bottom; y++)
        for (guint x = block.left; x < block.right; x++) {
            gsize pixel = (gsize)y * flow->request.width + x;
            flow->vectors[3 * pixel + 2] = is_seen(flow, &flow->targets[pixel]) ? 1 : 0;
        }
}

gboolean lq_optical_flow_validate(LqOpticalFlow *flow, GCancellable *cancellable, GError **error) {
    return !flow->is_unbroken ||
           (lq_visibility_init(&flow->lookout, flow->scenery, flow->frame, &flow->view,
                               &flow->request, cancellable, error) &&
            lq_parallel_for_tiles(flow->request.width, flow->request.height, validate_block, flow,
                                  cancellable, error));
}

gsize lq_optical_flow_get_pixel_size(void) {
    return sizeof(Target);
}
