/* The order in which nodes and cameras are posed: each after its parents, and after what it aims
 * at. Also the part of that order which a lag has to evaluate again at earlier times. */
#include "eval/clips/mixer.h"
#include "eval/prepare/prepare.h"

#include <glib/gi18n-lib.h>

/* A lag samples its parent 16 times, and so does each lag that the parent depends on. */
#define MAX_LAGS 256
#define MAX_LAG_DEPTH 3

typedef struct {
    guint dependant, next; /* the next edge from the same vertex, or LQ_NONE */
} Edge;

typedef struct {
    gboolean moves;
    guint in_degree; /* how many of its dependencies are not posed yet */
    guint first_edge;
} Vertex;

/* A vertex for each pose, and then one for each pose's origin. Where an origin is does not depend
 * on how the pose is turned, so two things can aim at each other. */
typedef struct {
    const LqPlan *plan;
    guint poses;
    Vertex *vertices;
    GArray *edges, *order;
} Graph;

static guint get_origin(const Graph *graph, const LqPlanBinding *binding) {
    return graph->poses + lq_plan_get_pose(graph->plan, binding);
}

static gboolean turns_by_aim(const LqChannelWriter *writer) {
    return writer->is_enabled && writer->aim && writer->channel == LQ_CHANNEL_ROTATION;
}

static void add_edge(Graph *graph, guint first, guint dependant) {
    if (first == LQ_NONE || !graph->vertices[first].moves)
        return;
    g_array_append_vals(graph->edges, &(Edge){dependant, graph->vertices[first].first_edge}, 1);
    graph->vertices[first].first_edge = graph->edges->len - 1;
    graph->vertices[dependant].in_degree++;
}

static void link_parents(Graph *graph) {
    const LqPlan *plan = graph->plan;
    g_array_set_size(graph->edges, 0);
    for (guint pose = 0; pose < graph->poses; pose++) {
        guint parent =
            pose < plan->world->nodes.count ? plan->world->nodes.items[pose].parent : LQ_NONE;
        gboolean is_bound = lq_plan_find_target(plan, pose) != LQ_NONE;
        graph->vertices[pose] =
            (Vertex){is_bound || (parent != LQ_NONE && graph->vertices[parent].moves), 0, LQ_NONE};
        graph->vertices[graph->poses + pose] = (Vertex){is_bound, 0, LQ_NONE};
        add_edge(graph, parent, is_bound ? graph->poses + pose : pose);
        add_edge(graph, graph->poses + pose, pose);
    }
    LQ_EACH_IN_ARRAY (const LqPlanAttachment, attachment, plan->attachments)
        if (attachment->is_enabled)
            add_edge(graph, lq_plan_get_pose(plan, attachment->parent),
                     get_origin(graph, attachment->binding));
}

static void link_aims(Graph *graph) {
    LQ_EACH_IN_ARRAY (const LqChannelWriter, writer, graph->plan->writers)
        if (turns_by_aim(writer))
            add_edge(graph,
                     lq_vec3_length(writer->track->aim->offset) > 0
                         ? lq_plan_get_pose(graph->plan, writer->aim)
                         : get_origin(graph, writer->aim),
                     lq_plan_get_pose(graph->plan, writer->binding));
}

/* Kahn's algorithm. Those in or behind a cycle are left waiting. */
static void sort(Graph *graph, gboolean has_aims) {
    link_parents(graph);
    if (has_aims)
        link_aims(graph);
    g_array_set_size(graph->order, 0);
    for (guint vertex = 0; vertex < 2 * graph->poses; vertex++)
        if (graph->vertices[vertex].moves && graph->vertices[vertex].in_degree == 0)
            g_array_append_val(graph->order, vertex);
    for (guint i = 0; i < graph->order->len; i++)
        for (guint next = graph->vertices[g_array_index(graph->order, guint, i)].first_edge;
             next != LQ_NONE;) {
            const Edge *edge = &g_array_index(graph->edges, Edge, next);
            if (--graph->vertices[edge->dependant].in_degree == 0)
                g_array_append_val(graph->order, edge->dependant);
            next = edge->next;
        }
}

static gboolean is_waiting(const Graph *graph, const LqPlanBinding *binding) {
    return graph->vertices[lq_plan_get_pose(graph->plan, binding)].in_degree > 0;
}

static void break_parent_cycles(LqPreparation *preparation, Graph *graph) {
    sort(graph, FALSE);
    LQ_EACH_IN_ARRAY (LqPlanAttachment, attachment, graph->plan->attachments) {
        if (!attachment->is_enabled || !is_waiting(graph, attachment->parent))
            continue;
        LqLocation where = lq_locate_attachment(preparation, attachment);
        lq_report(where, LQ_PROBLEM_CYCLE, _("Attach it to something that does not move with it"),
                  _("\"%s\" is attached to \"%s\", whose position depends on a cycle of parents"),
                  lq_name_binding(where, attachment->binding),
                  lq_name_binding(where, attachment->parent));
        attachment->is_enabled = FALSE;
    }
}

