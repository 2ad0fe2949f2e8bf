#include "exr-file.h"

#include <openexr.h>

static int64_t read_at(exr_const_context_t context, void *data, void *buffer, uint64_t size,
                       uint64_t offset, exr_stream_error_func_ptr_t report) {
    gsize length;
    const guint8 *file = g_bytes_get_data(data, &length);
    if (offset >= length)
        return 0;
    size = MIN(size, length - offset);
    memcpy(buffer, file + offset, size);
    return (int64_t)size;
}

static int64_t get_size(exr_const_context_t context, void *data) {
    return (int64_t)g_bytes_get_size(data);
}

/* The result code is enough, and the default handler would print. */
static void ignore_message(exr_const_context_t context, exr_result_t code, const char *message) {
}

static guint find_channel(const LqLayerInfo *info, const char *name) {
    for (guint c = 0; c < info->channel_count; c++)
        if (g_str_equal(info->channels[c], name))
            return c;
    return LQ_NONE;
}

static gboolean has_shape(exr_const_context_t context, const LqLayer *layer) {
    const LqLayerInfo *info = lq_layer_get_info(layer->kind);
    exr_pixel_type_t type = layer->kind == LQ_LAYER_ID ? EXR_PIXEL_UINT : EXR_PIXEL_FLOAT;
    exr_attr_box2i_t window;
    const exr_attr_chlist_t *list;
    if (exr_get_data_window(context, 0, &window) || exr_get_channels(context, 0, &list) ||
        window.min.x != 0 || window.max.x != (int)layer->width - 1 || window.min.y != 0 ||
        window.max.y != (int)layer->height - 1 || list->num_channels != (int)info->channel_count)
        return FALSE;
    for (int c = 0; c < list->num_channels; c++) {
        const exr_attr_chlist_entry_t *channel = &list->entries[c];
        if (find_channel(info, channel->name.str) == LQ_NONE || channel->pixel_type != type ||
            channel->x_sampling != 1 || channel->y_sampling != 1)
            return FALSE;
    }
    return TRUE;
}

static exr_result_t read_block(exr_const_context_t context, const exr_chunk_info_t *block,
                               LqLayer *layer) {
    const LqLayerInfo *info = lq_layer_get_info(layer->kind);
    gsize row = (gsize)layer->width * info->channel_count;
    exr_decode_pipeline_t decoder = EXR_DECODE_PIPELINE_INITIALIZER;
    exr_result_t result = exr_decoding_initialize(context, 0, block, &decoder);
    for (int c = 0; !result && c < decoder.channel_count; c++) {
        exr_coding_channel_info_t *channel = &decoder.channels[c];
        float *first = layer->values + (gsize)block->start_y * row;
        channel->decode_to_ptr = (guint8 *)(first + find_channel(info, channel->channel_name));
        channel->user_pixel_stride = (int)(sizeof(float) * info->channel_count);
        channel->user_line_stride = (int)(sizeof(float) * row);
    }
    if (!result)
        result = exr_decoding_choose_default_routines(context, 0, &decoder);
    if (!result)
        result = exr_decoding_run(context, 0, &decoder);
    exr_decoding_destroy(context, &decoder);
    return result;
}

static exr_result_t read_blocks(exr_const_context_t context, LqLayer *layer) {
    exr_result_t result = EXR_ERR_SUCCESS;
    exr_chunk_info_t block = {0};
    for (int top = 0; !result && top < (int)layer->height; top += block.height) {
        result = exr_read_scanline_chunk_info(context, 0, top, &block);
        if (!result)
            result = read_block(context, &block, layer);
    }
    return result;
}

LqLayer *lq_exr_decode(GBytes *bytes, LqLayerKind kind, guint width, guint height, GError **error) {
    g_autoptr(LqLayer) layer = lq_layer_new(kind, width, height, NULL);
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.user_data = bytes;
    setup.read_fn = read_at;
    setup.size_fn = get_size;
    setup.error_handler_fn = ignore_message;
    setup.flags = EXR_CONTEXT_FLAG_STRICT_HEADER | EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    exr_context_t context = NULL;
    exr_result_t result = exr_start_read(&context, "layer", &setup);
    gboolean fits = !result && has_shape(context, layer);
    if (fits)
        result = read_blocks(context, layer);
    exr_finish(&context);
    if (result)
        lq_fail(error, LQ_ERROR_INVALID, _("Not a readable OpenEXR file: %s"),
                exr_get_default_error_message(result));
    else if (!fits)
        lq_fail(error, LQ_ERROR_INVALID, _("Not a %s image of %ux%u"),
                lq_layer_get_info(kind)->name, width, height);
    return fits && !result ? g_steal_pointer(&layer) : NULL;
}
