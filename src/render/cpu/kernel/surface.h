/* A vector of points of a lit item, with its material read. */
#pragma once

#include "lights/sky-prefilter.h"
#include "shading/layers.h"
#include "texturing.h"

typedef struct {
    const Points *points;
    LqMask active; /* the other lanes repeat a point, and are dropped */
    int layers;
    LqShadingPoint shading;
    LqReal3 position; /* from the job's origin */
    LqReal3 smooth_normal;
    LqReal3 radiance; /* towards the camera, so far */

    LqFloats pixel_size; /* metres */

    /* Where shadow rays leave it, found when the first does. */
    gboolean has_ray_origins;
    LqReal3 face;
    LqReal3 above, below; /* on the camera's side, and on the other */
    LqFloats bulge;
} Surface;

/* Most materials have no optional layer. The formulas are compiled for them apart, so that they do
 * not pay for the registers that the layers take. */
LQ_INLINE gboolean is_plain(int layers) {
    return (layers & ~LQ_HAS_METAL) == 0;
}

LQ_INLINE LqReal3 from_vec3(LqVec3 v) {
    return lq_real3_from_f4(lq_f4_from_vec3(v));
}

LQ_INLINE LqReal3 tint(LqVec3 factor, LqFloats4 texel) {
    return lq_real3_mul(from_vec3(factor), lq_real3_from_floats4(texel));
}

LQ_INLINE LqFloats get_handedness(LqFloats4 tangent) {
    return lq_floats_select(tangent.w < 0, LQ_FLOATS(-1.0F), LQ_FLOATS(1.0F));
}

LQ_INLINE LqReal3 read_normal(const Surface *surface, LqTextureRole role, double scale) {
    const Points *points = surface->points;
    if (!points->ray_item->tangents || !points->ray_item->textures[role].mips)
        return surface->smooth_normal;
    LqReal3 texel = lq_real3_from_floats4(points->texels[role]);
    LqFloats4 tangent = INTERPOLATE(points, tangents);
    return lq_apply_normal_map(surface->smooth_normal, lq_real3_from_floats4(tangent),
                               get_handedness(tangent), texel, (float)scale);
}

LQ_INLINE void read_reflectance(LqShadingPoint *s, const Points *points) {
    const LqSceneItem *item = points->ray_item->item;
    const LqMaterial *material = item->material;
    LqFloats4 texel = get_texel(points, LQ_TEXTURE_METALLIC_ROUGHNESS);
    LqVec3 reflectance = lq_material_get_reflectance(material);
    if (material->specular_glossiness) {
        s->metallic = (LqFloats){0};
        s->roughness = lq_real_saturate(1 - (1 - (float)item->factors.roughness) * texel.w);
        s->f0 = lq_real3_min(tint(reflectance, texel), LQ_REAL3_WHITE);
        s->f90 = LQ_FLOATS(1.0F);
        return;
    }
    s->metallic = lq_real_saturate((float)item->factors.metallic * texel.z);
    s->roughness = lq_real_saturate((float)item->factors.roughness * texel.y);
    s->f90 = (float)material->specular * get_texel(points, LQ_TEXTURE_SPECULAR).w;
    LqReal3 color = tint(reflectance, get_texel(points, LQ_TEXTURE_SPECULAR_COLOR));
    s->f0 = lq_real3_scale(lq_real3_min(color, LQ_REAL3_WHITE), s->f90);
}

static LqReal3 read_volume_tint(const Surface *surface) {
    const LqRayItem *ray_item = surface->points->ray_item;
    const LqMaterial *material = ray_item->item->material;
    LqFloats thickness =
        (float)material->thickness * get_texel(surface->points, LQ_TEXTURE_THICKNESS).y *
        lq_thickness_scale(surface->smooth_normal, lq_real3_from_f4(ray_item->axes[0]),
                           lq_real3_from_f4(ray_item->axes[1]),
                           lq_real3_from_f4(ray_item->axes[2]));
    LqReal3 whole =
        lq_volume_tint(surface->shading.base_color, from_vec3(material->absorption), thickness);
    return material->double_sided ? lq_real3_sqrt(whole) : whole;
}

static void read_iridescence(LqShadingPoint *s, const Points *points) {
    const LqMaterial *material = points->ray_item->item->material;
    LqFloats thickness = (float)material->thinnest_film +
                         (float)(material->thickest_film - material->thinnest_film) *
                             get_texel(points, LQ_TEXTURE_IRIDESCENCE_THICKNESS).y;
    s->iridescence = lq_iridescence_make(
        (float)material->iridescence * get_texel(points, LQ_TEXTURE_IRIDESCENCE).x,
        (float)material->iridescence_ior, thickness, s->n_dot_v, s->f0, s->base_color);
}

static void read_anisotropy(LqShadingPoint *s, const Points *points) {
    const LqMaterial *material = points->ray_item->item->material;
    LqReal3 texel = points->ray_item->textures[LQ_TEXTURE_ANISOTROPY].mips
                        ? lq_real3_from_floats4(points->texels[LQ_TEXTURE_ANISOTROPY])
                        : LQ_ANISOTROPY_TEXEL;
    LqFloats4 tangent = INTERPOLATE(points, tangents);
    s->anisotropy = (float)material->anisotropy * texel.z;
    s->anisotropy_direction = lq_anisotropy_direction(
        s->normal, lq_real3_from_floats4(tangent), get_handedness(tangent), texel,
        (float)material->anisotropy_cosine, (float)material->anisotropy_sine);
}

