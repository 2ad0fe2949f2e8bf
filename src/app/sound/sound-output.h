/* The sound card, through GStreamer. It plays one endless stream, so a seek costs no restart: a new
 * programme simply follows the samples that are already on their way. Main thread only, but for
 * lq_sound_output_new. */
#pragma once

#include "sound/soundtrack.h"

#include <glib-object.h>

/* Samples of a soundtrack at LQ_USUAL_SAMPLE_RATE. Zeroed, it is silence. */
typedef struct {
    gint64 first, end;
    double loop;       /* after `end`, it goes back by so many samples; or 0 */
    gboolean is_grain; /* a moment's worth, with soft ends, for scrubbing */
} LqProgramme;

/* Fills `count` stereo frames, from `offset` into the programme. A pure function. */
void lq_programme_mix(const LqProgramme *programme, const LqSoundtrack *soundtrack, gint64 offset,
                      guint count, float *out);

typedef struct LqSoundOutput LqSoundOutput;

/* Opens the default device, which can take seconds. NULL if there is none. */
LqSoundOutput *lq_sound_output_new(void);
void lq_sound_output_free(LqSoundOutput *self);

void lq_sound_output_set_soundtrack(LqSoundOutput *self, LqSoundtrack *soundtrack);
void lq_sound_output_play(LqSoundOutput *self, LqProgramme programme);
/* Lets go of the device, until the next programme. */
void lq_sound_output_rest(LqSoundOutput *self);
/* How much of the programme has been heard, by the card's clock. */
gint64 lq_sound_output_get_microseconds(LqSoundOutput *self);
/* Whether the device has failed, as when it is unplugged. It then stays so. */
gboolean lq_sound_output_has_failed(LqSoundOutput *self);
