/* An instance of a COLLADA geometry, with its materials, its skin and its morph. */
#include "collada.h"
#include "mesh/float-arrays.h"

#include <meshoptimizer.h>

typedef struct {
    LqCollada *collada;
    const xmlNode *instance, *skin, *morph; /* the last two may be NULL */
    const LqColladaShape *shape;
    LqModelMesh *mesh;
    guint corner_count; /* each corner is a control point */
} MeshReader;

/* NULL if assimp has read another number of them. */
static const struct aiMesh *get_source(const LqCollada *collada, const LqColladaShape *shape,
                                       guint primitive) {
    const struct aiNode *root = collada->scene->mRootNode;
    const struct aiNode *twin =
        shape && shape->twin < root->mNumChildren ? root->mChildren[shape->twin] : NULL;
    return twin && twin->mNumMeshes == shape->primitives->len && primitive < twin->mNumMeshes
               ? collada->scene->mMeshes[twin->mMeshes[primitive]]
               : NULL;
}

static const xmlNode *find_bindings(const xmlNode *instance) {
    return lq_xml_find(lq_xml_find(instance, "bind_material"), "technique_common");
}

/* With no symbol, or a wrong one, an instance's only material is meant. */
static const xmlNode *find_binding(const xmlNode *instance, const char *symbol) {
    const xmlNode *first = lq_xml_find(find_bindings(instance), "instance_material");
    LQ_EACH_ELEMENT (binding, find_bindings(instance), "instance_material")
        if (g_str_equal(lq_xml_get(binding, "symbol"), symbol))
            return binding;
    return first && !lq_xml_find_from(first->next, "instance_material") ? first : NULL;
}

typedef struct {
    const xmlNode *binding;
    const LqColladaPrimitive *primitive;
} BoundPrimitive;

/* Exporters often leave a set unbound, or misnumber a mesh's only one. */
static guint find_uv_set(gconstpointer mesh, const char *name) {
    const xmlNode *binding = ((const BoundPrimitive *)mesh)->binding;
    const LqColladaPrimitive *primitive = ((const BoundPrimitive *)mesh)->primitive;
    if (!name || primitive->uv_sets->len == 0)
        return LQ_NONE;
    LQ_EACH_ELEMENT (input, binding, "bind_vertex_input")
        LQ_EACH_IN_ARRAY (const guint, set, primitive->uv_sets)
            if (g_str_equal(lq_xml_get(input, "semantic"), name) &&
                g_ascii_strtoull(lq_xml_get(input, "input_set"), NULL, 10) == *set)
                return set_at;
    return 0;
}

static void add_faces(LqModelSurface *surface, const struct aiMesh *source, const GArray *rings) {
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint face = 0, polygon = 0; face < source->mNumFaces; polygon++) {
        guint count = polygon < rings->len ? g_array_index(rings, guint, polygon) : 1;
        g_array_set_size(corners, 0);
        g_array_set_size(sizes, 0);
        for (; count-- > 0 && face < source->mNumFaces; face++) {
            g_array_append_vals(corners, source->mFaces[face].mIndices,
                                source->mFaces[face].mNumIndices);
            g_array_append_val(sizes, source->mFaces[face].mNumIndices);
        }
        lq_model_add_polygon(surface, &g_array_index(corners, guint32, 0),
                             &g_array_index(sizes, guint, 0), sizes->len);
    }
}

