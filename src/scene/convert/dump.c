/* assimp's binary dump, for what its glTF leaves out. After a header, it is a tree of
 * chunks: each a tag, a size and that many bytes, in this machine's byte order. */
#include "conversion.h"

#define HEADER_SIZE 512
#define SCENE_COUNTS_SIZE (7 * sizeof(guint32))
#define FORMAT_HINT_SIZE 8
#define TAG_CAMERA 0x1234
#define TAG_LIGHT 0x1235
#define TAG_TEXTURE 0x1236
#define TAG_SCENE 0x1239
#define TAG_MATERIAL 0x123d

/* By aiTextureType. */
static const struct {
    const char *kind;
    LqMapRole role;
} semantics[] = {
    {N_("unknown"), LQ_MAP_OTHER},       {N_("colour"), LQ_MAP_COLOR},
    {N_("specular"), LQ_MAP_OTHER},      {N_("ambient"), LQ_MAP_AMBIENT},
    {N_("emissive"), LQ_MAP_EMISSIVE},   {N_("bump"), LQ_MAP_BUMP},
    {N_("normal"), LQ_MAP_NORMAL},       {N_("shininess"), LQ_MAP_OTHER},
    {N_("opacity"), LQ_MAP_OPACITY},     {N_("displacement"), LQ_MAP_OTHER},
    {N_("occlusion"), LQ_MAP_OCCLUSION}, {N_("reflection"), LQ_MAP_OTHER},
    {N_("colour"), LQ_MAP_COLOR},        {N_("normal"), LQ_MAP_NORMAL},
    {N_("emissive"), LQ_MAP_EMISSIVE},   {N_("metallic"), LQ_MAP_OTHER},
    {N_("roughness"), LQ_MAP_OTHER},     {N_("occlusion"), LQ_MAP_OCCLUSION},
};

/* The dump's textures have no names. An FBX material's own properties give their numbers. */
static const struct {
    const char *key;
    LqMapRole role;
} raw_keys[] = {
    {"$raw.TransparentColor|file", LQ_MAP_OPACITY},
    {"$raw.TransparencyFactor|file", LQ_MAP_OPACITY},
    {"$raw.Bump|file", LQ_MAP_BUMP},
    {"$raw.Maya|normalCamera|file", LQ_MAP_NORMAL},
    {"$raw.Maya|TEX_normal_map|file", LQ_MAP_NORMAL},
};

/* Reading past the end gives nothing, or zeros. */
typedef struct {
    const char *at;
    gsize size;
} DumpSpan;

typedef struct {
    DumpSpan key, value;
    guint32 semantic, layer;
} DumpProperty;

static DumpSpan take(DumpSpan *span, gsize size) {
    DumpSpan taken = {span->at, MIN(size, span->size)};
    *span = (DumpSpan){span->at + taken.size, span->size - taken.size};
    return taken;
}

static void take_into(DumpSpan *span, void *out, gsize size) {
    DumpSpan taken = take(span, size);
    memcpy(out, taken.at, taken.size);
}

static guint32 take_word(DumpSpan *span) {
    guint32 word = 0;
    take_into(span, &word, sizeof word);
    return word;
}

static double take_number(DumpSpan *span) {
    float number = 0;
    take_into(span, &number, sizeof number);
    return (double)number;
}

static DumpSpan take_sized(DumpSpan *span) {
    guint32 size = take_word(span);
    return take(span, size);
}

static DumpSpan take_chunk(DumpSpan *span, guint32 *tag) {
    *tag = take_word(span);
    return take_sized(span);
}

static gboolean take_property(DumpSpan *material, DumpProperty *property) {
    guint32 tag = 0;
    DumpSpan chunk = take_chunk(material, &tag);
    property->key = take_sized(&chunk);
    property->semantic = take_word(&chunk);
    property->layer = take_word(&chunk);
    take(&chunk, 2 * sizeof(guint32)); /* the value's size and type */
    property->value = chunk;
    return property->key.size > 0;
}

static gboolean has_key(const DumpProperty *property, const char *key) {
    return property->key.size == strlen(key) && memcmp(property->key.at, key, strlen(key)) == 0;
}

static char *dup_text(DumpSpan value) {
    DumpSpan text = take_sized(&value);
    return g_strndup(text.at, text.size);
}

/* "*2" is the third of the file's own textures. */
static void find_embedded(const GArray *textures, DumpSpan value, LqModelMap *map) {
    g_autofree char *name = dup_text(value);
    guint64 number = 0;
    if (map->embedded || name[0] != '*' ||
        !g_ascii_string_to_unsigned(name + 1, 10, 0, G_MAXUINT, &number, NULL) ||
        number >= textures->len)
        return;
    DumpSpan texture = g_array_index(textures, DumpSpan, number);
    take(&texture, 2 * sizeof(guint32) + FORMAT_HINT_SIZE);
    map->embedded = g_bytes_new(texture.at, texture.size);
}

