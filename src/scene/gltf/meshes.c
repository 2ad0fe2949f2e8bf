/* Completes each primitive of a mesh, and adds the mesh to the scene's data. */
#include "gltf.h"
#include "mesh/float-arrays.h"

static const float *take_stream(LqPrimitiveBuilder *builder, guint role, LqSceneData *contents) {
    return lq_scene_data_keep(contents, g_steal_pointer(&builder->streams[role].values));
}

/* Colours of three numbers get that alpha. */
static const float *take_colors(LqPrimitiveBuilder *builder, guint role, float alpha,
                                LqSceneData *contents) {
    const LqStream *stream = &builder->streams[role];
    if (stream->width != 3)
        return take_stream(builder, role, contents);
    float *colors = lq_scene_data_keep(contents, g_new(float, (gsize)builder->vertex_count * 4));
    for (gsize i = 0; i < builder->vertex_count; i++) {
        lq_floats_set(colors, i, 4, lq_floats_get(stream->values, i, 3));
        colors[i * 4 + 3] = alpha;
    }
    return colors;
}

/* A joint with no weight becomes joint 0, whatever an exporter left there, and a vertex with no
 * weight at all follows that one. Returns the highest joint, or LQ_NONE if one cannot be. */
static guint read_influences(const LqPrimitiveBuilder *builder, gsize vertex, guint count,
                             guint16 *joints, float *weights) {
    double total = 0;
    guint highest = 0;
    for (guint i = 0; i < count; i++) {
        gsize at = vertex * 4 + i % 4;
        weights[i] = fmaxf(builder->streams[LQ_STREAM_WEIGHTS_0 + i / 4].values[at], 0);
        float joint = weights[i] > 0 ? builder->streams[LQ_STREAM_JOINTS_0 + i / 4].values[at] : 0;
        if (joint < 0 || joint > G_MAXUINT16 || joint != floorf(joint))
            return LQ_NONE;
        joints[i] = (guint16)joint;
        highest = MAX(highest, joints[i]);
        total += weights[i];
    }
    for (guint i = 0; i < count; i++)
        weights[i] = total > 0 ? (float)(weights[i] / total) : (float)(i == 0);
    return highest;
}

static gboolean take_influences(const LqPrimitiveBuilder *builder, LqPrimitive *primitive,
                                LqGltfMesh *mesh, LqSceneData *contents) {
    if (!builder->streams[LQ_STREAM_JOINTS_0].values)
        return TRUE;
    guint each = 4;
    while (each < LQ_MAX_INFLUENCES && builder->streams[LQ_STREAM_JOINTS_0 + each / 4].values)
        each += 4;
    gsize total = (gsize)builder->vertex_count * each;
    guint16 *joints = lq_scene_data_keep(contents, g_new(guint16, total));
    float *weights = lq_scene_data_keep(contents, g_new(float, total));
    for (gsize i = 0; i < builder->vertex_count; i++) {
        guint highest = read_influences(builder, i, each, joints + i * each, weights + i * each);
        if (highest == LQ_NONE)
            return FALSE;
        mesh->joint_count = MAX(mesh->joint_count, highest + 1);
    }
    primitive->influences = each;
    primitive->joints = joints;
    primitive->weights = weights;
    return TRUE;
}

static void take_targets(LqPrimitiveBuilder *builder, LqPrimitive *primitive,
                         LqSceneData *contents) {
    guint count = (builder->stream_count - LQ_STREAM_TARGETS) / LQ_STREAMS_PER_TARGET;
    LqMorphTarget *targets = lq_scene_data_keep(contents, g_new(LqMorphTarget, count));
    for (guint i = 0; i < count; i++) {
        guint first = LQ_STREAM_TARGETS + i * LQ_STREAMS_PER_TARGET;
        targets[i].positions = take_stream(builder, first + LQ_STREAM_POSITIONS, contents);
        targets[i].normals = take_stream(builder, first + LQ_STREAM_NORMALS, contents);
        targets[i].tangents = take_stream(builder, first + LQ_STREAM_TANGENTS, contents);
        for (guint set = 0; set < LQ_UV_SETS; set++)
            targets[i].uvs[set] = take_stream(builder, first + LQ_STREAM_UV_0 + set, contents);
        targets[i].colors = take_colors(builder, first + LQ_STREAM_COLORS, 0, contents);
    }
    primitive->morph_targets.items = targets;
    primitive->morph_targets.count = count;
}

