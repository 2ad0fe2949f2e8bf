/* Bakes a glTF animation with one key per frame: the view, each camera, and each bound object with
 * its ancestors. */
#include "eval/labels.h"
#include "formats/formats.h"
#include "gltf-write.h"

#define MAX_BUFFER_BYTES ((guint64)1 << 30)
/* Warn if rounding to binary32 moves a camera by more than this many metres. */
#define ROUNDING_WARNING 0.001

typedef struct {
    LqExporter *exporter;
    const LqPlan *plan;
    GArray *nodes; /* of LqBakedNode; the first is the view */
    GArray *times;
    double worst_rounding;
} Baker;

static void clear_node(gpointer data) {
    LqBakedNode *node = data;
    for (LqBakedChannel kind = 0; kind < LQ_BAKED_COUNT; kind++)
        g_clear_pointer(&node->curves[kind], g_array_unref);
}

static void add_node(Baker *baker, LqBakedNode node) {
    LqBakedChannel end = node.is_camera               ? LQ_BAKED_COUNT
                         : node.moves && !node.matrix ? LQ_BAKED_EXTENT
                                                      : 0;
    for (LqBakedChannel kind = 0; kind < end; kind++)
        node.curves[kind] = g_array_new(FALSE, FALSE, sizeof(float));
    g_array_append_val(baker->nodes, node);
}

/* The view follows the cuts. If there are several cameras, each also gets its own node. */
static void add_cameras(Baker *baker) {
    g_autoptr(GPtrArray) cameras = g_ptr_array_new();
    g_autoptr(GHashTable) targets = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < lq_plan_count_bindings(baker->plan); i++) {
        const LqPlanBinding *binding = lq_plan_get_binding(baker->plan, i);
        if (binding->is_camera && g_hash_table_add(targets, GUINT_TO_POINTER(binding->target)))
            g_ptr_array_add(cameras, (gpointer)binding);
    }
    gboolean is_alone = cameras->len == 1 || baker->exporter->options->camera;
    const char *name = is_alone ? baker->exporter->poses.items[0].camera : "view";
    add_node(baker, (LqBakedNode){name, LQ_NONE, .is_camera = TRUE});
    for (guint i = 0; i < cameras->len && !is_alone; i++) {
        const LqPlanBinding *camera = cameras->pdata[i];
        add_node(baker, (LqBakedNode){camera->id, LQ_NONE, .is_camera = TRUE, camera});
    }
}

static void add_objects(Baker *baker) {
    const LqWorld *world = lq_plan_get_world(baker->plan);
    g_autofree const LqPlanBinding **bound = g_new0(const LqPlanBinding *, world->nodes.count);
    g_autofree guint *indices = g_new0(guint, world->nodes.count); /* 0 means not exported */
    for (guint i = 0; i < lq_plan_count_bindings(baker->plan); i++) {
        const LqPlanBinding *binding = lq_plan_get_binding(baker->plan, i);
        if (binding->node != LQ_NONE)
            bound[binding->node] = binding;
    }
    g_autofree gboolean *is_played = lq_plan_find_played_nodes(baker->plan);
    for (guint i = 0; i < world->nodes.count; i++)
        if (bound[i] ? !bound[i]->is_camera : is_played[i])
            for (guint at = i; at != LQ_NONE && !indices[at]; at = world->nodes.items[at].parent)
                indices[at] = 1;
    for (guint i = 0; i < world->nodes.count; i++) {
        const LqNode *node = &world->nodes.items[i];
        if (!indices[i])
            continue;
        indices[i] = baker->nodes->len;
        add_node(baker,
                 (LqBakedNode){node->name || !bound[i] ? node->name : bound[i]->id,
                               node->parent == LQ_NONE || lq_plan_is_attached(baker->plan, i)
                                   ? LQ_NONE
                                   : indices[node->parent],
                               node->local, node->matrix, .moves = bound[i] || is_played[i], i});
    }
}

static void add_key(GArray *curve, const double *numbers, guint count) {
    for (guint i = 0; i < count; i++)
        g_array_append_vals(curve, &(float){(float)numbers[i]}, 1);
}

