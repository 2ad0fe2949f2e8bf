/* These formats do not say which sides of a face are seen, and the programs that write them show
 * both. But some write each face twice, back to back, and those would then fight for the
 * picture. */
#include "conversion.h"

/* Of a larger model, only the corners at a share of its places are looked at. */
#define CORNERS_A_SHARE 200000
#define NORMAL_STEPS 16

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

static LqVec3 get_corner(const LqModelSurface *surface, guint corner) {
    guint32 vertex = g_array_index(surface->indices[LQ_TOPOLOGY_TRIANGLES], guint32, corner);
    return g_array_index(surface->vertices, LqModelVertex, vertex).position;
}

static LqVec3 quantize_normal(const LqModelSurface *surface, guint first) {
    LqVec3 a = get_corner(surface, first);
    LqVec3 normal = lq_vec3_cross(lq_vec3_sub(get_corner(surface, first + 1), a),
                                  lq_vec3_sub(get_corner(surface, first + 2), a));
    LqVec3 steps = lq_vec3_scale(lq_vec3_normalize(normal), NORMAL_STEPS);
    return (LqVec3){round(steps.x), round(steps.y), round(steps.z)};
}

static void list_corners(const LqModelSurface *surface, guint64 seed, guint64 shares,
                         GArray *corners) {
    for (guint i = 0; i < surface->indices[LQ_TOPOLOGY_TRIANGLES]->len; i++) {
        guint64 place = hash_point(seed, get_corner(surface, i));
        if (place % shares != 0)
            continue;
        LqVec3 normal = quantize_normal(surface, i - i % 3);
        SideCorner corner = {surface->material, hash_point(place, normal),
                             hash_point(place, lq_vec3_scale(normal, -1))};
        if (corner.front != corner.back)
            g_array_append_val(corners, corner);
    }
}

/* Of each mesh, a hash of where a node puts it. Faces meet only in meshes that are put alike. */
static guint64 *hash_placements(const LqModelData *model) {
    guint64 *seeds = g_new0(guint64, model->meshes->len);
    g_autofree LqMat4 *worlds = lq_model_pose(model);
    LQ_EACH_POINTER (const LqModelNode, node, model->nodes)
        for (int column = 0; node->mesh != LQ_NONE && column < 4; column++)
            seeds[node->mesh] = hash_point(column ? seeds[node->mesh] : 1,
                                           lq_mat4_get_column(&worlds[node_at], column));
    return seeds;
}

void lq_model_choose_sides(LqModelData *model) {
    g_autofree guint64 *seeds = hash_placements(model);
    guint64 total = 0;
    LQ_EACH_POINTER (LqModelMesh, mesh, model->meshes)
        LQ_EACH_POINTER (LqModelSurface, surface, mesh->surfaces)
            total += surface->indices[LQ_TOPOLOGY_TRIANGLES]->len;
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(SideCorner));
    LQ_EACH_POINTER (LqModelMesh, mesh, model->meshes)
        LQ_EACH_POINTER (LqModelSurface, surface, mesh->surfaces)
            list_corners(surface, seeds[mesh_at], 1 + total / CORNERS_A_SHARE, corners);
    g_autoptr(GHashTable) fronts = g_hash_table_new(g_int64_hash, g_int64_equal);
    LQ_EACH_IN_ARRAY (SideCorner, corner, corners)
        g_hash_table_add(fronts, &corner->front);
    /* Of each material, how many more corners have a face at their back than have none. */
    g_autofree gint64 *leads = g_new0(gint64, model->materials->len);
    LQ_EACH_IN_ARRAY (SideCorner, corner, corners)
        leads[corner->material] += g_hash_table_contains(fronts, &corner->back) ? 1 : -1;
    LQ_EACH_POINTER (LqModelMaterial, material, model->materials)
        material->is_double_sided = leads[material_at] <= 0;
}
