/* A popover that plays one animation of a model, small and in a loop. Main thread only. */
#pragma once

#include "viewport.h"

typedef struct LqAnimationPreview LqAnimationPreview;

/* The popover is a child of `parent`. It borrows all three. */
LqAnimationPreview *lq_animation_preview_new(GtkWidget *parent, LqDocument *document,
                                             LqViewport *viewport);
void lq_animation_preview_free(LqAnimationPreview *self);

/* Beside `row`, a descendant of the parent. `animation` is of the document's World. */
void lq_animation_preview_show(LqAnimationPreview *self, GtkWidget *row, guint model,
                               const LqAnimation *animation);
void lq_animation_preview_hide(LqAnimationPreview *self);
