#include "mtl.h"

#include "text.h"

#define DEFAULT_NAME "DefaultMaterial" /* as assimp calls it in other formats */

static const struct {
    const char *keyword;
    LqMapRole role;
} keywords[] = {
    {"map_Kd", LQ_MAP_COLOR},          {"map_d", LQ_MAP_OPACITY},  {"norm", LQ_MAP_NORMAL},
    {"map_Kn", LQ_MAP_NORMAL},         {"map_Bump", LQ_MAP_BUMP},  {"bump", LQ_MAP_BUMP},
    {"map_Ke", LQ_MAP_EMISSIVE},       {"map_Ka", LQ_MAP_AMBIENT}, {"disp", LQ_MAP_OTHER},
    {"map_emissive", LQ_MAP_EMISSIVE}, {"decal", LQ_MAP_OTHER},    {"refl", LQ_MAP_OTHER},
};

static const struct {
    const char *keyword;
    guint width;
} factors[] = {
    {"Ka", 3}, {"Kd", 3}, {"Ks", 3}, {"Ke", 3}, {"Tf", 3}, {"Ps", 3},  {"Ns", 1},    {"Ni", 1},
    {"d", 1},  {"Tr", 1}, {"Pr", 1}, {"Pm", 1}, {"Pc", 1}, {"Pcr", 1}, {"illum", 1},
};

/* The material in hand. */
typedef struct {
    guint number;
    gboolean has_color, has_opacity, has_texture;
} MtlMaterial;

