/* The JSON that says which object each id is, and where in a frame it is seen. */
#include "pass-renderer.h"

#include "model/world-index.h"

static void write_target(const LqBinding *binding, LqJsonWriter *writer) {
    if (binding->object)
        lq_json_put_text(writer, "object", binding->object);
    if (binding->node_index) {
        lq_json_put_whole(writer, "node", *binding->node_index);
    } else if (binding->node_path.count > 0) {
        lq_json_begin_array(writer, "node", LQ_JSON_INLINE);
        LQ_EACH (name, binding->node_path)
            lq_json_put_text(writer, NULL, *name);
        lq_json_end_array(writer);
    }
}

void lq_id_labels_write(const LqScene *scene, const char *name, LqJsonWriter *writer) {
    const LqWorld *world = scene->world;
    g_autoptr(LqWorldIndex) index = lq_world_index_new(world);
    g_autofree gboolean *is_drawn = g_new0(gboolean, world->nodes.count);
    LQ_EACH (drawable, scene->drawables)
        is_drawn[drawable->node] = TRUE;
    lq_json_begin_array(writer, name, LQ_JSON_BLOCK);
    for (guint node = 0; node < world->nodes.count; node++) {
        if (!is_drawn[node])
            continue;
        g_autoptr(LqBinding) binding = lq_world_index_make_binding(index, node, "id");
        lq_json_begin_object(writer, NULL, LQ_JSON_INLINE);
        lq_json_put_whole(writer, "id", node + 1);
        if (world->nodes.items[node].name)
            lq_json_put_text(writer, "name", world->nodes.items[node].name);
        write_target(binding, writer);
        lq_json_end_object(writer);
    }
    lq_json_end_array(writer);
}

void lq_visible_objects_write(const GArray *objects, const char *name, LqJsonWriter *writer) {
    lq_json_begin_array(writer, name, LQ_JSON_BLOCK);
    LQ_EACH_IN_ARRAY (const LqVisibleObject, seen, objects) {
        const double box[] = {seen->left, seen->top, seen->right, seen->bottom};
        lq_json_begin_object(writer, NULL, LQ_JSON_INLINE);
        lq_json_put_whole(writer, "id", seen->id);
        lq_json_put_whole(writer, "pixels", seen->pixels);
        lq_json_put_numbers(writer, "box", box, G_N_ELEMENTS(box));
        lq_json_end_object(writer);
    }
    lq_json_end_array(writer);
}
