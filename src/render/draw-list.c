#include "draw-list.h"

static int rank(const LqDraw *draw) {
    return 2 * (int)lq_scene_item_get_layer(draw->item) + !lq_scene_item_transmits(draw->item);
}

static int compare_draws(gconstpointer a, gconstpointer b) {
    return rank(a) - rank(b);
}

GArray *lq_draw_list_new(const LqPosedScene *posed, const LqFrustum *frustum) {
    GArray *draws = g_array_new(FALSE, FALSE, sizeof(LqDraw));
    LQ_EACH (item, posed->list) {
        LqDraw draw = {item, item->visible ? lq_frustum_get_footprint(frustum, item->bounds)
                                           : LQ_BOX_EMPTY};
        if (!lq_box_is_empty(draw.footprint))
            g_array_append_val(draws, draw);
    }
    g_array_sort(draws, compare_draws); /* stable */
    return draws;
}

gboolean lq_draw_list_has(const GArray *draws, LqItemFilter filter) {
    LQ_EACH_IN_ARRAY (const LqDraw, draw, draws)
        if (filter(draw->item))
            return TRUE;
    return FALSE;
}
