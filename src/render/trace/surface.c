#include "surface.h"

#include "lights/sky-prefilter.h"
#include "shading/layers.h"

/* A normal that leans away from the view is turned until it has this cosine with it. */
#define LEAST_FACING 0.005F
/* The sharpest mirror that binary32 can evaluate. */
#define LEAST_ALPHA 2e-4F
#define CLEAR_ALPHA 0.002F
/* Indices whose ratio is nearer to 1 than this blur too little to evaluate. */
#define LEAST_CONTRAST 0.01F
#define WHITE ((LqF4){1, 1, 1, 1})

LqHitGeometry lq_surface_point_get_geometry(const LqSurfacePoint *point) {
    const LqRayItem *ray_item = point->ray_item;
    LqFace face = lq_surface_point_get_face(point);
    LqF4 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = lq_f4_load(ray_item->positions, point->corners[i], 3) - ray_item->center;
    LqF4 position = lq_f4_combine(ray_item->axes, lq_f4_combine(corners, point->weights)) +
                    ray_item->translation;
    return (LqHitGeometry){position, face.normal, face.area,
                           face.epsilon + LQ_ROUNDING * lq_f4_sum(lq_f4_abs(position))};
}

/* ---- Textures ---- */

/* The point in each of the mesh's UV sets. */
typedef struct {
    const LqSurfaceHit *hit;
    const LqBoundTexture *textures;
    LqF4 uvs[LQ_UV_SETS];
    float areas[LQ_UV_SETS]; /* that the ray covers */
} Reader;

static inline Reader start_reading(const LqSurfaceHit *hit) {
    const LqSurfacePoint *point = hit->point;
    Reader reader = {hit, point->ray_item->textures};
    for (int set = 0; set < LQ_UV_SETS; set++) {
        const float *uvs = point->ray_item->item->primitive->uvs[set];
        if (!uvs)
            continue;
        const LqF4 corners[] = {lq_f4_load(uvs, point->corners[0], 2),
                                lq_f4_load(uvs, point->corners[1], 2),
                                lq_f4_load(uvs, point->corners[2], 2)};
        float area = fabsf(lq_f4_cross(corners[1] - corners[0], corners[2] - corners[0])[2]) / 2;
        reader.uvs[set] = lq_f4_combine(corners, point->weights);
        reader.areas[set] = area * hit->width * hit->width / MAX(hit->geometry.area, 1e-30F);
    }
    return reader;
}

/* White where the material has no such texture. */
static inline LqF4 read_texel(const Reader *reader, LqTextureRole role) {
    const LqBoundTexture *texture = &reader->textures[role];
    if (!texture->mips)
        return WHITE;
    guint set = texture->source->uv_set;
    return lq_bound_texture_read(texture, reader->uvs[set],
                                 lq_bound_texture_find_level(texture, reader->areas[set]));
}

static LqF4 read_base_color(const Reader *reader) {
    return lq_surface_point_get_base_color(reader->hit->point,
                                           read_texel(reader, LQ_TEXTURE_BASE_COLOR));
}

typedef struct {
    LqF4 axis;
    float handedness;
} Tangent;

static inline Tangent get_tangent(const LqSurfacePoint *point) {
    const LqRayItem *ray_item = point->ray_item;
    LqF4 local = lq_surface_point_interpolate(point, ray_item->tangents, 4);
    return (Tangent){lq_f4_combine(ray_item->axes, local),
                     (local[3] < 0) == ray_item->item->mirrored ? 1 : -1};
}

static LqF4 apply_normal_map(const Reader *reader, LqF4 smooth, LqTextureRole role, double scale) {
    const LqSurfacePoint *point = reader->hit->point;
    const LqRayItem *ray_item = point->ray_item;
    if (!ray_item->tangents || !reader->textures[role].mips)
        return smooth;
    Tangent tangent = get_tangent(point);
    return lq_apply_normal_map(smooth, tangent.axis, tangent.handedness, read_texel(reader, role),
                               (float)scale);
}

static LqF4 read_clearcoat_normal(const Reader *reader, LqF4 smooth) {
    return apply_normal_map(reader, smooth, LQ_TEXTURE_CLEARCOAT_NORMAL,
                            reader->hit->point->ray_item->item->material->clearcoat_normal_scale);
}

static float read_clearcoat_weight(const Reader *reader, float n_dot_v) {
    const LqMaterial *material = reader->hit->point->ray_item->item->material;
    return (float)material->clearcoat * read_texel(reader, LQ_TEXTURE_CLEARCOAT)[0] *
           lq_clearcoat_fresnel(n_dot_v);
}

