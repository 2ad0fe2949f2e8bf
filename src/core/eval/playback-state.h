/* How far along each track, clip, rail, title and sub-sequence a frame is. Allocates nothing; text
 * is borrowed from the frame's plan. A child's ids are "<instance id>/<id>". */
#pragma once

#include "eval/frame.h"

typedef struct {
    const char *id;
    guint key;                     /* that starts the span, or that holds */
    double alpha;                  /* how much of the span's time has passed */
    LqInterpolation interpolation; /* step where a key holds */
} LqTrackProgress;

typedef struct {
    const char *id, *path;
    double alpha, distance;
    double length, error; /* of the path, in metres */
} LqRailProgress;

typedef struct {
    const char *id, *sequence_id;
    const LqSubsequence *instance;
    gboolean is_active;
    LqTime time; /* the child's, while it is active */
    guint64 laps;
} LqSubsequenceProgress;

typedef struct {
    const char *id;
    const LqAnimation *animation;
    double seconds; /* into the animation */
    double weight;  /* those of one binding add up to 1 */
} LqClipProgress;

typedef struct {
    const char *id;
    const LqTitle *title;
    const LqSequence *sequence; /* that has it */
    double opacity;
} LqShownTitle;

/* Each gives the next one and moves `cursor`, which starts at 0, past it; FALSE after the last. */

/* The keyed tracks that are writing. */
gboolean lq_frame_next_track(const LqFrame *frame, guint *cursor, LqTrackProgress *out);
/* The clips that give a pose, even if they only hold their first or last. */
gboolean lq_frame_next_clip(const LqFrame *frame, guint *cursor, LqClipProgress *out);
/* The titles whose time it is, from back to front. */
gboolean lq_frame_next_title(const LqFrame *frame, guint *cursor, LqShownTitle *out);
/* The rails whose time it is. */
gboolean lq_frame_next_rail(const LqFrame *frame, guint *cursor, LqRailProgress *out);
/* Every instance, active or not, each before those inside it. */
gboolean lq_frame_next_subsequence(const LqFrame *frame, guint *cursor, LqSubsequenceProgress *out);

/* Every title of the plan, whenever it shows. */
gboolean lq_plan_next_title(const LqPlan *plan, guint *cursor, LqShownTitle *out);
/* Whether its shot is fading or dissolving. */
gboolean lq_frame_has_transition(const LqFrame *frame);
/* Whether a fade, a dissolve or a title makes the picture differ from what the camera sees. */
gboolean lq_frame_is_mix(const LqFrame *frame);
