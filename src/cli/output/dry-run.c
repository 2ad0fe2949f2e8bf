#include "dry-run.h"

#include "cli.h"
#include "settings/setting.h"

static LqTime get_time(const LqJob *job, guint64 frame) {
    LqTime time = lq_time_from_tick(0);
    lq_clock_get_time(&job->clock, frame, &time); /* preflight found that each frame has one */
    return time;
}

static LqShortText format_seconds(const LqJob *job, guint64 frame) {
    return lq_time_format_seconds(get_time(job, frame), job->clock.ticks_per_second);
}

static void print_moment(const LqJob *job, const char *label, guint64 frame) {
    double seconds = lq_time_since(get_time(job, frame), 0) / (double)job->clock.ticks_per_second;
    lq_cli_print(_("%-9s frame %" PRIu64 ", %s, at %.3f s (%s)"), label, frame,
                 lq_timecode_format(frame, job->clock.rate, FALSE).text, seconds,
                 format_seconds(job, frame).text);
}

static void print_settings(const LqRenderSettings *settings) {
    lq_cli_print(_("%-9s %ux%u, %u-bit %s PNG"), _("Size"), settings->width, settings->height,
                 settings->bits, settings->transparent ? "RGBA" : "RGB");
    lq_cli_print(
        _("%-9s %s, anti-aliasing %s, shadows %s, exposure %+g, tone map %s"), _("Profile"),
        lq_setting_get_choices(lq_setting_find("profile"))[settings->profile],
        settings->antialias ? "on" : "off", settings->shadows ? "on" : "off", settings->exposure,
        lq_setting_get_choices(lq_setting_find("tone-map"))[settings->tone_map]);
    if (settings->profile != LQ_PROFILE_RASTER)
        lq_cli_print(_("%-9s %u a pixel, seed %" PRIu64 ", shutter %s of a frame"), _("Samples"),
                     settings->samples, settings->seed, lq_ratio_format(settings->shutter).text);
    if (settings->profile == LQ_PROFILE_PATHTRACED)
        lq_cli_print("%-9s %u", _("Bounces"), settings->bounces);
    if (settings->clearance_policy != LQ_POLICY_IGNORE)
        lq_cli_print("%-9s %g m, %s", _("Clearance"), settings->clearance,
                     lq_setting_get_choices(
                         lq_setting_find("clearance-policy"))[settings->clearance_policy]);
}

static void print_layers(const LqRenderSettings *settings) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (LqLayerKind kind = 0; kind < LQ_LAYER_KINDS; kind++)
        if (lq_render_settings_have_layer(settings, kind))
            g_string_append_printf(names, ", %s", lq_layer_get_info(kind)->name);
    if (settings->boxes)
        g_string_append(names, ", boxes");
    if (names->len > 0)
        lq_cli_print("%-9s %s", _("Also"), names->str + strlen(", "));
}

static void print_resources(const LqResourceEstimate *resources) {
    g_autofree char *memory = g_format_size(resources->memory);
    g_autofree char *disk = g_format_size(resources->disk);
    g_autofree char *available = g_format_size(resources->disk_free);
    lq_cli_print(_("%-9s about %s"), _("Memory"), memory);
    if (resources->disk_free == LQ_UNKNOWN_BYTES)
        lq_cli_print(_("%-9s about %s"), _("Disk"), disk);
    else
        lq_cli_print(_("%-9s about %s, of %s free"), _("Disk"), disk, available);
}

void lq_dry_run_print_text(const LqJob *job) {
    const LqScene *scene = job->project.scene;
    g_autoptr(GPtrArray) ids = lq_job_list_cameras(job);
    g_ptr_array_add(ids, NULL);
    g_autofree char *cameras = g_strjoinv(", ", (char **)ids->pdata);
    lq_cli_print("%-9s %s", _("Sequence"), job->request.sequence);
    lq_cli_print("%-9s %s%s", _("World"), scene->path,
                 scene->has_studio_light ? _(" (unlit, so in the studio light)") : "");
    lq_cli_print("%-9s %s", _("Camera"), cameras);
    lq_cli_print(_("%-9s %" PRIu64 ", at %s frames a second, in steps of %" PRIu64), _("Images"),
                 lq_frame_range_count(job->frames), lq_ratio_format(job->clock.rate).text,
                 job->frames.step);
    print_moment(job, _("First"), job->frames.first);
    print_moment(job, _("Last"), lq_frame_range_get_last(job->frames));
    print_settings(&job->request.settings);
    print_layers(&job->request.settings);
    if (job->request.shards > 0)
        lq_cli_print(_("%-9s %u, each of which checks its own device"), _("Shards"),
                     job->request.shards);
    else if (job->device)
        lq_cli_print("%-9s %s, %s", _("Device"), job->identity.name, job->identity.driver);
    print_resources(&job->resources);
}

static void write_moment(const LqJob *job, const char *name, guint64 frame, LqJsonWriter *writer) {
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
    write_moment(job, "first", job->frames.first, writer);
    write_moment(job, "last", lq_frame_range_get_last(job->frames), writer);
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
    g_autoptr(GString) text = g_string_new(NULL);
    LqJsonWriter writer = {.out = text};
    lq_json_begin_object(&writer, NULL, LQ_JSON_BLOCK);
    lq_json_put_flag(&writer, "ok", job != NULL);
    if (job)
        write_job(job, &writer);
    lq_cli_write_problems(problems, &writer, "findings");
    lq_json_end_object(&writer);
    lq_cli_write(text);
}
