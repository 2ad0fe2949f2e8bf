/* An OBJ as obj.c reads it and obj-copy.c writes it. Private to this library; it belongs to its
 * conversion's thread. */
#pragma once

#include "conversion.h"
#include "text.h"

/* In the order of a corner's indices. */
typedef enum { LQ_OBJ_POSITIONS, LQ_OBJ_UVS, LQ_OBJ_NORMALS, LQ_OBJ_LIST_COUNT } LqObjList;

typedef struct {
    double point[3];
    float color[3]; /* of a position, if it has one */
    gboolean has_color;
} LqObjEntry;

/* Each counts from 1, and is 0 where the corner has none. */
typedef struct {
    guint32 indices[LQ_OBJ_LIST_COUNT];
} LqObjCorner;

typedef enum {
    LQ_OBJ_POINTS,
    LQ_OBJ_LINE,
    LQ_OBJ_FACE,
    LQ_OBJ_OBJECT,
    LQ_OBJ_GROUP,
    LQ_OBJ_MATERIAL,
    LQ_OBJ_LIBRARY,
    LQ_OBJ_KIND_COUNT,
} LqObjKind;

typedef struct {
    LqObjKind kind;
    union {
        struct {
            guint first, count;
        } corners;   /* up to LQ_OBJ_FACE */
        LqText name; /* after it; borrows the file's bytes */
    };
} LqObjStatement;

/* It owns its arrays. */
typedef struct {
    GArray *lists[LQ_OBJ_LIST_COUNT]; /* LqObjEntry */
    GArray *corners, *statements;
    gboolean has_colors;
    float brightest;
} LqObj;

/* Appends what assimp is to read to `copy`, and writes the materials into the scratch folder. */
gboolean lq_obj_copy(const LqObj *obj, LqConversion *conversion, GString *copy, GError **error);
