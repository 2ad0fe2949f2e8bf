/* A COLMAP text model: cameras.txt, images.txt and points3D.txt. */
#include "formats/formats.h"

typedef struct {
    LqExporter *exporter;
    GString *cameras, *images, *points;
    GPtrArray *observations; /* for each pose, a GString: its line of 2D points */
    guint *counts;           /* for each pose, of the points in that line */
} Model;

static void free_text(gpointer text) {
    g_string_free(text, TRUE);
}

/* Ids count from 1. */
static void add_point(Model *model, const LqScenePoint *point, guint id) {
    const LqExporter *exporter = model->exporter;
    LqVec3 at = lq_similarity_apply_to_point(&exporter->applied, point->position);
    g_string_append_printf(model->points, "%u", id);
    lq_text_put_numbers(model->points, ' ', (double[]){at.x, at.y, at.z}, 3);
    g_string_append_printf(model->points, " %u %u %u 0", point->color[0], point->color[1],
                           point->color[2]);
    for (guint i = 0; i < point->observation_count; i++) {
        guint pose = point->seen_by[i];
        GString *line = model->observations->pdata[pose];
        LqCamera camera =
            lq_camera_make(&exporter->poses.items[pose].view, exporter->width, exporter->height);
        LqVec3 pixel = lq_camera_project(&camera, point->position);
        lq_text_put_numbers(line, ' ',
                            (double[]){round(pixel.x * 1e4) / 1e4, round(pixel.y * 1e4) / 1e4}, 2);
        g_string_append_printf(line, " %u", id);
        g_string_append_printf(model->points, " %u %u", pose + 1, model->counts[pose]++);
    }
    g_string_append_c(model->points, '\n');
}

/* `ids` maps the text of each lens so far to its camera id. */
static guint add_camera(Model *model, GHashTable *ids, const LqExportPose *pose) {
    const LqExporter *exporter = model->exporter;
    LqIntrinsics k = lq_exporter_get_intrinsics(exporter, pose);
    g_autoptr(GString) lens = g_string_new(NULL);
    g_string_printf(lens, "PINHOLE %u %u", exporter->width, exporter->height);
    lq_text_put_numbers(lens, ' ', (double[]){k.focal, k.focal, k.center_x, k.center_y}, 4);
    guint id = GPOINTER_TO_UINT(g_hash_table_lookup(ids, lens->str));
    if (id == 0) {
        id = g_hash_table_size(ids) + 1;
        g_hash_table_insert(ids, g_strdup(lens->str), GUINT_TO_POINTER(id));
        g_string_append_printf(model->cameras, "%u %s\n", id, lens->str);
    }
    return id;
}

static void add_images(Model *model) {
    const LqExporter *exporter = model->exporter;
    g_autoptr(GHashTable) lenses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    LQ_EACH_POSE (pose, exporter) {
        guint i = (guint)(pose - exporter->poses.items);
        const GString *line = model->observations->pdata[i];
        LqView view = lq_exporter_get_view(exporter, pose);
        LqQuat q = lq_quat_conjugate(lq_rotation_flip_opencv(view.rotation));
        LqVec3 t = lq_vec3_scale(lq_quat_rotate(q, view.translation), -1);
        g_string_append_printf(model->images, "%u", i + 1);
        lq_text_put_numbers(model->images, ' ', (double[]){q.w, q.x, q.y, q.z, t.x, t.y, t.z}, 7);
        g_string_append_printf(model->images, " %u %s\n%s\n", add_camera(model, lenses, pose),
                               lq_export_pose_get_image_name(pose).text,
                               line->str + (line->len > 0));
    }
}

static gboolean write_sibling(LqExporter *exporter, const char *name, const GString *text) {
    g_autofree char *path = lq_path_resolve(exporter->path, name);
    return lq_exporter_write(exporter, path, text->str, text->len);
}

static gboolean refuse_file(const LqExporter *exporter, const char *path, const char *why) {
    return lq_fail_with_repair(
        lq_problems_add(exporter->problems, LQ_PROBLEM_CONFLICT, path, NULL, "%s", why),
        _("Export to another folder."));
}

