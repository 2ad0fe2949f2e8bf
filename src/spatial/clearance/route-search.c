/* A* on a lattice that is never stored whole: a point is measured when it is first reached, and
 * steps are as long as the room about a point allows, so open space costs little. One search starts
 * from each end, because one that is shut in soon proves that there is no way. */
#include "route-leg.h"

/* A metre up or down costs as much as so many on the level. */
#define CLIMB_COST 4
/* What is added to the cost of a metre that has no room to spare. */
#define CRAMP_COST 1.5
/* Overstates the way left, which finds a near-shortest one much sooner. */
#define HASTE 1.5
/* The lattice starts with at most so many steps between the ends, and is halved until a step is
 * this part of the room needed. */
#define COARSEST_STEPS 64
#define FINEST_STEP 0.125
#define MAX_NODES 600000
#define MAX_STRIDE (1 << 24)

typedef struct {
    gint64 x, y, z;
} Cell;

typedef struct Node Node;

typedef struct {
    double cost, estimate;
    const Node *from;
    GSequenceIter *queued;
    gboolean is_reached;
} Visit;

struct Node {
    Cell cell;
    LqRoutePoint spot;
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

/* Nothing lies in the two spheres about the ends, so the line has as much room as their waist. */
static double bound_room(LqRoutePoint a, LqRoutePoint b, double length) {
    double along = (length * length + a.room * a.room - b.room * b.room) / (2 * length);
    return along > 0 && along < length ? sqrt(fmax(a.room * a.room - along * along, 0))
                                       : fmin(a.room, b.room);
}

gboolean lq_route_leg_is_clear(const LqRouteLeg *leg, LqRoutePoint a, LqRoutePoint b, double room) {
    if (a.room < room || b.room < room)
        return FALSE;
    double length = lq_vec3_distance(a.position, b.position);
    if (length < room / 16 || bound_room(a, b, length) >= room)
        return TRUE;
    LqRoutePoint middle =
        lq_route_leg_probe(leg, lq_vec3_lerp(a.position, b.position, 0.5), room + length / 2);
    return lq_route_leg_is_clear(leg, a, middle, room) &&
           lq_route_leg_is_clear(leg, middle, b, room);
}

static guint hash_cell(gconstpointer key) {
    const Cell *cell = key;
    guint64 sum = (guint64)cell->x * 0x9E3779B97F4A7C15U + (guint64)cell->y * 0xC2B2AE3D27D4EB4FU +
                  (guint64)cell->z * 0x165667B19E3779F9U;
    return (guint)(sum >> 32);
}

static gboolean are_same_cell(gconstpointer a, gconstpointer b) {
    return memcmp(a, b, sizeof(Cell)) == 0;
}

/* NULL outside the bounds. */
static Node *get_node(Lattice *lattice, Cell cell, LqRoutePoint beside) {
    Node *node = g_hash_table_lookup(lattice->nodes, &cell);
    if (node)
        return node;
    LqVec3 steps = {(double)cell.x, (double)cell.y, (double)cell.z};
    LqVec3 position = lq_vec3_add(lattice->leg->from.position, lq_vec3_scale(steps, lattice->step));
    LqBox box = lattice->bounds;
    if (position.x < box.min.x || position.y < box.min.y || position.z < box.min.z ||
        position.x > box.max.x || position.y > box.max.y || position.z > box.max.z)
        return NULL;
    node = g_new(Node, 1);
    double reach = beside.room + lq_vec3_distance(position, beside.position);
    *node = (Node){cell, lq_route_leg_probe(lattice->leg, position, reach),
                   g_hash_table_size(lattice->nodes)};
    g_hash_table_add(lattice->nodes, node);
    return node;
}

static double measure_effort(LqVec3 from, LqVec3 to) {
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
static void offer(Search *search, const Node *from, Node *node) {
    const LqRouteLeg *leg = search->lattice->leg;
    Visit *visit = &node->visits[search->side];
    LqRoutePoint origin = from ? from->spot : search->start;
    double cramp = fmax(leg->comfort - node->spot.room, 0) / (leg->comfort - leg->need);
    double cost = (from ? from->visits[search->side].cost : 0) +
                  measure_effort(origin.position, node->spot.position) * (1 + CRAMP_COST * cramp);
    if ((visit->is_reached && (!visit->queued || cost >= visit->cost)) ||
        !lq_route_leg_is_clear(leg, origin, node->spot, leg->need))
        return;
    g_clear_pointer(&visit->queued, g_sequence_remove);
    *visit =
        (Visit){cost, cost + HASTE * measure_effort(node->spot.position, search->goal.position),
                from, .is_reached = TRUE};
    visit->queued = g_sequence_insert_sorted(search->queue, node, compare_nodes, search);
}

static gint64 snap(double offset, double step, gint64 stride) {
    return llround(offset / (step * (double)stride)) * stride;
}

static void offer_neighbours(Search *search, const Node *from) {
    Lattice *lattice = search->lattice;
    LqRoutePoint spot = from ? from->spot : search->start;
    gint64 stride = 1;
    while (from && stride < MAX_STRIDE &&
           (double)stride * 2 * lattice->step <= spot.room - lattice->leg->need)
        stride *= 2;
    LqVec3 offset = lq_vec3_sub(spot.position, lattice->leg->from.position);
    Cell middle = {snap(offset.x, lattice->step, stride), snap(offset.y, lattice->step, stride),
                   snap(offset.z, lattice->step, stride)};
    for (gint64 i = 0; i < 27; i++) {
        Cell cell = {middle.x + (i % 3 - 1) * stride, middle.y + (i / 9 - 1) * stride,
                     middle.z + (i / 3 % 3 - 1) * stride};
        Node *node = get_node(lattice, cell, spot);
        if (node)
            offer(search, from, node);
    }
}

static gboolean sees_goal(const Search *search, const Node *node) {
    const Lattice *lattice = search->lattice;
    return lq_vec3_distance(node->spot.position, search->goal.position) <=
               node->spot.room + search->goal.room + 2 * lattice->step &&
           lq_route_leg_is_clear(lattice->leg, node->spot, search->goal, lattice->leg->need);
}

static void write_way(const Search *search, const Node *last, GArray *way) {
    g_autoptr(GArray) backward = g_array_new(FALSE, FALSE, sizeof(LqRoutePoint));
    g_array_append_val(backward, search->goal);
    for (const Node *node = last; node; node = node->visits[search->side].from)
        g_array_append_val(backward, node->spot);
    g_array_append_val(backward, search->start);
    for (guint i = 0; i < backward->len; i++)
        g_array_append_val(way, g_array_index(backward, LqRoutePoint,
                                              search->side == 0 ? backward->len - 1 - i : i));
}

static LqRouteStatus search_from_both_ends(Search searches[2], guint budget, GArray *way) {
    const Lattice *lattice = searches->lattice;
    offer_neighbours(&searches[0], NULL);
    offer_neighbours(&searches[1], NULL);
    for (guint side = 0; g_hash_table_size(lattice->nodes) < budget &&
                         !g_cancellable_is_cancelled(lattice->leg->cancellable);
         side = 1 - side) {
        Search *search = &searches[side];
        if (g_sequence_is_empty(search->queue))
            return LQ_ROUTE_BLOCKED;
        Node *node = g_sequence_get(g_sequence_get_begin_iter(search->queue));
        g_clear_pointer(&node->visits[side].queued, g_sequence_remove);
        if (sees_goal(search, node)) {
            write_way(search, node, way);
            return LQ_ROUTE_FOUND;
        }
        offer_neighbours(search, node);
    }
    return LQ_ROUTE_GAVE_UP;
}

/* There is room to go round and over the scene, but not under it. */
static LqBox get_bounds(const LqRouteLeg *leg, double step) {
    LqBox box = lq_box_include(lq_box_include(leg->obstacles->bounds, leg->from.position),
                               leg->to.position);
    double margin = 2 * (leg->comfort + step);
    return (LqBox){lq_vec3_sub(box.min, (LqVec3){margin, 0, margin}),
                   lq_vec3_add(box.max, (LqVec3){margin, margin, margin})};
}

static LqRouteStatus search_lattice(const LqRouteLeg *leg, double step, guint *budget,
                                    GArray *way) {
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(hash_cell, are_same_cell, g_free, NULL);
    g_autoptr(GSequence) forward = g_sequence_new(NULL), backward = g_sequence_new(NULL);
    Lattice lattice = {leg, step, get_bounds(leg, step), nodes};
    LqRouteStatus verdict =
        search_from_both_ends((Search[]){{&lattice, 0, leg->from, leg->to, forward},
                                         {&lattice, 1, leg->to, leg->from, backward}},
                              *budget, way);
    *budget -= MIN(*budget, g_hash_table_size(nodes));
    return verdict;
}

LqRouteStatus lq_route_leg_search(const LqRouteLeg *leg, GArray *way) {
    if (lq_route_leg_is_clear(leg, leg->from, leg->to, leg->need)) {
        g_array_append_vals(way, (LqRoutePoint[]){leg->from, leg->to}, 2);
        return LQ_ROUTE_FOUND;
    }
    double step = leg->need / 2;
    while (step * COARSEST_STEPS < lq_vec3_distance(leg->from.position, leg->to.position))
        step *= 2;
    guint budget = MAX_NODES;
    LqRouteStatus verdict = search_lattice(leg, step, &budget, way);
    while (verdict == LQ_ROUTE_BLOCKED && step > leg->need * FINEST_STEP) {
        step /= 2;
        verdict = search_lattice(leg, step, &budget, way);
    }
    return verdict;
}
