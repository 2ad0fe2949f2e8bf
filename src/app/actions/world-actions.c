/* Actions that edit and save the World. */
#include "files/save-dialogs.h"
#include "tab-actions.h"
#include "world-edit.h"

static gboolean has_world_file(LqDocument *document) {
    return lq_document_get_scene(document)->file != NULL;
}

static gboolean has_panorama(LqDocument *document) {
    return lq_world_get_environment(document).panorama != NULL;
}

static void show_world_page(LqTab *tab) {
    lq_inspector_show_page(tab->inspector, "world");
}

static LqVec3 get_drop_position(LqTab *tab) {
    return lq_viewport_get_focus_point(tab->viewport);
}

static void add_shape(LqTab *tab, const char *name, LqProblems *problems) {
    guint shape = lq_property_find_value(&lq_shape_property, name);
    g_return_if_fail(shape != LQ_NONE);
    if (lq_world_add_shape(tab->document, shape, get_drop_position(tab), problems))
        show_world_page(tab);
}

static void add_light(LqTab *tab, const char *name, LqProblems *problems) {
    guint type = lq_property_find_value(&lq_light_type_property, name);
    g_return_if_fail(type != LQ_NONE);
    if (lq_world_add_light(tab->document, type, get_drop_position(tab), problems))
        show_world_page(tab);
}

static void place_with_textures(LqTab *tab, const char *path, LqTextureOptions textures);

static void on_loaded(gboolean succeeded, const LqProblems *problems, gpointer data) {
    g_autoptr(LqTab) tab = data;
    if (!gtk_widget_get_root(GTK_WIDGET(tab)))
        return;
    gtk_widget_set_cursor(GTK_WIDGET(tab), NULL);
    if (succeeded) {
        show_world_page(tab);
        lq_alert_conversion(GTK_WIDGET(tab), problems);
        return;
    }
    g_autofree char *reason = lq_explain_refusal(problems, NULL);
    if (!lq_tab_offer_to_find_textures(tab, problems, place_with_textures))
        lq_alert(GTK_WIDGET(tab), _("Could Not Use the File"), reason);
}

static void on_placed(gboolean succeeded, const LqProblems *problems, gpointer tab) {
    if (succeeded && gtk_widget_get_root(tab))
        lq_tab_offer_fitting_scale(tab);
    on_loaded(succeeded, problems, tab);
}

static void place_with_textures(LqTab *tab, const char *path, LqTextureOptions textures) {
    gtk_widget_set_cursor_from_name(GTK_WIDGET(tab), "progress");
    tab->textures = textures;
    lq_world_place_model_async(tab->document, lq_storage_get_source(tab->storage), path, textures,
                               get_drop_position(tab), on_placed, g_object_ref(tab));
}

static void place_model_at(LqTab *tab, const char *path) {
    place_with_textures(tab, path, (LqTextureOptions){0});
}

static void place_model(LqTab *tab, const char *target, LqProblems *problems) {
    lq_tab_choose_file(tab, _("Place Model"), _("Models"), LQ_MODEL_SUFFIXES, place_model_at);
}

/* An empty target is the default materials. */
static void choose_variant(LqTab *tab, const char *target, LqProblems *problems) {
    if (lq_world_find_selected_model(tab->document) == LQ_NONE)
        return;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(tab), "progress");
    lq_world_set_variant_async(tab->document, lq_storage_get_source(tab->storage),
                               *target ? target : NULL, on_loaded, g_object_ref(tab));
}

static void use_panorama(LqTab *tab, const char *path) {
    gtk_widget_set_cursor_from_name(GTK_WIDGET(tab), "progress");
    lq_world_set_panorama_async(tab->document, lq_storage_get_source(tab->storage), path, on_loaded,
                                g_object_ref(tab));
}

static void choose_panorama(LqTab *tab, const char *target, LqProblems *problems) {
    lq_tab_choose_file(tab, _("Choose Panorama"), _("Panoramas"), "hdr exr", use_panorama);
}

static void clear_panorama(LqTab *tab, const char *target, LqProblems *problems) {
    LqWorldEnvironment environment = lq_world_get_environment(tab->document);
    environment.panorama = NULL;
    lq_world_set_environment(tab->document, &environment, problems);
}

static void edit_environment(LqTab *tab, const char *target, LqProblems *problems) {
    lq_selection_set_binding(tab->document->selection, NULL);
    show_world_page(tab);
}

