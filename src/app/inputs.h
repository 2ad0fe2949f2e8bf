/* A Source over this machine's files that remembers what was asked of it, so that a draft can watch
 * every file of its World: buffers and textures too. Safe on any thread. */
#pragma once

#include "base/source.h"

typedef struct LqInputs LqInputs;

LqInputs *lq_inputs_new(void);
void lq_inputs_free(LqInputs *inputs);

/* Borrowed. A reference to it may outlive `inputs`. */
LqSource *lq_inputs_get_source(LqInputs *inputs);
/* Appends a copy of each path, whether it could be read or not, but for JSON documents. */
void lq_inputs_list(LqInputs *inputs, GPtrArray *paths);
