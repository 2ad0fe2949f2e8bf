/* The syntax of FBX, binary or text: a tree of named records that hold values. Everything borrows
 * the file's bytes. Each function takes a NULL record as an empty one. Any thread. */
#pragma once

#include "convert/conversion.h"
#include "convert/text.h"

typedef struct {
    char type; /* as in a binary file. Text has D or L for a number, S, and 'a' for an array */
    gboolean is_compressed;
    guint32 count; /* of a binary array */
    union {
        double number;
        gint64 whole;
        LqText bytes;
    };
} LqFbxValue;

typedef struct LqFbxRecord LqFbxRecord;
struct LqFbxRecord {
    LqText name;
    LqFbxRecord *child, *next;
    guint count;
    LqFbxValue values[];
};

/* The root holds the file's records. It refuses a version before 7.1. */
LqFbxRecord *lq_fbx_parse(const LqConversion *conversion, LqText file, GError **error);
void lq_fbx_record_free(LqFbxRecord *record);

/* Runs the statement after it for each child of `parent` that has the name, or for all with NULL.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): `record` is a name being declared.
#define LQ_EACH_RECORD(record, parent, name)                                                       \
    for (const LqFbxRecord *record = lq_fbx_find(parent, name); record;                            \
         record = lq_fbx_find_from(record->next, name))
// NOLINTEND(bugprone-macro-parentheses)
const LqFbxRecord *lq_fbx_find(const LqFbxRecord *parent, const char *name);
const LqFbxRecord *lq_fbx_find_from(const LqFbxRecord *first, const char *name);

double lq_fbx_get_number(const LqFbxRecord *record, guint index, double fallback);
gint64 lq_fbx_get_id(const LqFbxRecord *record, guint index);
/* Empty where there is none. */
LqText lq_fbx_get_text(const LqFbxRecord *record, guint index);
/* The doubles of the child of that name, for the caller to free. Empty if there is no such child,
 * and NULL if it is damaged. */
GArray *lq_fbx_read_array(const LqFbxRecord *parent, const char *name);
