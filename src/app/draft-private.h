/* What the draft-*.c files share. */
#pragma once

#include "draft.h"
#include "hash.h"
#include "inputs.h"
#include "watcher.h"

/* A file as it was when last read or written here. */
typedef struct {
    char *path;
    LqHash hash; /* empty where it could not be read */
} LqKnownFile;

/* A folder that holds the autosaved copy, locked for as long as its editor lives. */
typedef struct {
    char *folder;
    int lock;
} LqRecovery;

struct _LqDraft {
    GObject parent_instance;

    LqDocument *document;
    char *title;
    LqKnownFile files[LQ_DRAFT_FILE_COUNT]; /* the World's is never a glTF */
    gboolean borrows_world;

    LqRecovery recovery;
    guint autosave_timer;
    gboolean autosave_failed;

    LqInputs *inputs;
    LqWatcher *world_watcher, *model_watcher, *child_watcher;
    GCancellable *reload;
};

/* Takes over the files, the inputs and the recovery. */
LqDraft *lq_draft_new(LqDocument *document, const char *title, LqKnownFile *files, LqInputs *inputs,
                      LqRecovery *recovery, gboolean borrows_world);
void lq_draft_give_notice(LqDraft *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The accepted revision, naming the World at `world_path`. The caller releases it. */
LqSequence *lq_draft_compose(LqDraft *self, const char *world_path);

/* Safe on any thread. */
void lq_known_file_set(LqKnownFile *known, const char *path);

void lq_draft_schedule_autosave(LqDraft *self);
/* Removes the folder, unless `keep`. Safe on any thread, as is the next. */
void lq_recovery_release(LqRecovery *recovery, gboolean keep);

/* What an autosaved copy stands for. */
typedef struct {
    char *title, *sequence;
    LqKnownFile files[LQ_DRAFT_FILE_COUNT];
    gboolean modified[LQ_DRAFT_FILE_COUNT];
    gboolean borrows_world;
    char *world; /* to show it in, or NULL for the one that it names */
} LqOrigin;

gboolean lq_recovery_claim(LqRecovery *recovery, const char *folder, LqOrigin *origin,
                           GError **error);
void lq_origin_clear(LqOrigin *origin);

void lq_draft_start_watching(LqDraft *self);
void lq_draft_update_watches(LqDraft *self);
void lq_draft_stop_watching(LqDraft *self);
