/* Makes a run's folder, for run-writer.c. */
#pragma once

#include "run-writer.h"

/* Freezes the inputs and stores the manifest in a hidden folder, which then takes the next number
 * in `parent` in one step. It first removes what killed renders left there. The caller frees the
 * path. A failure leaves nothing. */
char *lq_new_run_make(const char *parent, const LqManifest *manifest, const LqRunContents *inputs,
                      GError **error);
