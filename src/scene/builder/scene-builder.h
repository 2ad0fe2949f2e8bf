/* A scene while it is put together from a World file and its models. Private to this library. */
#pragma once

#include "asset.h"

/* An LqScene, with the memory that it points at. */
typedef struct {
    LqScene scene;
    LqSceneData contents;
    GPtrArray *assets;  /* of LqAsset: they own the geometry and images */
    char *panorama_key; /* says where the panorama came from, so that an edit can keep it */
} LqScenePrivate;

typedef struct {
    LqScenePrivate *store;
    const LqScenePrivate *previous; /* or NULL */
    LqSource *source;
    GCancellable *cancellable;
    LqProblems *problems;
    GArray *models;        /* LqModel */
    GPtrArray *animations; /* the World's, borrowed from the assets */
    GArray *first_meshes;  /* guint, for each of the store's assets */
} LqSceneBuilder;

/* Adds the model's nodes below `object`, or as roots for LQ_NONE. */
void lq_scene_builder_add_model(LqSceneBuilder *builder, LqAsset *asset, guint object);
/* Adds every object of a valid file, with its shape or model. */
void lq_scene_builder_add_objects(LqSceneBuilder *builder, const LqWorldFile *file);
/* Sets the environment, from `file` if that is not NULL. Comes after all nodes are added. */
void lq_scene_builder_add_environment(LqSceneBuilder *builder, const LqWorldFile *file);

/* Its arrays last as long as the process. The caller sets the material. Safe on any thread. */
LqPrimitive lq_basic_shape_get_primitive(LqBasicShape shape);

/* What a World file's `reference` names. The caller frees it. */
static inline char *lq_world_file_resolve_path(const LqWorldFile *file, const char *reference) {
    return lq_path_resolve(file->path ? file->path : "/", reference);
}
