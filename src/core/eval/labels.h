/* What the editor calls a part. Safe on any thread.
 *
 * The plan only supplies the names of bound objects. It may be NULL, or of another revision. */
#pragma once

#include "eval/plan.h"

/* The World's node that a binding moves; NULL for a sequence's own camera, or a broken binding. */
const LqNode *lq_plan_find_node(const LqPlan *plan, const char *binding);
/* What a track's keys are values of. For an unknown channel, it is guessed from the keys. */
LqProperty lq_track_get_property(const LqPlan *plan, const LqTrack *track);

/* The text on a part's row or bar: its name if it has one. Otherwise a binding takes its object's
 * name, a track its channel's label, a cut the label of what it shows, a clip its animation's
 * name, a title its text, and others their id.
 * `part` is a struct of that kind, and the result is borrowed. */
const char *lq_part_get_label(const LqPlan *plan, const LqSequence *sequence, LqItemKind kind,
                              const void *part);
/* The same for a part of the plan's own sequence, or `id` where there is no such part. */
const char *lq_plan_get_label(const LqPlan *plan, LqPartKind kind, const char *id);
/* For messages, where a track needs its binding too: "Hero › Position". The caller frees it. */
char *lq_part_get_full_label(const LqPlan *plan, const LqSequence *sequence, LqPartKind kind,
                             const char *id);
/* The id of the part that `text` names: by that id, or else by its label in any letter case. NULL
 * with a problem that lists the choices, where none has that label or several do. Borrowed. */
const char *lq_part_resolve(const LqPlan *plan, const LqSequence *sequence, LqPartKind kind,
                            const char *text, LqProblems *problems);

/* The same choice among any named things, as an index or LQ_NONE. A name may be NULL. `noun` is
 * translated. */
typedef struct {
    const char *id, *name;
} LqNamed;

guint lq_resolve_name(const LqNamed *choices, guint count, const char *noun, const char *text,
                      LqProblems *problems);
/* Adds it to a list with commas, as "id (name)". */
void lq_named_append(GString *list, const LqNamed *choice);
