/* Which nodes move a drawable. Safe on any thread. */
#pragma once

#include "scene.h"

/* The lowest node that holds all the joints of its skin, and so moves it; or LQ_NONE. */
guint lq_drawable_find_skeleton(const LqScene *scene, const LqDrawable *drawable);
/* Whether it, or its skeleton, is within `node`. */
gboolean lq_drawable_belongs_to(const LqScene *scene, const LqDrawable *drawable, guint node);
/* Whether its node or one of its joints is flagged in `moving_nodes`. */
gboolean lq_drawable_moves(const LqScene *scene, const LqDrawable *drawable,
                           const gboolean *moving_nodes);
