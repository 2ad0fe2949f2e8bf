/* A scene's textures, decoded into main memory. Once it is loaded, any number of threads may read
 * it. */
#pragma once

#include "bound-texture.h"
#include "texture-cache.h"

typedef struct LqTextureSet LqTextureSet;

/* Borrows the scene, and shares the images that `previous`, which may be NULL, has decoded. */
LqTextureSet *lq_texture_set_load(const LqScene *scene, LqTextureChoice choice,
                                  const LqTextureSet *previous, const LqMonitor *monitor,
                                  GError **error);
void lq_texture_set_free(LqTextureSet *set);

/* The material's textures, one for each LqTextureRole. */
const LqBoundTexture *lq_texture_set_get(const LqTextureSet *set, guint material);
