/* Asks for the folder that holds a model's textures, or whether to go on without some. */
#include "compat.h"
#include "convert.h"
#include "tab.h"

typedef struct {
    LqTab *tab;
    char *model;
    LqTexturesFunc retry;
} TextureSearch;

static void finish(TextureSearch *search, gboolean goes_on, LqTextureOptions textures) {
    if (goes_on && gtk_widget_get_root(GTK_WIDGET(search->tab)))
        search->retry(search->tab, search->model, textures);
    g_object_unref(search->tab);
    g_free(search->model);
    g_free(search);
}

static void on_folder_chosen(const char *folder, gpointer search) {
    finish(search, folder != NULL, (LqTextureOptions){g_intern_string(folder)});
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
        finish(search, answer == LQ_ANSWER_DESTROY,
               (LqTextureOptions){search->tab->textures.folder, TRUE});
}

gboolean lq_tab_offer_to_find_textures(LqTab *self, const LqProblems *problems,
                                       LqTexturesFunc retry) {
    guint count = lq_problems_count(problems);
    const LqProblem *last = count ? lq_problems_get(problems, count - 1) : NULL;
    if (!last || !(last->offers & LQ_REPAIR_SKIP_TEXTURES))
        return FALSE;
    gboolean is_missing = (last->offers & LQ_REPAIR_FIND_TEXTURES) != 0;
    g_autofree char *cause = g_utf8_make_valid(last->message, -1);
    g_autofree char *body = lq_join_sentences(
        cause, is_missing ? _("Choose a folder that holds it, or go on without it")
                          : _("You can also go on without that texture"));
    TextureSearch search = {g_object_ref(self), g_strdup(last->file), retry};
    lq_ask(GTK_WIDGET(self),
           &(LqQuestion){is_missing ? _("A Texture Is Missing") : _("A Texture Cannot Be Shown"),
                         body, .destroy = _("Go On _Without"),
                         .accept = is_missing ? _("Choose _Folder…") : NULL},
           on_answered, g_memdup2(&search, sizeof search));
    return TRUE;
}
