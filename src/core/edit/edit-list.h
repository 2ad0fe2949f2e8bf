/* A working copy of a sequence's cuts, for the commands that edit shots. Its times are exact, and
 * may fall between ticks. Writing it back refines the timebase as far as they need. It belongs to
 * one thread, and borrows from its sequence. */
#pragma once

#include "base/problems.h"
#include "edit/item.h"
#include "model/time-map.h"

typedef struct {
    LqCut cut; /* the members below replace its times, and it always names what it blends from */
    LqTime start, end, source;
    LqRatio speed;
    LqTime blend, blend_head; /* the blend may outlast the shot */
    LqTime fade_in, fade_out;
    gboolean chose_source; /* the cut itself named what it blends from */
} LqListedShot;

typedef struct {
    const LqSequence *sequence;
    LqClock clock;
    GArray *shots; /* of LqListedShot, in order of time */
    LqTime end;    /* of the range */
    /* The other parts that are in film time follow one span as it changes length. What lies inside
     * it is scaled, and what comes after it moves. */
    struct {
        LqTime start, old_end, new_end;
    } ripple;
    gboolean has_overflowed; /* then writing it back is refused */
} LqEditList;

LqEditList lq_edit_list_read(const LqSequence *sequence);
void lq_edit_list_clear(LqEditList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqEditList, lq_edit_list_clear)
/* A new revision, or NULL and a problem. */
LqSequence *lq_edit_list_write(LqEditList *list, LqProblems *problems);

static inline LqListedShot *lq_edit_list_get(const LqEditList *list, guint index) {
    return &g_array_index(list->shots, LqListedShot, index);
}

/* lq_time_map, which notes a failure in the list. */
LqTime lq_edit_list_map(LqEditList *list, LqTime time, LqTime from, LqTime to, LqRatio factor);
/* Moves the shot's start, so that its other frames show what they did. */
void lq_edit_list_trim_start(LqEditList *list, LqListedShot *shot, LqTime start);

/* For commands that move or add cuts without meaning to change what the scene does. Takes over
 * `after`, which may be NULL, and returns it with each cut playing the scene as the cut of that id
 * did in `before`. A new cut goes on from the one that it starts in. */
LqSequence *lq_edit_keep_scene_times(const LqSequence *before, LqSequence *after,
                                     LqProblems *problems);

/* The same action and blend, `factor` times as fast. The shot's ends stay. */
void lq_edit_list_speed_up(LqEditList *list, LqListedShot *shot, LqRatio factor);
/* As lq_edit_list_trim_start for a later start, but the blend loses its start too. */
void lq_edit_list_drop_start(LqEditList *list, LqListedShot *shot, LqTime start);
