#include "model/property.h"

#include "camera/camera.h"

// clang-format off
#define ROW(path_, label_, group_, type_, ...) \
    {.path = (path_), .label = (label_), .group = LQ_GROUP_##group_, .type = LQ_TYPE_##type_, \
     .writable = TRUE, .animatable = TRUE, __VA_ARGS__}
#define NUMBER(n) .value = {LQ_SHAPE_NUMBER, .number = (n)}
#define TRIPLE(n) .value = {LQ_SHAPE_TRIPLE, .vec3 = {n, n, n}}
#define FLAG(f) .value = {LQ_SHAPE_FLAG, .flag = (f)}
#define IS(constraint_) .constraint = LQ_CONSTRAINT_##constraint_
#define IN(unit_) .unit = LQ_UNIT_##unit_

const LqProperty lq_channels[LQ_CHANNEL_COUNT] = {
    ROW("translation",         N_("Position"),       POSE,     VECTOR, TRIPLE(0), IN(METRE)),
    ROW("rotation",            N_("Rotation"),       POSE,     QUATERNION,
        .value = {LQ_SHAPE_QUAD, .quat = {0, 0, 0, 1}}),
    ROW("scale",               N_("Scale"),          OBJECT,   VECTOR, TRIPLE(1), IS(NOT_ZERO)),
    ROW("visible",             N_("Visible"),        OBJECT,   BOOL,   FLAG(TRUE)),
    ROW("lens.projection",     N_("Projection"),     LENS,     ENUM,
        .value = {LQ_SHAPE_NAME, .name = "perspective"}, .values = {lq_projection_names, 2}),
    ROW("lens.fov_y",          N_("Field of View"),  LENS,     FLOAT,  NUMBER(0.8), IS(FIELD_OF_VIEW), IN(RADIAN)),
    ROW("lens.focal_length",   N_("Focal Length"),   LENS,     FLOAT,  NUMBER(0), IS(POSITIVE), IN(MILLIMETRE)),
    /* Not animatable: it says what the numbers of a focal length's keys mean. */
    {.path = "lens.sensor", .label = N_("Sensor"), .group = LQ_GROUP_LENS, .type = LQ_TYPE_ENUM, .writable = TRUE,
        .value = {LQ_SHAPE_NAME, .name = "full-frame-16:9"}, .values = {lq_sensor_names, LQ_SENSOR_COUNT}},
    ROW("lens.ortho_height",   N_("View Height"),    LENS,     FLOAT,  NUMBER(10), IS(POSITIVE), IN(METRE)),
    ROW("lens.near",           N_("Near"),           LENS,     FLOAT,  NUMBER(0.1), IS(POSITIVE), IN(METRE)),
    ROW("lens.far",            N_("Far"),            LENS,     FLOAT,  NUMBER(1000), IS(POSITIVE), IN(METRE)),
    ROW("lens.shift_x",        N_("Shift Right"),    LENS,     FLOAT,  NUMBER(0)),
    ROW("lens.shift_y",        N_("Shift Down"),     LENS,     FLOAT,  NUMBER(0)),
    ROW("lens.depth_of_field", N_("Depth of Field"), LENS,     BOOL,   FLAG(FALSE)),
    ROW("lens.focus_distance", N_("Focus Distance"), LENS,     FLOAT,  NUMBER(10), IS(POSITIVE), IN(METRE)),
    ROW("lens.f_stop",         N_("F-Stop"),         LENS,     FLOAT,  NUMBER(2.8), IS(POSITIVE)),
    ROW("material.base_color", N_("Base Colour"),    MATERIAL, COLOR,  TRIPLE(1), IS(NOT_NEGATIVE)),
    ROW("material.emissive",   N_("Emissive"),       MATERIAL, COLOR,  TRIPLE(0), IS(NOT_NEGATIVE)),
    ROW("material.opacity",    N_("Opacity"),        MATERIAL, FLOAT,  NUMBER(1), IS(FRACTION)),
    ROW("material.metallic",   N_("Metallic"),       MATERIAL, FLOAT,  NUMBER(0), IS(FRACTION)),
    ROW("material.roughness",  N_("Roughness"),      MATERIAL, FLOAT,  NUMBER(0.5), IS(FRACTION)),
    ROW("light.color",         N_("Light Colour"),   LIGHT,    COLOR,  TRIPLE(1), IS(NOT_NEGATIVE)),
    ROW("light.intensity",     N_("Intensity"),      LIGHT,    FLOAT,  NUMBER(1), IS(NOT_NEGATIVE)),
};
// clang-format on

