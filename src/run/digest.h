/* The hash that a line of the journal holds of itself. It is of values, not of their spelling, so
 * a line that another JSON tool has rewritten keeps it. Safe on any thread. */
#pragma once

#include "hash.h"

#include <json-glib/json-glib.h>

#define LQ_DIGEST_MEMBER "digest"

LqHash lq_digest_value(JsonNode *value);
/* Of all but the digest itself and the files, which their own hashes vouch for. */
LqHash lq_digest_line(JsonObject *line);
