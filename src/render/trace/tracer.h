/* The pathtraced profile, on all cores. A tracer keeps caches but no history, and belongs to one
 * thread at a time. */
#pragma once

#include "film.h"

typedef struct LqTracer LqTracer;

/* Whether this machine has the memory. `bytes` is an estimate of what it takes. */
gboolean lq_tracer_check_job(const LqScene *scene, const LqRenderSettings *settings, guint64 *bytes,
                             GError **error);

/* Keeps the scene alive, and shares textures with `before`, which may be NULL. */
LqTracer *lq_tracer_new(const LqScene *scene, const LqTracer *before, const LqMonitor *monitor,
                        GError **error);
void lq_tracer_free(LqTracer *tracer);

/* Borrowed. */
const LqScene *lq_tracer_get_scene(const LqTracer *tracer);

/* Adds all of the take's samples to the film, which is of no use after FALSE. */
gboolean lq_tracer_expose(LqTracer *tracer, const LqTake *take, const LqRenderSettings *settings,
                          LqFilm *film, GError **error);
