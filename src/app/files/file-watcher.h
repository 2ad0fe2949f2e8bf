/* Calls a function shortly after any of a set of files has changed. A program that writes several
 * of them causes one call. Main thread only. */
#pragma once

#include <gio/gio.h>

typedef struct LqFileWatcher LqFileWatcher;

LqFileWatcher *lq_file_watcher_new(GSourceOnceFunc changed, gpointer data);
void lq_file_watcher_free(LqFileWatcher *watcher);

/* `paths` are char *. Files that it already watches are watched without a gap. */
void lq_file_watcher_set_paths(LqFileWatcher *watcher, const GPtrArray *paths);
