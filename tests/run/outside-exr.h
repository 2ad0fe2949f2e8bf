/* OpenEXR's C++ library, which shares no code with OpenEXRCore, as a second reader. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The 32-bit samples of one channel, for the caller to free. */
void *read_exr_channel(const char *path, const char *name, int width, int height);

G_END_DECLS
