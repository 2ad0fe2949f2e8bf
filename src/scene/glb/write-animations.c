/* A .glb's animations, with KHR_animation_pointer for all but the transforms of nodes. */
#include "writer.h"

/* The texture that takes its place from the channel's map, or NULL if none does. */
static const char *find_texture(const LqModelData *model, const LqModelChannel *channel) {
    static const char *const names[LQ_TEXTURE_COUNT] = {
        [LQ_TEXTURE_BASE_COLOR] = "pbrMetallicRoughness/baseColorTexture",
        [LQ_TEXTURE_METALLIC_ROUGHNESS] = "pbrMetallicRoughness/metallicRoughnessTexture",
        [LQ_TEXTURE_NORMAL] = "normalTexture",
        [LQ_TEXTURE_OCCLUSION] = "occlusionTexture",
        [LQ_TEXTURE_EMISSIVE] = "emissiveTexture",
        [LQ_TEXTURE_SPECULAR_COLOR] = "extensions/KHR_materials_specular/specularColorTexture",
    };
    const LqModelMaterial *material = model->materials->pdata[channel->node];
    for (LqTextureRole role = 0; role < LQ_TEXTURE_COUNT; role++)
        if (material->textures[role].map == material->maps->pdata[channel->target])
            return names[role];
    return NULL;
}

/* For the caller to free. */
static char *make_pointer(const LqModelData *model, const LqGlbLinks *links,
                          const LqModelChannel *channel) {
    static const char *const members[] = {
        [LQ_MODEL_LIGHT_COLOR] = "color",
        [LQ_MODEL_LIGHT_INTENSITY] = "intensity",
        [LQ_MODEL_LIGHT_INNER_CONE] = "spot/innerConeAngle",
        [LQ_MODEL_LIGHT_OUTER_CONE] = "spot/outerConeAngle",
        [LQ_MODEL_BASE_COLOR] = "pbrMetallicRoughness/baseColorFactor",
        [LQ_MODEL_EMISSIVE] = "emissiveFactor",
        [LQ_MODEL_METALLIC] = "pbrMetallicRoughness/metallicFactor",
        [LQ_MODEL_ROUGHNESS] = "pbrMetallicRoughness/roughnessFactor",
        [LQ_MODEL_SPECULAR] = "extensions/KHR_materials_specular/specularFactor",
        [LQ_MODEL_MAP_OFFSET] = "offset",
        [LQ_MODEL_MAP_SCALE] = "scale",
        [LQ_MODEL_MAP_ROTATION] = "rotation",
    };
    LqModelProperty property = channel->property;
    if (property >= LQ_MODEL_MAP_OFFSET)
        return g_strdup_printf("/materials/%u/%s/extensions/KHR_texture_transform/%s",
                               channel->node, find_texture(model, channel), members[property]);
    if (property >= LQ_MODEL_BASE_COLOR)
        return g_strdup_printf("/materials/%u/%s", channel->node, members[property]);
    const LqLens *lens = ((LqModelNode *)model->nodes->pdata[channel->node])->lens;
    if (property == LQ_MODEL_WEIGHT)
        return g_strdup_printf("/nodes/%u/weights/%u", channel->node, channel->target);
    if (property == LQ_MODEL_VISIBLE)
        return g_strdup_printf("/nodes/%u/extensions/KHR_node_visibility/visible", channel->node);
    if (property >= LQ_MODEL_LIGHT_COLOR)
        return g_strdup_printf("/extensions/KHR_lights_punctual/lights/%u/%s",
                               links[channel->node].light, members[property]);
    if (property >= LQ_MODEL_LENS_SHIFT_X)
        return g_strdup_printf("/cameras/%u/extras/luseqShift%c", links[channel->node].camera,
                               property == LQ_MODEL_LENS_SHIFT_X ? 'X' : 'Y');
    return g_strdup_printf("/cameras/%u/%s/%s", links[channel->node].camera,
                           lq_projection_names[lens->projection],
                           property == LQ_MODEL_LENS_NEAR                  ? "znear"
                           : property == LQ_MODEL_LENS_FAR                 ? "zfar"
                           : lens->projection == LQ_PROJECTION_PERSPECTIVE ? "yfov"
                                                                           : "ymag");
}

