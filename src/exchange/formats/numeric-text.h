/* Reads and writes text files of numbers, tolerating the ways that people save them. Private to
 * this library; a reader belongs to one thread. On FALSE, it has added a problem with the line. */
#pragma once

#include "conventions.h"

#define LQ_MAX_POSE_BYTES ((gsize)1 << 30)

/* lq_source_read, which adds its error to `problems`. */
GBytes *lq_pose_file_read(LqSource *source, const char *path, gsize limit, LqProblems *problems);

typedef struct LqLineReader LqLineReader;

/* Owns its members. Start from {0}. */
struct LqLineReader {
    const char *path;
    LqProblems *problems;
    guint number;      /* of the current line, from 1 */
    guint joined;      /* lines that have been joined to it */
    char *line;        /* without its ending; may be written to */
    GPtrArray *fields; /* of char *, within the text */
    char *text, *next;
    char decimal_mark; /* 0 until a number has had one */
    guint decimal_line;
    const char *decimal_text; /* the first number with that mark */
    gboolean is_mark_certain; /* some number has it where no thousands separator can be */
    gboolean has_begun;       /* lq_trajectory_next_line has passed the titles */
    /* If set, that function calls it for each comment and title until then. */
    void (*on_title)(gpointer data, const LqLineReader *lines);
    gpointer title_data;
};

/* `path` must outlive the reader. */
gboolean lq_lines_open(LqLineReader *lines, LqSource *source, const char *path,
                       LqProblems *problems);
void lq_lines_clear(LqLineReader *lines);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqLineReader, lq_lines_clear)

/* FALSE at the end of the file, with no problem added. */
gboolean lq_lines_next(LqLineReader *lines);
/* Appends the next line, if there is one, to the current one, which must not have been split. */
void lq_lines_join_next(LqLineReader *lines);
/* Splits the line at whitespace and semicolons, and at commas unless they are decimal marks.
 * Returns FALSE for a comment, whose fields are the words after its #. A later # ends the line. */
gboolean lq_lines_split(LqLineReader *lines);
/* Whether the fields are mostly words, as in a heading or a row of column names. */
gboolean lq_lines_is_title(const LqLineReader *lines);

LqProblem *lq_lines_report(const LqLineReader *lines, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* For refusing in one statement: each is FALSE. */
#define lq_lines_fail(...) (lq_lines_report(__VA_ARGS__), FALSE)
#define lq_fail_with_repair(problem, ...) (lq_problem_set_repair(problem, __VA_ARGS__), FALSE)

/* Accepts a decimal point or comma, but only one kind per file. `what` names the field in problems.
 * A long double keeps the nanoseconds of a Unix time. */
gboolean lq_lines_read_long(LqLineReader *lines, guint field, const char *what, long double *out);
gboolean lq_lines_read_number(LqLineReader *lines, guint field, const char *what, double *out);
gboolean lq_lines_read_whole(LqLineReader *lines, guint field, const char *what, guint64 *out);
/* Reads a field for each of `names`, which ends with NULL, starting at `first`. */
gboolean lq_lines_read_numbers(LqLineReader *lines, guint first, const char *const *names,
                               double *out);

/* Call it after the last number. Refuses a file in which every mark could separate thousands,
 * unless the mark is the one that is usual with that `separator` of fields. */
gboolean lq_lines_check_decimal_mark(LqLineReader *lines, char separator);
/* Whether it is how a program prints a number that it does not have, such as "nan" or "-inf". */
gboolean lq_text_is_no_value(const char *text);

/* The comment "# applied_transform" with twelve numbers, which the writer omits for the identity.
 * The reader takes a split comment line, and ignores other comments. */
void lq_text_put_applied_transform(GString *text, const LqSimilarity *applied);
gboolean lq_lines_read_applied_transform(LqLineReader *lines, LqSimilarity *applied,
                                         gboolean *is_recorded);

/* Each number after `separator`, in the fewest digits that read back exactly. */
void lq_text_put_numbers(GString *text, char separator, const double *numbers, guint count);

/* Strips Unicode whitespace from both ends, in place. */
char *lq_text_trim(char *text);
/* Whether it begins with a # that is not a spreadsheet's error value. */
gboolean lq_text_is_comment(const char *text);
