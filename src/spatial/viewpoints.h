/* Good places for a camera inside a building, found from its free space. The same scene always
 * gives the same ones. docs/viewport.md has the method. Safe on any thread. */
#pragma once

#include "rays/ray-scene.h"

/* Fills up to `most` poses, the best first, and returns how many. The first three are in sight of
 * one another where the building allows, so that a camera can fly through them. A scene with no
 * room to stand in has none. `rays` is posed for World queries. */
guint lq_find_inside_viewpoints(const LqRayScene *rays, LqTransform *out, guint most);
