/* Generators: a camera move in one step, as ordinary tracks and rails. One table describes them,
 * and both `luseq generate` and the editor's panel are built from it. docs/generators.md is the
 * manual. Safe on any thread; a recipe belongs to one thread at a time. */
#pragma once

#include "scene.h"

/* Every parameter is given as text, the same in a shell, a panel and the file. */
typedef enum {
    LQ_PARAM_BINDING, /* an id */
    LQ_PARAM_PATH,    /* an id */
    LQ_PARAM_TIME,    /* a frame ("48", "48.5"), seconds from frame 0 ("2s"), or a timecode */
    LQ_PARAM_NUMBER,
    LQ_PARAM_INTEGER,
    LQ_PARAM_FLAG,   /* "on" or "off" */
    LQ_PARAM_CHOICE, /* one of `choices` */
    LQ_PARAM_POINT,  /* "X,Y,Z": a place */
    LQ_PARAM_TRIPLE, /* "X,Y,Z": an axis, a scale, or pitch, yaw and roll */
    /* "TIME X,Y,Z", then perhaps "at X,Y,Z", "PITCH,YAW,ROLL" or a quaternion "X,Y,Z,W" */
    LQ_PARAM_POSE,
} LqParamKind;

typedef struct {
    const char *name;  /* the flag without its dashes, and the member in the file */
    const char *label; /* this, `unit`, `help` and `automatic` are marked with N_() */
    LqParamKind kind;
    const char *unit; /* such as "m" or "°"; or NULL */
    const char *help;
    /* With neither of these two, the parameter is required. */
    const char *fallback;       /* the default, as text */
    const char *automatic;      /* what happens without it, such as "the scene's centre" */
    double min, max;            /* of a number, a whole or each part of a triple, both allowed */
    const char *const *choices; /* ends with NULL */
    gboolean is_list;           /* takes several values, one a line */
    gboolean is_seen;           /* a point that is looked at, not stood at */
    gboolean is_advanced;       /* a panel may fold it away */
} LqParam;

typedef struct LqGenContext LqGenContext;

typedef struct {
    const char *name;
    const char *title, *summary; /* marked with N_() */
    const char *example;         /* flags for a command line */
    guint version;               /* rises when the same parameters would give other keys */
    /* Ends with NULL. The first is "camera", which may be any binding. */
    const LqParam *const *params;
    gboolean reads_motion; /* it reworks all the motion that the binding has */
    gboolean (*run)(LqGenContext *work);
} LqGenerator;

/* In the order of a menu; ends with NULL. */
extern const LqGenerator *const lq_generators[];

/* Each gives NULL where there is none. */
const LqGenerator *lq_generator_find(const char *name);
const LqParam *lq_generator_find_param(const LqGenerator *generator, const char *name);

/* A generator with the parameters given so far. Nothing is judged before lq_generate. */
typedef struct LqInvocation LqInvocation;

LqInvocation *lq_invocation_new(const LqGenerator *generator);
/* What made one of `sequence->provenance`, to be changed and run again in its place. NULL, with a
 * problem, where there is no such entry or this release lacks its generator. */
LqInvocation *lq_invocation_from_provenance(const LqSequence *sequence, const char *id,
                                            LqProblems *problems);
LqInvocation *lq_invocation_copy(const LqInvocation *recipe);
void lq_invocation_free(LqInvocation *recipe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqInvocation, lq_invocation_free)

const LqGenerator *lq_invocation_get_generator(const LqInvocation *recipe);
/* Borrowed; NULL where it is not given. */
const char *lq_invocation_get(const LqInvocation *recipe, const char *name);
/* NULL or blank text takes the parameter away. */
void lq_invocation_set(LqInvocation *recipe, const char *name, const char *text);
/* Adds a line to a list. */
void lq_invocation_append(LqInvocation *recipe, const char *name, const char *text);
/* Adds a line to "pose", of "between" or "flight". `frame` counts from frame 0, with a fraction;
 * the pose is in the World. */
void lq_invocation_append_pose(LqInvocation *recipe, double frame, LqVec3 translation,
                               LqQuat rotation);

/* The text of a point or a triple, which reads back exactly. */
LqShortText lq_triple_format(LqVec3 triple);

/* A candidate: show `sequence` as a preview, and commit it as one step. Owns all its members. */
typedef struct {
    LqSequence *before, *sequence;
    LqPlan *plan;
    const LqProvenance *provenance; /* in `sequence`: its binding, its range, and every parameter
                                       that was worked out from the scene */

    /* The largest measured, in metres and radians; NAN where no keys stand in for a motion. */
    double position_error, angle_error;
    /* Of char *: ids of generated parts that were edited by hand, and whose edits this would
     * replace. Ask before committing unless it is empty. */
    GPtrArray *edited;
    GPtrArray *notes; /* of char *: sentences for the user */
} LqGenerated;

/* Runs the recipe on a revision, which must prepare. NULL where it is cancelled, or refused with
 * problems; where a parameter is to blame, its name is the problem's first id. "route" can take
 * seconds and the others milliseconds. */
LqGenerated *lq_generate(const LqScene *scene, const LqSequence *sequence,
                         const LqInvocation *recipe, GCancellable *cancellable,
                         LqProblems *problems);
void lq_generated_free(LqGenerated *generated);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqGenerated, lq_generated_free)

/* The range, the changes, the errors and the notes, a line each. The caller frees it. */
char *lq_generated_describe(const LqGenerated *generated);
