/* Tables of poses with named columns: CSV, EuRoC and TUM. Private to this
 * library, and to one thread. A function that returns FALSE has added a problem. */
#pragma once

#include "import/trajectory.h"

#define LQ_MAX_COLUMNS 1000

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
    LQ_COLUMN_K1,
    LQ_COLUMN_K2,
    LQ_COLUMN_K3,
    LQ_COLUMN_K4,
    LQ_COLUMN_P1,
    LQ_COLUMN_P2,
    LQ_COLUMN_FOV_Y,
    LQ_COLUMN_ORTHO_HEIGHT,
    LQ_COLUMN_NEAR,
    LQ_COLUMN_FAR,
    LQ_COLUMN_PROJECTION,
    LQ_COLUMN_CAMERA,
    LQ_COLUMN_CUT,
    LQ_COLUMN_IMAGE,
    LQ_COLUMN_SUBSECONDS, /* a second time column, in a smaller unit */
    LQ_COLUMN_COUNT,
} LqColumn;

/* Start from {lines}. */
typedef struct {
    LqLineReader *lines;
    guint width;                  /* cells in the header, without empty ones at its end */
    guint cells[LQ_COLUMN_COUNT]; /* LQ_NONE for a column that it lacks */
    long double
        units[LQ_COLUMN_COUNT];      /* what 1 is in seconds, metres or degrees; 0 if not stated */
    double largest[LQ_COLUMN_COUNT]; /* magnitude in the rows so far */
} LqTable;

static inline gboolean lq_table_has(const LqTable *table, LqColumn column) {
    return table->cells[column] != LQ_NONE;
}

/* headings.c */
const char *lq_column_get_name(LqColumn column);
/* LQ_COLUMN_COUNT if it names none. */
LqColumn lq_heading_get_column(const char *heading);
/* What may be its unit: from its first bracket, or else its last word. Borrowed from it. */
const char *lq_heading_get_suffix(const char *heading);
/* Whether it is a part of a rotation on whose meaning tools disagree, such as "yaw" or "q1". */
gboolean lq_heading_is_unclear_rotation(const char *heading);
/* How many of the texts name a column from `first` to `last`. */
guint lq_headings_count(const GPtrArray *headings, LqColumn first, LqColumn last);
/* Sets the table's width, cells and units. */
gboolean lq_table_read_headings(LqTable *table, const GPtrArray *headings);

/* rows.c: a row is the fields of the current line. */
/* Borrowed; "" if the table or the row lacks it. */
const char *lq_table_get_text(const LqTable *table, LqColumn column);
/* Sets the trajectory's timing and channels from the columns. */
void lq_table_begin(const LqTable *table, LqTrajectory *trajectory);
/* Adds the row's pose, with the camera's axes as the file has them. */
gboolean lq_table_read_row(LqTable *table, LqTrajectory *trajectory);
/* Call it after the last row. Refuses angles with no unit that could all be radians. */
gboolean lq_table_check_angles(const LqTable *table);

/* tum-headings.c: each returns an array of texts, which the caller releases. */
/* The words of a comment, each with its unit, and with no brackets around a list of names. */
GPtrArray *lq_tum_list_words(const LqLineReader *lines);
/* The headings of the usual eight columns, as far as the words tell of an order and units. */
GPtrArray *lq_tum_name_usual_columns(const GPtrArray *words);

/* csv-read.c: reads the main file. `time_unit` is that of whole times whose heading has none. */
gboolean lq_csv_read_table(LqTrajectory *trajectory, long double time_unit);
