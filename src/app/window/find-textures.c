/* Asks for the folder that holds a model's textures. */
#include "compat.h"
#include "convert.h"
#include "tab.h"

typedef struct {
    LqTab *tab;
    char *model;
    LqTexturesFunc retry;
} TextureSearch;

static void on_folder_chosen(const char *folder, gpointer data) {
    g_autofree TextureSearch *search = data;
    g_autoptr(LqTab) tab = search->tab;
    g_autofree char *model = search->model;
    if (folder && gtk_widget_get_root(GTK_WIDGET(tab)))
        search->retry(tab, model, folder);
}

static void on_answered(LqAnswer answer, gpointer data) {
    TextureSearch *search = data;
    g_autofree char *folder = g_path_get_dirname(search->model);
    if (answer == LQ_ANSWER_ACCEPT && gtk_widget_get_root(GTK_WIDGET(search->tab)))
        lq_choose_file(
            GTK_WIDGET(search->tab),
            &(LqFileRequest){LQ_CHOOSE_FOLDER, _("Choose the Folder of Textures"), folder},
            on_folder_chosen, search);
    else
        on_folder_chosen(answer == LQ_ANSWER_DESTROY ? LQ_TEXTURES_OPTIONAL : NULL, search);
}

gboolean lq_tab_offer_to_find_textures(LqTab *self, const LqProblems *problems,
                                       LqTexturesFunc retry) {
    guint count = lq_problems_count(problems);
    const LqProblem *last = count ? lq_problems_get(problems, count - 1) : NULL;
    if (!last || !(last->offers & LQ_REPAIR_FIND_TEXTURES))
        return FALSE;
    g_autofree char *cause = g_utf8_make_valid(last->message, -1);
    g_autofree char *body =
        lq_join_sentences(cause, _("Choose a folder that holds it, or go on without it"));
    TextureSearch search = {g_object_ref(self), g_strdup(last->file), retry};
    lq_ask(GTK_WIDGET(self),
           &(LqQuestion){_("A Texture Is Missing"), body, .destroy = _("Go On _Without"),
                         .accept = _("Choose _Folder…")},
           on_answered, g_memdup2(&search, sizeof search));
    return TRUE;
}
