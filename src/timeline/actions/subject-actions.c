/* Actions that give the selected object, or else the viewed camera, something to move it. */
#include "timeline-private.h"

#include "edit/shots.h"
#include "subject.h"

static gboolean has_subject(LqTimeline *self) {
    return lq_subject_exists(self->document);
}

static void add_track(LqTimeline *self, GVariant *parameter) {
    if (lq_subject_add_track(self->document, g_variant_get_string(parameter, NULL)))
        lq_timeline_select_new(self, LQ_PART_TRACK);
}

static void select_track(LqTimeline *self, const char *channel) {
    const char *binding = lq_timeline_get_binding(self);
    const LqTrack *track =
        binding ? lq_sequence_find_track_for(lq_timeline_get_sequence(self), binding, channel)
                : NULL;
    if (track)
        lq_timeline_select_item(self, (LqItem){LQ_PART_TRACK, track->id});
}

static LqTarget read_target(GVariant *parameter) {
    return (LqTarget){g_variant_get_string(parameter, NULL), LQ_NONE};
}

static void add_aim(LqTimeline *self, GVariant *parameter) {
    if (lq_subject_aim(self->document, read_target(parameter)))
        select_track(self, "rotation");
}

static void keep_focus(LqTimeline *self, GVariant *parameter) {
    if (lq_subject_keep_focus(self->document, read_target(parameter)))
        select_track(self, "lens.focus_distance");
}

/* An empty id detaches it. */
static void attach(LqTimeline *self, GVariant *parameter) {
    LqTarget parent = read_target(parameter);
    lq_subject_attach(self->document, *parent.binding ? &parent : NULL);
}

/* In film time: the playback range if one is chosen; else from the playhead to the end of its shot.
 */
static LqRange choose_range(LqTimeline *self) {
    LqRange range = lq_transport_get_range(self->transport);
    LqTime now = lq_timeline_get_time(self);
    if (lq_transport_has_range(self->transport) || !lq_range_contains(range, now))
        return range;
    const LqCut *cut = lq_sequence_find_cut_at(lq_timeline_get_sequence(self), now);
    return (LqRange){now.whole, cut ? cut->range.end : range.end};
}

static void add_rail(LqTimeline *self, GVariant *parameter) {
    LqRange film = choose_range(self);
    lq_timeline_set_near(self, lq_time_from_tick(film.start), lq_time_from_tick(film.end));
    if (lq_subject_add_rail(self->document,
                            lq_time_map_bound_scene(lq_timeline_get_map(self), film)))
        lq_timeline_select_new(self, LQ_PART_RAIL);
}

const LqTimelineAction lq_subject_actions[] = {
    {"add-track", add_track, "s", has_subject},   {"add-aim", add_aim, "s", has_subject},
    {"keep-focus", keep_focus, "s", has_subject}, {"attach", attach, "s", has_subject},
    {"add-rail", add_rail, NULL, has_subject},    {0},
};
