/* Models are often saved in centimetres or millimetres, and arrive far too large or small. */
#include "actions/tab-actions.h"
#include "actions/world-edit.h"
#include "edit/commands.h"
#include "widgets.h"

#include <glib/gi18n.h>

/* A twentieth of the World, or a metre in a small World that has room for that. */
static double get_fitting_size(double world) {
    return CLAMP(1, world / 20, world / 2);
}

static double measure(LqBox box) {
    return lq_box_is_empty(box) ? 0 : 2 * lq_box_get_radius(box);
}

/* Of the World with that node hidden. */
static double measure_rest(LqDocument *document, guint node) {
    const LqScene *scene = lq_document_get_scene(document);
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqSequence) empty = lq_sequence_new_empty("");
    g_autoptr(LqSequence) bound = lq_edit_bind(empty, scene->world, node, "model", ignored);
    g_autoptr(LqSequence) hidden = lq_edit_set_base(
        bound, "model", "visible", (LqValue[]){lq_value_from_flag(FALSE)}, ignored);
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(scene->world, hidden, ignored);
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    return measure(lq_scene_get_bounds(scene, frame, LQ_NONE));
}

/* The power of ten that would fit the selected object to the rest of the World; 1 if it fits, or
 * there is nothing to compare it with. */
static double find_fitting_factor(LqDocument *document) {
    guint node = lq_selection_get_node(document->selection);
    double size = measure(lq_scene_get_bounds(lq_document_get_scene(document),
                                              lq_transport_get_frame(document->transport), node));
    double world = measure_rest(document, node);
    gboolean is_tiny = size < world / 1500 || (size < world / 200 && size < 0.1);
    if (!(size > 0 && world > 0) || (size < 2 * world && !is_tiny))
        return 1;
    /* Centimetres for metres is by far the most common mistake. */
    double exponent = log10(get_fitting_size(world) / size);
    return pow(10, fabs(fabs(exponent) - 2) < 0.8 ? copysign(2, exponent) : round(exponent));
}

void lq_tab_offer_fitting_scale(LqTab *tab) {
    double factor = lq_world_has_selected(tab->document) ? find_fitting_factor(tab->document) : 1;
    if (factor == 1)
        return;
    g_autofree char *text =
        g_strdup_printf(factor < 1 ? _("The model seems %g times too large for this World.")
                                   : _("The model seems %g times too small for this World."),
                        MAX(factor, 1 / factor));
    g_autofree char *label = g_strdup_printf(_("Scale by %g"), factor);
    lq_toast(GTK_WIDGET(tab), text, label, "win.fit-scale");
}

void lq_tab_fit_scale(LqTab *tab, const char *target, LqProblems *problems) {
    LqObject draft = *lq_world_get_selected(tab->document);
    double factor = find_fitting_factor(tab->document);
    draft.local.scale = lq_vec3_scale(draft.local.scale, factor);
    if (factor == 1)
        lq_toast(GTK_WIDGET(tab), _("Its size already suits this World."), NULL, NULL);
    else
        lq_world_put_object(tab->document, _("Scale to Fit"), &draft, problems);
}
