/* A model's transform, from its pivots, its offsets and its way of inheriting scale. */
#include "fbx.h"

/* The values of InheritType. */
enum { SCALES_ALONG_OWN_AXES, INHERITS_PLAINLY, IGNORES_PARENT_SCALE };

static const LqVec3 zeros = {0}, ones = {1, 1, 1};

static LqVec3 multiply(LqVec3 a, LqVec3 b) {
    return (LqVec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static LqVec3 invert(LqVec3 scale) {
    return (LqVec3){scale.x == 0 ? 1 : 1 / scale.x, scale.y == 0 ? 1 : 1 / scale.y,
                    scale.z == 0 ? 1 : 1 / scale.z};
}

static LqQuat get_rotation(const LqFbxObject *model, const LqInstant *at) {
    if (lq_fbx_get_setting(model, "RotationActive", 1) == 0 ||
        lq_fbx_get_setting(model, "RotationSpaceForLimitOnly", 0) != 0)
        return lq_fbx_get_rotation(model, "Lcl Rotation", 0, at);
    LqQuat own = lq_fbx_get_rotation(model, "Lcl Rotation",
                                     lq_fbx_get_setting(model, "RotationOrder", 0), at);
    return lq_quat_multiply(lq_quat_multiply(lq_fbx_get_rotation(model, "PreRotation", 0, at), own),
                            lq_quat_conjugate(lq_fbx_get_rotation(model, "PostRotation", 0, at)));
}

/* Without pivots it reads no other curves, and so gets none of their keys. */
static LqVec3 get_translation(const LqFbxObject *model, const LqInstant *at) {
    LqVec3 pivot = lq_fbx_get_vec3(model, "RotationPivot", zeros, at);
    LqVec3 centre = lq_fbx_get_vec3(model, "ScalingPivot", zeros, at);
    LqVec3 turned =
        lq_vec3_sub(lq_vec3_add(lq_fbx_get_vec3(model, "ScalingOffset", zeros, at), centre), pivot);
    if (lq_vec3_length(centre) > 0)
        turned =
            lq_vec3_sub(turned, multiply(lq_fbx_get_vec3(model, "Lcl Scaling", ones, at), centre));
    if (lq_vec3_length(turned) > 0 || lq_vec3_length(centre) > 0)
        turned = lq_quat_rotate(get_rotation(model, at), turned);
    return lq_vec3_add(lq_vec3_add(lq_fbx_get_vec3(model, "Lcl Translation", zeros, at), pivot),
                       lq_vec3_add(lq_fbx_get_vec3(model, "RotationOffset", zeros, at), turned));
}

static gboolean inherits(const LqFbxObject *model, int type) {
    double stated = lq_fbx_get_setting(model, "InheritType", INHERITS_PLAINLY);
    return model->parent && model->parent->record ? stated == type : type == INHERITS_PLAINLY;
}

/* The scale along the model's own axes, once its parent's is taken off. */
static LqVec3 get_outer_scale(const LqFbxObject *model, const LqInstant *at) {
    const LqFbxObject *giver = model;
    while (inherits(giver, IGNORES_PARENT_SCALE))
        giver = giver->parent;
    LqVec3 own = lq_fbx_get_vec3(model, "Lcl Scaling", ones, at);
    return inherits(giver, SCALES_ALONG_OWN_AXES)
               ? multiply(own, get_outer_scale(giver->parent, at))
               : own;
}

/* Comes between the model's translation and its rotation. */
static LqVec3 get_compensation(const LqFbxObject *model, const LqInstant *at) {
    return inherits(model, SCALES_ALONG_OWN_AXES) || inherits(model, IGNORES_PARENT_SCALE)
               ? invert(get_outer_scale(model->parent, at))
               : ones;
}

LqMat4 lq_fbx_get_world(const LqFbxObject *model, const LqInstant *at) {
    if (!model || !model->record)
        return LQ_MAT4_IDENTITY;
    LqMat4 parent = lq_fbx_get_world(model->parent, at);
    LqMat4 outer = lq_mat4_from_transform(
        &(LqTransform){get_translation(model, at), LQ_QUAT_IDENTITY, get_compensation(model, at)});
    LqMat4 inner = lq_mat4_from_transform(
        &(LqTransform){zeros, get_rotation(model, at), get_outer_scale(model, at)});
    outer = lq_mat4_multiply(&parent, &outer);
    return lq_mat4_multiply(&outer, &inner);
}

LqTransform lq_fbx_get_geometric(const LqFbxObject *model) {
    return (LqTransform){lq_fbx_get_vec3(model, "GeometricTranslation", zeros, LQ_AT_REST),
                         lq_fbx_get_rotation(model, "GeometricRotation", 0, LQ_AT_REST),
                         lq_fbx_get_vec3(model, "GeometricScaling", ones, LQ_AT_REST)};
}

/* For a model whose compensation is the same along all axes, and so commutes with its rotation. */
static void signal_transform(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const LqFbxObject *model = signal->data;
    if (signal->property == LQ_MODEL_TRANSLATION)
        lq_put_vec3(value, get_translation(model, at));
    else if (signal->property == LQ_MODEL_ROTATION)
        lq_put_quat(value, get_rotation(model, at));
    else if (inherits(model, IGNORES_PARENT_SCALE))
        lq_put_vec3(value, multiply(get_outer_scale(model, at), get_compensation(model, at)));
    else
        lq_put_vec3(value, lq_fbx_get_vec3(model, "Lcl Scaling", ones, at));
}

static void signal_compensation(const LqSignal *signal, const LqInstant *at, double value[4]) {
    lq_put_vec3(value, get_compensation(signal->data, at));
}

static void signal_outer_scale(const LqSignal *signal, const LqInstant *at, double value[4]) {
    lq_put_vec3(value, get_outer_scale(signal->data, at));
}

static gboolean is_uneven(const double scale[4]) {
    return fabs(scale[1] - scale[0]) + fabs(scale[2] - scale[0]) > 1e-5 * fabs(scale[0]);
}

/* A camera's or a light's name goes to the child that turns it as glTF needs. */
static char *make_name(const LqFbxObject *model) {
    gboolean is_mount = lq_fbx_find_source(model, "NodeAttribute", "Camera") ||
                        lq_fbx_find_source(model, "NodeAttribute", "Light");
    return g_strconcat(model->name, is_mount ? " mount" : "", NULL);
}

/* An uneven compensation would be shear in one node, so it gets a node of its own. */
void lq_fbx_add_node(LqFbx *fbx, LqFbxObject *model, guint parent) {
    LqSignals *signals = &fbx->signals;
    LqSignal compensation = {LQ_NONE, LQ_MODEL_SCALE, signal_compensation, model};
    gboolean is_split = lq_signals_ever(signals, &compensation, is_uneven);
    if (is_split) {
        g_autofree char *name = g_strconcat(model->name, " compensation", NULL);
        parent = compensation.node = lq_model_add_node(&fbx->conversion->model, parent, name);
        lq_signals_add(signals, compensation);
    }
    g_autofree char *name = make_name(model);
    guint node = model->index = lq_model_add_node(&fbx->conversion->model, parent, name);
    lq_signals_add(signals, (LqSignal){is_split ? parent : node, LQ_MODEL_TRANSLATION,
                                       signal_transform, model});
    lq_signals_add(signals, (LqSignal){node, LQ_MODEL_ROTATION, signal_transform, model});
    lq_signals_add(signals, (LqSignal){node, LQ_MODEL_SCALE,
                                       is_split ? signal_outer_scale : signal_transform, model});
}
