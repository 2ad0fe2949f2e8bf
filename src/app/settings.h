/* What the editor remembers between starts. It is read from disk each time, so that several
 * editors at once see each other's changes. Main thread only. */
#pragma once

#include <glib.h>

/* NULL if it was never set. The caller frees it. */
char *lq_settings_get(const char *key);
void lq_settings_set(const char *key, const char *value);

/* The files that still exist, newest first. The caller frees the list. */
GStrv lq_settings_get_recent(void);
void lq_settings_add_recent(const char *path);
