#include "model/property.h"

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

const char *lq_property_get_label(const LqProperty *property) {
    return property->label        ? _(property->label)
           : property->notes.name ? property->notes.name
                                  : property->path;
}

const char *lq_group_get_label(LqChannelGroup group) {
    static const char *const labels[] = {
        [LQ_GROUP_DECLARED] = N_("Properties"), [LQ_GROUP_POSE] = N_("Transform"),
        [LQ_GROUP_OBJECT] = N_("Transform"),    [LQ_GROUP_LENS] = N_("Lens"),
        [LQ_GROUP_MATERIAL] = N_("Material"),   [LQ_GROUP_LIGHT] = N_("Light"),
    };
    return _(labels[group]);
}

const char *lq_name_property(LqProblems *problems, const LqProperty *property) {
    return lq_phrase_with_label(problems, property->path, lq_property_get_label(property));
}

const char *lq_name_channel(LqProblems *problems, const char *path) {
    LqChannel channel = lq_channel_find(path);
    return channel < LQ_CHANNEL_COUNT ? lq_name_property(problems, &lq_channels[channel]) : path;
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

gboolean lq_constraint_allows_range(LqConstraint constraint, double low, double high) {
    gboolean is_closed =
        constraint == LQ_CONSTRAINT_NOT_NEGATIVE || constraint == LQ_CONSTRAINT_FRACTION;
    double rounding = is_closed ? 1e-12 * fabs(high) : 0;
    return lq_constraint_allows(constraint, low < 0 ? low + rounding : low) &&
           lq_constraint_allows(constraint, high - rounding);
}

LqConstraint lq_constraint_along_span(LqConstraint constraint, double part) {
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

const char *lq_constraint_describe_fault(LqProblems *problems, LqConstraint constraint,
                                         double number) {
    if (!(fabs(number) <= LQ_MAX_MAGNITUDE))
        constraint = LQ_CONSTRAINT_NONE;
    const char *text = lq_phrase(problems, _("%s, not %s"),
                                 lq_phrase(problems, "%s", lq_constraint_describe(constraint)),
                                 lq_number_format(number).text);
    if (constraint != LQ_CONSTRAINT_FIELD_OF_VIEW)
        return text;
    return lq_phrase_with_label(
        problems, text,
        lq_phrase(problems, _("between 0° and 180°, not %.6g°"), lq_degrees(number)));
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

/* The index of the first number that breaks the constraint, or LQ_NONE. */
static guint find_bad_part(const LqProperty *property, const LqValue *value) {
    for (guint i = 0; i < lq_shape_count_parts(value->shape); i++)
        if (!lq_constraint_allows(property->constraint, value->parts[i]))
            return i;
    return LQ_NONE;
}

gboolean lq_property_allows(const LqProperty *property, const LqValue *value) {
    return value->shape == lq_type_get_shape(property->type) &&
           find_bad_part(property, value) == LQ_NONE &&
           (value->shape != LQ_SHAPE_NAME ||
            lq_property_find_value(property, value->name) != LQ_NONE) &&
           (value->shape != LQ_SHAPE_QUAD ||
            fabs(sqrt(lq_quat_dot(value->quat, value->quat)) - 1) <= LQ_ROTATION_TOLERANCE);
}

static const char *describe_bad_number(LqProblems *problems, const LqProperty *property,
                                       double number) {
    const char *fault =
        lq_phrase(problems, _("%s must be %s"), lq_name_property(problems, property),
                  lq_constraint_describe_fault(problems, property->constraint, number));
    if (property->unit != LQ_UNIT_RADIAN ||
        !lq_constraint_allows(property->constraint, lq_radians(number)))
        return fault;
    LqShortText radians = lq_number_format(round(lq_radians(number) * 1e6) / 1e6);
    return lq_phrase_with_label(
        problems,
        lq_phrase(problems, _("%s. For that many degrees, write %s"), fault, radians.text), fault);
}

const char *lq_property_describe_fault(LqProblems *problems, const LqProperty *property,
                                       const LqValue *value) {
    const char *name = lq_name_property(problems, property);
    if (value->shape != lq_type_get_shape(property->type))
        return lq_phrase(problems, _("%s must be %s"), name,
                         lq_phrase(problems, "%s", describe_type(property->type)));
    guint bad = find_bad_part(property, value);
    if (bad != LQ_NONE)
        return describe_bad_number(problems, property, value->parts[bad]);
    if (value->shape == LQ_SHAPE_QUAD)
        return lq_phrase(problems, _("%s must be a quaternion of length 1, not %s"), name,
                         lq_number_format(sqrt(lq_quat_dot(value->quat, value->quat))).text);
    g_autoptr(GString) names = g_string_new(NULL);
    LQ_EACH (each, property->values)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", *each);
    return lq_phrase(problems, _("%s has no value \"%s\"; its values are: %s"), name, value->name,
                     names->str);
}

gboolean lq_property_check_value(const LqProperty *property, const LqValue *value, GError **error) {
    if (lq_property_allows(property, value))
        return TRUE;
    g_autoptr(LqProblems) problems = lq_problems_new();
    const LqProblem *problem =
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL, "%s",
                        lq_property_describe_fault(problems, property, value));
    return lq_fail(error, LQ_ERROR_INVALID, "%s", problem->message);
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
                       _("%s is not an enum, so it has no \"enum\" or \"values\""), property->path);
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
