/* A World with its meshes, materials and textures. Immutable and counted, so any thread may hold
 * and read one. */
#pragma once

#include "base/source.h"
#include "eval/frame.h"
#include "material.h"
#include "mesh.h"
#include "world/world-file.h"

/* In a World, counting a model's nodes each time that it is placed. */
#define LQ_MAX_NODES 1000000
/* The node of the studio light, which is the last one and is in no file. */
#define LQ_STUDIO_LIGHT_ID "57d10000-0000-4000-8000-000000000001"

/* Radiance in every direction, equirectangular: the top row is +Y and the centre column is -Z. */
typedef struct {
    guint width, height;
    const float *rgb;
} LqPanorama;

typedef struct {
    LqVec3 background;
    LqVec3 ambient;             /* the radiance of a uniform sky */
    double exposure;            /* stops */
    const LqPanorama *panorama; /* from a file or the built-in sky; adds to `ambient` */
    double panorama_intensity;
    double panorama_rotation; /* about +Y */
    gboolean show_panorama;   /* in place of `background` */
} LqEnvironment;

typedef struct {
    LQ_LIST_OF(guint) joints; /* nodes of the World */
    const LqMat4 *inverse_binds;
} LqSkin;

/* A mesh at a node. */
typedef struct {
    guint node, mesh;
    guint skin;                   /* or LQ_NONE; the joints alone place a skinned mesh */
    LQ_LIST_OF(LqMat4) instances; /* within the node; if empty, it is drawn once */
    gboolean is_shadowless;       /* its object is set to cast no shadow */
} LqDrawable;

typedef struct {
    const char *path;        /* absolute; NULL for an edited World that has no file yet */
    const LqWorldFile *file; /* NULL where the World is a bare glTF */
    const LqWorld *world;
    LqEnvironment environment;
    gboolean has_studio_light; /* it had no light or environment, so it was given neutral ones */
    LQ_LIST_OF(LqDrawable) drawables;
    LQ_LIST_OF(LqMesh) meshes;
    LQ_LIST_OF(LqMaterial) materials;
    LQ_LIST_OF(LqTextureImage) images;
    LQ_LIST_OF(LqSkin) skins;
} LqScene;

/* Reads the .world.json, .gltf or .glb at the absolute `path`. NULL if it added an error, or was
 * cancelled. Textures are read and measured, but not decoded. */
LqScene *lq_scene_load(LqSource *source, const char *path, GCancellable *cancellable,
                       LqProblems *problems);
/* The scene of an edited World file. It reads only the models and panorama that `previous`, which
 * may be NULL, does not hold; the others keep their ids and arrays. NULL as above. */
LqScene *lq_scene_new_from_file(const LqWorldFile *file, const LqScene *previous, LqSource *source,
                                GCancellable *cancellable, LqProblems *problems);
LqScene *lq_scene_ref(const LqScene *scene);
void lq_scene_unref(LqScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqScene, lq_scene_unref)

/* The names of the material variants of that one of the World's `models`. Borrowed. */
LqTexts lq_scene_get_variants(const LqScene *scene, guint model);

/* The bounds of the visible meshes at and below `node`, or of all for LQ_NONE, in that frame. */
LqBox lq_scene_get_bounds(const LqScene *scene, const LqFrame *frame, guint node);

/* The one exception to immutability, for the scene's only owner once its renderers have loaded it:
 * frees the encoded images, which can be as large as the meshes. Decoding one then fails. */
void lq_scene_drop_images(LqScene *scene);

/* Decodes every texture on the thread pool, and reports each one that is damaged. */
gboolean lq_scene_check_textures(const LqScene *scene, GCancellable *cancellable,
                                 LqProblems *problems);
