#include "posed-lights.h"

#include "sampling.h"

/* Cube faces shrink, down to SMALLEST_FACE, to fit in this many layers (96 MiB). */
#define FACE_LAYERS 24
#define SMALLEST_FACE 128
/* A light uses its cascades in full once the runner-up is dimmer by this share. */
#define FULL_CASCADES_LEAD 0.25
#define CUBE_FACES 6
#define FACE_AHEAD 5
/* A wider spot would leave too few texels in the middle of one face. */
#define WIDEST_SINGLE_FACE (G_PI / 3)
/* Texels beyond each side of a face, for the normal offset and the filter. */
#define FACE_BORDER 5.0

LqCone lq_light_get_cone(const LqLight *light) {
    if (light->type != LQ_LIGHT_SPOT)
        return (LqCone){0, 1};
    double scale = 1 / fmax(cos(light->inner_cone) - cos(light->outer_cone), 0.001);
    return (LqCone){scale, -cos(light->outer_cone) * scale};
}

static LqPunctualLight make_punctual(LqPosedLights *lights, guint node, const LqLight *light) {
    gboolean is_narrow = light->type == LQ_LIGHT_SPOT && light->outer_cone <= WIDEST_SINGLE_FACE;
    guint faces = is_narrow ? 1 : CUBE_FACES;
    LqPunctualLight punctual = {node, light, lights->face_count, faces};
    lights->face_count += faces;
    return punctual;
}

static guint choose_face_size(guint face_count) {
    guint size = LQ_PUNCTUAL_LAYER_SIZE;
    for (guint room = FACE_LAYERS; room < face_count && size > SMALLEST_FACE; room *= 4)
        size /= 2;
    return size;
}

LqPosedLights *lq_posed_lights_new(const LqWorld *world) {
    LqPosedLights *lights = g_new0(LqPosedLights, 1);
    GArray *suns = g_array_new(FALSE, FALSE, sizeof(LqSun));
    GArray *punctuals = g_array_new(FALSE, FALSE, sizeof(LqPunctualLight));
    for (guint node = 0; node < world->nodes.count; node++) {
        const LqLight *light = world->nodes.items[node].light;
        if (light && light->type == LQ_LIGHT_DIRECTIONAL) {
            LqSun sun = {node, light};
            g_array_append_val(suns, sun);
        } else if (light) {
            LqPunctualLight punctual = make_punctual(lights, node, light);
            g_array_append_val(punctuals, punctual);
        }
    }
    lights->suns.count = suns->len;
    lights->suns.items = (LqSun *)g_array_free(suns, FALSE);
    lights->punctuals.count = punctuals->len;
    lights->punctuals.items = (LqPunctualLight *)g_array_free(punctuals, FALSE);
    lights->face_size = choose_face_size(lights->face_count);
    lights->cascade_count =
        MIN(lights->punctuals.count, LQ_MAX_CASCADED_PUNCTUALS) * LQ_PUNCTUAL_MAX_CASCADES;
    return lights;
}

void lq_posed_lights_free(LqPosedLights *lights) {
    g_free(lights->suns.items);
    g_free(lights->punctuals.items);
    g_free(lights);
}

static LqVec3 get_output(const LqNodeState *node) {
    return lq_vec3_scale(node->light.color, node->visible ? node->light.intensity : 0);
}

static gboolean is_on(LqVec3 output) {
    return output.x > 0 || output.y > 0 || output.z > 0;
}

static gboolean reaches_view(const LqPunctualLight *punctual, const LqShadowView *shadow_view) {
    LQ_EACH_IN_ARRAY (const LqDraw, draw, shadow_view->draws) {
        LqBox bounds = draw->item->bounds;
        if (punctual->light->range == 0 ||
            lq_box_get_nearest_distance(bounds, punctual->position) < punctual->light->range)
            return TRUE;
    }
    return FALSE;
}

