#include "draw-list.h"

static int compare_draws(gconstpointer first, gconstpointer second) {
    const LqDraw *a = first, *b = second;
    if (a->layer != b->layer)
        return a->layer < b->layer ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

GArray *lq_draw_list_new(const LqPosedScene *posed, const LqFrustum *frustum) {
    GArray *draws = g_array_new(FALSE, FALSE, sizeof(LqDraw));
    /* Depth is in w for a perspective and in z for a parallel projection; either way this axis
     * points ahead. */
    LqVec3 ahead = lq_vec3_sub(frustum->w.axis, frustum->z.axis);
    LQ_EACH (item, posed->list) {
        LqBox footprint =
            item->visible ? lq_frustum_get_footprint(frustum, item->bounds) : LQ_BOX_EMPTY;
        if (lq_box_is_empty(footprint))
            continue;
        LqDrawLayer layer = lq_scene_item_get_layer(item);
        double depth =
            lq_vec3_dot(ahead, lq_vec3_sub(lq_box_get_center(item->bounds), frustum->origin));
        LqDraw draw = {item, layer, layer == LQ_DRAW_TRANSLUCENT ? -depth : depth, footprint};
        g_array_append_val(draws, draw);
    }
    g_array_sort(draws, compare_draws); /* stable, so ties keep the order of the file */
    return draws;
}
