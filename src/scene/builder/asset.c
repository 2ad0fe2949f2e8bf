#include "asset.h"

#include "animation/gltf-animation.h"
#include "gltf/gltf.h"
#include "outlines.h"

#include <nettle/sha2.h>

/* Nettle's is nine times as fast as GLib's. */
char *lq_asset_hash(GBytes *bytes) {
    struct sha256_ctx context;
    guint8 digest[SHA256_DIGEST_SIZE];
    sha256_init(&context);
    sha256_update(&context, g_bytes_get_size(bytes), g_bytes_get_data(bytes, NULL));
    sha256_digest(&context, sizeof digest, digest);
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < sizeof digest; i++)
        g_string_append_printf(text, "%02x", digest[i]);
    return g_string_free(text, FALSE);
}

static void clear_asset(gpointer data) {
    LqAsset *asset = data;
    g_free(asset->path);
    g_free(asset->variant);
    g_free(asset->sha256);
    g_clear_pointer(&asset->animations, g_ptr_array_unref);
    lq_scene_data_clear(&asset->contents);
}

void lq_asset_unref(LqAsset *asset) {
    g_atomic_rc_box_release_full(asset, clear_asset);
}

LqAsset *lq_asset_parse(GBytes *bytes, const char *path, guint scene, LqSource *source,
                        GCancellable *cancellable, LqProblems *problems) {
    return lq_asset_parse_variant(bytes, path, scene, NULL, source, cancellable, problems);
}

LqAsset *lq_asset_parse_variant(GBytes *bytes, const char *path, guint scene, const char *variant,
                                LqSource *source, GCancellable *cancellable, LqProblems *problems) {
    g_autoptr(LqGltf) gltf = lq_gltf_open(bytes, path, source, cancellable, problems);
    if (!gltf)
        return NULL;
    g_autoptr(LqAsset) asset = g_atomic_rc_box_new(LqAsset);
    *asset = (LqAsset){g_strdup(path), scene, g_strdup(variant), .sha256 = lq_asset_hash(bytes)};
    lq_scene_data_init(&asset->contents);
    LqJson about = lq_json_get_member(&gltf->root, "asset"),
           extras = lq_json_get_member(&about, "extras");
    asset->wants_fill = lq_json_get_member(&extras, "luseqFillLight").node != NULL;
    lq_gltf_report_extensions(gltf, FALSE);
    asset->variants = lq_gltf_choose_variant(gltf, variant, &asset->contents);
    lq_gltf_add_scene(gltf, scene, &asset->contents);
    if (!lq_gltf_is_valid(gltf))
        return NULL;
    lq_outlines_mark(&asset->contents);
    asset->animations = lq_gltf_make_animations(gltf, &asset->contents);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&asset);
}
