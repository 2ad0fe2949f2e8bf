/* What the shaders and the C code must agree on. Both languages include it. Every member is four
 * floats, so that their layouts are the same. Positions are relative to the camera, and they and
 * directions are in components along its axes. Light has been multiplied by the exposure. */
#ifndef LQ_SHADER_INTERFACE_H
#define LQ_SHADER_INTERFACE_H

#include "shadows/cascade-layout.h"

#ifdef VULKAN
#define LqGlslVec4 vec4
#define LQ_BLOCK(Name) struct Name
#else
typedef struct {
    float x, y, z, w;
} LqGlslVec4;
// NOLINTBEGIN(bugprone-macro-parentheses): `Name` is a name being declared.
#define LQ_BLOCK(Name)                                                                             \
    typedef struct Name Name;                                                                      \
    struct Name
// NOLINTEND(bugprone-macro-parentheses)
#endif

#define LQ_MAX_SUNS 8
#define LQ_SKY_SUN LQ_MAX_SUNS /* the direction of the sky that a sample tests */
#define LQ_MAX_PUNCTUALS 512
/* Copies of constants that C declares elsewhere, and asserts to be equal. */
#define LQ_GLSL_SKY_LEVELS 6
#define LQ_GLSL_RASTER_LAYERS 2
#define LQ_GLSL_SAMPLE_LAYERS 5
#define LQ_GLSL_ROLES 17
/* Some devices allow a shader only 32 samplers, so only the first roles have bindings of their own.
 * Each later one borrows that of a role which its material lacks. */
#define LQ_MATERIAL_IMAGES 13
#define LQ_BORROWED_BITS 4

/* Specialisation constants. Those about textures have a bit for each role. */
#define LQ_CONSTANT_FEATURES 0
#define LQ_CONSTANT_TEXTURES 1
#define LQ_CONSTANT_ODD_UVS 2 /* it reads UV set 1 or 3 */
#define LQ_CONSTANT_TRANSFORMS 3
#define LQ_CONSTANT_SUNS 4
#define LQ_CONSTANT_ATLAS 5     /* whose tint map is being drawn */
#define LQ_CONSTANT_BORROWED 6  /* for each later role, the role whose binding it has */
#define LQ_CONSTANT_LATER_UVS 7 /* it reads set 2 or 3 */
#define LQ_CONSTANT_STREAMS 8   /* a bit for each that is read */
#define LQ_CONSTANT_COUNT 9

/* Vertex inputs: each is a binding and a location. */
#define LQ_STREAM_POSITION 0
#define LQ_STREAM_NORMAL 1
#define LQ_STREAM_TANGENT 2
#define LQ_STREAM_COLOR 3
#define LQ_STREAM_UV0 4 /* the other sets follow */
#define LQ_STREAM_COUNT 8

#define LQ_FEATURE_MASK (1U << 6)
#define LQ_FEATURE_BLEND (1U << 7)
#define LQ_FEATURE_SOFT_ALPHA (1U << 8) /* the alpha of texture and vertices blends too */
#define LQ_FEATURE_GLOSSINESS (1U << 9)
#define LQ_FEATURE_CLEARCOAT (1U << 10)
#define LQ_FEATURE_SHEEN (1U << 11)
#define LQ_FEATURE_TRANSMISSION (1U << 12)
#define LQ_FEATURE_POINTS (1U << 13)
#define LQ_FEATURE_LINES (1U << 14)
#define LQ_FEATURE_PUNCTUALS (1U << 15)
#define LQ_FEATURE_SHADOWS (1U << 16)
#define LQ_FEATURE_PANORAMA (1U << 17)
#define LQ_FEATURE_TONE_MAP (1U << 18)
#define LQ_FEATURE_PARALLEL (1U << 19)
#define LQ_FEATURE_TINTS (1U << 20) /* translucent surfaces cast shadows */
#define LQ_FEATURE_EMISSIVE (1U << 21)
#define LQ_FEATURE_SUPERSAMPLED (1U << 22)
#define LQ_FEATURE_TRANSPARENT (1U << 23)
#define LQ_FEATURE_SIXTEEN_BITS (1U << 24)
#define LQ_FEATURE_SAMPLED (1U << 25) /* one sample of the converged profile */
#define LQ_FEATURE_SKY_TEST (1U << 26)
#define LQ_FEATURE_BEHIND_GLASS (1U << 27) /* peeling stops at the next rough glass */
#define LQ_FEATURE_VOLUME (1U << 28)
#define LQ_FEATURE_IRIDESCENCE (1U << 29)
#define LQ_FEATURE_ANISOTROPY (1U << 30)

/* The kinds of shadow atlas. */
#define LQ_ATLAS_SUNS 0
#define LQ_ATLAS_PUNCTUALS 1
#define LQ_ATLAS_SKY 2
#define LQ_ATLAS_COUNT 3
/* A tint map's texel is so many of its depth map's across. */
#define LQ_TINT_TEXEL 2

