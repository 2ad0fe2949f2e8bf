#include "refraction.h"

/* By Snell's law; 0 past the critical angle. */
static float get_refracted_cosine(const LqBoundary *boundary, float cosine) {
    return sqrtf(lq_saturate(1 - (1 - cosine * cosine) / (boundary->eta * boundary->eta)));
}

/* Schlick's term takes the angle in the thinner medium, so both directions reflect alike. */
static float get_reflectance(const LqBoundary *boundary, float cosine) {
    if (boundary->eta >= 1)
        return 0;
    float outer = get_refracted_cosine(boundary, cosine);
    return outer > 0 ? boundary->f0 + (boundary->f90 - boundary->f0) * lq_schlick_weight(outer) : 1;
}

float lq_boundary_get_reflection_pdf(const LqBoundary *boundary, const LqGgx *lobe, LqF4 view,
                                     LqF4 light) {
    if (boundary->eta >= 1)
        return 0;
    LqF4 normal = lq_f4_normalize(view + light);
    float cosine = lq_f4_dot(view, normal);
    return cosine > 0 ? lq_ggx_get_normal_pdf(lobe, view, normal) *
                            get_reflectance(boundary, cosine) / (4 * cosine)
                      : 0;
}

float lq_boundary_get_refraction_pdf(const LqBoundary *boundary, const LqGgx *lobe, LqF4 view,
                                     LqF4 light) {
    float eta = boundary->eta;
    LqF4 sum = view + light * eta, normal = lq_f4_normalize(eta > 1 ? -sum : sum);
    float near = lq_f4_dot(view, normal), far = -lq_f4_dot(light, normal);
    if (!(near > 0 && far > 0))
        return 0;
    return lq_ggx_get_normal_pdf(lobe, view, normal) * (1 - get_reflectance(boundary, near)) * eta *
           eta * far / lq_f4_dot(sum, sum);
}

gboolean lq_boundary_scatter(const LqBoundary *boundary, LqF4 normal, LqF4 view, float choice,
                             LqF4 *light) {
    float cosine = lq_saturate(lq_f4_dot(view, normal));
    if (choice < get_reflectance(boundary, cosine)) {
        *light = lq_f4_reflect(-view, normal);
        return FALSE;
    }
    *light = lq_f4_normalize((normal * cosine - view) / boundary->eta -
                             normal * get_refracted_cosine(boundary, cosine));
    return TRUE;
}
