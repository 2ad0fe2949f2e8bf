/* The materials of an OBJ, gathered into one MTL for assimp. Private to this room. */
#pragma once

#include "conversion.h"

typedef struct {
    LqConversion *conversion;
    GString *copy;       /* has numbers for names, and no maps */
    GHashTable *numbers; /* by name, each plus one */
    GHashTable *defined; /* the numbers */
    GHashTable *read;    /* the paths */
    gboolean lacks_file;
} LqMtl;

LqMtl lq_mtl_begin(LqConversion *conversion);
void lq_mtl_clear(LqMtl *mtl);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqMtl, lq_mtl_clear)

/* Reads the files that a "mtllib" names, or warns. */
void lq_mtl_add_library(LqMtl *mtl, const char *names);
/* The number for a "usemtl", once all files are read. Warns of a name that none defines. */
guint lq_mtl_use(LqMtl *mtl, const char *name);
