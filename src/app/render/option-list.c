#include "option-list.h"

#include "controls.h"
#include "device.h"
#include "model/sequence.h"
#include "signals.h"
#include "widgets.h"

#define LABEL_CHARACTERS 10

/* The flags that describe the job rather than its images, so that no preset holds them. A row with
 * no flag starts a section. A switch is a bare flag, and a condition with no choices is met by any
 * text. */
// clang-format off
#define TEXTS(...) (const char *const[]){__VA_ARGS__, NULL}
#define OPTION(form_, flag_, label_, ...) {{.form = &(form_)}, flag_, .label = label_, __VA_ARGS__}


static const LqForm device_form = LQ_CHOICE_FORM("", "cpu", "gpu");
enum { ANY_VIDEO = 0x1e,  SWITCHED_ON = 0x2 };

static const LqSetting job_options[] = {
    {.label = N_("Video")},
    OPTION(lq_form_output_video, "video", N_("Format"), .hint = N_("Encode the images with ffmpeg, into the run’s folder"),
           .choice_labels = TEXTS(N_("No video"), "MP4", "WebM", "QuickTime", "GIF")),
    OPTION(lq_form_flag, "timecode", N_("Burn In the Timecode"), .needs = {"video", ANY_VIDEO}),
    OPTION(lq_form_flag, "drop-frame", N_("Drop-Frame Timecode"), .needs = {"timecode", SWITCHED_ON}),

    {.label = N_("Frame Rate, World and Device")},
    OPTION(lq_form_rate, "rate", N_("Frame Rate"), ),
    OPTION(lq_form_text, "world", N_("World"), .automatic = N_("Path of another World")),
    OPTION(device_form, "device", N_("Device"), .choice_labels = TEXTS(N_("Default"), "CPU", "GPU"),
           .hint = N_("The CPU is the default: it is exact, and needs no driver"),
           .needs = {"profile", ~(1U << LQ_PROFILE_PATHTRACED)}),

    {.label = N_("Render Farm")},
    OPTION(lq_form_index, "shards", N_("Shards"), .automatic = N_("None: render here"),
           .hint = N_("Only create the run, for this many “luseq shard” commands to render")),
    OPTION(lq_form_index, "slurm", N_("Slurm Jobs"), .automatic = N_("None: render here"),
           .hint = N_("Submit the run to Slurm as this many shards")),
    OPTION(lq_form_text, "sbatch", N_("sbatch Options"), .automatic = "-c 16", .needs = {"slurm"}),
    OPTION(lq_form_flag, "force", N_("Allow Different Devices"), .needs = {"slurm"}),
};
// clang-format on

typedef struct {
    const LqSetting *option;
    gboolean is_setting; /* from lq_settings */
    GtkWidget *control;
} Row;

struct _LqOptionList {
    GtkBox parent_instance;
    Row *rows; /* ends with {0} */
};

G_DEFINE_FINAL_TYPE(LqOptionList, lq_option_list, GTK_TYPE_BOX)

static guint changed_signal;

/* The terminating row if there is none. */
static Row *find_row(LqOptionList *self, const char *flag) {
    Row *row = self->rows;
    while (row->option && g_strcmp0(row->option->flag, flag) != 0)
        row++;
    return row;
}

GtkWidget *lq_option_list_find(LqOptionList *self, const char *flag) {
    return find_row(self, flag)->control;
}

/* In a number, a comma is a decimal mark. */
char *lq_option_list_dup_value(LqOptionList *self, const char *flag) {
    const Row *row = find_row(self, flag);
    char *text = lq_control_dup_text(row->control);
    return GTK_IS_ENTRY(row->control) && row->option->field.form->kind != LQ_FORM_TEXT
               ? g_strdelimit(text, ",", '.')
               : text;
}

void lq_option_list_show_settings(LqOptionList *self, const LqRenderSettings *settings) {
    for (const Row *row = self->rows; row->is_setting; row++) {
        g_autofree char *text = lq_setting_format(row->option, settings);
        lq_control_set_text(row->control, text);
    }
}

static gboolean applies(LqOptionList *self, const LqSetting *option) {
    if (!option->needs.flag)
        return TRUE;
    const LqSetting *needed = find_row(self, option->needs.flag)->option;
    const char *const *choices = lq_setting_get_choices(needed);
    g_autofree char *value = lq_option_list_dup_value(self, needed->flag);
    gboolean is_met = !choices && *value;
    for (guint i = 0; choices && choices[i]; i++)
        is_met |= option->needs.choices >> i & 1 && g_str_equal(choices[i], value);
    return is_met && applies(self, needed);
}

gboolean lq_option_list_read_settings(LqOptionList *self, LqRenderSettings *settings,
                                      GPtrArray *storage) {
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    LQ_EACH (setting, lq_settings) {
        char *text = setting->is_size || !applies(self, setting)
                         ? NULL
                         : lq_option_list_dup_value(self, setting->flag);
        if (text && !*text)
            g_clear_pointer(&text, g_free);
        g_ptr_array_add(texts, text);
    }
    return lq_render_settings_apply_flags(settings, (const char *const *)texts->pdata, storage,
                                          NULL);
}

static gboolean append_label(const GMatchInfo *match, GString *text, gpointer data) {
    g_autofree char *flag = g_match_info_fetch(match, 1);
    const LqSetting *option = lq_setting_find(flag);
    for (guint i = 0; i < G_N_ELEMENTS(job_options); i++)
        if (g_strcmp0(job_options[i].flag, flag) == 0)
            option = &job_options[i];
    g_string_append_printf(text, option ? _("“%s”") : "--%s", option ? _(option->label) : flag);
    return FALSE;
}

