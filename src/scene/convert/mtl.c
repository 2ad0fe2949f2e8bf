#include "mtl.h"

#include "text.h"

#define MOST_SHININESS 1000

/* Blender writes roughness as map_Ns, and metallic as map_refl. */
static const struct {
    const char *keyword;
    LqMapRole role;
} keywords[] = {
    {"map_Kd", LQ_MAP_COLOR},          {"map_d", LQ_MAP_OPACITY},
    {"norm", LQ_MAP_NORMAL},           {"map_Kn", LQ_MAP_NORMAL},
    {"map_Bump", LQ_MAP_BUMP},         {"bump", LQ_MAP_BUMP},
    {"map_Ke", LQ_MAP_EMISSIVE},       {"map_Ka", LQ_MAP_AMBIENT},
    {"disp", LQ_MAP_DISPLACEMENT},     {"map_emissive", LQ_MAP_EMISSIVE},
    {"decal", LQ_MAP_OTHER},           {"refl", LQ_MAP_REFLECTION},
    {"map_Ks", LQ_MAP_SPECULAR},       {"map_Ns", LQ_MAP_ROUGHNESS},
    {"map_Pr", LQ_MAP_ROUGHNESS},      {"map_Pm", LQ_MAP_METALLIC},
    {"map_refl", LQ_MAP_METALLIC},     {"map_ao", LQ_MAP_OCCLUSION},
    {"map_disp", LQ_MAP_DISPLACEMENT}, {"map_normal", LQ_MAP_NORMAL},
    {"map_opacity", LQ_MAP_OPACITY},
};

/* The material in hand. */
typedef struct {
    const char *path;
    gboolean is_from_blender;
    LqModelMaterial *material;
    gboolean has_opacity, has_roughness;
    double ambient;
} MtlReader;

