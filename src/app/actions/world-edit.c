#include "world-edit.h"

#include "background.h"
#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/references.h"
#include "files/storage.h"
#include "labels.h"
#include "messages.h"
#include "subject.h"

static const char *const shapes[] = {"none", "box", "sphere", "cylinder", "plane"};
static const char *const lights[] = {"directional", "point", "spot"};
const LqProperty lq_shape_property = {"shape",          LQ_TYPE_ENUM,         .values = {shapes, 5},
                                      .writable = TRUE, .label = N_("Shape"), LQ_GROUP_OBJECT};
const LqProperty lq_light_type_property = {
    "type",           LQ_TYPE_ENUM,        .values = {lights, 3},
    .writable = TRUE, .label = N_("Type"), LQ_GROUP_OBJECT};

/* An edit in progress, which becomes one undo step. It owns all but the name. */
typedef struct {
    const char *name;
    LqScene *before;
    LqWorldFile *file;
    LqSequence *sequence;
    char *select; /* the id of an object, or NULL */
} Edit;

static void edit_clear(Edit *edit) {
    g_clear_pointer(&edit->before, lq_scene_unref);
    g_clear_pointer(&edit->file, lq_world_file_unref);
    g_clear_pointer(&edit->sequence, lq_sequence_unref);
    g_clear_pointer(&edit->select, g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Edit, edit_clear)

static Edit begin_edit(LqDocument *document, const char *name) {
    const LqScene *scene = lq_document_get_scene(document);
    const LqSequence *sequence = lq_document_get_accepted(document);
    if (scene->file)
        return (Edit){name, lq_scene_ref(scene), lq_world_file_ref(scene->file),
                      lq_sequence_ref(sequence)};
    LqWorldFile *wrapper = lq_world_file_wrap(scene->path);
    return (Edit){name, lq_scene_ref(scene), wrapper,
                  lq_world_file_adopt_bindings(wrapper, sequence)};
}

static void replace_file(Edit *edit, LqWorldFile *file) {
    lq_world_file_unref(edit->file);
    edit->file = file;
}

static gboolean remove_part(LqDocument *document, Edit *edit, LqPartKind kind, const char *id,
                            LqProblems *problems) {
    return lq_edit_advance(&edit->sequence,
                           lq_subject_remove_part(edit->sequence, document, kind, id, problems));
}

static void commit_edit(LqDocument *document, Edit *edit, const LqScene *scene) {
    lq_document_commit_world(document, edit->name, g_steal_pointer(&edit->sequence), scene);
    for (guint i = 0; edit->select && i < scene->world->nodes.count; i++)
        if (g_strcmp0(scene->world->nodes.items[i].id, edit->select) == 0)
            lq_selection_set_node(document->selection, i);
}

static gboolean end_edit(LqDocument *document, Edit *edit, LqProblems *problems) {
    g_autoptr(LqSource) source = lq_source_new_for_files();
    g_autoptr(LqScene) scene =
        lq_scene_new_from_file(edit->file, edit->before, source, NULL, problems);
    if (scene)
        commit_edit(document, edit, scene);
    return scene != NULL;
}

static gboolean is_name_taken(const LqWorldFile *file, const char *name) {
    LQ_EACH (object, file->objects)
        if (g_strcmp0(object->notes.name, name) == 0)
            return TRUE;
    return FALSE;
}

/* With a fresh id, and a name like `wanted` that no other object has. */
static void add_object(Edit *edit, LqObject object, const char *wanted) {
    g_autofree char *name = g_strdup(wanted);
    for (guint number = 2; is_name_taken(edit->file, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s %u", wanted, number);
    }
    g_free(edit->select);
    object.id = edit->select = g_uuid_string_random();
    object.notes.name = name;
    replace_file(edit, lq_world_file_with(edit->file, &object));
}

static void set_environment(Edit *edit, const LqWorldEnvironment *environment) {
    LqWorldFile draft = *edit->file;
    draft.environment = environment;
    replace_file(edit, lq_world_file_new(&draft));
}

static void add_sky(Edit *edit) {
    LqWorldEnvironment environment = lq_default_world_environment;
    environment.sky = TRUE;
    set_environment(edit, &environment);
}

static LqObject make_light(LqObjectLight *light, LqLightType type, LqVec3 position) {
    gboolean is_sun = type == LQ_LIGHT_DIRECTIONAL;
    *light = lq_default_object_light;
    light->light.type = type;
    light->light.intensity = is_sun ? 3 : 30;
    LqObject object = lq_default_object;
    object.light = light;
    object.local.translation = lq_vec3_add(position, (LqVec3){0, 2, 0});
    if (type != LQ_LIGHT_POINT)
        object.local.rotation = lq_quat_from_euler(is_sun ? (LqVec3){-G_PI / 4, -G_PI / 6, 0}
                                                          : (LqVec3){-G_PI_2, 0, 0});
    return object;
}

LqWorldFile *lq_world_file_new_default(void) {
    g_autofree char *id = g_uuid_string_random();
    g_auto(Edit) edit = {.file = lq_world_file_new(&(LqWorldFile){.id = id})};
    add_sky(&edit);

    LqObjectMaterial material = lq_default_object_material;
    material.factors.base_color = (LqVec3){0.25, 0.25, 0.25};
    material.factors.roughness = 0.9;
    LqObject ground = lq_default_object;
    ground.shape = LQ_BASIC_SHAPE_PLANE;
    ground.material = &material;
    ground.local.scale = (LqVec3){40, 1, 40};
    add_object(&edit, ground, _("Ground"));
    LqObjectLight sun;
    add_object(&edit, make_light(&sun, LQ_LIGHT_DIRECTIONAL, (LqVec3){0, 2, 0}), _("Sun"));
    return g_steal_pointer(&edit.file);
}

const LqObject *lq_world_get_selected(LqDocument *document) {
    const LqWorldFile *file = lq_document_get_scene(document)->file;
    const LqNode *node = lq_selection_get_world_node(document->selection);
    return file && node && node->id ? lq_world_file_find(file, node->id) : NULL;
}

gboolean lq_world_has_selected(LqDocument *document) {
    return lq_world_get_selected(document) != NULL;
}

guint lq_world_find_selected_model(LqDocument *document) {
    const LqWorld *world = lq_document_get_scene(document)->world;
    const LqNode *node = lq_selection_get_world_node(document->selection);
    if (!node || node->model != LQ_NONE)
        return node ? node->model : LQ_NONE;
    for (guint i = 0; i < world->models.count; i++)
        if (world->models.items[i].object == (guint)(node - world->nodes.items))
            return i;
    return LQ_NONE;
}

LqWorldEnvironment lq_world_get_environment(LqDocument *document) {
    const LqScene *scene = lq_document_get_scene(document);
    if (scene->file && scene->file->environment)
        return *scene->file->environment;
    LqWorldEnvironment environment = lq_default_world_environment;
    environment.background = scene->environment.background;
    environment.ambient = scene->environment.ambient;
    return environment;
}

gboolean lq_world_add_shape(LqDocument *document, LqBasicShape shape, LqVec3 position,
                            LqProblems *problems) {
    const char *const names[] = {NULL, _("Box"), _("Sphere"), _("Cylinder"), _("Plane")};
    g_auto(Edit) edit = begin_edit(document, _("Add Shape"));
    LqObject object = lq_default_object;
    object.shape = shape;
    /* A plane lies a little above the surface, to avoid z-fighting. */
    object.local.translation =
        lq_vec3_add(position, (LqVec3){0, shape == LQ_BASIC_SHAPE_PLANE ? 0.01 : 0.5, 0});
    add_object(&edit, object, names[shape]);
    return end_edit(document, &edit, problems);
}

gboolean lq_world_add_light(LqDocument *document, LqLightType type, LqVec3 position,
                            LqProblems *problems) {
    const char *const names[] = {_("Sun"), _("Point Light"), _("Spot Light")};
    g_auto(Edit) edit = begin_edit(document, _("Add Light"));
    /* The first light turns the studio light off. Without a sky, its shadows would be black. */
    if (edit.before->has_studio_light)
        add_sky(&edit);
    LqObjectLight light;
    add_object(&edit, make_light(&light, type, position), names[type]);
    return end_edit(document, &edit, problems);
}

static void copy_children(Edit *edit, const char *original, const char *copy) {
    LQ_EACH (object, edit->before->file->objects) {
        if (g_strcmp0(object->parent, original) != 0)
            continue;
        g_autofree char *id = g_uuid_string_random();
        LqObject child = *object;
        child.id = id;
        child.parent = copy;
        replace_file(edit, lq_world_file_with(edit->file, &child));
        copy_children(edit, object->id, id);
    }
}

gboolean lq_world_duplicate(LqDocument *document, const LqObject *object, LqProblems *problems) {
    g_auto(Edit) edit = begin_edit(document, _("Duplicate Object"));
    add_object(&edit, *object, object->notes.name ? object->notes.name : _("Object"));
    copy_children(&edit, object->id, edit.select);
    return end_edit(document, &edit, problems);
}

gboolean lq_world_put_object(LqDocument *document, const char *name, const LqObject *draft,
                             LqProblems *problems) {
    g_auto(Edit) edit = begin_edit(document, name);
    replace_file(&edit, lq_world_file_with(edit.file, draft));
    return end_edit(document, &edit, problems);
}

static gboolean is_removed(const LqWorldFile *before, const LqWorldFile *after, const char *id) {
    return id && lq_world_file_find(before, id) && !lq_world_file_find(after, id);
}

gboolean lq_world_remove(LqDocument *document, const char *id, LqProblems *problems) {
    g_auto(Edit) edit = begin_edit(document, _("Delete Object"));
    replace_file(&edit, lq_world_file_without(edit.file, id));
    LQ_EACH (binding, lq_document_get_accepted(document)->bindings)
        if (is_removed(edit.before->file, edit.file, (*binding)->object) &&
            !remove_part(document, &edit, LQ_PART_BINDING, (*binding)->id, problems))
            return FALSE;
    return end_edit(document, &edit, problems);
}

char *lq_world_describe_removal(LqDocument *document, const char *id) {
    const LqWorldFile *before = lq_document_get_scene(document)->file;
    g_autoptr(LqWorldFile) after = lq_world_file_without(before, id);
    GString *text = g_string_new(NULL);
    LQ_EACH (object, before->objects) {
        g_autofree char *label = lq_object_describe(object);
        if (!g_str_equal(object->id, id) && is_removed(before, after, object->id))
            g_string_append_printf(text, _("the object “%s”\n"), label);
    }
    LQ_EACH (binding, lq_document_get_accepted(document)->bindings) {
        g_autofree char *parts = is_removed(before, after, (*binding)->object)
                                     ? lq_edit_list_dependants(lq_document_get_plan(document),
                                                               LQ_PART_BINDING, (*binding)->id)
                                     : NULL;
        if (parts)
            g_string_append_printf(text, "%s\n", parts);
    }
    return g_strchomp(g_string_free(text, FALSE));
}

gboolean lq_world_set_environment(LqDocument *document, const LqWorldEnvironment *environment,
                                  LqProblems *problems) {
    g_auto(Edit) edit = begin_edit(document, _("Change Environment"));
    set_environment(&edit, environment);
    return end_edit(document, &edit, problems);
}

static void remove_base_value(Edit *edit, LqDocument *document, const char *channel) {
    const char *id = lq_selection_get_binding(document->selection);
    if (id && lq_sequence_find(edit->sequence, LQ_PART_BINDING, id))
        lq_edit_advance(&edit->sequence, lq_edit_set_base(edit->sequence, id, channel, NULL, NULL));
}

gboolean lq_world_add_property(LqDocument *document, const LqObject *object,
                               const LqProperty *property, LqProblems *problems) {
    g_autoptr(GArray) properties = g_array_new(FALSE, FALSE, sizeof(LqProperty));
    LQ_EACH (other, object->properties) {
        if (g_str_equal(other->path, property->path)) {
            lq_edit_refuse(problems, LQ_PROBLEM_CONFLICT, NULL, _("Choose another path"),
                           _("This object already has the property “%s”"), property->path);
            return FALSE;
        }
        g_array_append_vals(properties, other, 1);
    }
    g_array_append_vals(properties, property, 1);
    LqObject draft = *object;
    draft.properties = (LqProperties){(LqProperty *)properties->data, properties->len};
    return lq_world_put_object(document, _("Add Property"), &draft, problems);
}

static gboolean animates_selection(LqDocument *document, const LqTrack *track, const char *path) {
    return g_strcmp0(track->binding, lq_selection_get_binding(document->selection)) == 0 &&
           g_str_equal(track->channel, path);
}

gboolean lq_world_remove_property(LqDocument *document, const char *path, LqProblems *problems) {
    LqObject draft = *lq_world_get_selected(document);
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(LqProperty));
    LQ_EACH (property, draft.properties)
        if (!g_str_equal(property->path, path))
            g_array_append_vals(kept, property, 1);
    draft.properties = (LqProperties){(LqProperty *)kept->data, kept->len};
    g_auto(Edit) edit = begin_edit(document, _("Remove Property"));
    replace_file(&edit, lq_world_file_with(edit.file, &draft));
    remove_base_value(&edit, document, path);
    LQ_EACH (track, lq_document_get_accepted(document)->tracks)
        if (animates_selection(document, *track, path) &&
            !remove_part(document, &edit, LQ_PART_TRACK, (*track)->id, problems))
            return FALSE;
    return end_edit(document, &edit, problems);
}

char *lq_world_describe_tracks_of(LqDocument *document, const char *path) {
    GString *text = g_string_new(NULL);
    LQ_EACH (track, lq_document_get_accepted(document)->tracks) {
        g_autofree char *label = lq_describe_part(document, LQ_PART_TRACK, (*track)->id);
        guint keys = (*track)->keys.count;
        if (animates_selection(document, *track, path))
            g_string_append_printf(
                text,
                ngettext("the track “%s”, with %u key\n", "the track “%s”, with %u keys\n", keys),
                label, keys);
    }
    return g_strchomp(g_string_free(text, FALSE));
}

gboolean lq_world_apply_pose(LqDocument *document, LqProblems *problems) {
    const LqObject *object = lq_world_get_selected(document);
    g_return_val_if_fail(object != NULL, FALSE);
    LqObject draft = *object;
    lq_posing_get_transform(document->posing, &draft.local);
    g_auto(Edit) edit = begin_edit(document, _("Apply Pose to World"));
    replace_file(&edit, lq_world_file_with(edit.file, &draft));
    /* A base transform in the sequence would override the World's new one. */
    for (LqChannel channel = LQ_CHANNEL_TRANSLATION; channel <= LQ_CHANNEL_SCALE; channel++)
        remove_base_value(&edit, document, lq_channels[channel].path);
    return end_edit(document, &edit, problems);
}

typedef struct {
    Edit edit;
    LqSource *source;
    char *model; /* to place, or NULL */
    LqTextureOptions textures;
    LqVec3 position;
    LqScene *scene;
    LqProblems *problems;
    LqDocument *document;
    LqWorldEditedFunc done;
    gpointer data;
} Loading;

static void loading_free(gpointer data) {
    g_autofree Loading *loading = data;
    edit_clear(&loading->edit);
    lq_source_unref(loading->source);
    g_free(loading->model);
    g_clear_pointer(&loading->scene, lq_scene_unref);
    lq_problems_free(loading->problems);
    g_object_unref(loading->document);
}

static gboolean add_model(Loading *loading) {
    g_autofree char *gltf =
        lq_path_to_gltf(loading->model, loading->textures, NULL, loading->problems);
    if (!gltf)
        return FALSE;
    g_autofree char *reference = lq_path_make_reference(loading->edit.file->path, gltf);
    g_autofree char *name = lq_path_get_title(loading->model);
    LqObject object = lq_default_object;
    object.model = reference;
    object.local.translation = loading->position;
    add_object(&loading->edit, object, name);
    return TRUE;
}

static void load_in_thread(gpointer data, GCancellable *cancellable) {
    Loading *loading = data;
    if (!loading->model || add_model(loading))
        loading->scene = lq_scene_new_from_file(loading->edit.file, loading->edit.before,
                                                loading->source, NULL, loading->problems);
}

static void on_loaded(gpointer data) {
    Loading *loading = data;
    Edit *edit = &loading->edit;
    const LqSequence *now = lq_document_get_accepted(loading->document);
    gboolean is_current = lq_document_get_scene(loading->document) == edit->before;
    if (!is_current)
        lq_refuse_outdated_edit(loading->problems);
    if (is_current && loading->scene) {
        /* The sequence may have been edited meanwhile. */
        lq_edit_advance(&edit->sequence, edit->before->file
                                             ? lq_sequence_ref(now)
                                             : lq_world_file_adopt_bindings(edit->file, now));
        commit_edit(loading->document, edit, loading->scene);
    }
    loading->done(is_current && loading->scene, loading->problems, loading->data);
}

static void start_loading(LqDocument *document, Loading loading, LqWorldEditedFunc done,
                          gpointer data) {
    static const LqBackgroundSteps steps = {load_in_thread, on_loaded, loading_free};
    loading.problems = lq_problems_new();
    loading.document = g_object_ref(document);
    loading.done = done;
    loading.data = data;
    lq_run_in_background(&steps, g_memdup2(&loading, sizeof loading), NULL);
}

void lq_world_place_model_async(LqDocument *document, LqSource *source, const char *path,
                                LqTextureOptions textures, LqVec3 position, LqWorldEditedFunc done,
                                gpointer data) {
    start_loading(document,
                  (Loading){begin_edit(document, _("Place Model")), lq_source_ref(source),
                            .model = g_strdup(path), .textures = textures, .position = position},
                  done, data);
}

void lq_world_set_variant_async(LqDocument *document, LqSource *source, const char *variant,
                                LqWorldEditedFunc done, gpointer data) {
    Edit edit = begin_edit(document, _("Choose Material Variant"));
    const LqWorld *world = edit.before->world;
    guint node = world->models.items[lq_world_find_selected_model(document)].object;
    LqObject object = node == LQ_NONE ? edit.file->objects.items[0]
                                      : *lq_world_file_find(edit.file, world->nodes.items[node].id);
    object.variant = variant;
    edit.select = g_strdup(object.id);
    replace_file(&edit, lq_world_file_with(edit.file, &object));
    start_loading(document, (Loading){edit, lq_source_ref(source)}, done, data);
}

void lq_world_set_panorama_async(LqDocument *document, LqSource *source, const char *path,
                                 LqWorldEditedFunc done, gpointer data) {
    Edit edit = begin_edit(document, _("Choose Panorama"));
    g_autofree char *reference = lq_path_make_reference(edit.file->path, path);
    LqWorldEnvironment environment = lq_world_get_environment(document);
    environment.panorama = reference;
    environment.sky = FALSE;
    environment.show_panorama = TRUE;
    set_environment(&edit, &environment);
    start_loading(document, (Loading){edit, lq_source_ref(source)}, done, data);
}
