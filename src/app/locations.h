/* Where the editor finds installed files and keeps its own. The caller frees each path. */
#pragma once

#include <glib.h>

/* The `luseq` beside this program, or in its build tree, or else on the PATH. */
char *lq_locate_command(void);
/* The built-in example's sequence, as installed or in the checkout. */
char *lq_locate_example(void);
/* Whether `path` is one of the example's files, which the editor never writes. */
gboolean lq_is_example_file(const char *path);
/* A file or folder of the editor's own state, such as "recovery". */
char *lq_locate_state(const char *name);
/* Where a file chooser starts: beside `path`, unless that is NULL or part of the built-in
 * example. */
char *lq_locate_folder_beside(const char *path);
