/* The materials of an OBJ, gathered into one MTL for assimp. Private to this library; it belongs to
 * its conversion's thread. */
#pragma once

#include "conversion.h"

/* It owns its tables and its copy, and borrows the conversion. */
typedef struct {
    LqConversion *conversion;
    gboolean is_white;   /* where no colour is given, so that vertex colours show as they are */
    GString *copy;       /* has numbers for names, and no maps */
    GHashTable *numbers; /* by name, each plus one */
    GHashTable *stems;   /* the same, by the part of a name before a word that begins with # */
    GHashTable *read;    /* the paths */
    gboolean lacks_file;
} LqMtl;

LqMtl lq_mtl_begin(LqConversion *conversion, gboolean has_vertex_colors);
void lq_mtl_clear(LqMtl *mtl);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqMtl, lq_mtl_clear)

/* Reads the files that a "mtllib" names, or warns. */
void lq_mtl_add_library(LqMtl *mtl, const char *names);
/* The number for a "usemtl", once all files are read. Warns of a name that none defines, unless it
 * is "", which means no material. */
guint lq_mtl_use(LqMtl *mtl, const char *name);
