#include "exchange-options.h"

#include "cli.h"

static gboolean read_format(const char *text, LqFormatId *out, GError **error) {
    const char *names[LQ_FORMAT_COUNT + 1] = {NULL};
    for (LqFormatId id = 0; id < LQ_FORMAT_COUNT; id++)
        names[id] = lq_formats[id].name;
    g_autofree char *name = text ? g_strdelimit(g_strdup(text), "_", '-') : NULL;
    return lq_flag_read_choice("--format", name, names, out, error);
}

gboolean lq_exchange_options_read(LqExchangeOptions *options, GError **error) {
    options->dataparser = lq_cli_get_path(options->dataparser);
    return read_format(options->format_text, &options->format, error) &&
           lq_flag_read_choice("--up", options->up_text, lq_up_axis_names, &options->up, error) &&
           lq_flag_read_choice("--order", options->order_text, lq_rotation_order_names,
                               &options->order, error) &&
           lq_cli_read_rate(options->rate_text, &options->rate, error);
}

gboolean lq_exchange_options_check(const LqExchangeOptions *options, const LqFlagUse *uses,
                                   GError **error) {
    for (; uses->flag; uses++)
        if (uses->is_given && !uses->applies)
            return lq_fail(error, LQ_ERROR_INVALID, _("%s does not apply to the format %s"),
                           uses->flag, lq_formats[options->format].name);
    return TRUE;
}

void lq_exchange_options_explain(const LqExchangeOptions *options) {
    const LqFormat *format = &lq_formats[options->format];
    lq_cli_printerr("%s: %s.", format->name, _(format->conventions));
    if (format->options & LQ_TAKES_ROTATION_ORDER)
        lq_cli_printerr(_("The file does not store the order of rotations, which is %s (--order)."),
                        lq_rotation_order_names[options->order ? options->order : LQ_ORDER_ZXY]);
}
