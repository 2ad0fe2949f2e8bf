/* From bindings to targets, and the base values of their channels. */
#include "base/spelling.h"
#include "eval/prepare/prepare.h"

static void append_base_value(LqPlan *plan, const LqNode *node, const LqProperty *property) {
    LqValue value = lq_node_get_base_value(node, property);
    double numbers[4];
    lq_value_to_numbers(property, &value, numbers);
    g_array_append_vals(plan->base, numbers, lq_property_count_numbers(property));
}

static guint make_target(LqPreparation *preparation, guint node, gboolean is_joint) {
    LqPlan *plan = preparation->plan;
    if (node != LQ_NONE && lq_plan_find_target(plan, node) != LQ_NONE)
        return lq_plan_find_target(plan, node);
    LqPlanTarget target = {node == LQ_NONE ? NULL : &plan->world->nodes.items[node],
                           node == LQ_NONE ? plan->pose_targets->len : node, plan->base->len,
                           .is_joint = is_joint};
    g_array_set_size(plan->pose_targets, MAX(plan->pose_targets->len, target.pose + 1));
    g_array_index(plan->pose_targets, guint, target.pose) = plan->targets->len + 1;
    for (LqChannel channel = 0; channel < (is_joint ? LQ_CHANNEL_SCALE + 1 : LQ_CHANNEL_COUNT);
         channel++)
        append_base_value(plan, target.node, &lq_channels[channel]);
    if (target.node && !is_joint)
        LQ_EACH (property, target.node->properties)
            append_base_value(plan, target.node, property);
    target.size = plan->base->len - target.block;
    g_array_append_val(plan->targets, target);
    lq_prepare_charge(preparation, LQ_LIMIT_BYTES, sizeof target + target.size * sizeof(double));
    return plan->targets->len - 1;
}

guint lq_prepare_target(LqPreparation *preparation, guint node) {
    return make_target(preparation, node, FALSE);
}

guint lq_prepare_joint(LqPreparation *preparation, guint node) {
    return make_target(preparation, node, TRUE);
}

static void report_unknown_channel(const LqNode *node, const LqPlanBinding *binding,
                                   const char *channel, LqLocation where) {
    g_autoptr(GPtrArray) paths = lq_node_list_properties(node);
    for (guint i = 0; i < paths->len; i++)
        paths->pdata[i] = (char *)((const LqProperty *)paths->pdata[i])->path;
    LqProblem *problem = lq_report(
        where, LQ_PROBLEM_BAD_CHANNEL, NULL, _("\"%s\" has no channel \"%s\""),
        lq_name_binding(where, binding), lq_name_channel(where.preparation->problems, channel));
    lq_problem_suggest(problem, channel, paths);
    lq_problem_set_editor_repair(problem, _("Choose another channel, or remove it"));
}

const LqProperty *lq_resolve_channel(const LqScope *scope, const LqPlanBinding *binding,
                                     const char *channel, LqLocation where) {
    LqPlanTarget *target = lq_plan_get_target(scope->plan, binding->target);
    const LqProperty *property = lq_node_find_property(target->node, channel);
    if (!property) {
        report_unknown_channel(target->node, binding, channel, where);
    } else if (!property->writable) {
        lq_report(where, LQ_PROBLEM_BAD_CHANNEL,
                  _("Leave it alone, or make it writable in the World"),
                  _("%s of \"%s\" is not writable"),
                  lq_name_property(where.preparation->problems, property),
                  lq_name_binding(where, binding));
    } else if (target->node && target->node->matrix &&
               lq_property_get_channel(property) <= LQ_CHANNEL_SCALE) {
        lq_report(where, LQ_PROBLEM_BAD_CHANNEL, _("Move its parent or its children instead"),
                  _("\"%s\" cannot be moved, because its matrix has a shear or a zero scale"),
                  lq_name_binding(where, binding));
    } else {
        if (!target->used_properties)
            target->used_properties = g_ptr_array_new();
        g_ptr_array_add(target->used_properties, (gpointer)property);
        return property;
    }
    return NULL;
}

LqChannelWriter lq_writer_start(const LqScope *scope, const LqPlanBinding *binding,
                                const LqProperty *property, const char *id) {
    lq_prepare_charge(scope->preparation, LQ_LIMIT_BYTES, sizeof(LqChannelWriter));
    return (LqChannelWriter){
        .id = lq_scope_qualify(scope, id),
        .timeline = scope->timeline,
        .binding = binding,
        .property = property,
        .channel = lq_property_get_channel(property),
        .slot = lq_target_get_slot(lq_plan_get_target(scope->plan, binding->target), property),
    };
}

/* A World node is shared, so a child's base value for it holds only while the child is active. */
static void add_base_writer(const LqScope *scope, const LqPlanBinding *binding,
                            const LqProperty *property, const LqValue *value, LqLocation where) {
    LqChannelWriter writer = lq_writer_start(scope, binding, property, where.id);
    LqKey key = {.value = *value};
    writer.is_enabled =
        lq_prepare_curve(&(LqKeyContext){scope, where, property}, (LqKeys){&key, 1}, &writer.curve);
    if (writer.is_enabled)
        g_array_append_val(scope->plan->writers, writer);
}

static guint count_uses(const LqPlanTarget *target, const LqProperty *property) {
    LqChannel channel = lq_property_get_channel(property);
    const LqProperty *alias = channel == LQ_CHANNEL_FOV_Y ? &lq_channels[LQ_CHANNEL_FOCAL_LENGTH]
                              : channel == LQ_CHANNEL_FOCAL_LENGTH ? &lq_channels[LQ_CHANNEL_FOV_Y]
                                                                   : property;
    guint count = 0;
    for (guint i = 0; i < target->used_properties->len; i++)
        count += target->used_properties->pdata[i] == property ||
                 target->used_properties->pdata[i] == alias;
    return count;
}

