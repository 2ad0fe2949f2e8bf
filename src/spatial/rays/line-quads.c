/* Points and lines as rays can hit them: quads, one pixel wide, that face the camera. */
#include "ray-scene-private.h"

typedef struct {
    const LqRayItem *ray_item;
    guint element;
    float from, to; /* the part of a line that lies beyond the near plane */
} Quad;

typedef struct {
    const LqCameraRays *source;
    GArray *quads;
    GArray *corners; /* of LqF4, four a quad */
} QuadBuilder;

static float get_half_pixel(const LqCameraRays *source, LqF4 point) {
    return (float)lq_camera_get_pixel_size(&source->camera, lq_f4_dot(point, source->ahead)) / 2;
}

/* `across` is a unit vector. */
static void add_quad(const QuadBuilder *builder, Quad quad, LqF4 a, LqF4 b, LqF4 across) {
    LqF4 at_a = across * get_half_pixel(builder->source, a),
         at_b = across * get_half_pixel(builder->source, b);
    const LqF4 corners[] = {a - at_a, b - at_b, b + at_b, a + at_a};
    g_array_append_vals(builder->corners, corners, 4);
    g_array_append_val(builder->quads, quad);
}

static void add_point(const QuadBuilder *builder, Quad quad, LqF4 point) {
    LqF4 along = builder->source->right * get_half_pixel(builder->source, point);
    if (lq_f4_dot(point, builder->source->ahead) >= builder->source->camera.view.lens.near)
        add_quad(builder, quad, point - along, point + along, builder->source->down);
}

static void add_line(const QuadBuilder *builder, Quad quad, LqF4 a, LqF4 b) {
    const LqCameraRays *source = builder->source;
    float gap_a = lq_f4_dot(a, source->ahead) - (float)source->camera.view.lens.near;
    float gap_b = lq_f4_dot(b, source->ahead) - (float)source->camera.view.lens.near;
    if (gap_a < 0 && gap_b < 0)
        return;
    quad.from = gap_a < 0 ? gap_a / (gap_a - gap_b) : 0;
    quad.to = gap_b < 0 ? gap_a / (gap_a - gap_b) : 1;
    LqF4 start = lq_f4_mix(a, b, quad.from), end = lq_f4_mix(a, b, quad.to);
    LqF4 in_image = end / get_half_pixel(source, end) - start / get_half_pixel(source, start);
    add_quad(builder, quad, start, end, lq_f4_normalize(lq_f4_cross(in_image, source->ahead)));
}

static void add_item(const QuadBuilder *builder, const LqRayItem *ray_item) {
    const LqPrimitive *primitive = ray_item->item->primitive;
    gboolean is_lines = primitive->topology == LQ_TOPOLOGY_LINES;
    for (guint i = 0; i < lq_primitive_count_elements(primitive); i++) {
        LqSurfacePoint point = lq_surface_point_make(ray_item, i, 0, 0);
        LqF4 first = lq_ray_item_get_vertex(ray_item, point.corners[0]);
        if (is_lines)
            add_line(builder, (Quad){ray_item, i}, first,
                     lq_ray_item_get_vertex(ray_item, point.corners[1]));
        else
            add_point(builder, (Quad){ray_item, i}, first);
    }
}

static RTCGeometry new_quads(RTCDevice device, const GArray *corners) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_QUAD);
    void *vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                             sizeof(LqF4), corners->len);
    guint32 *indices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4,
                                               sizeof(guint32[4]), corners->len / 4);
    if (vertices)
        memcpy(vertices, corners->data, corners->len * sizeof(LqF4));
    for (guint i = 0; indices && i < corners->len; i++)
        indices[i] = i;
    return geometry;
}

void lq_ray_scene_build_line_quads(LqRayScene *rays, const LqCameraRays *source,
                                   GCancellable *cancellable) {
    g_clear_pointer(&rays->line_bvh, rtcReleaseScene);
    g_clear_pointer(&rays->line_quads, g_array_unref);
    rays->line_quads = g_array_new(FALSE, FALSE, sizeof(Quad));
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(LqF4));
    LqRayItems items = lq_ray_scene_get_items(rays);
    LQ_EACH (each, items)
        if (each->item->visible && each->item->primitive->topology != LQ_TOPOLOGY_TRIANGLES)
            add_item(&(QuadBuilder){source, rays->line_quads, corners}, each);
    if (corners->len == 0)
        return;
    rays->line_bvh = lq_embree_new_bvh(rays->device);
    lq_embree_attach(rays->line_bvh, new_quads(rays->device, corners), 0);
    lq_embree_commit(rays->line_bvh, cancellable);
}

LqSurfacePoint lq_ray_scene_get_line_point(const LqRayScene *rays, const struct RTCHit *hit) {
    const Quad *quad = &g_array_index(rays->line_quads, Quad, hit->primID);
    return lq_surface_point_make(quad->ray_item, quad->element,
                                 quad->from + (quad->to - quad->from) * hit->u, 0);
}
