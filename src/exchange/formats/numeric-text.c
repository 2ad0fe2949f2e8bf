#include "numeric-text.h"

#include <stdlib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define MINUS_SIGN "\xe2\x88\x92"
#define LONGEST_NUMBER 400

GBytes *lq_pose_file_read(LqSource *source, const char *path, gsize limit, LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    GBytes *bytes = lq_source_read(source, path, limit, &error);
    if (!bytes)
        lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, path, NULL, "%s", error->message);
    return bytes;
}

/* A program's redirected output keeps the codes that colour it in a terminal. */
static void remove_color_codes(char *text) {
    char *to = strchr(text, '\033');
    for (const char *from = to; to && (*to = *from);) {
        gsize length = g_str_has_prefix(from, "\033[") ? 2 + strspn(from + 2, "0123456789;") : 0;
        gboolean is_code = length > 0 && (from[length] == 'm' || from[length] == 'K');
        from += is_code ? length + 1 : 1;
        to += !is_code;
    }
}

gboolean lq_lines_open(LqLineReader *lines, LqSource *source, const char *path,
                       LqProblems *problems) {
    *lines = (LqLineReader){path, problems, .fields = g_ptr_array_new()};
    g_autoptr(GBytes) bytes = lq_pose_file_read(source, path, LQ_MAX_POSE_BYTES, problems);
    if (!bytes)
        return FALSE;
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    if (size > 0 && memchr(data, 0, size))
        return lq_fail_with_repair(lq_problems_add(problems, LQ_PROBLEM_SYNTAX, path, NULL,
                                                   _("the file is not UTF-8 text")),
                                   _("If it is UTF-16, or a spreadsheet, save it as UTF-8 text."));
    lines->text = lines->next = g_utf8_make_valid(size ? data : "", (gssize)size);
    remove_color_codes(lines->text);
    return TRUE;
}

void lq_lines_clear(LqLineReader *lines) {
    g_clear_pointer(&lines->fields, g_ptr_array_unref);
    g_clear_pointer(&lines->text, g_free);
}

