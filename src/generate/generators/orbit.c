/* Moves around a centre, looking at it: orbit, spiral, and views on a sphere. */
#include "generator-context.h"

/* The most that an orbit's span may deviate from the circle, in metres. */
#define ORBIT_ERROR 2.5e-7
#define MAX_ORBIT_KEYS 200000

static const LqGenParam elevation =
    LQ_NUMBER_PARAM("elevation", N_("Elevation"), N_("The angle above the centre"), "°", -90, 90,
                    .automatic = N_("as now"));
static const LqGenParam azimuth =
    LQ_NUMBER_PARAM("azimuth", N_("Azimuth"), N_("The starting angle: 0 is on +Z, and 90 on +X"),
                    "°", -360, 360, .automatic = N_("as now"));
static const LqGenParam turns =
    LQ_NUMBER_PARAM("turns", N_("Turns"), N_("Anticlockwise from above; below 0 for clockwise"),
                    NULL, -1000, 1000, "1");
static const LqGenParam end_radius = LQ_DISTANCE_PARAM(
    "end-radius", N_("Last radius"), N_("The distance at the end"), .automatic = N_("the same"));
static const LqGenParam end_elevation =
    LQ_NUMBER_PARAM("end-elevation", N_("Last elevation"),
                    N_("The angle above the centre at the end"), "°", -90, 90, .fallback = "60");
static const LqGenParam count =
    LQ_PARAM(LQ_PARAM_INTEGER, "count", N_("Views"), N_("The number of views, one per frame"),
             .automatic = N_("one for each frame"), .min = 1, .max = LQ_MAX_GENERATED_FRAMES);
static const LqGenParam cover =
    LQ_PARAM(LQ_PARAM_CHOICE, "cover", N_("Cover"), N_("All round, or only from above"), "sphere",
             LQ_CHOICES("sphere", "dome"));

/* Spherical coordinates, in radians. */
typedef struct {
    LqVec3 center;
    double radius, azimuth, elevation;
} Spherical;

static LqVec3 get_offset(Spherical at) {
    double horizontal = at.radius * cos(at.elevation);
    return (LqVec3){horizontal * sin(at.azimuth), at.radius * sin(at.elevation),
                    horizontal * cos(at.azimuth)};
}

static LqValue get_position(const LqGenContext *ctx, Spherical at) {
    return lq_gen_local_position(ctx, lq_vec3_add(at.center, get_offset(at)));
}

static LqValue get_rotation(const LqGenContext *ctx, Spherical at) {
    return lq_gen_local_rotation(ctx, lq_quat_from_euler((LqVec3){-at.elevation, at.azimuth, 0}));
}

/* From the binding's current position, unless that is the centre itself. */
static Spherical get_current(LqGenContext *ctx) {
    LqBox bounds = lq_gen_get_bounds(ctx);
    LqVec3 center = lq_gen_resolve_triple(ctx, &lq_param_center, lq_box_get_center(bounds));
    LqVec3 offset = lq_vec3_sub(lq_gen_get_view(ctx, ctx->range.start).translation, center);
    if (lq_vec3_length(offset) < lq_param_radius.min)
        offset = (LqVec3){0, 0, 3 * lq_box_get_radius(bounds)};
    return (Spherical){center, lq_gen_resolve_number(ctx, &lq_param_radius, lq_vec3_length(offset)),
                       atan2(offset.x, offset.z), atan2(offset.y, hypot(offset.x, offset.z))};
}

static Spherical resolve_start(LqGenContext *ctx) {
    Spherical start = get_current(ctx);
    start.azimuth = lq_radians(lq_gen_resolve_number(ctx, &azimuth, lq_degrees(start.azimuth)));
    start.elevation =
        lq_radians(lq_gen_resolve_number(ctx, &elevation, lq_degrees(start.elevation)));
    return start;
}