static void key_transform(LqBakedNode *node, LqTransform local) {
    GArray *rotations = node->curves[LQ_BAKED_ROTATION];
    local.rotation = lq_quat_normalize(local.rotation);
    if (rotations->len == 0) {
        node->local = local;
    } else {
        const float *last = &g_array_index(rotations, float, rotations->len - 4);
        local.rotation =
            lq_quat_align((LqQuat){last[0], last[1], last[2], last[3]}, local.rotation);
    }
    add_key(node->curves[LQ_BAKED_TRANSLATION], lq_value_from_vec3(local.translation).parts, 3);
    add_key(rotations, lq_value_from_quat(local.rotation).parts, 4);
    add_key(node->curves[LQ_BAKED_SCALE], lq_value_from_vec3(local.scale).parts, 3);
}

static gboolean key_camera(Baker *baker, LqBakedNode *node, const LqView *view, guint64 frame) {
    const LqLens *lens = &view->lens;
    if (node->curves[LQ_BAKED_NEAR]->len == 0)
        node->lens = *lens;
    if (lens->projection != node->lens.projection)
        return lq_exporter_refuse(
            baker->exporter, LQ_PROBLEM_UNSUPPORTED,
            _("Export as csv, or in two parts with `luseq export --frames`."),
            _("gltf cannot store a change of projection, which \"%s\" has at frame %" PRIu64),
            lq_name_part(baker->exporter->problems, LQ_PART_BINDING, node->name), frame);
    LqVec3 t = view->translation;
    baker->worst_rounding = fmax(baker->worst_rounding,
                                 lq_vec3_distance(t, (LqVec3){(float)t.x, (float)t.y, (float)t.z}));
    key_transform(node, (LqTransform){t, view->rotation, {1, 1, 1}});
    double extent =
        lens->projection == LQ_PROJECTION_PERSPECTIVE ? lens->fov_y : lens->ortho_height / 2;
    add_key(node->curves[LQ_BAKED_EXTENT], &extent, 1);
    add_key(node->curves[LQ_BAKED_NEAR], &lens->near, 1);
    add_key(node->curves[LQ_BAKED_FAR], &lens->far, 1);
    return lq_exporter_check_lens(baker->exporter, lens, node->name, frame);
}

static void key_object(LqBakedNode *node, const LqFrame *frame) {
    LqTransform local = lq_frame_get_transform(frame, node->node);
    /* An attached node is stored without a parent, since that may be a camera, or lag. */
    if (lq_plan_is_attached(lq_frame_get_plan(frame), node->node))
        lq_mat4_to_transform(&lq_frame_get_nodes(frame)[node->node].world, &local);
    key_transform(node, local);
}

static gboolean add_time(Baker *baker, guint64 frame) {
    GArray *times = baker->times;
    float seconds = (float)lq_exporter_get_seconds(baker->exporter, frame);
    if (times->len > 0 && seconds <= g_array_index(times, float, times->len - 1))
        return lq_exporter_refuse(
            baker->exporter, LQ_PROBLEM_LIMIT, NULL,
            _("glTF's 32-bit times cannot tell frame %" PRIu64 " from the one before"), frame);
    g_array_append_val(times, seconds);
    return TRUE;
}

/* Keys the pose at the time of frame `number`. */
static gboolean key_frame(Baker *baker, const LqExportPose *pose, guint64 number, LqFrame *frame) {
    if (!lq_exporter_sample(baker->exporter, pose, frame) || !add_time(baker, number))
        return FALSE;
    LQ_EACH_IN_ARRAY (LqBakedNode, node, baker->nodes) {
        if (node->is_camera) {
            LqView view =
                node->binding ? lq_frame_get_camera_view(frame, node->binding) : pose->view;
            if (!key_camera(baker, node, &view, pose->frame))
                return FALSE;
        } else if (node->curves[LQ_BAKED_TRANSLATION]) {
            key_object(node, frame);
        }
    }
    return TRUE;
}

