/* An item of a posed scene as rays hit it, and a point on its surface. Pure functions on values. */
#pragma once

#include "posed-scene.h"
#include "texture/bound-texture.h"

typedef struct {
    const LqSceneItem *item;
    const LqBoundTexture *textures; /* by role */
    guint texture_roles;            /* a bit for each of those that is loaded */
    guint number;                   /* its index in the ray scene and the posed scene */
    /* Posing sets these. */
    gboolean is_opaque;   /* no ray passes: it is not masked, blended, glass or hidden */
    gboolean is_detached; /* from its batch */
    /* Only posing for a camera sets the rest, in binary32 and relative to the camera. */
    const float *positions, *normals, *tangents;
    LqF4 center;               /* is subtracted from `positions` before they are transformed */
    LqF4 axes[3], translation; /* the matrix that transforms them */
    LqF4 normal_axes[3];
} LqRayItem;

/* The visible item's world matrix. One that flattens the mesh, such as a scale of (1, 0, 1), is
 * given a little thickness, since rays need its inverse. `normal_axes` get the inverse transpose,
 * up to a positive factor. */
LqMat4 lq_scene_item_get_ray_matrix(const LqSceneItem *item, LqVec3 normal_axes[3]);

/* Places a visible item relative to `origin`, a point in the World. */
void lq_ray_item_place(LqRayItem *ray_item, LqVec3 origin, LqF4 center);

static inline LqF4 lq_ray_item_get_vertex(const LqRayItem *ray_item, guint32 vertex) {
    LqF4 local = lq_f4_load(ray_item->positions, vertex, 3) - ray_item->center;
    return lq_f4_combine(ray_item->axes, local) + ray_item->translation;
}

/* One triangle, line or point. */
typedef struct {
    const LqRayItem *ray_item; /* NULL for none */
    guint number;
} LqElement;

/* Of surfaces at one depth, a rasteriser shows the one with the highest rank: a masked or
 * translucent one, as decals expect, and then the later in the scene. */
static inline guint64 lq_element_get_rank(LqElement element) {
    guint64 layer = lq_scene_item_get_layer(element.ray_item->item);
    return layer << 62 | (guint64)(element.ray_item->number + 1) << 32 | element.number;
}

typedef struct {
    const LqRayItem *ray_item;
    guint element;      /* which triangle, line or point */
    guint32 corners[3]; /* its vertices; the last is repeated to make three */
    LqF4 weights;       /* barycentric */
} LqSurfacePoint;

/* `u` and `v` are the weights of the second and third corners. */
static inline LqSurfacePoint lq_surface_point_make(const LqRayItem *ray_item, guint element,
                                                   float u, float v) {
    const LqPrimitive *primitive = ray_item->item->primitive;
    gsize last = primitive->topology;
    const guint32 *indices = primitive->indices.items + element * (last + 1);
    return (LqSurfacePoint){
        ray_item, element, {indices[0], indices[MIN(1, last)], indices[last]}, {1 - u - v, u, v}};
}

/* Interpolates a vertex attribute of `width` floats. */
static inline LqF4 lq_surface_point_interpolate(const LqSurfacePoint *point, const float *attribute,
                                                gsize width) {
    const LqF4 values[] = {lq_f4_load(attribute, point->corners[0], width),
                           lq_f4_load(attribute, point->corners[1], width),
                           lq_f4_load(attribute, point->corners[2], width)};
    return lq_f4_combine(values, point->weights);
}

/* The linear base colour: the factor as keyed, times `texel`, times the vertex colour. */
static inline LqF4 lq_surface_point_get_base_color(const LqSurfacePoint *point, LqF4 texel) {
    const LqSceneItem *item = point->ray_item->item;
    const float *colors = item->primitive->colors;
    return lq_f4_from_vec3(item->factors.base_color) * texel *
           (colors ? lq_surface_point_interpolate(point, colors, 4) : lq_f4_splat(1));
}

typedef struct {
    LqF4 normal;   /* of its front, and of unit length */
    float area;    /* 0 for a point or a line, whose normal is then lq_surface_point_get_normal's */
    float epsilon; /* how far rounding can move its plane */
} LqFace;

/* A few roundings of binary32. */
#define LQ_ROUNDING 5e-7F

/* The point's triangle. The item has been placed. */
LqFace lq_surface_point_get_face(const LqSurfacePoint *point);

/* The coordinates that the texture reads; zero where the mesh lacks them. */
LqF4 lq_surface_point_get_uv(const LqSurfacePoint *point, const LqBoundTexture *texture);
/* At that mipmap level; white where none is loaded. */
LqF4 lq_surface_point_read_texture(const LqSurfacePoint *point, LqTextureRole role, float level);
/* The unit normal of the front, without normal maps; zero for a point or line that has none. The
 * item has been placed. */
LqF4 lq_surface_point_get_normal(const LqSurfacePoint *point);
/* The same at each corner, in the mesh's own axes. */
void lq_surface_point_load_normals(const LqSurfacePoint *point, LqF4 normals[3]);

/* How alpha, which is the texture's times the vertex colour's, becomes coverage. Coverage never
 * falls as alpha rises. */
typedef struct {
    float mask_scale, cutoff;
    float scale, offset;
} LqAlphaRule;

static inline LqAlphaRule lq_scene_item_get_alpha_rule(const LqSceneItem *item) {
    const LqMaterial *material = item->material;
    float opacity = (float)item->factors.opacity;
    if (material->alpha_mode == LQ_ALPHA_BLEND)
        return (LqAlphaRule){.scale = opacity};
    LqAlphaRule rule = {.offset = item->faded ? opacity : 1};
    if (material->alpha_mode == LQ_ALPHA_MASK) {
        /* Fading keeps the shape that a mask cuts out. */
        rule.mask_scale = item->faded ? (float)material->factors.opacity : opacity;
        rule.cutoff = (float)material->alpha_cutoff;
    }
    return rule;
}

static inline float lq_alpha_rule_apply(LqAlphaRule rule, float alpha) {
    return alpha * rule.mask_scale < rule.cutoff ? 0
                                                 : lq_saturate(alpha * rule.scale + rule.offset);
}

/* For the passes and for exported points, a surface is there where it has this much coverage. */
#define LQ_SOLID_COVERAGE 0.5F

/* The share of rays that hit the surface here, with its texture read at that mipmap level: 0 in a
 * hole of an alpha mask, and the alpha of a blended surface. */
float lq_surface_point_get_coverage(const LqSurfacePoint *point, float level);
/* No point between these three, which lie on one triangle, has more coverage at level 0. The bound
 * tightens as they come together. */
float lq_surface_points_bound_coverage(const LqSurfacePoint points[3]);
