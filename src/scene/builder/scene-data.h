/* The growing lists that a scene, or one model of it, is built in. Private to this library. */
#pragma once

#include "scene.h"

/* The size limit of any file that a World reads. */
#define LQ_MAX_FILE_BYTES ((gsize)2 << 30)

/* Indices in each list refer to the other lists of the same LqSceneData. */
typedef struct {
    GArray *nodes;     /* LqNode */
    GArray *drawables; /* LqDrawable */
    GArray *meshes;    /* LqMesh */
    GArray *materials; /* LqMaterial */
    GArray *images;    /* LqTextureImage, each with a reference to its bytes */
    GArray *skins;     /* LqSkin */
    GPtrArray *blocks; /* the memory that they point at */
} LqSceneData;

void lq_scene_data_init(LqSceneData *contents);
void lq_scene_data_clear(LqSceneData *contents);

/* Takes over `block`, which may be NULL, and returns it. */
void *lq_scene_data_keep(LqSceneData *contents, void *block);
void *lq_scene_data_copy(LqSceneData *contents, const void *data, gsize size);

/* Appends one item to one of the lists, and returns its index. */
guint lq_scene_data_add(GArray *list, const void *item);

/* A process-wide unique id for a primitive or an image. Safe on any thread. */
guint lq_scene_data_make_id(void);
