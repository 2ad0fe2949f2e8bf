/* What a ray finds at a spot: its place, and its material with every texture read, as
 * vulkan/shaders/shading.glsl reads them. Pure functions on values. */
#pragma once

#include "ggx.h"
#include "ray-item.h"

typedef struct {
    LqF4 position;
    LqF4 face;  /* the unit normal of its triangle's front */
    float area; /* of its triangle; 0 for a point or a line */
    float lift; /* a ray that starts this far off the face cannot meet it by rounding */
} LqHitGeometry;

LqHitGeometry lq_surface_point_get_geometry(const LqSurfacePoint *spot);

/* Where a ray that leaves in that direction starts. */
static inline LqF4 lq_hit_geometry_offset_origin(const LqHitGeometry *site, LqF4 direction) {
    return site->position + site->face * copysignf(site->lift, lq_f4_dot(site->face, direction));
}

/* A spot as one ray sees it. */
typedef struct {
    const LqSurfacePoint *spot;
    LqHitGeometry site;
    LqF4 view;   /* the unit back along the ray */
    float width; /* metres: finer detail of textures is averaged */
} LqSurfaceHit;

/* The radiance that it emits along `view`. That of an unlit surface is its colour. */
LqF4 lq_surface_hit_get_emission(const LqSurfaceHit *hit);

typedef struct {
    LqF4 face, view; /* `face`, and each lobe's normal, is on the side of the view */
    LqF4 base_color;
    LqF4 f0;   /* a dielectric's reflectance straight on */
    float f90; /* and at a grazing angle */
    float metallic, transmission;
    LqGgx gloss, through, clearcoat; /* the lobes of the base, of transmission and of clearcoat */
    gboolean is_clear;               /* so smooth that what it transmits goes straight on */
    LqF4 sheen_color;
    float sheen_roughness, sheen_albedo;
    float coat; /* includes its Fresnel term */
} LqSurfaceMaterial;

/* Of a lit item. No lobe's alpha is below `least_alpha`. */
void lq_surface_material_read(LqSurfaceMaterial *surface, const LqSurfaceHit *hit,
                              float least_alpha);
