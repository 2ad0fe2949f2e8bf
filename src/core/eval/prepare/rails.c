/* Paths, measured, and the rails that travel them. */
#include "eval/curve/curve-bounds.h"
#include "eval/prepare/prepare.h"

/* A typed distance may pass the end of a path by this many metres, and then stops there. */
#define END_TOLERANCE 1e-3

static gboolean check_points(const LqPath *path, LqLocation where) {
    LQ_EACH (point, path->points)
        if (!lq_constraint_allows(LQ_CONSTRAINT_NONE, lq_vec3_length(*point)))
            return lq_refuse(where, LQ_PROBLEM_BAD_VALUE,
                             _("has a point more than 1e30 m from the origin"),
                             _("Move the point"));
    return path->points.count > 0 ||
           lq_refuse(where, LQ_PROBLEM_BAD_VALUE, _("has no points"), _("Give it two or more"));
}

static LqMeasuredPath *add_path(const LqScope *scope, const LqPath *path) {
    LqLocation where = lq_locate(scope, LQ_PART_PATH, path->id);
    if (!check_points(path, where) ||
        !lq_prepare_charge(scope->preparation, LQ_LIMIT_KEYS, path->points.count))
        return NULL;
    LqMeasuredPath *measured = lq_measured_path_new(path);
    g_ptr_array_add(scope->plan->paths, measured);
    lq_prepare_charge(scope->preparation, LQ_LIMIT_BYTES, lq_measured_path_count_bytes(measured));
    if (!scope->parent)
        g_hash_table_insert(scope->plan->root_paths, (char *)path->id, measured);
    guint repeats = lq_measured_path_count_repeated_points(measured);
    if (repeats > 0)
        lq_problem_make_warning(
            lq_report(where, LQ_PROBLEM_REPEATED_POINT, _("For a pause, key the rail's distance"),
                      _("%s skips the points that repeat their neighbour (%u of %u)"),
                      lq_subject(where), repeats, path->points.count));
    return measured;
}

LqInterval lq_rail_bound_distance(const LqPlanRail *rail) {
    return rail->distance.count > 0
               ? lq_curve_bound(&rail->distance)
               : (LqInterval){fmin(rail->from, rail->to), fmax(rail->from, rail->to)};
}

gboolean lq_check_rail_distances(LqLocation where, const LqPlanRail *rail, LqInterval distances) {
    const LqPath *path = lq_sequence_find(where.sequence, LQ_PART_PATH, rail->rail->path);
    double length = lq_measured_path_get_length(rail->measured);
    double slack = path->closed && length > 0 ? LQ_MAX_MAGNITUDE : END_TOLERANCE;
    if (distances.low >= -slack && distances.high <= length + slack)
        return TRUE;
    lq_problem_add_id(
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Shorten the distance, or lengthen the path"),
                  _("%s goes to %.9g m along the path \"%s\", which is %.9g m long"),
                  lq_subject(where), distances.low >= -slack ? distances.high : distances.low,
                  lq_name_sibling(where, LQ_PART_PATH, path->id), length),
        path->id);
    return FALSE;
}

gboolean lq_check_rail_frames(LqLocation where, const LqPlanRail *rail, LqInterval distances) {
    double at;
    LqProblem *problem = NULL;
    if (lq_measured_path_find_singularity(rail->measured, LQ_SINGULARITY_CUSP, distances.low,
                                          distances.high, &at))
        problem =
            lq_report(where, LQ_PROBLEM_CUSP, _("Move a point aside, or key or aim the rotation"),
                      _("The rail \"%s\" has no direction at %.6g m: its path \"%s\" doubles back "
                        "there, or has no length"),
                      lq_name_sibling(where, LQ_PART_RAIL, rail->rail->id), at,
                      lq_name_sibling(where, LQ_PART_PATH, rail->rail->path));
    else if (rail->rail->up == LQ_UP_LEVEL &&
             lq_measured_path_find_singularity(rail->measured, LQ_SINGULARITY_VERTICAL,
                                               distances.low, distances.high, &at))
        problem = lq_report(
            where, LQ_PROBLEM_VERTICAL_TANGENT,
            lq_phrase_with_label(where.preparation->problems,
                                 _("Set the rail's \"up\" to \"transported\""),
                                 _("Set the rail's Horizon to Follows the Path")),
            _("The rail \"%s\" has no level horizon at %.6g m: its path \"%s\" is vertical there"),
            lq_name_sibling(where, LQ_PART_RAIL, rail->rail->id), at,
            lq_name_sibling(where, LQ_PART_PATH, rail->rail->path));
    if (problem)
        lq_problem_add_id(problem, rail->rail->id);
    return problem == NULL;
}

static gboolean build_distance(const LqScope *scope, LqPlanRail *built, LqLocation where) {
    LqNumbers distance = built->rail->distance;
    LqKeys keys = built->rail->distance_keys;
    if (distance.count != 0 && (distance.count != 2 || keys.count > 0))
        return lq_refuse(where, LQ_PROBLEM_BAD_VALUE,
                         _("must travel either between two distances or by keys"),
                         lq_phrase_with_label(
                             where.preparation->problems,
                             _("Give \"distance\": [from, to], or \"distance_keys\", or neither"),
                             _("Choose again how it travels")));
    built->from = distance.count ? distance.items[0] : 0;
    built->to = distance.count ? distance.items[1] : lq_measured_path_get_length(built->measured);
    return lq_prepare_number_curve(scope, lq_locate_member(where, "distance_keys"), NULL, keys,
                                   &built->distance) &&
           lq_check_rail_distances(where, built, lq_rail_bound_distance(built));
}

gboolean lq_prepare_roll(const LqScope *scope, LqLocation where, const LqTrack *track, double roll,
                         LqKeys keys, LqCurve *out) {
    if (roll == 0 || keys.count == 0)
        return lq_prepare_number_curve(scope, lq_locate_member(where, "roll_keys"), track, keys,
                                       out);
    return lq_refuse(where, LQ_PROBLEM_CONFLICT, _("has both a fixed roll and roll keys"),
                     _("Remove one"));
}

static LqPlanRail *add_rail(const LqScope *scope, const LqRail *rail) {
    LqLocation where = lq_locate(scope, LQ_PART_RAIL, rail->id);
    LqPlanRail *built = lq_prepare_alloc(scope->preparation, 1, sizeof *built);
    *built = (LqPlanRail){lq_scope_qualify(scope, rail->id), rail, scope->timeline,
                          lq_scope_find(scope, LQ_PART_PATH, rail->path)};
    gboolean is_valid = built->measured && build_distance(scope, built, where);
    is_valid &= lq_prepare_roll(scope, where, NULL, rail->roll, rail->roll_keys, &built->roll);
    if (!is_valid)
        return NULL;
    g_ptr_array_add(scope->plan->rails, built);
    return built;
}

void lq_prepare_rails(LqScope *scope) {
    LQ_EACH_PART (LqPath, path, scope, LQ_PART_PATH)
        g_hash_table_insert(scope->built[LQ_PART_PATH], (char *)path->id, add_path(scope, path));
    LQ_EACH_PART (LqRail, rail, scope, LQ_PART_RAIL)
        g_hash_table_insert(scope->built[LQ_PART_RAIL], (char *)rail->id, add_rail(scope, rail));
}
