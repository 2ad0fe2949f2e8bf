#include "grid.h"

/* Lines fade out at these distances, in heights of the view. */
#define FINE_RANGE 10
#define COARSE_RANGE 25
/* Fading goes by steps, so that a line is a few strokes. */
#define SHADES 8
/* A floor that lies on the grid, or within this part of the view's height, does not hide it. */
#define CLEARANCE 0.02
#define BISECTIONS 4

typedef struct {
    const LqScreen *screen;
    const LqRayScene *rays;
    double stride;
    GArray *lines;
    /* Of the line being traced. */
    LqGridRole role;
    double reach, strength;
    LqPoint ends[2];
} Tracer;

static double get_height(const LqScreen *screen) {
    const LqView *view = &screen->view;
    return fmax(fabs(view->translation.y), 10 * view->lens.near);
}

/* The metres between the finest lines: the power of ten that suits the view's height. */
static double get_spacing(const LqScreen *screen) {
    return pow(10, floor(log10(get_height(screen))));
}

/* At a fraction of the way along the line: 0 where it is hidden, up to SHADES. */
static int find_shade(const Tracer *tracer, double t) {
    LqRay ray =
        lq_screen_get_ray(tracer->screen, lq_point_lerp(tracer->ends[0], tracer->ends[1], t));
    LqVec3 ground;
    if (!lq_ray_intersect_plane(ray, (LqVec3){0}, (LqVec3){0, 1, 0}, &ground))
        return 0;
    double distance = lq_vec3_distance(ray.origin, ground);
    double fade = fmax(1 - distance / tracer->reach, 0);
    int shade = (int)round(SHADES * tracer->strength * fmin(1.5 * fade, 1));
    ray.length = distance * (1 - CLEARANCE);
    LqRayHit hit;
    return shade == 0 || lq_ray_scene_cast(tracer->rays, ray, LQ_FACES_DRAWN, &hit) ? 0 : shade;
}

static double find_edge(const Tracer *tracer, double shown, double hidden) {
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (shown + hidden) / 2;
        *(find_shade(tracer, middle) > 0 ? &shown : &hidden) = middle;
    }
    return shown;
}

static void add_segment(const Tracer *tracer, double from, double to, int shade) {
    LqGridLine line = {lq_point_lerp(tracer->ends[0], tracer->ends[1], from),
                       lq_point_lerp(tracer->ends[0], tracer->ends[1], to), tracer->role,
                       (double)shade / SHADES};
    if (shade > 0 && to > from)
        g_array_append_val(tracer->lines, line);
}

static void trace_line(Tracer *tracer, LqVec3 from, LqVec3 to) {
    if (!lq_screen_project_segment(tracer->screen, from, to, tracer->ends))
        return;
    int steps = 1 + (int)(lq_point_distance(tracer->ends[0], tracer->ends[1]) / tracer->stride);
    int shade = find_shade(tracer, 0);
    double start = 0;
    for (int i = 1; i <= steps; i++) {
        double before = (double)(i - 1) / steps, t = (double)i / steps;
        int next = find_shade(tracer, t);
        if (next == shade)
            continue;
        double edge = shade == 0  ? find_edge(tracer, t, before)
                      : next == 0 ? find_edge(tracer, before, t)
                                  : t;
        add_segment(tracer, start, edge, shade);
        start = edge;
        shade = next;
    }
    add_segment(tracer, start, 1, shade);
}

/* The lines that run along one axis. */
static void trace_lines(Tracer *tracer, LqGridRole axis) {
    LqVec3 eye = tracer->screen->view.translation;
    double height = get_height(tracer->screen), spacing = get_spacing(tracer->screen);
    double fineness = 1 - log10(height / spacing);
    double middle = round((axis == LQ_GRID_X_AXIS ? eye.z : eye.x) / spacing);
    int count = (int)(COARSE_RANGE * height / spacing);
    for (int i = -count; i <= count; i++) {
        double number = middle + i, at = number * spacing;
        gboolean is_coarse = fmod(number, 10) == 0;
        double reach = tracer->reach = height * (is_coarse ? COARSE_RANGE : FINE_RANGE);
        tracer->strength = is_coarse ? 1 : 0.2 + 0.5 * fineness;
        tracer->role = number == 0 ? axis : LQ_GRID_PLAIN;
        if (ABS(i) * spacing > reach)
            continue;
        if (axis == LQ_GRID_X_AXIS)
            trace_line(tracer, (LqVec3){eye.x - reach, 0, at}, (LqVec3){eye.x + reach, 0, at});
        else
            trace_line(tracer, (LqVec3){at, 0, eye.z - reach}, (LqVec3){at, 0, eye.z + reach});
    }
}

GArray *lq_grid_trace(const LqScreen *screen, const LqRayScene *rays, double stride) {
    Tracer tracer = {screen, rays, stride, g_array_new(FALSE, FALSE, sizeof(LqGridLine))};
    trace_lines(&tracer, LQ_GRID_X_AXIS);
    trace_lines(&tracer, LQ_GRID_Z_AXIS);
    return tracer.lines;
}
