/* Reads the channels of a glTF animation, with KHR_animation_pointer, as curves. */
#include "gltf-animation.h"

#include "gltf/gltf.h"

/* Over eleven days, and far from where ticks would overflow. */
#define MAX_SECONDS 1e6

typedef struct {
    LqGltf *gltf;
    LqGltfAnimation *animation;
    LqRatio rate;
    GHashTable *written; /* "node/channel" */
    /* For each list but the nodes, an index to the GArray of the nodes that use that entry. Made on
     * first use. */
    GHashTable *users[LQ_GLTF_LIST_COUNT];
    /* The channel being read. */
    const LqJson *json;
    const LqGltfArray *times, *values;
    LqInterpolation interpolation;
    guint width; /* numbers in one value */
} Reader;

/* Which numbers of a sampler's values a channel takes. */
typedef struct {
    const char *channel;
    guint first;
    LqValueShape shape;
    double factor;
} ChannelSlice;

/* What tracks can animate besides materials: the rest of a pointer, after the list and the index.
 */
static const struct {
    LqGltfList list;
    const char *member;
    guint width;
    ChannelSlice slice;
} targets[] = {
    // clang-format off
    {LQ_GLTF_NODES,     "translation",                            3, {"translation", 0, LQ_SHAPE_TRIPLE, 1}},
    {LQ_GLTF_NODES,     "rotation",                               4, {"rotation", 0, LQ_SHAPE_QUAD, 1}},
    {LQ_GLTF_NODES,     "scale",                                  3, {"scale", 0, LQ_SHAPE_TRIPLE, 1}},
    {LQ_GLTF_NODES,     "extensions/KHR_node_visibility/visible", 1, {"visible", 0, LQ_SHAPE_FLAG, 1}},
    {LQ_GLTF_CAMERAS,   "perspective/yfov",                       1, {"lens.fov_y", 0, LQ_SHAPE_NUMBER, 1}},
    {LQ_GLTF_CAMERAS,   "perspective/znear",                      1, {"lens.near", 0, LQ_SHAPE_NUMBER, 1}},
    {LQ_GLTF_CAMERAS,   "perspective/zfar",                       1, {"lens.far", 0, LQ_SHAPE_NUMBER, 1}},
    {LQ_GLTF_CAMERAS,   "orthographic/ymag",                      1, {"lens.ortho_height", 0, LQ_SHAPE_NUMBER, 2}},
    {LQ_GLTF_CAMERAS,   "orthographic/znear",                     1, {"lens.near", 0, LQ_SHAPE_NUMBER, 1}},
    {LQ_GLTF_CAMERAS,   "orthographic/zfar",                      1, {"lens.far", 0, LQ_SHAPE_NUMBER, 1}},
    {LQ_GLTF_CAMERAS,   "extras/luseqShiftX",                     1, {"lens.shift_x", 0, LQ_SHAPE_NUMBER, 1}},
    {LQ_GLTF_CAMERAS,   "extras/luseqShiftY",                     1, {"lens.shift_y", 0, LQ_SHAPE_NUMBER, 1}},
    {LQ_GLTF_LIGHTS,    "color",                                  3, {"light.color", 0, LQ_SHAPE_TRIPLE, 1}},
    {LQ_GLTF_LIGHTS,    "intensity",                              1, {"light.intensity", 0, LQ_SHAPE_NUMBER, 1}},
    {LQ_GLTF_LIGHTS,    "range",                                  1, {"light.range", 0, LQ_SHAPE_NUMBER, 1}},
    {LQ_GLTF_LIGHTS,    "spot/innerConeAngle",                    1, {"light.inner_cone", 0, LQ_SHAPE_NUMBER, 1}},
    {LQ_GLTF_LIGHTS,    "spot/outerConeAngle",                    1, {"light.outer_cone", 0, LQ_SHAPE_NUMBER, 1}},
    // clang-format on
};

static LqValue get_value(const Reader *reader, const ChannelSlice *slice, gsize index) {
    const float *numbers = reader->values->values + index * reader->width + slice->first;
    if (slice->shape == LQ_SHAPE_FLAG)
        return lq_value_from_flag(numbers[0] != 0);
    LqValue value = {.shape = slice->shape};
    for (guint part = 0; part < lq_shape_count_parts(slice->shape); part++)
        value.parts[part] = numbers[part] * slice->factor;
    return value;
}

