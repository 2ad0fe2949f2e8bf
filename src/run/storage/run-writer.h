/* Writes a run, under its lock, in an order that leaves it consistent after a crash at any moment.
 * Any thread may stage and discard files; the other functions belong to one thread at a time. Disk
 * errors are G_IO_ERROR. */
#pragma once

#include "run.h"

typedef struct LqRunWriter LqRunWriter;

/* What a new run freezes. */
typedef struct {
    const GPtrArray *contents; /* the GBytes of each of the manifest's inputs */
    /* Optional. Called once those are no longer needed, with the wait for the disk still to come.
     */
    void (*copied)(gpointer data);
    gpointer data;
} LqRunContents;

/* Makes the next of `parent`/run-0001, run-0002, ..., freezes the manifest's inputs, and calls
 * lq_run_writer_begin. A failure leaves no run, and a kill either none or one that can be resumed.
 */
LqRunWriter *lq_run_writer_create(const char *parent, const LqManifest *manifest,
                                  const LqRunContents *inputs, GError **error);
/* Locks the run in the folder `path`, or one shard of it, unless another writer has. Changes
 * nothing yet. A shard's writer stores the shard's own manifest and journal. */
LqRunWriter *lq_run_writer_open(const char *path, guint shard, GError **error);
void lq_run_writer_free(LqRunWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRunWriter, lq_run_writer_free)

const char *lq_run_writer_get_path(const LqRunWriter *writer);
guint lq_run_writer_get_shard(const LqRunWriter *writer);
/* Makes this the manifest that lq_shard_load_first_manifest gives, unless a shard came before. */
gboolean lq_run_writer_claim(LqRunWriter *writer, const LqManifest *manifest, GError **error);

/* Stores a manifest that says Running, and a journal of just the records in `kept`, which may be
 * NULL. It also reserves the disk space that lq_run_writer_end needs. The whole run's writer
 * removes the shards' records, so `kept` merges them. Call it once. */
gboolean lq_run_writer_begin(LqRunWriter *writer, const LqManifest *manifest, const GPtrArray *kept,
                             GError **error);
/* Stores the final manifest, even if the disk has filled or the folder has become read-only. */
gboolean lq_run_writer_end(LqRunWriter *writer, const LqManifest *manifest, GError **error);

/* Writes and syncs the file for the relative `path`, under a hidden temporary name. */
gboolean lq_run_writer_stage(LqRunWriter *writer, const char *path, GBytes *bytes, GError **error);
void lq_run_writer_discard(LqRunWriter *writer, const char *path);
/* The commit point: renames the staged files, then appends `line` to the journal. After a failure,
 * the frame has neither files nor a line. */
gboolean lq_run_writer_commit(LqRunWriter *writer, const LqFrameNames *names, const GString *line,
                              GError **error);
