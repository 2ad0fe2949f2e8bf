/* From a URI to a buffer to a buffer view, with EXT_meshopt_compression. */
#include "gltf.h"

#include <meshoptimizer.h>

static GBytes *read_data_uri(const LqJson *uri, const char *text) {
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=\r\n";
    const char *comma = strchr(text, ',');
    if (!comma || comma - text < 7 || g_ascii_strncasecmp(comma - 7, ";base64", 7) != 0 ||
        comma[1 + strspn(comma + 1, alphabet)] != '\0') {
        lq_json_report(uri, LQ_PROBLEM_SYNTAX, _("the data URI is not valid base64"));
        return NULL;
    }
    gsize size = 0;
    guchar *data = g_base64_decode(comma + 1, &size);
    return g_bytes_new_take(data, size);
}

/* Exporters also write file names as they are, with a bare "%". */
static char *find_file(const LqGltf *gltf, const char *uri) {
    g_autofree char *name = g_uri_unescape_string(uri, NULL);
    return lq_path_resolve(gltf->path, name ? name : uri);
}

GBytes *lq_gltf_read_uri(LqGltf *gltf, const LqJson *uri, gboolean is_image, char **path) {
    const char *text = NULL;
    if (!lq_json_read_text(uri, &text))
        return NULL;
    if (g_ascii_strncasecmp(text, "data:", 5) == 0)
        return read_data_uri(uri, text);
    if (strstr(text, "://")) {
        lq_problem_set_repair(
            lq_json_report(uri, LQ_PROBLEM_UNSUPPORTED, _("\"%s\" is not a relative path"), text),
            _("Put the file beside the model, and name it from there."));
        return NULL;
    }
    *path = find_file(gltf, text);
    g_autoptr(GError) error = NULL;
    GBytes *bytes = lq_source_read(gltf->source, *path, LQ_MAX_FILE_BYTES, &error);
    if (!bytes) {
        g_autofree char *shown = g_filename_display_name(*path);
        LqProblem *problem =
            lq_json_report(uri, LQ_PROBLEM_UNREADABLE, "%s: %s", shown, error->message);
        if (is_image && g_error_matches(error, LQ_ERROR, LQ_ERROR_UNSUPPORTED))
            lq_problem_make_warning(problem);
    }
    return bytes;
}

static gpointer make_buffer(LqGltf *gltf, const LqJson *buffer, gpointer data) {
    LqJson uri = lq_json_get_member(buffer, "uri");
    guint64 length = 0;
    if (!lq_gltf_require_whole(buffer, "byteLength", &length))
        return NULL;
    if (!uri.node && (buffer->index > 0 || !gltf->binary_chunk)) {
        lq_json_report(buffer, LQ_PROBLEM_SYNTAX,
                       _("the buffer has neither a \"uri\" nor a complete binary chunk"));
        return NULL;
    }
    g_autofree char *path = NULL;
    g_autoptr(GBytes) bytes =
        uri.node ? lq_gltf_read_uri(gltf, &uri, FALSE, &path) : g_bytes_ref(gltf->binary_chunk);
    if (!bytes)
        return NULL;
    if (g_bytes_get_size(bytes) >= length)
        return g_bytes_new_from_bytes(bytes, 0, length);
    lq_json_report(buffer, LQ_PROBLEM_SYNTAX, _("%s is cut short: it has %zu of %" PRIu64 " bytes"),
                   path ? path : _("the data"), g_bytes_get_size(bytes), length);
    return NULL;
}

/* What the "buffer", "byteOffset" and "byteLength" of `object` mark out. */
static GBytes *slice_buffer(LqGltf *gltf, const LqJson *object) {
    LqJson reference = lq_json_get_member(object, "buffer");
    GBytes *buffer = lq_gltf_load_once(gltf, &reference, LQ_GLTF_BUFFERS, make_buffer, NULL,
                                       (GDestroyNotify)g_bytes_unref);
    guint64 offset = lq_gltf_get_whole(object, "byteOffset", 0), length = 0;
    if (!buffer || !lq_gltf_require_whole(object, "byteLength", &length))
        return NULL;
    if (offset + length <= g_bytes_get_size(buffer))
        return g_bytes_new_from_bytes(buffer, offset, length);
    lq_json_report(object, LQ_PROBLEM_SYNTAX,
                   _("the view ends at byte %" PRIu64 ", but its buffer has %zu"), offset + length,
                   g_bytes_get_size(buffer));
    return NULL;
}

