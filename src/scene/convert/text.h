/* Lines, words and numbers of a model in a text format. Private to this library; any thread. */
#pragma once

#include <glib.h>

/* Borrows its bytes, which need not end in a zero. Reading takes from the front. */
typedef struct {
    const char *at, *end;
    guint line;           /* the number of the last one that was taken */
    gboolean joins_lines; /* at a backslash outside a comment, as OBJ does */
} LqText;

/* Why the text cannot be read, such as that it is in UTF-16, or NULL. Static and translated. */
const char *lq_text_find_encoding_fault(LqText text);

/* Without a byte-order mark. */
LqText lq_text_from_bytes(GBytes *bytes);
/* The next one that is not blank, without the space around it. */
gboolean lq_text_take_line(LqText *text, LqText *line);
gboolean lq_text_take_word(LqText *text, LqText *word);
/* Takes nothing unless the next word is a number. */
gboolean lq_text_take_number(LqText *text, double *number);
gboolean lq_text_take_point(LqText *text, double point[3]);

/* Each is a line of an OBJ or MTL without its comment. Among numbers, any # begins one. Names such
 * as "Material #25" are common, so there it is a # that stands alone, or one that begins a word
 * after a file's ending. */
LqText lq_text_uncomment_numbers(LqText line);
LqText lq_text_uncomment_name(LqText line);
LqText lq_text_uncomment_file(LqText line);

/* In either case. */
gboolean lq_text_is(LqText word, const char *expected);
gboolean lq_text_is_blank(LqText text);
/* Whether it holds only space, zero bytes and the end mark of DOS. */
gboolean lq_text_is_padding(LqText text);
/* Without the space around it. The caller frees it. */
char *lq_text_dup(LqText text);
