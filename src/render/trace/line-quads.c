#include "line-quads.h"

typedef struct {
    const LqRayItem *piece;
    guint element;
    float from, to; /* the part of a line that lies beyond the near plane */
} Stroke;

typedef struct {
    const LqCameraRays *eye;
    GArray *strokes;
    GArray *corners; /* of LqF4, four a stroke */
} Pen;

void lq_line_quads_clear(LqLineQuads *strokes) {
    g_clear_pointer(&strokes->tree, rtcReleaseScene);
    g_clear_pointer(&strokes->items, g_array_unref);
}

static float get_half_pixel(const LqCameraRays *eye, LqF4 point) {
    return (float)lq_camera_get_pixel_size(&eye->camera, lq_f4_dot(point, eye->ahead)) / 2;
}

/* `across` is a unit. */
static void add_ribbon(const Pen *pen, Stroke stroke, LqF4 a, LqF4 b, LqF4 across) {
    LqF4 at_a = across * get_half_pixel(pen->eye, a), at_b = across * get_half_pixel(pen->eye, b);
    const LqF4 corners[] = {a - at_a, b - at_b, b + at_b, a + at_a};
    g_array_append_vals(pen->corners, corners, 4);
    g_array_append_val(pen->strokes, stroke);
}

static void add_point(const Pen *pen, Stroke stroke, LqF4 point) {
    LqF4 along = pen->eye->right * get_half_pixel(pen->eye, point);
    if (lq_f4_dot(point, pen->eye->ahead) >= pen->eye->camera.view.lens.near)
        add_ribbon(pen, stroke, point - along, point + along, pen->eye->down);
}

static void add_line(const Pen *pen, Stroke stroke, LqF4 a, LqF4 b) {
    const LqCameraRays *eye = pen->eye;
    float gap_a = lq_f4_dot(a, eye->ahead) - (float)eye->camera.view.lens.near;
    float gap_b = lq_f4_dot(b, eye->ahead) - (float)eye->camera.view.lens.near;
    if (gap_a < 0 && gap_b < 0)
        return;
    stroke.from = gap_a < 0 ? gap_a / (gap_a - gap_b) : 0;
    stroke.to = gap_b < 0 ? gap_a / (gap_a - gap_b) : 1;
    LqF4 start = lq_f4_mix(a, b, stroke.from), end = lq_f4_mix(a, b, stroke.to);
    LqF4 in_image = end / get_half_pixel(eye, end) - start / get_half_pixel(eye, start);
    add_ribbon(pen, stroke, start, end, lq_f4_normalize(lq_f4_cross(in_image, eye->ahead)));
}

static void add_piece(const Pen *pen, const LqRayItem *piece) {
    const LqPrimitive *primitive = piece->item->primitive;
    gboolean is_lines = primitive->topology == LQ_TOPOLOGY_LINES;
    for (guint i = 0; i < primitive->indices.count / (is_lines ? 2 : 1); i++) {
        guint32 ends[3];
        lq_primitive_get_corners(primitive, i, ends);
        if (is_lines)
            add_line(pen, (Stroke){piece, i}, lq_ray_item_place_vertex(piece, ends[0]),
                     lq_ray_item_place_vertex(piece, ends[1]));
        else
            add_point(pen, (Stroke){piece, i}, lq_ray_item_place_vertex(piece, ends[0]));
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
    rtcCommitGeometry(geometry);
    return geometry;
}

void lq_line_quads_build(LqLineQuads *strokes, RTCDevice device, const LqRayItem *pieces,
                         guint count, const LqCameraRays *eye, GCancellable *cancellable) {
    lq_line_quads_clear(strokes);
    strokes->items = g_array_new(FALSE, FALSE, sizeof(Stroke));
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(LqF4));
    for (guint i = 0; i < count; i++)
        if (pieces[i].item->visible && pieces[i].item->primitive->topology != LQ_TOPOLOGY_TRIANGLES)
            add_piece(&(Pen){eye, strokes->items, corners}, &pieces[i]);
    if (corners->len == 0)
        return;
    RTCGeometry quads = new_quads(device, corners);
    strokes->tree = lq_tree_new(device);
    rtcAttachGeometry(strokes->tree, quads);
    rtcReleaseGeometry(quads);
    lq_tree_commit(strokes->tree, cancellable);
}

LqSurfacePoint lq_line_quads_get_spot(const LqLineQuads *strokes, const struct RTCHit *hit) {
    const Stroke *stroke = &g_array_index(strokes->items, Stroke, hit->primID);
    return lq_surface_point_make(stroke->piece, stroke->element,
                                 stroke->from + (stroke->to - stroke->from) * hit->u, 0);
}
