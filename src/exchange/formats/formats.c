#include "formats/formats.h"

#include "convert.h"

const LqFormat lq_formats[LQ_FORMAT_COUNT] = {
    {"nerfstudio", N_("nerfstudio dataset"),
     N_("Camera to world, in metres, as a matrix row by row; the camera looks along -Z with +Y up; "
        "the top left pixel's centre is at 0.5, 0.5"),
     "transforms.json", TRUE, TRUE, LQ_TAKES_WORLD_TRANSFORM | LQ_TAKES_DATASET | LQ_TAKES_SIZE,
     lq_nerfstudio_write, lq_nerfstudio_read, LQ_LENS_SHIFTED, LQ_AXIS_Z},
    {"camera-path", N_("nerfstudio camera path"),
     N_("Camera to world, as a matrix row by row; the camera looks along -Z with +Y up; the field "
        "of view is vertical, in degrees"),
     "camera_path.json", FALSE, TRUE,
     LQ_TAKES_WORLD_TRANSFORM | LQ_TAKES_DATAPARSER | LQ_TAKES_SIZE, lq_camera_path_write,
     lq_camera_path_read, 0, LQ_AXIS_Z},
    {"colmap", N_("COLMAP text model"),
     N_("World to camera, in metres, with quaternions as w x y z; the camera looks along +Z with "
        "+Y down; the top left pixel's centre is at 0.5, 0.5"),
     "images.txt", TRUE, TRUE, LQ_TAKES_WORLD_TRANSFORM | LQ_TAKES_DATASET | LQ_TAKES_SIZE,
     lq_colmap_write, lq_colmap_read, LQ_LENS_SHIFTED, LQ_AXIS_Y, "sparse/0"},
    {"tum", N_("TUM trajectory"),
     N_("Camera to world, in seconds and metres, with quaternions as x y z w; the camera looks "
        "along +Z with +Y down; there is no lens"),
     "trajectory.txt", FALSE, TRUE, LQ_TAKES_WORLD_TRANSFORM, lq_tum_write, lq_tum_read,
     LQ_LENS_NOT_STORED, LQ_AXIS_Y},
    {"chan", N_("Nuke or Blender .chan"),
     N_("Camera to world, in metres, with angles about x, y and z in degrees; the camera looks "
        "along -Z with +Y up; the field of view is vertical, in degrees"),
     "camera.chan", FALSE, TRUE, LQ_TAKES_ROTATION_ORDER, lq_chan_write, lq_chan_read, 0,
     LQ_AXIS_Y},
    {"csv", N_("CSV table"),
     N_("Camera to world, in seconds and metres; the camera looks along -Z with +Y up; the top "
        "left pixel's centre is at 0.5, 0.5"),
     "poses.csv", FALSE, TRUE, LQ_TAKES_WORLD_TRANSFORM | LQ_TAKES_SIZE, lq_csv_write, lq_csv_read,
     LQ_LENS_ORTHOGRAPHIC | LQ_LENS_SHIFTED, LQ_AXIS_Y},
    {"gltf", N_("glTF animation"),
     N_("Cameras and objects as glTF has them: +Y is up, in seconds and metres, and a camera looks "
        "along -Z"),
     "animation.glb", FALSE, TRUE, LQ_TAKES_SIZE, lq_gltf_write, NULL, LQ_LENS_ORTHOGRAPHIC,
     LQ_AXIS_Y},
    {"otio", N_("OpenTimelineIO edit"),
     N_("A clip for each cut, counted in frames; there are no poses"), "edit.otio", FALSE, FALSE, 0,
     lq_otio_write, NULL, LQ_LENS_NOT_STORED, LQ_AXIS_Y},
};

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

/* Looks in the folder, and where COLMAP and nerfstudio projects keep their model. */
static char *find_in_folder(const char *folder, const char *name) {
    static const char *const subfolders[] = {"", "sparse/0", "sparse", "colmap/sparse/0"};
    for (guint i = 0; i < G_N_ELEMENTS(subfolders); i++) {
        g_autofree char *path = g_build_filename(folder, subfolders[i], name, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

static gboolean folder_has(const char *folder, const char *name) {
    g_autofree char *path = find_in_folder(folder, name);
    return path != NULL;
}

char *lq_format_find_main_file(LqFormatId format, const char *path) {
    const char *name = lq_formats[format].file_name;
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        char *found = find_in_folder(path, name);
        if (!found && format == LQ_FORMAT_COLMAP)
            found = find_in_folder(path, "images.bin");
        return found ? found : g_build_filename(path, name, NULL);
    }
    gboolean is_sibling = format == LQ_FORMAT_COLMAP &&
                          (is_named(path, "cameras.txt") || is_named(path, "points3d.txt"));
    return is_sibling ? lq_path_resolve(path, name) : g_strdup(path);
}

static gboolean guess_by_members(LqSource *source, const char *path, LqFormatId *out) {
    g_autoptr(GBytes) bytes = lq_source_read(source, path, LQ_JSON_MAX_BYTES, NULL);
    gsize size = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &size) : NULL;
    if (size > 0 && g_strstr_len(text, (gssize)size, "\"camera_to_world\""))
        *out = LQ_FORMAT_CAMERA_PATH;
    else if (size > 0 && g_strstr_len(text, (gssize)size, "\"transform_matrix\""))
        *out = LQ_FORMAT_NERFSTUDIO;
    else
        return FALSE;
    return TRUE;
}

gboolean lq_format_guess_for_import(LqSource *source, const char *path, LqFormatId *out) {
    if (folder_has(path, "transforms.json"))
        *out = LQ_FORMAT_NERFSTUDIO;
    else if (folder_has(path, "images.txt") || folder_has(path, "images.bin"))
        *out = LQ_FORMAT_COLMAP;
    else if (lq_model_needs_conversion(path))
        *out = LQ_FORMAT_GLTF;
    else
        return (is_named(path, "*.json") && guess_by_members(source, path, out)) ||
               lq_format_guess_for_export(path, out);
    return TRUE;
}
