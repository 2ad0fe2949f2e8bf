/* Finds the names of a TUM file's columns in a comment, which may say other things too. */
#include "table.h"

#define MAX_WORDS (2 * LQ_MAX_COLUMNS)
#define MAX_DEPTH 3 /* of brackets around the names */
#define ABSENT (-1)

static int count_open_brackets(const char *text) {
    int open = 0;
    for (; *text; text++)
        open += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    return open;
}

static gboolean names(const GPtrArray *words, int at, LqColumn first, LqColumn last) {
    return at >= 0 && at < (int)words->len &&
           lq_headings_count(&(GPtrArray){words->pdata + at, 1}, first, last) > 0;
}

static gboolean names_time(const GPtrArray *words, int at) {
    return names(words, at, LQ_COLUMN_FRAME, LQ_COLUMN_SECONDS);
}

/* Joins what is in brackets to the word before it, as in "v [m s^-1]". */
static GPtrArray *join_brackets(char *const *parts, guint count) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    int open = 0;
    for (guint i = 0; i < MIN(count, MAX_WORDS); i++) {
        g_autofree char *name = words->len > 0 && (open > 0 || strchr("([{", *parts[i]))
                                    ? g_ptr_array_steal_index(words, words->len - 1)
                                    : NULL;
        g_ptr_array_add(words, name ? g_strjoin(" ", name, parts[i], NULL) : g_strdup(parts[i]));
        open = MAX(open + count_open_brackets(parts[i]), 0);
    }
    return words;
}

static GPtrArray *list_words(char *const *parts, guint count, guint depth);

/* Adds the word with its unit, or else the names in its brackets. A label is left out. */
static void add_word(GPtrArray *words, const char *word, guint depth) {
    const char *at = word + strcspn(word, "([{"), *end = at;
    for (int open = 0; *end && (open += count_open_brackets((char[]){*end, 0})) > 0;)
        end++;
    g_autofree char *inside = g_strndup(at + (end > at), (gsize)MAX(end - at - 1, 0));
    g_auto(GStrv) parts = g_strsplit(inside, " ", MAX_WORDS);
    g_autoptr(GPtrArray) list =
        list_words(parts, depth < MAX_DEPTH ? g_strv_length(parts) : 0, depth + 1);
    gboolean is_list = lq_headings_count(list, LQ_COLUMN_X, LQ_COLUMN_RZ) >= 3;
    g_autofree char *name = is_list ? g_strndup(word, (gsize)(at - word)) : g_strdup(word);
    if (is_list ? lq_heading_get_column(name) == LQ_COLUMN_SECONDS
                : !g_str_has_suffix(name, ":") && !g_str_equal(name, "%"))
        g_ptr_array_add(words, g_steal_pointer(&name));
    if (!is_list)
        return;
    g_ptr_array_extend_and_steal(words, g_steal_pointer(&list));
    if (strpbrk(end, "([{") && words->len < MAX_WORDS)
        add_word(words, end + 1, depth);
}

static GPtrArray *list_words(char *const *parts, guint count, guint depth) {
    g_autoptr(GPtrArray) joined = join_brackets(parts, count);
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < joined->len; i++)
        add_word(words, joined->pdata[i], depth);
    return words;
}

GPtrArray *lq_tum_list_words(const LqLineReader *lines) {
    return list_words((char *const *)lines->fields->pdata, lines->fields->len, 0);
}

/* Where `length` words in a row first name columns from `first` to `last`. */
static int find_run(const GPtrArray *words, int length, LqColumn first, LqColumn last) {
    for (int at = 0, run = 0; at < (int)words->len; at++)
        if ((run = names(words, at, first, last) ? run + 1 : 0) == length)
            return at + 1 - length;
    return ABSENT;
}

static const char *get_word(const GPtrArray *words, int at) {
    return at >= 0 && at < (int)words->len ? words->pdata[at] : "";
}

