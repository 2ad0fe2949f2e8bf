/* Short forms of the GObject calls that documents and widgets make. */
#pragma once

#include <glib-object.h>

/* Calls `handler` with `self` as its first argument, for as long as `self` lives. */
#define LQ_CONNECT(source, signal, handler, self)                                                  \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), self, G_CONNECT_SWAPPED)

/* For a class_init, with its `class`. A signal returns nothing, and takes the number of its
 * parameters and their types. */
#define LQ_NEW_SIGNAL(name, ...)                                                                   \
    g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,           \
                 G_TYPE_NONE, __VA_ARGS__)
