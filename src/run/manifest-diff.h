/* Describes the differences between two manifests. Safe on any thread. */
#pragma once

#include "record/record.h"

/* For each member in which two records of `form` differ, adds a line such as
 * `device.name was "A", and is "B"` to `lines`, an array that frees its strings. */
void lq_manifest_diff(const LqForm *form, const char *name, const void *a, const void *b,
                      GPtrArray *lines);
