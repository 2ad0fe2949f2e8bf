#include "video/ffmpeg.h"

#include "base/exit-hooks.h"

#include <signal.h>
#include <sys/mman.h>

/* Only the start of its error output is quoted, since the first cause is there. */
#define MAX_LOG 600

struct LqFfmpeg {
    GSubprocess *process;
    LqFd log_fd; /* a memfd, which unlike a pipe never blocks the writer */
    LqExitHook hook;
};

static void stop(gpointer process) {
    g_subprocess_force_exit(process);
    g_subprocess_wait(process, NULL, NULL);
}

LqFfmpeg *lq_ffmpeg_start(const char *const *arguments, const LqSoundFile *sound, GError **error) {
    /* As GIO does for sockets: a closed pipe must be an error, not kill this process. */
    signal(SIGPIPE, SIG_IGN);
    g_auto(LqFd) log_fd = memfd_create(LQ_FFMPEG, MFD_CLOEXEC);
    if (log_fd < 0) {
        lq_fail_with_errno(error);
        return NULL;
    }
    g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
        G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    g_subprocess_launcher_take_stderr_fd(launcher, dup(log_fd));
    if (sound->rate > 0)
        g_subprocess_launcher_take_fd(launcher, dup(sound->fd), LQ_FFMPEG_SOUND_FD);
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, arguments, error);
    if (!process)
        return NULL;
    LqFfmpeg *ffmpeg = g_memdup2(&(LqFfmpeg){process, g_steal_fd(&log_fd)}, sizeof(LqFfmpeg));
    lq_exit_hook_add(&ffmpeg->hook, stop, process);
    return ffmpeg;
}

void lq_ffmpeg_free(LqFfmpeg *ffmpeg) {
    stop(ffmpeg->process);
    lq_exit_hook_remove(&ffmpeg->hook);
    g_object_unref(ffmpeg->process);
    close(ffmpeg->log_fd);
    g_free(ffmpeg);
}

/* Waits for the process to exit, and reports a failure. */
static gboolean wait_for_exit(LqFfmpeg *ffmpeg, gboolean has_read_all, GCancellable *cancellable,
                              GError **error) {
    g_autoptr(GError) exit_error = NULL;
    char log[MAX_LOG + 1] = "";
    g_output_stream_close(g_subprocess_get_stdin_pipe(ffmpeg->process), NULL, NULL);
    g_subprocess_wait_check(ffmpeg->process, cancellable, &exit_error);
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
        return FALSE;
    /* ffmpeg can fail to write the end of a file, log that, and still exit with 0. */
    gboolean is_truncated = pread(ffmpeg->log_fd, log, MAX_LOG, 0) > 0 &&
                            (strstr(log, "Error writing") || strstr(log, "Error closing"));
    if (!exit_error && has_read_all && !is_truncated)
        return TRUE;
    g_autofree char *message = g_utf8_make_valid(g_strdelimit(g_strchomp(log), "\r\n", ' '), -1);
    return lq_fail(error, LQ_ERROR_FAILED, _("ffmpeg failed: %s"),
                   *message     ? message
                   : exit_error ? exit_error->message
                                : _("it ended before the last image"));
}

gboolean lq_ffmpeg_write_image(LqFfmpeg *ffmpeg, const LqImage *image, GCancellable *cancellable,
                               GError **error) {
    return g_output_stream_write_all(g_subprocess_get_stdin_pipe(ffmpeg->process), image->pixels,
                                     lq_image_get_stride(image) * image->height, NULL, cancellable,
                                     NULL) ||
           wait_for_exit(ffmpeg, FALSE, cancellable, error);
}

gboolean lq_ffmpeg_finish(LqFfmpeg *ffmpeg, GCancellable *cancellable, GError **error) {
    return wait_for_exit(ffmpeg, TRUE, cancellable, error);
}
