/* What the commands of `luseq` share. A command is one file that defines an LqCommand, and a row in
 * the table of main.c. Everything here belongs to the main thread. */
#pragma once

#include "convert.h"
#include "options/parse.h"
#include "project.h"
#include "run.h"

#include "json/json-writer.h"

/* Its texts are marked with N_(). */
typedef struct {
    const char *name;
    const char *usage;    /* what follows the name, such as "SEQ --out DIR"; or NULL */
    const char *summary;  /* one line */
    const char *examples; /* commands, a line each */
    /* argv[0] is the command's name. Returns the exit status. */
    int (*run)(char **argv);
} LqCommand;

/* The command that is running, as --help and usage errors describe it. */
extern LqCommand lq_cli_command;

extern const LqCommand lq_command_bind, lq_command_check, lq_command_compare, lq_command_cook,
    lq_command_cut, lq_command_doctor, lq_command_encode, lq_command_eval, lq_command_export,
    lq_command_generate, lq_command_import, lq_command_key, lq_command_merge, lq_command_new,
    lq_command_presets, lq_command_render, lq_command_resume, lq_command_retime, lq_command_shot,
    lq_command_output, lq_command_attach, lq_command_clip, lq_command_sound, lq_command_title,
    lq_command_schema, lq_command_shard, lq_command_status, lq_command_verify;

#define LQ_EXIT_OK 0

/* Each of these prints to standard error, and returns the exit status that follows. */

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

/* Then JSON is translated, and each problem also has its "editor" wording, with on-screen
 * labels. */
gboolean lq_cli_is_run_by_editor(void);
/* Opens a JSON object, and then closes it and prints it on standard output. */
LqJsonWriter lq_cli_begin_json(LqJsonLayout layout);
void lq_cli_end_json(LqJsonWriter *writer);
/* The members of a problem, into an object that is open. */
void lq_cli_write_problem(const LqProblem *problem, LqJsonWriter *writer);
/* An array of such objects. */
void lq_cli_write_problems(const LqProblems *problems, LqJsonWriter *writer, const char *name);

/* SIGINT and SIGTERM run the exit hooks and end the program with status 130. Once a command has
 * called this, they first cancel the returned object, and wait 0.4 s for the command to end by
 * itself. That is for work with a child process or several files to clear up. Borrowed. */
GCancellable *lq_cli_get_cancellable(void);
gboolean lq_cli_is_cancelled(void);
/* What a signal prints after the exit hooks, on its own thread, in place of "Cancelled.". NULL
 * prints nothing. */
void lq_cli_set_exit_report(void (*func)(gpointer data), gpointer data);
/* main calls this first. */
void lq_cli_watch_signals(void);

/* If it cannot be opened, prints why and ends the program. */
LqRun *lq_cli_open_run(const char *path);
/* Loads the sequence `file` with its own World, or with `world` if that is not NULL. */
gboolean lq_cli_load_project(LqProject *project, const char *file, const char *world,
                             GCancellable *cancellable, LqProblems *problems);

/* The absolute path of a World or model, for the caller to free. One of another format is first
 * converted to a .glb beside the absolute `sequence_path`. */
char *lq_cli_find_model(const char *given, LqTextureOptions textures, const char *sequence_path,
                        GError **error);

/* Refuses to replace a file that is not empty and lacks `signature` near its start. */
gboolean lq_cli_check_replaceable(const char *path, const char *signature, GError **error);
