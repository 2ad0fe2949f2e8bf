/* glTF's material model, with its extensions. A scene owns all of it. Pure functions. */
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
    /* Scale, then a rotation that is anticlockwise with v pointing down, then the offset. */
    double scale[2], rotation, offset[2];
    float transform[2][3]; /* derived rows: u' = [0] . (u, v, 1) and v' = [1] . (u, v, 1) */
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

/* A number or a colour of a material, which a glTF animation can point at. */
typedef struct {
    const char *name;
    const char *pointer; /* below the material */
    guint width, first;  /* the numbers that are there, and the first of them that are this one's */
    LqType type;
    gsize offset; /* in LqMaterial */
    double least, most;
    const char *channel; /* the built-in one that sets it on all of a node's materials, or NULL */
} LqMaterialMember;

typedef LQ_LIST_OF(LqMaterialMember) LqMaterialMembers;
extern const LqMaterialMembers lq_material_members;

typedef struct {
    const LqMaterialMember *member;
    guint slot; /* among the numbers of the node's properties */
} LqMaterialDriver;

typedef struct {
    LqMaterialFactors factors;
    LqAlphaMode alpha_mode;
    double alpha_cutoff;
    gboolean double_sided, unlit;
    /* If set, `specular_color` is its specular factor, and its roughness is derived. */
    gboolean specular_glossiness;
    double glossiness;
    double normal_scale, occlusion_strength, emissive_strength, ior;
    double specular;
    LqVec3 specular_color;
    double clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    LqVec3 sheen_color;
    double sheen_roughness;
    double transmission;
    double thickness;         /* in the mesh's own units */
    LqVec3 attenuation_color; /* what white has become after that distance in the volume */
    double attenuation_distance;
    LqVec3 absorption; /* derived, for each metre of the World */
    double dispersion; /* 20 over the Abbe number */
    double iridescence, iridescence_ior;
    double thinnest_film, thickest_film; /* nanometres */
    double anisotropy, anisotropy_rotation;
    double anisotropy_cosine, anisotropy_sine; /* derived */
    LqTexture textures[LQ_TEXTURE_COUNT];
    /* The members that its file animates. Each node that has properties for them has its own copy
     * of the material. */
    LQ_LIST_OF(LqMaterialDriver) drivers;
    guint node;       /* of such a copy, or LQ_NONE */
    guint index;      /* in its file */
    guint64 revision; /* rises whenever posing changes it */
} LqMaterial;

/* Keeps a product of two factors inside binary32. */
#define LQ_MAX_FACTOR 1e18
/* Far past where a film shows colours. */
#define LQ_MAX_FILM_THICKNESS 1e6
#define LQ_MAX_FILM_IOR 1e3

/* glTF's default. */
LqMaterial lq_material_get_default(void);
/* Sets the derived members. */
void lq_material_derive(LqMaterial *material);
/* Sets the members that the drivers name, in a copy of `rest`. `properties` are the numbers of its
 * node's, or NULL for the values at rest. */
void lq_material_pose(LqMaterial *material, const LqMaterial *rest, const double *properties);
/* Whether `factor`, one of the material's members, is above 0 or animated. */
gboolean lq_material_may_use(const LqMaterial *material, const double *factor);

/* Whether the mesh encloses a volume. */
static inline gboolean lq_material_has_volume(const LqMaterial *material) {
    return material->transmission > 0 && material->thickness > 0;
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
