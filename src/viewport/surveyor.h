/* Lends out the triangles of a moment, kept from one question to the next. Counted, and safe on
 * any thread, so that a pick need not wait for a picture. */
#pragma once

#include "geometry.h"
#include "moment.h"

typedef struct LqSurveyor LqSurveyor;

LqSurveyor *lq_surveyor_new(void);
LqSurveyor *lq_surveyor_ref(LqSurveyor *surveyor);
void lq_surveyor_unref(LqSurveyor *surveyor);

/* Waits its turn, and may take long. Unless it fails, lq_surveyor_release must follow. */
const LqGeometry *lq_surveyor_acquire(LqSurveyor *surveyor, const LqMoment *moment, GError **error);
void lq_surveyor_release(LqSurveyor *surveyor);

/* Finds what the ray sees, on another thread. */
void lq_surveyor_pick_async(LqSurveyor *surveyor, const LqMoment *moment, LqRay ray,
                            GAsyncReadyCallback callback, gpointer data);
/* `seen` is the scene's, or NULL for nothing. FALSE if it failed, or was of another scene. */
gboolean lq_surveyor_pick_finish(GAsyncResult *result, const LqScene *scene,
                                 const LqDrawable **seen);
