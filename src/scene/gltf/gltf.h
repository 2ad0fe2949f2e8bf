/* A glTF file while it is being read. Private to this library; it belongs to one thread.
 *
 * Whatever is wrong is reported at its place. A reader then returns its fallback, NULL or FALSE,
 * so that the caller can go on to find more; lq_gltf_is_valid says in the end whether to use any
 * of it. */
#pragma once

#include "base/file-type.h"
#include "builder/scene-data.h"
#include "codecs.h"
#include "mesh/primitive-builder.h"
#include "json/json-reader.h"

/* All that one file may unpack to. A few bytes of a file can ask for any amount. */
#define LQ_GLTF_MAX_UNPACKED ((guint64)4 << 30)
#define LQ_GLTF_MAX_MORPH_TARGETS 1024

typedef enum {
    LQ_GLTF_ACCESSORS,
    LQ_GLTF_ANIMATIONS,
    LQ_GLTF_BUFFERS,
    LQ_GLTF_VIEWS,
    LQ_GLTF_CAMERAS,
    LQ_GLTF_IMAGES,
    LQ_GLTF_MATERIALS,
    LQ_GLTF_MESHES,
    LQ_GLTF_NODES,
    LQ_GLTF_SAMPLERS,
    LQ_GLTF_SCENES,
    LQ_GLTF_SKINS,
    LQ_GLTF_TEXTURES,
    LQ_GLTF_LIGHTS,
    LQ_GLTF_LIST_COUNT,
} LqGltfList;

typedef struct {
    const char *path;
    LqSource *source;
    GCancellable *cancellable;
    LqProblems *problems;
    guint errors_before;
    GBytes *binary_chunk; /* of a .glb, or NULL */
    LqJsonDocument *document;
    LqJson root, extensions, punctual, lists[LQ_GLTF_LIST_COUNT];
    /* What each entry of a list was made into, by index: NULL for one that failed. */
    GHashTable *made[LQ_GLTF_LIST_COUNT];
    guint default_material;        /* in the contents, or LQ_NONE until a primitive needs it */
    guint variant;                 /* whose materials the meshes get, or LQ_NONE */
    GHashTable *material_pointers; /* the set of those that animations have; made on first use */
    guint64 unpacked;
    const LqFileType *refused_image; /* the last format that was reported, or NULL */
} LqGltf;

/* As lq_json_report, for a warning. */
#define lq_gltf_warn(...) lq_problem_make_warning(lq_json_report(__VA_ARGS__))

/* file.c */

/* `bytes` are what the absolute `path` holds; both must outlive the reader. */
LqGltf *lq_gltf_open(GBytes *bytes, const char *path, LqSource *source, GCancellable *cancellable,
                     LqProblems *problems);
void lq_gltf_free(LqGltf *gltf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqGltf, lq_gltf_free)

/* No error so far, and not cancelled. */
gboolean lq_gltf_is_valid(const LqGltf *gltf);
/* Counts bytes that are about to be allocated against the limit. */
gboolean lq_gltf_reserve(LqGltf *gltf, const LqJson *place, guint64 bytes);
/* Of those that are not supported: errors for the required ones, or else warnings for all. */
void lq_gltf_report_extensions(const LqGltf *gltf, gboolean required);

typedef gpointer (*LqGltfLoadFunc)(LqGltf *gltf, const LqJson *entry, gpointer data);
/* Follows a reference, and calls `make` the first time that its entry is reached. The reader keeps
 * the result, and releases it in the end with `release`, the same for all of a list. */
gpointer lq_gltf_load_once(LqGltf *gltf, const LqJson *reference, LqGltfList list,
                           LqGltfLoadFunc make, gpointer data, GDestroyNotify release);

/* members.c: the optional members of an object, which may itself be absent. */

