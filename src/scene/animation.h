/* glTF animations as ordinary tracks. Safe on any thread. */
#pragma once

#include "scene.h"

/* Start from {0}. */
typedef struct {
    const char *animation; /* an index or a name; NULL is the first */
    const char *object;    /* the id of the placed model to animate, where there could be several */
    guint64 start_frame;   /* where the animation's time 0 goes... */
    gboolean trim;         /* ...or, with this, its first key */
    gboolean replace;      /* replace existing tracks and cameras, instead of refusing */
    gboolean take_view;    /* look through the file's first camera even if nothing moves it */
    /* The error allowed when linear keys are simplified. Zero metres keeps every key. */
    double simplify_metres, simplify_radians;
} LqImportOptions;

/* A new revision with an animation of the glTF at the absolute `path` as tracks, and a range long
 * enough for it; NULL if it added an error, or was cancelled. What had to be converted or left out
 * is reported as warnings.
 *
 * If the scene holds that file, its nodes are animated. If not, nodes are matched by name, and the
 * file's moving cameras become cameras of the sequence. In a sequence with no cuts, the first
 * moving camera becomes the view. */
LqSequence *lq_animation_import(const LqSequence *sequence, const LqScene *scene, LqSource *source,
                                const char *path, const LqImportOptions *options,
                                GCancellable *cancellable, LqProblems *problems);

/* What to call each animation of the glTF at the absolute `path`; none if it cannot be read. The
 * caller frees the list. */
GStrv lq_animation_list_labels(LqSource *source, const char *path);

/* A new revision in which `keys`, simplified if the options ask for it, animate that channel; with
 * no keys, in which nothing does. NULL if it added an error because a track already exists. */
LqSequence *lq_import_track(const LqSequence *sequence, const char *binding, const char *channel,
                            LqKeys keys, const LqImportOptions *options, LqProblems *problems);
/* The id of the object that places a model, which `text` gives by id or by name. NULL with a
 * problem that lists the choices. Borrowed from the World. */
const char *lq_world_resolve_placer(const LqWorld *world, const char *text, LqProblems *problems);
