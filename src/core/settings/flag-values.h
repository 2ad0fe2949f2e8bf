/* Parsing the values of command-line flags, in any locale. Pure functions. NULL text leaves `out`
 * alone, and an error starts with `flag`, such as "--bits". */
#pragma once

#include "base/error.h"

gboolean lq_flag_read_number(const char *flag, const char *text, double *out, GError **error);
gboolean lq_flag_read_whole(const char *flag, const char *text, guint64 max, guint64 *out,
                            GError **error);
/* The index in `choices`, which ends with NULL. Letter case is ignored. */
gboolean lq_flag_read_choice(const char *flag, const char *text, const char *const *choices,
                             guint *out, GError **error);
/* Such as 1920x1080. */
gboolean lq_flag_read_size(const char *flag, const char *text, guint *width, guint *height,
                           GError **error);
