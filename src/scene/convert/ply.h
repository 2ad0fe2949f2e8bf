/* A PLY as ply-header.c and ply.c read it, and as ply-copy.c writes it. Private to this library; it
 * belongs to its conversion's thread. Each LqText borrows the file's bytes. */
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
    LQ_PLY_MATERIALS,
    LQ_PLY_OTHER
} LqPlyContent;

typedef struct {
    LqText name;
    LqPlyContent content;
    guint64 count;
    guint first, end; /* its properties */
    gboolean has[LQ_PLY_ROLE_COUNT];
} LqPlyElement;

/* It owns its arrays. */
typedef struct {
    GArray *elements, *properties;
    gboolean has_format, is_text, is_big_endian;
    guint64 vertex_count;
} LqPlyHeader;

/* Takes the header from `text`, and notes its textures. Start with zeros; clear it even on
 * failure. */
gboolean lq_ply_header_read(LqPlyHeader *header, LqConversion *conversion, LqText *text,
                            GError **error);
void lq_ply_header_clear(LqPlyHeader *header);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqPlyHeader, lq_ply_header_clear)

typedef struct {
    double position[3];
    float normal[3], color[3], uv[2];
} LqPlyVertex;

/* One corner makes a point, and two a line. */
typedef struct {
    guint first, count; /* in the mesh's corners */
    guint first_uv;     /* in the mesh's corner_uvs, or LQ_NONE */
    float color[3];
} LqPlyFace;

typedef struct {
    LqText name;
    float value;
} LqPlyFactor;

/* What is needed to bring colours to the range 0 to 1; see lq_tint_normalize. */
typedef struct {
    gboolean is_present, is_coded;
    float brightest;
} LqPlyColors;

/* It owns its arrays. */
typedef struct {
    GArray *vertices, *faces;
    GArray *corners;    /* guint32, each the index of a vertex */
    GArray *corner_uvs; /* float, two a corner */
    GArray *material;   /* LqPlyFactor, of the first one: assimp uses no other */
    gboolean has_normals, has_uvs;
    LqPlyColors vertex_colors, face_colors;
} LqPlyMesh;

/* Appends what assimp is to read to `copy`. */
void lq_ply_copy(const LqPlyMesh *mesh, const LqConversion *conversion, GString *copy);
