/* The JSON Schema of a file format, from the form that its reader uses. Safe on any thread. */
#pragma once

#include "record/record.h"

typedef struct {
    const char *name; /* what a file's "format" holds */
    guint version;
    const LqForm *form;
    const char *const *nullable; /* members of the root that may be null; NULL, or ends with NULL */
} LqFileFormat;

/* The members and their types. Rules that involve several members are left to the
 * reader. */
void lq_schema_write(const LqFileFormat *format, LqJsonWriter *writer);
