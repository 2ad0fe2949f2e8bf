#include "render-options.h"

#include "compat.h"
#include "controls.h"
#include "locations.h"
#include "option-list.h"
#include "outputs.h"
#include "preset.h"
#include "render/output-chooser.h"
#include "signals.h"
#include "subprocess.h"
#include "widgets.h"

/* The order of the drop-down. */
typedef enum { FRAMES_ALL, FRAMES_PLAYBACK, FRAMES_CUSTOM } FrameChoice;

struct _LqRenderOptions {
    GtkBox parent_instance;
    GtkDropDown *preset, *frames;
    GtkSpinButton *width, *height, *first, *last, *step;
    LqOptionList *list;
    GtkWidget *custom_frames;
    GtkLabel *folder_label;
    LqDocument *document;
    const LqOutput *shown; /* a reference, or NULL */
    gboolean is_syncing;   /* the controls and that output are being made the same */
    GPtrArray *presets;
    char *folder;
    gboolean is_folder_chosen;
};

G_DEFINE_FINAL_TYPE(LqRenderOptions, lq_render_options, GTK_TYPE_BOX)

static guint changed_signal;

static void emit_changed(LqRenderOptions *self) {
    gtk_widget_set_visible(self->custom_frames,
                           gtk_drop_down_get_selected(self->frames) == FRAMES_CUSTOM);
    g_signal_emit(self, changed_signal, 0);
}

static void forget_output(LqRenderOptions *self) {
    if (self->shown)
        lq_record_unref(lq_part_get_form(LQ_PART_OUTPUT), g_steal_pointer(&self->shown));
}

/* NULL for the first choice, which is the defaults of the command. */
static const LqPreset *get_preset(LqRenderOptions *self) {
    guint index = gtk_drop_down_get_selected(self->preset);
    return self->presets && index - 1 < self->presets->len ? self->presets->pdata[index - 1] : NULL;
}

static void show_settings(LqRenderOptions *self, const LqRenderSettings *settings) {
    gtk_spin_button_set_value(self->width, settings->width);
    gtk_spin_button_set_value(self->height, settings->height);
    lq_option_list_show_settings(self->list, settings);
}

static void show_preset(LqRenderOptions *self) {
    show_settings(self,
                  get_preset(self) ? &get_preset(self)->settings : &lq_default_render_settings);
    emit_changed(self);
}

/* Selects the one saved at `reference`, or else the first. */
static void list_presets(LqRenderOptions *self, const char *reference) {
    g_autoptr(LqProblems) unreadable = lq_problems_new();
    g_autoptr(GPtrArray) presets = lq_preset_list(unreadable);
    g_autoptr(GtkStringList) titles =
        gtk_string_list_new((const char *const[]){_("Default"), NULL});
    guint selected = 0;
    for (guint i = 0; i < presets->len; i++) {
        const LqPreset *preset = presets->pdata[i];
        gtk_string_list_append(titles, preset->notes.name);
        if (g_strcmp0(preset->reference, reference) == 0)
            selected = i + 1;
    }
    g_autofree char *errors = lq_problems_format(unreadable);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->preset), *errors ? errors : NULL);
    lq_widget_toggle_css_class(GTK_WIDGET(self->preset), "warning", *errors != '\0');
    g_clear_pointer(&self->presets, g_ptr_array_unref);
    gtk_drop_down_set_model(self->preset, G_LIST_MODEL(titles));
    gtk_drop_down_set_selected(self->preset, selected);
    self->presets = g_steal_pointer(&presets);
    show_preset(self);
}

static guint64 get_integer(GtkSpinButton *button) {
    return (guint64)gtk_spin_button_get_value(button);
}

const char *lq_render_options_get_folder(LqRenderOptions *self) {
    return self->folder;
}

void lq_render_options_store(LqRenderOptions *self) {
    g_autoptr(GPtrArray) storage = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(LqProblems) problems = lq_problems_new();
    g_autofree char *video = lq_option_list_dup_value(self->list, "video");
    LqOutput draft = lq_outputs_get_current(self->document);
    draft.settings = lq_default_render_settings;
    draft.settings.width = (guint)get_integer(self->width);
    draft.settings.height = (guint)get_integer(self->height);
    for (draft.video = 0; !g_str_equal(lq_form_output_video.choices[draft.video], video);)
        draft.video++;
    if (!lq_option_list_read_settings(self->list, &draft.settings, storage) ||
        !lq_render_settings_check(&draft.settings, NULL, problems))
        return;
    self->is_syncing = TRUE;
    lq_outputs_store(self->document, &draft);
    self->is_syncing = FALSE;
}