static LqKey get_key(const Reader *reader, const ChannelSlice *slice, gsize index) {
    gboolean is_cubic = reader->interpolation == LQ_INTERPOLATION_CUBIC;
    LqKey key = {
        lq_gltf_snap_time(reader->times->values[index], reader->rate,
                          reader->animation->ticks_per_second),
        get_value(reader, slice, is_cubic ? index * 3 + 1 : index),
    };
    if (slice->shape == LQ_SHAPE_FLAG)
        return key;
    key.interpolation = reader->interpolation;
    if (is_cubic) {
        key.tangents = LQ_TANGENTS_BROKEN;
        key.in = get_value(reader, slice, index * 3);
        key.out = get_value(reader, slice, index * 3 + 2);
    }
    return key;
}

static void add_curve(Reader *reader, guint node, const ChannelSlice *slice) {
    guint count = reader->times->count;
    if (!g_hash_table_add(reader->written, g_strdup_printf("%u/%s", node, slice->channel))) {
        lq_gltf_warn(reader->json, LQ_PROBLEM_CONFLICT,
                     _("an earlier channel animates %s of nodes[%u], so this one is left out"),
                     slice->channel, node);
        return;
    }
    if (!lq_gltf_reserve(reader->gltf, reader->json, (guint64)count * sizeof(LqKey)))
        return;
    LqGltfCurve curve = {
        node,
        g_strdup(slice->channel),
        g_strdup_printf("animations[%u].channels[%u]", reader->json->parent->parent->index,
                        reader->json->index),
        g_array_sized_new(FALSE, FALSE, sizeof(LqKey), count),
    };
    for (guint i = 0; i < count; i++) {
        LqKey key = get_key(reader, slice, i);
        /* Two times that are nearly one could snap to frames in reverse order. */
        if (i > 0)
            key.tick = MAX(key.tick, g_array_index(curve.keys, LqKey, i - 1).tick);
        g_array_append_val(curve.keys, key);
        reader->animation->range.start = MIN(reader->animation->range.start, key.tick);
        reader->animation->range.end = MAX(reader->animation->range.end, key.tick);
    }
    g_array_append_val(reader->animation->curves, curve);
}

static guint get_light(const LqJson *node) {
    LqJson holder, extension = lq_gltf_get_extension(node, "KHR_lights_punctual", &holder);
    return (guint)lq_gltf_get_whole(&extension, "light", LQ_NONE);
}

static LqJson get_mesh(const Reader *reader, guint node) {
    LqJson json = lq_json_get_element(&reader->gltf->lists[LQ_GLTF_NODES], node);
    LqJson reference = lq_json_get_member(&json, "mesh");
    return reference.node ? lq_gltf_resolve(&reference, &reader->gltf->lists[LQ_GLTF_MESHES])
                          : (LqJson){0};
}

static void add_user(GHashTable *users, guint64 used, guint node) {
    GArray *nodes = g_hash_table_lookup(users, GUINT_TO_POINTER((guint)used));
    if (!nodes) {
        nodes = g_array_new(FALSE, FALSE, sizeof(guint));
        g_hash_table_insert(users, GUINT_TO_POINTER((guint)used), nodes);
    }
    if (nodes->len == 0 || g_array_index(nodes, guint, nodes->len - 1) != node)
        g_array_append_val(nodes, node);
}

static void add_material_user(const Reader *reader, GHashTable *users, guint node) {
    LqJson mesh = get_mesh(reader, node), primitives = lq_gltf_get_array(&mesh, "primitives");
    LQ_EACH_JSON (primitive, &primitives) {
        LqJson holders[2], mappings = lq_gltf_get_mappings(&primitive, holders);
        add_user(users, lq_gltf_get_whole(&primitive, "material", LQ_NONE), node);
        LQ_EACH_JSON (mapping, &mappings)
            add_user(users, lq_gltf_get_whole(&mapping, "material", LQ_NONE), node);
    }
}

