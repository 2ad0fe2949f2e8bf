/* Moves about a centre, looking at it: orbit, spiral, and views on a sphere. */
#include "generators.h"

/* Metres that a span of an orbit may leave its circle by. */
#define ORBIT_ERROR 2.5e-7
#define MAX_ORBIT_KEYS 200000

static const LqParam elevation = LQ_ANGLE_PARAM(
    "elevation", N_("Elevation"), N_("The angle above the centre"), 90, .automatic = N_("as now"));
static const LqParam azimuth =
    LQ_ANGLE_PARAM("azimuth", N_("Azimuth"), N_("Where it starts: 0 is on +Z, and 90 on +X"), 360,
                   .automatic = N_("as now"));
static const LqParam turns = {"turns",
                              N_("Turns"),
                              LQ_PARAM_NUMBER,
                              NULL,
                              N_("Anticlockwise from above; below 0 for clockwise"),
                              "1",
                              .min = -1000,
                              .max = 1000};
static const LqParam end_radius = LQ_DISTANCE_PARAM(
    "end-radius", N_("Last radius"), N_("The distance at the end"), .automatic = N_("the same"));
static const LqParam end_elevation =
    LQ_ANGLE_PARAM("end-elevation", N_("Last elevation"),
                   N_("The angle above the centre at the end"), 90, .fallback = "60");
static const LqParam count = {"count",
                              N_("Views"),
                              LQ_PARAM_INTEGER,
                              NULL,
                              N_("One a frame"),
                              .automatic = N_("the frames there are"),
                              1,
                              LQ_MAX_GENERATED_FRAMES};
static const LqParam cover =
    LQ_CHOICE_PARAM("cover", N_("Cover"), N_("All round, or only from above"), "sphere",
                    LQ_CHOICES("sphere", "dome"));

/* A place as seen from the centre. Radians. */
typedef struct {
    LqVec3 center;
    double radius, azimuth, elevation;
} Bearing;

static LqVec3 get_offset(Bearing at) {
    double level = at.radius * cos(at.elevation);
    return (LqVec3){level * sin(at.azimuth), at.radius * sin(at.elevation),
                    level * cos(at.azimuth)};
}

static LqValue get_place(const LqGenContext *work, Bearing at) {
    return lq_gen_local_position(work, lq_vec3_add(at.center, get_offset(at)));
}

static LqValue get_rotation(const LqGenContext *work, Bearing at) {
    return lq_gen_local_rotation(work, lq_quat_from_euler((LqVec3){-at.elevation, at.azimuth, 0}));
}

/* From where the binding stands, unless that is the centre itself. */
static Bearing find_bearing(LqGenContext *work) {
    LqBox bounds = lq_gen_get_bounds(work);
    LqVec3 center = lq_gen_resolve_triple(work, &lq_param_center, lq_box_get_center(bounds));
    LqVec3 offset = lq_vec3_sub(lq_gen_get_view(work, work->range.start).translation, center);
    if (lq_vec3_length(offset) < lq_param_radius.min)
        offset = (LqVec3){0, 0, 3 * lq_box_get_radius(bounds)};
    return (Bearing){center, lq_gen_resolve_number(work, &lq_param_radius, lq_vec3_length(offset)),
                     atan2(offset.x, offset.z), atan2(offset.y, hypot(offset.x, offset.z))};
}

static Bearing settle_start(LqGenContext *work) {
    Bearing start = find_bearing(work);
    start.azimuth = lq_radians(lq_gen_resolve_number(work, &azimuth, lq_degrees(start.azimuth)));
    start.elevation =
        lq_radians(lq_gen_resolve_number(work, &elevation, lq_degrees(start.elevation)));
    return start;
}

/* Ticks between keys that are at most `angle` apart: whole frames, or a frame halved. */
static LqTick find_spacing(const LqGenContext *work, double turned, double angle) {
    double length = (double)(work->range.end - work->range.start);
    double most = fmin(length * angle / fabs(turned), length);
    LqTick spacing = work->period * (LqTick)fmax(most / (double)work->period, 1);
    while ((double)spacing > most && spacing > 1)
        spacing /= 2;
    return spacing;
}

