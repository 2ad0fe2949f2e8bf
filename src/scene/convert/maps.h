/* From the maps that a model names to glTF's textures. Private to this library; it belongs to its
 * conversion's thread. */
#pragma once

#include "bitmap.h"

/* map-roles.c */

/* These two return FALSE with an error, or else leave the map out with a warning. */

/* Clear `picture` either way. It has no pixels if the map is left out. */
gboolean lq_map_load(LqConversion *conversion, const LqModelMap *map, LqBitmap *picture,
                     GError **error);
/* For a map that cannot be shown. */
gboolean lq_map_refuse(LqConversion *conversion, const LqModelMap *map, const char *why,
                       GError **error);

gboolean lq_maps_share_file(const LqModelMap *a, const LqModelMap *b);
/* Whether they cover the mesh in the same way at rest. */
gboolean lq_maps_lie_alike(const LqModelMap *a, const LqModelMap *b);
/* Gives each map that shows a role up to LQ_MAP_METALLIC. The others get LQ_MAP_UNUSED. */
gboolean lq_material_settle_roles(LqConversion *conversion, LqModelMaterial *material,
                                  GError **error);

/* compositing.c */

/* No side of a texture grows past this to hold maps that are placed differently. */
#define LQ_MAX_BAKED_SIZE 8192

/* A map on its way into a texture. It owns its picture. */
typedef struct {
    LqModelMap *map;
    guint channel;     /* which one it fills; 0 for all */
    gboolean is_alpha; /* only its alpha counts, even if that is solid throughout */
    LqBitmap picture;
} LqMapLayer;

/* The part of the mesh's UVs that one texture must cover to hold all its layers. */
typedef struct {
    LqMapTransform transform;
    LqWrap wrap[2];
    gboolean is_shared; /* every layer lies so already */
    double width, height;
} LqCanvas;

/* `layers` are loaded, and use the UVs whose bounds are given. */
LqCanvas lq_canvas_fit(const GArray *layers, LqBox uv_bounds);
/* Uses up the layers' pictures. The caller clears the result. */
LqBitmap lq_canvas_paint(const LqCanvas *canvas, GArray *layers);
