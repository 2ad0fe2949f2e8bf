#include "tab-actions.h"
#include "widgets.h"

typedef struct {
    LqTab *tab;
    LqPlan *plan; /* when the question was asked */
    GtkDropDown *list;
    char *target;
    LqConfirmedFunc confirmed;
} Confirmation;

static void on_answered(LqAnswer answer, gpointer data) {
    g_autofree Confirmation *confirmation = data;
    g_autoptr(LqTab) tab = confirmation->tab;
    g_autoptr(LqPlan) plan = confirmation->plan;
    g_autofree char *target = confirmation->target;
    LqDocument *document = tab->document;
    if (answer == LQ_ANSWER_CANCEL || !document)
        return;
    g_autoptr(LqProblems) problems = lq_problems_new();
    if (lq_document_get_plan(document) == plan)
        confirmation->confirmed(document, target,
                                confirmation->list ? gtk_drop_down_get_selected(confirmation->list)
                                                   : LQ_NONE,
                                problems);
    else
        lq_refuse_outdated_edit(problems);
    lq_tab_show_refusal(tab, problems);
}

void lq_tab_confirm(LqTab *tab, LqQuestion question, GtkStringList *choices, guint first_choice,
                    const char *target, LqConfirmedFunc confirmed) {
    Confirmation confirmation = {g_object_ref(tab),
                                 lq_plan_ref(lq_document_get_plan(tab->document)),
                                 .target = g_strdup(target), .confirmed = confirmed};
    if (choices) {
        question.extra =
            gtk_drop_down_new(G_LIST_MODEL(choices),
                              gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
        confirmation.list = GTK_DROP_DOWN(question.extra);
        gtk_drop_down_set_enable_search(confirmation.list, TRUE);
        gtk_drop_down_set_selected(confirmation.list, first_choice);
        lq_widget_set_accessible_name(question.extra, question.heading);
    }
    lq_ask(GTK_WIDGET(tab), &question, on_answered, g_memdup2(&confirmation, sizeof confirmation));
}

void lq_tab_confirm_removal(LqTab *tab, const char *heading, const char *also, const char *target,
                            LqConfirmedFunc confirmed, LqProblems *problems) {
    if (!also || !*also) {
        confirmed(tab->document, target, LQ_NONE, problems);
        return;
    }
    g_autofree char *body = g_strdup_printf(_("This also removes:\n%s"), also);
    lq_tab_confirm(tab, (LqQuestion){heading, body, .destroy = _("_Remove")}, NULL, 0, target,
                   confirmed);
}
