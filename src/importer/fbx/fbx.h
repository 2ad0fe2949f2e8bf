/* An FBX while it is being read: objects, with their properties and connections. The reader owns
 * all of it, and belongs to its conversion's thread. */
#pragma once

#include "importer.h"
#include "records.h"

typedef struct LqFbxObject LqFbxObject;

typedef struct {
    LqFbxObject *object;
    const char *property; /* of the destination, or "" */
} LqFbxLink;

struct LqFbxObject {
    gint64 id;
    const LqFbxRecord *record;
    const char *class, *name, *subclass; /* such as "Model", "Cube" and "Mesh" */
    GHashTable *properties, *defaults;   /* names to records; each may be NULL */
    GHashTable *drivers;                 /* names to arrays of LqFbxDriver, or NULL */
    GArray *sources;                     /* LqFbxLink, in the file's order */
    LqFbxObject *parent;                 /* of a model, a layer or a curve node; or NULL */
    guint index;                         /* of its node or material in the model, or LQ_NONE */
    GBytes *content;                     /* of a video, once it is read; or NULL */
    LqKeyCurve *curve;                   /* or NULL */
};

/* What one layer does to one property. */
typedef struct {
    const LqFbxObject *layer;
    LqKeyCurve *curves[3]; /* each may be NULL */
    double constants[3];
} LqFbxDriver;

typedef struct {
    LqConversion *conversion;
    LqFbxRecord *root;
    GPtrArray *objects; /* in the file's order, after the scene's root */
    GPtrArray *videos;  /* those of them */
    GPtrArray *tables;  /* of properties */
    GStringChunk *names;
    LqFbxObject settings, no_material;
    gboolean is_from_blender;
    double metres; /* in a unit */
    double ticks_per_second;
    LqVec3 up;
    LqSignals signals;
    GHashTable *meshes; /* the model's, by geometry and materials */
    GArray *decays;     /* LqLampDecay */
    GError **error;
} LqFbx;

/* document.c */

/* Clear it even on failure. */
gboolean lq_fbx_open(LqFbx *fbx, LqConversion *conversion, LqText file, GError **error);
void lq_fbx_clear(LqFbx *fbx);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqFbx, lq_fbx_clear)

/* Sets the error, and returns FALSE. */
gboolean lq_fbx_refuse_object(const LqFbx *fbx, const LqFbxObject *object);

/* `subclass` may be NULL for any. */
gboolean lq_fbx_is(const LqFbxObject *object, const char *class, const char *subclass);
/* The first such object that is connected to `object`, or NULL. */
LqFbxObject *lq_fbx_find_source(const LqFbxObject *object, const char *class, const char *subclass);
/* All of them that are not connected to a property. The caller frees the array. */
GPtrArray *lq_fbx_list_sources(const LqFbxObject *object, const char *class, const char *subclass);

/* The record, whose values begin at this index, or NULL. */
#define LQ_FBX_FIRST_VALUE 4
const LqFbxRecord *lq_fbx_find_property(const LqFbxObject *object, const char *name);
/* A property that is not animated. */
double lq_fbx_get_setting(const LqFbxObject *object, const char *name, double fallback);

/* curves.c */

/* Reads the curves, and adds a take for each stack. */
gboolean lq_fbx_read_animation(LqFbx *fbx);

/* properties.c */

double lq_fbx_get(const LqFbxObject *object, const char *name, double fallback,
                  const LqInstant *at);
LqVec3 lq_fbx_get_vec3(const LqFbxObject *object, const char *name, LqVec3 fallback,
                       const LqInstant *at);
/* Of Euler angles. `order` is a RotationOrder. */
LqQuat lq_fbx_get_rotation(const LqFbxObject *object, const char *name, double order,
                           const LqInstant *at);

/* transforms.c */

