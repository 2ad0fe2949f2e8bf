#include "preflight-report.h"

#include "eval/labels.h"
#include "subprocess.h"
#include "time/ticks.h"

#include <json-glib/json-glib.h>

static LqPreflightReport *preflight_new(void) {
    return g_memdup2(&(LqPreflightReport){.findings = lq_problems_new()},
                     sizeof(LqPreflightReport));
}

static LqProblem *add_finding(LqPreflightReport *preflight, const char *text) {
    return lq_problems_add(preflight->findings, LQ_PROBLEM_BAD_VALUE, NULL, NULL, "%s", text);
}

void lq_preflight_report_free(LqPreflightReport *preflight) {
    for (guint i = 0; i < LQ_FACT_COUNT; i++)
        g_free(preflight->facts[i]);
    lq_problems_free(preflight->findings);
    g_free(preflight);
}

LqPreflightReport *lq_preflight_report_new_refused(const char *text) {
    LqPreflightReport *preflight = preflight_new();
    add_finding(preflight, text);
    return preflight;
}

static const char *get_text(JsonObject *object, const char *name) {
    return json_object_get_string_member_with_default(object, name, NULL);
}

/* Null is 0. */
static guint64 get_whole(JsonObject *object, const char *name) {
    return (guint64)json_object_get_int_member_with_default(object, name, 0);
}

static void read_finding(JsonArray *array, guint index, JsonNode *node, gpointer data) {
    JsonObject *object = json_node_get_object(node);
    add_finding(data, get_text(object, "editor"))->is_warning =
        g_strcmp0(get_text(object, "severity"), "warning") == 0;
}

static char *describe_cameras(JsonArray *cameras, const LqPlan *plan) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < json_array_get_length(cameras); i++)
        g_string_append_printf(
            text, "%s%s", i > 0 ? ", " : "",
            lq_plan_get_label(plan, LQ_PART_BINDING, json_array_get_string_element(cameras, i)));
    return g_string_free(text, FALSE);
}

static char *describe_moment(JsonObject *moment) {
    const char *exact = get_text(moment, "seconds");
    LqRatio seconds;
    if (!lq_ratio_parse(exact, &seconds))
        return g_strdup_printf(_("%s s"), exact);
    return g_strdup_printf(_("%.3f s, frame %" PRIu64), (double)seconds.num / (double)seconds.den,
                           get_whole(moment, "frame"));
}

static char *describe_disk(JsonObject *report) {
    g_autofree char *needed = g_format_size(get_whole(report, "disk_bytes"));
    g_autofree char *available = g_format_size(get_whole(report, "disk_free_bytes"));
    return get_whole(report, "disk_free_bytes") > 0
               ? g_strdup_printf(_("About %s, of %s free"), needed, available)
               : g_strdup_printf(_("About %s"), needed);
}

static LqPreflightReport *read_report(JsonObject *report, const LqPlan *plan) {
    LqPreflightReport *preflight = preflight_new();
    preflight->ok = json_object_get_boolean_member(report, "ok");
    json_array_foreach_element(json_object_get_array_member(report, "findings"), read_finding,
                               preflight);
    if (!json_object_has_member(report, "count"))
        return preflight;
    JsonObject *settings = json_object_get_object_member(report, "settings");
    char **facts = preflight->facts;
    facts[LQ_FACT_CAMERAS] =
        describe_cameras(json_object_get_array_member(report, "cameras"), plan);
    facts[LQ_FACT_SIZE] = g_strdup_printf("%" PRIu64 " × %" PRIu64, get_whole(settings, "width"),
                                          get_whole(settings, "height"));
    facts[LQ_FACT_SAMPLES] =
        g_strdup_printf(_("%" PRIu64 " per pixel"), get_whole(settings, "samples"));
    facts[LQ_FACT_IMAGES] = g_strdup_printf("%" PRIu64, get_whole(report, "count"));
    facts[LQ_FACT_FIRST] = describe_moment(json_object_get_object_member(report, "first"));
    facts[LQ_FACT_LAST] = describe_moment(json_object_get_object_member(report, "last"));
    facts[LQ_FACT_DISK] = describe_disk(report);
    facts[LQ_FACT_MEMORY] = g_format_size(get_whole(report, "memory_bytes"));
    facts[LQ_FACT_DEVICE] =
        g_strdup(get_text(json_object_get_object_member(report, "device"), "name"));
    return preflight;
}

void lq_preflight_async(const char *const *arguments, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer data) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "render", "--dry-run", "--json", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) row_box = g_strv_builder_end(builder);
    lq_subprocess_get_output_async((const char *const *)row_box, cancellable, callback, data);
}

LqPreflightReport *lq_preflight_finish(GAsyncResult *result, const LqPlan *plan) {
    g_autoptr(GError) error = NULL;
    g_autofree char *output = lq_subprocess_get_output_finish(result, &error);
    g_autoptr(JsonNode) report = output ? json_from_string(output, &error) : NULL;
    return error ? lq_preflight_report_new_refused(error->message)
                 : read_report(json_node_get_object(report), plan);
}
