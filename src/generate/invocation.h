/* What this room alone needs of a recipe. */
#pragma once

#include "generator-context.h"

/* The id of the provenance that it was recalled from, or NULL. Borrowed. */
const char *lq_invocation_get_provenance_id(const LqInvocation *recipe);
