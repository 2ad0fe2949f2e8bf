/* A scene's lights, posed for one frame. A sun is a directional light, and a punctual light is a
 * point or spot light. Independent of any graphics API; belongs to one thread at a time. */
#pragma once

#include "shadows/punctual-cascades.h"
#include "shadows/sun-cascades.h"

/* Metres: the near plane of a punctual light's shadow maps. */
#define LQ_PUNCTUAL_SHADOW_NEAR 0.02
/* Texels a side of the array layers that hold punctual lights' shadow maps. Cube faces come first,
 * several to a layer if there are many, and then the cascades. */
#define LQ_PUNCTUAL_LAYER_SIZE 1024

typedef struct {
    guint node;
    const LqLight *light;
    /* Posing sets the rest. */
    LqVec3 toward;
    LqAxes axes;        /* of its shadows */
    LqVec3 illuminance; /* black while it is hidden */
    LqSunCascades cascades;
} LqSun;

typedef struct {
    guint node;
    const LqLight *light;
    /* Its shadow maps: six faces of a cube, or one for a narrow spot light. */
    guint first_face, face_count;
    /* Posing sets the rest. */
    LqVec3 position;
    LqVec3 origin; /* of its shadows */
    LqAxes axes;
    LqVec3 intensity;
    gboolean is_in_view; /* it is on, and its range holds something that the camera sees */
    LqPunctualCascades cascades;
    double cascade_share; /* the part of each cascade's width that is used */
    guint cascaded_face;
    guint first_cascade; /* level n is in `first_cascade` + n % LQ_PUNCTUAL_MAX_CASCADES */
} LqPunctualLight;

typedef struct {
    struct {
        LqSun *items;
        guint count;
    } suns;
    struct {
        LqPunctualLight *items;
        guint count;
    } punctuals;
    LqSun sky; /* only casts shadows, which tell where the sky is occluded */
    gboolean has_sky;
    guint face_count, face_size, cascade_count; /* of all punctual lights' shadow maps */
} LqPosedLights;

/* A spot light's falloff is the square of saturate(cosine * scale + offset), where the cosine is of
 * the angle from its axis. */
typedef struct {
    double scale, offset;
} LqCone;

LqCone lq_light_get_cone(const LqLight *light);

/* Borrows the World. */
LqPosedLights *lq_posed_lights_new(const LqWorld *world);
void lq_posed_lights_free(LqPosedLights *lights);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPosedLights, lq_posed_lights_free)

/* Also turns the sky off, and resets culling and cascades. */
void lq_posed_lights_pose(LqPosedLights *lights, const LqFrame *frame);
/* For soft shadows: moves each light's shadow origin to one sample's point on that light. */
void lq_posed_lights_jitter(LqPosedLights *lights, guint32 key, guint index);
/* Turns the sky on, with the illuminance `weight`. */
void lq_posed_lights_test_sky(LqPosedLights *lights, LqVec3 direction, double weight);
void lq_posed_lights_cull(LqPosedLights *lights, const LqShadowView *shadow_view);
void lq_posed_lights_place_cascades(LqPosedLights *lights, const LqPosedScene *posed,
                                    const LqShadowView *shadow_view);

/* The tangent of half the angle that each of the light's faces spans. */
double lq_posed_lights_get_face_spread(const LqPosedLights *lights,
                                       const LqPunctualLight *punctual);
/* Faces 0 to 5 of a cube look along +right, -right, +up, -up, +back and -back. A single face looks
 * along the last. */
LqFrustum lq_posed_lights_get_face(const LqPosedLights *lights, const LqPunctualLight *punctual,
                                   guint face);
