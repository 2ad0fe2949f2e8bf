#include "cli.h"
#include "settings/flag-values.h"

#include <unistd.h>

LqCommand lq_cli_command;
static GSList *kept;

gpointer lq_cli_keep(gpointer memory) {
    kept = g_slist_prepend(kept, memory);
    return memory;
}

void lq_cli_usage_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    lq_cli_printerr("luseq %s: %s", lq_cli_command.name, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    lq_cli_printerr(_("Usage: luseq %s %s (--help lists the options)"), lq_cli_command.name,
                    lq_cli_command.usage ? _(lq_cli_command.usage) : "");
    _exit(LQ_ERROR_INVALID);
}

void lq_cli_check_usage(const GError *error) {
    if (error)
        lq_cli_usage_error("%s", error->message);
}

/* GOption leaves the operands after argv[0], with a "--" if one of them looks like a flag. */
static char **take_operands(int argc, char **argv, guint count) {
    char **operands = lq_cli_keep(g_new0(char *, count + 1));
    guint found = 0;
    gboolean passed_separator = FALSE;
    for (int i = 1; i < argc; i++) {
        if (!passed_separator && g_str_equal(argv[i], "--"))
            passed_separator = TRUE;
        else if (found < count)
            operands[found++] = argv[i];
        else
            lq_cli_usage_error(_("unexpected argument \"%s\""), argv[i]);
    }
    if (found < count)
        lq_cli_usage_error(_("an argument is missing"));
    return operands;
}

char **lq_cli_parse(char **argv, const GOptionEntry *entries, guint count) {
    const LqCommand *command = &lq_cli_command;
    int argc = (int)g_strv_length(argv);
    g_autoptr(GOptionContext) context =
        g_option_context_new(command->usage ? _(command->usage) : NULL);
    g_autoptr(GString) examples = g_string_new(_("Examples:"));
    g_autoptr(GError) error = NULL;
    g_string_append_printf(examples, "\n%s", _(command->examples));
    g_string_replace(examples, "\n", "\n  ", 0);
    g_option_context_set_summary(context, _(command->summary));
    g_option_context_set_description(context, g_strchomp(examples->str));
    if (entries)
        g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    g_option_context_parse(context, &argc, &argv, &error);
    lq_cli_check_usage(error);
    for (; entries && entries->long_name; entries++)
        if (entries->arg != G_OPTION_ARG_NONE)
            lq_cli_keep(*(gpointer *)entries->arg_data);
    return take_operands(argc, argv, count);
}

const char *lq_cli_get_path(const char *text) {
    return text ? lq_cli_keep(lq_path_from_user(text)) : NULL;
}

double lq_cli_get_number(const char *flag, const char *text, double fallback) {
    GError *error = NULL;
    lq_flag_read_number(flag, text, &fallback, &error);
    lq_cli_check_usage(error);
    return fallback;
}

const void *lq_cli_get_numbers(const char *flag, const char *text, guint count) {
    if (!text)
        return NULL;
    g_auto(GStrv) parts = g_strsplit(text, ",", -1);
    double *numbers = lq_cli_keep(g_new(double, count));
    if (g_strv_length(parts) != count)
        lq_cli_usage_error(_("%s: \"%s\" is not %u comma-separated numbers"), flag, text, count);
    for (guint i = 0; i < count; i++)
        numbers[i] = lq_cli_get_number(flag, g_strstrip(parts[i]), 0);
    return numbers;
}

guint64 lq_cli_get_whole(const char *flag, const char *text, guint64 max) {
    GError *error = NULL;
    guint64 whole = 0;
    lq_flag_read_whole(flag, text, max, &whole, &error);
    lq_cli_check_usage(error);
    return whole;
}

guint lq_cli_get_choice(const char *flag, const char *text, const char *const *choices) {
    GError *error = NULL;
    guint choice = 0;
    lq_flag_read_choice(flag, text, choices, &choice, &error);
    lq_cli_check_usage(error);
    return choice;
}

/* Frees the error. */
static void report(GError *error, LqProblems *problems) {
    if (!problems)
        lq_cli_check_usage(error);
    lq_problems_add_error(problems, error);
    g_error_free(error);
}

const LqRatio *lq_cli_get_rate(const char *text, LqProblems *problems) {
    LqRatio *rate = text ? lq_cli_keep(g_new(LqRatio, 1)) : NULL;
    if (text && !lq_rate_parse(text, rate))
        report(g_error_new(LQ_ERROR, LQ_ERROR_INVALID,
                           _("--rate: \"%s\" is not a frame rate such as 24, 29.97 or 30000/1001"),
                           text),
               problems);
    return rate;
}

const LqFrameRange *lq_cli_get_frames(const char *text, LqProblems *problems) {
    LqFrameRange *frames = text ? lq_cli_keep(g_new(LqFrameRange, 1)) : NULL;
    GError *error = NULL;
    if (text && !lq_frame_range_parse(text, frames, &error)) {
        g_prefix_error_literal(&error, "--frames: ");
        report(error, problems);
    }
    return frames;
}