/* Names that Luseq does not know may still end in w x y z, or in r i j k. */
static gboolean has_scalar_first(const GPtrArray *words, int at) {
    char endings[5] = {0};
    for (int i = 0; i < 4; i++) {
        const char *word = get_word(words, at + i);
        for (; *word && !strchr("([", *word); word++)
            if (g_ascii_isalnum(*word))
                endings[i] = *word;
    }
    return g_regex_match_simple("^[wrs](xyz|ijk)$", endings, G_REGEX_CASELESS, 0);
}

static void add_rotation(GPtrArray *headings, const GPtrArray *words, int at) {
    int turn = has_scalar_first(words, at) ? 3 : 0;
    gboolean is_unclear = lq_heading_is_unclear_rotation(get_word(words, at));
    for (int i = 0; i < 4; i++)
        g_ptr_array_add(headings,
                        g_strdup(is_unclear || names(words, at + i, LQ_COLUMN_QX, LQ_COLUMN_RZ)
                                     ? get_word(words, at + i)
                                     : lq_column_get_name(LQ_COLUMN_QX + (i + turn) % 4)));
}

/* The heading of `column`, with any unit that `word` has. */
static char *name_with_unit(LqColumn column, const char *word) {
    const char *name = column == LQ_COLUMN_SECONDS ? "time" : lq_column_get_name(column);
    g_autofree char *heading = g_strjoin(" ", name, lq_heading_get_suffix(word), NULL);
    return lq_heading_get_column(heading) == column ? g_steal_pointer(&heading) : g_strdup(name);
}

static void add_position(GPtrArray *headings, const GPtrArray *words, int at) {
    gboolean is_named = find_run(words, 3, LQ_COLUMN_X, LQ_COLUMN_Z) == at;
    for (int i = 0; i < 3; i++)
        g_ptr_array_add(headings, is_named && at >= 0
                                      ? g_strdup(get_word(words, at + i))
                                      : name_with_unit(LQ_COLUMN_X + i, get_word(words, at + i)));
}

/* The time comes before the pose, which is the words from `start` to `end`, unless it is named
 * within the pose, or is the one word that is left after it. */
static int find_time(const GPtrArray *words, int start, int end) {
    for (int at = start - 1; at < end; at++)
        if (names_time(words, at))
            return at;
    gboolean is_last = end + 1 == (int)words->len;
    return is_last && (names_time(words, end) || (start == 0 && end == 7)) ? end : start - 1;
}

static void add_time(GPtrArray *headings, const GPtrArray *words, int at, gboolean is_first) {
    const char *word = get_word(words, at);
    g_ptr_array_add(headings, is_first && !names_time(words, at)
                                  ? name_with_unit(LQ_COLUMN_SECONDS, word)
                                  : g_strdup(word));
}

GPtrArray *lq_tum_name_usual_columns(const GPtrArray *words) {
    GPtrArray *headings = g_ptr_array_new_with_free_func(g_free);
    int position = find_run(words, 3, LQ_COLUMN_X, LQ_COLUMN_Z);
    int rotation = find_run(words, 4, LQ_COLUMN_QX, LQ_COLUMN_RZ);
    if (words->len == 8 && lq_headings_count(words, LQ_COLUMN_FRAME, LQ_COLUMN_RZ) == 8) {
        for (guint i = 0; i < words->len; i++)
            g_ptr_array_add(headings, g_strdup(words->pdata[i]));
        return headings;
    }
    if (position == ABSENT)
        position = (rotation == ABSENT ? -4 : rotation) - 3;
    if (rotation == ABSENT)
        rotation = position + 3;
    int start = MIN(position, rotation), end = MAX(position + 3, rotation + 4);
    int time = find_time(words, start, end);
    for (int at = start - 1; at <= end; at++) {
        if (at == time)
            add_time(headings, words, at, at < start);
        if (at == position)
            add_position(headings, words, at);
        if (at == rotation)
            add_rotation(headings, words, at);
    }
    return headings;
}
