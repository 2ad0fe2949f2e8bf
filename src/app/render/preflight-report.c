#include "preflight-report.h"

#include "base/size-text.h"
#include "eval/labels.h"
#include "model/part.h"
#include "option-list.h"
#include "subprocess.h"
#include "widgets.h"

void lq_preflight_show_findings(GtkBox *box, JsonObject *report) {
    JsonArray *findings = json_object_get_array_member(report, "findings");
    for (guint i = 0; i < json_array_get_length(findings); i++) {
        JsonObject *finding = json_array_get_object_element(findings, i);
        g_autofree char *text = lq_replace_flags_by_labels(lq_reply_get_text(finding, "editor"));
        gtk_box_append(box, lq_message_new(text, g_str_equal(lq_reply_get_text(finding, "severity"),
                                                             "warning")));
    }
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
    const char *exact = lq_reply_get_text(moment, "seconds");
    LqRatio seconds;
    if (!lq_ratio_parse(exact, &seconds))
        return g_strdup_printf(_("%s s"), exact);
    return g_strdup_printf(_("%.3f s, frame %" PRIu64), (double)seconds.num / (double)seconds.den,
                           lq_reply_get_whole(moment, "frame"));
}

static char *describe_disk(JsonObject *report) {
    g_auto(LqSizeTexts) sizes =
        lq_size_texts_make(lq_reply_get_whole(report, "disk_bytes"),
                           lq_reply_get_whole(report, "disk_free_bytes"), G_FORMAT_SIZE_DEFAULT);
    return lq_reply_get_whole(report, "disk_free_bytes") > 0
               ? g_strdup_printf(_("About %s, of %s free"), sizes.size, sizes.limit)
               : g_strdup_printf(_("About %s"), sizes.size);
}

/* In the order of the titles below. The caller frees them. */
static GStrv describe_job(JsonObject *report, const LqPlan *plan, LqOutputVideo video) {
    JsonObject *settings = json_object_get_object_member(report, "settings");
    char *facts[] = {
        describe_cameras(json_object_get_array_member(report, "cameras"), plan),
        g_strdup_printf("%" PRIu64 " × %" PRIu64, lq_reply_get_whole(settings, "width"),
                        lq_reply_get_whole(settings, "height")),
        g_strdup_printf(_("%" PRIu64 " per pixel"), lq_reply_get_whole(settings, "samples")),
        g_strdup_printf("%" PRIu64, lq_reply_get_whole(report, "count")),
        video == LQ_OUTPUT_IMAGES ? g_strdup(_("None"))
                                  : g_ascii_strup(lq_form_output_video.choices[video], -1),
        describe_moment(json_object_get_object_member(report, "first")),
        describe_moment(json_object_get_object_member(report, "last")),
        describe_disk(report),
        g_format_size(lq_reply_get_whole(report, "memory_bytes")),
        g_strdup(lq_reply_get_text(json_object_get_object_member(report, "device"), "name")),
        NULL,
    };
    return g_memdup2(facts, sizeof facts);
}

void lq_preflight_show_facts(GtkGrid *grid, JsonObject *report, const LqPlan *plan,
                             LqOutputVideo video) {
    const char *const titles[] = {_("Cameras"), _("Size"), _("Samples"), _("Images"), _("Video"),
                                  _("First"),   _("Last"), _("Disk"),    _("Memory"), _("Device")};
    g_auto(GStrv) facts = report && json_object_has_member(report, "count")
                              ? describe_job(report, plan, video)
                              : NULL;
    gtk_grid_remove_column(grid, 1);
    gtk_grid_remove_column(grid, 0);
    for (int row = 0; row < (int)G_N_ELEMENTS(titles); row++) {
        GtkWidget *name = lq_label_new(titles[row], "dim-label");
        GtkWidget *value = lq_paragraph_new(facts && facts[row] ? facts[row] : "–", "numeric");
        g_object_set(name, "ellipsize", PANGO_ELLIPSIZE_NONE, "valign", GTK_ALIGN_START, NULL);
        gtk_widget_set_hexpand(value, TRUE);
        gtk_grid_attach(grid, name, 0, row, 1, 1);
        gtk_grid_attach(grid, value, 1, row, 1, 1);
    }
}
