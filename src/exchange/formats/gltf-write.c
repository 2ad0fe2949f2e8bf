#include "gltf-write.h"

#define POINTER_EXTENSION "KHR_animation_pointer"
#define COMPONENT_FLOAT 5126

/* Accessor 0 is the times, and curve i has sampler i and accessor i + 1. */
typedef struct {
    guint node, camera;
    LqBakedChannel kind;
    const GArray *values;
} Curve;

static GArray *list_curves(const LqBakedScene *scene) {
    GArray *curves = g_array_new(FALSE, FALSE, sizeof(Curve));
    for (guint i = 0, camera = 0; i < scene->nodes.count; i++) {
        const LqBakedNode *node = &scene->nodes.items[i];
        for (LqBakedChannel kind = 0; kind < LQ_BAKED_COUNT; kind++)
            if (node->curves[kind])
                g_array_append_vals(curves, &(Curve){i, camera, kind, node->curves[kind]}, 1);
        camera += node->is_camera != FALSE;
    }
    return curves;
}

/* glTF allows no empty list. */
static void put_children(LqJsonWriter *json, const char *name, const GArray *children) {
    if (children)
        lq_json_put_numbers(json, name, (const double *)(void *)children->data, children->len);
}

static void put_node(LqJsonWriter *json, const LqBakedNode *node, guint camera,
                     const GArray *children) {
    LqValue t = lq_value_from_vec3(node->local.translation),
            s = lq_value_from_vec3(node->local.scale);
    LqValue r = lq_value_from_quat(lq_quat_normalize(node->local.rotation));
    lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
    if (node->name)
        lq_json_put_text(json, "name", node->name);
    if (node->is_camera)
        lq_json_put_whole(json, "camera", camera);
    if (node->matrix) {
        lq_json_put_numbers(json, "matrix", node->matrix->m, 16);
    } else {
        lq_json_put_numbers(json, "translation", t.parts, 3);
        lq_json_put_numbers(json, "rotation", r.parts, 4);
        lq_json_put_numbers(json, "scale", s.parts, 3);
    }
    put_children(json, "children", children);
    lq_json_end_object(json);
}

static void put_nodes(LqJsonWriter *json, const LqBakedScene *scene) {
    g_autoptr(GHashTable) children_of =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < scene->nodes.count; i++) {
        gpointer parent = GUINT_TO_POINTER(scene->nodes.items[i].parent);
        if (!g_hash_table_contains(children_of, parent))
            g_hash_table_insert(children_of, parent, g_array_new(FALSE, FALSE, sizeof(double)));
        g_array_append_vals(g_hash_table_lookup(children_of, parent), &(double){i}, 1);
    }
    lq_json_put_whole(json, "scene", 0);
    lq_json_begin_array(json, "scenes", LQ_JSON_INLINE);
    lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
    put_children(json, "nodes", g_hash_table_lookup(children_of, GUINT_TO_POINTER(LQ_NONE)));
    lq_json_end_object(json);
    lq_json_end_array(json);
    lq_json_begin_array(json, "nodes", LQ_JSON_BLOCK);
    for (guint i = 0, camera = 0; i < scene->nodes.count; i++) {
        put_node(json, &scene->nodes.items[i], camera,
                 g_hash_table_lookup(children_of, GUINT_TO_POINTER(i)));
        camera += scene->nodes.items[i].is_camera != FALSE;
    }
    lq_json_end_array(json);
}

static void put_camera(LqJsonWriter *json, const LqBakedNode *node, double aspect) {
    const LqLens *lens = &node->lens;
    lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
    lq_json_put_text(json, "name", node->name);
    lq_json_put_text(json, "type", lq_projection_names[lens->projection]);
    lq_json_begin_object(json, lq_projection_names[lens->projection], LQ_JSON_INLINE);
    if (lens->projection == LQ_PROJECTION_PERSPECTIVE) {
        lq_json_put_number(json, "yfov", lens->fov_y);
        lq_json_put_number(json, "aspectRatio", aspect);
    } else {
        lq_json_put_number(json, "xmag", lens->ortho_height / 2 * aspect);
        lq_json_put_number(json, "ymag", lens->ortho_height / 2);
    }
    lq_json_put_number(json, "znear", lens->near);
    lq_json_put_number(json, "zfar", lens->far);
    lq_json_end_object(json);
    lq_json_end_object(json);
}

static void put_pointer(LqJsonWriter *json, const Curve *curve, LqProjection projection) {
    const char *member = curve->kind == LQ_BAKED_NEAR              ? "znear"
                         : curve->kind == LQ_BAKED_FAR             ? "zfar"
                         : projection == LQ_PROJECTION_PERSPECTIVE ? "yfov"
                                                                   : "ymag";
    g_autofree char *pointer = g_strdup_printf("/cameras/%u/%s/%s", curve->camera,
                                               lq_projection_names[projection], member);
    lq_json_put_text(json, "path", "pointer");
    lq_json_begin_object(json, "extensions", LQ_JSON_INLINE);
    lq_json_begin_object(json, POINTER_EXTENSION, LQ_JSON_INLINE);
    lq_json_put_text(json, "pointer", pointer);
    lq_json_end_object(json);
    lq_json_end_object(json);
}

static void put_channel(LqJsonWriter *json, const LqBakedScene *scene, const Curve *curve,
                        guint sampler) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
    lq_json_put_whole(json, "sampler", sampler);
    lq_json_begin_object(json, "target", LQ_JSON_INLINE);
    if (curve->kind <= LQ_BAKED_SCALE) {
        lq_json_put_whole(json, "node", curve->node);
        lq_json_put_text(json, "path", paths[curve->kind]);
    } else {
        put_pointer(json, curve, scene->nodes.items[curve->node].lens.projection);
    }
    lq_json_end_object(json);
    lq_json_end_object(json);
}

