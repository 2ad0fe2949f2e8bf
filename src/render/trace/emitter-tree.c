#include "emitter-tree.h"

#include "surface.h"

/* Of a triangle's full emission: where its texture seems black, a few texels may not be. */
#define LEAST_EMISSION 0.002F

/* All that the tree knows of an item. No padding, so that bytes compare. */
typedef struct {
    LqMat4 world;
    LqVec3 emissive;
    guint64 ray_item, revision, material_revision;
} Source;

typedef struct {
    LqF4 low, high;
    float power;
    guint parent;
    guint first_child; /* the second follows it; 0 at a leaf */
    guint ray_item, element;
} EmitterNode;

struct LqEmitterTree {
    LqRayItems ray_items;
    GArray *sources;
    GArray *nodes;       /* the root is first */
    GArray *leaves;      /* of guint: the node of each triangle of each source, or LQ_NONE */
    guint *first_leaves; /* by item; LQ_NONE where it is no source */
    /* The tree is measured from its first source, so that it outlasts the camera's moves. */
    LqF4 camera;
};

LqEmitterTree *lq_emitter_tree_new(LqRayItems ray_items) {
    LqEmitterTree tree = {
        ray_items,
        g_array_new(FALSE, FALSE, sizeof(Source)),
        g_array_new(FALSE, FALSE, sizeof(EmitterNode)),
        g_array_new(FALSE, FALSE, sizeof(guint)),
        g_new(guint, ray_items.count),
    };
    return g_memdup2(&tree, sizeof tree);
}

void lq_emitter_tree_free(LqEmitterTree *tree) {
    g_array_unref(tree->sources);
    g_array_unref(tree->nodes);
    g_array_unref(tree->leaves);
    g_free(tree->first_leaves);
    g_free(tree);
}

static EmitterNode *get_node(const LqEmitterTree *tree, guint index) {
    return &g_array_index(tree->nodes, EmitterNode, index);
}

static guint *get_leaf(const LqEmitterTree *tree, guint ray_item, guint element) {
    return &g_array_index(tree->leaves, guint, tree->first_leaves[ray_item] + element);
}

/* ---- Building ---- */

static GArray *list_sources(LqRayItems ray_items) {
    GArray *sources = g_array_new(FALSE, FALSE, sizeof(Source));
    for (guint i = 0; i < ray_items.count; i++) {
        const LqSceneItem *item = ray_items.items[i].item;
        Source source = {item->world, item->factors.emissive, i, item->revision,
                         item->material_revision};
        if (lq_scene_item_shows_triangles(item) && lq_scene_item_is_lit(item) &&
            lq_vec3_length(source.emissive) > 0)
            g_array_append_val(sources, source);
    }
    return sources;
}

static LqVec3 get_anchor(const LqEmitterTree *tree) {
    const Source *first = &g_array_index(tree->sources, Source, 0);
    return lq_box_get_center(tree->ray_items.items[first->ray_item].item->bounds);
}

/* `ray_item` is placed relative to the anchor. */
static EmitterNode measure_triangle(const LqRayItem *ray_item, guint element) {
    LqSurfacePoint point = lq_surface_point_make(ray_item, element, 1 / 3.0F, 1 / 3.0F);
    LqHitGeometry geometry = lq_surface_point_get_geometry(&point);
    LqSurfaceHit hit = {&point, geometry, geometry.face, sqrtf(2 * geometry.area)};
    const LqSceneItem *item = ray_item->item;
    float full = lq_f4_sum(lq_f4_from_vec3(item->factors.emissive)) *
                 (float)item->material->emissive_strength;
    EmitterNode node = {geometry.position, geometry.position,
                        geometry.area *
                            (lq_f4_sum(lq_surface_hit_get_emission(&hit)) + LEAST_EMISSION * full),
                        .ray_item = ray_item->number, .element = element};
    for (int i = 0; i < 3; i++) {
        LqF4 corner = lq_ray_item_get_vertex(ray_item, point.corners[i]);
        node.low = lq_f4_min(node.low, corner);
        node.high = lq_f4_max(node.high, corner);
    }
    return node;
}

/* Of Node. */
static GArray *list_triangles(LqEmitterTree *tree) {
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(EmitterNode));
    g_array_set_size(tree->leaves, 0);
    for (guint i = 0; i < tree->ray_items.count; i++)
        tree->first_leaves[i] = LQ_NONE;
    LQ_EACH_IN_ARRAY (const Source, source, tree->sources) {
        guint number = (guint)source->ray_item, none = LQ_NONE;
        LqRayItem ray_item = tree->ray_items.items[number];
        lq_ray_item_place(&ray_item, get_anchor(tree), ray_item.center);
        tree->first_leaves[number] = tree->leaves->len;
        for (guint element = 0; element < ray_item.item->primitive->indices.count / 3; element++) {
            EmitterNode triangle = measure_triangle(&ray_item, element);
            g_array_append_val(tree->leaves, none);
            if (isnormal(triangle.power))
                g_array_append_val(triangles, triangle);
        }
    }
    return triangles;
}