LqMtl lq_mtl_begin(LqConversion *conversion, gboolean has_vertex_colors) {
    conversion->material_names = g_ptr_array_new_with_free_func(g_free);
    return (LqMtl){
        .conversion = conversion,
        .is_white = has_vertex_colors,
        .copy = g_string_new(NULL),
        .numbers = g_hash_table_new(g_str_hash, g_str_equal),
        .stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
}

void lq_mtl_clear(LqMtl *mtl) {
    g_string_free(mtl->copy, TRUE);
    g_hash_table_unref(mtl->numbers);
    g_hash_table_unref(mtl->stems);
    g_hash_table_unref(mtl->read);
}

/* Makes the copy's next lines those of this material. Returns its number. */
static guint open_material(LqMtl *mtl, const char *name) {
    GPtrArray *names = mtl->conversion->material_names;
    gboolean is_new = !g_hash_table_contains(mtl->numbers, name);
    if (is_new) {
        char *kept = g_strdup(name);
        g_ptr_array_add(names, kept);
        g_hash_table_insert(mtl->numbers, kept, GUINT_TO_POINTER(names->len));
    }
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(mtl->numbers, name)) - 1;
    g_string_append_printf(mtl->copy, "newmtl %u\n%s", number,
                           is_new && mtl->is_white ? "Kd 1 1 1\n" : "");
    return number;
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
        take_pair(&rest, map->place.offset);
    } else if (g_str_equal(name, "-s")) {
        take_pair(&rest, map->place.scale);
    } else if (g_str_equal(name, "-t") || g_str_equal(name, "-mm")) {
        take_pair(&rest, unused);
    } else if (g_str_equal(name, "-bm")) {
        lq_text_take_number(&rest, &map->strength);
    } else if (g_str_equal(name, "-clamp")) {
        if (lq_text_take_word(&rest, &word) && lq_text_is(word, "on"))
            map->place.wrap[0] = map->place.wrap[1] = LQ_WRAP_CLAMP;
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

static MtlMaterial define(LqMtl *mtl, LqText line) {
    g_autofree char *name = lq_text_dup(lq_text_uncomment_name(line));
    guint number = open_material(mtl, name);
    g_hash_table_insert(mtl->stems, dup_stem(name), GUINT_TO_POINTER(number + 1));
    return (MtlMaterial){number};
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

static gboolean is_black(const double color[3]) {
    return color[0] == 0 && color[1] == 0 && color[2] == 0;
}

/* MeshLab has written "Tr 1" for what is solid, and Maya writes a black colour beside a texture. */
static gboolean is_misstated(const MtlMaterial *material, LqText keyword, const double values[3]) {
    return (lq_text_is(keyword, "Tr") && values[0] >= 1) ||
           (lq_text_is(keyword, "Kd") && material->has_texture && is_black(values));
}

/* FALSE if it has no numbers that can be used. Exporters disagree on whether "Tr" is opacity or its
 * opposite, so "d" wins. */
static gboolean copy_factor(LqMtl *mtl, MtlMaterial *material, LqText keyword, LqText rest) {
    for (gsize i = 0; i < G_N_ELEMENTS(factors); i++) {
        if (!lq_text_is(keyword, factors[i].keyword) ||
            (material->has_opacity && lq_text_is(keyword, "Tr")))
            continue;
        double values[3] = {0};
        if (!take_factor(lq_text_uncomment_numbers(rest), factors[i].width, values))
            return FALSE;
        if (is_misstated(material, keyword, values))
            continue;
        material->has_color |= lq_text_is(keyword, "Kd") && !is_black(values);
        material->has_opacity |= lq_text_is(keyword, "d");
        if (lq_text_is(keyword, "d") || lq_text_is(keyword, "Tr"))
            lq_conversion_set_opacity(mtl->conversion, material->number,
                                      material->has_opacity ? (float)values[0]
                                                            : 1 - (float)values[0]);
        g_string_append(mtl->copy, factors[i].keyword);
        for (guint k = 0; k < factors[i].width; k++)
            lq_text_append_number(mtl->copy, values[k]);
        g_string_append_c(mtl->copy, '\n');
    }
    return TRUE;
}

/* FALSE if the line's numbers cannot be used. */
static gboolean read_property(LqMtl *mtl, MtlMaterial *material, LqText word, LqText rest,
                              const char *path) {
    g_autofree char *keyword = lq_text_dup(word);
    LqMapRole role;
    if (!find_role(keyword, &role))
        return copy_factor(mtl, material, word, rest);
    rest = lq_text_uncomment_file(rest);
    if (lq_text_is_blank(rest))
        return TRUE;
    LqModelMap *map = lq_conversion_add_map(mtl->conversion, material->number, role, keyword, NULL);
    map->holder = g_strdup(path);
    read_file_name(rest, map);
    material->has_texture |= role == LQ_MAP_COLOR;
    /* Blender writes no colour beside a texture, which assimp would then darken. */
    if (role == LQ_MAP_COLOR && !material->has_color)
        g_string_append(mtl->copy, "Kd 1 1 1\n");
    return TRUE;
}

static void read_materials(LqMtl *mtl, LqText text, const char *path) {
    MtlMaterial material = {LQ_NONE};
    for (LqText line, word; lq_text_take_line(&text, &line);) {
        lq_text_take_word(&line, &word);
        if (lq_text_is(word, "newmtl"))
            material = define(mtl, line);
        else if (material.number != LQ_NONE && !read_property(mtl, &material, word, line, path))
            lq_conversion_warn(
                mtl->conversion, LQ_PROBLEM_UNREADABLE,
                _("%s, line %u: \"%.*s\" is left out: a number is missing or damaged"), path,
                text.line, (int)(word.end - word.at), word.at);
    }
}

static gboolean read_file(LqMtl *mtl, const char *name, GError **error) {
    g_autofree char *path = lq_path_resolve(mtl->conversion->path, name);
    if (g_hash_table_contains(mtl->read, path))
        return TRUE;
    g_autoptr(GBytes) bytes = lq_conversion_read(mtl->conversion, path, error);
    if (!bytes)
        return FALSE;
    LqText text = lq_text_from_bytes(bytes);
    const char *fault = lq_text_find_encoding_fault(text);
    if (fault)
        return lq_fail(error, LQ_ERROR_INVALID, "%s", fault);
    read_materials(mtl, text, path);
    g_hash_table_add(mtl->read, g_steal_pointer(&path));
    return TRUE;
}

/* For a pair of files that was renamed. */
static gboolean read_namesake(LqMtl *mtl) {
    const char *model = mtl->conversion->path;
    g_autofree char *path = g_strdup_printf("%.*s.mtl", (int)(strrchr(model, '.') - model), model);
    return read_file(mtl, path, NULL);
}

void lq_mtl_add_library(LqMtl *mtl, const char *names) {
    g_autoptr(GError) error = NULL;
    if (!*names || read_file(mtl, names, &error))
        return;
    /* The format parts several names with spaces; exporters also write one that holds some. */
    g_auto(GStrv) several =
        g_regex_split_simple("(?<=\\.mtl)\\s+", names, G_REGEX_RAW | G_REGEX_CASELESS, 0);
    if (several[1]) {
        for (char **name = several; *name; name++)
            lq_mtl_add_library(mtl, *name);
    } else if (!read_namesake(mtl)) {
        mtl->lacks_file = TRUE;
        lq_conversion_warn(mtl->conversion, LQ_PROBLEM_UNREADABLE,
                           _("the materials in \"%s\" became grey: %s"), names, error->message);
    }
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
    name = *name ? name : DEFAULT_NAME;
    guint number = find_known(mtl, name);
    if (number != LQ_NONE)
        return number;
    if (!mtl->lacks_file && !means_none)
        lq_conversion_warn(mtl->conversion, LQ_PROBLEM_BAD_REFERENCE,
                           _("no MTL file defines the material \"%s\", so it became grey"), name);
    return open_material(mtl, name);
}
