/* The trajectories of TUM: a table whose headings, if any, are in a comment. Many files that pass
 * for one order their columns otherwise, or add more. */
#include "formats/formats.h"
#include "table.h"

#define USUAL_WIDTH 8

typedef struct {
    LqTable table;
    GPtrArray *words; /* of the last line before the poses that names the most of a pose */
    guint named, heading_line;
} Reader;

static void note_headings(gpointer data, const LqLineReader *lines) {
    Reader *reader = data;
    g_autoptr(GPtrArray) words = lq_tum_list_words(lines);
    guint named = MIN(lq_headings_count(words, LQ_COLUMN_X, LQ_COLUMN_RZ), USUAL_WIDTH - 1);
    if (named < MAX(reader->named, 3))
        return;
    g_ptr_array_unref(reader->words);
    reader->words = g_steal_pointer(&words);
    reader->named = named;
    reader->heading_line = lines->number;
}

static gboolean read_headings(Reader *reader, const GPtrArray *headings) {
    LqLineReader *lines = reader->table.lines;
    guint row = lines->number;
    lines->number = reader->heading_line;
    gboolean is_read = lq_table_read_headings(&reader->table, headings);
    lines->number = row;
    return is_read;
}

/* An unknown name after the pose is not in the time's usual place, so it may be anything. */
static gboolean check_time(const Reader *reader, const GPtrArray *headings) {
    return lq_headings_count(headings, LQ_COLUMN_FRAME, LQ_COLUMN_SECONDS) > 0 ||
           lq_fail_with_repair(
               lq_lines_report(reader->table.lines, _("the column \"%s\" is ambiguous: %s"),
                               (char *)headings->pdata[USUAL_WIDTH - 1],
                               _("it may be the time, but is not a name for it that Luseq knows")),
               _("Name it frame, or time with a unit, such as \"time [ms]\"; or delete it."));
}

static gboolean choose_columns(Reader *reader) {
    const LqLineReader *lines = reader->table.lines;
    GPtrArray *words = reader->words;
    guint width = lines->fields->len, label = 0;
    if (width == USUAL_WIDTH) {
        g_autoptr(GPtrArray) headings = lq_tum_name_usual_columns(words);
        return read_headings(reader, headings) && check_time(reader, headings);
    }
    /* A sentence may mention x, y and z too, but it neither fits the poses nor names a rotation. */
    if (lq_headings_count(words, LQ_COLUMN_X, LQ_COLUMN_Z) < 3 ||
        (words->len != width && reader->named < USUAL_WIDTH - 1))
        return lq_fail_with_repair(
            lq_lines_report(
                lines, _("a pose is 8 numbers, timestamp tx ty tz qx qy qz qw, and this is %u"),
                width),
            _("If the columns are others, name each of them in a comment above the poses."));
    while (words->len - label > width &&
           lq_heading_get_column(words->pdata[label]) == LQ_COLUMN_COUNT)
        label++;
    return read_headings(reader, &(GPtrArray){words->pdata + label, words->len - label});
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
    reader.words = g_ptr_array_new();
    lines.on_title = note_headings;
    lines.title_data = &reader;
    gboolean has_failed = FALSE;
    while (!has_failed && lq_trajectory_next_line(trajectory, &lines, &has_failed))
        has_failed = !read_row(&reader, trajectory);
    g_ptr_array_unref(reader.words);
    LQ_EACH_IN_ARRAY (LqImportPose, pose, trajectory->poses)
        pose->view.rotation = lq_rotation_flip_opencv(pose->view.rotation);
    return !has_failed && lq_table_check_angles(&reader.table);
}
