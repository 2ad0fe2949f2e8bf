#include "pose-json.h"

static LqJsonDocument *load_object(LqSource *source, const char *path, LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = lq_source_read(source, path, LQ_JSON_MAX_BYTES, &error);
    if (!bytes) {
        lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, path, NULL, "%s", error->message);
        return NULL;
    }
    g_autoptr(LqJsonDocument) document = lq_json_parse(bytes, path, problems);
    if (!document)
        return NULL;
    LqJson root = lq_json_get_root(document);
    return lq_json_expect_object(&root) ? g_steal_pointer(&document) : NULL;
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
static gboolean read_matrix(const LqJson *json, gboolean may_scale, LqMat4 *out) {
    g_autoptr(GError) error = NULL;
    LqMatrixRows rows = {.at[3][3] = 1};
    if (!read_rows(json, &rows))
        return FALSE;
    if (!lq_matrix_from_rows(&rows, may_scale, out, &error))
        lq_json_report(json, LQ_PROBLEM_BAD_VALUE, "%s", error->message);
    return !error;
}

gboolean lq_json_read_pose(const LqJson *json, LqView *view) {
    LqMat4 matrix;
    if (!read_matrix(json, TRUE, &matrix))
        return FALSE;
    view->translation = lq_mat4_get_column(&matrix, 3);
    view->rotation = lq_mat4_get_rotation(&matrix);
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
    if (!read_matrix(matrix, FALSE, &out->rigid) ||
        (scale->node && !lq_json_read_number(scale, &out->scale)))
        return FALSE;
    return out->scale > 0 || lq_json_refuse(scale, _("a number above 0"));
}

gboolean lq_trajectory_read_json(LqTrajectory *trajectory, const char *list, LqJsonFunc read_root,
                                 LqJsonFunc read_pose, gpointer data) {
    g_autoptr(LqJsonDocument) document =
        load_object(trajectory->source, trajectory->path, trajectory->problems);
    if (!document)
        return FALSE;
    LqJson root = lq_json_get_root(document), poses = lq_json_get_member(&root, list);
    LqJson matrix = lq_json_get_member(&root, "applied_transform");
    LqJson scale = lq_json_get_member(&root, "applied_scale");
    trajectory->list = list;
    trajectory->has_applied = matrix.node || scale.node;
    if (!lq_json_expect_array(&poses) || (read_root && !read_root(trajectory, &root, data)) ||
        (trajectory->has_applied && !read_similarity(&matrix, &scale, &trajectory->applied)))
        return FALSE;
    LQ_EACH_JSON (pose, &poses)
        if (!lq_json_expect_object(&pose) || !read_pose(trajectory, &pose, data))
            return FALSE;
    return TRUE;
}

gboolean lq_dataparser_load(LqSource *source, const char *path, LqSimilarity *out,
                            LqProblems *problems) {
    g_autoptr(LqJsonDocument) document = load_object(source, path, problems);
    if (!document)
        return FALSE;
    LqJson root = lq_json_get_root(document);
    LqJson matrix = lq_json_get_member(&root, "transform");
    LqJson scale = lq_json_get_member(&root, "scale");
    *out = LQ_SIMILARITY_IDENTITY;
    return read_similarity(&matrix, &scale, out);
}
