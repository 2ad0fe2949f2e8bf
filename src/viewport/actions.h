/* The actions that viewport.h lists, and the keys for them. Main thread only. */
#pragma once

#include "easel.h"

/* The easel must outlive any use of them. The caller releases the group. */
GActionGroup *lq_viewport_actions_new(LqEasel *easel, LqDocument *document);
/* The one place that decides which of them are enabled. */
void lq_viewport_actions_update(GActionGroup *actions, const LqEaselStatus *status);
void lq_viewport_actions_bind_keys(GtkWidgetClass *class);
