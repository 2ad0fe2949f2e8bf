#include "application.h"

#include "editor-resources.h"
#include "preferences.h"
#include "window/window.h"

struct _LqApplication {
    AdwApplication parent_instance;
    gboolean wants_example, wants_version;
};

G_DEFINE_FINAL_TYPE(LqApplication, lq_application, ADW_TYPE_APPLICATION)

static void apply_style(GSettings *settings) {
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       (AdwColorScheme)g_settings_get_enum(settings, "style"));
}

static void startup(GApplication *application) {
    G_APPLICATION_CLASS(lq_application_parent_class)->startup(application);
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
    if (LQ_APPLICATION(application)->wants_example)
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
    if (!LQ_APPLICATION(application)->wants_version)
        return -1;
    g_print("luseq-editor %s\n", LQ_VERSION);
    return 0;
}

static void lq_application_class_init(LqApplicationClass *class) {
    GApplicationClass *application_class = G_APPLICATION_CLASS(class);
    application_class->startup = startup;
    application_class->activate = activate;
    application_class->open = open_files;
    application_class->handle_local_options = handle_local_options;
    lq_register_resource();
}

static void lq_application_init(LqApplication *self) {
    const GOptionEntry options[] = {
        {"example", 0, 0, G_OPTION_ARG_NONE, &self->wants_example, _("Open the built-in example")},
        {"version", 0, 0, G_OPTION_ARG_NONE, &self->wants_version, _("Print the version")},
        {0},
    };
    GApplication *application = G_APPLICATION(self);
    g_application_add_main_option_entries(application, options);
    g_application_set_option_context_parameter_string(application, _("[FILE…]"));
    g_application_set_option_context_summary(
        application, _("Opens sequences and runs, or Worlds and models in new sequences."));
}

LqApplication *lq_application_new(void) {
    return g_object_new(LQ_TYPE_APPLICATION, "application-id", "local.luseq.Editor", "flags",
                        G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE, NULL);
}
