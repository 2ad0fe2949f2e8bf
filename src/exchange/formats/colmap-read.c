/* The cameras and images of a COLMAP text model. */
#include "formats/formats.h"

#define FIRST_PARAMETER 4
#define CAMERA_FIELD 8
#define NAME_FIELD 9

/* A model's parameters are its focal lengths, then cx and cy, then its distortion. */
static const struct {
    const char *name;
    guint focal_lengths, parameters;
    gboolean is_fisheye;
} models[] = {
    {"SIMPLE_PINHOLE", 1, 3},
    {"PINHOLE", 2, 4},
    {"SIMPLE_RADIAL", 1, 4},
    {"RADIAL", 1, 5},
    {"OPENCV", 2, 8},
    {"FULL_OPENCV", 2, 12},
    {"FOV", 2, 5},
    {"SIMPLE_RADIAL_FISHEYE", 1, 4, TRUE},
    {"RADIAL_FISHEYE", 1, 5, TRUE},
    {"OPENCV_FISHEYE", 2, 8, TRUE},
    {"THIN_PRISM_FISHEYE", 2, 12, TRUE},
};

typedef struct {
    GHashTable *cameras; /* an id's text to its LqCalibration */
    gboolean follows_image;
} ColmapReader;

static guint find_model(const LqLineReader *lines) {
    const char *name = lines->fields->len > 1 ? lines->fields->pdata[1] : "";
    guint model = 0;
    while (model < G_N_ELEMENTS(models) && g_ascii_strcasecmp(models[model].name, name) != 0)
        model++;
    if (model == G_N_ELEMENTS(models))
        lq_lines_report(lines, _("\"%s\" is not a camera model that Luseq knows"), name);
    else if (lines->fields->len != FIRST_PARAMETER + models[model].parameters)
        lq_lines_report(lines,
                        _("a %s camera is an id, its model, a width, a height and %u numbers"),
                        models[model].name, models[model].parameters);
    else
        return model;
    return LQ_NONE;
}

static gboolean read_camera(LqTrajectory *trajectory, LqLineReader *lines, gpointer data) {
    const ColmapReader *reader = data;
    guint model = find_model(lines);
    double size[2], n[12] = {0};
    if (model == LQ_NONE ||
        !lq_lines_read_numbers(lines, 2, (const char *[]){"WIDTH", "HEIGHT", NULL}, size))
        return FALSE;
    guint center = models[model].focal_lengths;
    gboolean distorts = models[model].is_fisheye;
    for (guint i = 0; i < models[model].parameters; i++) {
        if (!lq_lines_read_number(lines, FIRST_PARAMETER + i, "PARAMS", &n[i]))
            return FALSE;
        distorts |= i >= center + 2 && n[i] != 0;
    }
    g_autofree char *distortion = g_strdup_printf(_("the distortion of %s"), models[model].name);
    LqCalibration lens = {n[0],
                          n[center - 1],
                          n[center],
                          n[center + 1],
                          size[0],
                          size[1],
                          distorts ? lq_trajectory_intern(trajectory, distortion) : NULL};
    if (g_hash_table_insert(reader->cameras, g_strdup(lines->fields->pdata[0]),
                            g_memdup2(&lens, sizeof lens)))
        return TRUE;
    return lq_lines_fail(lines, _("camera %s is listed twice"), (char *)lines->fields->pdata[0]);
}

/* Editors and scripts drop empty lines of points, so recognise one by its content. */
static gboolean is_points_line(const GPtrArray *fields) {
    return fields->len % 3 == 0 &&
           g_ascii_string_to_signed(fields->pdata[fields->len - 1], 10, -1, G_MAXINT64, NULL, NULL);
}

static const char *intern_name(LqTrajectory *trajectory, const GPtrArray *fields) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = NAME_FIELD; i < fields->len; i++)
        g_string_append(name, fields->pdata[i]);
    return lq_trajectory_intern(trajectory, name->str);
}

static gboolean read_image(LqTrajectory *trajectory, LqLineReader *lines, gpointer data) {
    static const char *const columns[] = {"QW", "QX", "QY", "QZ", "TX", "TY", "TZ", NULL};
    ColmapReader *reader = data;
    const GPtrArray *fields = lines->fields;
    reader->follows_image = !(reader->follows_image && is_points_line(fields));
    if (!reader->follows_image)
        return TRUE;
    if (fields->len <= NAME_FIELD)
        return lq_lines_fail(lines,
                             _("an image is IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME, and this "
                               "is %u fields"),
                             fields->len);
    double n[7];
    if (!lq_lines_read_numbers(lines, 1, columns, n))
        return FALSE;
    const LqCalibration *lens = g_hash_table_lookup(reader->cameras, fields->pdata[CAMERA_FIELD]);
    if (!lens)
        return lq_lines_fail(lines, _("cameras.txt has no camera %s"),
                             (char *)fields->pdata[CAMERA_FIELD]);
    LqImportPose pose = lq_import_pose_new(lines->number);
    LqQuat to_world = lq_quat_conjugate((LqQuat){n[1], n[2], n[3], n[0]});
    pose.view.rotation = lq_rotation_flip_opencv(to_world);
    pose.view.translation =
        lq_quat_rotate(lq_quat_normalize(to_world), (LqVec3){-n[4], -n[5], -n[6]});
    pose.image = intern_name(trajectory, fields);
    return lq_trajectory_set_lens(trajectory, &pose, lens) && lq_trajectory_add(trajectory, &pose);
}

gboolean lq_colmap_read(LqTrajectory *trajectory) {
    if (g_str_has_suffix(trajectory->path, ".bin"))
        return lq_fail_with_repair(
            lq_trajectory_report(trajectory, NULL, LQ_PROBLEM_UNSUPPORTED,
                                 _("the model is binary")),
            _("`colmap model_converter --output_type TXT` writes it as text."));
    g_autofree char *cameras_path = lq_path_resolve(trajectory->path, "cameras.txt");
    g_autoptr(GHashTable) cameras = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    ColmapReader reader = {cameras};
    trajectory->timing = LQ_TIMING_IMAGES;
    return lq_trajectory_read_lines(trajectory, cameras_path, read_camera, &reader) &&
           lq_trajectory_read_lines(trajectory, trajectory->path, read_image, &reader);
}