char *lq_replace_flags_by_labels(const char *message) {
    g_autoptr(GRegex) flag = g_regex_new("(?<!\\S)--([a-z-]+)", 0, 0, NULL);
    return g_regex_replace_eval(flag, message, -1, 0, 0, append_label, NULL, NULL);
}

void lq_arguments_add_option(GStrvBuilder *arguments, const char *flag, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *value = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *option = g_strconcat("--", flag, *value ? "=" : "", value, NULL);
    g_strv_builder_add(arguments, option);
}

void lq_option_list_add_flags(LqOptionList *self, gboolean only_settings, GStrvBuilder *arguments) {
    for (const Row *row = self->rows; only_settings ? row->is_setting : !!row->option; row++) {
        g_autofree char *value = lq_option_list_dup_value(self, row->option->flag);
        gboolean is_bare = !row->is_setting && GTK_IS_CHECK_BUTTON(row->control);
        if (applies(self, row->option) && (is_bare ? g_str_equal(value, "on") : *value))
            lq_arguments_add_option(arguments, row->option->flag, "%s", is_bare ? "" : value);
    }
}

static void on_changed(LqOptionList *self) {
    for (const Row *row = self->rows; row->option; row++)
        gtk_widget_set_visible(gtk_widget_get_parent(row->control), applies(self, row->option));
    g_signal_emit(self, changed_signal, 0);
}

/* Marks the label's first letter that is not yet in `taken`. The caller frees the result. */
static char *add_mnemonic(const char *label, GString *taken) {
    for (const char *letter = label; taken && *letter; letter++) {
        if (g_ascii_isalpha(*letter) && !strchr(taken->str, g_ascii_tolower(*letter))) {
            g_string_append_c(taken, g_ascii_tolower(*letter));
            return g_strdup_printf("%.*s_%s", (int)(letter - label), label, letter);
        }
    }
    return g_strdup(label);
}

static gpointer list_vulkan_devices(gpointer unused) {
    return lq_device_list(NULL);
}

/* Each line is "NUMBER: NAME". */
static void add_vulkan_devices(GtkWidget *control) {
    static GOnce once = G_ONCE_INIT;
    for (char **line = g_once(&once, list_vulkan_devices, NULL); line && *line; line++) {
        g_autofree char *number = g_strndup(*line, strcspn(*line, ":"));
        g_autofree char *label = g_strconcat("Vulkan ", *line, NULL);
        lq_control_add_choice(control, number, label);
    }
}

static GtkWidget *new_control(const LqSetting *option, const char *label) {
    const char *const *choices = lq_setting_get_choices(option);
    if (option->field.form->kind == LQ_FORM_FLAG)
        return gtk_check_button_new_with_mnemonic(label);
    if (!choices)
        return g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, "placeholder-text",
                            option->automatic ? _(option->automatic) : NULL, NULL);
    GtkWidget *control = lq_control_new_choice(option->field.form->kind == LQ_FORM_LIST);
    for (guint i = 0; choices[i]; i++)
        lq_control_add_choice(control, choices[i], _(option->choice_labels[i]));
    if (option->field.form == &device_form)
        add_vulkan_devices(control);
    return control;
}

/* Only what is always visible gets a mnemonic, since letters are few. */
static void add_row(LqOptionList *self, GtkBox *section, Row row, GString *taken) {
    g_autofree char *label =
        add_mnemonic(_(row.option->label), section == GTK_BOX(self) ? taken : NULL);
    row.control = new_control(row.option, label);
    gtk_widget_set_tooltip_text(row.control, row.option->hint ? _(row.option->hint) : NULL);
    lq_control_connect(row.control, G_CALLBACK(on_changed), self);
    gtk_box_append(section, lq_labelled_row_new(GTK_IS_CHECK_BUTTON(row.control) ? NULL : label,
                                                LABEL_CHARACTERS, row.control));
    *find_row(self, NULL) = row;
}

/* Returns the box for the section's rows, which with no title is the list itself. */
static GtkBox *add_section(LqOptionList *self, const char *title, GString *taken) {
    if (!title)
        return GTK_BOX(self);
    g_autofree char *label = add_mnemonic(title, taken);
    GtkBox *section = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   6, "margin-top", 6, "margin-bottom", 6, NULL);
    gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_EXPANDER, "label", label, "use-underline",
                                               TRUE, "child", section, NULL));
    return section;
}

static void lq_option_list_class_init(LqOptionListClass *class) {
    changed_signal = LQ_NEW_SIGNAL("changed", 0);
}

static void lq_option_list_init(LqOptionList *self) {
    /* Translators: the mnemonics of Cancel, Frames, Folder, Preset, Render and Size. */
    g_autoptr(GString) taken = g_string_new(_("cfoprs"));
    GtkBox *section = NULL;
    self->rows = g_new0(Row, lq_settings.count + G_N_ELEMENTS(job_options));
    g_object_set_data_full(G_OBJECT(self), "rows", self->rows, g_free);
    for (LqSettingGroup group = 0; group < LQ_SETTING_GROUP_COUNT; group++) {
        section = add_section(self, lq_setting_group_get_label(group), taken);
        LQ_EACH (setting, lq_settings)
            if (setting->group == group && !setting->is_size) /* render-options.c has the size */
                add_row(self, section, (Row){setting, TRUE}, taken);
    }
    for (guint i = 0; i < G_N_ELEMENTS(job_options); i++) {
        if (job_options[i].flag)
            add_row(self, section, (Row){&job_options[i]}, taken);
        else
            section = add_section(self, _(job_options[i].label), taken);
    }
    on_changed(self);
}
