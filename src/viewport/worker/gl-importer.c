#include "gl-importer.h"

#include "compat.h"

#include <epoxy/gl.h>

typedef struct {
    GdkGLContext *context;
    GLuint memory, texture;
} Import;

/* The others would copy each texture out of OpenGL again. Versions of GTK name this renderer's type
 * GskGLRenderer or GskNglRenderer, and not all have a header for it. */
static gboolean is_drawn_by_gl(GtkWidget *widget) {
    GskRenderer *renderer = gtk_native_get_renderer(gtk_widget_get_native(widget));
    return strcasestr(G_OBJECT_TYPE_NAME(renderer), "GLRenderer") != NULL;
}

LqGlImporter *lq_gl_importer_new(GtkWidget *widget) {
    if (!is_drawn_by_gl(widget))
        return NULL;
    g_autoptr(GdkGLContext) context =
        gdk_display_create_gl_context(gtk_widget_get_display(widget), NULL);
    if (!context || !gdk_gl_context_realize(context, NULL))
        return NULL;
    gdk_gl_context_make_current(context);
    if (!epoxy_has_gl_extension("GL_EXT_memory_object_fd"))
        return NULL;
    LqGlImporter *importer = g_new0(LqGlImporter, 1);
    importer->context = g_steal_pointer(&context);
    glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, importer->id.device);
    glGetUnsignedBytevEXT(GL_DRIVER_UUID_EXT, importer->id.driver);
    return importer;
}

void lq_gl_importer_free(LqGlImporter *importer) {
    g_object_unref(importer->context);
    g_free(importer);
}

static void delete_import(gpointer data) {
    g_autofree Import *import = data;
    g_autoptr(GdkGLContext) context = import->context;
    gdk_gl_context_make_current(context);
    glDeleteTextures(1, &import->texture);
    glDeleteMemoryObjectsEXT(1, &import->memory);
}

/* GTK may let go of a texture in the middle of drawing, with a context of its own current. */
static void release_import(gpointer import) {
    g_idle_add_once(delete_import, import);
}

/* OpenGL learns the layout that Vulkan left a texture in only by waiting for a semaphore. */
static gboolean acquire_texture(GLuint texture, LqSharedImage *image) {
    if (image->semaphore < 0)
        return TRUE;
    if (!epoxy_has_gl_extension("GL_EXT_semaphore_fd"))
        return FALSE;
    GLuint semaphore = 0;
    glGenSemaphoresEXT(1, &semaphore);
    glImportSemaphoreFdEXT(semaphore, GL_HANDLE_TYPE_OPAQUE_FD_EXT, g_steal_fd(&image->semaphore));
    glWaitSemaphoreEXT(semaphore, 0, NULL, 1, &texture, &(GLenum){GL_LAYOUT_GENERAL_EXT});
    /* GTK reads the texture in another context, which that wait does not order. */
    glFinish();
    glDeleteSemaphoresEXT(1, &semaphore);
    return TRUE;
}

GdkTexture *lq_gl_importer_import(LqGlImporter *importer, LqSharedImage *image) {
    Import *import = g_new0(Import, 1);
    import->context = g_object_ref(importer->context);
    gdk_gl_context_make_current(import->context);
    glCreateMemoryObjectsEXT(1, &import->memory);
    glMemoryObjectParameterivEXT(import->memory, GL_DEDICATED_MEMORY_OBJECT_EXT, &(GLint){GL_TRUE});
    glImportMemoryFdEXT(import->memory, image->size, GL_HANDLE_TYPE_OPAQUE_FD_EXT,
                        g_steal_fd(&image->memory));
    glGenTextures(1, &import->texture);
    glBindTexture(GL_TEXTURE_2D, import->texture);
    glTexStorageMem2DEXT(GL_TEXTURE_2D, 1, GL_RGBA8, (GLsizei)image->width, (GLsizei)image->height,
                         import->memory, 0);
    gboolean is_acquired = acquire_texture(import->texture, image);
    glFlush();
    if (glGetError() != GL_NO_ERROR || !is_acquired) {
        delete_import(import);
        return NULL;
    }
    return lq_texture_new_for_gl(import->context, import->texture, image->width, image->height,
                                 release_import, import);
}
