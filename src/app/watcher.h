/* Calls a function once a set of files has changed and then been quiet for a moment, so that a
 * program that writes several of them causes one call. Main thread only. */
#pragma once

#include <gio/gio.h>

typedef struct LqWatcher LqWatcher;

LqWatcher *lq_watcher_new(GSourceOnceFunc changed, gpointer data);
void lq_watcher_free(LqWatcher *watcher);

/* `paths` are char *. Files that it already watches are watched without a gap. */
void lq_watcher_set_paths(LqWatcher *watcher, const GPtrArray *paths);
