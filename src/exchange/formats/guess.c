/* Tells a file's format from its name and contents, and finds the file in a folder. */
#include "convert.h"
#include "formats/formats.h"
#include "table/table.h"

/* A header is within this many lines. */
#define SNIFFED_LINES 100
/* As the dataset has it, and as OpenVINS writes it. */
#define EUROC_HEADER "p.?RS.?R.?x|time\\(ns\\)\\W+px\\W+py\\W+pz\\W+qw"

/* The first match wins. */
static const struct {
    const char *pattern;
    LqFormatId format;
} name_patterns[] = {
    {"*transforms*.json", LQ_FORMAT_NERFSTUDIO},
    {"*path*.json", LQ_FORMAT_CAMERA_PATH},
    {"images.txt", LQ_FORMAT_COLMAP},
    {"cameras.txt", LQ_FORMAT_COLMAP},
    {"points3d.txt", LQ_FORMAT_COLMAP},
    {"*.bin", LQ_FORMAT_COLMAP},
    {"*.txt", LQ_FORMAT_TUM},
    {"*.tum", LQ_FORMAT_TUM},
    {"*.chan", LQ_FORMAT_CHAN},
    {"*.csv", LQ_FORMAT_CSV},
    {"*.tsv", LQ_FORMAT_CSV},
    {"*.gltf", LQ_FORMAT_GLTF},
    {"*.glb", LQ_FORMAT_GLTF},
    {"*.otio", LQ_FORMAT_OTIO},
};

/* Where a folder keeps its poses. The first match wins; like COLMAP, that prefers binary. */
static const struct {
    LqFormatId format;
    const char *path;
} layouts[] = {
    {LQ_FORMAT_NERFSTUDIO, "transforms.json"},
    {LQ_FORMAT_COLMAP, "images.bin"},
    {LQ_FORMAT_COLMAP, "images.txt"},
    {LQ_FORMAT_COLMAP, "sparse/0/images.bin"},
    {LQ_FORMAT_COLMAP, "sparse/0/images.txt"},
    {LQ_FORMAT_COLMAP, "sparse/images.bin"},
    {LQ_FORMAT_COLMAP, "sparse/images.txt"},
    {LQ_FORMAT_COLMAP, "colmap/sparse/0/images.bin"},
    {LQ_FORMAT_COLMAP, "colmap/sparse/0/images.txt"},
    {LQ_FORMAT_NERFSTUDIO, "transforms_train.json"},
    {LQ_FORMAT_SPLAT_CAMERAS, "cameras.json"},
    {LQ_FORMAT_EUROC, "state_groundtruth_estimate0/data.csv"},
    {LQ_FORMAT_EUROC, "mav0/state_groundtruth_estimate0/data.csv"},
    {LQ_FORMAT_EUROC, "mav0/mocap0/data.csv"},
    {LQ_FORMAT_TUM, "groundtruth.txt"},
};

static gboolean is_named(const char *path, const char *pattern) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_pattern_match_simple(pattern, lower);
}

gboolean lq_format_guess_for_export(const char *path, LqFormatId *out) {
    for (guint i = 0; i < G_N_ELEMENTS(name_patterns); i++)
        if (is_named(path, name_patterns[i].pattern)) {
            *out = name_patterns[i].format;
            return TRUE;
        }
    return FALSE;
}

/* Looks for `*format`, or for any if that is LQ_FORMAT_COUNT, and sets it. */
static char *find_in_folder(const char *folder, LqFormatId *format) {
    for (guint i = 0; i < G_N_ELEMENTS(layouts); i++) {
        g_autofree char *path = g_build_filename(folder, layouts[i].path, NULL);
        if ((*format == LQ_FORMAT_COUNT || *format == layouts[i].format) &&
            g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            *format = layouts[i].format;
            return g_steal_pointer(&path);
        }
    }
    return NULL;
}

/* The images file of the model that `path` is another part of; or NULL. */
static char *find_colmap_images(const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    if (!g_regex_match_simple("^(cameras|points3d|rigs|frames)\\.(txt|bin)$", name,
                              G_REGEX_CASELESS, 0))
        return NULL;
    return lq_path_resolve(path, is_named(path, "*.bin") ? "images.bin" : "images.txt");
}

char *lq_format_find_main_file(LqFormatId format, const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        char *found = find_in_folder(path, &format);
        return found ? found : g_build_filename(path, lq_formats[format].file_name, NULL);
    }
    char *images = format == LQ_FORMAT_COLMAP ? find_colmap_images(path) : NULL;
    return images ? images : g_strdup(path);
}

static gboolean guess_by_members(LqSource *source, const char *path, LqFormatId *out) {
    static const struct {
        const char *members[2];
        LqFormatId format;
    } signs[] = {
        {{"\"camera_to_world\"", ""}, LQ_FORMAT_CAMERA_PATH},
        {{"\"transform_matrix\"", ""}, LQ_FORMAT_NERFSTUDIO},
        {{"\"transform\"", "\"file_path\""}, LQ_FORMAT_NERFSTUDIO},
        {{"\"position\"", "\"fy\""}, LQ_FORMAT_SPLAT_CAMERAS},
    };
    g_autoptr(GBytes) bytes = lq_source_read(source, path, LQ_JSON_MAX_BYTES, NULL);
    gsize size = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    for (guint i = 0; size > 0 && i < G_N_ELEMENTS(signs); i++)
        if (memmem(text, size, signs[i].members[0], strlen(signs[i].members[0])) &&
            memmem(text, size, signs[i].members[1], strlen(signs[i].members[1]))) {
            *out = signs[i].format;
            return TRUE;
        }
    return FALSE;
}

/* EuRoC's files pass for CSV by their names, and KITTI's for TUM's. */
static LqFormatId guess_by_lines(LqSource *source, const char *path, LqFormatId by_name) {
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_auto(LqLineReader) lines = {0};
    if (!lq_lines_open(&lines, source, path, ignored))
        return by_name;
    gboolean names_quaternion = FALSE;
    while (lq_lines_next(&lines) && lines.number <= SNIFFED_LINES) {
        if (g_regex_match_simple(EUROC_HEADER, lines.line, G_REGEX_CASELESS, 0) &&
            strpbrk(lines.line, ",;\t"))
            return LQ_FORMAT_EUROC;
        if (lq_lines_split(&lines) && lines.fields->len > 0 && !lq_lines_is_title(&lines))
            return by_name == LQ_FORMAT_TUM && !names_quaternion &&
                           lines.fields->len == LQ_KITTI_FIELDS
                       ? LQ_FORMAT_KITTI
                       : by_name;
        names_quaternion |= lq_headings_count(lines.fields, LQ_COLUMN_QX, LQ_COLUMN_QW) > 0;
    }
    return by_name;
}

gboolean lq_format_guess_for_import(LqSource *source, const char *path, LqFormatId *out) {
    LqFormatId format = LQ_FORMAT_COUNT;
    g_autofree char *in_folder = find_in_folder(path, &format);
    g_autofree char *images = find_colmap_images(path);
    if (in_folder)
        *out = format;
    else if (images && g_file_test(images, G_FILE_TEST_EXISTS))
        *out = LQ_FORMAT_COLMAP;
    else if (lq_model_needs_conversion(path))
        *out = LQ_FORMAT_GLTF;
    else if (is_named(path, "*.json") && guess_by_members(source, path, out))
        return TRUE;
    else if (!lq_format_guess_for_export(path, out))
        return FALSE;
    else if (*out == LQ_FORMAT_TUM || *out == LQ_FORMAT_CSV)
        *out = guess_by_lines(source, path, *out);
    return TRUE;
}
