/* Reading JSON exactly, with a problem that names the place for everything that is not as it
 * should be. A document and its cursors belong to one thread. */
#pragma once

#include "base/problems.h"

#include <json-glib/json-glib.h>

#define LQ_JSON_MAX_BYTES ((gsize)512 << 20)
#define LQ_JSON_MAX_DEPTH 128

typedef struct LqJsonDocument LqJsonDocument;

/* A place in a document. It points at its parent, so keep that in a variable that outlives it. */
typedef struct LqJson {
    JsonNode *node; /* NULL for a member that is absent */
    const struct LqJson *parent;
    const char *member; /* NULL for an element */
    guint index;
    LqJsonDocument *document;
} LqJson;

/* Accepts standard JSON, with or without a byte-order mark, and no member twice. `problems` must
 * outlive the document: every reader below reports to it. NULL where the text is refused. */
LqJsonDocument *lq_json_parse(GBytes *text, const char *file, LqProblems *problems);
/* The same, checking the "format" and "version" that open each of Luseq's files. */
LqJsonDocument *lq_json_parse_format(GBytes *text, const char *file, const char *format,
                                     guint newest_version, LqProblems *problems);
void lq_json_document_free(LqJsonDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqJsonDocument, lq_json_document_free)

LqJson lq_json_get_root(LqJsonDocument *document);
/* Absent where `object` is absent or no object. */
LqJson lq_json_get_member(const LqJson *object, const char *name);
LqJson lq_json_get_element(const LqJson *array, guint index);
/* 0 for anything but an array. */
guint lq_json_count(const LqJson *array);
// NOLINTNEXTLINE(bugprone-macro-parentheses): `item` is a name being declared.
#define LQ_EACH_JSON(item, array)                                                                  \
    LQ_EACH_AT(LqJson item, item, lq_json_count(array), lq_json_get_element(array, item##_at))
/* G_TYPE_STRING, G_TYPE_BOOLEAN and so on; G_TYPE_INVALID for null and for what is absent. */
GType lq_json_get_type_held(const LqJson *json);
/* A finite one. */
gboolean lq_json_holds_number(const LqJson *json);
/* Any value as one line of JSON, with its numbers as they were typed. The caller frees it. */
char *lq_json_dup_text(const LqJson *json);

/* Adds a problem at this place, with the ids of the objects around it. */
LqProblem *lq_json_report(const LqJson *json, LqProblemKind kind, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Reports what is here instead of `wanted`, such as "a string", and returns FALSE. */
gboolean lq_json_refuse(const LqJson *json, const char *wanted);

/* Each reports a value that is absent or of another type, returns FALSE and leaves `out` alone.
 * For an optional member, test `json.node` first. Text is borrowed from the document. */
gboolean lq_json_expect_object(const LqJson *json);
gboolean lq_json_expect_array(const LqJson *json);
gboolean lq_json_read_text(const LqJson *json, const char **out);
gboolean lq_json_read_flag(const LqJson *json, gboolean *out);
/* Finite. */
gboolean lq_json_read_number(const LqJson *json, double *out);
/* An array of exactly `count` finite numbers. */
gboolean lq_json_read_numbers(const LqJson *json, guint count, double *out);
/* 0 to `max`: a number up to 2^53, which may be written 48.0, or a decimal string. */
gboolean lq_json_read_whole(const LqJson *json, guint64 max, guint64 *out);
/* The index of the text in `choices`, which ends with NULL. */
gboolean lq_json_read_choice(const LqJson *json, const char *const *choices, guint *out);

/* Where later reports go, in place of the list that it was parsed with. */
void lq_json_document_set_problems(LqJsonDocument *document, LqProblems *problems);
