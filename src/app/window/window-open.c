/* Opening paths, recent files and recovered work. */
#include "compat.h"
#include "preferences.h"
#include "run.h"
#include "widgets.h"
#include "window-private.h"

static gboolean is_run(const char *path) {
    g_autofree char *manifest = g_build_filename(path, LQ_MANIFEST_NAME, NULL);
    return g_str_has_suffix(path, "/" LQ_MANIFEST_NAME) ||
           g_file_test(manifest, G_FILE_TEST_EXISTS);
}

void lq_window_open_path(LqWindow *self, const char *path) {
    g_autofree char *absolute = lq_path_from_user(path);
    if (is_run(absolute))
        lq_renders_window_open_run(lq_window_get_renders(self), absolute);
    else
        lq_window_open(self, &(LqOpenRequest){LQ_OPEN_FILE, absolute});
}

static void add_recent(LqWindow *self, const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *location = lq_path_describe(folder);
    g_autofree char *title = g_markup_escape_text(name, -1);
    g_autofree char *subtitle = g_markup_escape_text(location, -1);
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                  "title-lines", 1, "subtitle-lines", 1, "activatable", TRUE, NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "^ay", path);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "win.open-path");
    gtk_list_box_append(self->recent_list, row);

    lq_menu_add_named(self->recent_menu, name, "win.open-path", g_variant_new_bytestring(path));
}

void lq_window_show_recent(LqWindow *self) {
    g_auto(GStrv) paths = lq_preferences_get_recent();
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->recent_list, 0));)
        gtk_list_box_remove(self->recent_list, GTK_WIDGET(row));
    g_menu_remove_all(self->recent_menu);
    for (char **path = paths; *path; path++)
        add_recent(self, *path);
    gtk_widget_set_visible(self->recent_group, paths[0] != NULL);
}

typedef struct {
    LqWindow *window;
    GPtrArray *folders;
} RecoveryOffer;

static void on_recovery_answered(LqAnswer answer, gpointer data) {
    g_autofree RecoveryOffer *offer = data;
    g_autoptr(LqWindow) self = offer->window;
    g_autoptr(GPtrArray) offered = offer->folders;
    /* Another editor may have taken some since. */
    g_autoptr(GPtrArray) left = lq_list_recoveries();
    for (guint i = 0; i < left->len; i++) {
        if (!g_ptr_array_find_with_equal_func(offered, left->pdata[i], g_str_equal, NULL))
            continue;
        if (answer == LQ_ANSWER_ACCEPT)
            lq_window_open(self, &(LqOpenRequest){LQ_OPEN_RECOVERY, left->pdata[i]});
        else if (answer == LQ_ANSWER_DESTROY)
            lq_recovery_discard(left->pdata[i]);
    }
}

void lq_window_offer_recovery(LqWindow *self) {
    g_autoptr(GPtrArray) folders = lq_list_recoveries();
    if (folders->len == 0)
        return;
    g_autoptr(GString) body =
        g_string_new(_("Luseq closed unexpectedly, with unsaved changes to:"));
    for (guint i = 0; i < folders->len; i++) {
        g_autofree char *title = lq_recovery_get_title(folders->pdata[i]);
        g_string_append_printf(body, "\n%s", title);
    }
    lq_ask(GTK_WIDGET(self),
           &(LqQuestion){_("Recover Unsaved Work?"), body->str, _("_Later"), _("_Discard"),
                         _("_Recover")},
           on_recovery_answered,
           g_memdup2(&(RecoveryOffer){g_object_ref(self), g_steal_pointer(&folders)},
                     sizeof(RecoveryOffer)));
}
