#include "application.h"
#include "base/installation.h"
#include "device.h"

/* With a GPU, only GTK's OpenGL renderer takes the viewport's images without a copy. Without one,
 * it takes the processor time that the viewport needs. */
static void choose_widget_renderer(void) {
    if (g_getenv("GSK_RENDERER"))
        return;
    LqDevice *gpu = lq_device_open(LQ_PROFILE_RASTER, "gpu", NULL);
    const char *renderer = gpu ? "opengl" : "cairo";
    /* The environment may change only once the driver's threads are gone. */
    g_clear_pointer(&gpu, lq_device_unref);
    g_setenv("GSK_RENDERER", renderer, FALSE);
}

int main(int argc, char **argv) {
    lq_init_locale();
    g_set_application_name("Luseq");
    choose_widget_renderer();
    g_autoptr(AdwApplication) application = lq_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
