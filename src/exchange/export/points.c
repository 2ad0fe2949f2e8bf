/* Points on the surfaces that an export's cameras see, as a reconstruction would have found them.
 * What moves or fades during the export has none. */
#include "exporter.h"
#include "image/srgb.h"
#include "node-hierarchy.h"
#include "rays/ray-scene.h"

/* How many poses away, on either side, a point is looked for again. */
static const guint distances[] = {1, 2, 4, 8, 16};
G_STATIC_ASSERT(1 + 2 * G_N_ELEMENTS(distances) == LQ_MAX_OBSERVATIONS);

/* Rays for each point wanted, before a view is given up as mostly sky. */
#define TRIES 16
/* Of its distance: a hit nearer than this to a point is the point's own surface. */
#define SAME_SURFACE 1e-4

typedef struct {
    LqExporter *exporter;
    const LqScene *scene;
    LqFrame *frame;
    LqRayScene *rays;
    LqCamera camera; /* of the pose that `frame` and `rays` have */
    gboolean *moves; /* for each node */
    GArray *points;
    guint *firsts;     /* for each pose and one more: where the points that it found begin */
    guint64 ray_count; /* cast so far */
} PointSearch;

static gboolean differ(const double *a, const double *b, guint count) {
    for (guint i = 0; i < count; i++)
        if (a[i] != b[i])
            return TRUE;
    return FALSE;
}

static double get_opacity(const LqNodeState *node) {
    return lq_node_state_apply_factors(node, lq_default_factors).opacity;
}

static gboolean has_faded(const LqMaterial *material, const double *a, const double *b) {
    LQ_EACH (driver, material->drivers)
        if (a && driver->member->offset == offsetof(LqMaterial, factors.opacity))
            return a[driver->slot] != b[driver->slot];
    return FALSE;
}

static gboolean find_moving_nodes(PointSearch *search) {
    const LqExporter *exporter = search->exporter;
    const LqWorld *world = search->scene->world;
    g_autoptr(LqFrame) first = lq_frame_new(lq_frame_get_plan(search->frame));
    if (!lq_exporter_sample(exporter, &exporter->poses.items[0], first))
        return FALSE;
    LQ_EACH (pose, exporter->poses) {
        if (!lq_exporter_sample(exporter, pose, search->frame))
            return FALSE;
        const LqNodeState *a = lq_frame_get_nodes(first), *b = lq_frame_get_nodes(search->frame);
        for (guint i = 0; i < world->nodes.count; i++)
            search->moves[i] |=
                a[i].visible != b[i].visible || get_opacity(&a[i]) != get_opacity(&b[i]) ||
                !lq_mat4_equal(&a[i].world, &b[i].world) ||
                differ(a[i].properties, b[i].properties, world->nodes.items[i].morph_count);
        LQ_EACH (material, search->scene->materials)
            if (material->node != LQ_NONE)
                search->moves[material->node] |=
                    has_faded(material, a[material->node].properties, b[material->node].properties);
    }
    return TRUE;
}

static gboolean pose_scene(PointSearch *search, const LqExportPose *pose) {
    g_autoptr(GError) error = NULL;
    search->camera = lq_camera_make(&pose->view, search->exporter->width, search->exporter->height);
    return lq_exporter_sample(search->exporter, pose, search->frame) &&
           (lq_ray_scene_pose(search->rays, search->frame, &error) ||
            lq_exporter_fail(search->exporter, error));
}

static void read_pixel(const LqImage *image, guint x, guint y, guint8 *color) {
    gsize at = ((gsize)y * image->width + x) * 4;
    for (gsize i = 0; i < 3; i++)
        color[i] = lq_image_get_code_8(image, at + i);
}

/* As it looks in an even white light. */
static void read_surface_color(const LqSurfacePoint *surface, guint8 *color) {
    const LqSceneItem *item = surface->ray_item->item;
    LqF4 linear = lq_surface_point_get_base_color(
        surface, lq_surface_point_read_texture(surface, LQ_TEXTURE_BASE_COLOR, 0));
    if (!item->material->unlit)
        linear += lq_f4_from_vec3(item->factors.emissive) *
                  (float)item->material->emissive_strength *
                  lq_surface_point_read_texture(surface, LQ_TEXTURE_EMISSIVE, 0);
    for (int i = 0; i < 3; i++)
        color[i] = (guint8)lround(255 * lq_srgb_encode(lq_saturate(linear[i])));
}

static gboolean is_solid(gpointer data, const LqSurfacePoint *surface) {
    return lq_surface_point_get_coverage(surface, 0) >= LQ_SOLID_COVERAGE;
}

/* Sees the surfaces that the depth pass does. */
static gboolean cast(const PointSearch *search, double x, double y, LqRayHit *hit) {
    return lq_ray_scene_cast_filtered(search->rays, lq_camera_get_ray(&search->camera, x, y),
                                      &(LqRayFilter){TRUE, is_solid}, hit);
}

