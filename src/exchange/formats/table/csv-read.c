/* Splits a CSV file into its header and rows. */
#include "formats/formats.h"
#include "table.h"

#define SEPARATORS ",;\t|"
/* The most lines above the header, and in one cell. */
#define MAX_TITLE_LINES 100
#define MAX_CELL_LINES 100

typedef struct {
    LqTable table;
    char separator;
    guint header_cells, first_row_cells; /* with the empty ones at the end */
} Csv;

/* Unquotes a cell in place. Returns the text after the closing quote, or NULL if there is none. */
static char *unquote(char *cell) {
    char *to = cell;
    for (char *from = cell + 1; *from; from++) {
        if (*from == '"' && *++from != '"') {
            *to = '\0';
            return from;
        }
        *to++ = *from;
    }
    return NULL;
}

/* Returns the number of cells before it dropped the empty ones at the end, or 0 where a quote is
 * left open. */
static guint split(char *line, char separator, GPtrArray *cells) {
    g_ptr_array_set_size(cells, 0);
    for (char *next = line; next;) {
        char *cell = next + strspn(next, " ");
        char *rest = *cell == '"' ? unquote(cell) : cell;
        if (!rest)
            return 0;
        next = strchr(rest, separator);
        if (next)
            *next++ = '\0';
        g_ptr_array_add(cells, lq_text_trim(cell));
    }
    guint count = cells->len;
    while (cells->len > 0 && !*(char *)cells->pdata[cells->len - 1])
        g_ptr_array_set_size(cells, (int)cells->len - 1);
    return count;
}

static gboolean names_a_position(const char *line, char separator) {
    g_autofree char *copy = g_strdup(line);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    return strpbrk(line, "xX") && split(copy, separator, cells) &&
           lq_headings_count(cells, LQ_COLUMN_X, LQ_COLUMN_Z) >= 2;
}

/* Reads up to the row that names x, y and z, including any applied transform before it. */
static gboolean read_header(Csv *csv, LqTrajectory *trajectory) {
    LqLineReader *lines = csv->table.lines;
    while (lq_lines_next(lines) && lines->number <= MAX_TITLE_LINES) {
        for (const char *separator = SEPARATORS; *separator; separator++)
            if (names_a_position(lines->line, *separator)) {
                csv->separator = *separator;
                csv->header_cells = split(lines->line, *separator, lines->fields);
                return lq_table_read_headings(&csv->table, lines->fields);
            }
        /* A spreadsheet may have quoted the comment, and filled its row with empty cells. */
        g_strdelimit(lines->line, "\",", ' ');
        if (!lq_lines_split(lines) &&
            !lq_lines_read_applied_transform(lines, &trajectory->applied, &trajectory->has_applied))
            return FALSE;
    }
    return lq_fail_with_repair(lq_problems_add(lines->problems, LQ_PROBLEM_BAD_VALUE, lines->path,
                                               NULL, _("no row names the columns x, y and z")),
                               _("Add a header such as frame,x,y,z,qx,qy,qz,qw."));
}

static gboolean ends_in_quotes(const char *line, char separator) {
    if (!strchr(line, '"'))
        return FALSE;
    g_autofree char *copy = g_strdup(line);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    return !split(copy, separator, cells);
}

/* A comma within a number adds a cell, and moves those after it, perhaps into empty ones. */
static gboolean check_width(Csv *csv, guint cells) {
    const LqLineReader *lines = csv->table.lines;
    if (csv->first_row_cells == 0)
        csv->first_row_cells = cells;
    gboolean has_grown =
        csv->separator == ',' && cells > MAX(csv->header_cells, csv->first_row_cells);
    if (lines->fields->len <= csv->table.width && !has_grown)
        return TRUE;
    return lq_fail_with_repair(lq_lines_report(lines, _("this row has %u cells, and the header %u"),
                                               has_grown ? cells : lines->fields->len,
                                               csv->table.width),
                               _("With decimal commas, separate the cells with semicolons."));
}

/* There are no cells in a comment, or in an empty row. */
static gboolean split_row(Csv *csv) {
    LqLineReader *lines = csv->table.lines;
    if (lq_text_is_comment(lines->line + strspn(lines->line, " \t\"")))
        *lines->line = '\0';
    /* A quoted cell may hold line breaks. */
    for (guint i = 0; i < MAX_CELL_LINES && ends_in_quotes(lines->line, csv->separator); i++)
        lq_lines_join_next(lines);
    guint cells = split(lines->line, csv->separator, lines->fields);
    if (cells == 0)
        return lq_lines_fail(lines, _("a quotation mark opens a cell, and none closes it"));
    return lines->fields->len == 0 || check_width(csv, cells);
}

static gboolean read_row(Csv *csv, LqTrajectory *trajectory, long double time_unit) {
    long double *unit = &csv->table.units[LQ_COLUMN_SECONDS];
    if (*unit == 0 && !lq_table_has(&csv->table, LQ_COLUMN_SUBSECONDS))
        *unit = strpbrk(lq_table_get_text(&csv->table, LQ_COLUMN_SECONDS), ".,") ? 1 : time_unit;
    return lq_table_read_row(&csv->table, trajectory);
}

gboolean lq_csv_read_table(LqTrajectory *trajectory, long double time_unit) {
    g_auto(LqLineReader) lines = {0};
    Csv csv = {{&lines}};
    if (!lq_lines_open(&lines, trajectory->source, trajectory->path, trajectory->problems) ||
        !read_header(&csv, trajectory))
        return FALSE;
    lq_table_begin(&csv.table, trajectory);
    while (lq_lines_next(&lines))
        if (g_cancellable_is_cancelled(trajectory->cancellable) || !split_row(&csv) ||
            (lines.fields->len > 0 && !read_row(&csv, trajectory, time_unit)))
            return FALSE;
    return lq_lines_check_decimal_mark(&lines, csv.separator) && lq_table_check_angles(&csv.table);
}

gboolean lq_csv_read(LqTrajectory *trajectory) {
    return lq_csv_read_table(trajectory, 1);
}
