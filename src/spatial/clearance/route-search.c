/* A* on a lattice that is never stored whole: a point is measured when it is first reached, and
 * steps are as long as the clearance about a point allows, so open space costs little. One search
 * starts from each end, because one that is shut in soon proves that there is no route. */
#include "route-leg.h"

/* A metre up or down costs as much as this many on the level. */
#define CLIMB_COST 4
/* What is added to the cost of a metre that has no clearance to spare. */
#define TIGHTNESS_COST 1.5
/* Weighted A*: overstating the cost that is left finds a near-shortest route much sooner. */
#define HEURISTIC_WEIGHT 1.5
/* The lattice starts with at most this many steps between the ends, and is halved until a step is
 * this part of the required clearance. */
#define COARSEST_STEPS 64
#define FINEST_STEP 0.125
#define MAX_NODES 600000
#define MAX_STRIDE (1 << 24)

typedef struct {
    gint64 x, y, z;
} GridCell;

typedef struct Node Node;

typedef struct {
    double cost, estimate;
    const Node *from;
    GSequenceIter *queued;
    gboolean is_reached;
} Visit;

struct Node {
    GridCell cell;
    LqRoutePoint point;
    guint number;
    Visit visits[2];
};

typedef struct {
    const LqRouteLeg *leg;
    double step;
    LqBox bounds;
    GHashTable *nodes;
} Lattice;

typedef struct {
    Lattice *lattice;
    guint side; /* indexes a node's visits */
    LqRoutePoint start, goal;
    GSequence *queue;
} Search;

/* Nothing lies in the two spheres about the ends, so the line is as clear as their waist. */
static double bound_clearance(LqRoutePoint a, LqRoutePoint b, double length) {
    double along =
        (length * length + a.clearance * a.clearance - b.clearance * b.clearance) / (2 * length);
    return along > 0 && along < length ? sqrt(fmax(a.clearance * a.clearance - along * along, 0))
                                       : fmin(a.clearance, b.clearance);
}

gboolean lq_route_leg_is_clear(const LqRouteLeg *leg, LqRoutePoint a, LqRoutePoint b,
                               double clearance) {
    if (a.clearance < clearance || b.clearance < clearance)
        return FALSE;
    double length = lq_vec3_distance(a.position, b.position);
    if (length < clearance / 16 || bound_clearance(a, b, length) >= clearance)
        return TRUE;
    LqRoutePoint middle = lq_route_probe(leg->obstacles, lq_vec3_lerp(a.position, b.position, 0.5),
                                         clearance + length / 2);
    return lq_route_leg_is_clear(leg, a, middle, clearance) &&
           lq_route_leg_is_clear(leg, middle, b, clearance);
}

static guint hash_cell(gconstpointer key) {
    const GridCell *cell = key;
    guint64 sum = (guint64)cell->x * 0x9E3779B97F4A7C15U + (guint64)cell->y * 0xC2B2AE3D27D4EB4FU +
                  (guint64)cell->z * 0x165667B19E3779F9U;
    return (guint)(sum >> 32);
}

static gboolean are_same_cell(gconstpointer a, gconstpointer b) {
    return memcmp(a, b, sizeof(GridCell)) == 0;
}

/* NULL outside the bounds. */
static Node *get_node(Lattice *lattice, GridCell cell, LqRoutePoint beside) {
    Node *node = g_hash_table_lookup(lattice->nodes, &cell);
    if (node)
        return node;
    LqVec3 steps = {(double)cell.x, (double)cell.y, (double)cell.z};
    LqVec3 position = lq_vec3_add(lattice->leg->from.position, lq_vec3_scale(steps, lattice->step));
    if (lq_box_get_nearest_distance(lattice->bounds, position) > 0)
        return NULL;
    node = g_new(Node, 1);
    double reach = beside.clearance + lq_vec3_distance(position, beside.position);
    *node = (Node){cell, lq_route_probe(lattice->leg->obstacles, position, reach),
                   g_hash_table_size(lattice->nodes)};
    g_hash_table_add(lattice->nodes, node);
    return node;
}

static double measure_cost(LqVec3 from, LqVec3 to) {
    LqVec3 step = lq_vec3_sub(to, from);
    step.y *= CLIMB_COST;
    return lq_vec3_length(step);
}

static int compare_nodes(gconstpointer a, gconstpointer b, gpointer data) {
    const Node *first = a, *second = b;
    guint side = ((const Search *)data)->side;
    double difference = first->visits[side].estimate - second->visits[side].estimate;
    return difference != 0 ? (difference > 0) - (difference < 0)
                           : (first->number > second->number) - (first->number < second->number);
}

/* `from` is NULL for the start. */
static void relax_edge(Search *search, const Node *from, Node *node) {
    const LqRouteLeg *leg = search->lattice->leg;
    Visit *visit = &node->visits[search->side];
    LqRoutePoint origin = from ? from->point : search->start;
    double tightness =
        fmax(leg->preferred - node->point.clearance, 0) / (leg->preferred - leg->required);
    double cost =
        (from ? from->visits[search->side].cost : 0) +
        measure_cost(origin.position, node->point.position) * (1 + TIGHTNESS_COST * tightness);
    if ((visit->is_reached && (!visit->queued || cost >= visit->cost)) ||
        !lq_route_leg_is_clear(leg, origin, node->point, leg->required))
        return;
    g_clear_pointer(&visit->queued, g_sequence_remove);
    *visit = (Visit){
        cost, cost + HEURISTIC_WEIGHT * measure_cost(node->point.position, search->goal.position),
        from, .is_reached = TRUE};
    visit->queued = g_sequence_insert_sorted(search->queue, node, compare_nodes, search);
}