/* Through pixel centres, spread by the additive recurrence of the plastic number. */
static void try_ray(PointSearch *search, guint index, const LqImage *image) {
    const LqExporter *exporter = search->exporter;
    double n = (double)++search->ray_count;
    guint x = (guint)(fmod(n * 0.7548776662466927, 1) * exporter->width);
    guint y = (guint)(fmod(n * 0.5698402909980532, 1) * exporter->height);
    LqRayHit hit;
    if (!cast(search, x + 0.5, y + 0.5, &hit) ||
        lq_drawable_moves(search->scene, hit.drawable, search->moves))
        return;
    LqScenePoint point = {hit.position, .observation_count = 1, .seen_by = {index}};
    if (image)
        read_pixel(image, x, y, point.color);
    else
        read_surface_color(&hit.surface, point.color);
    g_array_append_val(search->points, point);
}

static gboolean seed_from(PointSearch *search, guint index, guint share) {
    const LqExporter *exporter = search->exporter;
    const LqExportPose *pose = &exporter->poses.items[index];
    g_autoptr(GError) error = NULL;
    g_autoptr(LqImage) image =
        pose->record ? lq_run_load_image(exporter->run, pose->record, &error) : NULL;
    if (error)
        return lq_exporter_fail(exporter, error);
    if (!pose_scene(search, pose))
        return FALSE;
    guint end = search->points->len + share;
    guint64 tries = MIN((guint64)share * TRIES, (guint64)exporter->width * exporter->height);
    for (guint64 i = 0; i < tries && search->points->len < end; i++) {
        if (lq_exporter_is_cancelled(exporter))
            return FALSE;
        try_ray(search, index, image);
    }
    return TRUE;
}

static gboolean seed(PointSearch *search, guint64 wanted) {
    guint count = search->exporter->poses.count;
    for (guint i = 0; i < count; i++) {
        guint share = (guint)(wanted * (i + 1) / count - wanted * i / count);
        if (share > 0 && !seed_from(search, i, share))
            return FALSE;
        search->firsts[i + 1] = search->points->len;
    }
    return TRUE;
}

static gboolean sees(const PointSearch *search, LqVec3 point) {
    const LqCamera *camera = &search->camera;
    LqVec3 pixel = lq_camera_project(camera, point);
    LqRayHit hit;
    return pixel.z > camera->view.lens.near && pixel.x >= 0 && pixel.x < camera->width &&
           pixel.y >= 0 && pixel.y < camera->height && cast(search, pixel.x, pixel.y, &hit) &&
           lq_vec3_distance(hit.position, point) <= SAME_SURFACE * pixel.z;
}

static gboolean add_observations(PointSearch *search, guint index) {
    const LqExporter *exporter = search->exporter;
    gboolean is_posed = FALSE;
    for (guint i = 0; i < 2 * G_N_ELEMENTS(distances); i++) {
        guint finder = i % 2 ? index + distances[i / 2] : index - distances[i / 2];
        if (finder >= exporter->poses.count || search->firsts[finder] == search->firsts[finder + 1])
            continue;
        if (!is_posed && !pose_scene(search, &exporter->poses.items[index]))
            return FALSE;
        is_posed = TRUE;
        for (guint p = search->firsts[finder]; p < search->firsts[finder + 1]; p++) {
            LqScenePoint *point = &g_array_index(search->points, LqScenePoint, p);
            if (lq_exporter_is_cancelled(exporter))
                return FALSE;
            if (sees(search, point->position))
                point->seen_by[point->observation_count++] = index;
        }
    }
    return TRUE;
}

static void keep_observed(GArray *points, guint times) {
    guint kept = 0;
    for (guint i = 0; i < points->len; i++)
        if (g_array_index(points, LqScenePoint, i).observation_count >= times)
            g_array_index(points, LqScenePoint, kept++) = g_array_index(points, LqScenePoint, i);
    g_array_set_size(points, kept);
}

GArray *lq_exporter_find_points(LqExporter *exporter) {
    guint wanted = exporter->options->points ? *exporter->options->points : LQ_DEFAULT_POINTS;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(LqScenePoint));
    if (wanted == 0)
        return g_steal_pointer(&points);
    const LqProject *project = lq_exporter_get_project(exporter);
    if (!project)
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(LqFrame) frame = lq_frame_new(project->plan);
    g_autofree gboolean *moves = g_new0(gboolean, project->scene->world->nodes.count);
    g_autofree guint *firsts = g_new0(guint, exporter->poses.count + 1);
    /* A run's points take their colours from its frames. */
    LqRaySceneOptions options = {exporter->run ? LQ_TEXTURES_ALPHA : LQ_TEXTURES_COLOR,
                                 .monitor.cancellable = exporter->cancellable};
    g_autoptr(LqRayScene) rays = lq_ray_scene_new_full(project->scene, &options, &error);
    PointSearch search = {exporter, project->scene, frame, rays, .moves = moves, points, firsts};
    if (!rays && !g_cancellable_is_cancelled(exporter->cancellable))
        lq_exporter_fail(exporter, error);
    if (!rays || !find_moving_nodes(&search) || !seed(&search, wanted))
        return NULL;
    for (guint i = 0; i < exporter->poses.count; i++)
        if (!add_observations(&search, i))
            return NULL;
    keep_observed(points, MIN(exporter->poses.count, 2));
    if (points->len == 0)
        lq_problem_make_warning(lq_problems_add(
            exporter->problems, LQ_PROBLEM_CONVERTED, exporter->path, NULL,
            _("there are no points, since no two frames see the same still, solid surface")));
    return g_steal_pointer(&points);
}