static LqPrimitive take_primitive(LqPrimitiveBuilder *builder, guint material,
                                  LqSceneData *contents) {
    LqPrimitive primitive = {
        .id = lq_scene_data_make_id(),
        .topology = builder->topology,
        .material = material,
        .vertex_count = builder->vertex_count,
    };
    primitive.positions = take_stream(builder, LQ_STREAM_POSITIONS, contents);
    primitive.normals = builder->is_flat ? NULL : take_stream(builder, LQ_STREAM_NORMALS, contents);
    primitive.tangents = take_stream(builder, LQ_STREAM_TANGENTS, contents);
    for (guint set = 0; set < LQ_UV_SETS; set++)
        primitive.uvs[set] = take_stream(builder, LQ_STREAM_UV_0 + set, contents);
    primitive.dual_shares = take_stream(builder, LQ_STREAM_DUAL_SHARES, contents);
    primitive.colors = take_colors(builder, LQ_STREAM_COLORS, 1, contents);
    primitive.indices.items = lq_scene_data_keep(contents, g_steal_pointer(&builder->indices));
    primitive.indices.count = builder->index_count;
    primitive.bounds = lq_floats_get_bounds(primitive.positions, primitive.vertex_count);
    take_targets(builder, &primitive, contents);
    return primitive;
}

/* The texture whose coordinates give the tangents, or NULL where the material needs none. */
static const LqTexture *find_normal_map(const LqMaterial *material) {
    const LqTexture *base = &material->textures[LQ_TEXTURE_NORMAL];
    const LqTexture *coat = &material->textures[LQ_TEXTURE_CLEARCOAT_NORMAL];
    if (base->image != LQ_NONE || coat->image != LQ_NONE)
        return base->image != LQ_NONE ? base : coat;
    return lq_material_may_use(material, &material->anisotropy)
               ? &material->textures[LQ_TEXTURE_ANISOTROPY]
               : NULL;
}

static gboolean has_attribute(const LqJson *primitive, const char *name) {
    LqJson attributes = lq_json_get_member(primitive, "attributes");
    return lq_json_get_member(&attributes, name).node != NULL;
}

static gboolean complete(LqGltf *gltf, const LqJson *json, LqPrimitiveBuilder *builder,
                         const LqTexture *normal_map) {
    guint64 vertices =
        MIN((guint64)builder->vertex_count + lq_primitive_builder_count_missing_normals(builder),
            builder->index_count);
    /* With room for the normals and tangents that it, or a GPU's copy of it, may be given. */
    if (!lq_gltf_reserve(gltf, json,
                         vertices *
                             (lq_primitive_builder_get_vertex_size(builder) + 7 * sizeof(float))))
        return FALSE;
    lq_primitive_builder_drop_unused(builder);
    lq_primitive_builder_complete_normals(builder, normal_map != NULL);
    if (normal_map && builder->topology == LQ_TOPOLOGY_TRIANGLES)
        lq_primitive_builder_complete_tangents(builder, normal_map);
    return TRUE;
}

static void add_primitive(LqGltf *gltf, const LqJson *json, LqGltfMesh *mesh, GArray *primitives,
                          LqSceneData *contents) {
    LqGltfMaterial material = lq_gltf_add_material_of(gltf, json, contents);
    const LqTexture *normal_map =
        find_normal_map(&g_array_index(contents->materials, LqMaterial, material.index));
    /* Anisotropy needs tangents even with no texture. */
    if (normal_map && material.uv_sets[0] == LQ_NONE && has_attribute(json, "TEXCOORD_0"))
        material.uv_sets[0] = 0;
    g_auto(LqPrimitiveBuilder) builder = {0};
    if (!lq_gltf_read_primitive(gltf, json, material.uv_sets, normal_map != NULL, &builder) ||
        !complete(gltf, json, &builder, normal_map))
        return;
    LqPrimitive primitive = take_primitive(&builder, material.index, contents);
    if (!take_influences(&builder, &primitive, mesh, contents))
        lq_json_report(json, LQ_PROBLEM_BAD_VALUE, _("joints must be whole numbers up to 65535"));
    mesh->morph_count = MAX(mesh->morph_count, primitive.morph_targets.count);
    g_array_append_val(primitives, primitive);
}

static gpointer make_mesh(LqGltf *gltf, const LqJson *json, gpointer data) {
    LqSceneData *contents = data;
    LqGltfMesh *mesh = g_new0(LqGltfMesh, 1);
    GArray *primitives = g_array_new(FALSE, FALSE, sizeof(LqPrimitive));
    LqJson list = lq_gltf_get_array(json, "primitives");
    LQ_EACH_JSON (primitive, &list)
        if (lq_json_expect_object(&primitive) && !g_cancellable_is_cancelled(gltf->cancellable))
            add_primitive(gltf, &primitive, mesh, primitives, contents);
    LqMesh made = {.primitives.count = primitives->len};
    made.primitives.items = lq_scene_data_keep(contents, g_array_free(primitives, FALSE));
    mesh->index = lq_scene_data_add(contents->meshes, &made);
    return mesh;
}

const LqGltfMesh *lq_gltf_add_mesh(LqGltf *gltf, const LqJson *reference, LqSceneData *contents) {
    return lq_gltf_load_once(gltf, reference, LQ_GLTF_MESHES, make_mesh, contents, g_free);
}
