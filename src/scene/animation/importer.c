#include "importer.h"

#include "edit/draft.h"
#include "edit/spans.h"
#include "edit/timebase.h"
#include "math/uint128.h"

/* The coarsest grid that holds every key. A jump needs the animation's own ticks. */
static LqTick find_source_step(const LqGltfAnimation *animation, LqTick origin) {
    LqTick step = animation->ticks_per_second;
    LQ_EACH_IN_ARRAY (const LqGltfCurve, curve, animation->curves) {
        const GArray *keys = curve->keys;
        for (guint k = 0; k < keys->len; k++) {
            const LqKey *key = &g_array_index(keys, LqKey, k);
            if (k > 0 && key[-1].tick == key->tick && !lq_value_equal(&key[-1].value, &key->value))
                return 1;
            step = (LqTick)lq_uint128_gcd(key->tick - origin, step);
        }
    }
    return step;
}

static gboolean refuse_time(const LqImporter *importer) {
    lq_edit_refuse_time(importer->problems);
    return FALSE;
}

static gboolean fit_timebase(LqImporter *importer) {
    LqClock clock = lq_sequence_get_clock(importer->sequence);
    LqRatio period, step;
    if (!lq_clock_get_period(&clock, &period))
        return refuse_time(importer);
    if (!lq_edit_refine_timebase(&importer->sequence, period.den, importer->problems))
        return FALSE;
    if (!lq_ratio_multiply(
            lq_ratio_new(importer->source_step, importer->animation->ticks_per_second),
            lq_ratio_new(importer->sequence->ticks_per_second, 1), &step))
        return refuse_time(importer);
    importer->step = step.num;
    return lq_edit_refine_timebase(&importer->sequence, step.den, importer->problems);
}

static gboolean fit_range(LqImporter *importer) {
    LqClock clock = lq_sequence_get_clock(importer->sequence);
    LqTick steps = (importer->animation->range.end - importer->origin) / importer->source_step,
           length;
    LqTime start;
    LqTick end;
    if (!lq_clock_get_time(&clock, importer->options->start_frame, &start) ||
        !g_uint64_checked_mul(&length, steps, importer->step))
        return refuse_time(importer);
    importer->start = lq_sequence_get_scene_time(importer->sequence, start).whole;
    if (!g_uint64_checked_add(&end, importer->start, length))
        return refuse_time(importer);
    return lq_edit_advance(&importer->sequence,
                           lq_edit_reach_scene_time(importer->sequence, end, importer->problems));
}

gboolean lq_importer_begin(LqImporter *importer, const LqSequence *sequence, const LqWorld *world,
                           LqGltfAnimation *animation, const LqImportOptions *options,
                           LqProblems *problems) {
    *importer = (LqImporter){
        .sequence = lq_sequence_ref(sequence),
        .world = world,
        .index = lq_world_index_new(world),
        .binding_ids = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .animation = animation,
        .options = options,
        .problems = problems,
        .origin = options->trim ? animation->range.start : 0,
    };
    importer->source_step = find_source_step(animation, importer->origin);
    LQ_EACH (binding, sequence->bindings) {
        guint node = (*binding)->kind == LQ_BINDING_CAMERA
                         ? LQ_NONE
                         : lq_world_index_resolve(importer->index, *binding, NULL);
        if (node != LQ_NONE)
            g_hash_table_insert(importer->binding_ids, GUINT_TO_POINTER(node),
                                g_strdup((*binding)->id));
    }
    if (!fit_timebase(importer) || !fit_range(importer))
        return FALSE;
    importer->bindings = lq_part_list_new(importer->sequence, LQ_PART_BINDING);
    lq_track_list_init(&importer->tracks, importer->sequence);
    return TRUE;
}

void lq_importer_clear(LqImporter *importer) {
    g_clear_pointer(&importer->sequence, lq_sequence_unref);
    g_clear_pointer(&importer->bindings, lq_part_list_free);
    lq_track_list_clear(&importer->tracks);
    g_clear_pointer(&importer->index, lq_world_index_free);
    g_clear_pointer(&importer->binding_ids, g_hash_table_unref);
    g_clear_pointer(&importer->view, g_free);
}

LqTick lq_importer_map_tick(const LqImporter *importer, LqTick source_tick) {
    return importer->start +
           (source_tick - importer->origin) / importer->source_step * importer->step;
}

const char *lq_importer_bind(LqImporter *importer, guint node) {
    char *id = g_hash_table_lookup(importer->binding_ids, GUINT_TO_POINTER(node));
    if (id)
        return id;
    const LqNode *target = &importer->world->nodes.items[node];
    g_autofree char *numbered = g_strdup_printf("node-%u", target->index);
    id = lq_part_list_make_id(importer->bindings, target->name ? target->name : numbered);
    g_autoptr(LqBinding) binding = lq_world_index_make_binding(importer->index, node, id);
    lq_part_list_put(importer->bindings, binding);
    g_hash_table_insert(importer->binding_ids, GUINT_TO_POINTER(node), id);
    return id;
}

