/* The actions that viewport.h lists, and the keys for them. Main thread only. */
#pragma once

#include "canvas/canvas.h"

/* The canvas must outlive any use of them. The caller releases the group. */
GActionGroup *lq_viewport_actions_new(LqCanvas *canvas, LqDocument *document);
/* The one place that decides which of them are enabled. */
void lq_viewport_actions_update(GActionGroup *actions, const LqViewStatus *status);
void lq_viewport_actions_bind_keys(GtkWidgetClass *class);
