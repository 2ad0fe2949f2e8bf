#include "pose-json.h"

static LqJsonDocument *load(LqSource *source, const char *path, LqProblems *problems) {
    g_autoptr(GBytes) bytes = lq_pose_file_read(source, path, LQ_JSON_MAX_BYTES, problems);
    return bytes ? lq_json_parse(bytes, path, problems) : NULL;
}

gboolean lq_json_read_optional(const LqJson *object, const char *name, double *out) {
    LqJson member = lq_json_get_member(object, name);
    return !member.node || lq_json_read_number(&member, out);
}

static gboolean read_rows(const LqJson *json, LqMatrixRows *rows) {
    guint count = lq_json_count(json);
    if (count == 12 || count == 16)
        return lq_json_read_numbers(json, count, rows->flat);
    if (count != 3 && count != 4)
        return lq_json_refuse(json, _("a matrix of three or four rows of four numbers"));
    for (guint i = 0; i < count; i++) {
        LqJson row = lq_json_get_element(json, i);
        if (!lq_json_read_numbers(&row, 4, rows->at[i]))
            return FALSE;
    }
    return TRUE;
}

/* Three or four rows of four numbers, nested or flat, that are a rotation and a translation. */
static gboolean read_rigid(const LqJson *json, LqMat4 *out) {
    g_autoptr(GError) error = NULL;
    LqMatrixRows rows = {.at[3][3] = 1};
    if (!read_rows(json, &rows))
        return FALSE;
    if (!lq_matrix_from_rows(&rows, FALSE, out, &error))
        lq_json_report(json, LQ_PROBLEM_BAD_VALUE, "%s", error->message);
    return !error;
}

gboolean lq_json_set_pose(const LqJson *json, const LqMatrixRows *rows, LqView *view) {
    g_autoptr(GError) error = NULL;
    if (!lq_view_set_rows(view, rows, &error))
        lq_json_report(json, LQ_PROBLEM_BAD_VALUE, "%s", error->message);
    return !error;
}

gboolean lq_json_read_pose(const LqJson *json, LqView *view) {
    LqMatrixRows rows = {.at[3][3] = 1};
    return read_rows(json, &rows) && lq_json_set_pose(json, &rows, view);
}

gboolean lq_json_read_image_name(LqTrajectory *trajectory, const LqJson *object, const char *member,
                                 LqImportPose *pose) {
    LqJson json = lq_json_get_member(object, member);
    const char *name = "";
    if (json.node && !lq_json_read_text(&json, &name))
        return FALSE;
    pose->image = lq_trajectory_intern(trajectory, name);
    return TRUE;
}

void lq_json_put_rows(LqJsonWriter *writer, const char *name, const LqMatrixRows *rows,
                      guint count) {
    lq_json_begin_array(writer, name, LQ_JSON_BLOCK);
    for (guint i = 0; i < count; i++)
        lq_json_put_numbers(writer, NULL, rows->at[i], 4);
    lq_json_end_array(writer);
}

void lq_json_put_applied_transform(LqJsonWriter *writer, const LqSimilarity *applied) {
    LqMatrixRows rows = lq_matrix_rows_from_matrix(&applied->rigid);
    lq_json_put_rows(writer, "applied_transform", &rows, 3);
    if (applied->scale != 1)
        lq_json_put_number(writer, "applied_scale", applied->scale);
}

static gboolean read_similarity(const LqJson *matrix, const LqJson *scale, LqSimilarity *out) {
    if (!read_rigid(matrix, &out->rigid) ||
        (scale->node && !lq_json_read_number(scale, &out->scale)))
        return FALSE;
    return out->scale > 0 || lq_json_refuse(scale, _("a number above 0"));
}

/* Luseq's applied_transform starts from the World. nerfstudio's starts from the space of whichever
 * tool found the poses, and ends with +Z up; its early versions wrote one for COLMAP that does not.
 */
static gboolean read_applied_transform(LqTrajectory *trajectory, const LqJson *root) {
    LqJson matrix = lq_json_get_member(root, "applied_transform");
    LqJson scale = lq_json_get_member(root, "applied_scale");
    trajectory->has_applied = matrix.node || scale.node;
    if (!trajectory->has_applied)
        return TRUE;
    if (!read_similarity(&matrix, &scale, &trajectory->applied))
        return FALSE;
    if (lq_json_get_member(root, "conventions").node)
        return TRUE;
    const LqMat4 early_colmap = {{0, 1, 0, 0, 1, 0, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1}};
    LqUpAxis up = lq_mat4_equal(&trajectory->applied.rigid, &early_colmap)
                      ? LQ_AXIS_MINUS_Y
                      : lq_similarity_find_source_up(&trajectory->applied);
    if (up == LQ_AXIS_DEFAULT)
        trajectory->applied = lq_similarity_new(LQ_AXIS_Z, (LqVec3){0});
    else
        lq_similarity_set_source_up(&trajectory->applied, up);
    return TRUE;
}

gboolean lq_trajectory_read_json(LqTrajectory *trajectory, const char *list, LqJsonFunc read_root,
                                 LqJsonFunc read_pose, gpointer data) {
    g_autoptr(LqJsonDocument) document =
        load(trajectory->source, trajectory->path, trajectory->problems);
    if (!document)
        return FALSE;
    LqJson root = lq_json_get_root(document);
    gboolean is_list = lq_json_count(&root) > 0;
    LqJson poses = is_list ? root : lq_json_get_member(&root, list);
    trajectory->list = is_list ? "" : list;
    if ((!is_list && !lq_json_expect_object(&root)) || !lq_json_expect_array(&poses) ||
        (read_root && !read_root(trajectory, &root, data)) ||
        !read_applied_transform(trajectory, &root))
        return FALSE;
    LQ_EACH_JSON (pose, &poses)
        if (!lq_json_expect_object(&pose) || !read_pose(trajectory, &pose, data))
            return FALSE;
    return TRUE;
}

gboolean lq_dataparser_load(LqSource *source, const char *path, LqUpAxis up, LqSimilarity *out,
                            LqProblems *problems) {
    g_autoptr(LqJsonDocument) document = load(source, path, problems);
    if (!document)
        return FALSE;
    LqJson root = lq_json_get_root(document);
    LqJson matrix = lq_json_get_member(&root, "transform");
    LqJson scale = lq_json_get_member(&root, "scale");
    *out = LQ_SIMILARITY_IDENTITY;
    if (!lq_json_expect_object(&root) || !read_similarity(&matrix, &scale, out))
        return FALSE;
    /* The transform includes the dataset's applied_transform, so for a dataset that COLMAP posed it
     * starts upside down. No other up can be told from it: cameras may look down on a World. */
    if (up == LQ_AXIS_DEFAULT && lq_similarity_find_source_up(out) == LQ_AXIS_MINUS_Y)
        up = LQ_AXIS_MINUS_Y;
    lq_similarity_set_source_up(out, up);
    return TRUE;
}