static gboolean break_aim_cycles(LqPreparation *preparation, const Graph *graph) {
    gboolean found = FALSE;
    LQ_EACH_IN_ARRAY (LqChannelWriter, writer, graph->plan->writers) {
        if (!turns_by_aim(writer) || !is_waiting(graph, writer->binding))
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

/* Marks `last` and each vertex that it depends on. The caller frees the flags. */
static gboolean *find_inputs(const Graph *graph, guint last) {
    gboolean *is_input = g_new0(gboolean, (gsize)2 * graph->poses);
    is_input[last] = TRUE;
    for (guint i = graph->order->len; i-- > 0;) {
        guint vertex = g_array_index(graph->order, guint, i);
        for (guint next = graph->vertices[vertex].first_edge; next != LQ_NONE;) {
            const Edge *edge = &g_array_index(graph->edges, Edge, next);
            is_input[vertex] |= is_input[edge->dependant];
            next = edge->next;
        }
    }
    return is_input;
}

/* Moves the indices into the plan, and leaves the array empty. */
static LqIndices keep_indices(LqPreparation *preparation, GArray *indices) {
    LqIndices kept = {lq_prepare_copy(preparation, indices), indices->len};
    g_array_set_size(indices, 0);
    return kept;
}

static gboolean moves_input(const Graph *graph, const LqChannelWriter *writer,
                            const gboolean *is_input) {
    if (!writer->mixer)
        return writer->channel <= LQ_CHANNEL_SCALE && is_input[get_origin(graph, writer->binding)];
    LQ_EACH (channel, writer->mixer->channels)
        if (is_input[graph->poses + lq_plan_get_target(graph->plan, channel->target)->pose])
            return TRUE;
    return FALSE;
}

/* What the marked vertices need, or with NULL all that moves. A marked origin needs its numbers. */
static LqPlanSubset make_subset(LqPreparation *preparation, const Graph *graph,
                                const gboolean *is_input) {
    const LqPlan *plan = graph->plan;
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(guint));
    LqPlanSubset subset;
    for (guint i = 0; i < plan->targets->len; i++)
        if (!is_input || is_input[graph->poses + lq_plan_get_target(plan, i)->pose])
            g_array_append_val(indices, i);
    subset.targets = keep_indices(preparation, indices);
    for (guint i = 0; i < plan->writers->len; i++) {
        const LqChannelWriter *writer = lq_plan_get_writer(plan, i);
        if (writer->is_enabled && (!is_input || moves_input(graph, writer, is_input)))
            g_array_append_val(indices, i);
    }
    subset.writers = keep_indices(preparation, indices);
    for (guint i = 0; i < plan->attachments->len; i++)
        if (!is_input || is_input[get_origin(graph, lq_plan_get_attachment(plan, i)->binding)])
            g_array_append_val(indices, i);
    subset.attachments = keep_indices(preparation, indices);
    LQ_EACH_IN_ARRAY (const guint, vertex, graph->order)
        if (*vertex < graph->poses && (!is_input || is_input[*vertex]))
            g_array_append_vals(indices, vertex, 1);
    subset.poses = keep_indices(preparation, indices);
    return subset;
}

/* The longest chain of lags that ends in this one, counted no further than `most`. */
static guint measure_lag_depth(const LqPlan *plan, const LqPlanAttachment *attachment, guint most) {
    guint depth = 0;
    if (attachment->lag == 0 || !attachment->is_enabled)
        return 0;
    LQ_EACH (index, attachment->inputs.attachments)
        if (depth + 1 < most)
            depth =
                MAX(depth, measure_lag_depth(plan, lq_plan_get_attachment(plan, *index), most - 1));
    return depth + 1;
}

static void refuse_lag(LqPreparation *preparation, LqPlanAttachment *attachment,
                       const char *fault) {
    lq_refuse(lq_locate_member(lq_locate_attachment(preparation, attachment), "lag"),
              LQ_PROBLEM_LIMIT, fault, _("Remove a lag"));
    attachment->lag = 0;
}

static void prepare_lags(LqPreparation *preparation, const Graph *graph) {
    LqPlan *plan = preparation->plan;
    guint count = 0;
    LQ_EACH_IN_ARRAY (LqPlanAttachment, attachment, plan->attachments) {
        if (attachment->lag == 0 || !attachment->is_enabled)
            continue;
        if (++count > MAX_LAGS) {
            refuse_lag(preparation, attachment, _("has a lag, and so do 256 others"));
            continue;
        }
        g_autofree gboolean *is_input =
            find_inputs(graph, lq_plan_get_pose(plan, attachment->parent));
        attachment->inputs = make_subset(preparation, graph, is_input);
    }
    LQ_EACH_IN_ARRAY (LqPlanAttachment, attachment, plan->attachments) {
        guint depth = measure_lag_depth(plan, attachment, MAX_LAG_DEPTH + 1);
        if (depth > MAX_LAG_DEPTH)
            refuse_lag(preparation, attachment, _("lags behind a chain of three others that lag"));
        else
            plan->lag_depth = MAX(plan->lag_depth, depth);
    }
}

void lq_prepare_pose_order(LqPreparation *preparation) {
    LqPlan *plan = preparation->plan;
    lq_prepare_charge(preparation, LQ_LIMIT_BYTES, plan->pose_targets->len * sizeof(guint));
    g_autofree Vertex *vertices = g_new0(Vertex, (gsize)2 * plan->pose_targets->len + 1);
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    Graph graph = {plan, plan->pose_targets->len, vertices, edges, order};
    if (plan->attachments->len > 0)
        break_parent_cycles(preparation, &graph);
    do
        sort(&graph, TRUE);
    while (break_aim_cycles(preparation, &graph));
    plan->moving = make_subset(preparation, &graph, NULL);
    prepare_lags(preparation, &graph);
}
