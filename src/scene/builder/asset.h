/* One scene of a glTF file, unpacked, before it is placed in a World. Immutable and counted, so
 * that the scenes of an edited World share it. Private to this library. */
#pragma once

#include "scene-data.h"

typedef struct {
    char *path;
    guint scene;      /* as asked for: LQ_NONE is the file's own choice */
    char *variant;    /* as asked for, or NULL */
    LqTexts variants; /* the names of all that the file has */
    char *sha256;
    gboolean wants_fill; /* its lights were never meant to be the only ones */
    LqSceneData contents;
    GPtrArray *animations; /* of LqAnimation */
} LqAsset;

/* Whether the bytes are a .glb, or else the name a glTF's. */
gboolean lq_asset_is_gltf(const char *path, GBytes *bytes);

/* The SHA-256 that bindings by index are pinned to. The caller frees it. */
char *lq_asset_hash(GBytes *bytes);

/* `bytes` are what the absolute `path` holds. NULL if it added an error, or was cancelled. */
LqAsset *lq_asset_parse(GBytes *bytes, const char *path, guint scene, LqSource *source,
                        GCancellable *cancellable, LqProblems *problems);
/* The same, with the materials of that variant. A variant's materials can need other attributes and
 * files, so only they are read. For a name that is not among `variants`, they are the default ones.
 */
LqAsset *lq_asset_parse_variant(GBytes *bytes, const char *path, guint scene, const char *variant,
                                LqSource *source, GCancellable *cancellable, LqProblems *problems);
void lq_asset_unref(LqAsset *asset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqAsset, lq_asset_unref)

static inline LqAsset *lq_asset_ref(LqAsset *asset) {
    return g_atomic_rc_box_acquire(asset);
}
