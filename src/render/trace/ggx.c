#include "ggx.h"

#define TABLE_SIZE 32
#define TABLE_SAMPLES 256

/* How much of the cap of visible normals can reflect the view above the surface (Eto and Tokuyoshi,
 * 2023). Picking from that part alone wastes few lights, even at a roughness of 1. */
static float get_cap_bound(const LqGgx *lobe) {
    float a2 = lobe->alpha * lobe->alpha, nv2 = lobe->n_dot_v * lobe->n_dot_v;
    float reach = 1 + sqrtf(lq_saturate(1 - nv2));
    return (1 - a2) * reach * reach / (reach * reach + a2 * nv2);
}

LqGgxValue lq_ggx_evaluate(const LqGgx *lobe, LqF4 light, LqF4 halfway) {
    float nl = lq_f4_dot(lobe->normal, light), nv = lobe->n_dot_v;
    if (!(nl > 0))
        return (LqGgxValue){0};
    float a2 = lobe->alpha * lobe->alpha;
    float distribution = lq_ggx_distribution(lobe->normal, halfway, a2) / 2;
    return (LqGgxValue){distribution * nl / lq_smith_denominator(nl, nv, a2),
                        distribution / (get_cap_bound(lobe) * nv + lq_smith_term(nv, a2))};
}

/* Scales the part of `v` that lies in the surface. */
static LqF4 stretch(const LqGgx *lobe, LqF4 v) {
    return lq_f4_normalize(lq_f4_mix(lobe->normal * lq_f4_dot(lobe->normal, v), v, lobe->alpha));
}

LqF4 lq_ggx_sample(const LqGgx *lobe, LqF4 view, LqSample2D sample) {
    LqF4 stretched = stretch(lobe, view);
    float depth = get_cap_bound(lobe) * lq_f4_dot(lobe->normal, stretched);
    LqF4 on_cap = lq_f4_on_sphere(1 - sample.u * (1 + depth), sample.v);
    return lq_f4_reflect(-view, stretch(lobe, stretched + lq_f4_around(lobe->normal, on_cap)));
}

static LqF4 integrate(float n_dot_v, float alpha) {
    LqGgx lobe = {{0, 0, 1}, MAX(alpha, 1e-3F), MAX(n_dot_v, 1e-4F)};
    LqF4 view = lq_f4_on_sphere(lobe.n_dot_v, 0), sum = {0};
    for (guint i = 0; i < TABLE_SAMPLES; i++) {
        /* A Hammersley set, drawn towards the lobe's long tail. */
        float part = ((float)i + 0.5F) / TABLE_SAMPLES;
        LqSample2D sample = {1 - part * part, (float)lq_bits_reverse(i) * 0x1p-32F};
        LqF4 light = lq_ggx_sample(&lobe, view, sample), halfway = lq_f4_normalize(light + view);
        LqGgxValue found = lq_ggx_evaluate(&lobe, light, halfway);
        float grazing = lq_schlick_weight(lq_f4_dot(view, halfway));
        if (found.pdf > 0)
            sum += (LqF4){1 - grazing, grazing} * (2 * part * found.value / found.pdf);
    }
    return sum / TABLE_SAMPLES;
}

/* By the square roots of alpha and of the view's cosine, as albedo changes fastest near 0. */
typedef LqF4 Table[TABLE_SIZE][TABLE_SIZE];

static gpointer tabulate(gpointer data) {
    Table *table = data;
    for (guint y = 0; y < TABLE_SIZE; y++)
        for (guint x = 0; x < TABLE_SIZE; x++) {
            float across = (float)x / (TABLE_SIZE - 1), down = (float)y / (TABLE_SIZE - 1);
            (*table)[y][x] = integrate(across * across, down * down);
        }
    return table;
}

LqGgxAlbedo lq_ggx_get_albedo(const LqGgx *lobe) {
    static Table storage;
    static GOnce once = G_ONCE_INIT;
    Table *table = g_once(&once, tabulate, storage);
    float across = lq_saturate(sqrtf(lobe->n_dot_v)) * (TABLE_SIZE - 1);
    float down = lq_saturate(sqrtf(lobe->alpha)) * (TABLE_SIZE - 1);
    int x = MIN((int)across, TABLE_SIZE - 2), y = MIN((int)down, TABLE_SIZE - 2);
    const LqF4 *above = &(*table)[y][x], *below = &(*table)[y + 1][x];
    LqF4 mixed = lq_f4_mix(lq_f4_mix(above[0], above[1], across - (float)x),
                           lq_f4_mix(below[0], below[1], across - (float)x), down - (float)y);
    return (LqGgxAlbedo){mixed[0], mixed[1]};
}
