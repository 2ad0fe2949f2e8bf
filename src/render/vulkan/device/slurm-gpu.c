#include "slurm-gpu.h"

/* 0 for what is not a number. */
static guint parse_number(const char *text) {
    guint64 number = 0;
    if (text)
        g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT, &number, NULL);
    return (guint)number;
}

guint lq_slurm_choose_gpu(GStrv environment, guint count) {
    guint task = parse_number(g_environ_getenv(environment, "SLURM_ARRAY_TASK_ID"));
    const char *list = g_environ_getenv(environment, "SLURM_STEP_GPUS");
    if (!list)
        list = g_environ_getenv(environment, "SLURM_JOB_GPUS");
    g_auto(GStrv) given = g_strsplit(list ? list : "", ",", -1);
    guint given_count = g_strv_length(given);
    /* The ids count all of the node's GPUs, so they say nothing where the others are hidden. */
    if (given_count == 0 || given_count >= count)
        return task % count;
    return parse_number(given[task % given_count]) % count;
}
