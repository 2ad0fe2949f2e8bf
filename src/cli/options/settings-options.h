/* The flags for render settings, made from their table. */
#pragma once

#include "model/sequence.h"
#include "preset.h"

/* Start from {0}. What it points at lasts until the program ends. */
typedef struct {
    const char *preset_name;
    const char **texts; /* one for each of lq_settings; NULL where its flag is not given */
    const LqPreset *preset;
} LqSettingsOptions;

/* The entry of one setting, such as "clearance". */
GOptionEntry lq_settings_options_get_entry(LqSettingsOptions *options, const char *flag);
/* A command's own entries, then --preset and every setting. */
const GOptionEntry *lq_settings_options_extend(LqSettingsOptions *options,
                                               const GOptionEntry *entries);
/* Loads the preset, if one was named. */
gboolean lq_settings_options_load_preset(LqSettingsOptions *options, LqProblems *problems);
/* The preset, or else the output, or else the defaults; then the flags. `output` may be NULL. */
gboolean lq_settings_options_resolve(LqSettingsOptions *options, const LqOutput *output,
                                     LqRenderSettings *settings, LqProblems *problems);

#define LQ_OUTPUT_OPTION(text, help) LQ_TEXT_OPTION("output", text, help, N_("ID"))
/* The output that --output names, or with NULL text the first, if there is one. Borrowed. An
 * unknown name gives NULL and an error. */
const LqOutput *lq_cli_find_output(const LqSequence *sequence, const char *text,
                                   LqProblems *problems);
