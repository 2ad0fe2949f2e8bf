/* A COLLADA file's channels, each of which drives numbers of one element. */
#include "collada.h"

/* The file states no frame rate. Added keys lie on the frames of 24, 30 and 60 a second. */
#define FRAME (1.0 / 120)

typedef struct {
    const GArray *times, *values, *ins, *outs; /* double */
    GStrv interpolations;
    guint width;
} Sampler;

static const GArray *get_input(const LqCollada *collada, const xmlNode *sampler,
                               const char *semantic) {
    const xmlNode *source = lq_collada_find_input(collada, sampler, semantic);
    return lq_collada_get_value(collada, lq_collada_get_array(source))->numbers;
}

/* A Bézier handle is a point, and a Hermite one a direction. Older files give only its value.
 * `span` is to the key beside it, and negative on the left. */
static void read_handle(const Sampler *sampler, const GArray *handles, guint index,
                        gboolean is_hermite, const LqBezierKey *key, double span,
                        double handle[2]) {
    gboolean has_time = handles->len == 2 * sampler->values->len;
    handle[0] = span / 3;
    if (handles->len < sampler->values->len)
        return;
    const double *stated = &g_array_index(handles, double, has_time ? 2 * index : index);
    if (has_time)
        handle[0] = is_hermite ? copysign(stated[0] / 3, span) : stated[0] - key->time;
    handle[1] =
        is_hermite ? copysign(1.0 / 3, span) * stated[has_time] : stated[has_time] - key->value;
    handle[0] = CLAMP(handle[0], fmin(span, 0), fmax(span, 0));
}

static LqKeyCurve *read_curve(const Sampler *sampler, guint part) {
    LqKeyCurve *curve = lq_key_curve_new(sampler->times->len);
    const double *times = &g_array_index(sampler->times, double, 0);
    guint named = g_strv_length(sampler->interpolations), last = sampler->times->len - 1;
    curve->is_sampled = sampler->width == 16;
    LQ_EACH_IN_ARRAY (LqBezierKey, key, curve->keys) {
        const char *name = named ? sampler->interpolations[MIN(key_at, named - 1)] : "";
        gboolean is_hermite = g_str_equal(name, "HERMITE");
        guint index = key_at * sampler->width + part;
        *key = (LqBezierKey){times[key_at], g_array_index(sampler->values, double, index),
                             g_str_equal(name, "STEP") ? LQ_INTERPOLATION_STEP
                                                       : LQ_INTERPOLATION_LINEAR};
        if ((is_hermite || g_str_equal(name, "BEZIER")) && sampler->outs->len > 0)
            key->interpolation = LQ_INTERPOLATION_CUBIC;
        read_handle(sampler, sampler->ins, index, is_hermite, key,
                    times[MAX(key_at, 1) - 1] - key->time, key->in);
        read_handle(sampler, sampler->outs, index, is_hermite, key,
                    times[MIN(key_at + 1, last)] - key->time, key->out);
    }
    return curve;
}

/* Takes ".X", "(2)" or a matrix's "(column)(row)" off the end of `path`. */
static guint take_member(char *path) {
    static const char *const members[][5] = {
        {"X", "R", "S", "U"}, {"Y", "G", "T", "V"}, {"Z", "B", "P"}, {"W", "A", "Q", "ANGLE"}};
    char *last = strrchr(path, '/') ? strrchr(path, '/') : path, *dot = strrchr(last, '.');
    for (guint i = 0; dot && i < G_N_ELEMENTS(members); i++)
        if (g_strv_contains(members[i], dot + 1)) {
            *dot = '\0';
            return i;
        }
    char *bracket = strchr(last, '('), *second = bracket ? strchr(bracket + 1, '(') : NULL;
    if (!bracket)
        return 0;
    *bracket = '\0';
    return (guint16)(g_ascii_strtoull(bracket + 1, NULL, 10) +
                     (second ? 4 * g_ascii_strtoull(second + 1, NULL, 10) : 0));
}

