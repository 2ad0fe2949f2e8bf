#include "option-list.h"

#include "widgets.h"
#include "json/json-writer.h"

#define TITLE_CHARACTERS 10

typedef enum {
    KIND_SECTION, /* starts a group that folds away */
    KIND_TEXT,
    KIND_NUMBER, /* in which a comma is the decimal mark */
    KIND_SWITCH, /* on or off */
    KIND_FLAG,   /* there or not */
    KIND_CHOICE,
    KIND_SET, /* any of the choices, with commas, or "none" */
} Kind;

typedef struct {
    Kind kind;
    const char *flag;
    const char *title, *tooltip, *placeholder; /* untranslated */
    const char *const *choices;                /* pairs of a value and its untranslated title */
    gboolean is_setting;                       /* a preset holds it */
    /* It applies only while that flag has one of these values; with none listed, any value. */
    const char *needs, *needed_values;
} Option;

// clang-format off
#define CHOICES(...) .choices = (const char *const[]){__VA_ARGS__, NULL}
#define SETTING .is_setting = TRUE
#define IF_SAMPLED .needs = "profile", .needed_values = "converged pathtraced"

static const Option options[] = {
    {KIND_CHOICE, "profile", N_("Profi_le"), SETTING,
     CHOICES("raster", N_("Raster: fast"),
             "converged", N_("Converged: soft shadows and blur"),
             "pathtraced", N_("Path traced: all light, slow"))},
    {KIND_NUMBER, "samples", N_("Samples"), N_("Of Each Pixel"), "64", SETTING, IF_SAMPLED},
    {KIND_NUMBER, "shutter", N_("Shutter"),
     N_("The Part of a Frame Over Which Motion Blurs: 0 for None, 0.5 for 180°"), SETTING, IF_SAMPLED},
    {KIND_NUMBER, "bounces", N_("Bounces"), N_("Of a Path of Light"), SETTING,
     .needs = "profile", .needed_values = "pathtraced"},
    {KIND_SWITCH, "antialias", N_("_Anti-aliasing"), SETTING},
    {KIND_SWITCH, "shadows", N_("S_hadows"), SETTING},

    {KIND_SECTION, .title = N_("_Image")},
    {KIND_NUMBER, "exposure", N_("Exposure"), N_("Stops, Added to the Scene’s"), SETTING},
    {KIND_CHOICE, "tone-map", N_("Tone Map"), SETTING,
     CHOICES("neutral", N_("Neutral"), "none", N_("None"))},
    {KIND_CHOICE, "bits", N_("Bit Depth"), SETTING, CHOICES("8", N_("8 bits"), "16", N_("16 bits"))},
    {KIND_NUMBER, "seed", N_("Seed"), N_("Of Every Random Number in the Run"), SETTING},
    {KIND_SWITCH, "transparent", N_("Transparent background"), SETTING},

    {KIND_SECTION, .title = N_("_Ground Truth")},
    {KIND_SET, "passes", N_("Passes"), SETTING,
     CHOICES("depth", N_("Depth"), "normal", N_("Normals"), "id", N_("Ids"), "flow", N_("Flow"))},
    {KIND_SWITCH, "boxes", N_("Boxes and pixel counts of objects"), SETTING},

    {KIND_SECTION, .title = N_("_Video")},
    {KIND_CHOICE, "video", N_("Video"), N_("Encoded by ffmpeg into the Run, After the Images"),
     CHOICES("", N_("None"), "mp4", "MP4", "webm", "WebM", "mov", "QuickTime", "gif", "GIF")},
    {KIND_TEXT, "sound", N_("Sound"), .placeholder = N_("None; or a file’s path"),
     .needs = "video", .needed_values = "mp4 webm mov"},
    {KIND_FLAG, "timecode", N_("Burn in the timecode"), .needs = "video"},
    {KIND_FLAG, "drop-frame", N_("As drop-frame timecode"), .needs = "timecode", .needed_values = "on"},

    {KIND_SECTION, .title = N_("Cl_earance")},
    {KIND_CHOICE, "clearance-policy", N_("Near a Wall"), SETTING,
     CHOICES("ignore", N_("Ignore it"), "report", N_("Report it"), "prevent", N_("Refuse the job"))},
    {KIND_NUMBER, "clearance", N_("Clearance"), N_("Metres Between the View and Any Surface"), SETTING,
     .needs = "clearance-policy", .needed_values = "report prevent"},

    {KIND_SECTION, .title = N_("Ra_te, World and Device")},
    {KIND_NUMBER, "rate", N_("Frame Rate")},
    {KIND_TEXT, "world", N_("World"), .placeholder = N_("The sequence’s; or another’s path")},
    {KIND_TEXT, "device", N_("Device"), .placeholder = N_("The best one; or a number or name"),
     .needs = "profile", .needed_values = "raster converged"},

    {KIND_SECTION, .title = N_("Far_m")},
    {KIND_NUMBER, "shards", N_("Shards"), N_("Only Make the Run, for This Many “luseq shard” Commands"),
     N_("None: render here")},
    {KIND_NUMBER, "slurm", N_("Slurm Jobs"), N_("Submit the Run to Slurm as This Many Shards"),
     N_("None: render here")},
    {KIND_TEXT, "sbatch", N_("For sbatch"), N_("More Options for sbatch"), "-p gpu -G 1", .needs = "slurm"},
    {KIND_FLAG, "force", N_("Let unlike devices share the run"), .needs = "slurm"},
};
// clang-format on

