/* A scene's environment: the one in its World file, or neutral studio lighting. */
#include "panorama.h"
#include "scene-builder.h"

static const LqNode *get_node(const LqSceneBuilder *builder, guint index) {
    return &g_array_index(builder->store->contents.nodes, LqNode, index);
}

static gboolean has_light(const LqSceneBuilder *builder) {
    for (guint i = 0; i < builder->store->contents.nodes->len; i++)
        if (get_node(builder, i)->light)
            return TRUE;
    return FALSE;
}

/* Towards the first directional light, as the World poses it; zero with none. */
static LqVec3 find_sun(const LqSceneBuilder *builder) {
    for (guint i = 0; i < builder->store->contents.nodes->len; i++) {
        const LqLight *light = get_node(builder, i)->light;
        if (!light || light->type != LQ_LIGHT_DIRECTIONAL)
            continue;
        LqVec3 to_sun = {0, 0, 1};
        for (guint node = i; node != LQ_NONE; node = get_node(builder, node)->parent) {
            LqMat4 local = lq_node_get_local_matrix(get_node(builder, node));
            to_sun = lq_vec3_normalize(lq_mat4_transform_direction(&local, to_sun));
        }
        return to_sun;
    }
    return (LqVec3){0};
}

/* Takes over `key`. TRUE if the previous scene had that panorama, which is then shared. */
static gboolean reuse_panorama(LqSceneBuilder *builder, char *key) {
    const LqScenePrivate *previous = builder->previous;
    builder->store->panorama_key = key;
    if (!previous || g_strcmp0(previous->panorama_key, key) != 0)
        return FALSE;
    builder->store->scene.environment.panorama =
        lq_panorama_ref(previous->scene.environment.panorama);
    return TRUE;
}

static void add_studio(LqSceneBuilder *builder) {
    static const LqLight key_light = {
        LQ_LIGHT_DIRECTIONAL, {1, 1, 1}, 1.6, .outer_cone = G_PI / 4, .angle = 0.2};
    LqNode node = lq_default_node;
    node.id = LQ_STUDIO_LIGHT_ID;
    node.name = "Studio light";
    node.local.rotation = lq_quat_look((LqVec3){0.5, -0.8, -0.7}, (LqVec3){0, 1, 0});
    node.light = &key_light;
    lq_scene_data_add(builder->store->contents.nodes, &node);

    LqScene *scene = &builder->store->scene;
    scene->has_studio_light = TRUE;
    scene->environment.ambient = (LqVec3){0.05, 0.05, 0.05};
}

static gboolean wants_fill(const LqSceneBuilder *builder) {
    LQ_EACH_POINTER (const LqAsset, asset, builder->store->assets)
        if (asset->wants_fill)
            return TRUE;
    return FALSE;
}

static void add_sky(LqSceneBuilder *builder) {
    LqEnvironment *environment = &builder->store->scene.environment;
    LqVec3 sun = find_sun(builder);
    environment->panorama_rotation = 0; /* its glow stays where the sun is */
    if (!reuse_panorama(builder, g_strdup_printf("sky %a %a %a", sun.x, sun.y, sun.z)))
        environment->panorama = lq_panorama_new_sky(sun);
}

static void add_panorama(LqSceneBuilder *builder, const LqWorldFile *file) {
    char *path = lq_world_file_resolve_path(file, file->environment->panorama);
    if (reuse_panorama(builder, path))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = lq_source_read(builder->source, path, LQ_MAX_FILE_BYTES, &error);
    if (bytes)
        builder->store->scene.environment.panorama = lq_panorama_decode(bytes, &error);
    if (!error)
        return;
    LqProblemKind kind = !bytes                                             ? LQ_PROBLEM_UNREADABLE
                         : lq_error_get_code(error) == LQ_ERROR_UNSUPPORTED ? LQ_PROBLEM_UNSUPPORTED
                                                                            : LQ_PROBLEM_SYNTAX;
    lq_problems_add(builder->problems, kind, file->path, "environment.panorama", "%s: %s", path,
                    error->message);
}

void lq_scene_builder_add_environment(LqSceneBuilder *builder, const LqWorldFile *file) {
    LqEnvironment *environment = &builder->store->scene.environment;
    const LqWorldEnvironment *wanted = file ? file->environment : NULL;
    if (!wanted) {
        environment->panorama_intensity = 1;
        /* A glTF cannot name a background, and against black a dark model has no outline. */
        if (builder->models->len > 0)
            environment->background = (LqVec3){0.03, 0.03, 0.03};
        gboolean is_unlit = !has_light(builder);
        if (is_unlit)
            add_studio(builder);
        if ((is_unlit || wants_fill(builder)) && !reuse_panorama(builder, g_strdup("studio")))
            environment->panorama = lq_panorama_new_studio();
        return;
    }
    *environment = (LqEnvironment){
        .background = wanted->background,
        .ambient = wanted->ambient,
        .exposure = wanted->exposure,
        .panorama_intensity = wanted->panorama_intensity,
        .panorama_rotation = wanted->panorama_rotation,
        .show_panorama = wanted->show_panorama && (wanted->sky || wanted->panorama),
    };
    if (wanted->sky)
        add_sky(builder);
    else if (wanted->panorama)
        add_panorama(builder, file);
}
