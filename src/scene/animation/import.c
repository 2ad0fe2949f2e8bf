/* Finds the nodes of the World that an animation's curves are meant for. */
#include "builder/asset.h"
#include "eval/labels.h"
#include "importer.h"

static gboolean is_placed_by(const LqWorld *world, guint model, const char *object) {
    guint placer = world->models.items[model].object;
    return !object || (placer != LQ_NONE && lq_id_equal(world->nodes.items[placer].id, object));
}

/* `*found` is the model of the World that is this file, or LQ_NONE. */
static gboolean find_model(const LqImporter *importer, const char *sha256, guint *found) {
    const LqWorld *world = importer->world;
    const char *object = importer->options->object;

    g_autoptr(GString) placers = g_string_new(NULL);
    gboolean is_ambiguous = FALSE;
    for (guint model = 0; model < world->models.count; model++) {
        if (!is_placed_by(world, model, object))
            continue;

        guint placer = world->models.items[model].object;
        if (!g_str_equal(world->models.items[model].sha256, sha256))
            continue;
        is_ambiguous = *found != LQ_NONE;
        if (placer != LQ_NONE)
            lq_named_append(placers, &(LqNamed){world->nodes.items[placer].id,
                                                world->nodes.items[placer].name});
        *found = model;
    }
    if (is_ambiguous)
        lq_problem_set_editor_repair(
            lq_problem_set_repair(lq_problems_add(importer->problems, LQ_PROBLEM_MISSING_TARGET,
                                                  importer->animation->path, NULL,
                                                  _("the World places this model more than once")),
                                  _("Choose with --object: %s."), placers->str),
            _("The command `luseq import` can choose which one to animate"));
    else
        return TRUE;
    return FALSE;
}

/* `ignored` holds the nodes whose curves need no match, or is NULL. */
static void add_curves(LqImporter *importer, GHashTable *node_indices, GHashTable *ignored) {
    guint unmatched = 0;
    const char *example = NULL;
    LQ_EACH_IN_ARRAY (LqGltfCurve, curve, importer->animation->curves) {
        guint node = lq_look_up_node(node_indices, curve->node);
        if (node != LQ_NONE)
            lq_importer_add_curve(importer, curve, node);
        else if (!(ignored && g_hash_table_contains(ignored, GUINT_TO_POINTER(curve->node))) &&
                 unmatched++ == 0)
            example = curve->place;
    }
    if (unmatched > 0)
        lq_problem_make_warning(lq_problems_add(importer->problems, LQ_PROBLEM_MISSING_TARGET,
                                                importer->animation->path, example,
                                                _("this channel and %u more were left out: no node "
                                                  "of the World matches theirs, or several do"),
                                                unmatched - 1));
}

/* A node has no properties for the materials of the variants that it does not show. */
static void drop_other_variants(const LqImporter *importer, GHashTable *node_indices) {
    GArray *curves = importer->animation->curves;
    for (guint i = curves->len; i-- > 0;) {
        const LqGltfCurve *curve = &g_array_index(curves, LqGltfCurve, i);
        guint node = lq_look_up_node(node_indices, curve->node);
        if (node != LQ_NONE && g_str_has_prefix(curve->channel, "materials.") &&
            !lq_node_find_property(&importer->world->nodes.items[node], curve->channel))
            g_array_remove_index(curves, i);
    }
}

static void import_into_model(LqImporter *importer, guint model) {
    g_autoptr(GHashTable) node_indices = lq_map_model_nodes(importer->world, model);
    g_autofree guint8 *motion =
        lq_gltf_animation_find_motion(importer->animation, importer->world, node_indices);
    const GArray *cameras = importer->animation->cameras;
    for (guint i = 0; i < cameras->len && !importer->view; i++) {
        guint node = lq_look_up_node(node_indices, g_array_index(cameras, guint, i));
        if (node != LQ_NONE && importer->world->nodes.items[node].lens &&
            (importer->options->take_view || motion[node]))
            importer->view = g_strdup(lq_importer_bind(importer, node));
    }
    drop_other_variants(importer, node_indices);
    add_curves(importer, node_indices, NULL);
}

/* Each name to its node plus one, or to 0 where several have it. Cameras are never matched. */
static GHashTable *index_names(const LqWorld *world, const char *object) {
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < world->nodes.count; i++) {
        const LqNode *node = &world->nodes.items[i];
        if (!node->name || node->lens ||
            (object && (node->model == LQ_NONE || !is_placed_by(world, node->model, object))))
            continue;
        gboolean is_taken = g_hash_table_contains(names, node->name);
        g_hash_table_insert(names, (gpointer)node->name, GUINT_TO_POINTER(is_taken ? 0 : i + 1));
    }
    return names;
}

