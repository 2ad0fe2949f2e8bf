/* Moving the playhead, and choosing what plays. */
#include "eval/events.h"
#include "timeline-private.h"

void lq_timeline_seek(LqTimeline *self, LqTime time) {
    lq_timeline_set_hint(self, NULL, FALSE);
    lq_transport_set_playing(self->transport, FALSE);
    lq_transport_set_time(self->transport, time);
}

static void seek_frame(LqTimeline *self, guint64 frame) {
    LqTime time;
    if (lq_clock_get_time(&self->axis.clock, frame, &time))
        lq_timeline_seek(self, time);
}

static guint64 count_frames_before(LqTimeline *self, LqTime time) {
    guint64 count = 0;
    lq_clock_count_frames_before(&self->axis.clock, time, &count);
    return count;
}

static void play(LqTimeline *self, GVariant *parameter) {
    lq_transport_set_playing(self->transport, !lq_transport_is_playing(self->transport));
}

/* From between two frames, one step lands on the nearer side's frame. */
static void step(LqTimeline *self, GVariant *parameter) {
    gint64 steps = g_variant_get_int32(parameter);
    LqTime time = lq_timeline_get_time(self);
    guint64 behind = count_frames_before(self, time);
    if (steps < 0)
        seek_frame(self, behind - MIN(behind, (guint64)-steps));
    else if (time.whole < self->axis.clock.origin)
        seek_frame(self, 0);
    else
        seek_frame(self, lq_transport_get_frame_number(self->transport) + (guint64)steps);
}

static void first_frame(LqTimeline *self, GVariant *parameter) {
    LqRange range = lq_transport_get_range(self->transport);
    seek_frame(self, count_frames_before(self, lq_time_from_tick(range.start)));
}

static void last_frame(LqTimeline *self, GVariant *parameter) {
    LqRange range = lq_transport_get_range(self->transport);
    seek_frame(self, MAX(count_frames_before(self, lq_time_from_tick(range.end)), 1) - 1);
}

static const LqKey *find_neighbour(LqKeys keys, LqTime time, gboolean is_later) {
    guint index = lq_keys_search(keys, time.whole);
    gboolean is_on_tick = index < keys.count && keys.items[index].tick == time.whole;
    if (is_on_tick && (is_later || time.num > 0))
        index++;
    if (is_later)
        return index < keys.count ? &keys.items[index] : NULL;
    return index > 0 ? &keys.items[index - 1] : NULL;
}

/* The nearest key of any row that the segment plays, to that side of the scene time. */
static const LqKey *find_in_segment(LqTimeline *self, const LqTimeSegment *segment, LqTime scene,
                                    gboolean is_later) {
    const LqKey *nearest = NULL;
    LQ_EACH (row, self->rows->list)
        LQ_EACH (lane, row->lanes) {
            const LqKey *key = find_neighbour(lane->lane.keys, scene, is_later);
            if (key && lq_time_segment_shows(segment, lq_time_from_tick(key->tick)) &&
                (!nearest || (key->tick < nearest->tick) == is_later))
                nearest = key;
        }
    return nearest;
}

static const LqKey *find_on_edge(LqTimeline *self, LqTime scene) {
    LQ_EACH (row, self->rows->list)
        LQ_EACH (lane, row->lanes)
            if (scene.num == 0 && lq_keys_find(lane->lane.keys, scene.whole))
                return lq_keys_find(lane->lane.keys, scene.whole);
    return NULL;
}

static void seek_key(LqTimeline *self, gboolean is_later) {
    const LqTimeMap *map = lq_timeline_get_map(self);
    LqTime now = lq_timeline_get_time(self);
    gint64 first = (is_later ? lq_time_map_find : lq_time_map_find_end)(map, now) - map->items;
    for (gint64 i = first; i >= 0 && i < map->count; i += is_later ? 1 : -1) {
        const LqTimeSegment *segment = &map->items[i];
        LqTime from = i == first ? lq_time_segment_to_scene(segment, now)
                      : is_later ? segment->scene.start
                                 : segment->scene.end;
        const LqKey *key = i == first ? NULL : find_on_edge(self, from);
        key = key ? key : find_in_segment(self, segment, from, is_later);
        if (key) {
            lq_timeline_seek(self, lq_time_segment_to_film(segment, lq_time_from_tick(key->tick)));
            return;
        }
    }
}

static void previous_key(LqTimeline *self, GVariant *parameter) {
    seek_key(self, FALSE);
}

static void next_key(LqTimeline *self, GVariant *parameter) {
    seek_key(self, TRUE);
}

static void go_to(LqTimeline *self, GVariant *parameter) {
    gtk_widget_grab_focus(self->time_field);
}

static void set_in(LqTimeline *self, GVariant *parameter) {
    LqRange range = lq_transport_get_range(self->transport);
    range.start = lq_timeline_get_time(self).whole;
    if (range.end <= range.start)
        range.end = lq_timeline_get_sequence(self)->range.end;
    lq_transport_set_range(self->transport, &range);
}

/* The frame at the playhead is the last that plays. */
static void set_out(LqTimeline *self, GVariant *parameter) {
    LqRange range = lq_transport_get_range(self->transport);
    LqTime end;
    if (!lq_clock_get_time(&self->axis.clock, lq_transport_get_frame_number(self->transport) + 1,
                           &end))
        return;
    range.end = MAX(end.whole, lq_timeline_get_time(self).whole + 1);
    if (range.end <= range.start)
        range.start = lq_timeline_get_sequence(self)->range.start;
    lq_transport_set_range(self->transport, &range);
}

static gboolean has_playback_range(LqTimeline *self) {
    return lq_transport_has_range(self->transport);
}

static void clear_playback_range(LqTimeline *self, GVariant *parameter) {
    lq_transport_set_range(self->transport, NULL);
    lq_timeline_update(self);
}

static gboolean has_content_past_end(LqTimeline *self) {
    const LqSequence *sequence = lq_document_get_accepted(self->document);
    return lq_sequence_get_content_end(sequence) > sequence->range.end;
}

static void extend_range(LqTimeline *self, GVariant *parameter) {
    LqTime end = lq_time_from_tick(lq_sequence_get_content_end(lq_timeline_get_sequence(self)));
    lq_clock_get_time(&self->axis.clock, count_frames_before(self, end), &end);
    LQ_COMMIT(self, _("Extend Range"), lq_edit_move_edge, (LqItem){LQ_ITEM_SEQUENCE}, LQ_EDGE_END,
              end);
}

static void seek_marker(LqTimeline *self, GVariant *parameter) {
    const LqPlan *plan = self->rows->plan;
    LqEvents events = lq_plan_find_events(
        plan, lq_timeline_get_time(self),
        lq_time_from_tick(g_variant_get_int32(parameter) > 0 ? G_MAXUINT64 : 0));
    const LqEvent *nearest = lq_events_next(&events);
    if (nearest)
        lq_timeline_seek(self, nearest->time);
}

const LqTimelineAction lq_transport_actions[] = {
    {"seek-marker", seek_marker, "i"},
    {"play", play},
    {"step", step, "i"},
    {"first-frame", first_frame},
    {"last-frame", last_frame},
    {"previous-key", previous_key},
    {"next-key", next_key},
    {"go-to", go_to},
    {"set-in", set_in},
    {"set-out", set_out},
    {"clear-playback-range", clear_playback_range, NULL, has_playback_range},
    {"extend-range", extend_range, NULL, has_content_past_end},
    {0},
};
