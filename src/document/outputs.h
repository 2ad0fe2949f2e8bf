/* Commands on a document's outputs. Each is one undo step. Main thread only. */
#pragma once

#include "document.h"

typedef struct {
    const char *id, *label; /* the label is marked with N_() */
    guint across, down;     /* the ratio of its sides */
} LqOutputShape;

/* Ends with {0}. */
extern const LqOutputShape lq_output_shapes[];

/* The output that the viewport shows or, if the sequence has none, what its first would be: the
 * default settings and, for a sequence with no file yet, a video if ffmpeg is there. It borrows
 * from the document. */
LqOutput lq_outputs_get_current(LqDocument *document);
/* Puts the draft in place of the output with its id, or adds it, unless nothing would change. */
void lq_outputs_store(LqDocument *document, const LqOutput *draft);
/* Adds one like the current output, in the shape of that id, and shows it. */
void lq_outputs_add(LqDocument *document, const char *shape);
void lq_outputs_remove_current(LqDocument *document);
/* Such as "tall, 720 × 1280". The caller frees it. */
char *lq_output_describe(const LqOutput *output);
