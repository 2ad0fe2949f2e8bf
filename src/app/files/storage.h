/* The files of one document: opening, saving, autosaving, and reloading what changes on disk. It
 * has no widgets. Main thread only; its results are borrowed until its next signal.
 *
 * Signals:
 *   changed                 its files, its title, or whether it has unsaved changes
 *   notice (const char *)   a message about a reload or a failed autosave */
#pragma once

#include "convert.h"
#include "document.h"

#define LQ_TYPE_STORAGE (lq_storage_get_type())
G_DECLARE_FINAL_TYPE(LqStorage, lq_storage, LQ, STORAGE, GObject)

/* For file choosers. */
#define LQ_MODEL_SUFFIXES "gltf glb obj fbx ply stl dae"

typedef enum { LQ_FILE_SEQUENCE, LQ_FILE_WORLD, LQ_FILE_ROLE_COUNT } LqFileRole;

typedef enum {
    LQ_OPEN_FILE,           /* a sequence; or a World or a model, in a new sequence */
    LQ_OPEN_EMPTY,          /* a new sequence in a new World */
    LQ_OPEN_IN_OTHER_WORLD, /* a sequence, switched to `world` */
    LQ_OPEN_SUB_SEQUENCE,   /* a sequence, shown in its parent's `world` but saved with its own */
    LQ_OPEN_RECOVERY,       /* a folder from lq_list_recoveries */
} LqOpenKind;

/* Paths are absolute. */
typedef struct {
    LqOpenKind kind;
    const char *path, *world;
    LqTextureOptions textures; /* of a model to convert; their folder is interned */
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
/* The file's name without its extensions. */
const char *lq_storage_get_title(LqStorage *self);
/* NULL until it is saved. With no World file, the World's path is the glTF's. */
const char *lq_storage_get_path(LqStorage *self, LqFileRole file);
gboolean lq_storage_is_modified(LqStorage *self, LqFileRole file);
gboolean lq_storage_has_unsaved_changes(LqStorage *self);
/* Whether saving must ask for a path: there is none, or it is the built-in example's. */
gboolean lq_storage_needs_path(LqStorage *self, LqFileRole file);
/* Whether another program has changed the file since it was last read or written here. */
gboolean lq_storage_is_changed_elsewhere(LqStorage *self, LqFileRole file);

/* Writes that one file to `path`, which becomes its path. Save a new World before its sequence. A
 * failure changes nothing. */
gboolean lq_storage_save(LqStorage *self, LqFileRole file, const char *path, GError **error);

/* Writes the autosaved copy now, and returns the path of its sequence for the caller to free. */
char *lq_storage_write_snapshot(LqStorage *self, GError **error);

/* Of char *: the autosave folders left by editors that crashed or were killed. */
GPtrArray *lq_list_recoveries(void);
/* The caller frees the title. */
char *lq_recovery_get_title(const char *folder);
void lq_recovery_discard(const char *folder);

/* Whether the name is that of a sequence, rather than of a World or a model. */
gboolean lq_path_is_sequence(const char *path);
/* "walk" for "/films/walk.luseq.json", as UTF-8. The caller frees it. */
char *lq_path_get_title(const char *path);
/* `path` if it is a glTF, else that of a converted copy beside it. Converting is slow. The caller
 * frees the result, which is NULL if an error was added. */
char *lq_path_to_gltf(const char *path, LqTextureOptions textures, GCancellable *cancellable,
                      LqProblems *problems);
