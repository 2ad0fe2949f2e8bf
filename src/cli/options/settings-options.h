/* The flags for render settings, which `render` and `presets` share. */
#pragma once

#include "preset.h"

/* Owns its members. Start from {0}. */
typedef struct {
    char *preset_name;
    char **texts; /* one for each of lq_settings; NULL where its flag is not given */
    LqPreset *preset;
    GPtrArray *storage; /* what the help texts and the resolved settings point at */
} LqSettingsOptions;

void lq_settings_options_clear(LqSettingsOptions *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqSettingsOptions, lq_settings_options_clear)

/* A command's own entries, then these. The caller frees the array. */
GOptionEntry *lq_settings_options_extend(LqSettingsOptions *options, const GOptionEntry *entries);
/* The defaults, then the preset, then the flags. The settings borrow from the options. */
gboolean lq_settings_options_resolve(LqSettingsOptions *options, LqRenderSettings *settings,
                                     LqProblems *problems);
