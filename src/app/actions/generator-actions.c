/* Actions that open the generators and check the clearance. */
#include "base/parse-number.h"
#include "clearance/clearance.h"
#include "tab-actions.h"
#include "widgets.h"

#define SUGGESTED_CLEARANCE 0.1

static void generate(LqTab *tab, const char *generator, LqProblems *problems) {
    gtk_widget_set_visible(tab->right_panel, TRUE);
    lq_inspector_show_page(tab->inspector, "generate");
    lq_generator_panel_choose(tab->generator_panel, generator);
}

static void set_clearance(LqTab *tab, const char *text, LqProblems *problems) {
    double radius = 0;
    if (lq_parse_number(text, &radius) &&
        (radius == 0 || (radius >= LQ_MIN_CLEARANCE && radius <= LQ_MAX_CLEARANCE)))
        lq_clearance_monitor_set_radius(tab->clearance_monitor, radius);
    else
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL,
                        _("The clearance must be from %g to %.0f metres"), LQ_MIN_CLEARANCE,
                        LQ_MAX_CLEARANCE);
}

static void on_clearance_given(LqAnswer answer, gpointer entry) {
    if (answer != LQ_ANSWER_CANCEL)
        gtk_widget_activate_action(g_object_get_data(entry, "tab"), "win.set-clearance", "s",
                                   answer == LQ_ANSWER_ACCEPT ? gtk_editable_get_text(entry) : "0");
}

static void check_clearance(LqTab *tab, const char *target, LqProblems *problems) {
    double radius = lq_clearance_monitor_get_radius(tab->clearance_monitor);
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, "text",
                     lq_number_format(radius > 0 ? radius : SUGGESTED_CLEARANCE).text, NULL);
    lq_widget_set_accessible_name(entry, _("Clearance"));
    g_object_set_data_full(G_OBJECT(entry), "tab", g_object_ref(tab), g_object_unref);
    lq_ask(GTK_WIDGET(tab),
           &(LqQuestion){_("Check Clearance"),
                         _("While you edit, the ruler marks where the camera comes within this "
                           "many metres of a surface."),
                         .destroy = radius > 0 ? _("_Stop Checking") : NULL, .accept = _("C_heck"),
                         .extra = entry},
           on_clearance_given, entry);
    gtk_widget_grab_focus(entry);
}

const LqTabAction lq_generator_actions[] = {
    {"generate", generate, .takes_target = TRUE},
    {"check-clearance", check_clearance},
    {"set-clearance", set_clearance, .takes_target = TRUE},
    {0},
};
