/* An OpenTimelineIO timeline: one track, with a clip for each cut. */
#include "formats/formats.h"
#include "json/json-writer.h"

typedef struct {
    LqJsonWriter json;
    const LqExporter *exporter;
    char *images; /* the URL of the run's frames; NULL for a sequence */
} Writer;

/* `name` is the object's own, or NULL for a kind that has none. */
static void begin(Writer *writer, const char *member, const char *schema, const char *name) {
    lq_json_begin_object(&writer->json, member, name ? LQ_JSON_BLOCK : LQ_JSON_INLINE);
    lq_json_put_text(&writer->json, "OTIO_SCHEMA", schema);
    if (name)
        lq_json_put_text(&writer->json, "name", name);
}

/* Typed readers need 24.0, not 24, where the schema has a double. */
static void put_double(Writer *writer, const char *member, double number) {
    LqShortText digits = lq_number_format(number);
    if (!strpbrk(digits.text, ".e"))
        g_strlcat(digits.text, ".0", sizeof digits.text);
    lq_json_put_verbatim(&writer->json, member, digits.text);
}

static void put_rate(Writer *writer) {
    LqRatio rate = writer->exporter->clock.rate;
    put_double(writer, "rate", (double)rate.num / (double)rate.den);
}

static void put_time(Writer *writer, const char *member, guint64 frames) {
    begin(writer, member, "RationalTime.1", NULL);
    put_rate(writer);
    put_double(writer, "value", (double)frames);
    lq_json_end_object(&writer->json);
}

static void put_range(Writer *writer, const char *member, guint64 first, guint64 end) {
    begin(writer, member, "TimeRange.1", NULL);
    put_time(writer, "start_time", first);
    put_time(writer, "duration", end - first);
    lq_json_end_object(&writer->json);
}

/* With one entry under "luseq", unless `key` is NULL. */
static void put_metadata(Writer *writer, const char *key, const char *text) {
    lq_json_begin_object(&writer->json, "metadata", LQ_JSON_INLINE);
    if (key) {
        lq_json_begin_object(&writer->json, "luseq", LQ_JSON_INLINE);
        lq_json_put_text(&writer->json, key, text);
        lq_json_end_object(&writer->json);
    }
    lq_json_end_object(&writer->json);
}

static void begin_item(Writer *writer, const char *member, const char *schema, const char *name) {
    begin(writer, member, schema, name);
    lq_json_put_verbatim(&writer->json, "effects", "[]");
    lq_json_put_verbatim(&writer->json, "markers", "[]");
    lq_json_put_flag(&writer->json, "enabled", TRUE);
}

static void put_media(Writer *writer) {
    const LqExporter *exporter = writer->exporter;
    guint64 first = exporter->poses.items[0].frame;
    guint64 end = exporter->poses.items[exporter->poses.count - 1].frame + exporter->step;
    lq_json_begin_object(&writer->json, "media_references", LQ_JSON_BLOCK);
    begin(writer, "DEFAULT_MEDIA",
          writer->images ? "ImageSequenceReference.1" : "MissingReference.1", "");
    put_metadata(writer, NULL, NULL);
    put_range(writer, "available_range", first, end);
    lq_json_put_text(&writer->json, "available_image_bounds", NULL);
    if (writer->images) {
        lq_json_put_text(&writer->json, "target_url_base", writer->images);
        lq_json_put_text(&writer->json, "name_prefix", "");
        lq_json_put_text(&writer->json, "name_suffix", ".png");
        lq_json_put_whole(&writer->json, "start_frame", first);
        lq_json_put_whole(&writer->json, "frame_step", exporter->step);
        put_rate(writer);
        lq_json_put_whole(&writer->json, "frame_zero_padding", 6);
        lq_json_put_text(&writer->json, "missing_frame_policy", "error");
    }
    lq_json_end_object(&writer->json);
    lq_json_end_object(&writer->json);
    lq_json_put_text(&writer->json, "active_media_reference_key", "DEFAULT_MEDIA");
}

static void put_clip(Writer *writer, const LqExportPose *first, guint64 end) {
    begin_item(writer, NULL, "Clip.2", first->cut ? first->cut : first->camera);
    put_metadata(writer, "camera", first->camera);
    put_range(writer, "source_range", first->frame, end);
    put_media(writer);
    lq_json_end_object(&writer->json);
}

static void put_gap(Writer *writer, guint64 frames) {
    begin_item(writer, NULL, "Gap.1", "");
    put_metadata(writer, NULL, NULL);
    put_range(writer, "source_range", 0, frames);
    lq_json_end_object(&writer->json);
}

/* Frames that an unfinished run lacks become a gap. */
static void put_clips(Writer *writer) {
    const LqExporter *exporter = writer->exporter;
    const LqExportPose *first = exporter->poses.items;
    const LqExportPose *last = &exporter->poses.items[exporter->poses.count - 1];
    LQ_EACH_POSE (pose, exporter) {
        guint64 end = pose->frame + exporter->step;
        guint64 missing = pose < last ? pose[1].frame - end : 0;
        if (pose < last && missing == 0 && g_strcmp0(pose[1].cut, pose->cut) == 0 &&
            g_str_equal(pose[1].camera, pose->camera))
            continue;
        put_clip(writer, first, end);
        if (missing > 0)
            put_gap(writer, missing);
        first = pose + 1;
    }
}

static void begin_composition(Writer *writer, const char *member, const char *schema,
                              const char *name) {
    begin_item(writer, member, schema, name);
    put_metadata(writer, NULL, NULL);
    lq_json_put_text(&writer->json, "source_range", NULL);
    lq_json_begin_array(&writer->json, "children", LQ_JSON_BLOCK);
}

gboolean lq_otio_write(LqExporter *exporter) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *folder = exporter->run ? lq_run_locate(exporter->run, "frames/") : NULL;
    g_autofree char *images = folder ? g_filename_to_uri(folder, NULL, NULL) : NULL;
    g_autofree char *name = g_filename_display_basename(exporter->path);
    Writer writer = {{.out = text}, exporter, images};
    name[strcspn(name, ".")] = '\0';
    begin(&writer, NULL, "Timeline.1", name);
    put_metadata(&writer, "rate", lq_ratio_format(exporter->clock.rate).text);
    put_time(&writer, "global_start_time", exporter->poses.items[0].frame);
    begin_composition(&writer, "tracks", "Stack.1", "tracks");
    begin_composition(&writer, NULL, "Track.1", "V1");
    put_clips(&writer);
    lq_json_end_array(&writer.json);
    lq_json_put_text(&writer.json, "kind", "Video");
    lq_json_end_object(&writer.json);
    lq_json_end_array(&writer.json);
    lq_json_end_object(&writer.json);
    lq_json_end_object(&writer.json);
    return lq_exporter_write_main(exporter, text);
}
