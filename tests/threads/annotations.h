/* Tells ThreadSanitizer how libraries that are not instrumented order threads.
 *
 * Each annotation replaces a library's function for Luseq's own code only, since it is linked into
 * the test program with hidden visibility. It reports a "release" before the library publishes
 * something, and an "acquire" after the library has received it. Code that starts to use another
 * primitive needs one more annotation, not a suppression. */
#pragma once

#include <dlfcn.h>

/* From sanitizer/tsan_interface.h, which not every compiler installs. */
void tsan_acquire(void *address) __asm__("__tsan_acquire");
void tsan_release(void *address) __asm__("__tsan_release");

/* The library's function of that name. The cache is relaxed, so that it orders no threads itself.
 */
#define REAL(name)                                                                                 \
    ({                                                                                             \
        static void *found;                                                                        \
        if (!__atomic_load_n(&found, __ATOMIC_RELAXED))                                            \
            __atomic_store_n(&found, dlsym(RTLD_NEXT, #name), __ATOMIC_RELAXED);                   \
        (__typeof__(&(name)))__atomic_load_n(&found, __ATOMIC_RELAXED);                            \
    })
