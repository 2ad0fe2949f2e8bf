#include "cli.h"

static GSList *kept;

gpointer lq_cli_keep(gpointer memory) {
    kept = g_slist_prepend(kept, memory);
    return memory;
}

const char *lq_cli_get_path(const char *given) {
    return given ? lq_cli_keep(lq_path_from_user(given)) : NULL;
}

static char *describe_examples(const LqCommand *command) {
    g_autofree char *examples = g_strchomp(g_strdup(_(command->examples)));
    GString *text = g_string_new(_("Examples:"));
    g_string_append_printf(text, "\n%s", examples);
    g_string_replace(text, "\n", "\n  ", 0);
    return g_string_free(text, FALSE);
}

/* GOption leaves what it did not take after argv[0], with a "--" if an operand looks like a flag.
 */
static gboolean take_operands(const LqCommand *command, int argc, char **argv, guint count,
                              const char **operands) {
    guint found = 0;
    gboolean passed_separator = FALSE;
    for (int i = 1; i < argc; i++) {
        if (!passed_separator && g_str_equal(argv[i], "--")) {
            passed_separator = TRUE;
        } else if (found < count) {
            operands[found++] = argv[i];
        } else {
            lq_cli_usage_error(command, _("unexpected argument \"%s\""), argv[i]);
            return FALSE;
        }
    }
    if (found < count)
        lq_cli_usage_error(command, _("an argument is missing"));
    return found == count;
}

gboolean lq_cli_parse(const LqCommand *command, const GOptionEntry *entries, int argc, char **argv,
                      guint count, const char **operands) {
    g_autoptr(GOptionContext) context =
        g_option_context_new(command->usage ? _(command->usage) : NULL);
    g_autofree char *examples = describe_examples(command);
    g_autoptr(GError) error = NULL;
    g_option_context_set_summary(context, _(command->summary));
    g_option_context_set_description(context, examples);
    if (entries)
        g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    if (!g_option_context_parse(context, &argc, &argv, &error)) {
        lq_cli_usage_error(command, "%s", error->message);
        return FALSE;
    }
    for (; entries && entries->long_name; entries++)
        if (entries->arg != G_OPTION_ARG_NONE)
            lq_cli_keep(*(gpointer *)entries->arg_data);
    return take_operands(command, argc, argv, count, operands);
}

gboolean lq_cli_read_numbers(const char *flag, const char *text, guint count, double *out,
                             GError **error) {
    g_auto(GStrv) parts = text ? g_strsplit(text, ",", -1) : NULL;
    if (text && g_strv_length(parts) != count)
        return lq_fail(error, LQ_ERROR_INVALID, _("%s: \"%s\" is not %u comma-separated numbers"),
                       flag, text, count);
    for (guint i = 0; text && i < count; i++)
        if (!lq_flag_read_number(flag, g_strstrip(parts[i]), &out[i], error))
            return FALSE;
    return TRUE;
}

gboolean lq_cli_read_rate(const char *text, LqRatio *out, GError **error) {
    return !text || lq_rate_parse(text, out) ||
           lq_fail(error, LQ_ERROR_INVALID,
                   _("--rate: \"%s\" is not a frame rate such as 24, 29.97 or 30000/1001"), text);
}

gboolean lq_cli_read_frames(const char *text, LqFrameRange *out, GError **error) {
    if (!text || lq_frame_range_parse(text, out, error))
        return TRUE;
    g_prefix_error_literal(error, "--frames: ");
    return FALSE;
}