/* A sun's roll is free. Level cascades fit level scenes best. */
static LqAxes face_away_from(LqVec3 toward) {
    return lq_axes_from_rotation(lq_quat_look(lq_vec3_scale(toward, -1), (LqVec3){0, 1, 0}));
}

static void pose_sun(LqSun *sun, LqVec3 toward, LqVec3 illuminance) {
    LqAxes axes = face_away_from(toward);
    *sun = (LqSun){sun->node, sun->light, axes.back, axes, illuminance};
}

void lq_posed_lights_pose(LqPosedLights *lights, const LqFrame *frame) {
    const LqNodeState *nodes = lq_frame_get_nodes(frame);
    lights->sky = (LqSun){LQ_NONE};
    lights->has_sky = FALSE;
    LQ_EACH (sun, lights->suns)
        pose_sun(sun, lq_mat4_get_column(&nodes[sun->node].world, 2),
                 get_output(&nodes[sun->node]));
    LQ_EACH (punctual, lights->punctuals) {
        const LqNodeState *node = &nodes[punctual->node];
        gboolean is_spot = punctual->light->type == LQ_LIGHT_SPOT;
        punctual->origin = punctual->position = lq_mat4_get_column(&node->world, 3);
        punctual->axes =
            lq_axes_from_rotation(is_spot ? lq_mat4_get_rotation(&node->world) : LQ_QUAT_IDENTITY);
        punctual->intensity = get_output(node);
        punctual->is_in_view = FALSE;
        punctual->cascades = (LqPunctualCascades){0};
    }
}

/* A point of the unit ball, so spread that from any side the ball is an evenly filled disc. */
static LqVec3 sample_sphere(LqSample2D across, LqSample2D along) {
    LqSample2D disc = lq_sample_to_disc(across);
    double depth = sqrt(fmax(1 - disc.u * disc.u - disc.v * disc.v, 0));
    return (LqVec3){disc.u, depth * cos(G_PI * along.u), disc.v};
}

void lq_posed_lights_jitter(LqPosedLights *lights, guint32 key, guint index) {
    LQ_EACH (sun, lights->suns) {
        LqSample2D disc = lq_sample_to_disc(lq_sample_get(key, index, 2 * sun->node));
        double spread = tan(sun->light->angle / 2);
        LqVec3 components = {spread * disc.u, spread * disc.v, 1};
        sun->axes = face_away_from(lq_axes_combine(&sun->axes, components));
    }
    LQ_EACH (punctual, lights->punctuals) {
        LqVec3 point = sample_sphere(lq_sample_get(key, index, 2 * punctual->node),
                                     lq_sample_get(key, index, 2 * punctual->node + 1));
        punctual->origin =
            lq_vec3_add(punctual->position, lq_vec3_scale(point, punctual->light->radius));
    }
}

void lq_posed_lights_test_sky(LqPosedLights *lights, LqVec3 direction, double weight) {
    lights->has_sky = TRUE;
    pose_sun(&lights->sky, direction, (LqVec3){weight, weight, weight});
}

void lq_posed_lights_cull(LqPosedLights *lights, const LqShadowView *shadow_view) {
    LQ_EACH (punctual, lights->punctuals)
        punctual->is_in_view = is_on(punctual->intensity) && reaches_view(punctual, shadow_view);
}

static guint find_face(const LqPunctualLight *punctual, LqVec3 point) {
    if (punctual->face_count == 1)
        return FACE_AHEAD;
    LqVec3 local = lq_axes_measure(&punctual->axes, lq_vec3_sub(point, punctual->origin));
    const double ahead[CUBE_FACES] = {local.x, -local.x, local.y, -local.y, local.z, -local.z};
    guint face = 0;
    for (guint i = 1; i < CUBE_FACES; i++)
        face = ahead[i] > ahead[face] ? i : face;
    return face;
}

static double measure_brightness(const LqPunctualLight *punctual, LqVec3 point) {
    double distance = fmax(lq_vec3_distance(punctual->position, point), LQ_PUNCTUAL_SHADOW_NEAR);
    return lq_vec3_length(punctual->intensity) / (distance * distance);
}

