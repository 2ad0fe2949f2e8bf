#include "journal-line.h"

#include "digest.h"
#include "eval/frame-json.h"
#include "eval/slots.h"
#include "math/random.h"

static void write_intrinsics(LqJsonWriter *line, const LqLens *lens, guint width, guint height) {
    LqIntrinsics intrinsics = lq_lens_get_intrinsics(lens, width, height);
    lq_json_begin_object(line, "intrinsics", LQ_JSON_INLINE);
    lq_json_put_text(line, "model", lq_lens_get_model_name(lens));
    lq_json_put_whole(line, "width", width);
    lq_json_put_whole(line, "height", height);
    lq_json_put_number(line, "fx", intrinsics.focal);
    lq_json_put_number(line, "fy", intrinsics.focal);
    lq_json_put_number(line, "cx", intrinsics.center_x);
    lq_json_put_number(line, "cy", intrinsics.center_y);
    lq_json_end_object(line);
}

/* Stored runs hash the material channels as bits 16 and up, whatever other channels there are. */
static double pack_overridden(const LqNodeState *state) {
    double bits = 0;
    for (LqChannel c = LQ_CHANNEL_BASE_COLOR; c < LQ_CHANNEL_LIGHT_COLOR; c++)
        if (lq_channels_have(&state->overridden, c))
            bits += ldexp(1, 16 + (int)(c - LQ_CHANNEL_BASE_COLOR));
    return bits;
}

/* Stored runs hash the channels up to `last` always. One that was added after it counts only where
 * it is set, so that adding it changed no hash. */
static void append_group(GArray *numbers, LqChannel first, LqChannel last, const void *holder,
                         const void *base, const LqChannelSet *overridden) {
    for (LqChannel c = first;
         c < LQ_CHANNEL_COUNT && lq_channels[c].group == lq_channels[last].group; c++) {
        LqValue value = lq_channel_get(c, holder), unset = lq_channel_get(c, base);
        double parts[4];
        lq_value_to_numbers(&lq_channels[c], &value, parts);
        if (c <= last ||
            (overridden ? lq_channels_have(overridden, c) : !lq_value_equal(&value, &unset)))
            g_array_append_vals(numbers, parts, lq_property_count_numbers(&lq_channels[c]));
    }
}

/* A model's other properties animate its materials. They too count only where they are set. */
static void append_properties(GArray *numbers, const LqNode *node, const double *values) {
    g_array_append_vals(numbers, values, node->morph_count);
    for (guint i = node->morph_count, slot = i; values && !node->id && i < node->properties.count;
         i++) {
        const LqProperty *property = &node->properties.items[i];
        LqValue value = lq_value_from_numbers(property, values + slot);
        if (!lq_value_equal(&value, &property->value)) {
            g_array_append_vals(numbers, &(double){i}, 1);
            g_array_append_vals(numbers, values + slot, lq_property_count_numbers(property));
        }
        slot += lq_property_count_numbers(property);
    }
}

#define COPY_CHANNEL(name, member, ...) posed.member = state->member;

static void append_node(GArray *numbers, const LqNode *node, const LqNodeState *state) {
    LqNode posed = {0};
    LQ_OBJECT_ROWS(COPY_CHANNEL, LQ_SKIP_CHANNEL)
    double overridden = pack_overridden(state);
    g_array_append_vals(numbers, state->world.m, 16);
    append_group(numbers, LQ_CHANNEL_VISIBLE, LQ_CHANNEL_VISIBLE, &posed, node, NULL);
    g_array_append_val(numbers, overridden);
    if (overridden > 0)
        append_group(numbers, LQ_CHANNEL_BASE_COLOR, LQ_CHANNEL_ROUGHNESS, &state->factors,
                     &lq_default_factors, &state->overridden);
    if (node->light)
        append_group(numbers, LQ_CHANNEL_LIGHT_COLOR, LQ_CHANNEL_LIGHT_INTENSITY, &state->light,
                     node->light, NULL);
    append_properties(numbers, node, state->properties);
}

/* Equal for any two frames in which every node has the same state. */
static LqHash hash_scene_state(const LqFrame *frame) {
    const LqWorld *world = lq_plan_get_world(lq_frame_get_plan(frame));
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < world->nodes.count; i++)
        append_node(numbers, &world->nodes.items[i], &lq_frame_get_nodes(frame)[i]);
    return lq_hash_data(numbers->data, numbers->len * sizeof(double));
}

void lq_journal_line_begin(LqJsonWriter *line, const LqJob *job, const LqFrame *frame,
                           guint64 number) {
    const LqRenderSettings *settings = &job->request.settings;
    /* Always a string, since most readers would round so large a number. */
    g_autofree char *seed = g_strdup_printf("%" PRIu64, lq_random_at(settings->seed, number));
    lq_json_begin_object(line, NULL, LQ_JSON_INLINE);
    lq_frame_write_shot(frame, &job->clock, number, line);
    write_intrinsics(line, &lq_frame_get_shot(frame)->view.lens, settings->width, settings->height);
    lq_json_put_text(line, "seed", seed);
    lq_json_put_whole(line, "samples", settings->samples);
    lq_json_put_text(line, "scene", hash_scene_state(frame).text);
}

void lq_journal_line_end(LqJsonWriter *line, const LqFrameFile *files, guint count,
                         gboolean is_forced) {
    if (is_forced)
        lq_json_put_flag(line, "forced", TRUE);
    lq_digest_write(line, lq_digest_line);
    lq_json_begin_array(line, "files", LQ_JSON_INLINE);
    for (guint i = 0; i < count; i++)
        lq_record_write(&lq_form_frame_file, &files[i], line, NULL);
    lq_json_end_array(line);
    lq_json_end_object(line);
}
