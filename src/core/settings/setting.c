#include "settings/setting.h"

#include "settings/flag-values.h"

typedef LQ_LIST_OF(guint) Set;

#define VALUE(Type, setting, settings) G_STRUCT_MEMBER(Type, settings, (setting)->field.offset)

const LqSetting *lq_setting_find(const char *flag) {
    LQ_EACH (setting, lq_settings)
        if (g_str_equal(setting->flag, flag))
            return setting;
    return NULL;
}

const char *const *lq_setting_get_choices(const LqSetting *setting) {
    static const char *const switch_words[] = {"off", "on", NULL};
    const LqForm *form = setting->field.form;
    if (form->kind == LQ_FORM_FLAG)
        return switch_words;
    return setting->numbers ? setting->numbers : (form->element ? form->element : form)->choices;
}

const char *lq_setting_group_get_label(LqSettingGroup group) {
    const char *const labels[] = {NULL, _("Framing"), _("Image"), _("Ground Truth"),
                                  _("Clearance")};
    return labels[group];
}

gboolean lq_setting_applies(const LqSetting *setting, const LqRenderSettings *settings) {
    const LqSettingCondition *needs = &setting->needs;
    return !needs->flag ||
           (needs->choices >> VALUE(guint, lq_setting_find(needs->flag), settings) & 1);
}

static char *format_set(Set set, const char *const *choices) {
    GString *text = g_string_new(set.count ? NULL : "none");
    LQ_EACH (item, set)
        g_string_append_printf(text, "%s%s", text->len ? "," : "", choices[*item]);
    return g_string_free(text, FALSE);
}

char *lq_setting_format(const LqSetting *setting, const LqRenderSettings *settings) {
    if (setting->is_size)
        return g_strdup_printf("%ux%u", settings->width, settings->height);
    switch (setting->field.form->kind) {
    case LQ_FORM_INDEX:
        return setting->automatic && VALUE(guint, setting, settings) == 0
                   ? g_strdup("")
                   : g_strdup_printf("%u", VALUE(guint, setting, settings));
    case LQ_FORM_TICK:
        return g_strdup_printf("%" PRIu64, VALUE(guint64, setting, settings));
    case LQ_FORM_NUMBER:
        return g_strdup(lq_number_format(VALUE(double, setting, settings)).text);
    case LQ_FORM_RATIO:
        return g_strdup(lq_ratio_show(VALUE(LqRatio, setting, settings)).text);
    case LQ_FORM_TEXT:
        return g_strconcat("", VALUE(const char *, setting, settings), NULL);
    case LQ_FORM_LIST:
        return format_set(VALUE(Set, setting, settings), lq_setting_get_choices(setting));
    default:
        return g_strdup(lq_setting_get_choices(setting)[VALUE(guint, setting, settings)]);
    }
}

/* The result has each choice once, in the order of `choices`. */
static gboolean parse_set(const char *flag, const char *text, const char *const *choices, Set *out,
                          GPtrArray *storage, GError **error) {
    g_auto(GStrv) words = g_strsplit(g_str_equal(text, "none") ? "" : text, ",", -1);
    guint chosen = 0, choice = 0;
    for (char **word = words; *word; word++) {
        if (!lq_flag_read_choice(flag, g_strstrip(*word), choices, &choice, error))
            return FALSE;
        chosen |= 1U << choice;
    }
    guint *items = g_new(guint, g_strv_length((char **)choices));
    g_ptr_array_add(storage, items);
    *out = (Set){items, 0};
    for (guint i = 0; choices[i]; i++)
        if (chosen >> i & 1)
            items[out->count++] = i;
    return TRUE;
}

static gboolean parse_index(const LqSetting *setting, const char *flag, const char *text,
                            guint *out, GError **error) {
    guint64 whole = 0;
    if (!lq_flag_read_whole(flag, text, G_MAXUINT, &whole, error))
        return FALSE;
    *out = (guint)whole;
    return whole > 0 || !setting->automatic ||
           lq_fail(error, LQ_ERROR_INVALID, _("%s must be 1 or more"), flag);
}

gboolean lq_setting_parse(const LqSetting *setting, const char *text, LqRenderSettings *settings,
                          GPtrArray *storage, GError **error) {
    g_autofree char *flag = g_strconcat("--", setting->flag, NULL);
    void *value = G_STRUCT_MEMBER_P(settings, setting->field.offset);
    if (setting->is_size)
        return lq_flag_read_size(flag, text, &settings->width, &settings->height, error);
    switch (setting->field.form->kind) {
    case LQ_FORM_INDEX:
        return parse_index(setting, flag, text, value, error);
    case LQ_FORM_TICK:
        return lq_flag_read_whole(flag, text, G_MAXUINT64, value, error);
    case LQ_FORM_NUMBER:
        return lq_flag_read_number(flag, text, value, error);
    case LQ_FORM_RATIO:
        return lq_ratio_parse(text, value) ||
               lq_fail(error, LQ_ERROR_INVALID,
                       _("%s: \"%s\" is not a fraction such as 0.5 or 1/3"), flag, text);
    case LQ_FORM_TEXT:
        VALUE(const char *, setting, settings) = g_intern_string(text);
        return TRUE;
    case LQ_FORM_LIST:
        return parse_set(flag, text, lq_setting_get_choices(setting), value, storage, error);
    default:
        return lq_flag_read_choice(flag, text, lq_setting_get_choices(setting), value, error);
    }
}

