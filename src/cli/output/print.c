#include "cli.h"
#include "eval/messages.h"

#include <stdio.h>

G_GNUC_PRINTF(2, 0)
static void put_line(FILE *to, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    for (char *next = text; *next; next++)
        if (g_ascii_iscntrl(*next) && *next != '\n')
            *next = '?';
    fprintf(to, "%s\n", text);
}

void lq_cli_printerr(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_line(stderr, format, arguments);
    va_end(arguments);
}

void lq_cli_print(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    put_line(stdout, format, arguments);
    va_end(arguments);
}

static void append_word(GString *line, const char *word) {
    gboolean is_plain = g_regex_match_simple("^[\\w./-]+$", word, G_REGEX_RAW, 0);
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append_printf(line, " %s", is_plain ? word : quoted);
}

void lq_cli_suggest(const char *command, const char *run, const char *const *rest) {
    g_autoptr(GString) words = g_string_new(command);
    append_word(words, run);
    for (; rest && *rest; rest++)
        append_word(words, *rest);
    lq_cli_printerr("  luseq %s", words->str);
}

void lq_cli_write(const GString *text) {
    fwrite(text->str, 1, text->len, stdout);
}

int lq_cli_report_error(const GError *error) {
    lq_cli_printerr("luseq: %s", error->message);
    return (int)lq_error_get_code(error);
}

int lq_cli_report_problems(const LqProblems *problems) {
    if (lq_cli_is_cancelled()) {
        lq_cli_set_exit_report(NULL, NULL);
        lq_cli_printerr(_("Cancelled."));
        return LQ_ERROR_CANCELLED;
    }
    g_autofree char *text = lq_problems_format(problems);
    if (*text)
        lq_cli_printerr("%s", g_strchomp(text));
    return lq_problems_count_errors(problems) ? (int)lq_problems_get_code(problems) : LQ_EXIT_OK;
}

LqJsonWriter lq_cli_begin_json(LqJsonLayout layout) {
    LqJsonWriter writer = {.out = g_string_new(NULL)};
    lq_json_begin_object(&writer, NULL, layout);
    return writer;
}

void lq_cli_end_json(LqJsonWriter *writer) {
    lq_json_end_object(writer);
    lq_cli_write(writer->out);
    fflush(stdout);
    g_string_free(writer->out, TRUE);
}

void lq_cli_write_problem(const LqProblem *problem, LqJsonWriter *writer) {
    g_autofree char *text = lq_problem_format(problem);
    lq_json_put_text(writer, "severity", problem->is_warning ? "warning" : "error");
    lq_json_put_text(writer, "kind", lq_problem_kind_get_name(problem->kind));
    lq_json_put_text(writer, "file", problem->file);
    lq_json_put_text(writer, "place", problem->place);
    lq_json_begin_array(writer, "ids", LQ_JSON_INLINE);
    for (guint i = 0; i < problem->ids->len; i++)
        lq_json_put_text(writer, NULL, problem->ids->pdata[i]);
    lq_json_end_array(writer);
    lq_json_put_text(writer, "message", problem->message);
    lq_json_put_text(writer, "repair", problem->repair);
    lq_json_put_text(writer, "text", text);
    if (lq_cli_is_run_by_editor()) {
        g_autofree char *labelled = lq_problem_explain(problem, NULL);
        lq_json_put_text(writer, "editor", labelled);
    }
}

void lq_cli_write_problems(const LqProblems *problems, LqJsonWriter *writer, const char *name) {
    lq_json_begin_array(writer, name, LQ_JSON_BLOCK);
    for (guint i = 0; i < lq_problems_count(problems); i++) {
        lq_json_begin_object(writer, NULL, LQ_JSON_INLINE);
        lq_cli_write_problem(lq_problems_get(problems, i), writer);
        lq_json_end_object(writer);
    }
    lq_json_end_array(writer);
}
