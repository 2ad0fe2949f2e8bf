#include "outline-layer.h"

#include "outline.h"
#include "palette.h"
#include "silhouette.h"

/* In the widget's units. */
#define OUTLINE_THICKNESS 2

#define HIDDEN_STRENGTH 0.35

typedef struct {
    LqCamera camera;
    const LqRayScene *rays;
    guint node;
} Occlusion;

static double fade_if_hidden(double x, double y, gpointer data) {
    const Occlusion *test = data;
    LqRay ray = lq_camera_get_ray(&test->camera, x, y);
    return lq_silhouette_is_hidden(test->rays, test->node, ray) ? HIDDEN_STRENGTH : 1;
}

GdkTexture *lq_outline_layer_draw(const LqViewRequest *request, double downscale,
                                  const LqFrame *frame, const LqRayScene *rays) {
    const LqView *view = &request->main.view;
    guint width = lq_downscale_side(request->main.width, downscale);
    guint height = lq_downscale_side(request->main.height, downscale);
    g_autofree guint8 *silhouette =
        lq_silhouette_draw(request->snapshot.scene, frame, request->outlined, view,
                           width * LQ_OUTLINE_SAMPLES, height * LQ_OUTLINE_SAMPLES);
    g_autofree guint8 *band = g_malloc0_n(width, height);
    lq_outline_draw(silhouette, (int)width, (int)height,
                    lq_downscale_side(OUTLINE_THICKNESS * request->scale, downscale),
                    fade_if_hidden,
                    &(Occlusion){lq_camera_make(view, width, height), rays, request->outlined},
                    band, (int)width);
    g_autoptr(LqImage) image = lq_image_new(width, height, 8, TRUE);
    GdkRGBA color = LQ_COLOR_SELECTED;
    guint8 pixel[] = {(guint8)lrintf(255 * color.red), (guint8)lrintf(255 * color.green),
                      (guint8)lrintf(255 * color.blue), 0};
    for (gsize i = 0; i < (gsize)width * height; i++) {
        guint8 *to = memcpy((guint8 *)image->pixels + 4 * i, pixel, sizeof pixel);
        to[3] = band[i];
    }
    return lq_texture_new_for_image(image);
}
