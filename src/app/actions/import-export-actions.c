/* Import and Export: a question, a file, and the work on another thread. */
#include "background.h"
#include "import-export-form.h"
#include "locations.h"
#include "tab-actions.h"
#include "widgets.h"

#define EXPORT_HEIGHT 720
#define MAX_REPORTED 5
#define SIMPLIFY_DEGREES 0.1

typedef struct {
    LqTab *page;
    LqProject project;
    guint64 frame;
    LqImportExportForm *form; /* while the question is open */
    LqImportExportChoices choices;
    char *path;
    LqProblems *problems;
    LqSequence *imported;
    gboolean is_done;
} Exchange;

static Exchange *exchange_new(LqTab *page, const char *path) {
    LqDocument *document = lq_tab_get_document(page);
    Exchange exchange = {g_object_ref(page),
                         {lq_sequence_ref(lq_document_get_accepted(document)),
                          lq_scene_ref(lq_document_get_scene(document))},
                         lq_transport_get_frame_number(document->transport),
                         .path = g_strdup(path),
                         lq_problems_new()};
    return g_memdup2(&exchange, sizeof exchange);
}

static void exchange_free(gpointer data) {
    g_autofree Exchange *exchange = data;
    g_object_unref(exchange->page);
    lq_project_clear(&exchange->project);
    g_free(exchange->path);
    lq_problems_free(exchange->problems);
    g_clear_pointer(&exchange->imported, lq_sequence_unref);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exchange, exchange_free)

static void report(const Exchange *exchange, const char *heading) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < MIN(lq_problems_count(exchange->problems), MAX_REPORTED); i++) {
        const LqProblem *problem = lq_problems_get(exchange->problems, i);
        g_autofree char *line = lq_problem_describe(problem);
        g_string_append_printf(text, "%s%s%s%s", i > 0 ? "\n\n" : "",
                               problem->place ? problem->place : "", problem->place ? ": " : "",
                               line);
    }
    if (text->len > 0)
        lq_alert(GTK_WIDGET(exchange->page), heading, text->str);
}

static void import_in_thread(gpointer data, GCancellable *cancellable) {
    Exchange *exchange = data;
    const LqImportExportChoices *choices = &exchange->choices;
    g_autoptr(LqSource) source = lq_source_new_for_files();
    LqFileImportOptions options = {choices->format,
                                   {.start_frame = exchange->frame,
                                    .simplify_metres = choices->simplify,
                                    .simplify_radians = lq_radians(SIMPLIFY_DEGREES)},
                                   .up = choices->up,
                                   .order = choices->order};
    exchange->imported = lq_import_file(exchange->project.sequence, exchange->project.scene, source,
                                        exchange->path, &options, NULL, exchange->problems);
}

static void on_imported(gpointer data) {
    Exchange *exchange = data;
    LqDocument *document = lq_tab_get_document(exchange->page);
    if (!document)
        return;
    if (lq_document_get_accepted(document) != exchange->project.sequence)
        lq_refuse_outdated_edit(exchange->problems);
    else if (exchange->imported)
        exchange->is_done = lq_document_try_commit(
            document, _("Import"), g_steal_pointer(&exchange->imported), exchange->problems);
    report(exchange,
           exchange->is_done ? _("Imported with Changes") : _("Could Not Import the File"));
}

static void on_import_confirmed(LqAnswer answer, gpointer data) {
    static const LqBackgroundSteps steps = {import_in_thread, on_imported, exchange_free};
    g_autoptr(Exchange) exchange = data;
    exchange->choices = lq_import_export_form_get_choices(exchange->form);
    if (answer == LQ_ANSWER_ACCEPT)
        lq_run_in_background(&steps, g_steal_pointer(&exchange), NULL);
}

