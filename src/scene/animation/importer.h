/* A sequence while an animation's curves are added to it. Private to this library. */
#pragma once

#include "animation.h"
#include "gltf-animation.h"
#include "model/world-index.h"
#include "track-list.h"

typedef struct {
    LqSequence *sequence; /* lacks the new bindings and tracks until lq_importer_apply */
    LqPartList *bindings;
    LqTrackList tracks;
    const LqWorld *world;
    LqWorldIndex *index;
    GHashTable *binding_ids; /* a node of the World to the id of its binding */
    LqGltfAnimation *animation;
    const LqImportOptions *options;
    LqProblems *problems;
    /* The animation's tick `origin + n * source_step` is the sequence's `start + n * step`. */
    LqTick origin, source_step, start, step;
    guint track_count; /* added so far */
    char *view;        /* the binding of the first camera that was imported, or NULL */
} LqImporter;

/* Gives the sequence a timebase that holds the animation's keys and every frame, and a range that
 * reaches the last key. Clear the importer whatever this returns. */
gboolean lq_importer_begin(LqImporter *importer, const LqSequence *sequence, const LqWorld *world,
                           LqGltfAnimation *animation, const LqImportOptions *options,
                           LqProblems *problems);
void lq_importer_clear(LqImporter *importer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LqImporter, lq_importer_clear)

LqTick lq_importer_map_tick(const LqImporter *importer, LqTick source_tick);
/* The id of the node's binding, which it makes if there is none. Borrowed. */
const char *lq_importer_bind(LqImporter *importer, guint node);
/* The keys are on the sequence's ticks. */
void lq_importer_add_track(LqImporter *importer, const char *binding, const char *channel,
                           LqKeys keys);
/* Conforms the curve to a channel of `node`, and adds it as a track of that node's binding. */
void lq_importer_add_curve(LqImporter *importer, LqGltfCurve *curve, guint node);
/* Puts the bindings and tracks so far into `sequence`. */
void lq_importer_apply(LqImporter *importer);
/* After that: if nothing else decides the view and there are several cameras, cuts to `view`. */
void lq_importer_add_cut(LqImporter *importer);

/* For each node of one model of `world`, by its number in the file, its index in `world` plus
 * one. */
GHashTable *lq_map_model_nodes(const LqWorld *world, guint model);
/* The index in the World from such a table, or LQ_NONE. */
guint lq_look_up_node(GHashTable *node_indices, guint number);

/* How an animation moves a node, as bits. */
typedef enum {
    LQ_MOTION_OWN = 1 << 0,      /* a curve animates any channel of it */
    LQ_MOTION_OWN_POSE = 1 << 1, /* a curve animates its pose */
    LQ_MOTION_CARRIED = 1 << 2,  /* a curve animates the pose of a node above it */
} LqMotion;

/* For each node of `world`, its LqMotion bits. `node_indices` is from lq_map_model_nodes. The
 * caller frees the result. */
guint8 *lq_gltf_animation_find_motion(const LqGltfAnimation *animation, const LqWorld *world,
                                      GHashTable *node_indices);

/* cameras.c: makes a camera of the sequence from each moving camera of `file_world`, the World of
 * the animation's own file. Returns the numbers of the nodes whose curves it used. */
GHashTable *lq_importer_add_cameras(LqImporter *importer, const LqWorld *file_world);
