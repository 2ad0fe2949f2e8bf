/* Stores a model as binary glTF. Private to this library; it belongs to its model's thread. */
#pragma once

#include "model.h"
#include "json/json-writer.h"

/* The caller owns the bytes. */
GBytes *lq_glb_write(const LqModelData *model);

/* Accessors and views are listed beside the document, and join it at its end. */
typedef struct {
    const LqModelData *model;
    LqJsonWriter json;
    GArray *accessors, *views;
    GString *binary;
    GPtrArray *extensions; /* their names, static */
} LqGlbWriter;

typedef enum {
    LQ_GLB_BYTES = 5121,
    LQ_GLB_SHORTS = 5123,
    LQ_GLB_WORDS = 5125,
    LQ_GLB_FLOATS = 5126,
} LqGlbComponent;

/* Each copies the data and returns the new index. Floats are given bounds if asked. */
guint lq_glb_add_view(LqGlbWriter *writer, const void *data, gsize size);
guint lq_glb_add_accessor(LqGlbWriter *writer, LqGlbComponent component, guint width,
                          const void *data, guint count, gboolean has_bounds);
/* Begins the member `name` of an "extensions" object that is open, and declares it. */
void lq_glb_begin_extension(LqGlbWriter *writer, const char *name);
/* glTF allows no empty list or object, so each of these takes back one that got no entry. */
typedef struct {
    LqJsonWriter before;
    gsize start;
} LqGlbScope;
LqGlbScope lq_glb_begin(LqGlbWriter *writer, const char *name, char bracket);
void lq_glb_end(LqGlbWriter *writer, LqGlbScope scope, char bracket);
void lq_glb_put_vec3(LqGlbWriter *writer, const char *name, LqVec3 vector);

/* Each writes its lists of the document. A mesh or material has the same index as in the model. */
void lq_glb_put_materials(LqGlbWriter *writer);
void lq_glb_put_meshes(LqGlbWriter *writer);
void lq_glb_put_nodes(LqGlbWriter *writer);

/* Of a node. Each is LQ_NONE where it has none. */
typedef struct {
    guint camera, light, skin;
    guint first_child, next_sibling;
} LqGlbLinks;

void lq_glb_put_animations(LqGlbWriter *writer, const LqGlbLinks *links);
