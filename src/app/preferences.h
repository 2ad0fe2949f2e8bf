/* What the editor remembers between starts. Main thread only. */
#pragma once

#include <gio/gio.h>

/* Borrowed. data/local.luseq.Editor.gschema.xml has the keys. */
GSettings *lq_preferences_get_default(void);

/* The files that still exist, newest first. The caller frees the list. */
GStrv lq_preferences_get_recent(void);
void lq_preferences_add_recent(const char *path);
