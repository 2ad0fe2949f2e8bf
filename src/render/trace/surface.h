/* What a ray finds at a point: its geometry, and its material with every texture read, as
 * vulkan/shaders/include/surface.glsl reads them. Pure functions on values. */
#pragma once

#include "rays/ray-item.h"
#include "refraction.h"
#include "shading/thin-film.h"

typedef struct {
    LqF4 position;
    LqF4 face;     /* the unit normal of its triangle's front */
    float area;    /* of its triangle; 0 for a point or a line */
    float epsilon; /* a ray that starts this far off the face cannot hit it by rounding */
} LqHitGeometry;

LqHitGeometry lq_surface_point_get_geometry(const LqSurfacePoint *point);

/* Where a ray that leaves in that direction starts. */
static inline LqF4 lq_hit_geometry_offset_origin(const LqHitGeometry *geometry, LqF4 direction) {
    return geometry->position +
           geometry->face * copysignf(geometry->epsilon, lq_f4_dot(geometry->face, direction));
}

/* A point as one ray sees it. */
typedef struct {
    const LqSurfacePoint *point;
    LqHitGeometry geometry;
    LqF4 view;   /* the unit vector back along the ray */
    float width; /* of the ray cone, in metres: finer detail of textures is averaged */
} LqSurfaceHit;

/* The radiance that it emits along `view`. That of an unlit surface is its colour. */
LqF4 lq_surface_hit_get_emission(const LqSurfaceHit *hit);

/* The tint of the thickness that a volume's material states there, for the rasterisers' shadows. */
LqF4 lq_surface_hit_get_volume_tint(const LqSurfaceHit *hit);

typedef struct {
    LqF4 face, view; /* `face`, and each lobe's normal, is on the side of the view */
    LqF4 base_color;
    LqF4 f0;   /* a dielectric's reflectance straight on */
    float f90; /* and at a grazing angle */
    float metallic, transmission;
    LqGgx specular, transmitted, clearcoat;
    LqF4 transmitted_color; /* each of a volume's two faces has the root of the base colour */
    LqBoundary boundary;    /* its `eta` is 0 for a thin wall */
    gboolean is_clear;      /* so smooth that it transmits in one direction only */
    LqIridescence iridescence;
    float anisotropy;
    LqF4 sheen_color;
    float sheen_roughness, sheen_albedo;
    float clearcoat_weight; /* includes its Fresnel term */
} LqSurfaceMaterial;

static inline gboolean lq_surface_material_refracts(const LqSurfaceMaterial *surface) {
    return surface->boundary.eta > 0;
}

/* Of a lit item. No lobe's alpha is below `least_alpha`. `eta` is as in LqBoundary; with 0, even a
 * volume's face is a thin wall. */
void lq_surface_material_read(LqSurfaceMaterial *surface, const LqSurfaceHit *hit,
                              float least_alpha, float eta);
