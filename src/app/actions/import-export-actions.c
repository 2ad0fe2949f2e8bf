/* Import and Export: ask for options and a file, then work on another thread. */
#include "background.h"
#include "import-export-form.h"
#include "locations.h"
#include "tab-actions.h"
#include "widgets.h"

#define EXPORT_HEIGHT 720
#define SIMPLIFY_DEGREES 0.1

typedef struct {
    LqTab *tab;
    LqProject project;
    guint64 frame;
    LqImportExportForm form; /* while the question is open */
    LqImportExportChoices choices;
    char *path;
    LqProblems *problems;
    LqSequence *imported;
    gboolean is_done;
} Transfer;

static Transfer *transfer_new(LqTab *tab, const char *path) {
    LqDocument *document = tab->document;
    Transfer transfer = {g_object_ref(tab),
                         {lq_sequence_ref(lq_document_get_accepted(document)),
                          lq_scene_ref(lq_document_get_scene(document))},
                         lq_transport_get_frame_number(document->transport),
                         .path = g_strdup(path),
                         lq_problems_new()};
    return g_memdup2(&transfer, sizeof transfer);
}

static void transfer_free(gpointer data) {
    g_autofree Transfer *transfer = data;
    g_object_unref(transfer->tab);
    lq_project_clear(&transfer->project);
    g_free(transfer->path);
    lq_problems_free(transfer->problems);
    g_clear_pointer(&transfer->imported, lq_sequence_unref);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transfer, transfer_free)

static void report(const Transfer *transfer, const char *heading) {
    lq_alert_problems(GTK_WIDGET(transfer->tab), heading, transfer->problems,
                      lq_document_get_plan(transfer->tab->document));
}

static void import_in_thread(gpointer data, GCancellable *cancellable) {
    Transfer *transfer = data;
    const LqImportExportChoices *choices = &transfer->choices;
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autofree char *animation =
        choices->format == LQ_FORMAT_GLTF ? g_strdup_printf("%u", choices->animation) : NULL;
    LqFileImportOptions options = {choices->format,
                                   {animation, .start_frame = transfer->frame,
                                    .simplify_metres = choices->simplify,
                                    .simplify_radians = lq_radians(SIMPLIFY_DEGREES)},
                                   .up = choices->up,
                                   .order = choices->order,
                                   .approximates_lens = choices->approximates_lens};
    transfer->imported = lq_import_file(transfer->project.sequence, transfer->project.scene, source,
                                        transfer->path, &options, NULL, transfer->problems);
}

static void on_imported(gpointer data) {
    Transfer *transfer = data;
    LqDocument *document = transfer->tab->document;
    if (!document)
        return;
    if (lq_document_get_accepted(document) != transfer->project.sequence)
        lq_refuse_outdated_edit(transfer->problems);
    else if (transfer->imported)
        transfer->is_done = lq_document_try_commit(
            document, _("Import"), g_steal_pointer(&transfer->imported), transfer->problems);
    report(transfer,
           transfer->is_done ? _("Imported with Changes") : _("Could Not Import the File"));
}

static void on_import_confirmed(LqAnswer answer, gpointer data) {
    static const LqBackgroundSteps steps = {import_in_thread, on_imported, transfer_free};
    g_autoptr(Transfer) transfer = data;
    transfer->choices = lq_import_export_form_get_choices(&transfer->form);
    if (answer == LQ_ANSWER_ACCEPT)
        lq_run_in_background(&steps, g_steal_pointer(&transfer), NULL);
}

