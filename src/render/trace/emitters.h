/* The glowing triangles of a scenery, in a tree that picks one by its power over its squared
 * distance. One thread poses them; between poses any number may pick. */
#pragma once

#include "scenery.h"

typedef struct LqEmitters LqEmitters;

/* Borrows the pieces. */
LqEmitters *lq_emitters_new(LqPieces pieces);
void lq_emitters_free(LqEmitters *emitters);

/* After each pose of the scenery. The tree is built again only if something that glows changed. */
void lq_emitters_pose(LqEmitters *emitters, LqVec3 origin);
gboolean lq_emitters_exist(const LqEmitters *emitters);

/* A triangle to light `point` by, and its chance. Some must exist. */
float lq_emitters_pick(const LqEmitters *emitters, LqF4 point, float choice, LqSample within,
                       LqSpot *spot);
/* The chance that lq_emitters_pick has for the spot's triangle; 0 if it is not one of them. */
float lq_emitters_get_chance(const LqEmitters *emitters, LqF4 point, const LqSpot *spot);