void lq_importer_add_track(LqImporter *importer, const char *binding, const char *channel,
                           LqKeys keys) {
    if (lq_track_list_import(&importer->tracks, binding, channel, keys, importer->options,
                             importer->problems))
        importer->track_count++;
}

void lq_importer_add_curve(LqImporter *importer, LqGltfCurve *curve, guint node) {
    const LqNode *target = &importer->world->nodes.items[node];
    const LqProperty *property = lq_node_find_property(target, curve->channel);
    if (!property || !property->animatable ||
        (target->matrix && lq_channel_find(curve->channel) <= LQ_CHANNEL_SCALE)) {
        lq_problem_make_warning(lq_problems_add(
            importer->problems, LQ_PROBLEM_BAD_CHANNEL, importer->animation->path, curve->place,
            _("the target has no %s that a track can animate, so the channel is left out"),
            lq_name_channel(importer->problems, curve->channel)));
        return;
    }
    if (!lq_gltf_curve_conform(importer->animation, curve, property, importer->problems))
        return;
    g_autoptr(GArray) keys = g_array_sized_new(FALSE, FALSE, sizeof(LqKey), curve->keys->len);
    for (guint i = 0; i < curve->keys->len; i++) {
        LqKey key = g_array_index(curve->keys, LqKey, i);
        /* Only the key before a jump at the very start can lie before the origin. */
        if (key.tick < importer->origin)
            continue;
        key.tick = lq_importer_map_tick(importer, key.tick);
        g_array_append_val(keys, key);
    }
    LqValue base = lq_node_get_base_value(target, property);
    g_autoptr(GArray) clamped =
        lq_keys_clamp(keys, property->constraint, &base, importer->sequence->ticks_per_second);
    lq_importer_add_track(importer, lq_importer_bind(importer, node), curve->channel,
                          (LqKeys){(const LqKey *)clamped->data, clamped->len});
}

void lq_importer_apply(LqImporter *importer) {
    g_autoptr(LqSequence) bound = lq_part_list_apply(importer->bindings, importer->sequence);
    lq_edit_advance(&importer->sequence, lq_part_list_apply(importer->tracks.parts, bound));
}

static guint count_cameras(const LqImporter *importer) {
    guint count = 0;
    LQ_EACH (binding, importer->sequence->bindings)
        count += (*binding)->kind == LQ_BINDING_CAMERA;
    LQ_EACH (node, importer->world->nodes)
        count += node->lens &&
                 g_hash_table_contains(importer->binding_ids,
                                       GUINT_TO_POINTER(node - importer->world->nodes.items));
    return count;
}

void lq_importer_add_cut(LqImporter *importer) {
    const LqSequence *sequence = importer->sequence;
    if (importer->view && !lq_sequence_selects_camera(sequence) && count_cameras(importer) > 1)
        lq_edit_put(&importer->sequence, LQ_PART_CUT,
                    &(LqCut){importer->view, importer->view, .range = sequence->range});
}

GHashTable *lq_map_model_nodes(const LqWorld *world, guint model) {
    GHashTable *node_indices = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < world->nodes.count; i++)
        if (world->nodes.items[i].model == model)
            g_hash_table_insert(node_indices, GUINT_TO_POINTER(world->nodes.items[i].index),
                                GUINT_TO_POINTER(i + 1));
    return node_indices;
}

guint lq_look_up_node(GHashTable *node_indices, guint number) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(node_indices, GUINT_TO_POINTER(number))) - 1;
}

guint8 *lq_gltf_animation_find_motion(const LqGltfAnimation *animation, const LqWorld *world,
                                      GHashTable *node_indices) {
    guint8 *motion = g_new0(guint8, world->nodes.count);
    LQ_EACH_IN_ARRAY (const LqGltfCurve, curve, animation->curves) {
        guint node = lq_look_up_node(node_indices, curve->node);
        gboolean is_pose = lq_channel_find(curve->channel) <= LQ_CHANNEL_SCALE;
        if (node != LQ_NONE)
            motion[node] |= LQ_MOTION_OWN | (is_pose ? LQ_MOTION_OWN_POSE : 0);
    }
    /* A parent comes before its children. */
    for (guint node = 0; node < world->nodes.count; node++) {
        guint parent = world->nodes.items[node].parent;
        if (parent != LQ_NONE && motion[parent] & (LQ_MOTION_OWN_POSE | LQ_MOTION_CARRIED))
            motion[node] |= LQ_MOTION_CARRIED;
    }
    return motion;
}
