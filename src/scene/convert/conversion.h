/* A model on its way through assimp. Private to this library; it belongs to one thread. */
#pragma once

#include "gltf/gltf.h"

typedef enum {
    LQ_MAP_COLOR,
    LQ_MAP_OPACITY,
    LQ_MAP_NORMAL,
    LQ_MAP_BUMP, /* normals or heights: only the picture tells */
    LQ_MAP_EMISSIVE,
    LQ_MAP_OCCLUSION,
    LQ_MAP_AMBIENT,
    LQ_MAP_OTHER,
} LqMapRole;

/* Where a texture lies on its mesh, with v upwards. */
typedef struct {
    double offset[2], scale[2];
    LqWrap wrap[2];
    guint uv_set;
    gboolean is_turned;
} LqMapPlace;

/* One texture of one material, as the model has it. It owns its members. */
typedef struct {
    guint material; /* see lq_conversion_identify */
    LqMapRole role;
    char *kind;       /* what to call it in a message */
    char *file;       /* as it is written */
    char *holder;     /* the file that names it, or NULL for the model */
    GBytes *embedded; /* or NULL */
    LqMapPlace place;
    double strength; /* of a normal map */
} LqModelMap;

typedef struct {
    char *node; /* its name; owned */
    LqVec3 ahead, up;
    double fov_x, near, far, aspect;
} LqModelCamera;

typedef struct {
    const char *path;    /* of the model; absolute */
    const char *scratch; /* a folder that goes when the conversion ends */
    LqSource *files;
    GCancellable *cancellable;
    LqProblems *warnings;
    GHashTable *said;      /* their messages */
    GPtrArray *maps;       /* LqModelMap */
    GArray *cameras;       /* LqModelCamera */
    GHashTable *opacities; /* a material's number to a float */
    /* An OBJ's. assimp gets the numbers in their place, since it respells names. Else NULL. */
    GPtrArray *material_names;
    double origin[3];  /* taken off every vertex that assimp reads */
    LqMat4 *placement; /* of the root, in place of assimp's; or NULL */
    gboolean has_morphs;
} LqConversion;

/* conversion.c */

LqConversion lq_conversion_begin(const char *path, const char *scratch, GCancellable *cancellable,
                                 LqProblems *warnings);
void lq_conversion_clear(LqConversion *conversion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqConversion, lq_conversion_clear)

/* `ending` is in lower case, with its dot. */
gboolean lq_path_ends_in(const char *path, const char *ending);
gboolean lq_bytes_contain(GBytes *bytes, const char *text);
/* Names have no known encoding. Puts _ in place of each byte that is not of UTF-8. */
void lq_name_mend(char *text, gsize size);
/* Says each thing once. */
void lq_conversion_warn(LqConversion *conversion, LqProblemKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Sets an error that names the model, and the line unless that is 0. Returns FALSE. */
gboolean lq_conversion_refuse(const LqConversion *conversion, guint line, GError **error,
                              const char *format, ...) G_GNUC_PRINTF(4, 5);
/* The same for a fault of assimp's, or of what it wrote. */
gboolean lq_conversion_fail(const LqConversion *conversion, const char *cause, GError **error);
/* The result is the conversion's, to be filled in further. */
LqModelMap *lq_conversion_add_map(LqConversion *conversion, guint material, LqMapRole role,
                                  const char *kind, const char *file);
void lq_conversion_set_opacity(LqConversion *conversion, guint material, float opacity);
/* The number by which maps know a material of assimp's .glb, or LQ_NONE. */
guint lq_conversion_identify(const LqConversion *conversion, const LqJson *material);
/* A file that the model names. Windows ignores the case of a name, so that may differ. */
GBytes *lq_conversion_read(const LqConversion *conversion, const char *path, GError **error);
/* Writes a file in the scratch folder. The caller frees its path. */
char *lq_conversion_write(const LqConversion *conversion, const char *name, const GString *contents,
                          GError **error);

/* Each checks the bytes of a model, and notes what assimp will not tell. Where assimp would misread
 * them, it also puts what assimp is to read in `copy`, which is otherwise left empty. */
gboolean lq_obj_prepare(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error);
gboolean lq_ply_prepare(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error);
gboolean lq_stl_prepare(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error);
gboolean lq_collada_prepare(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error);
gboolean lq_fbx_prepare(LqConversion *conversion, GBytes *bytes, GString *copy, GError **error);

/* assimp.c: what the command makes of `input`, in one of its formats. Blocks until it ends. The
 * caller owns the bytes. */
GBytes *lq_assimp_export(LqConversion *conversion, const char *input, const char *format,
                         GError **error);

/* Such as 502 for 5.2, or 0 if it does not say. The first call runs the command. */
guint lq_assimp_get_version(void);
/* From 6.0, it crashes on vertices that no face or point refers to. */
#define LQ_ASSIMP_NEEDS_POINTS 600

/* dump.c: notes the maps, cameras and lights in assimp's "assbin" format. */
gboolean lq_dump_read(LqConversion *conversion, GBytes *dump, GError **error);

/* maps.c: replaces the textures of assimp's .glb with the conversion's maps. */
gboolean lq_maps_apply(LqConversion *conversion, LqGltf *gltf, GError **error);

/* cameras.c */
void lq_cameras_apply(LqConversion *conversion, const LqGltf *gltf);

/* sides.c: shows both sides of each material whose faces have no others at their back. */
void lq_sides_apply(LqGltf *gltf);

/* precision.c */

/* Start with zeros. */
typedef struct {
    double count, sums[3], squares;
} LqCentre;

void lq_centre_add(LqCentre *centre, const double point[3]);
/* Whole numbers amid the points if those lie far out, and otherwise zeros. TRUE for the first. */
gboolean lq_centre_choose_origin(const LqCentre *centre, double origin[3]);
/* Warns where binary32 is too coarse for the places in assimp's .glb. */
void lq_precision_check(LqConversion *conversion, const LqGltf *gltf);

/* retouch.c */

/* Mends assimp's .glb, which was just opened, and returns the new file. */
GBytes *lq_retouch(LqConversion *conversion, LqGltf *gltf, GError **error);
void lq_retouch_set_numbers(JsonObject *object, const char *name, const double *numbers,
                            guint count);
/* Each adds an empty one if there is none. Borrowed. */
JsonObject *lq_retouch_enter(JsonObject *object, const char *name);
JsonArray *lq_retouch_enter_list(JsonObject *object, const char *name);
/* To a list of the root. Borrowed. */
JsonObject *lq_retouch_add_entry(const LqGltf *gltf, const char *list, guint *number);
typedef void (*LqPrimitiveFunc)(LqGltf *gltf, const LqJson *primitive, gpointer data);
void lq_retouch_visit_primitives(LqGltf *gltf, LqPrimitiveFunc visit, gpointer data);
LqMat4 lq_retouch_read_transform(const LqJson *node);
