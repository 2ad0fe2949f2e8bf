/* Mends what assimp would misread, before it does. Safe on any thread. */
#pragma once

#include "base/error.h"

/* A mended copy needs a link of this name beside it, to the folder of the original. */
#define LQ_HOME_LINK "home"

/* Each gives the text as assimp needs it, or NULL where the file will do. */
GBytes *lq_collada_mend(const char *text, gsize size);
GBytes *lq_obj_mend(const char *text, gsize size);
