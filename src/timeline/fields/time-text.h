/* Times as users read and type them. Pure functions; none needs a display. */
#pragma once

#include "time/frame-time.h"

typedef enum {
    LQ_TIME_FRAMES,
    LQ_TIME_SECONDS,
    LQ_TIME_TIMECODE,
    LQ_TIME_DROP_FRAME, /* plain timecode, at a rate that drops none */
} LqTimeFormat;

/* Counted from the start of the range. A time that no timecode names is shown in frames. */
LqShortText lq_time_show(const LqClock *clock, LqTime time, LqTimeFormat format);
/* Reads "10.5f", "2,5 s" or "00:00:02:12" exactly. A bare number is in frames, or in seconds where
 * that is the format; where the format is drop-frame, so is any timecode. */
gboolean lq_time_read(const LqClock *clock, const char *text, LqTimeFormat format, LqTime *out,
                      GError **error);

/* As a percentage, such as "80%" or "33.3%". */
LqShortText lq_speed_show(LqRatio speed);
