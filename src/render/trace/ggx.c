#include "ggx.h"

#include "shading/anisotropy.h"

#define TABLE_SIZE 32
#define TABLE_SAMPLES 256
/* Along each of the four axes of the table for anisotropic lobes. */
#define GRID_SIZE 8

/* How much of the cap of visible normals can reflect the view above the surface (Eto and Tokuyoshi,
 * 2023). Picking from that part alone wastes few lights, even at a roughness of 1. */
static float get_cap_bound(const LqGgx *lobe) {
    float a2 = lobe->alpha * lobe->alpha, nv2 = lobe->n_dot_v * lobe->n_dot_v;
    float reach = 1 + sqrtf(lq_saturate(1 - nv2));
    return (1 - a2) * reach * reach / (reach * reach + a2 * nv2);
}

G_GNUC_NO_INLINE static LqGgxValue evaluate_anisotropic(const LqGgx *lobe, LqF4 view, LqF4 light,
                                                        LqF4 halfway) {
    LqF4 alphas = {lobe->long_alpha, lobe->alpha, 1, 1};
    LqF4 l = lq_anisotropy_localize(lobe->normal, lobe->direction, light);
    LqF4 v = lq_anisotropy_localize(lobe->normal, lobe->direction, view);
    LqF4 h = lq_anisotropy_localize(lobe->normal, lobe->direction, halfway);
    float distribution = lq_anisotropic_distribution(h, alphas) / 2;
    float masking = lq_anisotropic_smith_term(v, alphas), nv = lobe->n_dot_v;
    return (LqGgxValue){distribution * l[2] /
                            (l[2] * masking + nv * lq_anisotropic_smith_term(l, alphas)),
                        distribution / (get_cap_bound(lobe) * nv + masking)};
}

LqGgxValue lq_ggx_evaluate(const LqGgx *lobe, LqF4 view, LqF4 light, LqF4 halfway) {
    float nl = lq_f4_dot(lobe->normal, light), nv = lobe->n_dot_v;
    if (!(nl > 0))
        return (LqGgxValue){0};
    if (lobe->long_alpha > 0)
        return evaluate_anisotropic(lobe, view, light, halfway);
    float a2 = lobe->alpha * lobe->alpha;
    float distribution = lq_ggx_distribution(lobe->normal, halfway, a2) / 2;
    return (LqGgxValue){distribution * nl / lq_smith_denominator(nl, nv, a2),
                        distribution / (get_cap_bound(lobe) * nv + lq_smith_term(nv, a2))};
}

/* Scales the part of `v` that lies in the surface. */
static inline LqF4 stretch(const LqGgx *lobe, LqF4 v) {
    LqF4 scaled = lq_f4_mix(lobe->normal * lq_f4_dot(lobe->normal, v), v, lobe->alpha);
    if (lobe->long_alpha > 0)
        scaled +=
            lobe->direction * (lq_f4_dot(lobe->direction, v) * (lobe->long_alpha - lobe->alpha));
    return lq_f4_normalize(scaled);
}

G_ALWAYS_INLINE static inline LqF4 sample_cap(const LqGgx *lobe, LqF4 view, float bound,
                                              LqSample2D sample) {
    LqF4 stretched = stretch(lobe, view);
    float depth = bound * lq_f4_dot(lobe->normal, stretched);
    LqF4 on_cap = lq_f4_on_sphere(1 - sample.u * (1 + depth), sample.v);
    return stretch(lobe, stretched + lq_f4_around(lobe->normal, on_cap));
}

LqF4 lq_ggx_sample(const LqGgx *lobe, LqF4 view, LqSample2D sample) {
    return lq_f4_reflect(-view, sample_cap(lobe, view, get_cap_bound(lobe), sample));
}

LqF4 lq_ggx_sample_normal(const LqGgx *lobe, LqF4 view, LqSample2D sample) {
    return sample_cap(lobe, view, 1, sample);
}

