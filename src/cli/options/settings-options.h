/* The flags for render settings, made from their table. */
#pragma once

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
/* The defaults, then the preset, then the flags. */
gboolean lq_settings_options_resolve(LqSettingsOptions *options, LqRenderSettings *settings,
                                     LqProblems *problems);
