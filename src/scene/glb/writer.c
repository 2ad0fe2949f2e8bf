#include "writer.h"

/* These formats cannot hold the light of the surroundings, which their authors saw. */
#define ASSET                                                                                      \
    "{\"version\": \"2.0\", \"generator\": \"Luseq\", \"extras\": {\"luseqFillLight\": true}}"
#define CHUNK_JSON 0x4e4f534a
#define CHUNK_BINARY 0x004e4942

typedef struct {
    gsize offset, size;
} GlbView;

typedef struct {
    guint view, component, width, count;
    gboolean has_bounds;
    double min[3], max[3];
} GlbAccessor;

guint lq_glb_add_view(LqGlbWriter *writer, const void *data, gsize size) {
    GlbView view = {writer->binary->len, size};
    g_array_append_val(writer->views, view);
    g_string_append_len(writer->binary, data, (gssize)size);
    g_string_append_len(writer->binary, "\0\0\0", (gssize)(-size % 4));
    return writer->views->len - 1;
}

guint lq_glb_add_accessor(LqGlbWriter *writer, LqGlbComponent component, guint width,
                          const void *data, guint count, gboolean has_bounds) {
    gsize size = component == LQ_GLB_BYTES ? 1 : component == LQ_GLB_SHORTS ? 2 : 4;
    GlbAccessor accessor = {lq_glb_add_view(writer, data, size * width * count), component, width,
                            count, has_bounds};
    for (gsize i = 0; has_bounds && i < (gsize)width * count; i++) {
        double value = ((const float *)data)[i], *min = &accessor.min[i % width];
        double *max = &accessor.max[i % width];
        *min = i < width ? value : MIN(*min, value);
        *max = i < width ? value : MAX(*max, value);
    }
    g_array_append_val(writer->accessors, accessor);
    return writer->accessors->len - 1;
}

void lq_glb_begin_extension(LqGlbWriter *writer, const char *name) {
    if (!g_ptr_array_find_with_equal_func(writer->extensions, name, g_str_equal, NULL))
        g_ptr_array_add(writer->extensions, (gpointer)name);
    lq_json_begin_object(&writer->json, name, LQ_JSON_INLINE);
}

LqGlbScope lq_glb_begin(LqGlbWriter *writer, const char *name, char bracket) {
    LqGlbScope scope = {writer->json, writer->json.out->len};
    (bracket == '[' ? lq_json_begin_array : lq_json_begin_object)(&writer->json, name,
                                                                  LQ_JSON_INLINE);
    return scope;
}

void lq_glb_end(LqGlbWriter *writer, LqGlbScope scope, char bracket) {
    if (writer->json.has_entry) {
        (bracket == ']' ? lq_json_end_array : lq_json_end_object)(&writer->json);
        return;
    }
    writer->json = scope.before;
    g_string_truncate(writer->json.out, scope.start);
}

void lq_glb_put_vec3(LqGlbWriter *writer, const char *name, LqVec3 vector) {
    lq_json_put_numbers(&writer->json, name, (double[]){vector.x, vector.y, vector.z}, 3);
}

static void put_accessor(LqJsonWriter *json, const GlbAccessor *accessor) {
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
    lq_json_put_whole(json, "bufferView", accessor->view);
    lq_json_put_whole(json, "componentType", accessor->component);
    lq_json_put_whole(json, "count", accessor->count);
    lq_json_put_text(json, "type", types[accessor->width]);
    if (accessor->has_bounds) {
        lq_json_put_numbers(json, "min", accessor->min, accessor->width);
        lq_json_put_numbers(json, "max", accessor->max, accessor->width);
    }
    lq_json_end_object(json);
}

static void put_buffers(LqGlbWriter *writer) {
    LqJsonWriter *json = &writer->json;
    LqGlbScope list = lq_glb_begin(writer, "accessors", '[');
    LQ_EACH_IN_ARRAY (GlbAccessor, accessor, writer->accessors)
        put_accessor(json, accessor);
    lq_glb_end(writer, list, ']');
    if (writer->binary->len == 0)
        return;
    lq_json_begin_array(json, "bufferViews", LQ_JSON_INLINE);
    LQ_EACH_IN_ARRAY (GlbView, view, writer->views) {
        lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
        lq_json_put_whole(json, "buffer", 0);
        lq_json_put_whole(json, "byteOffset", view->offset);
        lq_json_put_whole(json, "byteLength", view->size);
        lq_json_end_object(json);
    }
    lq_json_end_array(json);
    g_autofree char *buffers = g_strdup_printf("[{\"byteLength\": %zu}]", writer->binary->len);
    lq_json_put_verbatim(json, "buffers", buffers);
}

static void append_words(GString *file, gsize first, gsize second) {
    const guint32 words[] = {GUINT32_TO_LE((guint32)first), GUINT32_TO_LE((guint32)second)};
    g_string_append_len(file, (const char *)words, sizeof words);
}

/* Takes over `binary`, which may be large. */
static GBytes *pack(GString *json, GString *binary) {
    g_string_append_len(json, "   ", (gssize)(-json->len % 4));
    g_autoptr(GString) head = g_string_new("glTF");
    append_words(head, 2, 20 + json->len + (binary->len ? 8 + binary->len : 0));
    append_words(head, json->len, CHUNK_JSON);
    g_string_append(head, json->str);
    if (binary->len > 0)
        append_words(head, binary->len, CHUNK_BINARY);
    return g_string_free_to_bytes(g_string_prepend_len(binary, head->str, (gssize)head->len));
}

GBytes *lq_glb_write(const LqModelData *model) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) accessors = g_array_new(FALSE, FALSE, sizeof(GlbAccessor));
    g_autoptr(GArray) views = g_array_new(FALSE, FALSE, sizeof(GlbView));
    g_autoptr(GPtrArray) extensions = g_ptr_array_new();
    LqGlbWriter writer = {model, {text}, accessors, views, g_string_new(NULL), extensions};
    lq_json_begin_object(&writer.json, NULL, LQ_JSON_INLINE);
    lq_json_put_verbatim(&writer.json, "asset", ASSET);
    lq_glb_put_nodes(&writer);
    lq_glb_put_meshes(&writer);
    lq_glb_put_materials(&writer);
    put_buffers(&writer);
    LqGlbScope used = lq_glb_begin(&writer, "extensionsUsed", '[');
    LQ_EACH_POINTER (const char, name, extensions)
        lq_json_put_text(&writer.json, NULL, name);
    lq_glb_end(&writer, used, ']');
    lq_json_end_object(&writer.json);
    return pack(text, writer.binary);
}
