#include "exchange-options.h"

#include "cli.h"

LqFormatId lq_exchange_options_get_format(const LqExchangeOptions *options) {
    const char *names[LQ_FORMAT_COUNT + 1] = {NULL};
    for (LqFormatId id = 0; id < LQ_FORMAT_COUNT; id++)
        names[id] = lq_formats[id].name;
    g_autofree char *name = g_strdelimit(g_strdup(options->format), "_", '-');
    return lq_cli_get_choice("--format", name, names);
}

void lq_cli_check_applies(LqFormatId format, const char *flag, gboolean is_given,
                          gboolean applies) {
    if (is_given && !applies)
        lq_cli_usage_error(_("%s does not apply to the format %s"), flag, lq_formats[format].name);
}

void lq_cli_print_conventions(LqFormatId id, LqRotationOrder order) {
    const LqFormat *format = &lq_formats[id];
    lq_cli_printerr("%s: %s.", format->name, _(format->conventions));
    if (format->options & LQ_TAKES_ROTATION_ORDER)
        lq_cli_printerr(_("The file does not store the order of rotations, which is %s (--order)."),
                        lq_rotation_order_names[order ? order : LQ_ORDER_ZXY]);
}
