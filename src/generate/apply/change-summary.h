/* What a generator did to a sequence, for its preview. Private to this room. */
#pragma once

#include "generate.h"

/* Of LqChange. The array owns their ids. */
GArray *lq_changes_list(const LqSequence *before, const LqSequence *after,
                        const LqProvenance *provenance);
