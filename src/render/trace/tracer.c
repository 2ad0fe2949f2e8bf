#include "tracer.h"

#include "threads/thread-pool.h"
#include "punctual.h"
#include "shutter.h"
#include "trail.h"

/* Samples go in rounds, between which progress is told. A pixel's round adds up apart from its
 * film, so that binary32 loses little over many samples. */
#define PATHS_A_ROUND 2000000U
#define MAX_ROUND 32U

struct LqTracer {
    const LqScene *scene; /* the scenery keeps it alive */
    LqScenery *scenery;
    LqEmitters *emitters;
    LqDome dome;
    LqLights *lights;
    GArray *punctuals;
};

gboolean lq_tracer_check_job(const LqScene *scene, const LqRenderSettings *settings, guint64 *bytes,
                             GError **error) {
    *bytes = lq_scenery_measure(scene, LQ_MAPS_ALL) + lq_film_measure(settings);
    if (*bytes <= lq_machine_get_memory())
        return TRUE;
    g_autofree char *needed = g_format_size(*bytes);
    g_autofree char *capacity = g_format_size(lq_machine_get_memory());
    return lq_fail(error, LQ_ERROR_UNSUPPORTED,
                   _("Path tracing this takes about %s, but the machine has %s. Choose a smaller "
                     "image or smaller textures"),
                   needed, capacity);
}

LqTracer *lq_tracer_new(const LqScene *scene, const LqTracer *before, const LqMonitor *monitor,
                        GError **error) {
    LqScenery *scenery =
        lq_scenery_new(scene, LQ_MAPS_ALL, before ? before->scenery : NULL, monitor, error);
    if (!scenery)
        return NULL;
    LqTracer *tracer = g_new(LqTracer, 1);
    *tracer = (LqTracer){
        .scene = scene,
        .scenery = scenery,
        .emitters = lq_emitters_new(lq_scenery_get_pieces(scenery)),
        .dome = lq_dome_new(&scene->environment),
        .lights = lq_lights_new(scene->world),
        .punctuals = g_array_new(FALSE, FALSE, sizeof(LqPunctual)),
    };
    return tracer;
}

void lq_tracer_free(LqTracer *tracer) {
    g_array_unref(tracer->punctuals);
    lq_lights_free(tracer->lights);
    lq_dome_clear(&tracer->dome);
    lq_emitters_free(tracer->emitters);
    lq_scenery_free(tracer->scenery);
    g_free(tracer);
}

const LqScene *lq_tracer_get_scene(const LqTracer *tracer) {
    return tracer->scene;
}

typedef struct {
    LqSet set;
    LqFilm *film;
    guint32 key;
    guint first, end; /* samples */
    GCancellable *cancellable;
} Round;

static void trace_pixel(const Round *round, guint x, guint y) {
    gsize index = (gsize)y * round->film->width + x;
    guint32 key = lq_hash_combine(round->key, (guint32)index);
    LqFilmPixel sum = {0}, *pixel = &round->film->pixels[index];
    for (guint i = round->first; i < round->end; i++)
        lq_trail_follow(&round->set, x, y, key, i, &sum);
    for (int i = 0; i < 3; i++) {
        pixel->lit[i] += sum.lit[i];
        pixel->flat[i] += sum.flat[i];
    }
    pixel->alpha += sum.alpha;
}

static void trace_block(gconstpointer data, LqPixelRect block) {
    const Round *round = data;
    for (guint y = block.top; y < block.bottom; y++)
        for (guint x = block.left; x < block.right; x++)
            if (!g_cancellable_is_cancelled(round->cancellable))
                trace_pixel(round, x, y);
}

static gboolean pose(LqTracer *tracer, LqShutter *shutter, Round *round, GError **error) {
    LqSample time = lq_sample_get(round->key, round->first, LQ_DIMENSION_TIME);
    if (!lq_shutter_seek(shutter, time.u, error))
        return FALSE;
    LqVec3 origin = shutter->view.translation;
    round->set.eye = lq_eye_from_view(&shutter->view, round->film->width, round->film->height);
    if (!lq_scenery_pose(tracer->scenery, shutter->frame, origin, &round->set.eye,
                         round->cancellable, error))
        return FALSE;
    lq_emitters_pose(tracer->emitters, origin);
    lq_lights_pose(tracer->lights, shutter->frame);
    lq_punctuals_list(tracer->lights, origin, tracer->punctuals);
    return TRUE;
}

gboolean lq_tracer_expose(LqTracer *tracer, const LqTake *take, const LqRenderSettings *settings,
                          LqFilm *film, GError **error) {
    g_auto(LqShutter) shutter = {0};
    if (!lq_shutter_open(&shutter, take, settings, error))
        return FALSE;
    gboolean moves = lq_shutter_moves(&shutter);
    guint size = moves ? 1 : CLAMP(PATHS_A_ROUND / film->width / film->height, 1, MAX_ROUND);
    Round round = {
        .set = {settings, tracer->scenery, tracer->emitters, &tracer->dome, tracer->punctuals},
        .film = film,
        .key = lq_sample_key(settings->seed, take->number),
        .cancellable = take->monitor.cancellable,
    };
    for (; round.first < settings->samples; round.first = round.end) {
        round.end = MIN(round.first + size, settings->samples);
        if (((round.first == 0 || moves) && !pose(tracer, &shutter, &round, error)) ||
            !lq_parallel_for_tiles(film->width, film->height, trace_block, &round, round.cancellable,
                           error) ||
            !lq_monitor_report(&take->monitor, round.end, settings->samples, error))
            return FALSE;
    }
    return TRUE;
}
