/* What this room alone needs of a recipe. */
#pragma once

#include "work.h"

/* The id of the provenance that it was recalled from, or NULL. Borrowed. */
const char *lq_recipe_get_recalled(const LqRecipe *recipe);
