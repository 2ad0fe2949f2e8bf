/* What the commands of `luseq` share. A command is one file that defines an LqCommand, and a row in
 * the table of main.c. Everything here belongs to the main thread. */
#pragma once

#include "base/problems.h"
#include "project.h"
#include "settings/flag-values.h"
#include "time/clock.h"
#include "json/json-writer.h"

typedef struct LqCommand LqCommand;

/* Its texts are marked with N_(). */
struct LqCommand {
    const char *name;
    const char *usage;    /* what follows the name, such as "SEQ --out DIR"; or NULL */
    const char *summary;  /* one line */
    const char *examples; /* commands, a line each */
    /* argv[0] is the command's name. Returns the exit status. */
    int (*run)(const LqCommand *command, int argc, char **argv);
};

extern const LqCommand lq_command_bind, lq_command_check, lq_command_compare, lq_command_cook,
    lq_command_cut, lq_command_doctor, lq_command_encode, lq_command_eval, lq_command_export,
    lq_command_generate, lq_command_import, lq_command_key, lq_command_merge, lq_command_new,
    lq_command_presets, lq_command_render, lq_command_resume, lq_command_schema, lq_command_shard,
    lq_command_status, lq_command_verify;

#define LQ_EXIT_OK 0

/* Reads the options in `entries`, which may be NULL, and exactly `count` operands. The strings that
 * it stores last until the program ends. --help prints and exits. On FALSE it has printed the
 * cause, and the exit status is LQ_ERROR_INVALID. Give paths G_OPTION_ARG_FILENAME. */
gboolean lq_cli_parse(const LqCommand *command, const GOptionEntry *entries, int argc, char **argv,
                      guint count, const char **operands);

/* Makes allocated memory last until the program ends, as the options' values do. Returns it. */
gpointer lq_cli_keep(gpointer memory);
/* lq_path_from_user, kept in the same way; NULL for NULL. */
const char *lq_cli_get_path(const char *given);

/* Each of these prints to standard error, and returns the exit status that follows. */

/* A mistake on the command line, with a pointer to --help. */
int lq_cli_usage_error(const LqCommand *command, const char *format, ...) G_GNUC_PRINTF(2, 3);
int lq_cli_report_error(const GError *error);
/* Warnings alone give LQ_EXIT_OK. After a signal it prints only "Cancelled.", and gives 130. */
int lq_cli_report_problems(const LqProblems *problems);

/* Prints a line on standard error, with each control character replaced by '?'. */
void lq_cli_printerr(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The same on standard output. */
void lq_cli_print(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* "luseq COMMAND RUN" and then the words of `rest`, if any, quoted for pasting. */
void lq_cli_suggest(const char *command, const char *run, const char *const *rest);
/* Writes to standard output as it is. main turns a failed write into the exit status. */
void lq_cli_write(const GString *text);

/* Then JSON is translated, and each problem also has its "editor" wording, with on-screen labels.
 */
gboolean lq_cli_is_run_by_editor(void);
/* Opens a JSON object, and then closes it and prints it on standard output. */
LqJsonWriter lq_cli_begin_json(LqJsonLayout layout);
void lq_cli_end_json(LqJsonWriter *writer);
/* The members of a problem, into an object that is open. */
void lq_cli_write_problem(const LqProblem *problem, LqJsonWriter *writer);
/* An array of such objects. */
void lq_cli_write_problems(const LqProblems *problems, LqJsonWriter *writer, const char *name);

/* SIGINT and SIGTERM end the program with status 130. Once a command has called this, they cancel
 * the returned object instead. Borrowed. */
GCancellable *lq_cli_get_cancellable(void);
gboolean lq_cli_is_cancelled(void);
/* main calls this first. */
void lq_cli_watch_signals(void);

/* Entries that several commands have. Each fills a `const char *`. */
// clang-format off
#define LQ_FRAMES_OPTION(text) {"frames", 0, 0, G_OPTION_ARG_STRING, text, \
    N_("Only these frames, excluding END (all)"), N_("FIRST:END[:STEP]")}
#define LQ_RATE_OPTION(text) {"rate", 0, 0, G_OPTION_ARG_STRING, text, \
    N_("Frames per second, such as 24, 29.97 or 30000/1001 (the sequence's)"), N_("RATE")}
#define LQ_WORLD_OPTION(path) {"world", 0, 0, G_OPTION_ARG_FILENAME, path, \
    N_("Use this World in place of the sequence's own"), N_("WORLD")}
#define LQ_ANIMATION_OPTIONS(animation, object, trim) \
    {"animation", 0, 0, G_OPTION_ARG_STRING, animation, \
        N_("The glTF animation, by its index or its name"), N_("INDEX")}, \
    {"object", 0, 0, G_OPTION_ARG_STRING, object, \
        N_("The placed model to animate, where there are several"), N_("ID")}, \
    {"trim", 0, 0, G_OPTION_ARG_NONE, trim, N_("Begin at the animation's first key"), NULL}
// clang-format on

/* Loads the sequence `file` with its own World, or with `world` if that is not NULL. */
gboolean lq_cli_load_project(LqProject *project, const char *file, const char *world,
                             GCancellable *cancellable, LqProblems *problems);

/* The absolute path of a World or model, for the caller to free. One of another format is first
 * converted to a .glb beside the absolute `sequence_path`. */
char *lq_cli_find_model(const char *given, const char *sequence_path, GError **error);

/* Refuses to replace a file that is not empty and lacks `signature` near its start. */
gboolean lq_cli_check_replaceable(const char *path, const char *signature, GError **error);

/* More values of flags, parsed as in settings/flag-values.h. */

gboolean lq_cli_read_numbers(const char *flag, const char *text, guint count, double *out,
                             GError **error);

gboolean lq_cli_read_rate(const char *text, LqRatio *out, GError **error);
gboolean lq_cli_read_frames(const char *text, LqFrameRange *out, GError **error);
