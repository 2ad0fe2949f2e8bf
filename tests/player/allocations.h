/* Counts what this process asks of the allocator, in any library. */
#pragma once

#include <stddef.h>

size_t count_allocations(void);
