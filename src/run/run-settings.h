/* What a user chooses about the images of a run: the body of a preset, and the "settings" of
 * run.json. Plain values. */
#pragma once

#include "base/record.h"

/* Pixels, along either side. */
#define LQ_MAX_IMAGE_SIZE 16384
/* Stops, either way. */
#define LQ_MAX_EXPOSURE 64

typedef enum { LQ_PROFILE_RASTER, LQ_PROFILE_CONVERGED, LQ_PROFILE_PATHTRACED } LqProfile;
typedef enum { LQ_PASS_DEPTH, LQ_PASS_NORMAL, LQ_PASS_ID, LQ_PASS_FLOW, LQ_PASS_COUNT } LqPass;
typedef enum { LQ_TONE_CURVE_NEUTRAL, LQ_TONE_CURVE_NONE } LqToneCurve;

typedef struct {
    guint width, height;
    LqProfile profile;
    guint samples;
    gboolean antialias, shadows, transparent;
    guint bits;
    double exposure;
    LqToneCurve tone_map;
    guint64 seed;
    LQ_LIST_OF(LqPass) passes; /* borrowed by a copy of the struct */
} LqRunSettings;

#define LQ_DEFAULT_RUN_SETTINGS                                                                    \
    { .width = 1280, .height = 720, .samples = 1, .antialias = TRUE, .shadows = TRUE, .bits = 8 }

/* The `choices` of each are the words that files and flags use. */
extern const LqForm lq_form_profile, lq_form_pass, lq_form_tone_curve;
extern const LqForm lq_form_run_settings;
extern const LqRunSettings lq_default_run_settings;

/* Reports each value that no build could render. `file` may be NULL. */
gboolean lq_run_settings_check(const LqRunSettings *settings, const char *file,
                               LqProblems *problems);
