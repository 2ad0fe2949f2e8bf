/* Cameras from a file that the World does not hold. A sequence's camera has no parent, so one that
 * had is sampled on every frame, in a sequence over the file's own World. */
#include "importer.h"

#define MAX_BAKED_FRAMES 200000

typedef struct {
    guint node;
    const char *staged_id;
    const LqPlanBinding *staged;
    gboolean has_own_pose; /* its parents change nothing, so its pose's curves can be copied */
    LqKey *positions, *rotations; /* otherwise these, with a key for each frame */
} Camera;

typedef struct {
    LqImporter *importer;
    LqImporter staging; /* the same animation over its own World, on the same ticks */
    GArray *cameras;
    guint64 baked_frames;
} CameraImport;

static void clear_camera(gpointer data) {
    Camera *camera = data;
    g_free(camera->positions);
    g_free(camera->rotations);
}

/* For each node, whether it or one above it is away from the identity. The caller frees it. */
static gboolean *find_displaced_nodes(const LqWorld *world) {
    const LqMat4 identity = LQ_MAT4_IDENTITY;
    gboolean *is_displaced = g_new(gboolean, world->nodes.count);
    for (guint i = 0; i < world->nodes.count; i++) {
        const LqNode *node = &world->nodes.items[i];
        LqMat4 local = lq_node_get_local_matrix(node);
        is_displaced[i] = !lq_mat4_equal(&local, &identity) ||
                          (node->parent != LQ_NONE && is_displaced[node->parent]);
    }
    return is_displaced;
}

/* Lists the cameras that move. */
static void find_cameras(CameraImport *import, GHashTable *node_indices) {
    const LqWorld *world = import->staging.world;
    const LqGltfAnimation *animation = import->importer->animation;
    g_autofree guint8 *motion = lq_gltf_animation_find_motion(animation, world, node_indices);
    g_autofree gboolean *is_displaced = find_displaced_nodes(world);
    LQ_EACH_IN_ARRAY (const guint, number, animation->cameras) {
        guint node = lq_look_up_node(node_indices, *number);
        if (node == LQ_NONE || !world->nodes.items[node].lens || !motion[node])
            continue;
        guint parent = world->nodes.items[node].parent;
        Camera camera = {node, lq_importer_bind(&import->staging, node),
                         .has_own_pose =
                             parent == LQ_NONE ||
                             (!is_displaced[parent] && !(motion[node] & LQ_MOTION_CARRIED))};
        g_array_append_val(import->cameras, camera);
    }
}

/* Adds the curves of the cameras, and of the nodes above them, to the staging sequence. */
static void stage_curves(CameraImport *import, GHashTable *node_indices, GHashTable *used_nodes) {
    const LqNode *nodes = import->staging.world->nodes.items;
    LQ_EACH_IN_ARRAY (const Camera, camera, import->cameras)
        for (guint node = camera->node;
             node != LQ_NONE && g_hash_table_add(used_nodes, GUINT_TO_POINTER(nodes[node].index));)
            node = nodes[node].parent;
    LQ_EACH_IN_ARRAY (LqGltfCurve, curve, import->staging.animation->curves)
        if (g_hash_table_contains(used_nodes, GUINT_TO_POINTER(curve->node)))
            lq_importer_add_curve(&import->staging, curve,
                                  lq_look_up_node(node_indices, curve->node));
    lq_importer_apply(&import->staging);
}

static gboolean reserve_keys(const CameraImport *import, const GPtrArray *baked) {
    const LqImporter *importer = import->importer;
    if (baked->len > 0 && import->baked_frames > MAX_BAKED_FRAMES) {
        lq_problems_add(importer->problems, LQ_PROBLEM_LIMIT, importer->animation->path, NULL,
                        _("the camera \"%s\" has a parent, and would need more than %d keys"),
                        ((const Camera *)baked->pdata[0])->staged_id, MAX_BAKED_FRAMES);
        return FALSE;
    }
    if (2 * import->baked_frames * baked->len > lq_default_limits.keys) {
        lq_problems_add(importer->problems, LQ_PROBLEM_LIMIT, importer->animation->path, NULL,
                        _("%u cameras have parents, and would need more than %" PRIu64 " keys"),
                        baked->len, lq_default_limits.keys);
        return FALSE;
    }
    LQ_EACH_POINTER (Camera, camera, baked) {
        camera->positions = g_new0(LqKey, import->baked_frames);
        camera->rotations = g_new0(LqKey, import->baked_frames);
    }
    return TRUE;
}

/* Each frame is sampled once, for all cameras. */
static gboolean bake_poses(CameraImport *import, const LqPlan *plan) {
    const LqImporter *importer = import->importer;
    LqClock clock = lq_sequence_get_clock(importer->sequence);
    LqRatio period = {1, 1};
    lq_clock_get_period(&clock, &period);
    LqTick length =
        lq_importer_map_tick(importer, importer->animation->range.end) - importer->start;
    import->baked_frames = length / period.num + (length % period.num > 0) + 1;
    g_autoptr(GPtrArray) baked = g_ptr_array_new();
    LQ_EACH_IN_ARRAY (Camera, camera, import->cameras)
        if (!camera->has_own_pose)
            g_ptr_array_add(baked, camera);
    if (!reserve_keys(import, baked))
        return FALSE;
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    for (guint64 i = 0; baked->len > 0 && i < import->baked_frames; i++) {
        LqTick tick = importer->start + MIN(i * period.num, length);
        lq_frame_sample(frame, lq_time_from_tick(tick));
        LQ_EACH_POINTER (Camera, camera, baked) {
            LqView view = lq_frame_get_camera_view(frame, camera->staged);
            camera->positions[i] = (LqKey){tick, lq_value_from_vec3(view.translation)};
            camera->rotations[i] = (LqKey){tick, lq_value_from_quat(view.rotation)};
        }
    }
    return TRUE;
}

