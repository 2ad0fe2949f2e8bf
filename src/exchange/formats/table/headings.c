/* Finds which column each heading of a table names, and in which unit. */
#include "table.h"

typedef enum { PLAIN, TIME, LENGTH, ANGLE } Quantity;

/* Headings are matched in lower case, with only their letters and digits. */
#define ROS "(field)?(pose|transform)*"
/* EuRoC names the frames: p_RS_R_x is the position of S relative to R, in R's axes. */
#define POSITION ROS "(t|p|prsr|pos|position|translation|translate|location|loc)?"
#define QUATERNION ROS "(q|qrs|quat|quaternion|orientation)"
#define ROTATION ROS "(r|rot|rotate|rotation)"
#define UNCLEAR_ROTATION                                                                           \
    ".*(roll|pitch|yaw|heading|euler).*|(pan|tilt|omega|phi|theta|psi|kappa)(deg|rad)?|"           \
    "(q|quat)[0-4]|[rm][0-3][0-3]"
/* What only a unit makes a time: "ms", "tv_usec", ROS's "header.stamp.nanosec". */
#define TIME_BY_UNIT "|tv|(field)?headerstamp"

static const struct {
    const char *name, *pattern;
    Quantity quantity;
} columns[LQ_COLUMN_COUNT] = {
    {"frame", "frame(s|no|number|index|idx)?"},
    {"seconds", "t|ts|(unix|epoch)?(time|timestamp|stamp)s?(in|unix|epoch)?|sec|secs|seconds",
     TIME},
    {"x", POSITION "x", LENGTH},
    {"y", POSITION "y", LENGTH},
    {"z", POSITION "z", LENGTH},
    {"qx", QUATERNION "x"},
    {"qy", QUATERNION "y"},
    {"qz", QUATERNION "z"},
    {"qw", "(" QUATERNION "|" ROTATION ")w"},
    {"rx", ROTATION "x", ANGLE},
    {"ry", ROTATION "y", ANGLE},
    {"rz", ROTATION "z", ANGLE},
    {"fx", "fx"},
    {"fy", "fy"},
    {"cx", "cx"},
    {"cy", "cy"},
    {"width", "width"},
    {"height", "height"},
    {"k1", "k1"},
    {"k2", "k2"},
    {"k3", "k3"},
    {"k4", "k4"},
    {"p1", "p1"},
    {"p2", "p2"},
    {"fov_y_degrees", "fovydegrees|fovy|vfov|yfov", ANGLE},
    {"ortho_height", "orthoheight", LENGTH},
    {"near", "near", LENGTH},
    {"far", "far", LENGTH},
    {"projection", "projection"},
    {"camera", "camera"},
    {"cut", "cut|shot"},
    {"image", "image"},
    {"subseconds", "(?!)", TIME},
};

static const struct {
    Quantity quantity;
    const char *pattern;
    long double size;
} units[] = {
    {TIME, "s|secs?|seconds", 1},
    {TIME, "ms|msecs?|milli(s|secs?|seconds)", 1e-3L},
    {TIME, "[uµμ]s|usecs?|micro(s|secs?|seconds)", 1e-6L},
    {TIME, "ns|nsecs?|nano(s|secs?|seconds)", 1e-9L},
    {LENGTH, "m|metres|meters", 1},
    {LENGTH, "cm", 1e-2L},
    {LENGTH, "mm", 1e-3L},
    {ANGLE, "deg|degrees", 1},
    {ANGLE, "rad|radians", 180 / G_PI},
};

/* Headings that give a part of the pose in a way that has no single meaning. Unless another column
 * gives that part, leaving them out would key a wrong camera. */
static const struct {
    LqColumn given_by[2];
    const char *pattern, *cause, *repair;
} unclear[] = {
    {{LQ_COLUMN_QX, LQ_COLUMN_RX},
     UNCLEAR_ROTATION "|w",
     N_("it is a rotation, but tools disagree on its axes and their order"),
     N_("Name the columns qx, qy, qz, qw, or rx, ry, rz for angles about those axes.")},
    {{LQ_COLUMN_SECONDS, LQ_COLUMN_FRAME},
     ".*(time|stamp|elapsed|clock).*|.*(secs?|seconds)|date|epoch|utc|ticks?",
     N_("it may be the time, but is not a name for it that Luseq knows"),
     N_("Name it frame, or time with a unit, such as \"time [ms]\"; or delete it.")},
    {{LQ_COLUMN_FOV_Y, LQ_COLUMN_FX},
     "h?fov.*|xfov|fieldofview.*|focal.*",
     N_("it does not fix the vertical field of view"),
     N_("Give fov_y_degrees, or fx, fy, cx, cy, width and height; or delete it.")},
};

const char *lq_column_get_name(LqColumn column) {
    return columns[column].name;
}

