#include "text.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static gsize get_size(LqText text) {
    return (gsize)(text.end - text.at);
}

/* Without a mark, every other byte of its first letters is zero. */
const char *lq_text_find_encoding_fault(LqText text) {
    const char *at = text.at;
    gboolean is_wide =
        get_size(text) >= 4 && (memcmp(at, "\xff\xfe", 2) == 0 || memcmp(at, "\xfe\xff", 2) == 0 ||
                                (!at[0] != !at[1] && !at[0] == !at[2] && !at[1] == !at[3]));
    return is_wide ? _("the text is in UTF-16: save it as UTF-8") : NULL;
}

LqText lq_text_from_bytes(GBytes *bytes) {
    gsize size = g_bytes_get_size(bytes), mark = strlen(BYTE_ORDER_MARK);
    const char *data = size ? g_bytes_get_data(bytes, NULL) : "";
    gboolean is_marked = size >= mark && memcmp(data, BYTE_ORDER_MARK, mark) == 0;
    return (LqText){data + (is_marked ? mark : 0), data + size};
}

static gboolean is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static gboolean is_joint(const LqText *text) {
    return *text->at == '\\' && get_size(*text) > 1 && is_line_end(text->at[1]);
}

static gboolean is_at_space(const LqText *text) {
    return g_ascii_isspace(*text->at) || is_joint(text);
}

static LqText strip(LqText text) {
    while (text.at < text.end && is_at_space(&text))
        text.at++;
    while (text.at < text.end && g_ascii_isspace(text.end[-1]))
        text.end--;
    return text;
}

static void pass_line_end(LqText *text) {
    if (text->at < text->end && *text->at == '\r')
        text->at++;
    if (text->at < text->end && *text->at == '\n')
        text->at++;
    text->line++;
}

/* Whether the # at `mark` is that of "1.#QNAN" or its like. */
static gboolean is_windows_nan(LqText text, const char *mark) {
    return mark > text.at && mark[-1] == '.' && mark + 1 < text.end && g_ascii_isupper(mark[1]);
}

gboolean lq_text_take_line(LqText *text, LqText *line) {
    while (text->at < text->end) {
        const char *start = text->at;
        gboolean may_join = text->joins_lines;
        while (text->at < text->end && !is_line_end(*text->at)) {
            if (*text->at == '#' && !is_windows_nan((LqText){start, text->end}, text->at))
                may_join = FALSE;
            gboolean joins = may_join && is_joint(text);
            text->at++;
            if (joins)
                pass_line_end(text);
        }
        *line = strip((LqText){start, text->at});
        pass_line_end(text);
        if (line->at < line->end)
            return TRUE;
    }
    return FALSE;
}

gboolean lq_text_take_word(LqText *text, LqText *word) {
    while (text->at < text->end && is_at_space(text))
        text->at++;
    const char *start = text->at;
    while (text->at < text->end && !is_at_space(text))
        text->at++;
    *word = (LqText){start, text->at};
    return start < text->at;
}

/* It allows a decimal comma, and Windows' "1.#QNAN". */
gboolean lq_text_take_number(LqText *text, double *number) {
    LqText rest = *text, word;
    char digits[400], *end = NULL;
    if (!lq_text_take_word(&rest, &word) || get_size(word) >= sizeof digits)
        return FALSE;
    memcpy(digits, word.at, get_size(word));
    digits[get_size(word)] = '\0';
    double value = g_ascii_strtod(g_strdelimit(digits, ",", '.'), &end);
    if (end == digits || (*end && (*end != '#' || !is_windows_nan(word, word.at + (end - digits)))))
        return FALSE;
    *number = *end ? (double)NAN : value;
    *text = rest;
    return TRUE;
}

gboolean lq_text_take_point(LqText *text, double point[3]) {
    for (int axis = 0; axis < 3; axis++)
        if (!lq_text_take_number(text, &point[axis]))
            return FALSE;
    return TRUE;
}

LqText lq_text_uncomment_numbers(LqText line) {
    for (const char *at = line.at; at < line.end; at++)
        if (*at == '#' && !is_windows_nan(line, at))
            return (LqText){line.at, at};
    return line;
}

LqText lq_text_uncomment_name(LqText line) {
    for (LqText rest = line, word; lq_text_take_word(&rest, &word);)
        if (lq_text_is(word, "#"))
            return (LqText){line.at, word.at};
    return line;
}

static gboolean has_ending(LqText word) {
    const char *at = word.end;
    while (at > word.at && g_ascii_isalnum(at[-1]))
        at--;
    return at > word.at && at < word.end && at[-1] == '.' && g_ascii_isalpha(*at);
}

LqText lq_text_uncomment_file(LqText line) {
    gboolean is_named = FALSE;
    for (LqText rest = line, word; lq_text_take_word(&rest, &word);) {
        if (is_named && *word.at == '#')
            return (LqText){line.at, word.at};
        is_named |= has_ending(word) || word.end[-1] == '"';
    }
    return is_named ? line : lq_text_uncomment_name(line);
}

gboolean lq_text_is(LqText word, const char *expected) {
    return get_size(word) == strlen(expected) &&
           g_ascii_strncasecmp(word.at, expected, get_size(word)) == 0;
}

gboolean lq_text_is_blank(LqText text) {
    return get_size(strip(text)) == 0;
}

gboolean lq_text_is_padding(LqText text) {
    while (text.at < text.end && (!*text.at || *text.at == '\x1a' || g_ascii_isspace(*text.at)))
        text.at++;
    return text.at == text.end;
}

char *lq_text_dup(LqText text) {
    LqText stripped = strip(text);
    return g_strndup(stripped.at, get_size(stripped));
}