LqJson lq_gltf_get_object(const LqJson *object, const char *name);
LqJson lq_gltf_get_array(const LqJson *object, const char *name);
/* `holder` receives the object's "extensions", which the result points at. */
LqJson lq_gltf_get_extension(const LqJson *object, const char *name, LqJson *holder);
gboolean lq_gltf_get_flag(const LqJson *object, const char *name, gboolean fallback);
double lq_gltf_get_number(const LqJson *object, const char *name, double fallback);
guint64 lq_gltf_get_whole(const LqJson *object, const char *name, guint64 fallback);
guint lq_gltf_get_choice(const LqJson *object, const char *name, const char *const *choices,
                         guint fallback);
/* Leaves `out` alone where the member is absent. */
void lq_gltf_get_numbers(const LqJson *object, const char *name, guint count, double *out);
LqVec3 lq_gltf_get_vec3(const LqJson *object, const char *name, LqVec3 fallback);
/* These clamp a value to the range 0 to `most`, with a warning. */
double lq_gltf_get_factor(const LqJson *object, const char *name, double fallback, double most);
void lq_gltf_get_factors(const LqJson *object, const char *name, guint count, double most,
                         double *out);
LqVec3 lq_gltf_get_color(const LqJson *object, const char *name, double fallback, double most);
/* Borrowed; NULL for a name that is absent, empty or no text. */
const char *lq_gltf_get_name(const LqJson *object);
/* A required member. */
gboolean lq_gltf_require_whole(const LqJson *object, const char *name, guint64 *out);
/* The object of `list` that the index at `reference` names; absent if that was reported. */
LqJson lq_gltf_resolve(const LqJson *reference, const LqJson *list);

/* buffers.c */

/* The bytes that a "uri" names, and in `path` its file or NULL; both for the caller to free. An
 * image that a run did not freeze is only a warning: the release that drew the run did not read it.
 */
GBytes *lq_gltf_read_uri(LqGltf *gltf, const LqJson *uri, gboolean is_image, char **path);

typedef struct {
    GBytes *bytes; /* decompressed */
    gsize stride;  /* or 0 */
} LqGltfView;

/* Follows the "bufferView" of `object`. Borrowed. */
const LqGltfView *lq_gltf_get_view(LqGltf *gltf, const LqJson *object);

/* accessors.c */

typedef struct {
    guint count, width;
    float *values;
    gboolean had_non_finite; /* those are 0 now */
} LqGltfArray;

/* Any accessor but one of 2x2 or 3x3 matrices, as floats. Borrowed. */
const LqGltfArray *lq_gltf_get_floats(LqGltf *gltf, const LqJson *reference);
/* The same, refusing another width, or a number that is not finite. */
const LqGltfArray *lq_gltf_get_finite(LqGltf *gltf, const LqJson *reference, guint width);
gboolean lq_gltf_check_array(const LqJson *reference, const LqGltfArray *array, guint width,
                             gboolean must_be_finite);
/* The attribute that the accessor describes, from a Draco mesh. The caller frees `out->values`. */
gboolean lq_gltf_unpack_draco(LqGltf *gltf, const LqJson *reference, LqDracoMesh *mesh, guint id,
                              LqGltfArray *out);
/* The caller frees them. */
guint32 *lq_gltf_read_indices(LqGltf *gltf, const LqJson *reference, guint *count);

/* textures.c */

/* Those that give a texture an image in a format that is not read. A texture with a fallback is
 * drawn with that, even if the file requires the extension. */
extern const char *const lq_gltf_unread_image_extensions[];

/* Reads a material's texture info, and adds its image the first time. `uv_set` is the n of
 * TEXCOORD_n. */
void lq_gltf_read_texture(LqGltf *gltf, const LqJson *info, LqSceneData *contents, LqTexture *out);

/* materials.c */

/* In the order of LqAlphaMode. */
extern const char *const lq_gltf_alpha_modes[];