/* Blender targets a node's camera or light as "NODE-DATA-camera", which is no element's id. */
static const xmlNode *resolve_target(const LqCollada *collada, char *id) {
    const xmlNode *element = lq_collada_resolve(collada, id);
    const char *instance = g_str_has_suffix(id, "-camera") ? "instance_camera" : "instance_light";
    for (char *dash; !element && collada->is_from_blender && (dash = strrchr(id, '-'));) {
        *dash = '\0';
        element = lq_collada_resolve(
            collada, lq_xml_get(lq_xml_find(lq_collada_resolve(collada, id), instance), "url"));
    }
    return element;
}

/* An id, and then the sids below it. NULL if there is no such element. */
static const xmlNode *find_target(const LqCollada *collada, const char *target, guint *index) {
    g_autofree char *path = g_strdup(target);
    *index = take_member(path);
    g_auto(GStrv) steps = g_strsplit(path, "/", 0);
    const xmlNode *element = *steps ? resolve_target(collada, *steps) : NULL;
    for (char **step = steps + 1; element && *step; step++)
        element = lq_xml_search(element, "sid", *step);
    return lq_xml_is(element, "source") ? lq_collada_get_array(element) : element;
}

static gboolean add_channel(LqCollada *collada, const xmlNode *channel) {
    const xmlNode *element = lq_collada_resolve(collada, lq_xml_get(channel, "source"));
    g_auto(GStrv) names =
        lq_collada_read_names(collada, lq_collada_find_input(collada, element, "INTERPOLATION"));
    Sampler sampler = {get_input(collada, element, "INPUT"), get_input(collada, element, "OUTPUT"),
                       get_input(collada, element, "IN_TANGENT"),
                       get_input(collada, element, "OUT_TANGENT"), names};
    guint first = 0;
    const xmlNode *target = find_target(collada, lq_xml_get(channel, "target"), &first);
    if (!target || sampler.times->len == 0)
        return TRUE;
    sampler.width = sampler.values->len / sampler.times->len;
    for (guint part = 0; part < sampler.width; part++) {
        LqColladaDriver driver = {channel->parent, first + part, read_curve(&sampler, part)};
        driver.curve->is_sampled |= lq_xml_is(target, "matrix") && sampler.outs->len == 0;
        g_array_append_val(lq_collada_get_value(collada, target)->drivers, driver);
        if (!lq_key_curve_is_valid(driver.curve))
            return lq_collada_refuse_element(collada, channel);
    }
    return sampler.width > 0 || lq_collada_refuse_element(collada, channel);
}

static gboolean add_channels(LqCollada *collada, const xmlNode *parent) {
    LQ_EACH_ELEMENT (child, parent, NULL)
        if (lq_xml_is(child, "channel")
                ? !add_channel(collada, child)
                : lq_xml_is(child, "animation") && !add_channels(collada, child))
            return FALSE;
    return TRUE;
}

static GHashTable *add_take(LqCollada *collada, const xmlNode *named, const xmlNode *clip) {
    GHashTable *animations = g_hash_table_new(NULL, NULL);
    LqTake take = {lq_collada_get_name(named), animations,
                   g_ascii_strtod(lq_xml_get(clip, "start"), NULL),
                   g_ascii_strtod(lq_xml_get(clip, "end"), NULL), FRAME};
    g_ptr_array_add(collada->clips, animations);
    g_array_append_val(collada->signals.takes, take);
    return animations;
}

gboolean lq_collada_read_animation(LqCollada *collada) {
    LQ_EACH_ELEMENT (library, collada->root, "library_animation_clips")
        LQ_EACH_ELEMENT (clip, library, "animation_clip") {
            GHashTable *animations = add_take(collada, clip, clip);
            LQ_EACH_ELEMENT (instance, clip, "instance_animation")
                g_hash_table_add(animations,
                                 lq_collada_resolve(collada, lq_xml_get(instance, "url")));
        }
    const xmlNode *first =
        lq_xml_find(lq_xml_find(collada->root, "library_animations"), "animation");
    if (first && collada->clips->len == 0)
        g_hash_table_add(add_take(collada, first, NULL), collada->root);
    LQ_EACH_ELEMENT (library, collada->root, "library_animations")
        if (!add_channels(collada, library))
            return FALSE;
    return TRUE;
}
