#include "album.h"

#define TRANSFORM "KHR_texture_transform"

static JsonObject *get_root(const LqAlbum *album) {
    return json_node_get_object(album->gltf->root.node);
}

static void fill_view(const LqAlbum *album, JsonObject *view, const char *data, gsize size) {
    json_object_set_int_member(view, "buffer", 0);
    json_object_set_int_member(view, "byteOffset", (gint64)album->chunk->len);
    json_object_set_int_member(view, "byteLength", (gint64)size);
    g_string_append_len(album->chunk, data, (gssize)size);
    while (album->chunk->len % 4 != 0)
        g_string_append_c(album->chunk, '\0');
}

/* The view of an image keeps one byte, so that those after it keep their numbers. */
static void copy_views(const LqAlbum *album, GHashTable *of_images) {
    const LqJson *views = &album->gltf->lists[LQ_GLTF_VIEWS];
    gsize size = 0;
    const char *data = g_bytes_get_data(album->gltf->binary_chunk, &size);
    for (guint i = 0; i < lq_json_count(views); i++) {
        LqJson view = lq_json_get_element(views, i);
        gsize offset = MIN(lq_gltf_get_whole(&view, "byteOffset", 0), size);
        gsize length = g_hash_table_contains(of_images, GUINT_TO_POINTER(i))
                           ? 1
                           : lq_gltf_get_whole(&view, "byteLength", 0);
        fill_view(album, json_node_get_object(view.node), data + offset,
                  MIN(length, size - offset));
    }
}

static void take_out_images(const LqAlbum *album, GHashTable *their_views) {
    const LqJson *images = &album->gltf->lists[LQ_GLTF_IMAGES];
    for (guint i = 0; i < lq_json_count(images); i++) {
        LqJson image = lq_json_get_element(images, i);
        guint number = (guint)lq_gltf_get_whole(&image, "bufferView", LQ_NONE);
        const LqGltfView *view = number == LQ_NONE ? NULL : lq_gltf_get_view(album->gltf, &image);
        g_hash_table_add(their_views, GUINT_TO_POINTER(number));
        if (view && lq_gltf_get_name(&image))
            g_hash_table_insert(album->embedded, g_strdup(lq_gltf_get_name(&image)),
                                g_bytes_ref(view->bytes));
    }
}

LqAlbum lq_album_begin(LqGltf *gltf) {
    LqAlbum album = {
        gltf,
        g_string_new(NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_autoptr(GHashTable) of_images = g_hash_table_new(NULL, NULL);
    take_out_images(&album, of_images);
    if (gltf->binary_chunk)
        copy_views(&album, of_images);
    gltf->lists[LQ_GLTF_IMAGES].node = gltf->lists[LQ_GLTF_SAMPLERS].node = NULL;
    gltf->lists[LQ_GLTF_TEXTURES].node = NULL;
    json_object_remove_member(get_root(&album), "images");
    json_object_remove_member(get_root(&album), "samplers");
    json_object_remove_member(get_root(&album), "textures");
    return album;
}

void lq_album_end(LqAlbum *album) {
    g_autoptr(GBytes) chunk = g_string_free_to_bytes(album->chunk);
    LqJson buffer = lq_json_get_element(&album->gltf->lists[LQ_GLTF_BUFFERS], 0);
    if (buffer.node && album->gltf->binary_chunk) {
        json_object_set_int_member(json_node_get_object(buffer.node), "byteLength",
                                   (gint64)g_bytes_get_size(chunk));
        g_bytes_unref(album->gltf->binary_chunk);
        album->gltf->binary_chunk = g_steal_pointer(&chunk);
    }
    g_hash_table_unref(album->embedded);
    g_hash_table_unref(album->textures);
}

guint lq_album_add_image(LqAlbum *album, GBytes *file, const char *name) {
    gsize size = 0;
    const char *data = g_bytes_get_data(file, &size);
    guint view = 0, number = 0;
    fill_view(album, lq_retouch_add_entry(album->gltf, "bufferViews", &view), data, size);
    JsonObject *image = lq_retouch_add_entry(album->gltf, "images", &number);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    json_object_set_string_member(image, "name", valid);
    json_object_set_int_member(image, "bufferView", view);
    json_object_set_string_member(image, "mimeType",
                                  *data == '\x89'   ? "image/png"
                                  : *data == '\xff' ? "image/jpeg"
                                                    : "image/webp");
    return number;
}

static guint find_texture(const LqAlbum *album, guint image, const LqWrap wrap[2]) {
    static const int codes[] = {
        [LQ_WRAP_REPEAT] = 10497, [LQ_WRAP_CLAMP] = 33071, [LQ_WRAP_MIRROR] = 33648};
    g_autofree char *key = g_strdup_printf("%u %d %d", image, codes[wrap[0]], codes[wrap[1]]);
    gpointer known = NULL;
    if (g_hash_table_lookup_extended(album->textures, key, NULL, &known))
        return GPOINTER_TO_UINT(known);
    guint number = 0;
    JsonObject *sampler = lq_retouch_add_entry(album->gltf, "samplers", &number);
    json_object_set_int_member(sampler, "wrapS", codes[wrap[0]]);
    json_object_set_int_member(sampler, "wrapT", codes[wrap[1]]);
    JsonObject *texture = lq_retouch_add_entry(album->gltf, "textures", &number);
    json_object_set_int_member(texture, "source", image);
    json_object_set_int_member(texture, "sampler", number);
    g_hash_table_insert(album->textures, g_steal_pointer(&key), GUINT_TO_POINTER(number));
    return number;
}

static void declare_transform(const LqAlbum *album) {
    JsonArray *used = lq_retouch_enter_list(get_root(album), "extensionsUsed");
    for (guint i = 0; i < json_array_get_length(used); i++)
        if (g_str_equal(json_array_get_string_element(used, i), TRANSFORM))
            return;
    json_array_add_string_element(used, TRANSFORM);
}

JsonObject *lq_album_attach(LqAlbum *album, JsonObject *object, const char *slot, guint image,
                            const LqMapPlace *place) {
    JsonObject *info = lq_retouch_enter(object, slot);
    json_object_set_int_member(info, "index", find_texture(album, image, place->wrap));
    json_object_set_int_member(info, "texCoord", place->uv_set);
    /* glTF's v runs downwards. */
    const double *scale = place->scale,
                 offset[] = {place->offset[0], 1 - scale[1] - place->offset[1]};
    if ((offset[0] == 0 && offset[1] == 0 && scale[0] == 1 && scale[1] == 1) ||
        !isfinite(offset[0] + offset[1] + scale[0]))
        return info;
    JsonObject *transform = lq_retouch_enter(lq_retouch_enter(info, "extensions"), TRANSFORM);
    lq_retouch_set_numbers(transform, "offset", offset, 2);
    lq_retouch_set_numbers(transform, "scale", scale, 2);
    declare_transform(album);
    return info;
}
