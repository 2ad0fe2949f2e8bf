/* A frame's line in frames.jsonl, written in two halves: what is known when the frame is drawn,
 * and then its files. It holds no time of day, so the same frame is always the same line. */
#pragma once

#include "preflight/job.h"

/* Opens the line's object. */
void lq_journal_line_begin(LqJsonWriter *line, const LqJob *job, const LqFrame *frame,
                           guint64 number);
/* `is_forced` marks a frame that was drawn with --force. */
void lq_journal_line_end(LqJsonWriter *line, const LqFrameFile *files, guint count,
                         gboolean is_forced);
