/* One render job: its progress and latest image while it runs, and at any time its finished frames
 * to flip through, its manifest, and Cancel or Resume. Main thread only.
 *
 * Actions: run.cancel, run.resume, run.refresh, run.play, run.previous, run.next,
 * run.show-folder */
#pragma once

#include "render/render-job.h"

#include <adwaita.h>

#define LQ_TYPE_RUN_VIEWER (lq_run_viewer_get_type())
G_DECLARE_FINAL_TYPE(LqRunViewer, lq_run_viewer, LQ, RUN_VIEWER, AdwBin)

void lq_run_viewer_set_job(LqRunViewer *self, LqRenderJob *job);
