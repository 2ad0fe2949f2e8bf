/* Reading the members of glTF's objects, most of which have defaults. */
#include "gltf.h"

LqJson lq_gltf_get_object(const LqJson *object, const char *name) {
    LqJson member = lq_json_get_member(object, name);
    if (member.node && !lq_json_expect_object(&member))
        member.node = NULL;
    return member;
}

LqJson lq_gltf_get_array(const LqJson *object, const char *name) {
    LqJson member = lq_json_get_member(object, name);
    if (member.node && !lq_json_expect_array(&member))
        member.node = NULL;
    return member;
}

LqJson lq_gltf_get_extension(const LqJson *object, const char *name, LqJson *holder) {
    *holder = lq_json_get_member(object, "extensions");
    return lq_gltf_get_object(holder, name);
}

gboolean lq_gltf_get_flag(const LqJson *object, const char *name, gboolean fallback) {
    LqJson member = lq_json_get_member(object, name);
    if (member.node)
        lq_json_read_flag(&member, &fallback);
    return fallback;
}

double lq_gltf_get_number(const LqJson *object, const char *name, double fallback) {
    LqJson member = lq_json_get_member(object, name);
    if (member.node)
        lq_json_read_number(&member, &fallback);
    return fallback;
}

/* Below 2^32, so that no sum or product of two can overflow. */
gboolean lq_gltf_require_whole(const LqJson *object, const char *name, guint64 *out) {
    LqJson member = lq_json_get_member(object, name);
    return lq_json_read_whole(&member, G_MAXUINT32 - 1, out);
}

guint64 lq_gltf_get_whole(const LqJson *object, const char *name, guint64 fallback) {
    if (lq_json_get_member(object, name).node)
        lq_gltf_require_whole(object, name, &fallback);
    return fallback;
}

guint lq_gltf_get_choice(const LqJson *object, const char *name, const char *const *choices,
                         guint fallback) {
    LqJson member = lq_json_get_member(object, name);
    if (member.node)
        lq_json_read_choice(&member, choices, &fallback);
    return fallback;
}

void lq_gltf_get_numbers(const LqJson *object, const char *name, guint count, double *out) {
    LqJson member = lq_json_get_member(object, name);
    if (member.node)
        lq_json_read_numbers(&member, count, out);
}

LqVec3 lq_gltf_get_vec3(const LqJson *object, const char *name, LqVec3 fallback) {
    double parts[3] = {fallback.x, fallback.y, fallback.z};
    lq_gltf_get_numbers(object, name, 3, parts);
    return (LqVec3){parts[0], parts[1], parts[2]};
}

static double clamp_factor(const LqJson *object, const char *name, double value, double most) {
    double clamped = CLAMP(value, 0, most);
    /* An exporter's rounding is not worth a warning. */
    if (fabs(clamped - value) > 1e-4) {
        LqJson member = lq_json_get_member(object, name);
        lq_gltf_warn(&member, LQ_PROBLEM_CONVERTED, _("%s is out of range, and was read as %s"),
                     lq_number_format(value).text, lq_number_format(clamped).text);
    }
    return clamped;
}

double lq_gltf_get_factor(const LqJson *object, const char *name, double fallback, double most) {
    return clamp_factor(object, name, lq_gltf_get_number(object, name, fallback), most);
}

void lq_gltf_get_factors(const LqJson *object, const char *name, guint count, double most,
                         double *out) {
    lq_gltf_get_numbers(object, name, count, out);
    for (guint i = 0; i < count; i++)
        out[i] = clamp_factor(object, name, out[i], most);
}

LqVec3 lq_gltf_get_color(const LqJson *object, const char *name, double fallback, double most) {
    double parts[3] = {fallback, fallback, fallback};
    lq_gltf_get_factors(object, name, 3, most, parts);
    return (LqVec3){parts[0], parts[1], parts[2]};
}

const char *lq_gltf_get_name(const LqJson *object) {
    JsonNode *node = lq_json_get_member(object, "name").node;
    const char *name = node && JSON_NODE_HOLDS_VALUE(node) ? json_node_get_string(node) : NULL;
    return name && *name ? name : NULL;
}

LqJson lq_gltf_resolve(const LqJson *reference, const LqJson *list) {
    LqJson absent = {.parent = list, .document = list->document};
    guint64 index = 0;
    if (!lq_json_read_whole(reference, G_MAXUINT32, &index))
        return absent;
    if (index >= lq_json_count(list)) {
        lq_json_report(reference, LQ_PROBLEM_BAD_REFERENCE,
                       _("there is no %s[%" PRIu64 "]: the file has %u"), list->member, index,
                       lq_json_count(list));
        return absent;
    }
    LqJson entry = lq_json_get_element(list, (guint)index);
    return lq_json_expect_object(&entry) ? entry : absent;
}
