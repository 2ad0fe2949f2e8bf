/* Chooses font files for a title, and lays text out with those files alone. So a run that has
 * frozen them draws the same letters on a machine with other fonts. Private to this library, and to
 * one thread at a time. */
#pragma once

#include "media.h"

#include <pango/pangocairo.h>

/* Text is laid out at this size and then scaled, so that its lines break alike at any resolution.
 */
#define LQ_LAYOUT_EM 128

/* An empty array of LqFontFace, which owns their texts. */
GArray *lq_font_faces_new(void);
void lq_font_faces_add(GArray *faces, const char *family, const char *path);

/* A map of the machine's fonts, for the caller to release. */
PangoFontMap *lq_font_map_new_for_system(void);
/* Adds the title's own face, and then those for the characters that it lacks. On an error, the
 * faces are the nearest that there are. */
gboolean lq_fonts_choose(PangoFontMap *system, const LqTitle *title, GArray *faces, GError **error);

/* A map of only these faces, read through `source`. The caller releases it. */
PangoFontMap *lq_font_map_new(const GArray *faces, LqSource *source, GError **error);
/* The title's text, as plain text, in those faces. The caller releases it. */
PangoLayout *lq_fonts_lay_out(PangoFontMap *map, const GArray *faces, const LqTitle *title);