/* Ticks between keys at most `angle` apart: whole frames, or a frame over a power of two. */
static LqTick find_spacing(const LqGenContext *ctx, double total_angle, double angle) {
    double length = (double)(ctx->range.end - ctx->range.start);
    double limit = fmin(length * angle / fabs(total_angle), length);
    LqTick spacing = ctx->period * (LqTick)fmax(limit / (double)ctx->period, 1);
    while ((double)spacing > limit && spacing > 1)
        spacing /= 2;
    return spacing;
}

static gboolean add_circle(LqGenContext *ctx, LqChannel channel, Spherical start,
                           double total_angle, double angle) {
    LqTick length = ctx->range.end - ctx->range.start,
           spacing = find_spacing(ctx, total_angle, angle);
    guint64 spans = (length + spacing - 1) / spacing;
    if (spans >= MAX_ORBIT_KEYS || fabs(total_angle) > angle * (double)spans * 2)
        return lq_gen_fail(ctx, &turns, _("so many turns of this radius would take too many keys"));
    LqKey *key = lq_gen_add_keys(ctx, channel, (guint)spans + 1);
    for (guint64 i = 0; i <= spans; i++, key++) {
        key->tick = ctx->range.start + MIN(i * spacing, length);
        Spherical at = start;
        at.azimuth += total_angle * lq_gen_get_progress(ctx, key->tick);
        if (channel == LQ_CHANNEL_ROTATION) {
            key->value = get_rotation(ctx, at);
            continue;
        }
        LqVec3 spin = {0, total_angle / lq_gen_to_seconds(ctx, length), 0};
        LqVec3 velocity =
            lq_mat4_transform_direction(&ctx->to_local, lq_vec3_cross(spin, get_offset(at)));
        *key = (LqKey){key->tick, get_position(ctx, at), .interpolation = LQ_INTERPOLATION_CUBIC,
                       .tangents = LQ_TANGENTS_JOINED, .out = lq_value_from_vec3(velocity)};
    }
    return TRUE;
}

/* A Hermite span over a radians deviates from a circle by r a^4 / 384. Slerp about +Y is exact. */
static gboolean orbit(LqGenContext *ctx) {
    Spherical start = resolve_start(ctx);
    double total_angle = 2 * G_PI * lq_gen_get_arg(ctx, &turns)->number;
    if (total_angle == 0)
        return lq_gen_fail(ctx, &turns, _("an orbit must turn"));
    double angle = fmin(pow(384 * ORBIT_ERROR / start.radius, 0.25), G_PI / 12);
    return add_circle(ctx, LQ_CHANNEL_TRANSLATION, start, total_angle, angle) &&
           add_circle(ctx, LQ_CHANNEL_ROTATION, start, total_angle, G_PI / 2 + 1e-9);
}

static Spherical interpolate(const LqGenContext *ctx, LqTick tick, const Spherical ends[2]) {
    double u = lq_gen_get_progress(ctx, tick);
    return (Spherical){ends->center, lq_lerp(ends[0].radius, ends[1].radius, u),
                       lq_lerp(ends[0].azimuth, ends[1].azimuth, u),
                       lq_lerp(ends[0].elevation, ends[1].elevation, u)};
}

static LqValue get_spiral_position(LqGenContext *ctx, LqTick tick, gconstpointer ends) {
    return get_position(ctx, interpolate(ctx, tick, ends));
}

static LqValue get_spiral_rotation(LqGenContext *ctx, LqTick tick, gconstpointer ends) {
    return get_rotation(ctx, interpolate(ctx, tick, ends));
}

static gboolean spiral(LqGenContext *ctx) {
    double total_angle = lq_gen_get_arg(ctx, &turns)->number;
    if (fabs(total_angle) * 4 * (double)ctx->period > (double)(ctx->range.end - ctx->range.start))
        return lq_gen_fail(ctx, &turns, _("a spiral takes at least four frames a turn"));
    Spherical ends[2] = {resolve_start(ctx)};
    const LqGenArgument *last_radius = lq_gen_get_arg(ctx, &end_radius);
    ends[1] = (Spherical){ends->center, last_radius ? last_radius->number : ends->radius,
                          ends->azimuth + 2 * G_PI * total_angle,
                          lq_radians(lq_gen_get_arg(ctx, &end_elevation)->number)};
    return lq_gen_fit_keys(ctx, LQ_CHANNEL_TRANSLATION, get_spiral_position, ends) &&
           lq_gen_fit_keys(ctx, LQ_CHANNEL_ROTATION, get_spiral_rotation, ends);
}

