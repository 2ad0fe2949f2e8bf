/* What a PLY declares. Private to this library; it belongs to its conversion's thread. Each LqText
 * borrows the file's bytes. */
#pragma once

#include "conversion.h"
#include "text.h"

typedef struct {
    const char *name, *alias;
    guint size;
    enum { LQ_PLY_SIGNED, LQ_PLY_UNSIGNED, LQ_PLY_REAL } kind;
} LqPlyType;

typedef enum {
    LQ_PLY_X,
    LQ_PLY_Y,
    LQ_PLY_Z,
    LQ_PLY_NX,
    LQ_PLY_NY,
    LQ_PLY_NZ,
    LQ_PLY_RED,
    LQ_PLY_GREEN,
    LQ_PLY_BLUE,
    LQ_PLY_ALPHA,
    LQ_PLY_OPACITY, /* this and the next are a material's */
    LQ_PLY_SHININESS,
    LQ_PLY_TEXTURE, /* which of the header's */
    LQ_PLY_EDGE_START,
    LQ_PLY_EDGE_END,
    LQ_PLY_U,
    LQ_PLY_V,
    LQ_PLY_UNUSED,
    LQ_PLY_INDICES, /* this and the next are lists */
    LQ_PLY_CORNER_UVS,
    LQ_PLY_ROLE_COUNT,
} LqPlyRole;

typedef struct {
    LqText name;
    const LqPlyType *type, *count_type; /* the second is NULL unless it is a list */
    LqPlyRole role;
} LqPlyProperty;

typedef enum {
    LQ_PLY_VERTICES,
    LQ_PLY_FACES,
    LQ_PLY_STRIPS,
    LQ_PLY_EDGES,
    LQ_PLY_MATERIALS,
    LQ_PLY_OTHER
} LqPlyContent;

typedef struct {
    LqText name;
    LqPlyContent content;
    guint64 count;
    guint first, end;                          /* its properties */
    const LqPlyType *types[LQ_PLY_ROLE_COUNT]; /* NULL for those that it lacks */
} LqPlyElement;

/* It owns its arrays. */
typedef struct {
    GArray *elements, *properties;
    gboolean has_format, is_text, is_big_endian;
    guint64 vertex_count;
} LqPlyHeader;

/* Takes the header from `text`, and adds a material for each texture. Start with zeros; clear it
 * even on failure. */
gboolean lq_ply_header_read(LqPlyHeader *header, LqConversion *conversion, LqText *text,
                            GError **error);
void lq_ply_header_clear(LqPlyHeader *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqPlyHeader, lq_ply_header_clear)
