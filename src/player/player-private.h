/* The public objects' members, and conversions between the public types and the core's. */
#pragma once

#include "eval/events.h"
#include "eval/frame.h"
#include "luseq/luseq.h"

struct LuseqAsset {
    LqSequence *sequence;
    LqWorld *world; /* NULL for one loaded from source */
    LuseqTiming timing;
};

struct LuseqPlayer {
    LqLimits limits;
    LqFrame *frame; /* which holds the current plan */
    gboolean has_loaded, is_looping, has_gameplay_camera;
    LqView gameplay_camera;
    LqDiscontinuities pending; /* from a load or a rebind, kept for the next move too */
    LqEvents events;
    /* The latest move: where it began, how often it wrapped, and whether it was a jump. */
    LqTime moved_from;
    gint64 laps;
    gboolean has_jumped;
    /* What is handed out by pointer. */
    LuseqShot shot;
    LuseqEvent event;
    LuseqTrack track;
    LuseqRail rail;
    LuseqClip clip;
    LuseqSound sound;
    LuseqInstance instance;
};

/* The host's World as it stands. Its models get the animations that `cooked`, which may be NULL,
 * has for the objects of the same ids. The caller releases it. */
LqWorld *lq_world_from_host(const LuseqWorld *world, const LqWorld *cooked);
/* Makes the public shot from the frame's, with more reasons for a discontinuity. */
void lq_player_publish_shot(LuseqPlayer *player, LqDiscontinuities discontinuities);

/* Returns whether there was no error. */
bool lq_report_to_host(const LqProblems *problems, LuseqReport report, void *user_data);

LuseqTime lq_time_to_host(LqTime time);
gboolean lq_time_from_host(LuseqTime time, LqTime *out);
LuseqValue lq_value_to_host(LqType type, const LqValue *value);
LqValue lq_value_from_host(const LuseqValue *value);
LuseqView lq_view_to_host(const LqView *view);
LqView lq_view_from_host(const LuseqView *view);
