/* Turns images that Vulkan left on the device into textures that GTK draws without a copy.
 * Main thread only. */
#pragma once

#include "shared-image.h"

#include <gtk/gtk.h>

typedef struct {
    GdkGLContext *context;
    LqSharingId id;
} LqGlImporter;

/* NULL unless the realized widget is drawn with OpenGL, and that can import memory. */
LqGlImporter *lq_gl_importer_new(GtkWidget *widget);
/* Its textures outlive it. */
void lq_gl_importer_free(LqGlImporter *importer);

/* NULL if the driver refuses the image. The caller releases the texture. */
GdkTexture *lq_gl_importer_import(LqGlImporter *importer, LqSharedImage *image);
