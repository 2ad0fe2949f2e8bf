/* What is wrong with some input, as data: the command line prints it, and the editor shows it
 * beside the thing. A list belongs to one thread at a time and owns its problems.
 *
 * A message is formatted at once in three wordings: translated for the command line, in English for
 * a run's manifest, and with the labels on screen for the editor. The format comes straight from
 * _(), and an argument that differs between the wordings is a phrase (lq_phrase). */
#pragma once

#include "base/error.h"
#include "base/list.h"

typedef enum {
    LQ_PROBLEM_UNREADABLE,     /* a file is missing, or cannot be read */
    LQ_PROBLEM_SYNTAX,         /* damaged JSON or binary data */
    LQ_PROBLEM_VERSION,        /* another format, or a newer version */
    LQ_PROBLEM_UNKNOWN_MEMBER, /* of a JSON object */
    LQ_PROBLEM_WRONG_TYPE,     /* or a required member is absent */
    LQ_PROBLEM_BAD_VALUE,      /* outside what the member or channel allows */
    LQ_PROBLEM_REPEATED,       /* an id, a member, or a key's tick */
    LQ_PROBLEM_MISSING_TARGET, /* a binding finds no object or node, or more than one */
    LQ_PROBLEM_BAD_REFERENCE,  /* an id that names nothing, or the wrong kind of thing */
    LQ_PROBLEM_BAD_CHANNEL,    /* unknown, or not one that this target can animate */
    LQ_PROBLEM_CONFLICT,       /* two writers, or two things that overlap in time */
    LQ_PROBLEM_NO_VIEW,        /* a frame that no camera covers */
    LQ_PROBLEM_CYCLE,
    LQ_PROBLEM_REPEATED_POINT,   /* of a path */
    LQ_PROBLEM_CUSP,             /* a path doubles back, or never moves */
    LQ_PROBLEM_VERTICAL_TANGENT, /* a level rail on a path that goes straight up or down */
    LQ_PROBLEM_LIMIT,
    LQ_PROBLEM_UNSUPPORTED, /* valid, but not something that this build or device does */
    LQ_PROBLEM_CONVERTED,   /* changed on the way in, where the meaning was clear */
    LQ_PROBLEM_CLEARANCE,   /* the view comes too near to a surface */
} LqProblemKind;

/* Repairs that an editor can offer as buttons. Each applies to the things in `ids`. */
typedef enum {
    LQ_REPAIR_NONE = 0,
    LQ_REPAIR_REBIND = 1 << 0,        /* ids[0] is the binding */
    LQ_REPAIR_MUTE = 1 << 1,          /* ids are tracks */
    LQ_REPAIR_REPLACE = 1 << 2,       /* ids[1] is a track that would take the place of ids[0] */
    LQ_REPAIR_FIND_TEXTURES = 1 << 3, /* of the model that is the problem's file */
    LQ_REPAIR_SKIP_TEXTURES = 1 << 4,
    LQ_REPAIR_EDIT_CLIP = 1 << 5, /* for these, ids[0] is the part */
    LQ_REPAIR_FIND_SOUND = 1 << 6,
    LQ_REPAIR_FIND_IMAGE = 1 << 7,
    LQ_REPAIR_CHOOSE_FONT = 1 << 8,
} LqRepairs;

typedef struct LqProblems LqProblems;

typedef struct {
    LqProblemKind kind;
    gboolean is_warning; /* the input is usable all the same */
    char *file;          /* NULL where it is not from a file */
    char *place;         /* such as tracks["walk"].keys[2], or NULL */
    GPtrArray *ids;      /* of char *: the things involved, the main one first */
    char *message;       /* translated, in the file's terms: ids, channel paths and ticks */
    char *repair;        /* a sentence, or NULL */
    struct {
        char *message, *repair;
    } english, editor; /* show the editor's through eval/messages.h */
    LqRepairs offers;
    const LqProblems *list;
} LqProblem;

LqProblems *lq_problems_new(void);
void lq_problems_free(LqProblems *problems);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqProblems, lq_problems_free)

/* Returns the new problem, still the list's, for the setters below. `file` and `place` may be
 * NULL. Past a thousand, problems are counted but not kept. */
LqProblem *lq_problems_add(LqProblems *problems, LqProblemKind kind, const char *file,
                           const char *place, const char *format, ...) G_GNUC_PRINTF(5, 6);
LqProblem *lq_problems_add_va(LqProblems *problems, LqProblemKind kind, const char *file,
                              const char *place, const char *format, va_list arguments)
    G_GNUC_PRINTF(5, 0);
/* Adds the error as a problem of the kind that keeps its exit status. */
LqProblem *lq_problems_add_error(LqProblems *problems, const GError *error);
void lq_problems_add_copy(LqProblems *problems, const LqProblem *problem);

/* A piece of a message that keeps all three wordings. The result is a placeholder, to pass as a %s
 * of a message, repair or phrase of the same list before that has made 16 more phrases. */
const char *lq_phrase(LqProblems *problems, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* `label` in the editor and `text` elsewhere. Each may be a phrase. */
const char *lq_phrase_with_label(LqProblems *problems, const char *text, const char *label);

/* Each returns `problem`. */
LqProblem *lq_problem_add_id(LqProblem *problem, const char *id);
LqProblem *lq_problem_set_repair(LqProblem *problem, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* In place of a repair that lists ids or paths. */
LqProblem *lq_problem_set_editor_repair(LqProblem *problem, const char *repair);
LqProblem *lq_problem_make_warning(LqProblem *problem);

guint lq_problems_count(const LqProblems *problems);
const LqProblem *lq_problems_get(const LqProblems *problems, guint index);
/* All but the warnings. Compare two counts to learn whether a step added any. */
guint lq_problems_count_errors(const LqProblems *problems);
/* LQ_ERROR_UNSUPPORTED where every error is of that kind, else LQ_ERROR_INVALID. */
LqErrorCode lq_problems_get_code(const LqProblems *problems);

/* A stable word for scripts, such as "missing-target". */
const char *lq_problem_kind_get_name(LqProblemKind kind);
/* "file: place: message. Repair." The caller frees it. */
char *lq_problem_format(const LqProblem *problem);
/* The same line as it would be in an English locale. */
char *lq_problem_format_english(const LqProblem *problem);
/* One line a problem, each ending in a newline. The caller frees it. */
char *lq_problems_format(const LqProblems *problems);
/* With the full stops that they lack. `second` may be NULL. The caller frees the result. */
char *lq_join_sentences(const char *first, const char *second);
