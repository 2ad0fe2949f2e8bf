/* An OBJ between obj.c, which reads and checks it, and obj-meshes.c. Private to this library; it
 * belongs to its conversion's thread. */
#pragma once

#include "conversion.h"
#include "text.h"

/* In the order of a corner's indices. */
typedef enum { LQ_OBJ_POSITIONS, LQ_OBJ_UVS, LQ_OBJ_NORMALS, LQ_OBJ_LIST_COUNT } LqObjList;

typedef struct {
    float parts[4];
} LqObjColor;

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
    LQ_OBJ_SMOOTHING,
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
    GArray *lists[LQ_OBJ_LIST_COUNT]; /* LqVec3 */
    GArray *colors;                   /* of the positions up to the last that has one */
    GArray *corners, *statements;
    double brightest;
} LqObj;

/* Reads the MTL files, and adds a node for each object and group. */
gboolean lq_obj_add_meshes(LqObj *obj, LqConversion *conversion, GError **error);