#define OPTION_COUNT G_N_ELEMENTS(options)

struct _LqOptionList {
    GtkBox parent_instance;
    GtkWidget *controls[OPTION_COUNT];
};

G_DEFINE_FINAL_TYPE(LqOptionList, lq_option_list, GTK_TYPE_BOX)

static guint changed_signal;

/* OPTION_COUNT where there is none. */
static guint find_option(const char *flag) {
    guint index = 0;
    while (index < OPTION_COUNT && g_strcmp0(options[index].flag, flag) != 0)
        index++;
    return index;
}

GtkWidget *lq_option_list_find(LqOptionList *self, const char *flag) {
    return find_option(flag) < OPTION_COUNT ? self->controls[find_option(flag)] : NULL;
}

static gboolean is_listed(const char *word, const char *list, const char *separator) {
    g_auto(GStrv) words = g_strsplit(list, separator, -1);
    return g_strv_contains((const char *const *)words, word);
}

static char *join_checked(const Option *option, GtkWidget *box) {
    GString *text = g_string_new(NULL);
    GtkWidget *button = gtk_widget_get_first_child(box);
    for (gsize i = 0; button; i += 2, button = gtk_widget_get_next_sibling(button))
        if (gtk_check_button_get_active(GTK_CHECK_BUTTON(button)))
            g_string_append_printf(text, "%s%s", text->len > 0 ? "," : "", option->choices[i]);
    return g_string_free(text->len > 0 ? text : g_string_append(text, "none"), FALSE);
}

char *lq_option_list_dup_value(LqOptionList *self, const char *flag) {
    const Option *option = &options[find_option(flag)];
    gpointer control = lq_option_list_find(self, flag);
    switch (option->kind) {
    case KIND_SWITCH:
    case KIND_FLAG:
        return g_strdup(gtk_check_button_get_active(control) ? "on" : "off");
    case KIND_CHOICE:
        return g_strdup(option->choices[2 * (gsize)gtk_drop_down_get_selected(control)]);
    case KIND_SET:
        return join_checked(option, control);
    case KIND_NUMBER:
        return g_strdelimit(g_strstrip(g_strdup(gtk_editable_get_text(control))), ",", '.');
    default:
        return g_strstrip(g_strdup(gtk_editable_get_text(control)));
    }
}

void lq_option_list_set_value(LqOptionList *self, const char *flag, const char *value) {
    const Option *option = &options[find_option(flag)];
    gpointer control = lq_option_list_find(self, flag);
    if (GTK_IS_EDITABLE(control)) {
        gtk_editable_set_text(control, value);
    } else if (GTK_IS_CHECK_BUTTON(control)) {
        gtk_check_button_set_active(control, g_str_equal(value, "on"));
    } else if (GTK_IS_DROP_DOWN(control)) {
        for (guint i = 0; option->choices[i]; i += 2)
            if (g_str_equal(option->choices[i], value))
                gtk_drop_down_set_selected(control, i / 2);
    } else {
        GtkWidget *button = gtk_widget_get_first_child(control);
        for (gsize i = 0; button; i += 2, button = gtk_widget_get_next_sibling(button))
            gtk_check_button_set_active(GTK_CHECK_BUTTON(button),
                                        is_listed(option->choices[i], value, ","));
    }
}

static void set_whole(LqOptionList *self, const char *flag, guint64 number) {
    g_autofree char *text = g_strdup_printf("%" PRIu64, number);
    lq_option_list_set_value(self, flag, text);
}

static void set_switch(LqOptionList *self, const char *flag, gboolean is_on) {
    lq_option_list_set_value(self, flag, is_on ? "on" : "off");
}

void lq_option_list_show_settings(LqOptionList *self, const LqRenderSettings *settings) {
    g_autoptr(GString) passes = g_string_new(NULL);
    LQ_EACH (pass, settings->passes)
        g_string_append_printf(passes, "%s,", lq_form_pass.choices[*pass]);
    lq_option_list_set_value(self, "passes", passes->str);
    lq_option_list_set_value(self, "profile", lq_form_profile.choices[settings->profile]);
    lq_option_list_set_value(self, "tone-map", lq_form_tone_map.choices[settings->tone_map]);
    lq_option_list_set_value(self, "exposure", lq_number_format(settings->exposure).text);
    lq_option_list_set_value(self, "shutter",
                             settings->shutter.num ? lq_ratio_format(settings->shutter).text : "0");
    lq_option_list_set_value(self, "clearance-policy",
                             lq_form_clearance_policy.choices[settings->clearance_policy]);
    lq_option_list_set_value(self, "clearance", lq_number_format(settings->clearance).text);
    lq_option_list_set_value(self, "samples", "");
    if (settings->profile != LQ_PROFILE_RASTER)
        set_whole(self, "samples", lq_render_settings_count_samples(settings));
    set_whole(self, "bounces", settings->bounces);
    set_whole(self, "bits", settings->bits);
    set_whole(self, "seed", settings->seed);
    set_switch(self, "antialias", settings->antialias);
    set_switch(self, "shadows", settings->shadows);
    set_switch(self, "transparent", settings->transparent);
    set_switch(self, "boxes", settings->boxes);
}

