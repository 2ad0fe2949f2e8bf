/* The formulas of glTF 2.0's appendix B and of its extensions, in binary64, as the source of the
 * tests' expected values. They share no code with the renderer. Directions are of unit length and
 * point away from the surface. */
#pragma once

#include "fixture.h"

/* At one point, with the textures already applied. */
typedef struct {
    LqVec3 base_color;
    double metallic, roughness;
    double ior, specular;
    LqVec3 specular_color;
    double transmission;
    LqVec3 sheen_color;
    double sheen_roughness;
    double clearcoat, clearcoat_roughness;
    double iridescence, film_ior, film_thickness; /* the thickness is in nanometres */
    double anisotropy, anisotropy_angle;          /* from +X towards +Y, for a normal of +Z */
    LqVec3 emissive;
    LqVec3 normal, clearcoat_normal;
} Material;

/* Facing +Z, with glTF's defaults for the rest. */
Material material_new(LqVec3 base_color, double metallic, double roughness);

/* The radiance towards `view` for each lux from `light`: the BSDF times the light's cosine. */
LqVec3 material_reflect(const Material *material, LqVec3 view, LqVec3 light);
/* The share of a uniform sky that white sheen reflects at that cosine of the view. */
double integrate_sheen(double cosine, double roughness);

/* KHR_lights_punctual. A list of them ends with one of zeros. */
typedef struct {
    const char *type;
    LqVec3 intensity; /* times its colour */
    LqVec3 direction; /* in which it shines; of any length */
    LqVec3 position;
    double range, inner_cone, outer_cone;
} Light;

/* Opens a World of the lights and of `square`, which is enlarged to fill the picture. */
void open_lit_square(Fixture *fixture, Square square, const Light *lights);
/* Draws the plane z = 0 from the front and from a slant, and compares each pixel with what the
 * formulas give for it. `slack` is as for fixture_assert_light. */
void assert_shading(Fixture *fixture, const Material *material, const Light *lights, double slack);
