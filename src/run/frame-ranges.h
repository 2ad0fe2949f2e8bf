/* Sets of frames, as arrays of LqFrameRange in order, all with the step of the run. */
#pragma once

#include "time/frame-time.h"

GArray *lq_frame_ranges_new(void);
/* `number` comes after all that are there. */
void lq_frame_ranges_append(GArray *ranges, guint64 number, guint64 step);
guint64 lq_frame_ranges_count(const GArray *ranges);
guint64 lq_frame_ranges_get_first(const GArray *ranges, guint64 if_empty);
/* The first frame from `number` on, or `if_none`. */
guint64 lq_frame_ranges_find_next(const GArray *ranges, guint64 number, guint64 if_none);
/* Such as "3, 40 to 95"; a long list is cut short. The caller frees it. */
char *lq_frame_ranges_format(const GArray *ranges);
/* The frames of `all` that are done once the `pending` frames before `next` are. */
GArray *lq_frame_ranges_find_done(LqFrameRange all, const GArray *pending, guint64 next);

gboolean lq_frame_range_contains(LqFrameRange range, guint64 number);
