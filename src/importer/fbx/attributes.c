/* An FBX's cameras and lights. One looks along +X and the other along -Y, where glTF has -Z. */
#include "camera/camera.h"
#include "fbx.h"

#define MILLIMETRES_PER_INCH 25.4
/* The width of an orthographic view whose zoom is 1, in Maya's centimetres. */
#define MAYA_ORTHO_WIDTH 30

enum { APERTURE_BOTH, APERTURE_HORIZONTAL, APERTURE_VERTICAL, APERTURE_FOCAL_LENGTH };
enum { FIT_NONE, FIT_VERTICAL, FIT_HORIZONTAL, FIT_FILL, FIT_OVERSCAN };
enum { ASPECT_FIXED_WIDTH = 3, ASPECT_FIXED_HEIGHT };
enum { LIGHT_POINT, LIGHT_DIRECTIONAL, LIGHT_SPOT, LIGHT_AREA };

typedef struct {
    const LqFbx *fbx;
    const LqFbxObject *model, *object;
    const LqFbxObject *target, *up_target; /* models to aim by, or NULL */
    LqQuat turn;
} Attribute;

static const LqFbxObject *find_target(const LqFbxObject *model, const char *property) {
    LQ_EACH_IN_ARRAY (const LqFbxLink, link, model->sources)
        if (g_str_equal(link->property, property) && link->object->index != LQ_NONE &&
            lq_fbx_is(link->object, "Model", NULL))
            return link->object;
    return NULL;
}

static LqVec3 get_direction(const LqMat4 *from, const LqFbxObject *to, const LqInstant *at) {
    LqMat4 world = lq_fbx_get_world(to, at);
    return lq_vec3_normalize(
        lq_vec3_sub(lq_mat4_get_column(&world, 3), lq_mat4_get_column(from, 3)));
}

/* Some exporters have baked the aim into the model's rotation, with its roll. */
static void signal_aim(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const Attribute *self = signal->data;
    LqMat4 world = lq_fbx_get_world(self->model, at), inverse = LQ_MAT4_IDENTITY;
    lq_mat4_invert(&world, &inverse);
    LqVec3 up = self->up_target ? get_direction(&world, self->up_target, at) : self->fbx->up;
    LqVec3 ahead = lq_vec3_normalize(
        lq_mat4_transform_direction(&inverse, get_direction(&world, self->target, at)));
    gboolean is_aimed =
        lq_vec3_length(ahead) == 0 ||
        lq_vec3_distance(ahead, lq_quat_rotate(self->turn, (LqVec3){0, 0, -1})) < 1e-4;
    /* A positive roll leans the camera's top to its right. */
    LqQuat roll = lq_quat_from_axis_angle((LqVec3){0, 0, -1},
                                          lq_radians(lq_fbx_get(self->object, "Roll", 0, at)));
    LqQuat look = lq_quat_look(ahead, lq_mat4_transform_direction(&inverse, up));
    lq_put_quat(value, is_aimed ? self->turn : lq_quat_multiply(look, roll));
}

static LqModelNode *add_child(LqFbx *fbx, Attribute attribute, LqSignal *signal) {
    LqModelData *model = &fbx->conversion->model;
    attribute.target = find_target(attribute.model, "LookAtProperty");
    attribute.up_target = find_target(attribute.model, "UpVectorProperty");
    *signal = (LqSignal){lq_model_add_node(model, attribute.model->index, attribute.model->name),
                         LQ_MODEL_ROTATION, signal_aim,
                         lq_signals_keep(&fbx->signals, &attribute, sizeof attribute)};
    LqModelNode *node = model->nodes->pdata[signal->node];
    node->local.rotation = attribute.turn;
    if (attribute.target)
        lq_signals_add(&fbx->signals, *signal);
    return node;
}

static double get_film_aspect(const LqFbxObject *camera) {
    return lq_fbx_get_setting(camera, "FilmWidth", 0.816) /
           lq_fbx_get_setting(camera, "FilmHeight", 0.612);
}

