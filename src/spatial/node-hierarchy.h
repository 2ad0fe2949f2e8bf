/* Which nodes and drawables lie under a node. Safe on any thread. */
#pragma once

#include "scene.h"

/* Whether `node` is `ancestor`, or lies below it. */
gboolean lq_node_is_within(const LqWorld *world, guint node, guint ancestor);
/* The lowest node that holds all the joints of its skin, and so moves it; or LQ_NONE. */
guint lq_drawable_find_skeleton(const LqScene *scene, const LqDrawable *drawable);
/* Whether it, or its skeleton, is within `node`. */
gboolean lq_drawable_belongs_to(const LqScene *scene, const LqDrawable *drawable, guint node);
/* Whether its node or one of its joints is flagged in `moving_nodes`. */
gboolean lq_drawable_moves(const LqScene *scene, const LqDrawable *drawable,
                           const gboolean *moving_nodes);