gboolean lq_lines_next(LqLineReader *lines) {
    if (!*lines->next)
        return FALSE;
    char *line = lines->next, *end = line + strcspn(line, "\r\n");
    lines->next = end + strspn(end, "\r");
    if (*lines->next == '\n')
        lines->next++;
    else if (*end)
        lines->next = end + 1;
    *end = '\0';
    /* Concatenated files have byte-order marks in the middle too. */
    lines->line = line + (strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
    lines->number += 1 + lines->joined;
    lines->joined = 0;
    return TRUE;
}

void lq_lines_join_next(LqLineReader *lines) {
    LqLineReader before = *lines;
    if (!lq_lines_next(lines))
        return;
    char *end = before.line + strlen(before.line);
    memset(end, ' ', (gsize)(lines->line - end));
    lines->line = before.line;
    lines->number = before.number;
    lines->joined = before.joined + 1;
}

static gboolean is_space(const char *at) {
    gunichar c = g_utf8_get_char(at);
    return g_unichar_isspace(c) || g_unichar_type(c) == G_UNICODE_FORMAT || c == 0x1a;
}

char *lq_text_trim(char *text) {
    while (is_space(text))
        text = g_utf8_next_char(text);
    for (char *end = text + strlen(text); end > text && is_space(end = g_utf8_prev_char(end));)
        *end = '\0';
    return text;
}

/* A decimal comma has a digit on each side, and needs another separator between the numbers. */
static gboolean is_comma_list(const char *line) {
    for (const char *comma = line; (comma = strchr(comma, ',')); comma++)
        if (!g_ascii_isdigit(comma[1]) || comma == line || !g_ascii_isdigit(comma[-1]))
            return TRUE;
    return !strpbrk(line, " \t;");
}

gboolean lq_text_is_comment(const char *text) {
    static const char *const errors[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                         "#NUM!",   "#REF!", "#VALUE!"};
    for (guint i = 0; *text == '#' && i < G_N_ELEMENTS(errors); i++)
        if (g_str_has_prefix(text, errors[i]))
            return FALSE;
    return *text == '#';
}

gboolean lq_lines_split(LqLineReader *lines) {
    char *at = lq_text_trim(lines->line);
    gboolean is_comment = lq_text_is_comment(at);
    at += strspn(at, "#");
    at[strcspn(at, "#")] = '\0';
    char comma = is_comma_list(lq_text_trim(at)) ? ',' : ';';
    g_ptr_array_set_size(lines->fields, 0);
    for (gboolean is_between = TRUE; *at;) {
        char *next = g_utf8_next_char(at);
        gboolean is_separator = is_space(at) || *at == comma || *at == ';';
        if (is_separator)
            *at = '\0';
        else if (is_between)
            g_ptr_array_add(lines->fields, at);
        is_between = is_separator;
        at = next;
    }
    return !is_comment;
}

static gboolean looks_like_number(const char *text) {
    char *end;
    g_ascii_strtod(text, &end);
    return end != text && (!*end || *end == ',');
}

/* A title may contain a year, but a pose with a typo is still mostly numbers. */
gboolean lq_lines_is_title(const LqLineReader *lines) {
    guint numbers = 0;
    for (guint i = 0; i < lines->fields->len; i++)
        numbers += looks_like_number(lines->fields->pdata[i]) != FALSE;
    return 2 * numbers <= lines->fields->len && numbers < 3;
}

LqProblem *lq_lines_report(const LqLineReader *lines, const char *format, ...) {
    g_autofree char *place = g_strdup_printf(_("line %u"), lines->number);
    va_list arguments;
    va_start(arguments, format);
    LqProblem *problem = lq_problems_add_va(lines->problems, LQ_PROBLEM_BAD_VALUE, lines->path,
                                            place, format, arguments);
    va_end(arguments);
    return problem;
}

static locale_t get_c_locale(void) {
    static gsize locale;
    if (g_once_init_enter(&locale))
        g_once_init_leave(&locale, (gsize)newlocale(LC_ALL_MASK, "C", (locale_t)0));
    return (locale_t)locale;
}

static gboolean parse_number(const char *text, long double *out) {
    char ascii[LONGEST_NUMBER], *end;
    gboolean is_negative = strncmp(text, MINUS_SIGN, 3) == 0;
    if (is_negative)
        text += 3;
    if (g_strlcpy(ascii, text, sizeof ascii) >= sizeof ascii ||
        ascii[strspn(ascii, "0123456789+-.,eE")] != '\0')
        return FALSE;
    *out = strtold_l(g_strdelimit(ascii, ",", '.'), &end, get_c_locale()) * (is_negative ? -1 : 1);
    return end != ascii && !*end;
}

/* As in 1,002: one to three digits that do not begin with 0, the mark, and three digits. */
static gboolean may_group_thousands(const char *text, const char *mark) {
    const char *digits = text + strcspn(text, "0123456789");
    return digits < mark && mark - digits <= 3 && *digits != '0' && strlen(mark + 1) == 3 &&
           strspn(mark + 1, "0123456789") == 3;
}

/* If a file has both marks, one is a thousands separator, and nothing says which. */
static gboolean check_mark(LqLineReader *lines, const char *text, const char *what) {
    const char *mark = strpbrk(text, ".,");
    if (mark && !lines->decimal_mark) {
        lines->decimal_mark = *mark;
        lines->decimal_line = lines->number;
        lines->decimal_text = text;
    }
    if (mark && !lines->is_mark_certain)
        lines->is_mark_certain = !may_group_thousands(text, mark);
    if (!mark || *mark == lines->decimal_mark)
        return TRUE;
    return lq_fail_with_repair(
        lq_lines_report(lines, _("%s is \"%s\", but line %u has \"%c\" as its decimal mark"), what,
                        text, lines->decimal_line, lines->decimal_mark),
        _("Use one decimal mark, and no thousands separator."));
}

gboolean lq_lines_check_decimal_mark(LqLineReader *lines, char separator) {
    if (!lines->decimal_mark || lines->is_mark_certain ||
        lines->decimal_mark == (separator == ';' ? ',' : '.'))
        return TRUE;
    lines->number = lines->decimal_line;
    return lq_fail_with_repair(
        lq_lines_report(lines,
                        _("the \"%c\" in \"%s\" may be a decimal mark or a thousands separator"),
                        lines->decimal_mark, lines->decimal_text),
        _("Remove the thousands separators, or write %s0 if it is a decimal mark."),
        lines->decimal_text);
}

gboolean lq_text_is_no_value(const char *text) {
    static const char *const words[] = {"nan", "nan(ind)", "inf",  "infinity", "na",
                                        "n/a", "#n/a",     "null", "none"};
    text += *text == '-' || *text == '+';
    for (guint i = 0; i < G_N_ELEMENTS(words) && !g_ascii_isdigit(*text); i++)
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return TRUE;
    return FALSE;
}

gboolean lq_lines_read_long(LqLineReader *lines, guint field, const char *what, long double *out) {
    const char *text = field < lines->fields->len ? lines->fields->pdata[field] : "";
    if (!*text)
        return lq_lines_fail(lines, _("%s is missing"), what);
    if (!parse_number(text, out)) {
        g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 40));
        return lq_lines_fail(lines, _("%s is \"%s\", which is not a number such as -1234.5"), what,
                             start);
    }
    if (!(fabsl(*out) <= LQ_MAX_MAGNITUDE))
        return lq_lines_fail(lines, _("%s is %s, which exceeds 1e30"), what, text);
    return check_mark(lines, text, what);
}

