#include "formats/csv-table.h"

#define SEPARATORS ",;\t|"
#define MAX_COLUMNS 1000
/* The most lines above the header, and in one cell. */
#define MAX_TITLE_LINES 100
#define MAX_CELL_LINES 100

typedef enum { PLAIN, TIME, LENGTH, ANGLE } Quantity;

/* Headings are matched in lower case, with only their letters and digits. */
#define POSITION "(t|p|pos|position|translation|translate|location|loc)?"
#define QUATERNION "(q|quat|quaternion|orientation)"
#define ROTATION "(r|rot|rotate|rotation)"

static const struct {
    const char *name, *pattern;
    Quantity quantity;
} columns[LQ_COLUMN_COUNT] = {
    {"frame", "frame(s|no|number|index)?"},
    {"seconds", "t|time|timestamp|sec|secs|seconds", TIME},
    {"x", POSITION "x", LENGTH},
    {"y", POSITION "y", LENGTH},
    {"z", POSITION "z", LENGTH},
    {"qx", QUATERNION "x"},
    {"qy", QUATERNION "y"},
    {"qz", QUATERNION "z"},
    {"qw", QUATERNION "w"},
    {"rx", ROTATION "x", ANGLE},
    {"ry", ROTATION "y", ANGLE},
    {"rz", ROTATION "z", ANGLE},
    {"fx", "fx"},
    {"fy", "fy"},
    {"cx", "cx"},
    {"cy", "cy"},
    {"width", "width"},
    {"height", "height"},
    {"fov_y_degrees", "fovydegrees|fovy|vfov|yfov", ANGLE},
    {"ortho_height", "orthoheight", LENGTH},
    {"near", "near", LENGTH},
    {"far", "far", LENGTH},
    {"projection", "projection"},
    {"camera", "camera"},
    {"cut", "cut|shot"},
    {"image", "image"},
};

static const struct {
    Quantity quantity;
    const char *pattern;
    long double size;
} units[] = {
    {TIME, "s|secs?|seconds", 1},
    {TIME, "ms", 1e-3L},
    {TIME, "us", 1e-6L},
    {TIME, "ns", 1e-9L},
    {LENGTH, "m|metres|meters", 1},
    {LENGTH, "cm", 1e-2L},
    {LENGTH, "mm", 1e-3L},
    {ANGLE, "deg|degrees", 1},
    {ANGLE, "rad|radians", 180 / G_PI},
};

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

/* FALSE where a quote is left open. */
static gboolean split(char *line, char separator, GPtrArray *cells) {
    g_ptr_array_set_size(cells, 0);
    for (char *next = line; next;) {
        char *cell = next + strspn(next, " ");
        char *rest = *cell == '"' ? unquote(cell) : cell;
        if (!rest)
            return FALSE;
        next = strchr(rest, separator);
        if (next)
            *next++ = '\0';
        g_ptr_array_add(cells, lq_text_trim(cell));
    }
    while (cells->len > 0 && !*(char *)cells->pdata[cells->len - 1])
        g_ptr_array_set_size(cells, (int)cells->len - 1);
    return TRUE;
}

/* Keeps the letters and digits before any bracket, in lower case. The caller frees it. */
static char *normalize_heading(const char *text) {
    GString *plain = g_string_new(NULL);
    for (; *text && !strchr("([", *text); text++)
        if (g_ascii_isalnum(*text))
            g_string_append_c(plain, g_ascii_tolower(*text));
    return g_string_free(plain, FALSE);
}

static gboolean matches(const char *pattern, const char *text) {
    g_autofree char *whole = g_strdup_printf("^(%s)$", pattern);
    return g_regex_match_simple(whole, text, 0, 0);
}

static LqCsvColumn find_column(const char *heading) {
    g_autofree char *plain = normalize_heading(heading);
    LqCsvColumn column = 0;
    while (column < LQ_COLUMN_COUNT && !matches(columns[column].pattern, plain))
        column++;
    return column;
}

static gboolean names_a_position(const char *line, char separator) {
    g_autofree char *copy = g_strdup(line);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    guint found = 0;
    if (strpbrk(line, "xX") && split(copy, separator, cells))
        for (guint i = 0; i < MIN(cells->len, MAX_COLUMNS); i++) {
            LqCsvColumn column = find_column(cells->pdata[i]);
            found += column >= LQ_COLUMN_X && column <= LQ_COLUMN_Z;
        }
    return found >= 2;
}

static gboolean read_unit(LqCsvTable *table, LqCsvColumn column, const char *heading) {
    const char *bracket = strpbrk(heading, "([");
    g_autofree char *unit = normalize_heading(bracket ? bracket + 1 : "");
    table->units[column] = 1;
    if (!bracket || !*unit || columns[column].quantity == PLAIN)
        return TRUE;
    for (guint i = 0; i < G_N_ELEMENTS(units); i++)
        if (units[i].quantity == columns[column].quantity && matches(units[i].pattern, unit)) {
            /* normalize_heading drops a micro sign, so "µs" has matched "s". */
            table->units[column] =
                strstr(bracket, "µ") || strstr(bracket, "μ") ? 1e-6L : units[i].size;
            return TRUE;
        }
    return lq_fail_with_repair(
        lq_lines_report(table->lines, _("the unit of \"%s\" is not known"), heading),
        _("Use s, ms, us or ns; m, cm or mm; deg or rad."));
}

