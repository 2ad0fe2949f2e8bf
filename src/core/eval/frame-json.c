#include "eval/frame-json.h"

#include "eval/frame-private.h"
#include "eval/playback-state.h"

static void write_lens(const LqLens *lens, LqJsonWriter *writer) {
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++) {
        if (lq_channels[channel].group != LQ_GROUP_LENS)
            continue;
        LqValue value = lq_channel_get(channel, lens);
        lq_json_put_value(writer, lq_channels[channel].path, &value);
    }
}

static void write_discontinuities(LqDiscontinuities discontinuities, LqJsonWriter *writer) {
    static const char *const names[] = {"cut", "projection", "loop", "seek", "plan", "binding"};
    lq_json_put_flag(writer, "discontinuity", discontinuities != LQ_DISCONTINUITY_NONE);
    lq_json_begin_array(writer, "discontinuity_causes", LQ_JSON_INLINE);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        if (discontinuities & (1U << i))
            lq_json_put_text(writer, NULL, names[i]);
    lq_json_end_array(writer);
}

static void write_mix(const LqFrame *frame, LqJsonWriter *writer) {
    const LqShot *shot = &frame->shot;
    LqShownTitle title;
    lq_json_begin_object(writer, "mix", LQ_JSON_INLINE);
    lq_json_put_number(writer, "fade", shot->fade);
    if (shot->dissolve_from) {
        lq_json_begin_object(writer, "dissolve", LQ_JSON_INLINE);
        lq_json_put_text(writer, "from", shot->dissolve_from);
        lq_json_put_number(writer, "alpha", shot->dissolve_alpha);
        lq_json_end_object(writer);
    }
    lq_json_begin_object(writer, "titles", LQ_JSON_INLINE);
    for (guint cursor = 0; lq_frame_next_title(frame, &cursor, &title);)
        lq_json_put_number(writer, title.id, title.opacity);
    lq_json_end_object(writer);
    lq_json_end_object(writer);
}

void lq_frame_write_shot(const LqFrame *frame, const LqClock *clock, guint64 number,
                         LqJsonWriter *writer) {
    const LqShot *shot = &frame->shot;
    g_return_if_fail(frame->has_shot);
    LqTime time = lq_frame_get_time(frame);
    LqValue translation = lq_value_from_vec3(shot->view.translation);
    LqValue rotation = lq_value_from_quat(shot->view.rotation);
    lq_json_put_whole(writer, "frame", number);
    lq_json_put_text(writer, "tick", lq_time_format(time).text);
    lq_json_put_text(writer, "seconds", lq_time_format_seconds(time, clock->ticks_per_second).text);
    lq_json_begin_object(writer, "camera", LQ_JSON_INLINE);
    lq_json_put_text(writer, "binding", shot->camera->id);
    lq_json_put_value(writer, "translation", &translation);
    lq_json_put_value(writer, "rotation", &rotation);
    write_lens(&shot->view.lens, writer);
    lq_json_put_text(writer, "cut", shot->cut ? shot->cut->id : NULL);
    lq_json_put_flag(writer, "cut_fired", shot->cut_fired);
    write_discontinuities(shot->discontinuities, writer);
    lq_json_end_object(writer);
    if (lq_frame_is_mix(frame))
        write_mix(frame, writer);
}

static gboolean is_always_shown(const LqProperty *property) {
    return property->group == LQ_GROUP_POSE || property->group == LQ_GROUP_OBJECT ||
           property->group == LQ_GROUP_LENS;
}

static void write_binding(const LqFrame *frame, const LqPlanBinding *binding,
                          LqJsonWriter *writer) {
    const LqPlanTarget *target = lq_plan_get_target(frame->plan, binding->target);
    g_autoptr(GPtrArray) properties = lq_node_list_properties(target->node);
    lq_json_begin_object(writer, binding->id, LQ_JSON_INLINE);
    LQ_EACH_POINTER (const LqProperty, property, properties) {
        if (!is_always_shown(property) &&
            !(target->used_properties && g_ptr_array_find(target->used_properties, property, NULL)))
            continue;
        LqValue value =
            lq_value_from_numbers(property, frame->numbers + lq_target_get_slot(target, property));
        lq_json_put_value(writer, property->path, &value);
    }
    lq_json_put_numbers(writer, "world", frame->poses[target->pose].world.m, 16);
    lq_json_end_object(writer);
}

