/* The order in which nodes and cameras are posed: each after its parent, and after what it aims
 * at. */
#include "eval/prepare/prepare.h"

typedef struct {
    guint dependant, next; /* the next edge from the same vertex, or LQ_NONE */
} Edge;

typedef struct {
    gboolean moves;
    guint in_degree; /* how many of its dependencies are not posed yet */
    guint first_edge;
} Vertex;

static guint get_parent(const LqPlan *plan, guint pose) {
    return pose < plan->world->nodes.count ? plan->world->nodes.items[pose].parent : LQ_NONE;
}

static guint get_pose(const LqPlan *plan, const LqPlanBinding *binding) {
    return lq_plan_get_target(plan, binding->target)->pose;
}

static void add_edge(Vertex *vertices, GArray *edges, guint first, guint dependant) {
    if (first == LQ_NONE || !vertices[first].moves)
        return;
    g_array_append_vals(edges, &(Edge){dependant, vertices[first].first_edge}, 1);
    vertices[first].first_edge = edges->len - 1;
    vertices[dependant].in_degree++;
}

static void link_poses(const LqPlan *plan, Vertex *vertices, GArray *edges) {
    for (guint pose = 0; pose < plan->pose_targets->len; pose++) {
        guint parent = get_parent(plan, pose);
        gboolean moves = lq_plan_find_target(plan, pose) != LQ_NONE ||
                         (parent != LQ_NONE && vertices[parent].moves);
        vertices[pose] = (Vertex){moves, 0, LQ_NONE};
        add_edge(vertices, edges, parent, pose);
    }
    for (guint i = 0; i < plan->writers->len; i++) {
        const LqChannelWriter *writer = lq_plan_get_writer(plan, i);
        if (!writer->is_enabled || !writer->aim)
            continue;
        /* Where a target's origin is does not depend on how the target is turned. */
        guint target = get_pose(plan, writer->aim);
        add_edge(vertices, edges,
                 lq_vec3_length(writer->track->aim->offset) > 0 ? target : get_parent(plan, target),
                 get_pose(plan, writer->binding));
    }
}

/* Kahn's algorithm. Those in or behind a cycle are left waiting. */
static void sort_poses(const LqPlan *plan, Vertex *vertices, GArray *order) {
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    link_poses(plan, vertices, edges);
    g_array_set_size(order, 0);
    for (guint pose = 0; pose < plan->pose_targets->len; pose++)
        if (vertices[pose].moves && vertices[pose].in_degree == 0)
            g_array_append_val(order, pose);
    for (guint i = 0; i < order->len; i++)
        for (guint next = vertices[g_array_index(order, guint, i)].first_edge; next != LQ_NONE;) {
            const Edge *edge = &g_array_index(edges, Edge, next);
            if (--vertices[edge->dependant].in_degree == 0)
                g_array_append_val(order, edge->dependant);
            next = edge->next;
        }
}

static gboolean break_cycles(LqPreparation *preparation, const Vertex *vertices) {
    gboolean found = FALSE;
    for (guint i = 0; i < preparation->plan->writers->len; i++) {
        LqChannelWriter *writer = lq_plan_get_writer(preparation->plan, i);
        if (!writer->is_enabled || !writer->aim ||
            vertices[get_pose(preparation->plan, writer->binding)].in_degree == 0)
            continue;
        LqLocation where = lq_locate_writer(preparation, writer);
        lq_report(where, LQ_PROBLEM_CYCLE, _("Aim at something that does not turn with it"),
                  _("\"%s\" aims at \"%s\", whose position depends on a cycle of aims and parents"),
                  lq_name_binding(where, writer->binding), lq_name_binding(where, writer->aim));
        writer->is_enabled = FALSE;
        found = TRUE;
    }
    return found;
}

void lq_prepare_pose_order(LqPreparation *preparation) {
    LqPlan *plan = preparation->plan;
    lq_prepare_charge(preparation, LQ_LIMIT_BYTES, plan->pose_targets->len * sizeof(guint));

    g_autofree Vertex *vertices = g_new0(Vertex, plan->pose_targets->len + 1);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    do
        sort_poses(plan, vertices, order);
    while (break_cycles(preparation, vertices));
    plan->moving.items = lq_prepare_copy(preparation, order);
    plan->moving.count = order->len;
}
