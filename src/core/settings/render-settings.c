#include "settings/render-settings.h"

#define SAMPLES_OF_A_SAMPLED_PROFILE 64

const LqForm lq_form_profile = LQ_CHOICE_FORM("raster", "converged", "pathtraced");
const LqForm lq_form_pass = LQ_CHOICE_FORM("depth", "normal", "id", "flow");
const LqForm lq_form_tone_map = LQ_CHOICE_FORM("neutral", "none");

const LqForm lq_form_clearance_policy = LQ_CHOICE_FORM("ignore", "report", "prevent");
const LqRenderSettings lq_default_render_settings = LQ_DEFAULT_RENDER_SETTINGS;

#define SETTING(member, form) LQ_FIELD(LqRenderSettings, member, #member, form, LQ_FIELD_ALWAYS)

// clang-format off
const LqForm lq_form_render_settings = LQ_RECORD_FORM(
    LqRenderSettings, LQ_JSON_BLOCK, &lq_default_render_settings,
    SETTING(width, &lq_form_index),
    SETTING(height, &lq_form_index),
    SETTING(profile, &lq_form_profile),
    LQ_FIELD(LqRenderSettings, samples, "samples", &lq_form_index, 0),
    SETTING(shutter, &lq_form_ratio),
    SETTING(bounces, &lq_form_index),
    SETTING(antialias, &lq_form_flag),
    SETTING(shadows, &lq_form_flag),
    SETTING(transparent, &lq_form_flag),
    SETTING(bits, &lq_form_index),
    SETTING(exposure, &lq_form_number),
    SETTING(tone_map, &lq_form_tone_map),
    SETTING(seed, &lq_form_tick),
    SETTING(passes, LQ_ARRAY_OF(&lq_form_pass, LQ_JSON_INLINE)),
    SETTING(boxes, &lq_form_flag),
    SETTING(clearance_policy, &lq_form_clearance_policy),
    SETTING(clearance, &lq_form_number));
// clang-format on

guint lq_render_settings_count_samples(const LqRenderSettings *settings) {
    if (settings->samples > 0)
        return settings->samples;
    return settings->profile == LQ_PROFILE_RASTER ? 1 : SAMPLES_OF_A_SAMPLED_PROFILE;
}

gboolean lq_render_settings_need_truth(const LqRenderSettings *settings) {
    return settings->passes.count > 0 || settings->boxes;
}

static void check_sampling(const LqRenderSettings *settings, const char *file, const char *place,
                           LqProblems *problems) {
    if (settings->samples > LQ_MAX_SAMPLES)
        lq_problems_add(problems, LQ_PROBLEM_LIMIT, file, place,
                        _("%u samples are past the limit of %d"), settings->samples,
                        LQ_MAX_SAMPLES);
    if (settings->bounces > LQ_MAX_BOUNCES)
        lq_problems_add(problems, LQ_PROBLEM_LIMIT, file, place,
                        _("%u bounces are past the limit of %d"), settings->bounces,
                        LQ_MAX_BOUNCES);
    if (settings->shutter.num > settings->shutter.den)
        lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, place,
                                              _("shutter must be from 0 to 1")),
                              _("It is a part of a frame's period: 180 degrees is 0.5."));
    if (settings->profile == LQ_PROFILE_RASTER && (settings->samples > 1 || settings->shutter.num))
        lq_problem_set_repair(
            lq_problems_add(problems, LQ_PROBLEM_UNSUPPORTED, file, place,
                            _("the raster profile takes one sample, and has no motion blur")),
            _("Choose the converged or pathtraced profile, or leave samples and shutter out."));
}

gboolean lq_render_settings_check(const LqRenderSettings *settings, const char *file,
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
    check_sampling(settings, file, place, problems);
    if (!(settings->clearance > 0))
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, place,
                        _("clearance must be above 0"));
    if (!(fabs(settings->exposure) <= LQ_MAX_EXPOSURE))
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, place,
                        _("exposure must be from -%d to %d stops"), LQ_MAX_EXPOSURE,
                        LQ_MAX_EXPOSURE);
    return lq_problems_count_errors(problems) == errors;
}