LqF4 lq_surface_hit_get_emission(const LqSurfaceHit *hit) {
    const LqSceneItem *item = hit->point->ray_item->item;
    const LqMaterial *material = item->material;
    LqF4 emission = lq_f4_from_vec3(item->factors.emissive) * (float)material->emissive_strength;
    if (!lq_scene_item_is_lit(item)) {
        Reader reader = start_reading(hit);
        return lq_f4_saturate(read_base_color(&reader) + (material->unlit ? (LqF4){0} : emission));
    }
    gboolean is_back = hit->geometry.area > 0 && lq_f4_dot(hit->geometry.face, hit->view) < 0;
    if (lq_f4_max_component(emission) <= 0 || (is_back && !material->double_sided))
        return (LqF4){0};
    Reader reader = start_reading(hit);
    emission *= read_texel(&reader, LQ_TEXTURE_EMISSIVE);
    if (material->clearcoat <= 0)
        return emission;
    LqF4 normal = read_clearcoat_normal(&reader, lq_surface_point_get_normal(hit->point));
    return emission * (1 - read_clearcoat_weight(&reader, fabsf(lq_f4_dot(normal, hit->view))));
}

LqF4 lq_surface_hit_get_volume_tint(const LqSurfaceHit *hit) {
    const LqMaterial *material = hit->point->ray_item->item->material;
    const LqF4 *axes = hit->point->ray_item->axes;
    Reader reader = start_reading(hit);
    float scale =
        lq_thickness_scale(lq_surface_point_get_normal(hit->point), axes[0], axes[1], axes[2]);
    return lq_volume_transmittance(lq_f4_from_vec3(material->absorption),
                                   (float)material->thickness *
                                       read_texel(&reader, LQ_TEXTURE_THICKNESS)[1] * scale);
}

/* ---- Materials ---- */

/* With no alpha yet. */
static LqGgx make_lobe(const LqSurfaceMaterial *surface, LqF4 normal) {
    /* Also where the mesh's winding and its normals disagree. */
    if (lq_f4_dot(normal, surface->face) < 0)
        normal = -normal;
    float n_dot_v = lq_f4_dot(normal, surface->view);
    if (n_dot_v < LEAST_FACING) {
        normal = lq_f4_normalize(normal + surface->view * (LEAST_FACING - n_dot_v));
        n_dot_v = lq_f4_dot(normal, surface->view);
    }
    return (LqGgx){normal, 0, CLAMP(n_dot_v, LEAST_FACING, 1)};
}

/* Returns the roughness. */
static float read_reflectance(LqSurfaceMaterial *surface, const Reader *reader, float eta) {
    const LqSceneItem *item = reader->hit->point->ray_item->item;
    const LqMaterial *material = item->material;
    LqF4 texel = read_texel(reader, LQ_TEXTURE_METALLIC_ROUGHNESS);
    LqF4 color =
        lq_f4_from_vec3(lq_material_get_reflectance_at(material, eta > 0 ? eta : material->ior));
    if (material->specular_glossiness) {
        surface->f0 = lq_f4_min(color * texel, WHITE);
        surface->f90 = 1;
        return lq_saturate(1 - (1 - (float)item->factors.roughness) * texel[3]);
    }
    color *= read_texel(reader, LQ_TEXTURE_SPECULAR_COLOR);
    surface->metallic = lq_saturate((float)item->factors.metallic * texel[2]);
    surface->f90 = (float)material->specular * read_texel(reader, LQ_TEXTURE_SPECULAR)[3];
    surface->f0 = lq_f4_min(color, WHITE) * surface->f90;
    return lq_saturate((float)item->factors.roughness * texel[1]);
}

static void read_sheen(LqSurfaceMaterial *surface, const Reader *reader,
                       const LqMaterial *material) {
    surface->sheen_color =
        lq_f4_from_vec3(material->sheen_color) * read_texel(reader, LQ_TEXTURE_SHEEN_COLOR);
    surface->sheen_roughness =
        (float)material->sheen_roughness * read_texel(reader, LQ_TEXTURE_SHEEN_ROUGHNESS)[3];
    surface->sheen_albedo =
        lq_sheen_get_albedo(surface->specular.n_dot_v, surface->sheen_roughness);
}

static void read_clearcoat(LqSurfaceMaterial *surface, const Reader *reader,
                           const LqMaterial *material, LqF4 smooth, float least_alpha) {
    float roughness = (float)material->clearcoat_roughness *
                      read_texel(reader, LQ_TEXTURE_CLEARCOAT_ROUGHNESS)[1];
    surface->clearcoat = make_lobe(surface, read_clearcoat_normal(reader, smooth));
    surface->clearcoat.alpha = MAX(roughness * roughness, least_alpha);
    surface->clearcoat_weight = read_clearcoat_weight(reader, surface->clearcoat.n_dot_v);
}

