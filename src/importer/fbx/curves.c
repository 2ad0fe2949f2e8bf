/* An FBX's animation: stacks of layers, whose curves drive properties. */
#include "fbx.h"

#define OLD_TICKS_PER_SECOND 46186158000.0
#define NEW_TICKS_PER_SECOND 141120000.0
#define OLD_TIME_CODE 127
#define FIRST_HEADER_WITH_CODE 1004
#define FIRST_VERSION_WITH_BITS 7200

enum {
    KEY_CONSTANT = 0x2,
    KEY_CUBIC = 0x8,
    KEY_STEPS_FIRST = 0x100,
    KEY_TCB = 0x200,
    KEY_STATED_SLOPES = 0x400,
    KEY_FLAT_BESIDE_EQUAL = 0x1000,
    KEY_IGNORES_TIME = 0x2000,
    KEY_NO_OVERSHOOT = 0x4000,
    KEY_WEIGHTED_OUT = 0x1000000,
    KEY_WEIGHTED_NEXT_IN = 0x2000000,
};

/* A key's slopes and weights on its right, and on the left of the next key. */
typedef struct {
    guint32 flags;
    float data[4];
} KeyAttributes;

static double get_chord(const LqBezierKey *from) {
    return from[1].time > from->time ? (from[1].value - from->value) / (from[1].time - from->time)
                                     : 0;
}

/* `before` and `after` are the chords, of which an end key has the same one twice. */
static double choose_slope(const LqBezierKey *key, double before, double after, double bias,
                           guint32 flags, gboolean is_end) {
    if ((flags & KEY_FLAT_BESIDE_EQUAL && before * after == 0) ||
        (flags & KEY_NO_OVERSHOOT && (is_end || before * after <= 0)))
        return 0;
    /* MotionBuilder's bias leans towards one chord, and past 500 goes on by a square law. */
    double excess = flags & KEY_IGNORES_TIME ? 0 : 40 * pow(fmax(fabs(bias) / 100 - 5, 0), 2);
    if (is_end)
        return before + copysign(excess, bias);
    double left = key->time - key[-1].time, right = key[1].time - key->time;
    double lean = ((bias > 0 ? after : before) - (before + after) / 2);
    double slope = flags & KEY_IGNORES_TIME ? (before * left + after * right) / (left + right)
                                            : (before + after) / 2 + lean * fabs(bias) / 100 +
                                                  copysign(excess, fabs(lean) > 1e-5 ? lean : bias);
    if (!(flags & KEY_NO_OVERSHOOT))
        return slope;
    if (slope * before < 0)
        return 0;
    return copysign(fmin(fabs(slope),
                         fmin(fabs(before * left / key->in[0]), fabs(after * right / key->out[0]))),
                    slope);
}

/* Its handles have their times. `slopes` holds the stated ones, in and out. */
static void compute_slopes(const LqBezierKey *key, guint index, guint count,
                           const KeyAttributes *attributes, double slopes[2]) {
    gboolean is_end = index == 0 || index + 1 == count;
    double before = count == 1 ? 0 : get_chord(index == 0 ? key : key - 1);
    double after = is_end ? before : get_chord(key);
    for (int side = 0; side < 2; side++) {
        double sign = side ? 1 : -1, tension = attributes->data[0], bias = attributes->data[2];
        double continuity = sign * (double)attributes->data[1];
        double left = index == 0 ? 0 : before, right = index + 1 == count ? 0 : after;
        slopes[side] =
            attributes->flags & KEY_TCB
                ? (1 - tension) / (is_end ? 1 : 2) *
                      ((1 + bias) * (1 + continuity) * left + (1 - bias) * (1 - continuity) * right)
                : choose_slope(key, before, after, sign * slopes[side], attributes->flags, is_end);
    }
}

/* The third number packs two weights, in ten-thousandths. */
static double get_weight(const KeyAttributes *attributes, guint32 flag) {
    guint32 packed;
    memcpy(&packed, &attributes->data[2], sizeof packed);
    return attributes->flags & flag
               ? (flag == KEY_WEIGHTED_OUT ? packed & 0xffff : packed >> 16) / 1e4
               : 1.0 / 3;
}

