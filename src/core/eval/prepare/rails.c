/* Paths, measured, and the rails that travel them. */
#include "eval/curve-bounds.h"
#include "eval/prepare/prepare.h"

/* A typed distance may pass the end of a path by this many metres, and then stops there. */
#define END_TOLERANCE 1e-3

static gboolean check_points(const LqPath *path, LqSite site) {
    if (path->points.count == 0) {
        lq_report(site, LQ_PROBLEM_BAD_VALUE, _("Give it two or more"),
                  _("The path has no points"));
        return FALSE;
    }
    LQ_EACH (point, path->points)
        if (!lq_constraint_allows(LQ_CONSTRAINT_NONE, lq_vec3_length(*point))) {
            lq_report(site, LQ_PROBLEM_BAD_VALUE, _("Move it"),
                      _("A point is not within 1e30 of the origin"));
            return FALSE;
        }
    return TRUE;
}

static LqRoute *add_route(const LqScope *scope, const LqPath *path) {
    LqSite site = lq_site(scope, LQ_PART_PATH, path->id);
    if (!check_points(path, site) ||
        !lq_prepare_use(scope->preparation, LQ_USE_KEYS, path->points.count))
        return NULL;
    LqRoute *route = lq_route_new(path);
    g_ptr_array_add(scope->plan->routes, route);
    lq_prepare_use(scope->preparation, LQ_USE_BYTES, lq_route_count_bytes(route));
    if (!scope->parent)
        g_hash_table_insert(scope->plan->root_routes, (char *)path->id, route);
    guint repeats = lq_route_count_repeated_points(route);
    if (repeats > 0)
        lq_problem_make_warning(lq_report(
            site, LQ_PROBLEM_REPEATED_POINT, _("For a pause, key the rail's distance"),
            g_dngettext(GETTEXT_PACKAGE, "%u point repeats its neighbour, and is passed over",
                        "%u points repeat their neighbours, and are passed over", repeats),
            repeats));
    return route;
}

LqInterval lq_rail_bound_distance(const LqPlacedRail *rail) {
    return rail->distance.count > 0
               ? lq_curve_bound(&rail->distance)
               : (LqInterval){fmin(rail->from, rail->to), fmax(rail->from, rail->to)};
}

gboolean lq_check_rail_distances(LqSite site, const LqPlacedRail *rail, LqInterval distances) {
    const LqPath *path = lq_sequence_find(site.sequence, LQ_PART_PATH, rail->rail->path);
    double length = lq_route_get_length(rail->route);
    double slack = path->closed && length > 0 ? LQ_MAX_MAGNITUDE : END_TOLERANCE;
    if (distances.low >= -slack && distances.high <= length + slack)
        return TRUE;
    lq_problem_add_id(
        lq_report(site, LQ_PROBLEM_BAD_VALUE, _("Keep to the path's length, or lengthen it"),
                  _("The distance %.9g is off the path \"%s\", which is %.9g m long"),
                  distances.low >= -slack ? distances.high : distances.low, path->id, length),
        path->id);
    return FALSE;
}

gboolean lq_check_rail_frames(LqSite site, const LqPlacedRail *rail, LqInterval distances) {
    double at;
    LqProblem *problem = NULL;
    if (lq_route_find_hazard(rail->route, LQ_HAZARD_CUSP, distances.low, distances.high, &at))
        problem =
            lq_report(site, LQ_PROBLEM_CUSP, _("Move a point aside, or key or aim the rotation"),
                      _("The rail \"%s\" has no direction at %.6g m: its path \"%s\" has a cusp "
                        "there, or never moves"),
                      rail->rail->id, at, rail->rail->path);
    else if (rail->rail->up == LQ_UP_LEVEL &&
             lq_route_find_hazard(rail->route, LQ_HAZARD_VERTICAL, distances.low, distances.high,
                                  &at))
        problem = lq_report(
            site, LQ_PROBLEM_VERTICAL_TANGENT, _("Set the rail's \"up\" to \"transported\""),
            _("The rail \"%s\" has no level horizon at %.6g m: its path \"%s\" is vertical there"),
            rail->rail->id, at, rail->rail->path);
    if (problem)
        lq_problem_add_id(problem, rail->rail->id);
    return problem == NULL;
}

static gboolean lay_distance(const LqScope *scope, LqPlacedRail *placed, LqSite site) {
    LqNumbers distance = placed->rail->distance;
    LqKeys keys = placed->rail->distance_keys;
    if (distance.count != 0 && (distance.count != 2 || keys.count > 0)) {
        lq_report(site, LQ_PROBLEM_BAD_VALUE,
                  _("Give [from, to], or \"distance_keys\", or neither"),
                  _("The rail's distance is not plain"));
        return FALSE;
    }
    placed->from = distance.count ? distance.items[0] : 0;
    placed->to = distance.count ? distance.items[1] : lq_route_get_length(placed->route);
    return lq_prepare_number_curve(scope, lq_site_within(site, "distance_keys"), NULL, keys,
                                   &placed->distance) &&
           lq_check_rail_distances(site, placed, lq_rail_bound_distance(placed));
}

gboolean lq_prepare_roll(const LqScope *scope, LqSite site, const LqTrack *track, double roll,
                         LqKeys keys, LqCurve *out) {
    if (roll == 0 || keys.count == 0)
        return lq_prepare_number_curve(scope, lq_site_within(site, "roll_keys"), track, keys, out);
    lq_report(site, LQ_PROBLEM_CONFLICT, _("Remove one"),
              _("Both \"roll\" and \"roll_keys\" are given"));
    return FALSE;
}

static LqPlacedRail *add_rail(const LqScope *scope, const LqRail *rail) {
    LqSite site = lq_site(scope, LQ_PART_RAIL, rail->id);
    LqPlacedRail *placed = lq_prepare_alloc(scope->preparation, 1, sizeof *placed);
    *placed = (LqPlacedRail){lq_scope_qualify(scope, rail->id), rail, scope->timeline,
                             lq_scope_resolve(scope, LQ_PART_PATH, rail->path, site)};
    gboolean is_sound = lq_check_range(site, rail->range);
    is_sound &= placed->route && lay_distance(scope, placed, site);
    is_sound &= lq_prepare_roll(scope, site, NULL, rail->roll, rail->roll_keys, &placed->roll);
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
