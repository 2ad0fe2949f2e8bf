/* A Source that records every file read through it, for a run to freeze. frozen-inputs.h reads them
 * back. */
#pragma once

#include "base/source.h"
#include "run.h"

/* Belongs to one thread, though any may read its Source. */
typedef struct LqInputRecorder LqInputRecorder;

LqInputRecorder *lq_input_recorder_new(void);
void lq_input_recorder_free(LqInputRecorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqInputRecorder, lq_input_recorder_free)

/* Reads each file once, so that a file which changes meanwhile is the same to every loader.
 * Borrowed, and not to be read after the recorder is gone. */
LqSource *lq_input_recorder_get_source(LqInputRecorder *recorder);
guint64 lq_input_recorder_count_bytes(const LqInputRecorder *recorder);

/* Fills two empty arrays, in order of path: `inputs` with LqRunInput, and `contents` with their
 * GBytes. Both borrow from the recorder. The frozen copies keep their places relative to one
 * another, so that the sequence opens from there too. */
void lq_input_recorder_list(LqInputRecorder *recorder, GArray *inputs, GPtrArray *contents);
