/* Fades and dissolves, on a finished picture. The renderer belongs to one thread at a time. */
#pragma once

#include "eval/playback-state.h"
#include "renderer.h"

/* Changes `picture`, which that request and those settings gave, and draws the outgoing shot for it
 * if there is a dissolve. `framing` is what the request's own view has, beyond the plan's. */
gboolean lq_renderer_add_transition(LqRenderer *renderer, LqRenderRequest request,
                                    const LqRenderSettings *settings, LqFraming framing,
                                    LqImage *picture, GError **error);
