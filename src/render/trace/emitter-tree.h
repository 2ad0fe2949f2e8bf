/* A light tree over the emissive triangles of a ray scene, which samples one by its power over its
 * squared distance. One thread poses it; between poses any number may sample. */
#pragma once

#include "rays/ray-scene.h"
#include "sampling.h"

typedef struct LqEmitterTree LqEmitterTree;

/* Borrows the items. */
LqEmitterTree *lq_emitter_tree_new(LqRayItems ray_items);
void lq_emitter_tree_free(LqEmitterTree *tree);

/* After each pose of the ray scene. The tree is built again only if an emitter changed. */
void lq_emitter_tree_pose(LqEmitterTree *tree, LqVec3 origin);
gboolean lq_emitter_tree_has_emitters(const LqEmitterTree *tree);

/* A triangle to light `position` by, and its probability. The tree is not empty. */
float lq_emitter_tree_sample(const LqEmitterTree *tree, LqF4 position, float choice,
                             LqSample2D within, LqSurfacePoint *point);
/* The probability of sampling the point's triangle; 0 if it is no emitter. */
float lq_emitter_tree_get_probability(const LqEmitterTree *tree, LqF4 position,
                                      const LqSurfacePoint *point);