static void add_binding(LqImporter *importer, const char *id, const LqView *view) {
    const LqLens *lens = &view->lens;
    gboolean is_perspective = lens->projection == LQ_PROJECTION_PERSPECTIVE;
    const LqBaseValue base[] = {
        {"translation", lq_value_from_vec3(view->translation)},
        {"rotation", lq_value_from_quat(view->rotation)},
        {"lens.projection", lq_value_from_name(lq_projection_names[lens->projection])},
        {is_perspective ? "lens.fov_y" : "lens.ortho_height",
         lq_value_from_number(is_perspective ? lens->fov_y : lens->ortho_height)},
        {"lens.near", lq_value_from_number(lens->near)},
        {"lens.far", lq_value_from_number(lens->far)},
        {"lens.shift_x", lq_value_from_number(lens->shift_x)},
        {"lens.shift_y", lq_value_from_number(lens->shift_y)},
    };
    guint count = G_N_ELEMENTS(base) - (lens->shift_x == 0 && lens->shift_y == 0 ? 2 : 0);
    lq_part_list_put(importer->bindings, &(LqBinding){id, .base = {base, count}});
}

static void copy_tracks(CameraImport *import, const Camera *camera, const char *id) {
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++) {
        const LqTrack *track = lq_track_list_find(&import->staging.tracks, camera->staged_id,
                                                  lq_channels[channel].path);
        if (track && (camera->has_own_pose || lq_channels[channel].group != LQ_GROUP_POSE))
            lq_importer_add_track(import->importer, id, track->channel, track->keys);
    }
}

static void add_baked_tracks(CameraImport *import, const Camera *camera, const char *id) {
    LqImporter *importer = import->importer;
    guint count = (guint)import->baked_frames;
    lq_importer_add_track(importer, id, "translation", (LqKeys){camera->positions, count});
    lq_importer_add_track(importer, id, "rotation", (LqKeys){camera->rotations, count});
    lq_problem_make_warning(lq_problems_add(
        importer->problems, LQ_PROBLEM_CONVERTED, importer->animation->path, NULL,
        _("the camera \"%s\" has a parent, so its pose became a key on every frame"), id));
}

static char *choose_id(const LqImporter *importer, const char *wanted) {
    const LqBinding *old = lq_part_list_find(importer->bindings, wanted);
    if (old && old->kind == LQ_BINDING_CAMERA && importer->options->replace)
        return g_strdup(wanted);
    return lq_part_list_make_id(importer->bindings, wanted);
}

static void add_camera(CameraImport *import, const Camera *camera, const LqFrame *at_rest) {
    LqImporter *importer = import->importer;
    g_autofree char *id = choose_id(importer, camera->staged_id);
    LqView view = lq_frame_get_camera_view(at_rest, camera->staged);
    add_binding(importer, id, &view);
    copy_tracks(import, camera, id);
    if (!camera->has_own_pose)
        add_baked_tracks(import, camera, id);
    if (!importer->view)
        importer->view = g_steal_pointer(&id);
}

static void add_staged_cameras(CameraImport *import) {
    const LqImporter *staging = &import->staging;
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(staging->world, staging->sequence, ignored);
    LQ_EACH_IN_ARRAY (Camera, camera, import->cameras) {
        camera->staged = lq_plan_find_binding(plan, camera->staged_id);
        if (!camera->staged) {
            lq_problems_add(staging->problems, LQ_PROBLEM_LIMIT, staging->animation->path, NULL,
                            _("the file has more moving cameras than a sequence can hold"));
            return;
        }
    }
    g_autoptr(LqFrame) at_rest = lq_frame_new(plan);
    if (bake_poses(import, plan))
        LQ_EACH_IN_ARRAY (const Camera, camera, import->cameras)
            add_camera(import, camera, at_rest);
}

GHashTable *lq_importer_add_cameras(LqImporter *importer, const LqWorld *file_world) {
    const LqSequence *sequence = importer->sequence;
    g_autoptr(LqSequence) empty =
        lq_sequence_new(&(LqSequence){sequence->id, sequence->world, sequence->units,
                                      .ticks_per_second = sequence->ticks_per_second,
                                      .rate = sequence->rate, .range = sequence->range});
    GHashTable *used_nodes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) node_indices = lq_map_model_nodes(file_world, 0);
    g_autoptr(GArray) cameras = g_array_new(FALSE, FALSE, sizeof(Camera));
    g_array_set_clear_func(cameras, clear_camera);
    CameraImport import = {importer, .cameras = cameras};
    LqImportOptions exact = *importer->options;
    exact.simplify_metres = 0; /* tracks are simplified once, when they are copied out */
    if (lq_importer_begin(&import.staging, empty, file_world, importer->animation, &exact,
                          importer->problems)) {
        import.staging.start = importer->start; /* which may be in an edited shot */
        find_cameras(&import, node_indices);
        stage_curves(&import, node_indices, used_nodes);
        add_staged_cameras(&import);
    }
    lq_importer_clear(&import.staging);
    return used_nodes;
}
