/* Ground truth: what lies at the centre of each pixel, found with rays, so it is the same for every
 * profile and needs no device. docs/datasets.md defines each pass. A surveyor keeps caches but no
 * history, uses all cores, and belongs to one thread at a time. */
#pragma once

#include "base/clock.h"
#include "base/json-writer.h"
#include "scene.h"

typedef struct {
    guint width, height;
    gboolean depth, normal, id, flow, objects; /* the members of LqTruth that are wanted */
    float mask_bias; /* from lq_settings_get_mask_bias, of the picture that is labelled */
} LqTruthRequest;

/* An object that at least one pixel centre sees. */
typedef struct {
    guint32 id;
    guint64 pixels;
    guint left, top, right, bottom; /* half-open, around those pixels */
} LqSighting;

/* Start from {0}. Owns each member, which may be stolen, and is NULL unless it was wanted. Pixels
 * come top row first, with their channels side by side. */
typedef struct {
    float *depth;    /* Z: metres along the view axis; infinity where nothing is */
    float *normal;   /* X, Y, Z: a unit in the World's axes; zero where nothing is */
    guint32 *id;     /* 1 + the index of the World's node; 0 where nothing is */
    float *flow;     /* U, V, valid */
    GArray *objects; /* of LqSighting, by id */
} LqTruth;

void lq_truth_clear(LqTruth *truth);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqTruth, lq_truth_clear)

typedef struct LqSurveyor LqSurveyor;

/* Keeps the scene alive. Decodes only the textures that cut holes. */
LqSurveyor *lq_surveyor_new(const LqScene *scene, GCancellable *cancellable, GError **error);
void lq_surveyor_free(LqSurveyor *surveyor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSurveyor, lq_surveyor_free)

/* Measures frame `number` of a plan over the scene's World, through its shot. It samples that
 * frame, and the next one for flow, itself. On FALSE `truth` is left empty. */
gboolean lq_surveyor_measure(LqSurveyor *surveyor, const LqPlan *plan, const LqClock *clock,
                             guint64 number, const LqTruthRequest *request, LqTruth *truth,
                             GCancellable *cancellable, GError **error);

/* An estimate of the bytes that a surveyor takes, beside the passes that it hands out. */
guint64 lq_surveyor_estimate_memory(const LqScene *scene, const LqTruthRequest *request);

/* Each writes an array, as the member `name`. Safe on any thread. */

/* {"id", "name", "object", "node"} for every id that the scene can give. "object" and "node" are
 * as a sequence's binding has them. */
void lq_truth_write_ids(const LqScene *scene, const char *name, LqJsonWriter *writer);
/* {"id", "pixels", "box": [left, top, right, bottom]} for each LqSighting. */
void lq_truth_write_objects(const GArray *objects, const char *name, LqJsonWriter *writer);
