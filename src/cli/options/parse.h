/* Parsing the command line. A mistake in it prints the cause and the usage, and ends the program
 * with LQ_ERROR_INVALID. What these functions return or store lasts until the program ends. */
#pragma once

#include "base/problems.h"
#include "time/frame-time.h"

/* Each fills a `const char *`, except that a switch fills a gboolean. */
// clang-format off
#define LQ_TEXT_OPTION(name, text, help, value) {name, 0, 0, G_OPTION_ARG_STRING, text, help, value}
#define LQ_PATH_OPTION(name, path, help, value) {name, 0, 0, G_OPTION_ARG_FILENAME, path, help, value}
#define LQ_OUT_OPTION(path, help, value) {"out", 'o', 0, G_OPTION_ARG_FILENAME, path, help, value}
#define LQ_SWITCH_OPTION(name, flag, help) {name, 0, 0, G_OPTION_ARG_NONE, flag, help, NULL}

#define LQ_FRAMES_OPTION(text) LQ_TEXT_OPTION("frames", text, \
    N_("Only these frames, excluding END (all)"), N_("FIRST:END[:STEP]"))
#define LQ_RATE_OPTION(text) LQ_TEXT_OPTION("rate", text, \
    N_("Frames per second, such as 24, 29.97 or 30000/1001 (the sequence's)"), N_("RATE"))
#define LQ_WORLD_OPTION(path) LQ_PATH_OPTION("world", path, \
    N_("Use this World in place of the sequence's own"), N_("WORLD"))
#define LQ_TEXTURE_OPTIONS(options) \
    LQ_PATH_OPTION("textures", &(options)->folder, N_("A folder of the model's textures"), N_("DIR")), \
    LQ_SWITCH_OPTION("optional-textures", &(options)->are_optional, \
        N_("Go on without textures that are missing or cannot be shown"))
#define LQ_ANIMATION_OPTIONS(options) \
    LQ_TEXT_OPTION("animation", &(options)->animation, \
        N_("The glTF animation, by its index or its name"), N_("INDEX")), \
    LQ_TEXT_OPTION("object", &(options)->object, \
        N_("The placed model to animate, by name or id, where there are several"), N_("NAME")), \
    LQ_SWITCH_OPTION("trim", &(options)->trim, N_("Begin at the animation's first key"))
// clang-format on

/* Reads the options in `entries`, which may be NULL, and returns exactly `count` operands. --help
 * prints and exits. */
char **lq_cli_parse(char **argv, const GOptionEntry *entries, guint count);
G_NORETURN void lq_cli_usage_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* A usage error, unless `error` is NULL. */
void lq_cli_check_usage(const GError *error);

/* Makes allocated memory last until the program ends, and returns it. */
gpointer lq_cli_keep(gpointer memory);

/* The values of flags. For NULL text, each gives its fallback, or else 0 or NULL. */
const char *lq_cli_get_path(const char *text);
double lq_cli_get_number(const char *flag, const char *text, double fallback);
/* `count` doubles, such as an LqVec3. */
const void *lq_cli_get_numbers(const char *flag, const char *text, guint count);
guint64 lq_cli_get_whole(const char *flag, const char *text, guint64 max);
guint lq_cli_get_choice(const char *flag, const char *text, const char *const *choices);
/* If `problems` is not NULL, a mistake is added to it, and does not end the program. */
const LqRatio *lq_cli_get_rate(const char *text, LqProblems *problems);
const LqFrameRange *lq_cli_get_frames(const char *text, LqProblems *problems);
