/* Named render settings: the built-in ones, and .lupreset.json files. A preset is immutable and
 * counted, and every function here is safe on any thread. */
#pragma once

#include "record/json-schema.h"
#include "settings/render-settings.h"

#define LQ_PRESET_FORMAT "luseq.preset"
#define LQ_PRESET_VERSION 1
#define LQ_PRESET_SUFFIX ".lupreset.json"

extern const LqFileFormat lq_preset_format;

typedef struct {
    LqNotes notes; /* `notes.name` is the title to show; only a draft's may be NULL */
    LqRenderSettings settings;
    const char *reference; /* what --preset takes: a built-in name, or the file; not stored */
} LqPreset;

/* `reference` is the name of a built-in preset, else a file, else the name of a file in the user's
 * folder. NULL if it added an error. */
LqPreset *lq_preset_load(const char *reference, LqProblems *problems);
void lq_preset_unref(LqPreset *preset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPreset, lq_preset_unref)

/* In any letter case. */
gboolean lq_preset_is_built_in(const char *name);

/* Of LqPreset *: the built-in ones, then the user's. One that cannot be read is left out, and adds
 * its problems. The caller releases the array. */
GPtrArray *lq_preset_list(LqProblems *problems);

/* The file in the user's folder for a preset with this title. The caller frees it. */
char *lq_preset_make_user_path(const char *title);
/* Makes the folders above `path`, and replaces the file whole or not at all. */
gboolean lq_preset_save(const LqPreset *draft, const char *path, GError **error);
