#include "journal-line.h"

#include "digest.h"
#include "eval/frame-json.h"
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

static void append_node(GArray *numbers, const LqNode *node, const LqNodeState *state) {
    double overridden = pack_overridden(state), flags[] = {state->visible, overridden};
    g_array_append_vals(numbers, state->world.m, 16);
    g_array_append_vals(numbers, flags, G_N_ELEMENTS(flags));
    if (overridden > 0)
        g_array_append_vals(numbers, &state->factors, sizeof(LqMaterialFactors) / sizeof(double));
    if (node->light) {
        g_array_append_vals(numbers, &state->light.color, 3);
        g_array_append_vals(numbers, &state->light.intensity, 1);
    }
    g_array_append_vals(numbers, state->morph_weights, node->morph_count);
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
