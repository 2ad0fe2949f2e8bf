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

/* The textures of the scene's material `index`, one for each LqTextureRole. They are placed as
 * `material` says whenever they are read, so that must outlive the set. Call it before sharing the
 * set. */
const LqBoundTexture *lq_texture_set_bind(LqTextureSet *set, guint index,
                                          const LqMaterial *material);
