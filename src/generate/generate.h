/* Generators write a whole camera move as ordinary tracks and rails; see docs/generators.md. `luseq
 * generate` and the editor's panel are both built from one table of them. Safe on any thread, but
 * an invocation belongs to one thread at a time. */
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
    LQ_PARAM_POINT,  /* "X,Y,Z": a position */
    LQ_PARAM_TRIPLE, /* "X,Y,Z": an axis, a scale, or pitch, yaw and roll */
    /* "TIME X,Y,Z", then optionally "at X,Y,Z", "PITCH,YAW,ROLL" or a quaternion "X,Y,Z,W" */
    LQ_PARAM_POSE,
} LqGenParamKind;

typedef struct {
    const char *name;  /* the flag without its dashes, and the member in the file */
    const char *label; /* this, `unit`, `help` and `automatic` are marked with N_() */
    LqGenParamKind kind;
    const char *unit; /* such as "m" or "°"; or NULL */
    const char *help;
    /* With neither of these two, the parameter is required. */
    const char *fallback;       /* the default, as text */
    const char *automatic;      /* what happens without it, such as "the scene's centre" */
    double min, max;            /* inclusive, for a number or each part of a triple */
    const char *const *choices; /* ends with NULL */
    gboolean is_list;           /* takes several values, one a line */
    gboolean is_seen;           /* a point to look at, not a camera position */
    gboolean is_advanced;       /* a panel may fold it away */
} LqGenParam;

typedef struct LqGenContext LqGenContext;

typedef struct {
    const char *name;
    const char *title, *summary; /* marked with N_() */
    const char *example;         /* flags for a command line */
    guint version;               /* rises when the same parameters would give other keys */
    /* Ends with NULL. The first is "camera", which may be any binding. */
    const LqGenParam *const *params;
    gboolean reads_motion; /* it rewrites the binding's existing motion */
    gboolean (*run)(LqGenContext *ctx);
} LqGenerator;

/* In the order of a menu; ends with NULL. */
extern const LqGenerator *const lq_generators[];

/* Each gives NULL where there is none. */
const LqGenerator *lq_generator_find(const char *name);
const LqGenParam *lq_generator_find_param(const LqGenerator *generator, const char *name);

/* A generator and its parameters as text. They are not validated until lq_generate. */
typedef struct LqInvocation LqInvocation;

LqInvocation *lq_invocation_new(const LqGenerator *generator);
/* Recovers the invocation behind an entry of `sequence->provenance`. Running it replaces that move.
 * NULL, with a problem, if there is no such entry or this release lacks its generator. */
LqInvocation *lq_invocation_from_provenance(const LqSequence *sequence, const char *id,
                                            LqProblems *problems);
LqInvocation *lq_invocation_copy(const LqInvocation *invocation);
void lq_invocation_free(LqInvocation *invocation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqInvocation, lq_invocation_free)

const LqGenerator *lq_invocation_get_generator(const LqInvocation *invocation);
/* Borrowed; NULL where it is not given. */
const char *lq_invocation_get(const LqInvocation *invocation, const char *name);
/* NULL or blank text unsets the parameter. */
void lq_invocation_set(LqInvocation *invocation, const char *name, const char *text);
/* Adds a line to a list. */
void lq_invocation_append(LqInvocation *invocation, const char *name, const char *text);
/* Adds a line to "pose", of "between" or "flight". `frame` counts from frame 0, with a fraction;
 * the pose is in the World. */
void lq_invocation_append_pose(LqInvocation *invocation, double frame, LqVec3 translation,
                               LqQuat rotation);

/* The text of a point or a triple, which reads back exactly. */
LqShortText lq_triple_format(LqVec3 triple);

/* A result to preview, and then commit as one undo step. Owns all its members. */
typedef struct {
    LqSequence *before, *sequence;
    LqPlan *plan;
    const LqProvenance *provenance; /* points into `sequence` */

    /* The largest fitting errors, in metres and radians; NAN if no keys were fitted. */
    double position_error, angle_error;
    /* Of char *: ids of earlier generated parts whose manual edits this would replace. Unless it is
     * empty, ask before committing. */
    GPtrArray *edited;
    GPtrArray *notes; /* of char *: sentences for the user */
} LqGenerated;

/* Runs the generator on a sequence that has no errors. NULL if it was cancelled or added problems.
 * If a parameter is at fault, its name is the problem's first id. "route" can take seconds, and the
 * others milliseconds. */
LqGenerated *lq_generate(const LqScene *scene, const LqSequence *sequence,
                         const LqInvocation *invocation, GCancellable *cancellable,
                         LqProblems *problems);
void lq_generated_free(LqGenerated *generated);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqGenerated, lq_generated_free)

/* The caller frees each of these. The first two list the range, the changes, the errors and the
 * notes, one per line. Parts are named by id, or by the label that the editor shows. */
char *lq_generated_describe(const LqGenerated *generated);
char *lq_generated_describe_by_label(const LqGenerated *generated);
char *lq_generated_get_edited_label(const LqGenerated *generated, guint index);
