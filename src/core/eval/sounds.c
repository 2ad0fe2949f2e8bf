#include "eval/sounds.h"

#include "eval/plan-private.h"

LqSoundCues lq_plan_get_cues(const LqPlan *plan) {
    return (LqSoundCues){(const LqSoundCue *)(void *)plan->cues->data, plan->cues->len};
}

gboolean lq_gain_parse(const char *text, double *out) {
    g_autoptr(GString) typed = g_string_ascii_down(g_string_new(text));
    g_string_replace(typed, "−", "-", 0);
    g_string_replace(typed, ",", ".", 0);
    char *unit;
    double number = g_ascii_strtod(typed->str, &unit);
    if (unit == typed->str || !isfinite(number) || (*g_strstrip(unit) && !g_str_equal(unit, "db")))
        return FALSE;
    *out = *unit ? pow(10, number / 20) : number;
    return TRUE;
}
