/* The files that sounds and titles use, each read once through one Source. It belongs to one thread
 * at a time. An error is remembered too, and names its file. */
#pragma once

#include "base/source.h"
#include "eval/playback-state.h"
#include "eval/sounds.h"
#include "image/sprite.h"
#include "sound/audio.h"

typedef struct LqMedia LqMedia;

LqMedia *lq_media_new(LqSource *source);
void lq_media_free(LqMedia *media);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqMedia, lq_media_free)

/* So that the files which could not be read are tried again. */
void lq_media_forget_failures(LqMedia *media);

/* Each reads all that the plan's sounds or titles need, and reports what is missing or damaged.
 * Without `decodes`, damage past a sound's header is reported only once something has decoded it.
 */
gboolean lq_media_check_sounds(LqMedia *media, const LqPlan *plan, gboolean decodes,
                               LqProblems *problems);
gboolean lq_media_check_titles(LqMedia *media, const LqPlan *plan, LqProblems *problems);

/* Borrowed. `sequence` has the sound. */
LqAudio *lq_media_get_audio(LqMedia *media, const LqSequence *sequence, const LqSound *sound,
                            GError **error);
/* The same for an absolute path. */
LqAudio *lq_media_open_audio(LqMedia *media, const char *path, GError **error);

/* For a picture of that size; the caller releases it. Text whose font is not installed is drawn in
 * another. NULL if there is nothing to draw it from. */
LqSprite *lq_media_draw_title(LqMedia *media, const LqShownTitle *shown, guint width, guint height);

typedef struct {
    char *family, *path;
} LqFontFace;

/* Of LqFontFace: what a title's text is drawn with, in order of preference. Borrowed. */
const GArray *lq_media_get_faces(LqMedia *media, const LqShownTitle *shown);
/* Adds a face to those of the title with that id, in place of asking this machine for them. */
void lq_media_pin_face(LqMedia *media, const char *title, const char *family, const char *path);
