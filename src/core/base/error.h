/* The GError domain of Luseq, for failures that have one cause. Input that can be wrong in many
 * places at once is reported through base/problems.h instead. */
#pragma once

#include "base/language.h"

#include <gio/gio.h>
#include <inttypes.h>

#define LQ_ERROR lq_error_quark()

/* The values are the exit statuses of `luseq`. */
typedef enum {
    LQ_ERROR_FAILED = 1,
    LQ_ERROR_INVALID = 2,
    LQ_ERROR_UNSUPPORTED = 3,
    LQ_ERROR_CANCELLED = 130,
} LqErrorCode;

GQuark lq_error_quark(void);

/* Sets the error and returns FALSE, so that a refusal is one statement. */
gboolean lq_fail(GError **error, LqErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Classifies an error of any domain; G_IO_ERROR_CANCELLED is a cancellation. */
LqErrorCode lq_error_get_code(const GError *error);
