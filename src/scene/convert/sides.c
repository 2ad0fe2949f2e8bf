/* These formats do not say which sides of a face are seen, and the programs that write them show
 * both. But some write each face twice, back to back, and those would then fight for the
 * picture. */
#include "conversion.h"
#include "mesh/float-arrays.h"

/* Of a larger model, only the corners at a share of its places are looked at. */
#define BYTES_A_SHARE (2 << 20)
#define NORMAL_STEPS 16
#define MODE_TRIANGLES 4

typedef struct {
    guint material;
    guint64 front, back; /* hashes of its place with its face's normal, and with the opposite one */
} SideCorner;

static guint64 hash_point(guint64 hash, LqVec3 point) {
    const double parts[] = {point.x + 0, point.y + 0, point.z + 0}; /* -0 becomes 0 */
    guint64 words[3];
    memcpy(words, parts, sizeof words);
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++) {
        hash = (hash ^ words[i]) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return hash;
}

static LqVec3 quantize(LqVec3 normal) {
    LqVec3 steps = lq_vec3_scale(normal, NORMAL_STEPS);
    return (LqVec3){round(steps.x), round(steps.y), round(steps.z)};
}

static guint count_shares(const LqGltf *gltf) {
    gsize size = gltf->binary_chunk ? g_bytes_get_size(gltf->binary_chunk) : 0;
    return (guint)(1 + size / BYTES_A_SHARE);
}

/* `corners` is a GArray of SideCorner. */
static void list_corners(LqGltf *gltf, const LqJson *primitive, gpointer corners) {
    guint shares = count_shares(gltf);
    LqJson attributes = lq_gltf_get_object(primitive, "attributes");
    LqJson position = lq_json_get_member(&attributes, "POSITION");
    LqJson reference = lq_json_get_member(primitive, "indices");
    if (lq_gltf_get_whole(primitive, "mode", MODE_TRIANGLES) != MODE_TRIANGLES || !reference.node)
        return;
    const LqGltfArray *positions = lq_gltf_get_finite(gltf, &position, 3);
    guint count = 0, material = (guint)lq_gltf_get_whole(primitive, "material", LQ_NONE);
    g_autofree guint32 *indices = positions ? lq_gltf_read_indices(gltf, &reference, &count) : NULL;
    for (guint i = 0; indices && i < count - count % 3; i++) {
        const guint32 *triangle = &indices[i - i % 3];
        if (MAX(MAX(triangle[0], triangle[1]), triangle[2]) >= positions->count)
            return;
        guint64 place = hash_point(1, lq_floats_get(positions->values, indices[i], 3));
        if (place % shares != 0)
            continue;
        LqVec3 normal = quantize(lq_triangle_get_normal(positions->values, triangle));
        SideCorner corner = {material, hash_point(place, normal),
                             hash_point(place, lq_vec3_scale(normal, -1))};
        g_array_append_val(corners, corner);
    }
}

void lq_sides_apply(LqGltf *gltf) {
    const LqJson *materials = &gltf->lists[LQ_GLTF_MATERIALS];
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(SideCorner));
    lq_retouch_visit_primitives(gltf, list_corners, corners);
    g_autoptr(GHashTable) fronts = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < corners->len; i++)
        g_hash_table_add(fronts, &g_array_index(corners, SideCorner, i).front);
    /* Of each material, how many more corners have a face at their back than have none. */
    g_autofree gint64 *leads = g_new0(gint64, lq_json_count(materials));
    for (guint i = 0; i < corners->len; i++) {
        const SideCorner *corner = &g_array_index(corners, SideCorner, i);
        if (corner->material < lq_json_count(materials))
            leads[corner->material] += g_hash_table_contains(fronts, &corner->back) ? 1 : -1;
    }
    for (guint i = 0; i < lq_json_count(materials); i++)
        json_object_set_boolean_member(json_node_get_object(lq_json_get_element(materials, i).node),
                                       "doubleSided", leads[i] <= 0);
}
