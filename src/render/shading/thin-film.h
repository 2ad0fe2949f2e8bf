/* KHR_materials_iridescence: the reflectance of a thin film over a base, by Belcour and Barla's
 * model (2017) in the form that the extension gives. Lengths are in nanometres. */
#ifndef LQ_SHADING_THIN_FILM_H
#define LQ_SHADING_THIN_FILM_H

#include "brdf.h"
#include "elementary.h"

/* The Fourier transform of one Gaussian of the fit to the CIE's observer. */
LQ_FORMULA LqReal lq_observer_lobe(LqReal path, float frequency, float spread) {
    return lq_real_cos_turns(path * frequency) * lq_real_decay(path * path * spread);
}

/* The linear RGB of the interference between two waves whose paths differ by that much. */
LQ_FORMULA LqReal3 lq_interference_color(LqReal path) {
    LqReal x = 0.84659F * lq_observer_lobe(path, 1.6810e-3F, 1.708547e-7F) +
               0.153868F * lq_observer_lobe(path, 2.2399e-3F, 1.787662e-7F);
    LqReal y = 1.000222F * lq_observer_lobe(path, 1.7953e-3F, 3.673309e-7F);
    LqReal z = 1.001122F * lq_observer_lobe(path, 2.2084e-3F, 2.610352e-7F);
    return lq_real3_make(3.2404542F * x - 1.5371385F * y - 0.4985314F * z,
                         1.8760108F * y - 0.9692660F * x + 0.0415560F * z,
                         0.0556434F * x - 0.2040259F * y + 1.0572252F * z);
}

/* What a film is at one point, whatever lies under it. */
LQ_STRUCT(LqThinFilm) {
    LqReal ior;
    LqReal reflectance;    /* of its top */
    LqReal grazing;        /* Schlick's weight at its bottom */
    LqReal3 first, second; /* the interference after one and two trips through it */
};

/* `ior` is at least 1. */
LQ_FORMULA LqThinFilm lq_thin_film_make(float ior, LqReal thickness, LqReal cosine) {
    float amplitude = (ior - 1.0F) / (ior + 1.0F), f0 = amplitude * amplitude;
    LqReal inner = lq_real_sqrt(lq_real_saturate(1.0F - (1.0F - cosine * cosine) / (ior * ior)));
    LqReal path = 2.0F * ior * thickness * inner;
    LqThinFilm film;
    film.ior = LQ_REAL(ior);
    film.reflectance = f0 + (1.0F - f0) * lq_schlick_weight(cosine);
    film.grazing = lq_schlick_weight(inner);
    film.first = lq_interference_color(path);
    film.second = lq_interference_color(2.0F * path);
    return film;
}

LQ_FORMULA LqReal lq_thin_film_reflect_channel(LqThinFilm film, LqReal3 base_f0, int channel) {
    LqReal root = lq_real_sqrt(lq_real_min(lq_real3_get(base_f0, channel), 0.9999F));
    LqReal base_ior = (1.0F + root) / (1.0F - root);
    /* Its sign is the half turn of phase at a base that is denser than the film. */
    LqReal amplitude = (film.ior - base_ior) / (film.ior + base_ior), f0 = amplitude * amplitude;
    LqReal phase = amplitude / lq_real_max(lq_real_abs(amplitude), 1e-20F);
    LqReal bottom = f0 + (1.0F - f0) * film.grazing, entering = 1.0F - film.reflectance;
    LqReal trip = lq_real_min(film.reflectance * bottom, 0.9999F);
    LqReal returned = entering * entering * bottom / (1.0F - trip);
    LqReal waves = phase * lq_real_sqrt(trip) * lq_real3_get(film.first, channel) +
                   trip * lq_real3_get(film.second, channel);
    return lq_real_saturate(film.reflectance + returned + 2.0F * (returned - entering) * waves);
}

/* Takes the place of the Fresnel term of a base that reflects `base_f0` straight on. */
LQ_FORMULA LqReal3 lq_thin_film_reflect(LqThinFilm film, LqReal3 base_f0) {
    return lq_real3_make(lq_thin_film_reflect_channel(film, base_f0, 0),
                         lq_thin_film_reflect_channel(film, base_f0, 1),
                         lq_thin_film_reflect_channel(film, base_f0, 2));
}

LQ_STRUCT(LqIridescence) {
    LqReal weight;
    LqReal3 dielectric, metal; /* reflectances, the same for every direction of the light */
};

/* A film with no thickness is no film. */
LQ_FORMULA LqIridescence lq_iridescence_make(LqReal weight, float ior, LqReal thickness,
                                             LqReal n_dot_v, LqReal3 f0, LqReal3 base_color) {
    LqThinFilm film = lq_thin_film_make(ior, thickness, n_dot_v);
    LqIridescence result;
    result.weight = weight * lq_real_saturate(thickness);
    result.dielectric = lq_thin_film_reflect(film, f0);
    result.metal = lq_thin_film_reflect(film, base_color);
    return result;
}

/* As lq_single_scattering_share, for a reflectance that is the same at every angle. */
LQ_FORMULA LqReal3 lq_film_scattering_share(LqReal3 reflectance, LqReal white_albedo) {
    return lq_real3_add_scaled(LQ_REAL3_WHITE, reflectance, white_albedo - 1.0F);
}

#endif
