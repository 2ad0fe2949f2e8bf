/* luseq: finds the command that was asked for, and runs it. */
#include "base/installation.h"
#include "cli.h"

#include <locale.h>
#include <stdio.h>

/* In the order of --help. */
// clang-format off
static const LqCommand *const commands[] = {
    &lq_command_new,
    &lq_command_generate,
    &lq_command_bind,
    &lq_command_key,
    &lq_command_cut,
    &lq_command_shot, &lq_command_retime, &lq_command_attach,
    &lq_command_clip, &lq_command_sound, &lq_command_title, &lq_command_output,
    &lq_command_import,
    &lq_command_check,
    &lq_command_eval,
    &lq_command_render,
    &lq_command_presets,
    &lq_command_status,
    &lq_command_verify,
    &lq_command_resume,
    &lq_command_compare,
    &lq_command_encode,
    &lq_command_export,
    &lq_command_cook,
    &lq_command_shard,
    &lq_command_merge,
    &lq_command_schema,
    &lq_command_doctor,
};
// clang-format on

static const LqCommand *find_command(const char *name) {
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(commands[i]->name, name))
            return commands[i];
    return NULL;
}

static void print_help(FILE *to) {
    fputs(_("Usage: luseq COMMAND [OPTION...]\n\n"
            "Renders exact, repeatable image sequences of a 3D scene.\n\n"
            "Commands:\n"),
          to);
    for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(to, "  %-9s %s\n", commands[i]->name, _(commands[i]->summary));
    fputs(_("\nExamples:\n"
            "  luseq new house.glb -o walk.luseq.json\n"
            "  luseq render walk.luseq.json --out renders\n"
            "  luseq verify renders/run-0001\n\n"
            "`luseq COMMAND --help` lists a command's options; `luseq --version` the version.\n"
            "Exit status: 0 done, 1 failed, 2 invalid input, 3 unsupported here, 130 cancelled.\n"),
          to);
}

static int run_command(char **argv) {
    const LqCommand *command = find_command(argv[0]);
    if (!command) {
        lq_cli_printerr(_("luseq: \"%s\" is not a command. `luseq --help` lists them."), argv[0]);
        return LQ_ERROR_INVALID;
    }
    g_autofree char *name = g_strconcat("luseq ", command->name, NULL);
    g_set_prgname(name);
    lq_cli_command = *command;
    return command->run(argv);
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return LQ_ERROR_INVALID;
    }
    if (g_str_equal(argv[1], "--version")) {
        lq_cli_print("luseq %s", LQ_VERSION);
        return LQ_EXIT_OK;
    }
    if (!g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]))
        return run_command(argv + 1);
    if (argc > 2)
        return run_command((char *[]){argv[2], (char[]){"--help"}, NULL});
    print_help(stdout);
    return LQ_EXIT_OK;
}

gboolean lq_cli_is_run_by_editor(void) {
    return g_strcmp0(g_getenv("LUSEQ_TRANSLATE_JSON"), "1") == 0;
}

static gboolean asks_for_json(char **argv) {
    for (char **word = argv + 1; *word && !g_str_equal(*word, "--"); word++)
        if (g_str_equal(*word, "--json") || !g_ascii_strcasecmp(*word, "--progress=json") ||
            (g_str_equal(word[-1], "--progress") && !g_ascii_strcasecmp(*word, "json")))
            return TRUE;
    return FALSE;
}

int main(int argc, char **argv) {
    lq_init_locale();
    /* JSON output is the same bytes in every locale, except for the editor, which shows its
     * messages. */
    if (asks_for_json(argv) && !lq_cli_is_run_by_editor()) {
        setlocale(LC_MESSAGES, "C");
        setlocale(LC_NUMERIC, "C");
    }
    lq_cli_watch_signals();
    int status = dispatch(argc, argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == LQ_EXIT_OK) {
        lq_cli_printerr(_("luseq: standard output could not be written in full."));
        return LQ_ERROR_FAILED;
    }
    /* Ctrl+C also reaches child processes, whose end may look like a failure. */
    return status != LQ_EXIT_OK && lq_cli_is_cancelled() ? LQ_ERROR_CANCELLED : status;
}
