/* Gives a scene its surroundings: those that its World file names, or the studio's. */
#include "panorama.h"
#include "scene-builder.h"

static const LqNode *get_node(const LqSceneBuilder *assembly, guint index) {
    return &g_array_index(assembly->store->contents.nodes, LqNode, index);
}

static gboolean has_light(const LqSceneBuilder *assembly) {
    for (guint i = 0; i < assembly->store->contents.nodes->len; i++)
        if (get_node(assembly, i)->light)
            return TRUE;
    return FALSE;
}

/* Towards the first directional light, as the World poses it; zero with none. */
static LqVec3 find_sun(const LqSceneBuilder *assembly) {
    for (guint i = 0; i < assembly->store->contents.nodes->len; i++) {
        const LqLight *light = get_node(assembly, i)->light;
        if (!light || light->type != LQ_LIGHT_DIRECTIONAL)
            continue;
        LqVec3 to_sun = {0, 0, 1};
        for (guint node = i; node != LQ_NONE; node = get_node(assembly, node)->parent) {
            LqMat4 local = lq_node_get_local_matrix(get_node(assembly, node));
            to_sun = lq_vec3_normalize(lq_mat4_transform_direction(&local, to_sun));
        }
        return to_sun;
    }
    return (LqVec3){0};
}

/* Takes over `key`. TRUE where the scene before had that panorama, which is now this one's too. */
static gboolean keep_panorama(LqSceneBuilder *assembly, char *key) {
    const LqScenePrivate *previous = assembly->previous;
    assembly->store->panorama_key = key;
    if (!previous || g_strcmp0(previous->panorama_key, key) != 0)
        return FALSE;
    assembly->store->scene.environment.panorama =
        lq_panorama_ref(previous->scene.environment.panorama);
    return TRUE;
}

static void add_studio(LqSceneBuilder *assembly) {
    static const LqLight key_light = {
        LQ_LIGHT_DIRECTIONAL, {1, 1, 1}, 1.6, .outer_cone = G_PI / 4, .angle = 0.2};
    LqNode node = lq_default_node;
    node.id = LQ_STUDIO_LIGHT_ID;
    node.name = "Studio light";
    node.local.rotation = lq_quat_look((LqVec3){0.5, -0.8, -0.7}, (LqVec3){0, 1, 0});
    node.light = &key_light;
    lq_scene_data_add(assembly->store->contents.nodes, &node);

    LqScene *scene = &assembly->store->scene;
    scene->has_studio_light = TRUE;
    scene->environment.ambient = (LqVec3){0.05, 0.05, 0.05};
    if (!keep_panorama(assembly, g_strdup("studio")))
        scene->environment.panorama = lq_panorama_new_studio();
}

static void add_sky(LqSceneBuilder *assembly) {
    LqEnvironment *environment = &assembly->store->scene.environment;
    LqVec3 sun = find_sun(assembly);
    environment->panorama_rotation = 0; /* its glow stays where the sun is */
    if (!keep_panorama(assembly, g_strdup_printf("sky %a %a %a", sun.x, sun.y, sun.z)))
        environment->panorama = lq_panorama_new_sky(sun);
}

static void add_panorama(LqSceneBuilder *assembly, const LqWorldFile *file) {
    char *path = lq_world_file_resolve_path(file, file->environment->panorama);
    if (keep_panorama(assembly, path))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = lq_source_read(assembly->source, path, LQ_MAX_FILE_BYTES, &error);
    if (bytes)
        assembly->store->scene.environment.panorama = lq_panorama_decode(bytes, &error);
    if (!error)
        return;
    LqProblemKind kind = !bytes                                             ? LQ_PROBLEM_UNREADABLE
                         : lq_error_get_code(error) == LQ_ERROR_UNSUPPORTED ? LQ_PROBLEM_UNSUPPORTED
                                                                            : LQ_PROBLEM_SYNTAX;
    lq_problems_add(assembly->problems, kind, file->path, "environment.panorama", "%s: %s", path,
                    error->message);
}

void lq_scene_builder_add_environment(LqSceneBuilder *assembly, const LqWorldFile *file) {
    LqEnvironment *environment = &assembly->store->scene.environment;
    const LqWorldEnvironment *wanted = file ? file->environment : NULL;
    if (!wanted) {
        environment->panorama_intensity = 1;
        /* A glTF cannot name a background, and against black a dark model has no outline. */
        if (assembly->models->len > 0)
            environment->background = (LqVec3){0.03, 0.03, 0.03};
        if (!has_light(assembly))
            add_studio(assembly);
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
        add_sky(assembly);
    else if (wanted->panorama)
        add_panorama(assembly, file);
}