static gboolean add_surface(MeshReader *reader, const LqColladaPrimitive *primitive,
                            const struct aiMesh *source) {
    LqCollada *collada = reader->collada;
    const xmlNode *binding = find_binding(reader->instance, primitive->material);
    const xmlNode *element =
        lq_collada_resolve(collada, binding ? lq_xml_get(binding, "target") : primitive->material);
    guint material =
        lq_collada_add_material(collada, lq_xml_is(element, "material") ? element : NULL);
    guint sets[2];
    lq_model_bind_uv_sets(collada->conversion->model.materials->pdata[material], find_uv_set,
                          &(BoundPrimitive){binding, primitive}, sets);
    LqModelSurface *surface = lq_model_add_surface(reader->mesh, material);
    surface->white = primitive->has_colors ? 1 : 0;
    for (guint i = 0; i < source->mNumVertices; i++) {
        LqModelVertex vertex = lq_assimp_get_vertex(source, i, sets);
        vertex.position = lq_vec3_add(vertex.position, reader->shape->origin);
        vertex.control_point = reader->skin || reader->morph ? reader->corner_count++ : 0;
        if (!primitive->has_normals)
            memset(vertex.normal, 0, sizeof vertex.normal);
        if (!isfinite(vertex.position.x + vertex.position.y + vertex.position.z))
            return FALSE;
        g_array_append_val(surface->vertices, vertex);
    }
    add_faces(surface, source, primitive->rings);
    return TRUE;
}

/* A joint is named by its sid below a <skeleton>, or else in any way anywhere. LQ_NONE if not. */
static guint find_joint(const MeshReader *reader, const char *name) {
    const LqCollada *collada = reader->collada;
    const xmlNode *joint = NULL;
    LQ_EACH_ELEMENT (skeleton, reader->instance, "skeleton") {
        const xmlNode *root = lq_collada_resolve(collada, lq_collada_get_text(collada, skeleton));
        if (!joint)
            joint = g_str_equal(lq_xml_get(root, "sid"), name) ? root
                                                               : lq_xml_search(root, "sid", name);
    }
    const xmlNode *scenes = lq_xml_find(collada->root, "library_visual_scenes");
    joint = lq_xml_is(joint, "node") ? joint : lq_collada_resolve(collada, name);
    joint = lq_xml_is(joint, "node") ? joint : lq_xml_search(scenes, "sid", name);
    joint = lq_xml_is(joint, "node") ? joint : lq_xml_search(scenes, "name", name);
    return lq_xml_is(joint, "node")
               ? GPOINTER_TO_UINT(g_hash_table_lookup(collada->indices, joint)) - 1
               : LQ_NONE;
}

static void add_weights(const MeshReader *reader, guint bone, guint joint) {
    for (guint i = 0, first = 0; i < reader->shape->primitives->len; i++) {
        const struct aiMesh *source = get_source(reader->collada, reader->shape, i);
        for (guint k = 0; bone < source->mNumBones && k < source->mBones[bone]->mNumWeights; k++) {
            struct aiVertexWeight weight = source->mBones[bone]->mWeights[k];
            lq_model_add_influence(&g_array_index(reader->mesh->influences, LqModelInfluences,
                                                  first + weight.mVertexId),
                                   joint, (double)weight.mWeight);
        }
        first += source->mNumVertices;
    }
}

/* Corners with the same influences become one control point, so that they can be welded. */
static void share_influences(LqModelMesh *mesh) {
    GArray *influences = mesh->influences;
    g_autofree guint *remap = g_new(guint, influences->len);
    gsize count = meshopt_generateVertexRemap(remap, NULL, influences->len, influences->data,
                                              influences->len, sizeof(LqModelInfluences));
    meshopt_remapVertexBuffer(influences->data, influences->data, influences->len,
                              sizeof(LqModelInfluences), remap);
    g_array_set_size(influences, (guint)count);
    LQ_EACH_POINTER (LqModelSurface, surface, mesh->surfaces)
        LQ_EACH_IN_ARRAY (LqModelVertex, vertex, surface->vertices)
            vertex->control_point = remap[vertex->control_point];
}

/* From 2.79, Blender gives the mesh's place in its parent, where the format has its place in the
 * world. */
