#include "obstacles.h"

#include "node-hierarchy.h"

LqObstacles *lq_obstacles_new(const LqScene *scene, GError **error) {
    LqRayScene *still = lq_ray_scene_new(scene, error);
    if (!still)
        return NULL;
    LqObstacles obstacles = {
        .scene = lq_scene_ref(scene),
        .still = still,
        .moves = g_new0(gboolean, scene->drawables.count + 1),
        .frozen = g_ptr_array_new_with_free_func((GDestroyNotify)lq_ray_scene_free),
    };
    return g_memdup2(&obstacles, sizeof obstacles);
}

void lq_obstacles_free(LqObstacles *obstacles) {
    g_clear_pointer(&obstacles->still, lq_ray_scene_free);
    g_clear_pointer(&obstacles->moving, lq_ray_scene_free);
    g_clear_pointer(&obstacles->movers, lq_posed_scene_free);
    g_ptr_array_unref(obstacles->frozen);
    g_free(obstacles->moves);
    lq_scene_unref(obstacles->scene);
    g_free(obstacles);
}

/* The new ray scene takes over what the old one has built, or else the still one's textures. */
static gboolean replace(LqObstacles *obstacles, LqRayScene **rays, const gboolean *drawables,
                        GError **error) {
    g_autoptr(LqRayScene) old = *rays;
    LqRaySceneOptions options = {.drawables = drawables, .previous = old ? old : obstacles->still};
    *rays = lq_ray_scene_new_full(obstacles->scene, &options, error);
    return *rays != NULL;
}

gboolean lq_obstacles_partition(LqObstacles *obstacles, const LqPlan *plan, guint own,
                                GError **error) {
    const LqScene *scene = obstacles->scene;
    g_autofree gboolean *nodes = lq_plan_find_moving_nodes(plan);
    g_autofree gboolean *stands = g_new0(gboolean, scene->drawables.count + 1);
    for (guint i = 0; i < scene->drawables.count; i++) {
        const LqDrawable *drawable = &scene->drawables.items[i];
        gboolean counts = own == LQ_NONE || !lq_drawable_belongs_to(scene, drawable, own);
        obstacles->moves[i] = counts && lq_drawable_moves(scene, drawable, nodes);
        stands[i] = counts && !obstacles->moves[i];
    }
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    obstacles->bounds = lq_scene_get_bounds(scene, frame, LQ_NONE);
    g_ptr_array_set_size(obstacles->frozen, 0);
    g_clear_pointer(&obstacles->movers, lq_posed_scene_free);
    obstacles->movers = lq_posed_scene_new_subset(scene, obstacles->moves);
    return replace(obstacles, &obstacles->still, stands, error) &&
           replace(obstacles, &obstacles->moving, obstacles->moves, error) &&
           lq_ray_scene_pose(obstacles->still, frame, error);
}

gboolean lq_obstacles_freeze(LqObstacles *obstacles, const LqFrame *frame, GError **error) {
    LqRaySceneOptions options = {.drawables = obstacles->moves, .previous = obstacles->moving};
    LqRayScene *rays = lq_ray_scene_new_full(obstacles->scene, &options, error);
    if (!rays)
        return FALSE;
    g_ptr_array_add(obstacles->frozen, rays);
    obstacles->bounds =
        lq_box_union(obstacles->bounds, lq_scene_get_bounds(obstacles->scene, frame, LQ_NONE));
    return lq_ray_scene_pose(rays, frame, error);
}

LqRayHit lq_obstacles_find_nearest(const LqObstacles *obstacles, LqVec3 point, double reach) {
    LqRayHit hit = {.distance = reach};
    lq_ray_scene_find_nearer(obstacles->still, point, &hit);
    for (guint i = 0; i < obstacles->frozen->len; i++)
        lq_ray_scene_find_nearer(obstacles->frozen->pdata[i], point, &hit);
    return hit;
}

const char *lq_obstacles_get_name(const LqWorld *world, guint node) {
    for (; node != LQ_NONE; node = world->nodes.items[node].parent)
        if (world->nodes.items[node].name && *world->nodes.items[node].name)
            return world->nodes.items[node].name;
    return _("the scene");
}
