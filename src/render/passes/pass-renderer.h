/* The ground-truth passes: what lies at the centre of each pixel, found on the processor by the
 * rasteriser or by rays, as the picture is. docs/datasets.md defines each pass. A pass renderer
 * keeps caches but no history, uses all cores, and belongs to one thread at a time. */
#pragma once

#include "scene.h"
#include "time/frame-time.h"
#include "json/json-writer.h"

typedef struct {
    guint width, height;
    gboolean depth, normal, id, flow, objects; /* the members of LqPassImages that are wanted */
    float mask_bias;    /* from lq_render_settings_get_mask_bias, of the picture that is labelled */
    gboolean is_traced; /* so is that picture; otherwise it is rasterised */
} LqPassRequest;

/* An object that at least one pixel centre sees. */
typedef struct {
    guint32 id;
    guint64 pixels;
    guint left, top, right, bottom; /* half-open, around those pixels */
} LqVisibleObject;

/* Start from {0}. Owns each member, which may be stolen, and is NULL unless it was wanted. Pixels
 * come top row first, with their channels side by side. */
typedef struct {
    float *depth;    /* Z: metres along the view axis; infinity where nothing is */
    float *normal;   /* X, Y, Z: a unit in the World's axes; zero where nothing is */
    guint32 *id;     /* 1 + the index of the World's node; 0 where nothing is */
    float *flow;     /* U, V, valid */
    GArray *objects; /* of LqVisibleObject, by id */
} LqPassImages;

void lq_pass_images_clear(LqPassImages *images);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqPassImages, lq_pass_images_clear)

typedef struct LqPassRenderer LqPassRenderer;

/* Keeps the scene alive. Decodes only the textures that cut holes. */
LqPassRenderer *lq_pass_renderer_new(const LqScene *scene, GCancellable *cancellable,
                                     GError **error);
void lq_pass_renderer_free(LqPassRenderer *renderer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPassRenderer, lq_pass_renderer_free)

/* Renders the passes of frame `number` of a plan over the scene's World, through its shot. It
 * samples that frame, and the next one for flow, itself. On FALSE `images` is left empty. */
gboolean lq_pass_renderer_render(LqPassRenderer *renderer, const LqPlan *plan, const LqClock *clock,
                                 guint64 number, const LqPassRequest *request, LqPassImages *images,
                                 GCancellable *cancellable, GError **error);

/* An estimate of the bytes that a renderer takes, beside the passes that it hands out. */
guint64 lq_pass_renderer_estimate_memory(const LqScene *scene, const LqPassRequest *request);

/* Each writes an array, as the member `name`. Safe on any thread. */

/* {"id", "name", "object", "node"} for every id that the scene can give. "object" and "node" are
 * as a sequence's binding has them. */
void lq_id_labels_write(const LqScene *scene, const char *name, LqJsonWriter *writer);
/* {"id", "pixels", "box": [left, top, right, bottom]} for each LqVisibleObject. */
void lq_visible_objects_write(const GArray *objects, const char *name, LqJsonWriter *writer);
