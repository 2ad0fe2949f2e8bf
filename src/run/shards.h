/* A run that several processes share. Shard i of N has every Nth frame, from the ith on, and keeps
 * a manifest and a journal of its own in shards/i/ until they are merged. Where a function takes a
 * shard, LQ_WHOLE_RUN is the run itself. Safe on any thread. */
#pragma once

#include "manifest.h"
#include "storage/folder.h"

#define LQ_MANIFEST_NAME "run.json"
#define LQ_JOURNAL_NAME "frames.jsonl"
#define LQ_SHARDS_NAME "shards"
#define LQ_WHOLE_RUN G_MAXUINT

LqFrameRange lq_shard_get_frames(const LqManifest *manifest, guint shard);
guint lq_shard_find(const LqManifest *manifest, guint64 frame);
/* "shards/3/frames.jsonl", relative to the run. */
LqShortText lq_shard_name_file(guint shard, const char *name);

/* NULL for a shard that has not begun since the last merge. */
LqManifest *lq_shard_load_manifest(const char *run, guint shard);
/* The manifest of the first shard to start, whose device the others must match; or NULL. */
LqManifest *lq_shard_load_first_manifest(const char *run);

/* Takes the write lock, or returns -1. It is held while the descriptor is open, so it dies with the
 * process and is never stale. The whole run's lock excludes those of its shards. */
LqFd lq_shard_lock(const LqFolder *run, guint shard, GError **error);
/* For LQ_WHOLE_RUN: whether the run or any of its shards has a writer. */
gboolean lq_shard_is_locked(const char *run, guint shard);
