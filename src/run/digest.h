/* The hashes that run.json and each line of the journal hold of themselves. They are of values, not
 * of their spelling, so they survive another JSON tool's rewriting. Safe on any thread. */
#pragma once

#include "storage/hash.h"
#include "json/json-reader.h"
#include "json/json-writer.h"

LqHash lq_digest_object(JsonNode *object);
/* Of all but the digest itself and the files, which their own hashes vouch for. */
LqHash lq_digest_line(JsonNode *line);
/* Of the clock, the frames and the settings. */
LqHash lq_digest_manifest(JsonNode *manifest);

/* Adds the member to the outermost object, which is open and has the members that count. */
void lq_digest_write(LqJsonWriter *writer, LqHash (*digest)(JsonNode *object));
/* Whether the object holds another digest. One with none is taken at its word. */
gboolean lq_digest_is_broken(const LqJson *object, LqHash digest);
