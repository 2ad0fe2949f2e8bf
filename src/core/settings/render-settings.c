#include "settings/settings-table.h"

#define DEFAULT_SAMPLES 64

// clang-format off
#define BIT(choice) (1U << (choice))
#define SAMPLED_PROFILES (BIT(LQ_PROFILE_CONVERGED) | BIT(LQ_PROFILE_PATHTRACED))
#define CHOICE(...) (&(const LqForm)LQ_CHOICE_FORM(__VA_ARGS__))
#define TEXTS(...) (const char *const[]){__VA_ARGS__, NULL}

#define AS_FIELD(member, value, form, flags, ...) LQ_FIELD(LqRenderSettings, member, #member, form, flags),
#define AS_ROW(member, value, form, flags, ...) {AS_FIELD(member, 0, form, flags) __VA_ARGS__},
#define SKIP(...)

static const LqField fields[] = {LQ_SETTINGS_TABLE(AS_FIELD, AS_FIELD) {0}};
static const LqSetting rows[] = {LQ_SETTINGS_TABLE(AS_ROW, SKIP)};
// clang-format on

const LqSettingList lq_settings = {rows, G_N_ELEMENTS(rows)};
const LqRenderSettings lq_default_render_settings = LQ_DEFAULT_RENDER_SETTINGS;
const LqForm lq_form_render_settings = {LQ_FORM_RECORD, sizeof(LqRenderSettings), fields,
                                        &lq_default_render_settings, .layout = LQ_JSON_BLOCK};

guint lq_render_settings_count_samples(const LqRenderSettings *settings) {
    if (settings->samples > 0)
        return settings->samples;
    return settings->profile == LQ_PROFILE_RASTER ? 1 : DEFAULT_SAMPLES;
}

gboolean lq_render_settings_need_passes(const LqRenderSettings *settings) {
    return settings->passes.count > 0 || settings->boxes;
}