/* For a setting whose condition is not met: the flag that was given wins. */
static void meet_condition(const LqSetting *setting, LqRenderSettings *settings,
                           const char *const *texts) {
    const LqSetting *other = lq_setting_find(setting->needs.flag);
    gboolean is_given = texts[setting - lq_settings.items] != NULL;
    gboolean is_other_given = texts[other - lq_settings.items] != NULL;
    glong offset = (glong)setting->field.offset;
    if (setting->needs.unmet == LQ_UNMET_ENABLE && is_given && !is_other_given)
        VALUE(guint, other, settings) = (guint)g_bit_nth_lsf(setting->needs.choices, -1);
    /* `--profile raster` previews a preset that has samples, and does not conflict with it. */
    if (setting->needs.unmet == LQ_UNMET_REFUSE && !is_given && is_other_given)
        memcpy(G_STRUCT_MEMBER_P(settings, offset),
               G_STRUCT_MEMBER_P(&lq_default_render_settings, offset), setting->field.form->size);
}

gboolean lq_render_settings_apply_flags(LqRenderSettings *settings, const char *const *texts,
                                        GPtrArray *storage, GError **error) {
    LQ_EACH (setting, lq_settings) {
        const char *text = texts[setting - lq_settings.items];
        if (text && !lq_setting_parse(setting, text, settings, storage, error))
            return FALSE;
        if (!lq_setting_applies(setting, settings))
            meet_condition(setting, settings, texts);
    }
    return TRUE;
}

/* NAN for a setting that is no number, or is automatic. It holds 64-bit integers exactly. */
static long double get_number(const LqSetting *setting, const LqRenderSettings *settings) {
    switch (setting->field.form->kind) {
    case LQ_FORM_INDEX: {
        guint number = VALUE(guint, setting, settings);
        return setting->automatic && number == 0 ? NAN : (long double)number;
    }
    case LQ_FORM_NUMBER:
        return VALUE(double, setting, settings);
    case LQ_FORM_RATIO:
        return (long double)VALUE(LqRatio, setting, settings).num /
               VALUE(LqRatio, setting, settings).den;
    default:
        return NAN;
    }
}

typedef struct {
    const LqRenderSettings *settings;
    const char *file, *place;
    LqProblems *problems;
} Check;

/* As the user gave it: a member of a file, a flag, or a control in the editor. */
static const char *name_setting(const Check *check, const LqSetting *setting) {
    g_autofree char *flag = g_strconcat("--", setting->flag, NULL);
    const char *member = setting->is_size ? setting->flag : setting->field.name;
    return lq_phrase_with_label(check->problems, check->file ? member : flag, _(setting->label));
}

#define REPORT(check, kind, ...)                                                                   \
    lq_problems_add((check)->problems, kind, (check)->file, (check)->place, __VA_ARGS__)

static void check_value(const Check *check, const LqSetting *setting, const char *text) {
    long double low = get_number(setting, check->settings), high = low;
    if (setting->is_size) {
        low = MIN(check->settings->width, check->settings->height);
        high = MAX(check->settings->width, check->settings->height);
    }
    gboolean is_over_limit = high > setting->max && setting->field.form->kind == LQ_FORM_INDEX;
    if (setting->max > 0 && (low < setting->min || high > setting->max))
        REPORT(check, is_over_limit ? LQ_PROBLEM_LIMIT : LQ_PROBLEM_BAD_VALUE,
               setting->is_size ? _("%s must be from %g to %g pixels a side, not %s")
                                : _("%s must be from %g to %g, not %s"),
               name_setting(check, setting), setting->min, setting->max, text);
    if (setting->is_positive && low <= 0)
        REPORT(check, LQ_PROBLEM_BAD_VALUE, _("%s must be above 0, not %s"),
               name_setting(check, setting), text);
    if (setting->numbers && !g_strv_contains(setting->numbers, text)) {
        g_autofree char *list = g_strjoinv(", ", (char **)setting->numbers);
        REPORT(check, LQ_PROBLEM_BAD_VALUE, _("%s must be one of %s, not %s"),
               name_setting(check, setting), list, text);
    }
}

static void check_condition(const Check *check, const LqSetting *setting, const char *text) {
    if (setting->needs.unmet != LQ_UNMET_REFUSE || lq_setting_applies(setting, check->settings) ||
        !(get_number(setting, check->settings) > setting->min))
        return;
    const LqSetting *other = lq_setting_find(setting->needs.flag);
    const char *const *choices = lq_setting_get_choices(other);
    g_autoptr(GString) allowed = g_string_new(NULL);
    for (guint i = 0; choices[i]; i++)
        if (setting->needs.choices >> i & 1)
            g_string_append_printf(allowed, "%s%s", allowed->len ? ", " : "", choices[i]);
    const char *name = name_setting(check, setting), *other_name = name_setting(check, other);
    lq_problem_set_repair(
        REPORT(check, LQ_PROBLEM_UNSUPPORTED, _("%s %s does not work with %s %s"), name, text,
               other_name, choices[VALUE(guint, other, check->settings)]),
        _("Leave %s out, or set %s to one of %s."), name, other_name, allowed->str);
}

gboolean lq_render_settings_check(const LqRenderSettings *settings, const char *file,
                                  LqProblems *problems) {
    guint errors = lq_problems_count_errors(problems);
    Check check = {settings, file, file ? "settings" : NULL, problems};
    LQ_EACH (setting, lq_settings) {
        g_autofree char *text = lq_setting_format(setting, settings);
        check_value(&check, setting, text);
        check_condition(&check, setting, text);
    }
    return lq_problems_count_errors(problems) == errors;
}
