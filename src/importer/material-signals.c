/* The signals of a material's factors, and of where its maps lie. */
#include "signals.h"

typedef struct {
    LqMaterialSource source;
    const LqModelMaterial *material;
} AnimatedMaterial;

static void signal_factor(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const AnimatedMaterial *self = signal->data;
    LqMaterialValues values = self->source.get_values(self->source.data, at);
    const LqMaterialFactors *factors = &values.factors;
    if (signal->property == LQ_MODEL_BASE_COLOR) {
        gboolean is_replaced =
            lq_model_has_map(self->material->maps, LQ_MAP_COLOR) &&
            (!self->material->has_color || lq_vec3_length(self->material->factors.base_color) == 0);
        lq_put_vec3(value, is_replaced ? (LqVec3){1, 1, 1} : factors->base_color);
        value[3] = factors->opacity;
    } else if (signal->property == LQ_MODEL_EMISSIVE) {
        lq_put_vec3(value, lq_vec3_scale(factors->emissive,
                                         1 / lq_model_get_emissive_strength(self->material)));
    } else {
        value[0] = signal->property == LQ_MODEL_METALLIC    ? factors->metallic
                   : signal->property == LQ_MODEL_ROUGHNESS ? factors->roughness
                                                            : values.specular;
    }
    for (int i = 0; i < 4; i++)
        value[i] = fmin(fmax(value[i], 0), signal->property == LQ_MODEL_EMISSIVE ? 1e9 : 1);
}

static void signal_placement(const LqSignal *signal, const LqInstant *at, double value[4]) {
    const AnimatedMaterial *self = signal->data;
    LqMapTransform transform = self->source.place_map(self->source.data, signal->target, at);
    if (signal->property == LQ_MODEL_MAP_OFFSET)
        lq_map_transform_get_gltf_offset(&transform, value);
    else if (signal->property == LQ_MODEL_MAP_SCALE)
        memcpy(value, transform.scale, sizeof transform.scale);
    else
        value[0] = transform.rotation;
}

static gboolean is_translucent(const double color[4]) {
    return color[3] < 1;
}

/* A map takes the place of these factors. */
static gboolean is_mapped(const LqModelMaterial *material, LqModelProperty property) {
    return (property == LQ_MODEL_METALLIC && lq_model_has_map(material->maps, LQ_MAP_METALLIC)) ||
           (property == LQ_MODEL_ROUGHNESS && lq_model_has_map(material->maps, LQ_MAP_ROUGHNESS)) ||
           (property == LQ_MODEL_SPECULAR &&
            (material->is_unlit || lq_model_has_map(material->maps, LQ_MAP_SPECULAR)));
}

void lq_signals_add_material(LqSignals *signals, guint index, LqMaterialSource source) {
    LqModelMaterial *material = signals->conversion->model.materials->pdata[index];
    LqMaterialValues rest = source.get_values(source.data, LQ_AT_REST);
    material->factors = rest.factors;
    material->specular = rest.specular;
    LqSignal signal = {
        index, LQ_MODEL_BASE_COLOR, signal_factor,
        lq_signals_keep(signals, &(AnimatedMaterial){source, material}, sizeof(AnimatedMaterial))};
    if (lq_signals_ever(signals, &signal, is_translucent))
        material->alpha_mode = LQ_ALPHA_BLEND;
    for (; signal.property <= LQ_MODEL_SPECULAR; signal.property++)
        if (!is_mapped(material, signal.property))
            lq_signals_add(signals, signal);
    signal.get = signal_placement;
    for (; signal.target < material->maps->len; signal.target++)
        for (signal.property = LQ_MODEL_MAP_OFFSET; signal.property <= LQ_MODEL_MAP_ROTATION;
             signal.property++)
            lq_signals_add(signals, signal);
}