static gint64 snap(double offset, double step, gint64 stride) {
    return llround(offset / (step * (double)stride)) * stride;
}

static void expand(Search *search, const Node *from) {
    Lattice *lattice = search->lattice;
    LqRoutePoint point = from ? from->point : search->start;
    gint64 stride = 1;
    while (from && stride < MAX_STRIDE &&
           (double)stride * 2 * lattice->step <= point.clearance - lattice->leg->required)
        stride *= 2;
    LqVec3 offset = lq_vec3_sub(point.position, lattice->leg->from.position);
    GridCell middle = {snap(offset.x, lattice->step, stride), snap(offset.y, lattice->step, stride),
                       snap(offset.z, lattice->step, stride)};
    for (gint64 i = 0; i < 27; i++) {
        GridCell cell = {middle.x + (i % 3 - 1) * stride, middle.y + (i / 9 - 1) * stride,
                         middle.z + (i / 3 % 3 - 1) * stride};
        Node *node = get_node(lattice, cell, point);
        if (node)
            relax_edge(search, from, node);
    }
}

static gboolean sees_goal(const Search *search, const Node *node) {
    const Lattice *lattice = search->lattice;
    return lq_vec3_distance(node->point.position, search->goal.position) <=
               node->point.clearance + search->goal.clearance + 2 * lattice->step &&
           lq_route_leg_is_clear(lattice->leg, node->point, search->goal, lattice->leg->required);
}

/* Walks back from the goal, which for the forward search is the end of the leg. */
static void write_polyline(const Search *search, const Node *last, GArray *polyline) {
    g_array_append_val(polyline, search->goal);
    for (const Node *node = last; node; node = node->visits[search->side].from)
        g_array_insert_val(polyline, search->side == 0 ? 0 : polyline->len, node->point);
    g_array_insert_val(polyline, search->side == 0 ? 0 : polyline->len, search->start);
}

static LqRouteStatus search_from_both_ends(Search searches[2], guint budget, GArray *polyline) {
    const Lattice *lattice = searches->lattice;
    expand(&searches[0], NULL);
    expand(&searches[1], NULL);
    for (guint side = 0; g_hash_table_size(lattice->nodes) < budget &&
                         !g_cancellable_is_cancelled(lattice->leg->cancellable);
         side = 1 - side) {
        Search *search = &searches[side];
        if (g_sequence_is_empty(search->queue))
            return LQ_ROUTE_BLOCKED;
        Node *node = g_sequence_get(g_sequence_get_begin_iter(search->queue));
        g_clear_pointer(&node->visits[side].queued, g_sequence_remove);
        if (sees_goal(search, node)) {
            write_polyline(search, node, polyline);
            return LQ_ROUTE_FOUND;
        }
        expand(search, node);
    }
    return LQ_ROUTE_GAVE_UP;
}

/* A route may go round and over the scene, but not under it. */
static LqBox get_bounds(const LqRouteLeg *leg, double step) {
    LqBox box = lq_box_include(lq_box_include(leg->obstacles->bounds, leg->from.position),
                               leg->to.position);
    double margin = 2 * (leg->preferred + step);
    return (LqBox){lq_vec3_sub(box.min, (LqVec3){margin, 0, margin}),
                   lq_vec3_add(box.max, (LqVec3){margin, margin, margin})};
}

static LqRouteStatus search_lattice(const LqRouteLeg *leg, double step, guint *budget,
                                    GArray *polyline) {
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(hash_cell, are_same_cell, g_free, NULL);
    g_autoptr(GSequence) forward = g_sequence_new(NULL), backward = g_sequence_new(NULL);
    Lattice lattice = {leg, step, get_bounds(leg, step), nodes};
    Search searches[] = {{&lattice, 0, leg->from, leg->to, forward},
                         {&lattice, 1, leg->to, leg->from, backward}};
    LqRouteStatus status = search_from_both_ends(searches, *budget, polyline);
    *budget -= MIN(*budget, g_hash_table_size(nodes));
    return status;
}

LqRouteStatus lq_route_leg_search(const LqRouteLeg *leg, GArray *polyline) {
    if (lq_route_leg_is_clear(leg, leg->from, leg->to, leg->required)) {
        g_array_append_vals(polyline, (LqRoutePoint[]){leg->from, leg->to}, 2);
        return LQ_ROUTE_FOUND;
    }
    double step = leg->required / 2;
    while (step * COARSEST_STEPS < lq_vec3_distance(leg->from.position, leg->to.position))
        step *= 2;
    guint budget = MAX_NODES;
    LqRouteStatus status = search_lattice(leg, step, &budget, polyline);
    while (status == LQ_ROUTE_BLOCKED && step > leg->required * FINEST_STEP) {
        step /= 2;
        status = search_lattice(leg, step, &budget, polyline);
    }
    return status;
}