static void show_output(LqRenderOptions *self) {
    LqOutput output = lq_outputs_get_current(self->document);
    self->is_syncing = TRUE;
    gtk_drop_down_set_selected(self->preset, 0);
    show_settings(self, &output.settings);
    lq_control_set_text(lq_option_list_find(self->list, "video"),
                        lq_form_output_video.choices[output.video]);
    self->is_syncing = FALSE;
    emit_changed(self);
}

/* Another output was chosen, or an undo changed this one. */
static void on_posing_changed(LqRenderOptions *self) {
    const LqOutput *output = lq_posing_get_output(self->document->posing);
    if (output == self->shown)
        return;
    forget_output(self);
    self->shown = output ? lq_record_ref(output) : NULL;
    if (!self->is_syncing)
        show_output(self);
}

void lq_render_options_set_document(LqRenderOptions *self, LqDocument *document) {
    self->document = g_object_ref(document);
    gtk_box_prepend(GTK_BOX(self),
                    lq_labelled_row_new(
                        _("Output"), 10,
                        lq_output_chooser_new(document, (GHookFunc)lq_render_options_store, self)));
    LQ_CONNECT(document->posing, "changed", on_posing_changed, self);
    on_posing_changed(self);
    show_output(self);
}

static void add_options(LqRenderOptions *self, gboolean only_settings, GStrvBuilder *line) {
    if (get_preset(self))
        lq_arguments_add_option(line, "preset", "%s", get_preset(self)->reference);
    lq_arguments_add_option(line, "size", "%" PRIu64 "x%" PRIu64, get_integer(self->width),
                            get_integer(self->height));
    lq_option_list_add_flags(self->list, only_settings, line);
}

static void on_preset_saved(const char *path, const char *failure, gpointer data) {
    g_autoptr(LqRenderOptions) self = data;
    if (!gtk_widget_get_root(GTK_WIDGET(self)))
        return;
    if (path)
        list_presets(self, path);
    else
        lq_alert(GTK_WIDGET(self), _("Could Not Save the Preset"), failure);
}

/* `luseq presets --save` checks the settings and writes the preset. */
static void on_preset_named(LqAnswer answer, gpointer entry) {
    LqRenderOptions *self = g_object_get_data(entry, "options");
    g_autofree char *title = g_strstrip(g_strdup(gtk_editable_get_text(entry)));
    if (answer != LQ_ANSWER_ACCEPT || !*title)
        return;
    g_autofree char *path = lq_preset_make_user_path(title);
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_add(line, "presets");
    lq_arguments_add_option(line, "save", "%s", path);
    add_options(self, TRUE, line);
    lq_subprocess_get_output(line, NULL, on_preset_saved, g_object_ref(self));
}

static void save_preset(GtkWidget *widget, const char *action, GVariant *parameter) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "activates-default", TRUE, NULL);
    lq_widget_set_accessible_name(entry, _("Name"));
    g_object_set_data_full(G_OBJECT(entry), "options", g_object_ref(widget), g_object_unref);
    lq_ask(
        widget,
        &(LqQuestion){_("Save Preset"),
                      _("Name these settings. Any preset of yours with the same name is replaced."),
                      .accept = _("_Save"), .extra = entry},
        on_preset_named, entry);
    gtk_widget_grab_focus(entry);
}

static void set_folder(LqRenderOptions *self, const char *folder) {
    g_autofree char *shown = lq_path_describe(folder);
    g_free(self->folder);
    self->folder = g_strdup(folder);
    gtk_label_set_text(self->folder_label, shown);
}

static void on_folder_chosen(const char *path, gpointer data) {
    g_autoptr(LqRenderOptions) self = data;
    if (!path || !gtk_widget_get_root(GTK_WIDGET(self)))
        return;
    self->is_folder_chosen = TRUE;
    set_folder(self, path);
    emit_changed(self);
}

static void choose_folder(GtkWidget *widget, const char *action, GVariant *parameter) {
    const char *folder = LQ_RENDER_OPTIONS(widget)->folder;
    g_autofree char *start =
        g_file_test(folder, G_FILE_TEST_IS_DIR) ? g_strdup(folder) : g_path_get_dirname(folder);
    lq_choose_file(widget, &(LqFileRequest){LQ_CHOOSE_FOLDER, _("Folder for Runs"), start},
                   on_folder_chosen, g_object_ref(widget));
}

/* The frames of the playback range, at the rate that is typed or else the sequence's. */
static LqFrameRange find_frames(LqRenderOptions *self, LqDocument *document) {
    LqRange range = lq_transport_get_range(document->transport);
    g_autofree char *rate = lq_option_list_dup_value(self->list, "rate");
    LqClock clock = lq_sequence_get_clock(lq_document_get_accepted(document));
    LqFrameRange frames = {.step = 1};
    lq_rate_parse(rate, &clock.rate);
    lq_clock_count_frames_before(&clock, lq_time_from_tick(range.start), &frames.first);
    lq_clock_count_frames_before(&clock, lq_time_from_tick(range.end), &frames.end);
    return frames;
}

