/* Paths, measured, and the rails that travel them. */
#include "eval/curve/curve-bounds.h"
#include "eval/prepare/prepare.h"

/* A typed distance may pass the end of a path by this many metres, and then stops there. */
#define END_TOLERANCE 1e-3

static gboolean check_points(const LqPath *path, LqLocation where) {
    if (path->points.count == 0) {
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Give it two or more"),
                  _("The path has no points"));
        return FALSE;
    }
    LQ_EACH (point, path->points)
        if (!lq_constraint_allows(LQ_CONSTRAINT_NONE, lq_vec3_length(*point))) {
            lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Move it"),
                      _("A point is not within 1e30 of the origin"));
            return FALSE;
        }
    return TRUE;
}

static LqMeasuredPath *add_route(const LqScope *scope, const LqPath *path) {
    LqLocation where = lq_locate(scope, LQ_PART_PATH, path->id);
    if (!check_points(path, where) ||
        !lq_prepare_charge(scope->preparation, LQ_LIMIT_KEYS, path->points.count))
        return NULL;
    LqMeasuredPath *route = lq_measured_path_new(path);
    g_ptr_array_add(scope->plan->routes, route);
    lq_prepare_charge(scope->preparation, LQ_LIMIT_BYTES, lq_measured_path_count_bytes(route));
    if (!scope->parent)
        g_hash_table_insert(scope->plan->root_routes, (char *)path->id, route);
    guint repeats = lq_measured_path_count_repeated_points(route);
    if (repeats > 0)
        lq_problem_make_warning(lq_report(
            where, LQ_PROBLEM_REPEATED_POINT, _("For a pause, key the rail's distance"),
            g_dngettext(GETTEXT_PACKAGE, "%u point repeats its neighbour, and is passed over",
                        "%u points repeat their neighbours, and are passed over", repeats),
            repeats));
    return route;
}

LqInterval lq_rail_bound_distance(const LqPlanRail *rail) {
    return rail->distance.count > 0
               ? lq_curve_bound(&rail->distance)
               : (LqInterval){fmin(rail->from, rail->to), fmax(rail->from, rail->to)};
}

gboolean lq_check_rail_distances(LqLocation where, const LqPlanRail *rail, LqInterval distances) {
    const LqPath *path = lq_sequence_find(where.sequence, LQ_PART_PATH, rail->rail->path);
    double length = lq_measured_path_get_length(rail->route);
    double slack = path->closed && length > 0 ? LQ_MAX_MAGNITUDE : END_TOLERANCE;
    if (distances.low >= -slack && distances.high <= length + slack)
        return TRUE;
    lq_problem_add_id(
        lq_report(where, LQ_PROBLEM_BAD_VALUE, _("Keep to the path's length, or lengthen it"),
                  _("The distance %.9g is off the path \"%s\", which is %.9g m long"),
                  distances.low >= -slack ? distances.high : distances.low, path->id, length),
        path->id);
    return FALSE;
}

gboolean lq_check_rail_frames(LqLocation where, const LqPlanRail *rail, LqInterval distances) {
    double at;
    LqProblem *problem = NULL;
    if (lq_measured_path_find_singularity(rail->route, LQ_SINGULARITY_CUSP, distances.low,
                                          distances.high, &at))
        problem =
            lq_report(where, LQ_PROBLEM_CUSP, _("Move a point aside, or key or aim the rotation"),
                      _("The rail \"%s\" has no direction at %.6g m: its path \"%s\" has a cusp "
                        "there, or never moves"),
                      rail->rail->id, at, rail->rail->path);
    else if (rail->rail->up == LQ_UP_LEVEL &&
             lq_measured_path_find_singularity(rail->route, LQ_SINGULARITY_VERTICAL, distances.low,
                                               distances.high, &at))
        problem = lq_report(
            where, LQ_PROBLEM_VERTICAL_TANGENT, _("Set the rail's \"up\" to \"transported\""),
            _("The rail \"%s\" has no level horizon at %.6g m: its path \"%s\" is vertical there"),
            rail->rail->id, at, rail->rail->path);
    if (problem)
        lq_problem_add_id(problem, rail->rail->id);
    return problem == NULL;
}

static gboolean lay_distance(const LqScope *scope, LqPlanRail *placed, LqLocation where) {
    LqNumbers distance = placed->rail->distance;
    LqKeys keys = placed->rail->distance_keys;
    if (distance.count != 0 && (distance.count != 2 || keys.count > 0)) {
        lq_report(where, LQ_PROBLEM_BAD_VALUE,
                  _("Give [from, to], or \"distance_keys\", or neither"),
                  _("The rail's distance is not plain"));
        return FALSE;
    }
    placed->from = distance.count ? distance.items[0] : 0;
    placed->to = distance.count ? distance.items[1] : lq_measured_path_get_length(placed->route);
    return lq_prepare_number_curve(scope, lq_locate_member(where, "distance_keys"), NULL, keys,
                                   &placed->distance) &&
           lq_check_rail_distances(where, placed, lq_rail_bound_distance(placed));
}

gboolean lq_prepare_roll(const LqScope *scope, LqLocation where, const LqTrack *track, double roll,
                         LqKeys keys, LqCurve *out) {
    if (roll == 0 || keys.count == 0)
        return lq_prepare_number_curve(scope, lq_locate_member(where, "roll_keys"), track, keys,
                                       out);
    lq_report(where, LQ_PROBLEM_CONFLICT, _("Remove one"),
              _("Both \"roll\" and \"roll_keys\" are given"));
    return FALSE;
}

static LqPlanRail *add_rail(const LqScope *scope, const LqRail *rail) {
    LqLocation where = lq_locate(scope, LQ_PART_RAIL, rail->id);
    LqPlanRail *placed = lq_prepare_alloc(scope->preparation, 1, sizeof *placed);
    *placed = (LqPlanRail){lq_scope_qualify(scope, rail->id), rail, scope->timeline,
                           lq_scope_resolve(scope, LQ_PART_PATH, rail->path, where)};
    gboolean is_sound = lq_check_range(where, rail->range);
    is_sound &= placed->route && lay_distance(scope, placed, where);
    is_sound &= lq_prepare_roll(scope, where, NULL, rail->roll, rail->roll_keys, &placed->roll);
    if (!is_sound)
        return NULL;
    g_ptr_array_add(scope->plan->rails, placed);
    return placed;
}

void lq_prepare_rails(LqScope *scope) {
    LQ_EACH_PART (path, scope, LQ_PART_PATH, scope->sequence->paths)
        g_hash_table_insert(scope->parts[LQ_PART_PATH], (char *)(*path)->id,
                            add_route(scope, *path));
    LQ_EACH_PART (rail, scope, LQ_PART_RAIL, scope->sequence->rails)
        g_hash_table_insert(scope->parts[LQ_PART_RAIL], (char *)(*rail)->id,
                            add_rail(scope, *rail));
}