static void write_tracks(const LqFrame *frame, LqJsonWriter *writer) {
    LqTrackProgress track;
    lq_json_begin_object(writer, "tracks", LQ_JSON_INLINE);
    for (guint cursor = 0; lq_frame_next_track(frame, &cursor, &track);) {
        lq_json_begin_object(writer, track.id, LQ_JSON_INLINE);
        lq_json_put_whole(writer, "key", track.key);
        lq_json_put_number(writer, "alpha", track.alpha);
        lq_json_put_text(writer, "interpolation",
                         lq_form_interpolation.choices[track.interpolation]);
        lq_json_end_object(writer);
    }
    lq_json_end_object(writer);
}

static void write_blend(const LqShot *shot, LqJsonWriter *writer) {
    lq_json_begin_object(writer, "blend", LQ_JSON_INLINE);
    lq_json_put_text(writer, "from", shot->blend_from->id);
    lq_json_put_number(writer, "alpha", shot->blend_alpha);
    lq_json_end_object(writer);
}

static void write_clips(const LqFrame *frame, LqJsonWriter *writer) {
    LqClipProgress clip;
    guint cursor = 0;
    if (frame->plan->largest_pose == 0 || !lq_frame_next_clip(frame, &cursor, &clip))
        return;
    lq_json_begin_object(writer, "clips", LQ_JSON_INLINE);
    do {
        lq_json_begin_object(writer, clip.id, LQ_JSON_INLINE);
        lq_json_put_number(writer, "seconds", clip.seconds);
        lq_json_put_number(writer, "weight", clip.weight);
        lq_json_end_object(writer);
    } while (lq_frame_next_clip(frame, &cursor, &clip));
    lq_json_end_object(writer);
}

static void write_rails(const LqFrame *frame, LqJsonWriter *writer) {
    LqRailProgress rail;
    guint cursor = 0;
    if (!lq_frame_next_rail(frame, &cursor, &rail))
        return;
    lq_json_begin_object(writer, "rails", LQ_JSON_INLINE);
    do {
        lq_json_begin_object(writer, rail.id, LQ_JSON_INLINE);
        lq_json_put_number(writer, "alpha", rail.alpha);
        lq_json_put_number(writer, "distance", rail.distance);
        lq_json_put_text(writer, "path", rail.path);
        lq_json_put_number(writer, "length", rail.length);
        lq_json_put_number(writer, "error", rail.error);
        lq_json_end_object(writer);
    } while (lq_frame_next_rail(frame, &cursor, &rail));
    lq_json_end_object(writer);
}

/* Returns whether any is active. */
static gboolean write_instances(const LqFrame *frame, LqJsonWriter *writer) {
    LqSubsequenceProgress each;
    gboolean any_is_active = FALSE;
    lq_json_begin_array(writer, "instances", LQ_JSON_INLINE);
    for (guint cursor = 0; lq_frame_next_subsequence(frame, &cursor, &each);) {
        lq_json_begin_object(writer, NULL, LQ_JSON_INLINE);
        lq_json_put_text(writer, "id", each.id);
        lq_json_put_text(writer, "path", each.instance->path);
        lq_json_put_text(writer, "sequence", each.sequence_id);
        lq_json_put_whole(writer, "start", each.instance->start);
        lq_json_put_whole(writer, "duration", each.instance->duration);
        lq_json_put_flag(writer, "active", each.is_active);
        lq_json_end_object(writer);
        any_is_active |= each.is_active;
    }
    lq_json_end_array(writer);
    return any_is_active;
}