static void put_animation(LqJsonWriter *json, const LqBakedScene *scene, const GArray *curves) {
    gboolean has_pointers = FALSE;
    lq_json_begin_array(json, "animations", LQ_JSON_BLOCK);
    lq_json_begin_object(json, NULL, LQ_JSON_BLOCK);
    lq_json_put_text(json, "name", "Luseq");
    lq_json_begin_array(json, "channels", LQ_JSON_BLOCK);
    for (guint i = 0; i < curves->len; i++) {
        put_channel(json, scene, &g_array_index(curves, Curve, i), i);
        has_pointers |= g_array_index(curves, Curve, i).kind > LQ_BAKED_SCALE;
    }
    lq_json_end_array(json);
    lq_json_begin_array(json, "samplers", LQ_JSON_BLOCK);
    for (guint i = 0; i < curves->len; i++) {
        lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
        lq_json_put_whole(json, "input", 0);
        lq_json_put_whole(json, "output", i + 1);
        lq_json_end_object(json);
    }
    lq_json_end_array(json);
    lq_json_end_object(json);
    lq_json_end_array(json);
    if (has_pointers)
        lq_json_put_verbatim(json, "extensionsUsed", "[\"" POINTER_EXTENSION "\"]");
}

/* Leaves the accessor open. */
static void begin_accessor(LqJsonWriter *json, GString *buffer, const float *values, guint count,
                           guint width) {
    lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
    lq_json_put_whole(json, "bufferView", 0);
    lq_json_put_whole(json, "byteOffset", buffer->len);
    lq_json_put_whole(json, "componentType", COMPONENT_FLOAT);
    lq_json_put_whole(json, "count", count);
    lq_json_put_text(json, "type", width == 1 ? "SCALAR" : width == 3 ? "VEC3" : "VEC4");
    G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);
    g_string_append_len(buffer, (const char *)values, (gssize)(sizeof(float) * count * width));
}

static void put_accessors(LqJsonWriter *json, const LqBakedScene *scene, const GArray *curves,
                          GString *buffer) {
    guint count = scene->times.count;
    lq_json_begin_array(json, "accessors", LQ_JSON_BLOCK);
    begin_accessor(json, buffer, scene->times.items, count, 1);
    lq_json_put_numbers(json, "min", &(double){scene->times.items[0]}, 1);
    lq_json_put_numbers(json, "max", &(double){scene->times.items[count - 1]}, 1);
    lq_json_end_object(json);
    LQ_EACH_IN_ARRAY (const Curve, curve, curves) {
        begin_accessor(json, buffer, (const float *)(void *)curve->values->data, count,
                       lq_baked_get_width(curve->kind));
        lq_json_end_object(json);
    }
    lq_json_end_array(json);
}

static void put_buffer(LqJsonWriter *json, const GString *buffer, gboolean is_binary) {
    g_autofree char *views = g_strdup_printf("[{\"buffer\": 0, \"byteLength\": %zu}]", buffer->len);
    lq_json_put_verbatim(json, "bufferViews", views);
    lq_json_begin_array(json, "buffers", LQ_JSON_INLINE);
    lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
    lq_json_put_whole(json, "byteLength", buffer->len);
    if (!is_binary) {
        g_autofree char *base64 = g_base64_encode((const guchar *)buffer->str, buffer->len);
        g_autofree char *uri = g_strconcat("data:application/octet-stream;base64,", base64, NULL);
        lq_json_put_text(json, "uri", uri);
    }
    lq_json_end_object(json);
    lq_json_end_array(json);
}

static void put_uint32(GString *file, gsize number) {
    g_string_append_len(file, (const char *)&(guint32){(guint32)number}, 4);
}

static GString *pack_glb(GString *text, const GString *buffer) {
    while (text->len % 4 != 0)
        g_string_append_c(text, ' ');
    GString *file = g_string_new("glTF");
    put_uint32(file, 2);
    put_uint32(file, 12 + 8 + text->len + 8 + buffer->len);
    put_uint32(file, text->len);
    g_string_append(g_string_append(file, "JSON"), text->str);
    put_uint32(file, buffer->len);
    g_string_append_len(file, "BIN", 4);
    return g_string_append_len(file, buffer->str, (gssize)buffer->len);
}

GString *lq_baked_scene_to_gltf(const LqBakedScene *scene, gboolean is_binary) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) buffer = g_string_new(NULL);
    g_autoptr(GArray) curves = list_curves(scene);
    LqJsonWriter json = {.out = text};
    lq_json_begin_object(&json, NULL, LQ_JSON_BLOCK);
    lq_json_put_verbatim(&json, "asset",
                         "{\"version\": \"2.0\", \"generator\": \"Luseq " LQ_VERSION "\"}");
    put_nodes(&json, scene);
    lq_json_begin_array(&json, "cameras", LQ_JSON_BLOCK);
    LQ_EACH (node, scene->nodes)
        if (node->is_camera)
            put_camera(&json, node, scene->aspect);
    lq_json_end_array(&json);
    put_animation(&json, scene, curves);
    put_accessors(&json, scene, curves, buffer);
    put_buffer(&json, buffer, is_binary);
    lq_json_end_object(&json);
    return is_binary ? pack_glb(text, buffer) : g_steal_pointer(&text);
}
