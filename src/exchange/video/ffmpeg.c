#include "video/ffmpeg.h"

#include <signal.h>
#include <sys/mman.h>

/* Of what it says, the first cause is at the start. */
#define MAX_COMPLAINT 600

struct LqFfmpeg {
    GSubprocess *process;
    LqFd complaints; /* a file in memory, which unlike a pipe never makes the writer wait */
};

LqFfmpeg *lq_ffmpeg_start(const char *const *arguments, GError **error) {
    /* As GIO does for sockets: a reader that has gone is an error to report, not our end. */
    signal(SIGPIPE, SIG_IGN);
    g_auto(LqFd) complaints = memfd_create(LQ_FFMPEG, MFD_CLOEXEC);
    if (complaints < 0) {
        lq_fail_with_errno(error);
        return NULL;
    }
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    g_subprocess_launcher_take_stderr_fd(launcher, dup(complaints));
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, arguments, error);
    return process ? g_memdup2(&(LqFfmpeg){process, g_steal_fd(&complaints)}, sizeof(LqFfmpeg))
                   : NULL;
}

void lq_ffmpeg_free(LqFfmpeg *ffmpeg) {
    g_subprocess_force_exit(ffmpeg->process);
    g_subprocess_wait(ffmpeg->process, NULL, NULL);
    g_object_unref(ffmpeg->process);
    close(ffmpeg->complaints);
    g_free(ffmpeg);
}

/* Waits for its end. */
static gboolean judge(LqFfmpeg *ffmpeg, gboolean has_read_all, GCancellable *cancellable,
                      GError **error) {
    g_autoptr(GError) ending = NULL;
    char said[MAX_COMPLAINT + 1] = "";
    g_output_stream_close(g_subprocess_get_stdin_pipe(ffmpeg->process), NULL, NULL);
    g_subprocess_wait_check(ffmpeg->process, cancellable, &ending);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return FALSE;
    /* It can fail to write the end of a file, say so, and exit with 0. */
    gboolean is_cut_short = pread(ffmpeg->complaints, said, MAX_COMPLAINT, 0) > 0 &&
                            (strstr(said, "Error writing") || strstr(said, "Error closing"));
    if (!ending && has_read_all && !is_cut_short)
        return TRUE;
    g_autofree char *words = g_utf8_make_valid(g_strdelimit(g_strchomp(said), "\r\n", ' '), -1);
    return lq_fail(error, LQ_ERROR_FAILED, _("ffmpeg failed: %s"),
                   *words   ? words
                   : ending ? ending->message
                            : _("it ended before the last image"));
}

gboolean lq_ffmpeg_write_image(LqFfmpeg *ffmpeg, const LqImage *image, GCancellable *cancellable,
                               GError **error) {
    return g_output_stream_write_all(g_subprocess_get_stdin_pipe(ffmpeg->process), image->pixels,
                                     lq_image_get_stride(image) * image->height, NULL, cancellable,
                                     NULL) ||
           judge(ffmpeg, FALSE, cancellable, error);
}

gboolean lq_ffmpeg_finish(LqFfmpeg *ffmpeg, GCancellable *cancellable, GError **error) {
    return judge(ffmpeg, TRUE, cancellable, error);
}
