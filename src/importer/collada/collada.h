/* A COLLADA file while it is being read. The reader owns all of it, and belongs to its conversion's
 * thread. Each function takes a NULL element as an empty one. */
#pragma once

#include "importer.h"

#include <assimp/scene.h>
#include <libxml/tree.h>

typedef const struct aiScene LqAssimpScene;

/* One curve on one number of an element. */
typedef struct {
    const xmlNode *animation;
    guint index;
    LqKeyCurve *curve;
} LqColladaDriver;

/* The numbers that an element holds. */
typedef struct {
    GArray *numbers, *drivers;
} LqColladaValue;

/* A <triangles>, or one of its like. */
typedef struct {
    const char *material; /* its symbol */
    gboolean has_normals, has_colors;
    GArray *uv_sets; /* guint: the numbers that the file gives them */
    GArray *rings; /* guint: of each polygon, its outline and holes. Empty if there are no holes */
} LqColladaPrimitive;

/* A geometry, by itself or under a skin. */
typedef struct {
    const GArray *primitives;
    LqVec3 origin; /* taken off the positions that assimp reads */
    guint twin;    /* among the children of assimp's root */
} LqColladaShape;

typedef struct {
    LqConversion *conversion;
    xmlDoc *document; /* whose _private is the reader */
    xmlNode *root;
    GHashTable *ids;
    GHashTable *values;  /* LqColladaValue, by element */
    GHashTable *shapes;  /* LqColladaShape, by <geometry> or <skin> */
    GHashTable *indices; /* in the model, of each <node> and <material> */
    GHashTable *meshes;  /* the model's, by what an instance says */
    GPtrArray *arrays;   /* that shapes borrow */
    GPtrArray *clips;    /* each a set of <animation> elements */
    GStringChunk *texts;
    LqAssimpScene *scene;
    const char *tool; /* that wrote it */
    gboolean is_damaged, is_from_blender;
    double metres; /* in a unit */
    LqSignals signals;
    GArray *decays; /* LqLampDecay */
    GError **error;
} LqCollada;

/* document.c */

/* Clear it even on failure. */
gboolean lq_collada_open(LqCollada *collada, LqConversion *conversion, GBytes *bytes,
                         GError **error);
void lq_collada_clear(LqCollada *collada);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqCollada, lq_collada_clear)

/* The number after `name` in the authoring tool's, or 0. */
double lq_collada_get_tool_version(const LqCollada *collada, const char *name);
/* For an instance whose URL names nothing here. FALSE with an error if that is in another file. */
gboolean lq_collada_report_lost(const LqCollada *collada, const xmlNode *instance);
/* Sets the error, and returns FALSE. */
gboolean lq_collada_refuse_element(const LqCollada *collada, const xmlNode *element);

/* Runs the statement after it for each child of `parent` that has the name, or for all with NULL.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): `element` is a name being declared.
#define LQ_EACH_ELEMENT(element, parent, name)                                                     \
    for (xmlNode *element = lq_xml_find(parent, name); element;                                    \
         element = lq_xml_find_from(element->next, name))
// NOLINTEND(bugprone-macro-parentheses)
gboolean lq_xml_is(const xmlNode *element, const char *name);
xmlNode *lq_xml_find(const xmlNode *parent, const char *name);
xmlNode *lq_xml_find_from(xmlNode *first, const char *name);
/* The first at any depth that has the name or, unless `attribute` is NULL, that attribute. */
xmlNode *lq_xml_search(const xmlNode *ancestor, const char *attribute, const char *name);
/* Each is "" where there is none. */
const char *lq_xml_get(const xmlNode *element, const char *attribute);
const char *lq_collada_get_text(const LqCollada *collada, const xmlNode *element);

/* Its name, or else its id or its sid. */
const char *lq_collada_get_name(const xmlNode *element);
/* What a URL or an id names, or NULL. */
xmlNode *lq_collada_resolve(const LqCollada *collada, const char *url);
/* The <source> of the <input> of `owner` that has that semantic, or NULL. */
xmlNode *lq_collada_find_input(const LqCollada *collada, const xmlNode *owner,
                               const char *semantic);
/* The array of a <source>, and its words for the caller to free. */
xmlNode *lq_collada_get_array(const xmlNode *source);
GStrv lq_collada_read_names(const LqCollada *collada, const xmlNode *source);
LqColladaValue *lq_collada_get_value(const LqCollada *collada, const xmlNode *element);
/* One of the element's numbers. */
double lq_collada_get(const LqCollada *collada, const xmlNode *element, guint index,
                      double fallback, const LqInstant *at);
LqVec3 lq_collada_get_vec3(const LqCollada *collada, const xmlNode *element, guint first,
                           const LqInstant *at);
/* The identity where the numbers run out. */
LqMat4 lq_collada_get_matrix(const LqCollada *collada, const xmlNode *element, guint first,
                             const LqInstant *at);

/* animation.c */

/* Gives the values their curves, and adds a take for each clip, or else one for all. */
gboolean lq_collada_read_animation(LqCollada *collada);

/* assimp.c */

LqAssimpScene *lq_assimp_read(LqConversion *conversion, const GString *text, GError **error);
void lq_assimp_free(LqAssimpScene *scene);

/* Each of `uv_sets` is one of the mesh's, or LQ_NONE. */
LqModelVertex lq_assimp_get_vertex(const struct aiMesh *mesh, guint index, const guint uv_sets[2]);

/* geometry.c */

/* Fills in `shapes` and `scene`. */
gboolean lq_collada_read_shapes(LqCollada *collada);

static inline const LqCollada *lq_collada_get_reader(const xmlNode *element) {
    return element->doc->_private;
}

/* transforms.c */

/* Adds the model's node for a <node>, with its transform, and returns its index. */
guint lq_collada_add_node(LqCollada *collada, const xmlNode *element, guint parent);
/* The transform of a <node>. */
LqMat4 lq_collada_get_local(const xmlNode *node, const LqInstant *at);

/* meshes.c */

/* Gives `node` the mesh of an <instance_geometry> or <instance_controller>, if that has any faces.
 * Its joints must have their nodes. */
gboolean lq_collada_add_mesh(LqCollada *collada, const xmlNode *instance, guint node);

/* materials.c */

/* Its index in the model. NULL is the default one. */
guint lq_collada_add_material(LqCollada *collada, const xmlNode *element);
