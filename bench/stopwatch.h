/* What the benchmark programs share. Each prints lines of "name number" for bench/run. */
#pragma once

#include "project.h"

/* Seconds since some moment. */
double get_seconds(void);

/* Of doubles. The caller frees it. */
GArray *new_series(void);
void add_to_series(GArray *series, double value);
/* The value that this share of the series does not exceed. It sorts the series. */
double get_percentile(GArray *series, double share);

void report(const char *name, double value);

/* Ends the program if the sequence does not load. The caller clears the project. */
LqProject load_project(const char *path);
/* Through a sequence's frames, at its own rate. */
LqClock get_clock(const LqSequence *sequence);