static void read_layers(Surface *surface) {
    const Points *points = surface->points;
    const LqMaterial *material = points->ray_item->item->material;
    LqShadingPoint *s = &surface->shading;
    if (surface->layers & LQ_HAS_TRANSMISSION) {
        s->transmission =
            (float)material->transmission * get_texel(points, LQ_TEXTURE_TRANSMISSION).x;
        s->transmission_roughness =
            s->roughness * (float)lq_material_get_transmission_roughness(material);
        s->transmitted_color =
            lq_material_has_volume(material) ? read_volume_tint(surface) : s->base_color;
    }
    if (surface->layers & LQ_HAS_IRIDESCENCE)
        read_iridescence(s, points);
    if (surface->layers & LQ_HAS_ANISOTROPY)
        read_anisotropy(s, points);
    if (surface->layers & LQ_HAS_SHEEN) {
        s->sheen_color = tint(material->sheen_color, get_texel(points, LQ_TEXTURE_SHEEN_COLOR));
        s->sheen_roughness =
            (float)material->sheen_roughness * get_texel(points, LQ_TEXTURE_SHEEN_ROUGHNESS).w;
        for (int i = 0; i < LQ_LANES; i++)
            s->sheen_albedo[i] = lq_sheen_get_albedo(s->n_dot_v[i], s->sheen_roughness[i]);
    }
    if (surface->layers & LQ_HAS_CLEARCOAT) {
        s->clearcoat_normal =
            read_normal(surface, LQ_TEXTURE_CLEARCOAT_NORMAL, material->clearcoat_normal_scale);
        s->clearcoat = (float)material->clearcoat * get_texel(points, LQ_TEXTURE_CLEARCOAT).x *
                       lq_clearcoat_fresnel(lq_get_n_dot_v(s->clearcoat_normal, s->view));
        s->clearcoat_roughness = (float)material->clearcoat_roughness *
                                 get_texel(points, LQ_TEXTURE_CLEARCOAT_ROUGHNESS).y;
    }
}

LQ_INLINE int list_layers(const LqRayItem *ray_item) {
    const LqSceneItem *item = ray_item->item;
    const LqMaterial *material = item->material;
    LqVec3 sheen = material->sheen_color;
    return (item->factors.metallic > 0 ? LQ_HAS_METAL : 0) |
           (material->transmission > 0 ? LQ_HAS_TRANSMISSION : 0) |
           (sheen.x + sheen.y + sheen.z > 0 ? LQ_HAS_SHEEN : 0) |
           (material->clearcoat > 0 ? LQ_HAS_CLEARCOAT : 0) |
           (material->iridescence > 0 ? LQ_HAS_IRIDESCENCE : 0) |
           (material->anisotropy > 0 && ray_item->tangents ? LQ_HAS_ANISOTROPY : 0);
}

/* The caller has set the views, the smooth normals and the points, whose textures have been read.
 * Short loops keep the processor busier than one long one. */
LQ_INLINE void read_surfaces(Surface *restrict surfaces, guint count) {
    const LqSceneItem *item = surfaces->points->ray_item->item;
    const int layers = list_layers(surfaces->points->ray_item);
    for (guint i = 0; i < count; i++)
        surfaces[i].shading.normal =
            read_normal(&surfaces[i], LQ_TEXTURE_NORMAL, item->material->normal_scale);
    for (guint i = 0; i < count; i++) {
        LqShadingPoint *s = &surfaces[i].shading;
        s->base_color = tint(item->factors.base_color, get_color(surfaces[i].points));
        s->n_dot_v = lq_get_n_dot_v(s->normal, s->view);
        read_reflectance(s, surfaces[i].points);
        surfaces[i].layers = layers;
    }
    for (guint i = 0; !is_plain(layers) && i < count; i++)
        read_layers(&surfaces[i]);
}

LQ_INLINE LqReal3 get_emissive_factor(const LqSceneItem *item) {
    return lq_real3_from_f4(lq_f4_from_vec3(item->factors.emissive) *
                            (float)item->material->emissive_strength);
}

LQ_INLINE LqReal3 read_emission(const Surface *surface) {
    const Points *points = surface->points;
    LqReal3 emission = lq_real3_mul(get_emissive_factor(points->ray_item->item),
                                    lq_real3_from_floats4(get_texel(points, LQ_TEXTURE_EMISSIVE)));
    return surface->layers & LQ_HAS_CLEARCOAT
               ? lq_real3_scale(emission, 1 - surface->shading.clearcoat)
               : emission;
}

/* Of an item that is not lit. */
LQ_INLINE LqReal3 read_flat_color(const Points *points) {
    const LqSceneItem *item = points->ray_item->item;
    LqReal3 color = tint(item->factors.base_color, get_color(points));
    return lq_real3_clamp(
        item->material->unlit ? color : lq_real3_add(color, get_emissive_factor(item)), 0, 1);
}