static int compare_brightness(gconstpointer a, gconstpointer b, gpointer point) {
    double first = measure_brightness(*(LqPunctualLight *const *)a, *(LqVec3 *)point);
    double second = measure_brightness(*(LqPunctualLight *const *)b, *(LqVec3 *)point);
    return (first < second) - (first > second);
}

/* The brightest lights get cascades. Theirs shrink as the brightest light without any catches up,
 * so that no shadow jumps when two lights swap ranks. */
static void place_cascades(LqPosedLights *lights, LqShadowFocus focus) {
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    LQ_EACH (punctual, lights->punctuals)
        if (is_on(punctual->intensity))
            g_ptr_array_add(ranked, punctual);
    g_ptr_array_sort_with_data(ranked, compare_brightness, &focus.center);
    double runner_up =
        ranked->len > LQ_MAX_CASCADED_PUNCTUALS
            ? measure_brightness(ranked->pdata[LQ_MAX_CASCADED_PUNCTUALS], focus.center)
            : 0;
    for (guint i = 0; i < MIN(ranked->len, LQ_MAX_CASCADED_PUNCTUALS); i++) {
        LqPunctualLight *punctual = ranked->pdata[i];
        punctual->cascade_share = fmin(
            (1 - runner_up / measure_brightness(punctual, focus.center)) / FULL_CASCADES_LEAD, 1);
        punctual->cascaded_face = find_face(punctual, focus.center);
        LqFrustum face = lq_posed_lights_get_face(lights, punctual, punctual->cascaded_face);
        if (punctual->cascade_share > 0)
            punctual->cascades = lq_punctual_cascades_place(&face, focus);
    }
    /* In the World's order, so that punctual lights mostly keep their maps from frame to frame. */
    guint used = 0;
    LQ_EACH (punctual, lights->punctuals) {
        punctual->first_cascade = used;
        used += punctual->cascades.count > 0 ? LQ_PUNCTUAL_MAX_CASCADES : 0;
    }
}

void lq_posed_lights_place_cascades(LqPosedLights *lights, const LqPosedScene *posed,
                                    const LqShadowView *shadow_view) {
    if (lights->punctuals.count > 0 && shadow_view->draws->len > 0 && !shadow_view->is_draft)
        place_cascades(lights, lq_shadow_view_get_focus(shadow_view, posed));
    LQ_EACH (sun, lights->suns)
        if (is_on(sun->illuminance))
            sun->cascades = lq_sun_cascades_place(&sun->axes, posed, shadow_view);
    if (is_on(lights->sky.illuminance))
        lights->sky.cascades = lq_sun_cascades_place(&lights->sky.axes, posed, shadow_view);
}

double lq_posed_lights_get_face_spread(const LqPosedLights *lights,
                                       const LqPunctualLight *punctual) {
    double spread = punctual->face_count == 1 ? tan(punctual->light->outer_cone) : 1;
    return spread / (1 - 2 * FACE_BORDER / lights->face_size);
}

LqFrustum lq_posed_lights_get_face(const LqPosedLights *lights, const LqPunctualLight *punctual,
                                   guint face) {
    if (punctual->face_count == 1)
        face = FACE_AHEAD;
    const LqVec3 axes[] = {punctual->axes.right, punctual->axes.up, punctual->axes.back};
    double scale = 1 / lq_posed_lights_get_face_spread(lights, punctual);
    return (LqFrustum){
        .origin = punctual->origin,
        .x = {lq_vec3_scale(axes[(face / 2 + 1) % 3], scale), 0},
        .y = {lq_vec3_scale(axes[(face / 2 + 2) % 3], scale), 0},
        .z = {.offset = LQ_PUNCTUAL_SHADOW_NEAR},
        .w = {lq_vec3_scale(axes[face / 2], face % 2 ? -1 : 1), 0},
    };
}
