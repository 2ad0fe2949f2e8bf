/* A scene's lights as one frame poses them. It knows no graphics API, and belongs to one thread at
 * a time. A sun is a directional light; a light is a point or a spot light. */
#pragma once

#include "shadows/punctual-cascades.h"
#include "shadows/sun-cascades.h"

/* Metres: what is nearer than this to a light casts no shadow from it. */
#define LQ_PUNCTUAL_SHADOW_NEAR 0.02
/* Punctual lights' shadow maps lie in layers of this size: first the faces, several to a layer
 * where there are many, and then the cascades. */
#define LQ_PUNCTUAL_LAYER_SIZE 1024
/* Only the punctual lights that are brightest at the focus get cascades, which then take at most
 * 96 MiB. */
#define LQ_MAX_CASCADED_PUNCTUALS 6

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
    /* Its shadow maps: six faces of a cube, one for a narrow spot, or none past the limit. */
    guint first_face, face_count;
    /* Posing sets the rest. */
    LqVec3 position;
    LqVec3 origin; /* of its shadows */
    LqAxes axes;
    LqVec3 intensity;
    gboolean is_in_view; /* it is on, and its range holds something that the camera sees */
    LqPunctualCascades cascades;
    double cascade_share; /* of each cascade's width, that is used */
    guint cascaded_face,
        first_cascade; /* level n is cascade `first_cascade` + n % LQ_PUNCTUAL_MAX_CASCADES */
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
    LqSun sky; /* lights nothing: its shadows tell where the sky is blocked. It has no node. */
    gboolean has_sky;
    guint face_count, face_size, cascade_count; /* of all punctual lights' shadow maps */
} LqPosedLights;

/* A light's light falls off as the square of `scale` * the cosine from its axis + `offset`, which
 * is held between 0 and 1. */
typedef struct {
    double scale, offset;
} LqCone;

LqCone lq_light_get_cone(const LqLight *light);

/* Borrows the World. */
LqPosedLights *lq_posed_lights_new(const LqWorld *world);
void lq_posed_lights_free(LqPosedLights *lights);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPosedLights, lq_posed_lights_free)

/* Leaves the sky off, no light in sight and no light with cascades or cascades. */
void lq_posed_lights_pose(LqPosedLights *lights, const LqFrame *frame);
/* Moves the source of each light's shadows to one sample's point of that light. */
void lq_posed_lights_jitter(LqPosedLights *lights, guint32 key, guint index);
/* Turns the sky on, with the illuminance `weight`. */
void lq_posed_lights_test_sky(LqPosedLights *lights, LqVec3 direction, double weight);
void lq_posed_lights_cull(LqPosedLights *lights, const LqShadowView *shadow_view);
void lq_posed_lights_place_cascades(LqPosedLights *lights, const LqPosedScene *posed,
                                    const LqShadowView *shadow_view);

/* The first sun's, or with none the World's. */
LqAxes lq_posed_lights_get_axes(const LqPosedLights *lights);
gboolean lq_posed_lights_have_subject(const LqPosedLights *lights);

/* The tangent of half the angle that each of the light's faces spans. */
double lq_posed_lights_get_face_spread(const LqPosedLights *lights,
                                       const LqPunctualLight *punctual);
/* Faces 0 to 5 of a cube look along +right, -right, +up, -up, +back and -back. A single face looks
 * along the last. */
LqFrustum lq_posed_lights_get_face(const LqPosedLights *lights, const LqPunctualLight *punctual,
                                   guint face);
