/* Decoders of images and compressed meshes. Safe on any thread. An error gives the cause; the
 * caller names the file. */
#pragma once

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <inttypes.h>

G_BEGIN_DECLS

#include "base/error.h"
#include "image/image.h"

#define LQ_MAX_TEXTURE_SIZE 16384

/* Reads only the header of a PNG, JPEG or WebP, and refuses one past the limit. */
gboolean lq_texture_read_header(GBytes *bytes, guint *width, guint *height, guint *bits,
                                GError **error);
/* Only a PNG can have 16 bits, and keeps them. */
LqImage *lq_texture_decode(GBytes *bytes, GError **error);
/* For a run's frames: refuses a file that lacks its end. */
LqImage *lq_png_decode(GBytes *bytes, GError **error);
gboolean lq_texture_check_size(guint width, guint height, GError **error);

/* Each returns rows of red, green and blue from the top, for the caller to g_free, and refuses
 * more than `max_width` by half that. */
float *lq_radiance_decode(const guint8 *data, gsize size, guint max_width, guint *width,
                          guint *height, GError **error);
float *lq_exr_panorama_decode(const guint8 *data, gsize size, guint max_width, guint *width,
                              guint *height, GError **error);
gboolean lq_panorama_check_size(gint64 width, gint64 height, guint max_width, GError **error);

typedef struct LqDracoMesh LqDracoMesh;

LqDracoMesh *lq_draco_mesh_decode(const guint8 *data, gsize size, GError **error);
void lq_draco_mesh_free(LqDracoMesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqDracoMesh, lq_draco_mesh_free)

guint lq_draco_mesh_count_vertices(const LqDracoMesh *mesh);
guint lq_draco_mesh_count_triangles(const LqDracoMesh *mesh);
void lq_draco_mesh_get_indices(const LqDracoMesh *mesh, guint32 *out);
/* `width` numbers a vertex, with integers not normalised; `is_integer` says whether they were
 * such. FALSE where there is no attribute of that id and width. */
gboolean lq_draco_mesh_get_attribute(LqDracoMesh *mesh, guint id, guint width, float *out,
                                     gboolean *is_integer);

G_END_DECLS
