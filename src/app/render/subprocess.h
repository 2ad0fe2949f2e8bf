/* Runs `luseq`. Both functions empty `arguments`. Main thread only. */
#pragma once

#include <json-glib/json-glib.h>

/* The process gets SIGTERM if the editor dies. */
GSubprocess *lq_subprocess_spawn(GStrvBuilder *arguments, GSubprocessFlags flags, GError **error);

/* Exactly one is not NULL: its standard output or, if that is empty, why. */
typedef void (*LqOutputFunc)(const char *output, const char *failure, gpointer data);

/* Cancelling ends the process, and `done` is then not called. */
void lq_subprocess_get_output(GStrvBuilder *arguments, GCancellable *cancellable, LqOutputFunc done,
                              gpointer data);

/* Members of its JSON. One that is absent or null gives NULL or 0. */
static inline const char *lq_reply_get_text(JsonObject *reply, const char *name) {
    return json_object_get_string_member_with_default(reply, name, NULL);
}

static inline guint64 lq_reply_get_whole(JsonObject *reply, const char *name) {
    return (guint64)json_object_get_int_member_with_default(reply, name, 0);
}
