#include "base/fd.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

gboolean lq_fd_write(LqFd fd, const void *data, gsize size, goffset offset) {
    for (gsize done = 0; done < size;) {
        gssize count = pwrite(fd, (const char *)data + done, size - done, offset + (goffset)done);
        if (count < 0 && errno != EINTR)
            return FALSE;
        done += (gsize)MAX(count, 0);
    }
    return TRUE;
}

gboolean lq_fd_is_at(LqFd fd, const char *path) {
    struct stat held, named;
    return fstat(fd, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

void lq_sync_folder(const char *path) {
    g_auto(LqFd) fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0)
        fsync(fd);
}
