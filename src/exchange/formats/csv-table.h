/* Parses the header and cells of a CSV table of poses. Private to this library, and to one thread.
 * A function that returns FALSE has added a problem. */
#pragma once

#include "numeric-text.h"

/* Related columns are consecutive. */
typedef enum {
    LQ_COLUMN_FRAME,
    LQ_COLUMN_SECONDS,
    LQ_COLUMN_X,
    LQ_COLUMN_Y,
    LQ_COLUMN_Z,
    LQ_COLUMN_QX,
    LQ_COLUMN_QY,
    LQ_COLUMN_QZ,
    LQ_COLUMN_QW,
    LQ_COLUMN_RX,
    LQ_COLUMN_RY,
    LQ_COLUMN_RZ,
    LQ_COLUMN_FX,
    LQ_COLUMN_FY,
    LQ_COLUMN_CX,
    LQ_COLUMN_CY,
    LQ_COLUMN_WIDTH,
    LQ_COLUMN_HEIGHT,
    LQ_COLUMN_FOV_Y,
    LQ_COLUMN_ORTHO_HEIGHT,
    LQ_COLUMN_NEAR,
    LQ_COLUMN_FAR,
    LQ_COLUMN_PROJECTION,
    LQ_COLUMN_CAMERA,
    LQ_COLUMN_CUT,
    LQ_COLUMN_IMAGE,
    LQ_COLUMN_COUNT,
} LqCsvColumn;

typedef struct {
    LqLineReader *lines;
    char separator;
    guint width;                        /* cells in the header, without empty ones at its end */
    guint cells[LQ_COLUMN_COUNT];       /* LQ_NONE for a column that it lacks */
    long double units[LQ_COLUMN_COUNT]; /* what 1 is in seconds, metres or degrees */
} LqCsvTable;

/* Reads up to the row that names x, y and z, including any applied transform before it. */
gboolean lq_csv_read_header(LqCsvTable *table, LqSimilarity *applied, gboolean *is_recorded);
/* Splits the current line into cells. There are none in a comment, or in an empty row. */
gboolean lq_csv_split_row(LqCsvTable *table);

static inline gboolean lq_csv_has(const LqCsvTable *table, LqCsvColumn column) {
    return table->cells[column] != LQ_NONE;
}

/* Borrowed; "" if the table or the row lacks it. */
const char *lq_csv_get_text(const LqCsvTable *table, LqCsvColumn column);
gboolean lq_csv_read_long(const LqCsvTable *table, LqCsvColumn column, long double *out);
/* Reads `count` consecutive columns. */
gboolean lq_csv_read_numbers(const LqCsvTable *table, LqCsvColumn first, guint count, double *out);
