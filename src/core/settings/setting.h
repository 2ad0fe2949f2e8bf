/* One row of the table of render settings, and a setting's value as the text that follows its flag.
 * The rows are static, and every function is safe on any thread. */
#pragma once

#include "settings/render-settings.h"

typedef enum {
    LQ_SETTING_GROUP_MAIN,
    LQ_SETTING_GROUP_FRAMING,
    LQ_SETTING_GROUP_IMAGE,
    LQ_SETTING_GROUP_GROUND_TRUTH,
    LQ_SETTING_GROUP_CLEARANCE,
    LQ_SETTING_GROUP_COUNT,
} LqSettingGroup;

/* What happens to a setting that is given while its condition is not met. */
typedef enum {
    LQ_UNMET_IGNORE, /* --bounces 4 does nothing in the raster profile */
    LQ_UNMET_REFUSE, /* above its `min`: --samples 16 is an error in the raster profile */
    LQ_UNMET_ENABLE, /* the flag meets it: --clearance 1 implies --clearance-policy report */
} LqUnmetRule;

/* A setting applies only while an earlier one, such as the profile, has one of some choices. */
typedef struct {
    const char *flag; /* of the earlier setting; NULL if there is no condition */
    guint choices;    /* bit i stands for its choice i */
    LqUnmetRule unmet;
} LqSettingCondition;

/* Labels, hints and value names are marked with N_(). */
typedef struct {
    LqField field;          /* its name and type in JSON, and its place in LqRenderSettings */
    const char *flag;       /* without the dashes */
    const char *value_name; /* in --help; NULL lists the choices there */
    const char *label, *hint;
    LqSettingGroup group;
    const char *const *choice_labels; /* one for each of lq_setting_get_choices */
    const char *const *numbers;       /* the only values that a whole number may take, or NULL */
    const char *automatic;            /* what a stored 0 usually comes to; NULL if 0 is just 0 */
    double min, max;                  /* unchecked if `max` is 0 */
    gboolean is_positive;
    gboolean is_size; /* the flag sets the height too, as in 1920x1080 */
    LqSettingCondition needs;
} LqSetting;

typedef LQ_LIST_OF(LqSetting) LqSettingList;
extern const LqSettingList lq_settings;

/* NULL if no setting has that flag. */
const LqSetting *lq_setting_find(const char *flag);
/* The words that the flag takes, ending with NULL; or NULL for a number or free text. The form's
 * kind tells a switch (LQ_FORM_FLAG: off, on) and a set (LQ_FORM_LIST) from a single choice. */
const char *const *lq_setting_get_choices(const LqSetting *setting);
/* Translated; NULL for the main group. */
const char *lq_setting_group_get_label(LqSettingGroup group);
/* Whether its condition is met. */
gboolean lq_setting_applies(const LqSetting *setting, const LqRenderSettings *settings);

/* Such as "on", "1/2", "depth,flow" or "none"; "" for an automatic value. The caller frees it. */
char *lq_setting_format(const LqSetting *setting, const LqRenderSettings *settings);
/* The reverse. Limits are left to lq_render_settings_check. A set then borrows memory that is added
 * to `storage`, for its owner to release with g_free. */
gboolean lq_setting_parse(const LqSetting *setting, const char *text, LqRenderSettings *settings,
                          GPtrArray *storage, GError **error);

/* Parses the flags over `settings`: `texts` has one text for each of lq_settings, NULL where the
 * flag is not given. It also applies the rules of LqUnmetRule. */
gboolean lq_render_settings_apply_flags(LqRenderSettings *settings, const char *const *texts,
                                        GPtrArray *storage, GError **error);