static void ask_about_import(LqTab *page, const char *path) {
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *body = g_strdup_printf(_("“%s” becomes tracks, from the playhead on."), name);
    Exchange *exchange = exchange_new(page, path);
    lq_format_guess_for_import(source, path, &exchange->choices.format);
    exchange->form = lq_import_export_form_new(TRUE, &exchange->choices);
    lq_ask(GTK_WIDGET(page),
           &(LqQuestion){_("Import"), body, .accept = _("_Import"),
                         .extra = GTK_WIDGET(exchange->form)},
           on_import_confirmed, exchange);
}

static void import(LqTab *page, const char *target, LqProblems *problems) {
    lq_tab_choose_file(page, _("Import"), _("Poses and Animations"),
                       "json txt tum chan csv tsv gltf glb", ask_about_import);
}

static void export_in_thread(gpointer data, GCancellable *cancellable) {
    Exchange *exchange = data;
    const LqImportExportChoices *choices = &exchange->choices;
    LqProject *project = &exchange->project;
    /* The file chooser has asked before a file is replaced, but not about a folder's. */
    LqExportOptions options = {
        choices->format,         .replace = !lq_formats[choices->format].is_folder,
        .up = choices->up,       .order = choices->order,
        .width = choices->width, .height = choices->height};
    project->plan = lq_plan_prepare(project->scene->world, project->sequence, &lq_default_limits,
                                    exchange->problems);
    exchange->is_done = project->plan && lq_export_project(project, exchange->path, &options, NULL,
                                                           exchange->problems);
}

static void on_exported(gpointer data) {
    Exchange *exchange = data;
    g_autofree char *place = lq_path_describe(exchange->path);
    g_autofree char *text = g_strdup_printf(_("Exported to %s"), place);
    if (!lq_tab_get_document(exchange->page))
        return;
    if (exchange->is_done)
        lq_toast(GTK_WIDGET(exchange->page), text, NULL, NULL);
    report(exchange, exchange->is_done ? _("Exported with Changes") : _("Could Not Export"));
}

static void on_export_path_chosen(const char *path, gpointer data) {
    static const LqBackgroundSteps steps = {export_in_thread, on_exported, exchange_free};
    g_autoptr(Exchange) exchange = data;
    exchange->path = g_strdup(path);
    if (path)
        lq_run_in_background(&steps, g_steal_pointer(&exchange), NULL);
}

static void on_export_confirmed(LqAnswer answer, gpointer data) {
    g_autoptr(Exchange) exchange = data;
    exchange->choices = lq_import_export_form_get_choices(exchange->form);
    if (answer != LQ_ANSWER_ACCEPT)
        return;
    const LqFormat *format = &lq_formats[exchange->choices.format];
    g_autofree char *folder = lq_locate_folder_beside(lq_tab_get_path(exchange->page));
    GtkWidget *page = GTK_WIDGET(exchange->page);
    lq_choose_file(page,
                   &(LqFileRequest){format->is_folder ? LQ_CHOOSE_FOLDER : LQ_CHOOSE_SAVE,
                                    _("Export"), folder, format->file_name},
                   on_export_path_chosen, g_steal_pointer(&exchange));
}

static void export(LqTab *page, const char *target, LqProblems *problems) {
    Exchange *exchange = exchange_new(page, NULL);
    guint width =
        (guint)round(EXPORT_HEIGHT * lq_posing_get_aspect(lq_tab_get_document(page)->posing));
    exchange->form = lq_import_export_form_new(
        FALSE, &(LqImportExportChoices){LQ_FORMAT_GLTF, .width = width, .height = EXPORT_HEIGHT});
    lq_ask(GTK_WIDGET(page),
           &(LqQuestion){_("Export"), _("The view on every frame, for another tool."),
                         .accept = _("_Export…"), .extra = GTK_WIDGET(exchange->form)},
           on_export_confirmed, exchange);
}

const LqTabAction lq_import_export_actions[] = {
    {"import", import},
    {"export", export, .commits_typing = TRUE},
    {0},
};