float lq_ggx_get_normal_pdf(const LqGgx *lobe, LqF4 view, LqF4 normal) {
    if (!(lq_f4_dot(lobe->normal, normal) > 0))
        return 0;
    float a2 = lobe->alpha * lobe->alpha, nv = lobe->n_dot_v;
    return 2 * lq_f4_dot(view, normal) * lq_ggx_distribution(lobe->normal, normal, a2) /
           (nv + lq_smith_term(nv, a2));
}

/* ---- Albedo ---- */

static LqGgx make_upright(float n_dot_v, float alpha) {
    return (LqGgx){{0, 0, 1}, MAX(alpha, 1e-3F), MAX(n_dot_v, 1e-4F)};
}

/* For a view in the plane y = 0. */
static LqF4 integrate(LqGgx lobe) {
    LqF4 view = lq_f4_on_sphere(lobe.n_dot_v, 0), sum = {0};
    for (guint i = 0; i < TABLE_SAMPLES; i++) {
        /* A Hammersley set, drawn towards the lobe's long tail. */
        float part = ((float)i + 0.5F) / TABLE_SAMPLES;
        LqSample2D sample = {1 - part * part, (float)lq_bits_reverse(i) * 0x1p-32F};
        LqF4 light = lq_ggx_sample(&lobe, view, sample), halfway = lq_f4_normalize(light + view);
        LqGgxValue found = lq_ggx_evaluate(&lobe, view, light, halfway);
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
            (*table)[y][x] = integrate(make_upright(across * across, down * down));
        }
    return table;
}

/* Its axes are the square roots of the view's cosine and of both alphas, and the angle between the
 * view and the lobe's direction, in right angles. */
static gpointer tabulate_anisotropic(gpointer data) {
    LqF4 *grid = data;
    for (guint i = 0; i < GRID_SIZE * GRID_SIZE * GRID_SIZE * GRID_SIZE; i++) {
        LqF4 place = {0};
        for (guint axis = 0, rest = i; axis < 4; axis++, rest /= GRID_SIZE)
            place[axis] = (float)(rest % GRID_SIZE) / (GRID_SIZE - 1);
        LqF4 squared = place * place;
        LqGgx lobe = make_upright(squared[0], MIN(squared[1], squared[2]));
        lobe.long_alpha = MAX(MAX(squared[1], squared[2]), lobe.alpha);
        lobe.direction =
            lq_f4_on_sphere(0, (place[3] + (squared[1] > squared[2] ? 1.0F : 0.0F)) / 4);
        grid[i] = integrate(lobe);
    }
    return grid;
}

G_GNUC_NO_INLINE static LqGgxAlbedo get_anisotropic_albedo(const LqGgx *lobe, LqF4 view) {
    static LqF4 storage[GRID_SIZE * GRID_SIZE * GRID_SIZE * GRID_SIZE];
    static GOnce once = G_ONCE_INIT;
    const LqF4 *grid = g_once(&once, tabulate_anisotropic, storage);
    LqF4 local = lq_f4_abs(lq_anisotropy_localize(lobe->normal, lobe->direction, view));
    LqF4 place =
        lq_f4_saturate((LqF4){sqrtf(lobe->n_dot_v), sqrtf(lobe->alpha), sqrtf(lobe->long_alpha),
                              atan2f(local[1], local[0]) * (2 / LQ_PI_F)}) *
        (GRID_SIZE - 1);
    LqF4 sum = {0};
    for (guint corner = 0; corner < 16; corner++) {
        guint index = 0;
        float weight = 1;
        for (guint axis = 4; axis-- > 0;) {
            guint cell = MIN((guint)place[axis], GRID_SIZE - 2) + (corner >> axis & 1);
            index = index * GRID_SIZE + cell;
            weight *= 1 - fabsf(place[axis] - (float)cell);
        }
        sum += grid[index] * weight;
    }
    return (LqGgxAlbedo){sum[0], sum[1]};
}

LqGgxAlbedo lq_ggx_get_albedo(const LqGgx *lobe, LqF4 view) {
    if (lobe->long_alpha > 0)
        return get_anisotropic_albedo(lobe, view);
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
