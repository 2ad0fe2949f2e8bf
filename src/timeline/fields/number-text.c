#include "number-text.h"

#include "base/parse-number.h"

#define DEGREES (180 / G_PI)

const char *lq_unit_get_suffix(LqUnit unit) {
    static const char *const suffixes[] = {[LQ_UNIT_NONE] = "",
                                           [LQ_UNIT_METRE] = " m",
                                           [LQ_UNIT_RADIAN] = "°",
                                           [LQ_UNIT_MILLIMETRE] = " mm"};
    return suffixes[unit];
}

gboolean lq_number_read(const char *text, LqUnit unit, double *out, GError **error) {
    const char *suffix = lq_unit_get_suffix(unit), *symbol = suffix + (*suffix == ' ');
    g_autofree char *bare = g_strstrip(g_strdup(text));
    if (g_str_has_suffix(bare, symbol))
        bare[strlen(bare) - strlen(symbol)] = '\0';
    return lq_parse_number(bare, out) ||
           lq_fail(error, LQ_ERROR_INVALID, _("“%s” is not a number. Type one such as 1.5"), text);
}

LqShortText lq_number_show(double number) {
    double size = fabs(number);
    LqShortText shown;
    if (size >= 1e12 || (size < 1e-3 && size >= 1e-9))
        g_snprintf(shown.text, sizeof shown.text, "%.3g", number);
    else
        g_snprintf(shown.text, sizeof shown.text, "%.15g", round(number * 1000) / 1000 + 0.0);
    return shown;
}

guint lq_value_to_display(const LqValue *value, LqUnit unit, double shown[3]) {
    if (value->shape == LQ_SHAPE_FLAG) {
        shown[0] = value->flag ? 1 : 0;
        return 1;
    }
    LqValue plain = *value;
    if (value->shape == LQ_SHAPE_QUAD) {
        plain = lq_value_from_vec3(lq_quat_to_euler(lq_quat_normalize(value->quat)));
        unit = LQ_UNIT_RADIAN;
    }
    guint count = lq_shape_count_parts(plain.shape);
    for (guint i = 0; i < count; i++)
        shown[i] = plain.parts[i] * (unit == LQ_UNIT_RADIAN ? DEGREES : 1);
    return count;
}

LqValue lq_value_with_display(const LqValue *value, LqUnit unit, guint index, double shown) {
    if (value->shape == LQ_SHAPE_QUAD) {
        LqValue angles = lq_value_from_vec3(lq_quat_to_euler(lq_quat_normalize(value->quat)));
        angles.parts[index] = shown / DEGREES;
        return lq_value_from_quat(lq_quat_from_euler(angles.vec3));
    }
    LqValue changed = *value;
    changed.parts[index] = shown / (unit == LQ_UNIT_RADIAN ? DEGREES : 1);
    return changed;
}

const char *lq_type_get_component_label(LqType type, guint index) {
    static const char *const axes[] = {N_("X"), N_("Y"), N_("Z")};
    static const char *const angles[] = {N_("Pitch"), N_("Yaw"), N_("Roll")};
    static const char *const colors[] = {N_("Red"), N_("Green"), N_("Blue")};
    return _((type == LQ_TYPE_QUATERNION ? angles : type == LQ_TYPE_COLOR ? colors : axes)[index]);
}
