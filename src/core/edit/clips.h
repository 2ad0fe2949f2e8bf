/* Adding a clip, with the settings that suit its animation. */
#pragma once

#include "eval/plan.h"

typedef struct {
    const char *binding;
    LqValue animation;
    LqTime start;         /* in the scene */
    const LqTime *length; /* or NULL */
    LqRatio speed;
    gboolean reverse;
} LqNewClip;

/* The clip takes the place of what played then, and
 * crossfades with that. A walk, or a binding's first loop, lasts until the next clip or the end of
 * the film, and keeps step with a rail if the binding has one. The new clip is the last in the
 * list. */
LqSequence *lq_edit_add_clip(const LqSequence *sequence, const LqWorld *world,
                             const LqNewClip *wanted, LqProblems *problems);

/* For a clip that now lies wholly inside another, or wholly around one: splits the outer clip, so
 * that there is a crossfade at each end of the inner. */
LqSequence *lq_edit_unnest_clip(const LqSequence *sequence, const char *id);

/* The id of the binding that is to play a model's clips, for the caller to free. If there is none,
 * it is added to `*revision`. On a refusal both become NULL. */
char *lq_edit_bind_model(LqSequence **revision, const LqWorld *world, guint model,
                         LqProblems *problems);
/* The object that places the model or, where the World is the glTF itself, its largest root. */
guint lq_world_get_model_root(const LqWorld *world, guint model);

/* How a clip of that model names the animation: by its name, if that is its own. Borrows from it.
 */
LqValue lq_world_name_animation(const LqWorld *world, guint model, const LqAnimation *animation);
