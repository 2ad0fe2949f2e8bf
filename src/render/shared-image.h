/* An image that stays in the device's memory, for OpenGL on the same device to import. */
#pragma once

#include <glib.h>

/* Vulkan and OpenGL can share memory only if they agree on both. */
typedef struct {
    guint8 device[16], driver[16];
} LqSharingId;

/* 8-bit RGBA in the driver's own tiling and the general layout, alone in its memory. It is whole
 * when it is handed out, and nothing writes it again. */
typedef struct {
    /* File descriptors; whoever takes one sets it to -1. The semaphore is signalled, and a software
     * device may give none. */
    int memory, semaphore;
    guint64 size;
    guint width, height;
} LqSharedImage;

void lq_shared_image_free(LqSharedImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqSharedImage, lq_shared_image_free)
