/* Naming a file that is not what was asked for, so that no parser calls it damaged. Safe on any
 * thread. */
#pragma once

#include "base/problems.h"

typedef enum {
    LQ_FILE_KIND_MODEL,        /* that Luseq reads */
    LQ_FILE_KIND_UNREAD_MODEL, /* its repair converts it */
    LQ_FILE_KIND_WRAPPER,      /* it holds, or stands for, another file */
    LQ_FILE_KIND_PICTURE,      /* or a video */
    LQ_FILE_KIND_SOUND,
    LQ_FILE_KIND_DOCUMENT,
} LqFileKind;

/* Its texts are untranslated. */
typedef struct {
    LqFileKind kind;
    const char *name;    /* with its article */
    const char *endings; /* in lower case, with spaces between */
    const char *magic;   /* a regular expression for its first bytes, or NULL */
    const char *repair;  /* how to get a file that Luseq reads, or NULL */
} LqFileType;

/* By content, or else by the ending of `path`, which may be NULL. NULL for JSON, and for what is
 * unknown. The result is static. */
const LqFileType *lq_file_type_recognize(const char *path, GBytes *bytes);

typedef enum { LQ_EXPECT_MODEL, LQ_EXPECT_SEQUENCE, LQ_EXPECT_POSES } LqExpectedFile;

/* FALSE, with a problem that says what the file is and what to do, if it is known to be something
 * else. A World counts as a model, and a model's animation as poses. */
gboolean lq_file_type_check(const char *path, GBytes *bytes, LqExpectedFile expected,
                            LqProblems *problems);
/* The same, reading only the start of a file of this machine. What cannot be read passes. */
gboolean lq_file_type_check_path(const char *path, LqExpectedFile expected, LqProblems *problems);
/* The same for a file whose format the user has stated, so that a text may have any ending. */
gboolean lq_file_type_check_content(const char *path, LqExpectedFile expected,
                                    LqProblems *problems);
