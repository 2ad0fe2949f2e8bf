/* A COLLADA file's materials, from the common profile of their effects. */
#include "collada.h"

#define MOST_SHININESS 128

typedef struct {
    const LqCollada *collada;
    const xmlNode *effect, *shader;
    LqModelMaterial *material;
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

static double get_number(const EffectReader *reader, const xmlNode *element, guint index,
                         double fallback) {
    return lq_collada_get(reader->collada, element, index, fallback, LQ_AT_REST);
}

static double get_extra(const EffectReader *reader, const xmlNode *texture, const char *name,
                        double fallback) {
    return get_number(reader, lq_xml_search(texture, NULL, name), 0, fallback);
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
static void read_placement(const EffectReader *reader, const xmlNode *texture,
                           const xmlNode *sampler, LqModelMap *map) {
    static const char *const names[2][5] = {{"offsetU", "repeatU", "wrapU", "mirrorU", "wrap_s"},
                                            {"offsetV", "repeatV", "wrapV", "mirrorV", "wrap_t"}};
    LqMapTransform *transform = &map->transform;
    transform->uv_set = lq_model_find_uv_set(reader->material, lq_xml_get(texture, "texcoord"));
    transform->rotation = -lq_radians(get_extra(reader, texture, "rotateUV", 0));
    for (int axis = 0; axis < 2; axis++) {
        const char *wrap =
            lq_collada_get_text(reader->collada, lq_xml_find(sampler, names[axis][4]));
        transform->offset[axis] = get_extra(reader, texture, names[axis][0], 0);
        transform->scale[axis] = get_extra(reader, texture, names[axis][1], 1);
        if (g_str_equal(wrap, "MIRROR") || get_extra(reader, texture, names[axis][3], 0) != 0)
            map->wrap[axis] = LQ_WRAP_MIRROR;
        else if (g_str_equal(wrap, "CLAMP") || g_str_equal(wrap, "BORDER") ||
                 get_extra(reader, texture, names[axis][2], 1) == 0)
            map->wrap[axis] = LQ_WRAP_CLAMP;
    }
    if (transform->rotation == 0)
        return;
    LqVec3 middle = {transform->offset[0] - 0.5, transform->offset[1] - 0.5, 0};
    middle =
        lq_quat_rotate(lq_quat_from_axis_angle((LqVec3){0, 0, 1}, transform->rotation), middle);
    transform->offset[0] = middle.x + 0.5;
    transform->offset[1] = middle.y + 0.5;
}

/* NULL if that member of the effect has no texture. */
static LqModelMap *add_map(const EffectReader *reader, const xmlNode *member, LqMapRole role) {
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
    LqModelMap *map =
        lq_model_add_map(reader->material, role, (const char *)member->name, *file ? file : name);
    map->embedded = read_hex(lq_collada_get_text(collada, hex));
    read_placement(reader, texture, sampler, map);
    return map;
}

/* SketchUp before 7.1 wrote the opposite of what the format says. */
static gboolean inverts_transparency(const LqCollada *collada) {
    double version = lq_collada_get_tool_version(collada, "SketchUp ");
    return version > 0 && version < 7.1;
}

/* MeshLab, 3ds Max and others write what is solid so that by the letter it is wholly clear. Nobody
 * exports a surface that cannot be seen, so that is read as solid. */
static void read_opacity(const EffectReader *reader) {
    const xmlNode *member = lq_xml_find(reader->shader, "transparent"),
                  *color = find_value(reader, "transparent");
    const char *mode = lq_xml_get(member, "opaque");
    gboolean is_zero = g_str_has_suffix(mode, "_ZERO");
    LqModelMap *map = add_map(reader, member, LQ_MAP_OPACITY);
    if (map) {
        map->is_inverted = is_zero;
        return;
    }
    LqVec3 rgb = lq_collada_get_vec3(reader->collada, color, 0, LQ_AT_REST);
    double amount = g_str_has_prefix(mode, "RGB")
                        ? lq_vec3_dot(rgb, (LqVec3){0.212671, 0.715160, 0.072169})
                    : color ? get_number(reader, color, 3, 1)
                            : get_number(reader, find_value(reader, "diffuse"), 3, 1);
    amount *= get_number(reader, find_value(reader, "transparency"), 0, 1);
    double opacity = is_zero || inverts_transparency(reader->collada) ? 1 - amount : amount;
    reader->material->factors.opacity = opacity > 1e-4 && opacity < 1 - 1e-4 ? opacity : 1;
}

/* A constant shader shows its emission and nothing else. */
static void read_shader(const EffectReader *reader) {
    LqModelMaterial *material = reader->material;
    material->is_unlit = lq_xml_is(reader->shader, "constant");
    const char *color_name = material->is_unlit ? "emission" : "diffuse";
    const xmlNode *color = find_value(reader, color_name),
                  *specular = find_value(reader, "specular");
    material->has_color = color || material->is_unlit;
    if (material->has_color)
        material->factors.base_color = lq_collada_get_vec3(reader->collada, color, 0, LQ_AT_REST);
    add_map(reader, lq_xml_find(reader->shader, color_name), LQ_MAP_COLOR);
    read_opacity(reader);
    /* SketchUp cuts out by the alpha of a colour texture, and does not say so. */
    if (strstr(reader->collada->tool, "SketchUp"))
        add_map(reader, lq_xml_find(reader->shader, color_name), LQ_MAP_OPACITY);
    if (material->is_unlit)
        return;
    material->factors.emissive =
        lq_collada_get_vec3(reader->collada, find_value(reader, "emission"), 0, LQ_AT_REST);
    double shininess = get_number(reader, find_value(reader, "shininess"), 0, 0);
    material->factors.roughness = lq_roughness_from_shininess(shininess, MOST_SHININESS);
    material->is_matte =
        lq_vec3_length(lq_collada_get_vec3(reader->collada, specular, 0, LQ_AT_REST)) == 0;
    add_map(reader, lq_xml_find(reader->shader, "emission"), LQ_MAP_EMISSIVE);
    add_map(reader, lq_xml_find(reader->shader, "specular"), LQ_MAP_SPECULAR);
    add_map(reader, lq_xml_find(reader->shader, "ambient"), LQ_MAP_OCCLUSION);
    add_map(reader, lq_xml_find(reader->shader, "reflective"), LQ_MAP_OTHER);
    add_map(reader, lq_xml_search(reader->effect, NULL, "bump"), LQ_MAP_BUMP);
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
                            (const char *)shader->name))
            read_shader(&(EffectReader){collada, effect, shader, model->materials->pdata[index]});
    return index;
}