/* A camera keeps its pose's curves, because importers look for animated cameras. */
static void drop_constant_curves(LqBakedNode *node) {
    for (LqBakedChannel kind = node->is_camera ? LQ_BAKED_SCALE : 0; kind < LQ_BAKED_COUNT;
         kind++) {
        const GArray *curve = node->curves[kind];
        gsize key = lq_baked_get_width(kind) * sizeof(float);
        if (curve && memcmp(curve->data, curve->data + key, curve->len * sizeof(float) - key) == 0)
            g_clear_pointer(&node->curves[kind], g_array_unref);
    }
}

static gboolean check_size(const Baker *baker) {
    guint64 bytes = (guint64)baker->exporter->poses.count * baker->nodes->len * 13 * sizeof(float);
    return bytes <= MAX_BUFFER_BYTES ||
           lq_exporter_refuse(baker->exporter, LQ_PROBLEM_LIMIT,
                              _("`luseq export --frames` exports a part."),
                              _("%u frames of %u nodes exceed the limit of 1 GiB of keys"),
                              baker->exporter->poses.count, baker->nodes->len);
}

/* Lens shifts count, since a shifted lens has already been refused. */
static gboolean is_stored(LqChannel channel) {
    return channel <= LQ_CHANNEL_SCALE ||
           (channel >= LQ_CHANNEL_PROJECTION && channel <= LQ_CHANNEL_SHIFT_Y);
}

static void report_losses(const Baker *baker) {
    const LqExporter *exporter = baker->exporter;
    const LqSequence *sequence = lq_plan_get_sequence(baker->plan);
    g_autoptr(GString) ids = g_string_new(NULL);
    g_autoptr(GString) labels = g_string_new(NULL);
    LQ_EACH (track, sequence->tracks) {
        LqChannel channel = lq_channel_find((*track)->channel);
        if ((*track)->muted || is_stored(channel))
            continue;
        g_autofree char *label =
            lq_part_get_full_label(baker->plan, sequence, LQ_PART_TRACK, (*track)->id);
        g_string_append_printf(ids, "%s%s", ids->len ? ", " : "", (*track)->id);
        g_string_append_printf(labels, "%s%s", labels->len ? ", " : "", label);
    }
    if (ids->len > 0)
        lq_problem_make_warning(lq_problems_add(
            exporter->problems, LQ_PROBLEM_CONVERTED, exporter->path, NULL,
            _("the glTF stores only motion and lenses, so these tracks are left out: %s"),
            lq_phrase_with_label(exporter->problems, ids->str, labels->str)));
    if (baker->worst_rounding > ROUNDING_WARNING)
        lq_problem_make_warning(lq_problems_add(
            exporter->problems, LQ_PROBLEM_CONVERTED, exporter->path, NULL,
            _("this far from the origin, glTF's 32-bit numbers move a camera by up to %.3f m"),
            baker->worst_rounding));
}

gboolean lq_gltf_write(LqExporter *exporter) {
    const LqProject *project = lq_exporter_get_project(exporter);
    if (!project)
        return FALSE;
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(LqBakedNode));
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    Baker baker = {exporter, project->plan, nodes, times};
    g_autoptr(LqFrame) frame = lq_frame_new(project->plan);
    g_array_set_clear_func(nodes, clear_node);
    add_cameras(&baker);
    add_objects(&baker);
    if (!check_size(&baker))
        return FALSE;
    LQ_EACH (pose, exporter->poses)
        if (!key_frame(&baker, pose, pose->frame, frame))
            return FALSE;
    /* An animation ends at its last key, so the last frame needs one more to have any length. */
    const LqExportPose *last = &exporter->poses.items[exporter->poses.count - 1];
    if (!key_frame(&baker, last, last->frame + exporter->step, frame))
        return FALSE;
    LQ_EACH_IN_ARRAY (LqBakedNode, node, nodes)
        drop_constant_curves(node);
    report_losses(&baker);
    LqBakedScene scene = {{(const LqBakedNode *)(void *)nodes->data, nodes->len},
                          {(const float *)(void *)times->data, times->len},
                          (double)exporter->width / exporter->height};
    g_autofree char *name = g_ascii_strdown(exporter->path, -1);
    g_autoptr(GString) file = lq_baked_scene_to_gltf(&scene, g_str_has_suffix(name, ".glb"));
    return lq_exporter_write_main(exporter, file);
}
