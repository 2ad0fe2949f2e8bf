#include "run-settings.h"

const LqForm lq_form_profile = LQ_CHOICE_FORM("raster", "converged", "pathtraced");
const LqForm lq_form_pass = LQ_CHOICE_FORM("depth", "normal", "id", "flow");
const LqForm lq_form_tone_curve = LQ_CHOICE_FORM("neutral", "none");

const LqRunSettings lq_default_run_settings = LQ_DEFAULT_RUN_SETTINGS;

#define SETTING(member, form) LQ_FIELD(LqRunSettings, member, #member, form, LQ_FIELD_ALWAYS)

// clang-format off
const LqForm lq_form_run_settings = LQ_RECORD_FORM(
    LqRunSettings, LQ_JSON_BLOCK, &lq_default_run_settings,
    SETTING(width, &lq_form_index),
    SETTING(height, &lq_form_index),
    SETTING(profile, &lq_form_profile),
    SETTING(samples, &lq_form_index),
    SETTING(antialias, &lq_form_flag),
    SETTING(shadows, &lq_form_flag),
    SETTING(transparent, &lq_form_flag),
    SETTING(bits, &lq_form_index),
    SETTING(exposure, &lq_form_number),
    SETTING(tone_map, &lq_form_tone_curve),
    SETTING(seed, &lq_form_tick),
    SETTING(passes, LQ_ARRAY_OF(&lq_form_pass, LQ_JSON_INLINE)));
// clang-format on

gboolean lq_run_settings_check(const LqRunSettings *settings, const char *file,
                               LqProblems *problems) {
    guint errors = lq_problems_count_errors(problems);
    const char *place = file ? "settings" : NULL;
    if (MIN(settings->width, settings->height) == 0)
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, place,
                        _("an image of %ux%u has no pixels"), settings->width, settings->height);
    if (MAX(settings->width, settings->height) > LQ_MAX_IMAGE_SIZE)
        lq_problems_add(problems, LQ_PROBLEM_LIMIT, file, place,
                        _("an image of %ux%u is past the limit of %u pixels a side"),
                        settings->width, settings->height, LQ_MAX_IMAGE_SIZE);
    if (settings->bits != 8 && settings->bits != 16)
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, place,
                        _("bits must be 8 or 16, not %u"), settings->bits);
    if (settings->samples == 0)
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, place,
                        _("samples must be 1 or more"));
    if (!(fabs(settings->exposure) <= LQ_MAX_EXPOSURE))
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, place,
                        _("exposure must be from -%d to %d stops"), LQ_MAX_EXPOSURE,
                        LQ_MAX_EXPOSURE);
    return lq_problems_count_errors(problems) == errors;
}
