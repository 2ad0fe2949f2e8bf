/* Finding the files that come with the running program, whether it is installed under any prefix or
 * runs from its build folder. */
#pragma once

#include <glib.h>

/* Each is relative to the program, and `built` may be NULL. The first that exists, for the caller
 * to free, or NULL. Safe on any thread. */
char *lq_find_installed_file(const char *installed, const char *built);

/* Sets the user's locale and language. For main, before there is another thread. */
void lq_init_locale(void);