static gboolean check_no_binary_model(const LqExporter *exporter) {
    g_autofree char *binary = lq_path_resolve(exporter->path, "images.bin");
    return !g_file_test(binary, G_FILE_TEST_EXISTS) ||
           refuse_file(exporter, binary, _("COLMAP would read this model instead of the new one"));
}

/* COLMAP adds these files when it saves a model, and prefers their poses to those of images.txt. */
typedef struct {
    const char *name, *title, *record; /* the last is a regular expression */
} Part;

#define SENSOR "(CAMERA|IMU) \\d+"
#define POSE "( [-+.\\deE]+){7}"

static const Part rigs = {"rigs.txt", "# Rig calib list",
                          "^\\d+ \\d+ " SENSOR "( " SENSOR " (0|1" POSE "))* *$"};
static const Part frames = {"frames.txt", "# Frame list with one line",
                            "^\\d+ \\d+" POSE " \\d+( " SENSOR " \\d+)+ *$"};

/* Every line is a comment or a record, and without a record it is empty or has COLMAP's title. */
static gboolean is_by_colmap(const char *path, const Part *part) {
    g_autoptr(LqSource) files = lq_source_new_for_files();
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_auto(LqLineReader) lines = {0};
    if (!lq_lines_open(&lines, files, path, ignored))
        return FALSE;
    g_autoptr(GRegex) record = g_regex_new(part->record, 0, 0, NULL);
    gboolean is_known = !*lines.text || g_str_has_prefix(lines.text, part->title);
    while (lq_lines_next(&lines)) {
        if (!*lines.line || *lines.line == '#')
            continue;
        if (!g_regex_match(record, lines.line, 0, NULL))
            return FALSE;
        is_known = TRUE;
    }
    return is_known;
}

static gboolean remove_old_part(LqExporter *exporter, const Part *part) {
    g_autofree char *path = lq_path_resolve(exporter->path, part->name);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return TRUE;
    return is_by_colmap(path, part)
               ? lq_exporter_remove(exporter, path)
               : refuse_file(exporter, path,
                             _("COLMAP would take this file for a part of the new model"));
}

gboolean lq_colmap_write(LqExporter *exporter) {
    if (!check_no_binary_model(exporter) || !remove_old_part(exporter, &rigs) ||
        !remove_old_part(exporter, &frames))
        return FALSE;
    g_autoptr(GArray) points =
        lq_exporter_check_images(exporter) ? lq_exporter_find_points(exporter) : NULL;
    if (!points)
        return FALSE;
    g_autoptr(GString) cameras = g_string_new("# CAMERA_ID MODEL WIDTH HEIGHT FX FY CX CY\n");
    g_autoptr(GString) images = g_string_new(NULL);
    g_autoptr(GString) point_lines =
        g_string_new("# POINT3D_ID X Y Z R G B ERROR, then each IMAGE_ID POINT2D_IDX\n");
    g_autoptr(GPtrArray) observations = g_ptr_array_new_with_free_func(free_text);
    g_autofree guint *counts = g_new0(guint, exporter->poses.count);
    Model model = {exporter, cameras, images, point_lines, observations, counts};
    g_string_printf(images, "# %s\n", lq_formats[LQ_FORMAT_COLMAP].conventions);
    lq_text_put_applied_transform(images, &exporter->applied);
    g_string_append(images, "# IMAGE_ID QW QX QY QZ TX TY TZ CAMERA_ID NAME, then a line of "
                            "each X Y POINT3D_ID\n");
    for (guint i = 0; i < exporter->poses.count; i++)
        g_ptr_array_add(observations, g_string_new(NULL));
    for (guint i = 0; i < points->len && !lq_exporter_is_cancelled(exporter); i++)
        add_point(&model, &g_array_index(points, LqScenePoint, i), i + 1);
    add_images(&model);
    return lq_exporter_write_main(exporter, images) &&
           write_sibling(exporter, "cameras.txt", cameras) &&
           write_sibling(exporter, "points3D.txt", point_lines) &&
           lq_exporter_copy_images(exporter);
}
