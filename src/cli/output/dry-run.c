#include "dry-run.h"

#include "base/size-text.h"
#include "cli.h"
#include "settings/setting.h"

#define LABEL_WIDTH 14

/* printf would pad the label by bytes, not by characters. */
G_GNUC_PRINTF(2, 3) static void print_row(const char *label, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    lq_cli_print("%s%*s%s", label, MAX(LABEL_WIDTH - (int)g_utf8_strlen(label, -1), 1), "", value);
}

static LqTime get_time(const LqJob *job, guint64 frame) {
    LqTime time = lq_time_from_tick(0);
    lq_clock_get_time(&job->clock, frame, &time); /* preflight found that each frame has one */
    return time;
}

static LqShortText format_seconds(const LqJob *job, guint64 frame) {
    return lq_time_format_seconds(get_time(job, frame), job->clock.ticks_per_second);
}

static void print_frame(const LqJob *job, const char *label, guint64 frame) {
    double seconds = lq_time_since(get_time(job, frame), 0) / (double)job->clock.ticks_per_second;
    print_row(label, _("frame %" PRIu64 ", %s, at %.3f s (%s)"), frame,
              lq_timecode_format(frame, job->clock.rate, FALSE).text, seconds,
              format_seconds(job, frame).text);
}

/* A line for each group, with the flags that would give these settings. */
static void print_settings(const LqRenderSettings *settings) {
    for (LqSettingGroup group = 0; group < LQ_SETTING_GROUP_COUNT; group++) {
        g_autoptr(GString) flags = g_string_new(NULL);
        LQ_EACH (setting, lq_settings) {
            g_autofree char *value = lq_setting_format(setting, settings);
            if (setting->group == group && lq_setting_applies(setting, settings))
                g_string_append_printf(flags, " --%s %s", setting->flag, value);
        }
        const char *label = lq_setting_group_get_label(group);
        print_row(label ? label : _("Settings"), "%s", g_strchug(flags->str));
    }
}

static void print_resources(const LqResourceEstimate *resources) {
    g_autofree char *memory = g_format_size(resources->memory);
    g_auto(LqSizeTexts) sizes =
        lq_size_texts_make(resources->disk, resources->disk_free, G_FORMAT_SIZE_DEFAULT);
    print_row(_("Memory"), _("about %s"), memory);
    if (resources->disk_free == LQ_UNKNOWN_BYTES)
        print_row(_("Disk"), _("about %s"), sizes.size);
    else
        print_row(_("Disk"), _("about %s, of %s free"), sizes.size, sizes.limit);
}

void lq_dry_run_print_text(const LqJob *job) {
    const LqScene *scene = job->project.scene;
    g_autoptr(GPtrArray) ids = lq_job_list_cameras(job);
    g_ptr_array_add(ids, NULL);
    g_autofree char *cameras = g_strjoinv(", ", (char **)ids->pdata);
    print_row(_("Sequence"), "%s", job->request.sequence);
    print_row(_("World"), "%s%s", scene->path,
              scene->has_studio_light ? _(" (has no lights, so the studio light is used)") : "");
    print_row(_("Camera"), "%s", cameras);
    print_row(_("Images"), _("%" PRIu64 ", at %s frames per second, in steps of %" PRIu64),
              lq_frame_range_count(job->frames), lq_ratio_show(job->clock.rate).text,
              job->frames.step);
    print_frame(job, _("First"), job->frames.first);
    print_frame(job, _("Last"), lq_frame_range_get_last(job->frames));
    print_settings(&job->request.settings);

    if (job->request.shards > 0)
        print_row(_("Shards"), _("%u, each of which checks its own device"), job->request.shards);
    else if (job->device)
        print_row(_("Device"), "%s, %s", job->identity.name, job->identity.driver);
    print_resources(&job->resources);
}

static void write_frame(const LqJob *job, const char *name, guint64 frame, LqJsonWriter *writer) {
    lq_json_begin_object(writer, name, LQ_JSON_INLINE);
    lq_json_put_whole(writer, "frame", frame);
    lq_json_put_text(writer, "seconds", format_seconds(job, frame).text);
    lq_json_put_text(writer, "timecode", lq_timecode_format(frame, job->clock.rate, FALSE).text);
    lq_json_end_object(writer);
}

static void write_job(const LqJob *job, LqJsonWriter *writer) {
    g_autoptr(GPtrArray) ids = lq_job_list_cameras(job);
    lq_json_put_text(writer, "sequence", job->request.sequence);
    lq_json_put_text(writer, "world", job->project.scene->path);
    lq_json_put_flag(writer, "studio_light", job->project.scene->has_studio_light);
    lq_record_write(&lq_form_texts, &(LqTexts){(const char *const *)ids->pdata, ids->len}, writer,
                    "cameras");
    lq_record_write(&lq_form_render_settings, &job->request.settings, writer, "settings");
    lq_json_put_text(writer, "rate", lq_ratio_format(job->clock.rate).text);
    lq_record_write(&lq_form_frame_range, &job->frames, writer, "frames");
    lq_json_put_whole(writer, "count", lq_frame_range_count(job->frames));
    write_frame(job, "first", job->frames.first, writer);
    write_frame(job, "last", lq_frame_range_get_last(job->frames), writer);
    lq_json_put_whole(writer, "disk_bytes", job->resources.disk);
    if (job->resources.disk_free == LQ_UNKNOWN_BYTES)
        lq_json_put_text(writer, "disk_free_bytes", NULL);
    else
        lq_json_put_whole(writer, "disk_free_bytes", job->resources.disk_free);
    lq_json_put_whole(writer, "memory_bytes", job->resources.memory);
    lq_record_write(&lq_form_run_device, &job->identity, writer, "device");
    lq_json_put_whole(writer, "shards", job->request.shards);
}

void lq_dry_run_print_json(const LqJob *job, const LqProblems *problems) {
    LqJsonWriter writer = lq_cli_begin_json(LQ_JSON_BLOCK);
    lq_json_put_flag(&writer, "ok", job != NULL);
    if (job)
        write_job(job, &writer);
    lq_cli_write_problems(problems, &writer, "findings");
    lq_cli_end_json(&writer);
}
