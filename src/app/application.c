#include "application.h"

#include "editor-resources.h"
#include "preferences.h"
#include "window/window.h"

static gboolean wants_example, wants_version;

static void apply_style(GSettings *settings) {
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       (AdwColorScheme)g_settings_get_enum(settings, "style"));
}

static void startup(GApplication *application) {
    gtk_window_set_default_icon_name("luseq");
    /* These load icons and CSS, which would restyle every open window if done later. */
    g_type_class_unref(g_type_class_ref(LQ_TYPE_VIEWPORT));
    g_type_class_unref(g_type_class_ref(LQ_TYPE_TIMELINE));
    GSettings *settings = lq_preferences_get_default();
    g_autoptr(GAction) action = g_settings_create_action(settings, "style");
    g_action_map_add_action(G_ACTION_MAP(application), action);
    g_signal_connect(settings, "changed::style", G_CALLBACK(apply_style), NULL);
    apply_style(settings);
}

static void open_files(GApplication *application, GFile **files, int count, const char *hint) {
    LqWindow *window = lq_window_new(GTK_APPLICATION(application));
    gtk_window_present(GTK_WINDOW(window));
    if (wants_example)
        g_action_group_activate_action(G_ACTION_GROUP(window), "open-example", NULL);
    for (int i = 0; i < count; i++) {
        g_autofree char *name = g_file_get_parse_name(files[i]);
        lq_window_open_path(window, g_file_peek_path(files[i]) ? g_file_peek_path(files[i]) : name);
    }
    lq_window_offer_recovery(window);
}

static void activate(GApplication *application) {
    open_files(application, NULL, 0, NULL);
}

static int handle_local_options(GApplication *application, GVariantDict *options) {
    if (!wants_version)
        return -1;
    g_print("luseq-editor %s\n", LQ_VERSION);
    return 0;
}

AdwApplication *lq_application_new(void) {
    const GOptionEntry options[] = {
        {"example", 0, 0, G_OPTION_ARG_NONE, &wants_example, _("Open the built-in example")},
        {"version", 0, 0, G_OPTION_ARG_NONE, &wants_version, _("Print the version")},
        {0},
    };
    lq_register_resource();
    gpointer application = adw_application_new("local.luseq.Editor", G_APPLICATION_HANDLES_OPEN |
                                                                         G_APPLICATION_NON_UNIQUE);
    g_application_add_main_option_entries(application, options);
    g_application_set_option_context_parameter_string(application, _("[FILE…]"));
    g_application_set_option_context_summary(
        application, _("Opens sequences and runs, or Worlds and models in new sequences."));
    g_signal_connect(application, "startup", G_CALLBACK(startup), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(activate), NULL);
    g_signal_connect(application, "open", G_CALLBACK(open_files), NULL);
    g_signal_connect(application, "handle-local-options", G_CALLBACK(handle_local_options), NULL);
    return application;
}