void lq_render_options_follow(LqRenderOptions *self, LqStorage *storage) {
    /* Saving will suggest the World's folder for a sequence that has none yet. */
    const char *path = lq_storage_get_path(storage, LQ_FILE_SEQUENCE);
    g_autofree char *home =
        lq_locate_folder_beside(path ? path : lq_storage_get_path(storage, LQ_FILE_WORLD));
    g_autofree char *folder =
        g_build_filename(home, "renders", lq_storage_get_title(storage), NULL);
    if (!self->is_folder_chosen)
        set_folder(self, folder);

    LqDocument *document = lq_storage_get_document(storage);
    const LqSequence *sequence = lq_document_get_accepted(document);
    LqFrameRange frames = find_frames(self, document);
    g_autofree char *hint = g_strdup_printf(
        _("As the sequence, %.5g"), (double)sequence->rate.num / (double)sequence->rate.den);
    gtk_entry_set_placeholder_text(GTK_ENTRY(lq_option_list_find(self->list, "rate")), hint);
    if (gtk_drop_down_get_selected(self->frames) != FRAMES_CUSTOM) {
        gtk_spin_button_set_value(self->first, (double)frames.first);
        gtk_spin_button_set_value(self->last, (double)frames.end - 1);
    }
}

void lq_render_options_add_flags(LqRenderOptions *self, LqDocument *document, GStrvBuilder *line) {
    lq_arguments_add_option(line, "out", "%s", self->folder);
    if (self->shown)
        lq_arguments_add_option(line, "output", "%s", self->shown->id);
    add_options(self, FALSE, line);
    FrameChoice choice = gtk_drop_down_get_selected(self->frames);
    LqFrameRange frames = choice == FRAMES_CUSTOM
                              ? (LqFrameRange){get_integer(self->first),
                                               get_integer(self->last) + 1, get_integer(self->step)}
                              : find_frames(self, document);
    if (choice != FRAMES_ALL)
        lq_arguments_add_option(line, "frames", "%" PRIu64 ":%" PRIu64 ":%" PRIu64, frames.first,
                                frames.end, frames.step);
}

/* A range cannot end before it starts. */
static void limit_last(LqRenderOptions *self) {
    double most = gtk_adjustment_get_upper(gtk_spin_button_get_adjustment(self->last));
    gtk_spin_button_set_range(self->last, gtk_spin_button_get_value(self->first), most);
    emit_changed(self);
}

static void finalize(GObject *object) {
    LqRenderOptions *self = LQ_RENDER_OPTIONS(object);
    g_ptr_array_unref(self->presets);
    forget_output(self);
    g_clear_object(&self->document);
    g_free(self->folder);
    G_OBJECT_CLASS(lq_render_options_parent_class)->finalize(object);
}

static void lq_render_options_class_init(LqRenderOptionsClass *class) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(LQ_TYPE_OPTION_LIST);
    changed_signal = LQ_NEW_SIGNAL("changed", 0);
    LQ_ADD_ACTION("options.save-preset", save_preset);
    LQ_ADD_ACTION("options.choose-folder", choose_folder);
    LQ_SET_TEMPLATE("render-options.ui");
    LQ_BIND_CHILD(LqRenderOptions, preset);
    LQ_BIND_CHILD(LqRenderOptions, frames);
    LQ_BIND_CHILD(LqRenderOptions, width);
    LQ_BIND_CHILD(LqRenderOptions, height);
    LQ_BIND_CHILD(LqRenderOptions, first);
    LQ_BIND_CHILD(LqRenderOptions, last);
    LQ_BIND_CHILD(LqRenderOptions, step);
    LQ_BIND_CHILD(LqRenderOptions, list);
    LQ_BIND_CHILD(LqRenderOptions, custom_frames);
    LQ_BIND_CHILD(LqRenderOptions, folder_label);
    LQ_BIND_CALLBACK(emit_changed);
    LQ_BIND_CALLBACK(limit_last);
    LQ_BIND_CALLBACK(show_preset);
}

static void lq_render_options_init(LqRenderOptions *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    /* Wider than the limits, so that the check refuses a size and nothing changes it unseen. */
    gtk_spin_button_set_range(self->width, 0, G_MAXUINT);
    gtk_spin_button_set_range(self->height, 0, G_MAXUINT);
    list_presets(self, NULL);
}
