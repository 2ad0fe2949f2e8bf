/* From a glTF's animations to the compact ones that clips play. The keys are those that importing
 * the animation as tracks would give. */
#include "eval/slots.h"
#include "gltf-animation.h"

typedef struct {
    const LqGltfAnimation *source;
    GHashTable *nodes; /* a number in the file, to its LqNode */
    LqProblems *problems;
    GHashTable *known_times; /* the GBytes of ticks and then spans, to their index in `times` */
    GArray *times, *curves;
    GPtrArray *memory; /* that the curves borrow */
} Packer;

static gboolean is_constant(const GArray *keys) {
    LQ_EACH_IN_ARRAY (const LqKey, key, keys)
        if (key->interpolation == LQ_INTERPOLATION_CUBIC ||
            !lq_value_equal(&key->value, &g_array_index(keys, LqKey, 0).value))
            return FALSE;
    return TRUE;
}

static guint add_times(Packer *packer, const GArray *keys, gboolean is_discrete) {
    gsize size = keys->len * (sizeof(LqTick) + sizeof(LqInterpolation));
    LqTick *ticks = g_malloc(size);
    LqInterpolation *spans = (LqInterpolation *)(ticks + keys->len);
    LQ_EACH_IN_ARRAY (const LqKey, key, keys) {
        ticks[key_at] = key->tick;
        spans[key_at] = is_discrete          ? LQ_INTERPOLATION_STEP
                        : key->interpolation ? key->interpolation
                                             : LQ_INTERPOLATION_LINEAR;
    }
    g_autoptr(GBytes) bytes = g_bytes_new_take(ticks, size);
    gpointer index;
    if (!g_hash_table_lookup_extended(packer->known_times, bytes, NULL, &index)) {
        index = GUINT_TO_POINTER(packer->times->len);
        g_hash_table_insert(packer->known_times, g_bytes_ref(bytes), index);
        g_array_append_vals(packer->times, &(LqKeyTimes){{ticks, keys->len}, {spans, keys->len}},
                            1);
    }
    return GPOINTER_TO_UINT(index);
}

static void pack(Packer *packer, const LqGltfCurve *curve, const LqProperty *property,
                 const GArray *keys) {
    guint width = lq_property_count_numbers(property), count = keys->len * width;
    double *values = g_new(double, (gsize)3 * count), *slopes = values + count;
    gboolean has_slopes = FALSE;
    g_ptr_array_add(packer->memory, values);
    LQ_EACH_IN_ARRAY (const LqKey, key, keys) {
        lq_value_to_numbers(property, &key->value, values + (gsize)key_at * width);
        memcpy(slopes + (gsize)2 * key_at * width, key->in.parts, width * sizeof *slopes);
        memcpy(slopes + ((gsize)2 * key_at + 1) * width, key->out.parts, width * sizeof *slopes);
        has_slopes |= key->interpolation == LQ_INTERPOLATION_CUBIC;
    }
    LqAnimationCurve packed = {curve->node,
                               curve->channel,
                               add_times(packer, keys, lq_type_is_discrete(property->type)),
                               {values, count},
                               {slopes, has_slopes ? 2 * count : 0}};
    g_array_append_val(packer->curves, packed);
}

/* Nodes of other scenes, and materials of other variants, have no place in this model. */
static void add_curve(Packer *packer, LqGltfCurve *curve) {
    const LqNode *node = g_hash_table_lookup(packer->nodes, GUINT_TO_POINTER(curve->node));
    const LqProperty *property = node ? lq_node_find_property(node, curve->channel) : NULL;
    if (property == &lq_channels[LQ_CHANNEL_NEAR] || property == &lq_channels[LQ_CHANNEL_FAR]) {
        lq_problem_make_warning(
            lq_problems_add(packer->problems, LQ_PROBLEM_UNSUPPORTED, NULL, NULL,
                            _("only tracks can move a camera's near and far planes")));
        return;
    }
    if (!property || !lq_gltf_curve_conform(packer->source, curve, property, packer->problems))
        return;
    if (is_constant(curve->keys))
        g_array_set_size(curve->keys, 1);
    LqValue base = lq_node_get_base_value(node, property);
    g_autoptr(GArray) keys = property->type == LQ_TYPE_QUATERNION
                                 ? g_array_ref(curve->keys)
                                 : lq_keys_clamp(curve->keys, property->constraint, &base,
                                                 LQ_ANIMATION_TICKS_PER_SECOND);
    pack(packer, curve, property, keys);
}

static int compare_times(gconstpointer a, gconstpointer b) {
    return (int)((const LqAnimationCurve *)a)->times - (int)((const LqAnimationCurve *)b)->times;
}

static const char *find_message(const LqProblems *problems, gboolean is_warning) {
    for (guint i = 0; i < lq_problems_count(problems); i++)
        if (lq_problems_get(problems, i)->is_warning == is_warning)
            return lq_problems_get(problems, i)->message;
    return NULL;
}

static LqAnimation *make_animation(LqGltf *gltf, const LqJson *json, GHashTable *nodes) {
    g_autoptr(LqGltfAnimation) source = lq_gltf_read_animation(gltf, json, (LqRatio){24, 1});
    g_autoptr(GHashTable) known_times =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(LqKeyTimes));
    g_autoptr(GArray) curves = g_array_new(FALSE, FALSE, sizeof(LqAnimationCurve));
    g_autoptr(GPtrArray) memory = g_ptr_array_new_with_free_func(g_free);
    Packer packer = {source, nodes, gltf->problems, known_times, times, curves, memory};
    const char *fault = find_message(gltf->problems, FALSE);
    if (!fault && (source->is_damaged || gltf->unpacked > LQ_GLTF_MAX_UNPACKED))
        fault = _("its keys cannot be read");
    for (guint i = 0; !fault && i < source->curves->len; i++)
        add_curve(&packer, &g_array_index(source->curves, LqGltfCurve, i));
    g_array_sort(curves, compare_times);
    return lq_record_new(
        &lq_form_animation,
        &(LqAnimation){lq_gltf_get_name(json),
                       json->index,
                       source->range.end,
                       {(const LqKeyTimes *)(void *)times->data, times->len},
                       {(const LqAnimationCurve *)(void *)curves->data, curves->len},
                       fault,
                       find_message(gltf->problems, TRUE)});
}

static void report_to(LqGltf *gltf, LqProblems *problems) {
    gltf->problems = problems;
    lq_json_document_set_problems(gltf->document, problems);
}

GPtrArray *lq_gltf_make_animations(LqGltf *gltf, const LqSceneData *contents) {
    GPtrArray *animations = g_ptr_array_new_with_free_func((GDestroyNotify)lq_animation_unref);
    const LqJson *list = &gltf->lists[LQ_GLTF_ANIMATIONS];
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    if (lq_json_count(list) > 0)
        LQ_EACH_IN_ARRAY (LqNode, node, contents->nodes)
            g_hash_table_insert(nodes, GUINT_TO_POINTER(node->index), node);
    LqProblems *of_model = gltf->problems;
    LQ_EACH_JSON (json, list) {
        g_autoptr(LqProblems) own = lq_problems_new();
        report_to(gltf, own);
        g_ptr_array_add(animations, make_animation(gltf, &json, nodes));
        report_to(gltf, of_model);
    }
    return animations;
}
