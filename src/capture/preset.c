#include "preset.h"

#include "base/save-file.h"
#include "base/source.h"
#include "settings/settings-table.h"

#define MAX_BYTES ((gsize)1 << 20)

static const LqPreset blank = {.settings = LQ_DEFAULT_RENDER_SETTINGS};

// clang-format off
static const LqForm preset_form = LQ_RECORD_FORM(LqPreset, LQ_JSON_BLOCK, &blank,
    LQ_NOTES_FIELDS(LqPreset),
    LQ_FIELD(LqPreset, settings, "settings", &lq_form_render_settings, LQ_FIELD_ALWAYS),
    LQ_FIELD(LqPreset, reference, "reference", &lq_form_text, LQ_FIELD_UNSTORED));
// clang-format on

const LqFileFormat lq_preset_format = {LQ_PRESET_FORMAT, LQ_PRESET_VERSION, &preset_form};

/* Scripts rely on these values, so never change one: add a new name. */
static const struct {
    const char *name, *title;
    const char *flags[5][2]; /* a setting's flag and its value; ends with NULL */
} built_ins[] = {
    {"preview", N_("Preview"), {{"size", "640x360"}, {"antialias", "off"}}},
    {"hd", N_("HD"), {{"size", "1920x1080"}}},
    {"4k", N_("4K"), {{"size", "3840x2160"}}},
    {"dataset",
     N_("Dataset"),
     {{"size", "800x800"},
      {"transparent", "on"},
      {"passes", "depth,normal,id,flow"},
      {"boxes", "on"}}},
};

static LqPreset *make_built_in(guint index) {
    g_autoptr(GPtrArray) storage = g_ptr_array_new_with_free_func(g_free);
    LqPreset draft = blank;
    draft.notes.name = _(built_ins[index].title);
    draft.reference = built_ins[index].name;
    for (const char *const(*flag)[2] = built_ins[index].flags; **flag; flag++)
        lq_setting_parse(lq_setting_find(**flag), (*flag)[1], &draft.settings, storage, NULL);
    return lq_record_new(&preset_form, &draft);
}

void lq_preset_unref(LqPreset *preset) {
    lq_record_unref(&preset_form, preset);
}

static LqPreset *name_after_file(const LqPreset *preset, const char *path) {
    g_autofree char *title = g_filename_display_basename(path);
    if (g_str_has_suffix(title, LQ_PRESET_SUFFIX))
        title[strlen(title) - strlen(LQ_PRESET_SUFFIX)] = '\0';
    LqPreset draft = *preset;
    draft.reference = path;
    draft.notes.name = preset->notes.name ? preset->notes.name : title;
    return lq_record_new(&preset_form, &draft);
}

static LqPreset *load_file(const char *path, LqProblems *problems) {
    g_autoptr(LqSource) files = lq_source_new_for_files();
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = lq_source_read(files, path, MAX_BYTES, &error);
    if (!text) {
        lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, path, NULL, "%s", error->message);
        return NULL;
    }
    guint errors = lq_problems_count_errors(problems);
    g_autoptr(LqJsonDocument) document =
        lq_json_parse_format(text, path, LQ_PRESET_FORMAT, LQ_PRESET_VERSION, problems);
    if (!document)
        return NULL;
    LqJson root = lq_json_get_root(document);
    g_autoptr(LqPreset) preset = lq_record_read(&preset_form, &root);
    /* A setting that could not be read has its default, which the others may not suit. */
    if (lq_problems_count_errors(problems) == errors)
        lq_render_settings_check(&preset->settings, path, problems);
    return lq_problems_count_errors(problems) == errors ? name_after_file(preset, path) : NULL;
}

static char *get_user_folder(void) {
    return g_build_filename(g_get_user_config_dir(), "luseq", "presets", NULL);
}

char *lq_preset_make_user_path(const char *title) {
    g_autofree char *folder = get_user_folder();
    g_autofree char *name = g_strdelimit(g_strconcat(title, LQ_PRESET_SUFFIX, NULL), "/", '-');
    return g_build_filename(folder, name, NULL);
}

static guint find_built_in(const char *name) {
    for (guint i = 0; i < G_N_ELEMENTS(built_ins); i++)
        if (g_ascii_strcasecmp(name, built_ins[i].name) == 0)
            return i;
    return LQ_NONE;
}

gboolean lq_preset_is_built_in(const char *name) {
    return find_built_in(name) != LQ_NONE;
}

LqPreset *lq_preset_load(const char *reference, LqProblems *problems) {
    if (lq_preset_is_built_in(reference))
        return make_built_in(find_built_in(reference));
    g_autofree char *file = lq_path_from_user(reference);
    if (strchr(reference, '/') || g_file_test(file, G_FILE_TEST_IS_REGULAR))
        return load_file(file, problems);
    g_autofree char *saved = lq_preset_make_user_path(reference);
    if (g_file_test(saved, G_FILE_TEST_EXISTS))
        return load_file(saved, problems);
    lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, NULL, NULL,
                                          _("\"%s\" is neither a preset nor a file"), reference),
                          _("`luseq presets` lists the presets."));
    return NULL;
}

static int compare_titles(gconstpointer a, gconstpointer b) {
    return g_utf8_collate((*(const LqPreset *const *)a)->notes.name,
                          (*(const LqPreset *const *)b)->notes.name);
}

static GPtrArray *list_saved(LqProblems *problems) {
    GPtrArray *presets = g_ptr_array_new();
    g_autofree char *path = get_user_folder();
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        LqPreset *preset =
            g_str_has_suffix(name, LQ_PRESET_SUFFIX) ? load_file(file, problems) : NULL;
        if (preset)
            g_ptr_array_add(presets, preset);
    }
    g_ptr_array_sort(presets, compare_titles);
    return presets;
}

GPtrArray *lq_preset_list(LqProblems *problems) {
    GPtrArray *presets = g_ptr_array_new_with_free_func((GDestroyNotify)lq_preset_unref);
    for (guint i = 0; i < G_N_ELEMENTS(built_ins); i++)
        g_ptr_array_add(presets, make_built_in(i));
    g_ptr_array_extend_and_steal(presets, list_saved(problems));
    return presets;
}

gboolean lq_preset_save(const LqPreset *draft, const char *path, GError **error) {
    g_autoptr(GBytes) text =
        lq_record_serialize(&preset_form, draft, LQ_PRESET_FORMAT, LQ_PRESET_VERSION);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777); /* if this fails, writing says why */
    return lq_save_bytes(path, text, error);
}
