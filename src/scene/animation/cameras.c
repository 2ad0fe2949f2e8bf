/* Cameras from a file that the World does not hold. A sequence's camera has no parent, so one that
 * had is sampled on every frame, in a sequence over the file's own World. */
#include "edit/draft.h"
#include "importer.h"

#define MAX_BAKED_FRAMES 200000

typedef struct {
    LqImporter *importer;
    LqImporter *staging; /* the same clip over its own World, on the same ticks */
    guint node;
    const char *id; /* of the new camera */
} CameraImport;

static gboolean has_own_pose(const CameraImport *camera) {
    const LqWorld *world = camera->staging->world;
    const LqMat4 identity = LQ_MAT4_IDENTITY;
    guint parent = world->nodes.items[camera->node].parent;
    if (parent != LQ_NONE && lq_clip_moves(camera->staging->clip, world, parent))
        return FALSE;
    for (; parent != LQ_NONE; parent = world->nodes.items[parent].parent) {
        LqMat4 local = lq_node_get_local_matrix(&world->nodes.items[parent]);
        if (!lq_mat4_equal(&local, &identity))
            return FALSE;
    }
    return TRUE;
}

static void add_binding(const CameraImport *camera, const LqView *view) {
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
    };
    lq_edit_put(&camera->importer->sequence, LQ_PART_BINDING,
                &(LqBinding){camera->id, .base = {base, G_N_ELEMENTS(base)}});
}

static void copy_tracks(const CameraImport *camera, const char *staged, gboolean with_pose) {
    LQ_EACH (each, camera->staging->sequence->tracks) {
        const LqTrack *track = *each;
        const LqProperty *property = lq_node_find_property(NULL, track->channel);
        if (g_str_equal(track->binding, staged) && property &&
            (with_pose || property->group != LQ_GROUP_POSE))
            lq_importer_add_track(camera->importer, camera->id, track->channel, track->keys);
    }
}

static void bake_pose(const CameraImport *camera, LqFrame *frame, const LqPlanBinding *staged) {
    LqImporter *importer = camera->importer;
    LqClock clock = lq_sequence_get_clock(importer->sequence);
    LqRatio period = {1, 1};
    lq_clock_get_period(&clock, &period);
    LqTick length = lq_importer_map_tick(importer, importer->clip->range.end) - importer->start;
    guint64 count = length / period.num + (length % period.num > 0) + 1;
    if (count > MAX_BAKED_FRAMES) {
        lq_problems_add(importer->problems, LQ_PROBLEM_LIMIT, importer->clip->path, NULL,
                        _("the camera \"%s\" has a parent, and would need more than %d keys"),
                        camera->id, MAX_BAKED_FRAMES);
        return;
    }
    g_autofree LqKey *positions = g_new0(LqKey, count);
    g_autofree LqKey *rotations = g_new0(LqKey, count);
    for (guint64 i = 0; i < count; i++) {
        LqTick tick = importer->start + MIN(i * period.num, length);
        lq_frame_sample(frame, lq_time_from_tick(tick));
        LqView view = lq_frame_get_camera_view(frame, staged);
        positions[i] = (LqKey){tick, lq_value_from_vec3(view.translation)};
        rotations[i] = (LqKey){tick, lq_value_from_quat(view.rotation)};
    }
    lq_importer_add_track(importer, camera->id, "translation", (LqKeys){positions, (guint)count});
    lq_importer_add_track(importer, camera->id, "rotation", (LqKeys){rotations, (guint)count});
    lq_problem_make_warning(lq_problems_add(
        importer->problems, LQ_PROBLEM_CONVERTED, importer->clip->path, NULL,
        _("the camera \"%s\" has a parent, so its pose became a key on every frame"), camera->id));
}

static char *choose_id(const LqImporter *importer, const char *wanted) {
    const LqBinding *old = lq_sequence_find(importer->sequence, LQ_PART_BINDING, wanted);
    if (old && old->kind == LQ_BINDING_CAMERA && importer->options->replace)
        return g_strdup(wanted);
    return lq_sequence_make_id(importer->sequence, LQ_PART_BINDING, wanted);
}

static void add_camera(LqImporter *importer, LqImporter *staging, guint node) {
    const char *staged_id = lq_importer_bind(staging, node);
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqPlan) plan = lq_plan_prepare_preview(staging->world, staging->sequence, ignored);
    g_autoptr(LqFrame) frame = lq_frame_new(plan);
    const LqPlanBinding *staged = lq_plan_find_binding(plan, staged_id);
    g_return_if_fail(staged != NULL);
    g_autofree char *id = choose_id(importer, staged_id);
    CameraImport camera = {importer, staging, node, id};
    LqView at_rest = lq_frame_get_camera_view(frame, staged);
    add_binding(&camera, &at_rest);
    gboolean is_unparented = has_own_pose(&camera);
    copy_tracks(&camera, staged_id, is_unparented);
    if (!is_unparented)
        bake_pose(&camera, frame, staged);
    if (!importer->view)
        importer->view = g_steal_pointer(&id);
}

/* The curves of a camera, and of the nodes above it, are added to the staging sequence once. */
static void stage_ancestors(LqImporter *staging, guint camera, GHashTable *used_nodes) {
    const LqNode *nodes = staging->world->nodes.items;
    for (guint node = camera; node != LQ_NONE; node = nodes[node].parent) {
        if (!g_hash_table_add(used_nodes, GUINT_TO_POINTER(nodes[node].index)))
            return;
        LQ_EACH_IN_ARRAY (LqClipCurve, curve, staging->clip->curves)
            if (curve->node == nodes[node].index)
                lq_importer_add_curve(staging, curve, node);
    }
}

GHashTable *lq_importer_add_cameras(LqImporter *importer, const LqWorld *file_world) {
    const LqSequence *sequence = importer->sequence;
    g_autoptr(LqSequence) empty =
        lq_sequence_new(&(LqSequence){sequence->id, sequence->world, sequence->units,
                                      .ticks_per_second = sequence->ticks_per_second,
                                      .rate = sequence->rate, .range = sequence->range});
    GHashTable *used_nodes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) node_indices = lq_map_model_nodes(file_world, 0);
    g_auto(LqImporter) staging = {0};
    LqClip *clip = importer->clip;
    LqImportOptions exact = *importer->options;
    exact.simplify_metres = 0; /* tracks are simplified once, when they are copied out */
    if (!lq_importer_begin(&staging, empty, file_world, clip, &exact, importer->problems))
        return used_nodes;
    LQ_EACH_IN_ARRAY (const guint, camera, clip->cameras) {
        gpointer number = GUINT_TO_POINTER(*camera);
        guint node = GPOINTER_TO_UINT(g_hash_table_lookup(node_indices, number)) - 1;
        if (node == LQ_NONE || !file_world->nodes.items[node].lens ||
            !lq_clip_moves(clip, file_world, node))
            continue;
        stage_ancestors(&staging, node, used_nodes);
        add_camera(importer, &staging, node);
    }
    return used_nodes;
}