static double get_aspect(const LqFbxObject *camera) {
    double width = lq_fbx_get_setting(camera, "AspectWidth", 0);
    double height = lq_fbx_get_setting(camera, "AspectHeight", 0);
    double mode = lq_fbx_get_setting(camera, "AspectRatioMode", 0);
    double aspect = mode == ASPECT_FIXED_WIDTH    ? 1 / height
                    : mode == ASPECT_FIXED_HEIGHT ? width
                                                  : width / height;
    return isnormal(aspect) && aspect > 0 ? aspect : get_film_aspect(camera);
}

/* What a size across the picture is divided by, to give the size up it. Blender calls its longer
 * side the width. */
static double get_width_divisor(const Attribute *self) {
    return self->fbx->is_from_blender ? fmax(get_aspect(self->object), 1)
                                      : get_aspect(self->object);
}

static gboolean fits_width(const LqFbxObject *camera) {
    double fit = lq_fbx_get_setting(camera, "GateFit", FIT_NONE);
    return fit == FIT_HORIZONTAL ||
           (fit == FIT_FILL && get_aspect(camera) > get_film_aspect(camera)) ||
           (fit == FIT_OVERSCAN && get_aspect(camera) < get_film_aspect(camera));
}

/* The inches of film that the picture's height covers. */
static double get_gate_height(const Attribute *self, const LqInstant *at) {
    const LqFbxObject *camera = self->object;
    double mode = lq_fbx_get_setting(camera, "ApertureMode", APERTURE_VERTICAL);
    return mode == APERTURE_HORIZONTAL || (mode == APERTURE_FOCAL_LENGTH && fits_width(camera))
               ? lq_fbx_get(camera, "FilmWidth", 0.816, at) / get_width_divisor(self)
               : lq_fbx_get(camera, "FilmHeight", 0.612, at);
}

/* The film moves right and up, so the principal point moves left and down. */
static void signal_shift(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const Attribute *self = signal->data;
    double inches = signal->property == LQ_MODEL_LENS_SHIFT_X
                        ? -lq_fbx_get(self->object, "FilmOffsetX", 0, at)
                        : lq_fbx_get(self->object, "FilmOffsetY", 0, at);
    double shift = inches / get_gate_height(self, at);
    value[0] = isnormal(shift) ? shift : 0;
}

static double get_field_of_view(const Attribute *self, const LqInstant *at) {
    const LqFbxObject *camera = self->object;
    double mode = lq_fbx_get_setting(camera, "ApertureMode", APERTURE_VERTICAL);
    if (mode == APERTURE_FOCAL_LENGTH)
        return 2 * atan2(get_gate_height(self, at) * MILLIMETRES_PER_INCH / 2,
                         lq_fbx_get(camera, "FocalLength", 35, at));
    double angle = lq_radians(
        lq_fbx_get(camera, mode == APERTURE_BOTH ? "FieldOfViewY" : "FieldOfView", 40, at));
    return mode == APERTURE_HORIZONTAL ? 2 * atan(tan(angle / 2) / get_width_divisor(self)) : angle;
}

static gboolean is_orthographic(const LqFbxObject *camera) {
    return lq_fbx_get_setting(camera, "CameraProjectionType", 0) == 1;
}

/* glTF does not scale a lens with its node. Blender writes its sizes in its own unit, by which it
 * has scaled the camera's model, and its planes in centimetres. */
static void signal_lens(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const Attribute *self = signal->data;
    const LqFbxObject *camera = self->object;
    double metres = self->fbx->is_from_blender ? 0.01 : self->fbx->metres;
    if (signal->property == LQ_MODEL_LENS_NEAR)
        value[0] = fmax(lq_fbx_get(camera, "NearPlane", 10, at) * metres, 1e-6);
    else if (signal->property == LQ_MODEL_LENS_FAR)
        value[0] = lq_fbx_get(camera, "FarPlane", 4000, at) * metres;
    else if (!is_orthographic(camera))
        value[0] = get_field_of_view(self, at);
    else
        value[0] = lq_fbx_get(camera, "OrthoZoom", 1, at) / 2 *
                   (self->fbx->is_from_blender ? 1 : MAYA_ORTHO_WIDTH * metres) /
                   (fits_width(camera) ? get_width_divisor(self) : 1);
}