static void apply_pose(LqTab *tab, const char *target, LqProblems *problems) {
    lq_world_apply_pose(tab->document, problems);
}

static void duplicate(LqTab *tab, const char *target, LqProblems *problems) {
    lq_world_duplicate(tab->document, lq_world_get_selected(tab->document), problems);
}

static void remove_object(LqDocument *document, const char *id, guint choice,
                          LqProblems *problems) {
    lq_world_remove(document, id, problems);
}

void lq_tab_delete_object(LqTab *tab, LqProblems *problems) {
    LqDocument *document = tab->document;
    const char *id = lq_world_get_selected(document)->id;
    g_autofree char *also = lq_world_describe_removal(document, id);
    g_autofree char *name = lq_describe_selection(document);
    g_autofree char *heading = g_strdup_printf(_("Remove “%s” from the World?"), name);
    lq_tab_confirm_removal(tab, heading, also, id, remove_object, problems);
}

static LqMat4 get_world_matrix(const LqWorldFile *file, const char *id) {
    const LqObject *object = id ? lq_world_file_find(file, id) : NULL;
    if (!object)
        return LQ_MAT4_IDENTITY;
    LqMat4 parent = get_world_matrix(file, object->parent);
    LqMat4 local = lq_mat4_from_transform(&object->local);
    return lq_mat4_multiply(&parent, &local);
}

/* Choice 0 is no parent. The object keeps its world transform, unless that needs a shear. */
static void reparent(LqDocument *document, const char *id, guint choice, LqProblems *problems) {
    const LqWorldFile *file = lq_document_get_scene(document)->file;
    LqObject draft = *lq_world_file_find(file, id);
    draft.parent =
        choice > 0 && choice <= file->objects.count ? file->objects.items[choice - 1].id : NULL;
    LqMat4 own = get_world_matrix(file, id), parent = get_world_matrix(file, draft.parent), inverse;
    LqTransform local;
    if (lq_mat4_invert(&parent, &inverse)) {
        own = lq_mat4_multiply(&inverse, &own);
        if (lq_mat4_to_transform(&own, &local))
            draft.local = local;
    }
    lq_world_put_object(document, _("Set Parent"), &draft, problems);
}

static void set_parent(LqTab *tab, const char *target, LqProblems *problems) {
    const LqObject *selected = lq_world_get_selected(tab->document);
    GtkStringList *choices = gtk_string_list_new((const char *const[]){_("No Parent"), NULL});
    guint current = 0;
    LQ_EACH (object, lq_document_get_scene(tab->document)->file->objects) {
        if (g_strcmp0(object->id, selected->parent) == 0)
            current = g_list_model_get_n_items(G_LIST_MODEL(choices));
        gtk_string_list_take(choices, lq_object_describe(object));
    }
    lq_tab_confirm(
        tab, (LqQuestion){_("Set Parent"), _("An object follows its parent."), .accept = _("_Set")},
        choices, current, selected->id, reparent);
}

static void save_world(LqTab *tab, const char *target, LqProblems *problems) {
    lq_save(GTK_WIDGET(tab), tab->storage, LQ_SAVE_WORLD, NULL, NULL);
}

static void save_world_as(LqTab *tab, const char *target, LqProblems *problems) {
    lq_save(GTK_WIDGET(tab), tab->storage, LQ_SAVE_WORLD | LQ_SAVE_AS, NULL, NULL);
}

const LqTabAction lq_world_actions[] = {
    {"add-shape", add_shape, .takes_target = TRUE},
    {"add-light", add_light, .takes_target = TRUE},
    {"place-model", place_model},
    {"choose-variant", choose_variant, .takes_target = TRUE},
    {"edit-environment", edit_environment},
    {"choose-panorama", choose_panorama},
    {"clear-panorama", clear_panorama, has_panorama},
    {"apply-pose", apply_pose, lq_world_has_selected},
    {"duplicate", duplicate, lq_world_has_selected},
    {"set-parent", set_parent, lq_world_has_selected},
    {"fit-scale", lq_tab_fit_scale, lq_world_has_selected},
    {"save-world", save_world, has_world_file, .commits_typing = TRUE},
    {"save-world-as", save_world_as, has_world_file, .commits_typing = TRUE},
    {0},
};
