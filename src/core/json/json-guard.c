#include "json/json-guard.h"

#include "json/json-reader.h"

#define DIGITS "0123456789"
/* Longer integers may not fit 64 bits, so they are handed over as floating point. */
#define MAX_INTEGER_DIGITS 18

typedef struct {
    const char *next;
    GString *safe;
    const char *copied; /* what lies before it is in `safe` */
    guint depth;
    gboolean has_root;
    LqProblemKind kind;
} Scan;

/* Each of these moves past one token, or stops at the fault and returns what it is. */

static int read_code_unit(const char *escape) {
    int unit = 0;
    if (escape[0] != '\\' || escape[1] != 'u')
        return -1;
    for (int i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(escape[i]))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(escape[i]);
    }
    return unit;
}

static const char *scan_escape(Scan *scan) {
    if (scan->next[1] && strchr("\"\\/bfnrt", scan->next[1])) {
        scan->next += 2;
        return NULL;
    }
    int unit = read_code_unit(scan->next);
    if (unit < 0)
        return _("This is not a JSON escape. Write a backslash as \\\\, or use / in a path");
    gboolean is_pair =
        (unit & 0xfc00) == 0xd800 && (read_code_unit(scan->next + 6) & 0xfc00) == 0xdc00;
    if (unit == 0)
        return _("Text cannot hold the zero character");
    if ((unit & 0xf800) == 0xd800 && !is_pair)
        return _("This escape is not a character");
    scan->next += is_pair ? 12 : 6;
    return NULL;
}

static const char *scan_string(Scan *scan) {
    const char *fault = NULL;
    for (scan->next++; !fault && *scan->next != '"';) {
        if ((guchar)*scan->next < ' ')
            return *scan->next == '\t' ? _("A tab in a string must be written \\t")
                                       : _("A string is not closed on its line");
        if (*scan->next == '\\')
            fault = scan_escape(scan);
        else
            scan->next++;
    }
    scan->next += !fault;
    return fault;
}

static const char *skip_digits(const char *text) {
    return text && g_ascii_isdigit(*text) ? text + strspn(text, DIGITS) : NULL;
}

static const char *scan_number(Scan *scan) {
    const char *first = scan->next + (*scan->next == '-');
    const char *integer_end = *first == '0' ? first + 1 : skip_digits(first), *end = integer_end;
    if (end && *end == '.')
        end = skip_digits(end + 1);
    if (end && g_ascii_tolower(*end) == 'e')
        end = skip_digits(end + 1 + (end[1] == '+' || end[1] == '-'));
    if (!end || g_ascii_isalnum(*end) || *end == '.')
        return _("This is not a JSON number. Write one as 0.5, -2 or 1e-3");
    if (end == integer_end && end - first > MAX_INTEGER_DIGITS) {
        g_string_append(g_string_append_len(scan->safe, scan->copied, end - scan->copied), ".0");
        scan->copied = end;
    }
    scan->next = end;
    return NULL;
}

static const char *scan_word(Scan *scan) {
    static const char *const words[] = {"true", "false", "null"};
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        gsize length = strlen(words[i]);
        if (strncmp(scan->next, words[i], length) == 0 && !g_ascii_isalnum(scan->next[length])) {
            scan->next += length;
            return NULL;
        }
    }
    if (*scan->next == '/' || *scan->next == '#')
        return _("JSON has no comments. Keep notes in an \"extras\" object");
    return _("This is not a JSON value. Put text in straight double quotes, and write true, false "
             "and numbers as 0.5 without them");
}

static const char *scan_token(Scan *scan) {
    char first = *scan->next;
    if (scan->depth == 0 && scan->has_root)
        return _("There is more text after the end of the document");
    scan->has_root = TRUE;
    if (first == '"')
        return scan_string(scan);
    if (first == '-' || g_ascii_isdigit(first))
        return scan_number(scan);
    if (!strchr("{}[]:,", first))
        return scan_word(scan);
    if (first == ',' && strchr("}]", scan->next[1 + strspn(scan->next + 1, " \t\r\n")]))
        return _("Nothing follows this comma. Remove it, or complete the file");
    if ((first == '{' || first == '[') && ++scan->depth > LQ_JSON_MAX_DEPTH) {
        scan->kind = LQ_PROBLEM_LIMIT;
        return _("Arrays and objects are nested more than 128 deep");
    }
    if ((first == '}' || first == ']') && scan->depth > 0)
        scan->depth--;
    scan->next++;
    return NULL;
}

static const char *scan_document(Scan *scan) {
    const char *fault = NULL;
    while (!fault && *(scan->next += strspn(scan->next, " \t\r\n")))
        fault = scan_token(scan);
    if (!fault && !scan->has_root)
        return _("The file is empty");
    if (!fault && scan->depth > 0)
        return _("The file ends before its brackets are closed");
    return fault;
}

static char *describe_position(const char *start, const char *position) {
    guint line = 1;
    const char *line_start = start;
    for (const char *c = start; c < position; c++)
        if (*c == '\n') {
            line++;
            line_start = c + 1;
        }
    return g_strdup_printf(_("line %u, column %ld"), line,
                           g_utf8_strlen(line_start, position - line_start) + 1);
}

GString *lq_json_guard(GBytes *text, const char *file, LqProblems *problems) {
    gsize size;
    const char *bytes = g_bytes_get_data(text, &size);
    g_autoptr(GString) whole = g_string_new_len(bytes, (gssize)size);
    if (g_str_has_prefix(whole->str, "\xef\xbb\xbf"))
        g_string_erase(whole, 0, 3);

    g_autoptr(GString) safe = g_string_new(NULL);
    Scan scan = {whole->str, safe, whole->str, .kind = LQ_PROBLEM_SYNTAX};
    const char *invalid;
    const char *fault = _("The text is not UTF-8. Save the file with that encoding");
    if (g_utf8_validate_len(whole->str, whole->len, &invalid))
        fault = scan_document(&scan);
    else
        scan.next = invalid;
    if (fault) {
        g_autofree char *place = describe_position(whole->str, scan.next);
        lq_problems_add(problems, scan.kind, file, place, "%s", fault);
        return NULL;
    }
    if (scan.copied == whole->str)
        return g_steal_pointer(&whole);
    return g_string_append(g_steal_pointer(&safe), scan.copied);
}