/* Puts first those in the lower half of the longest side, and returns how many that is. */
static guint partition(EmitterNode *triangles, guint count, const EmitterNode *whole) {
    LqF4 size = whole->high - whole->low, middle = whole->low + whole->high;
    int axis = size[0] == lq_f4_max_component(size) ? 0 : size[1] >= size[2] ? 1 : 2;
    guint lower = 0;
    for (guint i = 0; i < count; i++) {
        EmitterNode triangle = triangles[i];
        if (triangle.low[axis] + triangle.high[axis] < middle[axis]) {
            triangles[i] = triangles[lower];
            triangles[lower++] = triangle;
        }
    }
    return lower == 0 || lower == count ? count / 2 : lower;
}

static void build_node(LqEmitterTree *tree, guint index, guint parent, EmitterNode *triangles,
                       guint count) {
    EmitterNode node = triangles[0];
    for (guint i = 1; i < count; i++) {
        node.low = lq_f4_min(node.low, triangles[i].low);
        node.high = lq_f4_max(node.high, triangles[i].high);
        node.power += triangles[i].power;
    }
    node.parent = parent;
    node.first_child = count > 1 ? tree->nodes->len : 0;
    *get_node(tree, index) = node;
    if (count == 1) {
        *get_leaf(tree, node.ray_item, node.element) = index;
        return;
    }
    guint lower = partition(triangles, count, &node);
    g_array_set_size(tree->nodes, node.first_child + 2);
    build_node(tree, node.first_child, index, triangles, lower);
    build_node(tree, node.first_child + 1, index, triangles + lower, count - lower);
}

void lq_emitter_tree_pose(LqEmitterTree *tree, LqVec3 origin) {
    g_autoptr(GArray) previous = tree->sources;
    GArray *now = tree->sources = list_sources(tree->ray_items);
    if (now->len != previous->len ||
        (now->len > 0 && memcmp(now->data, previous->data, now->len * sizeof(Source)) != 0)) {
        g_autoptr(GArray) triangles = list_triangles(tree);
        g_array_set_size(tree->nodes, MIN(triangles->len, 1));
        if (triangles->len > 0)
            build_node(tree, 0, 0, &g_array_index(triangles, EmitterNode, 0), triangles->len);
    }
    if (now->len > 0)
        tree->camera = lq_f4_from_vec3(lq_vec3_sub(origin, get_anchor(tree)));
}

gboolean lq_emitter_tree_has_emitters(const LqEmitterTree *tree) {
    return tree->nodes->len > 0;
}

/* ---- Sampling ---- */

static float weigh(const EmitterNode *node, LqF4 position) {
    LqF4 half = (node->high - node->low) / 2, apart = node->low + half - position;
    return node->power / (lq_f4_dot(apart, apart) + lq_f4_dot(half, half) / 4 + 1e-20F);
}

/* Never 0 or 1, so that every triangle can be reached. */
static float get_first_probability(const LqEmitterTree *tree, const EmitterNode *parent,
                                   LqF4 position) {
    const EmitterNode *children = get_node(tree, parent->first_child);
    float first = weigh(&children[0], position + tree->camera);
    float second = weigh(&children[1], position + tree->camera);
    return 0.001F + 0.998F * lq_saturate(first / (first + second));
}

float lq_emitter_tree_sample(const LqEmitterTree *tree, LqF4 position, float choice,
                             LqSample2D within, LqSurfacePoint *point) {
    const EmitterNode *node = get_node(tree, 0);
    float probability = 1;
    while (node->first_child) {
        float first = get_first_probability(tree, node, position);
        gboolean is_first = choice < first;
        probability *= is_first ? first : 1 - first;
        choice = is_first ? choice / first : (choice - first) / (1 - first);
        node = get_node(tree, node->first_child + (is_first ? 0 : 1));
    }
    float reach = sqrtf(within.u);
    *point = lq_surface_point_make(&tree->ray_items.items[node->ray_item], node->element,
                                   reach * (1 - within.v), reach * within.v);
    return probability;
}

float lq_emitter_tree_get_probability(const LqEmitterTree *tree, LqF4 position,
                                      const LqSurfacePoint *point) {
    guint ray_item = point->ray_item->number;
    if (!lq_emitter_tree_has_emitters(tree) || tree->first_leaves[ray_item] == LQ_NONE)
        return 0;
    guint index = *get_leaf(tree, ray_item, point->element);
    if (index == LQ_NONE)
        return 0;
    float probability = 1;
    for (; index > 0; index = get_node(tree, index)->parent) {
        const EmitterNode *parent = get_node(tree, get_node(tree, index)->parent);
        float first = get_first_probability(tree, parent, position);
        probability *= index == parent->first_child ? first : 1 - first;
    }
    return probability;
}
