/* A COLLADA file's materials, from the common profile of their effects. */
#include "collada.h"

#define MOST_SHININESS 128

typedef struct {
    const LqCollada *collada;
    const xmlNode *effect, *shader;
    LqModelMaterial *material;
    const xmlNode *textures[8]; /* one for each of its maps */
} EffectReader;

static const xmlNode *find_parameter(const EffectReader *reader, const char *sid) {
    return *sid ? lq_xml_search(reader->effect, "sid", sid) : NULL;
}

/* The <color> or <float> of one of the shader's members, or NULL. */
static const xmlNode *find_value(const EffectReader *reader, const char *name) {
    const xmlNode *member = lq_xml_find(reader->shader, name),
                  *reference = lq_xml_find(member, "param");
    const xmlNode *holder =
        reference ? find_parameter(reader, lq_xml_get(reference, "ref")) : member;
    LQ_EACH_ELEMENT (child, holder, NULL)
        if (lq_xml_is(child, "color") || g_str_has_prefix((const char *)child->name, "float"))
            return child;
    return NULL;
}

static double get_number(const EffectReader *reader, const char *name, guint index, double fallback,
                         const LqInstant *at) {
    return lq_collada_get(reader->collada, find_value(reader, name), index, fallback, at);
}

static LqVec3 get_color(const EffectReader *reader, const char *name, const LqInstant *at) {
    return lq_collada_get_vec3(reader->collada, find_value(reader, name), 0, at);
}

static double get_extra(const EffectReader *reader, const xmlNode *texture, const char *name,
                        double fallback, const LqInstant *at) {
    return lq_collada_get(reader->collada, lq_xml_search(texture, NULL, name), 0, fallback, at);
}

/* A sampler names a surface that names the image, or in version 1.5 the image. Many exporters skip
 * the sampler. */
static const xmlNode *find_image(const EffectReader *reader, const char *name,
                                 const xmlNode *sampler) {
    const LqCollada *collada = reader->collada;
    const xmlNode *surface =
        find_parameter(reader, lq_collada_get_text(collada, lq_xml_find(sampler, "source")));
    const char *names[] = {lq_xml_get(lq_xml_find(sampler, "instance_image"), "url"),
                           lq_collada_get_text(collada, lq_xml_search(surface, NULL, "init_from")),
                           name};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        LQ_EACH_ELEMENT (library, collada->root, "library_images") {
            const xmlNode *image = lq_collada_resolve(collada, names[i]);
            image = lq_xml_is(image, "image") || !*names[i]
                        ? image
                        : lq_xml_search(library, "id", names[i]);
            if (lq_xml_is(image, "image"))
                return image;
        }
    return lq_xml_search(reader->effect, NULL, "image");
}