static GHashTable *index_users(const Reader *reader, LqGltfList list) {
    GHashTable *users = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    LQ_EACH_JSON (node, &reader->gltf->lists[LQ_GLTF_NODES])
        if (list == LQ_GLTF_CAMERAS)
            add_user(users, lq_gltf_get_whole(&node, "camera", LQ_NONE), node.index);
        else if (list == LQ_GLTF_LIGHTS)
            add_user(users, get_light(&node), node.index);
        else if (list == LQ_GLTF_MATERIALS)
            add_material_user(reader, users, node.index);
        else /* A node's own weights override its mesh's. */
            add_user(users,
                     lq_json_get_member(&node, "weights").node
                         ? LQ_NONE
                         : lq_gltf_get_whole(&node, "mesh", LQ_NONE),
                     node.index);
    return users;
}

/* The nodes that use that entry of the list; NULL for none. Borrowed. */
static const GArray *find_users(Reader *reader, LqGltfList list, guint index) {
    if (!reader->users[list])
        reader->users[list] = index_users(reader, list);
    return g_hash_table_lookup(reader->users[list], GUINT_TO_POINTER(index));
}

/* An opaque material ignores its alpha, but a track of opacity would not. */
static gboolean has_no_effect(const Reader *reader, guint material,
                              const LqMaterialMember *member) {
    LqJson json = lq_json_get_element(&reader->gltf->lists[LQ_GLTF_MATERIALS], material);
    return g_str_equal(member->name, "opacity") &&
           lq_gltf_get_choice(&json, "alphaMode", lq_gltf_alpha_modes, 0) == LQ_ALPHA_OPAQUE;
}

static void add_material_curves(Reader *reader, guint material, const LqMaterialMember *member,
                                const GArray *nodes) {
    LQ_EACH_IN_ARRAY (const guint, node, nodes) {
        LqJson mesh = get_mesh(reader, *node);
        g_autofree char *channel =
            lq_gltf_name_material_channel(material, member, lq_gltf_has_one_material(&mesh));
        add_curve(reader, *node,
                  &(ChannelSlice){channel, member->first, lq_type_get_shape(member->type), 1});
    }
}

static gboolean expect_width(const Reader *reader, guint width) {
    if (reader->width != width)
        lq_json_report(reader->json, LQ_PROBLEM_SYNTAX,
                       _("the sampler gives %u numbers a key, where %u are needed"), reader->width,
                       width);
    return reader->width == width;
}

static gboolean add_weights(Reader *reader, const char *member, const GArray *nodes) {
    guint64 first = 0;
    if (g_str_has_prefix(member, "weights/")
            ? !g_ascii_string_to_unsigned(member + strlen("weights/"), 10, 0,
                                          LQ_GLTF_MAX_MORPH_TARGETS, &first, NULL) ||
                  !expect_width(reader, 1)
            : !g_str_equal(member, "weights"))
        return FALSE;
    for (guint i = 0; nodes && i < MIN(reader->width, LQ_GLTF_MAX_MORPH_TARGETS); i++) {
        g_autofree char *channel = g_strdup_printf("morph.%" PRIu64, first + i);
        LQ_EACH_IN_ARRAY (const guint, node, nodes)
            add_curve(reader, *node, &(ChannelSlice){channel, i, LQ_SHAPE_NUMBER, 1});
    }
    return TRUE;
}

/* These two return FALSE where no track can animate that member. `nodes` may be NULL. */

static gboolean add_material_target(Reader *reader, guint material, const char *pointer,
                                    const GArray *nodes) {
    gboolean known = FALSE;
    LQ_EACH (member, lq_material_members) {
        if (!g_str_equal(member->pointer, pointer))
            continue;
        known = TRUE;
        if (expect_width(reader, member->width) && nodes &&
            !has_no_effect(reader, material, member))
            add_material_curves(reader, material, member, nodes);
    }
    return known;
}

static gboolean add_target(Reader *reader, LqGltfList list, const char *member,
                           const GArray *nodes) {
    for (gsize i = 0; i < G_N_ELEMENTS(targets); i++) {
        if (targets[i].list != list || !g_str_equal(targets[i].member, member))
            continue;
        if (expect_width(reader, targets[i].width) && nodes)
            LQ_EACH_IN_ARRAY (const guint, node, nodes)
                add_curve(reader, *node, &targets[i].slice);
        return TRUE;
    }
    /* The render's aspect ratio sets these. */
    return list == LQ_GLTF_CAMERAS && (g_str_equal(member, "perspective/aspectRatio") ||
                                       g_str_equal(member, "orthographic/xmag"));
}

