/* The .luseq.json file. Safe on any thread. */
#pragma once

#include "base/source.h"
#include "model/sequence.h"
#include "record/json-schema.h"

#define LQ_SEQUENCE_VERSION 1
/* The deepest nesting of sub-sequences. */
#define LQ_MAX_NESTING 32

extern const LqFileFormat lq_sequence_format;

/* Reads the file at the absolute `path`, and every sub-sequence that it reaches. Where only parts
 * are unreadable it still returns the rest, so that lq_plan_prepare can report on that too: use
 * or save the result only if no error was added. */
LqSequence *lq_sequence_load(LqSource *source, const char *path, LqProblems *problems);

/* The same bytes for the same document. */
GBytes *lq_sequence_serialize(const LqSequence *sequence);
/* Rewrites relative paths for the new place, and replaces the file atomically. */
gboolean lq_sequence_save(const LqSequence *sequence, const char *path, GError **error);