/* NULL if there are none. */
static GBytes *read_hex(const char *digits) {
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    for (int high = -1; *digits; digits++) {
        int value = g_ascii_xdigit_value(*digits);
        if (value >= 0 && high >= 0)
            g_byte_array_append(bytes, &(guint8){(guint8)(16 * high + value)}, 1);
        high = value < 0 ? high : high < 0 ? value : -1;
    }
    return bytes->len ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

/* Maya and 3ds Max write its placement as an extra, and turn it about its middle. */
static LqMapTransform place_map(gconstpointer data, guint map, const LqInstant *at) {
    const EffectReader *reader = data;
    const xmlNode *texture = reader->textures[map];
    double angle = -lq_radians(get_extra(reader, texture, "rotateUV", 0, at));
    LqVec3 offset = {get_extra(reader, texture, "offsetU", 0, at),
                     get_extra(reader, texture, "offsetV", 0, at), 0};
    const LqVec3 middle = {0.5, 0.5, 0};
    if (angle != 0)
        offset =
            lq_vec3_add(middle, lq_quat_rotate(lq_quat_from_axis_angle((LqVec3){0, 0, 1}, angle),
                                               lq_vec3_sub(offset, middle)));
    return (LqMapTransform){{offset.x, offset.y},
                            {get_extra(reader, texture, "repeatU", 1, at),
                             get_extra(reader, texture, "repeatV", 1, at)},
                            angle};
}

static LqWrap read_wrap(const EffectReader *reader, const xmlNode *texture, const xmlNode *sampler,
                        int axis) {
    const char *wrap =
        lq_collada_get_text(reader->collada, lq_xml_find(sampler, axis ? "wrap_t" : "wrap_s"));
    if (g_str_equal(wrap, "MIRROR") ||
        get_extra(reader, texture, axis ? "mirrorV" : "mirrorU", 0, LQ_AT_REST) != 0)
        return LQ_WRAP_MIRROR;
    return g_str_equal(wrap, "CLAMP") || g_str_equal(wrap, "BORDER") ||
                   get_extra(reader, texture, axis ? "wrapV" : "wrapU", 1, LQ_AT_REST) == 0
               ? LQ_WRAP_CLAMP
               : LQ_WRAP_REPEAT;
}

/* NULL if that member of the effect has no texture. */
static LqModelMap *add_map(EffectReader *reader, const xmlNode *member, LqMapRole role) {
    const LqCollada *collada = reader->collada;
    const xmlNode *texture = lq_xml_find(member, "texture");
    if (!texture)
        return NULL;
    const char *name = lq_xml_get(texture, "texture");
    const xmlNode *sampler = lq_xml_find(find_parameter(reader, name), "sampler2D");
    const xmlNode *image = find_image(reader, name, sampler);
    const xmlNode *data = lq_xml_find(image, "data"),
                  *hex = data ? data : lq_xml_search(image, NULL, "hex");
    const char *file = lq_collada_get_text(collada, hex ? NULL : lq_xml_find(image, "init_from"));
    if (image && !hex && !*file)
        return NULL;
    guint index = reader->material->maps->len;
    reader->textures[index] = texture;
    LqModelMap *map =
        lq_model_add_map(reader->material, role, (const char *)member->name, *file ? file : name);
    map->embedded = read_hex(lq_collada_get_text(collada, hex));
    map->transform = place_map(reader, index, LQ_AT_REST);
    map->uv_name = g_strdup(lq_xml_get(texture, "texcoord"));
    for (int axis = 0; axis < 2; axis++)
        map->wrap[axis] = read_wrap(reader, texture, sampler, axis);
    return map;
}

/* SketchUp before 7.1 wrote the opposite of what the format says. */
static gboolean inverts_transparency(const LqCollada *collada) {
    double version = lq_collada_get_tool_version(collada, "SketchUp ");
    return version > 0 && version < 7.1;
}

static const char *get_opaque_mode(const EffectReader *reader) {
    return lq_xml_get(lq_xml_find(reader->shader, "transparent"), "opaque");
}

static double get_stated_opacity(const EffectReader *reader, const LqInstant *at) {
    const char *mode = get_opaque_mode(reader);
    double amount =
        g_str_has_prefix(mode, "RGB")
            ? lq_vec3_dot(get_color(reader, "transparent", at),
                          (LqVec3){0.212671, 0.715160, 0.072169})
            : get_number(reader, find_value(reader, "transparent") ? "transparent" : "diffuse", 3,
                         1, at);
    amount *= get_number(reader, "transparency", 0, 1, at);
    return g_str_has_suffix(mode, "_ZERO") || inverts_transparency(reader->collada) ? 1 - amount
                                                                                    : amount;
}

/* MeshLab, 3ds Max and others write what is solid so that by the letter it is wholly clear. Nobody
 * exports a surface that cannot be seen, so that is read as solid, unless it is keyed. */
static double get_opacity(const EffectReader *reader, const LqInstant *at) {
    g_autoptr(GPtrArray) curves = g_ptr_array_new();
    double opacity = get_stated_opacity(reader, &(LqInstant){at->take, at->time, curves});
    if (at->read)
        g_ptr_array_extend(at->read, curves, NULL, NULL);
    gboolean is_mapped = lq_xml_find(lq_xml_find(reader->shader, "transparent"), "texture") != NULL;
    if (curves->len > 0)
        return is_mapped && !g_str_has_suffix(get_opaque_mode(reader), "_ZERO")
                   ? get_number(reader, "transparency", 0, 1, at)
                   : opacity;
    return !is_mapped && opacity > 1e-4 && opacity < 1 - 1e-4 ? opacity : 1;
}

/* A constant shader shows its emission and nothing else. */
static const char *get_color_name(const EffectReader *reader) {
    return reader->material->is_unlit ? "emission" : "diffuse";
}

static LqMaterialValues get_values(gconstpointer data, const LqInstant *at) {
    const EffectReader *reader = data;
    LqMaterialValues values = {reader->material->factors, 1};
    if (reader->material->has_color)
        values.factors.base_color = get_color(reader, get_color_name(reader), at);
    values.factors.opacity = get_opacity(reader, at);
    if (reader->material->is_unlit)
        return values;
    values.factors.emissive = get_color(reader, "emission", at);
    values.factors.roughness =
        lq_roughness_from_shininess(get_number(reader, "shininess", 0, 0, at), MOST_SHININESS);
    values.specular = lq_specular_from_color(get_color(reader, "specular", at));
    return values;
}

static void add_maps(EffectReader *reader) {
    const xmlNode *color = lq_xml_find(reader->shader, get_color_name(reader));
    add_map(reader, color, LQ_MAP_COLOR);
    LqModelMap *opacity =
        add_map(reader, lq_xml_find(reader->shader, "transparent"), LQ_MAP_OPACITY);
    if (opacity)
        opacity->is_inverted = g_str_has_suffix(get_opaque_mode(reader), "_ZERO");
    /* SketchUp cuts out by the alpha of a colour texture, and does not say so. */
    if (!opacity && strstr(reader->collada->tool, "SketchUp"))
        add_map(reader, color, LQ_MAP_OPACITY);
    if (reader->material->is_unlit)
        return;
    add_map(reader, lq_xml_find(reader->shader, "emission"), LQ_MAP_EMISSIVE);
    add_map(reader, lq_xml_find(reader->shader, "specular"), LQ_MAP_SPECULAR);
    add_map(reader, lq_xml_find(reader->shader, "ambient"), LQ_MAP_AMBIENT);
    LqModelMap *mirror =
        add_map(reader, lq_xml_find(reader->shader, "reflective"), LQ_MAP_REFLECTION);
    if (mirror)
        mirror->strength = get_number(reader, "reflectivity", 0, 1, LQ_AT_REST);
    add_map(reader, lq_xml_search(reader->effect, NULL, "bump"), LQ_MAP_BUMP);
}

static void read_shader(LqCollada *collada, const xmlNode *effect, const xmlNode *shader,
                        guint index) {
    LqModelMaterial *material = collada->conversion->model.materials->pdata[index];
    EffectReader reader = {collada, effect, shader, material};
    material->is_unlit = lq_xml_is(shader, "constant");
    material->has_color = material->is_unlit || find_value(&reader, "diffuse");
    add_maps(&reader);
    lq_signals_add_material(
        &collada->signals, index,
        (LqMaterialSource){get_values, place_map,
                           lq_signals_keep(&collada->signals, &reader, sizeof reader)});
}

guint lq_collada_add_material(LqCollada *collada, const xmlNode *element) {
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(collada->indices, element)) - 1;
    if (index != LQ_NONE)
        return index;
    LqModelData *model = &collada->conversion->model;
    index = lq_model_add_material(model, lq_collada_get_name(element));
    g_hash_table_insert(collada->indices, (gpointer)element, GUINT_TO_POINTER(index + 1));
    const xmlNode *effect =
        lq_collada_resolve(collada, lq_xml_get(lq_xml_find(element, "instance_effect"), "url"));
    LQ_EACH_ELEMENT (shader, lq_xml_find(lq_xml_find(effect, "profile_COMMON"), "technique"), NULL)
        if (g_strv_contains((const char *[]){"constant", "lambert", "phong", "blinn", NULL},
                            (const char *)shader->name)) {
            read_shader(collada, effect, shader, index);
            break;
        }
    return index;
}
