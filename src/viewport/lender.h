/* Lends out the triangles of a moment, kept from one question to the next. Counted, and safe on
 * any thread, so that a pick need not wait for a picture. */
#pragma once

#include "geometry.h"
#include "moment.h"

typedef struct LqLender LqLender;

LqLender *lq_lender_new(void);
LqLender *lq_lender_ref(LqLender *lender);
void lq_lender_unref(LqLender *lender);

/* Waits its turn, and may take long. Unless it fails, lq_lender_release must follow. */
const LqGeometry *lq_lender_acquire(LqLender *lender, const LqMoment *moment, GError **error);
void lq_lender_release(LqLender *lender);

/* Finds what the ray sees, on another thread. */
void lq_lender_pick_async(LqLender *lender, const LqMoment *moment, LqRay ray,
                          GAsyncReadyCallback callback, gpointer data);
/* `seen` is the scene's, or NULL for nothing. FALSE if it failed, or was of another scene. */
gboolean lq_lender_pick_finish(GAsyncResult *result, const LqScene *scene, const LqDrawable **seen);
