/* An FBX mesh's skin and shape keys. */
#include "fbx.h"
#include "mesh/float-arrays.h"

/* One of a channel's shapes. Each is at full strength when the channel is at its percentage. */
typedef struct {
    const LqFbxObject *owner; /* of the channel's value */
    const char *property;
    double stated;
    const double *stops; /* all those percentages, and 0, in order */
    guint stop_count;
    double own;
} ShapeKey;

/* A cluster's "Transform" takes the mesh's model to its joint. */
static gboolean add_cluster(const LqFbx *fbx, const LqFbxMesh *source, const LqFbxObject *cluster,
                            const LqMat4 *geometric) {
    const LqFbxObject *bone = lq_fbx_find_source(cluster, "Model", NULL);
    g_autoptr(GArray) indices = lq_fbx_read_array(cluster->record, "Indexes");
    g_autoptr(GArray) weights = lq_fbx_read_array(cluster->record, "Weights");
    g_autoptr(GArray) matrix = lq_fbx_read_array(cluster->record, "Transform");
    LqModelMesh *mesh = source->mesh;
    if (!indices || !weights || !matrix || indices->len != weights->len ||
        mesh->joints->len >= G_MAXUINT16)
        return lq_fbx_refuse_object(fbx, cluster);
    if (!bone || bone->index == LQ_NONE || indices->len == 0)
        return TRUE;
    LqModelJoint joint = {bone->index, LQ_MAT4_IDENTITY};
    if (matrix->len == 16)
        memcpy(joint.inverse_bind.m, matrix->data, sizeof joint.inverse_bind.m);
    joint.inverse_bind = lq_mat4_multiply(&joint.inverse_bind, geometric);
    LQ_EACH_IN_ARRAY (const double, index, indices)
        if (lq_fbx_to_index(*index, mesh->influences->len) != LQ_NONE)
            lq_model_add_influence(
                &g_array_index(mesh->influences, LqModelInfluences, (guint)*index),
                mesh->joints->len, g_array_index(weights, double, index_at));
    g_array_append_val(mesh->joints, joint);
    return TRUE;
}

/* A blended skin lists how much of each point is skinned by dual quaternions. */
static gboolean read_skinning_type(const LqFbxRecord *skin, GArray *influences) {
    LqText type = lq_fbx_get_text(lq_fbx_find(skin, "SkinningType"), 0);
    LQ_EACH_IN_ARRAY (LqModelInfluences, point, influences)
        point->dual_share = lq_text_is(type, "DualQuaternion") ? 1 : 0;
    if (!lq_text_is(type, "Blend"))
        return TRUE;
    g_autoptr(GArray) indices = lq_fbx_read_array(skin, "Indexes");
    g_autoptr(GArray) shares = lq_fbx_read_array(skin, "BlendWeights");
    if (!indices || !shares)
        return FALSE;
    LQ_EACH_IN_ARRAY (const double, index, indices)
        if (index_at < shares->len && lq_fbx_to_index(*index, influences->len) != LQ_NONE)
            g_array_index(influences, LqModelInfluences, (guint)*index).dual_share =
                (float)fmin(fmax(g_array_index(shares, double, index_at), 0), 1);
    return TRUE;
}

gboolean lq_fbx_add_skin(const LqFbx *fbx, const LqFbxMesh *source, const LqFbxObject *skin) {
    LqTransform transform = lq_fbx_get_geometric(source->model);
    LqMat4 geometric = lq_mat4_from_transform(&transform);
    g_array_set_size(source->mesh->influences, source->point_count);
    g_autoptr(GPtrArray) clusters = lq_fbx_list_sources(skin, "Deformer", "Cluster");
    LQ_EACH_POINTER (const LqFbxObject, cluster, clusters)
        if (!add_cluster(fbx, source, cluster, &geometric))
            return FALSE;
    lq_model_bind_loose_points(source->mesh, (LqModelJoint){source->model->index, geometric});
    return read_skinning_type(skin->record, source->mesh->influences) ||
           lq_fbx_refuse_object(fbx, skin);
}

