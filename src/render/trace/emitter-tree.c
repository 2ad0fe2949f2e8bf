#include "emitter-tree.h"

#include "surface.h"

/* Of a triangle's full glow: where its texture seems black, a few texels may not be. */
#define LEAST_GLOW 0.002F

/* All that the tree knows of a piece. No padding, so that bytes compare. */
typedef struct {
    LqMat4 world;
    LqVec3 emissive;
    guint64 piece, revision;
} Source;

typedef struct {
    LqF4 low, high;
    float power;
    guint parent;
    guint first_child; /* the second follows it; 0 at a leaf */
    guint piece, element;
} Node;

struct LqEmitterTree {
    LqRayItems pieces;
    GArray *sources;
    GArray *nodes;       /* the root is first */
    GArray *leaves;      /* of guint: the node of each triangle of each source, or LQ_NONE */
    guint *first_leaves; /* by piece; LQ_NONE where it is no source */
    /* The tree is measured from its first source, so that it outlasts the camera's moves. */
    LqF4 camera;
};

LqEmitterTree *lq_emitter_tree_new(LqRayItems pieces) {
    LqEmitterTree emitters = {
        pieces,
        g_array_new(FALSE, FALSE, sizeof(Source)),
        g_array_new(FALSE, FALSE, sizeof(Node)),
        g_array_new(FALSE, FALSE, sizeof(guint)),
        g_new(guint, pieces.count),
    };
    return g_memdup2(&emitters, sizeof emitters);
}

void lq_emitter_tree_free(LqEmitterTree *emitters) {
    g_array_unref(emitters->sources);
    g_array_unref(emitters->nodes);
    g_array_unref(emitters->leaves);
    g_free(emitters->first_leaves);
    g_free(emitters);
}

static Node *get_node(const LqEmitterTree *emitters, guint index) {
    return &g_array_index(emitters->nodes, Node, index);
}

static guint *get_leaf(const LqEmitterTree *emitters, guint piece, guint element) {
    return &g_array_index(emitters->leaves, guint, emitters->first_leaves[piece] + element);
}

/* ---- Building ---- */

static GArray *list_sources(LqRayItems pieces) {
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(Source));
    for (guint i = 0; i < pieces.count; i++) {
        const LqSceneItem *item = pieces.items[i].item;
        Source source = {item->world, item->factors.emissive, i, item->revision};
        if (item->visible && lq_scene_item_is_lit(item) && lq_vec3_length(source.emissive) > 0 &&
            item->primitive->topology == LQ_TOPOLOGY_TRIANGLES)
            g_array_append_val(sources, source);
    }
    return sources;
}

static LqVec3 get_anchor(const LqEmitterTree *emitters) {
    const Source *first = &g_array_index(emitters->sources, Source, 0);
    return lq_box_get_center(emitters->pieces.items[first->piece].item->bounds);
}

/* `piece` is posed from the anchor. */
static Node measure_triangle(const LqRayItem *piece, guint number, guint element) {
    LqSurfacePoint spot = lq_surface_point_make(piece, element, 1 / 3.0F, 1 / 3.0F);
    LqHitGeometry site = lq_surface_point_get_geometry(&spot);
    LqSurfaceHit hit = {&spot, site, site.face, sqrtf(2 * site.area)};
    const LqSceneItem *item = piece->item;
    float full = lq_f4_sum(lq_f4_from_vec3(item->factors.emissive)) *
                 (float)item->material->emissive_strength;
    Node node = {site.position, site.position,
                 site.area * (lq_f4_sum(lq_surface_hit_get_emission(&hit)) + LEAST_GLOW * full),
                 .piece = number, .element = element};
    for (int i = 0; i < 3; i++) {
        LqF4 corner = lq_ray_item_place_vertex(piece, spot.corners[i]);
        node.low = lq_f4_min(node.low, corner);
        node.high = lq_f4_max(node.high, corner);
    }
    return node;
}

/* Of Node. */
static GArray *list_triangles(LqEmitterTree *emitters) {
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(Node));
    g_array_set_size(emitters->leaves, 0);
    for (guint i = 0; i < emitters->pieces.count; i++)
        emitters->first_leaves[i] = LQ_NONE;
    for (guint i = 0; i < emitters->sources->len; i++) {
        guint number = (guint)g_array_index(emitters->sources, Source, i).piece, none = LQ_NONE;
        LqRayItem piece = emitters->pieces.items[number];
        lq_ray_item_pose(&piece, get_anchor(emitters), piece.center);
        emitters->first_leaves[number] = emitters->leaves->len;
        for (guint element = 0; element < piece.item->primitive->indices.count / 3; element++) {
            Node triangle = measure_triangle(&piece, number, element);
            g_array_append_val(emitters->leaves, none);
            if (isnormal(triangle.power))
                g_array_append_val(triangles, triangle);
        }
    }
    return triangles;
}

