/* The trajectories of TUM: a table whose headings, if any, are in a comment. Many files that pass
 * for one order their columns otherwise, or add more. */
#include "formats/formats.h"
#include "table.h"

#define USUAL_WIDTH 8

typedef struct {
    LqTable table;
    GPtrArray *headings; /* of the last line before the poses that names x, y and z; or NULL */
    guint heading_line;
} Reader;

/* Joins a unit to its name again, as in "v [m s^-1]", and drops a label such as "format:". */
static GPtrArray *list_headings(const GPtrArray *words) {
    GPtrArray *headings = g_ptr_array_new_with_free_func(g_free);
    gboolean is_open = FALSE;
    for (guint i = 0; i < MIN(words->len, 2 * LQ_MAX_COLUMNS); i++) {
        const char *word = words->pdata[i];
        g_autofree char *name = headings->len > 0 && (is_open || strchr("([", *word))
                                    ? g_ptr_array_steal_index(headings, headings->len - 1)
                                    : NULL;
        g_ptr_array_add(headings, name ? g_strjoin(" ", name, word, NULL) : g_strdup(word));
        is_open = (is_open || strpbrk(word, "([")) && !strpbrk(word, ")]");
        if (g_str_has_suffix(word, ":") || g_str_equal(word, "%"))
            g_ptr_array_set_size(headings, 0);
    }
    return headings;
}

static void note_headings(gpointer data, const LqLineReader *lines) {
    Reader *reader = data;
    g_autoptr(GPtrArray) headings = list_headings(lines->fields);
    if (lq_headings_count(headings, LQ_COLUMN_X, LQ_COLUMN_Z) < 3)
        return;
    g_clear_pointer(&reader->headings, g_ptr_array_unref);
    reader->headings = g_steal_pointer(&headings);
    reader->heading_line = lines->number;
}

static gboolean use_usual_columns(LqTable *table) {
    static const char *const names[] = {"timestamp", "tx", "ty", "tz", "qx", "qy", "qz", "qw"};
    if (table->lines->fields->len != USUAL_WIDTH)
        return lq_fail_with_repair(
            lq_lines_report(
                table->lines,
                _("a pose is 8 numbers, timestamp tx ty tz qx qy qz qw, and this is %u"),
                table->lines->fields->len),
            _("If the columns are others, name each of them in a comment above the poses."));
    return lq_table_read_headings(table, &(GPtrArray){(gpointer *)names, USUAL_WIDTH});
}

/* A sentence may mention x, y and z too, but it neither fits the poses nor names a quaternion. */
static gboolean choose_columns(Reader *reader) {
    LqLineReader *lines = reader->table.lines;
    GPtrArray *headings = reader->headings;
    if (!headings || (headings->len != lines->fields->len &&
                      lq_headings_count(headings, LQ_COLUMN_QX, LQ_COLUMN_RZ) < 4))
        return use_usual_columns(&reader->table);
    /* Converters copy a header that promises covariances, and then write none. */
    if (lines->fields->len == USUAL_WIDTH && headings->len > USUAL_WIDTH)
        g_ptr_array_set_size(headings, USUAL_WIDTH);
    guint row = lines->number;
    lines->number = reader->heading_line;
    gboolean is_read = lq_table_read_headings(&reader->table, headings);
    lines->number = row;
    return is_read;
}

static gboolean begin(Reader *reader, LqTrajectory *trajectory) {
    LqTable *table = &reader->table;
    if (!choose_columns(reader))
        return FALSE;
    if (lq_table_has(table, LQ_COLUMN_RX) && !lq_table_has(table, LQ_COLUMN_QX))
        return lq_fail_with_repair(
            lq_lines_report(table->lines, _("the rotations are angles, not quaternions")),
            _("Save the table as CSV."));
    lq_table_begin(table, trajectory);
    /* Some datasets have frame numbers in the place of timestamps. */
    if (trajectory->options->rate && !lq_table_has(table, LQ_COLUMN_FRAME)) {
        table->cells[LQ_COLUMN_FRAME] = table->cells[LQ_COLUMN_SECONDS];
        trajectory->timing = LQ_TIMING_FRAMES;
    }
    return TRUE;
}

static gboolean read_row(Reader *reader, LqTrajectory *trajectory) {
    const LqLineReader *lines = reader->table.lines;
    if (reader->table.width == 0 && !begin(reader, trajectory))
        return FALSE;
    if (lines->fields->len != reader->table.width)
        return lq_lines_fail(lines, _("a pose is %u numbers, and this is %u"), reader->table.width,
                             lines->fields->len);
    return lq_table_read_row(&reader->table, trajectory);
}

gboolean lq_tum_read(LqTrajectory *trajectory) {
    g_auto(LqLineReader) lines = {0};
    Reader reader = {{&lines}};
    if (!lq_lines_open(&lines, trajectory->source, trajectory->path, trajectory->problems))
        return FALSE;
    lines.on_title = note_headings;
    lines.title_data = &reader;
    gboolean has_failed = FALSE;
    while (!has_failed && lq_trajectory_next_line(trajectory, &lines, &has_failed))
        has_failed = !read_row(&reader, trajectory);
    g_clear_pointer(&reader.headings, g_ptr_array_unref);
    LQ_EACH_IN_ARRAY (LqImportPose, pose, trajectory->poses)
        pose->view.rotation = lq_rotation_flip_opencv(pose->view.rotation);
    return !has_failed;
}
