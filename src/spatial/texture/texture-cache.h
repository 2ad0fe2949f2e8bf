/* Decodes a scene's textures and makes their mipmaps on the thread pool, a few at a time, and keeps
 * an entry for each: in main memory for rays, or on a device for Vulkan. Once it is loaded, any
 * number of threads may read it. */
#pragma once

#include "scene.h"
#include "threads/progress-monitor.h"

typedef enum {
    LQ_TEXTURES_ALPHA, /* the base colours of masked and blended materials */
    LQ_TEXTURES_COLOR, /* the base and emissive colours of all materials */
    LQ_TEXTURES_ALL,
} LqTextureChoice;

/* What an entry is. It starts zeroed. */
typedef struct {
    gsize size;
    /* Called on the loading thread. `levels` are borrowed, and are those of lq_mipmaps_make. */
    gboolean (*fill)(gpointer entry, const GPtrArray *levels, gboolean is_srgb, gpointer data,
                     GError **error);
    GDestroyNotify clear;
} LqTextureEntryType;

typedef struct LqTextureCache LqTextureCache;

/* Shares the entries of `previous`, which is NULL or has the same type. `data` is for `fill`. */
LqTextureCache *lq_texture_cache_load(const LqScene *scene, LqTextureChoice choice,
                                      const LqTextureEntryType *type, gpointer data,
                                      const LqTextureCache *previous, const LqMonitor *monitor,
                                      GError **error);
void lq_texture_cache_free(LqTextureCache *cache);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqTextureCache, lq_texture_cache_free)

/* Borrowed. NULL where the material has no such texture, or it was not chosen. */
gpointer lq_texture_cache_find(const LqTextureCache *cache, guint material, LqTextureRole role);
/* The bytes of the texels that loading would decode. */
guint64 lq_texture_cache_estimate_memory(const LqScene *scene, LqTextureChoice choice);
