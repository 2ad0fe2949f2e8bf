/* The glowing triangles of a scenery, in a tree that picks one by its power over its squared
 * distance. One thread poses them; between poses any number may pick. */
#pragma once

#include "scenery.h"

typedef struct LqEmitterTree LqEmitterTree;

/* Borrows the pieces. */
LqEmitterTree *lq_emitter_tree_new(LqRayItems pieces);
void lq_emitter_tree_free(LqEmitterTree *emitters);

/* After each pose of the scenery. The tree is built again only if something that glows changed. */
void lq_emitter_tree_pose(LqEmitterTree *emitters, LqVec3 origin);
gboolean lq_emitter_tree_exist(const LqEmitterTree *emitters);

/* A triangle to light `point` by, and its chance. Some must exist. */
float lq_emitter_tree_sample(const LqEmitterTree *emitters, LqF4 point, float choice,
                             LqSample2D within, LqSurfacePoint *spot);
/* The chance that lq_emitter_tree_sample has for the spot's triangle; 0 if it is not one of them.
 */
float lq_emitter_tree_get_probability(const LqEmitterTree *emitters, LqF4 point,
                                      const LqSurfacePoint *spot);
