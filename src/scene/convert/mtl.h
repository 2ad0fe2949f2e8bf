/* The materials of an OBJ. Private to this library; it belongs to its conversion's thread. */
#pragma once

#include "conversion.h"

/* It owns its tables, and borrows the conversion. */
typedef struct {
    LqConversion *conversion;
    GHashTable *numbers; /* by name, each plus one */
    GHashTable *stems;   /* the same, by the part of a name before a word that begins with # */
    GHashTable *read;    /* the paths */
    gboolean lacks_file;
} LqMtl;

LqMtl lq_mtl_begin(LqConversion *conversion);
void lq_mtl_clear(LqMtl *mtl);

/* Reads the files that a "mtllib" names, and warns of those that are missing. */
gboolean lq_mtl_add_library(LqMtl *mtl, const char *names, GError **error);
/* The material for a "usemtl", once all files are read. Warns of a name that none defines, unless
 * it is "", which means no material. */
guint lq_mtl_use(LqMtl *mtl, const char *name);
