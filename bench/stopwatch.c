#include "stopwatch.h"

#include <stdio.h>

double get_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

GArray *new_series(void) {
    return g_array_new(FALSE, FALSE, sizeof(double));
}

void add_to_series(GArray *series, double value) {
    g_array_append_val(series, value);
}

static int compare_values(gconstpointer a, gconstpointer b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double get_percentile(GArray *series, double share) {
    g_assert_cmpuint(series->len, >, 0);
    g_array_sort(series, compare_values);
    return g_array_index(series, double, (guint)ceil(share * series->len) - 1);
}

void report(const char *name, double value) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    printf("%s %s\n", name, g_ascii_dtostr(text, sizeof text, value));
}

LqProject load_project(const char *path) {
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autofree char *absolute = lq_path_from_user(path);
    LqProject project = {0};
    if (!lq_project_load(&project, source, absolute, NULL, NULL, problems))
        g_error("%s", lq_problems_format(problems));
    return project;
}

LqClock get_clock(const LqSequence *sequence) {
    return (LqClock){sequence->range.start, sequence->ticks_per_second, sequence->rate};
}
