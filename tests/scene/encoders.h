/* The C++ libraries' own writers, to make files for their readers. The caller frees each result. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Attribute 0 is the three corners. Attribute 1 is the bytes (255, 51, 0) at each. */
GBytes *encode_draco_triangle(const float corners[9]);
/* One colour, in half floats and the lossy DWAA compression. */
void write_exr(const char *path, int width, int height, const float rgb[3]);

G_END_DECLS
