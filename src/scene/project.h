/* A sequence together with its scene: the first step of every command, and of the editor. Safe on
 * any thread. */
#pragma once

#include "animation.h"
#include "scene.h"

/* Owns each member. Start from {0}. */
typedef struct {
    LqSequence *sequence;
    LqScene *scene;
    LqPlan *plan;
} LqProject;

void lq_project_clear(LqProject *project);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqProject, lq_project_clear)

/* Loads the sequence at the absolute `path` and its World, or the one at `world_path` if that is
 * given, then prepares them, reporting every problem of all three steps. On FALSE the sequence
 * and the scene are still set if they were read without an error, for an editor to repair. */
gboolean lq_project_load(LqProject *project, LqSource *source, const char *path,
                         const char *world_path, GCancellable *cancellable, LqProblems *problems);

/* All of that but the first step. `was_read` says that the sequence was loaded without an error. */
gboolean lq_project_load_world(LqProject *project, LqSource *source, const LqSequence *sequence,
                               gboolean was_read, const char *world_path, GCancellable *cancellable,
                               LqProblems *problems);

/* Starts a sequence over the World at the absolute `world_path`, with a camera that frames it. It
 * has no file yet, so its World's path is absolute until it is saved. */
gboolean lq_project_start(LqProject *project, LqSource *source, const char *world_path,
                          GCancellable *cancellable, LqProblems *problems);

/* Start from {0}. */
typedef struct {
    LqRatio rate;           /* zero is 24 frames a second */
    LqImportOptions import; /* used where it names an animation */
    /* With a `variant`, a World is made that places the glTF with those materials. It is the
     * scene's `file`, for the caller to save at the absolute `new_world_path`. */
    const char *variant, *new_world_path;
} LqNewProjectOptions;

/* The same; or with that animation of the World's glTF as tracks, for its length, seen by the
 * file's first camera if it has one. */
gboolean lq_project_start_with(LqProject *project, LqSource *source, const char *world_path,
                               const LqNewProjectOptions *options, GCancellable *cancellable,
                               LqProblems *problems);