guint lq_fbx_add_camera(LqFbx *fbx, const LqFbxObject *model, const LqFbxObject *camera) {
    LqSignal signal;
    LqQuat turn = lq_quat_look((LqVec3){1, 0, 0}, (LqVec3){0, 1, 0});
    LqModelNode *node = add_child(fbx, (Attribute){fbx, model, camera, .turn = turn}, &signal);
    node->lens = g_memdup2(&lq_default_lens, sizeof lq_default_lens);
    node->lens->projection =
        is_orthographic(camera) ? LQ_PROJECTION_ORTHOGRAPHIC : LQ_PROJECTION_PERSPECTIVE;
    for (signal.property = LQ_MODEL_LENS_EXTENT; signal.property <= LQ_MODEL_LENS_SHIFT_Y;
         signal.property++) {
        signal.get = signal.property <= LQ_MODEL_LENS_FAR ? signal_lens : signal_shift;
        lq_signals_add(&fbx->signals, signal);
    }
    return signal.node;
}

static LqLightType get_light_type(const LqFbxObject *light) {
    double type = lq_fbx_get_setting(light, "LightType", LIGHT_POINT);
    return type == LIGHT_DIRECTIONAL                  ? LQ_LIGHT_DIRECTIONAL
           : type == LIGHT_SPOT || type == LIGHT_AREA ? LQ_LIGHT_SPOT
                                                      : LQ_LIGHT_POINT;
}

static gboolean is_area(const LqFbxObject *light) {
    return lq_fbx_get_setting(light, "LightType", LIGHT_POINT) == LIGHT_AREA;
}

/* Straight ahead, an area lamp's watts give four times what a point's do. */
static void signal_light(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const Attribute *self = signal->data;
    if (signal->property == LQ_MODEL_LIGHT_COLOR)
        lq_put_vec3(value, lq_fbx_get_vec3(self->object, "Color", (LqVec3){1, 1, 1}, at));
    else
        value[0] = fmax(lq_fbx_get(self->object, "Intensity", 100, at), 0) / 100 *
                   lq_light_get_unit(get_light_type(self->object), self->fbx->is_from_blender) *
                   (self->fbx->is_from_blender && is_area(self->object) ? 4 : 1);
}

static void signal_cone(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const LqFbxObject *light = ((const Attribute *)signal->data)->object;
    double outer = is_area(light) ? 180 : lq_fbx_get(light, "OuterAngle", 45, at);
    value[0] = lq_radians(CLAMP(outer, 0.1, 180)) / 2;
    if (signal->property == LQ_MODEL_LIGHT_INNER_CONE)
        value[0] =
            fmin(lq_radians(fabs(lq_fbx_get(light, "InnerAngle", 0, at))) / 2, 0.999 * value[0]);
}

/* A lamp that fades has its stated strength at one unit, or where its fading starts. */
guint lq_fbx_add_light(LqFbx *fbx, const LqFbxObject *model, const LqFbxObject *light) {
    LqSignal signal;
    LqQuat turn = lq_quat_from_axis_angle((LqVec3){1, 0, 0}, -G_PI_2);
    LqModelNode *node = add_child(fbx, (Attribute){fbx, model, light, .turn = turn}, &signal);
    node->light = g_memdup2(&lq_default_light, sizeof lq_default_light);
    node->light->type = get_light_type(light);
    for (signal.property = LQ_MODEL_LIGHT_COLOR;
         signal.property <= (node->light->type == LQ_LIGHT_SPOT ? LQ_MODEL_LIGHT_OUTER_CONE
                                                                : LQ_MODEL_LIGHT_INTENSITY);
         signal.property++) {
        signal.get = signal.property <= LQ_MODEL_LIGHT_INTENSITY ? signal_light : signal_cone;
        lq_signals_add(&fbx->signals, signal);
    }
    LqLampDecay lamp = {signal.node, CLAMP(lq_fbx_get_setting(light, "DecayType", 0), 0, 2),
                        fmax(lq_fbx_get_setting(light, "DecayStart", 0), 1) * fbx->metres};
    if (node->light->type != LQ_LIGHT_DIRECTIONAL && !fbx->is_from_blender)
        g_array_append_val(fbx->decays, lamp);
    return signal.node;
}