typedef enum { MODE_ATTRIBUTES, MODE_TRIANGLES, MODE_INDICES } MeshoptMode;
typedef enum {
    FILTER_NONE,
    FILTER_OCTAHEDRAL,
    FILTER_QUATERNION,
    FILTER_EXPONENTIAL
} MeshoptFilter;

typedef struct {
    guint mode, filter;
    guint64 count, stride;
} MeshoptLayout;

/* The library asserts these rules instead of reporting them. */
static gboolean is_valid(const MeshoptLayout *layout) {
    guint64 stride = layout->stride;
    if (layout->mode != MODE_ATTRIBUTES)
        return (stride == 2 || stride == 4) && layout->filter == FILTER_NONE &&
               (layout->mode == MODE_INDICES || layout->count % 3 == 0);
    if (layout->filter == FILTER_OCTAHEDRAL)
        return stride == 4 || stride == 8;
    if (layout->filter == FILTER_QUATERNION)
        return stride == 8;
    return stride > 0 && stride <= 256 && stride % 4 == 0;
}

static gboolean read_layout(const LqJson *extension, MeshoptLayout *layout) {
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    LqJson mode = lq_json_get_member(extension, "mode");
    layout->filter = lq_gltf_get_choice(extension, "filter", filters, FILTER_NONE);
    if (!lq_json_read_choice(&mode, modes, &layout->mode) ||
        !lq_gltf_require_whole(extension, "count", &layout->count) ||
        !lq_gltf_require_whole(extension, "byteStride", &layout->stride))
        return FALSE;
    if (layout->count > 0 && is_valid(layout))
        return TRUE;
    lq_json_report(extension, LQ_PROBLEM_BAD_VALUE,
                   _("the mode, filter, count and stride do not go together"));
    return FALSE;
}

static gboolean decode(const MeshoptLayout *layout, GBytes *packed, void *out) {
    static int (*const decoders[])(void *, size_t, size_t, const unsigned char *, size_t) = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static void (*const filters[])(void *, size_t, size_t) = {
        NULL, meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp};
    if (decoders[layout->mode](out, layout->count, layout->stride, g_bytes_get_data(packed, NULL),
                               g_bytes_get_size(packed)) != 0)
        return FALSE;
    if (filters[layout->filter])
        filters[layout->filter](out, layout->count, layout->stride);
    return TRUE;
}

static GBytes *decompress(LqGltf *gltf, const LqJson *extension) {
    MeshoptLayout layout = {0};
    g_autoptr(GBytes) packed = slice_buffer(gltf, extension);
    if (!packed || !read_layout(extension, &layout) ||
        !lq_gltf_reserve(gltf, extension, layout.count * layout.stride))
        return NULL;
    g_autofree void *out = g_malloc_n(layout.count, layout.stride);
    if (decode(&layout, packed, out))
        return g_bytes_new_take(g_steal_pointer(&out), layout.count * layout.stride);
    lq_json_report(extension, LQ_PROBLEM_SYNTAX, _("the compressed data is damaged"));
    return NULL;
}

static gpointer make_view(LqGltf *gltf, const LqJson *json, gpointer data) {
    LqJson holder, meshopt = lq_gltf_get_extension(json, "EXT_meshopt_compression", &holder);
    LqGltfView view = {meshopt.node ? decompress(gltf, &meshopt) : slice_buffer(gltf, json),
                       lq_gltf_get_whole(json, "byteStride", 0)};
    return view.bytes ? g_memdup2(&view, sizeof view) : NULL;
}

static void free_view(gpointer data) {
    g_autofree LqGltfView *view = data;
    if (view)
        g_bytes_unref(view->bytes);
}

const LqGltfView *lq_gltf_get_view(LqGltf *gltf, const LqJson *object) {
    LqJson reference = lq_json_get_member(object, "bufferView");
    return lq_gltf_load_once(gltf, &reference, LQ_GLTF_VIEWS, make_view, NULL, free_view);
}
