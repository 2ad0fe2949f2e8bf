/* Has assimp read the meshes and the skins' weights. It gets a document of only those, with a node
 * for each, in the forms that it reads rightly. */
#include "collada.h"

/* From here out, binary32 has steps of a thousandth. */
#define FAR 1e4

typedef struct {
    LqCollada *collada;
    GString *text, *nodes;
    guint count; /* of the nodes */
} ShapeWriter;

static void set_attribute(xmlNode *element, const char *name, guint number) {
    g_autofree char *text = g_strdup_printf("%u", number);
    xmlSetProp(element, (const xmlChar *)name, (const xmlChar *)text);
}

/* An element inside it may be referred to, and so nothing is freed then. */
static void set_text(xmlNode *element, const char *text) {
    while (element->children && !lq_xml_find(element, NULL)) {
        xmlNode *old = element->children;
        xmlUnlinkNode(old);
        xmlFreeNode(old);
    }
    xmlNodeAddContent(element, (const xmlChar *)text);
}

/* It stays in the document, which may refer to it, under a name that assimp passes over. */
static void hide(xmlNode *element) {
    xmlNodeSetName(element, (const xmlChar *)"extra");
}

/* assimp takes a set's number for its place, so each primitive's are numbered from 0. */
static void read_inputs(const xmlNode *owner, LqColladaPrimitive *primitive) {
    LQ_EACH_ELEMENT (input, owner, "input") {
        const char *semantic = lq_xml_get(input, "semantic");
        primitive->has_normals |= g_str_equal(semantic, "NORMAL");
        if (g_str_equal(semantic, "COLOR"))
            set_attribute(input, "set", (guint)primitive->has_colors++);
        if (!g_str_equal(semantic, "TEXCOORD"))
            continue;
        guint set = (guint)g_ascii_strtoull(lq_xml_get(input, "set"), NULL, 10);
        set_attribute(input, "set", primitive->uv_sets->len);
        g_array_append_val(primitive->uv_sets, set);
    }
}

/* assimp knows no holes, so it gets each as a polygon after its outline. */
static void flatten_holes(xmlNode *polygons, GArray *rings) {
    guint count = 0;
    for (xmlNode *polygon = lq_xml_find(polygons, NULL), *next; polygon; polygon = next) {
        next = lq_xml_find_from(polygon->next, NULL);
        guint own = lq_xml_is(polygon, "p") != FALSE;
        for (xmlNode *ring; lq_xml_is(polygon, "ph") && (ring = lq_xml_find(polygon, NULL)); own++)
            xmlNodeSetName(xmlAddPrevSibling(polygon, ring), (const xmlChar *)"p");
        if (lq_xml_is(polygon, "ph"))
            hide(polygon);
        g_array_append_vals(rings, &own, own > 0);
        count += own;
    }
    set_attribute(polygons, "count", count);
}

static GArray *keep_array(const LqCollada *collada, gsize element_size) {
    GArray *array = g_array_new(FALSE, FALSE, (guint)element_size);
    g_ptr_array_add(collada->arrays, array);
    return array;
}

static gboolean has_corners(const xmlNode *element) {
    const xmlNode *list = lq_xml_search(element, NULL, "p");
    return list && list->children && !xmlIsBlankNode(list->children) &&
           !g_str_equal(lq_xml_get(element, "count"), "0");
}

static GArray *read_primitives(const LqCollada *collada, const xmlNode *mesh) {
    static const char *const names[] = {"lines",     "linestrips", "polygons",  "polylist",
                                        "triangles", "trifans",    "tristrips", NULL};
    GArray *primitives = keep_array(collada, sizeof(LqColladaPrimitive));
    LQ_EACH_ELEMENT (element, mesh, NULL) {
        if (!g_strv_contains(names, (const char *)element->name))
            continue;
        if (!has_corners(element)) {
            hide(element);
            continue;
        }
        LqColladaPrimitive primitive = {lq_xml_get(element, "material"),
                                        .uv_sets = keep_array(collada, sizeof(guint)),
                                        .rings = keep_array(collada, sizeof(guint))};
        read_inputs(lq_xml_find(mesh, "vertices"), &primitive);
        read_inputs(element, &primitive);
        if (lq_xml_find(element, "ph"))
            flatten_holes(element, primitive.rings);
        g_array_append_val(primitives, primitive);
    }
    return primitives;
}

