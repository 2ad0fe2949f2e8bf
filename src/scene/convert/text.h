/* Lines, words and numbers of a model in a text format. Private to this room. */
#pragma once

#include <glib.h>

/* Borrows its bytes, which need not end in a zero. Reading takes from the front. */
typedef struct {
    const char *at, *end;
    guint line;           /* the number of the last one that was taken */
    gboolean joins_lines; /* at a backslash, as OBJ does */
} LqText;

/* Without a byte-order mark. */
LqText lq_text_from_bytes(GBytes *bytes);
/* The next one that is not blank, without the space around it. */
gboolean lq_text_take_line(LqText *text, LqText *line);
gboolean lq_text_take_word(LqText *text, LqText *word);
/* Takes nothing unless the next word is a number. */
gboolean lq_text_take_number(LqText *text, double *number);
gboolean lq_text_take_point(LqText *text, double point[3]);

/* In either case. */
gboolean lq_text_is(LqText word, const char *expected);
gboolean lq_text_is_blank(LqText text);
/* Without the space around it. The caller frees it. */
char *lq_text_dup(LqText text);

void lq_text_append(GString *out, LqText text);
void lq_text_append_line(GString *out, LqText text);
/* Each number comes after a space, with the digits that binary32 can use. */
void lq_text_append_number(GString *out, double number);
void lq_text_append_point(GString *out, const double point[3], const double origin[3]);