/* Keeps the letters and digits before any bracket, in lower case. The caller frees it. */
static char *normalize(const char *text) {
    GString *plain = g_string_new(NULL);
    for (; *text && !strchr("([", *text); text = g_utf8_next_char(text))
        if (g_unichar_isalnum(g_utf8_get_char(text)))
            g_string_append_unichar(plain, g_unichar_tolower(g_utf8_get_char(text)));
    return g_string_free(plain, FALSE);
}

static gboolean matches(const char *pattern, const char *text) {
    g_autofree char *whole = g_strdup_printf("^(%s)$", pattern);
    return g_regex_match_simple(whole, text, 0, 0);
}

static long double find_unit(Quantity quantity, const char *text) {
    g_autofree char *plain = normalize(text);
    for (guint i = 0; i < G_N_ELEMENTS(units); i++)
        if (units[i].quantity == quantity && matches(units[i].pattern, plain))
            return units[i].size;
    return 0;
}

/* One pattern for all, with a named group for each column, since a file may have many headings. */
static const GRegex *get_names(void) {
    static GRegex *names;
    if (g_once_init_enter(&names)) {
        g_autoptr(GString) pattern = g_string_new("^(?:(?!)");
        for (LqColumn column = 0; column < LQ_COLUMN_COUNT; column++)
            g_string_append_printf(pattern, "|(?<%s>%s)", columns[column].name,
                                   columns[column].pattern);
        g_once_init_leave(&names, g_regex_new(g_string_append(pattern, ")$")->str, 0, 0, NULL));
    }
    return names;
}

static LqColumn match_name(const char *text) {
    g_autofree char *plain = normalize(text);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(get_names(), plain, 0, &match))
        for (LqColumn column = 0; column < LQ_COLUMN_COUNT; column++) {
            g_autofree char *found = g_match_info_fetch_named(match, columns[column].name);
            if (found && *found)
                return column;
        }
    return LQ_COLUMN_COUNT;
}

const char *lq_heading_get_suffix(const char *heading) {
    const char *bracket = strpbrk(heading, "(["), *word = heading + strlen(heading);
    while (word > heading && !strchr(" _/.-", word[-1]) &&
           !(g_ascii_islower(word[-1]) && g_ascii_isupper(*word)))
        word--;
    return bracket ? bracket : word;
}

/* A unit is in brackets, or is the last word, as in "time_ms". `unit` gets NULL if there is none.
 */
static LqColumn find_column(const char *heading, const char **unit) {
    const char *bracket = strpbrk(heading, "([");
    LqColumn column = match_name(heading);
    *unit = bracket ? bracket + 1 : NULL;
    if (column < LQ_COLUMN_COUNT || bracket)
        return column;
    *unit = lq_heading_get_suffix(heading);
    g_autofree char *name = g_strndup(heading, (gsize)(*unit - heading)), *plain = normalize(name);
    /* A lone "s" is as often a scale, or a distance along the path. */
    column =
        strlen(*unit) > 1 && matches(TIME_BY_UNIT, plain) ? LQ_COLUMN_SECONDS : match_name(name);
    return column < LQ_COLUMN_COUNT && find_unit(columns[column].quantity, *unit) > 0
               ? column
               : LQ_COLUMN_COUNT;
}

LqColumn lq_heading_get_column(const char *heading) {
    return find_column(heading, &(const char *){NULL});
}

gboolean lq_heading_is_unclear_rotation(const char *heading) {
    g_autofree char *plain = normalize(heading);
    return matches(UNCLEAR_ROTATION, plain);
}

guint lq_headings_count(const GPtrArray *headings, LqColumn first, LqColumn last) {
    guint found = 0;
    for (guint i = 0; i < MIN(headings->len, LQ_MAX_COLUMNS); i++) {
        LqColumn column = lq_heading_get_column(headings->pdata[i]);
        found += column >= first && column <= last;
    }
    return found;
}

static gboolean read_unit(LqTable *table, LqColumn column, const char *heading, const char *unit) {
    g_autofree char *name = normalize(heading);
    g_autofree char *plain = normalize(unit                                ? unit
                                       : g_str_has_suffix(name, "degrees") ? "deg"
                                                                           : "");
    if (!*plain || columns[column].quantity == PLAIN)
        return TRUE;
    table->units[column] = find_unit(columns[column].quantity, plain);
    return table->units[column] > 0 ||
           lq_fail_with_repair(
               lq_lines_report(table->lines, _("the unit of \"%s\" is not known"), heading),
               _("Use s, ms, us or ns; m, cm or mm; deg or rad."));
}

