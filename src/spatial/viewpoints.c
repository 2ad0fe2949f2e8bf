#include "viewpoints.h"

#define EYE_METRES 1.6
/* About how many vertical lines are searched for floors, and how many surfaces along each. */
#define COLUMNS 900
#define LAYERS 12
/* Level rays around each place, and how many to each side of its heading are in the picture. */
#define HEADINGS 48
#define HALF_FIELD 5
/* The share of those rays that must hit a wall for the place to be inside. */
#define ENCLOSED 0.75
/* This many viewpoints, from the first on, are chosen to make one move. */
#define MOVE_STOPS 3

typedef struct {
    LqVec3 position;
    double yaw, pitch;
    double depth; /* straight ahead */
    double score;
} Place;

typedef struct {
    const LqRayScene *rays;
    double eye, size; /* the height of a person's eyes, and the scene's diagonal */
    GArray *places;
} Search;

static const LqVec3 up = {0, 1, 0}, down = {0, -1, 0};

/* Infinite where nothing is hit. */
static double measure(const Search *search, LqVec3 from, LqVec3 direction, LqFaces faces) {
    LqRayHit hit;
    return lq_ray_scene_cast(search->rays, (LqRay){from, direction, 2 * search->size}, faces, &hit)
               ? hit.distance
               : INFINITY;
}

static LqVec3 get_direction(double yaw) {
    return (LqVec3){-sin(yaw), 0, -cos(yaw)};
}

/* A picture is good if it is deep, and has nothing close in front. An opening to the outside shows
 * only sky, so it counts as a near wall. */
static double score_heading(const Search *search, const double *depths, int heading) {
    double score = 0;
    for (int side = -HALF_FIELD; side <= HALF_FIELD; side++) {
        double depth = depths[(heading + side + HEADINGS) % HEADINGS];
        score += sqrt(isfinite(depth) ? depth : search->eye) * (HALF_FIELD + 2 - abs(side));
    }
    return score;
}

/* A bare room has four, its corners. Columns, doors and furniture add more. */
static guint count_recesses(const double *depths) {
    guint count = 0;
    for (guint i = 0; i < HEADINGS; i++)
        count += depths[i] > depths[(i + 1) % HEADINGS] &&
                 depths[i] >= depths[(i + HEADINGS - 1) % HEADINGS];
    return count;
}

/* FALSE outside the walls, right beside one, and inside a solid, whose faces all point away. */
static gboolean look_around(const Search *search, LqVec3 position, double *depths) {
    guint walls = 0, backs = 0;
    for (guint i = 0; i < HEADINGS; i++) {
        LqVec3 direction = get_direction(2 * G_PI * i / HEADINGS);
        depths[i] = measure(search, position, direction, LQ_FACES_ALL);
        if (depths[i] < search->eye * 0.4)
            return FALSE;
        walls += isfinite(depths[i]) ? 1 : 0;
        backs +=
            i % 4 == 0 && measure(search, position, direction, LQ_FACES_DRAWN) > depths[i] * 1.001;
    }
    return walls >= ENCLOSED * HEADINGS && backs < HEADINGS / 8;
}

/* `below` and `above` are the distances to the floor and the ceiling. */
static void try_place(Search *search, LqVec3 position, double below, double above) {
    double depths[HEADINGS];
    if (!look_around(search, position, depths))
        return;
    Place best = {position};
    int chosen = 0;
    for (int heading = 0; heading < HEADINGS; heading++)
        if (score_heading(search, depths, heading) > best.score) {
            best.score = score_heading(search, depths, heading);
            chosen = heading;
        }
    LqRayHit nearest = {.distance = search->eye};
    lq_ray_scene_find_nearer(search->rays, position, &nearest);
    if (nearest.distance < search->eye * 0.3)
        return;
    best.yaw = 2 * G_PI * chosen / HEADINGS;
    best.depth = isfinite(depths[chosen]) ? depths[chosen] : search->eye;
    /* Part of the way towards the middle of the room's height. Tall rooms are the main ones. */
    best.pitch =
        CLAMP(atan2((above - below) / 3, MIN(depths[chosen], search->size / 2)), -0.25, 0.2);
    best.score *= sqrt(nearest.distance / search->eye) * pow((above + below) / search->eye, 0.25);
    best.score *= CLAMP(count_recesses(depths), 4, 8);
    g_array_append_val(search->places, best);
}

static gboolean is_level(const Search *search, LqVec3 eye) {
    for (guint i = 0; i < 3; i++) {
        LqVec3 beside =
            lq_vec3_add(eye, lq_vec3_scale(get_direction(2 * G_PI * i / 3), search->eye / 4));
        if (!(fabs(measure(search, beside, down, LQ_FACES_ALL) - search->eye) < search->eye / 25))
            return FALSE;
    }
    return TRUE;
}