/* In each set, binding 0 is the block and the images follow. A material's are its roles. */
#define LQ_SET_FRAME 0
#define LQ_SET_MATERIAL 1
#define LQ_FRAME_SKY_LIGHT 1
#define LQ_FRAME_SKY 2
#define LQ_FRAME_SHEEN_TABLE 3
#define LQ_FRAME_BACKDROP 4
#define LQ_FRAME_SAMPLES 5
#define LQ_FRAME_SOLID_DEPTHS 6
#define LQ_FRAME_PEELED_DEPTHS 7
#define LQ_FRAME_GLASS_DEPTHS 8
/* Each of these is one for each atlas. */
#define LQ_FRAME_SHADOW_DEPTHS 9
#define LQ_FRAME_SHADOW_TINTS 12
#define LQ_FRAME_SHADOW_SPANS 15
#define LQ_FRAME_IMAGES 17

LQ_BLOCK(LqSunCascadeBlock) {
    LqGlslVec4 center; /* along its sun's axes; w: the size */
    LqGlslVec4 depth;  /* x: 1 / depth; y: the layer */
};

LQ_BLOCK(LqSunBlock) {
    LqGlslVec4 axes[3]; /* of its shadows */
    LqGlslVec4 toward;
    LqGlslVec4 illuminance;
    /* x: 1 / the first one's reach; y: how many are nested; z: how many are finer than the
     * subject */
    LqGlslVec4 nested;
    /* The nested ones, then the whole view's. The subject's is last. */
    LqSunCascadeBlock cascades[LQ_SUN_MAX_NESTED + 2];
};

LQ_BLOCK(LqPunctualBlock) {
    LqGlslVec4 position;  /* w: 1 / range, or 0 */
    LqGlslVec4 origin;    /* of its shadows; w: which of the frame's cascades it has */
    LqGlslVec4 intensity; /* w: the number of its first face */
    LqGlslVec4 back;      /* w: how many faces */
    LqGlslVec4 right;     /* w: a face's spread */
    LqGlslVec4
        cone; /* x, y: scale and offset of the cosine; z: the near plane; w: a face's texels */
};

/* LqPunctualCascades. All zero stands for none. */
LQ_BLOCK(LqPunctualCascadesBlock) {
    LqGlslVec4 focus;  /* z, w: the steps */
    LqGlslVec4 places; /* x: their face; y: the finest level; z: the first's layer; w: the share */
};

LQ_BLOCK(LqFrameBlock) {
    /* The top left corner of the image plane, which is a metre ahead, or at the camera in a
     * parallel view. w: the size of a sample on it. */
    LqGlslVec4 image_plane;
    /* A depth d is d * x + y metres in a parallel view, and else the reciprocal of that. */
    LqGlslVec4 depth;
    LqGlslVec4 ambient;     /* w: the radiance that a texel of 1 in the panorama stands for */
    LqGlslVec4 panorama[2]; /* its right and its up */
    LqGlslVec4
        raster; /* x, y: samples across and down; z: a point's size; w: how many punctual lights */
    LqSunBlock suns[LQ_MAX_SUNS + 1];
    LqPunctualCascadesBlock cascades[LQ_MAX_CASCADED_PUNCTUALS + 1]; /* the first is none */
    LqPunctualBlock punctuals[LQ_MAX_PUNCTUALS];
};

LQ_BLOCK(LqMaterialBlock) {
    LqGlslVec4 scales;     /* normal, occlusion, clearcoat's normal, alpha cutoff */
    LqGlslVec4 specular;   /* reflectance straight on, before it is capped at 1; w: its weight */
    LqGlslVec4 sheen;      /* w: roughness */
    LqGlslVec4 layers;     /* clearcoat, its roughness, transmission, how much roughness blurs it */
    LqGlslVec4 volume;     /* absorption; w: thickness */
    LqGlslVec4 film;       /* iridescence, its index, its least and its greatest thickness */
    LqGlslVec4 anisotropy; /* its strength, its rotation's cosine and sine; w: 1 if double-sided */
    LqGlslVec4 to_u[LQ_GLSL_ROLES];
    LqGlslVec4 to_v[LQ_GLSL_ROLES];
};

/* Pushed for each draw. */
LQ_BLOCK(LqItemBlock) {
    LqGlslVec4 rows[3]; /* to the axes of the camera, or of the light whose map is drawn */
    /* From those to clip space. [0]: the scales of x and y, and their shifts for each unit of w.
     * [1]: the scale and offset that give z from z, and those that give w from z. */
    LqGlslVec4 projection[2];
    LqGlslVec4 base_color; /* w: opacity */
    LqGlslVec4 emissive;   /* for a light instead: the corner, size and layer of its depth map */
    LqGlslVec4
        factors; /* metallic, roughness, the opacity that a mask tests, -1 if mirrored or 1 */
};

#endif