static void read_transmission(LqSurfaceMaterial *surface, const Reader *reader,
                              const LqMaterial *material, float roughness, float least_alpha) {
    roughness *= (float)lq_material_get_transmission_roughness(material);
    surface->transmitted_color = lq_material_has_volume(material)
                                     ? lq_real3_sqrt(lq_f4_max(surface->base_color, (LqF4){0}))
                                     : surface->base_color;
    surface->transmission =
        (float)material->transmission * read_texel(reader, LQ_TEXTURE_TRANSMISSION)[0];
    surface->transmitted = surface->specular;
    surface->transmitted.alpha = MAX(roughness * roughness, least_alpha);
    surface->is_clear = roughness * roughness <= CLEAR_ALPHA;
}

/* Towards a thinner medium the boundary does the reflecting, since only it knows the critical
 * angle. Between equal ones nothing reflects. */
static void make_boundary(LqSurfaceMaterial *surface, float eta) {
    surface->boundary = (LqBoundary){eta, lq_f4_max_component(surface->f0), surface->f90};
    surface->transmitted.alpha = surface->specular.alpha;
    surface->is_clear = surface->specular.alpha <= CLEAR_ALPHA || fabsf(eta - 1) < LEAST_CONTRAST;
    if (eta > 1)
        return;
    surface->f0 = surface->iridescence.dielectric = (LqF4){0};
    surface->f90 = 0;
}

static void read_iridescence(LqSurfaceMaterial *surface, const Reader *reader,
                             const LqMaterial *material) {
    float thickness = (float)material->thinnest_film +
                      (float)(material->thickest_film - material->thinnest_film) *
                          read_texel(reader, LQ_TEXTURE_IRIDESCENCE_THICKNESS)[1];
    surface->iridescence = lq_iridescence_make(
        (float)material->iridescence * read_texel(reader, LQ_TEXTURE_IRIDESCENCE)[0],
        (float)material->iridescence_ior, thickness, surface->specular.n_dot_v, surface->f0,
        surface->base_color);
}

/* `front` is the normal before it was turned to the view. */
static void read_anisotropy(LqSurfaceMaterial *surface, const Reader *reader,
                            const LqMaterial *material, LqF4 front) {
    LqGgx *lobe = &surface->specular;
    LqF4 texel = reader->textures[LQ_TEXTURE_ANISOTROPY].mips
                     ? read_texel(reader, LQ_TEXTURE_ANISOTROPY)
                     : LQ_ANISOTROPY_TEXEL;
    Tangent tangent = get_tangent(reader->hit->point);
    surface->anisotropy = (float)material->anisotropy * texel[2];
    lobe->long_alpha = lq_anisotropy_widen(lobe->alpha, surface->anisotropy);
    lobe->direction = lq_anisotropy_direction(
        lobe->normal, tangent.axis,
        tangent.handedness * copysignf(1, lq_f4_dot(front, lobe->normal)), texel,
        (float)material->anisotropy_cosine, (float)material->anisotropy_sine);
}

void lq_surface_material_read(LqSurfaceMaterial *surface, const LqSurfaceHit *hit,
                              float least_alpha, float eta) {
    const LqMaterial *material = hit->point->ray_item->item->material;
    Reader reader = start_reading(hit);
    LqF4 smooth = lq_surface_point_get_normal(hit->point);
    least_alpha = MAX(least_alpha, LEAST_ALPHA);
    surface->face = hit->geometry.face * copysignf(1, lq_f4_dot(hit->geometry.face, hit->view));
    surface->view = hit->view;
    surface->base_color = read_base_color(&reader);
    surface->metallic = surface->transmission = surface->sheen_albedo = surface->clearcoat_weight =
        0;
    surface->boundary.eta = surface->iridescence.weight = 0;
    surface->sheen_color = surface->transmitted_color = (LqF4){0};
    surface->is_clear = FALSE;
    float roughness = read_reflectance(surface, &reader, eta);
    surface->specular = make_lobe(
        surface, apply_normal_map(&reader, smooth, LQ_TEXTURE_NORMAL, material->normal_scale));
    surface->specular.alpha = MAX(roughness * roughness, least_alpha);
    if (lq_f4_max_component(lq_f4_from_vec3(material->sheen_color)) > 0)
        read_sheen(surface, &reader, material);
    if (material->clearcoat > 0)
        read_clearcoat(surface, &reader, material, smooth, least_alpha);
    if (material->transmission > 0)
        read_transmission(surface, &reader, material, roughness, least_alpha);
    if (material->iridescence > 0)
        read_iridescence(surface, &reader, material);
    if (material->anisotropy > 0 && hit->point->ray_item->tangents)
        read_anisotropy(surface, &reader, material, smooth);
    if (eta > 0)
        make_boundary(surface, eta);
}
