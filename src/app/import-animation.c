/* Import Animation: a glTF's first animation as tracks from the playhead, read on another thread.
 */
#include "animation.h"
#include "page-actions.h"
#include "widgets.h"

typedef struct {
    LqSequence *sequence;
    LqScene *scene;
    char *path;
    guint64 frame;
    LqProblems *problems;
} Import;

static void import_free(gpointer data) {
    g_autofree Import *import = data;
    lq_sequence_unref(import->sequence);
    lq_scene_unref(import->scene);
    g_free(import->path);
    lq_problems_free(import->problems);
}

static void import_in_thread(GTask *task, gpointer object, gpointer data,
                             GCancellable *cancellable) {
    Import *import = data;
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_task_return_pointer(task,
                          lq_animation_import(import->sequence, import->scene, source, import->path,
                                              &(LqImportOptions){.start_frame = import->frame},
                                              NULL, import->problems),
                          (GDestroyNotify)lq_sequence_unref);
}

static void on_imported(GObject *object, GAsyncResult *result, gpointer data) {
    g_autoptr(LqPage) page = data;
    Import *import = g_task_get_task_data(G_TASK(result));
    g_autoptr(LqSequence) revision = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!gtk_widget_get_root(GTK_WIDGET(page)))
        return;
    LqDocument *document = lq_page_get_document(page);
    gboolean is_imported = FALSE;
    if (lq_document_get_accepted(document) == import->sequence)
        is_imported = lq_document_try_commit(document, _("Import Animation"),
                                             g_steal_pointer(&revision), import->problems);
    else
        lq_problems_add(import->problems, LQ_PROBLEM_CONFLICT, NULL, NULL,
                        _("The sequence changed while the file was loading"));
    g_autoptr(GString) report = g_string_new(NULL);
    for (guint i = 0; i < MIN(lq_problems_count(import->problems), 5); i++) {
        g_autofree char *line = lq_problem_describe(lq_problems_get(import->problems, i));
        g_string_append_printf(report, "%s%s", i > 0 ? "\n\n" : "", line);
    }
    if (report->len > 0)
        lq_alert(GTK_WIDGET(page),
                 is_imported ? _("Imported with Changes") : _("Could Not Import the Animation"),
                 report->str);
}

void lq_page_import_animation(LqPage *page, const char *path) {
    LqDocument *document = lq_page_get_document(page);
    Import import = {lq_sequence_ref(lq_document_get_accepted(document)),
                     lq_scene_ref(lq_document_get_scene(document)), g_strdup(path),
                     lq_document_get_frame_number(document), lq_problems_new()};
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_imported, g_object_ref(page));
    g_task_set_task_data(task, g_memdup2(&import, sizeof import), import_free);
    g_task_run_in_thread(task, import_in_thread);
}
