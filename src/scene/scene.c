#include "base/file-type.h"
#include "builder/panorama.h"
#include "builder/scene-builder.h"
#include "convert.h"

static void clear_scene(gpointer data) {
    LqScenePrivate *store = data;
    LqScene *scene = &store->scene;
    if (scene->file)
        lq_world_file_unref((LqWorldFile *)scene->file);
    if (scene->world)
        lq_world_unref((LqWorld *)scene->world);
    if (scene->environment.panorama)
        lq_panorama_unref((LqPanorama *)scene->environment.panorama);
    lq_scene_data_clear(&store->contents);
    g_ptr_array_unref(store->assets);
    g_free(store->panorama_key);
}

LqScene *lq_scene_ref(const LqScene *scene) {
    return g_atomic_rc_box_acquire((gpointer)scene);
}

void lq_scene_unref(LqScene *scene) {
    g_atomic_rc_box_release_full(scene, clear_scene);
}

LqTexts lq_scene_get_variants(const LqScene *scene, guint model) {
    LQ_EACH_POINTER (const LqAsset, asset, ((const LqScenePrivate *)scene)->assets)
        if (g_str_equal(asset->sha256, scene->world->models.items[model].sha256))
            return asset->variants;
    g_return_val_if_reached((LqTexts){0});
}

static void drop_images(const LqSceneData *contents) {
    LQ_EACH_IN_ARRAY (LqTextureImage, image, contents->images) {
        g_bytes_unref(image->bytes);
        image->bytes = g_bytes_new(NULL, 0);
    }
}

void lq_scene_drop_images(LqScene *scene) {
    const LqScenePrivate *store = (LqScenePrivate *)scene;
    drop_images(&store->contents);
    for (guint i = 0; i < store->assets->len; i++)
        drop_images(&((const LqAsset *)store->assets->pdata[i])->contents);
}

/* Points a list of the scene at the array that it was built in. */
#define PUBLISH(list, array) ((list).items = (void *)(array)->data, (list).count = (array)->len)

static void publish(LqScenePrivate *store, const GArray *models, const GPtrArray *animations) {
    LqScene *scene = &store->scene;
    LqWorld world = {
        .id = scene->file ? scene->file->id : NULL,
        .animations = {(const LqAnimation *const *)animations->pdata, animations->len}};
    PUBLISH(world.nodes, store->contents.nodes);
    PUBLISH(world.models, models);
    scene->world = lq_world_new(&world);
    PUBLISH(scene->drawables, store->contents.drawables);
    PUBLISH(scene->meshes, store->contents.meshes);
    PUBLISH(scene->materials, store->contents.materials);
    PUBLISH(scene->images, store->contents.images);
    PUBLISH(scene->skins, store->contents.skins);
}

/* From a valid World file, or else from a bare glTF. `builder` has its inputs set. */
static LqScene *build_scene(LqSceneBuilder builder, const LqWorldFile *file, LqAsset *bare_gltf) {
    guint errors = lq_problems_count_errors(builder.problems);
    g_autoptr(GArray) models = g_array_new(FALSE, FALSE, sizeof(LqModel));
    g_autoptr(GArray) first_meshes = g_array_new(FALSE, FALSE, sizeof(guint));
    LqScenePrivate *store = g_atomic_rc_box_new0(LqScenePrivate);
    g_autoptr(LqScene) scene = &store->scene;
    lq_scene_data_init(&store->contents);
    store->assets = g_ptr_array_new_with_free_func((GDestroyNotify)lq_asset_unref);
    builder.store = store;
    g_autoptr(GPtrArray) animations = g_ptr_array_new();
    builder.animations = animations;
    builder.models = models;
    builder.first_meshes = first_meshes;
    if (bare_gltf) {
        scene->path = bare_gltf->path;
        lq_scene_builder_add_model(&builder, bare_gltf, LQ_NONE);
    } else {
        scene->file = lq_world_file_ref(file);
        scene->path = file->path;
        lq_scene_builder_add_objects(&builder, file);
    }
    lq_scene_builder_add_environment(&builder, file);
    if (lq_problems_count_errors(builder.problems) > errors ||
        g_cancellable_is_cancelled(builder.cancellable))
        return NULL;
    publish(store, models, animations);
    return g_steal_pointer(&scene);
}

LqScene *lq_scene_new_from_file(const LqWorldFile *file, const LqScene *previous, LqSource *source,
                                GCancellable *cancellable, LqProblems *problems) {
    if (!lq_world_file_check(file, problems))
        return NULL;
    return build_scene(
        (LqSceneBuilder){NULL, (const LqScenePrivate *)previous, source, cancellable, problems},
        file, NULL);
}

/* Loads the models of an invalid World file too, so that one run lists every problem. */
static void check_references(LqSceneBuilder builder, const LqWorldFile *file) {
    g_autoptr(GArray) objects = g_array_new(FALSE, FALSE, sizeof(LqObject));
    LQ_EACH (object, file->objects) {
        LqObject model_only = lq_default_object;
        model_only.id = object->id;
        model_only.model = object->model;
        model_only.scene = object->scene;
        model_only.variant = object->variant;
        if (object->model && *object->model)
            g_array_append_val(objects, model_only);
    }
    LqWorldFile draft = *file;
    PUBLISH(draft.objects, objects);
    g_autoptr(LqWorldFile) models = lq_world_file_new(&draft);
    g_autoptr(LqScene) unused = build_scene(builder, models, NULL);
}

LqScene *lq_scene_load(LqSource *source, const char *path, GCancellable *cancellable,
                       LqProblems *problems) {
    if (lq_model_needs_conversion(path)) {
        lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_UNSUPPORTED, path, NULL,
                                              _("a World is a .world.json, .gltf or .glb file")),
                              _("`luseq new` converts this file to a .glb."));
        return NULL;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = lq_source_read(source, path, LQ_MAX_FILE_BYTES, &error);
    if (!bytes) {
        lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, path, NULL, "%s", error->message);
        return NULL;
    }
    if (!lq_file_type_check(path, bytes, LQ_EXPECT_MODEL, problems))
        return NULL;
    LqSceneBuilder builder = {.source = source, .cancellable = cancellable, .problems = problems};
    if (lq_asset_is_gltf(path, bytes)) {
        g_autoptr(LqAsset) asset =
            lq_asset_parse(bytes, path, LQ_NONE, source, cancellable, problems);
        return asset ? build_scene(builder, NULL, asset) : NULL;
    }
    guint errors = lq_problems_count_errors(problems);
    g_autoptr(LqWorldFile) file = lq_world_file_parse(bytes, path, problems);
    if (file && lq_problems_count_errors(problems) == errors)
        return build_scene(builder, file, NULL);
    if (file && file->objects.count <= LQ_MAX_NODES)
        check_references(builder, file);
    return NULL;
}
