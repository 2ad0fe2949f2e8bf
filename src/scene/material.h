/* glTF's material model, with its extensions. A scene owns all of it. */
#pragma once

#include "image/image.h"
#include "model/world.h"

/* Still encoded, so that a scene is small and a renderer decodes only a few at a time. */
typedef struct {
    guint id; /* images with one id are the same, in this scene or any other of this process */
    const char *name; /* for messages */
    guint width, height, bits;
    GBytes *bytes;
} LqTextureImage;

/* Exactly as stored. Safe on any thread. The error names the image. */
LqImage *lq_texture_image_decode(const LqTextureImage *image, GError **error);

typedef enum { LQ_WRAP_REPEAT, LQ_WRAP_CLAMP, LQ_WRAP_MIRROR } LqWrap;
typedef enum { LQ_FILTER_LINEAR, LQ_FILTER_NEAREST, LQ_FILTER_NONE } LqFilter;

typedef struct {
    LqWrap wrap_u, wrap_v;
    LqFilter magnify, minify;
    LqFilter mipmap; /* the only one that may be LQ_FILTER_NONE */
} LqSampler;

typedef struct {
    guint image; /* in the scene, or LQ_NONE */
    guint uv_set;
    LqSampler sampler;
    float transform[2][3]; /* rows: u' = [0] . (u, v, 1) and v' = [1] . (u, v, 1) */
} LqTexture;

/* Each holds the channels that glTF gives it. */
typedef enum {
    LQ_TEXTURE_BASE_COLOR,         /* or diffuse, with specular-glossiness */
    LQ_TEXTURE_METALLIC_ROUGHNESS, /* or specular-glossiness, whose colour is sRGB */
    LQ_TEXTURE_NORMAL,
    LQ_TEXTURE_OCCLUSION,
    LQ_TEXTURE_EMISSIVE,
    LQ_TEXTURE_SPECULAR,
    LQ_TEXTURE_SPECULAR_COLOR,
    LQ_TEXTURE_CLEARCOAT,
    LQ_TEXTURE_CLEARCOAT_ROUGHNESS,
    LQ_TEXTURE_CLEARCOAT_NORMAL,
    LQ_TEXTURE_SHEEN_COLOR,
    LQ_TEXTURE_SHEEN_ROUGHNESS,
    LQ_TEXTURE_TRANSMISSION,
    LQ_TEXTURE_THICKNESS,
    LQ_TEXTURE_IRIDESCENCE,
    LQ_TEXTURE_IRIDESCENCE_THICKNESS,
    LQ_TEXTURE_ANISOTROPY,
    LQ_TEXTURE_COUNT,
} LqTextureRole;

/* A track that sets the opacity below 1 makes a surface blend in any mode. */
typedef enum { LQ_ALPHA_OPAQUE, LQ_ALPHA_MASK, LQ_ALPHA_BLEND } LqAlphaMode;

typedef struct {
    LqMaterialFactors factors;
    LqAlphaMode alpha_mode;
    double alpha_cutoff;
    gboolean double_sided, unlit;
    /* If set, `specular_color` is its specular factor, and roughness is 1 - its glossiness
     * factor. */
    gboolean specular_glossiness;
    double normal_scale, occlusion_strength, emissive_strength, ior;
    double specular;
    LqVec3 specular_color;
    double clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    LqVec3 sheen_color;
    double sheen_roughness;
    double transmission;
    /* Above 0 only with transmission, and then the mesh encloses a volume. In the mesh's own units.
     */
    double thickness;
    LqVec3 absorption; /* of that volume, for each metre of the World */
    double dispersion; /* 20 over the Abbe number */
    double iridescence, iridescence_ior;
    double thinnest_film, thickest_film;                   /* nanometres */
    double anisotropy, anisotropy_cosine, anisotropy_sine; /* its strength, and its rotation */
    LqTexture textures[LQ_TEXTURE_COUNT];
} LqMaterial;

static inline gboolean lq_material_has_volume(const LqMaterial *material) {
    return material->thickness > 0;
}

/* A dielectric's reflectance straight on, before its textures and its weight, where the indices on
 * its two sides have the ratio `eta`. It may exceed 1. */
static inline LqVec3 lq_material_get_reflectance_at(const LqMaterial *material, double eta) {
    double amplitude = (eta - 1) / (eta + 1);
    return lq_vec3_scale(material->specular_color,
                         material->specular_glossiness ? 1 : amplitude * amplitude);
}

/* The same, in air. */
static inline LqVec3 lq_material_get_reflectance(const LqMaterial *material) {
    return lq_material_get_reflectance_at(material, material->ior);
}

/* The share of its roughness that blurs what is seen through it. An index of 1 bends nothing,
 * however rough the surface, and glTF writes infinity as 0. */
static inline double lq_material_get_transmission_roughness(const LqMaterial *material) {
    return material->ior == 0 ? 1 : CLAMP(2 * material->ior - 2, 0, 1);
}