/* Puts first those in the lower half of the longest side, and returns how many that is. */
static guint partition(Node *triangles, guint count, const Node *whole) {
    LqF4 size = whole->high - whole->low, middle = whole->low + whole->high;
    int axis = size[0] == lq_f4_max_component(size) ? 0 : size[1] >= size[2] ? 1 : 2;
    guint lower = 0;
    for (guint i = 0; i < count; i++) {
        Node triangle = triangles[i];
        if (triangle.low[axis] + triangle.high[axis] < middle[axis]) {
            triangles[i] = triangles[lower];
            triangles[lower++] = triangle;
        }
    }
    return lower == 0 || lower == count ? count / 2 : lower;
}

static void grow(LqEmitterTree *emitters, guint index, guint parent, Node *triangles, guint count) {
    Node node = triangles[0];
    for (guint i = 1; i < count; i++) {
        node.low = lq_f4_min(node.low, triangles[i].low);
        node.high = lq_f4_max(node.high, triangles[i].high);
        node.power += triangles[i].power;
    }
    node.parent = parent;
    node.first_child = count > 1 ? emitters->nodes->len : 0;
    *get_node(emitters, index) = node;
    if (count == 1) {
        *get_leaf(emitters, node.piece, node.element) = index;
        return;
    }
    guint lower = partition(triangles, count, &node);
    g_array_set_size(emitters->nodes, node.first_child + 2);
    grow(emitters, node.first_child, index, triangles, lower);
    grow(emitters, node.first_child + 1, index, triangles + lower, count - lower);
}

static void build(LqEmitterTree *emitters) {
    g_autoptr(GArray) triangles = list_triangles(emitters);
    g_array_set_size(emitters->nodes, MIN(triangles->len, 1));
    if (triangles->len > 0)
        grow(emitters, 0, 0, &g_array_index(triangles, Node, 0), triangles->len);
}

void lq_emitter_tree_pose(LqEmitterTree *emitters, LqVec3 origin) {
    g_autoptr(GArray) before = emitters->sources;
    GArray *now = emitters->sources = list_sources(emitters->pieces);
    if (now->len != before->len ||
        (now->len > 0 && memcmp(now->data, before->data, now->len * sizeof(Source)) != 0))
        build(emitters);
    if (now->len > 0)
        emitters->camera = lq_f4_from_vec3(lq_vec3_sub(origin, get_anchor(emitters)));
}

gboolean lq_emitter_tree_exist(const LqEmitterTree *emitters) {
    return emitters->nodes->len > 0;
}

/* ---- Picking ---- */

static float weigh(const Node *node, LqF4 point) {
    LqF4 half = (node->high - node->low) / 2, apart = node->low + half - point;
    return node->power / (lq_f4_dot(apart, apart) + lq_f4_dot(half, half) / 4 + 1e-20F);
}

/* Never 0 or 1, so that every triangle can be reached. */
static float get_first_chance(const LqEmitterTree *emitters, const Node *parent, LqF4 point) {
    const Node *children = get_node(emitters, parent->first_child);
    float first = weigh(&children[0], point + emitters->camera);
    float second = weigh(&children[1], point + emitters->camera);
    return 0.001F + 0.998F * lq_saturate(first / (first + second));
}

float lq_emitter_tree_sample(const LqEmitterTree *emitters, LqF4 point, float choice,
                             LqSample2D within, LqSurfacePoint *spot) {
    const Node *node = get_node(emitters, 0);
    float chance = 1;
    while (node->first_child) {
        float first = get_first_chance(emitters, node, point);
        gboolean is_first = choice < first;
        chance *= is_first ? first : 1 - first;
        choice = is_first ? choice / first : (choice - first) / (1 - first);
        node = get_node(emitters, node->first_child + (is_first ? 0 : 1));
    }
    float reach = sqrtf(within.u);
    *spot = lq_surface_point_make(&emitters->pieces.items[node->piece], node->element,
                                  reach * (1 - within.v), reach * within.v);
    return chance;
}

float lq_emitter_tree_get_probability(const LqEmitterTree *emitters, LqF4 point,
                                      const LqSurfacePoint *spot) {
    guint piece = (guint)(spot->piece - emitters->pieces.items);
    if (!lq_emitter_tree_exist(emitters) || emitters->first_leaves[piece] == LQ_NONE)
        return 0;
    guint index = *get_leaf(emitters, piece, spot->element);
    if (index == LQ_NONE)
        return 0;
    float chance = 1;
    for (; index > 0; index = get_node(emitters, index)->parent) {
        const Node *parent = get_node(emitters, get_node(emitters, index)->parent);
        float first = get_first_chance(emitters, parent, point);
        chance *= index == parent->first_child ? first : 1 - first;
    }
    return chance;
}