const LqForm lq_form_type =
    LQ_CHOICE_FORM("float", "bool", "color", "vector", "enum", "quaternion");

static const LqProperty declared_defaults = {.writable = TRUE, .animatable = TRUE};

const LqForm lq_form_property = LQ_RECORD_FORM(
    LqProperty, LQ_JSON_INLINE, &declared_defaults,
    LQ_FIELD(LqProperty, path, "path", &lq_form_text, LQ_FIELD_REQUIRED),
    LQ_FIELD(LqProperty, type, "type", &lq_form_type, LQ_FIELD_REQUIRED),
    LQ_FIELD(LqProperty, enum_name, "enum", &lq_form_text, 0),
    LQ_FIELD(LqProperty, values, "values", &lq_form_texts, 0),
    LQ_FIELD(LqProperty, value, "value", &lq_form_value, LQ_FIELD_REQUIRED),
    LQ_FIELD(LqProperty, component, "component", &lq_form_text, 0),
    LQ_FIELD(LqProperty, writable, "writable", &lq_form_flag, 0),
    LQ_FIELD(LqProperty, animatable, "animatable", &lq_form_flag, 0), LQ_NOTES_FIELDS(LqProperty));

LqChannel lq_channel_find(const char *path) {
    LqChannel channel = 0;
    while (channel < LQ_CHANNEL_COUNT && !g_str_equal(lq_channels[channel].path, path))
        channel++;
    return channel;
}

LqChannel lq_property_get_channel(const LqProperty *property) {
    return property->group == LQ_GROUP_DECLARED ? LQ_CHANNEL_COUNT
                                                : (LqChannel)(property - lq_channels);
}

guint lq_property_find_value(const LqProperty *property, const char *name) {
    for (guint i = 0; i < property->values.count; i++)
        if (g_str_equal(property->values.items[i], name))
            return i;
    return LQ_NONE;
}

LqValueShape lq_type_get_shape(LqType type) {
    static const LqValueShape shapes[] = {
        [LQ_TYPE_FLOAT] = LQ_SHAPE_NUMBER, [LQ_TYPE_BOOL] = LQ_SHAPE_FLAG,
        [LQ_TYPE_COLOR] = LQ_SHAPE_TRIPLE, [LQ_TYPE_VECTOR] = LQ_SHAPE_TRIPLE,
        [LQ_TYPE_ENUM] = LQ_SHAPE_NAME,    [LQ_TYPE_QUATERNION] = LQ_SHAPE_QUAD,
    };
    return shapes[type];
}

const char *lq_type_get_name(LqType type) {
    return lq_form_type.choices[type];
}

gboolean lq_type_is_discrete(LqType type) {
    return type == LQ_TYPE_BOOL || type == LQ_TYPE_ENUM;
}

gboolean lq_constraint_allows(LqConstraint constraint, double part) {
    if (!(fabs(part) <= LQ_MAX_MAGNITUDE))
        return FALSE;
    switch (constraint) {
    case LQ_CONSTRAINT_POSITIVE:
        return part > 0;
    case LQ_CONSTRAINT_NOT_NEGATIVE:
        return part >= 0;
    case LQ_CONSTRAINT_FRACTION:
        return part >= 0 && part <= 1;
    case LQ_CONSTRAINT_FIELD_OF_VIEW:
        return part > 0 && part < G_PI;
    case LQ_CONSTRAINT_NEGATIVE:
        return part < 0;
    case LQ_CONSTRAINT_NOT_ZERO:
        return part != 0;
    default:
        return TRUE;
    }
}

LqConstraint lq_constraint_along_track(LqConstraint constraint, double part) {
    if (constraint != LQ_CONSTRAINT_NOT_ZERO)
        return constraint;
    return part < 0 ? LQ_CONSTRAINT_NEGATIVE : LQ_CONSTRAINT_POSITIVE;
}

const char *lq_constraint_describe(LqConstraint constraint) {
    static const char *const texts[] = {
        [LQ_CONSTRAINT_NONE] = N_("within ±1e30"),
        [LQ_CONSTRAINT_POSITIVE] = N_("above 0"),
        [LQ_CONSTRAINT_NOT_NEGATIVE] = N_("0 or more"),
        [LQ_CONSTRAINT_FRACTION] = N_("from 0 to 1"),
        [LQ_CONSTRAINT_FIELD_OF_VIEW] = N_("between 0 and π radians"),
        [LQ_CONSTRAINT_NEGATIVE] = N_("below 0"),
        [LQ_CONSTRAINT_NOT_ZERO] = N_("above or below 0"),
    };
    return _(texts[constraint]);
}

