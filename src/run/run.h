/* A run on disk, as it was when it was opened; open it again to see later commits. Opening checks
 * no hashes: verify.h does. Immutable, so any thread may read one, and all that it hands out lives
 * as long as it does. */
#pragma once

#include "image/image.h"
#include "images/layer.h"
#include "journal.h"
#include "manifest.h"

#define LQ_INPUTS_NAME "inputs"

typedef struct LqRun LqRun;

/* `path` is the run's folder or its run.json. The caller frees what lq_run_find_folder returns. */
char *lq_run_find_folder(const char *path);
LqRun *lq_run_open(const char *path, GError **error);
LqRun *lq_run_ref(LqRun *run);
void lq_run_unref(LqRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqRun, lq_run_unref)

/* The folder. */
const char *lq_run_get_path(const LqRun *run);
const LqManifest *lq_run_get_manifest(const LqRun *run);
const LqJournal *lq_run_get_journal(const LqRun *run);
/* Whether a process is writing it. If none is and it says Running, it was interrupted, or has not
 * been started. */
gboolean lq_run_has_writer(const LqRun *run);
/* Whether its shards have records that are not merged yet. */
gboolean lq_run_awaits_merge(const LqRun *run);

/* Committed frames, in order of number. */
guint lq_run_count_frames(const LqRun *run);
const LqFrameRecord *lq_run_get_frame(const LqRun *run, guint index);
/* NULL if that frame is not committed. */
const LqFrameRecord *lq_run_find_frame(const LqRun *run, guint64 number);

/* "frames/000042.png" */
LqShortText lq_run_name_image(guint64 number);
/* "depth/000042.exr" */
LqShortText lq_run_name_layer(LqLayerKind kind, guint64 number);
/* Every file of one frame: the PNG, then its layers in order. */
typedef struct {
    LqShortText items[1 + LQ_LAYER_KINDS];
    guint count;
} LqFrameNames;

LqFrameNames lq_run_name_files(const LqRenderSettings *settings, guint64 number);

/* The absolute path of a file in the run. The caller frees it. */
char *lq_run_locate(const LqRun *run, const char *relative);
/* Each fails if the file is not the one that was committed. The second decodes the frame's PNG. */
GBytes *lq_run_read_file(const LqRun *run, const LqFrameFile *file, GError **error);
LqImage *lq_run_load_image(const LqRun *run, const LqFrameRecord *record, GError **error);
/* NULL if the frame has no such layer. */
const LqFrameFile *lq_frame_record_find_layer(const LqFrameRecord *record, LqLayerKind kind);
/* Fails as the others do, and if the frame has no such layer. */
LqLayer *lq_run_load_layer(const LqRun *run, const LqFrameRecord *record, LqLayerKind kind,
                           GError **error);
