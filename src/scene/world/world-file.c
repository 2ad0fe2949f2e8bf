#include "world-file.h"

#include "base/save-file.h"

#define FORMAT "luseq.world"

const LqObject lq_default_object = {
    .local = {.rotation.w = 1, .scale = {1, 1, 1}}, .visible = TRUE, .casts_shadow = TRUE};
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Woverride-init"
const LqObjectMaterial lq_default_object_material = {
    {LQ_DEFAULTS_OF(MATERIAL).base_color = {0.8, 0.8, 0.8}}};
#pragma GCC diagnostic pop
const LqObjectLight lq_default_object_light = {
    .light = {.outer_cone = G_PI / 4, LQ_DEFAULT_LIGHT_SIZE, LQ_DEFAULTS_OF(LIGHT)}};
const LqWorldEnvironment lq_default_world_environment = {.panorama_intensity = 1,
                                                         .show_panorama = TRUE};

static const LqForm shape_form = LQ_CHOICE_FORM("", "box", "sphere", "cylinder", "plane");
static const LqForm light_type_form = LQ_CHOICE_FORM("directional", "point", "spot");

// clang-format off
#define MATERIAL_FIELD(name, member, type, value, ...) \
    LQ_FIELD(LqObjectMaterial, factors.member, #member, LQ_FORM_OF_##type value, 0),
#define LIGHT_FIELD(name, member, type, value, ...) \
    LQ_FIELD(LqObjectLight, light.member, #member, LQ_FORM_OF_##type value, \
             LQ_CHANNEL_##name == LQ_CHANNEL_LIGHT_INTENSITY ? LQ_FIELD_ALWAYS : 0),

static const LqForm material_form = LQ_RECORD_FORM(
    LqObjectMaterial, LQ_JSON_INLINE, &lq_default_object_material,
    LQ_MATERIAL_ROWS(MATERIAL_FIELD, LQ_SKIP_CHANNEL)
    LQ_FIELD(LqObjectMaterial, unlit, "unlit", &lq_form_flag, 0),
    LQ_FIELD(LqObjectMaterial, double_sided, "double_sided", &lq_form_flag, 0),
    LQ_NOTES_FIELDS(LqObjectMaterial));

static const LqForm light_form = LQ_RECORD_FORM(
    LqObjectLight, LQ_JSON_INLINE, &lq_default_object_light,
    LQ_FIELD(LqObjectLight, light.type, "type", &light_type_form, LQ_FIELD_REQUIRED),
    LQ_LIGHT_ROWS(LIGHT_FIELD, LQ_SKIP_CHANNEL)
    LQ_FIELD(LqObjectLight, light.range, "range", &lq_form_number, 0),
    LQ_FIELD(LqObjectLight, light.inner_cone, "inner_cone", &lq_form_number, 0),
    LQ_FIELD(LqObjectLight, light.outer_cone, "outer_cone", &lq_form_number, 0),
    LQ_FIELD(LqObjectLight, light.radius, "radius", &lq_form_number, 0),
    LQ_FIELD(LqObjectLight, light.angle, "angle", &lq_form_number, 0),
    LQ_NOTES_FIELDS(LqObjectLight));

static const LqForm object_form = LQ_RECORD_FORM(
    LqObject, LQ_JSON_BLOCK, &lq_default_object,
    LQ_FIELD(LqObject, id, "id", &lq_form_text, LQ_FIELD_REQUIRED),
    LQ_NOTES_FIELDS(LqObject),
    LQ_FIELD(LqObject, parent, "parent", &lq_form_text, 0),
    LQ_FIELD(LqObject, shape, "shape", &shape_form, 0),
    LQ_FIELD(LqObject, model, "model", &lq_form_text, 0),
    LQ_FIELD(LqObject, scene, "scene", LQ_OPTIONAL_OF(&lq_form_index), 0),
    LQ_FIELD(LqObject, variant, "variant", &lq_form_text, 0),
    LQ_FIELD(LqObject, local.translation, "translation", &lq_form_vec3, 0),
    LQ_FIELD(LqObject, local.rotation, "rotation", &lq_form_quat, 0),
    LQ_FIELD(LqObject, local.scale, "scale", &lq_form_vec3, 0),
    LQ_FIELD(LqObject, visible, "visible", &lq_form_flag, 0),
    LQ_FIELD(LqObject, casts_shadow, "casts_shadow", &lq_form_flag, 0),
    LQ_FIELD(LqObject, material, "material", LQ_OPTIONAL_OF(&material_form), 0),
    LQ_FIELD(LqObject, light, "light", LQ_OPTIONAL_OF(&light_form), 0),
    LQ_FIELD(LqObject, properties, "properties", LQ_MAP_OF(&lq_form_property, LQ_JSON_BLOCK), 0));

static const LqForm environment_form = LQ_RECORD_FORM(
    LqWorldEnvironment, LQ_JSON_BLOCK, &lq_default_world_environment,
    LQ_FIELD(LqWorldEnvironment, background, "background", &lq_form_vec3, 0),
    LQ_FIELD(LqWorldEnvironment, ambient, "ambient", &lq_form_vec3, 0),
    LQ_FIELD(LqWorldEnvironment, exposure, "exposure", &lq_form_number, 0),
    LQ_FIELD(LqWorldEnvironment, panorama, "panorama", &lq_form_text, 0),
    LQ_FIELD(LqWorldEnvironment, sky, "sky", &lq_form_flag, 0),
    LQ_FIELD(LqWorldEnvironment, panorama_intensity, "panorama_intensity", &lq_form_number, 0),
    LQ_FIELD(LqWorldEnvironment, panorama_rotation, "panorama_rotation", &lq_form_number, 0),
    LQ_FIELD(LqWorldEnvironment, show_panorama, "show_panorama", &lq_form_flag, 0),
    LQ_NOTES_FIELDS(LqWorldEnvironment));

static const LqForm file_form = LQ_RECORD_FORM(
    LqWorldFile, LQ_JSON_BLOCK, NULL,
    LQ_FIELD(LqWorldFile, id, "id", &lq_form_text, LQ_FIELD_REQUIRED),
    LQ_NOTES_FIELDS(LqWorldFile),
    LQ_FIELD(LqWorldFile, environment, "environment", LQ_OPTIONAL_OF(&environment_form), 0),
    LQ_FIELD(LqWorldFile, objects, "objects", LQ_ARRAY_OF(&object_form, LQ_JSON_BLOCK), 0),
    LQ_FIELD(LqWorldFile, path, "path", &lq_form_text, LQ_FIELD_UNSTORED));
// clang-format on

const LqFileFormat lq_world_format = {FORMAT, LQ_WORLD_VERSION, &file_form};

LqWorldFile *lq_world_file_new(const LqWorldFile *draft) {
    return lq_record_new(&file_form, draft);
}

LqWorldFile *lq_world_file_ref(const LqWorldFile *file) {
    return lq_record_ref(file);
}

void lq_world_file_unref(LqWorldFile *file) {
    lq_record_unref(&file_form, file);
}

LqWorldFile *lq_world_file_parse(GBytes *text, const char *path, LqProblems *problems) {
    g_autoptr(LqJsonDocument) document =
        lq_json_parse_format(text, path, FORMAT, LQ_WORLD_VERSION, problems);
    if (!document)
        return NULL;
    LqJson root = lq_json_get_root(document);
    g_autoptr(LqWorldFile) stored = lq_record_read(&file_form, &root);
    LqWorldFile draft = *stored;
    draft.path = path;
    lq_world_file_check(&draft, problems);
    return lq_world_file_new(&draft);
}

GBytes *lq_world_file_serialize(const LqWorldFile *file) {
    return lq_record_serialize(&file_form, file, FORMAT, LQ_WORLD_VERSION);
}

gboolean lq_world_file_save(const LqWorldFile *file, const char *path, GError **error) {
    g_autoptr(LqWorldFile) moved = lq_world_file_relocate(file, path);
    g_autoptr(GBytes) text = lq_world_file_serialize(moved);
    return lq_save_bytes(path, text, error);
}

guint lq_id_hash(gconstpointer id) {
    guint hash = 5381;
    for (const char *letter = id; *letter; letter++)
        hash = hash * 33 + (guchar)g_ascii_tolower(*letter);
    return hash;
}

gboolean lq_id_equal(gconstpointer a, gconstpointer b) {
    return g_ascii_strcasecmp(a, b) == 0;
}

const LqObject *lq_world_file_find(const LqWorldFile *file, const char *id) {
    LQ_EACH (object, file->objects)
        if (lq_id_equal(object->id, id))
            return object;
    return NULL;
}

static GArray *copy_objects(const LqWorldFile *file) {
    GArray *objects = g_array_new(FALSE, FALSE, sizeof(LqObject));
    return g_array_append_vals(objects, file->objects.items, file->objects.count);
}

static LqWorldFile *with_objects(const LqWorldFile *file, const GArray *objects) {
    LqWorldFile draft = *file;
    draft.objects.items = (const LqObject *)objects->data;
    draft.objects.count = objects->len;
    return lq_world_file_new(&draft);
}

/* `kept` owns the result. */
static const char *move_reference(const char *reference, const char *from, const char *to,
                                  GPtrArray *kept) {
    char *moved = reference ? lq_path_move(reference, from, to) : NULL;
    g_ptr_array_add(kept, moved);
    return moved;
}

LqWorldFile *lq_world_file_relocate(const LqWorldFile *file, const char *path) {
    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) objects = copy_objects(file);
    LQ_EACH_IN_ARRAY (LqObject, object, objects)
        object->model = move_reference(object->model, file->path, path, kept);
    LqWorldFile draft = *file;
    draft.path = path;
    LqWorldEnvironment environment;
    if (file->environment) {
        environment = *file->environment;
        environment.panorama = move_reference(environment.panorama, file->path, path, kept);
        draft.environment = &environment;
    }
    return with_objects(&draft, objects);
}

LqWorldFile *lq_world_file_with(const LqWorldFile *file, const LqObject *draft) {
    g_autoptr(GArray) objects = copy_objects(file);
    const LqObject *old = lq_world_file_find(file, draft->id);
    if (old)
        g_array_index(objects, LqObject, old - file->objects.items) = *draft;
    else
        g_array_append_vals(objects, draft, 1);
    return with_objects(file, objects);
}

LqWorldFile *lq_world_file_without(const LqWorldFile *file, const char *id) {
    g_autoptr(GHashTable) gone = g_hash_table_new(lq_id_hash, lq_id_equal);
    g_hash_table_add(gone, (gpointer)id);
    for (guint known = 0; known < g_hash_table_size(gone);) {
        known = g_hash_table_size(gone);
        LQ_EACH (object, file->objects)
            if (object->parent && g_hash_table_contains(gone, object->parent))
                g_hash_table_add(gone, (gpointer)object->id);
    }
    g_autoptr(GArray) objects = g_array_new(FALSE, FALSE, sizeof(LqObject));
    LQ_EACH (object, file->objects)
        if (!g_hash_table_contains(gone, object->id))
            g_array_append_vals(objects, object, 1);
    return with_objects(file, objects);
}

LqWorldFile *lq_world_file_wrap(const char *model) {
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *object_id = g_uuid_string_random();
    g_autofree char *name = g_filename_display_basename(model);
    char *ending = strrchr(name, '.');
    if (ending && ending != name)
        *ending = '\0';
    LqObject object = lq_default_object;
    object.id = object_id;
    object.notes.name = name;
    g_autofree char *reference = lq_path_make_reference(NULL, model);
    object.model = reference;
    return lq_world_file_new(&(LqWorldFile){.id = id, .objects = {&object, 1}});
}

LqSequence *lq_world_file_adopt_bindings(const LqWorldFile *wrapper, const LqSequence *sequence) {
    g_return_val_if_fail(wrapper->objects.count > 0, NULL);
    LqSequence *result = lq_sequence_ref(sequence);
    LQ_EACH (binding, sequence->bindings) {
        if ((*binding)->kind != LQ_BINDING_NODE || (*binding)->object)
            continue;
        LqBinding draft = **binding;
        draft.object = wrapper->objects.items[0].id;
        g_autoptr(LqSequence) before = result;
        result = lq_sequence_with(before, LQ_PART_BINDING, &draft);
    }
    return result;
}
