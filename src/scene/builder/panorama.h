/* The panoramas of files, and the built-in ones. Immutable and counted; private to this library. */
#pragma once

#include "scene.h"

#define LQ_MAX_PANORAMA_WIDTH 16384

/* Reads an .hdr or .exr file's bytes. The error gives the cause; the caller names the file. */
LqPanorama *lq_panorama_decode(GBytes *bytes, GError **error);
/* A clear day, brighter around the unit vector `to_sun`, or the same all round if that is zero. The
 * sun's own disc is left to a directional light. */
LqPanorama *lq_panorama_new_sky(LqVec3 to_sun);
/* A grey room with soft boxes. */
LqPanorama *lq_panorama_new_studio(void);

static inline LqPanorama *lq_panorama_ref(const LqPanorama *panorama) {
    return g_atomic_rc_box_acquire((gpointer)panorama);
}

void lq_panorama_unref(LqPanorama *panorama);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqPanorama, lq_panorama_unref)