/* Until its key's turn comes, the value of an incoming handle is a slope. */
static void shape_key(LqBezierKey *key, guint index, guint count, const KeyAttributes *attributes) {
    guint32 flags = attributes->flags;
    gboolean is_cubic = !(flags & KEY_CONSTANT) && flags & KEY_CUBIC, has_next = index + 1 < count;
    double span = has_next ? key[1].time - key->time : 0;
    double chord = has_next && !(flags & KEY_CONSTANT) ? get_chord(key) : 0;
    double slopes[] = {key->in[1], is_cubic ? (double)attributes->data[0] : chord};
    key->interpolation = is_cubic               ? LQ_INTERPOLATION_CUBIC
                         : flags & KEY_CONSTANT ? LQ_INTERPOLATION_STEP
                                                : LQ_INTERPOLATION_LINEAR;
    key->steps_first = flags & KEY_CONSTANT && flags & KEY_STEPS_FIRST;
    key->out[0] = span * get_weight(attributes, KEY_WEIGHTED_OUT);
    if (is_cubic && (flags & KEY_TCB || !(flags & KEY_STATED_SLOPES)))
        compute_slopes(key, index, count, attributes, slopes);
    key->in[1] = key->in[0] * slopes[0];
    key->out[1] = key->out[0] * slopes[1];
    if (!has_next)
        return;
    key[1].in[0] = -span * get_weight(attributes, KEY_WEIGHTED_NEXT_IN);
    key[1].in[1] = !is_cubic ? chord : flags & KEY_TCB ? 0 : (double)attributes->data[1];
}

/* A text file gives the bits of each number, as an integer. */
static KeyAttributes get_attributes(const GArray *flags, const GArray *data, guint run,
                                    gboolean are_bits) {
    KeyAttributes attributes = {
        (guint32)(gint64)CLAMP(g_array_index(flags, double, run), -4e9, 5e9)};
    for (guint i = 0; i < 4; i++) {
        double number = g_array_index(data, double, 4 * run + i);
        attributes.data[i] = (float)number;
        if (are_bits && number == round(number) && fabs(number) < 5e9)
            memcpy(&attributes.data[i], &(guint32){(guint32)(gint64)number}, sizeof(float));
    }
    return attributes;
}

/* Keys share their attributes in runs. Without any, they are linear. */
static gboolean shape_keys(const LqFbx *fbx, const LqFbxRecord *record, GArray *keys) {
    g_autoptr(GArray) flags = lq_fbx_read_array(record, "KeyAttrFlags");
    g_autoptr(GArray) data = lq_fbx_read_array(record, "KeyAttrDataFloat");
    g_autoptr(GArray) runs = lq_fbx_read_array(record, "KeyAttrRefCount");
    if (!flags || !data || !runs || flags->len < runs->len || data->len / 4 < runs->len)
        return FALSE;
    const LqFbxRecord *array = lq_fbx_find(record, "KeyAttrDataFloat");
    const LqFbxRecord *version =
        lq_fbx_find(lq_fbx_find(fbx->root, "FBXHeaderExtension"), "FBXVersion");
    gboolean are_bits = data->len > 0 && array->values[0].type == 'a' &&
                        lq_fbx_get_id(version, 0) >= FIRST_VERSION_WITH_BITS;
    KeyAttributes attributes = {0};
    double run_end = 0;
    for (guint i = 0, run = 0; i < keys->len; i++) {
        for (; i >= run_end && run < runs->len; run++) {
            attributes = get_attributes(flags, data, run, are_bits);
            run_end += g_array_index(runs, double, run);
        }
        shape_key(&g_array_index(keys, LqBezierKey, i), i, keys->len, &attributes);
    }
    return TRUE;
}

static void read_ends(const LqFbxRecord *record, LqKeyCurve *curve) {
    static const char letters[] = "CKRMA"; /* in the order of LqExtendMode */
    for (int end = 0; end < 2; end++) {
        const LqFbxRecord *rule =
            lq_fbx_find(record, end ? "Post-Extrapolation" : "Pre-Extrapolation");
        const LqFbxRecord *type = lq_fbx_find(rule, "Type");
        LqText word = lq_fbx_get_text(type, 0);
        int letter = word.at < word.end ? *word.at : (int)lq_fbx_get_id(type, 0);
        const char *found = letter > 0 && letter < 128 ? strchr(letters, letter) : NULL;
        double cycles = lq_fbx_get_number(lq_fbx_find(rule, "Repetition"), 0, -1);
        curve->ends[end].mode = found ? (LqExtendMode)(found - letters) : LQ_EXTEND_CONSTANT;
        curve->ends[end].cycles = cycles < 0 ? 1e9 : cycles;
    }
}

/* One with no keys stays without a curve. */
static gboolean read_curve(const LqFbx *fbx, LqFbxObject *object) {
    g_autoptr(GArray) times = lq_fbx_read_array(object->record, "KeyTime");
    g_autoptr(GArray) values = lq_fbx_read_array(object->record, "KeyValueFloat");
    if (!times || !values || times->len != values->len || times->len == 0)
        return times && values && times->len == values->len;
    object->curve = lq_key_curve_new(times->len);
    LQ_EACH_IN_ARRAY (LqBezierKey, key, object->curve->keys)
        *key = (LqBezierKey){g_array_index(times, double, key_at) / fbx->ticks_per_second,
                             g_array_index(values, double, key_at)};
    read_ends(object->record, object->curve);
    return shape_keys(fbx, object->record, object->curve->keys) &&
           lq_key_curve_is_valid(object->curve);
}

