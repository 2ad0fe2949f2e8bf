/* What the viewport was asked to show, and the layers drawn for it. A result belongs to one
 * thread at a time. */
#pragma once

#include "dynamic-resolution.h"
#include "render-request.h"
#include "scene-snapshot.h"
#include "screen.h"
#include "shared-image.h"

#include <gdk/gdk.h>

typedef struct {
    LqView view;
    guint width, height; /* pixels */
    LqProfile profile;   /* that it is refined to at rest */
    gboolean is_film;    /* it shows the shot as it is rendered, with fades and dissolves */
    LqFraming framing;   /* that `view` has, for the other picture of a dissolve */
} LqPane;

typedef struct {
    LqSceneSnapshot snapshot;
    LqPane main;
    LqPane inset;            /* of no width where there is none */
    gboolean is_camera_view; /* the main pane is the output's frame, not the editor's view */
    guint scale;             /* pixels to a unit of the widget */
    gboolean has_grid;
    guint outlined; /* a node, or LQ_NONE */
    double period;  /* seconds between frames during playback, else 0. Equality ignores it */
} LqViewRequest;

gboolean lq_view_request_equal(const LqViewRequest *a, const LqViewRequest *b);

/* Shares the pixels of an 8-bit image. The caller releases it. */
GdkTexture *lq_texture_new_for_image(LqImage *image);

typedef struct {
    GdkTexture *texture;
    double downscale;
    guint samples;         /* of the pane's profile; 0 for a raster image */
    gboolean is_new;       /* it was drawn for this result, and not kept from the one before */
    LqSharedImage *shared; /* in place of the texture, until the main thread has imported it */
} LqViewLayer;

typedef struct {
    LqViewRequest request;
    double downscale; /* of its coarsest layer */
    LqViewLayer image, inset;
    GArray *grid;        /* of LqGridLine, in the main pane's pixels; or NULL */
    GdkTexture *outline; /* or NULL */
    /* Metres to the nearest surface on the view's axis, and on lq_navigate_get_way_back. Infinite
     * with none, and 0 where they were not measured. */
    double depth_ahead, depth_behind;
} LqViewResult;

/* Keeps the layers of `before`, which may be NULL, that are still right and no coarser. */
LqViewResult *lq_view_result_new(const LqViewRequest *request, double downscale,
                                 const LqViewResult *before);
void lq_view_result_free(LqViewResult *result);