typedef struct {
    guint index; /* in the contents */
    guint
        uv_sets[LQ_UV_SETS]; /* the TEXCOORD_n that each of a primitive's sets holds, or LQ_NONE */
} LqGltfMaterial;

/* Adds the material, and its images, the first time. An absent reference is the default one. */
LqGltfMaterial lq_gltf_add_material(LqGltf *gltf, const LqJson *reference, LqSceneData *contents);

/* pointers.c: the targets of KHR_animation_pointer. */

/* The part of `pointer` after its list and index, or NULL if it has none. */
const char *lq_gltf_split_pointer(const char *pointer, LqGltfList *list, guint *index);
/* Whether any animation points at that member of that material. */
gboolean lq_gltf_animates(LqGltf *gltf, guint material, const LqMaterialMember *member);

/* animated-materials.c */

/* Gives the material that is read from `json` its drivers. */
void lq_gltf_find_drivers(LqGltf *gltf, const LqJson *json, LqMaterial *material,
                          LqSceneData *contents);
/* Whether all of a mesh has one material, whatever the variant. Built-in channels then animate it.
 */
gboolean lq_gltf_has_one_material(const LqJson *mesh);
/* The channel that animates that member of a material, on a node. The caller frees it. */
char *lq_gltf_name_material_channel(guint material, const LqMaterialMember *member,
                                    gboolean is_only_material);
/* Adds the properties that animate the materials of the mesh `json`, for a node that is about to be
 * added. Returns the mesh to draw there: `mesh`, or a copy of it with the node's own materials. */
guint lq_gltf_drive_materials(LqGltf *gltf, const LqJson *json, guint mesh, LqNode *node,
                              LqSceneData *contents);

/* variants.c */

/* Chooses the material variant named `wanted`, if there is one, for the meshes added later. Returns
 * the names of all, which `contents` owns. */
LqTexts lq_gltf_choose_variant(LqGltf *gltf, const char *wanted, LqSceneData *contents);
/* The materials that variants give a primitive. `holders` keep what the array points at. */
LqJson lq_gltf_get_mappings(const LqJson *primitive, LqJson holders[2]);
/* As lq_gltf_add_material, for the material that the primitive has in that variant. */
LqGltfMaterial lq_gltf_add_material_of(LqGltf *gltf, const LqJson *primitive,
                                       LqSceneData *contents);

/* meshes.c */

typedef struct {
    guint index;       /* in the contents */
    guint joint_count; /* the fewest that a skin of it may have */
    guint morph_count;
} LqGltfMesh;

/* Adds the mesh the first time. Borrowed. */
const LqGltfMesh *lq_gltf_add_mesh(LqGltf *gltf, const LqJson *reference, LqSceneData *contents);

/* nodes.c */

/* Adds the nodes of a scene, or for LQ_NONE of the file's own choice, with all that they hold. */
void lq_gltf_add_scene(LqGltf *gltf, guint scene, LqSceneData *contents);

/* node-components.c */

/* Gives `node` the camera and light of the glTF node `json`. */
void lq_gltf_attach_camera(LqGltf *gltf, const LqJson *json, LqNode *node, LqSceneData *contents);
void lq_gltf_attach_light(LqGltf *gltf, const LqJson *json, LqNode *node, LqSceneData *contents);
/* Adds a drawable, with no skin yet, for a node that is about to be added. Borrowed, or NULL. */
const LqGltfMesh *lq_gltf_attach_mesh(LqGltf *gltf, const LqJson *json, LqNode *node,
                                      LqSceneData *contents);

/* primitives.c */

/* Reads a primitive's indices, and the attributes that its material uses. FALSE too for one that
 * draws nothing. Either way the caller clears `out`, which may borrow from the reader. */
gboolean lq_gltf_read_primitive(LqGltf *gltf, const LqJson *primitive,
                                const guint uv_sets[LQ_UV_SETS], gboolean wants_tangents,
                                LqPrimitiveBuilder *out);
