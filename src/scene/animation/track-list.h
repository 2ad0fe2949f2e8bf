/* A sequence's tracks while imported ones are added. Private to this library. */
#pragma once

#include "animation.h"
#include "model/part-list.h"

typedef struct {
    LqSequence *sequence; /* for its clock and its file */
    LqPartList *parts;
    GHashTable *playing; /* the binding and channel of each unmuted track, to its id */
} LqTrackList;

void lq_track_list_init(LqTrackList *tracks, const LqSequence *sequence);
void lq_track_list_clear(LqTrackList *tracks);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqTrackList, lq_track_list_clear)

/* The unmuted track of that channel, borrowed; or NULL. */
const LqTrack *lq_track_list_find(const LqTrackList *tracks, const char *binding,
                                  const char *channel);
/* As lq_import_track, for at least one key. */
gboolean lq_track_list_import(LqTrackList *tracks, const char *binding, const char *channel,
                              LqKeys keys, const LqImportOptions *options, LqProblems *problems);
