/* Text files of numbers, as people and programs really save them. Private to this room; a reader
 * belongs to one thread. Where one returns FALSE, it has added a problem that names the line. */
#pragma once

#include "conventions.h"

#define LQ_MAX_TEXT_BYTES ((gsize)1 << 30)

/* Owns its members. Start from {0}. */
typedef struct {
    const char *path;
    LqProblems *problems;
    guint number;      /* of the current line, from 1 */
    guint joined;      /* lines that have been joined to it */
    char *line;        /* without its ending; may be written to */
    GPtrArray *fields; /* of char *, within the text */
    char *text, *next;
    char decimal_mark; /* 0 until a number has had one */
    guint decimal_line;
} LqLineReader;

/* `path` must outlive the reader. */
gboolean lq_lines_open(LqLineReader *lines, LqSource *source, const char *path,
                       LqProblems *problems);
void lq_lines_clear(LqLineReader *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqLineReader, lq_lines_clear)

/* FALSE at the end, which is no problem. */
gboolean lq_lines_next(LqLineReader *lines);
/* Puts the next line, if there is one, on the end of this one, which is as it was read. */
void lq_lines_join_next(LqLineReader *lines);
/* Splits the line into fields at spaces and tabs, or at commas where it plainly is a list. A line
 * that begins with # has the words after that, and gives FALSE; a later # ends the line. */
gboolean lq_lines_split(LqLineReader *lines);
/* Whether the fields are mostly words, as in a heading or a row of column names. */
gboolean lq_lines_is_title(const LqLineReader *lines);

LqProblem *lq_lines_report(const LqLineReader *lines, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* With a decimal point or comma, but the same throughout the file. `what` names it for a problem.
 * A long double keeps the nanoseconds of a time since 1970. */
gboolean lq_lines_read_long(LqLineReader *lines, guint field, const char *what, long double *out);
gboolean lq_lines_read_number(LqLineReader *lines, guint field, const char *what, double *out);
/* From `first` on, one for each of `names`, which ends with NULL. */
gboolean lq_lines_read_numbers(LqLineReader *lines, guint first, const char *const *names,
                               double *out);

/* The comment "# applied_transform" and twelve numbers, in which a text file records a change of
 * the World, if there is one. Reading takes any split comment, and passes over others. */
void lq_text_put_applied_transform(GString *text, const LqSimilarity *change);
gboolean lq_lines_read_applied_transform(LqLineReader *lines, LqSimilarity *change,
                                         gboolean *is_recorded);

/* Each number after `separator`, in the fewest digits that read back exactly. */
void lq_text_put_numbers(GString *text, char separator, const double *numbers, guint count);

/* Without spaces of any kind at either end, in place. */
char *lq_text_trim(char *text);