static void put_target(LqGlbWriter *writer, const LqGlbLinks *links,
                       const LqModelChannel *channel) {
    static const char *const paths[] = {"translation", "rotation", "scale"};
    LqJsonWriter *json = &writer->json;
    lq_json_begin_object(json, "target", LQ_JSON_INLINE);
    if (channel->property <= LQ_MODEL_SCALE) {
        lq_json_put_whole(json, "node", channel->node);
        lq_json_put_text(json, "path", paths[channel->property]);
    } else {
        g_autofree char *pointer = make_pointer(writer->model, links, channel);
        lq_json_put_text(json, "path", "pointer");
        lq_json_begin_object(json, "extensions", LQ_JSON_INLINE);
        lq_glb_begin_extension(writer, "KHR_animation_pointer");
        lq_json_put_text(json, "pointer", pointer);
        lq_json_end_object(json);
        lq_json_end_object(json);
    }
    lq_json_end_object(json);
}

static void append_floats(GArray *floats, const double *numbers, guint count) {
    for (guint i = 0; i < count; i++)
        g_array_append_vals(floats, &(float){(float)numbers[i]}, 1);
}

static void put_sampler(LqGlbWriter *writer, const LqModelChannel *channel) {
    gboolean is_cubic = channel->interpolation == LQ_INTERPOLATION_CUBIC;
    guint width = lq_model_property_get_width(channel->property);
    g_autoptr(GArray) times = g_array_new(FALSE, FALSE, sizeof(float));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(float));
    LQ_EACH_IN_ARRAY (LqModelKey, key, channel->keys) {
        append_floats(times, &key->time, 1);
        append_floats(values, key->in, is_cubic ? width : 0);
        append_floats(values, key->value, width);
        append_floats(values, key->out, is_cubic ? width : 0);
    }
    lq_json_put_whole(&writer->json, "input",
                      lq_glb_add_accessor(writer, LQ_GLB_FLOATS, 1, times->data, times->len, TRUE));
    lq_json_put_whole(&writer->json, "output",
                      lq_glb_add_accessor(writer, LQ_GLB_FLOATS, width, values->data,
                                          values->len / width, FALSE));
    lq_json_put_text(&writer->json, "interpolation",
                     is_cubic                                          ? "CUBICSPLINE"
                     : channel->interpolation == LQ_INTERPOLATION_STEP ? "STEP"
                                                                       : "LINEAR");
}

static void put_animation(LqGlbWriter *writer, const LqGlbLinks *links, const char *name,
                          const GPtrArray *channels) {
    LqJsonWriter *json = &writer->json;
    lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
    lq_json_put_text(json, "name", name);
    for (int are_samplers = FALSE; are_samplers <= TRUE; are_samplers++) {
        lq_json_begin_array(json, are_samplers ? "samplers" : "channels", LQ_JSON_INLINE);
        LQ_EACH_POINTER (const LqModelChannel, channel, channels) {
            lq_json_begin_object(json, NULL, LQ_JSON_INLINE);
            if (are_samplers) {
                put_sampler(writer, channel);
            } else {
                lq_json_put_whole(json, "sampler", channel_at);
                put_target(writer, links, channel);
            }
            lq_json_end_object(json);
        }
        lq_json_end_array(json);
    }
    lq_json_end_object(json);
}

void lq_glb_put_animations(LqGlbWriter *writer, const LqGlbLinks *links) {
    LqGlbScope list = lq_glb_begin(writer, "animations", '[');
    LQ_EACH_IN_ARRAY (LqModelAnimation, animation, writer->model->animations) {
        g_autoptr(GPtrArray) channels = g_ptr_array_new();
        LQ_EACH_IN_ARRAY (LqModelChannel, channel, animation->channels)
            if (channel->property < LQ_MODEL_MAP_OFFSET || find_texture(writer->model, channel))
                g_ptr_array_add(channels, channel);
        if (channels->len > 0)
            put_animation(writer, links, animation->name, channels);
    }
    lq_glb_end(writer, list, ']');
}