/* assimp keeps binary32, so far positions are given from the first of them. Returns that one. */
static LqVec3 move_to_origin(const LqCollada *collada, const xmlNode *mesh) {
    xmlNode *array = lq_collada_get_array(
        lq_collada_find_input(collada, lq_xml_find(mesh, "vertices"), "POSITION"));
    const GArray *numbers = lq_collada_get_value(collada, array)->numbers;
    LqVec3 origin = lq_collada_get_vec3(collada, array, 0, LQ_AT_REST);
    if (!(lq_vec3_length(origin) > FAR) || numbers->len % 3 != 0)
        return (LqVec3){0};
    g_autoptr(GString) text = g_string_new(NULL);
    LQ_EACH_IN_ARRAY (const double, number, numbers)
        g_string_append_printf(text, "%.9g ",
                               *number - g_array_index(numbers, double, number_at % 3));
    set_text(array, text->str);
    return origin;
}

static int append_text(void *text, const char *data, int size) {
    g_string_append_len(text, data, size);
    return size;
}

/* Ids may be missing or repeated, so it makes its own. */
static void add_shape(ShapeWriter *writer, xmlNode *element, const xmlNode *key,
                      LqColladaShape shape) {
    shape.twin = writer->count++;
    set_attribute(element, "id", shape.twin);
    g_hash_table_insert(writer->collada->shapes, (gpointer)key, g_memdup2(&shape, sizeof shape));
    xmlOutputBuffer *output = xmlOutputBufferCreateIO(append_text, NULL, writer->text, NULL);
    xmlNodeDumpOutput(output, element->doc, element, 0, 0, "UTF-8");
    xmlOutputBufferClose(output);
    g_string_append_printf(writer->nodes, "<node id='n%u'><instance_%s url='#%u'/></node>",
                           shape.twin, element->name, shape.twin);
}

static void add_geometry(ShapeWriter *writer, xmlNode *geometry) {
    const xmlNode *mesh = lq_xml_find(geometry, "mesh");
    LqColladaShape shape = {read_primitives(writer->collada, mesh)};
    if (shape.primitives->len == 0)
        return;
    shape.origin = move_to_origin(writer->collada, mesh);
    add_shape(writer, geometry, geometry, shape);
    /* The numbers are most of a large file, and are not needed again. */
    LQ_EACH_ELEMENT (part, mesh, NULL)
        LQ_EACH_ELEMENT (list, part, NULL)
            if (lq_xml_is(list, "p") || lq_xml_is(list, "float_array"))
                set_text(list, NULL);
}

/* assimp cannot skin a morph, so it gets the morph's base. */
static void add_skin(ShapeWriter *writer, xmlNode *controller) {
    const LqCollada *collada = writer->collada;
    xmlNode *skin = lq_xml_find(controller, "skin");
    const xmlNode *source = lq_collada_resolve(collada, lq_xml_get(skin, "source"));
    if (lq_xml_is(source, "controller"))
        source = lq_collada_resolve(collada, lq_xml_get(lq_xml_find(source, "morph"), "source"));
    const LqColladaShape *base = g_hash_table_lookup(collada->shapes, source);
    if (!base || !lq_xml_is(source, "geometry"))
        return;
    /* assimp 5.2 misreads a list that begins with a space. */
    LQ_EACH_ELEMENT (list, lq_xml_find(skin, "vertex_weights"), NULL)
        if (lq_xml_is(list, "vcount") || lq_xml_is(list, "v"))
            set_text(list, lq_collada_get_text(collada, list));
    g_autofree char *stated = g_strdup(lq_xml_get(skin, "source"));
    g_autofree char *url = g_strdup_printf("#%u", base->twin);
    xmlSetProp(skin, (const xmlChar *)"source", (const xmlChar *)url);
    add_shape(writer, controller, skin, *base);
    xmlSetProp(skin, (const xmlChar *)"source", (const xmlChar *)stated);
}

gboolean lq_collada_read_shapes(LqCollada *collada) {
    g_autoptr(GString) nodes = g_string_new(NULL),
                       text = g_string_new("<COLLADA version='1.4.1'><library_geometries>");
    ShapeWriter writer = {collada, text, nodes};
    LQ_EACH_ELEMENT (library, collada->root, "library_geometries")
        LQ_EACH_ELEMENT (geometry, library, "geometry")
            add_geometry(&writer, geometry);
    g_string_append(text, "</library_geometries><library_controllers>");
    LQ_EACH_ELEMENT (library, collada->root, "library_controllers")
        LQ_EACH_ELEMENT (controller, library, "controller")
            add_skin(&writer, controller);
    g_string_append_printf(text,
                           "</library_controllers><library_visual_scenes>"
                           "<visual_scene id='scene'>%s</visual_scene></library_visual_scenes>"
                           "<scene><instance_visual_scene url='#scene'/></scene></COLLADA>",
                           nodes->str);
    if (writer.count > 0)
        collada->scene = lq_assimp_read(collada->conversion, text, collada->error);
    return writer.count == 0 || collada->scene;
}