static void ask_about_import(LqTab *tab, const char *path) {
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *body =
        g_strdup_printf(_("“%s” is imported as tracks that start at the playhead."), name);
    Transfer *transfer = transfer_new(tab, path);
    lq_format_guess_for_import(source, path, &transfer->choices.format);
    GtkWidget *form = lq_import_export_form_init(&transfer->form, TRUE, &transfer->choices);
    g_auto(GStrv) animations =
        transfer->choices.format == LQ_FORMAT_GLTF ? lq_animation_list_labels(source, path) : NULL;
    if (animations)
        lq_import_export_form_offer_animations(&transfer->form, (const char *const *)animations);
    lq_ask(GTK_WIDGET(tab), &(LqQuestion){_("Import"), body, .accept = _("_Import"), .extra = form},
           on_import_confirmed, transfer);
}

static void import(LqTab *tab, const char *target, LqProblems *problems) {
    lq_tab_choose_file(tab, _("Import"), _("Poses and Animations"),
                       "json txt bin tum chan csv tsv gltf glb", ask_about_import);
}

static void export_in_thread(gpointer data, GCancellable *cancellable) {
    Transfer *transfer = data;
    const LqImportExportChoices *choices = &transfer->choices;
    LqProject *project = &transfer->project;
    /* The file chooser confirms replacing a file, but not the files in a folder. */
    LqExportOptions options = {
        choices->format,         .replace = !lq_formats[choices->format].is_folder,
        .up = choices->up,       .order = choices->order,
        .width = choices->width, .height = choices->height};
    project->plan = lq_plan_prepare(project->scene->world, project->sequence, &lq_default_limits,
                                    transfer->problems);
    transfer->is_done = project->plan && lq_export_project(project, transfer->path, &options, NULL,
                                                           transfer->problems);
}

static void on_exported(gpointer data) {
    Transfer *transfer = data;
    g_autofree char *location = lq_path_describe(transfer->path);
    g_autofree char *text = g_strdup_printf(_("Exported to %s"), location);
    if (!transfer->tab->document)
        return;
    if (transfer->is_done)
        lq_toast(GTK_WIDGET(transfer->tab), text, NULL, NULL);
    report(transfer, transfer->is_done ? _("Exported with Changes") : _("Could Not Export"));
}

static void on_export_path_chosen(const char *path, gpointer data) {
    static const LqBackgroundSteps steps = {export_in_thread, on_exported, transfer_free};
    g_autoptr(Transfer) transfer = data;
    transfer->path = g_strdup(path);
    if (path)
        lq_run_in_background(&steps, g_steal_pointer(&transfer), NULL);
}

static void on_export_confirmed(LqAnswer answer, gpointer data) {
    g_autoptr(Transfer) transfer = data;
    transfer->choices = lq_import_export_form_get_choices(&transfer->form);
    if (answer != LQ_ANSWER_ACCEPT)
        return;
    const LqFormat *format = &lq_formats[transfer->choices.format];
    g_autofree char *folder = lq_locate_folder_beside(lq_tab_get_path(transfer->tab));
    GtkWidget *tab = GTK_WIDGET(transfer->tab);
    lq_choose_file(tab,
                   &(LqFileRequest){format->is_folder ? LQ_CHOOSE_FOLDER : LQ_CHOOSE_SAVE,
                                    _("Export"), folder, format->file_name},
                   on_export_path_chosen, g_steal_pointer(&transfer));
}

static void export(LqTab *tab, const char *target, LqProblems *problems) {
    Transfer *transfer = transfer_new(tab, NULL);
    guint width = (guint)round(EXPORT_HEIGHT * lq_posing_get_aspect(tab->document->posing));
    GtkWidget *form = lq_import_export_form_init(
        &transfer->form, FALSE,
        &(LqImportExportChoices){LQ_FORMAT_GLTF, .width = width, .height = EXPORT_HEIGHT});
    lq_ask(GTK_WIDGET(tab),
           &(LqQuestion){_("Export"),
                         _("Write the camera’s pose and lens at every frame, for another tool."),
                         .accept = _("_Export…"), .extra = form},
           on_export_confirmed, transfer);
}

const LqTabAction lq_import_export_actions[] = {
    {"import", import},
    {"export", export, .commits_typing = TRUE},
    {0},
};
