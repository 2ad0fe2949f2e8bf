/* The value of a property at an instant, with the layers of a take applied in their order. */
#include "fbx.h"

typedef struct {
    LqVec3 value;
    double weight;
    gboolean adds; /* or else it overrides */
} LayerValue;

static LqVec3 get_stated(const LqFbxObject *object, const char *name, LqVec3 fallback) {
    const LqFbxRecord *record = lq_fbx_find_property(object, name);
    return (LqVec3){lq_fbx_get_number(record, LQ_FBX_FIRST_VALUE, fallback.x),
                    lq_fbx_get_number(record, LQ_FBX_FIRST_VALUE + 1, fallback.y),
                    lq_fbx_get_number(record, LQ_FBX_FIRST_VALUE + 2, fallback.z)};
}

static const GArray *find_drivers(const LqFbxObject *object, const char *name,
                                  const LqInstant *at) {
    static const GArray none = {0};
    const GArray *drivers =
        at->take && object->drivers ? g_hash_table_lookup(object->drivers, name) : NULL;
    return drivers ? drivers : &none;
}

/* The first layer always overrides. A layer's own weight can be keyed, though not in layers. */
static LayerValue evaluate(const LqFbxDriver *driver, LqVec3 stated, const LqInstant *at) {
    double parts[] = {stated.x, stated.y, stated.z};
    for (int i = 0; i < 3; i++)
        if (driver->curves[i])
            parts[i] = lq_key_curve_evaluate(driver->curves[i], at);
        else if (!isnan(driver->constants[i]))
            parts[i] = driver->constants[i];
    LayerValue result = {{parts[0], parts[1], parts[2]}, 1};
    if (driver->layer->index == 0)
        return result;
    double percent = lq_fbx_get_setting(driver->layer, "Weight", 100);
    LQ_EACH_IN_ARRAY (const LqFbxDriver, keyed, find_drivers(driver->layer, "Weight", at))
        percent = keyed->curves[0] ? lq_key_curve_evaluate(keyed->curves[0], at) : percent;
    result.weight = CLAMP(percent / 100, 0, 1);
    result.adds = lq_fbx_get_setting(driver->layer, "BlendMode", 0) == 0;
    return result;
}

static LqVec3 blend(LqVec3 below, LayerValue layer) {
    if (layer.adds)
        return lq_vec3_add(below, lq_vec3_scale(layer.value, layer.weight));
    return layer.weight == 1 ? layer.value : lq_vec3_lerp(below, layer.value, layer.weight);
}

static double blend_factor(double below, double value, LayerValue layer) {
    return (layer.adds ? below : copysign(pow(fabs(below), 1 - layer.weight), below)) *
           copysign(pow(fabs(value), layer.weight), value);
}

/* Whether the layer multiplies rotations or scales, instead of adding their numbers. */
static gboolean multiplies(const LqFbxDriver *driver, const char *mode) {
    return driver->layer->index > 0 && lq_fbx_get_setting(driver->layer, mode, 0) == 0;
}

LqVec3 lq_fbx_get_vec3(const LqFbxObject *object, const char *name, LqVec3 fallback,
                       const LqInstant *at) {
    LqVec3 stated = get_stated(object, name, fallback), value = stated;
    const GArray *drivers = find_drivers(object, name, at);
    LQ_EACH_IN_ARRAY (const LqFbxDriver, driver, drivers) {
        if (driver->layer->parent != at->take)
            continue;
        LayerValue layer = evaluate(driver, stated, at);
        value = multiplies(driver, "ScaleAccumulationMode") && g_str_equal(name, "Lcl Scaling")
                    ? (LqVec3){blend_factor(value.x, layer.value.x, layer),
                               blend_factor(value.y, layer.value.y, layer),
                               blend_factor(value.z, layer.value.z, layer)}
                    : blend(value, layer);
    }
    return value;
}

double lq_fbx_get(const LqFbxObject *object, const char *name, double fallback,
                  const LqInstant *at) {
    return lq_fbx_get_vec3(object, name, (LqVec3){fallback}, at).x;
}

static LqQuat from_euler(LqVec3 degrees, double order) {
    static const char *const orders[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    LqQuat turn = LQ_QUAT_IDENTITY;
    for (const char *axis = orders[order >= 0 && order <= 5 ? (gsize)order : 0]; *axis; axis++) {
        LqVec3 unit = {*axis == 'x', *axis == 'y', *axis == 'z'};
        double angle = lq_radians(lq_vec3_dot(degrees, unit));
        turn = angle == 0 ? turn : lq_quat_multiply(lq_quat_from_axis_angle(unit, angle), turn);
    }
    return turn;
}

LqQuat lq_fbx_get_rotation(const LqFbxObject *object, const char *name, double order,
                           const LqInstant *at) {
    LqVec3 stated = get_stated(object, name, (LqVec3){0}), angles = stated;
    LqQuat turn = LQ_QUAT_IDENTITY;
    gboolean is_turn = FALSE; /* once a layer multiplies, there are no angles left to add to */
    const GArray *drivers = find_drivers(object, name, at);
    LQ_EACH_IN_ARRAY (const LqFbxDriver, driver, drivers) {
        if (driver->layer->parent != at->take)
            continue;
        LayerValue layer = evaluate(driver, stated, at);
        if (!is_turn && !multiplies(driver, "RotationAccumulationMode")) {
            angles = blend(angles, layer);
            continue;
        }
        LqQuat below = is_turn ? turn : from_euler(angles, order),
               own = from_euler(layer.value, order);
        turn = lq_quat_slerp(below, layer.adds ? lq_quat_multiply(below, own) : own, layer.weight);
        is_turn = TRUE;
    }
    return is_turn ? turn : from_euler(angles, order);
}