static LqMat4 read_bind_shape(const MeshReader *reader) {
    const LqCollada *collada = reader->collada;
    LqMat4 shape = lq_collada_get_matrix(collada, lq_xml_find(reader->skin, "bind_shape_matrix"), 0,
                                         LQ_AT_REST);
    if (!collada->is_from_blender || lq_collada_get_tool_version(collada, "Blender ") < 2.79)
        return shape;
    for (const xmlNode *above = reader->instance->parent->parent; lq_xml_is(above, "node");
         above = above->parent) {
        LqMat4 local = lq_collada_get_local(above, LQ_AT_REST);
        shape = lq_mat4_multiply(&local, &shape);
    }
    return shape;
}

static void add_skin(const MeshReader *reader, guint node) {
    const LqCollada *collada = reader->collada;
    const xmlNode *joints = lq_xml_find(reader->skin, "joints");
    const xmlNode *matrices =
        lq_collada_get_array(lq_collada_find_input(collada, joints, "INV_BIND_MATRIX"));
    g_auto(GStrv) names =
        lq_collada_read_names(collada, lq_collada_find_input(collada, joints, "JOINT"));
    LqMat4 shape = read_bind_shape(reader);
    g_array_set_size(reader->mesh->influences, reader->corner_count);
    for (guint i = 0; names[i] && i < G_MAXUINT16; i++) {
        LqMat4 inverse = lq_collada_get_matrix(collada, matrices, 16 * i, LQ_AT_REST);
        LqModelJoint joint = {find_joint(reader, names[i]), lq_mat4_multiply(&inverse, &shape)};
        if (joint.node == LQ_NONE) {
            lq_conversion_warn(collada->conversion, LQ_PROBLEM_BAD_REFERENCE,
                               _("a skin names the joint \"%s\", which is not in the scene"),
                               names[i]);
            continue;
        }
        add_weights(reader, i, reader->mesh->joints->len);
        g_array_append_val(reader->mesh->joints, joint);
    }
    lq_model_bind_loose_points(reader->mesh, (LqModelJoint){node, shape});
    if (!reader->morph)
        share_influences(reader->mesh);
}

/* A target is a whole mesh with the same corners, or for "RELATIVE" the offsets themselves. */
static gboolean add_target(const MeshReader *reader, const xmlNode *geometry) {
    const LqColladaShape *shape = g_hash_table_lookup(reader->collada->shapes, geometry);
    GArray *offsets =
        lq_model_add_target(reader->mesh, lq_xml_get(geometry, "name"), reader->corner_count);
    double base = g_str_equal(lq_xml_get(reader->morph, "method"), "RELATIVE") ? 0 : 1;
    LQ_EACH_POINTER (const LqModelSurface, surface, reader->mesh->surfaces) {
        const struct aiMesh *source = get_source(reader->collada, shape, surface_at);
        if (!source || source->mNumVertices != surface->vertices->len)
            return FALSE;
        LQ_EACH_IN_ARRAY (const LqModelVertex, vertex, surface->vertices) {
            LqModelVertex moved =
                lq_assimp_get_vertex(source, vertex_at, (guint[]){LQ_NONE, LQ_NONE});
            LqModelOffset *offset = &g_array_index(offsets, LqModelOffset, vertex->control_point);
            lq_floats_set(offset->position, 0, 3,
                          lq_vec3_sub(lq_vec3_add(moved.position, shape->origin),
                                      lq_vec3_scale(vertex->position, base)));
            for (int i = 0; source->mNormals && i < 3; i++)
                offset->normal[i] = moved.normal[i] - (float)base * vertex->normal[i];
        }
    }
    return TRUE;
}

static gboolean read_mesh(MeshReader *reader, guint node) {
    const LqCollada *collada = reader->collada;
    LQ_EACH_IN_ARRAY (const LqColladaPrimitive, primitive, reader->shape->primitives) {
        const struct aiMesh *source = get_source(collada, reader->shape, primitive_at);
        if (!source || source->mNumVertices == 0 || !add_surface(reader, primitive, source))
            return lq_collada_refuse_element(collada, reader->instance);
    }
    const xmlNode *targets =
        lq_collada_find_input(collada, lq_xml_find(reader->morph, "targets"), "MORPH_TARGET");
    g_auto(GStrv) names = lq_collada_read_names(collada, targets);
    for (char **name = names; *name; name++)
        if (!add_target(reader, lq_collada_resolve(collada, *name)))
            return lq_collada_refuse_element(collada, reader->morph);
    if (reader->skin)
        add_skin(reader, node);
    return TRUE;
}