static const char *describe_type(LqType type) {
    static const char *const texts[] = {
        [LQ_TYPE_FLOAT] = N_("a number"),
        [LQ_TYPE_BOOL] = N_("true or false"),
        [LQ_TYPE_COLOR] = N_("a colour, [red, green, blue]"),
        [LQ_TYPE_VECTOR] = N_("a vector, [x, y, z]"),
        [LQ_TYPE_ENUM] = N_("the name of one of its values"),
        [LQ_TYPE_QUATERNION] = N_("a quaternion, [x, y, z, w]"),
    };
    return _(texts[type]);
}

static gboolean check_name(const LqProperty *property, const char *name, GError **error) {
    if (lq_property_find_value(property, name) != LQ_NONE)
        return TRUE;
    g_autoptr(GString) names = g_string_new(NULL);
    LQ_EACH (value, property->values)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", *value);
    return lq_fail(error, LQ_ERROR_INVALID, _("%s has no value \"%s\"; its values are: %s"),
                   property->path, name, names->str);
}

static gboolean check_part(const LqProperty *property, double part, GError **error) {
    if (lq_constraint_allows(property->constraint, part))
        return TRUE;
    if (property->constraint == LQ_CONSTRAINT_FIELD_OF_VIEW && part >= G_PI && part < 180)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("%s is in radians, and must be below π; %s degrees would be %s"),
                       property->path, lq_number_format(part).text,
                       lq_number_format(round(part * G_PI / 180 * 1e6) / 1e6).text);
    LqConstraint broken =
        fabs(part) <= LQ_MAX_MAGNITUDE ? property->constraint : LQ_CONSTRAINT_NONE;
    return lq_fail(error, LQ_ERROR_INVALID, _("%s must be %s, not %s"), property->path,
                   lq_constraint_describe(broken), lq_number_format(part).text);
}

gboolean lq_property_check_value(const LqProperty *property, const LqValue *value, GError **error) {
    if (value->shape != lq_type_get_shape(property->type))
        return lq_fail(error, LQ_ERROR_INVALID, _("%s takes %s"), property->path,
                       describe_type(property->type));
    if (value->shape == LQ_SHAPE_NAME)
        return check_name(property, value->name, error);
    for (guint i = 0; i < lq_shape_count_parts(value->shape); i++)
        if (!check_part(property, value->parts[i], error))
            return FALSE;
    double length = value->shape == LQ_SHAPE_QUAD ? sqrt(lq_quat_dot(value->quat, value->quat)) : 1;
    return fabs(length - 1) <= LQ_ROTATION_TOLERANCE ||
           lq_fail(error, LQ_ERROR_INVALID, _("%s must be a quaternion of length 1, not %s"),
                   property->path, lq_number_format(length).text);
}

static gboolean is_reserved(const char *path) {
    static const char *const prefixes[] = {"lens.", "material.", "light.", "morph."};
    for (gsize i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(path, prefixes[i]))
            return TRUE;
    return strchr(path, '.') == NULL;
}

static gboolean check_enum(const LqProperty *property, GError **error) {
    if (property->type != LQ_TYPE_ENUM)
        return (!property->enum_name && property->values.count == 0) ||
               lq_fail(error, LQ_ERROR_INVALID,
                       _("%s is no enum, so it has no \"enum\" or \"values\""), property->path);
    if (!property->enum_name || !*property->enum_name || property->values.count == 0)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("%s is an enum, so it needs its type's name in \"enum\", and \"values\""),
                       property->path);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    LQ_EACH (name, property->values)
        if (!g_hash_table_add(seen, (char *)*name))
            return lq_fail(error, LQ_ERROR_INVALID, _("%s lists the value \"%s\" twice"),
                           property->path, *name);
    return TRUE;
}

gboolean lq_property_check_declaration(const LqProperty *property, GError **error) {
    if (is_reserved(property->path))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("The path \"%s\" is reserved: a declared property's path has a dot, and "
                         "does not start with lens., material., light. or morph."),
                       property->path);
    if (property->type == LQ_TYPE_QUATERNION)
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("%s must be a float, bool, color, vector or enum"), property->path);
    return check_enum(property, error) &&
           lq_property_check_value(property, &property->value, error);
}