/* Adds the node of a model, with the signals of its transform, and sets its index. */
void lq_fbx_add_node(LqFbx *fbx, LqFbxObject *model, guint parent);
/* In the file's axes and units. */
LqMat4 lq_fbx_get_world(const LqFbxObject *model, const LqInstant *at);
/* What moves a model's mesh, but not its children. */
LqTransform lq_fbx_get_geometric(const LqFbxObject *model);

/* attributes.c: each adds a child to the model's node, and returns it. */

guint lq_fbx_add_camera(LqFbx *fbx, const LqFbxObject *model, const LqFbxObject *camera);
guint lq_fbx_add_light(LqFbx *fbx, const LqFbxObject *model, const LqFbxObject *light);

/* layers.c */

typedef enum {
    LQ_FBX_BY_CORNER,
    LQ_FBX_BY_POINT,
    LQ_FBX_BY_FACE,
    LQ_FBX_ALL_SAME,
    LQ_FBX_MAPPING_COUNT,
} LqFbxMapping;

/* It owns its arrays of doubles. */
typedef struct {
    GArray *values, *indices;
    guint width;
    LqFbxMapping mapping;
} LqFbxLayer;

/* `values` and `indices` name the element's arrays. With no element, the layer is empty. Clear it
 * even if it is damaged, for which this returns FALSE. */
gboolean lq_fbx_layer_read(LqFbxLayer *layer, const LqFbxRecord *element, const char *values,
                           const char *indices, guint width);
void lq_fbx_layer_clear(LqFbxLayer *layer);
/* `places` has a corner's index under each mapping. Leaves `out` alone if there is nothing for it.
 */
void lq_fbx_layer_get(const LqFbxLayer *layer, const guint places[LQ_FBX_MAPPING_COUNT],
                      float *out);

/* LQ_NONE if it is out of range. */
static inline guint lq_fbx_to_index(double number, guint count) {
    return number >= 0 && number < count ? (guint)number : LQ_NONE;
}

static inline LqVec3 lq_fbx_get_triple(const GArray *numbers, guint index) {
    const double *first = &g_array_index(numbers, double, (gsize)3 * index);
    return (LqVec3){first[0], first[1], first[2]};
}

/* meshes.c */

/* Gives `node` the mesh of a model's geometry, if that has any faces. Its joints must have their
 * nodes. */
gboolean lq_fbx_add_mesh(LqFbx *fbx, const LqFbxObject *model, const LqFbxObject *geometry,
                         guint node);

/* deformers.c */

/* A mesh, and what it comes from. */
typedef struct {
    const LqFbxObject *model, *geometry;
    LqModelMesh *mesh;
    guint point_count;
} LqFbxMesh;

gboolean lq_fbx_add_skin(const LqFbx *fbx, const LqFbxMesh *source, const LqFbxObject *skin);
/* Adds their weights to `node`, and their shapes to the mesh unless that is NULL. */
gboolean lq_fbx_add_shape_keys(LqFbx *fbx, const LqFbxMesh *mesh, guint node);

/* materials.c */

/* Its index in the model. */
guint lq_fbx_add_material(LqFbx *fbx, LqFbxObject *object);
/* Whether 3ds Max's material has glossiness wherever it speaks of roughness. */
gboolean lq_fbx_uses_glossiness(const LqFbxObject *material);

/* textures.c */

/* The prefixes of the properties of 3ds Max's materials. */
#define LQ_FBX_PHYSICAL "3dsMax|Parameters|"
#define LQ_FBX_PBR "3dsMax|main|"

typedef struct {
    const LqFbx *fbx;
    const LqFbxObject *object;
    LqModelMaterial *material;
    const LqFbxObject *textures[LQ_MAX_MAPS]; /* one for each of its maps */
    /* By role: whether a file is connected to the colour, and to its factor. */
    gboolean is_mapped[LQ_MAP_UNUSED][2];
} LqFbxMaterial;

void lq_fbx_add_maps(LqFbxMaterial *self);
/* For LqMaterialSource, whose data is an LqFbxMaterial. */
LqMapTransform lq_fbx_place_map(gconstpointer data, guint map, const LqInstant *at);
