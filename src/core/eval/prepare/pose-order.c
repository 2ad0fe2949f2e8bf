/* The order in which bodies are posed: each after its parent, and after what it aims at. */
#include "eval/prepare/prepare.h"

typedef struct {
    guint waiter, next; /* the next edge from the same body, or LQ_NONE */
} Edge;

typedef struct {
    gboolean moves;
    guint waits_for; /* how many bodies that are not posed yet */
    guint first_edge;
} Body;

static guint get_parent(const LqPlan *plan, guint body) {
    return body < plan->world->nodes.count ? plan->world->nodes.items[body].parent : LQ_NONE;
}

static guint get_body(const LqPlan *plan, const LqPlanBinding *binding) {
    return lq_plan_get_target(plan, binding->target)->body;
}

static void add_edge(Body *bodies, GArray *edges, guint first, guint waiter) {
    if (first == LQ_NONE || !bodies[first].moves)
        return;
    g_array_append_vals(edges, &(Edge){waiter, bodies[first].first_edge}, 1);
    bodies[first].first_edge = edges->len - 1;
    bodies[waiter].waits_for++;
}

static void link_bodies(const LqPlan *plan, Body *bodies, GArray *edges) {
    for (guint body = 0; body < plan->body_count; body++) {
        guint parent = get_parent(plan, body);
        gboolean moves =
            plan->body_targets[body] != LQ_NONE || (parent != LQ_NONE && bodies[parent].moves);
        bodies[body] = (Body){moves, 0, LQ_NONE};
        add_edge(bodies, edges, parent, body);
    }
    for (guint i = 0; i < plan->writers->len; i++) {
        const LqChannelWriter *writer = lq_plan_get_writer(plan, i);
        if (!writer->is_enabled || !writer->aim)
            continue;
        /* Where a target's origin is does not depend on how the target is turned. */
        guint target = get_body(plan, writer->aim);
        add_edge(bodies, edges,
                 lq_vec3_length(writer->track->aim->offset) > 0 ? target : get_parent(plan, target),
                 get_body(plan, writer->binding));
    }
}

/* Kahn's algorithm. Those in or behind a cycle are left waiting. */
static void sort_bodies(const LqPlan *plan, Body *bodies, GArray *order) {
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    link_bodies(plan, bodies, edges);
    g_array_set_size(order, 0);
    for (guint body = 0; body < plan->body_count; body++)
        if (bodies[body].moves && bodies[body].waits_for == 0)
            g_array_append_val(order, body);
    for (guint i = 0; i < order->len; i++)
        for (guint next = bodies[g_array_index(order, guint, i)].first_edge; next != LQ_NONE;) {
            const Edge *edge = &g_array_index(edges, Edge, next);
            if (--bodies[edge->waiter].waits_for == 0)
                g_array_append_val(order, edge->waiter);
            next = edge->next;
        }
}

static gboolean break_cycles(LqPreparation *preparation, const Body *bodies) {
    gboolean found = FALSE;
    for (guint i = 0; i < preparation->plan->writers->len; i++) {
        LqChannelWriter *writer = lq_plan_get_writer(preparation->plan, i);
        if (!writer->is_enabled || !writer->aim ||
            bodies[get_body(preparation->plan, writer->binding)].waits_for == 0)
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
    plan->body_targets = lq_prepare_alloc(preparation, plan->body_count, sizeof(guint));
    for (guint body = 0; body < plan->body_count; body++)
        plan->body_targets[body] = LQ_NONE;
    for (guint i = 0; i < plan->targets->len; i++)
        plan->body_targets[lq_plan_get_target(plan, i)->body] = i;

    g_autofree Body *bodies = g_new0(Body, plan->body_count + 1);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    do
        sort_bodies(plan, bodies, order);
    while (break_cycles(preparation, bodies));
    plan->moving.items = lq_prepare_copy(preparation, order);
    plan->moving.count = order->len;
}
