/* A model file on its way to a .glb. Private to this library and luseq-importer; it belongs to one
 * thread. */
#pragma once

#include "base/problems.h"
#include "base/source.h"
#include "convert.h"
#include "glb/model.h"

/* It owns its model, its source and its tables, and borrows the rest. */
typedef struct {
    const char *path; /* absolute */
    LqTextureOptions options;
    LqSource *files;
    GCancellable *cancellable;
    LqProblems *warnings;
    GHashTable *said;                /* their messages */
    GHashTable *listings, *textures; /* what named-files.c has read of folders */
    GHashTable *found_maps;          /* and whether it found each map */
    LqModelData model;
} LqConversion;

/* Fills the conversion's model from the bytes of its file. */
typedef gboolean LqModelReader(LqConversion *conversion, GBytes *bytes, GError **error);
LqModelReader lq_obj_read, lq_ply_read, lq_stl_read;

/* conversion.c */

LqConversion lq_conversion_begin(const char *path, LqTextureOptions textures,
                                 GCancellable *cancellable, LqProblems *warnings);
void lq_conversion_clear(LqConversion *conversion);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqConversion, lq_conversion_clear)

/* Reads the file, and returns the .glb for the caller to free. */
GBytes *lq_conversion_run(LqConversion *conversion, LqModelReader *read, GError **error);

/* The name of the file, with no ending, as valid UTF-8. The caller frees it. */
char *lq_conversion_dup_stem(const LqConversion *conversion);
/* `ending` is in lower case, with its dot. */
gboolean lq_path_ends_in(const char *path, const char *ending);
/* Says each thing once. */
void lq_conversion_warn(LqConversion *conversion, LqProblemKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Sets an error that names the model, and the line unless that is 0. Returns FALSE. */
gboolean lq_conversion_refuse(const LqConversion *conversion, guint line, GError **error,
                              const char *format, ...) G_GNUC_PRINTF(4, 5);
/* The same for a sound file that has `what`, which only its author's program can make polygons of.
 */
gboolean lq_conversion_refuse_surfaces(const LqConversion *conversion, const char *what,
                                       GError **error);

/* named-files.c */

/* A file that the model names. Windows ignores the case of a name, so that may differ. */
GBytes *lq_conversion_read(const LqConversion *conversion, const char *path, GError **error);
/* Looks in the places where textures are usually kept. NULL if it is in none. */
GBytes *lq_conversion_read_map(LqConversion *conversion, const LqModelMap *map);
gboolean lq_conversion_finds_map(LqConversion *conversion, const LqModelMap *map);

/* The steps between reading and writing. */

/* maps.c: makes the images and textures of the materials that are used. */
gboolean lq_conversion_make_textures(LqConversion *conversion, GError **error);
/* vertex-colors.c: makes them linear, and marks the materials that their alpha blends. */
void lq_model_decode_colors(LqModelData *model);
/* sides.c: shows both sides of each material whose faces have no others at their back. */
void lq_model_choose_sides(LqModelData *model);
/* origins.c: moves offsets that binary32 would round into nodes of their own. */
void lq_model_separate_origins(LqModelData *model);