static void signal_weight(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const xmlNode *weights = signal->data;
    value[0] = lq_collada_get(lq_collada_get_reader(weights), weights, signal->target, 0, at);
}

/* Instances that say the same share a mesh, unless it is skinned. For the caller to free. */
static char *make_key(const MeshReader *reader, guint node) {
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%u %s", reader->skin ? node : LQ_NONE,
                    lq_xml_get(reader->instance, "url"));
    LQ_EACH_ELEMENT (binding, find_bindings(reader->instance), "instance_material") {
        g_string_append_printf(key, "\n%s %s", lq_xml_get(binding, "symbol"),
                               lq_xml_get(binding, "target"));
        LQ_EACH_ELEMENT (input, binding, "bind_vertex_input")
            g_string_append_printf(key, " %s %s", lq_xml_get(input, "semantic"),
                                   lq_xml_get(input, "input_set"));
    }
    return g_string_free(key, FALSE);
}

/* Blender writes a mesh's morph, but instances the mesh itself. */
static const xmlNode *find_unused_morph(const LqCollada *collada, const xmlNode *geometry) {
    LQ_EACH_ELEMENT (controller, lq_xml_find(collada->root, "library_controllers"), "controller")
        LQ_EACH_ELEMENT (morph, controller, "morph")
            if (lq_collada_resolve(collada, lq_xml_get(morph, "source")) == geometry)
                return morph;
    return NULL;
}

gboolean lq_collada_add_mesh(LqCollada *collada, const xmlNode *instance, guint node) {
    LqModelData *model = &collada->conversion->model;
    const xmlNode *source = lq_collada_resolve(collada, lq_xml_get(instance, "url"));
    MeshReader reader = {collada, instance, lq_xml_find(source, "skin")};
    if (reader.skin)
        source = lq_collada_resolve(collada, lq_xml_get(reader.skin, "source"));
    if ((reader.morph = lq_xml_find(source, "morph")))
        source = lq_collada_resolve(collada, lq_xml_get(reader.morph, "source"));
    else if (collada->is_from_blender)
        reader.morph = find_unused_morph(collada, source);
    if (!source)
        return lq_collada_report_lost(collada, instance);
    if (lq_xml_find(source, "brep"))
        return lq_conversion_refuse_surfaces(collada->conversion, "brep", collada->error);
    if (!(reader.shape = g_hash_table_lookup(collada->shapes, reader.skin ? reader.skin : source)))
        return TRUE;
    g_autofree char *key = make_key(&reader, node);
    if (!g_hash_table_contains(collada->meshes, key)) {
        g_hash_table_insert(collada->meshes, g_strdup(key),
                            GUINT_TO_POINTER(lq_model_add_mesh(model)));
        reader.mesh = model->meshes->pdata[model->meshes->len - 1];
        if (!read_mesh(&reader, node))
            return FALSE;
    }
    guint mesh = GPOINTER_TO_UINT(g_hash_table_lookup(collada->meshes, key));
    ((LqModelNode *)model->nodes->pdata[node])->mesh = mesh;
    const xmlNode *weights = lq_collada_get_array(
        lq_collada_find_input(collada, lq_xml_find(reader.morph, "targets"), "MORPH_WEIGHT"));
    for (guint i = 0; weights && i < ((LqModelMesh *)model->meshes->pdata[mesh])->targets->len; i++)
        lq_signals_add(&collada->signals,
                       (LqSignal){node, LQ_MODEL_WEIGHT, signal_weight, weights, i});
    return TRUE;
}
