#include "allocations.h"

#include <stdatomic.h>
#include <stdlib.h>

static atomic_size_t allocations;

size_t count_allocations(void) {
    return allocations;
}

#ifdef __SANITIZE_ADDRESS__

/* The sanitizer has the allocator to itself, and calls this. */
void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
    allocations++;
}

#else

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t nmemb, size_t size);
void *__libc_realloc(void *ptr, size_t size);

void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t nmemb, size_t size) {
    allocations++;
    return __libc_calloc(nmemb, size);
}

void *realloc(void *ptr, size_t size) {
    allocations++;
    return __libc_realloc(ptr, size);
}

#endif
