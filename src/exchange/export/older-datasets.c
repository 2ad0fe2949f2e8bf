/* The datasets in an export's folder that have no list of their files: those of the first release,
 * and of other tools. Only their files of poses tell which images are theirs. */
#include "formats/formats.h"
#include "storage/hash.h"

/* The images that an export writes, relative to its folder. */
#define OWN_IMAGE "^(images|[^/]+-depth)/[0-9]{6,}\\.png$"

typedef struct {
    const LqExporter *exporter;
    LqListedFiles *listed;
    const char *path; /* of the poses */
    gboolean is_colmap;
    gboolean has_images; /* FALSE for a COLMAP model at the top, whose images may be anywhere */
} Dataset;

static void add_json_files(GPtrArray *paths, const char *folder) {
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_suffix(name, ".json"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
}

static void add_model(GPtrArray *paths, const char *folder, const char *subfolder) {
    static const char *const files[][2] = {{"cameras.txt", "images.txt"},
                                           {"cameras.bin", "images.bin"}};
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *cameras = g_build_filename(folder, subfolder, files[i][0], NULL);
        g_autofree char *images = g_build_filename(folder, subfolder, files[i][1], NULL);
        if (g_file_test(cameras, G_FILE_TEST_EXISTS) && g_file_test(images, G_FILE_TEST_EXISTS))
            g_ptr_array_add(paths, g_steal_pointer(&images));
    }
}

static GPtrArray *list_pose_files(const char *folder) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    add_json_files(paths, folder);
    add_model(paths, folder, "");
    add_model(paths, folder, "sparse");
    add_model(paths, folder, "colmap/sparse/0");
    g_autofree char *sparse = g_build_filename(folder, "sparse", NULL);
    g_autoptr(GDir) listing = g_dir_open(sparse, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        add_model(paths, sparse, name);
    return paths;
}

/* The absolute paths of the images and points that it names. The file is searched, not parsed, so
 * that a dataset which Luseq cannot import is protected too. */
static GPtrArray *list_named_files(const Dataset *dataset) {
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(LqSource) files = lq_source_new_for_files();
    g_autoptr(GBytes) bytes = lq_source_read(files, dataset->path, LQ_MAX_POSE_BYTES, NULL);
    gsize size = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    if (size == 0 || (!dataset->is_colmap && !memmem(text, size, "file_path\"", 10)))
        return paths;
    g_autofree char *base =
        g_build_filename(dataset->exporter->folder, dataset->is_colmap ? "images" : NULL, NULL);
    for (gsize at = 0, start = 0; at + 4 <= size; at++) {
        if (!text[at] || text[at] == '\n' || text[at] == (dataset->is_colmap ? ' ' : '"'))
            start = at + 1;
        if (text[at] != '.' ||
            (memcmp(text + at, ".png", 4) != 0 && memcmp(text + at, ".ply", 4) != 0))
            continue;
        g_autofree char *name = g_strndup(text + start, at + 4 - start);
        g_ptr_array_add(paths, g_canonicalize_filename(g_strdelimit(name, "\\", '/'), base));
        start = at + 4;
    }
    return paths;
}

static gboolean refuse(const Dataset *dataset, const char *path, const char *why) {
    return lq_fail_with_repair(
        lq_problems_add(dataset->exporter->problems, LQ_PROBLEM_CONFLICT, path, NULL, "%s", why),
        _("Move or delete that dataset, with its images, or export to another folder."));
}

static gboolean is_changed(const Dataset *dataset, const char *path) {
    const char *written = g_hash_table_lookup(dataset->exporter->hashes, path);
    LqHash found;
    return written && (lq_hash_file(path, &found, NULL) ? !g_str_equal(found.text, written)
                                                        : dataset->has_images);
}

static gboolean check_staying(const Dataset *dataset) {
    const LqExportOptions *options = dataset->exporter->options;
    /* Some readers look for a model at the top first, and others only in sparse/0. */
    if (dataset->is_colmap && options->format == LQ_FORMAT_COLMAP &&
        (!dataset->has_images || !options->copies_images))
        return refuse(dataset, dataset->path,
                      _("this older model would stay, and could be read instead of the new one"));
    g_autoptr(GPtrArray) named = list_named_files(dataset);
    LQ_EACH_POINTER (const char, path, named) {
        if (lq_exporter_is_cancelled(dataset->exporter))
            return FALSE;
        if (is_changed(dataset, path))
            return refuse(dataset, dataset->path,
                          _("this older dataset would stay, but with the new export's images"));
        g_hash_table_insert(dataset->listed->kept, g_strdup(path), NULL);
    }
    return TRUE;
}

static gboolean has_own_name(const Dataset *dataset, const char *path) {
    const char *folder = dataset->exporter->folder;
    g_autofree char *holder = g_build_filename(folder, "poses", NULL);
    g_autofree char *relative = lq_path_make_relative(holder, path);
    g_autofree char *points = g_strdup_printf(
        "%.*s.ply", (int)(strrchr(dataset->path, '.') - dataset->path), dataset->path);
    return g_str_equal(path, points) || g_regex_match_simple(OWN_IMAGE, relative, 0, 0);
}

/* Without a list, nothing says that the files it would leave behind are still as it wrote them. */
static gboolean check_replaced(const Dataset *dataset) {
    g_autoptr(GPtrArray) named = list_named_files(dataset);
    LQ_EACH_POINTER (const char, path, named)
        if (!g_hash_table_contains(dataset->exporter->hashes, path) &&
            !g_hash_table_contains(dataset->listed->kept, path) &&
            !g_hash_table_contains(dataset->listed->outdated, path) &&
            g_file_test(path, G_FILE_TEST_EXISTS) && has_own_name(dataset, path))
            return refuse(dataset, path,
                          _("this file of an older dataset would be left among the new ones"));
    return TRUE;
}

static Dataset describe(const LqExporter *exporter, LqListedFiles *listed, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    gboolean is_colmap = !g_str_has_suffix(path, ".json");
    return (Dataset){exporter, listed, path, is_colmap,
                     !is_colmap || !g_str_equal(folder, exporter->folder)};
}

gboolean lq_exporter_check_older_datasets(const LqExporter *exporter, LqListedFiles *listed) {
    g_autoptr(GPtrArray) paths = list_pose_files(exporter->folder);
    LQ_EACH_POINTER (const char, path, paths) {
        Dataset dataset = describe(exporter, listed, path);
        if (!g_str_equal(path, exporter->path) && !g_hash_table_contains(listed->kept, path) &&
            !g_hash_table_contains(listed->removed, path) && !check_staying(&dataset))
            return FALSE;
    }
    Dataset replaced = describe(exporter, listed, exporter->path);
    return !replaced.has_images || check_replaced(&replaced);
}
