/* Builds the first run.json of a job. */
#include "fingerprint.h"
#include "job.h"

/* Programs and people read these, and they are not translated. */
static const LqRunConventions conventions = {
    .axes = "right-handed, +Y up, metres, radians; a pose is camera to world, looks along -Z, and "
            "has the quaternion [x, y, z, w]",
    .pixels = "origin at the top left corner, x right, y down, centres at +0.5",
    .encoding = "sRGB, straight alpha",
    .history = "independent: no frame depends on another",
    .seed = "output number frame + 1 of SplitMix64, started from settings.seed",
};

static const char *const lighting[] = {
    [LQ_PROFILE_RASTER] = "direct light with hard shadows, and the environment unoccluded; no "
                          "light from other surfaces",
    [LQ_PROFILE_CONVERGED] = "direct light with soft shadows, and the environment occluded; no "
                             "light from other surfaces",
    [LQ_PROFILE_PATHTRACED] = "all paths of light up to settings.bounces",
};

/* Samples every frame, which is simpler than walking nested cuts, and cheap beside rendering. */
GPtrArray *lq_job_list_cameras(const LqJob *job) {
    GPtrArray *ids = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(LqFrame) frame = lq_frame_new(job->project.plan);
    for (guint64 i = 0, count = lq_frame_range_count(job->frames); i < count; i++) {
        if (!lq_frame_sample_number(frame, &job->clock, job->frames.first + i * job->frames.step))
            g_assert_not_reached(); /* preflight checked the frames */
        gpointer id = (gpointer)lq_frame_get_shot(frame)->camera->id;
        if (g_hash_table_add(seen, id))
            g_ptr_array_add(ids, id);
    }
    return ids;
}

static GPtrArray *list_bindings(const LqPlan *plan) {
    GPtrArray *ids = g_ptr_array_new();
    for (guint i = 0; i < lq_plan_count_bindings(plan); i++)
        g_ptr_array_add(ids, (gpointer)lq_plan_get_binding(plan, i)->id);
    return ids;
}

static GPtrArray *list_playing_tracks(const LqSequence *sequence) {
    GPtrArray *ids = g_ptr_array_new();
    LQ_EACH (track, sequence->tracks)
        if (!(*track)->muted)
            g_ptr_array_add(ids, (gpointer)(*track)->id);
    return ids;
}

static LqTexts as_texts(const GPtrArray *array) {
    return (LqTexts){(const char *const *)array->pdata, array->len};
}

/* Returns how many of `layers` it filled. */
static guint list_layers(const LqRenderSettings *settings, LqRunLayer layers[LQ_LAYER_KINDS]) {
    guint count = 0;
    for (LqLayerKind kind = 0; kind < LQ_LAYER_KINDS; kind++) {
        const LqLayerInfo *info = lq_layer_get_info(kind);
        if (lq_render_settings_have_layer(settings, kind))
            layers[count++] =
                (LqRunLayer){info->name, {info->channels, info->channel_count}, info->meaning};
    }
    return count;
}

static char *format_objects(const LqJob *job) {
    if (!job->pass_request.id && !job->pass_request.objects)
        return NULL;
    LqJsonWriter writer = {.out = g_string_new(NULL), .inline_depth = 1};
    lq_id_labels_write(job->project.scene, NULL, &writer);
    return g_strchomp(g_string_free(writer.out, FALSE));
}

static char *format_provenance(const LqSequence *sequence) {
    LqJsonWriter writer = {.out = g_string_new(NULL)};
    lq_json_begin_array(&writer, NULL, LQ_JSON_INLINE);
    LQ_EACH (each, sequence->provenance)
        lq_record_write(lq_part_get_form(LQ_PART_PROVENANCE), *each, &writer, NULL);
    lq_json_end_array(&writer);
    return g_strchomp(g_string_free(writer.out, FALSE));
}

static LqRunDocument describe_document(const char *id, const char *source, const GArray *inputs) {
    LQ_EACH_IN_ARRAY (const LqRunInput, input, inputs)
        if (g_str_equal(input->source, source))
            return (LqRunDocument){id, source, input->sha256};
    g_return_val_if_reached((LqRunDocument){0});
}

char *lq_format_now(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    return g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
}

static GPtrArray *list_sounds(const LqPlan *plan) {
    GPtrArray *ids = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    LqSoundCues cues = lq_plan_get_cues(plan);
    LQ_EACH (cue, cues)
        if (g_hash_table_add(seen, (gpointer)cue->id))
            g_ptr_array_add(ids, (gpointer)cue->id);
    return ids;
}

static GArray *list_fonts(const LqJob *job) {
    GArray *fonts = g_array_new(FALSE, FALSE, sizeof(LqRunFont));
    LqShownTitle shown;
    for (guint cursor = 0; lq_plan_next_title(job->project.plan, &cursor, &shown);) {
        const GArray *faces = shown.title->text ? lq_media_get_faces(job->media, &shown) : NULL;
        if (faces)
            LQ_EACH_IN_ARRAY (const LqFontFace, face, faces)
                g_array_append_vals(fonts, &(LqRunFont){shown.id, face->family, face->path}, 1);
    }
    return fonts;
}

LqManifest *lq_job_make_manifest(const LqJob *job, GPtrArray *contents) {
    const LqProject *project = &job->project;
    g_autoptr(GArray) inputs = g_array_new(FALSE, FALSE, sizeof(LqRunInput));
    lq_input_recorder_list(job->recorder, inputs, contents);
    g_autoptr(GPtrArray) cameras = lq_job_list_cameras(job);
    g_autoptr(GPtrArray) bindings = list_bindings(project->plan);
    g_autoptr(GPtrArray) tracks = list_playing_tracks(project->sequence);
    g_autoptr(GPtrArray) sounds = list_sounds(project->plan);
    g_autoptr(GArray) fonts = list_fonts(job);
    g_autofree char *now = lq_format_now();
    g_autofree char *objects = format_objects(job);
    g_autofree char *provenance = format_provenance(project->sequence);
    LqRunLayer layers[LQ_LAYER_KINDS];
    LqRunConventions words = conventions;
    words.lighting = lighting[job->request.settings.profile];
    return lq_manifest_new(&(LqManifest){
        .state = LQ_RUN_RUNNING,
        .created = now,
        .sequence = describe_document(project->sequence->id, job->request.sequence, inputs),
        .world = describe_document(project->scene->world->id, project->scene->path, inputs),
        .clock = job->clock,
        .frames = job->frames,
        .shards = job->request.shards,
        .preset = job->request.preset,
        .settings = job->request.settings,
        .conventions = words,
        .layers = {layers, list_layers(&job->request.settings, layers)},
        .objects = objects,
        .studio_light = project->scene->has_studio_light,
        .warnings = as_texts(job->warnings),
        .build = lq_fingerprint_build(),
        .device = job->identity,
        .cameras = as_texts(cameras),
        .bindings = as_texts(bindings),
        .tracks = as_texts(tracks),
        .sounds = as_texts(sounds),
        .fonts = {(const LqRunFont *)(void *)fonts->data, fonts->len},
        .provenance = provenance,
        .inputs = {(const LqRunInput *)(void *)inputs->data, inputs->len},
    });
}
