/* A document together with its files: opening, saving, autosaving, and following what changes on
 * disk. It shows nothing. Main thread only; what it hands out is borrowed until its next signal.
 *
 * Signals:
 *   changed                 its files, its title, or whether it has unsaved changes
 *   notice (const char *)   something that happened by itself, as a sentence for the user */
#pragma once

#include "document.h"

#define LQ_TYPE_STORAGE (lq_storage_get_type())
G_DECLARE_FINAL_TYPE(LqStorage, lq_storage, LQ, STORAGE, GObject)

/* For file choosers. */
#define LQ_MODEL_SUFFIXES "gltf glb obj fbx ply stl dae"

typedef enum { LQ_FILE_SEQUENCE, LQ_FILE_WORLD, LQ_FILE_ROLE_COUNT } LqFileRole;

typedef enum {
    LQ_OPEN_FILE,           /* a sequence; or a World or a model, in a new sequence */
    LQ_OPEN_EMPTY,          /* a new sequence in a new World */
    LQ_OPEN_IN_OTHER_WORLD, /* a sequence, which from now on names `world` */
    LQ_OPEN_SUB_SEQUENCE,   /* a sequence, seen in its parent's `world` but still naming its own */
    LQ_OPEN_RECOVERY,       /* a folder from lq_list_recoveries */
} LqOpenKind;

/* Paths are absolute. */
typedef struct {
    LqOpenKind kind;
    const char *path, *world;
} LqOpenRequest;

/* Takes over `storage`. It is NULL if opening failed, and `problems` then says why. */
typedef void (*LqOpenedFunc)(LqStorage *storage, const LqProblems *problems, gpointer data);

/* Loads on another thread, and calls `done` unless it is cancelled. A sequence with errors still
 * opens, so that it can be repaired. */
void lq_storage_open(const LqOpenRequest *request, GCancellable *cancellable, LqOpenedFunc done,
                     gpointer data);

LqDocument *lq_storage_get_document(LqStorage *self);
/* The World reloads when a model, texture or panorama that was read through this changes. */
LqSource *lq_storage_get_source(LqStorage *self);
/* The file's name without its endings. */
const char *lq_storage_get_title(LqStorage *self);
/* NULL while it has none. The World's is the glTF where there is no World file. */
const char *lq_storage_get_path(LqStorage *self, LqFileRole file);
gboolean lq_storage_is_modified(LqStorage *self, LqFileRole file);
gboolean lq_storage_has_unsaved_changes(LqStorage *self);
/* Whether saving must ask for a path: it has none, or is the built-in fixture's. */
gboolean lq_storage_needs_path(LqStorage *self, LqFileRole file);
/* Whether the file holds other bytes than when it was last read or written here. */
gboolean lq_storage_is_changed_elsewhere(LqStorage *self, LqFileRole file);

/* Writes that one file, and makes `path` its own. The World must have a path before the sequence
 * can be saved. A failure changes nothing. */
gboolean lq_storage_save(LqStorage *self, LqFileRole file, const char *path, GError **error);

/* Writes the autosaved copy now, and returns the path of its sequence for the caller to free. */
char *lq_storage_write_snapshot(LqStorage *self, GError **error);

/* Of char *: the folders that editors which have since died autosaved into. */
GPtrArray *lq_list_recoveries(void);
/* The caller frees the title. */
char *lq_recovery_get_title(const char *folder);
void lq_recovery_discard(const char *folder);

/* Whether the name is that of a sequence, rather than of a World or a model. */
gboolean lq_path_is_sequence(const char *path);
/* The file's name without its endings, fit to show. The caller frees it. */
char *lq_path_get_title(const char *path);
/* The glTF that `path` is, or that it has been converted to beside it. It may block for long. The
 * caller frees the path. */
char *lq_path_to_gltf(const char *path, GCancellable *cancellable, LqProblems *warnings,
                      GError **error);
