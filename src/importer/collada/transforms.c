/* The transform of a COLLADA node, from its list of steps. */
#include "collada.h"

/* The identity for an element that is no transform. */
static LqMat4 get_step(const xmlNode *element, const LqInstant *at) {
    const LqCollada *collada = lq_collada_get_reader(element);
    LqTransform step = LQ_TRANSFORM_IDENTITY;
    if (lq_xml_is(element, "matrix"))
        return lq_collada_get_matrix(collada, element, 0, at);
    if (lq_xml_is(element, "translate") || lq_xml_is(element, "lookat"))
        step.translation = lq_collada_get_vec3(collada, element, 0, at);
    if (lq_xml_is(element, "lookat"))
        step.rotation = lq_quat_look(
            lq_vec3_sub(lq_collada_get_vec3(collada, element, 3, at), step.translation),
            lq_collada_get_vec3(collada, element, 6, at));
    if (lq_xml_is(element, "scale"))
        step.scale = lq_collada_get_vec3(collada, element, 0, at);
    LqVec3 axis =
        lq_xml_is(element, "rotate") ? lq_collada_get_vec3(collada, element, 0, at) : (LqVec3){0};
    if (lq_vec3_length(axis) > 0)
        step.rotation = lq_quat_from_axis_angle(
            lq_vec3_normalize(axis), lq_radians(lq_collada_get(collada, element, 3, 0, at)));
    return lq_mat4_from_transform(&step);
}

/* Blender means its steps in this order, but has written them backwards. */
LqMat4 lq_collada_get_local(const xmlNode *node, const LqInstant *at) {
    static const char *const order[] = {"matrix", "translate", "rotate", "scale"};
    gboolean is_from_blender = lq_collada_get_reader(node)->is_from_blender;
    LqMat4 local = LQ_MAT4_IDENTITY;
    for (gsize i = 0; i < (is_from_blender ? G_N_ELEMENTS(order) : 1); i++)
        LQ_EACH_ELEMENT (element, node, is_from_blender ? order[i] : NULL) {
            LqMat4 step = get_step(element, at);
            local = lq_mat4_multiply(&local, &step);
        }
    return local;
}

static double measure_shear(const LqMat4 *matrix, int axis) {
    return lq_vec3_dot(lq_vec3_normalize(lq_mat4_get_column(matrix, (axis + 1) % 3)),
                       lq_vec3_normalize(lq_mat4_get_column(matrix, (axis + 2) % 3)));
}

/* Turns the matrix's axes until they are at right angles, by Jacobi's method. Returns the turn that
 * gives the first matrix back. */
static LqQuat remove_shear(LqMat4 *matrix) {
    LqQuat total = LQ_QUAT_IDENTITY;
    for (int step = 0, axis = 0; step < 18; axis = ++step % 3) {
        if (!(fabs(measure_shear(matrix, axis)) > 1e-7))
            continue;
        LqVec3 a = lq_mat4_get_column(matrix, (axis + 1) % 3),
               b = lq_mat4_get_column(matrix, (axis + 2) % 3);
        double angle = atan(2 * lq_vec3_dot(a, b) / (lq_vec3_dot(a, a) - lq_vec3_dot(b, b))) / 2;
        LqQuat turn = lq_quat_from_axis_angle((LqVec3){axis == 0, axis == 1, axis == 2}, angle);
        LqMat4 turning = lq_mat4_from_transform(&(LqTransform){{0}, turn, {1, 1, 1}});
        *matrix = lq_mat4_multiply(matrix, &turning);
        total = lq_quat_multiply(total, turn);
    }
    return lq_quat_conjugate(total);
}

static void put_part(const LqMat4 *local, LqModelProperty property, double value[4]) {
    if (property == LQ_MODEL_TRANSLATION)
        lq_put_vec3(value, lq_mat4_get_column(local, 3));
    else if (property == LQ_MODEL_ROTATION)
        lq_put_quat(value, lq_mat4_get_rotation(local));
    else
        for (int axis = 0; axis < 3; axis++)
            value[axis] = copysign(lq_vec3_length(lq_mat4_get_column(local, axis)),
                                   axis == 0 ? lq_mat4_determinant(local) : 1);
}

static void signal_transform(const LqSignal *signal, const LqInstant *at, double value[4]) {
    LqMat4 local = lq_collada_get_local(signal->data, at);
    put_part(&local, signal->property, value);
}

static void signal_unsheared(const LqSignal *signal, const LqInstant *at, double value[4]) {
    LqMat4 local = lq_collada_get_local(signal->data, at);
    remove_shear(&local);
    put_part(&local, signal->property, value);
}

static void signal_shear_turn(const LqSignal *signal, const LqInstant *at, double value[4]) {
    LqMat4 local = lq_collada_get_local(signal->data, at);
    lq_put_quat(value, remove_shear(&local));
}

static void signal_shear(const LqSignal *signal, const LqInstant *at, double value[4]) {
    LqMat4 local = lq_collada_get_local(signal->data, at);
    for (int axis = 0; axis < 3; axis++)
        value[axis] = measure_shear(&local, axis);
}

/* Beyond what a matrix of four digits has. */
static gboolean is_sheared(const double cosines[4]) {
    return fabs(cosines[0]) + fabs(cosines[1]) + fabs(cosines[2]) > 1e-3;
}

static gboolean is_animated(const LqCollada *collada, const xmlNode *node) {
    LQ_EACH_ELEMENT (element, node, NULL) {
        const LqColladaValue *value = g_hash_table_lookup(collada->values, element);
        if (value && value->drivers->len > 0)
            return TRUE;
    }
    return FALSE;
}

/* Keys cannot hold shear, so an animated node that has some becomes two. */
guint lq_collada_add_node(LqCollada *collada, const xmlNode *element, guint parent) {
    LqModelData *model = &collada->conversion->model;
    const char *name = lq_collada_get_name(element);
    gboolean moves = is_animated(collada, element);
    gboolean is_split =
        moves && lq_signals_ever(&collada->signals,
                                 &(LqSignal){.get = signal_shear, .data = element}, is_sheared);
    g_autofree char *outer = g_strconcat(name, is_split ? " shear" : "", NULL);
    guint index = lq_model_add_node(model, parent, outer);
    LqModelNode *node = model->nodes->pdata[index];
    LqMat4 local = lq_collada_get_local(element, LQ_AT_REST);
    if (!moves && !lq_mat4_to_transform(&local, &node->local))
        node->matrix = g_memdup2(&local, sizeof local);
    for (LqModelProperty part = LQ_MODEL_TRANSLATION; moves && part <= LQ_MODEL_SCALE; part++)
        lq_signals_add(
            &collada->signals,
            (LqSignal){index, part, is_split ? signal_unsheared : signal_transform, element});
    if (is_split) {
        index = lq_model_add_node(model, index, name);
        lq_signals_add(&collada->signals,
                       (LqSignal){index, LQ_MODEL_ROTATION, signal_shear_turn, element});
    }
    return index;
}