/* `percents` may have one for each of its points. */
static gboolean add_shape(const LqFbx *fbx, const LqFbxMesh *source, const LqFbxRecord *shape,
                          const char *name, const GArray *percents) {
    g_autoptr(GArray) indices = lq_fbx_read_array(shape, "Indexes");
    g_autoptr(GArray) positions = lq_fbx_read_array(shape, "Vertices");
    g_autoptr(GArray) normals = lq_fbx_read_array(shape, "Normals");
    if (!indices || !positions || !normals || positions->len / 3 < indices->len)
        return lq_fbx_refuse_object(fbx, source->model);
    GArray *offsets = lq_model_add_target(source->mesh, name, source->point_count);
    LQ_EACH_IN_ARRAY (const double, index, indices) {
        if (lq_fbx_to_index(*index, offsets->len) == LQ_NONE)
            continue;
        LqModelOffset *offset = &g_array_index(offsets, LqModelOffset, (guint)*index);
        double share = percents && percents->len == indices->len
                           ? g_array_index(percents, double, index_at) / 100
                           : 1;
        lq_floats_set(offset->position, 0, 3,
                      lq_vec3_scale(lq_fbx_get_triple(positions, index_at), share));
        if (index_at < normals->len / 3)
            lq_floats_set(offset->normal, 0, 3, lq_fbx_get_triple(normals, index_at));
    }
    return TRUE;
}

/* The two stops around the channel's value, or nearest to it, share the weight. */
static void signal_weight(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const ShapeKey *key = signal->data;
    double percent = lq_fbx_get(key->owner, key->property, key->stated, at);
    const double *low = key->stops;
    while (low + 2 < key->stops + key->stop_count && percent > low[1])
        low++;
    double share = low[1] > low[0] ? (percent - low[0]) / (low[1] - low[0]) : 0;
    value[0] = key->own == low[1] ? share : key->own == low[0] ? 1 - share : 0;
}

static void add_weight(LqFbx *fbx, LqSignal *signal, const ShapeKey *key) {
    signal->data = lq_signals_keep(&fbx->signals, key, sizeof *key);
    lq_signals_add(&fbx->signals, *signal);
    signal->target++;
}

/* Blender writes the weights of a shape's points where others have the stops. */
static gboolean add_channel(LqFbx *fbx, const LqFbxMesh *source, const LqFbxObject *channel,
                            LqSignal *signal) {
    g_autoptr(GPtrArray) shapes = lq_fbx_list_sources(channel, "Geometry", "Shape");
    g_autoptr(GArray) stated = lq_fbx_read_array(channel->record, "FullWeights");
    g_autofree double *stops = g_new0(double, shapes->len + 1);
    for (guint i = 0; i < shapes->len; i++)
        stops[i] = stated && stated->len == shapes->len && !fbx->is_from_blender
                       ? g_array_index(stated, double, i)
                       : 100.0 * (i + 1) / shapes->len;
    ShapeKey key = {channel, "DeformPercent",
                    lq_fbx_get_number(lq_fbx_find(channel->record, "DeformPercent"), 0, 0),
                    .stop_count = shapes->len + 1};
    double *sorted = lq_signals_keep(&fbx->signals, stops, key.stop_count * sizeof *stops);
    qsort(sorted, key.stop_count, sizeof *sorted, lq_compare_numbers);
    key.stops = sorted;
    LQ_EACH_POINTER (const LqFbxObject, shape, shapes) {
        if (source->mesh &&
            !add_shape(fbx, source, shape->record, shapes->len > 1 ? shape->name : channel->name,
                       fbx->is_from_blender ? stated : NULL))
            return FALSE;
        key.own = stops[shape_at];
        add_weight(fbx, signal, &key);
    }
    return TRUE;
}

/* Version 7.1 keeps a shape inside its geometry, with a property of the same name. */
static gboolean add_inner_shapes(LqFbx *fbx, const LqFbxMesh *source, LqSignal *signal) {
    static const double stops[] = {0, 100};
    LQ_EACH_RECORD (shape, source->geometry->record, "Shape") {
        g_autofree char *name = lq_text_dup(lq_fbx_get_text(shape, 0));
        ShapeKey key = {source->geometry, g_string_chunk_insert(fbx->names, name), 0, stops, 2,
                        stops[1]};
        if (source->mesh && !add_shape(fbx, source, shape, name, NULL))
            return FALSE;
        add_weight(fbx, signal, &key);
    }
    return TRUE;
}

gboolean lq_fbx_add_shape_keys(LqFbx *fbx, const LqFbxMesh *mesh, guint node) {
    LqSignal signal = {node, LQ_MODEL_WEIGHT, signal_weight};
    g_autoptr(GPtrArray) deformers = lq_fbx_list_sources(mesh->geometry, "Deformer", "BlendShape");
    LQ_EACH_POINTER (const LqFbxObject, deformer, deformers) {
        g_autoptr(GPtrArray) channels =
            lq_fbx_list_sources(deformer, "Deformer", "BlendShapeChannel");
        LQ_EACH_POINTER (const LqFbxObject, channel, channels)
            if (!add_channel(fbx, mesh, channel, &signal))
                return FALSE;
    }
    return add_inner_shapes(fbx, mesh, &signal);
}
