#include "problem-list.h"

#include "eval/messages.h"
#include "labels.h"
#include "widgets.h"

#define MAX_SHOWN 50

/* `format` may hold a %s for the part's label. Parts of sub-sequences get no button. */
static void add_repair(GtkWidget *row, LqDocument *document, LqPartKind kind, const char *id,
                       const char *format, const char *action) {
    if (!lq_sequence_find(lq_document_get_accepted(document), kind, id))
        return;
    g_auto(GStrv) halves = g_strsplit(format, "%s", 2);
    g_autofree char *part = lq_describe_part(document, kind, id);
    g_autofree char *label = g_strjoinv(part, halves);
    g_autofree char *target = g_str_has_prefix(action, "timeline.")
                                  ? g_strconcat(lq_part_get_member(kind), "/", id, NULL)
                                  : g_strdup(id);
    GtkWidget *button = lq_action_button_new(label, action, target);
    gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                            PANGO_ELLIPSIZE_END);
    gtk_widget_set_tooltip_text(button, part);
    gtk_box_append(GTK_BOX(row), button);
}

static void add_part_repairs(GtkWidget *row, LqDocument *document, const LqProblem *problem) {
    static const struct {
        LqRepairs offer;
        LqPartKind kind;
        const char *label, *action;
    } repairs[] = {
        {LQ_REPAIR_EDIT_CLIP, LQ_PART_CLIP, N_("Edit “%s”…"), "timeline.edit-part"},
        {LQ_REPAIR_FIND_SOUND, LQ_PART_SOUND, N_("Find the File…"), "timeline.find-file"},
        {LQ_REPAIR_FIND_IMAGE, LQ_PART_TITLE, N_("Find the File…"), "timeline.find-file"},
        {LQ_REPAIR_CHOOSE_FONT, LQ_PART_TITLE, N_("Choose a Font…"), "timeline.edit-part"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(repairs); i++) {
        if (!(problem->offers & repairs[i].offer))
            continue;
        add_repair(row, document, repairs[i].kind, problem->ids->pdata[0], _(repairs[i].label),
                   repairs[i].action);
        add_repair(row, document, repairs[i].kind, problem->ids->pdata[0], _("Remove “%s”"),
                   "timeline.remove-part");
    }
}

static GtkWidget *make_row(LqDocument *document, const LqProblem *problem) {
    g_autofree char *text = lq_problem_explain(problem, lq_document_get_plan(document));
    const char *const *ids = (const char *const *)problem->ids->pdata;
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    gtk_widget_add_css_class(row, "problem");
    gtk_box_append(GTK_BOX(row), lq_message_new(text, problem->is_warning));
    if (problem->offers & LQ_REPAIR_REBIND) {
        add_repair(row, document, LQ_PART_BINDING, ids[0], _("Rebind “%s”…"), "win.rebind");
        add_repair(row, document, LQ_PART_BINDING, ids[0], _("Remove “%s”…"), "win.remove-binding");
    }
    add_part_repairs(row, document, problem);
    /* Two tracks that conflict usually have the same label. */
    if (problem->offers & LQ_REPAIR_REPLACE) {
        add_repair(row, document, LQ_PART_TRACK, ids[0], _("Mute First Track"), "win.mute-track");
        add_repair(row, document, LQ_PART_TRACK, ids[1], _("Mute Second Track"), "win.mute-track");
        add_repair(row, document, LQ_PART_TRACK, ids[0], _("Replace First Track…"),
                   "win.replace-track");
    } else if (problem->offers & LQ_REPAIR_MUTE) {
        add_repair(row, document, LQ_PART_TRACK, ids[0], _("Mute “%s”"), "win.mute-track");
    }
    return row;
}

static void refresh(LqDocument *document, GtkWidget *scroller) {
    const LqSequence *sequence = lq_document_get_accepted(document);
    const LqProblems *problems = lq_document_get_problems(document);
    guint count = lq_problems_count(problems);
    if (lq_document_get_sequence(document) != sequence)
        return;
    gtk_widget_set_visible(scroller, count > 0);
    GtkBox *box = g_object_get_data(G_OBJECT(scroller), "rows");
    g_autofree char *title = g_strdup_printf(ngettext("%u Problem", "%u Problems", count), count);
    lq_box_clear(box);
    gtk_box_append(box, lq_label_new(title, "heading"));
    for (guint i = 0; i < MIN(count, MAX_SHOWN); i++)
        gtk_box_append(box, make_row(document, lq_problems_get(problems, i)));
}

GtkWidget *lq_problem_list_new(LqDocument *document) {
    GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", rows, "hscrollbar-policy", GTK_POLICY_NEVER,
                     "propagate-natural-height", TRUE, "max-content-height", 240, NULL);
    gtk_widget_add_css_class(scroller, "problems");
    lq_widget_set_accessible_name(scroller, _("Problems"));
    g_object_set_data(G_OBJECT(scroller), "rows", rows);
    g_signal_connect_object(document, "changed", G_CALLBACK(refresh), scroller, 0);
    refresh(document, scroller);
    return scroller;
}
