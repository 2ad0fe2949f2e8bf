/* The .world.json file, as docs/worlds.md describes it.
 *
 * A revision is immutable and counted, so any thread may hold and read one. To make another, fill
 * a draft on the stack, borrowing whatever it points at, and hand it to a function below. Only
 * lq_world_file_check validates a revision; reading one, or making a scene of one, calls it. */
#pragma once

#include "base/source.h"
#include "model/sequence.h"
#include "model/world.h"
#include "record/json-schema.h"

#define LQ_WORLD_VERSION 1

extern const LqFileFormat lq_world_format;

/* Centred, and one metre across. */
typedef enum {
    LQ_BASIC_SHAPE_NONE,
    LQ_BASIC_SHAPE_BOX,
    LQ_BASIC_SHAPE_SPHERE,
    LQ_BASIC_SHAPE_CYLINDER, /* along Y */
    LQ_BASIC_SHAPE_PLANE,    /* facing +Y */
} LqBasicShape;

typedef struct {
    LqMaterialFactors factors;
    gboolean unlit, double_sided;
    LqNotes notes;
} LqObjectMaterial;

typedef struct {
    LqLight light;
    LqNotes notes;
} LqObjectLight;

typedef struct {
    const char *id;
    const char *parent; /* or NULL */
    LqTransform local;
    gboolean visible;
    gboolean casts_shadow; /* its own shape or model does; child objects have their own say */
    LqBasicShape shape;
    const LqObjectMaterial *material; /* of the shape; NULL is the default one */
    const char *model;                /* a glTF file, in place of a shape; or NULL */
    const guint *scene;               /* of the model; NULL is the one that it names itself */
    const char *variant;        /* the name of one of the model's material variants, or NULL */
    const LqObjectLight *light; /* or NULL */
    LqProperties properties;
    LqNotes notes;
} LqObject;

typedef struct {
    LqVec3 background, ambient;
    double exposure;
    const char *panorama; /* an .hdr or .exr file, or NULL */
    gboolean sky;         /* the built-in panorama, in place of a file */
    double panorama_intensity, panorama_rotation;
    gboolean show_panorama;
    LqNotes notes;
} LqWorldEnvironment;

/* Its paths are relative to `path`, or absolute; while `path` is NULL they must be absolute. */
typedef struct {
    const char *id;
    const LqWorldEnvironment *environment; /* or NULL */
    LQ_LIST_OF(LqObject) objects;          /* in any order */
    LqNotes notes;
    const char *path; /* absolute: where it was loaded from or relocated to; not stored */
} LqWorldFile;

/* Start drafts from these. */
extern const LqObject lq_default_object;
extern const LqObjectMaterial lq_default_object_material;
extern const LqObjectLight lq_default_object_light;
extern const LqWorldEnvironment lq_default_world_environment;

LqWorldFile *lq_world_file_new(const LqWorldFile *draft);
LqWorldFile *lq_world_file_ref(const LqWorldFile *file);
void lq_world_file_unref(LqWorldFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqWorldFile, lq_world_file_unref)

/* `text` is what the absolute `path` holds. If only some parts are wrong, it still returns the
 * rest: use the result only if no error was added. */
LqWorldFile *lq_world_file_parse(GBytes *text, const char *path, LqProblems *problems);
/* Reports every problem that can be found without reading another file. */
gboolean lq_world_file_check(const LqWorldFile *file, LqProblems *problems);
/* The same bytes for the same document. */
GBytes *lq_world_file_serialize(const LqWorldFile *file);
/* Relocates, and replaces the file at the absolute `path` whole or not at all. */
gboolean lq_world_file_save(const LqWorldFile *file, const char *path, GError **error);

/* UUIDs are the same in either case of letters. These suit a GHashTable. */
guint lq_id_hash(gconstpointer id);
gboolean lq_id_equal(gconstpointer a, gconstpointer b);

/* Borrowed, or NULL. */
const LqObject *lq_world_file_find(const LqWorldFile *file, const char *id);

/* Each of these returns a new revision for the caller to release. */

/* For saving at the absolute `path`: its relative paths still name the same files. */
LqWorldFile *lq_world_file_relocate(const LqWorldFile *file, const char *path);
/* With a copy of `draft` in place of the object that has its id, or appended. */
LqWorldFile *lq_world_file_with(const LqWorldFile *file, const LqObject *draft);
/* Without that object and all below it. */
LqWorldFile *lq_world_file_without(const LqWorldFile *file, const char *id);
/* A World with fresh ids and no path, whose one object places the glTF at the absolute `model`. */
LqWorldFile *lq_world_file_wrap(const char *model);
/* `sequence`, which was over a bare glTF, with its node bindings under the object that places that
 * glTF in `wrapper`. Its World's path is left for whoever saves the wrapper to set. */
LqSequence *lq_world_file_adopt_bindings(const LqWorldFile *wrapper, const LqSequence *sequence);
