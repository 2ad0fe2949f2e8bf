#include "scene-data.h"

static void clear_image(gpointer image) {
    g_bytes_unref(((LqTextureImage *)image)->bytes);
}

void lq_scene_data_init(LqSceneData *contents) {
    *contents = (LqSceneData){
        .nodes = g_array_new(FALSE, FALSE, sizeof(LqNode)),
        .drawables = g_array_new(FALSE, FALSE, sizeof(LqDrawable)),
        .meshes = g_array_new(FALSE, FALSE, sizeof(LqMesh)),
        .materials = g_array_new(FALSE, FALSE, sizeof(LqMaterial)),
        .images = g_array_new(FALSE, FALSE, sizeof(LqTextureImage)),
        .skins = g_array_new(FALSE, FALSE, sizeof(LqSkin)),
        .blocks = g_ptr_array_new_with_free_func(g_free),
    };
    g_array_set_clear_func(contents->images, clear_image);
}

void lq_scene_data_clear(LqSceneData *contents) {
    g_array_unref(contents->nodes);
    g_array_unref(contents->drawables);
    g_array_unref(contents->meshes);
    g_array_unref(contents->materials);
    g_array_unref(contents->images);
    g_array_unref(contents->skins);
    g_ptr_array_unref(contents->blocks);
}

void *lq_scene_data_keep(LqSceneData *contents, void *block) {
    if (block)
        g_ptr_array_add(contents->blocks, block);
    return block;
}

void *lq_scene_data_copy(LqSceneData *contents, const void *data, gsize size) {
    return lq_scene_data_keep(contents, g_memdup2(data, size));
}

guint lq_scene_data_add(GArray *list, const void *item) {
    return g_array_append_vals(list, item, 1)->len - 1;
}

guint lq_scene_data_make_id(void) {
    static gint next = 1;
    return (guint)g_atomic_int_add(&next, 1);
}
