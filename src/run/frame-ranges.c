#include "frame-ranges.h"

#include "base/error.h"
#include "base/list.h"

#define MAX_NAMED_RANGES 12

GArray *lq_frame_ranges_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(LqFrameRange));
}

void lq_frame_ranges_append(GArray *ranges, guint64 number, guint64 step) {
    LqFrameRange *last = ranges->len ? &g_array_index(ranges, LqFrameRange, ranges->len - 1) : NULL;
    if (last && number - lq_frame_range_get_last(*last) == step)
        last->end = number + 1;
    else
        g_array_append_vals(ranges, &(LqFrameRange){number, number + 1, step}, 1);
}

guint64 lq_frame_ranges_count(const GArray *ranges) {
    guint64 count = 0;
    LQ_EACH_IN_ARRAY (const LqFrameRange, range, ranges)
        count += lq_frame_range_count(*range);
    return count;
}

guint64 lq_frame_ranges_get_first(const GArray *ranges, guint64 if_empty) {
    return ranges->len > 0 ? g_array_index(ranges, LqFrameRange, 0).first : if_empty;
}

guint64 lq_frame_ranges_find_next(const GArray *ranges, guint64 number, guint64 if_none) {
    LQ_EACH_IN_ARRAY (const LqFrameRange, range, ranges) {
        if (number <= range->first)
            return range->first;
        if (number <= lq_frame_range_get_last(*range))
            return range->first + ((number - range->first - 1) / range->step + 1) * range->step;
    }
    return if_none;
}

char *lq_frame_ranges_format(const GArray *ranges) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(ranges->len, MAX_NAMED_RANGES); i++) {
        LqFrameRange range = g_array_index(ranges, LqFrameRange, i);
        g_string_append_printf(text, "%s%" PRIu64, i ? ", " : "", range.first);
        if (lq_frame_range_count(range) > 1)
            g_string_append_printf(text, _(" to %" PRIu64), lq_frame_range_get_last(range));
    }
    if (ranges->len > MAX_NAMED_RANGES)
        g_string_append(text, ", ...");
    return g_string_free(text, FALSE);
}

GArray *lq_frame_ranges_find_done(LqFrameRange all, const GArray *pending, guint64 next) {
    GArray *done = lq_frame_ranges_new();
    const LqFrameRange *ranges = (const LqFrameRange *)(void *)pending->data;
    guint at = 0;
    for (guint64 i = 0, count = lq_frame_range_count(all); i < count; i++) {
        guint64 number = all.first + i * all.step;
        while (at < pending->len && ranges[at].end <= number)
            at++;
        if (number < next || at == pending->len || number < ranges[at].first)
            lq_frame_ranges_append(done, number, all.step);
    }
    return done;
}

gboolean lq_frame_range_contains(LqFrameRange range, guint64 number) {
    return range.first <= number && number < range.end && (number - range.first) % range.step == 0;
}
