/* The JSON Schema of a file format, from the form that its reader uses. Safe on any thread. */
#pragma once

#include "record/record.h"

typedef struct {
    const char *name; /* what a file's "format" holds */
    guint version;
    const LqForm *form;
    const char *const *nullable; /* members of the root that may be null; ends with NULL, or is */
} LqFileFormat;

/* It holds the members and their types. What takes several members to judge is left to the reader.
 */
void lq_schema_write(const LqFileFormat *format, LqJsonWriter *writer);