static void read_place(DumpProperty property, LqMapPlace *place) {
    if (has_key(&property, "$tex.uvtrafo")) {
        float parts[5] = {0};
        take_into(&property.value, parts, sizeof parts);
        for (int axis = 0; axis < 2; axis++) {
            place->offset[axis] = (double)parts[axis];
            place->scale[axis] = (double)parts[2 + axis];
        }
        place->is_turned = parts[4] != 0;
    } else if (has_key(&property, "$tex.uvwsrc")) {
        guint32 set = take_word(&property.value);
        place->uv_set = set <= G_MAXINT32 ? set : 0;
    } else if (has_key(&property, "$tex.mapmodeu") || has_key(&property, "$tex.mapmodev")) {
        guint32 mode = take_word(&property.value);
        place->wrap[has_key(&property, "$tex.mapmodev")] = mode == 0   ? LQ_WRAP_REPEAT
                                                           : mode == 2 ? LQ_WRAP_MIRROR
                                                                       : LQ_WRAP_CLAMP;
    }
}

static void add_map(LqConversion *conversion, guint number, DumpSpan material,
                    const DumpProperty *file, const GArray *textures) {
    guint32 known = file->semantic < G_N_ELEMENTS(semantics) ? file->semantic : 0;
    g_autofree char *name = dup_text(file->value);
    LqModelMap *map = lq_conversion_add_map(conversion, number, semantics[known].role,
                                            _(semantics[known].kind), name);
    find_embedded(textures, file->value, map);
    for (DumpProperty property; take_property(&material, &property);) {
        if (property.semantic == file->semantic && property.layer == file->layer)
            read_place(property, &map->place);
        for (gsize i = 0; i < G_N_ELEMENTS(raw_keys); i++)
            if (raw_keys[i].role == map->role && has_key(&property, raw_keys[i].key))
                find_embedded(textures, property.value, map);
    }
}

static GArray *list_chunks(DumpSpan scene, guint32 wanted) {
    GArray *chunks = g_array_new(FALSE, FALSE, sizeof(DumpSpan));
    for (guint32 tag = 0; scene.size > 0;) {
        DumpSpan chunk = take_chunk(&scene, &tag);
        if (tag == wanted)
            g_array_append_val(chunks, chunk);
    }
    return chunks;
}

static void read_maps(LqConversion *conversion, DumpSpan scene) {
    g_autoptr(GArray) materials = list_chunks(scene, TAG_MATERIAL);
    g_autoptr(GArray) textures = list_chunks(scene, TAG_TEXTURE);
    for (guint i = 0; i < materials->len; i++) {
        DumpSpan material = g_array_index(materials, DumpSpan, i);
        take_word(&material); /* how many properties follow */
        DumpSpan rest = material;
        for (DumpProperty property; take_property(&rest, &property);)
            if (has_key(&property, "$tex.file"))
                add_map(conversion, i, material, &property, textures);
            else if (has_key(&property, "$mat.opacity"))
                lq_conversion_set_opacity(conversion, i, (float)take_number(&property.value));
    }
}

static LqVec3 take_vector(DumpSpan *span) {
    double x = take_number(span), y = take_number(span), z = take_number(span);
    return (LqVec3){x, y, z};
}

static void add_camera(LqConversion *conversion, DumpSpan chunk) {
    DumpSpan name = take_sized(&chunk);
    LqModelCamera camera = {g_strndup(name.at, name.size)};
    lq_name_mend(camera.node, strlen(camera.node));
    take_vector(&chunk); /* its place in its node, which these formats leave at 0 */
    camera.ahead = take_vector(&chunk);
    camera.up = take_vector(&chunk);
    camera.fov_x = take_number(&chunk);
    /* From 5.3, an FBX's is half the angle, though a COLLADA file's stays whole. */
    if (lq_path_ends_in(conversion->path, ".fbx") && lq_assimp_get_version() >= 503)
        camera.fov_x *= 2;
    camera.near = take_number(&chunk);
    camera.far = take_number(&chunk);
    camera.aspect = take_number(&chunk);
    g_array_append_val(conversion->cameras, camera);
}

gboolean lq_dump_read(LqConversion *conversion, GBytes *dump, GError **error) {
    DumpSpan file = {g_bytes_get_data(dump, NULL), g_bytes_get_size(dump)};
    guint32 tag = 0;
    take(&file, HEADER_SIZE);
    DumpSpan scene = take_chunk(&file, &tag);
    if (tag != TAG_SCENE)
        return lq_conversion_refuse(conversion, 0, error,
                                    _("this assimp writes a dump of an unknown form"));
    take(&scene, SCENE_COUNTS_SIZE);
    read_maps(conversion, scene);
    g_autoptr(GArray) cameras = list_chunks(scene, TAG_CAMERA);
    for (guint i = 0; i < cameras->len; i++)
        add_camera(conversion, g_array_index(cameras, DumpSpan, i));
    g_autoptr(GArray) lights = list_chunks(scene, TAG_LIGHT);
    if (lights->len > 0)
        lq_conversion_warn(conversion, LQ_PROBLEM_UNSUPPORTED,
                           _("lights are left out, since their strength has no unit. Add lights "
                             "to the World, or export the model as glTF"));
    return TRUE;
}
