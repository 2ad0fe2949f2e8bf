/* How a stage's items are shared out among hulls, and where the copies of those stand.
 *
 * Many files hold one building as hundreds of meshes with one matrix, whose boxes all overlap. Such
 * meshes are welded into one hull, which a ray crosses in half the time. A mesh that a track moves
 * away from the others is astray: rays pass its triangles in the weld, and meet it in a hull of its
 * own. So the weld is never built again. */
#pragma once

#include "blas.h"

typedef enum { LQ_BODY_ALONE, LQ_BODY_WELD, LQ_BODY_MEMBER } LqBlasInstanceKind;

/* One copy of a hull. */
typedef struct {
    LqBlasInstanceKind kind;
    LqBlas *hull;
    LqRayItem *pieces; /* as many, and as far apart, as the hull's items */
    guint stride;
    RTCGeometry instance; /* the caller's */
} LqBlasInstance;

/* Of LqBlasInstance, a weld before its members. `pieces` are by item. `hulls` owns the hulls that
 * it adds, by their address. The caller frees the array. */
GArray *lq_bodies_arrange(const LqPosedScene *stage, LqRayItem *pieces, GHashTable *hulls);

/* After the stage is posed, and before its members are asked. */
void lq_weld_find_strays(const LqBlasInstance *weld);

/* Whether the piece, which is one of its own, is met in this body now. */
static inline gboolean lq_body_holds(const LqBlasInstance *body, const LqRayItem *piece) {
    return body->kind == LQ_BODY_ALONE || piece->is_astray == (body->kind == LQ_BODY_MEMBER);
}