static gboolean applies(LqOptionList *self, const Option *option) {
    g_autofree char *value = option->needs ? lq_option_list_dup_value(self, option->needs) : NULL;
    if (!value)
        return TRUE;
    if (!applies(self, &options[find_option(option->needs)]))
        return FALSE;
    return option->needed_values ? is_listed(value, option->needed_values, " ") : *value != '\0';
}

void lq_arguments_add_option(GStrvBuilder *line, const char *flag, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *option = g_strconcat("--", flag, "=", value, NULL);
    g_strv_builder_add(line, option);
}

static void add_option(LqOptionList *self, const Option *option, GStrvBuilder *line) {
    g_autofree char *value = lq_option_list_dup_value(self, option->flag);
    g_autofree char *bare = g_strconcat("--", option->flag, NULL);
    if (option->kind != KIND_FLAG && *value)
        lq_arguments_add_option(line, option->flag, "%s", value);
    else if (g_str_equal(value, "on"))
        g_strv_builder_add(line, bare);
}

static void add_options(LqOptionList *self, gboolean are_settings, GStrvBuilder *line) {
    for (const Option *option = options; option < options + OPTION_COUNT; option++)
        if (option->flag && option->is_setting == are_settings && applies(self, option))
            add_option(self, option, line);
}

void lq_option_list_add_settings(LqOptionList *self, GStrvBuilder *line) {
    add_options(self, TRUE, line);
}

void lq_option_list_add_others(LqOptionList *self, GStrvBuilder *line) {
    add_options(self, FALSE, line);
}

static void on_changed(LqOptionList *self) {
    for (guint i = 0; i < OPTION_COUNT; i++)
        if (options[i].needs)
            gtk_widget_set_visible(gtk_widget_get_parent(self->controls[i]),
                                   applies(self, &options[i]));
    g_signal_emit(self, changed_signal, 0);
}

static GtkWidget *watch(LqOptionList *self, GtkWidget *control, const char *signal) {
    LQ_CONNECT(control, signal, on_changed, self);
    return control;
}

static GtkWidget *new_check(LqOptionList *self, const char *title) {
    return watch(self, gtk_check_button_new_with_mnemonic(_(title)), "toggled");
}

static GtkWidget *new_checks(LqOptionList *self, const char *const *choices) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    for (; *choices; choices += 2)
        gtk_box_append(GTK_BOX(box), new_check(self, choices[1]));
    return box;
}

static GtkWidget *new_drop_down(LqOptionList *self, const char *const *choices) {
    GtkStringList *titles = gtk_string_list_new(NULL);
    for (; *choices; choices += 2)
        gtk_string_list_append(titles, _(choices[1]));
    return watch(self, gtk_drop_down_new(G_LIST_MODEL(titles), NULL), "notify::selected");
}

static GtkWidget *new_control(LqOptionList *self, const Option *option) {
    if (option->kind == KIND_SWITCH || option->kind == KIND_FLAG)
        return new_check(self, option->title);
    if (option->kind == KIND_SET)
        return new_checks(self, option->choices);
    if (option->kind == KIND_CHOICE)
        return new_drop_down(self, option->choices);
    return watch(self,
                 g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, "placeholder-text",
                              option->placeholder ? _(option->placeholder) : NULL, NULL),
                 "changed");
}

static GtkWidget *new_line(const Option *option, GtkWidget *control) {
    gtk_widget_set_tooltip_text(control, option->tooltip ? _(option->tooltip) : NULL);
    return lq_labelled_row_new(GTK_IS_CHECK_BUTTON(control) ? NULL : _(option->title),
                               TITLE_CHARACTERS, control);
}

/* Returns the box for its lines. */
static GtkBox *add_section(LqOptionList *self, const char *title) {
    GtkWidget *expander = gtk_expander_new_with_mnemonic(_(title));
    GtkWidget *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                    "spacing", 6, "margin-top", 6, "margin-bottom", 6, NULL);
    gtk_expander_set_child(GTK_EXPANDER(expander), lines);
    gtk_box_append(GTK_BOX(self), expander);
    return GTK_BOX(lines);
}

static void lq_option_list_class_init(LqOptionListClass *class) {
    changed_signal = LQ_NEW_SIGNAL("changed", 0);
}

static void lq_option_list_init(LqOptionList *self) {
    GtkBox *lines = GTK_BOX(self);
    for (guint i = 0; i < OPTION_COUNT; i++) {
        if (options[i].kind == KIND_SECTION) {
            lines = add_section(self, options[i].title);
        } else {
            self->controls[i] = new_control(self, &options[i]);
            gtk_box_append(lines, new_line(&options[i], self->controls[i]));
        }
    }
    on_changed(self);
}
