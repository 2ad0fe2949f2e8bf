#include "model/world-check.h"

static gboolean is_unit(LqQuat rotation) {
    return fabs(sqrt(lq_quat_dot(rotation, rotation)) - 1) <= LQ_ROTATION_TOLERANCE;
}

static gboolean is_valid_lens(const LqLens *lens) {
    for (LqChannel channel = 0; channel < LQ_CHANNEL_COUNT; channel++) {
        const LqProperty *property = &lq_channels[channel];
        /* glTF lets an orthographic camera see from its own plane. */
        LqConstraint constraint =
            channel == LQ_CHANNEL_NEAR && lens->projection == LQ_PROJECTION_ORTHOGRAPHIC
                ? LQ_CONSTRAINT_NOT_NEGATIVE
                : property->constraint;
        if (property->group == LQ_GROUP_LENS && property->type == LQ_TYPE_FLOAT &&
            !lq_constraint_allows(constraint, lq_channel_get(channel, lens).number))
            return FALSE;
    }
    return lens->near < lens->far;
}

gboolean lq_view_is_valid(const LqView *view) {
    return lq_constraint_allows(LQ_CONSTRAINT_NONE, lq_vec3_length(view->translation)) &&
           is_unit(view->rotation) && is_valid_lens(&view->lens);
}

static gboolean check_properties(const LqNode *node, GError **error) {
    if (node->morph_count > node->properties.count)
        return lq_fail(error, LQ_ERROR_INVALID, _("The node lacks some of its morph weights"));
    for (guint i = 0; i < node->properties.count; i++) {
        const LqProperty *property = &node->properties.items[i];
        if (i < node->morph_count && property->type != LQ_TYPE_FLOAT)
            return lq_fail(error, LQ_ERROR_INVALID, _("A morph weight of the node is not a float"));
        if (!(i < node->morph_count ? lq_property_check_value(property, &property->value, error)
                                    : lq_property_check_declaration(property, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean check_node(const LqWorld *world, guint number, GHashTable *ids, GError **error) {
    const LqNode *node = &world->nodes.items[number];
    guint model_root =
        node->model < world->models.count ? world->models.items[node->model].object : LQ_NONE;
    if ((node->parent != LQ_NONE && node->parent >= number) ||
        (model_root != LQ_NONE && model_root >= number) ||
        (node->model != LQ_NONE && node->model >= world->models.count))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("The node's parent or model must come before it"));
    if (node->id && !g_hash_table_add(ids, g_ascii_strdown(node->id, -1)))
        return lq_fail(error, LQ_ERROR_INVALID, _("The id \"%s\" is used twice"), node->id);
    if (!is_unit(node->local.rotation))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("The node's rotation must be a quaternion of length 1"));
    if (node->lens && !is_valid_lens(node->lens))
        return lq_fail(error, LQ_ERROR_INVALID,
                       _("The node's lens has a value out of range, or its near plane is not in "
                         "front of its far plane"));
    return check_properties(node, error);
}

static gboolean has_valid_animations(const LqWorld *world) {
    LQ_EACH (model, world->models)
        LQ_EACH (index, model->animations)
            if (*index >= world->animations.count)
                return FALSE;
    LQ_EACH (animation, world->animations)
        if (!lq_animation_is_valid(*animation))
            return FALSE;
    return TRUE;
}

gboolean lq_world_check(const LqWorld *world, const char *file, LqProblems *problems) {
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gboolean is_valid = has_valid_animations(world);
    if (!is_valid)
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, NULL,
                        _("An animation of the World is malformed"));
    for (guint i = 0; i < world->nodes.count; i++) {
        g_autoptr(GError) error = NULL;
        if (check_node(world, i, ids, &error))
            continue;
        g_autofree char *place = g_strdup_printf(_("node %u of the World"), i);
        lq_problems_add(problems, LQ_PROBLEM_BAD_VALUE, file, place, "%s", error->message);
        is_valid = FALSE;
    }
    return is_valid;
}
