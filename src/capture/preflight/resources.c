/* The part of preflight that checks a job's memory and disk space against this machine. */
#include "job.h"

#include "base/size-text.h"
#include "threads/thread-pool.h"

#include <sys/statvfs.h>
#include <unistd.h>

#define MAX_FRAMES_IN_FLIGHT 18
#define IN_FLIGHT_BYTES ((guint64)1 << 30)
/* While it is encoded, a frame is its pixels, their filtered rows, and the compressed file. */
#define COPIES_OF_A_FRAME 3
/* A frame's journal line, and the unused end of its file's last block. */
#define FRAME_OVERHEAD_BYTES 3000

/* None of this can overflow: the limits on size and on frames keep every product below 2^55. */
static guint64 count_pixel_bytes(const LqRenderSettings *settings, guint channels) {
    return (guint64)settings->width * settings->height * channels * (settings->bits / 8);
}

/* One being rendered, one being committed, and one for each thread to encode. */
static guint choose_frames_in_flight(guint64 frame_bytes) {
    guint64 wanted = MIN(lq_thread_pool_get_size() + 2, MAX_FRAMES_IN_FLIGHT);
    return (guint)CLAMP(IN_FLIGHT_BYTES / frame_bytes, 1, wanted);
}

/* Counts `percent[kind]` of each layer's raw size, or all of it if `percent` is NULL. */
static guint64 count_layer_bytes(const LqRenderSettings *settings, const guint *percent) {
    guint64 hundredths = 0;
    for (LqLayerKind kind = 0; kind < LQ_LAYER_KINDS; kind++)
        if (lq_render_settings_have_layer(settings, kind))
            hundredths += lq_layer_get_info(kind)->channel_count * sizeof(float) *
                          (percent ? percent[kind] : 100);
    return (guint64)settings->width * settings->height * hundredths / 100;
}

/* The ratios are those of a richly textured scene. The low bytes of 16-bit and float samples barely
 * compress. */
static guint64 estimate_disk(const LqJob *job) {
    const LqRenderSettings *settings = &job->request.settings;
    guint64 percent = settings->bits == 16 ? 85 : 55;
    guint64 image = count_pixel_bytes(settings, settings->transparent ? 4 : 3) * percent / 100;
    static const guint layer_percent[] = {
        [LQ_LAYER_DEPTH] = 60, [LQ_LAYER_NORMAL] = 50, [LQ_LAYER_ID] = 2,
        [LQ_LAYER_FLOW] = 55,  [LQ_LAYER_LINEAR] = 70,
    };
    guint64 frame = image + count_layer_bytes(settings, layer_percent) + FRAME_OVERHEAD_BYTES;
    guint64 inputs = job->recorder ? lq_input_recorder_count_bytes(job->recorder) : 0;
    return inputs + lq_frame_range_count(job->frames) * frame;
}

static void check_memory(guint64 needed, LqProblems *problems) {
    guint64 installed = lq_machine_get_memory();
    if (needed <= installed)
        return;
    g_auto(LqSizeTexts) sizes = lq_size_texts_make(needed, installed, G_FORMAT_SIZE_DEFAULT);
    lq_problem_set_repair(
        lq_problems_add(problems, LQ_PROBLEM_UNSUPPORTED, NULL, NULL,
                        _("the render needs about %s of memory, and this machine has %s"),
                        sizes.size, sizes.limit),
        _("Choose a smaller size."));
}

/* The folder, or its nearest ancestor that exists. */
static char *find_existing(const char *folder) {
    char *path = g_strdup(folder);
    while (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *child = path;
        path = g_path_get_dirname(child);
    }
    return path;
}

static guint64 check_disk(const char *out, guint64 needed, LqProblems *problems) {
    g_autofree char *existing = find_existing(out);
    g_autofree char *inside = g_build_filename(existing, ".", NULL);
    struct statvfs disk;
    if (access(inside, W_OK | X_OK) != 0 || statvfs(inside, &disk) != 0) {
        lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, existing, NULL,
                                              _("a run cannot be made here: %s"),
                                              g_strerror(errno)),
                              _("Choose another folder."));
        return LQ_UNKNOWN_BYTES;
    }
    guint64 available = (guint64)disk.f_bavail * disk.f_frsize;
    if (needed > available) {
        g_auto(LqSizeTexts) sizes = lq_size_texts_make(needed, available, G_FORMAT_SIZE_DEFAULT);
        LqProblem *problem =
            lq_problems_add(problems, LQ_PROBLEM_LIMIT, existing, NULL,
                            _("the run may take %s, and %s is free"), sizes.size, sizes.limit);
        lq_problem_set_repair(lq_problem_make_warning(problem),
                              _("If the disk fills, the run stops and can be resumed."));
    }
    return available;
}

LqResourceEstimate lq_job_check_resources(const LqJob *job, guint64 device_bytes,
                                          LqProblems *problems) {
    const LqRenderSettings *settings = &job->request.settings;
    guint64 frame_bytes =
        COPIES_OF_A_FRAME * count_pixel_bytes(settings, 4) + 2 * count_layer_bytes(settings, NULL);
    guint in_flight = choose_frames_in_flight(frame_bytes);
    guint64 host_bytes = in_flight * frame_bytes;
    if (lq_render_settings_need_passes(settings))
        host_bytes += lq_pass_renderer_estimate_memory(job->project.scene, &job->pass_request);
    guint64 disk = estimate_disk(job);
    if (job->device)
        check_memory(host_bytes + (job->device->is_software ? device_bytes : 0), problems);
    return (LqResourceEstimate){
        .frames_in_flight = in_flight,
        .memory = host_bytes + device_bytes,
        .disk = disk,
        .disk_free =
            job->request.out ? check_disk(job->request.out, disk, problems) : LQ_UNKNOWN_BYTES,
    };
}