/* If any column from `first` to `last` is present, all from `first` to `needed` must be. */
static gboolean check_group(const LqTable *table, LqColumn first, LqColumn last, LqColumn needed) {
    for (LqColumn given = first; given <= last; given++)
        for (LqColumn other = first; other <= needed && lq_table_has(table, given); other++)
            if (!lq_table_has(table, other))
                return lq_lines_fail(table->lines, _("there is a column %s, but no %s"),
                                     columns[given].name, columns[other].name);
    return TRUE;
}

static gboolean check_unread(const LqTable *table, const char *heading) {
    /* Whatever it is called, a column such as "age_ms" may be the time. */
    gboolean has_time_unit = matches("(?i).*([(\\[]s|[ _(\\[][mun]s)[)\\]]?", heading);
    g_autofree char *plain = normalize(has_time_unit ? "time" : heading);
    for (guint i = 0; i < G_N_ELEMENTS(unclear); i++)
        if (!lq_table_has(table, unclear[i].given_by[0]) &&
            !lq_table_has(table, unclear[i].given_by[1]) && matches(unclear[i].pattern, plain))
            return lq_fail_with_repair(lq_lines_report(table->lines,
                                                       _("the column \"%s\" is ambiguous: %s"),
                                                       heading, _(unclear[i].cause)),
                                       "%s", _(unclear[i].repair));
    return TRUE;
}

static gboolean report_unread(const LqTable *table, const GPtrArray *unread) {
    g_autoptr(GString) names = g_string_new(NULL);
    LQ_EACH_POINTER (const char, heading, unread) {
        if (!check_unread(table, heading))
            return FALSE;
        g_string_append_printf(names, "%s%s", names->len && *heading ? ", " : "", heading);
    }
    if (names->len > 0)
        lq_problem_make_warning(
            lq_lines_report(table->lines, _("these columns are not read: %s"), names->str));
    return TRUE;
}

/* Beside rotation.w, the columns rotation.x, y and z are a quaternion's, not angles. */
static void find_quaternion(LqTable *table) {
    if (!lq_table_has(table, LQ_COLUMN_QW) || lq_table_has(table, LQ_COLUMN_QX))
        return;
    for (guint i = 0; i < 3; i++) {
        table->cells[LQ_COLUMN_QX + i] = table->cells[LQ_COLUMN_RX + i];
        table->cells[LQ_COLUMN_RX + i] = LQ_NONE;
    }
}

/* Of two time columns, one may hold whole seconds and the other the rest, as ROS's sec and nanosec
 * do. A lone "ms" beside a frame number is more likely how long the frame took. */
static LqColumn choose_time_column(const GPtrArray *headings, const char *heading,
                                   const char *unit) {
    long double size = find_unit(TIME, unit ? unit : "");
    if (size == 0 || size == 1)
        return LQ_COLUMN_SECONDS;
    if (lq_headings_count(headings, LQ_COLUMN_SECONDS, LQ_COLUMN_SECONDS) > 1)
        return LQ_COLUMN_SUBSECONDS;
    return unit == heading && lq_headings_count(headings, LQ_COLUMN_FRAME, LQ_COLUMN_FRAME) > 0
               ? LQ_COLUMN_COUNT
               : LQ_COLUMN_SECONDS;
}

gboolean lq_table_read_headings(LqTable *table, const GPtrArray *headings) {
    table->width = headings->len;
    if (table->width > LQ_MAX_COLUMNS)
        return lq_lines_fail(table->lines, _("the table exceeds the limit of %d columns"),
                             LQ_MAX_COLUMNS);
    for (LqColumn column = 0; column < LQ_COLUMN_COUNT; column++)
        table->cells[column] = LQ_NONE;
    g_autoptr(GPtrArray) unread = g_ptr_array_new();
    for (guint i = 0; i < headings->len; i++) {
        const char *heading = headings->pdata[i], *unit;
        LqColumn column = find_column(heading, &unit);
        if (column == LQ_COLUMN_SECONDS)
            column = choose_time_column(headings, heading, unit);
        if (column == LQ_COLUMN_COUNT)
            g_ptr_array_add(unread, headings->pdata[i]);
        else if (lq_table_has(table, column))
            return lq_lines_fail(table->lines, _("\"%s\" and \"%s\" are both the column %s"),
                                 (char *)headings->pdata[table->cells[column]], heading,
                                 columns[column].name);
        else if (read_unit(table, column, heading, unit))
            table->cells[column] = i;
        else
            return FALSE;
    }
    find_quaternion(table);
    return check_group(table, LQ_COLUMN_X, LQ_COLUMN_Z, LQ_COLUMN_Z) &&
           check_group(table, LQ_COLUMN_QX, LQ_COLUMN_QW, LQ_COLUMN_QW) &&
           check_group(table, LQ_COLUMN_RX, LQ_COLUMN_RZ, LQ_COLUMN_RZ) &&
           check_group(table, LQ_COLUMN_FX, LQ_COLUMN_CY, LQ_COLUMN_HEIGHT) &&
           report_unread(table, unread);
}