static gboolean read_headings(LqCsvTable *table) {
    const GPtrArray *headings = table->lines->fields;
    g_autoptr(GString) ignored = g_string_new(NULL);
    for (guint i = 0; i < headings->len; i++) {
        const char *heading = headings->pdata[i];
        LqCsvColumn column = find_column(heading);
        if (column == LQ_COLUMN_COUNT)
            g_string_append_printf(ignored, "%s%s", ignored->len && *heading ? ", " : "", heading);
        else if (lq_csv_has(table, column))
            return lq_lines_fail(table->lines, _("\"%s\" and \"%s\" are both the column %s"),
                                 (char *)headings->pdata[table->cells[column]], heading,
                                 columns[column].name);
        else if (read_unit(table, column, heading))
            table->cells[column] = i;
        else
            return FALSE;
    }
    if (ignored->len > 0)
        lq_problem_make_warning(
            lq_lines_report(table->lines, _("these columns are not read: %s"), ignored->str));
    return TRUE;
}

/* If any column from `first` to `last` is present, all from `first` to `needed` must be. */
static gboolean check_group(const LqCsvTable *table, LqCsvColumn first, LqCsvColumn last,
                            LqCsvColumn needed) {
    for (LqCsvColumn given = first; given <= last; given++)
        for (LqCsvColumn other = first; other <= needed && lq_csv_has(table, given); other++)
            if (!lq_csv_has(table, other))
                return lq_lines_fail(table->lines, _("there is a column %s, but no %s"),
                                     columns[given].name, columns[other].name);
    return TRUE;
}

static gboolean parse_header(LqCsvTable *table) {
    split(table->lines->line, table->separator, table->lines->fields);
    table->width = table->lines->fields->len;
    for (LqCsvColumn column = 0; column < LQ_COLUMN_COUNT; column++)
        table->cells[column] = LQ_NONE;
    if (table->width > MAX_COLUMNS)
        return lq_lines_fail(table->lines, _("the table exceeds the limit of %d columns"),
                             MAX_COLUMNS);
    return read_headings(table) && check_group(table, LQ_COLUMN_X, LQ_COLUMN_Z, LQ_COLUMN_Z) &&
           check_group(table, LQ_COLUMN_QX, LQ_COLUMN_QW, LQ_COLUMN_QW) &&
           check_group(table, LQ_COLUMN_RX, LQ_COLUMN_RZ, LQ_COLUMN_RZ) &&
           check_group(table, LQ_COLUMN_FX, LQ_COLUMN_CY, LQ_COLUMN_HEIGHT);
}

gboolean lq_csv_read_header(LqCsvTable *table, LqSimilarity *applied, gboolean *is_recorded) {
    LqLineReader *lines = table->lines;
    while (lq_lines_next(lines) && lines->number <= MAX_TITLE_LINES) {
        for (const char *separator = SEPARATORS; *separator; separator++)
            if (names_a_position(lines->line, *separator)) {
                table->separator = *separator;
                return parse_header(table);
            }
        /* A spreadsheet may have quoted the comment, and filled its row with empty cells. */
        g_strdelimit(lines->line, "\",", ' ');
        if (!lq_lines_split(lines) && !lq_lines_read_applied_transform(lines, applied, is_recorded))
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

gboolean lq_csv_split_row(LqCsvTable *table) {
    LqLineReader *lines = table->lines;
    if (lines->line[strspn(lines->line, " \t\"")] == '#')
        *lines->line = '\0';
    /* A quoted cell may hold line breaks. */
    for (guint i = 0; i < MAX_CELL_LINES && ends_in_quotes(lines->line, table->separator); i++)
        lq_lines_join_next(lines);
    if (!split(lines->line, table->separator, lines->fields))
        return lq_lines_fail(lines, _("a quotation mark opens a cell, and none closes it"));
    if (lines->fields->len <= table->width)
        return TRUE;
    return lq_fail_with_repair(lq_lines_report(lines, _("this row has %u cells, and the header %u"),
                                               lines->fields->len, table->width),
                               _("With decimal commas, separate the cells with semicolons."));
}

const char *lq_csv_get_text(const LqCsvTable *table, LqCsvColumn column) {
    const GPtrArray *cells = table->lines->fields;
    return table->cells[column] < cells->len ? cells->pdata[table->cells[column]] : "";
}

gboolean lq_csv_read_long(const LqCsvTable *table, LqCsvColumn column, long double *out) {
    if (!lq_lines_read_long(table->lines, table->cells[column], columns[column].name, out))
        return FALSE;
    *out *= table->units[column];
    return TRUE;
}

gboolean lq_csv_read_numbers(const LqCsvTable *table, LqCsvColumn first, guint count, double *out) {
    for (guint i = 0; i < count; i++) {
        long double number;
        if (!lq_csv_read_long(table, first + i, &number))
            return FALSE;
        out[i] = (double)number;
    }
    return TRUE;
}
