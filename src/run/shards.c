#include "shards.h"

#include <fcntl.h>

#define LOCK_NAME ".lock"

LqFrameRange lq_shard_get_frames(const LqManifest *manifest, guint shard) {
    LqFrameRange frames = manifest->frames;
    if (shard == LQ_WHOLE_RUN)
        return frames;
    frames.first += shard * frames.step;
    /* A step that would overflow is past the end too. */
    if (!g_uint64_checked_mul(&frames.step, frames.step, manifest->shards))
        frames.step = G_MAXUINT64;
    return frames;
}

guint lq_shard_find(const LqManifest *manifest, guint64 frame) {
    return (guint)((frame - manifest->frames.first) / manifest->frames.step % manifest->shards);
}

LqShortText lq_shard_name_file(guint shard, const char *name) {
    LqShortText path;
    if (shard == LQ_WHOLE_RUN)
        g_strlcpy(path.text, name, sizeof path.text);
    else
        g_snprintf(path.text, sizeof path.text, LQ_SHARDS_NAME "/%u/%s", shard, name);
    return path;
}

LqManifest *lq_shard_load_manifest(const char *run, guint shard) {
    g_autofree char *folder = g_build_filename(run, lq_shard_name_file(shard, "").text, NULL);
    return lq_manifest_load(folder, NULL);
}

LqManifest *lq_shard_load_first_manifest(const char *run) {
    g_autofree char *folder = g_build_filename(run, LQ_SHARDS_NAME, NULL);
    return lq_manifest_load(folder, NULL);
}

/* A shard locks one byte of the lock file, and the whole run locks them all. */
static struct flock describe_lock(guint shard, short type) {
    gboolean is_whole = shard == LQ_WHOLE_RUN;
    return (struct flock){.l_type = type, .l_start = is_whole ? 0 : shard, .l_len = !is_whole};
}

LqFd lq_shard_lock(const LqFolder *run, guint shard, GError **error) {
    g_auto(LqFd) fd = openat(run->fd, LOCK_NAME, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    struct flock lock = describe_lock(shard, F_WRLCK);
    if (fd >= 0 && fcntl(fd, F_OFD_SETLK, &lock) == 0)
        return g_steal_fd(&fd);
    if (fd >= 0 && (errno == EAGAIN || errno == EACCES))
        lq_fail(error, LQ_ERROR_FAILED,
                _("Another process is writing %s. Wait for it to end, or stop it first."),
                run->path);
    else
        lq_folder_fail(run, LOCK_NAME, error);
    return -1;
}

gboolean lq_shard_is_locked(const char *run, guint shard) {
    g_autofree char *path = g_build_filename(run, LOCK_NAME, NULL);
    g_auto(LqFd) fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct flock lock = describe_lock(shard, F_RDLCK);
    return fd >= 0 && fcntl(fd, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}
