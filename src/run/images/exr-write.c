/* OpenEXRCore writes the container, and lq_deflate compresses its blocks, several times as fast as
 * the zlib that OpenEXR 3.1 would use. */
#include "exr-file.h"

#include "deflate.h"

#include <openexr.h>

#define ZIP_ROWS 16

static int64_t write_at(exr_const_context_t context, void *data, const void *buffer, uint64_t size,
                        uint64_t offset, exr_stream_error_func_ptr_t report) {
    GString *file = data;
    if (file->len < offset + size)
        g_string_set_size(file, offset + size);
    memcpy(file->str + offset, buffer, size);
    return (int64_t)size;
}

/* Writing a valid layer to memory fails only when that runs out, which is fatal in GLib too. */
static void abort_writing(exr_const_context_t context, exr_result_t code, const char *message) {
    g_error("OpenEXR: %s", message);
}

static void write_header(exr_context_t context, const LqLayer *layer) {
    const LqLayerInfo *info = lq_layer_get_info(layer->kind);
    exr_pixel_type_t type = layer->kind == LQ_LAYER_ID ? EXR_PIXEL_UINT : EXR_PIXEL_FLOAT;
    int part;
    exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part);
    exr_initialize_required_attr_simple(context, part, (int)layer->width, (int)layer->height,
                                        EXR_COMPRESSION_ZIP);
    for (guint c = 0; c < info->channel_count; c++)
        exr_add_channel(context, part, info->channels[c], type, EXR_PERCEPTUALLY_LOGARITHMIC, 1, 1);
    exr_write_header(context);
}

/* OpenEXR stores channels sorted by name. */
static guint find_sorted_index(const LqLayerInfo *info, guint channel) {
    guint index = 0;
    for (guint c = 0; c < info->channel_count; c++)
        index += strcmp(info->channels[c], info->channels[channel]) < 0;
    return index;
}

/* Row by row, and within a row channel by channel. */
static void pack_rows(const LqLayer *layer, gsize top, gsize rows, guint32 *out) {
    const LqLayerInfo *info = lq_layer_get_info(layer->kind);
    gsize width = layer->width, channels = info->channel_count;
    for (guint c = 0; c < channels; c++) {
        gsize index = find_sorted_index(info, c);
        for (gsize y = 0; y < rows; y++) {
            const float *from = layer->values + (top + y) * width * channels + c;
            guint32 *to = out + (y * channels + index) * width;
            for (gsize x = 0; x < width; x++) {
                memcpy(&to[x], &from[x * channels], sizeof(guint32));
                to[x] = GUINT32_TO_LE(to[x]);
            }
        }
    }
}

typedef guint8 Bytes __attribute__((vector_size(16)));

static Bytes load_bytes(const guint8 *from) {
    Bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

/* ZIP blocks hold the even bytes and then the odd ones, delta-encoded. */
static void filter(const guint8 *restrict in, gsize size, guint8 *restrict out) {
    gsize half = size / 2, i = 1;
    out[0] = in[0];
    out[half] = (guint8)(in[1] - in[size - 2] + 128);
    for (; i + sizeof(Bytes) <= half; i += sizeof(Bytes)) {
        const guint8 *at = in + 2 * i;
        Bytes a = load_bytes(at) - load_bytes(at - 2) + 128;
        Bytes b = load_bytes(at + 16) - load_bytes(at + 14) + 128;
        Bytes even = __builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24,
                                             26, 28, 30);
        Bytes odd = __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27,
                                            29, 31);
        memcpy(out + i, &even, sizeof even);
        memcpy(out + half + i, &odd, sizeof odd);
    }
    for (; i < half; i++) {
        out[i] = (guint8)(in[2 * i] - in[2 * i - 2] + 128);
        out[half + i] = (guint8)(in[2 * i + 1] - in[2 * i - 1] + 128);
    }
}

static void write_blocks(exr_context_t context, const LqLayer *layer) {
    gsize row_bytes =
        sizeof(guint32) * layer->width * lq_layer_get_info(layer->kind)->channel_count;
    g_autofree guint32 *packed = g_malloc0(row_bytes * ZIP_ROWS);
    g_autofree guint8 *filtered = g_malloc(row_bytes * ZIP_ROWS);
    g_autofree guint8 *zipped = g_malloc(lq_deflate_get_bound(row_bytes * ZIP_ROWS));
    g_autoptr(LqDeflater) deflater = lq_deflater_new();
    for (guint top = 0; top < layer->height; top += ZIP_ROWS) {
        gsize rows = MIN(ZIP_ROWS, layer->height - top), size = rows * row_bytes;
        pack_rows(layer, top, rows, packed);
        filter((const guint8 *)packed, size, filtered);
        /* A reader takes a block of the full size to be uncompressed, so ours must be smaller. */
        gsize zipped_size = lq_deflate(deflater, filtered, size, zipped);
        if (zipped_size < size)
            exr_write_scanline_chunk(context, 0, (int)top, zipped, zipped_size);
        else
            exr_write_scanline_chunk(context, 0, (int)top, packed, size);
    }
}

GBytes *lq_exr_encode(const LqLayer *layer) {
    GString *file = g_string_new(NULL);
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.user_data = file;
    setup.write_fn = write_at;
    setup.error_handler_fn = abort_writing;
    exr_context_t context;
    exr_start_write(&context, "layer", EXR_WRITE_FILE_DIRECTLY, &setup);
    write_header(context, layer);
    write_blocks(context, layer);
    exr_finish(&context);
    return g_string_free_to_bytes(file);
}