/* A part that the curve node does not state keeps the property's own value. */
static void add_driver(LqFbxObject *object, const LqFbxLink *link, const LqFbxObject *layer) {
    g_autofree char *own = g_strconcat("d|", link->property, NULL);
    const char *const parts[] = {"d|X", "d|Y", "d|Z"};
    LqFbxDriver driver = {layer};
    for (guint i = 0; i < 3; i++) {
        driver.constants[i] = lq_fbx_get_setting(link->object, parts[i], NAN);
        LQ_EACH_IN_ARRAY (const LqFbxLink, part, link->object->sources)
            if (g_str_equal(part->property, parts[i]) ||
                (i == 0 && g_str_equal(part->property, own)))
                driver.curves[i] = part->object->curve;
    }
    driver.constants[0] = lq_fbx_get_setting(link->object, own, driver.constants[0]);
    if (!object->drivers)
        object->drivers =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    if (!g_hash_table_contains(object->drivers, link->property))
        g_hash_table_insert(object->drivers, (gpointer)link->property,
                            g_array_new(FALSE, FALSE, sizeof(LqFbxDriver)));
    /* In the order of the layers. */
    GArray *drivers = g_hash_table_lookup(object->drivers, link->property);
    guint at = drivers->len;
    while (at > 0 && g_array_index(drivers, LqFbxDriver, at - 1).layer->index > layer->index)
        at--;
    g_array_insert_val(drivers, at, driver);
}

static double get_frame_length(const LqFbx *fbx) {
    static const double rates[] = {30,         120,        100,        60, 50,   48,         30, 30,
                                   30 / 1.001, 30 / 1.001, 25,         24, 1000, 24 / 1.001, 0,  96,
                                   72,         60 / 1.001, 120 / 1.001};
    double mode = lq_fbx_get_setting(&fbx->settings, "TimeMode", 0);
    double rate = mode >= 0 && mode <= 18 ? rates[(gsize)mode] : 0;
    if (rate == 0)
        rate = lq_fbx_get_setting(&fbx->settings, "CustomFrameRate", 0);
    return 1 / (rate >= 1 && rate <= 1000 ? rate : rates[0]);
}

/* A layer's index is its place in its stack, and a curve node's parent is its layer. */
static void add_take(LqFbx *fbx, const LqFbxObject *stack) {
    const LqFbxRecord *span = NULL;
    LQ_EACH_RECORD (old, lq_fbx_find(fbx->root, "Takes"), "Take")
        if (lq_text_is(lq_fbx_get_text(old, 0), stack->name))
            span = lq_fbx_find(old, "LocalTime");
    if (lq_fbx_get_setting(stack, "LocalStop", 0) != 0)
        span = NULL;
    LqTake take = {stack->name, stack,
                   lq_fbx_get_number(span, 0, lq_fbx_get_setting(stack, "LocalStart", 0)) /
                       fbx->ticks_per_second,
                   lq_fbx_get_number(span, 1, lq_fbx_get_setting(stack, "LocalStop", 0)) /
                       fbx->ticks_per_second,
                   get_frame_length(fbx)};
    g_array_append_val(fbx->signals.takes, take);
    g_autoptr(GPtrArray) layers = lq_fbx_list_sources(stack, "AnimationLayer", NULL);
    LQ_EACH_POINTER (LqFbxObject, layer, layers) {
        layer->index = layer_at;
        g_autoptr(GPtrArray) nodes = lq_fbx_list_sources(layer, "AnimationCurveNode", NULL);
        LQ_EACH_POINTER (LqFbxObject, node, nodes)
            node->parent = lq_fbx_get_setting(layer, "Mute", 0) == 0 ? layer : NULL;
    }
}

gboolean lq_fbx_read_animation(LqFbx *fbx) {
    const LqFbxRecord *header = lq_fbx_find(fbx->root, "FBXHeaderExtension");
    const LqFbxRecord *code = lq_fbx_find(lq_fbx_find(header, "OtherFlags"), "TCDefinition");
    gboolean is_new =
        lq_fbx_get_id(lq_fbx_find(header, "FBXHeaderVersion"), 0) >= FIRST_HEADER_WITH_CODE &&
        lq_fbx_get_number(code, 0, OLD_TIME_CODE) != OLD_TIME_CODE;
    fbx->ticks_per_second = is_new ? NEW_TICKS_PER_SECOND : OLD_TICKS_PER_SECOND;
    LQ_EACH_POINTER (LqFbxObject, object, fbx->objects)
        if (lq_fbx_is(object, "AnimationStack", NULL))
            add_take(fbx, object);
        else if (lq_fbx_is(object, "AnimationCurve", NULL) && !read_curve(fbx, object))
            return lq_fbx_refuse_object(fbx, object);
    LQ_EACH_POINTER (LqFbxObject, object, fbx->objects)
        LQ_EACH_IN_ARRAY (const LqFbxLink, link, object->sources)
            if (*link->property && link->object->parent &&
                lq_fbx_is(link->object, "AnimationCurveNode", NULL))
                add_driver(object, link, link->object->parent);
    return TRUE;
}