static void import_by_names(LqImporter *importer, const LqWorld *file_world) {
    g_autoptr(GHashTable) file_names = index_names(file_world, NULL);
    g_autoptr(GHashTable) world_names = index_names(importer->world, importer->options->object);
    g_autoptr(GHashTable) node_indices = g_hash_table_new(NULL, NULL);
    LQ_EACH (node, file_world->nodes)
        if (node->model != LQ_NONE && node->name && !node->lens &&
            g_hash_table_lookup(file_names, node->name))
            g_hash_table_insert(node_indices, GUINT_TO_POINTER(node->index),
                                g_hash_table_lookup(world_names, node->name));
    g_autoptr(GHashTable) camera_nodes = lq_importer_add_cameras(importer, file_world);
    add_curves(importer, node_indices, camera_nodes);
}

static GBytes *read_gltf(LqSource *source, const char *path, LqProblems *problems) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = lq_source_read(source, path, LQ_MAX_FILE_BYTES, &error);
    if (!bytes)
        lq_problems_add(problems, LQ_PROBLEM_UNREADABLE, path, NULL, "%s", error->message);
    else if (!lq_asset_is_gltf(path, bytes))
        lq_problems_add(problems, LQ_PROBLEM_UNSUPPORTED, path, NULL,
                        _("animations are imported from .gltf and .glb files"));
    else
        return g_steal_pointer(&bytes);
    return NULL;
}

GStrv lq_animation_list_labels(LqSource *source, const char *path) {
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(GStrvBuilder) labels = g_strv_builder_new();
    g_autoptr(GBytes) bytes = read_gltf(source, path, ignored);
    g_autoptr(LqGltf) gltf = bytes ? lq_gltf_open(bytes, path, source, NULL, ignored) : NULL;
    if (gltf)
        LQ_EACH_JSON (json, &gltf->lists[LQ_GLTF_ANIMATIONS]) {
            g_autofree char *label =
                lq_animation_get_label(&(LqAnimation){lq_gltf_get_name(&json), json.index});
            g_strv_builder_add(labels, label);
        }
    return g_strv_builder_end(labels);
}

const char *lq_world_resolve_placer(const LqWorld *world, const char *text, LqProblems *problems) {
    g_autofree LqNamed *placers = g_new0(LqNamed, world->models.count + 1);
    guint count = 0;
    LQ_EACH (model, world->models)
        if (model->object != LQ_NONE)
            placers[count++] = (LqNamed){world->nodes.items[model->object].id,
                                         world->nodes.items[model->object].name};
    guint found = lq_resolve_name(placers, count, _("placed model"), text, problems);
    return found == LQ_NONE ? NULL : placers[found].id;
}

LqSequence *lq_animation_import(const LqSequence *sequence, const LqScene *scene, LqSource *source,
                                const char *path, const LqImportOptions *options,
                                GCancellable *cancellable, LqProblems *problems) {
    guint errors = lq_problems_count_errors(problems), model = LQ_NONE;
    LqImportOptions resolved = *options;
    resolved.object =
        options->object ? lq_world_resolve_placer(scene->world, options->object, problems) : NULL;
    g_autoptr(GBytes) bytes =
        resolved.object || !options->object ? read_gltf(source, path, problems) : NULL;
    if (!bytes)
        return NULL;
    g_autoptr(LqGltfAnimation) animation =
        lq_gltf_animation_read(bytes, path, options->animation ? options->animation : "0",
                               sequence->rate, source, cancellable, problems);
    g_auto(LqImporter) importer = {0};
    g_autofree char *sha256 = lq_asset_hash(bytes);
    if (!animation ||
        !lq_importer_begin(&importer, sequence, scene->world, animation, &resolved, problems) ||
        !find_model(&importer, sha256, &model))
        return NULL;
    if (model != LQ_NONE) {
        import_into_model(&importer, model);
    } else {
        g_autoptr(LqScene) file_scene = lq_scene_load(source, path, cancellable, problems);
        if (!file_scene)
            return NULL;
        import_by_names(&importer, file_scene->world);
    }
    lq_importer_apply(&importer);
    lq_importer_add_cut(&importer);
    if (importer.track_count == 0 && lq_problems_count_errors(problems) == errors)
        lq_problems_add(problems, LQ_PROBLEM_MISSING_TARGET, path, NULL,
                        _("no channel of the animation could become a track in this World"));
    return lq_problems_count_errors(problems) == errors ? g_steal_pointer(&importer.sequence)
                                                        : NULL;
}
