/* A scene's textures, decoded into main memory. Once it is loaded, any number of threads may read
 * it. */
#pragma once

#include "bound-texture.h"
#include "scene.h"
#include "threads/progress-monitor.h"

typedef enum {
    LQ_TEXTURES_ALPHA,      /* the base colours of masked and blended materials */
    LQ_TEXTURES_BASE_COLOR, /* those of all materials */
    LQ_TEXTURES_ALL,
} LqTextureChoice;

typedef struct LqTextureSet LqTextureSet;

/* Borrows the scene, and shares the images that `previous`, which may be NULL, has decoded. */
LqTextureSet *lq_texture_set_load(const LqScene *scene, LqTextureChoice choice,
                                  const LqTextureSet *previous, const LqMonitor *monitor,
                                  GError **error);
void lq_texture_set_free(LqTextureSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqTextureSet, lq_texture_set_free)

/* The bytes that loading would take. */
guint64 lq_texture_set_estimate_memory(const LqScene *scene, LqTextureChoice choice);

/* The material's textures, one for each LqTextureRole. */
const LqBoundTexture *lq_texture_set_get(const LqTextureSet *set, guint material);
