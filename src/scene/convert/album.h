/* The images, samplers and textures of a .glb, made anew. Private to this library. */
#pragma once

#include "conversion.h"

typedef struct {
    LqGltf *gltf;
    GString *chunk;
    GHashTable *embedded; /* the GBytes of the images that it held, by name */
    GHashTable *textures; /* the numbers of the new ones, by image and wrapping */
} LqAlbum;

/* Takes out all that there are. The reader's lists of them are gone then. */
LqAlbum lq_album_begin(LqGltf *gltf);
/* Gives the reader the new binary chunk. */
void lq_album_end(LqAlbum *album);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqAlbum, lq_album_end)

/* `file` is a PNG, JPEG or WebP. Returns the image's number. */
guint lq_album_add_image(LqAlbum *album, GBytes *file, const char *name);
/* Makes the member `slot` of a material's `object` show an image. Returns that member, borrowed. */
JsonObject *lq_album_attach(LqAlbum *album, JsonObject *object, const char *slot, guint image,
                            const LqMapPlace *place);
