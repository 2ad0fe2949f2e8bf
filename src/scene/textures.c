#include "codecs.h"
#include "scene.h"
#include "threads/thread-pool.h"

LqImage *lq_texture_image_decode(const LqTextureImage *image, GError **error) {
    LqImage *decoded = lq_texture_decode(image->bytes, error);
    if (!decoded)
        g_prefix_error(error, "%s: ", image->name);
    return decoded;
}

typedef struct {
    const LqTextureImage *images;
    GError **errors;
} TextureCheck;

static void check_texture(gpointer data, guint index) {
    const TextureCheck *check = data;
    g_autoptr(LqImage) image = lq_texture_decode(check->images[index].bytes, &check->errors[index]);
}

gboolean lq_scene_check_textures(const LqScene *scene, GCancellable *cancellable,
                                 LqProblems *problems) {
    g_autofree GError **errors = g_new0(GError *, scene->images.count);
    TextureCheck check = {scene->images.items, errors};
    gboolean ok = lq_parallel_for(scene->images.count, 0, check_texture, &check, cancellable, NULL);
    for (guint i = 0; i < scene->images.count; i++) {
        g_autoptr(GError) error = errors[i];
        if (error)
            lq_problems_add(problems, LQ_PROBLEM_SYNTAX, check.images[i].name, NULL, "%s",
                            error->message);
        ok = ok && !error;
    }
    return ok;
}