static gboolean add_pointer(Reader *reader, const char *pointer) {
    LqGltfList list = 0;
    guint index = 0;
    const char *member = lq_gltf_split_pointer(pointer, &list, &index);
    if (!member)
        return FALSE;
    const LqJson *entries = &reader->gltf->lists[list];
    if (index >= lq_json_count(entries)) {
        lq_json_report(reader->json, LQ_PROBLEM_BAD_REFERENCE,
                       _("the target %s[%u] does not exist"), entries->member, index);
        return TRUE;
    }
    g_autoptr(GArray) own =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint)), &index, 1);
    const GArray *nodes = list == LQ_GLTF_NODES ? own : find_users(reader, list, index);
    if (list == LQ_GLTF_MATERIALS)
        return add_material_target(reader, index, member, nodes);
    return ((list == LQ_GLTF_NODES || list == LQ_GLTF_MESHES) &&
            add_weights(reader, member, nodes)) ||
           add_target(reader, list, member, nodes);
}

static gboolean check_times(const LqJson *input, const LqGltfArray *times) {
    for (guint i = 0; i < times->count; i++) {
        double time = times->values[i], before = i ? times->values[i - 1] : 0;
        if (time < before || time > MAX_SECONDS) {
            lq_json_report(
                input, LQ_PROBLEM_BAD_VALUE,
                _("times must run forwards from 0 to at most %d s, but key %u is at %s s"),
                (int)MAX_SECONDS, i, lq_number_format(time).text);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean read_sampler(Reader *reader, const LqJson *sampler) {
    static const char *const names[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    static const LqInterpolation interpolations[] = {LQ_INTERPOLATION_DEFAULT,
                                                     LQ_INTERPOLATION_STEP, LQ_INTERPOLATION_CUBIC};
    LqJson input = lq_json_get_member(sampler, "input");
    LqJson output = lq_json_get_member(sampler, "output");
    reader->interpolation = interpolations[lq_gltf_get_choice(sampler, "interpolation", names, 0)];
    reader->times = lq_gltf_get_finite(reader->gltf, &input, 1);
    const LqGltfArray *values = lq_gltf_get_floats(reader->gltf, &output);
    reader->values = values ? lq_gltf_get_finite(reader->gltf, &output, values->width) : NULL;
    if (!reader->times || !reader->values || !check_times(&input, reader->times))
        return FALSE;
    guint elements =
        reader->times->count * (reader->interpolation == LQ_INTERPOLATION_CUBIC ? 3 : 1);
    if (elements == 0 || reader->values->count == 0 || reader->values->count % elements != 0) {
        lq_json_report(sampler, LQ_PROBLEM_SYNTAX, _("there are %u values for %u times"),
                       reader->values->count, reader->times->count);
        return FALSE;
    }
    reader->width = reader->values->count / elements * reader->values->width;
    return TRUE;
}

/* The target as a pointer, for the caller to free; NULL where it has none. */
static char *read_target(const LqJson *channel) {
    LqJson target = lq_json_get_member(channel, "target");
    LqJson holder, extension = lq_gltf_get_extension(&target, "KHR_animation_pointer", &holder);
    LqJson member = extension.node ? lq_json_get_member(&extension, "pointer")
                                   : lq_json_get_member(&target, "path");
    const char *text = NULL;
    if (!lq_json_expect_object(&target) || !lq_json_read_text(&member, &text))
        return NULL;
    if (extension.node)
        return g_strdup(text);
    guint64 node = lq_gltf_get_whole(&target, "node", LQ_NONE);
    return node == LQ_NONE ? g_strdup(text) : g_strdup_printf("/nodes/%" PRIu64 "/%s", node, text);
}

static void read_channels(Reader *reader, const LqJson *json) {
    LqJson channels = lq_gltf_get_array(json, "channels");
    LqJson samplers = lq_gltf_get_array(json, "samplers");
    LQ_EACH_JSON (channel, &channels) {
        LqJson reference = lq_json_get_member(&channel, "sampler");
        LqJson sampler = lq_gltf_resolve(&reference, &samplers);
        g_autofree char *pointer = read_target(&channel);
        reader->json = &channel;
        gboolean is_read = pointer && sampler.node && read_sampler(reader, &sampler);
        reader->animation->is_damaged |= !is_read;
        if (is_read && !add_pointer(reader, pointer))
            lq_gltf_warn(&channel, LQ_PROBLEM_UNSUPPORTED,
                         _("no track can animate %s, so the channel is left out"), pointer);
        reader->json = NULL;
    }
}

static LqJson find_animation(const LqGltf *gltf, const char *wanted) {
    const LqJson *list = &gltf->lists[LQ_GLTF_ANIMATIONS];
    guint64 index = 0;
    gboolean is_number = g_ascii_string_to_unsigned(wanted, 10, 0, G_MAXUINT32, &index, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < lq_json_count(list); i++) {
        LqJson animation = lq_json_get_element(list, i);
        const char *name = lq_gltf_get_name(&animation);
        if (is_number ? i == index : g_strcmp0(name, wanted) == 0)
            return animation;
        g_string_append_printf(names, "%s%u", i ? ", " : "", i);
        if (name)
            g_string_append_printf(names, " \"%s\"", name);
    }
    if (names->len == 0)
        lq_json_report(&gltf->root, LQ_PROBLEM_BAD_REFERENCE, _("the file has no animations"));
    else
        lq_json_report(list, LQ_PROBLEM_BAD_REFERENCE,
                       _("there is no animation \"%s\"; the file has %s"), wanted, names->str);
    return (LqJson){0};
}

static guint get_camera(const LqJson *nodes, guint node) {
    LqJson json = lq_json_get_element(nodes, node);
    return (guint)lq_gltf_get_whole(&json, "camera", LQ_NONE);
}

static int compare_cameras(gconstpointer a, gconstpointer b, gpointer nodes) {
    guint first = get_camera(nodes, *(const guint *)a),
          second = get_camera(nodes, *(const guint *)b);
    return (first > second) - (first < second);
}

static void list_cameras(LqJson *nodes, GArray *cameras) {
    for (guint node = 0; node < lq_json_count(nodes); node++)
        if (get_camera(nodes, node) != LQ_NONE)
            g_array_append_val(cameras, node);
    g_array_sort_with_data(cameras, compare_cameras, nodes);
}

static void clear_curve(gpointer data) {
    LqGltfCurve *curve = data;
    g_free(curve->channel);
    g_free(curve->place);
    g_array_unref(curve->keys);
}

LqGltfAnimation *lq_gltf_read_animation(LqGltf *gltf, const LqJson *json, LqRatio rate) {
    LqGltfAnimation *animation = g_new(LqGltfAnimation, 1);
    *animation = (LqGltfAnimation){gltf->path,
                                   lq_gltf_animation_choose_timebase(rate),
                                   {G_MAXUINT64, 0},
                                   g_array_new(FALSE, FALSE, sizeof(LqGltfCurve)),
                                   g_array_new(FALSE, FALSE, sizeof(guint))};
    g_array_set_clear_func(animation->curves, clear_curve);
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {gltf, animation, rate, written};
    read_channels(&reader, json);
    for (LqGltfList list = 0; list < LQ_GLTF_LIST_COUNT; list++)
        g_clear_pointer(&reader.users[list], g_hash_table_unref);
    animation->range.start = MIN(animation->range.start, animation->range.end);
    return animation;
}

LqGltfAnimation *lq_gltf_animation_read(GBytes *bytes, const char *path, const char *wanted,
                                        LqRatio rate, LqSource *source, GCancellable *cancellable,
                                        LqProblems *problems) {
    g_autoptr(LqGltf) gltf = lq_gltf_open(bytes, path, source, cancellable, problems);
    LqJson json = gltf ? find_animation(gltf, wanted) : (LqJson){0};
    if (!gltf || !json.node)
        return NULL;
    g_autoptr(LqGltfAnimation) animation = lq_gltf_read_animation(gltf, &json, rate);
    list_cameras(&gltf->lists[LQ_GLTF_NODES], animation->cameras);
    return lq_gltf_is_valid(gltf) ? g_steal_pointer(&animation) : NULL;
}

void lq_gltf_animation_free(LqGltfAnimation *animation) {
    g_array_unref(animation->curves);
    g_array_unref(animation->cameras);
    g_free(animation);
}