static gboolean add_circle(LqGenContext *work, LqChannel channel, Bearing start, double turned,
                           double angle) {
    LqTick length = work->range.end - work->range.start,
           spacing = find_spacing(work, turned, angle);
    guint64 spans = (length + spacing - 1) / spacing;
    if (spans >= MAX_ORBIT_KEYS || fabs(turned) > angle * (double)spans * 2)
        return lq_gen_fail(work, &turns,
                           _("so many turns of this radius would take too many keys"));
    LqKey *key = lq_gen_add_keys(work, channel, (guint)spans + 1);
    for (guint64 i = 0; i <= spans; i++, key++) {
        key->tick = work->range.start + MIN(i * spacing, length);
        Bearing at = start;
        at.azimuth += turned * lq_gen_get_progress(work, key->tick);
        if (channel == LQ_CHANNEL_ROTATION) {
            key->value = get_rotation(work, at);
            continue;
        }
        LqVec3 spin = {0, turned / lq_gen_to_seconds(work, length), 0};
        LqVec3 velocity =
            lq_mat4_transform_direction(&work->to_local, lq_vec3_cross(spin, get_offset(at)));
        *key = (LqKey){key->tick, get_place(work, at), .interpolation = LQ_INTERPOLATION_CUBIC,
                       .tangents = LQ_TANGENTS_JOINED, .out = lq_value_from_vec3(velocity)};
    }
    return TRUE;
}

/* A Hermite span of a radians leaves a circle by r a^4 / 384. A slerp about +Y is exact. */
static gboolean orbit(LqGenContext *work) {
    Bearing start = settle_start(work);
    double turned = 2 * G_PI * lq_gen_get_arg(work, &turns)->number;
    if (turned == 0)
        return lq_gen_fail(work, &turns, _("an orbit must turn"));
    double angle = fmin(pow(384 * ORBIT_ERROR / start.radius, 0.25), G_PI / 12);
    return add_circle(work, LQ_CHANNEL_TRANSLATION, start, turned, angle) &&
           add_circle(work, LQ_CHANNEL_ROTATION, start, turned, G_PI / 2 + 1e-9);
}

static Bearing get_along(const LqGenContext *work, LqTick tick, const Bearing ends[2]) {
    double part = lq_gen_get_progress(work, tick);
    return (Bearing){ends->center, lq_lerp(ends[0].radius, ends[1].radius, part),
                     lq_lerp(ends[0].azimuth, ends[1].azimuth, part),
                     lq_lerp(ends[0].elevation, ends[1].elevation, part)};
}

static LqValue place_on_spiral(LqGenContext *work, LqTick tick, gconstpointer ends) {
    return get_place(work, get_along(work, tick, ends));
}

static LqValue turn_on_spiral(LqGenContext *work, LqTick tick, gconstpointer ends) {
    return get_rotation(work, get_along(work, tick, ends));
}

static gboolean spiral(LqGenContext *work) {
    double turned = lq_gen_get_arg(work, &turns)->number;
    if (fabs(turned) * 4 * (double)work->period > (double)(work->range.end - work->range.start))
        return lq_gen_fail(work, &turns, _("a spiral takes at least four frames a turn"));
    Bearing ends[2] = {settle_start(work)};
    const LqGenArgument *last_radius = lq_gen_get_arg(work, &end_radius);
    ends[1] = (Bearing){ends->center, last_radius ? last_radius->number : ends->radius,
                        ends->azimuth + 2 * G_PI * turned,
                        lq_radians(lq_gen_get_arg(work, &end_elevation)->number)};
    return lq_gen_fit_keys(work, LQ_CHANNEL_TRANSLATION, place_on_spiral, ends) &&
           lq_gen_fit_keys(work, LQ_CHANNEL_ROTATION, turn_on_spiral, ends);
}

/* A Fibonacci lattice: bands of equal area, each turned from the last by the golden angle. */
static gboolean views(LqGenContext *work) {
    const LqGenArgument *asked = lq_gen_get_arg(work, &count);
    LqTick first = work->range.start;
    guint total =
        (guint)(asked ? asked->whole : (work->range.end - first + work->period - 1) / work->period);
    if (asked && !lq_gen_set_range(work, (LqRange){first, first + total * work->period}, &count))
        return FALSE;
    Bearing at = find_bearing(work);
    double height = lq_gen_get_arg(work, &cover)->whole == 0 ? 2 : 1;
    LqKey *places = lq_gen_add_keys(work, LQ_CHANNEL_TRANSLATION, total);
    LqKey *rotations = lq_gen_add_keys(work, LQ_CHANNEL_ROTATION, total);
    for (guint i = 0; i < total; i++) {
        at.elevation = asin(1 - height * (i + 0.5) / total);
        at.azimuth = i * G_PI * (3 - sqrt(5));
        places[i] = rotations[i] =
            (LqKey){first + i * work->period, .interpolation = LQ_INTERPOLATION_STEP};
        places[i].value = get_place(work, at);
        rotations[i].value = get_rotation(work, at);
    }
    if (work->range.end < work->sequence->range.end)
        lq_gen_note(work, _("The sequence goes on past the last view; render only these frames."));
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
    N_("Circle a point while rising, or closing in"),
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
    N_("One view a frame, spread evenly over a sphere or a dome"),
    "--center 0,1,0 --radius 4 --count 100 --cover dome",
    1,
    LQ_PARAMS(&lq_param_start, &count, &lq_param_center, &lq_param_radius, &cover),
    .run = views,
};
