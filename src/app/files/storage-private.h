/* What the files of this folder share. */
#pragma once

#include "background.h"
#include "dependency-tracker.h"
#include "file-watcher.h"
#include "project.h"
#include "storage.h"
#include "storage/hash.h"

/* A file as it was when last read or written here. */
typedef struct {
    char *path;
    LqHash hash; /* empty where it could not be read */
} LqFileStamp;

/* A folder that holds the autosaved copy, locked for as long as its editor lives. */
typedef struct {
    char *folder;
    int lock;
} LqRecovery;

struct _LqStorage {
    GObject parent_instance;

    LqDocument *document;
    char *title;
    LqFileStamp files[LQ_FILE_ROLE_COUNT]; /* the World's is never a glTF */
    gboolean uses_parents_world;

    LqRecovery recovery;
    guint autosave_timer;
    gboolean autosave_failed;

    LqDependencyTracker *dependencies;
    LqFileWatcher *world_watcher, *model_watcher, *sub_sequence_watcher, *media_watcher;
    GCancellable *reload;
};

void lq_storage_emit_notice(LqStorage *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The accepted revision, with its World's path set to `world_path`. The caller releases it. */
LqSequence *lq_storage_prepare_sequence(LqStorage *self, const char *world_path);

/* Safe on any thread. */
void lq_file_stamp_set(LqFileStamp *stamp, const char *path);

void lq_storage_schedule_autosave(LqStorage *self);
/* Removes the folder, unless `keep`.  */
void lq_recovery_release(LqRecovery *recovery, gboolean keep);

/* What opening finds, besides the storage's own members. */
typedef struct {
    char *sequence;
    char *world; /* the World to open it in, or NULL for its own */
    gboolean modified[LQ_FILE_ROLE_COUNT];
} LqDocumentOrigin;

/* Takes over the autosave folder, and reads the title and the file stamps from it. */
gboolean lq_storage_recover(LqStorage *self, const char *folder, LqDocumentOrigin *origin,
                            GError **error);
/* Creates the document. Until then the storage belongs to the thread that is opening it. */
void lq_storage_start(LqStorage *self, const LqProject *project, const LqDocumentOrigin *origin);

void lq_storage_start_watching(LqStorage *self);
void lq_storage_update_watches(LqStorage *self);
void lq_storage_stop_watching(LqStorage *self);
