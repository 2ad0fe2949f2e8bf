/* The one process that may change a run, and the order in which it does so that a crash at any
 * moment leaves nothing untrue. Any thread may stage and discard files; the rest belongs to one
 * thread at a time. Errors of the disk are G_IO_ERROR. */
#pragma once

#include "run.h"

typedef struct LqRunWriter LqRunWriter;

/* Makes the next of `parent`/run-0001, run-0002, ..., freezes the manifest's inputs, of which
 * `contents` holds the GBytes in order, and begins. A failure leaves no run. */
LqRunWriter *lq_run_writer_create(const char *parent, const LqManifest *manifest,
                                  const GPtrArray *contents, GError **error);
/* Takes over the run in the folder `path`, or one shard of it, unless that has a writer. Changes
 * nothing yet. A shard's writer stores the shard's own manifest and journal. */
LqRunWriter *lq_run_writer_open(const char *path, guint shard, GError **error);
void lq_run_writer_free(LqRunWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRunWriter, lq_run_writer_free)

const char *lq_run_writer_get_path(const LqRunWriter *writer);
guint lq_run_writer_get_shard(const LqRunWriter *writer);
/* Makes this the manifest that lq_shard_load_first_manifest gives, unless a shard came before. */
gboolean lq_run_writer_claim(LqRunWriter *writer, const LqManifest *manifest, GError **error);

/* Stores a manifest that says Running, and a journal of just the records in `kept`, which may be
 * NULL. It also sets aside the room that lq_run_writer_end needs. The whole run's writer removes
 * the shards' records, so `kept` merges them. */
gboolean lq_run_writer_begin(LqRunWriter *writer, const LqManifest *manifest, const GPtrArray *kept,
                             GError **error);
/* Stores the last manifest, even where the disk has filled, or the folder has lost its permissions,
 * since the beginning. */
gboolean lq_run_writer_end(LqRunWriter *writer, const LqManifest *manifest, GError **error);

/* Puts the bytes on the disk under a hidden name, for the file at the relative `path`. */
gboolean lq_run_writer_stage(LqRunWriter *writer, const char *path, GBytes *bytes, GError **error);
void lq_run_writer_discard(LqRunWriter *writer, const char *path);
/* Gives the staged files their names, then appends `line` to the journal. After a failure, the
 * frame has neither files nor a line. */
gboolean lq_run_writer_commit(LqRunWriter *writer, const LqFrameNames *names, const GString *line,
                              GError **error);
