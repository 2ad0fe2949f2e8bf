/* What the commands that change a sequence file share. Main thread only. */
#pragma once

#include "base/fd.h"
#include "cli.h"
#include "edit/item.h"
#include "project.h"

#define LQ_FADE_OPTIONS(in, out)                                                                   \
    LQ_TEXT_OPTION("fade-in", in, N_("Fade in for this long"), N_("TIME")),                        \
        LQ_TEXT_OPTION("fade-out", out, N_("Fade out for this long"), N_("TIME"))
#define LQ_AT_OPTION(at) LQ_TEXT_OPTION("at", at, N_("When it starts in the film (0)"), N_("TIME"))

/* Gives a new revision, or NULL and problems. */
typedef LqSequence *(*LqCliEditFunc)(const LqProject *project, gpointer data, LqProblems *problems);

/* Waits until no other command is editing the file, and keeps them out while the descriptor is
 * open. -1 if it cannot be opened, which loading or saving then explains. */
LqFd lq_cli_lock_for_editing(const char *path);

/* Loads the sequence, edits it, and saves the result if it has no errors: in place, or as the new
 * file `out`. Prints any problems, and returns the exit status. */
int lq_cli_edit(const char *file, const char *out, LqCliEditFunc edit, gpointer data);

/* As `luseq generate` reads times. FALSE adds a problem. */
gboolean lq_cli_read_time(const LqSequence *sequence, const char *text, LqTime *out,
                          LqProblems *problems);
/* Reads a length of time, and gives it to a member of the item. With no text, `*revision` stays as
 * it is. Otherwise as lq_edit_advance. */
gboolean lq_cli_set_duration(LqSequence **revision, LqItem item, const char *member,
                             const char *text, LqProblems *problems);
gboolean lq_cli_read_duration(const LqSequence *sequence, const char *text, LqTime *out,
                              LqProblems *problems);
/* The part of that kind that was added last. Its id is interned. */
LqItem lq_cli_get_newest(const LqSequence *sequence, LqPartKind kind);
/* The id of the part that the text names, by id or by name; or NULL and a problem. Borrowed. */
const char *lq_cli_find_part(const LqProject *project, LqPartKind kind, const char *text,
                             LqProblems *problems);
/* The value of --speed. A mistake is a usage error. */
LqRatio lq_cli_get_speed(const char *text);
