/* Film time and scene time. The range, the cuts, the gameplay blends and the playhead are in film
 * time. Keys, rails, markers and sub-sequences are in scene time. Each cut says which scene time it
 * plays and how fast, as an edit list does, so editing a shot changes no key. Until a shot is
 * edited, the two times are the same.
 *
 * A map is immutable, and borrows ids from its sequence. Conversions are exact while that fits in
 * 64 bits, and stop at the first and the last tick. */
#pragma once

#include "model/sequence.h"

/* Film time that plays the scene at one speed, with no jump: one cut, or several in a row. A gap
 * between cuts belongs to the segment before it. */
typedef struct {
    LqRange film;
    LqTick source; /* the scene time at `film.start` */
    LqRatio speed;
    /* What it plays. If no other segment plays an earlier time than the first, that one reaches
     * back to tick 0; likewise the last one reaches on to the last tick. */
    LqTimeSpan scene;
    guint jumps; /* how often the scene time has jumped, up to this segment's start */
    /* The instance that its cut keeps playing, or NULL; and the scene time that this adds. */
    const char *runs_on;
    LqRange overrun;
} LqTimeSegment;

/* In order of film time. There is at least one segment. */
typedef struct {
    guint count;
    LqTimeSegment items[];
} LqTimeMap;

/* Release it with g_free. */
LqTimeMap *lq_time_map_new(const LqSequence *sequence);
gboolean lq_time_map_is_identity(const LqTimeMap *map);

/* The segment that plays a film time. The first and last stand for all time before and after. */
const LqTimeSegment *lq_time_map_find(const LqTimeMap *map, LqTime film);
/* The same for where something ends, so that a time between two segments is the earlier one's. */
const LqTimeSegment *lq_time_map_find_end(const LqTimeMap *map, LqTime film);
/* Of the segments that play a scene time or end on it, the one that does so nearest to the film
 * times `near`. If there is none, the segment that comes closest to playing it. */
const LqTimeSegment *lq_time_map_find_scene(const LqTimeMap *map, LqTime scene, LqTimeSpan near);

/* The film times around `film` in which the scene runs on without a jump. */
LqRange lq_time_map_get_take(const LqTimeMap *map, LqTime film);

LqTime lq_time_map_to_scene(const LqTimeMap *map, LqTime film);
/* Through the segment of lq_time_map_find_end. */
LqTime lq_time_map_end_to_scene(const LqTimeMap *map, LqTime film);
/* Through the segment of lq_time_map_find_scene. */
LqTime lq_time_map_to_film(const LqTimeMap *map, LqTime scene, LqTimeSpan near);
/* From the earliest to the latest scene time that the film times `range` play. */
LqRange lq_time_map_bound_scene(const LqTimeMap *map, LqRange range);

/* These go on at the segment's speed beyond its ends. */
LqTime lq_time_segment_to_scene(const LqTimeSegment *segment, LqTime film);
LqTime lq_time_segment_to_film(const LqTimeSegment *segment, LqTime scene);
/* Whether it plays that scene time, or ends on it. */
gboolean lq_time_segment_shows(const LqTimeSegment *segment, LqTime scene);
/* The scene times at which an instance is active during this segment. While one instance runs on,
 * those that would start after its end wait. */
LqRange lq_time_segment_get_window(const LqTimeSegment *segment, const LqSubsequence *instance);

/* The segment of one cut alone, whose speed is above zero. */
LqTimeSegment lq_cut_get_segment(const LqCut *cut);
/* The same, with the sub-sequence that it keeps playing. */
LqTimeSegment lq_time_segment_make(const LqSequence *sequence, const LqCut *cut);
