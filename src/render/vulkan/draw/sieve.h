/* Finds the triangles of an item that could change an image. A software device takes some thirty
 * times as long to place a triangle as this takes to judge it, so it is given no others. It knows
 * no graphics API, and keeps nothing from one image to the next. Pure functions. */
#pragma once

#include "draw-list.h"

typedef struct {
    const LqFrustum *frustum;
    guint width, height;            /* of the whole image, in samples */
    guint left, top, right, bottom; /* the part of it that is drawn; half-open */
    const float *depths;            /* reversed, of every sample so far; or NULL */
    double least_area;              /* in samples: smaller triangles are left out too */
} LqSieve;

/* Of guint32: the indices of those that pass, in their order. The item must be of triangles. The
 * caller frees the array. */
GArray *lq_sieve_sift(const LqSieve *sieve, const LqSceneItem *item);
