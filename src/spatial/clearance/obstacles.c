#include "obstacles.h"

#include "node-hierarchy.h"

LqObstacles *lq_obstacles_new(const LqScene *scene, GError **error) {
    g_autoptr(LqRayScene) still = lq_ray_scene_new(scene, error);
    LqRayScene *moving = still ? lq_ray_scene_new(scene, error) : NULL;
    if (!moving)
        return NULL;
    LqObstacles *obstacles = g_new(LqObstacles, 1);
    *obstacles = (LqObstacles){lq_scene_ref(scene),
                               g_steal_pointer(&still),
                               moving,
                               g_new0(gboolean, scene->drawables.count + 1),
                               g_ptr_array_new_with_free_func((GDestroyNotify)lq_ray_scene_free),
                               LQ_BOX_EMPTY};
    return obstacles;
}

void lq_obstacles_free(LqObstacles *obstacles) {
    lq_ray_scene_free(obstacles->still);
    lq_ray_scene_free(obstacles->moving);
    g_ptr_array_unref(obstacles->frozen);
    g_free(obstacles->moves);
    lq_scene_unref(obstacles->scene);
    g_free(obstacles);
}

static gboolean can_move(const LqScene *scene, const LqDrawable *drawable, const gboolean *nodes) {
    gboolean moves = nodes[drawable->node];
    if (drawable->skin != LQ_NONE)
        LQ_EACH (joint, scene->skins.items[drawable->skin].joints)
            moves |= nodes[*joint];
    return moves;
}

gboolean lq_obstacles_partition(LqObstacles *obstacles, const LqPlan *plan, guint own,
                                GError **error) {
    const LqScene *scene = obstacles->scene;
    g_autofree gboolean *nodes = lq_plan_find_moving_nodes(plan);
    g_autofree gboolean *stands = g_new0(gboolean, scene->drawables.count + 1);
    for (guint i = 0; i < scene->drawables.count; i++) {
        const LqDrawable *drawable = &scene->drawables.items[i];
        gboolean counts = own == LQ_NONE || !lq_drawable_belongs_to(scene, drawable, own);
        obstacles->moves[i] = counts && can_move(scene, drawable, nodes);
        stands[i] = counts && !obstacles->moves[i];
    }
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    obstacles->bounds = lq_scene_get_bounds(scene, frame, LQ_NONE);
    g_ptr_array_set_size(obstacles->frozen, 0);
    return lq_ray_scene_pose_chosen(obstacles->still, frame, stands, error);
}

gboolean lq_obstacles_freeze(LqObstacles *obstacles, const LqFrame *frame, GError **error) {
    LqRayScene *geometry = lq_ray_scene_new(obstacles->scene, error);
    if (!geometry)
        return FALSE;
    g_ptr_array_add(obstacles->frozen, geometry);
    obstacles->bounds =
        lq_box_union(obstacles->bounds, lq_scene_get_bounds(obstacles->scene, frame, LQ_NONE));
    return lq_ray_scene_pose_chosen(geometry, frame, obstacles->moves, error);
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
