#include "reference.h"

static LqVec3 multiply(LqVec3 a, LqVec3 b) {
    return (LqVec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static double get_largest(LqVec3 color) {
    return fmax(color.x, fmax(color.y, color.z));
}

Material material_new(LqVec3 base_color, double metallic, double roughness) {
    return (Material){base_color,          metallic,
                      roughness,           .ior = 1.5,
                      .specular = 1,       .specular_color = {1, 1, 1},
                      .normal = {0, 0, 1}, .clearcoat_normal = {0, 0, 1}};
}

static LqVec3 get_halfway(LqVec3 view, LqVec3 light) {
    return lq_vec3_normalize(lq_vec3_add(view, light));
}

static LqVec3 schlick(LqVec3 f0, double cosine) {
    return lq_vec3_lerp(f0, grey(1), pow(1 - fabs(cosine), 5));
}

/* D G / (4 nl nv), times nl. The appendix lets a renderer choose the masking term G; this is
 * Smith's in its height-correlated form (Heitz, 2014). */
static double ggx(LqVec3 normal, double roughness, LqVec3 view, LqVec3 light) {
    double nl = lq_vec3_dot(normal, light), nv = lq_vec3_dot(normal, view);
    double nh = lq_vec3_dot(normal, get_halfway(view, light)), a2 = pow(roughness, 4);
    if (nl <= 0)
        return 0;
    double distribution = a2 / (G_PI * pow(nh * nh * (a2 - 1) + 1, 2));
    double lambda_light = (sqrt(1 + a2 * (1 / (nl * nl) - 1)) - 1) / 2;
    double lambda_view = (sqrt(1 + a2 * (1 / (nv * nv) - 1)) - 1) / 2;
    return distribution / (1 + lambda_light + lambda_view) / (4 * nv);
}

/* KHR_materials_anisotropy, in the slopes and the Lambda of Heitz (2014). */
static double anisotropic_ggx(const Material *material, LqVec3 view, LqVec3 light) {
    double across = pow(material->roughness, 2),
           along = across + (1 - across) * pow(material->anisotropy, 2);
    const LqVec3 directions[] = {view, light, get_halfway(view, light)};
    double lambdas = 0, distribution = 0;
    for (int i = 0; i < 3; i++) {
        LqVec3 d = directions[i];
        double turn = atan2(d.y, d.x) - material->anisotropy_angle, slope = hypot(d.x, d.y) / d.z;
        if (i < 2)
            lambdas += (hypot(1, slope * hypot(along * cos(turn), across * sin(turn))) - 1) / 2;
        else
            distribution =
                1 / (G_PI * along * across *
                     pow(d.z * hypot(1, slope * hypot(cos(turn) / along, sin(turn) / across)), 4));
    }
    return light.z > 0 ? distribution / (1 + lambdas) / (4 * view.z) : 0;
}

/* The CIE's observer for a path difference in metres, as KHR_materials_iridescence fits it. */
static double sense(int channel, double path, double shift) {
    static const double lobes[4][3] = {{5.4856e-13, 1.6810e6, 4.3278e9},
                                       {4.4201e-13, 1.7953e6, 9.3046e9},
                                       {5.2481e-13, 2.2084e6, 6.6121e9},
                                       {9.7470e-14, 2.2399e6, 4.5282e9}};
    static const double to_rgb[3][3] = {{3.2404542, -1.5371385, -0.4985314},
                                        {-0.9692660, 1.8760108, 0.0415560},
                                        {0.0556434, -0.2040259, 1.0572252}};
    double phase = 2 * G_PI * path, sum = 0;
    for (int i = 0; i < 4; i++)
        sum += to_rgb[channel][i % 3] * lobes[i][0] * sqrt(2 * G_PI * lobes[i][2]) *
               cos(lobes[i][1] * phase + shift) * exp(-phase * phase * lobes[i][2]);
    return sum / 1.0685e-7;
}

static double reflect_film(const Material *material, int channel, double f0, double cosine) {
    double film = material->film_ior, root = sqrt(fmin(f0, 0.9999)), base = (1 + root) / (1 - root);
    double inner = cos(asin(sin(acos(cosine)) / film));
    double top = schlick(grey(pow((film - 1) / (film + 1), 2)), cosine).x;
    double bottom = schlick(grey(pow((base - film) / (base + film), 2)), inner).x;
    double returned = pow(1 - top, 2) * bottom / (1 - top * bottom), sum = top + returned;
    for (int m = 1; m <= 2; m++)
        sum += 2 * (returned - (1 - top)) * pow(top * bottom, m / 2.0) *
               sense(channel, m * 2e-9 * film * material->film_thickness * inner,
                     base < film ? 0 : m * G_PI);
    return CLAMP(sum, 0, 1);
}

static LqVec3 add_film(const Material *material, LqVec3 bare, LqVec3 f0, LqVec3 view) {
    if (material->iridescence == 0)
        return bare;
    double cosine = fmin(lq_vec3_dot(material->normal, view), 1);
    LqVec3 film = {reflect_film(material, 0, f0.x, cosine), reflect_film(material, 1, f0.y, cosine),
                   reflect_film(material, 2, f0.z, cosine)};
    return lq_vec3_lerp(bare, film, material->iridescence);
}

/* KHR_materials_sheen: the Charlie distribution with Ashikhmin's visibility, times nl. */
static double charlie(LqVec3 normal, double roughness, LqVec3 view, LqVec3 light) {
    double nl = fmax(lq_vec3_dot(normal, light), 0), nv = lq_vec3_dot(normal, view);
    double nh = fmin(lq_vec3_dot(normal, get_halfway(view, light)), 1);
    double exponent = 1 / (roughness * roughness);
    double distribution = (2 + exponent) * pow(sin(acos(nh)), exponent) / (2 * G_PI);
    return distribution * nl / (4 * (nl + nv - nl * nv));
}

/* The midpoint rule, over one of the hemisphere's two symmetric halves. */
double integrate_sheen(double cosine, double roughness) {
    const int steps = 24;
    LqVec3 view = {sqrt(1 - cosine * cosine), 0, cosine};
    double sum = 0;
    for (int i = 0; i < steps; i++)
        for (int k = 0; k < steps; k++) {
            double z = (i + 0.5) / steps, turn = G_PI * (k + 0.5) / steps, out = sqrt(1 - z * z);
            sum += charlie((LqVec3){0, 0, 1}, roughness, view,
                           (LqVec3){out * cos(turn), out * sin(turn), z});
        }
    return sum * 2 * G_PI / (steps * steps);
}

/* KHR_materials_ior and KHR_materials_specular. */
static LqVec3 get_dielectric_fresnel(const Material *material, double cosine) {
    LqVec3 f0 =
        lq_vec3_scale(material->specular_color, pow((material->ior - 1) / (material->ior + 1), 2));
    f0 = (LqVec3){fmin(f0.x, 1), fmin(f0.y, 1), fmin(f0.z, 1)};
    return lq_vec3_scale(schlick(f0, cosine), material->specular);
}

/* KHR_materials_transmission treats a light behind the surface as its mirror image in front. */
static LqVec3 reflect_base(const Material *material, LqVec3 view, LqVec3 light) {
    double nl = lq_vec3_dot(material->normal, light);
    LqVec3 in_front = lq_vec3_sub(light, lq_vec3_scale(material->normal, 2 * fmin(nl, 0)));
    double vh = lq_vec3_dot(view, get_halfway(view, in_front));
    double lobe = ggx(material->normal, material->roughness, view, in_front);
    double reflected = material->anisotropy > 0 ? anisotropic_ggx(material, view, light)
                       : nl > 0                 ? lobe
                                                : 0;
    double scattered =
        nl > 0 ? (1 - material->transmission) * nl / G_PI : material->transmission * lobe;
    LqVec3 fresnel = add_film(material, get_dielectric_fresnel(material, vh),
                              get_dielectric_fresnel(material, 1), view);
    LqVec3 dielectric =
        lq_vec3_add(lq_vec3_scale(material->base_color, scattered * (1 - get_largest(fresnel))),
                    lq_vec3_scale(fresnel, reflected));
    LqVec3 metal = lq_vec3_scale(
        add_film(material, schlick(material->base_color, vh), material->base_color, view),
        reflected);
    return lq_vec3_lerp(dielectric, metal, material->metallic);
}

static double get_clearcoat_weight(const Material *material, LqVec3 view) {
    return material->clearcoat *
           schlick(grey(0.04), lq_vec3_dot(material->clearcoat_normal, view)).x;
}

LqVec3 material_reflect(const Material *material, LqVec3 view, LqVec3 light) {
    LqVec3 sum = reflect_base(material, view, light);
    double sheen = get_largest(material->sheen_color), roughness = material->sheen_roughness;
    if (sheen > 0) {
        double albedo = integrate_sheen(fmin(lq_vec3_dot(material->normal, view), 1), roughness);
        sum = lq_vec3_add(lq_vec3_scale(sum, 1 - sheen * albedo),
                          lq_vec3_scale(material->sheen_color,
                                        charlie(material->normal, roughness, view, light)));
    }
    if (material->clearcoat == 0)
        return sum;
    double coat = ggx(material->clearcoat_normal, material->clearcoat_roughness, view, light);
    return lq_vec3_lerp(sum, grey(coat), get_clearcoat_weight(material, view));
}

/* What is left of a point or spot light's intensity at `offset` from it. */
static double attenuate(const Light *light, LqVec3 offset) {
    double distance = lq_vec3_length(offset), share = 1 / (distance * distance);
    if (light->range > 0)
        share *= fmax(1 - pow(distance / light->range, 4), 0);
    if (!g_str_equal(light->type, "spot"))
        return share;
    double cosine = lq_vec3_dot(lq_vec3_normalize(light->direction), offset) / distance;
    double cone =
        (cosine - cos(light->outer_cone)) / (cos(light->inner_cone) - cos(light->outer_cone));
    return share * pow(CLAMP(cone, 0, 1), 2);
}

/* Where the ray meets the plane z = 0. */
static LqVec3 shade(const Material *material, const Light *lights, PixelRay ray) {
    LqVec3 view = lq_vec3_scale(ray.direction, -1);
    LqVec3 point = lq_vec3_add(ray.origin, lq_vec3_scale(view, -ray.origin.z / view.z));
    LqVec3 sum = lq_vec3_scale(material->emissive, 1 - get_clearcoat_weight(material, view));
    for (const Light *light = lights; light->type; light++) {
        gboolean is_sun = g_str_equal(light->type, "directional");
        LqVec3 offset = is_sun ? light->direction : lq_vec3_sub(point, light->position);
        LqVec3 lux = lq_vec3_scale(light->intensity, is_sun ? 1 : attenuate(light, offset));
        LqVec3 to_light = lq_vec3_scale(lq_vec3_normalize(offset), -1);
        sum = lq_vec3_add(sum, multiply(lux, material_reflect(material, view, to_light)));
    }
    return sum;
}

static void append_light(GString *objects, const Light *light, guint number) {
    LqQuat turn = lq_vec3_length(light->direction) > 0
                      ? lq_quat_look(light->direction, (LqVec3){0, 1, 0})
                      : LQ_QUAT_IDENTITY;
    double intensity = get_largest(light->intensity);
    LqVec3 color = lq_vec3_scale(light->intensity, 1 / intensity), at = light->position;
    g_string_append_printf(
        objects,
        ",{'id':'#%u','translation':[%g,%g,%g],'rotation':[%.17g,%.17g,%.17g,%.17g],'light':{"
        "'type':'%s','intensity':%g,'color':[%.17g,%.17g,%.17g],'range':%g,"
        "'inner_cone':%g,'outer_cone':%g}}",
        number, at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, light->type, intensity, color.x,
        color.y, color.z, light->range, light->inner_cone,
        light->outer_cone > 0 ? light->outer_cone : 1);
}

void open_lit_square(Fixture *fixture, Square square, const Light *lights) {
    g_autoptr(GString) objects = g_string_new("{'id':'#9','model':'square.gltf','scale':[4,4,4]}");
    for (guint i = 0; lights[i].type; i++)
        append_light(objects, &lights[i], i + 1);
    fixture_write_square(fixture, "square.gltf", square);
    fixture_open(fixture, "", objects->str, NULL);
}

static void assert_pixel(const Fixture *fixture, guint x, guint y, const Material *material,
                         const Light *lights, double slack) {
    LqVec3 expected = shade(material, lights, fixture_get_ray(fixture, x + 0.5, y + 0.5));
    LqVec3 right = shade(material, lights,
                         fixture_get_ray(fixture, x + 0.5 + SAMPLE_PLACEMENT_ERROR, y + 0.5));
    LqVec3 below = shade(material, lights,
                         fixture_get_ray(fixture, x + 0.5, y + 0.5 + SAMPLE_PLACEMENT_ERROR));
    slack += lq_vec3_distance(expected, right) + lq_vec3_distance(expected, below);
    fixture_assert_light(fixture, x, y, expected, slack);
}

void assert_shading(Fixture *fixture, const Material *material, const Light *lights, double slack) {
    const LqVec3 viewpoints[] = {{0, 0, 5}, {0, -4, 3}};
    for (guint i = 0; i < G_N_ELEMENTS(viewpoints); i++) {
        fixture_look(fixture, viewpoints[i], (LqVec3){0});
        fixture_draw(fixture);
        for (guint y = 0; y < fixture->image->height; y++)
            for (guint x = 0; x < fixture->image->width; x++)
                assert_pixel(fixture, x, y, material, lights, slack);
    }
}
