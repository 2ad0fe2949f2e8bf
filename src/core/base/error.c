#include "base/error.h"

GQuark lq_error_quark(void) {
    return g_quark_from_static_string("lq-error");
}

gboolean lq_fail(GError **error, LqErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(LQ_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return FALSE;
}

LqErrorCode lq_error_get_code(const GError *error) {
    if (error->domain == LQ_ERROR)
        return (LqErrorCode)error->code;
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return LQ_ERROR_CANCELLED;
    return error->domain == G_OPTION_ERROR ? LQ_ERROR_INVALID : LQ_ERROR_FAILED;
}
