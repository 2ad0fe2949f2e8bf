/* A scene while it is put together from a World file and its models. Private to this room. */
#pragma once

#include "asset.h"

/* What an LqScene really is. */
typedef struct {
    LqScene scene;
    LqContents contents;
    GPtrArray *assets;  /* of LqAsset: they own the geometry and images */
    char *panorama_key; /* says where the panorama came from, so that an edit can keep it */
} LqSceneStore;

typedef struct {
    LqSceneStore *store;
    const LqSceneStore *previous; /* or NULL */
    LqSource *source;
    GCancellable *cancellable;
    LqProblems *problems;
    GArray *models;       /* LqModel */
    GArray *first_meshes; /* guint, for each of the store's assets */
} LqAssembly;

/* Adds the model's nodes below `object`, or as roots for LQ_NONE. */
void lq_assembly_place(LqAssembly *assembly, LqAsset *asset, guint object);
/* Adds every object of a sound file, with its shape or model. */
void lq_assembly_add_objects(LqAssembly *assembly, const LqWorldFile *file);
/* Sets the environment, from `file` if that is not NULL. Comes after all nodes are added. */
void lq_assembly_add_environment(LqAssembly *assembly, const LqWorldFile *file);

/* What a World file's `reference` names. The caller frees it. */
static inline char *lq_assembly_resolve(const LqWorldFile *file, const char *reference) {
    return lq_path_resolve(file->path ? file->path : "/", reference);
}
