/* Preloaded in builds with a sanitizer. What a Vulkan driver or layer keeps in its globals would
 * count as leaked once it is unloaded, and could not be told from a leak of ours. */
#include <dlfcn.h>

int dlclose(void *handle) {
    return 0;
}
