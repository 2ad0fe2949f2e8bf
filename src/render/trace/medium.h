/* The volumes that a path is inside, and their indices of refraction. Where they overlap, the one
 * that it entered last counts. Pure functions on values. */
#pragma once

#include "float4.h"
#include "material.h"

#define LQ_MAX_MEDIA 8

/* Zero is air. Borrows its materials. */
typedef struct {
    guint count;
    const LqMaterial *items[LQ_MAX_MEDIA];
} LqMediumStack;

/* NULL for air. */
static inline const LqMaterial *lq_medium_stack_get_current(const LqMediumStack *media) {
    return media->count > 0 ? media->items[media->count - 1] : NULL;
}

void lq_medium_stack_enter(LqMediumStack *media, const LqMaterial *material);
/* Through a face of that material. One volume's faces may have several, so where the path is in
 * none of this one, it leaves the current one. */
void lq_medium_stack_leave(LqMediumStack *media, const LqMaterial *material);

/* For each metre. `medium` may be NULL. */
static inline LqF4 lq_medium_get_absorption(const LqMaterial *medium) {
    return medium ? lq_f4_from_vec3(medium->absorption) : (LqF4){0};
}

/* `medium` may be NULL. `wavelength` is in nanometres; 0 gives the index that the material states.
 */
float lq_medium_get_ior(const LqMaterial *medium, float wavelength);

typedef struct {
    float wavelength;
    LqF4 weight; /* its colour, whose mean over all of them is white */
} LqWavelengthSample;

/* `u` is random, from 0 to 1. */
LqWavelengthSample lq_wavelength_sample(float u);
