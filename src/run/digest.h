/* The "digest" members of run.json and of each journal line. They hash the JSON values, not the
 * text, so they stay valid if another tool reformats the file. Safe on any thread. */
#pragma once

#include "storage/hash.h"
#include "json/json-reader.h"
#include "json/json-writer.h"

LqHash lq_digest_object(JsonNode *object);
/* Covers all members but "digest" and "files", which have their own hashes. */
LqHash lq_digest_line(JsonNode *line);
/* Covers "clock", "frames" and "settings". */
LqHash lq_digest_manifest(JsonNode *manifest);

/* Adds "digest" to the outermost object, which is still open and has all the covered members. */
void lq_digest_write(LqJsonWriter *writer, LqHash (*digest)(JsonNode *object));
/* Whether the object's "digest" is missing, or differs from `digest`. */
gboolean lq_digest_is_broken(const LqJson *object, LqHash digest);