static void write_subsequences(const LqFrame *frame, LqJsonWriter *writer) {
    LqSubsequenceProgress each;
    lq_json_begin_object(writer, "subsequences", LQ_JSON_INLINE);
    for (guint cursor = 0; lq_frame_next_subsequence(frame, &cursor, &each);) {
        if (!each.is_active)
            continue;
        lq_json_begin_object(writer, each.id, LQ_JSON_INLINE);
        lq_json_put_text(writer, "tick", lq_time_format(each.time).text);
        lq_json_put_whole(writer, "laps", each.laps);
        lq_json_end_object(writer);
    }
    lq_json_end_object(writer);
}

static void write_gameplay(const LqShot *shot, LqJsonWriter *writer) {
    lq_json_begin_object(writer, "gameplay", LQ_JSON_INLINE);
    lq_json_put_text(writer, "id", shot->gameplay->id);
    lq_json_put_number(writer, "alpha", shot->gameplay_alpha);
    lq_json_put_flag(writer, "restore_gameplay_camera", shot->gameplay->restore_gameplay_camera);
    if (shot->control) {
        lq_json_begin_object(writer, "control", LQ_JSON_INLINE);
        lq_json_put_text(writer, "id", shot->control->id);
        lq_json_put_flag(writer, "player", shot->control->player);
        lq_json_put_flag(writer, "camera", shot->control->camera);
        lq_json_put_flag(writer, "movement", shot->control->movement);
        lq_json_put_flag(writer, "paused", shot->control->paused);
        lq_json_end_object(writer);
    }
    lq_json_end_object(writer);
}

static void write_events(const LqFrame *frame, const LqClock *clock, guint64 number,
                         LqJsonWriter *writer) {
    LqTime time = lq_frame_get_time(frame), previous;
    LqEvents events = number > 0 && lq_clock_get_time(clock, number - 1, &previous)
                          ? lq_plan_find_events(frame->plan, previous, time)
                          : lq_plan_find_events_at(frame->plan, time);
    if (events.left == 0)
        return;
    lq_json_begin_array(writer, "events", LQ_JSON_INLINE);
    for (const LqEvent *event; (event = lq_events_next(&events));) {
        lq_json_begin_object(writer, NULL, LQ_JSON_INLINE);
        lq_json_put_text(writer, "id", event->id);
        lq_json_put_text(writer, "name", lq_marker_get_name(event->marker));
        lq_json_put_text(writer, "tick", lq_time_format(event->time).text);
        lq_json_put_verbatim(writer, "payload",
                             event->marker->payload ? event->marker->payload : "null");
        lq_json_end_object(writer);
    }
    lq_json_end_array(writer);
}

void lq_frame_write_line(const LqFrame *frame, const LqClock *clock, guint64 number, GString *out) {
    LqJsonWriter writer = {.out = out};
    lq_json_begin_object(&writer, NULL, LQ_JSON_INLINE);
    lq_frame_write_shot(frame, clock, number, &writer);
    lq_json_begin_object(&writer, "bindings", LQ_JSON_INLINE);
    for (guint i = 0; i < lq_plan_count_bindings(frame->plan); i++)
        write_binding(frame, lq_plan_get_binding(frame->plan, i), &writer);
    lq_json_end_object(&writer);
    if (!lq_time_map_is_identity(lq_plan_get_time_map(frame->plan)))
        lq_json_put_text(&writer, "scene_tick",
                         lq_time_format(lq_frame_get_scene_time(frame)).text);
    write_tracks(frame, &writer);
    if (frame->shot.blend_from)
        write_blend(&frame->shot, &writer);
    write_clips(frame, &writer);
    write_rails(frame, &writer);
    if (frame->plan->timelines->len > 1 && write_instances(frame, &writer))
        write_subsequences(frame, &writer);
    if (frame->shot.gameplay)
        write_gameplay(&frame->shot, &writer);
    write_events(frame, clock, number, &writer);
    lq_json_end_object(&writer);
}