/* Each surface under `top` with room above it is a floor. A tall room also gets a raised place. */
static void search_column(Search *search, LqVec3 top) {
    for (guint layer = 0; layer < LAYERS; layer++) {
        double height = measure(search, top, down, LQ_FACES_ALL);
        if (!isfinite(height))
            return;
        LqVec3 floor = lq_vec3_add(top, lq_vec3_scale(down, height));
        LqVec3 eye = lq_vec3_add(floor, lq_vec3_scale(up, search->eye));
        if (height > search->eye * 1.25 && is_level(search, eye)) {
            try_place(search, eye, search->eye, height - search->eye);
            if (height > search->eye * 4)
                try_place(search, lq_vec3_add(floor, lq_vec3_scale(up, height * 0.4)), height * 0.4,
                          height * 0.25);
        }
        top = lq_vec3_add(floor, lq_vec3_scale(down, search->eye / 100));
    }
}

static void search_floors(Search *search, LqBox bounds) {
    LqVec3 size = lq_vec3_sub(bounds.max, bounds.min);
    /* Odd counts put columns on the middle lines, along which many buildings are open. */
    guint along_x = (guint)CLAMP(sqrt(COLUMNS * size.x / size.z), 1, COLUMNS) | 1,
          along_z = COLUMNS / along_x | 1;
    for (guint i = 0; i < along_x; i++)
        for (guint k = 0; k < along_z; k++)
            search_column(search, (LqVec3){bounds.min.x + size.x * (i + 0.5) / along_x,
                                           bounds.max.y + search->eye / 100,
                                           bounds.min.z + size.z * (k + 0.5) / along_z});
}

/* Whether a camera can go straight there, with a little room on every side. */
static gboolean has_clear_way(const Search *search, LqVec3 from, LqVec3 to) {
    double length = lq_vec3_distance(from, to), room = search->eye / 4;
    for (double gone = 0; gone < length;) {
        LqRayHit nearest = {.distance = length};
        lq_ray_scene_find_nearer(search->rays, lq_vec3_lerp(from, to, gone / length), &nearest);
        if (nearest.distance < room)
            return FALSE;
        gone += nearest.distance - room / 2;
    }
    return TRUE;
}

/* Its score, lowered if it is like one that is chosen already, or would make a poor next stop. */
static double rate_choice(const Search *search, const Place *place, const Place *chosen,
                          guint count, double to_beat) {
    double novelty = 1;
    for (const Place *other = chosen; other < chosen + count; other++) {
        double turn = fabs(remainder(place->yaw - other->yaw, 2 * G_PI));
        novelty =
            MIN(novelty, lq_vec3_distance(place->position, other->position) / (search->size / 5) +
                             (count < MOVE_STOPS ? 0 : turn / G_PI));
    }
    /* The first leaves the most room ahead for the others. */
    double rating = place->score * novelty * (count == 0 ? place->depth : 1);
    if (count == 0 || count >= MOVE_STOPS)
        return rating;
    /* A move should go ahead, and not turn round. */
    LqVec3 way = lq_vec3_sub(place->position, chosen[count - 1].position);
    double ahead = lq_vec3_dot(way, get_direction(chosen[count - 1].yaw)) /
                   MAX(lq_vec3_length(way), search->eye);
    rating *= (0.6 + 0.4 * cos(place->yaw - chosen[count - 1].yaw)) * (0.65 + 0.35 * ahead);
    return rating > to_beat && !has_clear_way(search, chosen[count - 1].position, place->position)
               ? rating / 10
               : rating;
}

/* Leaves out what is flat, since a ground may be far larger than the building on it. */
static LqBox bound_building(const LqRayScene *rays) {
    LqBox all = LQ_BOX_EMPTY, upright = LQ_BOX_EMPTY;
    LqRayItems items = lq_ray_scene_get_items(rays);
    LQ_EACH (each, items) {
        LqBox box = each->item->bounds;
        if (!each->item->visible || lq_box_is_empty(box))
            continue;
        all = lq_box_union(all, box);
        upright = box.max.y - box.min.y > EYE_METRES / 4 ? lq_box_union(upright, box) : upright;
    }
    return (LqBox){{upright.min.x, all.min.y, upright.min.z},
                   {upright.max.x, all.max.y, upright.max.z}};
}

guint lq_find_inside_viewpoints(const LqRayScene *rays, LqTransform *out, guint most) {
    LqBox bounds = bound_building(rays);
    LqVec3 size = lq_vec3_sub(bounds.max, bounds.min);
    if (lq_box_is_empty(bounds) || size.y < EYE_METRES * 1.25 || MIN(size.x, size.z) < EYE_METRES ||
        !isfinite(lq_vec3_length(size)))
        return 0;
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(Place));
    /* A building that seems to be hundreds of metres tall was probably modelled in centimetres. */
    Search search = {rays, size.y > 200 ? EYE_METRES * 100 : EYE_METRES, lq_vec3_length(size),
                     places};
    search_floors(&search, bounds);
    g_autofree Place *chosen = g_new(Place, most);
    guint count = 0;
    for (; count < most; count++) {
        double best = 0;
        LQ_EACH_IN_ARRAY (const Place, place, places) {
            double rating = rate_choice(&search, place, chosen, count, best);
            if (rating > best) {
                best = rating;
                chosen[count] = *place;
            }
        }
        if (best == 0)
            break;
        out[count] =
            (LqTransform){chosen[count].position,
                          lq_quat_from_euler((LqVec3){chosen[count].pitch, chosen[count].yaw, 0}),
                          {1, 1, 1}};
    }
    return count;
}