static void apply_base(const LqScope *scope, const LqPlanBinding *binding, const LqBaseValue *base,
                       LqLocation where) {
    const LqProperty *property = lq_resolve_channel(scope, binding, base->channel, where);
    LqPlanTarget *target = lq_plan_get_target(scope->plan, binding->target);
    LqProblems *problems = scope->preparation->problems;
    if (!property)
        return;
    if (!lq_property_allows(property, &base->value)) {
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Change the value"),
                  _("%s has a bad base value: %s"), lq_subject(where),
                  lq_property_describe_fault(problems, property, &base->value));
    } else if (scope->parent && target->node) {
        add_base_writer(scope, binding, property, &base->value, where);
    } else if (count_uses(target, property) > 1) {
        lq_report(where, LQ_PROBLEM_CONFLICT,
                  _("Keep one. A focal length and a field of view count as the same"),
                  _("%s has two base values for %s"), lq_subject(where),
                  lq_name_property(problems, property));
    } else {
        lq_value_to_numbers(
            property, &base->value,
            &g_array_index(scope->plan->base, double, lq_target_get_slot(target, property)));
        lq_channels_add(&target->written, lq_property_get_channel(property));
    }
}

static gboolean check_members(const LqBinding *binding, LqLocation where) {
    gboolean names_node = binding->node_path.count > 0 || binding->node_index;
    const char *unexpected = binding->kind == LQ_BINDING_CAMERA && binding->object ? "object"
                             : binding->kind != LQ_BINDING_NODE && names_node      ? "node"
                             : binding->sha256 && !binding->node_index             ? "sha256"
                                                                                   : NULL;
    if (unexpected)
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Remove it, or change the binding's \"kind\""),
                  _("%s has the member \"%s\", which does not apply to it"), lq_subject(where),
                  unexpected);
    return unexpected == NULL;
}

static guint find_node(const LqScope *scope, const LqBinding *binding, LqLocation where) {
    LqPreparation *preparation = scope->preparation;
    if (!preparation->index)
        preparation->index = lq_world_index_new(scope->plan->world);
    g_autoptr(GError) error = NULL;
    guint node = lq_world_index_resolve(preparation->index, binding, &error);
    if (node != LQ_NONE)
        return node;
    const char *cause = error->message;
    LqBinding object = {.kind = LQ_BINDING_OBJECT, .object = binding->object};
    if (binding->object && lq_world_index_resolve(preparation->index, &object, NULL) == LQ_NONE)
        cause = lq_phrase_with_label(preparation->problems, cause, _("It is not in the World"));
    lq_report(where, LQ_PROBLEM_MISSING_TARGET, _("Bind it again, or remove it"),
              _("%s has lost its object. %s"), lq_subject(where), cause)
        ->offers = scope->parent ? LQ_REPAIR_NONE : LQ_REPAIR_REBIND;
    return LQ_NONE;
}

static const LqPlanBinding *add_own(const LqScope *scope, const LqBinding *binding) {
    LqLocation where = lq_locate(scope, LQ_PART_BINDING, binding->id);
    guint node = LQ_NONE;
    if (!check_members(binding, where))
        return NULL;
    if (binding->kind != LQ_BINDING_CAMERA) {
        node = find_node(scope, binding, where);
        if (node == LQ_NONE)
            return NULL;
    }
    LqPlanBinding *built = lq_prepare_alloc(scope->preparation, 1, sizeof *built);
    *built = (LqPlanBinding){lq_scope_qualify(scope, binding->id), node,
                             node == LQ_NONE || scope->plan->world->nodes.items[node].lens,
                             lq_prepare_target(scope->preparation, node)};
    g_ptr_array_add(scope->plan->bindings, built);
    g_hash_table_insert(scope->plan->bindings_by_id, (char *)built->id, built);
    LQ_EACH (base, binding->base)
        apply_base(scope, built, base, lq_locate_member(where, "base"));
    return built;
}

/* The id of the parent's binding that stands for this one of a child, or NULL. */
static const char *find_in_parent(const LqScope *scope, const char *id) {
    const LqSubsequence *instance = scope->timeline->instance;
    if (!scope->parent)
        return NULL;
    LQ_EACH (override, instance->binding_overrides)
        if (g_str_equal(override->child, id))
            return override->parent;
    return instance->inherit_bindings &&
                   g_hash_table_contains(scope->parent->built[LQ_PART_BINDING], id)
               ? id
               : NULL;
}

static void count_camera(LqPlanTimeline *timeline, const LqPlanBinding *binding) {
    if (!binding || !binding->is_camera ||
        (timeline->only_camera && timeline->only_camera->target == binding->target))
        return;
    timeline->only_camera = ++timeline->camera_count == 1 ? binding : NULL;
}

void lq_prepare_bindings(LqScope *scope) {
    lq_prepare_charge(scope->preparation, LQ_LIMIT_BINDINGS, scope->sequence->bindings.count);
    LQ_EACH_PART (LqBinding, binding, scope, LQ_PART_BINDING) {
        const char *inherited = find_in_parent(scope, binding->id);
        const LqPlanBinding *built = inherited
                                         ? lq_scope_find(scope->parent, LQ_PART_BINDING, inherited)
                                         : add_own(scope, binding);
        g_hash_table_insert(scope->built[LQ_PART_BINDING], (char *)binding->id, (gpointer)built);
        count_camera(scope->timeline, built);
    }
    LQ_EACH_PART (LqBinding, binding, scope, LQ_PART_BINDING)
        if (!find_in_parent(scope, binding->id))
            lq_prepare_attachment(scope, binding);
}
