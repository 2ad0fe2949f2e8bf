/* Runs `luseq` as a user's shell does, with no display. Each function aborts the test where it
 * cannot do its job. */
#pragma once

#include "support.h"

typedef struct {
    int status;      /* the exit status, or minus the signal that killed it */
    char *out, *err; /* once it has ended */
    GPid pid;
    int out_fd, err_fd;
    char *line;
} LqCall;

void lq_call_clear(LqCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqCall, lq_call_clear)

/* The line is what follows "luseq", quoted as for a shell, after any NAME=VALUE words for the
 * environment. It runs in the folder, which also holds the user's settings, and files' permissions
 * bind it even where the test is root. */
LqCall lq_call_start(const LqTestFolder *folder, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* TRUE if it has stopped on SIGSTOP, and FALSE if it has ended. */
gboolean lq_call_wait(LqCall *call);
/* Starts it, and waits for its end. */
LqCall lq_call(const LqTestFolder *folder, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* It ended with that status, and printed `words` on one stream or the other. */
void lq_assert_ended(const LqCall *call, int status, const char *words);
void lq_assert_call(const LqTestFolder *folder, int status, const char *words, const char *format,
                    ...) G_GNUC_PRINTF(4, 5);

/* What a JSONPath such as "$.failure.frame" finds in the text, as compact JSON with ' for ", and
 * commas between several matches. The caller frees it. */
char *lq_test_query(const char *json, const char *path);
void lq_assert_json(const char *json, const char *path, const char *expected);
double lq_test_query_number(const char *json, const char *path);
