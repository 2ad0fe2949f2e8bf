/* The steps that make a run's folder, for run-writer.c. */
#pragma once

#include "folder.h"
#include "run-writer.h"

/* A folder numbered above every other run in `parent`. The caller frees the path. */
char *lq_new_run_make_folder(const char *parent, GError **error);
/* Copies each input into the run: as a reflink, if the filesystem has them and the source is
 * unchanged. */
gboolean lq_new_run_freeze(const LqFolder *run, const LqManifest *manifest,
                           const LqRunContents *source, GError **error);