static gboolean plays_frame_by_frame(const LqGenContext *ctx) {
    g_autofree LqTimeMap *map = lq_time_map_new(ctx->sequence);
    LQ_EACH (segment, *map)
        if (segment->speed.num == segment->speed.den &&
            lq_time_segment_shows(segment, lq_time_from_tick(ctx->range.start)) &&
            lq_time_segment_shows(segment, lq_time_from_tick(ctx->range.end)))
            return TRUE;
    return FALSE;
}

/* A Fibonacci lattice: bands of equal area, each turned from the last by the golden angle. */
static gboolean views(LqGenContext *ctx) {
    const LqGenArgument *given = lq_gen_get_arg(ctx, &count);
    LqTick first = ctx->range.start;
    guint total =
        (guint)(given ? given->whole : (ctx->range.end - first + ctx->period - 1) / ctx->period);
    if (given && !lq_gen_set_range(ctx, (LqRange){first, first + total * ctx->period}, &count))
        return FALSE;
    if (!plays_frame_by_frame(ctx))
        return lq_gen_fail(
            ctx, NULL, _("a view for each frame needs them all in one shot, at a speed of 100%%"));
    Spherical at = get_current(ctx);
    double height = lq_gen_get_arg(ctx, &cover)->whole == 0 ? 2 : 1;
    LqKey *positions = lq_gen_add_keys(ctx, LQ_CHANNEL_TRANSLATION, total);
    LqKey *rotations = lq_gen_add_keys(ctx, LQ_CHANNEL_ROTATION, total);
    for (guint i = 0; i < total; i++) {
        at.elevation = asin(1 - height * (i + 0.5) / total);
        at.azimuth = i * G_PI * (3 - sqrt(5));
        positions[i] = rotations[i] =
            (LqKey){first + i * ctx->period, .interpolation = LQ_INTERPOLATION_STEP};
        positions[i].value = get_position(ctx, at);
        rotations[i].value = get_rotation(ctx, at);
    }
    if (ctx->range.end < ctx->whole.end)
        lq_gen_note(ctx, _("The sequence goes on past the last view; render only these frames."));
    return TRUE;
}

const LqGenerator lq_generator_orbit = {
    "orbit",
    N_("Orbit"),
    N_("Circle a point at an exact radius, in a seamless loop"),
    "--center 0,1,0 --radius 5",
    1,
    LQ_PARAMS(&lq_param_start, &lq_param_end, &lq_param_center, &lq_param_radius, &elevation,
              &azimuth, &turns),
    .run = orbit,
};

const LqGenerator lq_generator_spiral = {
    "spiral",
    N_("Spiral"),
    N_("Circle a point while the height or the radius changes"),
    "--center 0,1,0 --radius 8 --end-radius 3 --elevation 5 --turns 2",
    1,
    LQ_PARAMS(&lq_param_start, &lq_param_end, &lq_param_center, &lq_param_radius, &end_radius,
              &elevation, &end_elevation, &azimuth, &turns, &lq_param_easing, &lq_param_tolerance,
              &lq_param_angle_tolerance),
    .run = spiral,
};

const LqGenerator lq_generator_views = {
    "views",
    N_("Views for a Dataset"),
    N_("One view per frame, spread evenly over a sphere or a dome"),
    "--center 0,1,0 --radius 4 --count 100 --cover dome",
    1,
    LQ_PARAMS(&lq_param_start, &count, &lq_param_center, &lq_param_radius, &cover),
    .run = views,
};