LqMtl lq_mtl_begin(LqConversion *conversion) {
    return (LqMtl){
        conversion,
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
}

void lq_mtl_clear(LqMtl *mtl) {
    g_hash_table_unref(mtl->numbers);
    g_hash_table_unref(mtl->stems);
    g_hash_table_unref(mtl->read);
}

static guint find_or_add(LqMtl *mtl, const char *name) {
    if (!g_hash_table_contains(mtl->numbers, name))
        g_hash_table_insert(
            mtl->numbers, g_strdup(name),
            GUINT_TO_POINTER(lq_model_add_material(&mtl->conversion->model, name) + 1));
    return GPOINTER_TO_UINT(g_hash_table_lookup(mtl->numbers, name)) - 1;
}

static gboolean find_role(const char *keyword, LqMapRole *role) {
    for (gsize i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (g_ascii_strcasecmp(keyword, keywords[i].keyword) == 0) {
            *role = keywords[i].role;
            return TRUE;
        }
    *role = LQ_MAP_OTHER;
    return g_ascii_strncasecmp(keyword, "map_", 4) == 0 &&
           g_ascii_strcasecmp(keyword, "map_aat") != 0;
}

/* Up to three numbers, of which the last is for solid textures. */
static void take_pair(LqText *line, double pair[2]) {
    double third = 0;
    if (lq_text_take_number(line, &pair[0]) && lq_text_take_number(line, &pair[1]))
        lq_text_take_number(line, &third);
}

static gboolean take_option(LqText *line, LqModelMap *map) {
    static const char *const of_one_word[] = {"-blendu",  "-blendv", "-boost", "-cc",
                                              "-imfchan", "-texres", "-type",  NULL};
    LqText rest = *line, option, word;
    double unused[2];
    lq_text_take_word(&rest, &option);
    g_autofree char *name = g_ascii_strdown(option.at, option.end - option.at);
    if (g_str_equal(name, "-o")) {
        take_pair(&rest, map->transform.offset);
    } else if (g_str_equal(name, "-s")) {
        take_pair(&rest, map->transform.scale);
    } else if (g_str_equal(name, "-t") || g_str_equal(name, "-mm")) {
        take_pair(&rest, unused);
    } else if (g_str_equal(name, "-bm")) {
        lq_text_take_number(&rest, &map->strength);
    } else if (g_str_equal(name, "-clamp")) {
        if (lq_text_take_word(&rest, &word) && lq_text_is(word, "on"))
            map->wrap[0] = map->wrap[1] = LQ_WRAP_CLAMP;
    } else if (!g_strv_contains(of_one_word, name) || !lq_text_take_word(&rest, &word)) {
        return FALSE;
    }
    *line = rest;
    return TRUE;
}

/* A file's name may hold spaces, and some exporters put "-bm" after it. */
static void read_file_name(LqText line, LqModelMap *map) {
    while (take_option(&line, map))
        continue;
    LqText name = {line.at, line.at}, word;
    while (!take_option(&line, map) && lq_text_take_word(&line, &word))
        name.end = word.end;
    while (take_option(&line, map))
        continue;
    g_autofree char *file = lq_text_dup(name);
    gsize size = strlen(file);
    map->file = size > 1 && file[0] == '"' && file[size - 1] == '"' ? g_strndup(file + 1, size - 2)
                                                                    : g_steal_pointer(&file);
}

/* What a name is if its second or a later word begins a comment, as in "wood #oak". */
static char *dup_stem(const char *name) {
    LqText rest = {name, name + strlen(name)}, word;
    lq_text_take_word(&rest, &word);
    while (lq_text_take_word(&rest, &word) && *word.at != '#')
        continue;
    return lq_text_dup((LqText){name, word.at});
}

static MtlReader define(LqMtl *mtl, const MtlReader *before, LqText line) {
    g_autofree char *name = lq_text_dup(lq_text_uncomment_name(line));
    guint number = find_or_add(mtl, name);
    g_hash_table_insert(mtl->stems, dup_stem(name), GUINT_TO_POINTER(number + 1));
    return (MtlReader){before->path, before->is_from_blender,
                       mtl->conversion->model.materials->pdata[number]};
}

/* One number for a colour is a grey. */
static gboolean take_factor(LqText line, guint width, double values[3]) {
    LqText rest = line, option;
    if (lq_text_take_word(&rest, &option) && lq_text_is(option, "-halo"))
        line = rest;
    guint count = 0;
    while (count < width && lq_text_take_number(&line, &values[count]) && isfinite(values[count]))
        count++;
    if (count != 1 || !lq_text_is_blank(line))
        return count == width;
    values[1] = values[2] = values[0];
    return TRUE;
}

static gboolean read_color(LqModelMaterial *material, LqText keyword, LqText rest) {
    double values[3] = {0};
    if (!take_factor(rest, 3, values))
        return FALSE;
    LqVec3 color = {values[0], values[1], values[2]};
    if (lq_text_is(keyword, "Ks"))
        material->specular = lq_specular_from_color(color);
    else if (lq_text_is(keyword, "Ke"))
        material->factors.emissive = color;
    else
        material->factors.base_color = color;
    material->has_color |= lq_text_is(keyword, "Kd");
    return TRUE;
}

/* Exporters disagree on whether "Tr" is opacity or its opposite, so "d" wins. MeshLab has written
 * "Tr 1" for what is solid. Blender writes metallic as "Ka", where "illum" has reflections. */
static gboolean read_number(MtlReader *reader, LqText keyword, LqText rest) {
    LqMaterialFactors *factors = &reader->material->factors;
    double values[3] = {0};
    if (!take_factor(rest, 1, values))
        return FALSE;
    reader->has_opacity |= lq_text_is(keyword, "d");
    reader->has_roughness |= lq_text_is(keyword, "Pr");
    if (lq_text_is(keyword, "d"))
        factors->opacity = values[0];
    else if (lq_text_is(keyword, "Tr") && !reader->has_opacity && values[0] < 1)
        factors->opacity = 1 - values[0];
    else if (lq_text_is(keyword, "Pr"))
        factors->roughness = values[0];
    else if (lq_text_is(keyword, "Ns") && !reader->has_roughness)
        factors->roughness = lq_roughness_from_shininess(values[0], MOST_SHININESS);
    else if (lq_text_is(keyword, "Pm"))
        factors->metallic = values[0];
    else if (lq_text_is(keyword, "illum") && reader->is_from_blender &&
             (values[0] == 3 || values[0] == 6))
        factors->metallic = reader->ambient;
    return TRUE;
}

static void read_map(const MtlReader *reader, const char *keyword, LqMapRole role, LqText rest) {
    if (lq_text_is_blank(rest) || reader->material->maps->len >= LQ_MAX_MAPS)
        return;
    if (!reader->is_from_blender && g_ascii_strcasecmp(keyword, "map_refl") == 0)
        role = LQ_MAP_REFLECTION;
    /* With a type, it is a picture of the surroundings. */
    if (role == LQ_MAP_REFLECTION && g_strstr_len(rest.at, rest.end - rest.at, "-type "))
        role = LQ_MAP_OTHER;
    /* The physical map wins over Phong's, wherever it stands. */
    LQ_EACH_POINTER (const LqModelMap, earlier, reader->material->maps)
        if (role == LQ_MAP_ROUGHNESS && g_ascii_strcasecmp(earlier->kind, "map_Pr") == 0)
            return;
    LqModelMap *map = lq_model_add_map(reader->material, role, keyword, NULL);
    map->holder = g_strdup(reader->path);
    map->is_inverted = !reader->is_from_blender && g_ascii_strcasecmp(keyword, "map_Ns") == 0;
    read_file_name(rest, map);
}

/* FALSE if the line's numbers cannot be used. */
static gboolean read_property(MtlReader *reader, LqText word, LqText rest) {
    g_autofree char *keyword = g_ascii_strdown(word.at, word.end - word.at);
    g_autofree char *written = lq_text_dup(word);
    LqMapRole role;
    if (find_role(keyword, &role))
        read_map(reader, written, role, lq_text_uncomment_file(rest));
    else if (g_str_equal(keyword, "ka"))
        lq_text_take_number(&rest, &reader->ambient);
    else if (g_strv_contains((const char *[]){"kd", "ks", "ke", NULL}, keyword))
        return read_color(reader->material, word, lq_text_uncomment_numbers(rest));
    else if (g_strv_contains((const char *[]){"d", "tr", "ns", "pr", "pm", "illum", NULL}, keyword))
        return read_number(reader, word, lq_text_uncomment_numbers(rest));
    return TRUE;
}

static void read_materials(LqMtl *mtl, LqText text, const char *path) {
    MtlReader reader = {path,
                        g_strstr_len(text.at, MIN(text.end - text.at, 16), "Blender") != NULL};
    for (LqText line, word; lq_text_take_line(&text, &line);) {
        lq_text_take_word(&line, &word);
        if (lq_text_is(word, "newmtl"))
            reader = define(mtl, &reader, line);
        else if (reader.material && !read_property(&reader, word, line))
            lq_conversion_warn(
                mtl->conversion, LQ_PROBLEM_UNREADABLE,
                _("%s, line %u: \"%.*s\" is left out: a number is missing or damaged"), path,
                text.line, (int)(word.end - word.at), word.at);
    }
}

/* Tries the name, then its last part beside the model, and then the model's own name, for a pair
 * of files that was renamed. Returns the path in `found`. */
static GBytes *find_library(const LqMtl *mtl, const char *name, guint tries, char **found,
                            GError **error) {
    const char *model = mtl->conversion->path;
    g_autofree char *stated = lq_path_resolve(model, name), *bare = g_path_get_basename(stated);
    g_autofree char *own = g_strdup_printf("%.*s.mtl", (int)(strrchr(model, '.') - model), model);
    const char *names[] = {name, bare, own};
    GBytes *bytes = NULL;
    for (guint i = 0; !bytes && i < tries; i++) {
        g_free(*found);
        *found = lq_path_resolve(model, names[i]);
        bytes = lq_conversion_read(mtl->conversion, *found, i == 0 ? error : NULL);
    }
    return bytes;
}

gboolean lq_mtl_add_library(LqMtl *mtl, const char *names, GError **error) {
    /* The format parts several names with spaces; exporters also write one that holds some. */
    g_auto(GStrv) several =
        g_regex_split_simple("(?<=\\.mtl)\\s+", names, G_REGEX_RAW | G_REGEX_CASELESS, 0);
    if (!*names)
        return TRUE;
    g_autofree char *path = NULL;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GBytes) bytes = find_library(mtl, names, several[1] ? 1 : 3, &path, &cause);
    for (char **name = several; !bytes && several[1] && *name; name++)
        if (!lq_mtl_add_library(mtl, *name, error))
            return FALSE;
    if (!bytes && !several[1]) {
        mtl->lacks_file = TRUE;
        lq_conversion_warn(mtl->conversion, LQ_PROBLEM_UNREADABLE,
                           _("the materials in \"%s\" became grey: %s"), names, cause->message);
    }
    if (!bytes || !g_hash_table_add(mtl->read, g_strdup(path)))
        return TRUE;
    const char *fault = lq_text_find_encoding_fault(lq_text_from_bytes(bytes));
    if (fault)
        return lq_conversion_refuse(mtl->conversion, 0, error, "%s: %s", names, fault);
    read_materials(mtl, lq_text_from_bytes(bytes), path);
    return TRUE;
}

/* A comment may follow the name here or in the MTL. */
static guint find_known(const LqMtl *mtl, const char *name) {
    g_autofree char *stem = dup_stem(name);
    gconstpointer found[] = {g_hash_table_lookup(mtl->numbers, name),
                             g_hash_table_lookup(mtl->stems, name),
                             g_hash_table_lookup(mtl->numbers, stem)};
    for (gsize i = 0; i < G_N_ELEMENTS(found); i++)
        if (found[i])
            return GPOINTER_TO_UINT(found[i]) - 1;
    return LQ_NONE;
}

guint lq_mtl_use(LqMtl *mtl, const char *name) {
    gboolean means_none = !*name || g_str_equal(name, "(null)"); /* from Blender */
    guint number = find_known(mtl, name);
    if (number != LQ_NONE)
        return number;
    if (!mtl->lacks_file && !means_none)
        lq_conversion_warn(mtl->conversion, LQ_PROBLEM_BAD_REFERENCE,
                           _("no MTL file defines the material \"%s\", so it became grey"), name);
    return find_or_add(mtl, name);
}
