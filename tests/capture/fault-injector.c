/* Preloaded into the real `luseq`, to make its calls to the disk and to Vulkan go wrong.
 *
 * INJECT holds up to four orders, separated by ";". Each is "ACTION CALL NAME N": the action
 * strikes the Nth call of that kind on a file of that name, and * is any of the disk's.
 * The calls "read" (of a whole input) and "set deadline" (after a signal) must be named.
 *
 *   delay, stop   sleep, or raise SIGSTOP, and then make the call
 *   kill, tear    die before the call, or halfway through a write
 *   term          send the process SIGTERM, and never return: work that does not stop by itself
 *   a number      fail with that errno or VkResult
 *   trace         print "@ CALL NAME" for this call and all later ones */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/time.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))
#define TEAR (-1000)

typedef struct {
    char action[16], call[16], name[64], count[16];
    atomic_long seen;
} Order;

static Order orders[4];

__attribute__((constructor)) static void read_orders(void) {
    const char *text = getenv("INJECT");
    for (Order *order = orders; text && order < orders + 4; order++) {
        sscanf(text, "%15s %15s %63s %15[0-9]", order->action, order->call, order->name,
               order->count);
        text = strchr(text, ';');
        text = text ? text + 1 : NULL;
    }
}

static bool matches(const char *pattern, const char *text) {
    bool needs_name = strcmp(text, "gpu") == 0 || strcmp(text, "read") == 0 ||
                      strcmp(text, "set") == 0 || strcmp(text, "lock") == 0;
    return strcmp(pattern, text) == 0 || (strcmp(pattern, "*") == 0 && !needs_name);
}

static const char *get_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void terminate_and_hang(void) {
    kill(getpid(), SIGTERM);
    for (;;)
        pause();
}

static int obey(const Order *order) {
    fprintf(stderr, "injector: %s\n", order->action);
    if (strcmp(order->action, "delay") == 0)
        usleep(60 * 1000);
    else if (strcmp(order->action, "stop") == 0)
        raise(SIGSTOP);
    else if (strcmp(order->action, "kill") == 0)
        raise(SIGKILL);
    else if (strcmp(order->action, "term") == 0)
        terminate_and_hang();
    return strcmp(order->action, "tear") == 0 ? TEAR : (int)strtol(order->action, NULL, 10);
}

/* Returns the code that the call is to fail with, or 0. */
static int intercept(const char *call, const char *name) {
    int code = 0;
    for (Order *order = orders; order < orders + 4; order++) {
        if (!matches(order->call, call) || !matches(order->name, name))
            continue;
        long seen = ++order->seen, count = strtol(order->count, NULL, 10);
        if (strcmp(order->action, "trace") == 0)
            fprintf(stderr, "@ %s %s\n", call, name);
        else if (seen == count)
            code = obey(order);
    }
    return code;
}

static int intercept_fd(const char *call, int fd) {
    char link[32], path[4096] = {0};
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (readlink(link, path, sizeof path - 1) < 0 ||
        !(strstr(path, "/run-") || strstr(path, "/.luseq-staging-") || strstr(path, ".part")))
        return 0;
    return intercept(call, get_name(path));
}

static int fail(int code) {
    errno = code;
    return -1;
}

/* glibc's declarations give these parameters reserved names. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

int openat64(int folder, const char *name, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    int code = flags & O_EXCL ? intercept("create", name) : 0;
    return code ? fail(code) : REAL(openat64)(folder, name, flags, mode);
}

ssize_t pwrite64(int fd, const void *data, size_t size, off64_t offset) {
    int code = intercept_fd("write", fd);
    /* A disk that fills takes a part, too. */
    ssize_t written = REAL(pwrite64)(fd, data, code ? size / 2 : size, offset);
    if (code == TEAR)
        raise(SIGKILL);
    return code ? fail(code) : written;
}

int fsync(int fd) {
    int code = intercept_fd("sync", fd);
    return code ? fail(code) : REAL(fsync)(fd);
}

int fdatasync(int fd) {
    int code = intercept_fd("sync", fd);
    return code ? fail(code) : REAL(fdatasync)(fd);
}

int renameat(int from_folder, const char *from, int to_folder, const char *to) {
    int code = intercept("rename", get_name(to));
    return code ? fail(code) : REAL(renameat)(from_folder, from, to_folder, to);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags) {
    int code = intercept("link", get_name(from));
    return code ? fail(code) : REAL(linkat)(from_folder, from, to_folder, to, flags);
}

int setitimer(__itimer_which_t which, const struct itimerval *value, struct itimerval *old) {
    int code = intercept("set", "deadline");
    return code ? fail(code) : REAL(setitimer)(which, value, old);
}

int symlinkat(const char *target, int folder, const char *name) {
    int code = intercept("symlink", name);
    return code ? fail(code) : REAL(symlinkat)(target, folder, name);
}

int flock(int fd, int operation) {
    int code = intercept("lock", "file");
    return code ? fail(code) : REAL(flock)(fd, operation);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

int g_file_get_contents(const char *path, char **contents, size_t *size, void *error);

int g_file_get_contents(const char *path, char **contents, size_t *size, void *error) {
    intercept("read", get_name(path));
    return REAL(g_file_get_contents)(path, contents, size, error);
}

VkResult vkQueueSubmit(VkQueue queue, uint32_t submitCount, const VkSubmitInfo *pSubmits,
                       VkFence fence) {
    int code = intercept("submit", "gpu");
    return code ? code : REAL(vkQueueSubmit)(queue, submitCount, pSubmits, fence);
}

/* The work ends first, as it has on a device that is really lost. */
VkResult vkWaitForFences(VkDevice device, uint32_t fenceCount, const VkFence *pFences,
                         VkBool32 waitAll, uint64_t timeout) {
    int code = intercept("wait", "gpu");
    VkResult result = REAL(vkWaitForFences)(device, fenceCount, pFences, waitAll, timeout);
    return code ? code : result;
}
