/* Short forms of the GObject calls that every widget of the editor makes. */
#pragma once

#include <gtk/gtk.h>

/* Calls `handler` with `self` as its first argument, for as long as `self` lives. */
#define LQ_CONNECT(source, signal, handler, self)                                                  \
    g_signal_connect_object(source, signal, G_CALLBACK(handler), self, G_CONNECT_SWAPPED)

/* For a class_init, with its `class` and `widget_class`. A signal returns nothing, and takes the
 * number of its parameters and their types. */
#define LQ_NEW_SIGNAL(name, ...)                                                                   \
    g_signal_new(name, G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,           \
                 G_TYPE_NONE, __VA_ARGS__)
#define LQ_ADD_ACTION(name, function)                                                              \
    gtk_widget_class_install_action(widget_class, name, NULL, function)
#define LQ_SET_TEMPLATE(file)                                                                      \
    gtk_widget_class_set_template_from_resource(widget_class, LQ_RESOURCES "/ui/" file)
#define LQ_BIND_CHILD(Type, member) gtk_widget_class_bind_template_child(widget_class, Type, member)
#define LQ_BIND_CALLBACK(function) gtk_widget_class_bind_template_callback(widget_class, function)
