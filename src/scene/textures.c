#include "codecs/codecs.h"
#include "scene.h"

LqImage *lq_texture_image_decode(const LqTextureImage *image, GError **error) {
    LqImage *decoded = lq_texture_decode(image->bytes, error);
    if (!decoded)
        g_prefix_error(error, "%s: ", image->name);
    return decoded;
}

typedef struct {
    const LqTextureImage *image;
    GError *error;
} Trial;

static void try_image(gpointer data, gpointer cancellable) {
    Trial *trial = data;
    if (g_cancellable_is_cancelled(cancellable))
        return;
    g_autoptr(LqImage) decoded = lq_texture_decode(trial->image->bytes, &trial->error);
}

gboolean lq_scene_check_textures(const LqScene *scene, GCancellable *cancellable,
                                 LqProblems *problems) {
    g_autofree Trial *trials = g_new0(Trial, scene->images.count);
    GThreadPool *pool =
        g_thread_pool_new(try_image, cancellable, (int)g_get_num_processors(), FALSE, NULL);
    for (guint i = 0; i < scene->images.count; i++) {
        trials[i].image = &scene->images.items[i];
        g_thread_pool_push(pool, &trials[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    gboolean sound = !g_cancellable_is_cancelled(cancellable);
    for (guint i = 0; i < scene->images.count; i++) {
        g_autoptr(GError) error = trials[i].error;
        if (error)
            lq_problems_add(problems, LQ_PROBLEM_SYNTAX, trials[i].image->name, NULL, "%s",
                            error->message);
        sound = sound && !error;
    }
    return sound;
}