gboolean lq_lines_read_number(LqLineReader *lines, guint field, const char *what, double *out) {
    long double number;
    if (!lq_lines_read_long(lines, field, what, &number))
        return FALSE;
    *out = (double)number;
    return TRUE;
}

gboolean lq_lines_read_whole(LqLineReader *lines, guint field, const char *what, guint64 *out) {
    long double number;
    if (!lq_lines_read_long(lines, field, what, &number))
        return FALSE;
    if (number < 0 || number > G_MAXUINT32 || number != floorl(number))
        return lq_lines_fail(lines, _("%s is %s, which is not a whole number of 32 bits"), what,
                             (char *)lines->fields->pdata[field]);
    *out = (guint64)number;
    return TRUE;
}

gboolean lq_lines_read_numbers(LqLineReader *lines, guint first, const char *const *names,
                               double *out) {
    for (guint i = 0; names[i]; i++)
        if (!lq_lines_read_number(lines, first + i, names[i], &out[i]))
            return FALSE;
    return TRUE;
}

void lq_text_put_numbers(GString *text, char separator, const double *numbers, guint count) {
    for (guint i = 0; i < count; i++)
        g_string_append(g_string_append_c(text, separator),
                        lq_number_format(numbers[i] + 0.0).text); /* no -0 */
}

void lq_text_put_applied_transform(GString *text, const LqSimilarity *applied) {
    if (lq_similarity_is_identity(applied))
        return;
    LqMatrixRows rows = lq_matrix_rows_from_matrix(&applied->rigid);
    g_string_append(text, "# applied_transform");
    lq_text_put_numbers(text, ' ', rows.flat, 12);
    g_string_append_c(text, '\n');
}

gboolean lq_lines_read_applied_transform(LqLineReader *lines, LqSimilarity *applied,
                                         gboolean *is_recorded) {
    if (lines->fields->len == 0 || !g_str_equal(lines->fields->pdata[0], "applied_transform"))
        return TRUE;
    LqMatrixRows rows = {.at[3][3] = 1};
    for (guint i = 0; i < 12; i++)
        if (!lq_lines_read_number(lines, 1 + i, "applied_transform", &rows.flat[i]))
            return FALSE;
    g_autoptr(GError) error = NULL;
    *is_recorded = lq_matrix_from_rows(&rows, FALSE, &applied->rigid, &error);
    return !error || lq_lines_fail(lines, "%s", error->message);
}
